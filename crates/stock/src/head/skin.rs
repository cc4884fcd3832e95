//! The skin of the head: a grid over the skull whose lowest row is the jawline, with edge loops let into it round the
//! eyes and the mouth, and the underside of the jaw lofted to the body's neck.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};

use super::complexion::{self, PLAIN_UV};
use super::eye::{EyePose, Lids};
use super::mouth::{Lips, MouthPose};
use super::skull::{CROWN, Skull};
use crate::curve::{Curve, bezier, ease, mix};
use crate::design::Design;
use crate::part::{MIRROR, Part};

/// Azimuths of the left half's columns, close together on the nose.
#[rustfmt::skip]
const COLUMNS_DEG: [f32; 29] = [
    0.0, 1.2, 2.6, 4.4, 6.8, 10.0, 14.0, 18.0, 22.5, 27.0, 32.0, 36.5, 41.0, 45.5, 50.0, 55.0, 60.0, 67.0, 75.0, 83.0,
    90.0, 100.0, 112.0, 124.0, 136.0, 147.0, 158.0, 169.0, 180.0,
];
/// Heights of the rows on the middle line.
#[rustfmt::skip]
const ROWS: [f32; 39] = [
    0.0, 0.4, 1.6, 3.6, 6.5, 12.0, 19.0, 26.0, 33.0, 38.0, 42.0, 46.0, 50.0, 53.0, 56.0, 58.5, 60.5, 62.5, 65.5, 69.0,
    74.0, 80.0, 87.0, 94.0, 101.0, 108.0, 115.0, 123.0, 134.0, 147.0, 160.0, 175.0, 190.0, 204.0, 216.0, 226.0, 233.0,
    238.0, CROWN,
];
/// Where the jawline meets the ear.
const JAW_CORNER_Y: f32 = 52.0;
/// Rows below this height bend to follow the jawline.
const LEVEL_FROM_Y: f32 = 69.0;

/// Cells of the left half that give way to edge loops.
struct Window {
    columns: Range<usize>,
    rows: Range<usize>,
    /// How far each loop lies from the opening toward the window's frame.
    loops: &'static [f32],
}

const EYE: Window = Window { columns: 4..17, rows: 19..27, loops: &[0.72, 0.45, 0.2, 0.0] };
const MOUTH: Window = Window { columns: 0..10, rows: 4..12, loops: &[0.8, 0.6, 0.42, 0.27, 0.14, 0.05, 0.0] };

/// A place on the rim of an opening.
#[derive(Clone, Copy)]
pub struct RimPlace {
    /// From 0 at the corner with the least x to 1 at the other, as [`crate::curve::round`] measures it.
    pub round: f32,
    pub upper: bool,
}

/// Edge loops between a window's frame and an opening. All run anticlockwise from the corner with the least x.
struct Opening {
    frame: Vec<Vec2>,
    rim: Vec<RimPlace>,
    loops: &'static [f32],
}

impl Opening {
    fn new(frame: Vec<Vec2>, loops: &'static [f32]) -> Self {
        // Places pair up above and below, so that lids and lips meet vertex to vertex.
        let (count, half) = (frame.len(), frame.len() / 2);
        let mut lengths = vec![0.0];
        for i in 0..half {
            let step = frame[i].distance(frame[i + 1]) + frame[(count - i) % count].distance(frame[count - i - 1]);
            lengths.push(lengths[i] + step);
        }
        let rim = (0..count).map(|i| RimPlace { round: lengths[i.min(count - i)] / lengths[half], upper: i > half });
        Self { rim: rim.collect(), frame, loops }
    }

