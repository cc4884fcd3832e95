//! Skin. A vertex's marks are how far it is forced into shade, and how far it belongs to the head.
//!
//! The face and the body share this material and their marks agree along the seam, so the seam cannot show.

use glam::{Vec2, Vec3};
use tronie_raster::lanes::{Real, V3};

use super::Brush;
use crate::materials::Albedo;
use crate::materials::math::step;
use crate::materials::nearby::cast_shadow;
use crate::{Live, Material, Point, Screen, Shaded};

/// The jaw's shadow on the neck is this many times as long as the hair's on the face.
const JAW_SHADOW: f32 = 2.6;

/// Two tones, and a third for deep shade.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Light and ink.
    pub brush: Brush,
    /// Its colour in light.
    pub albedo: Albedo,
    /// Multiplies that in shade.
    pub shade: Vec3,
    /// Multiplies it in deep shade.
    pub core: Vec3,
    /// Where a face's authored shade goes.
    pub face: Option<FaceMarks>,
}

/// Places on a face at rest. Shade drawn by them is fixed to the mesh, whatever its texture and its pose.
#[derive(Clone, Copy, Debug)]
pub struct FaceMarks {
    /// The tip of the nose.
    pub nose: Vec3,
    /// The middle of the left eye's opening.
    pub eye: Vec2,
    /// Half its width and height.
    pub eye_radii: Vec2,
    /// The height of the line between the lips.
    pub lips_y: f32,
    /// The face is what lies before this.
    pub front_z: f32,
    /// From -1 to 1: the side of the figure that is away from the light.
    pub dark_side: f32,
    /// From 0 to 1: how far the head is turned toward the light.
    pub turn: f32,
}

impl FaceMarks {
    /// The shade of the nose, the eye sockets and the lower lip, and the line of the lids' folds.
    #[inline(always)]
    fn draw<S: Screen>(&self, screen: &S, point: &Point<S::R>, scale: f32) -> [S::R; 2] {
        let per_mm = screen.uniform(1000.0 / scale);
        let place = (point.rest - screen.uniform3(self.nose)) * per_mm;
        let pixel = point.pixel_m * per_mm * 0.6;
        let mm = 1000.0 / scale;

        // A sliver beside the nose, widest just above its tip. On a turned head it crosses the ridge to meet the outline.
        let (dark_side, turn) = (screen.live(Live::DarkSide, self.dark_side), screen.live(Live::Turn, self.turn));
        let side = (-dark_side).if_less(0.0, place.x, -place.x) + turn * 3.2;
        let width = (place.y * -0.42 + 3.9).min(place.y * 0.95 + 4.4) * (dark_side.abs().max(0.5) + turn * 0.35);
        let nose =
            step((width - side).min(side + (place.y * -0.5).max(0.0) - 0.2), 0.0, pixel) * (width / pixel).saturate();

        let (lip_x, lip_y) =
            (place.x * (1.0 / 5.0), (place.y - screen.uniform((self.lips_y - self.nose.y) * mm - 7.5)) * (1.0 / 1.3));
        let lip = step((lip_x * lip_x + lip_y * lip_y).sqrt(), 1.0, pixel * 0.8).complement() * 0.6;

        let eye_x = (place.x.abs() - screen.uniform((self.eye.x - self.nose.x) * mm))
            / screen.uniform(self.eye_radii.x * mm + 4.0);
        let above = place.y - screen.uniform((self.eye.y - self.nose.y) * mm);
        let fold_height = screen.uniform(self.eye_radii.y * mm + 6.0);
        let eye_y = above / fold_height;
        let off_fold = ((eye_x * eye_x + eye_y * eye_y).sqrt() - 1.0) * fold_height;
        let upper = eye_y.ease(0.15, 0.6);
        let socket = step(off_fold, 0.0, pixel).complement() * upper * 0.75;
        let fold = step(off_fold.abs(), 0.2, pixel).complement()
            * eye_y.ease(0.6, 0.95)
            * (pixel.constant(0.3) / pixel).min(1.0);

        let front = point.rest.z.if_less(screen.uniform(self.front_z), 0.0, 1.0);
        [nose.max(lip).max(socket) * front, fold * front]
    }
}

crate::shader!(Skin);

impl Material for Skin {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (brush, [forced, head]) = (&self.brush, point.marks);
        let (base, alpha) = self.albedo.read(screen, point);
        let face_key = brush.face_key(screen);
        let toward = brush.key(screen).mix(face_key, head.saturate());
        let light = Brush::light(point.normal, toward.normalize());
        let edge = brush.edge(screen, point) * 0.6;

        let near = brush.cast(screen, point, face_key, 0.05);
        let neck = head.ease(0.75, 0.55);
        let far = if screen.anywhere(neck) {
            let [right, down] = brush.toward(screen, face_key, brush.numbers.shadow_mm * 1e-3 * JAW_SHADOW);
            let offset = [neck.if_less(1e-6, 0.0, right), neck.if_less(1e-6, 0.0, down)];
            let gap_m = screen.uniform(brush.scale * 0.012);
            cast_shadow(screen, point, offset, [gap_m, gap_m + head.ease(0.3, 0.0) * 0.04]) * neck
        } else {
            neck
        };

        let [drawn, fold] = match &self.face {
            Some(face) => face.draw(screen, point, brush.scale),
            None => [light.constant(0.0); 2],
        };
        let turned = step(light, screen.uniform(brush.numbers.bands[1]), edge);
        let forced = step(forced, 0.5, point.pixel_m * 100.0 + 0.04);
        let lit = turned * near.max(far).max(forced).max(drawn).complement();
        let deep = step(light, screen.uniform(brush.numbers.bands[0]), edge * 3.0).complement() * head.ease(0.9, 0.5);
        let deep = (deep * 0.7).max(near * neck * far * 0.6).max(fold * 0.7);

        let (shade, core) = (base * screen.uniform3(self.shade), base * screen.uniform3(self.core));
        // Light that passes through the skin warms the edge of a shadow, and dies away into it.
        let scattered =
            light.ease(screen.uniform(brush.numbers.bands[1] + 0.14), screen.uniform(brush.numbers.bands[1]));
        let sunlit = base.mix(base.tint([1.0, 0.8, 0.74]), scattered * 0.45);
        // The turn of a cheek is a lighter shade than what is cast on it, which keeps a face soft.
        let shallow = near.max(far).max(forced).max(drawn).complement() * head.ease(0.6, 1.0) * 0.25;
        let color: V3<S::R> = shade.mix(sunlit, lit.max(shallow)).mix(core, deep);
        brush.finish(screen, point, color, lit, core, alpha)
    }
}
