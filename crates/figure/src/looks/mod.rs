//! Each surface's material and form in each look.

mod brows;
mod painted;
mod palette;
mod toon;
mod viewing;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use tronie_formats::{AlphaMode, Material, Sides};
use tronie_look::materials::{Clay, Measure, ThroughHair, Tinted};
use tronie_look::{Alpha, Camera, Class, Faces, Form, Look, MAX_INK_PX, One, Pass, Shader};

pub(crate) use brows::{BANGS_MM, EDGE_MM};
pub(crate) use painted::{face_marks, iris, shader as painted_shader};
pub(crate) use palette::Palette;
pub(crate) use toon::material as toon_material;
pub use viewing::frame_script;
pub(crate) use viewing::{Viewing, brow_weight, ink_share};

use crate::base::{ColorSource, Surface};
use crate::{Figure, Shot, paint};

/// One figure as one camera sees it.
pub(crate) struct View<'a> {
    pub figure: &'a Figure,
    pub shot: &'a Shot,
    pub camera: Camera,
    pub to_view: Affine3A,
    /// From the space of the head at rest, in which the face's light and marks are placed.
    pub head_to_view: Affine3A,
    /// The depths of the front and back of the subject.
    pub depths_m: (f32, f32),
}

/// The direction that is `yaw_deg` to the right of +Z and `pitch_deg` above it.
fn direction(yaw_deg: f32, pitch_deg: f32) -> Vec3 {
    let (yaw, pitch) = (yaw_deg.to_radians(), pitch_deg.to_radians());
    Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos())
}

/// A blended surface's place in the order of drawing. Among cards of one queue, which are often in one plane, each kind
/// has its own.
pub(crate) fn draw_order(class: Class, material: &Material) -> i32 {
    let kinds = [Class::Shadow, Class::White, Class::Iris, Class::Highlight, Class::Line, Class::Brow];
    material.queue.saturating_mul(8).saturating_add(kinds.iter().position(|kind| *kind == class).unwrap_or(0) as i32)
}

impl View<'_> {
    /// Toward the key light.
    pub fn key(&self) -> Vec3 {
        let light = &self.figure.style.light;
        let [yaw_deg, pitch_deg] = self.shot.light_deg.unwrap_or([light.yaw.0, light.pitch.0]);
        direction(yaw_deg, pitch_deg)
    }

    pub fn viewing(&self) -> Viewing<One> {
        let (style, head) = (&self.figure.style, self.head_to_view.matrix3);
        Viewing {
            key: One::lanes(self.key()),
            head: [head.x_axis, head.y_axis, head.z_axis].map(|axis| One::lanes(axis.normalize_or_zero().into())),
            pixel_m: One(self.camera.pixel_m),
            height_px: One(self.camera.height as f32),
            scale: One(self.figure.scale()),
            face_limit_deg: One(style.light.face_limit.0),
            ink_max_px: One(style.ink.max_px.0),
            ink_weight: One(style.ink.weight.0),
            jump_mm: One(style.ink.jump_mm.0),
        }
    }

    /// The width of a class's outline.
    pub fn ink_px(&self, class: Class) -> f32 {
        let look = self.shot.look;
        (self.figure.style.of(class, look).outline_mm / 5.0 * self.viewing().ink_px(look).0).min(MAX_INK_PX)
    }

    pub fn form(&self, surface: &Surface, material: &Material) -> Form {
        let (class, through) = (surface.class, self.through_hair(surface.class));
        let queue = draw_order(class, material);
        let alpha = match (material.alpha, through) {
            (_, Some(through)) => Alpha::Layer { queue, slack_m: through.reach_m },
            (AlphaMode::Opaque, _) => Alpha::Opaque,
            (AlphaMode::Mask(cutoff), _) => Alpha::Cut(cutoff),
            (AlphaMode::Blend, _) if matches!(class, Class::Line | Class::Highlight | Class::Brow | Class::Shadow) => {
                Alpha::Layer { queue, slack_m: 0.0 }
            }
            (AlphaMode::Blend, _) => Alpha::Blend { queue },
        };
        let faces = match material.sides {
            Sides::Front => Faces::Front,
            Sides::Back => Faces::Back,
            Sides::Both
                if self.shot.look == Look::Painted && matches!(class, Class::Hair | Class::Face | Class::Brow) =>
            {
                Faces::BothAlike
            }
            Sides::Both => Faces::Both,
        };
        let (alpha_map, opacity) =
            self.cutout(surface, material).map_or((None, 1.0), |cutout| (cutout.map, cutout.factor.w));
        Form { to_view: self.to_view, class, faces, alpha, alpha_map, opacity }
    }

    /// The colour whose alpha shapes a surface.
    fn cutout(&self, surface: &Surface, material: &Material) -> Option<Tinted> {
        let (factor, map) = paint::paint_of(material, surface.color_source);
        let map = if surface.color_source == ColorSource::Emission { material.base_map.as_ref().or(map) } else { map };
        (material.alpha != AlphaMode::Opaque).then(|| paint::tinted(factor.with_w(material.base_color.w), map))
    }

    pub fn clay(&self, class: Class, cutout: Option<Tinted>) -> Clay {
        let value = match class {
            Class::Line => 0.4,
            Class::Iris | Class::Brow | Class::Mouth => 0.62,
            _ => 1.0,
        };
        Clay::new(self.key(), self.camera.pixel_m, cutout, value)
    }

    pub fn shader(&self, surface: &Surface, material: &Material, form: &Form) -> Arc<dyn Shader> {
        let class = surface.class;
        let blended = matches!(form.alpha, Alpha::Blend { .. } | Alpha::Layer { .. });
        let cutout = self.cutout(surface, material).filter(|_| blended);
        match (self.shot.pass, self.shot.look) {
            (Pass::Color, Look::Painted) => {
                let albedo = self.figure.palette.painted_albedo(surface, material);
                painted::shader(self, surface, albedo, emission(surface, material))
            }
            (Pass::Color, Look::Toon) => Arc::new(toon::material(self, surface, material)),
            (Pass::Color, Look::Clay) => Arc::new(self.clay(class, cutout)),
            (pass, _) => {
                let through = self.through_hair(class).map(|through| ThroughHair {
                    strength: through.strength * f32::from(pass == Pass::Class),
                    ..through
                });
                Arc::new(Measure { pass, class, depths_m: self.depths_m, cutout, through })
            }
        }
    }
}

/// The light that a surface gives off, unless that is nothing or is already its colour.
pub(crate) fn emission(surface: &Surface, material: &Material) -> Option<Tinted> {
    let adds = material.emission.max_element() > 0.0 && surface.color_source == ColorSource::Base && !material.unlit;
    (adds && !material.emission_map.as_ref().is_some_and(is_black_placeholder))
        .then(|| paint::tinted(material.emission.extend(1.0), material.emission_map.as_ref()))
}

/// Exporters fill unused slots with a tiny texture, which is not worth reading at every pixel.
pub(crate) fn is_placeholder(map: &tronie_formats::Map, neutral: [u8; 3]) -> bool {
    let is_neutral = |texel: &[u8; 4]| texel.iter().zip(neutral).all(|(level, neutral)| level.abs_diff(neutral) <= 1);
    let (width, height) = map.texture.size();
    width.max(height) <= 8 && map.texture.picture().is_ok_and(|picture| picture.pixels.iter().all(is_neutral))
}

fn is_black_placeholder(map: &tronie_formats::Map) -> bool {
    is_placeholder(map, [0; 3])
}
