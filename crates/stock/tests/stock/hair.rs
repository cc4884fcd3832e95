use std::collections::HashSet;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use tronie_stock::HairStyle::*;
use tronie_stock::{Bangs, Beard, Hair, HairStyle, NAMES};

use crate::figure::{Figure, all, bounds, pieces, seen};

const STYLES: [HairStyle; 10] = [Bob, Long, CrownBraid, Ponytail, TwinTails, Braid, Tousled, Spiky, SweptBack, Cropped];
const BANGS: [Bangs; 5] = [Bangs::Blunt, Bangs::Swept, Bangs::Parted, Bangs::Tousled, Bangs::None];
const BEARDS: [Beard; 3] = [Beard::Moustache, Beard::Goatee, Beard::Full];

fn with(name: &'static str, hair: Hair) -> Figure {
    Figure { name, model: tronie_stock::model_with_hair(name, hair).unwrap() }
}

fn styled(name: &'static str, style: HairStyle) -> Figure {
    with(name, Hair { style: Some(style), ..Hair::default() })
}

/// Every style with every kind of bangs on every base, and the beards in turn.
pub fn every_cut() -> impl Iterator<Item = (Hair, Figure)> {
    let cuts = STYLES.into_iter().flat_map(|style| BANGS.map(|bangs| (Some(style), Some(bangs))));
    let cuts = cuts.zip(BEARDS.into_iter().cycle());
    let cuts = cuts.map(|((style, bangs), beard)| Hair { style, bangs, beard });
    cuts.flat_map(|hair| NAMES.iter().map(move |name| (hair, with(name, hair))))
}

/// The 6 mm cells that the hair fills in the front view and in the side view.
fn silhouette(figure: &Figure) -> HashSet<(bool, IVec2)> {
    let mut cells = HashSet::new();
    for (_, [a, b, c]) in figure.facets(&["Hair"], "Fcl_MTH_A", 0.0) {
        for (u, v) in (0..=8).flat_map(|u| (0..=8 - u).map(move |v| (u as f32 / 8.0, v as f32 / 8.0))) {
            let cell = ((a + (b - a) * u + (c - a) * v) / 0.006).floor().as_ivec3();
            cells.extend([(true, cell.xy()), (false, cell.zy())]);
        }
    }
    cells
}

fn crosses([a, b, c]: [Vec3; 3], from: Vec3, toward: Vec3) -> bool {
    let [a, b, c] = [a, b, c].map(|corner| corner - from);
    let sides = Vec3::new(a.cross(b).dot(toward), b.cross(c).dot(toward), c.cross(a).dot(toward));
    (sides * a.cross(b).dot(c)).min_element() > 0.0
}

#[test]
fn each_style_has_a_silhouette_of_its_own() {
    for name in NAMES {
        let shapes = STYLES.map(|style| (style, silhouette(&styled(name, style))));
        for (i, (style, shape)) in shapes.iter().enumerate() {
            for (other, other_shape) in &shapes[..i] {
                let apart =
                    shape.symmetric_difference(other_shape).count() as f32 / shape.union(other_shape).count() as f32;
                assert!(apart > 0.08, "{name}: {style:?} and {other:?} differ by {apart}");
            }
        }
    }
}

#[test]
fn bangs_cover_the_forehead_and_leave_the_eyes() {
    for (hair, figure) in every_cut().filter(|(hair, _)| matches!(hair.style, Some(Bob | Ponytail | Spiky))) {
        let (iris_low, iris_high) = bounds(figure.surface("EyeIris").0.positions.iter().copied());
        let facets = figure.facets(&["Face", "Hair", "EyeIris"], "Fcl_MTH_A", 0.0);
        let forehead = seen(&facets, Vec2::new(-0.04, iris_high.y + 0.02), Vec2::new(0.04, iris_high.y + 0.04));
        let covered = forehead["Hair"] / (forehead["Hair"] + forehead["Face"]);
        assert_eq!(covered > 0.35, hair.bangs != Some(Bangs::None), "{} {hair:?}: {covered}", figure.name);
        let irises = |facets: &[_]| seen(facets, iris_low.xy(), iris_high.xy())["EyeIris"];
        let share = irises(&facets) / irises(&figure.facets(&["Face", "EyeIris"], "Fcl_MTH_A", 0.0));
        assert!(share > 0.9, "{} {hair:?} shows {share} of its irises", figure.name);
    }
}

#[test]
fn clumps_cover_the_scalp() {
    let mut thin = Vec::new();
    for (hair, figure) in every_cut() {
        let (face, _) = figure.surface("Face");
        let (chin, crown) = bounds(face.positions.iter().copied());
        let (vertices, triangles) = figure.surface("Hair");
        // The cap under the clumps is the first piece, and would pass this test alone.
        let is_one_piece = |end: &usize| pieces(triangles[..*end].iter().flat_map(|&[a, b, c]| [(a, b), (b, c)])) == 1;
        let cap = Vec::from_iter(1..triangles.len()).partition_point(is_one_piece);
        let clumps: Vec<_> = triangles[cap..].iter().map(|t| t.map(|i| vertices.positions[i as usize])).collect();
        let is_scalp = |p: Vec3| (p.y - chin.y) / (crown.y - chin.y) > if p.z < -0.04 { 0.45 } else { 0.8 };
        let scalp: Vec<_> =
            face.positions.iter().zip(&face.normals).filter(|(p, _)| is_scalp(**p)).step_by(5).collect();
        let bare = scalp.iter().filter(|(p, normal)| !clumps.iter().any(|&t| crosses(t, **p, **normal))).count();
        if bare * 12 >= scalp.len() {
            thin.push((figure.name, hair.style, hair.bangs, bare, scalp.len()));
        }
    }
    assert!(thin.is_empty(), "{thin:?}");
}

