//! Arms and legs: where their joints are, and which of two that touch each pixel belongs to.
//!
//! A limb is a [`chain::Chain`] of three tapering links, which is fitted to its art and held near human proportions.
//! Lengths are shares of the body, from chin to sole, since the size of a head is a matter of style.

mod chain;
mod ink;
mod joints;
mod pair;
mod physique;
mod ribbon;
mod seam;
mod separate;
mod shape;

pub use self::joints::{Joint, JointBasis, Joints, Located};
pub(crate) use self::physique::{Limb, Physique};
pub(crate) use self::seam::Seam;
pub(crate) use self::separate::{Merged, separate};
