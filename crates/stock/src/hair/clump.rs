//! Clumps of hair: crescents swept along strands, each a piece of its own.

use glam::{Vec2, vec2};

use super::strand::{Knot, Strand};
use super::texture::{self, Tone};
use crate::curve::{ease, fraction, mix};
use crate::head::skull::Skull;
use crate::part::Part;

/// One clump, as a style describes it. Its course is knots, until it is laid on a skull as a [`Strand`].
#[derive(Clone)]
pub struct Clump<Course = Vec<Knot>> {
    /// From root to tip.
    pub course: Course,
    cut: Cut,
}

#[derive(Clone, Copy)]
struct Cut {
    /// At its widest.
    width: f32,
    /// The fraction of its length at which it starts to narrow to its tip.
    taper_from: f32,
    /// How far it has turned about its strand by the time that it hangs free.
    roll_deg: f32,
    /// Its height over half its width.
    plumpness: f32,
    /// The share of its width that it has at the root, and the length in which it gains the rest.
    root: (f32, f32),
    /// The share of its width at which it is cut off.
    end: f32,
    is_under: bool,
}

impl<Course> Clump<Course> {
    pub fn along(width: f32, taper_from: f32, course: Course) -> Self {
        let cut =
            Cut { width, taper_from, roll_deg: 0.0, plumpness: 0.2, root: (0.25, 90.0), end: 0.0, is_under: false };
        Self { course, cut }
    }

    fn with(self, change: impl FnOnce(Cut) -> Cut) -> Self {
        Self { cut: change(self.cut), ..self }
    }

    /// Turned, on the left of the head, to show its breadth to the front.
    pub fn rolled(self, roll_deg: f32) -> Self {
        self.with(|cut| Cut { roll_deg, ..cut })
    }

    /// Thick enough to make a spike of the outline when it is seen from the edge.
    pub fn plump(self) -> Self {
        self.thick(0.42)
    }

    /// With that height over half its width.
    pub fn thick(self, plumpness: f32) -> Self {
        self.with(|cut| Cut { plumpness, ..cut })
    }

    /// Gaining its width within `length` of a root that has `share` of it.
    pub fn rooted(self, share: f32, length: f32) -> Self {
        self.with(|cut| Cut { root: (share, length), ..cut })
    }

    /// Cut off square where it has narrowed to that share of its width.
    pub fn blunt(self, end: f32) -> Self {
        self.with(|cut| Cut { end, ..cut })
    }

    /// In the darker colour of hair that lies beneath the rest.
    pub fn under(self) -> Self {
        self.with(|cut| Cut { is_under: true, ..cut })
    }
}

impl Clump {
    pub fn new(width: f32, taper_from: f32, knots: &[Knot]) -> Self {
        Self::along(width, taper_from, knots.to_vec())
    }

    pub fn mirrored(mut self) -> Self {
        self.course.iter_mut().for_each(|knot| knot.0 = -knot.0);
        self.with(|cut| Cut { roll_deg: -cut.roll_deg, ..cut })
    }

    /// This clump, and a finer one that grows with it and then strays, to end that far from its tip.
    pub fn forked(self, width: f32, (round, up, off): Knot) -> [Self; 2] {
        let mut fork = self.clone().with(|cut| Cut { width, end: 0.0, ..cut });
        for (i, knot) in fork.course.iter_mut().enumerate() {
            let t = fraction(i, self.course.len());
            *knot = (knot.0 + round * t.powf(1.5), knot.1 + up * t.powi(3), knot.2 + off * t * t);
        }
        [self, fork]
    }

    pub fn laid(&self, skull: &Skull) -> Clump<Strand> {
        Clump { course: Strand::new(skull, &self.course), cut: self.cut }
    }
}

impl Clump<Strand> {
    pub fn model(&self, part: &mut Part, index: usize) {
        self.model_at(part, index, self.course.stations());
    }

    /// With cross sections at these places along it.
    pub fn model_at(&self, part: &mut Part, index: usize, mut stations: Vec<f32>) {
        let (strand, cut) = (&self.course, self.cut);
        if cut.end > 0.0 {
            stations.insert(stations.len() - 1, 0.996);
        }
        let tone = if cut.is_under { Tone::Under } else { Tone::Outer(index) };
        sweep(part, strand, &stations, tone, |t| {
            let narrowing = ((t - cut.taper_from) / (1.0 - cut.taper_from)).clamp(0.0, 1.0);
            let spread = (t * strand.length / cut.root.1).min(1.0);
            let whole = 0.5 * cut.width * mix(cut.root.0, 1.0, spread * (2.0 - spread));
            let point = (1.0 - narrowing.powf(1.7)).powf(1.15);
            Section {
                half: whole * mix(point, 1.0, cut.end),
                height: cut.plumpness * (whole * point),
                roll_deg: cut.roll_deg * ease(110.0, 240.0, t * strand.length),
            }
        });
    }
}

/// Clumps on the left of the head, and then their reflections.
pub fn paired(left: impl IntoIterator<Item = Clump>) -> Vec<Clump> {
    let left: Vec<_> = left.into_iter().collect();
    left.iter().cloned().chain(left.iter().cloned().map(Clump::mirrored)).collect()
}

/// The size and turn of a clump at one place.
pub struct Section {
    pub half: f32,
    pub height: f32,
    pub roll_deg: f32,
}

/// Adds a piece with a cross section at each station but the last, where it comes to a point.
pub fn sweep(part: &mut Part, strand: &Strand, stations: &[f32], tone: Tone, section_at: impl Fn(f32) -> Section) {
    const CRESCENT: [(f32, f32); 5] = [(-1.0, 0.0), (-0.4, 0.9), (0.4, 0.9), (1.0, 0.0), (0.0, -0.8)];
    /// The edges curl in, to follow a head of this size.
    const HEAD_DIAMETER: f32 = 190.0;
    let mut above: Vec<u32> = Vec::new();
    for (i, &t) in stations.iter().enumerate() {
        let (Section { half, height, roll_deg }, (across, outward)) = (section_at(t), strand.axes(t));
        let (middle, roll) = (strand.path.at(t), Vec2::from_angle(roll_deg.to_radians()));
        let mut vertex = |(x, y): (f32, f32)| {
            let at = roll.rotate(vec2(x * half, y * height - (x * half).powi(2) / HEAD_DIAMETER));
            part.vertex(middle + across * at.x + outward * at.y, texture::uv(tone, x, t))
        };
        let is_tip = i + 1 == stations.len();
        let ring = if is_tip { [vertex((0.0, 0.0)); CRESCENT.len()] } else { CRESCENT.map(vertex) };
        if i > 0 {
            part.band(&ring, &above);
        }
        above = ring.into();
    }
}
