//! How each tissue answers light, written once over [`Screen`] for every processor.
//!
//! As in `tronie-look`, a material may branch on its own fields but never on a pixel's values, and all of it is
//! `#[inline(always)]` and free of closures. Space is the head's, in millimetres.

mod film;
mod globe;
mod hair;
mod light;
mod skin;
mod tears;

use tronie_look::{Screen, TextureMap};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Real, V3};

pub use film::{Film, Sharpening};
pub use globe::GlobeMaterial;
pub use hair::{Fibre, shade_hair};
pub use light::{LASH_MAP_MM, Light};
pub use skin::SkinMaterial;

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

/// A material's answer.
pub struct Lit<R> {
    /// Linear, with no upper limit.
    pub color: V3<R>,
    /// The [`Region`](crate::Region) as a number.
    pub region: R,
    /// The normal that it was shaded with.
    pub normal: V3<R>,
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

#[cfg(test)]
mod tests {
    use tronie_look::{Graph, ScreenPass};

    use super::*;
    use crate::anatomy::Globe;
    use crate::render::{Projection, light};
    use crate::{Eye, Identity, Pose, Spectrum, View};

    /// A material whose inputs are uniforms, which is enough to record it.
    struct Probe<'a, M>(M, &'a Light);

    impl<M: Surface> ScreenPass<1> for Probe<'_, M> {
        fn run<S: Screen>(&self, screen: &S) -> [[S::R; 4]; 1] {
            let input = screen.uniform(0.5);
            let lit = self.0.shade(screen, self.1, &Patch::new(&[[input; 4]; GROUPS], V3::splat(input), input));
            [[lit.color.x, lit.color.y, lit.color.z, lit.region]]
        }
    }

    #[test]
    fn the_materials_can_be_recorded_and_printed_as_shaders() {
        let (eye, view) = (Eye::new(Identity::default(), Spectrum::Visible), View::new(8, 8));
        let light = light(
            Default::default(),
            &eye,
            &view.lighting,
            &Projection::new(&view.camera, eye.identity.side),
            &Default::default(),
        );
        let globe = GlobeMaterial::new(&eye, Globe::new(&eye.identity, &Pose::default()));
        let graphs =
            [Graph::of_pass(&Probe(SkinMaterial::new(&eye, 0.0), &light)), Graph::of_pass(&Probe(globe, &light))];
        for (graph, texture) in graphs.iter().zip(["wrinkles", "room"]) {
            assert!(graph.textures.iter().any(|map| map.texture.name() == texture));
            assert!(graph.to_wgsl().contains("texel0("));
        }
    }
}
