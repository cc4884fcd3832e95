//! Writing PNG files from strips of rows that are compressed apart, on any thread.
//!
//! An encoder that takes rows in order would leave other cores idle for a sixth of a sheet's time. So each strip is
//! its own deflate block (RFC 1951), padded to a whole byte, and the blocks are joined into one zlib stream
//! (RFC 1950). Strips are cut by size alone, so the bytes do not depend on the number of threads.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use png::{ColorType, Encoder, Writer, chunk};
use rayon::prelude::*;
use tronie_raster::Picture;
use tronie_report::Result;

use crate::output::{Draft, Target};

/// Enough to make a block's 53 bytes of code table negligible.
const STRIP_BYTES: usize = 1 << 19;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// The length of an empty stored block, and its complement.
const NO_BYTES: [u8; 4] = [0, 0, 0xff, 0xff];
const FILTER_NONE: u8 = 0;
/// On sheets Paeth's filter takes a tenth longer and saves a twentieth of the size.
const FILTER_UP: u8 = 2;

/// Some rows, filtered and compressed.
pub(crate) struct Strip {
    blocks: Vec<u8>,
    /// Of the filtered rows.
    adler: u32,
    length: usize,
}

impl Strip {
    fn new(rows: &[u8], above: Option<&[u8]>, row_bytes: usize) -> Self {
        const IN_MEMORY: &str = "writing to memory cannot fail";
        let mut compressor = fdeflate::Compressor::new(Vec::with_capacity(rows.len() / 2)).expect(IN_MEMORY);
        let mut filtered = vec![0; 1 + row_bytes];
        let rows_above = std::iter::once(above).chain(rows.chunks_exact(row_bytes).map(Some));
        for (row, above) in rows.chunks_exact(row_bytes).zip(rows_above) {
            filtered[0] = if above.is_some() { FILTER_UP } else { FILTER_NONE };
            match above {
                Some(above) => {
                    filtered[1..].iter_mut().zip(row).zip(above).for_each(|((f, r), a)| *f = r.wrapping_sub(*a))
                }
                None => filtered[1..].copy_from_slice(row),
            }
            compressor.write_data(&filtered).expect(IN_MEMORY);
        }
        Self::from_stream(compressor.finish().expect(IN_MEMORY), rows.len() + rows.len() / row_bytes)
    }

    /// Opens up fdeflate's stream: a zlib header, one final block whose last bit is set, zero padding and a checksum.
    fn from_stream(mut blocks: Vec<u8>, length: usize) -> Self {
        let adler = u32::from_be_bytes(*blocks.last_chunk().expect("a zlib stream ends in its checksum"));
        blocks.truncate(blocks.len() - 4);
        blocks.drain(..ZLIB_HEADER.len());
        // The block is no longer the last. An empty stored block follows it, which brings the stream to a whole byte;
        // its header is three zero bits, for which the padding may have room.
        blocks[0] &= !1;
        if blocks[blocks.len() - 1].leading_zeros() < 3 {
            blocks.push(0);
        }
        blocks.extend(NO_BYTES);
        Self { blocks, adler, length }
    }

    /// The Adler-32 checksum of what had the checksum `before`, followed by this strip.
    fn adler_after(&self, before: u32) -> u32 {
        const MODULUS: u64 = 65_521;
        let [[sum, sums], [own_sum, own_sums]] = [before, self.adler].map(|a| [a & 0xffff, a >> 16].map(u64::from));
        // Each sum starts at 1, so the strip's bytes now start from `sum - 1` higher.
        let rise = sum + MODULUS - 1;
        ((((sums + own_sums + rise * self.length as u64) % MODULUS) << 16) | ((own_sum + rise) % MODULUS)) as u32
    }
}

/// Compresses whole rows, which may go anywhere in a picture.
pub(crate) fn compress(rows: &[u8], row_bytes: usize) -> Vec<Strip> {
    let strip_bytes = STRIP_BYTES.next_multiple_of(row_bytes);
    let strip = |(index, strip): (usize, &[u8])| {
        Strip::new(strip, rows[..index * strip_bytes].rchunks_exact(row_bytes).next(), row_bytes)
    };
    rows.par_chunks(strip_bytes).enumerate().map(strip).collect()
}

fn stream_end(adler: u32) -> Vec<u8> {
    const FINAL_STORED_BLOCK: u8 = 1;
    [&[FINAL_STORED_BLOCK][..], &NO_BYTES, &adler.to_be_bytes()].concat()
}

