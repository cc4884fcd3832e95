//! A figure as a PSD, with the files that go beside it.

use std::path::PathBuf;

use tronie_figure::Layered;
use tronie_motion::Travel;
use tronie_report::{Refusal, Result};

use crate::output::{Draft, Target};
use crate::png_file::draft_picture;
use crate::{Character, Performance, limits};

/// The height of the canvas that `tronie export` writes.
const EXPORT_HEIGHT: u32 = 2048;

impl Character {
    /// A figure from the front in layers, on a canvas of this height, with its painting and its true joints.
    ///
    /// # Errors
    /// If it is not a figure, or the height is not from 64 to 4096.
    pub fn layered(&self, height: u32) -> Result<Layered> {
        check(0.0, height)?;
        self.figure()?.layered(height)
    }
}

impl Performance<'_> {
    /// As [`Character::layered`], in the pose of one moment.
    ///
    /// # Errors
    /// If it is not a figure's, or the time or the height is out of range.
    pub fn layered(&mut self, time_s: f32, height: u32) -> Result<Layered> {
        check(time_s, height)?;
        self.figure_mut()?.layered(time_s, height)
    }
}

fn check(time_s: f32, height: u32) -> Result<()> {
    let problems = [limits::outside("time", time_s, limits::TIME_S), limits::outside("height", height, 64..=4096)];
    Refusal::unless_empty(problems.into_iter().flatten().collect())
}

/// Writes a figure's layers, at any moment of a clip. Returns the size of the PSD, and the paths of its painting, depths and joints.
pub(crate) fn write_psd(
    character: &Character,
    moment: Option<&(String, f32)>,
    target: &Target,
) -> Result<(usize, Vec<PathBuf>)> {
    let (mut inputs, path) = (character.files().to_vec(), &target.named);
    let layered = match moment {
        None => character.layered(EXPORT_HEIGHT)?,
        Some((clip, time_s)) => {
            let mut performance = character.perform(Some(clip), Travel::InPlace)?;
            inputs.extend_from_slice(performance.files());
            performance.layered(*time_s, EXPORT_HEIGHT)?
        }
    };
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
    Draft::publish_all(drafts, &inputs)?;
    Ok((psd.len(), others))
}
