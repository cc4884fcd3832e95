//! Arms and legs: where their joints are, and which of two that touch each pixel belongs to.
//!
//! A limb is a [`chain::Chain`] of three tapering links, which is fitted to its art and held near human proportions.
//! Lengths are shares of the body, from chin to sole, since the size of a head is a matter of style.

mod chain;
mod gear;
mod ink;
mod joints;
mod pair;
mod palette;
mod physique;
mod ribbon;
mod seam;
mod separate;
mod shape;
mod walk;
mod weights;

use tronie_layers::{Art, Blend, Rect};

pub(crate) use self::gear::part_gear;
pub use self::joints::{Joint, JointBasis, Joints, Located};
pub(crate) use self::physique::{Limb, Physique};
pub(crate) use self::seam::Seam;
pub(crate) use self::separate::{Merged, separate};

/// Some arts as one.
fn stacked<'a>(arts: impl Iterator<Item = &'a Art> + Clone) -> Art {
    let mut whole = Art::clear(arts.clone().fold(Rect::default(), |rect, art| rect.join(art.rect())));
    arts.for_each(|art| whole.lay(art, Blend::Normal, 1.0));
    whole
}
