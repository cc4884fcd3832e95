//! The broad light on a vertex: the key's, the room's, that which the face gives back, and its spread in the flesh.

use glam::Vec3;
use tronie_look::Screen;
use tronie_raster::lanes::{Real, V3};

use super::{GROUPS, extended, vector};
use crate::Lighting;
use crate::anatomy::{LOWER_ROW, UPPER_ROW};
use crate::palette::Palette;
use crate::posed::NODE_GROUPS;
use crate::render::Projection;
use crate::view::direction;

/// The part of the light that leaves the skin where it entered.
const UNSCATTERED: f32 = 0.4;
/// The least of the room's light that reaches the pockets at the corners.
const POCKET_FLOOR: f32 = 0.72;
/// Light goes further in the white, and much alike in all colours.
const SCLERA_SCATTER_MM: Vec3 = Vec3::new(1.5, 0.9, 0.8);
/// The group of a vertex that holds the key's light.
pub const KEYED: usize = 3;

/// The light that falls on the face, and that which the face gives back.
pub struct Surroundings {
    pub toward: Vec3,
    /// The key's angular radius.
    pub radius: f32,
    viewer: Vec3,
    /// The room's light in the open, and in a hollow, which it reaches by way of the skin.
    room: [Vec3; 2],
    /// The part of it that comes through the skin from all round.
    through: f32,
    /// What a hollow sees in place of the room is lit skin, so its shadows are ochre and never black.
    bounced: Vec3,
}

impl Surroundings {
    pub fn new(palette: &Palette, lighting: &Lighting, projection: &Projection) -> Self {
        let toward = projection.in_head(direction(lighting.direction_deg));
        let (key, room, hue) = (Vec3::from(lighting.key), Vec3::from(lighting.ambient), palette.skin / palette.skin.x);
        Self {
            toward,
            radius: lighting.half_size().element_product().sqrt().atan(),
            viewer: projection.in_head(Vec3::Z),
            room: [Vec3::ONE.lerp(hue, 0.28) * 1.12, Vec3::ONE.lerp(hue * palette.filter(-0.15, 0.4), 0.75) * 1.3]
                .map(|tint| room * tint),
            through: 0.07 + 0.14 * palette.pigment,
            bounced: (palette.skin * palette.filter(-0.25, 0.95) + 0.07 * palette.skin.y + 0.003)
                / (1.0 - 0.1 * palette.skin)
                * (key * 0.5 * toward.z.max(0.3) + room * 0.8),
        }
    }

    /// What a node that sees these parts of the key and of the room hands to its pixels, before any light spreads.
    #[inline(always)]
    pub fn vertex<S: Screen>(
        &self,
        screen: &S,
        node: &[[S::R; 4]; NODE_GROUPS],
        [exposed, open]: [S::R; 2],
    ) -> [[S::R; 4]; GROUPS] {
        let [place, facing, color, skin, [lines, pocket, ..]] = *node;
        let (normal, awning, margin_mm, corner, mucosa) = (vector(&facing), facing[3], place[3], skin[2], skin[3]);
        let (radius, facing) = (screen.uniform(self.radius), normal.dot(screen.uniform3(self.toward)));
        // A broad lamp still lights a surface whose edge is toward its middle.
        let past_edge = (facing + radius).max(0.0);
        let wrapped = facing.if_less(radius, past_edge * past_edge / (radius * 4.0), facing);
        let (exposed, open) = (exposed * awning, (open * awning.sqrt()).max(pocket * POCKET_FLOOR.sqrt()));
        let (direct, ahead) = (wrapped * exposed, screen.uniform(self.toward.z.max(0.0)));
        // Light that enters the white anywhere comes out all over it, and through the thin rims of the lids.
        let glow = margin_mm.if_less(0.0, ahead * 0.7 + 0.45, ahead * 0.75);
        let glowing = margin_mm.if_less(0.0, (corner * 0.6).complement() * 0.16, mucosa * 0.35);
        let beside = margin_mm.if_less(0.0, corner * 0.3 + 0.45, 0.62);
        let sky = normal.y * 0.28 + normal.dot(screen.uniform3(self.viewer)) * 0.38 + 0.62;
        let sky = sky.mix(1.0, pocket * 0.6).max(0.1);
        // Living skin is never black, however deep the fold.
        let room = screen.uniform3(self.room[0]).mix(screen.uniform3(self.room[1]), open.ease(1.0, 0.6))
            * (sky * open * open).mix(1.0, screen.uniform(self.through));
        // The cheek and the nose light whatever the key does not.
        let bounce = open.sqrt().sqrt() * (open.complement() * 0.8 + beside * open * open * (direct * -0.85 + 0.87));
        [
            place,
            extended(normal, exposed),
            color,
            extended(V3::splat(direct.mix(glow * open * awning, glowing)), open),
            extended(room + screen.uniform3(self.bounced) * bounce, lines),
            skin,
        ]
    }
}

/// How light spreads under the surface. It is a recursive filter, run both ways along the mesh's columns and then its
/// rows, whose weight falls with the distance over the surface, as in Gastal and Oliveira's domain transform (2011).
pub struct Scatter {
    /// One over the reach of each colour, in skin and in the white.
    per_mm: [Vec3; 2],
}

#[inline(always)]
fn fall<R: Real>(reaches: R) -> R {
    reaches.constant(1.0) / reaches.polynomial([1.0, 1.0, 0.5])
}

impl Scatter {
    pub fn new(palette: &Palette) -> Self {
        let skin_mm = palette.scatter_mm;
        Self { per_mm: [skin_mm, if skin_mm.x == skin_mm.z { skin_mm } else { SCLERA_SCATTER_MM }].map(Vec3::recip) }
    }

    /// The part of its light that a vertex in a row takes from the one before it.
    #[inline(always)]
    pub fn taken<S: Screen>(&self, screen: &S, offset: V3<S::R>, row: S::R) -> V3<S::R> {
        let white = row.if_less(LOWER_ROW as f32 + 0.5, 0.0, row.if_less(UPPER_ROW as f32 - 0.5, 1.0, 0.0));
        let per_mm = screen.uniform3(self.per_mm[0]).mix(screen.uniform3(self.per_mm[1]), white);
        let reaches = per_mm * offset.dot(offset).sqrt();
        V3::new(fall(reaches.x), fall(reaches.y), fall(reaches.z))
    }

    /// A vertex's [`KEYED`] group, given the light that has spread to it.
    #[inline(always)]
    pub fn emerging<R: Real>(own: [R; 4], spread: V3<R>) -> [R; 4] {
        extended(spread.mix(vector(&own), UNSCATTERED), own[3])
    }
}
