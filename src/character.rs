//! A built character.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_figure::{Expression, Figure, Shot};
use tronie_look::Renderer;
use tronie_raster::Picture;
use tronie_report::{Check, Result};

use crate::source::{BaseModel, Source};

/// What a character is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A VRM, GLB or glTF model, or a stock base.
    #[default]
    Figure,
}

/// A character, built once and then drawn any number of times, from any thread.
pub struct Character {
    name: String,
    place: String,
    files: Vec<PathBuf>,
    pub(crate) figure: Figure,
}

impl Character {
    /// Builds the character of a character file (`.toml`), a model (`.vrm`, `.glb`, `.gltf`) or a stock name.
    ///
    /// # Errors
    /// Every problem with the files.
    pub fn open(character: impl AsRef<Path>) -> Result<Self> {
        Self::open_allowing(character, &[])
    }

    /// Like [`Character::open`], but the model may also read buffers and textures from these folders.
    ///
    /// # Errors
    /// Every problem with the files.
    pub fn open_allowing(character: impl AsRef<Path>, allowed_folders: &[PathBuf]) -> Result<Self> {
        Self::build(&Source::find(character.as_ref())?, allowed_folders)
    }

    pub(crate) fn build(source: &Source, allowed_folders: &[PathBuf]) -> Result<Self> {
        let model = match &source.base {
            BaseModel::Stock(name, hair) => hair
                .map_or_else(|| tronie_stock::model(name), |hair| tronie_stock::model_with_hair(name, hair))
                .expect("every stock name has a model"),
            BaseModel::File(path) => tronie_formats::read_model(path, allowed_folders)?,
        };
        let files = [source.files(), model.files.clone()].concat();
        let figure = Figure::new(model, &source.spec).map_err(|refusal| refusal.within(&source.place))?;
        Ok(Self { name: source.name.clone(), place: source.place.clone(), files, figure })
    }

    /// The stock name, or the file's stem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is made from.
    pub fn kind(&self) -> Kind {
        Kind::Figure
    }

    /// Every file that it was built from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The expression of a name, such as `joy`, or of a recipe, such as `happy:0.5; blinkLeft:1`.
    /// Terms that this character cannot act are in the result's `missing`.
    ///
    /// # Errors
    /// If the name is unknown or the recipe cannot be read.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        let mut expression = self.figure.expression(name_or_recipe).map_err(|refusal| refusal.within(&self.place))?;
        expression.missing = expression.missing.into_iter().map(|problem| problem.within(&self.place)).collect();
        Ok(expression)
    }

    /// Draws the character alone. For many pictures, [`draw`](crate::draw) with one [`Renderer`] is faster.
    ///
    /// # Errors
    /// If the shot is outside the [`limits`](crate::limits), or a texture in view cannot be decoded.
    pub fn draw(&self, expression: &Expression, shot: &Shot) -> Result<Picture> {
        crate::draw(&mut Renderer::default(), &[(self, expression)], shot)
    }

    /// Measures whether the face reads, and whether any expression breaks it.
    ///
    /// # Errors
    /// If one of its own expressions cannot be made, or a texture in view cannot be decoded.
    pub fn check(&self) -> Result<Vec<Check>> {
        let checks = self.figure.check().map_err(|refusal| refusal.within(&self.place))?;
        Ok(checks.into_iter().map(|check| check.within(&self.place)).collect())
    }

    /// Decodes the textures that the shot sees, on all threads.
    pub(crate) fn prepare(&self, shot: &Shot) -> Result<()> {
        self.figure.prepare(shot).map_err(|refusal| refusal.within(&self.place))
    }
}
