//! Writing a rig as a folder that Spine's runtimes load.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tronie_puppet::rig::Rig;
use tronie_puppet::{SpineFiles, SpineVersion};
use tronie_report::{Refusal, Result};

use crate::limits::{self, outside};
use crate::output::{Draft, Target};
use crate::png_file::draft_picture;

/// How a rig is written for Spine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spine {
    /// Of the format. A runtime reads only its own.
    pub version: SpineVersion,
    /// Also write `reference.json`: where Tronie's player puts each vertex, at this many frames a second,
    /// and `reference-physics.json`: the same with the springs swinging.
    pub reference_fps: Option<f32>,
}

impl Spine {
    /// Writes `skeleton.json`, `skeleton.atlas` and its pages into a folder, and gives their paths. None of them may
    /// replace one of the `inputs`.
    ///
    /// # Errors
    /// If the version lacks something that the rig has, or the folder cannot be written. Nothing is written then.
    pub fn write(&self, rig: &Rig, folder: impl AsRef<Path>, inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let too_fast = self.reference_fps.and_then(|fps| outside("reference", fps, limits::REFERENCE_FPS));
        Refusal::unless_empty(too_fast.into_iter().collect())?;
        let folder = folder.as_ref();
        let SpineFiles { skeleton, atlas, pages } = rig.to_spine(self.version)?;
        let frames = |fps| {
            [("reference.json", false), ("reference-physics.json", true)]
                .map(|(name, on)| (name, rig.reference_frames(fps, on)))
        };
        let reference = self.reference_fps.into_iter().flat_map(frames);
        let texts = [("skeleton.json", skeleton), ("skeleton.atlas", atlas)].into_iter().chain(reference);
        let mut drafts =
            Refusal::gather(texts.map(|(name, text)| Target::new(&folder.join(name))?.draft(text.as_bytes())))?;
        let pictures: Vec<_> =
            pages.par_iter().map(|(name, page)| draft_picture(&Target::new(&folder.join(name))?, page)).collect();
        drafts.extend(Refusal::gather(pictures)?);
        let paths = drafts.iter().map(|draft| draft.target.named.clone()).collect();
        Draft::publish_all(drafts, inputs)?;
        Ok(paths)
    }
}
