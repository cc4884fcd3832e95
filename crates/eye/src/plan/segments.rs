//! Lines as triangles: a box round each segment, whose pixels work out their own coverage.

use tronie_raster::lanes::{Real, V3};

use super::recorder::Value;
use super::tape::{Tape, divide};
use crate::materials::{Cover, Joint};
use crate::posed::RECORDS_IN_ROW;

/// Of two triangles.
pub const BOX_VERTICES: usize = 6;

/// The box that the vertex is of, and its corner of that, from 0 to 1 along both sides.
pub fn box_corner(tape: &Tape) -> (Value<'_>, [Value<'_>; 2]) {
    let [index, vertex] = divide(tape.vertex(), BOX_VERTICES);
    let [second, corner] = divide(vertex, 3);
    (index, divide(second + corner, 2))
}

/// What a [`link`](crate::posed::link) holds: a region, and how far it is to the points before and after.
pub fn unlink<R: Real>(link: R) -> [R; 3] {
    let [region, ends] = divide((link + 0.5).floor(), 4);
    let [back, on] = divide(ends, 2);
    [region, back, on]
}

/// A point of a line in a table.
pub struct Linked<'a, const N: usize> {
    pub own: [[Value<'a>; 4]; N],
    /// The first three numbers of the point before, of this one and of the one after.
    pub places: [V3<Value<'a>>; 3],
    pub region: Value<'a>,
    /// 1 if the line goes on.
    pub on: Value<'a>,
}

impl<'a, const N: usize> Linked<'a, N> {
    /// The last number of a record is its link.
    fn new(tape: &'a Tape, table: usize, index: Value<'a>) -> Self {
        let record = |index: Value<'a>| tape.record::<N>(table, divide(index, RECORDS_IN_ROW));
        let own = record(index);
        let [region, back, on] = unlink(own[N - 1][3]);
        let places = [record(index - back), own, record(index + on)].map(|record| crate::materials::vector(&record[0]));
        Self { own, places, region, on }
    }

    /// The ends of the segment that starts at a point. The last point of a line is both.
    pub fn segment(tape: &'a Tape, table: usize, index: Value<'a>) -> [Self; 2] {
        let first = Self::new(tape, table, index);
        let second = Self::new(tape, table, index + first.on);
        [first, second]
    }
}

/// Places a corner of the box round a segment, which has no area unless `shown` is 1, and has the depth that `key` gives
/// for its joint's. Gives what the segment does to the pixel, and some more values as that gets them.
pub fn cover<'a>(
    tape: &'a Tape,
    target: usize,
    ([from, to], shown): ([Joint<Value<'a>>; 2], Value<'a>),
    ([along, across], key): ([Value<'a>; 2], impl Fn(Value<'a>) -> Value<'a>),
    more: &[Value<'a>],
) -> (Cover<Value<'a>>, Vec<Value<'a>>) {
    let reach = (from.half_width + from.softness).max(to.half_width + to.softness) * shown;
    let way = V3::new(to.at[0] - from.at[0], to.at[1] - from.at[1], tape.literal(0.0)).normalize() * reach;
    let (on, aside) = (along * 2.0 - 1.0, across * 2.0 - 1.0);
    let x = from.at[0].mix(to.at[0], along) + way.x * on - way.y * aside;
    let y = from.at[1].mix(to.at[1], along) + way.y * on + way.x * aside;
    let joints = [from.groups(), to.groups()];
    let handed = [joints.as_flattened().as_flattened(), more].concat();
    let mut handed = tape.place(target, [x, y, key(from.depth.mix(to.depth, along))], &handed);
    let (more, groups) = (handed.split_off(handed.len() - more.len()), handed.as_chunks().0.as_chunks().0);
    let centre = tape.pixel().map(|place| place + 0.5);
    (Joint::from_groups(groups[0]).cover(&Joint::from_groups(groups[1]), centre), more)
}
