//! The joints that swing a skirt or a cape.
//!
//! All the layers of a skirt share one set of chains, and so do those of a cape, so that they cannot cross. A skirt's
//! chains hang from the thighs, and a long one has more from the shins: a stride then carries the cloth with it, where
//! colliders alone would let a leg slip between two chains. A flap has one chain, from the hips, so it keeps its
//! width when the legs part. That chain is so thick that either thigh pushes it.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use tronie_motion::{Bone, Side};

use super::body::{Hold, Limb};
use super::form::Form;
use crate::curve::ease;
use crate::file::part::{Held, Place};

const SKIRT_CHAINS: usize = 8;
const FLAP_CHAINS: usize = 2;
const CAPE_CHAINS: usize = 5;
/// The gap between the joints of a chain.
const LINK_MM: f32 = 200.0;

/// What swings in an outfit.
#[derive(Clone, Debug, Default)]
pub struct Sway {
    /// Their joints are numbered on from the skeleton's own, in this order.
    pub chains: Vec<SwayChain>,
    /// What every chain stays out of.
    pub colliders: Vec<SwayCollider>,
}

/// A line of new joints.
#[derive(Clone, Debug)]
pub struct SwayChain {
    /// Such as `skirt3`.
    pub name: String,
    /// The joint that it hangs from.
    pub parent: usize,
    /// Its joints at rest. The last is only the tip.
    pub points: Vec<Vec3>,
    /// As `VRMC_springBone` has them.
    pub stiffness: f32,
    /// As `VRMC_springBone` has them.
    pub gravity: f32,
    /// The radius of each joint against colliders.
    pub radius_m: f32,
}

/// A capsule on a joint.
#[derive(Clone, Copy, Debug)]
pub struct SwayCollider {
    /// The joint that carries it.
    pub joint: usize,
    /// Its ends at rest, in the body's space.
    pub ends: [Vec3; 2],
    /// Its radius.
    pub radius_m: f32,
}

/// One set of chains, as weights need it.
pub(super) struct Rig {
    first_joint: usize,
    chains: usize,
    links: usize,
    /// The link from which each line of joints is a second chain.
    knee: Option<usize>,
    /// The angle of the first chain, and the step to each next.
    angles: Vec2,
    kind: Held,
    top_y: f32,
    link_m: f32,
    /// The heights between which the chains take over from the body.
    fade_y: [f32; 2],
    axis: Vec2,
}

impl Rig {
    /// Its chains go all round the hips.
    fn is_ring(&self) -> bool {
        self.kind != Held::Cape
    }

    /// A point's angle, from the front for a skirt and from the back for a cape.
    fn angle(&self, point: Vec3) -> f32 {
        let angle = (point.zx() - self.axis).to_angle();
        if self.is_ring() { angle } else { angle.rem_euclid(TAU) - PI }
    }

    /// The hold of a point whose hold on the body is `own`.
    pub fn hold(&self, point: Vec3, own: Hold) -> Hold {
        let place = (self.angle(point) - self.angles.x) / self.angles.y;
        let place = match self.kind {
            Held::Cape => place.clamp(0.0, self.chains as f32 - 1.0),
            Held::Flap => place.round().rem_euclid(self.chains as f32),
            _ => place.rem_euclid(self.chains as f32),
        };
        let link = ((self.top_y - point.y) / self.link_m - 0.5).clamp(0.0, self.links as f32 - 1.0);
        // A skirt lies on the seat, and hangs only from under it.
        let seat_m = if self.is_ring() {
            (self.fade_y[0] - self.fade_y[1]) * 0.8 * ease(self.angle(point).abs(), 1.4, 2.4)
        } else {
            0.0
        };
        let free = ease(point.y + seat_m, self.fade_y[0], self.fade_y[1]);
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(next, down)| {
            // Each chain ends in a tip, which holds nothing.
            let joints_above = |link: usize| link + usize::from(self.knee.is_some_and(|knee| link >= knee));
            let line = (place as usize + next) % self.chains * (joints_above(self.links) + 1);
            let joint = self.first_joint + line + joints_above(link as usize + down);
            let share = (vec2(1.0 - next as f32, 1.0 - down as f32) - vec2(place.fract(), link.fract())).abs();
            (Hold::rigid(joint), share.x * share.y * free)
        });
        Hold::blend(corners.into_iter().chain([(own, 1.0 - free)]))
    }
}

