use std::path::Path;

use glam::Vec3;
use rustc_hash::FxHashMap;
use tronie_formats::Model;
use tronie_look::{Class, Within};
use tronie_motion::Bone;

use super::{BodyShape, Build, FaceShape, Measurements, apply};
use crate::base::Base;
use crate::head::Bounds;
use crate::{Figure, FigureSpec, code};

const BUILDS: [Build; 7] =
    [Build::Petite, Build::Slender, Build::Average, Build::Athletic, Build::Stocky, Build::Heavy, Build::Huge];

fn stock(name: &str) -> Model {
    tronie_stock::model(name).unwrap()
}

/// The stock models, and those of the shared ones that are present.
fn models(shared: &[&'static str]) -> Vec<(&'static str, Model)> {
    let mut models: Vec<_> = tronie_stock::NAMES.iter().map(|&name| (name, stock(name))).collect();
    for &name in shared {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/avatars").join(name);
        if path.exists() {
            models.push((name, tronie_formats::read_model(&path, &[]).unwrap()));
        } else {
            println!("skipped: {name} is absent");
        }
    }
    models
}

fn base(model: Model) -> Base {
    Base::new(model, &Default::default()).unwrap()
}

fn reshaped(base: &Base, body: &BodyShape, face: &FaceShape) -> Base {
    let mut base = base.clone();
    apply(&mut base, body, face).unwrap();
    base
}

fn figure(model: Model, body: BodyShape, face: FaceShape) -> Figure {
    Figure::new(model, &FigureSpec { body, face, ..Default::default() }).unwrap()
}

fn bounds(base: &Base, wanted: fn(Class) -> bool) -> Bounds {
    Bounds::of(base.vertices_of(wanted).map(|vertex| base.vertices.positions[vertex])).unwrap()
}

/// Every key at random. A slider is at an end of its range half the time, since that is where a warp breaks.
fn random_shapes(seed: u32) -> (BodyShape, FaceShape) {
    let mut state = seed.wrapping_mul(0x9e37_79b9);
    let mut unit = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((state >> 8) as f32 / (1 << 23) as f32 - 0.5).clamp(0.0, 1.0)
    };
    let (height, heads, ear_point) = (Within(1.0 + 2.0 * unit()), Within(4.0 + 6.0 * unit()), Within(unit()));
    let mut slider = || Some(Within(unit() * 2.0 - 1.0));
    let body = BodyShape {
        height: Some(height),
        heads: Some(heads),
        build: None,
        legs: slider(),
        arms: slider(),
        neck: slider(),
        shoulders: slider(),
        waist: slider(),
        hips: slider(),
        muscle: slider(),
        fat: slider(),
        hands: slider(),
        feet: slider(),
        age: slider(),
    };
    let face = FaceShape {
        jaw: slider(),
        chin: slider(),
        cheeks: slider(),
        brow_ridge: slider(),
        nose: slider(),
        mouth_width: slider(),
        ear_size: slider(),
        ear_point: Some(ear_point),
        eye_size: slider(),
        eye_roundness: slider(),
        eye_spacing: slider(),
        eye_height: slider(),
        eye_tilt: slider(),
        width: slider(),
        mouth_height: slider(),
        iris_size: slider(),
        brow_thickness: slider(),
        brow_height: slider(),
        brow_tilt: slider(),
        brow_arch: slider(),
    };
    (body, face)
}

/// Where the triangles of skin are that faced as their normals do, and now face against them.
fn folds(before: &Base, after: &Base) -> Vec<Vec3> {
    let facing = |base: &Base, triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| base.vertices.positions[vertex as usize]);
        let normal: Vec3 = triangle.iter().map(|vertex| base.vertices.normals[*vertex as usize]).sum();
        (b - a).cross(c - a).normalize_or_zero().dot(normal.normalize_or_zero())
    };
    let skin = before.surfaces_of(|class| matches!(class, Class::Face | Class::Body));
    skin.flat_map(|surface| &surface.triangles)
        .filter(|triangle| facing(before, triangle) > 0.8 && facing(after, triangle) < 0.0)
        .map(|triangle| before.vertices.positions[triangle[0] as usize])
        .collect()
}

#[test]
fn no_setting_folds_skin_opens_a_seam_or_lifts_the_feet() {
    for (name, model) in models(&["woman.vrm", "youth.vrm"]) {
        let before = base(model);
        let mut first_at = FxHashMap::default();
        let places = before.vertices.positions.iter().map(|point| point.to_array().map(f32::to_bits));
        let twins: Vec<usize> = places.enumerate().map(|(at, place)| *first_at.entry(place).or_insert(at)).collect();
        for seed in 1..=8 {
            let (body, face) = random_shapes(seed);
            let after = reshaped(&before, &body, &face);
            let (positions, case) = (&after.vertices.positions, format!("{name}, seed {seed}"));
            let offsets =
                after.shapes.iter().flat_map(|shape| shape.morph.positions.iter().chain(&shape.morph.normals));
            assert!(positions.iter().chain(offsets).all(|point| point.is_finite()), "{case}");
            assert!(after.vertices.normals.iter().all(|normal| normal.is_normalized()), "{case}");
            assert!(twins.iter().zip(positions).all(|(twin, point)| positions[*twin] == *point), "{case}: a gap");
            let [ground, sole] = [&before, &after].map(|base| bounds(base, |class| class != Class::Hair).least.y);
            assert!((sole - ground).abs() < 1e-4, "{case} stands at {sole}");
            assert_eq!(folds(&before, &after), [], "{case}");
        }
    }
}

