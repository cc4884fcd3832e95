//! A figure as a layered painting, named as See-through names its layers.
//!
//! Each layer is drawn alone, so it is whole under the others, with its own ink. What shows of it is then taken from a
//! drawing of the whole figure, which has the shadows that the layers cast on each other.

mod body;
mod easel;
mod face;
mod fill;
mod regions;

use glam::Vec3;
use tronie_layers::{Art, Blend, Document, Layer, Role, Side};
use tronie_motion::Bone;
use tronie_raster::Picture;
use tronie_report::Result;

use self::easel::Easel;
use crate::Figure;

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
    /// Draws it in layers, on a canvas of this height.
    ///
    /// # Errors
    /// If a texture cannot be decoded.
    pub fn layered(&self, height: u32) -> Result<Layered> {
        let easel = Easel::new(self, height)?;
        let mut sheets = body::sheets(&easel)?;
        face::add_features(&easel, &mut sheets)?;
        let layer = |sheet: Sheet| {
            let (back, side) = (if sheet.is_back { " back" } else { "" }, sheet.side.map_or("", Side::suffix));
            Layer { depth: Some(sheet.depth), ..Layer::new(format!("{}{back}{side}", sheet.role), sheet.art.trimmed()) }
        };
        let layers = sheets.into_iter().map(layer).filter(|layer| !layer.rect().is_empty()).collect();
        let document = Document { width: easel.canvas.width(), height, layers, ..Document::default() };
        let mut painting = Art::filled(easel.canvas, [255; 4]);
        painting.lay(&document.composite().into(), Blend::Normal, 1.0);
        let joints = self.body_18().map(|joint| Some(easel.project(joint?).truncate().into()));
        Ok(Layered { document, painting: painting.picture, joints })
    }

    fn standing_joint(&self, bone: Bone) -> Option<Vec3> {
        let skeleton = &self.base.skeleton;
        skeleton.bone(bone).map(|joint| self.stance[joint].transform_point3(skeleton.position(joint)))
    }

    fn body_18(&self) -> [Option<Vec3>; 18] {
        use Bone::*;
        let mut joints = [None; 18];
        let limbs = [
            RightUpperArm,
            RightLowerArm,
            RightHand,
            LeftUpperArm,
            LeftLowerArm,
            LeftHand,
            RightUpperLeg,
            RightLowerLeg,
            RightFoot,
            LeftUpperLeg,
            LeftLowerLeg,
            LeftFoot,
        ];
        joints[2..14].copy_from_slice(&limbs.map(|bone| self.standing_joint(bone)));
        joints[0] = self.face.nose;
        joints[1] = joints[2].zip(joints[5]).map(|(right, left)| right.midpoint(left));
        for eye in self.face.eyes.iter().flatten() {
            joints[if eye.centre.x < self.face.middle_x { 14 } else { 15 }] = Some(eye.iris.centre.extend(0.0));
        }
        joints
    }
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
