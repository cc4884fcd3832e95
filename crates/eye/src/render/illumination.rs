//! The light at each vertex, and the light as materials read it.

use glam::{Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use tronie_raster::lanes::LANES;
use tronie_raster::{Isa, Wrap};

use super::horizon::{Heights, Ways};
use super::{Projection, strands};
use crate::anatomy::{COLUMNS, Grid, LOWER_ROW, ROWS, UPPER_ROW};
use crate::hair::Strands;
use crate::materials::{GROUPS, Light};
use crate::math::{bell, mix};
use crate::textures::map_of;
use crate::view::direction;
use crate::{Eye, Lighting};

/// What a vertex hands to its pixels, in the order of [`Patch::new`](crate::materials::Patch::new).
pub type Vertex = [Vec4; GROUPS];

/// The part of the light that leaves the skin where it entered.
const UNSCATTERED: f32 = 0.3;
/// Light goes further in the white, and much alike in all colours.
const SCLERA_SCATTER_MM: Vec3A = Vec3A::new(1.1, 0.8, 0.75);

fn half_size(lighting: &Lighting) -> Vec2 {
    Vec2::from(lighting.size_deg).map(|deg| (deg.clamp(1.0, 120.0) / 2.0).to_radians().tan())
}

pub fn light(eye: &Eye, lighting: &Lighting, projection: &Projection, hair: &Strands) -> Light {
    let toward = direction(lighting.direction_deg);
    let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
    let axes = [right, toward.cross(right), toward].map(|axis| projection.in_head(axis));
    let (half_size, (face, mean), lashes_middle) =
        (half_size(lighting), lighting.lamp.face(), Vec3::new(0.0, 0.0, 13.0));
    let solid_angle = 4.0 * (half_size / (half_size * half_size + 1.0).map(f32::sqrt)).element_product().asin();
    let (key, ambient) = (Vec3::from(lighting.key), Vec3::from(lighting.ambient));
    let (silhouettes, lashes_bounds) = strands::silhouettes(hair, axes, lashes_middle);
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
        surround: eye.palette.skin * (key * 0.5 + ambient),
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

pub fn vertices(isa: Isa, eye: &Eye, lighting: &Lighting, projection: &Projection, grid: &Grid) -> Vec<Vertex> {
    let (toward, viewer) = (projection.in_head(direction(lighting.direction_deg)), projection.in_head(Vec3::Z));
    let radius = half_size(lighting).element_product().sqrt().atan();
    let (heights, ways) = (Heights::new(grid), Ways::new(toward, radius));
    let (key, room) = (Vec3::from(lighting.key), Vec3::from(lighting.ambient));
    // What a hollow sees in place of the room is lit skin, so its shadows are red and never black.
    let skin = eye.palette.skin;
    let bounced = (skin * eye.palette.filter(0.08, 0.5) + 0.03) / (1.0 - 0.45 * skin)
        * (key * 0.34 * toward.z.max(0.3) + room * 0.7);

    let warmed = Vec3::ONE.lerp(skin / skin.x, 0.28) * 1.12;
    let lashed = 0.7 * eye.identity.lashes.density.min(1.2).sqrt();
    let (mut vertices, mut keyed) = (vec![[Vec4::ZERO; GROUPS]; COLUMNS * ROWS], vec![Vec3A::ZERO; COLUMNS * ROWS]);
    vertices.par_chunks_mut(ROWS).zip(keyed.par_chunks_mut(ROWS)).enumerate().for_each(
        |(column, (vertices, keyed))| {
            for first in (0..ROWS).step_by(LANES) {
                let normals: [_; LANES] = std::array::from_fn(|lane| grid.normal(column, first + lane));
                let positions =
                    std::array::from_fn(|lane| grid.node(column, first + lane).position.extend(0.0).to_array());
                let [mut exposed, mut open] =
                    heights.sight(isa, [positions, normals.map(|normal| normal.extend(0.0).to_array())], &ways);
                for (lane, normal) in normals.into_iter().enumerate() {
                    let node = grid.node(column, first + lane);
                    let (place, tissue, facing) = (node.place, node.tissue, normal.dot(toward));
                    // A broad lamp still lights a surface whose edge is toward its middle.
                    let wrapped =
                        if facing < radius { (facing + radius).max(0.0).powi(2) / (4.0 * radius) } else { facing };
                    // The upper lashes are an awning, too fine for the map of heights.
                    let under = grid.node(column, UPPER_ROW).position.y + 0.3 - node.position.y;
                    let awning = 1.0
                        - lashed
                            * bell(under, if under > 0.0 { 1.75 } else { 0.6 })
                            * if under > 0.0 { 1.0 } else { 0.8 }
                            * bell(place.at.x - 2.0, 9.0);
                    (exposed[lane], open[lane]) = (exposed[lane] * awning, open[lane] * awning.sqrt());
                    // Light that enters the white anywhere comes out all over it.
                    let glow = if place.margin_mm < 0.0 { 0.34 * (1.0 - 0.6 * tissue.corner) } else { 0.0 };
                    keyed[first + lane] = Vec3A::splat(mix(
                        wrapped * exposed[lane],
                        (0.45 + 0.7 * toward.z.max(0.0)) * open[lane] * awning,
                        glow,
                    ));
                    // The cheek and the nose light whatever the key does not, and so does light from under the skin nearby.
                    let beside = if place.margin_mm < 0.0 { 0.25 + 0.5 * tissue.corner } else { 0.62 };
                    let sky = 0.62 + 0.28 * normal.y + 0.38 * normal.dot(viewer);
                    // Living skin is never black, however deep the fold: light comes through it from all round.
                    let ambient = room
                        * warmed
                        * mix(sky.max(0.1) * open[lane] * open[lane], 1.0, 0.07 + 0.14 * eye.palette.pigment)
                        + bounced
                            * open[lane].sqrt()
                            * (0.8 - 0.8 * open[lane]
                                + beside * open[lane] * open[lane] * (0.2 + 0.75 * (1.0 - wrapped * exposed[lane])));
                    // The sides of the face turn away, so their skin is longer than it looks from the front.
                    let unrolled = place.rest.x * (1.0 + place.rest.x * place.rest.x * 3.5e-4);
                    vertices[first + lane] = [
                        node.position.extend(place.margin_mm),
                        normal.extend(exposed[lane]),
                        tissue.albedo.extend(tissue.oil),
                        Vec4::W * open[lane],
                        ambient.extend(tissue.lines),
                        Vec4::new(unrolled, place.rest.y, place.flow_mm, tissue.mucosa),
                        Vec4::new(place.along.x, place.along.y, tissue.grain, tissue.corner),
                    ];
                }
            }
        },
    );

    let (mut scattered, skin_mm) = (keyed.clone(), Vec3A::from(eye.palette.scatter_mm));
    let sclera_mm = if skin_mm.x == skin_mm.z { skin_mm } else { SCLERA_SCATTER_MM };
    let reach = |row: usize| if (LOWER_ROW + 1..UPPER_ROW).contains(&row) { sclera_mm } else { skin_mm };
    (0..COLUMNS).for_each(|column| spread(&mut scattered, &vertices, column * ROWS..(column + 1) * ROWS, reach));
    (0..ROWS).for_each(|row| spread(&mut scattered, &vertices, (0..COLUMNS).map(|column| column * ROWS + row), reach));
    for ((vertex, keyed), scattered) in vertices.iter_mut().zip(keyed).zip(scattered) {
        vertex[3] = scattered.lerp(keyed, UNSCATTERED).extend(vertex[3].w);
    }
    vertices
}
