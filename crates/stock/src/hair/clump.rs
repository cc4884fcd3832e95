//! Clumps of hair: crescents swept along strands, each a piece of its own.

use glam::{Vec2, vec2};

use super::strand::{Knot, Strand};
use super::texture::{self, Tone};
use crate::curve::{ease, fraction, mix};
use crate::head::skull::Skull;
use crate::part::Part;

/// One clump, as a style describes it.
#[derive(Clone)]
pub struct Clump {
    /// From root to tip.
    knots: Vec<Knot>,
    /// At its widest.
    width: f32,
    /// The fraction of its length at which it starts to narrow to its tip.
    taper_from: f32,
    /// How far it has turned about its strand by the time that it hangs free.
    roll_deg: f32,
    /// Its height over half its width.
    plumpness: f32,
    is_under: bool,
}

impl Clump {
    pub fn new(width: f32, taper_from: f32, knots: &[Knot]) -> Self {
        Self { knots: knots.to_vec(), width, taper_from, roll_deg: 0.0, plumpness: 0.2, is_under: false }
    }

    /// Turned, on the left of the head, to show its breadth to the front.
    pub fn rolled(self, roll_deg: f32) -> Self {
        Self { roll_deg, ..self }
    }

    /// Thick enough to make a spike of the outline when it is seen from the edge.
    pub fn plump(self) -> Self {
        Self { plumpness: 0.42, ..self }
    }

    /// In the darker colour of hair that lies beneath the rest.
    pub fn under(self) -> Self {
        Self { is_under: true, ..self }
    }

    pub fn mirrored(mut self) -> Self {
        self.knots.iter_mut().for_each(|knot| knot.0 = -knot.0);
        Self { roll_deg: -self.roll_deg, ..self }
    }

    /// This clump, and a finer one that grows with it and then strays, to end that far from its tip.
    pub fn forked(self, width: f32, (round, up, off): Knot) -> [Self; 2] {
        let mut fork = Self { width, ..self.clone() };
        for (i, knot) in fork.knots.iter_mut().enumerate() {
            let t = fraction(i, self.knots.len());
            *knot = (knot.0 + round * t.powf(1.5), knot.1 + up * t.powi(3), knot.2 + off * t * t);
        }
        [self, fork]
    }

    pub fn model(&self, part: &mut Part, skull: &Skull, index: usize) {
        let strand = Strand::new(skull, &self.knots);
        let tone = if self.is_under { Tone::Under } else { Tone::Outer(index) };
        sweep(part, &strand, &strand.stations(), tone, |t| {
            let narrowing = ((t - self.taper_from) / (1.0 - self.taper_from)).clamp(0.0, 1.0);
            let spread = (t * strand.length / 90.0).min(1.0);
            let half =
                0.5 * self.width * mix(0.25, 1.0, spread * (2.0 - spread)) * (1.0 - narrowing.powf(1.7)).powf(1.15);
            Section {
                half,
                height: self.plumpness * half,
                roll_deg: self.roll_deg * ease(110.0, 240.0, t * strand.length),
            }
        });
    }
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
