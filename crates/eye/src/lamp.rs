//! The faces of lamps and screens, as the cornea mirrors them.

use glam::{Vec2, Vec3};
use serde::Serialize;
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use crate::math::{bell, ease, hash, mix, noise};
use crate::memo::Memo;
use crate::textures::{map_of, pack};

const SIDE: usize = 96;

/// What a key light looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lamp {
    /// Panes, with the outdoors behind them.
    Window,
    /// The open sky, over trees and roofs.
    Sky,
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

/// Cloud over a skyline of trees and roofs, at a point from -1 to 1.
fn outdoors(at: Vec2, room: u32) -> Vec3 {
    let layer = |scale: f32, lane: u32| noise(at.x * scale, at.y * scale, room.wrapping_add(lane));
    let (leaves, block) = (layer(7.0, 1) + 0.7 * layer(17.0, 2), ((at.x + 2.0) * 2.3) as i32);
    let trees = at.y + 0.4 + 0.5 * layer(1.7, 3) + 0.17 * leaves;
    let roofs = at.y + 1.1 - 1.2 * hash(block, 0, room) * hash(block, 1, room).sqrt();
    let cloud = ease(layer(2.0, 4) + 0.4 * layer(5.0, 5) - 0.5 * at.y, -0.7, 0.6);
    let sky = Vec3::new(0.68, 0.79, 0.97).lerp(Vec3::new(0.92, 0.96, 1.0), cloud);
    sky.lerp(Vec3::new(0.3, 0.3, 0.31) * (0.7 + 0.25 * leaves), ease(roofs, 0.03, -0.03))
        .lerp(Vec3::new(0.13, 0.16, 0.12) * (1.0 + 0.45 * leaves), ease(trees, 0.07, -0.07))
}

/// How much of a window is clear of its frame, its curtain and what stands on its sill.
fn panes(at: Vec2, room: u32) -> f32 {
    let own = |lane: i32| hash(lane, 2, room);
    // It is seen at a slant, so one side is the taller.
    let at = Vec2::new(at.x + 0.12 * (own(0) - 0.5) * at.y, at.y * (1.15 + 0.36 * (own(1) - 0.5) * at.x));
    let bar = |offset: f32, width: f32| mix(0.3, 1.0, ease(offset.abs(), 0.2 * width, 1.6 * width));
    let frame = bar(at.x - 1.8 * (own(2) - 0.5), 0.03 + 0.07 * own(3)) * bar(at.y - 4.0 * own(4), 0.035);
    let side = at.x * (own(5) - 0.5).signum();
    let folds = 0.3 + 0.14 * noise(side * 11.0, at.y, room);
    let curtain = mix(1.0, folds, ease(side - 0.2 * at.y * at.y + 0.15 * at.y - 0.7 * own(6), 0.2, 0.32));
    let sill = ease(at.y + 0.85 + 0.3 * noise(at.x * 4.0, at.y * 3.0, room ^ 1), -0.06, 0.06);
    frame
        * curtain
        * sill
        * ease(at.abs().powf(5.0).element_sum(), 0.9, 0.1)
        * (0.75 + 0.25 * side * (own(7) - 0.5).signum())
}

impl Lamp {
    /// Its colour at a point from -1 to 1, with y up.
    fn color(self, at: Vec2, room: u32) -> Vec3 {
        let cell = |across: f32, down: f32| ((at + 1.0) * Vec2::new(across, down) / 2.0).as_ivec2();
        let boxed = ease(at.abs().powf(6.0).element_sum(), 0.85, 0.5);
        let grey = match self {
            Self::Window => {
                // The sky is brightest toward the sun.
                let sun = Vec2::new(hash(0, 3, room) * 1.4 - 0.7, 0.3);
                return outdoors(at * 0.7, room).lerp(Vec3::ONE, 0.25)
                    * panes(at, room)
                    * mix(0.25, 1.0, bell(at.distance(sun), 0.55));
            }
            Self::Sky => {
                return outdoors(at * Vec2::new(1.9, 1.0), room) * ease(at.abs().powf(3.0).element_sum(), 1.0, 0.3);
            }
            Self::Unseen => 0.0,
            Self::Softbox => {
                (0.8 + 0.2 * noise(at.x * 3.0, at.y * 3.0, room)) * bell(at.distance(Vec2::new(0.1, 0.15)), 0.42)
            }
            Self::Round => {
                let ragged = at.length() + 0.14 * noise(at.x * 2.2, at.y * 2.2, room);
                ease(ragged, 0.9, 0.5) * (0.04 + 0.96 * bell(at.distance(Vec2::new(0.15, 0.2)), 0.22))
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
    pub(crate) fn face(self, room: u32) -> (TextureMap, f32) {
        static RECENT: Memo<(Lamp, u32), (TextureMap, f32)> = Memo::new(16);
        RECENT.get((self, room), |_| self.painted(room))
    }

    fn painted(self, room: u32) -> (TextureMap, f32) {
        let at =
            |index: usize| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        let picture = pack(SIDE, SIDE, |index| self.color(at(index), room));
        let mean = picture.pixels.iter().map(|texel| f32::from(texel[1])).sum::<f32>() / (255 * SIDE * SIDE) as f32;
        (map_of("lamp", picture, [Wrap::Clamp; 2]), mean.max(0.01))
    }
}
