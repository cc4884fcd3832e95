//! Joints that move by themselves: VRM's springs and node constraints.

use glam::Vec3;

/// Hair, cloth and the like, as `VRMC_springBone` has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Springs {
    /// Shapes that chains stay out of.
    pub colliders: Vec<Collider>,
    /// Sets of colliders.
    pub groups: Vec<ColliderGroup>,
    /// No node swings in two of them.
    pub chains: Vec<Chain>,
}

/// A sphere, or a capsule if it has a tail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Collider {
    /// The node that carries it.
    pub node: usize,
    /// Its centre, or the first end of a capsule, in the node's own space.
    pub offset: Vec3,
    /// The other end of a capsule, in the node's own space.
    pub tail: Option<Vec3>,
    /// In the model's space: the node's scale does not change it.
    pub radius: f32,
}

/// Colliders that chains name together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColliderGroup {
    /// May be empty.
    pub name: String,
    /// Indices into [`Springs::colliders`].
    pub colliders: Vec<usize>,
}

/// A line of joints that swing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain {
    /// May be empty.
    pub name: String,
    /// At least two, each a descendant of the one before. The last is only the tip, and does not turn.
    pub joints: Vec<SpringJoint>,
    /// Indices into [`Springs::groups`].
    pub groups: Vec<usize>,
    /// The node whose own movement the chain does not feel.
    pub center: Option<usize>,
}

/// One joint of a chain. Its settings act on its tail, which is the next joint's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringJoint {
    /// Node index.
    pub node: usize,
    /// The radius of the tail, against colliders.
    pub hit_radius: f32,
    /// How fast the tail is pushed back toward its rest, in metres a second.
    pub stiffness: f32,
    /// How fast it is pushed along `gravity_dir`.
    pub gravity_power: f32,
    /// In the model's space.
    pub gravity_dir: Vec3,
    /// The part of its speed that it loses at each step, from 0 to 1.
    pub drag: f32,
}

impl SpringJoint {
    /// Suits it to a model that is so many times as large.
    pub fn scale(&mut self, by: f32) {
        for length in [&mut self.hit_radius, &mut self.stiffness, &mut self.gravity_power] {
            *length *= by;
        }
    }
}

impl Default for SpringJoint {
    /// The defaults of the specification.
    fn default() -> Self {
        Self { node: 0, hit_radius: 0.0, stiffness: 1.0, gravity_power: 0.0, gravity_dir: Vec3::NEG_Y, drag: 0.5 }
    }
}

/// A node that turns with another, as `VRMC_node_constraint` has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constraint {
    /// The node that is turned.
    pub node: usize,
    /// The node that it follows.
    pub source: usize,
    /// How it follows.
    pub kind: ConstraintKind,
    /// From 0 to 1.
    pub weight: f32,
}

/// The kinds of node constraint. An axis is one of the constrained node's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstraintKind {
    /// It copies the source's turn about this axis.
    Roll(Vec3),
    /// It points this axis at the source.
    Aim(Vec3),
    /// It copies the source's whole turn.
    Rotation,
}
