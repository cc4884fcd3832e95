//! The passes that light the mesh. Their targets have a row of texels for each of its columns.

use tronie_raster::lanes::{Real, V3};

use super::recorder::Value;
use super::surfaces::{TRIANGLES, corner};
use super::tape::{Tape, divide, pick};
use super::{Format, Output, Set};
use crate::anatomy::{COLUMNS, ROWS};
use crate::materials::{GROUPS, KEYED, Scatter, Surroundings, extended, vector};
use crate::posed::NODE_GROUPS;
use crate::render::horizon::{SIDE, Terrain, Ways, on_map};

/// A vertex has its place in the picture after its other groups.
pub const VERTEX_GROUPS: usize = GROUPS + 1;
/// Heights are kept from here, so that half floats are finest round the lids.
const HEIGHT_ZERO_MM: f32 = 11.0;
/// A recursive filter starts this many texels back. Of those before them it would keep less than a hundredth.
const FILTER_TAPS: f32 = 48.0;

struct HeightMap<'a>(&'a Tape, usize);

impl<'a> Terrain<Value<'a>> for HeightMap<'a> {
    fn height(&self, at: [Value<'a>; 2]) -> Value<'a> {
        let [u, v] = at.map(|place| (place + 0.5) / (SIDE + 1) as f32);
        self.0.read(self.1, [u, v, self.0.literal(0.0)])[0] + HEIGHT_ZERO_MM
    }
}

/// A recursive filter, run both ways along the rows of a target and then both ways down its columns. `taken` is the part
/// of its light that the second of two texels takes from the first.
pub fn spread<'a>(
    tape: &'a Tape,
    names: [&'static str; 4],
    (source, format): (usize, Format),
    taken: impl Fn([Value<'a>; 2], [Value<'a>; 2]) -> V3<Value<'a>>,
) -> usize {
    let size = tape.size(source);
    names.into_iter().zip([(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)]).fold(source, |source, (name, (axis, way))| {
        tape.fill(name, (format, size), |own| {
            let first = tape.number(if way > 0.0 { 0.0 } else { size[axis] as f32 - 1.0 });
            let step = [0, 1].map(|each| tape.number(if each == axis { way } else { 0.0 }));
            let along = tape.number(axis as f32).if_less(0.5, own[0], own[1]);
            let count = (along - first).abs().min(FILTER_TAPS);
            let back = |steps: Value<'a>| [own[0] - step[0] * steps, own[1] - step[1] * steps];
            tape.repeat(count, tape.fetch(source, back(count)), |index, carried| {
                let (from, to) = (back(count - index), back(count - index - 1.0));
                let here = tape.fetch(source, to);
                extended(vector(&here) + (vector(&carried) - vector(&here)) * taken(from, to), here[3])
            })
        })
    })
}

impl<'a> Set<'a> {
    /// The node at a texel.
    fn node(&self, [row, column]: [Value<'a>; 2]) -> [[Value<'a>; 4]; NODE_GROUPS] {
        self.tape.record(self.nodes, [column, row])
    }

    fn heights(&self) -> HeightMap<'a> {
        let (tape, zero) = (self.tape, self.tape.literal(0.0));
        let (target, [triangle, index]) =
            (tape.target("heights", Format::Rgba16f, [SIDE as u32 + 1; 2]), divide(tape.vertex(), 3));
        let [column, row] = corner(triangle, index);
        let position = vector(&self.node([row, column])[0]);
        let [x, y] = on_map(position.x, position.y);
        let height = tape.place(target, [x + 0.5, y + 0.5, zero + 0.5], &[position.z - HEIGHT_ZERO_MM])[0];
        tape.draw("heights", Output::whole(target), 3 * TRIANGLES, [height, zero, zero, zero]);
        HeightMap(tape, target)
    }

    /// A table of the lit vertices, with [`VERTEX_GROUPS`].
    pub(super) fn vertices(&self) -> usize {
        let (Self { tape, screen, .. }, palette) = (*self, &self.eye.palette);
        let around = Surroundings::new(palette, &self.view.lighting, self.projection);
        let (ways, scatter, heights) = (Ways::new(around.toward, around.radius), Scatter::new(palette), self.heights());
        let mesh = (Format::Rgba32f, [ROWS as u32, COLUMNS as u32]);
        let sight = tape.fill("sight", mesh, |at| {
            let [place, facing, ..] = self.node(at).map(|group| vector(&group));
            [ways.exposed(&screen, &heights, place), heights.open(place, facing), place.z, place.z]
        });
        let unspread = |at: [Value<'a>; 2]| {
            let [exposed, open, ..] = tape.fetch(sight, at);
            around.vertex(&screen, &self.node(at), [exposed, open])
        };
        let keyed = tape.fill("key", mesh, |at| unspread(at)[KEYED]);
        let spread = spread(tape, ["key up", "key down", "key out", "key in"], (keyed, mesh.0), |from, to| {
            scatter.taken(&screen, vector(&self.node(from)[0]) - vector(&self.node(to)[0]), to[0])
        });
        tape.fill("vertices", (mesh.0, [(ROWS * VERTEX_GROUPS) as u32, COLUMNS as u32]), |[x, column]| {
            let [row, group] = divide(x, VERTEX_GROUPS);
            let mut groups = unspread([row, column]).to_vec();
            groups[KEYED] = Scatter::emerging(groups[KEYED], vector(&tape.fetch(spread, [row, column])));
            groups.push(extended(self.projection.place(&screen, vector(&groups[0])), row));
            pick(group, &groups)
        })
    }
}
