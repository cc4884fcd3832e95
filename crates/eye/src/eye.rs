//! A built eye.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use tronie_look::TextureMap;
use tronie_motion::Recipe;
use tronie_raster::Picture;
use tronie_report::Result;

use crate::anatomy::{Anatomy, Face, Outline};
use crate::frame::Frame;
use crate::hair::Hair;
use crate::memo::Memo;
use crate::palette::Palette;
use crate::plan::Wanted;
use crate::posed::Posed;
use crate::render::{Extras, Projection, render};
use crate::take::Staging;
use crate::{Brow, EyeSpec, Identity, Landmarks, Lashes, Plan, Pose, Runner, Sclera, Spectrum, View, acting, textures};

/// One person's eye, built once and then drawn in any pose, from any thread.
pub struct Eye {
    pub(crate) identity: Identity,
    pub(crate) spectrum: Spectrum,
    pub(crate) palette: Palette,
    pub(crate) outline: Outline,
    pub(crate) face: Face,
    pub(crate) hair: Arc<Hair>,
    /// Its colour and its relief.
    pub(crate) iris: [TextureMap; 2],
    pub(crate) wrinkles: TextureMap,
    pub(crate) vessels: TextureMap,
    /// Seeds the unevenness of the skin.
    pub(crate) grain_seed: u32,
    pub(crate) recipes: Vec<(String, Recipe)>,
}

impl Eye {
    /// Builds a person's eye as a camera of a spectrum sees it. What they share with one just built is not made again.
    pub fn new(identity: Identity, spectrum: Spectrum) -> Self {
        static WRINKLES: Memo<Identity, TextureMap> = Memo::new(2);
        static VESSELS: Memo<Identity, TextureMap> = Memo::new(2);
        static HAIR: Memo<Identity, Arc<Hair>> = Memo::new(2);
        let (palette, outline) = (Palette::of(&identity, spectrum), Outline::new(&identity));
        // Each part is made from a person who has only what it reads of this one.
        let (Identity { seed, age, opening, fold, lashes, brow, sclera, .. }, stock) = (identity, Identity::default());
        let lids = Identity { seed, age, opening, fold, ..stock };
        let white = Identity { seed, sclera: Sclera { color: stock.sclera.color, ..sclera }, ..stock };
        let (lashes, brow) = (Lashes { color: stock.lashes.color, ..lashes }, Brow { color: stock.brow.color, ..brow });
        let (wrinkles, (iris, vessels, hair)) = rayon::join(
            || WRINKLES.get(lids, |lids| textures::wrinkles(lids, &outline)),
            || {
                LazyLock::force(&textures::TILES);
                let hair = HAIR.get(Identity { lashes, brow, ..lids }, |person| Arc::new(Hair::new(person)));
                (textures::iris(&identity, &palette), VESSELS.get(white, textures::vessels), hair)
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

    /// Such frames from a GPU, which is given them all before any is waited for.
    ///
    /// # Errors
    /// The runner's.
    pub fn frames_on(&self, runner: &dyn Runner, shots: &[(Pose, View)]) -> Result<Vec<Frame>> {
        let plan = |(pose, view): &(Pose, View)| {
            let staging = Staging { pose: *pose, view: view.clone(), era: None, time_s: 0.0 };
            let (posed, projection) = (Posed::of(self, pose), Projection::new(&view.camera, self.identity.side));
            let landmarks = Landmarks::new(&Anatomy::new(self, pose), &posed.grid, &projection);
            (Plan::new(self, &posed, &staging, Wanted::Frame), landmarks)
        };
        let (plans, landmarks): (Vec<_>, Vec<_>) = shots.par_iter().map(plan).unzip();
        let frames = runner.run(&plans)?.into_par_iter().chunks(2).zip(landmarks).zip(shots);
        let frame = |((mut read, landmarks), (_, view)): ((Vec<Picture>, Landmarks), &(Pose, View))| {
            let frame = Frame { picture: read.remove(0), ..Frame::labelled(read.remove(0)) };
            Frame { landmarks: landmarks.seen_in(&frame, view.camera.pixels_per_mm), ..frame }
        };
        Ok(frames.map(frame).collect())
    }
}
