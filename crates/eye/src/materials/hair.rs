//! Hair, after Kajiya and Kay (1989): a tight white highlight, and a faint broad one in the hair's own colour.

use glam::Vec3;
use tronie_look::Screen;
use tronie_raster::lanes::{Real, V3};

use super::{Light, vector};
use crate::posed::BEAD_GROUPS;

/// The groups of a vertex that a bead beside it reads: those with the part of the key that it sees, and its room.
pub const SHARED_GROUPS: [usize; 2] = [1, 4];

/// The colour of a bead, given the way from the bead before it to the bead after, and its vertex's [`SHARED_GROUPS`].
#[inline(always)]
pub fn shade_hair<S: Screen>(
    screen: &S,
    (light, camera): (&Light, Vec3),
    bead: &[[S::R; 4]; BEAD_GROUPS],
    run: V3<S::R>,
    [facing, room]: &[[S::R; 4]; 2],
) -> V3<S::R> {
    let (tangent, albedo, clear) = (run.normalize(), vector(&bead[1]), bead[2][2]);
    let view = (screen.uniform3(camera) - vector(&bead[0])).normalize();
    let ambient = vector(room).mix(screen.uniform3(light.ambient), clear);
    let (toward, key) = (screen.uniform3(light.axes[2]), screen.uniform3(light.key) * facing[3].mix(0.8, clear));
    let (along_light, along_half) = (tangent.dot(toward), tangent.dot((toward + view).normalize()));
    let diffuse = (along_light * along_light).complement().max(0.0).sqrt() * 0.75;
    let across = (along_half * along_half).complement();
    let shine = V3::splat(across.pow(110.0) * 0.013).tint([1.15, 0.95, 0.8]) + albedo * (across.pow(10.0) * 0.9);
    albedo * (key * diffuse + ambient) + key * shine + ambient * 0.002
}
