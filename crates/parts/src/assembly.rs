//! The parts of a puppet.

use std::path::PathBuf;

use tronie_layers::{Art, Blend, Rect, Role, Side};
use tronie_raster::Picture;
use tronie_report::{Check, Problem};

use crate::{Bars, Cap, Fit, Report, stack};

/// The parts of a puppet, and how well they match its painting.
#[derive(Clone, Debug)]
pub struct Assembly {
    /// Of rig space, in pixels.
    pub width: u32,
    /// Of rig space, in pixels.
    pub height: u32,
    /// Rig pixels to one pixel of the painting, or of the canvas if there is no painting.
    pub scale: f32,
    /// The width and height of the layers' canvas.
    pub canvas: [u32; 2],
    /// From rig space to the layers' canvas.
    pub to_canvas: Fit,
    /// From back to front.
    pub parts: Vec<Part>,
    /// The author's pictures for joints.
    pub caps: Vec<Cap>,
    /// What the parts should look like at rest, in rig space: the painting, or else the stacked layers.
    pub reference: Picture,
    /// Whether each pixel of the reference is on the figure, row by row.
    pub figure: Vec<bool>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// What was measured and what was changed.
    pub report: Report,
    /// What was guessed or could not be used.
    pub warnings: Vec<Problem>,
}

/// One piece of art that moves as one.
#[derive(Clone, Debug)]
pub struct Part {
    /// Unique in any letter case, such as `handwear-l`.
    pub name: String,
    /// What it shows. Several parts may have one role and side.
    pub role: Role,
    /// None for a part in the middle, or a pair that could not be divided.
    pub side: Option<Side>,
    /// Its pixels in rig space, cropped to its art. Never empty.
    pub art: Art,
    /// Whether it is drawn at rest. Alternatives and hidden layers are not.
    pub shown: bool,
    /// Larger is farther. Either every part has one or none has.
    pub depth: Option<f32>,
    /// Normal, add, multiply or screen. Other modes are baked into the parts behind.
    pub blend: Blend,
    /// The index of the part that it shows only on. Its art is already cut to that part's shape at rest.
    pub clip: Option<usize>,
    /// The index of the part that carries it: the one that a part of unknown role touches, or that whose group it is in.
    pub rides: Option<usize>,
    /// The index of the part that it was split from, to be drawn in front of others. It must bend exactly as that does.
    pub piece_of: Option<usize>,
    /// Where the artist marked its joint with a `$pivot` layer.
    pub pivot: Option<[f32; 2]>,
    /// For something that was painted into an arm's layer, where the right hand and the left hold it.
    pub grips: [Option<[f32; 2]>; 2],
    /// Pixels that show at rest.
    pub visible: usize,
    /// Pixels that other parts cover at rest.
    pub hidden: usize,
    /// Pixels whose colour comes from the painting.
    pub from_painting: usize,
}

impl Assembly {
    /// The box of rig space.
    pub fn rect(&self) -> Rect {
        Rect::at(0, 0, self.width, self.height)
    }

    /// The part of this name.
    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// The shown parts, stacked on a clear ground.
    pub fn rest(&self) -> Picture {
        stack::composite(&self.parts, self.rect()).picture
    }

    /// Whether the parts at rest match the painting and cover it. Both are skipped if there is no painting.
    pub fn checks(&self, bars: &Bars) -> Vec<Check> {
        self.report.checks(bars)
    }
}
