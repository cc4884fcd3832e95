//! The joints of arms and legs, from the shapes of their parts.

use std::fmt;

use glam::Vec2;
use rayon::prelude::*;
use tronie_layers::{Art, Role, Side};

use super::chain::{Chain, Search};
use super::physique::{Limb, Physique};
use super::shape::Shape;
use crate::color::HALF;
use crate::{Assembly, Part};

/// The cosine of the least bend that places an elbow or a knee.
const BENT: f32 = 0.95;
/// A limb leaves at most this share of its art over two radii from its bones.
const MOST_UNEXPLAINED: f32 = 0.4;
/// A wider leg of a garment than this share of the body is a skirt.
const WIDEST_TROUSERS: f32 = 0.075;

/// A joint of an arm or a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Joint {
    Shoulder,
    Elbow,
    Wrist,
    Hip,
    Knee,
    Ankle,
}

/// What placed a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointBasis {
    /// It was given.
    Keypoint,
    /// The artist's `$pivot` layer.
    Pivot,
    /// The limb bends there.
    Bend,
    /// The limb's art ends or narrows there.
    Shape,
    /// The limb is straight or hidden there, so the usual proportions decide.
    Proportion,
}

/// Where a joint is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Located {
    /// In rig pixels.
    pub at: [f32; 2],
    /// What placed it.
    pub basis: JointBasis,
    /// Of the largest disc round it in the limb's art, hidden art included. It is 0 off the art.
    pub radius: f32,
}

type Told = Result<Located, &'static str>;

/// The joints of both arms and both legs.
#[derive(Clone, Debug)]
pub struct Joints(Vec<Told>);

impl Joint {
    /// From the root outward.
    pub const ARM: [Self; 3] = [Self::Shoulder, Self::Elbow, Self::Wrist];
    /// From the root outward.
    pub const LEG: [Self; 3] = [Self::Hip, Self::Knee, Self::Ankle];

    /// Its index among the 18 points of OpenPose's body.
    pub fn body_18(self, side: Side) -> usize {
        2 + self as usize / 3 * 6 + side as usize * 3 + self as usize % 3
    }
}

impl fmt::Display for Joint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["shoulder", "elbow", "wrist", "hip", "knee", "ankle"][*self as usize])
    }
}

impl fmt::Display for JointBasis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["a keypoint", "the artist's pivot", "a bend in its art", "its art", "a proportion"][*self as usize])
    }
}

impl Joints {
    /// Where a joint is.
    ///
    /// # Errors
    /// Why it cannot be told.
    pub fn get(&self, side: Side, joint: Joint) -> Result<Located, &'static str> {
        self.0[joint.body_18(side) - 2]
    }
}

impl Assembly {
    /// Estimates the joints. Any that `given` knows, in rig pixels, stays there and guides the others.
    pub fn joints(&self, given: impl Fn(Side, Joint) -> Option<[f32; 2]>) -> Joints {
        let physique = Physique::of(&self.parts, self.rect());
        let limbs = [(Limb::Arm, Joint::ARM), (Limb::Leg, Joint::LEG)].map(|(limb, joints)| {
            let known = |side, joint| given(side, joint).map(Vec2::from).filter(|at| at.abs().max_element() < 1e6);
            [Side::Right, Side::Left].map(|side| (limb, side, joints.map(|joint| known(side, joint))))
        });
        let told = |&(limb, side, given): &_| of_limb(&self.parts, &physique, limb, side, given);
        Joints(limbs.as_flattened().par_iter().flat_map_iter(told).collect())
    }
}

