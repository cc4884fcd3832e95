//! The brush strokes that give a face its shape. Lengths are millimetres on an adult's head.

use glam::{FloatExt, Mat3, Vec3, vec3};
use tronie_look::Class;

use super::brush::Brush;
use super::keys::Features;
use crate::base::Base;
use crate::face::{Eye, Face};
use crate::head::{Bounds, Head};

/// An ear is drawn out in this many strokes, each starting where the last ended.
const EAR_STROKES: usize = 8;

/// The strokes in order. Small features come first, while they are still where they were found.
pub(super) fn brushes(base: &Base, head: &Head, face: &Face, features: &Features) -> Vec<Brush> {
    let (mm, bounds, middle_x) = (head.mm(1.0), head.bounds, face.middle_x);
    let eye = face.eyes.as_ref().map(|eyes| &eyes[0]);
    let (chin_y, eye_y) = (bounds.least.y, eye.map_or(bounds.least.y + 92.0 * mm, |eye| eye.centre.y));
    let nose = face.nose.unwrap_or(vec3(middle_x, chin_y.lerp(eye_y, 0.64), bounds.most.z));
    // The middle of the face at a height, some way behind the tip of the nose.
    let behind = |y: f32, depth: f32| vec3(middle_x, y, nose.z - depth * mm);

    let mut brushes = Vec::new();
    if let Some(eye) = eye {
        let strokes = eyes(eye, nose.z - 22.0 * mm, mm, features);
        brushes.extend(strokes.map(|brush| brush.mirrored(middle_x)));
    }
    if let Some(ear) = left_ear(base, head, middle_x, eye_y, nose.z) {
        brushes.extend(ears(&ear, mm, features).map(|brush| brush.mirrored(middle_x)));
    }
    let Features { jaw, chin, cheeks, brow_ridge, mouth_width, .. } = *features;
    let mouth_y = face.mouth.as_ref().map_or(chin_y.lerp(eye_y, 0.38), |mouth| mouth.line.at(middle_x));
    let size = lessened(features.nose);
    let cheek = behind(chin_y.lerp(eye_y, 0.46), 42.0) + Vec3::X * 54.0 * mm;
    let angle = behind(chin_y.lerp(eye_y, 0.24), 62.0) + Vec3::X * 48.0 * mm;
    brushes.extend([
        Brush::at(behind(mouth_y, 20.0), vec3(52.0, 30.0, 70.0) * mm, 0.35).growing(Vec3::X * 0.32 * mouth_width),
        Brush::at(behind(mouth_y, 20.0), vec3(70.0, 28.0, 90.0) * mm, 0.2)
            .shifting(Vec3::Y * 4.0 * features.mouth_height * mm),
        Brush::at(nose, vec3(22.0, 24.0, 32.0) * mm, 0.1)
            .growing(Vec3::X * 0.3 * size)
            .shifting(vec3(0.0, -2.5, 6.5) * size * mm),
        Brush::at(behind(nose.y.lerp(eye_y, 0.65), 10.0), vec3(17.0, 34.0, 34.0) * mm, 0.1)
            .shifting(Vec3::Z * 5.0 * size * mm),
        Brush::at(behind(eye_y + 32.0 * mm, 14.0), vec3(105.0, 30.0, 70.0) * mm, 0.25)
            .shifting(vec3(0.0, -3.5, 5.0) * brow_ridge * mm)
            .with_hair(),
        Brush::at(cheek, vec3(52.0, 52.0, 70.0) * mm, 0.1)
            .shifting(vec3(4.5, -1.0, 3.0) * lessened(cheeks) * mm)
            .mirrored(middle_x)
            .with_hair(),
        Brush::at(angle, vec3(62.0, 56.0, 85.0) * mm, 0.1)
            .shifting(vec3(5.5, -3.5, 0.0) * lessened(jaw) * mm)
            .mirrored(middle_x)
            .with_hair(),
        Brush::at(behind(chin_y, 22.0), vec3(60.0, 32.0, 60.0) * mm, 0.2)
            .growing(Vec3::X * 0.18 * lessened(jaw))
            .with_hair(),
        Brush::at(behind(chin_y, 18.0), vec3(100.0, 68.0, 85.0) * mm, 0.1)
            .shifting(vec3(0.0, -7.5, 2.5) * chin * mm)
            .with_hair(),
        Brush::at(behind(eye_y, 70.0), vec3(260.0, 170.0, 220.0) * mm, 0.45)
            .growing(Vec3::X * 0.09 * features.width)
            .with_hair(),
    ]);
    brushes.retain(|brush| !brush.is_idle());
    brushes
}

