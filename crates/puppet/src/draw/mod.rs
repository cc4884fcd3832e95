//! Textured triangles to pixels.
//!
//! Colours blend as sRGB numbers with premultiplied alpha, as they do in Spine's runtimes and in painting programs.
//! Texels are read with a Catmull-Rom filter, which gives each one back exactly at rest and stays sharp when enlarged.
//! A reduced picture is drawn at about the art's own size and then averaged, so that parts which only just meet show
//! no seam. Threads take bands of rows, and no pixel depends on its band.

mod frame;
mod overlay;
mod span;
pub mod texel;

use std::ops::Range;

use glam::{DAffine2, DMat2, Vec2};
use rayon::prelude::*;
use tronie_raster::{Isa, Picture, with_simd};

pub use frame::{Extent, Framing, View};
pub use overlay::Overlay;

use self::span::Band;
use crate::player::Shown;
use crate::rig::Blend;

/// Rows of samples in a band.
const BAND_ROWS: usize = 8;
/// With fewer samples than this to a texel, fine lines begin to break up.
const LEAST_SAMPLES: f32 = 0.7;

/// An attachment on its way to a picture.
pub struct Piece<'a> {
    /// Its picture and its mesh, as it is posed.
    pub shown: Shown<'a>,
    /// One colour for all that is at least half opaque, and nothing for the rest.
    pub flat: Option<[u8; 3]>,
}

/// From the rig's space to a picture's, where Y runs down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    /// Where the rig's origin is in the picture.
    pub origin: Vec2,
    pub scale: f32,
}

impl Camera {
    pub fn project(&self, point: Vec2) -> Vec2 {
        self.origin + Vec2::new(point.x, -point.y) * self.scale
    }
}

/// One of a piece's triangles, among the samples of a picture.
pub struct Triangle<'a> {
    /// What it is part of.
    pub piece: &'a Piece<'a>,
    /// From the top down.
    pub corners: [Vec2; 3],
    /// From a place among the samples to one in the texture.
    pub to_texels: DAffine2,
}

impl<'a> Triangle<'a> {
    fn new(piece: &'a Piece<'a>, vertices: [u32; 3], camera: Camera) -> Option<Self> {
        let mut corners = vertices.map(|vertex| camera.project(piece.shown.vertices[vertex as usize]));
        let frame = |[a, b, c]: [Vec2; 3]| {
            let [a, b, c] = [a, b, c].map(|point| point.as_dvec2());
            DAffine2::from_mat2_translation(DMat2::from_cols(b - a, c - a), a)
        };
        let uvs = vertices.map(|vertex| piece.shown.attachment.uvs[vertex as usize]);
        let to_texels = frame(uvs) * frame(corners).inverse();
        corners.sort_by(|a, b| a.y.total_cmp(&b.y));
        to_texels.is_finite().then_some(Self { piece, corners, to_texels })
    }

    /// The rows of samples that it may touch.
    pub fn rows(&self, height: usize) -> Range<usize> {
        samples_between(self.corners[0].y, self.corners[2].y, height)
    }

    /// The columns of samples that it may touch.
    pub fn columns(&self, width: usize) -> Range<usize> {
        let [a, b, c] = self.corners.map(|corner| corner.x);
        samples_between(a.min(b).min(c) - 1.0, a.max(b).max(c) + 1.0, width)
    }

    /// Its samples in a row. Two triangles work out the edge that they share alike, so each sample goes to just one.
    fn span(&self, row: usize, width: usize) -> Range<usize> {
        let ([top, middle, bottom], y) = (self.corners, row as f32 + 0.5);
        let crossing = |from: Vec2, to: Vec2| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
        let short = if y < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
        let long = crossing(top, bottom);
        samples_between(short.min(long), short.max(long), width)
    }
}

/// The samples whose centres are at or after `from`, and before `to`.
fn samples_between(from: f32, to: f32, count: usize) -> Range<usize> {
    let first = |edge: f32| ((edge - 0.5).ceil() as usize).min(count);
    first(from)..first(to)
}

/// Pieces as the triangles of a picture, in the order in which they are laid on.
pub struct Layout<'a> {
    /// A pixel has this many samples each way.
    pub factor: usize,
    /// Each goes under those before it, and what they hide is never read. That is so where every piece only covers.
    pub nearest_first: bool,
    /// Those that have an area.
    pub triangles: Vec<Triangle<'a>>,
}

impl<'a> Layout<'a> {
    /// Of pieces that are given from back to front, with the rig's origin at `origin` and one of its pixels as `scale`
    /// of the picture's.
    pub fn new(pieces: &'a [Piece<'a>], origin: Vec2, scale: f32) -> Self {
        let smooth = pieces.iter().all(|piece| piece.flat.is_none());
        let factor = if smooth { (LEAST_SAMPLES / scale).ceil().clamp(1.0, 256.0) as usize } else { 1 };
        let camera = Camera { origin: origin * factor as f32, scale: scale * factor as f32 };
        let mut triangles = Vec::new();
        for piece in pieces {
            let corners = piece.shown.attachment.triangles.iter();
            triangles.extend(corners.filter_map(|vertices| Triangle::new(piece, *vertices, camera)));
        }
        let nearest_first = pieces.iter().all(|piece| piece.shown.slot.blend == Blend::Normal);
        if nearest_first {
            triangles.reverse();
        }
        Self { factor, nearest_first, triangles }
    }
}

/// Draws pieces, given from back to front, over what a picture holds.
pub(crate) fn paint(picture: &mut Picture, pieces: &[Piece], camera: Camera) {
    let Layout { factor, nearest_first, triangles } = Layout::new(pieces, camera.origin, camera.scale);
    let (width, height) = (picture.width as usize, picture.height as usize);
    let band_pixels = (BAND_ROWS / factor).max(1);
    let band_rows = band_pixels * factor;
    let mut bins = vec![Vec::new(); height.div_ceil(band_pixels)];
    for triangle in triangles.iter().filter(|triangle| !triangle.columns(width * factor).is_empty()) {
        let rows = triangle.rows(height * factor);
        if !rows.is_empty() {
            bins[rows.start / band_rows..rows.end.div_ceil(band_rows)].iter_mut().for_each(|bin| bin.push(triangle));
        }
    }
    let isa = Isa::default();
    let bands = picture.pixels.par_chunks_mut(width * band_pixels).zip(&bins).enumerate();
    bands.filter(|(_, (_, bin))| !bin.is_empty()).for_each_init(Vec::new, |samples, (index, (pixels, bin))| {
        let extents = bin.iter().map(|triangle| triangle.columns(width * factor));
        let (left, right) = extents.fold((usize::MAX, 0), |(left, right), of| (left.min(of.start), right.max(of.end)));
        let top = index * band_rows;
        let columns = left / factor * factor..right.next_multiple_of(factor);
        let mut band = Band::new(samples, columns, top..top + pixels.len() / width * factor, nearest_first);
        with_simd!(isa, simd => {
            for triangle in bin {
                band.fill(simd, triangle);
            }
            band.resolve(simd, factor, pixels, width);
        });
    });
}

/// A straight-alpha colour laid over another.
#[inline]
pub fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    if above[3] == 255 || below[3] == 0 {
        return above;
    }
    let (upper, lower) = (u32::from(above[3]) * 255, u32::from(below[3]) * (255 - u32::from(above[3])));
    let alpha = upper + lower;
    let channel = |i: usize| ((u32::from(above[i]) * upper + u32::from(below[i]) * lower + alpha / 2) / alpha) as u8;
    [channel(0), channel(1), channel(2), ((alpha + 127) / 255) as u8]
}
