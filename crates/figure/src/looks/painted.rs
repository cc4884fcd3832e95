//! A surface in the painted look.

use std::sync::Arc;

use glam::Vec3;
use tronie_formats::Material;
use tronie_look::materials::painted::{Brush, Cavity, Cloth, FaceMarks, Hair, Iris, Metal, Skin, Weave};
use tronie_look::materials::{Albedo, Card};
use tronie_look::{Class, Look, Shader};

use super::{View, direction, emission};
use crate::Figure;
use crate::base::{ColorSource, Surface};
use crate::face::Eye;
use crate::head::ease;

/// The face's light is never higher than this, or the cheeks would go dark.
const FACE_PITCH_DEG: f32 = 20.0;

pub(super) fn shader(view: &View<'_>, surface: &Surface, material: &Material) -> Arc<dyn Shader> {
    let (figure, class) = (view.figure, surface.class);
    let (face_key, dark_side) = face_light(view);
    let brush = Brush {
        key: view.key(),
        face_key,
        pixel_m: view.camera.pixel_m,
        scale: figure.scale(),
        grade: figure.style.grade,
        numbers: figure.style.of(class, Look::Painted),
        ink_px: view.ink_px(class),
        ink_darkness: figure.style.ink.darkness.0,
    };
    let albedo = figure.palette.painted_albedo(surface, material);
    let eye = figure.face.eyes.as_ref().map(|eyes| &eyes[0]);
    let cloth = |albedo, weave| {
        Arc::new(Cloth::new(brush, albedo, emission(surface, material), weave, surface.painted_shading))
    };
    match (class, eye) {
        (Class::Face | Class::Body, _) => {
            let [shade, core] = figure.palette.skin_shades(&brush.numbers);
            let turn = ease(view.head_to_view.transform_vector3(Vec3::Z).x * -dark_side, 0.1, 0.55);
            let face = face_marks(figure, dark_side, turn).filter(|_| class == Class::Face);
            Arc::new(Skin { brush, albedo, shade, core, face })
        }
        (Class::Hair, _) => Arc::new(Hair::new(brush, albedo)),
        (Class::Cloth, _) => cloth(albedo, Weave::Cloth),
        (Class::Leather, _) => cloth(albedo, Weave::Leather),
        (Class::Accessory, _) => cloth(albedo, Weave::Plain),
        (Class::Steel | Class::Gold, _) => Arc::new(Metal { brush, albedo }),
        (Class::White, _) => Arc::new(Cavity { brush, albedo, shade: Vec3::new(0.66, 0.62, 0.8), depth_m: 0.0042 }),
        (Class::Mouth, _) => Arc::new(Cavity { brush, albedo, shade: Vec3::new(0.8, 0.72, 0.78), depth_m: 0.0016 }),
        (Class::Iris, Some(eye)) => Arc::new(iris(figure, surface, eye, brush, albedo)),
        (Class::Brow, _) => {
            Arc::new(Card { albedo, crispness: super::brows::CRISPNESS, through: view.through_hair(class) })
        }
        _ => {
            let crispness = if class == Class::Highlight { 2.5 } else { 1.0 };
            Arc::new(Card { albedo, crispness, through: None })
        }
    }
}

/// Toward the face's own light, and the side of the figure that it leaves dark.
///
/// It is the key, held near the front of the head for as long as the face is in view, so that a face is never mostly
/// dark. From behind it is the key again, or the back of the head would be.
fn face_light(view: &View<'_>) -> (Vec3, f32) {
    let key = view.head_to_view.inverse().transform_vector3(view.key());
    let limit_deg = view.figure.style.light.face_limit.0;
    let yaw_deg = key.x.atan2(key.z).to_degrees();
    // A light right behind the head favours neither side, so the face's light passes smoothly through the front.
    let held_deg = yaw_deg.clamp(-limit_deg, limit_deg) * ease(yaw_deg.abs(), 180.0, 150.0);
    let held = direction(held_deg, key.y.clamp(-1.0, 1.0).asin().to_degrees().clamp(-FACE_PITCH_DEG, FACE_PITCH_DEG));
    let away = ease(view.head_to_view.transform_vector3(Vec3::Z).z, 0.1, -0.7);
    (
        view.head_to_view.transform_vector3(held.slerp(key, away)).normalize_or(view.key()),
        (-held_deg / 30.0).clamp(-1.0, 1.0),
    )
}

pub(crate) fn iris(figure: &Figure, surface: &Surface, eye: &Eye, brush: Brush, albedo: Albedo) -> Iris {
    let drawn = (surface.color_source == ColorSource::Class).then(|| figure.palette.eyes());
    let glint = if figure.base.surfaces_of(|class| class == Class::Highlight).next().is_some() { 0.0 } else { 0.22 };
    let radii = eye.iris.radii;
    Iris { brush, albedo, drawn, aspect: radii.x / radii.y, radius_m: radii.y, glint }
}

pub(crate) fn face_marks(figure: &Figure, dark_side: f32, turn: f32) -> Option<FaceMarks> {
    let (face, head) = (&figure.face, figure.head.as_ref()?);
    let eye = &face.eyes.as_ref()?[0];
    // With no mouth, its shade goes where there is no skin.
    let lips_y = face.mouth.as_ref().map_or(head.bounds.least.y - 1.0, |mouth| mouth.line.at(face.middle_x));
    Some(FaceMarks {
        nose: face.nose?,
        eye: eye.centre,
        eye_radii: eye.radii,
        lips_y,
        front_z: head.bounds.centre().z,
        dark_side,
        turn,
    })
}
