//! The sky of a scene, with clouds and mountains in its own colours. Colours are sRGB.
//!
//! Places are in heights of the picture: to the right of its middle, and above the horizon.

use glam::{Vec2, Vec3, vec2};
use tronie_look::Color;
use tronie_motion::ease;
use tronie_raster::srgb;

use super::ground::{band, noise};
use super::spec::{SceneSpec, Scenery};

/// With no hazy ground to say where it is, the horizon is this far down the picture.
const HORIZON: f32 = 0.6;
/// From the farthest: a range's height, its peaks in a unit, and how far it goes from the colour halfway up the sky
/// to that overhead.
const RANGES: [[f32; 3]; 3] = [[0.3, 1.7, 0.0], [0.17, 2.4, 0.35], [0.08, 3.2, 0.65]];

pub(super) struct Sky<'a> {
    stops: Vec<Vec3>,
    scenery: &'a [Scenery],
    size_px: Vec2,
    horizon_px: f32,
}

/// Noise with finer noise on it.
fn rough(at: Vec2) -> f32 {
    0.56 * noise(at) + 0.26 * noise(at * 2.3 + 7.0) + 0.12 * noise(at * 5.1 + 3.0) + 0.06 * noise(at * 13.0)
}

/// The height of a line of sharp peaks, from 0 to 1.
fn peaks(along: f32, seed: f32) -> f32 {
    let crest = |scale: f32| 1.0 - (2.0 * noise(vec2(along * scale + seed, seed)) - 1.0).abs();
    0.66 * crest(1.0).powi(2) + 0.22 * crest(2.3) + 0.08 * crest(5.7) + 0.04 * crest(14.0)
}

impl<'a> Sky<'a> {
    /// None if the picture is transparent behind the ground.
    pub fn new(spec: &'a SceneSpec, size_px: Vec2, horizon_px: Option<f32>) -> Option<Self> {
        let stops: Vec<_> = spec.background.iter().map(|Color(color)| color.map(srgb::from_linear)).collect();
        let horizon_px = horizon_px.unwrap_or(size_px.y * HORIZON);
        (!stops.is_empty()).then_some(Self { stops, scenery: &spec.scenery, size_px, horizon_px })
    }

    fn blend(&self, row_px: f32) -> Vec3 {
        let last = self.stops.len() - 1;
        let place = (row_px / self.size_px.y).clamp(0.0, 1.0) * last as f32;
        self.stops[place as usize].lerp(self.stops[(place as usize + 1).min(last)], place.fract())
    }

    pub fn color(&self, pixel: Vec2) -> Vec3 {
        let at = vec2(pixel.x - self.size_px.x / 2.0, self.horizon_px - pixel.y) / self.size_px.y;
        let mut color = self.blend(pixel.y);
        if self.scenery.contains(&Scenery::Clouds) && at.y > 0.0 {
            color = self.clouded(color, at);
        }
        if self.scenery.contains(&Scenery::Mountains) {
            color = RANGES.iter().fold(color, |behind, range| self.mountains(behind, at, *range));
        }
        color
    }

    /// Banks that flatten toward the horizon, and are lit from under their left.
    fn clouded(&self, sky: Vec3, at: Vec2) -> Vec3 {
        let depth = |at: Vec2| rough(vec2(at.x * 2.1 + 20.0, (at.y + at.x * 0.07 + 0.5).max(0.01).ln() * 8.0));
        let (own, sunward, glow) = (depth(at), depth(at - vec2(0.012, 0.014)), self.blend(self.horizon_px));
        let body = sky.lerp(glow, 0.24).lerp(self.stops[0], 0.2 * band(own, 0.64));
        let lit = body.lerp(glow, 0.25 * band(own - sunward, 0.0) + 0.4 * ease(own - sunward, 0.02, 0.07));
        sky.lerp(lit, ease(own, 0.48, 0.53))
    }

    /// One range, whose slopes to the left catch the light, and whose foot is lost in mist.
    fn mountains(&self, behind: Vec3, at: Vec2, [height, count, nearness]: [f32; 3]) -> Vec3 {
        let top = |x: f32| height * peaks(x * count, height * 90.0);
        let cover = ((top(at.x) - at.y) * self.size_px.y + 0.5).clamp(0.0, 1.0);
        if cover == 0.0 {
            return behind;
        }
        // Spurs wander down from the crest.
        let below = (top(at.x) - at.y).min(height);
        let spur = at.x + (rough(at * vec2(14.0, 22.0) + height) - 0.42) * 2.4 * below;
        let (glow, slope) = (self.blend(self.horizon_px), (top(spur + 0.02) - top(spur - 0.02)) / height);
        let lit = band(slope - 0.16 * below / height, 0.0);
        let rock = self.blend(self.horizon_px * 0.5).lerp(self.stops[0], nearness).lerp(glow, 0.12 + 0.34 * lit);
        behind.lerp(rock.lerp(glow, 0.6 * ease(at.y, height * 0.55, -0.03)), cover)
    }
}
