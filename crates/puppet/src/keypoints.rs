//! Joints that a pose estimator found in the painting, as OpenPose writes them.

use glam::Vec2;
use serde_json::Value;
use tronie_parts::{Joint, Side};
use tronie_report::{Problem, Refusal, Result};

use crate::code;

/// The points of OpenPose's body-18 layout, which its body-25 has too once the middle of the hips is left out.
const POINTS: usize = 18;
const MID_HIP_OF_25: usize = 8;

/// One person's joints in the painting's pixels. A joint that was not found is absent.
#[derive(Clone, Debug, Default)]
pub struct Keypoints([Option<Vec2>; POINTS]);

fn refuse(found: impl std::fmt::Display, fix: &str) -> Refusal {
    let required = "OpenPose JSON: `people`, each with 18 or 25 triples of x, y and confidence in `pose_keypoints_2d`";
    Problem::new(code::KEYPOINTS_UNREADABLE, "", found, required, fix).into()
}

impl Keypoints {
    /// Reads the only person in a file, or the one of this number, counted from 1.
    ///
    /// # Errors
    /// If it is not such a file, or does not say which person is meant.
    pub fn parse(text: &str, person: Option<usize>) -> Result<Self> {
        const SAVE: &str = "save the estimator's output as OpenPose JSON";
        // Python writes these bare for a joint that was not found. No text in the file is used.
        let text =
            ["NaN", "-Infinity", "Infinity"].iter().fold(text.to_owned(), |text, word| text.replace(word, "null"));
        let whole: Value = serde_json::from_str(&text).map_err(|cause| refuse(cause, SAVE))?;
        // ComfyUI writes a list of frames.
        let frame = whole.get(0).unwrap_or(&whole);
        let people =
            frame["people"].as_array().filter(|people| !people.is_empty()).ok_or_else(|| refuse("no people", SAVE))?;
        let chosen = person.or((people.len() == 1).then_some(1)).and_then(|number| people.get(number.checked_sub(1)?));
        let fix = format!("choose one with --person or `person`, from 1 to {}", people.len());
        let chosen = chosen.ok_or_else(|| refuse(format!("{} people", people.len()), &fix))?;
        let numbers = chosen["pose_keypoints_2d"].as_array().into_iter().flatten();
        if let Some(odd) = numbers.clone().find(|number| !number.is_number() && !number.is_null()) {
            return Err(refuse(format!("{:.40} where a number belongs", odd.to_string()), SAVE));
        }
        let numbers: Vec<_> = numbers.map(|number| number.as_f64().unwrap_or(f64::NAN) as f32).collect();
        if ![3 * POINTS, 3 * 25].contains(&numbers.len()) {
            return Err(refuse(format!("{} numbers", numbers.len()), SAVE));
        }
        let found = |point: &[f32]| {
            Some(Vec2::new(point[0], point[1])).filter(|at| point[2] > 0.0 && at.x.abs() < 1e5 && at.y.abs() < 1e5)
        };
        let mut points: Vec<_> = numbers.chunks(3).map(found).collect();
        if points.len() > POINTS {
            points.remove(MID_HIP_OF_25);
        }
        let mut scale = Vec2::ONE;
        if points.iter().flatten().all(|point| point.max_element() <= 1.0) {
            let side = |key: &str| Some(frame[key].as_f64().filter(|side| (1.0..1e5).contains(side))? as f32);
            let size = side("canvas_width").zip(side("canvas_height"));
            scale = size
                .ok_or_else(|| refuse("shares of a picture whose size is not given", "give them in pixels"))?
                .into();
        }
        Ok(Self(std::array::from_fn(|index| points[index].map(|point| point * scale))))
    }

    pub(crate) fn scaled(&self, scale: f32) -> Self {
        Self(self.0.map(|point| point.map(|point| point * scale)))
    }

    /// Between the shoulders.
    pub(crate) fn neck(&self) -> Option<Vec2> {
        self.0[1]
    }

    /// Between the hip joints.
    pub(crate) fn hip(&self) -> Option<Vec2> {
        Some(self.0[8]?.midpoint(self.0[11]?))
    }

    /// One joint of a limb.
    pub(crate) fn joint(&self, side: Side, joint: Joint) -> Option<[f32; 2]> {
        self.0[joint.body_18(side)].map(Vec2::into)
    }
}
