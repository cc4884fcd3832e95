//! The light at each vertex, and the light as materials read it.

use glam::{Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use tronie_raster::lanes::LANES;
use tronie_raster::{Isa, Wrap};

use super::horizon::{Heights, Ways};
use super::{Projection, strands};
use crate::anatomy::{COLUMNS, Grid, LOWER_ROW, Node, ROWS, UPPER_ROW};
use crate::hair::Strands;
use crate::materials::{GROUPS, Light};
use crate::math::{bell, ease, mix};
use crate::textures::map_of;
use crate::view::direction;
use crate::{Eye, Lighting, room};

/// What a vertex hands to its pixels, in the order of [`Patch::new`](crate::materials::Patch::new).
pub type Vertex = [Vec4; GROUPS];

/// The part of the light that leaves the skin where it entered.
const UNSCATTERED: f32 = 0.4;
/// The least of the room's light that reaches the pockets at the corners.
const POCKET_FLOOR: f32 = 0.72;
/// Light goes further in the white, and much alike in all colours.
const SCLERA_SCATTER_MM: Vec3A = Vec3A::new(1.5, 0.9, 0.8);

fn half_size(lighting: &Lighting) -> Vec2 {
    Vec2::from(lighting.size_deg).map(|deg| (deg.clamp(1.0, 120.0) / 2.0).to_radians().tan())
}

pub fn light(isa: Isa, eye: &Eye, lighting: &Lighting, projection: &Projection, hair: &Strands) -> Light {
    let toward = direction(lighting.direction_deg);
    let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
    let axes = [right, toward.cross(right), toward].map(|axis| projection.in_head(axis));
    let (half_size, (face, mean), lashes_middle) =
        (half_size(lighting), lighting.lamp.face(lighting.room), Vec3::new(0.0, 0.0, 13.0));
    let solid_angle = 4.0 * (half_size / (half_size * half_size + 1.0).map(f32::sqrt)).element_product().asin();
    let (key, ambient) = (Vec3::from(lighting.key), Vec3::from(lighting.ambient));
    let (silhouettes, lashes_bounds) = strands::silhouettes(isa, hair, axes, lashes_middle);
    let [yaw_deg, pitch_deg] = lighting.direction_deg;
    Light {
        axes,
        half_size,
        key,
        radiance: std::f32::consts::PI / (solid_angle * mean),
        face,
        ambient,
        fill: projection.in_head(direction([
            if yaw_deg > 0.0 { 0.4 * yaw_deg - 52.0 } else { 0.4 * yaw_deg + 52.0 },
            14.0 - 0.7 * pitch_deg,
        ])),
        room: room::map(lighting),
        camera: Vec3::AXES.map(|axis| projection.in_head(axis)),
        surround: [Vec3::new(0.8, 0.0, 0.6), Vec3::new(0.0, 0.5, 0.87)]
            .map(|normal| eye.palette.skin * (key * normal.dot(axes[2]).max(0.0) * 1.5 + ambient)),
        lashes: map_of("lashes", silhouettes, [Wrap::Clamp; 2]),
        lashes_bounds,
        lashes_middle,
        glints: lighting.glints_deg.iter().map(|glint| projection.in_head(direction(*glint))).collect(),
    }
}

/// Spreads light along a line of vertices, with a weight that falls with the distance over the surface. It is a
/// recursive filter run both ways, as in Gastal and Oliveira's domain transform (2011).
fn spread(
    light: &mut [Vec3A],
    vertices: &[Vertex],
    line: impl DoubleEndedIterator<Item = usize> + Clone,
    reach: impl Fn(usize) -> Vec3A,
) {
    let mut carry = |from: usize, to: usize| {
        let steps = Vec3A::from_vec4(vertices[from][0] - vertices[to][0]).length() / reach(to % ROWS);
        light[to] += (light[from] - light[to]) / (1.0 + steps + 0.5 * steps * steps);
        to
    };
    line.clone().reduce(&mut carry);
    line.rev().reduce(carry);
}

/// The light that falls on the face, and that which the face gives back.
struct Surroundings<'a> {
    eye: &'a Eye,
    toward: Vec3,
    /// The key's angular radius.
    radius: f32,
    viewer: Vec3,
    /// The room's light in the open, and in a hollow, which it reaches by way of the skin.
    room: [Vec3; 2],
    /// What a hollow sees in place of the room is lit skin, so its shadows are ochre and never black.
    bounced: Vec3,
}

impl<'a> Surroundings<'a> {
    fn new(eye: &'a Eye, lighting: &Lighting, projection: &Projection) -> Self {
        let (toward, palette) = (projection.in_head(direction(lighting.direction_deg)), &eye.palette);
        let (key, room, hue) = (Vec3::from(lighting.key), Vec3::from(lighting.ambient), palette.skin / palette.skin.x);
        Self {
            eye,
            toward,
            radius: half_size(lighting).element_product().sqrt().atan(),
            viewer: projection.in_head(Vec3::Z),
            room: [Vec3::ONE.lerp(hue, 0.28) * 1.12, Vec3::ONE.lerp(hue * palette.filter(-0.15, 0.4), 0.75) * 1.3]
                .map(|tint| room * tint),
            bounced: (palette.skin * palette.filter(-0.25, 0.95) + 0.07 * palette.skin.y + 0.003)
                / (1.0 - 0.1 * palette.skin)
                * (key * 0.5 * toward.z.max(0.3) + room * 0.8),
        }
    }

