//! Picture files to pixels.

mod ktx;

use std::fmt::Display;
use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader};
use tronie_report::{Problem, Result, code};

use self::ktx::Ktx;
use crate::Picture;

/// The longest side of a picture that is read, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 16_384;
/// The most pixels in a picture that is read: 8192 by 8192.
const MAX_PICTURE_PIXELS: u32 = 1 << 26;

fn unreadable(cause: impl Display) -> Problem {
    Problem::new(code::IMAGE_UNREADABLE, "", cause, "a whole PNG, JPEG, WebP or KTX2 file", "save the picture again")
}

fn too_large(claim: impl Display) -> Problem {
    let required = format!("at most {MAX_PICTURE_SIDE} pixels a side and {MAX_PICTURE_PIXELS} in all");
    Problem::new(code::TOO_LARGE, "", claim, required, "scale it down")
}

fn explain(error: ImageError) -> Problem {
    if matches!(error, ImageError::Limits(_)) { too_large("a header that claims more") } else { unreadable(error) }
}

fn reader(file: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    Ok(ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(unreadable)?)
}

/// Width and height from the header alone, refused if past the limits or if the file stops early.
pub(crate) fn measure(file: &[u8]) -> Result<(u32, u32)> {
    let (width, height) = match Ktx::open(file)? {
        Some(ktx) => ktx.size(),
        None => reader(file)?.into_dimensions().map_err(explain)?,
    };
    if width.max(height) > MAX_PICTURE_SIDE || width * height > MAX_PICTURE_PIXELS {
        Err(too_large(format!("{width}x{height}")).into())
    } else if width * height == 0 {
        Err(unreadable("a picture with no pixels").into())
    } else if !reaches_its_end(file) {
        Err(unreadable("a file that is cut short").into())
    } else {
        Ok((width, height))
    }
}

/// Decoding may come much later or never, and the JPEG decoder fills in what is missing without a word.
fn reaches_its_end(file: &[u8]) -> bool {
    let holds = |bytes: &[u8], mark: &[u8]| bytes.windows(mark.len()).rev().any(|window| window == mark);
    match (image::guess_format(file), file) {
        (Ok(ImageFormat::Png), _) => holds(file, b"IEND"),
        (Ok(ImageFormat::WebP), [_, _, _, _, a, b, c, d, rest @ ..]) => {
            u32::from_le_bytes([*a, *b, *c, *d]) as usize <= rest.len()
        }
        (Ok(ImageFormat::Jpeg), [_, _, segments @ ..]) => {
            // Segments before the first scan are skipped, since a thumbnail in one has its own end mark.
            let mut rest = segments;
            while let [0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = *rest {
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
            }
            holds(rest, &[0xff, 0xd9])
        }
        _ => true,
    }
}

impl Picture {
    /// Reads the bytes of a picture file, whose format is told from its content.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let (width, height) = measure(file)?;
        let bytes = match Ktx::open(file)? {
            Some(ktx) => ktx.rgba()?,
            None => reader(file)?.decode().map_err(explain)?.into_rgba8().into_raw(),
        };
        if bytes.len() != width as usize * height as usize * 4 {
            return Err(unreadable("pixels that do not fill the size in the header").into());
        }
        let pixels = bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
        Ok(Self { width, height, pixels })
    }
}

#[cfg(test)]
mod tests;
