//! What Tronie has, and what it made of a character, as data for people and programs that cannot see a picture.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use tronie_figure::base::{ColorSource, Surface};
use tronie_figure::wardrobe::file::stock;
use tronie_figure::{Figure, STOCK_EXPRESSIONS};
use tronie_formats::VrmVersion;
use tronie_look::Class;
use tronie_motion::face::Control;
use tronie_report::{Problem, Refusal, Result};

use crate::character::Built;
use crate::{Character, Kind, Measurements, PuppetDetails};

/// What `tronie inspect` prints with no character.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// The characters that need no file.
    pub stock: Vec<StockCharacter>,
    /// The stock pieces and outfits that a figure can wear.
    pub pieces: Vec<&'static str>,
    /// The stock weapons and shields.
    pub gear: Vec<&'static str>,
    /// The stock heraldic designs.
    pub designs: Vec<&'static str>,
    /// The expressions that every character plays.
    pub expressions: Vec<&'static str>,
    /// The `#rrggbb` of each class in the class pass.
    pub classes: BTreeMap<&'static str, String>,
}

/// A character that needs no file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StockCharacter {
    /// It goes wherever a character does.
    pub name: &'static str,
    /// What it is made from.
    pub kind: Kind,
}

fn class_legend() -> BTreeMap<&'static str, String> {
    let entry = |class: Class| {
        let [r, g, b] = class.color();
        (class.name(), format!("#{r:02x}{g:02x}{b:02x}"))
    };
    Class::ALL.map(entry).into()
}

impl Default for Catalogue {
    fn default() -> Self {
        Self {
            stock: (tronie_stock::NAMES.iter().chain(crate::cast::CAST.iter().map(|(name, _)| name)))
                .map(|&name| StockCharacter {
                    name,
                    kind: if name == crate::eye::STOCK { Kind::Eye } else { Kind::Figure },
                })
                .chain([StockCharacter { name: crate::puppet::STOCK_PUPPET, kind: Kind::Puppet }])
                .collect(),
            pieces: stock::PIECES.iter().map(|(name, _)| *name).collect(),
            gear: tronie_figure::wardrobe::gear::STOCK.iter().map(|(name, _)| *name).collect(),
            designs: stock::DESIGNS.iter().map(|(name, _)| *name).collect(),
            expressions: STOCK_EXPRESSIONS.to_vec(),
            classes: class_legend(),
        }
    }
}

/// What `tronie inspect` prints of a character.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The stock name, or the file's stem.
    pub name: String,
    /// What it is made from.
    pub kind: Kind,
    /// Every file that it was built from.
    pub files: Vec<String>,
    /// What only its kind has.
    #[serde(flatten)]
    pub details: Details,
    /// The `#rrggbb` of each class in the class pass.
    pub classes: BTreeMap<&'static str, String>,
    /// Each feature of a face that controls move, and whether it was found.
    pub features: BTreeMap<&'static str, bool>,
    /// The face controls.
    pub controls: Vec<ControlRow>,
    /// The names that it can act.
    pub expressions: Vec<String>,
    /// The terms of those expressions that it cannot act, and what was guessed in building it.
    pub warnings: Vec<Problem>,
}

/// What only one kind of character has.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Details {
    /// A figure's.
    Figure(Box<FigureDetails>),
    /// A puppet's.
    Puppet(Box<PuppetDetails>),
    /// An eye's.
    Eye(Box<crate::EyeDetails>),
    /// A scene's.
    Scene(crate::SceneDetails),
}

/// What `tronie inspect` prints of a figure alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FigureDetails {
    /// `0.x` or `1.0`, if the model has VRM data.
    pub vrm: Option<&'static str>,
    /// The author and licence fields, exactly as a VRM file has them.
    pub meta: serde_json::Map<String, serde_json::Value>,
    /// From the lowest point that is drawn to the highest, hair included, in metres.
    pub height_m: f32,
    /// Its proportions without hair, if it is a humanoid that stands upright.
    pub measurements: Option<Measurements>,
    /// Of all surfaces.
    pub vertices: usize,
    /// Of all surfaces.
    pub triangles: usize,
    /// Joints in the skeleton.
    pub joints: usize,
    /// The model's name for each humanoid bone that it has, by VRM 1.0 name.
    pub bones: BTreeMap<&'static str, String>,
    /// The surface table.
    pub surfaces: Vec<SurfaceRow>,
    /// The model's own shapes, whose tails can be the terms of a recipe.
    pub shapes: Vec<String>,
    /// The names of the clips that it plays.
    pub clips: Vec<String>,
}

