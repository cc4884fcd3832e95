//! Limbs and head from the shape of a skeleton whose names say nothing.
//!
//! The lowest joint on each side ends a leg and the outermost one above the hips ends an arm. The joints along each
//! are told apart by human proportions, and the whole must be symmetric and upright, or it is not a humanoid.

use glam::Vec3;

use super::{ARM, Humanoid, LEG, MapSource, least};
use crate::{Bone, Side, Skeleton};

/// Up and left, in the order tried: glTF's own axes first, then those of a model left with Z up.
const AXES: [(Vec3, Vec3); 5] =
    [(Vec3::Y, Vec3::X), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X), (Vec3::NEG_Z, Vec3::X), (Vec3::Z, Vec3::Y)];
/// How far along the way from the spine to the wrist the upper arm starts.
const SHOULDER_SHARE: f32 = 0.24;
/// The ankle is below this share of the leg's height, even in heels.
const ANKLE_SHARE: f32 = 0.2;

pub(super) fn find(skeleton: &Skeleton, loads: &[f32]) -> Option<Humanoid> {
    AXES.into_iter().find_map(|(up, left)| View::new(skeleton, loads, up, left).humanoid())
}

/// A skeleton seen with X to its supposed left and Y up.
struct View<'a> {
    skeleton: &'a Skeleton,
    loads: &'a [f32],
    places: Vec<Vec3>,
    loaded: Vec<usize>,
}

impl<'a> View<'a> {
    fn new(skeleton: &'a Skeleton, loads: &'a [f32], up: Vec3, left: Vec3) -> Self {
        let place = |joint| Vec3::from([left, up, left.cross(up)].map(|axis| axis.dot(skeleton.position(joint))));
        let mut places: Vec<Vec3> = (0..loads.len()).map(place).collect();
        let loaded: Vec<usize> = (0..loads.len()).filter(|&joint| loads[joint] > 0.0).collect();
        let mut across: Vec<f32> = loaded.iter().map(|&joint| places[joint].x).collect();
        across.sort_by(f32::total_cmp);
        let middle = across.get(across.len() / 2).copied().unwrap_or_default();
        places.iter_mut().for_each(|place| place.x -= middle);
        Self { skeleton, loads, places, loaded }
    }

