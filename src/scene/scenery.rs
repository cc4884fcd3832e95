//! The sky of a scene, with clouds and mountains in its own colours. Colours are sRGB.
//!
//! Places are in heights of the picture: to the right of its middle, and above the horizon.

use std::f32::consts::LN_2;

use glam::{Vec2, Vec3};
use tronie_look::{Color, One, TextureMap};
use tronie_raster::lanes::{Real, V3};
use tronie_raster::{Picture, srgb};

use super::paints::{ByHand, Paints, band, table};
use super::spec::{SceneSpec, Scenery};

/// With no hazy ground to say where it is, the horizon is this far down the picture.
const HORIZON: f32 = 0.6;
/// From the farthest: a range's height, its peaks in a unit, and how far it goes from the colour halfway up the sky
/// to that overhead.
const RANGES: [[f32; 3]; 3] = [[0.3, 1.7, 0.0], [0.17, 2.4, 0.35], [0.08, 3.2, 0.65]];

pub(super) struct Sky {
    /// In a row, from the top of the picture down.
    stops: TextureMap,
    /// The colours at the top of the picture, halfway to the horizon, and on it.
    tones: [Vec3; 3],
    scenery: Vec<Scenery>,
    size_px: Vec2,
    horizon_px: f32,
}

/// Noise with finer noise on it.
fn rough<P: Paints>(paints: &P, x: P::R, y: P::R) -> P::R {
    let finer = |scale: f32, shift: f32| paints.noise(x * scale + shift, y * scale + shift);
    paints.noise(x, y) * 0.56 + finer(2.3, 7.0) * 0.26 + finer(5.1, 3.0) * 0.12 + finer(13.0, 0.0) * 0.06
}

/// The height of a line of sharp peaks, from 0 to 1.
fn peaks<P: Paints>(paints: &P, along: P::R, seed: f32) -> P::R {
    let crest = |scale: f32| (paints.noise(along * scale + seed, along.constant(seed)) * 2.0 - 1.0).abs().complement();
    let main = crest(1.0);
    main * main * 0.66 + crest(2.3) * 0.22 + crest(5.7) * 0.08 + crest(14.0) * 0.04
}

impl Sky {
    /// None if the picture is transparent behind the ground.
    pub fn new(spec: &SceneSpec, size_px: Vec2, horizon_px: Option<f32>) -> Option<Self> {
        let level = |linear: f32| (srgb::from_linear(linear) * 255.0).round() as u8;
        let pixels: Vec<_> =
            spec.background.iter().map(|Color(color)| color.extend(1.0).to_array().map(level)).collect();
        let stops = (!pixels.is_empty()).then(|| table(Picture { width: pixels.len() as u32, height: 1, pixels }))?;
        let horizon_px = horizon_px.unwrap_or(size_px.y * HORIZON);
        let sky = Self { stops, tones: Default::default(), scenery: spec.scenery.clone(), size_px, horizon_px };
        let tone = |share: f32| One::vector(sky.blend(&ByHand, One(horizon_px * share)));
        Some(Self { tones: [0.0, 0.5, 1.0].map(tone), ..sky })
    }

    fn blend<P: Paints>(&self, paints: &P, row_px: P::R) -> V3<P::R> {
        let place = row_px * paints.number((self.stops.texture.size().0 - 1) as f32 / self.size_px.y);
        let [red, green, blue, _] = paints.read(&self.stops, [place, place.constant(0.0)]);
        V3::new(red, green, blue)
    }

    pub fn color<P: Paints>(&self, paints: &P, [column, row]: [P::R; 2]) -> V3<P::R> {
        let height_px = paints.number(self.size_px.y);
        let at = [column - paints.number(self.size_px.x / 2.0), paints.number(self.horizon_px) - row];
        let (at, mut color) = (at.map(|pixels| pixels / height_px), self.blend(paints, row));
        if self.scenery.contains(&Scenery::Clouds) && paints.anywhere(at[1]) {
            color = self.clouded(paints, color, at);
        }
        if self.scenery.contains(&Scenery::Mountains) {
            color = RANGES.iter().fold(color, |behind, range| self.mountains(paints, behind, at, *range));
        }
        color
    }

    /// Banks that flatten toward the horizon, and are lit from under their left.
    fn clouded<P: Paints>(&self, paints: &P, sky: V3<P::R>, [x, y]: [P::R; 2]) -> V3<P::R> {
        let depth =
            |x: P::R, y: P::R| rough(paints, x * 2.1 + 20.0, (y + x * 0.07 + 0.5).max(0.01).log2() * (8.0 * LN_2));
        let (own, [overhead, _, glow]) = (depth(x, y), self.tones.map(|tone| paints.color(tone)));
        let sunward = own - depth(x - 0.012, y - 0.014);
        let body = sky.mix(glow, 0.24).mix(overhead, band(own, 0.64) * 0.2);
        let lit = body.mix(glow, band(sunward, 0.0) * 0.25 + sunward.ease(0.02, 0.07) * 0.4);
        sky.mix(lit, (-y).if_less(0.0, own.ease(0.48, 0.53), 0.0))
    }

    /// One range, whose slopes to the left catch the light, and whose foot is lost in mist.
    fn mountains<P: Paints>(&self, paints: &P, behind: V3<P::R>, [x, y]: [P::R; 2], range: [f32; 3]) -> V3<P::R> {
        let [height, count, nearness] = range;
        let top = |x: P::R| peaks(paints, x * count, height * 90.0) * height;
        let below = top(x) - y;
        let cover = (below * paints.number(self.size_px.y) + 0.5).saturate();
        if !paints.anywhere(cover) {
            return behind;
        }
        // Spurs wander down from the crest.
        let below = below.min(height);
        let spur = x + (rough(paints, x * 14.0 + height, y * 22.0 + height) - 0.42) * 2.4 * below;
        let lit = band((top(spur + 0.02) - top(spur - 0.02) - below * 0.16) / height, 0.0);
        let [overhead, halfway, glow] = self.tones.map(|tone| paints.color(tone));
        let rock = halfway.mix(overhead, nearness).mix(glow, lit * 0.34 + 0.12);
        behind.mix(rock.mix(glow, y.ease(height * 0.55, -0.03) * 0.6), cover)
    }
}
