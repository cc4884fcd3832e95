//! A figure as a layered painting, named as See-through names its layers.
//!
//! Each layer is drawn alone, so it is whole under the others, with its own ink. What shows of it is then taken from a
//! drawing of the whole figure, which has the shadows that the layers cast on each other.

mod body;
mod easel;
mod face;
mod fill;
mod pairs;
mod regions;

use glam::{Vec2, Vec3};
use tronie_layers::{Art, Blend, Document, Layer, Role, Side};
use tronie_motion::Bone;
use tronie_raster::Picture;
use tronie_report::Result;

use self::easel::Easel;
use crate::{Expression, Figure, Performance, shot};

/// A figure from the front, as an artist would hand it to a rigger.
#[derive(Clone, Debug)]
pub struct Layered {
    /// The layers, with depths from 0 to 1.
    pub document: Document,
    /// The picture that they make, on white.
    pub painting: Picture,
    /// Its true joints in the painting's pixels, in the order of OpenPose's body-18. Ears have none.
    pub joints: [Option<[f32; 2]>; 18],
}

/// One layer while it is made.
struct Sheet {
    role: Role,
    side: Option<Side>,
    /// It is the far side of a garment, behind the whole figure.
    is_back: bool,
    art: Art,
    depth: f32,
}

impl Figure {
    /// Draws it in layers as it stands, on a canvas of this height.
    ///
    /// # Errors
    /// If a texture cannot be decoded.
    pub fn layered(&self, height: u32) -> Result<Layered> {
        draw(&Easel::new(shot::Role { figure: self, expression: &Expression::default(), posed: None }, height)?)
    }
}

impl Performance<'_> {
    /// Draws one moment in layers, with a neutral face, on a canvas of this height.
    ///
    /// # Errors
    /// If a texture cannot be decoded.
    pub fn layered(&mut self, time_s: f32, height: u32) -> Result<Layered> {
        let pose = self.pose(time_s);
        draw(&Easel::new(self.role(&Expression::default(), &pose, &shot::Shot::default()), height)?)
    }
}

fn draw(easel: &Easel) -> Result<Layered> {
    let mut sheets = body::sheets(easel)?;
    face::add_features(easel, &mut sheets)?;
    let layer = |sheet: Sheet| {
        let (back, side) = (if sheet.is_back { " back" } else { "" }, sheet.side.map_or("", Side::suffix));
        Layer { depth: Some(sheet.depth), ..Layer::new(format!("{}{back}{side}", sheet.role), sheet.art.trimmed()) }
    };
    let layers = sheets.into_iter().map(layer).filter(|layer| !layer.rect().is_empty()).collect();
    let canvas = easel.canvas;
    let document = Document { width: canvas.width(), height: canvas.height(), layers, ..Document::default() };
    let mut painting = Art::filled(canvas, [255; 4]);
    painting.lay(&document.composite().into(), Blend::Normal, 1.0);
    Ok(Layered { document, painting: painting.picture, joints: body_18(easel).map(|joint| joint.map(Into::into)) })
}

fn body_18(easel: &Easel) -> [Option<Vec2>; 18] {
    use Bone::*;
    let (mut joints, face) = ([None; 18], &easel.figure.face);
    let arms = [RightUpperArm, RightLowerArm, RightHand, LeftUpperArm, LeftLowerArm, LeftHand];
    let legs = [RightUpperLeg, RightLowerLeg, RightFoot, LeftUpperLeg, LeftLowerLeg, LeftFoot];
    let on_head = |point: Vec3| easel.project(easel.carried(Head, point)).truncate();
    joints[2..8].copy_from_slice(&arms.map(|bone| easel.joint(bone)));
    joints[8..14].copy_from_slice(&legs.map(|bone| easel.joint(bone)));
    joints[0] = face.nose.map(on_head);
    joints[1] = joints[2].zip(joints[5]).map(|(right, left)| right.midpoint(left));
    for eye in face.eyes.iter().flatten() {
        joints[if eye.centre.x < face.middle_x { 14 } else { 15 }] =
            Some(on_head(eye.iris.centre.extend(face_z(easel))));
    }
    joints
}

/// About how far forward the eyes and the mouth are at rest.
fn face_z(easel: &Easel) -> f32 {
    easel.figure.head.as_ref().map_or(0.0, |head| head.bounds.most.z - head.mm(20.0))
}

impl Layered {
    /// The joints as OpenPose writes them, which `tronie rig --keypoints` reads.
    pub fn keypoints_json(&self) -> String {
        let tenths = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
        let triples = self.joints.iter().flat_map(|joint| joint.map_or([0.0; 3], |[x, y]| [tenths(x), tenths(y), 1.0]));
        let json = serde_json::json!({
            "canvas_width": self.painting.width,
            "canvas_height": self.painting.height,
            "people": [{ "pose_keypoints_2d": triples.collect::<Vec<_>>() }],
        });
        format!("{json}\n")
    }
}
