//! One frame as an atlas holds it: cut down to what shows, with a margin that filtering can safely read.

use std::hash::{DefaultHasher, Hash, Hasher};

use tronie_raster::Picture;

use crate::play::area::Area;

/// A normal that faces the viewer.
pub(super) const FLAT: [u8; 4] = [128, 128, 255, 255];
/// How far colour is carried into clear pixels: enough for bilinear filtering on the first two mip levels.
const BLEED_PX: u8 = 4;

#[derive(PartialEq, Eq)]
pub(super) struct Cel {
    /// Of the pictures, so that equal ones are found quickly and stored once.
    pub hash: u64,
    /// With the padding all round.
    pub color: Picture,
    pub normal: Option<Picture>,
}

/// Gives each clear pixel near the figure the colour of the nearest that is not, and leaves it clear. A filter that
/// mixes the two would otherwise draw a dark fringe.
fn bleed(picture: &mut Picture) {
    let (width, height) = (picture.width as isize, picture.height as isize);
    let mut distances: Vec<_> =
        picture.pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { BLEED_PX + 1 }).collect();
    // A sweep each way finds the city-block distance (Rosenfeld and Pfaltz, 1966).
    for step in [1, -1] {
        let ordered = |count: isize| (0..count).map(move |at| if step > 0 { at } else { count - 1 - at });
        for y in ordered(height) {
            for x in ordered(width) {
                let here = (y * width + x) as usize;
                for (x, y) in [(x - step, y), (x, y - step)] {
                    let from = (y * width + x) as usize;
                    if (0..width).contains(&x) && (0..height).contains(&y) && distances[from] + 1 < distances[here] {
                        let [r, g, b, _] = picture.pixels[from];
                        (distances[here], picture.pixels[here]) = (distances[from] + 1, [r, g, b, 0]);
                    }
                }
            }
        }
    }
}

/// Copies a picture into a larger one.
pub(super) fn paste(onto: &mut Picture, [x, y]: [usize; 2], from: &Picture, area: Area) {
    for (to, row) in (Area { x, y, ..area }).rows(onto.width as usize).zip(area.rows(from.width as usize)) {
        onto.pixels[to].copy_from_slice(&from.pixels[row]);
    }
}

impl Cel {
    /// The cel, and the area of the frame that it holds.
    pub fn cut(color: &Picture, normal: Option<&Picture>, padding: usize, trims: bool) -> (Self, Area) {
        let area = Area::around([color.width, color.height].map(|side| side as usize), |pixel| {
            !trims || color.pixels[pixel][3] > 0
        });
        let cut = |picture: &Picture| {
            let mut cut = Picture::filled((area.w + 2 * padding) as u32, (area.h + 2 * padding) as u32, [0; 4]);
            paste(&mut cut, [padding; 2], picture, area);
            bleed(&mut cut);
            cut
        };
        // Ink and soft edges lie outside the surface, so they take the normal beside them.
        let opaque = |mut normal: Picture| {
            normal.pixels.iter_mut().for_each(|n| *n = if *n == [0; 4] { FLAT } else { [n[0], n[1], n[2], 255] });
            normal
        };
        let (color, normal) = (cut(color), normal.map(cut).map(opaque));
        let mut hasher = DefaultHasher::new();
        color.pixels.as_flattened().hash(&mut hasher);
        (Self { hash: hasher.finish(), color, normal }, area)
    }

    pub fn size(&self) -> [usize; 2] {
        [self.color.width as usize, self.color.height as usize]
    }
}