#[test]
fn hair_is_many_pieces_that_stay_out_of_the_skin() {
    let styled = NAMES.iter().flat_map(|name| STYLES.map(|style| (Some(style), styled(name, style))));
    for (style, figure) in all().map(|figure| (None, figure)).chain(styled) {
        let (hair, triangles) = figure.surface("Hair");
        assert!(pieces(triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c)])) > 35);
        let skin = ["Face", "Body"].map(|name| figure.surface(name).0);
        let skin = skin.iter().flat_map(|skin| skin.positions.iter().zip(&skin.normals));
        let skin: Vec<_> = skin.filter(|(p, _)| p.y > 0.95 && p.x.abs() < 0.25).collect();
        let sunk = hair.positions.iter().step_by(3).filter(|&&p| {
            let near = skin.iter().min_by(|a, b| a.0.distance_squared(p).total_cmp(&b.0.distance_squared(p))).unwrap();
            (p - *near.0).dot(*near.1) < -0.004
        });
        // Undersides may rest in the scalp, and locks pass through the ears that they cover.
        let share = 3.0 * sunk.count() as f32 / hair.positions.len() as f32;
        assert!(share < 0.025, "{} {style:?}: {share} of the hair is under the skin", figure.name);
    }
}

#[test]
fn hair_that_hangs_is_held_by_chains_under_the_head() {
    for (name, style) in NAMES.iter().flat_map(|name| STYLES.map(|style| (name, style))) {
        let figure = styled(name, style);
        let (nodes, head) = (&figure.model.nodes, figure.bone("head").0);
        let lineage = |node: usize| std::iter::successors(Some(node), |&node| nodes[node].parent);
        let chin = bounds(figure.surface("Face").0.positions.iter().copied()).0;
        let (hair, _) = figure.surface("Hair");
        let mut hanging = 0;
        for i in (0..hair.positions.len()).filter(|&i| hair.positions[i].y < chin.y - 0.04) {
            let joint = usize::from(hair.joints[i][0]);
            assert!(joint != head && lineage(joint).any(|node| node == head), "{name} {style:?}");
            let place: Vec3 = lineage(joint).map(|node| nodes[node].translation).sum();
            assert!(place.distance(hair.positions[i]) < 0.17, "{name} {style:?}: {} is far", nodes[joint].name);
            let springs = &figure.model.avatar.as_ref().unwrap().springs;
            assert!(springs.chains.iter().flat_map(|chain| &chain.joints).any(|spring| spring.node == joint));
            hanging += 1;
        }
        assert_eq!(hanging > 0, matches!(style, Long | CrownBraid | Ponytail | TwinTails | Braid), "{style:?}");
        assert_eq!(figure.model.avatar.as_ref().unwrap().bones.len(), 54);
    }
}

#[test]
fn choosing_nothing_keeps_the_hair_and_bald_has_none() {
    for figure in all() {
        let same = with(figure.name, Hair::default());
        assert_eq!(same.surface("Hair").0.positions, figure.surface("Hair").0.positions);

        assert!(styled(figure.name, Bald).model.materials.iter().all(|material| !material.name.contains("Hair")));
    }
}

#[test]
fn a_beard_follows_every_mouth_shape_and_leaves_the_mouth_in_view() {
    for (name, beard) in NAMES.iter().flat_map(|name| BEARDS.map(|beard| (name, beard))) {
        let figure = with(name, Hair { beard, ..Hair::default() });
        let (low, high) = bounds(figure.surface("Mouth").0.positions.iter().copied());
        let (low, high) = (low.xy() - 0.02, high.xy() + 0.01);
        let show = |materials: &[&'static str], shape: &str| seen(&figure.facets(materials, shape, 1.0), low, high);
        for shape in figure.shape_names().iter().filter(|shape| shape.contains("MTH")) {
            let (bearded, shaven) = (show(&["Face", "Mouth", "Beard"], shape), show(&["Face", "Mouth"], shape));
            assert!(bearded["Beard"] > 60.0, "{name} {beard:?} sinks under {shape}");
            assert!(bearded["Mouth"] >= 0.9 * shaven["Mouth"] - 1.0, "{name} {beard:?} hides {shape}");
        }
        let lowest =
            |material, weight| bounds(figure.facets(&[material], "Fcl_MTH_A", weight).iter().flat_map(|f| f.1)).0.y;
        let drop = |material| lowest(material, 0.0) - lowest(material, 1.0);
        assert!(beard == Beard::Moustache || (drop("Beard") - drop("Face")).abs() < 0.001, "{name} {beard:?}");
    }
}
