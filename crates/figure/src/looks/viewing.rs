//! All that the looks work out from the view, once a frame. It is generic so that games get the same arithmetic printed.

use tronie_look::materials::sine_of_turns;
use tronie_look::{Formula, Live, Look, Script};
use tronie_raster::lanes::{Real, V3};

use super::brows::{EDGE_MM, LEAST_EDGE_PX};
use crate::decals::LIPS_LINE_MM;

/// Ink is capped at its `max_px` in a picture of this height.
const CAP_HEIGHT_PX: f32 = 480.0;
/// A painter's line is finer than a cel's.
const PAINTED_INK: f32 = 0.62;
/// Depths this many pixels apart are never taken for one surface's own slope.
const LEAST_JUMP_PX: f32 = 9.0;
/// The face's light is never higher than this, or the cheeks would go dark.
const FACE_PITCH_DEG: f32 = 20.0;
/// Brows gain weight as a face tile shrinks between these sizes, in adult millimetres to a pixel.
const SMALL_FACE_MM: [f32; 2] = [0.7, 2.0];
/// The line of the lips is never thinner than this.
const LEAST_LINE_PX: f32 = 1.15;
/// From this many millimetres to a pixel the lips have a coarser texture, since the fine one's mip maps would smear the
/// line into a patch. By the second size no line fits.
const SMALL_LIPS_MM: f32 = 2.5;
const LOST_LIPS_MM: f32 = 8.0;

/// A view of one figure, and the numbers of its style that meet the view.
pub(crate) struct Viewing<R> {
    /// Toward the key light.
    pub key: V3<R>,
    /// The unit axes of the head at rest, in view space.
    pub head: [V3<R>; 3],
    /// The size of a pixel at the figure, and the height of the picture.
    pub pixel_m: R,
    pub height_px: R,
    /// The figure's size against an adult's.
    pub scale: R,
    pub face_limit_deg: R,
    pub ink_max_px: R,
    pub ink_weight: R,
    pub jump_mm: R,
}

/// The face's own light.
pub(crate) struct FaceLight<R> {
    pub toward: V3<R>,
    /// From -1 to 1: the side of the figure that it leaves dark.
    pub dark_side: R,
    /// From 0 to 1: how far the head is turned toward it.
    pub turn: R,
}

/// How the line of the lips is drawn at some size.
pub(crate) struct LipLine<R> {
    pub opacity: R,
    pub widening: R,
    /// 1 where it has the coarser texture.
    pub is_small: R,
}

/// What is added to the weight of the brows, at so many adult millimetres to a pixel.
pub(crate) fn brow_weight<R: Real>(pixel_mm: R) -> R {
    pixel_mm.ease(SMALL_FACE_MM[0], SMALL_FACE_MM[1])
}

/// The width of a look's lines against a cel's.
pub(crate) fn ink_share(look: Look) -> f32 {
    if look == Look::Painted { PAINTED_INK } else { 1.0 }
}

impl<R: Real> Viewing<R> {
    fn pixel_mm(&self) -> R {
        self.pixel_m * 1e3 / self.scale
    }

    /// It is the key, held near the front of the head for as long as the face is in view, so that a face is never
    /// mostly dark. From behind it is the key again, or the back of the head would be.
    pub fn face_light(&self) -> FaceLight<R> {
        let [left, up, ahead] = self.head;
        let yaw_deg = angle_deg(self.key.dot(left), self.key.dot(ahead));
        // A light right behind the head favours neither side, so the face's light passes smoothly through the front.
        let held_deg = yaw_deg.max(-self.face_limit_deg).min(self.face_limit_deg) * yaw_deg.abs().ease(180.0, 150.0);
        let highest = FACE_PITCH_DEG.to_radians().sin();
        let rise = self.key.dot(up).max(-highest).min(highest);
        let held = turned(ahead, left, held_deg) * (rise * rise).complement().sqrt() + up * rise;

        let across = self.key - held * self.key.dot(held);
        let apart_deg = angle_deg(across.dot(across).sqrt(), self.key.dot(held));
        let toward = turned(held, across.normalize(), apart_deg * ahead.z.ease(0.1, -0.7)).normalize();
        let dark_side = (held_deg / -30.0).max(-1.0).min(1.0);
        FaceLight { toward, dark_side, turn: (ahead.x * -dark_side).ease(0.1, 0.55) }
    }

    /// Brows that show through hair fade as the head turns away, and are gone before its back comes round.
    pub fn facing(&self) -> R {
        self.head[2].z.ease(-0.05, 0.45)
    }

