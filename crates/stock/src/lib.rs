//! Tronie's stock figures, modelled in code.
//!
//! A figure is a `Design` of named numbers, from which profile curves, a control cage and strand curves make
//! the same plain data that a VRM 1.0 file gives. Modelling is done in millimetres, with Y up, the face toward +Z and
//! the figure's left at +X. The head and hair have a space of their own, with the chin at 0 and the crown at 240.

mod assemble;
mod body;
mod choices;
mod curve;
mod design;
mod hair;
mod head;
mod materials;
mod paint;
mod part;
mod skeleton;

use tronie_formats::Model;

pub use choices::{Bangs, Beard, Hair, HairStyle};
use design::Haircut;

/// The names of the stock figures.
pub const NAMES: &[&str] = &["woman", "youth"];

/// The stock figure of that name, in a T-pose and facing +Z.
pub fn model(name: &str) -> Option<Model> {
    Some(assemble::model(name, &design::named(name)?))
}

/// Like [`model`], with other hair.
pub fn model_with_hair(name: &str, hair: Hair) -> Option<Model> {
    let mut design = design::named(name)?;
    let style = hair.style.unwrap_or(design.hair.style);

    design.hair = Haircut { style, bangs: hair.bangs.unwrap_or(style.bangs()), beard: hair.beard };
    Some(assemble::model(name, &design))
}
