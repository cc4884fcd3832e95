//! Hair: tapered clumps along strand curves, in layers over a scalp, in head space.

mod bangs;
pub mod beard;
mod braid;
mod chain;
mod clump;
mod long;
mod scalp;
mod short;
pub mod springs;
mod strand;
pub mod texture;
mod tied;
mod tousled;

use crate::curve::fraction;
use crate::design::Haircut;
use crate::head::skull::Skull;
use crate::part::Part;
use crate::{Bangs, HairStyle};
use chain::Chain;
use clump::Clump;
use strand::Strand;

/// A head of hair.
#[derive(Default)]
pub struct Hairdo {
    pub part: Part,
    /// The bands that tie tails, which are not hair but move with it.
    pub ties: Part,
    pub chains: Vec<Chain>,
    has_bangs: bool,
    clumps: usize,
}

pub fn hair(skull: &Skull, Haircut { style, bangs, .. }: Haircut) -> Hairdo {
    let has_bangs = bangs != Bangs::None;
    let mut hair = Hairdo { has_bangs, ..Hairdo::default() };
    if style == HairStyle::Bald {
        return hair;
    }
    hair.part = scalp::cap(skull);
    if style == HairStyle::CrownBraid {
        braid::braid(&mut hair.part, &Strand::new(skull, &long::PLAIT), long::PLAIT_WIDTH);
    }
    hair.let_fall(skull, bangs::clumps(bangs));

    match style {
        HairStyle::Bob => hair.let_fall(skull, long::bob()),
        HairStyle::Long => hair.let_fall(skull, long::straight()),
        HairStyle::CrownBraid => hair.let_fall(skull, long::waved()),
        HairStyle::Ponytail => tied::ponytail(&mut hair, skull),
        HairStyle::TwinTails => tied::twin_tails(&mut hair, skull),
        HairStyle::Braid => tied::plait(&mut hair, skull),
        HairStyle::Tousled => hair.let_fall(skull, tousled::clumps()),
        HairStyle::Spiky => hair.add(short::spiky(skull, has_bangs)),
        HairStyle::SweptBack => hair.add(short::swept_back(skull, has_bangs)),
        HairStyle::Cropped => hair.add(short::cropped(skull)),
        HairStyle::Bald => {}
    }
    // These styles leave the front of the scalp to their bangs.
    match style {
        HairStyle::Bob | HairStyle::Long | HairStyle::CrownBraid if !has_bangs => hair.add(short::parting(skull)),
        HairStyle::Tousled if !has_bangs => hair.add(short::quiff(skull)),
        _ => {}
    }
    hair
}

impl Hairdo {
    fn add(&mut self, clumps: impl IntoIterator<Item = Clump<Strand>>) {
        for clump in clumps {
            clump.model(&mut self.part, self.clumps);
            self.clumps += 1;
        }
    }

    /// Adds clumps that fall from the skull. One that reaches below the chin gets a chain from the ears down.
    fn let_fall(&mut self, skull: &Skull, clumps: Vec<Clump>) {
        const FREE_BELOW_Y: f32 = 90.0;
        const LONG_BELOW_Y: f32 = -20.0;
        const STEPS: usize = 50;
        for clump in clumps.iter().map(|clump| clump.laid(skull)) {
            let first = self.part.positions.len();
            clump.model(&mut self.part, self.clumps);
            self.clumps += 1;
            let path = &clump.course.path;
            let free = (0..STEPS).map(|i| fraction(i, STEPS)).find(|&t| path.at(t).y < FREE_BELOW_Y);
            if let Some(free) = free.filter(|_| path.at(1.0).y < LONG_BELOW_Y) {
                let chain = Chain::new(&clump.course, free, first..self.part.positions.len());
                match self.chains.iter_mut().find(|other| other.runs_beside(&chain)) {
                    Some(other) => other.vertices.extend(chain.vertices),
                    None => self.chains.push(chain),
                }
            }
        }
    }
}
