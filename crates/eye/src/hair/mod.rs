//! Lashes, the brow's hairs and the down of the skin. Each hair is planted once, and laid on the skin in each pose.

mod brow;
mod down;
mod lashes;

use glam::Vec3;
use rayon::prelude::*;

use crate::anatomy::{Anatomy, Grid};
use crate::{Identity, Region};

/// A point along a hair.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bead {
    pub position: Vec3,
    pub width_mm: f32,
    pub albedo: Vec3,
    pub opacity: f32,
    /// The vertex whose light it shares, and how far it stands clear of that vertex's shadows.
    pub node: usize,
    pub clear: f32,
}

/// A hair, as a range of beads.
#[derive(Clone, Debug)]
pub struct Strand {
    pub beads: std::ops::Range<usize>,
    /// Down counts as skin.
    pub region: Region,
}

/// All the hair in one pose.
#[derive(Default)]
pub struct Strands {
    pub beads: Vec<Bead>,
    pub strands: Vec<Strand>,
}

impl Strands {
    fn add(&mut self, region: Region, beads: impl IntoIterator<Item = Bead>) {
        let start = self.beads.len();
        self.beads.extend(beads);
        self.strands.push(Strand { beads: start..self.beads.len(), region });
    }

    /// The beads of each hair of a kind.
    pub fn of(&self, region: Region) -> impl Iterator<Item = &[Bead]> {
        self.strands
            .iter()
            .filter(move |strand| strand.region == region)
            .map(|strand| &self.beads[strand.beads.clone()])
    }
}

/// One person's hairs.
pub struct Hair {
    down: Vec<down::Down>,
    brow: Vec<brow::BrowHair>,
    lashes: Vec<lashes::Clump>,
}

impl Hair {
    pub fn new(person: &Identity) -> Self {
        Self { down: down::plant(person), brow: brow::plant(person), lashes: lashes::plant(person) }
    }

    /// From the back to the front.
    pub fn lay(&self, anatomy: &Anatomy<'_>, grid: &Grid) -> Strands {
        let down = in_batches(&self.down, 256, |hair, strands| hair.lay(anatomy, grid, strands));
        let brow = in_batches(&self.brow, 128, |hair, strands| hair.lay(anatomy, grid, strands));
        let lashes = in_batches(&self.lashes, 8, |clump, strands| clump.lay(anatomy, grid, strands));
        let mut all = Strands::default();
        for batch in down.chain(brow).chain(lashes).collect::<Vec<_>>() {
            batch
                .strands
                .iter()
                .for_each(|strand| all.add(strand.region, batch.beads[strand.beads.clone()].iter().copied()));
        }
        all
    }
}

fn in_batches<T: Sync>(
    hairs: &[T],
    size: usize,
    lay: impl Fn(&T, &mut Strands) + Send + Sync,
) -> impl IndexedParallelIterator<Item = Strands> {
    hairs.par_chunks(size).map(move |hairs| {
        let mut strands = Strands::default();
        hairs.iter().for_each(|hair| lay(hair, &mut strands));
        strands
    })
}
