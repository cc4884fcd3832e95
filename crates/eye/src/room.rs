//! The place where a person sits: its light, and all that the cornea mirrors of it.

use glam::{Vec2, Vec3};
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use crate::math::{Dice, bell, ease, mix, noise};
use crate::memo::Memo;
use crate::textures::{map_of, pack};
use crate::view::direction;
use crate::{EyeSide, Identity, Lamp, Lighting};

const SIDE: usize = 96;
/// The brightest thing in a room's map, over the room's mean.
pub const ROOM_RANGE: f32 = 24.0;

impl Lighting {
    /// The light in which a person is drawn unless told otherwise. A seed has a room of its own.
    pub fn of(person: &Identity) -> Self {
        person.seed.map_or_else(Self::default, |_| {
            // The nose would shade the eye from a lamp as far round on its side.
            let nasal = if person.side == EyeSide::Left { -1.0 } else { 1.0 };
            Self::anywhere(&mut person.dice("room"), [40.0 * nasal, -66.0 * nasal], [14.0, 44.0])
        })
    }

    /// Daylight, a studio or a room, with the white balance a little off. The key is toward one of two limits to the
    /// sides, and between two heights.
    pub(crate) fn anywhere(dice: &mut Dice, sides_deg: [f32; 2], [lowest, highest]: [f32; 2]) -> Self {
        let (lamp, size) = match dice.unit() {
            share if share < 0.5 => (Lamp::Window, dice.between(32.0, 58.0)),
            share if share < 0.72 => (Lamp::Sky, dice.between(80.0, 110.0)),
            share if share < 0.82 => (Lamp::Softbox, dice.between(22.0, 44.0)),
            share if share < 0.96 => (Lamp::Round, dice.between(14.0, 34.0)),
            share if share < 0.98 => (Lamp::Ring, dice.between(16.0, 28.0)),
            _ => (Lamp::Desktop, dice.between(20.0, 36.0)),
        };
        let yaw = dice.pick(&sides_deg) * dice.unit().powf(0.35);
        let (pitch, tall) = (dice.between(lowest, highest), dice.between(0.75, 1.3));
        let (direction_deg, tall) = match lamp {
            Lamp::Ring => ([0.0; 2], 1.0),
            Lamp::Round => ([yaw, pitch], 1.0),
            Lamp::Sky => ([0.6 * yaw, mix(pitch, 26.0, 0.7)], 0.6),
            Lamp::Window => ([yaw, 0.9 * pitch], tall),
            _ => ([yaw, pitch], tall),
        };
        let tint = |warmth: f32| Vec3::new(1.0 + warmth, 1.0, 1.0 - 1.3 * warmth);
        let (warmth, fill) = (dice.middling(-0.11, 0.04), dice.between(0.08, 0.19));
        Self {
            direction_deg,
            size_deg: [size, size * tall],
            lamp,
            key: (tint(warmth) * dice.middling(1.2, 1.6) / mix(direction(direction_deg).z, 1.0, 0.35)).into(),
            ambient: (tint(warmth + dice.between(-0.16, 0.14)) * fill).into(),
            glints_deg: Vec::new(),
            room: dice.seed(),
        }
    }
}

/// How much of a point of the map the photographer hides: a head behind the camera, shoulders and a raised arm.
fn photographer(at: Vec2, lean: f32) -> f32 {
    let oval = |middle: Vec2, radii: Vec2| ease(((at - middle) / radii).length(), 1.25, 0.75);
    oval(Vec2::new(0.7 * lean, 0.03), Vec2::new(0.065, 0.09))
        .max(oval(Vec2::new(0.9 * lean, -0.4), Vec2::new(0.2, 0.38)))
        .max(oval(Vec2::new(-0.2 * lean, -0.07), Vec2::new(0.07, 0.09)))
}

/// The room as the camera's side of the eye sees it, in a stereographic map whose edges are 100° from the camera.
/// Texels hold the square roots of its warm light and its cool light, and how much of the key is not hidden.
pub fn map(lighting: &Lighting) -> TextureMap {
    static RECENT: Memo<(u32, bool), TextureMap> = Memo::new(4);
    let daylight = matches!(lighting.lamp, Lamp::Window | Lamp::Sky);
    RECENT.get((lighting.room, daylight), |&(room, daylight)| furnished(room, daylight))
}

fn furnished(room: u32, daylight: bool) -> TextureMap {
    let dice = &mut Dice::new(room.into(), "furniture");
    // Daylight comes from behind the photographer. Lamps and screens stand in front.
    let hides = if daylight { 0.93 } else { 0.0 };
    let (seed, lean) = (dice.seed() / 2, dice.pick(&[-1.0, 1.0]) * dice.between(0.05, 0.14));
    // Doors, shelves and pictures, each as a middle, half a size, and its warm and cool light.
    let things: [_; 12] = std::array::from_fn(|_| {
        let middle = Vec2::new(dice.between(-0.85, 0.85), dice.between(-0.3, 0.3));
        let half = Vec2::new(dice.between(0.02, 0.14), dice.between(0.03, 0.2));
        let (bright, cool) = (0.1 + 7.0 * dice.unit().powi(3), dice.unit());
        (middle, half, Vec2::new(1.0 - cool, cool) * bright)
    });
    let bulb = Vec2::new(dice.between(-0.55, 0.55), dice.between(0.1, 0.45));
    let bulb_light = ROOM_RANGE * dice.unit().powi(2);
    let picture = pack(SIDE, SIDE, |index| {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * (2.4 / SIDE as f32) - 1.2;
        let (patches, clutter) = (noise(at.x * 2.5, at.y * 2.5, seed), noise(at.x * 11.0, at.y * 9.0, seed + 1));
        let mut light = Vec2::new(0.9, 0.5 + 0.6 * at.y.max(0.0)) * (1.0 + 0.8 * patches);
        // Upright edges bow outward in this map.
        let bowed = at * Vec2::new(1.0 + 0.8 * at.y * at.y, 1.0 - 0.4 * at.x * at.x);
        for (middle, half, own) in things {
            light = light.lerp(own, ease(((bowed - middle).abs() - half).max_element(), 0.035, -0.035));
        }
        light *= 1.0 + clutter * mix(0.8, 0.3, ease(at.y, -0.1, 0.2));
        light.x += bulb_light * bell(at.distance(bulb), 0.018);
        let hidden = photographer(at + 0.018 * clutter, lean);
        (light.lerp(Vec2::new(0.4, 0.1), hidden) / ROOM_RANGE).map(f32::sqrt).extend(1.0 - hides * hidden)
    });
    map_of("room", picture, [Wrap::Clamp; 2])
}
