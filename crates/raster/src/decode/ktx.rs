//! KTX2 files: Basis Universal's ETC1S and UASTC, and plain 8-bit RGB and RGBA. Only the largest level is read.

use std::io::Read;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use ktx2::{Format, Header, LevelIndex, SupercompressionScheme as Scheme};
use tronie_report::{Problem, Result, code};

use super::unreadable;

/// A file whose header describes one flat picture.
pub struct Ktx<'a> {
    file: &'a [u8],
    header: Header,
    level: &'a [u8],
    inflated_len: u64,
}

impl<'a> Ktx<'a> {
    /// None for a file of another format.
    pub fn open(file: &'a [u8]) -> Result<Option<Self>> {
        if !file.starts_with(&ktx2::MAGIC) {
            return Ok(None);
        }
        // The library's whole-file reader overflows on a damaged format descriptor, which is not needed here.
        let short = || unreadable("a file that is cut short");
        let (header, rest) = file.split_first_chunk().ok_or_else(short)?;
        let header = Header::from_bytes(header).map_err(unreadable)?;
        let index = LevelIndex::from_bytes(rest.first_chunk().ok_or_else(short)?);
        let level = file.get(index.byte_offset as usize..).and_then(|rest| rest.get(..index.byte_length as usize));
        let ktx = Self { file, header, level: level.ok_or_else(short)?, inflated_len: index.uncompressed_byte_length };
        if header.pixel_depth > 0 || header.layer_count > 1 || header.face_count > 1 {
            return Err(unreadable("a KTX2 array, cube or volume").into());
        }
        let known_scheme = matches!(header.supercompression_scheme, None | Some(Scheme::BasisLZ | Scheme::Zstandard));
        if !known_scheme || header.format.is_some() && ktx.channels().is_none() {
            return Err(unreadable("a KTX2 file that is not ETC1S, UASTC or 8-bit RGB").into());
        }
        // Memory is set aside for whatever length a level claims. None needs more than four bytes a texel.
        let (width, height) = ktx.size();
        let most = (u64::from(width) + 3).saturating_mul(u64::from(height) + 3).saturating_mul(4);
        let claim = ktx.inflated_len;
        if claim > most {
            let (found, required) = (format!("{claim} bytes for {width}x{height}"), format!("at most {most} bytes"));
            return Err(Problem::new(code::TOO_LARGE, "", found, required, "save the picture again").into());
        }
        Ok(Some(ktx))
    }

    pub fn size(&self) -> (u32, u32) {
        (self.header.pixel_width, self.header.pixel_height)
    }

    /// Bytes in a texel, if texels are stored plainly.
    fn channels(&self) -> Option<usize> {
        match self.header.format? {
            Format::R8G8B8_UNORM | Format::R8G8B8_SRGB => Some(3),
            Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB => Some(4),
            _ => None,
        }
    }

    pub fn rgba(&self) -> Result<Vec<u8>> {
        let Some(channels) = self.channels() else {
            let rgba = Transcoder::new(self.file).and_then(|t| t.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE));
            return Ok(rgba.map_err(|_| unreadable("Basis Universal data that does not decode"))?);
        };
        let mut inflated = Vec::new();
        let texels = if self.header.supercompression_scheme == Some(Scheme::Zstandard) {
            let stream = ruzstd::StreamingDecoder::new(self.level).map_err(unreadable)?;
            stream.take(self.inflated_len).read_to_end(&mut inflated).map_err(unreadable)?;
            &inflated
        } else {
            self.level
        };
        Ok(texels.chunks_exact(channels).flat_map(|t| [t[0], t[1], t[2], t.get(3).copied().unwrap_or(255)]).collect())
    }
}
