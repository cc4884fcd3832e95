//! A surface in the painted look.

use std::sync::Arc;

use glam::Vec3;
use tronie_look::materials::painted::{Brush, Cavity, Cloth, FaceMarks, Hair, Iris, Metal, Skin, Weave};
use tronie_look::materials::{Albedo, Card, Tinted};
use tronie_look::{Class, Look, One, Shader};

use super::View;
use crate::Figure;
use crate::base::{ColorSource, Surface};
use crate::face::Eye;

pub(crate) fn shader(view: &View<'_>, surface: &Surface, albedo: Albedo, emission: Option<Tinted>) -> Arc<dyn Shader> {
    let (figure, class, viewing) = (view.figure, surface.class, view.viewing());
    let light = viewing.face_light();
    let brush = Brush {
        key: view.key(),
        face_key: One::vector(light.toward),
        pixel_m: view.camera.pixel_m,
        scale: figure.scale(),
        grade: figure.style.grade,
        numbers: figure.style.of(class, Look::Painted),
        ink_px: viewing.ink_px(Look::Painted).0,
        ink_darkness: figure.style.ink.darkness.0,
    };
    let eye = figure.face.eyes.as_ref().map(|eyes| &eyes[0]);
    let cloth = |albedo, weave| Arc::new(Cloth::new(brush, albedo, emission, weave, surface.painted_shading));
    match (class, eye) {
        (Class::Face | Class::Body, _) => {
            let [shade, core] = figure.palette.skin_shades(&brush.numbers);
            let face = face_marks(figure, light.dark_side.0, light.turn.0).filter(|_| class == Class::Face);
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
