//! An author's picture of what a joint shows as it bends.

use std::path::Path;

use tronie_layers::{Art, Rect, read_picture};
use tronie_report::{Problem, Result};

use crate::resample::resample;
use crate::{Fit, code};

/// A picture that fills a joint.
#[derive(Clone, Debug)]
pub struct Cap {
    /// The name of the bone that starts at the joint, as it was typed.
    pub bone: String,
    /// In rig pixels.
    art: Art,
    /// Whether it was as large as the painting, and so has its place. Otherwise it lies round the origin.
    is_placed: bool,
}

impl Cap {
    pub(crate) fn read(bone: &str, path: &Path, scale: Fit, space: Rect) -> Result<Self> {
        let given = Art::from(read_picture(path)?);
        let rect = scale.rect(given.rect());
        let is_placed = rect.width().abs_diff(space.width()) <= 1 && rect.height().abs_diff(space.height()) <= 1;
        let is_too_large = !is_placed && (rect.width() > space.width() || rect.height() > space.height());
        let mut art = if is_too_large { Art::default() } else { resample(&given, scale, rect).trimmed() };
        if art.rect().is_empty() {
            let found = if is_too_large { "a picture that is larger than the painting" } else { "a clear picture" };
            let required = "some paint, on a picture as large as the painting or centred on the joint";
            let object = format!("cap {bone}: {}", path.display());
            return Err(Problem::new(code::PART_EDIT, object, found, required, "give another picture").into());
        } else if !is_placed {
            (art.left, art.top) = (art.left - rect.width() as i32 / 2, art.top - rect.height() as i32 / 2);
        }
        Ok(Self { bone: bone.to_owned(), art, is_placed })
    }

    /// Its pixels in rig space, for a joint at this place.
    pub fn at(&self, joint: [f32; 2]) -> Art {
        let [x, y] = joint.map(|at| if self.is_placed { 0 } else { at.round() as i32 });
        Art { left: self.art.left + x, top: self.art.top + y, ..self.art.clone() }
    }
}