/// An anime face is already slight, so less can be taken from it than added.
fn lessened(slider: f32) -> f32 {
    if slider < 0.0 { slider * 0.6 } else { slider }
}

/// These move nothing in depth and reach far into the head, so white, iris, lashes and lids keep their order.
fn eyes(eye: &Eye, z: f32, mm: f32, features: &Features) -> [Brush; 3] {
    let radii = (eye.radii.max(glam::Vec2::splat(8.0 * mm)) + 4.0 * mm) * 2.1;
    let round = Brush::at(eye.centre.extend(z), radii.extend(100.0 * mm), 0.42);
    let (size, roundness) = (features.eye_size, features.eye_roundness);
    let growth = vec3(1.0, 1.0, 0.0) * size * if size < 0.0 { 0.25 } else { 0.15 };
    let growth = growth + Vec3::Y * roundness * if roundness < 0.0 { 0.32 } else { 0.14 };
    let turn = Mat3::from_rotation_z((12.0 * features.eye_tilt).to_radians());
    // A wider stroke carries the brow along.
    let wide = Brush { radii: round.radii + vec3(0.0, 28.0, 0.0) * mm, ..round };
    [
        round.growing(growth),
        Brush { strain: turn - Mat3::IDENTITY, ..round },
        wide.shifting(vec3(4.0 * features.eye_spacing, 6.5 * features.eye_height, 0.0) * mm),
    ]
}

struct Ear {
    /// Where it leaves the head.
    root: Vec3,
    /// The upper, outer point of its rim.
    tip: Vec3,
}

/// The back of an ear is the only skin at the side of a head that faces the head.
fn left_ear(base: &Base, head: &Head, middle_x: f32, eye_y: f32, nose_z: f32) -> Option<Ear> {
    let (positions, normals) = (&base.vertices.positions, &base.vertices.normals);
    let is_back = |vertex: &usize| {
        let from_face = (positions[*vertex] - vec3(middle_x, eye_y, nose_z)) / head.mm(1.0);
        let is_at_side = from_face.x > 50.0 && from_face.y.abs() < 55.0 && from_face.z < -65.0;
        is_at_side && head.hold[*vertex] > 0.6 && normals[*vertex].x < -0.1
    };
    let skin = base.vertices_of(|class| matches!(class, Class::Face | Class::Body));
    let back: Vec<Vec3> = skin.filter(is_back).map(|vertex| positions[vertex]).collect();
    let bounds = Bounds::of(back.iter().copied())?;
    let tip = back.into_iter().max_by(|a, b| (a.x + 0.5 * a.y).total_cmp(&(b.x + 0.5 * b.y)))?;
    Some(Ear { root: bounds.centre().with_x(bounds.least.x), tip })
}

fn ears(ear: &Ear, mm: f32, features: &Features) -> impl Iterator<Item = Brush> {
    let size = Brush::at(ear.root, Vec3::splat(55.0 * mm), 0.4).growing(Vec3::splat(0.25 * features.ear_size));
    let tip = size.moved(ear.tip, Default::default());
    let step = vec3(30.0, 17.0, -13.0) * mm * features.ear_point / EAR_STROKES as f32;
    let stroke = move |stroke: usize| {
        let centre = tip + Vec3::X * 4.0 * mm + step * stroke as f32;
        Brush::at(centre, vec3(20.0, 34.0, 30.0) * mm, 0.0).shifting(step)
    };
    std::iter::once(size).chain((0..EAR_STROKES).map(stroke))
}
