//! The keys of `[body]` and `[face]`, and the numbers that they come to.

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_look::Within;

/// The proportions of the body. On a slider from -1 to 1, the model's own is 0. A key replaces what `build` gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BodyShape {
    /// From sole to crown, without hair, in metres.
    pub height: Option<Within<1, 3>>,
    /// The height over that of the head.
    pub heads: Option<Within<4, 10>>,
    /// A named setting of the other keys.
    pub build: Option<Build>,
    /// The legs' share of the height.
    pub legs: Option<Within<-1, 1>>,
    /// The length of the arms.
    pub arms: Option<Within<-1, 1>>,
    /// The length of the neck.
    pub neck: Option<Within<-1, 1>>,
    /// The width of the shoulders.
    pub shoulders: Option<Within<-1, 1>>,
    /// The girth of the waist.
    pub waist: Option<Within<-1, 1>>,
    /// The girth of the hips.
    pub hips: Option<Within<-1, 1>>,
    /// Bulk in the chest, neck, limbs and jaw.
    pub muscle: Option<Within<-1, 1>>,
    /// Bulk in the belly, hips, limbs and cheeks.
    pub fat: Option<Within<-1, 1>>,
    /// The size of the hands.
    pub hands: Option<Within<-1, 1>>,
    /// The size of the feet.
    pub feet: Option<Within<-1, 1>>,
    /// Younger or older than the model, in the face and the bearing.
    pub age: Option<Within<-1, 1>>,
}

/// A kind of body, taking the model's own as `average`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    /// Short and slight.
    Petite,
    /// Thin and long in the limb.
    Slender,
    /// As the model is.
    #[default]
    Average,
    /// Muscular, with wide shoulders over a narrow waist.
    Athletic,
    /// Short and broad.
    Stocky,
    /// Full in the belly, hips and face.
    Heavy,
    /// Very tall and massive.
    Huge,
}

/// The shape of the face. On each slider, the model's own is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FaceShape {
    /// From narrow to wide and square.
    pub jaw: Option<Within<-1, 1>>,
    /// From short and receding to long and jutting.
    pub chin: Option<Within<-1, 1>>,
    /// From hollow to round.
    pub cheeks: Option<Within<-1, 1>>,
    /// From flat and high to heavy and low.
    pub brow_ridge: Option<Within<-1, 1>>,
    /// From small and snub to long and high in the bridge.
    pub nose: Option<Within<-1, 1>>,
    /// The width of the mouth.
    pub mouth_width: Option<Within<-1, 1>>,
    /// The size of the ears.
    pub ear_size: Option<Within<-1, 1>>,
    /// How far the ears are drawn out to a point.
    pub ear_point: Option<Within<0, 1>>,
    /// The size of the eyes.
    pub eye_size: Option<Within<-1, 1>>,
    /// From narrow eyes to round ones.
    pub eye_roundness: Option<Within<-1, 1>>,
    /// The distance between the eyes.
    pub eye_spacing: Option<Within<-1, 1>>,
    /// How high the eyes sit.
    pub eye_height: Option<Within<-1, 1>>,
    /// How far the outer corners rise.
    pub eye_tilt: Option<Within<-1, 1>>,
    /// The width of the whole face.
    pub width: Option<Within<-1, 1>>,
    /// How high the mouth sits.
    pub mouth_height: Option<Within<-1, 1>>,
    /// The size of the irises.
    pub iris_size: Option<Within<-1, 1>>,
    /// From half as thick to twice.
    pub brow_thickness: Option<Within<-1, 1>>,
    /// How high the brows sit.
    pub brow_height: Option<Within<-1, 1>>,
    /// How far their outer ends rise.
    pub brow_tilt: Option<Within<-1, 1>>,
    /// From straight brows to arched ones.
    pub brow_arch: Option<Within<-1, 1>>,
}

impl FaceShape {
    /// The first key that asks for a change to the eyes or the brows over them.
    pub(super) fn eye_key(&self) -> Option<&'static str> {
        let keys = [
            ("eye_size", self.eye_size),
            ("eye_roundness", self.eye_roundness),
            ("eye_spacing", self.eye_spacing),
            ("eye_height", self.eye_height),
            ("eye_tilt", self.eye_tilt),
            ("iris_size", self.iris_size),
            ("brow_thickness", self.brow_thickness),
            ("brow_height", self.brow_height),
            ("brow_tilt", self.brow_tilt),
            ("brow_arch", self.brow_arch),
        ];
        keys.into_iter().find(|(_, value)| value.is_some_and(|value| value.0 != 0.0)).map(|(key, _)| key)
    }
}

