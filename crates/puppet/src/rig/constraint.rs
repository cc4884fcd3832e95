//! Rules that move bones after the keys have.

use glam::Vec2;

use super::{Channel, cubic};

/// A rule with a name.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// Unique among the constraints.
    pub name: String,
    /// What it does.
    pub rule: Rule,
}

/// Spine's five kinds of constraint.
#[derive(Clone, Debug)]
pub enum Rule {
    /// Bones reach for a target.
    Ik(Ik),
    /// Bones follow another.
    Transform(Follow),
    /// Bones ride a curve.
    Path(Path),
    /// A bone swings on a spring.
    Physics(Physics),
    /// A bone scrubs through an animation.
    Slider(Slider),
}

/// One bone points at a target, or a bone and its child bend so that the child's tip reaches it.
#[derive(Clone, Debug)]
pub struct Ik {
    /// One, or a parent and its child.
    pub bones: Vec<usize>,
    /// The bone whose joint is reached for.
    pub target: usize,
    /// The child turns counter-clockwise from its parent.
    pub bend_positive: bool,
    /// From 0, which does nothing, to 1.
    pub mix: f32,
}

/// Bones take a share of another's motion.
#[derive(Clone, Debug)]
pub struct Follow {
    /// Those that are moved.
    pub bones: Vec<usize>,
    /// The one that they follow.
    pub source: usize,
    /// They add the source's own rotation and translation to theirs, and do not go toward its place in the rig.
    pub local: bool,
    /// Added to the source's rotation.
    pub offset_deg: f32,
    /// Added to the source's translation if `local`, and otherwise a point in its space.
    pub offset: Vec2,
    /// The share of rotation.
    pub rotate: f32,
    /// The share of translation.
    pub translate: f32,
}

/// Bones sit on an open curve, and point along it.
#[derive(Clone, Debug)]
pub struct Path {
    /// Those that ride it, in order.
    pub bones: Vec<usize>,
    /// The bone that carries the curve.
    pub carrier: usize,
    /// Cubic Bézier curves in the carrier's space, each starting where the last ends.
    pub curves: Vec<[Vec2; 4]>,
    /// Where the first bone is, from 0 to 1 of the length.
    pub position: f32,
    /// How much further each next bone is.
    pub spacing: f32,
}

impl Path {
    /// The length from the start to the end of each curve.
    pub fn lengths(&self) -> Vec<f32> {
        const STEPS: usize = 16;
        let mut total = 0.0;
        let add = |curve: &[Vec2; 4]| {
            let point = |step: usize| cubic(*curve, step as f32 / STEPS as f32)[0];
            total += (0..STEPS).map(|step| point(step).distance(point(step + 1))).sum::<f32>();
            total
        };
        self.curves.iter().map(add).collect()
    }
}

/// A spring, with Spine's settings.
#[derive(Clone, Debug)]
pub struct Physics {
    /// The one that swings.
    pub bone: usize,
    /// How much it trails along the rig's X and Y.
    pub translate: Vec2,
    /// How much it turns.
    pub rotate: f32,
    /// How much of its parent's motion it resists.
    pub inertia: f32,
    /// The stiffness of the spring.
    pub strength: f32,
    /// The share of its speed that is left after each sixtieth of a second.
    pub damping: f32,
    /// How slowly it answers a force.
    pub mass: f32,
    /// A bone whose joint goes faster than this, in pixels a second, trails no further for it.
    pub limit: f32,
    /// A steady force along X.
    pub wind: f32,
    /// A steady force downward.
    pub gravity: f32,
}

impl Physics {
    /// How often a spring is stepped.
    pub const STEPS_PER_SECOND: f32 = 60.0;
    /// The length by which wind and gravity are scaled.
    pub const REFERENCE_PX: f32 = 100.0;
}

/// An animation is added to the pose, at a time that one number of a bone's place sets.
#[derive(Clone, Debug)]
pub struct Slider {
    /// The handle.
    pub bone: usize,
    /// What is read of it.
    pub channel: Channel,
    /// The value at which the animation starts.
    pub from: f32,
    /// Seconds for each unit of the value.
    pub scale: f32,
    /// The index of the animation.
    pub animation: usize,
}

impl Rule {
    /// The number that keys can change, at rest: an IK's mix, a path's position or a spring's wind.
    pub fn amount(&self) -> Option<f32> {
        match self {
            Self::Ik(ik) => Some(ik.mix),
            Self::Path(path) => Some(path.position),
            Self::Physics(physics) => Some(physics.wind),
            _ => None,
        }
    }

    /// A spring's gravity at rest.
    pub(crate) fn gravity(&self) -> f32 {
        if let Self::Physics(physics) = self { physics.gravity } else { 0.0 }
    }

    /// Every bone that it names.
    pub(super) fn bones_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Self::Ik(Ik { bones, target: other, .. })
            | Self::Transform(Follow { bones, source: other, .. })
            | Self::Path(Path { bones, carrier: other, .. }) => bones.iter_mut().chain([other]).collect(),
            Self::Physics(Physics { bone, .. }) | Self::Slider(Slider { bone, .. }) => vec![bone],
        }
    }
}
