//! The room that a clip takes, the same at every moment and from every side.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tronie_look::Class;
use tronie_motion::{Player, Pose, extremes};

use crate::Figure;
use crate::pose::skin_matrix;

/// Directions from straight down to straight up, 15° apart.
const DIRECTIONS: usize = 13;
/// A clip is looked at this often, unless that would be more looks than the second figure.
const LOOKS_A_SECOND: f32 = 30.0;
const MOST_LOOKS: f32 = 600.0;

/// The shape that a performance sweeps if it is spun about the upright through its ground point.
#[derive(Clone, Debug, PartialEq)]
pub struct Framing {
    /// For each direction, the point that goes farthest: its distance from the upright, and its height.
    profile: [Vec2; DIRECTIONS],
}

fn directions() -> [Vec2; DIRECTIONS] {
    std::array::from_fn(|at| Vec2::from_angle(std::f32::consts::PI * (at as f32 / (DIRECTIONS - 1) as f32 - 0.5)))
}

/// A point's distance from the upright, and its height.
fn spun(point: Vec3) -> Vec2 {
    Vec2::new(point.xz().length(), point.y)
}

impl Framing {
    /// The room that some points take.
    pub(super) fn about(points: &[Vec3], ground: Vec3) -> Self {
        let mut framing = Self { profile: directions().map(|direction| direction * -1e9) };
        framing.hold(points.iter().map(|point| spun(point - ground)));
        framing
    }

    pub(super) fn of(figure: &Figure, mut player: Player, ground: Vec3) -> Self {
        let duration_s = player.clip().duration_s();
        let looks = (duration_s * LOOKS_A_SECOND).ceil().clamp(1.0, MOST_LOOKS) as usize;
        let mut framing = Self::about(&[], ground);
        // A loop's very end is its start, where a figure that travels is not.
        for time_s in (0..=looks).map(|look| duration_s * look as f32 / looks as f32 * (1.0 - 1e-5)) {
            let pose = player.pose(time_s);
            framing.hold(figure.outline(&pose).map(|point| spun(point - ground)));
        }
        framing
    }

    fn hold(&mut self, points: impl Iterator<Item = Vec2>) {
        let directions = directions();
        let mut reaches: [f32; DIRECTIONS] = std::array::from_fn(|at| self.profile[at].dot(directions[at]));
        for point in points.filter(|point| point.is_finite()) {
            for ((farthest, reach), direction) in self.profile.iter_mut().zip(&mut reaches).zip(directions) {
                if point.dot(direction) > *reach {
                    (*farthest, *reach) = (point, point.dot(direction));
                }
            }
        }
    }

    /// A framing that holds both.
    #[must_use]
    pub fn with(mut self, other: &Self) -> Self {
        self.hold(other.profile.into_iter());
        self
    }

    /// The farthest that anything goes from the upright.
    pub(crate) fn radius_m(&self) -> f32 {
        self.profile[DIRECTIONS / 2].x.max(0.0)
    }

    /// The lowest and highest that anything is seen, from the ground point, by a camera with this pitch.
    pub(crate) fn span_m(&self, pitch_deg: f32) -> [f32; 2] {
        let (sine, cosine) = pitch_deg.to_radians().sin_cos();
        let reach =
            |up: f32| self.profile.iter().map(|p| p.x * sine.abs() + p.y * cosine * up).fold(f32::MIN, f32::max);
        [-reach(-1.0), reach(1.0)]
    }
}

impl Figure {
    /// The vertices that can be outermost in a pose.
    pub(crate) fn outermost(&self) -> &[usize] {
        self.repertoire.outline.get_or_init(|| {
            let (vertices, shown) = (&self.base.vertices, self.base.vertices_of(|class| class != Class::Hull));
            let points = shown.map(|at| (at, vertices.holder(at), vertices.positions[at]));
            extremes(self.base.skeleton.joints().len(), points)
        })
    }

    /// Where a pose puts a vertex.
    pub(crate) fn posed(&self, pose: &Pose, vertex: usize) -> Vec3 {
        skin_matrix(&self.base, pose.skin_matrices(), vertex).transform_point3(self.base.vertices.positions[vertex])
    }

    /// Where it puts the outermost ones.
    pub(crate) fn outline(&self, pose: &Pose) -> impl Iterator<Item = Vec3> {
        self.outermost().iter().map(|&vertex| self.posed(pose, vertex))
    }
}