    fn humanoid(&self) -> Option<Humanoid> {
        let Self { skeleton, places, .. } = self;
        let heights = || self.loaded.iter().map(|&joint| places[joint].y);
        let height = heights().reduce(f32::max)? - heights().reduce(f32::min)?;
        let of_side =
            |side: Side| self.loaded.iter().copied().filter(move |&j| places[j].x * side.sign() > 0.01 * height);

        let [left_toe, right_toe] = Side::BOTH.map(|side| least(of_side(side), |&joint| places[joint].y));
        let toes = [left_toe?, right_toe?];
        let pelvis = skeleton.fork(toes[0], toes[1])?;
        let legs = [self.leg(pelvis, toes[0])?, self.leg(pelvis, toes[1])?];

        // The head carries more of the mesh than any other joint on the centre line of the upper body.
        let waist = places[legs[0][0]].y + 0.3 * (places[legs[0][0]].y - places[toes[0]].y);
        let central = self.loaded.iter().copied().filter(|&j| places[j].x.abs() < 0.01 * height && places[j].y > waist);
        let off_legs = |joint: usize| legs.iter().all(|leg| !skeleton.is_under(joint, leg[0]));
        let [left_tip, right_tip] = Side::BOTH.map(|side| {
            let limbs = of_side(side).filter(|&joint| off_legs(joint));
            least(limbs, |&joint| -places[joint].x.abs())
        });
        let tips = [left_tip?, right_tip?];
        let chest = skeleton.fork(tips[0], tips[1])?;
        let arms = [self.arm(chest, tips[0])?, self.arm(chest, tips[1])?];
        let above_arms = |&j: &usize| j != chest && skeleton.is_under(j, chest) && places[j].y > places[arms[0][0]].y;
        let head = self.head(central.filter(above_arms))?;

        let twins = [legs, arms].into_iter().flat_map(|[left, right]| left.into_iter().zip(right));
        let symmetric = twins.into_iter().all(|(left, right)| self.are_twins(left, right, 0.1 * height));
        let trunk = places[arms[0][0]] - places[legs[0][0]];
        if !symmetric || trunk.y < 0.1 * height || trunk.z.abs() > 0.6 * trunk.y {
            return None;
        }

        let mut humanoid = Humanoid::empty(MapSource::Shape);
        humanoid.set(Bone::Hips, skeleton.fork(pelvis, head));
        humanoid.set(Bone::Head, Some(head));
        // Toes point forward. With none, the model is taken to face as glTF asks.
        let toe = |side: usize| skeleton.path(legs[side][2], toes[side]).first().copied();
        let ahead = toe(0).or(skeleton.children(legs[0][2]).first().copied());
        let forward = ahead.map_or(1.0, |toe| (places[toe].z - places[legs[0][2]].z).signum());
        let eyes = self.eyes(head, forward, height);
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            humanoid.set_limb(LEG, side, legs[at]);
            humanoid.set_limb(ARM, side, arms[at]);
            humanoid.set(Bone::LeftToes.on(side), toe(at));
            humanoid.set(Bone::LeftEye.on(side), eyes.map(|eyes| eyes[at]));
        }
        Some(if forward < 0.0 { humanoid.mirrored() } else { humanoid })
    }

    /// The most loaded of the joints over the shoulders, unless that is a neck: a lone joint with another on top.
    fn head(&self, central: impl Iterator<Item = usize> + Clone) -> Option<usize> {
        let heaviest = least(central.clone(), |&joint| -self.loads[joint])?;
        match *self.skeleton.children(heaviest) {
            [only]
                if self.loads[only] > 0.3 * self.loads[heaviest] && central.into_iter().any(|joint| joint == only) =>
            {
                Some(only)
            }
            _ => Some(heaviest),
        }
    }

    fn are_twins(&self, left: usize, right: usize, within: f32) -> bool {
        (self.places[left] * Vec3::new(-1.0, 1.0, 1.0)).distance(self.places[right]) < within
    }

    /// The ends of a limb with the joint nearest to halfway, which passes over twist joints.
    fn with_middle(&self, path: &[usize], upper: usize, end: usize) -> Option<[usize; 3]> {
        let halfway = self.places[path[upper]].midpoint(self.places[path[end]]);
        let middle = least(path.get(upper + 1..end)?, |&&joint| self.places[joint].distance(halfway))?;
        Some([path[upper], *middle, path[end]])
    }

    fn leg(&self, pelvis: usize, tip: usize) -> Option<[usize; 3]> {
        let path = self.skeleton.path(pelvis, tip);
        let rise = |joint: usize| self.places[joint].y - self.places[tip].y;
        let length = path.iter().map(|&joint| rise(joint)).reduce(f32::max)?;
        let upper = path.iter().rposition(|&joint| rise(joint) > 0.88 * length)?;
        let ankle = upper + path[upper..].iter().position(|&joint| rise(joint) < ANKLE_SHARE * length)?;
        self.with_middle(&path, upper, ankle)
    }

    fn arm(&self, chest: usize, tip: usize) -> Option<[usize; 3]> {
        let path = self.skeleton.path(chest, tip);
        let root = self.places[*path.first()?].with_x(0.0);
        let reach = |joint: usize| self.places[joint].distance(root);
        // The wrist is where the fingers part, or else the first joint in the last quarter of the arm.
        let forks = |&joint: &usize| self.skeleton.children(joint).len() > 1 && reach(joint) > 0.62 * reach(tip);
        let far = |&joint: &usize| reach(joint) > 0.75 * reach(tip);
        let wrist = path.iter().position(|joint| forks(joint) || far(joint))?;
        let upper = least(0..wrist, |&at| (reach(path[at]) / reach(path[wrist]) - SHOULDER_SHARE).abs())?;
        self.with_middle(&path, upper, wrist)
    }

    /// The mirrored pair of lone, loaded children of the head that lies before it and nearest to it.
    fn eyes(&self, head: usize, forward: f32, height: f32) -> Option<[usize; 2]> {
        let offset = |joint: usize| self.places[joint] - self.places[head];
        let lone = |&joint: &usize| {
            let ahead = offset(joint).z * forward > 0.0 && offset(joint).y > 0.0;
            // An eye's end marker lies straight before it, and a fringe's hangs below.
            let is_marker = |&end: &usize| {
                self.loads[end] <= 0.0 && (self.places[end] - self.places[joint]).normalize_or_zero().z * forward > 0.9
            };
            ahead && self.loads[joint] > 0.0 && self.skeleton.subtree(joint)[1..].iter().all(is_marker)
        };
        let [left, right] = Side::BOTH.map(|side| {
            let children = self.skeleton.children(head).iter().copied().filter(lone);
            least(children.filter(|&j| offset(j).x * side.sign() > 0.002 * height), |&j| offset(j).length())
        });
        Some([left?, right?]).filter(|&[left, right]| self.are_twins(left, right, 0.003 * height))
    }
}
