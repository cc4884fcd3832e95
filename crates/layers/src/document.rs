//! A canvas and its tree of layers, and the picture that they make.

use std::path::{Path, PathBuf};

use tronie_raster::Picture;
use tronie_report::{Problem, Result};

use crate::{Art, Blend, Mask, Rect, Role, Side, depths, files, folder, psd};

/// A layered picture.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Of the canvas.
    pub width: u32,
    /// Of the canvas.
    pub height: u32,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    /// What was in those files and could not be used.
    pub warnings: Vec<Problem>,
}

/// A layer or a group.
#[derive(Clone, Debug)]
pub struct Layer {
    /// As the artist typed it. Names may repeat.
    pub name: String,
    /// Its pixels or its layers.
    pub content: Content,
    /// Its own switch. A hidden group also hides its layers.
    pub hidden: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// How it mixes with what lies behind.
    pub blend: Blend,
    /// Whether it shows only on the nearest unclipped layer behind it.
    pub clipped: bool,
    /// Larger is farther.
    pub depth: Option<f32>,
}

/// What a layer holds.
#[derive(Clone, Debug)]
pub enum Content {
    /// Pixels, with their masks applied.
    Art(Art),
    /// Other layers.
    Group {
        /// From back to front.
        layers: Vec<Layer>,
        /// Whether they blend with what lies behind the group, and not just with each other.
        pass_through: bool,
        /// Where they show.
        masks: Vec<Mask>,
    },
}

impl Document {
    /// Reads a PSD or PSB file with the depths beside it, a folder of layers, or such a folder's manifest.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() || files::has_extension(path, &["json"]) {
            return folder::read(path);
        }
        let mut document = Self::from_psd(&files::read(path)?).map_err(|refusal| refusal.within(path.display()))?;
        document.warnings = document.warnings.into_iter().map(|warning| warning.within(path.display())).collect();
        document.files.push(path.to_owned());
        depths::read_beside(path, &mut document);
        Ok(document)
    }

    /// Reads the bytes of a PSD or PSB file.
    pub fn from_psd(file: &[u8]) -> Result<Self> {
        psd::read(file)
    }

    /// The bytes of a PSD file that holds it, without its depths.
    pub fn to_psd(&self) -> Vec<u8> {
        psd::write(self)
    }

    /// The depths of its layers, as See-through writes them in `NAME.psd.json`.
    pub fn depths_json(&self) -> String {
        depths::to_json(self)
    }

    /// A canvas with an empty layer for each part of a puppet, named and in order, for an artist to paint on.
    pub fn blank_puppet() -> Self {
        let layers = |&role: &Role| {
            let sides = if role.is_paired() { vec![Side::Right.suffix(), Side::Left.suffix()] } else { vec![""] };
            let layer = move |side| Layer::new(format!("{role}{side}"), Art::default());
            sides.into_iter().map(move |side| Layer { hidden: role.is_alternative(), ..layer(side) })
        };
        let roles = Role::ALL.iter().filter(|role| !matches!(role, Role::Background | Role::Eye | Role::Unknown));
        Self { width: 1536, height: 2048, layers: roles.flat_map(layers).collect(), ..Self::default() }
    }

    /// The box of the canvas.
    pub fn canvas(&self) -> Rect {
        Rect::at(0, 0, self.width, self.height)
    }

    /// The picture that the visible layers make.
    pub fn composite(&self) -> Picture {
        let mut canvas = Art::clear(self.canvas());
        lay_all(&self.layers, &mut canvas);
        canvas.picture
    }
}

impl Layer {
    /// A visible, normal layer.
    pub fn new(name: impl Into<String>, art: Art) -> Self {
        let (name, content) = (name.into(), Content::Art(art));
        Self { name, content, hidden: false, opacity: 1.0, blend: Blend::Normal, clipped: false, depth: None }
    }

    /// A visible group that its layers blend through.
    pub fn group(name: impl Into<String>, layers: Vec<Self>) -> Self {
        let content = Content::Group { layers, pass_through: true, masks: Vec::new() };
        Self { content, ..Self::new(name, Art::default()) }
    }

    /// The box of all its pixels.
    pub fn rect(&self) -> Rect {
        match &self.content {
            Content::Art(art) => art.rect(),
            Content::Group { layers, .. } => layers.iter().map(Self::rect).fold(Rect::default(), Rect::join),
        }
    }

    /// What it shows by itself within a box, before its opacity and blend mode.
    pub fn flattened(&self, within: Rect) -> Art {
        let rect = self.rect().meet(within);
        match &self.content {
            Content::Art(art) => art.within(rect),
            Content::Group { layers, masks, .. } => {
                let mut art = Art::clear(rect);
                lay_all(layers, &mut art);
                for mask in masks {
                    art.fade(|x, y| mask.at(x, y));
                }
                art
            }
        }
    }
}

fn lay_all(layers: &[Layer], canvas: &mut Art) {
    for run in layers.chunk_by(|_, next| next.clipped).filter(|run| !run[0].hidden) {
        let (base, clipped) = (&run[0], run[1..].iter().filter(|layer| !layer.hidden).collect::<Vec<_>>());
        match &base.content {
            Content::Art(art) if clipped.is_empty() => canvas.lay(art, base.blend, base.opacity),
            Content::Group { layers, pass_through: true, masks }
                if clipped.is_empty() || layers.iter().any(|layer| layer.blend != Blend::Normal) =>
            {
                let mut laid = canvas.within(base.rect().meet(canvas.rect()));
                lay_all(layers, &mut laid);
                for layer in clipped {
                    let (shape, mut art) = (base.flattened(laid.rect()), layer.flattened(laid.rect()));
                    art.fade(|x, y| shape.at(x, y)[3]);
                    laid.tint(&art, layer.blend, layer.opacity);
                }
                let share = |x, y| masks.iter().fold(base.opacity, |s, mask| s * f32::from(mask.at(x, y)) / 255.0);
                cross_fade(canvas, &laid, share);
            }
            _ => {
                let mut art = base.flattened(canvas.rect());
                for layer in clipped {
                    art.tint(&layer.flattened(art.rect()), layer.blend, layer.opacity);
                }
                canvas.lay(&art, base.blend, base.opacity);
            }
        }
    }
}

/// Moves each pixel of the canvas a share of the way to other art.
fn cross_fade(canvas: &mut Art, to: &Art, share: impl Fn(i32, i32) -> f32) {
    let rect = to.rect();
    for y in rect.rows() {
        for ((x, from), to) in rect.columns().zip(canvas.row_mut(rect, y)).zip(to.row(rect, y)) {
            let share = share(x, y);
            let (kept, taken) = (f32::from(from[3]) * (1.0 - share), f32::from(to[3]) * share);
            let alpha = kept + taken;
            let channel = |c: usize| ((f32::from(from[c]) * kept + f32::from(to[c]) * taken) / alpha + 0.5) as u8;
            *from = [channel(0), channel(1), channel(2), (alpha + 0.5) as u8];
        }
    }
}