/// The data of a whole picture, or of one frame of an animation.
pub(crate) fn zlib_stream(rows: &[u8], row_bytes: usize) -> Vec<u8> {
    let strips = compress(rows, row_bytes);
    let end = stream_end(strips.iter().fold(1, |adler, strip| strip.adler_after(adler)));
    let blocks = strips.iter().map(|strip| &strip.blocks[..]);
    [&ZLIB_HEADER[..]].into_iter().chain(blocks).chain([&end[..]]).collect::<Vec<_>>().concat()
}

/// Writes an RGBA picture whose first chunk after the header names the `software`.
pub(crate) fn write_signed_png(file: impl Write, picture: &Picture, software: &str) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    let mut encoder = Encoder::new(&mut file, picture.width, picture.height);
    encoder.set_color(ColorType::Rgba);
    encoder.add_text_chunk("Software".into(), software.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_chunk(chunk::IDAT, &zlib_stream(picture.pixels.as_flattened(), picture.width as usize * 4))?;
    writer.finish()?;
    file.flush()
}

/// A PNG file that takes its strips from the top down.
pub(crate) struct PngDraft {
    writer: Writer<File>,
    adler: u32,
    draft: Draft,
}

impl PngDraft {
    pub fn begin(target: &Target, [width, height]: [u32; 2], color: ColorType) -> Result<Self> {
        let (file, draft) = target.begin()?;
        let mut encoder = Encoder::new(file, width, height);
        encoder.set_color(color);
        let writer = encoder.write_header().map_err(|cause| target.unwritable(cause))?;
        let mut png = Self { writer, adler: 1, draft };
        png.write_data(&ZLIB_HEADER)?;
        Ok(png)
    }

    fn write_data(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_chunk(chunk::IDAT, bytes).map_err(|cause| self.draft.target.unwritable(cause))
    }

    pub fn push(&mut self, strips: &[Strip]) -> Result<()> {
        strips.iter().try_for_each(|strip| {
            self.adler = strip.adler_after(self.adler);
            self.write_data(&strip.blocks)
        })
    }

    pub fn finish(mut self) -> Result<Draft> {
        self.write_data(&stream_end(self.adler))?;
        self.writer.finish().map_err(|cause| self.draft.target.unwritable(cause))?;
        Ok(self.draft)
    }
}

pub(crate) fn draft_picture(target: &Target, picture: &Picture) -> Result<Draft> {
    assert_eq!(picture.pixels.len(), picture.width as usize * picture.height as usize);
    let mut png = PngDraft::begin(target, [picture.width, picture.height], ColorType::Rgba)?;
    png.push(&compress(picture.pixels.as_flattened(), picture.width as usize * 4))?;
    png.finish()
}

/// Writes a picture as an RGBA PNG file, making any missing folders. If it fails, an earlier file is left whole.
///
/// # Errors
/// If the name does not end in `.png`, or the file cannot be written.
///
/// # Panics
/// If the picture does not have `width * height` pixels.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> Result<()> {
    Draft::publish_all(vec![draft_picture(&Target::picture(path.as_ref(), &[])?, picture)?], &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a file back with every checksum verified.
    fn read_back(picture: &Picture) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        save_png(picture, folder.path().join("a.png")).unwrap();
        let mut options = png::DecodeOptions::default();
        options.set_ignore_checksums(false);
        let file = std::io::Cursor::new(std::fs::read(folder.path().join("a.png")).unwrap());
        let mut reader = png::Decoder::new_with_options(file, options).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        reader.finish().unwrap();
        bytes
    }

    fn speckled(width: u32, height: u32) -> Picture {
        Picture::from_fn(width, height, |x, y| ((x / 3 * y + width).wrapping_mul(0x9e37_79b9)).to_le_bytes())
    }

    #[test]
    fn a_strip_may_end_at_any_bit() {
        for picture in (1..200).map(|width| speckled(width, 2)) {
            assert_eq!(read_back(&picture), picture.pixels.as_flattened());
        }
    }

    #[test]
    fn many_strips_join_into_one_stream() {
        let picture = speckled(701, 1000);
        assert_eq!(compress(picture.pixels.as_flattened(), 701 * 4).len(), 6);
        assert!(read_back(&picture) == picture.pixels.as_flattened());
    }
}
