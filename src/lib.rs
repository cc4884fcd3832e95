//! Tronie builds characters from a text file, makes their faces act and draws them: on the CPU, or with the
//! feature `gpu` on the [`Device`] that [`open_gpu`] gives.
//!
//! A [`Character`] is built once, from a character file, a model or a stock name. An [`Expression`] is only a pose,
//! and a [`Shot`] says how it is seen.
//!
//! ```
//! use tronie::{Character, Frame, Shot};
//!
//! let woman = Character::open("woman")?;
//! let shot = Shot { frame: Frame::Face, yaw_deg: 30.0, width: 128, height: 128, ..Shot::default() };
//! let joy = woman.draw(&woman.expression("joy")?, &shot)?;
//! assert_eq!(joy.pixel(64, 64)[3], 255);
//! # Ok::<(), tronie::Refusal>(())
//! ```
//!
//! [`Sheet`] and [`Drawing`] are the whole jobs of `tronie sheet` and `tronie draw`, from names to files.
//! [`Character::check`] measures a face, for callers who cannot see it.
//!
//! Bad input never panics: it gives a [`Refusal`] that lists every [`Problem`]. Work runs on the current
//! [rayon](https://docs.rs/rayon) pool, and its result does not depend on the number of threads.

mod armory;
mod cast;
mod character;
mod check;
mod choice;
pub mod code;
mod compare;
mod dataset;
mod drawing;
mod edit;
mod export;
mod eye;
mod file;
mod folder;
mod game;
mod gpu;
mod input;
mod inspect;
mod layered;
pub mod limits;
mod loaded;
mod mcp;
mod output;
mod performance;
mod play;
mod png_file;
mod problems;
mod puppet;
mod rig;
mod scene;
mod sheet;
mod shelf;
mod shot_keys;
mod source;
mod spine;
mod sprites;

pub use armory::Armory;
pub use cast::stock_text;
pub use character::Character;
pub use check::{CheckReport, check};
pub use choice::{Choice, Kind};
pub use compare::{BoneChange, Comparison, compare};
pub use dataset::{Dataset, DatasetReport};
pub use drawing::{Drawing, DrawingReport, draw};
pub use edit::{Change, CharacterFile};
pub use export::{Export, ExportFormat, ExportReport};
pub use eye::{EyeDetails, Tracing, TracingReport};
pub use file::{KeyRow, character_keys, character_schema, new_character};
pub use gpu::open_gpu;
pub use inspect::{Catalogue, ControlRow, Details, FigureDetails, Inspection, StockCharacter, SurfaceRow};
pub use mcp::serve_mcp;
pub use performance::{ClipReport, JointPlace, Performance, draw_performances};
pub use play::{Acting, Beat, FilmFormat, LipSync, LipSyncReport, Play, PlayReport, hex_color};
pub use png_file::save_png;
pub use rig::{RigReport, Rigging};
pub use scene::{CastRow, SceneDetails};
pub use sheet::{Expressions, Sheet, SheetReport, TileReport};
pub use shelf::Shelf;
pub use spine::Spine;
pub use sprites::{Animation, PageReport, PixelPalette, Sprites, SpritesReport};
pub use tronie_figure::Zoom;
pub use tronie_figure::base::ColorSource;
pub use tronie_figure::{Engine, Frame, Layered, Measurements, Shot};
pub use tronie_look::{Class, Device, Look, Pass, Renderer};
pub use tronie_motion::Travel;
pub use tronie_motion::face::{Expression, STOCK_EXPRESSIONS};
pub use tronie_puppet::rig::{Placed, Rig, compose};
pub use tronie_puppet::{Overlay, Puppet, PuppetDetails, SpineVersion};
pub use tronie_raster::Picture;
pub use tronie_report::{Check, Code, Problem, Refusal, Result, Status};
pub use tronie_speech::{Cue, Lips, Mouth, Speech};

/// The eye by itself: a person's measurements, poses, cameras, eras and samples.
pub mod eyes {
    pub use tronie_eye::{Brow, EyeSide, Fold, Identity, Iris, Lashes, LidType, Opening, Sclera, Skin, Tint};
    pub use tronie_eye::{Camera, Era, Eye, Frame, IrisPlace, Landmarks, Lighting, Pose, Region, Take, View};
    pub use tronie_eye::{Sampler, Spectrum, life};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
