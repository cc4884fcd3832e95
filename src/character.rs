//! A built character.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tronie_eye::Eye;
use tronie_figure::{Figure, FigureSpec, Shot};
use tronie_look::Renderer;
use tronie_motion::face::Expression;
use tronie_puppet::{Overlay, Puppet};
use tronie_raster::Picture;
use tronie_report::{Check, Problem, Refusal, Result};

use crate::scene::Scene;
use crate::source::{BaseModel, Makings, Source};
use crate::{Choice, Kind, code};

/// A character, built once and then drawn any number of times, from any thread. Clones share what is built.
#[derive(Clone)]
pub struct Character {
    name: String,
    pub(crate) place: String,
    files: Vec<PathBuf>,
    pub(crate) built: Built,
    pub(crate) overlays: Vec<Overlay>,
}

/// A character as its kind's own crate has it.
#[derive(Clone)]
pub(crate) enum Built {
    Figure(Arc<Figure>),
    Puppet(Arc<Puppet>),
    Eye(Arc<Eye>),
    Scene(Arc<Scene>),
}

/// Gives the character of a name, which a job would otherwise build for itself.
pub(crate) type Opener<'a> = &'a (dyn Fn(&Path) -> Result<Character> + Sync);

fn build_figure(
    base: &BaseModel,
    spec: &FigureSpec,
    place: &str,
    allowed_folders: &[PathBuf],
    files: &mut Vec<PathBuf>,
) -> Result<Figure> {
    let model = match base {
        BaseModel::Stock(name, hair) => hair
            .map_or_else(|| tronie_stock::model(name), |hair| tronie_stock::model_with_hair(name, hair))
            .expect("every stock name has a model"),
        BaseModel::File(path) => tronie_formats::read_model(path, allowed_folders)?,
    };
    files.extend_from_slice(&model.files);
    let figure = Figure::new(model, spec).map_err(|refusal| refusal.within(place))?;
    files.extend_from_slice(&figure.outfit().files);
    files.extend_from_slice(figure.gear_files());
    Ok(figure)
}

impl Character {
    /// Builds the character of a character file (`.toml`), a model (`.vrm`, `.glb`, `.gltf`), layers (`.psd`, `.psb`,
    /// a folder), a folder that `tronie rig` wrote, or a stock name.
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
        let (place, mut files) = (source.place.clone(), source.files());
        let built = match &source.makings {
            Makings::Figure(base, spec) => {
                Built::Figure(Arc::new(build_figure(base, spec, &place, allowed_folders, &mut files)?))
            }
            Makings::Puppet(makings) => Built::Puppet(Arc::new(makings.build(&place, &mut files)?)),
            Makings::Scene(spec) => {
                let scene = Scene::build(spec, allowed_folders, &mut files);
                Built::Scene(Arc::new(scene.map_err(|refusal| refusal.within(&place))?))
            }
            Makings::Eye(spec) => Built::Eye(Arc::new(Eye::of(spec).map_err(|refusal| refusal.within(&place))?)),
        };
        Ok(Self { name: source.name.clone(), place, files, built, overlays: Vec::new() })
    }

    /// Another character of the same name and files.
    pub(crate) fn with_built(&self, built: Built) -> Self {
        Self { built, ..self.clone() }
    }

    /// The figure, for a job that only figures can do. Any other kind is refused.
    pub(crate) fn figure(&self) -> Result<&Figure> {
        match &self.built {
            Built::Figure(figure) => Ok(figure),
            _ => Err(self.is_not(Kind::Figure)),
        }
    }

    /// The puppet, with its rig and its parts.
    ///
    /// # Errors
    /// If it is of another kind.
    pub fn puppet(&self) -> Result<&Puppet> {
        match &self.built {
            Built::Puppet(puppet) => Ok(puppet),
            _ => Err(self.is_not(Kind::Puppet)),
        }
    }

    /// The eye, which can also give masks, depths and landmarks.
    ///
    /// # Errors
    /// If it is of another kind.
    pub fn eye(&self) -> Result<&Eye> {
        match &self.built {
            Built::Eye(eye) => Ok(eye),
            _ => Err(self.is_not(Kind::Eye)),
        }
    }

    pub(crate) fn is_not(&self, kind: Kind) -> Refusal {
        let one = |kind: Kind| format!("{} {}", if kind == Kind::Eye { "an" } else { "a" }, kind.name());
        let (found, required) = (one(self.kind()), format!("{}, for this", one(kind)));
        Problem::new(code::USAGE, &self.place, found, required, "--help tells what each kind can do").into()
    }

    /// The same puppet, with these drawn over every picture of it.
    ///
    /// # Errors
    /// If there are any, and it is not a puppet.
    pub fn with_overlays(mut self, overlays: &[Overlay]) -> Result<Self> {
        if !overlays.is_empty() {
            self.puppet()?;
        }
        self.overlays = overlays.to_vec();
        Ok(self)
    }

    /// The same puppet, which plays every clip in this wind if there is one: metres a second toward the picture's right.
    ///
    /// # Errors
    /// If there is one, and it is out of range or this is not a puppet with physics.
    pub fn with_wind(mut self, speed: Option<f32>) -> Result<Self> {
        match (&mut self.built, speed) {
            (_, None) => {}
            (Built::Puppet(puppet), Some(speed)) => {
                Arc::make_mut(puppet).set_wind(speed).map_err(|refusal| refusal.within(&self.place))?
            }
            _ => return Err(self.is_not(Kind::Puppet)),
        }
        Ok(self)
    }

    /// The stock name, or the file's stem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is made from.
    pub fn kind(&self) -> Kind {
        match self.built {
            Built::Figure(_) => Kind::Figure,
            Built::Puppet(_) => Kind::Puppet,
            Built::Eye(_) => Kind::Eye,
            Built::Scene(_) => Kind::Scene,
        }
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
        let expression = match &self.built {
            Built::Figure(figure) => figure.expression(name_or_recipe),
            Built::Puppet(puppet) => puppet.expression(name_or_recipe),
            Built::Eye(eye) => eye.expression(name_or_recipe),
            Built::Scene(scene) => scene.expression(name_or_recipe),
        };
        let mut expression = expression.map_err(|refusal| refusal.within(&self.place))?;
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
        let checks = match &self.built {
            Built::Figure(figure) => figure.check(),
            Built::Puppet(puppet) => Ok(puppet.check()),
            Built::Eye(eye) => eye.check(),
            Built::Scene(scene) => scene.check(),
        };
        let checks = checks.map_err(|refusal| refusal.within(&self.place))?;
        Ok(checks.into_iter().map(|check| check.within(&self.place)).collect())
    }

    /// Decodes the textures that the shot sees, on all threads.
    pub(crate) fn prepare(&self, shot: &Shot) -> Result<()> {
        match &self.built {
            Built::Figure(figure) => figure.prepare(shot).map_err(|refusal| refusal.within(&self.place)),
            Built::Puppet(_) | Built::Eye(_) | Built::Scene(_) => Ok(()),
        }
    }
}
