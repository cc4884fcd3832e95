//! A skeleton at one moment.
//!
//! Every joint's movement is given in the axes of the resting figure, about the joint's resting place. A joint's own
//! axes then never matter, so the same code serves rigs with any rest rotations, scales or mirroring.

use glam::{Affine3A, Mat3A, Quat, Vec3};

use crate::Skeleton;

/// What one joint does, apart from what its parent does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    /// Its turn, and any stretch.
    pub turn: Mat3A,
    /// In metres.
    pub shift: Vec3,
}

/// The place of every joint, and what a clip does to the face.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    pub(crate) moves: Vec<Move>,
    pub(crate) skins: Vec<Affine3A>,
    /// Weights by the name of an expression, as a recipe would give it.
    pub expressions: Vec<(String, f32)>,
    /// Weights of the model's own shapes, by the node of their mesh and their index in it. They add to those at rest.
    pub shapes: Vec<(usize, usize, f32)>,
    /// Where the eyes look, from the head: toward the figure's left, and up.
    pub gaze_deg: Option<[f32; 2]>,
}

/// The rotation in a matrix that may also stretch.
pub(crate) fn rotation_of(matrix: Mat3A) -> Quat {
    let x = Vec3::from(matrix.x_axis).normalize_or(Vec3::X);
    let y = Vec3::from(matrix.y_axis).reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
    Quat::from_rotation_axes(x, y, x.cross(y)).normalize()
}

impl Pose {
    /// The skeleton at rest.
    pub fn rest(skeleton: &Skeleton) -> Self {
        let count = skeleton.joints().len();
        Self { moves: vec![Move::default(); count], skins: vec![Affine3A::IDENTITY; count], ..Self::default() }
    }

    /// The skeleton after some turns. Of two turns of one joint, the later replaces the earlier.
    pub fn turned(skeleton: &Skeleton, turns: &[(usize, Quat)]) -> Self {
        let mut pose = Self::rest(skeleton);
        turns.iter().for_each(|&(joint, turn)| pose.set_turn(joint, turn));
        pose.carry(skeleton, skeleton.parents_first());
        pose
    }

    /// For each joint, the matrix from rest figure space to posed figure space.
    pub fn skin_matrices(&self) -> &[Affine3A] {
        &self.skins
    }

    /// From a joint's own space to the figure's.
    pub fn world(&self, skeleton: &Skeleton, joint: usize) -> Affine3A {
        self.skins[joint] * skeleton.joints()[joint].rest
    }

    /// From a joint's own space to its parent's, as glTF keys it.
    pub fn local(&self, skeleton: &Skeleton, joint: usize) -> Affine3A {
        let own = &skeleton.joints()[joint];
        let moved = self.own_matrix(skeleton, joint) * own.rest;
        own.parent.map_or(moved, |parent| skeleton.joints()[parent].rest.inverse() * moved)
    }

    /// What a joint does apart from its parent, in the axes of the resting figure.
    pub fn movement(&self, joint: usize) -> Move {
        self.moves[joint]
    }

    /// Where a joint is.
    pub fn position(&self, skeleton: &Skeleton, joint: usize) -> Vec3 {
        self.skins[joint].transform_point3(skeleton.position(joint))
    }

    pub(crate) fn set_turn(&mut self, joint: usize, turn: Quat) {
        self.moves[joint].turn = Mat3A::from_quat(turn);
    }

    /// The skin matrix of a joint's parent.
    pub(crate) fn above(&self, skeleton: &Skeleton, joint: usize) -> Affine3A {
        skeleton.joints()[joint].parent.map_or(Affine3A::IDENTITY, |parent| self.skins[parent])
    }

    fn own_matrix(&self, skeleton: &Skeleton, joint: usize) -> Affine3A {
        let (Move { turn, shift }, pivot) = (self.moves[joint], skeleton.position(joint));
        Affine3A { matrix3: turn, translation: (pivot + shift - turn * pivot).into() }
    }

    /// Brings the skin matrices of some joints, each after its parent, up to date with their moves.
    pub(crate) fn carry(&mut self, skeleton: &Skeleton, joints: &[usize]) {
        for &joint in joints {
            self.skins[joint] = self.above(skeleton, joint) * self.own_matrix(skeleton, joint);
        }
    }

    /// Moves a joint and all under it through figure space.
    pub fn shift(&mut self, skeleton: &Skeleton, joint: usize, by: Vec3) {
        let own = self.above(skeleton, joint).matrix3.inverse() * by;
        if by != Vec3::ZERO && own.is_finite() {
            self.moves[joint].shift += own;
            self.carry(skeleton, skeleton.subtree(joint));
        }
    }
}
