//! The `.ktx2` files here are [`quarters`] saved as a PNG and encoded by `basisu -ktx2 -mipmap`, with `-uastc` and
//! `-ktx2_no_zstandard` as their names say.

use image::{DynamicImage, RgbaImage};

use super::*;
use tronie_report::{Code, code};

const BASIS_FILES: [&[u8]; 3] =
    [include_bytes!("etc1s.ktx2"), include_bytes!("uastc.ktx2"), include_bytes!("uastc-zstd.ktx2")];

/// Four flat colours, one half clear, in a size that is no multiple of a block.
fn quarters() -> Picture {
    let colors = [[200, 40, 40, 255], [40, 200, 40, 255], [40, 40, 200, 255], [220, 220, 60, 128]];
    Picture::from_fn(15, 13, |x, y| colors[(x / 8 + y / 8 * 2) as usize])
}

fn saved(format: ImageFormat) -> Vec<u8> {
    let rgba = DynamicImage::from(RgbaImage::from_raw(15, 13, quarters().pixels.into_flattened()).unwrap());
    let picture = if format == ImageFormat::Jpeg { rgba.to_rgb8().into() } else { rgba };
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A KTX2 file of one level, with an empty format descriptor.
fn plain_ktx(vk_format: u32, texels: &[u8], zstd: bool) -> Vec<u8> {
    let len = texels.len() as u32;
    // A Zstandard frame with a 1 KB window and one stored block.
    let frame = [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0], &(len << 3 | 1).to_le_bytes()[..3], texels].concat();
    let data = if zstd { &frame } else { texels };
    let header = [vk_format, 1, 15, 13, 0, 0, 1, 1, u32::from(zstd) * 2, 104, 4, 0, 0, 0, 0, 0, 0];
    let words = header.into_iter().chain([108, 0, data.len() as u32, 0, len, 0, 4]);
    ktx2::MAGIC.into_iter().chain(words.flat_map(u32::to_le_bytes)).chain(data.iter().copied()).collect()
}

fn worst_error(file: &[u8], channels: usize) -> u8 {
    let (found, wanted) = (Picture::decode(file).unwrap(), quarters());
    assert_eq!((found.width, found.height), (15, 13));
    let pairs = found.pixels.iter().zip(&wanted.pixels);
    pairs.flat_map(|(a, b)| (0..channels).map(|c| a[c].abs_diff(b[c]))).max().unwrap()
}

fn refusal(file: &[u8]) -> Code {
    measure(file).unwrap_err().problems[0].code
}

fn patched(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    [&file[..at], bytes, &file[at + bytes.len()..]].concat()
}

#[test]
fn lossless_formats_give_the_same_pixels() {
    let rgba = quarters().pixels.into_flattened();
    for file in
        [saved(ImageFormat::Png), saved(ImageFormat::WebP), plain_ktx(43, &rgba, false), plain_ktx(37, &rgba, true)]
    {
        assert_eq!(worst_error(&file, 4), 0);
    }
    let rgb: Vec<u8> = quarters().pixels.iter().flat_map(|pixel| pixel[..3].to_vec()).collect();
    assert_eq!(worst_error(&plain_ktx(29, &rgb, false), 3), 0);
}

#[test]
fn lossy_formats_come_close() {
    assert!(worst_error(&saved(ImageFormat::Jpeg), 3) <= 8);
    for file in BASIS_FILES {
        assert!(worst_error(file, 4) <= 8);
    }
}

#[test]
fn a_file_cut_short_is_refused_without_decoding() {
    let files = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(saved);
    for file in files.iter().map(Vec::as_slice).chain(BASIS_FILES) {
        for len in 0..file.len() - 4 {
            assert_eq!(refusal(&file[..len]), code::IMAGE_UNREADABLE, "{len} of {} bytes", file.len());
        }
    }
}

#[test]
fn claims_of_gigabytes_are_refused_from_the_header() {
    let ktx = BASIS_FILES[2];
    let sized = |width: u32, height: u32| patched(ktx, 20, [width, height].map(u32::to_le_bytes).as_flattened());
    assert_eq!(measure(&sized(8192, 8192)), Ok((8192, 8192)));
    for file in [sized(16_385, 16), sized(8193, 8192), sized(u32::MAX, u32::MAX), patched(ktx, 100, &[1])] {
        assert_eq!(refusal(&file), code::TOO_LARGE);
    }
}

#[test]
fn a_ktx_file_that_is_no_flat_colour_picture_is_refused() {
    assert_eq!(refusal(&patched(BASIS_FILES[1], 36, &[6])), code::IMAGE_UNREADABLE);
    assert_eq!(refusal(&plain_ktx(109, &[0; 16], false)), code::IMAGE_UNREADABLE);
    assert!(Picture::decode(&plain_ktx(43, &[0; 16], false)).is_err());
}

#[test]
fn a_damaged_byte_gives_a_whole_picture_or_a_refusal() {
    for file in BASIS_FILES {
        for (at, mask) in (0..file.len()).flat_map(|at| [(at, 0x01), (at, 0x10), (at, 0xff)]) {
            if let Ok(picture) = Picture::decode(&patched(file, at, &[file[at] ^ mask])) {
                assert_eq!(picture.pixels.len() as u32, picture.width * picture.height);
            }
        }
    }
}
