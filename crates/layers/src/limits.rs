//! How much is read. Claims are checked before any pixel is decoded.

use tronie_raster::MAX_PICTURE_SIDE;
use tronie_report::{Problem, Result};

use crate::code;

/// The most pixels in a canvas or in one layer: 8192 by 8192.
pub const MAX_CANVAS_PIXELS: u64 = 1 << 26;
/// The most layers and groups in a document.
pub const MAX_LAYERS: usize = 2048;
/// The most pixels in all the layers and masks of a document.
pub(crate) const MAX_TOTAL_PIXELS: u64 = 1 << 29;
pub(crate) const MAX_NESTING: usize = 24;
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 31;
/// How far from the canvas's corner a layer may start.
pub(crate) const MAX_OFFSET: f64 = 1e6;

pub(crate) fn check_size(object: &str, width: f64, height: f64) -> Result<()> {
    if width.max(height) > f64::from(MAX_PICTURE_SIDE) || width * height > MAX_CANVAS_PIXELS as f64 {
        let required = format!("at most {MAX_PICTURE_SIDE} pixels a side and {MAX_CANVAS_PIXELS} in all");
        return Err(
            Problem::new(code::TOO_LARGE, object, format!("{width}x{height}"), required, "scale it down").into()
        );
    }
    Ok(())
}

pub(crate) fn check_count(things: &str, found: u64, most: u64) -> Result<()> {
    if found > most {
        let (found, required) = (format!("{found} {things}"), format!("at most {most}"));
        return Err(
            Problem::new(code::TOO_LARGE, "", found, required, "merge layers, or scale the picture down").into()
        );
    }
    Ok(())
}