/// One face control, which can be a term of a recipe.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ControlRow {
    /// `_L` or `_R` may be added, for one side.
    pub name: &'static str,
    /// Its least and greatest weight.
    pub range: [f32; 2],
    /// What it does.
    pub about: &'static str,
    /// This face has the feature that it moves.
    pub available: bool,
}

/// One row of the surface table. A character file can override it under `[surfaces]`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SurfaceRow {
    /// Unique in the character.
    pub name: String,
    /// What it is.
    pub class: Class,
    /// Why, in short phrases.
    pub evidence: Vec<String>,
    /// How many it has.
    pub triangles: usize,
    /// It is never drawn.
    pub hidden: bool,
    /// Its texture already holds light and shade.
    pub painted_shading: bool,
    /// Where its colour comes from.
    pub color_source: ColorSource,
}

impl SurfaceRow {
    fn of(surface: &Surface) -> Self {
        Self {
            name: surface.name.clone(),
            class: surface.class,
            evidence: surface.evidence.clone(),
            triangles: surface.triangles.len(),
            hidden: surface.hidden,
            painted_shading: surface.painted_shading,
            color_source: surface.color_source,
        }
    }
}

impl FigureDetails {
    fn of(figure: &Figure) -> Self {
        let base = figure.base();
        let drawn = base.surfaces.iter().filter(|surface| !surface.hidden);
        let heights = drawn.flat_map(|surface| &base.vertices.positions[surface.vertices.clone()]).map(|at| at.y);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        let joints = base.skeleton.joints();
        let bones = base.skeleton.humanoid().into_iter().flat_map(|humanoid| humanoid.bones());
        let mut seen = HashSet::new();
        Self {
            vrm: base.avatar.as_ref().map(|avatar| match avatar.version {
                VrmVersion::Zero => "0.x",
                VrmVersion::One => "1.0",
            }),
            meta: base.avatar.as_ref().map(|avatar| avatar.meta.clone()).unwrap_or_default(),
            height_m: (high - low).max(0.0),
            measurements: figure.measurements(),
            vertices: base.vertices.positions.len(),
            triangles: base.surfaces.iter().map(|surface| surface.triangles.len()).sum(),
            joints: joints.len(),
            bones: bones.map(|(bone, joint)| (bone.name(), joints[joint].name.clone())).collect(),
            surfaces: base.surfaces.iter().map(SurfaceRow::of).collect(),
            shapes: base.shapes.iter().map(|shape| &shape.name).filter(|name| seen.insert(*name)).cloned().collect(),
            clips: figure.clip_names().into_iter().map(str::to_owned).collect(),
        }
    }
}

fn control_rows(available: impl Fn(Control) -> bool) -> Vec<ControlRow> {
    let row = |control: &Control| ControlRow {
        name: control.name(),
        range: [control.least(), 1.0],
        about: control.about(),
        available: available(*control),
    };
    Control::ALL.iter().map(row).collect()
}

impl Character {
    /// Its surfaces or parts, bones, face controls and expressions.
    ///
    /// # Errors
    /// If one of its own expressions cannot be made.
    pub fn inspect(&self) -> Result<Inspection> {
        let (details, features, controls, expressions, guessed) = match &self.built {
            Built::Figure(figure) => (
                Details::Figure(Box::new(FigureDetails::of(figure))),
                figure.features().collect(),
                control_rows(|control| figure.has_control(control)),
                figure.expression_names(),
                &[][..],
            ),
            Built::Puppet(puppet) => (
                Details::Puppet(Box::new(puppet.details())),
                puppet.features().into(),
                control_rows(|control| puppet.has_control(control)),
                puppet.expression_names(),
                puppet.warnings(),
            ),
            Built::Scene(scene) => {
                (Details::Scene(scene.details()), Default::default(), Vec::new(), STOCK_EXPRESSIONS.to_vec(), &[][..])
            }
            Built::Eye(eye) => (
                Details::Eye(Box::new(crate::EyeDetails::of(eye))),
                [("brows", true), ("lids", true), ("irises", true), ("mouth", false)].into(),
                control_rows(tronie_eye::Eye::has_control),
                eye.expression_names(),
                &[][..],
            ),
        };
        let acted = Refusal::gather(expressions.iter().map(|name| self.expression(name)))?;
        Ok(Inspection {
            name: self.name().to_owned(),
            kind: self.kind(),
            files: self.files().iter().map(|path| path.display().to_string()).collect(),
            details,
            classes: if self.kind() == Kind::Eye { crate::eye::class_legend() } else { class_legend() },
            features,
            controls,
            expressions: expressions.into_iter().map(str::to_owned).collect(),
            warnings: guessed
                .iter()
                .cloned()
                .chain(acted.into_iter().flat_map(|expression| expression.missing))
                .collect(),
        })
    }
}