impl Sway {
    /// Adds the chains of a skirt or a cape that has these points. None if it is too short to swing.
    pub(super) fn rig(&mut self, form: &Form, kind: Held, points: &[Vec3]) -> Option<Rig> {
        let (chart, mm, is_ring) = (form.chart(Limb::TRUNK), form.mm(Limb::TRUNK), kind != Held::Cape);
        let top_y = if is_ring { chart.distance(2.0) } else { chart.distance(4.0) + 60.0 * mm };
        let drop_m = top_y - points.iter().map(|point| point.y).fold(top_y, f32::min);
        if drop_m < 80.0 * mm {
            return None;
        }
        let thigh_m = top_y - chart.distance(1.0);
        let knee = (kind == Held::Skirt && drop_m > thigh_m * 1.4).then_some(2);
        let link_m = knee.map_or(LINK_MM * mm, |links| thigh_m / links as f32);
        let links = (drop_m / link_m).round().clamp(1.0, 6.0) as usize;
        let (chains, angles) = match kind {
            Held::Flap => (FLAP_CHAINS, vec2(0.0, PI)),
            _ => (if is_ring { SKIRT_CHAINS } else { CAPE_CHAINS }, vec2(0.5, 1.0) * TAU / SKIRT_CHAINS as f32),
        };
        let mut rig = Rig {
            first_joint: form.body.skeleton.joints().len()
                + self.chains.iter().map(|chain| chain.points.len()).sum::<usize>(),
            chains,
            angles,
            link_m: if knee.is_some() { link_m } else { drop_m / links as f32 },
            knee,
            fade_y: if is_ring {
                [top_y + 60.0 * mm, top_y - 90.0 * mm]
            } else {
                [top_y + 20.0 * mm, top_y - 160.0 * mm]
            },
            axis: chart.point(vec2(0.0, chart.distance(2.0)), 0.0).zx(),
            links,
            kind,
            top_y,
        };
        let flat: Vec<_> =
            points.iter().map(|point| (rig.angle(*point), point.y, point.zx().distance(rig.axis))).collect();
        if !is_ring {
            let reach =
                flat.iter().filter(|point| point.1 < top_y - 60.0 * mm).map(|point| point.0.abs()).fold(0.2, f32::max)
                    * 0.9;
            rig.angles = vec2(-reach, 2.0 * reach / (CAPE_CHAINS - 1) as f32);
        }
        self.colliders = colliders(form);
        for chain in 0..rig.chains {
            let angle = rig.angles.x + rig.angles.y * chain as f32;
            let point = |link: usize| {
                let y = top_y - rig.link_m * link as f32;
                let nearness = |other: &(f32, f32, f32)| {
                    (vec2(((other.0 - angle) * 0.5).sin() * 400.0, (other.1 - y) / mm).length_squared() + 900.0)
                        .powi(-3)
                };
                let sums: Vec2 = flat.iter().map(|other| vec2(other.2, 1.0) * nearness(other)).sum();
                let across = rig.axis + Vec2::from_angle(if is_ring { angle } else { angle + PI }) * sums.x / sums.y;
                Vec3::new(across.y, y, across.x)
            };
            let side = if angle.sin() > 0.0 { Side::Left } else { Side::Right };
            let (name, bone, stiffness, gravity) = match kind {
                Held::Cape => ("cape", Bone::UpperChest, 0.7, 0.7),
                Held::Flap => ("skirt_flap", Bone::Hips, 1.6, 0.5),
                _ => ("skirt", Bone::LeftUpperLeg, 3.0, 0.12),
            };
            // The back of a short skirt does not follow a thigh that lifts, or it would cut into the other.
            let bone = if is_ring && knee.is_none() && angle.cos() < -0.7 { Bone::Hips } else { bone };
            let lower = knee.map(|knee| ("skirt_hem", Bone::LeftLowerLeg, knee..=links));
            for (name, bone, links) in std::iter::once((name, bone, 0..=knee.unwrap_or(links))).chain(lower) {
                let (name, parent) = (format!("{name}{chain}"), form.joint(bone.on(side)));
                let points: Vec<_> = links.map(point).collect();
                let room_m = if kind == Held::Flap { self.clearance_m(&points[1..]) - 4.0 * mm } else { 0.0 };
                let radius_m = room_m.max(18.0 * mm);
                self.chains.push(SwayChain { name, parent, points, stiffness, gravity, radius_m });
            }
        }
        Some(rig)
    }

    /// The least gap between some points and the colliders.
    fn clearance_m(&self, points: &[Vec3]) -> f32 {
        let gap = |point: &Vec3, SwayCollider { ends: [from, to], radius_m, .. }: &SwayCollider| {
            let share = (point - from).dot(to - from) / from.distance_squared(*to).max(1e-12);
            point.distance(from.lerp(*to, share.clamp(0.0, 1.0))) - radius_m
        };
        points.iter().flat_map(|point| self.colliders.iter().map(move |each| gap(point, each))).fold(f32::MAX, f32::min)
    }
}

/// Capsules inside the thighs, the shins and the trunk.
fn colliders(form: &Form) -> Vec<SwayCollider> {
    let capsule = |limb: Limb, bone: Bone, levels: [f32; 2]| {
        let (chart, bare) = (form.chart(limb), form.bare(limb));
        let distances = levels.map(|level| chart.distance(level));
        let radius_m = bare
            .radius(vec2(0.0, distances[0].midpoint(distances[1])))
            .midpoint(bare.radius(vec2(PI, distances[0].midpoint(distances[1]))));
        SwayCollider { joint: form.joint(bone), ends: distances.map(|at| chart.point(vec2(0.0, at), 0.0)), radius_m }
    };
    let leg = |limb: Limb| {
        [
            capsule(limb, Bone::LeftUpperLeg.on(limb.side), [1.05, 1.8]),
            capsule(limb, Bone::LeftLowerLeg.on(limb.side), [0.15, 1.0]),
        ]
    };
    let trunk = [capsule(Limb::TRUNK, Bone::Hips, [2.0, 2.5]), capsule(Limb::TRUNK, Bone::Chest, [2.9, 3.9])];
    Limb::of(Place::Legs).flat_map(leg).chain(trunk).collect()
}
