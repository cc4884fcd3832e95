//! What a sheet is compared with: a character, the tiles of an earlier round, or a reference picture.

use std::path::{Path, PathBuf};

use image::RgbaImage;
use image::imageops::{self, FilterType};
use tronie_raster::Picture;
use tronie_report::{Problem, Result};

use super::tile_files::character_folder;
use crate::code;
use crate::input::{has_extension, names_in, read_picture};
use crate::source::{Source, is_rigged_folder, stock_name};

pub(super) enum Against {
    Character(Box<Source>),
    Tiles(PathBuf),
    Reference(Picture),
}

impl Against {
    pub fn find(path: &Path) -> Result<Self> {
        if stock_name(path).is_none()
            && !crate::puppet::is_stock_puppet(path)
            && path.is_dir()
            && !is_rigged_folder(path)
        {
            Ok(Self::Tiles(path.to_owned()))
        } else if has_extension(path, &["png", "jpg", "jpeg", "webp", "ktx2"]) {
            read_picture(path).map(Self::Reference)
        } else {
            Source::find(path).map(|source| Self::Character(Box::new(source)))
        }
    }
}

/// Where a character's earlier tiles are: under its name, or else loose in the folder, or else, for a character
/// that has been renamed and is `alone` on its sheet, in the only folder there is.
pub(super) fn earlier_folder(tiles: &Path, character: &str, alone: bool) -> PathBuf {
    let named = character_folder(tiles, character);
    if named.is_dir() {
        return named;
    }
    let folders: Vec<_> = names_in(tiles).iter().map(|name| tiles.join(name)).filter(|path| path.is_dir()).collect();
    match folders.as_slice() {
        [] => tiles.to_owned(),
        [only] if alone => only.clone(),
        _ => named,
    }
}

pub(super) fn tile_missing(place: &Path, found: &str) -> Problem {
    let required = "tiles named <character>/<expression>_<yaw>.png";
    let fix = "draw the earlier round with --tiles and the same expressions and yaws";
    Problem::new(code::TILE_MISSING, place.display(), found, required, fix)
}

/// The whole picture, centred in a square of that side.
pub(super) fn fit(picture: Picture, side: u32) -> Picture {
    let Picture { width, height, mut pixels } = picture;
    if [width, height] == [side, side] {
        return Picture { width, height, pixels };
    }
    // Weighting by alpha keeps the colour of clear pixels out of the edges.
    for [color @ .., alpha] in &mut pixels {
        *color = color.map(|value| ((u32::from(value) * u32::from(*alpha) + 127) / 255) as u8);
    }
    let weighted = RgbaImage::from_raw(width, height, pixels.into_flattened()).expect("a picture has all its pixels");
    let [across, down] = [width, height].map(|length| (length * side / width.max(height)).max(1));
    let scaled = imageops::resize(&weighted, across, down, FilterType::CatmullRom);
    Picture::from_fn(side, side, |x, y| {
        match scaled.get_pixel_checked(x.wrapping_sub((side - across) / 2), y.wrapping_sub((side - down) / 2)) {
            Some(&image::Rgba([r, g, b, alpha @ 1..=255])) => {
                let [r, g, b] = [r, g, b].map(|value| (u32::from(value) * 255 / u32::from(alpha)).min(255) as u8);
                [r, g, b, alpha]
            }
            _ => [0; 4],
        }
    })
}

/// The share of pixels that look different, from 0 to 1. One level is allowed, since instruction sets differ by that.
pub(super) fn changed(before: &Picture, after: &Picture) -> f32 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a[3] | b[3] != 0 && (0..4).any(|i| a[i].abs_diff(b[i]) > 1);
    before.pixels.iter().zip(&after.pixels).filter(differs).count() as f32 / after.pixels.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_picture_is_centred_and_its_clear_pixels_lend_no_colour() {
        let wide = Picture::from_fn(40, 20, |x, _| if x < 21 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
        let fitted = fit(wide, 16);
        assert_eq!([fitted.pixel(2, 3), fitted.pixel(2, 4), fitted.pixel(2, 12)], [[0; 4], [255, 0, 0, 255], [0; 4]]);
        assert!(fitted.pixels.iter().all(|pixel| pixel[1] == 0));
    }

    #[test]
    fn only_differences_that_show_are_changes() {
        let row = |pixels: [[u8; 4]; 4]| Picture { width: 4, height: 1, pixels: pixels.to_vec() };
        let before = row([[9, 9, 9, 255], [9, 9, 9, 255], [9, 9, 9, 0], [9, 9, 9, 0]]);
        let after = row([[9, 10, 9, 255], [9, 19, 9, 255], [200, 9, 9, 0], [9, 9, 9, 255]]);
        assert_eq!(changed(&before, &after), 0.5);
    }
}
