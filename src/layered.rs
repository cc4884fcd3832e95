//! A figure as a PSD, with the files that go beside it.

use std::path::PathBuf;

use tronie_figure::Layered;
use tronie_report::Result;

use crate::output::{Draft, Target};
use crate::png_file::draft_picture;
use crate::{Character, limits};

/// The height of the canvas that `tronie export` writes.
const EXPORT_HEIGHT: u32 = 2048;

impl Character {
    /// A figure from the front in layers, on a canvas of this height, with its painting and its true joints.
    ///
    /// # Errors
    /// If it is not a figure, or the height is not from 64 to 4096.
    pub fn layered(&self, height: u32) -> Result<Layered> {
        limits::outside("height", height, 64..=4096)
            .map_or_else(|| self.figure()?.layered(height), |problem| Err(problem.into()))
    }
}

/// Writes a figure's layers. Returns the size of the PSD, and the paths of its painting, depths and joints.
pub(crate) fn write_psd(character: &Character, target: &Target) -> Result<(usize, Vec<PathBuf>)> {
    let (layered, path) = (character.layered(EXPORT_HEIGHT)?, &target.named);
    let beside = |ending: &str| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(ending);
        path.with_file_name(name)
    };
    let others = vec![beside("_painting.png"), path.with_added_extension("json"), beside("_keypoints.json")];
    let psd = layered.document.to_psd();
    let drafts = vec![
        target.draft(&psd)?,
        draft_picture(&Target::new(&others[0])?, &layered.painting)?,
        Target::new(&others[1])?.draft(layered.document.depths_json().as_bytes())?,
        Target::new(&others[2])?.draft(layered.keypoints_json().as_bytes())?,
    ];
    Draft::publish_all(drafts, character.files())?;
    Ok((psd.len(), others))
}