    /// Each vertex of the loops in the front view, and how near it is to the rim, from 0 to 1.
    fn spread(&self, rim_at: impl Fn(RimPlace) -> Vec2) -> Vec<(Vec2, f32)> {
        let rim: Vec<_> = self.rim.iter().map(|&place| rim_at(place)).collect();
        // Spokes bend with the line through the opening's middle, or they would cross it where it curls at the corners.
        let (count, half) = (rim.len(), rim.len() / 2);
        let inside = (0..=7).map(|k| k * half / 7).map(|i| rim[i].midpoint(rim[(count - i) % count]));
        let midline =
            Curve::new([self.frame[0]].into_iter().chain(inside).chain([self.frame[half]]).map(|p| (p.x, p.y)));
        let sag = |p: Vec2| Vec2::Y * midline.at(p.x);
        let spokes: Vec<_> =
            rim.iter().zip(&self.frame).map(|(&rim, &frame)| (rim - sag(rim), frame - sag(frame))).collect();
        let ring =
            |&t: &f32| spokes.iter().map(move |&(rim, frame)| mix(rim, frame, t)).map(move |p| (p + sag(p), 1.0 - t));
        self.loops.iter().flat_map(ring).collect()
    }
}

pub struct Skin<'a> {
    pub part: Part,
    /// The vertices that the body's neck has too, in its order.
    pub seam: Vec<u32>,
    skull: &'a Skull,
    design: &'a Design,
    eye: Opening,
    mouth: Opening,
    /// The first vertices of the left eye's loops, the right's and the mouth's.
    loop_starts: [usize; 3],
}

