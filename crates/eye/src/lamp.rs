//! The faces of lamps and screens, as the cornea mirrors them.

use glam::{Vec2, Vec3};
use serde::Serialize;
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use crate::math::{ease, hash, mix, noise};
use crate::textures::{map_of, pack};

const SIDE: usize = 64;

/// What a key light looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lamp {
    /// Panes, with sky above a ragged skyline.
    Window,
    /// A photographer's soft box, brightest in the middle.
    Softbox,
    /// A lamp in an umbrella, with a hot spot.
    Round,
    /// A ring light.
    Ring,
    /// Lines of bright text on a dark screen.
    Terminal,
    /// A pale screen with windows on it.
    Desktop,
    /// A night sky whose stars show one of two frames.
    Stars(bool),
    /// Rows of icons.
    Icons,
    /// Nothing: light with no image of its own.
    Unseen,
}

impl Lamp {
    /// Its colour at a point from -1 to 1, with y up.
    fn color(self, at: Vec2) -> Vec3 {
        let cell = |across: f32, down: f32| ((at + 1.0) * Vec2::new(across, down) / 2.0).as_ivec2();
        let boxed = ease(at.abs().powf(6.0).element_sum(), 0.85, 0.5);
        let grey = match self {
            Self::Window => {
                let sky = ease(at.y + 0.25 * noise(at.x * 3.5, at.y * 3.0, 5), -0.5, -0.15);
                let curtain = mix(0.25, 1.0, ease(at.x + 0.2 * at.y * at.y, 0.75, 0.35));
                let panes = mix(0.2, 1.0, ease((at.x + 0.25).abs(), 0.02, 0.1)) * curtain;
                return Vec3::new(0.3, 0.31, 0.28).lerp(Vec3::new(0.88, 0.94, 1.0), sky) * panes * boxed;
            }
            Self::Unseen => 0.0,
            Self::Softbox => 1.0 / (1.0 + 1.3 * at.length_squared()),
            Self::Round => {
                let ragged = at.length() + 0.14 * noise(at.x * 2.2, at.y * 2.2, 3);
                ease(ragged, 0.9, 0.65) / (1.0 + 7.0 * at.distance_squared(Vec2::new(0.15, 0.2)))
            }
            Self::Ring => ease((at.length() - 0.74).abs(), 0.2, 0.1),
            Self::Terminal => {
                let (letter, line) = (cell(16.0, 13.0).x, cell(16.0, 13.0).y);
                let written =
                    line % 2 == 1 && (letter as f32) < 4.0 + 11.0 * hash(line, 0, 1) && hash(letter, line, 2) > 0.2;
                if written { 1.0 } else { 0.12 }
            }
            Self::Desktop => {
                let within = |least: Vec2, most: Vec2| at.cmpgt(least).all() && at.cmplt(most).all();
                let paper = within(Vec2::new(-0.7, -0.5), Vec2::new(0.15, 0.55))
                    || within(Vec2::new(0.3, -0.7), Vec2::new(0.75, 0.1));
                if at.y > 0.72 {
                    0.25
                } else if paper {
                    1.0
                } else {
                    0.5
                }
            }
            Self::Stars(frame) => {
                let star = cell(9.0, 7.0);
                let twinkle = hash(star.x, star.y, frame.into()) > 0.78;
                return if twinkle { Vec3::new(1.0, 1.0, 0.6) } else { Vec3::new(0.12, 0.14, 0.5) } * boxed;
            }
            Self::Icons => {
                let (icon, within) = (cell(4.0, 5.0), ((at + 1.0) * Vec2::new(2.0, 2.5)).fract() - 0.5);
                let color = Vec3::from([1, 2, 3].map(|channel| 0.45 + 0.55 * hash(icon.x, icon.y, channel)));
                return if within.abs().max_element() < 0.38 { color } else { Vec3::splat(0.3) } * boxed;
            }
        };
        Vec3::splat(grey * boxed)
    }

    /// Its picture, and the mean of that.
    pub(crate) fn face(self) -> (TextureMap, f32) {
        let at =
            |index: usize| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        let picture = pack(SIDE, SIDE, |index| self.color(at(index)));
        let mean = picture.pixels.iter().map(|texel| f32::from(texel[1])).sum::<f32>() / (255 * SIDE * SIDE) as f32;
        (map_of("lamp", picture, [Wrap::Clamp; 2]), mean.max(0.01))
    }
}
