//! The face's shapes, named as VRoid names them, and the VRM presets that they make.

use glam::vec2;

use super::eye::EyePose;
use super::lines::BrowPose;
use super::mouth::MouthPose;

/// The side of the face that a shape moves.
#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
    Both,
}

impl Side {
    pub fn has(self, x: f32) -> bool {
        match self {
            Side::Left => x > 0.0,
            Side::Right => x < 0.0,
            Side::Both => true,
        }
    }
}

/// A shape is the face modelled again with one feature in another pose.
pub enum Shape {
    Eyes(EyePose, Side),
    Brows(BrowPose),
    Mouth(MouthPose),
    /// The sum of the shapes of these names.
    Whole([&'static str; 3]),
}

/// The places in [`SHAPES`] of the shapes with these names.
pub fn named(names: &[&str]) -> impl Iterator<Item = usize> {
    (0..SHAPES.len()).filter(|&shape| names.contains(&SHAPES[shape].0))
}

const CLOSE: EyePose = EyePose { shut: Some((-0.06, -0.2)), ..EyePose::REST };
const JOY: EyePose = EyePose { shut: Some((-0.06, 0.27)), ..EyePose::REST };

const fn eyes(upper: (f32, f32), lower: f32, iris_scale: f32) -> Shape {
    Shape::Eyes(EyePose { shut: None, upper, lower, iris_scale }, Side::Both)
}

/// The inner end's move toward the nose, then how far each point rises.
const fn brows(knit: f32, [a, b, c, d]: [f32; 4]) -> Shape {
    Shape::Brows([vec2(-knit, a), vec2(-0.6 * knit, b), vec2(-0.3 * knit, c), vec2(0.0, d)])
}

const fn open(width: f32, corners: f32, [upper, lower]: [f32; 2], teeth: [f32; 2], roundness: f32, pout: f32) -> Shape {
    // The corners of a round mouth sit part of the way down the opening.
    let sink = 0.4 * lower * roundness * roundness * roundness * roundness;
    let jaw = 0.3 * lower;
    Shape::Mouth(MouthPose {
        width,
        rise: -sink,
        corners,
        upper: upper + sink,
        lower: lower - sink,
        roundness,
        pout,
        teeth,
        jaw,
    })
}

const fn shut(width: f32, rise: f32, corners: f32) -> Shape {
    Shape::Mouth(MouthPose { width, rise, corners, ..MouthPose::REST })
}

pub static SHAPES: [(&str, Shape); 32] = [
    ("Fcl_ALL_Angry", Shape::Whole(["Fcl_BRW_Angry", "Fcl_EYE_Angry", "Fcl_MTH_Angry"])),
    ("Fcl_ALL_Fun", Shape::Whole(["Fcl_BRW_Fun", "Fcl_EYE_Fun", "Fcl_MTH_Fun"])),
    ("Fcl_ALL_Joy", Shape::Whole(["Fcl_BRW_Joy", "Fcl_EYE_Joy", "Fcl_MTH_Joy"])),
    ("Fcl_ALL_Sorrow", Shape::Whole(["Fcl_BRW_Sorrow", "Fcl_EYE_Sorrow", "Fcl_MTH_Sorrow"])),
    ("Fcl_ALL_Surprised", Shape::Whole(["Fcl_BRW_Surprised", "Fcl_EYE_Surprised", "Fcl_MTH_Surprised"])),
    ("Fcl_BRW_Angry", brows(3.0, [-10.0, -6.5, -0.5, 4.0])),
    ("Fcl_BRW_Fun", brows(0.0, [2.0, 3.0, 2.5, 1.0])),
    ("Fcl_BRW_Joy", brows(0.0, [4.5, 5.5, 4.0, 1.0])),
    ("Fcl_BRW_Sorrow", brows(2.0, [8.5, 0.5, -4.0, -5.0])),
    ("Fcl_BRW_Surprised", brows(0.0, [7.5, 10.5, 9.5, 5.5])),
    ("Fcl_EYE_Angry", eyes((-0.36, 0.04), 0.1, 0.93)),
    ("Fcl_EYE_Close", Shape::Eyes(CLOSE, Side::Both)),
    ("Fcl_EYE_Close_R", Shape::Eyes(CLOSE, Side::Right)),
    ("Fcl_EYE_Close_L", Shape::Eyes(CLOSE, Side::Left)),
    ("Fcl_EYE_Fun", eyes((-0.04, -0.05), 0.2, 1.0)),
    ("Fcl_EYE_Joy", Shape::Eyes(JOY, Side::Both)),
    ("Fcl_EYE_Joy_R", Shape::Eyes(JOY, Side::Right)),
    ("Fcl_EYE_Joy_L", Shape::Eyes(JOY, Side::Left)),
    ("Fcl_EYE_Sorrow", eyes((0.04, -0.32), 0.08, 1.0)),
    ("Fcl_EYE_Surprised", eyes((0.14, 0.11), -0.06, 0.8)),
    ("Fcl_MTH_Up", shut(1.0, 3.5, 0.0)),
    ("Fcl_MTH_Down", shut(1.0, -3.5, 0.0)),
    ("Fcl_MTH_Angry", shut(0.95, 1.2, -6.0)),
    ("Fcl_MTH_Fun", shut(1.25, -0.6, 3.8)),
    ("Fcl_MTH_Joy", open(1.45, 3.2, [1.8, 15.0], [3.0, -1.5], 0.8, 0.0)),
    ("Fcl_MTH_Sorrow", open(0.95, -4.8, [1.6, 2.4], [-0.5, -1.5], 0.6, 0.0)),
    ("Fcl_MTH_Surprised", open(0.72, -1.8, [4.5, 13.5], [0.0, -1.5], 1.0, 1.0)),
    ("Fcl_MTH_A", open(1.12, -0.5, [3.4, 14.0], [2.6, -0.5], 0.9, 0.0)),
    ("Fcl_MTH_I", open(1.38, 0.0, [2.0, 4.0], [3.2, 2.2], 0.75, 0.0)),
    ("Fcl_MTH_U", open(0.42, -1.8, [2.4, 4.4], [-1.0, -1.5], 1.0, 3.5)),
    ("Fcl_MTH_E", open(1.3, 0.0, [2.6, 7.5], [2.8, 0.8], 0.8, 0.0)),
    ("Fcl_MTH_O", open(0.7, -1.8, [3.6, 9.5], [-0.5, -1.5], 1.0, 2.5)),
];

/// Each VRM preset and its shape.
pub const PRESETS: [(&str, &str); 13] = [
    ("happy", "Fcl_ALL_Joy"),
    ("angry", "Fcl_ALL_Angry"),
    ("sad", "Fcl_ALL_Sorrow"),
    ("relaxed", "Fcl_ALL_Fun"),
    ("surprised", "Fcl_ALL_Surprised"),
    ("aa", "Fcl_MTH_A"),
    ("ih", "Fcl_MTH_I"),
    ("ou", "Fcl_MTH_U"),
    ("ee", "Fcl_MTH_E"),
    ("oh", "Fcl_MTH_O"),
    ("blink", "Fcl_EYE_Close"),
    ("blinkLeft", "Fcl_EYE_Close_L"),
    ("blinkRight", "Fcl_EYE_Close_R"),
];
