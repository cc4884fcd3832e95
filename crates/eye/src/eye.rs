//! A built eye.

use tronie_look::TextureMap;
use tronie_motion::Recipe;
use tronie_report::Result;

use crate::anatomy::{Face, Outline};
use crate::frame::Frame;
use crate::hair::Hair;
use crate::palette::Palette;
use crate::render::{Extras, render};
use crate::{EyeSpec, Identity, Pose, Spectrum, View, acting, textures};

/// One person's eye, built once and then drawn in any pose, from any thread.
pub struct Eye {
    pub(crate) identity: Identity,
    pub(crate) spectrum: Spectrum,
    pub(crate) palette: Palette,
    pub(crate) outline: Outline,
    pub(crate) face: Face,
    pub(crate) hair: Hair,
    /// Its colour and its relief.
    pub(crate) iris: [TextureMap; 2],
    pub(crate) wrinkles: TextureMap,
    pub(crate) vessels: TextureMap,
    /// Seeds the unevenness of the skin.
    pub(crate) grain_seed: u32,
    pub(crate) recipes: Vec<(String, Recipe)>,
}

impl Eye {
    /// Builds a person's eye as a camera of a spectrum sees it.
    pub fn new(identity: Identity, spectrum: Spectrum) -> Self {
        let (palette, outline) = (Palette::of(&identity, spectrum), Outline::new(&identity));
        let (wrinkles, (iris, vessels, hair)) = rayon::join(
            || textures::wrinkles(&identity, &outline),
            || {
                std::sync::LazyLock::force(&textures::TILES);
                (textures::iris(&identity, &palette), textures::vessels(&identity), Hair::new(&identity))
            },
        );
        let (face, grain_seed) = (Face::new(&identity), identity.dice("grain").seed() / 2);
        let recipes = acting::stock_recipes();
        Self { identity, spectrum, palette, outline, face, hair, iris, wrinkles, vessels, grain_seed, recipes }
    }

    /// Builds the eye of a character file.
    ///
    /// # Errors
    /// Every recipe that cannot be read.
    pub fn of(spec: &EyeSpec) -> Result<Self> {
        let recipes = acting::recipes(&spec.expressions)?;
        Ok(Self { recipes, ..Self::new(spec.identity(), Spectrum::Visible) })
    }

    /// How far forward of usual the nose, the brow, the cheek and the temple are, in millimetres.
    pub fn face_shape_mm(&self) -> [f32; 4] {
        self.face.shape
    }

    /// The person.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Draws it, with its masks, depths and landmarks.
    pub fn frame(&self, pose: &Pose, view: &View) -> Frame {
        render(self, pose, view, Extras::default())
    }
}
