//! The colours of a painting, as sRGB from 0 to 1.

use glam::{Vec2, Vec3, Vec4};
use tronie_parts::{Art, Part};

use super::hand::Hand;

/// What all that is drawn on one face takes its colours from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    pub skin: Vec3,
    /// Of the lashes.
    pub ink: Vec3,
    /// White in the painting's light, and in shadow. The eyes tell it, since skin may be dark in any light.
    pub white: [Vec3; 2],
    /// The lightness of that white.
    pub light: f32,
    pub hand: Hand,
}

impl Palette {
    pub fn new(skin: Option<Vec3>, lashes: &[&Part], whites: &[&Part], hand: Hand) -> Self {
        let skin = skin.unwrap_or(hex(0xfadcc8));
        let lit = tone(colors(whites), [0.7, 1.0]).unwrap_or(Vec3::splat(0.95));
        let light = lightness(lit).max(lightness(skin)).max(0.5);
        // Eyes may be red or black, and teeth are still pale.
        let as_light = |color: Vec3, light: f32| (color - lightness(color)).clamp_length_max(0.13) + light;
        let shade = tone(colors(whites), [0.05, 0.25]).unwrap_or(lit);
        let white = [as_light(lit, light), as_light(shade, 0.8 * light)];
        Self { skin, ink: tone(colors(lashes), [0.1, 0.6]).unwrap_or(hex(0x321e1e)), white, light, hand }
    }

    /// A colour of flesh, given as it is in white light, in the painting's light and beside its skin.
    pub fn flesh(self, rgb: u32) -> Vec3 {
        hex(rgb) * self.white[0].lerp(self.skin, 0.3)
    }
}

fn colors(parts: &[&Part]) -> Vec<Vec3> {
    let pixels = parts.iter().flat_map(|part| &part.art.picture.pixels).filter(|pixel| pixel[3] > 127);
    pixels.map(|pixel| rgba(*pixel).truncate()).collect()
}

/// From sRGB written as `0xrrggbb`.
pub(super) fn hex(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}

pub(crate) fn lightness(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.299, 0.587, 0.114))
}

pub(crate) fn rgba(pixel: [u8; 4]) -> Vec4 {
    Vec4::from(pixel.map(f32::from)) / 255.0
}

/// The mean of the colours between two shares of the way from the darkest to the lightest.
fn tone(mut colors: Vec<Vec3>, [from, to]: [f32; 2]) -> Option<Vec3> {
    colors.sort_by(|a, b| lightness(*a).total_cmp(&lightness(*b)));
    let count = colors.len() as f32;
    let band = colors.get((from * count) as usize..(to * count).ceil() as usize).filter(|band| !band.is_empty())?;
    Some(band.iter().sum::<Vec3>() / band.len() as f32)
}

/// The colour of the darkest strokes of some parts.
pub(super) fn ink(parts: &[&Part]) -> Option<Vec3> {
    tone(colors(parts), [0.0, 0.25])
}

/// The colour of the few lines in some broad parts.
pub(super) fn darkest(parts: &[&Part]) -> Option<Vec3> {
    tone(colors(parts).into_iter().step_by(7).collect(), [0.0, 0.06])
}

/// The usual colour of some parts within a distance of a point on the canvas, without their lines or their glints.
pub(super) fn color_near(parts: &[&Part], point: Vec2, reach_px: f32) -> Option<Vec3> {
    let places = (-6..=6).flat_map(|y| (-6..=6).map(move |x| point + Vec2::new(x as f32, y as f32) * reach_px / 6.0));
    let pixels = places.flat_map(|at| parts.iter().map(move |part| part.art.at(at.x as i32, at.y as i32)));
    tone(pixels.filter(|pixel| pixel[3] > 200).map(|pixel| rgba(pixel).truncate()).collect(), [0.35, 0.75])
}

/// The colour of some art at a point on the canvas, between its pixels. None where it is clear.
pub(super) fn sample(art: &Art, point: Vec2) -> Option<Vec3> {
    let (corner, share) = ((point - 0.5).floor(), (point - 0.5).fract_gl());
    let weighed = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| {
        let pixel = rgba(art.at(corner.x as i32 + x, corner.y as i32 + y));
        pixel.with_w(1.0) * pixel.w * (1.0 - (share - Vec2::new(x as f32, y as f32)).abs()).element_product()
    });
    let sum: Vec4 = weighed.into_iter().sum();
    (sum.w > 1e-3).then(|| sum.truncate() / sum.w)
}

/// A shadow of a colour that has some lightness. It is richer than the colour, as a painter's shadows are.
pub(super) fn deepened(color: Vec3, to: f32) -> Vec3 {
    let rich = color * color + 1e-3;
    (rich * to / lightness(rich)).min(Vec3::ONE)
}

/// A colour, taken toward a darker one until it is no lighter than `most`.
pub(super) fn darkened(color: Vec3, toward: Vec3, most: f32) -> Vec3 {
    let share = (lightness(color) - most) / (lightness(color) - lightness(toward)).max(1e-3);
    color.lerp(toward, share.clamp(0.0, 1.0))
}
