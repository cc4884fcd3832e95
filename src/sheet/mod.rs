//! The contact sheet: every expression of every character at every yaw, labelled, in one PNG file.
//!
//! The sheet is never whole in memory. Characters are built one at a time, and a few bands of tiles are drawn
//! and compressed side by side.

mod against;
mod band;
mod canvas;
mod expressions;
mod page;
mod plan;
mod run;
mod text;
mod tile_files;

use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_figure::{Frame, STOCK_EXPRESSIONS};
use tronie_look::{Device, Look};
use tronie_report::{Problem, Result};

pub use expressions::Expressions;

use self::plan::Plan;

/// The job of `tronie sheet`. The default draws the stock `woman` and `youth`.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Character files, models or stock names, from the top down.
    pub characters: Vec<PathBuf>,
    /// Seven go in a row.
    pub expressions: Expressions,
    /// Each has its own row.
    pub yaws_deg: Vec<f32>,
    /// The side of a tile, in pixels.
    pub tile: u32,
    /// How much of a character a tile shows.
    pub frame: Frame,
    /// How it is drawn.
    pub look: Look,
    /// A character or an earlier `tiles` folder, shown above each row, or a reference picture, shown beside it.
    pub against: Option<PathBuf>,
    /// A folder for each tile, unlabelled on a transparent ground, as `<character>/<expression>_<yaw>.png`.
    pub tiles: Option<PathBuf>,
    /// Folders outside its own from which a model may read.
    pub allowed_folders: Vec<PathBuf>,
    /// No tile reuses the work of the one before it. The pixels are the same.
    pub fresh: bool,
    /// What it is drawn on.
    pub device: Device,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            characters: vec!["woman".into(), "youth".into()],
            expressions: Expressions::Named(STOCK_EXPRESSIONS.iter().map(ToString::to_string).collect()),
            yaws_deg: vec![0.0, 30.0],
            tile: 480,
            frame: Frame::Face,
            look: Look::Painted,
            against: None,
            tiles: None,
            allowed_folders: Vec::new(),
            fresh: false,
            device: Device::default(),
        }
    }
}

/// What [`Sheet::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SheetReport {
    /// The PNG file.
    pub output: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The side of a tile, in pixels.
    pub tile: u32,
    /// In reading order, without those of `against`.
    pub tiles: Vec<TileReport>,
    /// The terms that a character could not act, and the earlier tiles that were not found.
    pub warnings: Vec<Problem>,
    /// The adapter, if it was drawn on a GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
}

/// One tile of a sheet.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TileReport {
    /// The stock name, or the file's stem.
    pub character: String,
    /// As it is labelled.
    pub expression: String,
    /// In degrees.
    pub yaw: f32,
    /// Its left edge on the sheet, in pixels.
    pub x: u32,
    /// Its top edge on the sheet, in pixels.
    pub y: u32,
    /// Its own file, with `tiles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The share of its pixels that differ from the tile before, from 0 to 1, where `against` gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<f32>,
}

impl Sheet {
    /// Draws the sheet and writes it to `path`. The bytes are the same at any number of threads.
    ///
    /// # Errors
    /// Every problem with the settings, the characters and the outputs. Nothing is written then.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<SheetReport> {
        self.write_with_progress(path, &|_, _| {})
    }

    /// Like [`Sheet::write`], and tells `progress` how many tiles are done and how many there are.
    ///
    /// # Errors
    /// As [`Sheet::write`].
    pub fn write_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<SheetReport> {
        run::run(&Plan::new(self, path.as_ref())?, progress)
    }

    /// Like [`Sheet::write`], of characters that `open` may have loaded already.
    pub(crate) fn write_from(&self, path: &Path, open: crate::character::Opener) -> Result<SheetReport> {
        run::run(&Plan { open: Some(open), ..Plan::new(self, path)? }, &|_, _| {})
    }
}