    /// A vertex that sees these parts of the key and of the room, and lies so far under the upper lid's margin.
    fn vertex(&self, node: &Node, normal: Vec3, [exposed, open]: [f32; 2], under_mm: f32) -> Vertex {
        let (place, tissue, facing) = (node.place, node.tissue, normal.dot(self.toward));
        // A broad lamp still lights a surface whose edge is toward its middle.
        let wrapped =
            if facing < self.radius { (facing + self.radius).max(0.0).powi(2) / (4.0 * self.radius) } else { facing };
        // The upper lashes are an awning, too fine for the map of heights.
        let fringe = if under_mm > -0.3 { bell(under_mm + 0.3, 1.75) } else { 0.75 * bell(under_mm + 0.3, 0.6) };
        let awning =
            1.0 - 0.55 * self.eye.identity.lashes.density.min(1.2).sqrt() * fringe * bell(place.at.x - 2.0, 9.0);
        let [inner, outer] = self.eye.outline.corners();
        let pocket = ease((place.at.x - inner).min(outer - place.at.x), 1.2, 0.0) * ease(place.margin_mm, 4.0, 1.5);
        let (exposed, open) = (exposed * awning, (open * awning.sqrt()).max(pocket * POCKET_FLOOR.sqrt()));
        let direct = wrapped * exposed;
        // Light that enters the white anywhere comes out all over it, and through the thin rims of the lids.
        let (glow, glowing, beside) = if place.margin_mm < 0.0 {
            (0.45 + 0.7 * self.toward.z.max(0.0), 0.16 * (1.0 - 0.6 * tissue.corner), 0.45 + 0.3 * tissue.corner)
        } else {
            (0.75 * self.toward.z.max(0.0), 0.35 * tissue.mucosa, 0.62)
        };
        let sky = mix(0.62 + 0.28 * normal.y + 0.38 * normal.dot(self.viewer), 1.0, 0.6 * pocket).max(0.1);
        // Living skin is never black, however deep the fold: light comes through it from all round.
        let room = self.room[0].lerp(self.room[1], ease(open, 1.0, 0.6))
            * mix(sky * open * open, 1.0, 0.07 + 0.14 * self.eye.palette.pigment);
        // The cheek and the nose light whatever the key does not.
        let skin = open.sqrt().sqrt() * (0.8 - 0.8 * open + beside * open * open * (0.87 - 0.85 * direct));
        [
            node.position.extend(place.margin_mm),
            normal.extend(exposed),
            tissue.albedo.extend(tissue.oil),
            Vec3::splat(mix(direct, glow * open * awning, glowing)).extend(open),
            (room + self.bounced * skin).extend(tissue.lines),
            Vec4::new(place.rest.x, place.rest.y, tissue.corner, tissue.mucosa),
        ]
    }
}

pub fn vertices(isa: Isa, eye: &Eye, lighting: &Lighting, projection: &Projection, grid: &Grid) -> Vec<Vertex> {
    let around = Surroundings::new(eye, lighting, projection);
    let (heights, ways) = (Heights::new(grid), Ways::new(around.toward, around.radius));
    let mut vertices = vec![[Vec4::ZERO; GROUPS]; COLUMNS * ROWS];
    vertices.par_chunks_mut(ROWS).enumerate().for_each(|(column, vertices)| {
        for first in (0..ROWS).step_by(LANES) {
            let normals: [_; LANES] = std::array::from_fn(|lane| grid.normal(column, first + lane));
            let positions = std::array::from_fn(|lane| grid.node(column, first + lane).position.extend(0.0).to_array());
            let [exposed, open] =
                heights.sight(isa, [positions, normals.map(|normal| normal.extend(0.0).to_array())], &ways);
            for (lane, normal) in normals.into_iter().enumerate() {
                let node = grid.node(column, first + lane);
                let under_mm = grid.node(column, UPPER_ROW).position.y - node.position.y;
                vertices[first + lane] = around.vertex(node, normal, [exposed[lane], open[lane]], under_mm);
            }
        }
    });

    let mut scattered: Vec<_> = vertices.iter().map(|vertex| Vec3A::from_vec4(vertex[3])).collect();
    let skin_mm = Vec3A::from(eye.palette.scatter_mm);
    let sclera_mm = if skin_mm.x == skin_mm.z { skin_mm } else { SCLERA_SCATTER_MM };
    let reach = |row: usize| if (LOWER_ROW + 1..UPPER_ROW).contains(&row) { sclera_mm } else { skin_mm };
    (0..COLUMNS).for_each(|column| spread(&mut scattered, &vertices, column * ROWS..(column + 1) * ROWS, reach));
    (0..ROWS).for_each(|row| spread(&mut scattered, &vertices, (0..COLUMNS).map(|column| column * ROWS + row), reach));
    for (vertex, scattered) in vertices.iter_mut().zip(scattered) {
        vertex[3] = scattered.lerp(Vec3A::from_vec4(vertex[3]), UNSCATTERED).extend(vertex[3].w);
    }
    vertices
}
