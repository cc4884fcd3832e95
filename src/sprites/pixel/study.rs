//! A frame drawn large, and the votes of its samples.

use tronie_look::{Class, Pass};
use tronie_raster::Picture;
use tronie_report::Result;

use super::eyes::{self, Eye};
use super::{Paints, Survey};
use crate::play::palette::CLEAR;

/// A step in the depth pass at which one part is clearly before another: about 4 cm on a standing adult.
const OVERLAP: u8 = 9;
/// Neighbouring samples that differ by more than this are on an edge, whose blended colours nothing has.
const FLAT_LEVELS: u8 = 12;

pub(crate) struct Study {
    /// Samples along the side of a pixel.
    pub(super) scale: usize,
    pub(super) color: Picture,
    /// None is the ground.
    pub(super) classes: Vec<Option<Class>>,
    /// Nearer is more.
    depths: Vec<u8>,
}

/// The votes for one pixel.
#[derive(Clone, Copy)]
pub(super) struct Ballot {
    /// The share of it that is covered.
    pub cover: f32,
    /// The leading entries, with their shares of that.
    pub leaders: [(u8, f32); 3],
}

impl Ballot {
    pub fn share(&self, entry: u8) -> f32 {
        self.leaders.iter().find(|(leader, _)| *leader == entry).map_or(0.0, |(_, share)| *share)
    }
}

/// All that one frame says for itself.
#[derive(Clone)]
pub(crate) struct Votes {
    pub(super) ballots: Vec<Ballot>,
    pub(super) eyes: Vec<Eye>,
}

/// Thin features count for more than their area.
fn weight(class: Class) -> f32 {
    match class {
        Class::Mouth | Class::Line | Class::Highlight => 1.8,
        Class::Brow | Class::Iris | Class::Gold => 1.4,
        _ => 1.0,
    }
}

impl Study {
    /// How many times larger a frame of this size is drawn.
    pub fn scale_for([width, height]: [u32; 2]) -> u32 {
        512_u32.div_ceil(width.max(height)).clamp(2, 8)
    }

    pub fn draw(scale: u32, mut draw: impl FnMut(Pass) -> Result<Picture>) -> Result<Self> {
        let class = |[r, g, b, alpha]: [u8; 4]| {
            (alpha > 0).then(|| Class::ALL.into_iter().find(|class| class.color() == [r, g, b]).unwrap_or(Class::Cloth))
        };
        Ok(Self {
            scale: scale as usize,
            color: draw(Pass::Color)?,
            classes: draw(Pass::Class)?.pixels.into_iter().map(class).collect(),
            depths: draw(Pass::Depth)?.pixels.into_iter().map(|[depth, ..]| depth).collect(),
        })
    }

    pub(super) fn rgb(&self, sample: usize) -> [u8; 3] {
        let [r, g, b, _] = self.color.pixels[sample];
        [r, g, b]
    }

    /// Counts the colours of flat places. Each class counts by the square root of its area, so that a face or an iris
    /// gets its own colours beside a cloak.
    pub fn count(&self, survey: &mut Survey) {
        let (width, mut areas) = (self.color.width as usize, [0.0_f64; Class::ALL.len()]);
        self.classes.iter().flatten().for_each(|class| areas[*class as usize] += 1.0);
        let alike = |a: usize, b: usize| self.rgb(a).iter().zip(self.rgb(b)).all(|(a, b)| a.abs_diff(b) <= FLAT_LEVELS);
        for (sample, class) in self.classes.iter().enumerate().skip(width) {
            match class {
                Some(class)
                    if matches!(class, Class::Iris | Class::White)
                        || [1, width].iter().all(|back| alike(sample, sample - back)) =>
                {
                    survey.add(*class, self.rgb(sample), areas[*class as usize].sqrt().recip());
                }
                _ => {}
            }
        }
    }

    /// The samples within a pixel's width of an edge that passes before them. The face has no such lines.
    fn behind_edges(&self) -> Vec<bool> {
        let (width, count) = (self.color.width as usize, self.depths.len());
        let mut behind = vec![false; count];
        for near in (0..count).filter(|sample| self.classes[*sample].is_some()) {
            let (x, y, depth) = (near % width, near / width, self.depths[near]);
            let ways = [(1, width - 1 - x), (-1, x), (width as isize, count / width - 1 - y), (-(width as isize), y)];
            for (step, room) in ways {
                let along = |distance: usize| near.wrapping_add_signed(step * distance as isize);
                let is_behind = |sample: &usize| {
                    self.classes[*sample].is_some_and(|class| !class.is_of_face())
                        && depth.saturating_sub(self.depths[*sample]) >= OVERLAP
                };
                (1..=self.scale.min(room)).map(along).take_while(is_behind).for_each(|sample| behind[sample] = true);
            }
        }
        behind
    }

    pub fn votes(&self, paints: &Paints) -> Votes {
        let (scale, width) = (self.scale, self.color.width as usize);
        let (behind, mut classes) = (self.behind_edges(), self.classes.clone());
        let entry = |sample: usize| match classes[sample] {
            None => CLEAR,
            Some(class) if behind[sample] => paints.shades[usize::from(paints.entry(class, self.rgb(sample)))],
            Some(class) => paints.entry(class, self.rgb(sample)),
        };
        let mut entries: Vec<_> = (0..classes.len()).map(entry).collect();
        let eyes = eyes::lift(self, paints, &mut classes, &mut entries);

        let mut tally = Vec::<(u8, f32)>::new();
        let mut ballot = |corner: usize| {
            tally.clear();
            let mut covered = 0;
            for sample in (0..scale).flat_map(|y| corner + y * width..corner + y * width + scale) {
                let Some(class) = classes[sample] else { continue };
                covered += 1;
                match tally.iter_mut().find(|(entry, _)| *entry == entries[sample]) {
                    Some((_, votes)) => *votes += weight(class),
                    None => tally.push((entries[sample], weight(class))),
                }
            }
            tally.sort_by(|a, b| b.1.total_cmp(&a.1));
            let all: f32 = tally.iter().map(|(_, votes)| votes).sum();
            let leader = |place: usize| tally.get(place).map_or((CLEAR, 0.0), |(entry, votes)| (*entry, votes / all));
            Ballot { cover: covered as f32 / (scale * scale) as f32, leaders: std::array::from_fn(leader) }
        };
        let corners = (0..classes.len()).step_by(width * scale).flat_map(|row| (row..row + width).step_by(scale));
        Votes { ballots: corners.map(&mut ballot).collect(), eyes }
    }
}