#[test]
fn height_and_heads_are_as_asked() {
    for (name, model) in models(&["woman.vrm", "youth.vrm", "vroid-57-meshopt.glb", "godette.vrm", "mannequin.glb"]) {
        for (height, heads, build) in [(1.2, 5.0, Build::Stocky), (1.7, 7.5, Build::Heavy), (2.3, 9.0, Build::Huge)] {
            let (height_key, heads_key) = (Some(Within(height)), Some(Within(heads)));
            let body = BodyShape { height: height_key, heads: heads_key, build: Some(build), ..Default::default() };
            let figure = figure(model.clone(), body, FaceShape { chin: Some(Within(1.0)), ..Default::default() });
            let measured = figure.measurements().unwrap();
            let mut readings = vec![(measured.height_m, measured.heads)];
            // A stock head is one whole surface, which gives a reading that owes nothing to the finding of heads.
            if tronie_stock::NAMES.contains(&name) {
                let skin = bounds(&figure.base, |class| matches!(class, Class::Face | Class::Body)).size().y;
                readings.push((skin, skin / bounds(&figure.base, |class| class == Class::Face).size().y));
            }
            for read in readings {
                assert!((read.0 - height).abs() < 0.005 && (read.1 - heads).abs() < 0.05, "{name}: {read:?}");
            }
        }
    }
}

#[test]
fn the_average_build_and_sliders_at_zero_are_the_model() {
    let before = base(stock("youth"));
    assert_eq!(reshaped(&before, &Default::default(), &Default::default()).vertices.normals, before.vertices.normals);
    let body = BodyShape { build: Some(Build::Average), fat: Some(Within(0.0)), ..Default::default() };
    let after = reshaped(&before, &body, &FaceShape { jaw: Some(Within(0.0)), ..Default::default() });
    assert!(before.vertices.positions.iter().zip(&after.vertices.positions).all(|(a, b)| a.distance(*b) < 1e-5));
    assert!(before.vertices.normals.iter().zip(&after.vertices.normals).all(|(a, b)| a.distance(*b) < 1e-2));
}

#[test]
fn each_body_slider_moves_its_measurement() {
    type Case = (fn(&mut BodyShape) -> &mut Option<Within<-1, 1>>, fn(&Measurements) -> f32);
    let cases: [Case; 7] = [
        (|body| &mut body.legs, |is| is.leg_ratio),
        (|body| &mut body.arms, |is| is.arm_ratio),
        (|body| &mut body.shoulders, |is| is.shoulders_m),
        (|body| &mut body.waist, |is| is.waist_m),
        (|body| &mut body.hips, |is| is.hips_m),
        (|body| &mut body.muscle, |is| is.chest_m),
        (|body| &mut body.fat, |is| is.waist_m),
    ];
    let measure = |body| figure(stock("woman"), body, Default::default()).measurements().unwrap();
    let own = measure(BodyShape::default());
    for (case, (key, read)) in cases.into_iter().enumerate() {
        let mut body = BodyShape::default();
        *key(&mut body) = Some(Within(1.0));
        assert!(read(&measure(body)) > read(&own) * 1.03, "case {case}");
    }
}

#[test]
fn joints_stay_inside_their_limbs_in_every_build() {
    let before = base(stock("woman"));
    for build in BUILDS {
        let after = reshaped(&before, &BodyShape { build: Some(build), ..Default::default() }, &Default::default());
        for bone in [Bone::LeftLowerArm, Bone::RightHand, Bone::LeftIndexIntermediate, Bone::RightLowerLeg] {
            let joint = before.skeleton.bone(bone).unwrap();
            let [was, is] = [&before, &after].map(|base| base.skeleton.position(joint));
            let mut near: Vec<usize> = before.vertices_of(|class| class == Class::Body).collect();
            near.sort_by_key(|vertex| before.vertices.positions[*vertex].distance(was).to_bits());
            let behind = |base: &Base, at: Vec3, vertex: usize| {
                (base.vertices.positions[vertex] - at).dot(base.vertices.normals[vertex]) > 0.0
            };
            let kept = |vertex: &usize| behind(&before, was, *vertex) == behind(&after, is, *vertex);
            assert!(near[..16].iter().all(kept), "{build:?}: {bone:?}");
        }
    }
}