fn of_limb(parts: &[Part], physique: &Physique, limb: Limb, side: Side, given: [Option<Vec2>; 3]) -> [Told; 3] {
    let shown = || parts.iter().filter(|part| part.shown && limb.roles().contains(&part.role));
    let own = || shown().filter(|part| part.side == Some(side));
    let arts: Vec<&Art> = own().map(|part| &part.art).collect();
    let usual = physique.proportions(limb, side);
    let pivots = own().filter(|part| part.role == limb.roles()[0]).filter_map(|part| part.pivot.map(Vec2::from));
    let pivot = pivots
        .min_by(|a, b| a.distance(usual.root).total_cmp(&b.distance(usual.root)))
        .filter(|pivot| pivot.distance(usual.root) < usual.lengths[0] * 0.7);
    let pins = [given[0].or(pivot), given[1], given[2]];
    let located = |at: Vec2, basis| {
        let trousers = parts.iter().filter(|part| limb == Limb::Leg && part.shown && part.role == Role::Bottomwear);
        let widest = physique.length * WIDEST_TROUSERS;
        let worn = Some(radius_at(&trousers.map(|part| &part.art).collect::<Vec<_>>(), at, widest));
        let own = Some(radius_at(&arts, at, physique.length / 5.0)).filter(|&radius| radius > 0.0);
        Located { at: at.into(), basis, radius: own.or(worn.filter(|&radius| radius < widest)).unwrap_or(0.0) }
    };
    let absent = match shown().any(|part| part.side.is_none()) {
        true => "both limbs are in one part",
        false => "no part shows that limb",
    };
    let grip = parts.iter().find_map(|part| part.grips[side as usize].filter(|_| limb == Limb::Arm)).map(Vec2::from);
    let shape = (!arts.is_empty()).then(|| Shape::new(&arts, limb, parts, physique));
    let fitted = shape.as_ref().ok_or(absent).and_then(|shape| {
        let points: Vec<Vec2> = shape.nodes().into_iter().map(|node| shape.place(node)).collect();
        let chain = Search { pins, ..Search::new(shape, usual, shape.mean_radius(&points)).holding(grip) }.fit(&points);
        let unexplained = chain.offsets(&points).into_iter().filter(|&offset| offset > 2.0).count();
        let is_limb = (unexplained as f32) < points.len() as f32 * MOST_UNEXPLAINED;
        is_limb.then_some((shape, chain)).ok_or("its art is not shaped like a limb")
    });
    std::array::from_fn(|joint| {
        let (at, basis) = match (pins[joint], fitted) {
            (Some(pin), _) if given[joint].is_some() => return Ok(located(pin, JointBasis::Keypoint)),
            (Some(pin), _) => (pin, JointBasis::Pivot),
            (None, Ok((_, chain))) if joint == 2 && grip.is_some() => (chain.points[2], JointBasis::Shape),
            (None, Ok((shape, chain))) => on_chain(shape, &chain, limb, joint)?,
            (None, Err(_)) if joint == 0 && limb == Limb::Leg => (usual.root, JointBasis::Proportion),
            (None, Err(why)) => return Err(why),
        };
        let is_in_view = physique.space.contains(at.x as i32, at.y as i32);
        is_in_view.then(|| located(at, basis)).ok_or("the picture ends before it")
    })
}

fn on_chain(shape: &Shape, chain: &Chain, limb: Limb, joint: usize) -> Result<(Vec2, JointBasis), &'static str> {
    let (at, radius) = (chain.points[joint], chain.radii[joint]);
    let is_bent = chain.link(0).normalize_or_zero().dot(chain.link(1).normalize_or_zero()) < BENT;
    match joint {
        1.. if shape.depth(at) < -radius && shape.bareness(at) == 1.0 => Err("the limb's art does not reach it"),
        _ if shape.depth(at) <= 0.0 => Ok((at, JointBasis::Proportion)),
        0 if limb == Limb::Leg => Ok((at, JointBasis::Proportion)),
        1 => Ok((at, if is_bent { JointBasis::Bend } else { JointBasis::Proportion })),
        2 => Ok((narrowing(shape, chain, limb), JointBasis::Shape)),
        _ => Ok((at, JointBasis::Shape)),
    }
}

/// The wrist or the ankle, drawn toward the narrowest place near it.
fn narrowing(shape: &Shape, chain: &Chain, limb: Limb) -> Vec2 {
    let (at, way, radius) = (chain.points[2], chain.link(1), chain.radii[2]);
    let across = way.normalize_or_zero().perp() * radius;
    let middle = |share: f32| {
        let points = (-6..=6).map(|step| at - way * share + across * step as f32 / 6.0);
        points.max_by(|a, b| shape.depth(*a).total_cmp(&shape.depth(*b))).unwrap_or(at)
    };
    let cost = |share: f32| shape.depth(middle(share)).max(radius / 3.0).ln() + share * share * 3.0;
    // Below an ankle a foot only tapers, whereas a wrist may be beyond a cuff.
    let first = if limb == Limb::Arm { -6 } else { 0 };
    let shares =
        (first..=12).map(|step| step as f32 * 0.025).filter(|&share| shape.depth(middle(share)) > radius / 3.0);
    shares
        .min_by(|a, b| cost(*a).total_cmp(&cost(*b)))
        .map_or(at, |share| middle(share * if limb == Limb::Arm { 0.7 } else { 0.5 }))
}

/// How far a point is from the nearest pixel that is on none of the arts, or `most` if that is less.
fn radius_at(arts: &[&Art], at: Vec2, most: f32) -> f32 {
    let holds = |point: Vec2| arts.iter().any(|art| art.at(point.x.floor() as i32, point.y.floor() as i32)[3] > HALF);
    let ways = (0..32).map(|way| Vec2::from_angle(way as f32 * std::f32::consts::TAU / 32.0));
    let first_bare = (0..most as u32).find(|&radius| !ways.clone().all(|way| holds(at + way * radius as f32)));
    first_bare.map_or(most, |radius| radius as f32)
}
