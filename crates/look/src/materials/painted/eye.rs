//! Eyes and the inside of the mouth, which light does not reach but the lids and lips shade.

use glam::Vec3;
use tronie_raster::lanes::{Real, V3};

use super::Brush;
use crate::materials::Albedo;
use crate::materials::math::step;
use crate::materials::nearby::whole;
use crate::{Class, EyeColor, Material, Point, Screen, Shaded};

impl Brush {
    /// The part of a pixel that has skin within `depth_m` above it.
    #[inline(always)]
    fn overhung<S: Screen>(&self, screen: &S, depth_m: f32) -> S::R {
        let depth_px = self.pixels(screen, depth_m);
        let mut open = depth_px.constant(0.0);
        if !screen.sees_nearby() {
            return open;
        }
        for seen in screen.samples(whole(open, -depth_px)) {
            open = open + Class::is_feature(seen.class) - Class::Line.matches(seen.class);
        }
        (open * 0.25).complement()
    }
}

/// The white of an eye or the inside of a mouth.
#[derive(Clone, Debug)]
pub struct Cavity {
    /// Its size on the screen.
    pub brush: Brush,
    /// Its colour.
    pub albedo: Albedo,
    /// Multiplies that under the upper lid or lip.
    pub shade: Vec3,
    /// How far down that shade falls.
    pub depth_m: f32,
}

crate::shader!(Cavity);

impl Material for Cavity {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (base, alpha) = self.albedo.read(screen, point);
        let color = base.mix(base * screen.uniform3(self.shade), self.brush.overhung(screen, self.depth_m));
        Shaded::inkless(self.brush.saturated(screen, color), alpha)
    }
}

/// An iris. A vertex's marks are its place on the iris, from -1 to 1 toward the figure's left and upward.
#[derive(Clone, Debug)]
pub struct Iris {
    /// Its size on the screen, and the side that the glints are on.
    pub brush: Brush,
    /// Its colour.
    pub albedo: Albedo,
    /// For a card with no picture of its own: an iris is drawn in these colours.
    pub drawn: Option<EyeColor>,
    /// Its width over its height.
    pub aspect: f32,
    /// Half its height.
    pub radius_m: f32,
    /// The radius of the main glint, as a part of that; 0 where the model has its own.
    pub glint: f32,
}

impl Iris {
    /// A dark rim and pupil, and a colour that brightens toward the bottom.
    #[inline(always)]
    fn draw<S: Screen>(screen: &S, colors: EyeColor, radius: S::R, up: S::R, pixel: S::R) -> V3<S::R> {
        let (dark, usual, bright) =
            (screen.uniform3(colors.0[0]), screen.uniform3(colors.0[1]), screen.uniform3(colors.0[2]));
        let body = dark.mix(usual, up.ease(0.9, 0.0)).mix(bright, up.ease(-0.2, -0.9));
        body.mix(dark, step(radius, 0.88, pixel + 0.04).max(step(radius, 0.36, pixel).complement()))
    }

    /// A round glint, whose `centre` is toward the key and upward.
    #[inline(always)]
    fn spot<S: Screen>(&self, screen: &S, [x, y]: [S::R; 2], centre: [f32; 2], radius: f32, pixel: S::R) -> S::R {
        let (x, y) = ((x - self.brush.key_side(screen) * centre[0]) * screen.uniform(self.aspect), y - centre[1]);
        let radius = screen.uniform(radius);
        step((x * x + y * y).sqrt(), radius, pixel).complement() * (radius / pixel).min(1.0)
    }
}

crate::shader!(Iris);

impl Material for Iris {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (own, alpha) = self.albedo.read(screen, point);
        let [x, y] = point.marks;
        let (radius, pixel) = ((x * x + y * y).sqrt(), point.pixel_m * screen.uniform(0.6 / self.radius_m));
        let base = match self.drawn {
            Some(colors) => Self::draw(screen, colors, radius, y, pixel),
            None => own,
        };
        // Light that enters from above gathers in a crescent at the bottom, inside a darker rim.
        let crescent = y.ease(-0.15, -0.75) * radius.ease(0.35, 0.6) * radius.ease(0.92, 0.75);
        let color =
            base.mix(base.sqrt() * 0.35 + base * 1.1, crescent * 0.6) * (radius.ease(0.8, 0.98) * 0.5).complement();
        let color = color.mix(color.tint([0.45, 0.42, 0.6]), self.brush.overhung(screen, 0.0042));

        let main = self.spot(screen, point.marks, [0.42, 0.25], self.glint, pixel);
        let spark = self.spot(screen, point.marks, [-0.5, -0.12], 0.075, pixel);
        let color = self.brush.saturated(screen, color).mix(color.constant([1.0; 3]), main.max(spark * 0.85));
        Shaded::inkless(color, alpha)
    }
}
