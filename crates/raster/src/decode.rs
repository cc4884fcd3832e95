//! Picture files to pixels.

use std::io::Cursor;

use image::ImageReader;
use tronie_report::{Code, Problem, Result};

use crate::Picture;

/// The longest side of a picture that is read, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(Code::ImageUnreadable, "", cause, "a whole PNG, JPEG, WebP or KTX2 file", "save the picture again")
}

fn reader(file: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(unreadable)?;
    reader.no_limits();
    Ok(reader)
}

/// Width and height from the header alone, refused if past the limit.
pub(crate) fn measure(file: &[u8]) -> Result<(u32, u32)> {
    let (width, height) = reader(file)?.into_dimensions().map_err(unreadable)?;
    if width.max(height) > MAX_PICTURE_SIDE {
        let required = format!("at most {MAX_PICTURE_SIDE} pixels a side");
        return Err(Problem::new(Code::TooLarge, "", format!("{width}x{height}"), required, "scale it down").into());
    }
    Ok((width, height))
}

impl Picture {
    /// Reads the bytes of a picture file, whose format is told from its content.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let (width, height) = measure(file)?;
        let bytes = reader(file)?.decode().map_err(unreadable)?.into_rgba8().into_raw();
        Ok(Self { width, height, pixels: bytemuck::cast_vec(bytes) })
    }
}