impl<'a> Skin<'a> {
    /// `neck` is the body's topmost loop, from the front toward the figure's left.
    pub fn new(skull: &'a Skull, design: &'a Design, neck: &[Vec3]) -> Self {
        let mut part = Part::default();
        let grid = Grid::new(&mut part, skull);
        let seam = grid.join_to_neck(&mut part, skull, neck);
        let (eye, mouth) = (EYE.columns.start as isize..EYE.columns.end as isize, MOUTH.columns.end as isize);
        let frames = [
            grid.frame(eye.clone(), EYE.rows, 1),
            grid.frame(eye, EYE.rows, -1),
            grid.frame(-mouth..mouth, MOUTH.rows, 1),
        ];
        let flat = |frame: &[u32]| frame.iter().map(|&i| part.positions[i as usize].truncate()).collect();
        let (eye, mouth) = (Opening::new(flat(&frames[0]), EYE.loops), Opening::new(flat(&frames[2]), MOUTH.loops));
        let mut skin = Self { part, seam, skull, design, eye, mouth, loop_starts: [0; 3] };

        let left = skin.eye_loops(&EyePose::REST);
        let right = left.iter().map(|&position| position * MIRROR).collect();
        let loops = [left, right, skin.mouth_loops(&MouthPose::REST)];
        for (i, (mut outer, loops)) in frames.into_iter().zip(loops).enumerate() {
            skin.loop_starts[i] = skin.part.positions.len();
            let first_triangle = skin.part.triangles.len();
            for ring in loops.chunks(outer.len()) {
                let inner: Vec<_> = ring.iter().map(|&p| skin.part.vertex(p, complexion::uv(p.truncate()))).collect();
                fan_from_corners(&mut skin.part, &outer, &inner);
                outer = inner;
            }
            let is_reflected = i == 1;
            if is_reflected {
                skin.part.triangles[first_triangle..].iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        skin
    }

    pub fn eye_rim(&self) -> &[RimPlace] {
        &self.eye.rim
    }

    pub fn mouth_rim(&self) -> &[RimPlace] {
        &self.mouth.rim
    }

    /// Every vertex, with both eyes in a pose.
    pub fn with_eyes(&self, pose: &EyePose) -> Vec<Vec3> {
        let mut positions = self.part.positions.clone();
        for (i, position) in self.eye_loops(pose).into_iter().enumerate() {
            positions[self.loop_starts[0] + i] = position;
            positions[self.loop_starts[1] + i] = position * MIRROR;
        }
        positions
    }

    /// Every vertex, with the lips in a pose and the jaw still shut.
    pub fn with_lips(&self, pose: &MouthPose) -> Vec<Vec3> {
        let (mut positions, loops) = (self.part.positions.clone(), self.mouth_loops(pose));
        positions[self.loop_starts[2]..][..loops.len()].copy_from_slice(&loops);
        positions
    }

    fn eye_loops(&self, pose: &EyePose) -> Vec<Vec3> {
        let lids = Lids::new(&self.design.eye, pose);
        self.eye.spread(|place| lids.at(place)).into_iter().map(|(at, _)| self.skull.lay(at, 0.0)).collect()
    }

    fn mouth_loops(&self, pose: &MouthPose) -> Vec<Vec3> {
        let [rest, posed] = [&MouthPose::REST, pose].map(|pose| Lips::new(&self.design.face, pose));
        let loops = self.mouth.spread(|place| rest.at(place)).into_iter().zip(self.mouth.spread(|p| posed.at(p)));
        loops.map(|((from, nearness), (to, _))| self.skull.lay(to, posed.relief(from, nearness))).collect()
    }
}

/// Vertex indices by row, then by column from the front toward the figure's left and on round the head.
struct Grid(Vec<Vec<u32>>);

const AROUND: usize = 2 * (COLUMNS_DEG.len() - 1);

/// The column of the left half that a column repeats, and its side.
fn folded(column: usize) -> (usize, Vec3) {
    if column < COLUMNS_DEG.len() { (column, Vec3::ONE) } else { (AROUND - column, MIRROR) }
}

impl Grid {
    fn new(part: &mut Part, skull: &Skull) -> Self {
        let windows = [EYE, MOUTH];
        let is_cut = |column, row| windows.iter().any(|w| w.columns.contains(&column) && w.rows.contains(&row));
        let feet = COLUMNS_DEG.map(|azimuth| jawline_y(skull, azimuth));
        let mut rows: Vec<Vec<u32>> = Vec::new();
        for (row, &y) in ROWS[..ROWS.len() - 1].iter().enumerate() {
            let left: Vec<_> = COLUMNS_DEG.iter().zip(feet).map(|(&az, foot)| grid_point(skull, az, foot, y)).collect();
            let vertices = (0..AROUND).map(folded).map(|(column, side)| {
                let is_inside =
                    row > 0 && [row - 1, row].iter().all(|&r| is_cut(column, r) && is_cut(column.max(1) - 1, r));
                let uv = if COLUMNS_DEG[column] > 90.0 { PLAIN_UV } else { complexion::uv(left[column].truncate()) };
                if is_inside {
                    u32::MAX
                } else {
                    part.vertex(left[column] * side, uv.with_y(complexion::uv(left[column].truncate()).y))
                }
            });
            rows.push(vertices.collect());
        }
        rows.push(vec![part.vertex(skull.around(180.0, CROWN), PLAIN_UV); AROUND]);
        for (row, pair) in rows.windows(2).enumerate() {
            for column in 0..AROUND {
                let next = (column + 1) % AROUND;
                let mut corners = [pair[0][column], pair[0][next], pair[1][next], pair[1][column]];
                // The diagonals mirror each other too.
                corners.rotate_left(usize::from(column >= AROUND / 2));
                if !is_cut(column.min(AROUND - 1 - column), row) {
                    part.quad(corners);
                }
            }
        }
        Self(rows)
    }

    /// The vertices round a block of cells, anticlockwise from the middle of its first side. A `side` of -1 mirrors it.
    fn frame(&self, columns: Range<isize>, rows: Range<usize>, side: isize) -> Vec<u32> {
        let middle = rows.start.midpoint(rows.end);
        let down = (rows.start + 1..=middle).rev().map(|row| (columns.start, row));
        let along = columns.clone().map(|column| (column, rows.start));
        let up = rows.clone().map(|row| (columns.end, row));
        let back = columns.clone().rev().map(|column| (column + 1, rows.end));
        let home = (middle + 1..=rows.end).rev().map(|row| (columns.start, row));
        let places = down.chain(along).chain(up).chain(back).chain(home);
        places.map(|(column, row)| self.0[row][(column * side).rem_euclid(AROUND as isize) as usize]).collect()
    }

    /// Lofts the underside of the jaw, and returns its last loop, which repeats `neck`.
    fn join_to_neck(&self, part: &mut Part, skull: &Skull, neck: &[Vec3]) -> Vec<u32> {
        let turn = |column: usize| match folded(column) {
            (left, _) if left == column => COLUMNS_DEG[left] / 360.0,
            (left, _) => 1.0 - COLUMNS_DEG[left] / 360.0,
        };
        let mut above = self.0[0].clone();
        for t in [0.12, 0.3, 0.52, 0.76] {
            let ring = (0..AROUND).map(|column| {
                let place = turn(column) * neck.len() as f32;
                let foot = mix(neck[place as usize], neck[(place as usize + 1) % neck.len()], place.fract());
                let jaw = part.positions[self.0[0][column] as usize];

                // The jawline is a crisp edge, but behind the ear the skull runs on smoothly.
                let (left, side) = folded(column);
                let [high, low] = [4.0, 0.0].map(|up| skull.around(COLUMNS_DEG[left].max(90.0), JAW_CORNER_Y + up));
                let onward = (low - high).normalize() * side * 0.25 * jaw.distance(foot);
                let behind = ease(70.0, 125.0, COLUMNS_DEG[left]);
                // The jaw overhangs the throat, so that in profile it casts a shadow.
                let throat = foot.with_y(mix(
                    (jaw.y + 7.0).max(foot.y + 2.0),
                    foot.y + 8.0,
                    ease(40.0, 92.0, COLUMNS_DEG[left]),
                ));
                let lead = mix(mix(jaw, throat, 0.7), jaw + onward, behind);
                part.vertex(bezier([jaw, lead, throat, foot], t), part.uvs[self.0[0][column] as usize])
            });
            let ring: Vec<_> = ring.collect();
            part.band(&ring, &above);
            above = ring;
        }
        let seam: Vec<_> = neck.iter().map(|&position| part.vertex(position, vec2(PLAIN_UV.x, 1.0))).collect();
        let (mut high, mut low) = (0, 0);
        while high < AROUND || low < seam.len() {
            let [a, b] = [above[high % AROUND], seam[low % seam.len()]];
            if low == seam.len() || (high < AROUND && turn(high + 1) < (low as f32 + 1.0) / seam.len() as f32) {
                high += 1;
                part.triangles.push([a, b, above[high % AROUND]]);
            } else {
                low += 1;
                part.triangles.push([a, b, seam[low % seam.len()]]);
            }
        }
        seam
    }
}

/// Joins two loops of an opening with diagonals that lean away from its corners, where the others would turn over.
fn fan_from_corners(part: &mut Part, outer: &[u32], inner: &[u32]) {
    for i in 0..outer.len() {
        let next = (i + 1) % outer.len();
        let mut corners = [outer[i], outer[next], inner[next], inner[i]];
        let leaves_corner = (4 * i / outer.len()).is_multiple_of(2);
        corners.rotate_left(usize::from(leaves_corner));
        part.quad(corners);
    }
}

/// The height at which a column, falling straight, leaves the face.
fn jawline_y(skull: &Skull, azimuth_deg: f32) -> f32 {
    let x = azimuth_deg.min(90.0).to_radians().sin() * skull.half_width(JAW_CORNER_Y);
    let halve = |(low, high): (f32, f32), _| {
        let middle = low.midpoint(high);
        if skull.half_width(middle) <= x { (middle, high) } else { (low, middle) }
    };
    (0..20).fold((0.0, JAW_CORNER_Y), halve).0
}

fn grid_point(skull: &Skull, azimuth_deg: f32, jawline_y: f32, row_y: f32) -> Vec3 {
    let y = row_y + jawline_y * (1.0 - row_y / LEVEL_FROM_Y).max(0.0);
    if y >= JAW_CORNER_Y || azimuth_deg >= 90.0 {
        return skull.around(azimuth_deg, y);
    }
    skull.lay(vec2(azimuth_deg.to_radians().sin() * skull.half_width(JAW_CORNER_Y), y), 0.0)
}
