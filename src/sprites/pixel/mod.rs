//! Pixel art: a fixed palette, no blended pixels, one-pixel lines, and nothing that shimmers.
//!
//! Shrinking a picture blurs it, and drawing it small makes its details come and go. So each frame is drawn large,
//! and its samples vote for the palette entry of their pixel. `steady` then counts the votes beside those of the
//! neighbouring pixels and frames. Eyes are too small to win a vote, so `eyes` finds them and draws them anew.

mod eyes;
mod paints;
mod palette_file;
mod steady;
mod study;

use std::path::PathBuf;

use tronie_report::Result;

pub(super) use paints::{Paints, Survey};
pub(super) use steady::{Flicker, Steadier};
pub(super) use study::{Study, Votes};

use crate::limits::{self, outside};
use crate::play::palette::Rgb;

/// The colours of pixel art.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PixelPalette {
    /// At most this many, chosen from the character.
    Fitted(usize),
    /// Those of a picture, a GIMP palette (`.gpl`) or a list of hex colours.
    File(PathBuf),
}

impl Default for PixelPalette {
    fn default() -> Self {
        Self::Fitted(24)
    }
}

impl PixelPalette {
    /// The colours, if they do not depend on the character.
    pub(super) fn given(&self) -> Result<Option<Vec<Rgb>>> {
        match self {
            Self::Fitted(most) => {
                outside("--colors", *most, limits::PALETTE_COLORS).map_or(Ok(None), |p| Err(p.into()))
            }
            Self::File(path) => palette_file::read(path).map(Some),
        }
    }
}
