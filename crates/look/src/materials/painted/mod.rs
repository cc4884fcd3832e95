//! The painted look: flat bands of colour with tight edges, cast shadows, coloured ink and a rim of light.

mod cloth;
mod eye;
mod hair;
mod metal;
mod ramp;
mod skin;

use glam::Vec3;
use tronie_raster::lanes::{Real, V3};

pub use cloth::{Cloth, Weave};
pub use eye::{Cavity, Iris};
pub use hair::Hair;
pub use metal::Metal;
pub use skin::{FaceMarks, Skin};

use super::math::ink_of;
use super::nearby::{self, Spiral, whole};
use crate::{ClassNumbers, Grade, Live, MAX_INK_PX, Point, Screen, Shaded, pen};

/// Contact darkening reaches this far.
const CONTACT_M: f32 = 0.008;
/// The width of the rim of light.
const RIM_M: f32 = 0.002;

/// The light and ink of one surface in one view.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    /// Toward the key light.
    pub key: Vec3,
    /// Toward the face's own light.
    pub face_key: Vec3,
    /// The size of a pixel at the subject.
    pub pixel_m: f32,
    /// The figure's size against an adult's, which scales every distance.
    pub scale: f32,
    /// The overall colour.
    pub grade: Grade,
    /// The class's ramp.
    pub numbers: ClassNumbers,
    /// The width of an outline of 5 mm. The class's own keeps its ratio to that.
    pub ink_px: f32,
    /// How dark it is.
    pub ink_darkness: f32,
}

impl Brush {
    #[inline(always)]
    fn key<S: Screen>(&self, screen: &S) -> V3<S::R> {
        screen.live3(Live::Key, self.key)
    }

    #[inline(always)]
    fn face_key<S: Screen>(&self, screen: &S) -> V3<S::R> {
        screen.live3(Live::FaceKey, self.face_key)
    }

    /// 1 if the key is on the viewer's right, and otherwise -1.
    #[inline(always)]
    fn key_side<S: Screen>(&self, screen: &S) -> S::R {
        self.key(screen).x.if_less(0.0, -1.0, 1.0)
    }

    /// The pixels in a distance on an adult.
    #[inline(always)]
    fn pixels<S: Screen>(&self, screen: &S, length_m: f32) -> S::R {
        screen.uniform(length_m * self.scale) / screen.live(Live::PixelM, self.pixel_m)
    }

    /// The offset, in pixels, of the caster of a shadow that falls `length_m` from a light. It falls mostly down.
    #[inline(always)]
    fn toward<S: Screen>(&self, screen: &S, light: V3<S::R>, length_m: f32) -> [S::R; 2] {
        let (right, down) = (light.x * 0.3, -light.y);
        let per_unit = self.pixels(screen, length_m) / (right * right + down * down).sqrt().max(0.25);
        whole(right * per_unit, down * per_unit)
    }

    /// The shadow of other pieces, and of deep folds of this one.
    #[inline(always)]
    fn cast<S: Screen>(&self, screen: &S, point: &Point<S::R>, light: V3<S::R>, least_gap: f32) -> S::R {
        let length_m = self.numbers.shadow_mm * 1e-3;
        let gaps_m =
            [screen.uniform(length_m * least_gap * self.scale), screen.uniform((length_m * 2.5 + 0.01) * self.scale)];
        nearby::cast_shadow(screen, point, self.toward(screen, light, length_m), gaps_m)
    }

    /// The colour where something is close in front.
    #[inline(always)]
    fn touched<S: Screen>(
        &self,
        screen: &S,
        point: &Point<S::R>,
        spiral: &Spiral<4>,
        color: V3<S::R>,
        core: V3<S::R>,
    ) -> V3<S::R> {
        let sizes_m = [screen.uniform(CONTACT_M * self.scale), screen.live(Live::PixelM, self.pixel_m)];
        let contact = nearby::occlusion(screen, point, (point.normal + point.view).normalize(), spiral, sizes_m);
        color.mix(core * 0.8, contact * screen.uniform(self.grade.contact.0))
    }

    /// Adds the rim, the grade and the ink. `lit` is 1 in light and 0 in shade, and `inked` is the colour to darken.
    #[inline(always)]
    fn finish<S: Screen>(
        &self,
        screen: &S,
        point: &Point<S::R>,
        color: V3<S::R>,
        lit: S::R,
        inked: V3<S::R>,
        alpha: S::R,
    ) -> Shaded<S::R> {
        let rim_px = self.pixels(screen, RIM_M).max(1.2);
        let rim = nearby::rim(screen, point, whole(-self.key_side(screen) * (rim_px + 0.5), rim_px * -0.45));
        let glow = (color.sqrt() * 0.9 + color.constant([0.1; 3])) * screen.uniform3(self.grade.rim_color.0);
        let color = color.mix(color.mix(glow, 0.8) + glow * 0.15, rim * screen.uniform(self.grade.rim.0));
        let color = color * screen.uniform3(self.grade.ambient.0).mix(screen.uniform3(self.grade.key.0), lit);
        let ink = ink_of(inked, screen.uniform(self.ink_darkness));
        let ink_px = screen.live(Live::InkPx, self.ink_px) * screen.uniform(self.numbers.outline_mm / 5.0);
        Shaded {
            color: self.saturated(screen, color),
            alpha,
            pen: pen(self.saturated(screen, ink), ink_px.min(MAX_INK_PX)),
        }
    }

    #[inline(always)]
    fn saturated<S: Screen>(&self, screen: &S, color: V3<S::R>) -> V3<S::R> {
        V3::splat(color.luminance()).mix(color, screen.uniform(self.grade.saturation.0))
    }

    /// Half-Lambert light.
    #[inline(always)]
    fn light<R: Real>(normal: V3<R>, toward: V3<R>) -> R {
        normal.dot(toward) * 0.5 + 0.5
    }

    /// Half the width of a band's edge: the class's, but never under a pixel.
    #[inline(always)]
    fn edge<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> S::R {
        screen.uniform(self.numbers.softness * 0.5).max(point.normal_step * 0.3)
    }
}
