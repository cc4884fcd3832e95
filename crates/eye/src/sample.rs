//! The samples of a data set. Each depends on the set's seed and its own number, and on nothing else.

use glam::Vec2;
use serde::Serialize;

use crate::life::pupil;
use crate::math::Dice;
use crate::render::Projection;
use crate::{Camera, EyeSide, Identity, Lamp, Lighting, Pose, Spectrum, View};

/// The scale at which the globe has the radius that loaders of UnityEyes assume, 71.76 px.
const UNITY_EYES_PIXELS_PER_MM: f32 = 71.76 / crate::anatomy::GLOBE_MM;

/// All that decides a data set's samples.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sampler {
    /// Two sets with different seeds share no person.
    pub seed: u64,
    /// The one person of every sample. None is a new one every `per_person`.
    pub person: Option<Identity>,
    /// Samples in a row that show one person.
    pub per_person: u64,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Infrared pictures are lit from beside the camera, with the glints of a ring of lamps.
    pub spectrum: Spectrum,
    /// One scale for every sample. None varies it, so that the picture is from 34 to 48 mm wide.
    pub pixels_per_mm: Option<f32>,
    /// Left eyes only, at the scale that loaders of UnityEyes assume.
    pub unity_eyes: bool,
    /// The furthest that the gaze turns in the head, across and up.
    pub gaze_deg: [f32; 2],
    /// The furthest that the camera goes round the head, across and up.
    pub head_deg: [f32; 2],
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            seed: 0,
            person: None,
            per_person: 10,
            size: [640, 480],
            spectrum: Spectrum::Visible,
            pixels_per_mm: None,
            unity_eyes: false,
            gaze_deg: [30.0, 20.0],
            head_deg: [20.0, 15.0],
        }
    }
}

fn within(dice: &mut Dice, reach: [f32; 2]) -> Vec2 {
    Vec2::from_angle(dice.angle()) * dice.unit().sqrt() * Vec2::from(reach)
}

/// From two to eight lamps in a ring round the lens. The key stands for their light together.
fn infrared_light(dice: &mut Dice) -> Lighting {
    let (count, reach, first, middle) =
        (dice.pick(&[2, 2, 4, 4, 6, 8]), dice.between(16.0, 36.0), dice.angle(), within(dice, [12.0; 2]));
    let lamp = |index: u32| {
        (middle + Vec2::from_angle(first + index as f32 / count as f32 * std::f32::consts::TAU) * reach).into()
    };
    let (key, ambient) = ([dice.between(0.7, 1.1); 3], [dice.between(0.04, 0.16); 3]);
    Lighting {
        direction_deg: middle.into(),
        size_deg: [reach; 2],
        lamp: Lamp::Unseen,
        key,
        ambient,
        glints_deg: (0..count).map(lamp).collect(),
        room: dice.seed(),
    }
}

impl Sampler {
    fn dice(&self, purpose: &str, number: u64) -> Dice {
        Dice::new(self.seed, &format!("{purpose} {number}"))
    }

    /// The person of a sample.
    pub fn person(&self, number: u64) -> Identity {
        let person =
            self.person.unwrap_or_else(|| Identity::random(self.dice("person", number / self.per_person).seed()));
        Identity { side: if self.unity_eyes { EyeSide::Left } else { person.side }, ..person }
    }

    /// What that person does in it, and how that is seen. The middle of the globe is the middle of the picture.
    pub fn sample(&self, number: u64, person: &Identity) -> (Pose, View) {
        let dice = &mut self.dice("sample", number);
        let mut sometimes = |share: f32, most: f32| if dice.chance(share) { dice.unit() * most } else { 0.0 };
        let (raise, cheek) = (sometimes(0.2, 0.9), sometimes(0.15, 0.6));
        let (frown, blink, wet) = (sometimes(0.12, 0.7), sometimes(0.08, 0.35), sometimes(0.2, 0.6));
        let pose = Pose {
            gaze_deg: within(dice, self.gaze_deg).into(),
            blink,
            upper_lid: dice.spread(0.2) + 0.5 * raise,
            squint: (0.8 * cheek + dice.spread(0.1)).max(0.0),
            brow_inner: raise * dice.unit(),
            brow_outer: raise,
            frown,
            cheek,
            wet,
            pupil_mm: Some(pupil::settled_mm(10.0_f32.powf(dice.middling(-1.2, 2.8))) * person.iris.pupil / 0.35),
            lash_lag_rad: 0.0,
        };
        let ([width, height], head) = (self.size, within(dice, self.head_deg));
        let varied = (width as f32).min(height as f32 * 1.6) / dice.between(34.0, 48.0);
        let mut camera = Camera {
            width,
            height,
            pixels_per_mm: if self.unity_eyes {
                UNITY_EYES_PIXELS_PER_MM
            } else {
                self.pixels_per_mm.unwrap_or(varied)
            },
            aim_mm: [0.0; 2],
            yaw_deg: head.x,
            pitch_deg: head.y,
            roll_deg: dice.spread(3.5),
            distance_mm: Some(dice.between(110.0, 400.0) * if self.unity_eyes { 10.0 } else { 1.0 }),
            defocus: dice.between(0.006, 0.026),
            softness_px: dice.between(0.48, 0.68),
            sharpening: dice.between(0.25, 0.8),
            exposure: dice.middling(-0.45, 0.35),
            noise: 0.002 + 0.007 * dice.unit().powi(2),
            noise_seed: dice.seed(),
        };
        camera.aim_mm = Projection::new(&camera, person.side).aim_through_globe().into();
        let lighting = if self.spectrum == Spectrum::Visible {
            Lighting::anywhere(dice, [-62.0, 62.0], [-8.0, 48.0])
        } else {
            infrared_light(dice)
        };
        (pose, View { camera, lighting })
    }
}