/// A body's sliders, with its build's values for those that are not set.
pub(super) struct Physique {
    /// Factors on the model's own height and heads.
    pub stature: f32,
    pub heads: f32,
    pub legs: f32,
    pub arms: f32,
    pub neck: f32,
    pub shoulders: f32,
    pub waist: f32,
    pub hips: f32,
    pub muscle: f32,
    pub fat: f32,
    pub hands: f32,
    pub feet: f32,
    pub age: f32,
}

/// A face's sliders, with what age, fat and muscle add to them.
#[derive(Default, PartialEq)]
pub(super) struct Features {
    pub jaw: f32,
    pub chin: f32,
    pub cheeks: f32,
    pub brow_ridge: f32,
    pub nose: f32,
    pub mouth_width: f32,
    pub ear_size: f32,
    pub ear_point: f32,
    pub eye_size: f32,
    pub eye_roundness: f32,
    pub eye_spacing: f32,
    pub eye_height: f32,
    pub eye_tilt: f32,
    pub width: f32,
    pub mouth_height: f32,
    pub iris_size: f32,
    pub brow_thickness: f32,
    pub brow_height: f32,
    pub brow_tilt: f32,
    pub brow_arch: f32,
}

impl Physique {
    pub fn of(body: &BodyShape) -> Self {
        #[rustfmt::skip]
        let [stature, heads, legs, arms, neck, shoulders, waist, hips, muscle, fat, hands, feet] =
            match body.build.unwrap_or_default() {
                Build::Petite =>   [0.88, 0.92, -0.2, -0.1, -0.2, -0.2,  0.0,  0.0, -0.1,  0.0, -0.2, -0.2],
                Build::Slender =>  [1.06, 1.08,  0.6,  0.3,  0.5, -0.2, -0.2, -0.3, -0.2, -0.5,  0.0, -0.1],
                Build::Average =>  [1.00, 1.00,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0],
                Build::Athletic => [1.05, 1.05,  0.1,  0.1,  0.0,  0.3, -0.2, -0.1,  0.5, -0.1,  0.3,  0.2],
                Build::Stocky =>   [0.90, 0.89, -0.7, -0.1, -0.5,  0.5,  0.2, -0.1,  0.7,  0.2,  0.8,  0.7],
                Build::Heavy =>    [1.00, 0.98, -0.3,  0.0, -0.4,  0.1,  0.2,  0.1,  0.0,  1.0,  0.4,  0.4],
                Build::Huge =>     [1.27, 1.12, -0.4,  0.4, -0.3,  0.7,  0.0, -0.1,  1.0,  0.2,  1.0,  0.8],
            };
        let or = |key: Option<Within<-1, 1>>, built: f32| key.map_or(built, |value| value.0);
        Self {
            stature,
            heads,
            legs: or(body.legs, legs),
            arms: or(body.arms, arms),
            neck: or(body.neck, neck),
            shoulders: or(body.shoulders, shoulders),
            waist: or(body.waist, waist),
            hips: or(body.hips, hips),
            muscle: or(body.muscle, muscle),
            fat: or(body.fat, fat),
            hands: or(body.hands, hands),
            feet: or(body.feet, feet),
            age: or(body.age, 0.0),
        }
    }

    pub fn features(&self, face: &FaceShape) -> Features {
        let Self { age, fat, muscle, .. } = *self;
        let with = |key: Option<Within<-1, 1>>, added: f32| (key.map_or(0.0, |value| value.0) + added).clamp(-1.0, 1.0);
        Features {
            jaw: with(face.jaw, 0.55 * muscle + 0.5 * fat + 0.25 * age),
            chin: with(face.chin, 0.3 * muscle + 0.6 * age),
            cheeks: with(face.cheeks, 0.7 * fat - 0.6 * age),
            brow_ridge: with(face.brow_ridge, 0.3 * muscle + 0.4 * age),
            nose: with(face.nose, 0.7 * age),
            mouth_width: with(face.mouth_width, 0.4 * age),
            ear_size: with(face.ear_size, 0.3 * age),
            ear_point: face.ear_point.map_or(0.0, |value| value.0),
            eye_size: with(face.eye_size, -0.6 * age),
            eye_roundness: with(face.eye_roundness, -0.5 * age),
            eye_spacing: with(face.eye_spacing, -0.2 * age),
            eye_height: with(face.eye_height, 0.5 * age),
            eye_tilt: with(face.eye_tilt, -0.3 * age.max(0.0)),
            width: with(face.width, 0.0),
            mouth_height: with(face.mouth_height, 0.0),
            iris_size: with(face.iris_size, -0.35 * age),
            brow_thickness: with(face.brow_thickness, 0.0),
            brow_height: with(face.brow_height, 0.0),
            brow_tilt: with(face.brow_tilt, 0.0),
            brow_arch: with(face.brow_arch, 0.0),
        }
    }
}
