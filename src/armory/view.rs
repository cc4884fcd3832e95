//! What a tab asks to see.

use serde::Deserialize;
use tronie_report::{Refusal, Result};

use crate::limits::{self, miscounted, oversized};
use crate::shot_keys::{Named, ShotKeys};
use crate::{Overlay, Shot};

/// The tiles of a contact sheet.
const MOST_TILES: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    #[default]
    Solo,
    /// All of the cast, side by side.
    Lineup,
    /// The first two, face to face.
    Duel,
    /// A picture for each of the tiles.
    Sheet,
    /// Two pictures: the first, and then either the second or the first as it was before.
    Compare,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct View {
    /// Comes back with the frame.
    pub serial: u64,
    pub mode: Mode,
    /// The ids of those who are in it.
    pub cast: Vec<String>,
    /// The id of the one that the panels show.
    pub who: String,
    /// A name or a recipe.
    pub expression: String,
    /// The name of a clip, and never a file.
    pub clip: Option<String>,
    pub tiles: Vec<String>,
    pub overlays: Vec<Named<Overlay>>,
    /// The number of a dropped sound, and the moment of it.
    pub say: Option<(u64, f64)>,
    /// The name of something to find in the picture.
    pub mark: Option<String>,
    /// One of a figure's vertices to find there.
    pub vertex: Option<usize>,
    /// A pixel whose surface is asked for.
    pub pick: Option<[u32; 2]>,
    /// Somebody is dragging something, so chores must wait.
    pub hurry: bool,
    #[serde(flatten)]
    pub shot: ShotKeys,
}

impl View {
    /// Its shot, if the frame is within the limits.
    pub fn checked(&self) -> Result<Shot> {
        let shot = self.shot.shot();
        let tiles = if self.mode == Mode::Sheet { self.tiles.len() } else { 1 };
        let height = u64::from(shot.height).saturating_mul(tiles as u64);
        let problems = [
            miscounted("characters", self.cast.len(), limits::KEPT_CHARACTERS),
            miscounted("tiles", tiles, MOST_TILES),
            oversized("frame", shot.width.into(), height, limits::SENT_PIXELS, "ask for a smaller one"),
        ];
        Refusal::unless_empty(problems.into_iter().flatten().collect())?;
        crate::drawing::check(&shot, self.cast.len()).map(|()| shot)
    }
}
