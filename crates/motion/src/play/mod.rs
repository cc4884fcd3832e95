//! What follows a clip by itself: constraints, springs and the eyes.

mod constraints;
mod look_at;
mod player;
mod springs;

use glam::Quat;
use tronie_formats::{Avatar, Constraint, LookAt, Springs};
use tronie_report::Result;

pub use player::{Player, Travel};

use self::springs::Swing;
use crate::{Body, Bone, Flesh, HandPose, Side, Skeleton};

/// All of a figure that moves, measured once and shared by its clips.
#[derive(Debug)]
pub struct Rigging {
    /// At rest.
    pub skeleton: Skeleton,
    /// The humanoid, or the bones for want of which there is none.
    pub body: std::result::Result<Body, Vec<Bone>>,
    pub(crate) is_vrm: bool,
    swing: Swing,
    constraints: Vec<Constraint>,
    look_at: Option<LookAt>,
    /// In the head's own space.
    gaze_origin: glam::Vec3,
}

impl Rigging {
    /// Springs are in figure space, and `flesh` is the mesh at rest.
    ///
    /// # Errors
    /// If its springs are too many to step.
    pub fn new(skeleton: &Skeleton, flesh: &[Flesh], springs: &Springs, avatar: Option<&Avatar>) -> Result<Self> {
        let swing = Swing::new(skeleton, springs)?;
        let mut swings = vec![false; skeleton.joints().len()];
        swing.carried.iter().for_each(|&joint| swings[joint] = true);
        let firm = |point: &Flesh| Flesh { solid: point.solid && !swings[point.joint], ..*point };
        Ok(Self {
            skeleton: skeleton.clone(),
            body: Body::new(skeleton, &flesh.iter().map(firm).collect::<Vec<_>>()),
            is_vrm: avatar.is_some(),
            swing,
            constraints: avatar.map(|avatar| constraints::ordered(skeleton, &avatar.constraints)).unwrap_or_default(),
            look_at: avatar.and_then(|avatar| avatar.look_at),
            gaze_origin: avatar.map(|avatar| avatar.gaze_origin).unwrap_or_default(),
        })
    }

    /// The turns that give the left and right fingers these poses.
    pub fn finger_turns(&self, hands: [Option<HandPose>; 2]) -> Vec<(usize, Quat)> {
        let turns =
            |(side, hand): (Side, Option<HandPose>)| Some(self.body.as_ref().ok()?.finger_turns(side, &hand?.into()));
        Side::BOTH.into_iter().zip(hands).filter_map(turns).flatten().collect()
    }

    /// Each joint that a spring turns, with the joint at its tail.
    pub fn spring_joints(&self) -> impl Iterator<Item = (usize, usize)> {
        self.swing.links.iter().map(|link| (link.settings.node, link.tail))
    }
}
