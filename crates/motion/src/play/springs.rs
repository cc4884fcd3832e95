//! Spring bones, by the reference steps of `VRMC_springBone` 1.0.

use glam::{Affine3A, Mat3A, Quat, Vec3};
use tronie_formats::{Collider, SpringJoint, Springs};
use tronie_report::{Problem, Result};

use crate::body::arc;
use crate::{Pose, Skeleton, code};

/// Tests of a tail against a collider in one step. A VRoid model has about 2,000.
const MOST_CONTACTS: usize = 200_000;

/// One joint that swings.
#[derive(Debug)]
pub(super) struct Link {
    pub settings: SpringJoint,
    pub tail: usize,
    center: Option<usize>,
    /// Index into the lists of colliders.
    chain: usize,
}

/// A figure's springs.
#[derive(Debug)]
pub(super) struct Swing {
    /// Each after those that carry it.
    pub links: Vec<Link>,
    /// The joints that swing and all under them, each after its parent.
    pub carried: Vec<usize>,
    colliders: Vec<Collider>,
    /// For each chain, the colliders that it meets.
    met: Vec<Vec<usize>>,
}

/// What is round the figure during a step.
#[derive(Clone, Copy)]
pub(super) struct Air {
    pub step_s: f32,
    /// In metres a second.
    pub wind: Vec3,
    pub floor_y: f32,
}

/// The state of the springs after a step.
#[derive(Clone, Debug, Default)]
pub(super) struct Tails {
    /// For each link, where its tail was a step ago and is now, in its centre's space.
    places: Vec<[Vec3; 2]>,
    /// For each link, its turn.
    pub turns: Vec<Quat>,
}

impl Swing {
    pub fn new(skeleton: &Skeleton, springs: &Springs) -> Result<Self> {
        let mut by_joint: Vec<Option<Link>> = skeleton.joints().iter().map(|_| None).collect();
        let (mut met, mut contacts) = (Vec::new(), 0);
        for (index, chain) in springs.chains.iter().enumerate() {
            let groups = chain.groups.iter().map(|&group| &springs.groups[group].colliders);
            contacts += groups.clone().map(Vec::len).sum::<usize>() * chain.joints.len().saturating_sub(1);
            if contacts > MOST_CONTACTS {
                let required = format!("at most {MOST_CONTACTS} pairs of a spring joint and a collider");
                let fix = "give each chain only the collider groups that it can reach";
                return Err(Problem::new(code::TOO_LARGE, "springs", "more", required, fix).into());
            }
            met.push(groups.flatten().copied().collect());
            for pair in chain.joints.windows(2) {
                let link = Link { settings: pair[0], tail: pair[1].node, center: chain.center, chain: index };
                by_joint[pair[0].node].get_or_insert(link);
            }
        }
        let (mut links, mut carried, mut swings) = (Vec::new(), Vec::new(), vec![false; by_joint.len()]);
        for &joint in skeleton.parents_first() {
            swings[joint] = by_joint[joint].is_some() || skeleton.joints()[joint].parent.is_some_and(|p| swings[p]);
            carried.extend(swings[joint].then_some(joint));
            links.extend(by_joint[joint].take());
        }
        Ok(Self { links, carried, colliders: springs.colliders.clone(), met })
    }

    /// Tails that are still, where a pose has them.
    pub fn at_rest(&self, skeleton: &Skeleton, pose: &Pose) -> Tails {
        let place = |link: &Link| [link.space(pose).inverse().transform_point3(pose.position(skeleton, link.tail)); 2];
        Tails { places: self.links.iter().map(place).collect(), turns: vec![Quat::IDENTITY; self.links.len()] }
    }

    /// Turns each link of a pose as `turn` says, which sees the pose with all above that link already turned.
    pub fn bend(&self, skeleton: &Skeleton, pose: &mut Pose, mut turn: impl FnMut(usize, &Pose) -> Quat) {
        let mut next = 0;
        for &joint in &self.carried {
            pose.carry(skeleton, &[joint]);
            if self.links.get(next).is_some_and(|link| link.settings.node == joint) {
                let own = Mat3A::from_quat(turn(next, pose));
                pose.moves[joint].turn *= own;
                pose.carry(skeleton, &[joint]);
                next += 1;
            }
        }
    }

    /// One step, under a pose that has no springs yet.
    pub fn step(&self, skeleton: &Skeleton, mut pose: Pose, tails: &mut Tails, air: Air) {
        let place = |collider: &Collider| {
            let world = pose.world(skeleton, collider.node);
            let along = collider.tail.map_or(Vec3::ZERO, |tail| world.transform_vector3(tail - collider.offset));
            (world.transform_point3(collider.offset), along, collider.radius)
        };
        let shapes: Vec<_> = self.colliders.iter().map(place).collect();
        self.bend(skeleton, &mut pose, |index, pose| {
            let (link, [before, now]) = (&self.links[index], tails.places[index]);
            let SpringJoint { node, hit_radius, stiffness, gravity_power, gravity_dir, drag } = link.settings;
            let (head, bone) = (pose.position(skeleton, node), skeleton.position(link.tail) - skeleton.position(node));
            let (axes, space) = (pose.skins[node].matrix3, link.space(pose));
            let hanging = axes * bone;
            let at_length =
                |tail: Vec3| head + (tail - head).try_normalize().map_or(hanging, |to| to * hanging.length());

            let wind = if link.center.is_none() { air.wind * drag } else { Vec3::ZERO };
            let push = hanging.normalize_or_zero() * stiffness + gravity_dir * gravity_power + wind;
            let mut tail = at_length(space.transform_point3(now + (now - before) * (1.0 - drag)) + push * air.step_s);
            for &collider in &self.met[link.chain] {
                let (start, along, radius) = shapes[collider];
                let mut away = tail - start;
                if along != Vec3::ZERO {
                    away -= along * (away.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                }
                let room = radius + hit_radius;
                if away.length_squared() < room * room {
                    tail = at_length(tail + away.normalize_or_zero() * (room - away.length()));
                }
            }
            if tail.y < air.floor_y && skeleton.position(link.tail).y > air.floor_y {
                let rise = (air.floor_y - head.y).min(hanging.length());
                let level = (tail - head).with_y(0.0).normalize_or(Vec3::NEG_Z);
                tail = head + Vec3::Y * rise + level * (hanging.length_squared() - rise * rise).max(0.0).sqrt();
            }

            let (place, turn) = (space.inverse().transform_point3(tail), arc(bone, axes.inverse() * (tail - head)));
            // A clip that flattens a joint leaves it nothing to swing.
            let is_sound = place.is_finite() && turn.is_finite();
            tails.places[index] = if is_sound { [now, place] } else { [head + hanging; 2] };
            tails.turns[index] = if is_sound { turn } else { Quat::IDENTITY };
            tails.turns[index]
        });
    }
}

impl Link {
    /// From the space in which its tail has inertia to the figure's.
    fn space(&self, pose: &Pose) -> Affine3A {
        self.center.map_or(Affine3A::IDENTITY, |center| pose.skins[center])
    }
}