    /// The width of the light edge of a brow on dark hair.
    pub fn brow_edge_m(&self) -> R {
        (self.scale * (EDGE_MM * 1e-3)).max(self.pixel_m * LEAST_EDGE_PX)
    }

    /// The width of an outline of 5 mm. In a close-up it is capped, and the others keep their ratios to it.
    pub fn ink_px(&self, look: Look) -> R {
        self.ink_px_at(self.scale.constant(ink_share(look)))
    }

    fn ink_px_at(&self, share: R) -> R {
        let cap_px = self.ink_max_px * (self.height_px / CAP_HEIGHT_PX).pow(0.45);
        let true_px = self.scale * 5e-3 / self.pixel_m * share;
        true_px.max(0.8).min(cap_px) * self.ink_weight
    }

    /// The gap in depth at which an inner line has its full width.
    pub fn jump_m(&self) -> R {
        (self.jump_mm * 1e-3 * self.scale).max(self.pixel_m * LEAST_JUMP_PX)
    }

    pub fn lip_line(&self) -> LipLine<R> {
        let pixel_mm = self.pixel_mm();
        LipLine {
            opacity: pixel_mm.ease(LOST_LIPS_MM, LOST_LIPS_MM * 0.7),
            widening: (pixel_mm * (LEAST_LINE_PX / LIPS_LINE_MM)).max(1.0).min(3.0),
            is_small: (-pixel_mm).if_less(-SMALL_LIPS_MM, 1.0, 0.0),
        }
    }
}

/// A unit vector, turned toward one that is square to it.
fn turned<R: Real>(from: V3<R>, toward: V3<R>, angle_deg: R) -> V3<R> {
    let turns = angle_deg / 360.0;
    from * sine_of_turns(turns + 0.25) + toward * sine_of_turns(turns)
}

/// The angle of a point from +x toward +y (Abramowitz and Stegun, 4.4.49).
fn angle_deg<R: Real>(y: R, x: R) -> R {
    const SERIES: [f32; 9] = [
        1.0,
        -0.333_331_44,
        0.199_935_51,
        -0.142_089,
        0.106_562_64,
        -0.075_289_64,
        0.042_909_615,
        -0.016_165_737,
        0.002_866_225_8,
    ];
    let slope = y.abs().min(x.abs()) / y.abs().max(x.abs()).max(1e-12);
    let octant = slope * (slope * slope).polynomial(SERIES) * 1.0_f32.to_degrees();
    let quadrant = x.abs().if_less(y.abs(), -octant + 90.0, octant);
    let half = x.if_less(0.0, -quadrant + 180.0, quadrant);
    y.if_less(0.0, -half, half)
}

/// The answers of [`Viewing`], by name.
struct GameFrame;

impl Formula for GameFrame {
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)> {
        let vector = |[x, y, z]: [&'static str; 3]| V3::new(input(x), input(y), input(z));
        let head = [["left.x", "left.y", "left.z"], ["up.x", "up.y", "up.z"], ["ahead.x", "ahead.y", "ahead.z"]];
        let viewing = Viewing {
            key: vector(["key.x", "key.y", "key.z"]),
            head: head.map(vector),
            pixel_m: input("pixel_m"),
            height_px: input("height_px"),
            scale: input("scale"),
            face_limit_deg: input("face_limit_deg"),
            ink_max_px: input("ink_max_px"),
            ink_weight: input("ink_weight"),
            jump_mm: input("jump_mm"),
        };
        let (face, lips) = (viewing.face_light(), viewing.lip_line());
        let directions = [(Live::Key, viewing.key), (Live::FaceKey, face.toward)];
        let numbers = [
            (Live::PixelM.name(), viewing.pixel_m),
            (Live::InkPx.name(), viewing.ink_px_at(input("ink_share"))),
            (Live::DarkSide.name(), face.dark_side),
            (Live::Turn.name(), face.turn),
            (Live::Facing.name(), viewing.facing()),
            (Live::JumpM.name(), viewing.jump_m()),
            ("brow_edge_m", viewing.brow_edge_m()),
            ("brow_weight", brow_weight(viewing.pixel_mm())),
            ("lip_opacity", lips.opacity),
            ("lip_widening", lips.widening),
            ("lip_is_small", lips.is_small),
        ];
        let directions = directions.into_iter().map(|(name, way)| (name.name(), vec![way.x, way.y, way.z]));
        directions.chain(numbers.map(|(name, number)| (name, vec![number]))).collect()
    }
}

/// What a game works out for each figure in each frame, to hand to its shaders.
pub fn frame_script() -> Script {
    Script::of(&GameFrame)
}
