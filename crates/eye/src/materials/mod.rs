//! How each tissue answers light, written once over [`Screen`] for every processor.
//!
//! As in `tronie-look`, a material may branch on its own fields but never on a pixel's values, and all of it is
//! `#[inline(always)]` and free of closures. Space is the head's, in millimetres.

mod bulk;
mod film;
mod globe;
mod hair;
pub mod lens;
mod light;
mod skin;
mod strand;
mod tears;

use tronie_look::{Screen, TextureMap};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Real, V3};

pub use bulk::{KEYED, Scatter, Surroundings};
pub use film::{Film, Sharpening};
pub use globe::{GlobeMaterial, seen_pupil};
pub use hair::{SHARED_GROUPS, shade_hair};
pub use light::Light;
pub use skin::SkinMaterial;
pub use strand::{Cover, Joint, LASH_MAP_SIDE, LampView, Viewer};

/// The groups of four numbers that a vertex hands to a pixel.
pub const GROUPS: usize = 6;

/// The point of the surface that is shaded.
#[derive(Clone, Copy)]
pub struct Patch<R> {
    pub position: V3<R>,
    /// From the lids' margin: negative in the opening.
    pub margin_mm: R,
    pub normal: V3<R>,
    /// The part of the key light that it sees.
    pub exposed: R,
    pub albedo: V3<R>,
    pub oil: R,
    /// The key's light after spreading under the surface, as a part of what a card that faces the key gets.
    pub keyed: V3<R>,
    /// The part of the room that it sees.
    pub open: R,
    /// The light of the room, and of the skin nearby.
    pub ambient: V3<R>,
    pub lines: R,
    pub rest: [R; 2],
    pub mucosa: R,
    pub corner: R,
    /// The direction of the camera, and the size of a pixel on the surface.
    pub view: V3<R>,
    pub pixel_mm: R,
}

impl<R: Real> Patch<R> {
    /// From interpolated groups, seen from a camera at whose distance a pixel is `pixel_mm` wide.
    #[inline(always)]
    pub fn new(groups: &[[R; 4]; GROUPS], camera: V3<R>, pixel_mm: R) -> Self {
        let [place, facing, color, key, room, skin] = groups;
        let (position, normal) = (vector(place), vector(facing).normalize());
        let view = (camera - position).normalize();
        Self {
            position,
            margin_mm: place[3],
            normal,
            exposed: facing[3],
            albedo: vector(color),
            oil: color[3],
            keyed: vector(key),
            open: key[3],
            ambient: vector(room),
            lines: room[3],
            rest: [skin[0], skin[1]],
            mucosa: skin[3],
            corner: skin[2],
            view,
            pixel_mm,
        }
    }
}

/// The first three of four values.
#[inline(always)]
pub fn vector<R: Real>(values: &[R; 4]) -> V3<R> {
    V3::new(values[0], values[1], values[2])
}

/// Three values and a fourth.
#[inline(always)]
pub fn extended<R: Real>(vector: V3<R>, last: R) -> [R; 4] {
    [vector.x, vector.y, vector.z, last]
}

/// A finished pixel. One that is clear is black.
#[inline(always)]
pub fn with_alpha<R: Real>(color: V3<R>, alpha: R) -> [R; 4] {
    extended(color * alpha.if_less(0.002, 0.0, 1.0), alpha)
}

/// A material's answer.
pub struct Lit<R> {
    /// Linear, with no upper limit.
    pub color: V3<R>,
    /// The [`Region`](crate::Region) as a number.
    pub region: R,
    /// The normal that it was shaded with.
    pub normal: V3<R>,
}

impl<R: Real> Lit<R> {
    /// No glint is so bright that the lens cannot soften its edge.
    #[inline(always)]
    pub fn bounded(&self) -> V3<R> {
        let V3 { x, y, z } = self.color;
        V3::new(x.max(0.0).min(10.0), y.max(0.0).min(10.0), z.max(0.0).min(10.0))
    }
}

/// How a part of the sheet is coloured.
pub trait Surface: Sync {
    fn shade<S: Screen>(&self, screen: &S, light: &Light, patch: &Patch<S::R>) -> Lit<S::R>;
}

/// Reads a texture where a pixel covers `step` of its width.
#[inline(always)]
pub fn read<S: Screen>(screen: &S, map: &TextureMap, at: [S::R; 2], step: S::R) -> V3<S::R> {
    let zero = step.constant(0.0);
    vector(&screen.texture(map, &Lookup { at, along_x: [step, zero], along_y: [zero; 2] }))
}

/// How many texels of a texture of this size a step along the picture's x covers. The level to read is the coarsest
/// whose texels are no larger, and a step of just a power of two must reach its level however it was rounded.
#[inline(always)]
pub fn footprint<R: Real>(lookup: &Lookup<R>, [width, height]: [R; 2]) -> R {
    (lookup.along_x[0] * width).max(lookup.along_x[1] * height) * 1.001
}

/// Two to the power of each component.
#[inline(always)]
pub fn exp2<R: Real>(stops: V3<R>) -> V3<R> {
    V3::new(stops.x.exp2(), stops.y.exp2(), stops.z.exp2())
}

/// A normal, tilted by a slope along x and y.
#[inline(always)]
pub fn tilted<R: Real>(normal: V3<R>, [x, y]: [R; 2]) -> V3<R> {
    let slope = V3::new(x, y, x.constant(0.0));
    (normal * (normal.dot(slope) + 1.0) - slope).normalize()
}

/// The angle of a direction in turns, from -0.5 to 0.5, to within 0.0002.
#[inline(always)]
pub fn turns<R: Real>(x: R, y: R) -> R {
    let ratio = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(1e-9);
    let octant = ratio * (ratio * ratio).polynomial([0.158_416, -0.045_947, 0.012_531]);
    let quadrant = x.abs().if_less(y.abs(), -octant + 0.25, octant);
    let half = x.if_less(0.0, -quadrant + 0.5, quadrant);
    y.if_less(0.0, -half, half)
}

/// A way of repainting. All its colours are display-encoded, from 0 to 1.
pub trait Medium: Sync {
    /// The colour at a pixel's centre.
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R>;
}