#[test]
fn a_reshaped_face_keeps_its_features_and_expressions() {
    for (name, model) in models(&["woman.vrm", "youth.vrm"]) {
        let own = figure(model.clone(), Default::default(), Default::default());
        for seed in 1..=4 {
            let (body, face) = random_shapes(seed);
            let other = figure(model.clone(), body, face);
            assert!(other.face.eyes.is_some() && other.face.mouth.is_some(), "{name}, seed {seed}");
            assert_eq!(other.face.blink.is_some(), own.face.blink.is_some(), "{name}, seed {seed}");
            for expression in own.expression_names() {
                let [was, is] = [&own, &other].map(|figure| figure.expression(expression).unwrap().missing.len());
                assert_eq!(was, is, "{name}, seed {seed}: {expression}");
            }
        }
    }
}

#[test]
fn the_eye_keys_move_the_eyes() {
    let eye = |face| figure(stock("youth"), Default::default(), face).face.eyes.unwrap()[0].clone();
    let (own, most) = (eye(FaceShape::default()), Some(Within(1.0)));
    assert!(eye(FaceShape { eye_size: most, ..Default::default() }).radii.cmpgt(own.radii * 1.1).all());
    let moved = eye(FaceShape { eye_spacing: most, eye_height: most, ..Default::default() });
    assert!((moved.centre - own.centre).min_element() > 0.003);
    let rise = |eye: &crate::face::Eye| eye.upper.at(eye.upper.to_x) - eye.upper.at(eye.upper.from_x);
    assert!(rise(&eye(FaceShape { eye_tilt: most, ..Default::default() })) > rise(&own) + 0.003);
}

#[test]
fn the_brow_and_iris_keys_leave_the_lids() {
    let eye = |face| figure(stock("youth"), Default::default(), face).face.eyes.unwrap()[0].clone();
    let [most, least] = [1.0, -1.0].map(|end| Some(Within(end)));
    let own = eye(FaceShape::default());
    let other = eye(FaceShape { brow_thickness: most, brow_height: most, iris_size: least, ..Default::default() });
    assert!(other.iris.radii.x < own.iris.radii.x * 0.85 && other.radii.abs_diff_eq(own.radii, 1e-3));
    let [was, is] = [own, other].map(|eye| eye.brow.unwrap());
    assert!(is.thickness_m > was.thickness_m * 1.6 && is.line.highest() > was.line.highest() + 0.004);
}

#[test]
fn pointed_ears_stand_out() {
    let before = base(stock("youth"));
    let after =
        reshaped(&before, &Default::default(), &FaceShape { ear_point: Some(Within(1.0)), ..Default::default() });
    let [was, is] = [&before, &after].map(|base| bounds(base, |class| class == Class::Face).size().x);
    assert!(is > was + 0.03, "{was} to {is}");
}

#[test]
fn what_a_model_lacks_is_refused() {
    let refusal = |mut base: Base, body, face| {
        let problem = apply(&mut base, &body, &face).unwrap_err().problems.remove(0);
        assert_eq!(problem.code, code::SHAPE_UNFIT);
        problem.found
    };
    let tall = BodyShape { height: Some(Within(2.0)), ..Default::default() };
    let whole = base(stock("woman"));

    let mut boneless = whole.clone();
    boneless.skeleton.set_humanoid(None);
    assert!(refusal(boneless.clone(), tall, Default::default()).contains("bone"));
    boneless.surfaces.iter_mut().for_each(|surface| surface.class = Class::Cloth);
    assert!(refusal(boneless, tall, Default::default()).contains("no head"));

    let mut kneeling = whole.clone();
    kneeling.skeleton.move_joints(|_, point| point.with_y(point.y.max(0.6)));
    assert!(refusal(kneeling, tall, Default::default()).contains("one above another"));

    let mut armless = whole.clone();
    armless.skeleton.move_joints(|_, point| point.with_x(point.x.clamp(-0.1, 0.1)).with_z(0.0));
    assert!(refusal(armless, tall, Default::default()).contains("elbows"));

    let mut eyeless = whole;
    eyeless
        .surfaces
        .iter_mut()
        .for_each(|surface| surface.hidden = matches!(surface.class, Class::White | Class::Iris));
    let wide_eyed = FaceShape { eye_size: Some(Within(1.0)), ..Default::default() };
    assert!(refusal(eyeless, Default::default(), wide_eyed).contains("no eyes"));
}

#[test]
fn colliders_lie_as_near_the_skin_in_every_build() {
    // How far each collider's surface is from the nearest skin, in its own radii.
    let clearances = |base: &Base| -> Vec<f32> {
        let clearance = |collider: &tronie_formats::Collider| {
            let centre = base.skeleton.joints()[collider.node].rest.transform_point3(collider.offset);
            let skin = base.vertices_of(|class| matches!(class, Class::Face | Class::Body));
            skin.map(|vertex| base.vertices.positions[vertex].distance(centre)).fold(f32::MAX, f32::min)
                / collider.radius
        };
        base.springs.colliders.iter().map(clearance).collect()
    };
    let before = base(stock("woman"));
    assert!(before.springs.colliders.len() > 5);
    for build in BUILDS {
        let after = reshaped(&before, &BodyShape { build: Some(build), ..Default::default() }, &Default::default());
        for (was, is) in clearances(&before).into_iter().zip(clearances(&after)) {
            assert!((is - was).abs() < 0.25, "{build:?}: {was} to {is}");
        }
    }
}
