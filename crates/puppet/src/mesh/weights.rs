//! Smooth weights, as a field over the canvas.
//!
//! Weight starts on the uppermost bones that a part is bound to, and each bone hands a share on to those below it:
//! nothing before their joint, and all of it some way past. Sisters split that share by inverse distance. So cloth is
//! still where it hangs from, and parts that are bound alike move alike wherever they meet.

use glam::Vec2;

use crate::mask::{distance_to, ease};
use crate::spec::ChainKind;

/// Bones to a vertex, which is what glTF and most engines take.
const MOST_BONES: usize = 4;
/// A share below this is not worth a bone.
const LEAST_SHARE: f32 = 0.03;

/// How far out from the shoulder a garment goes from the body to the arm, as shares of the upper arm's length.
const ARMPIT: [f32; 2] = [-0.04, 0.2];

/// What the field needs to know of a bone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub parent: Option<usize>,
    /// Its joint and its tip.
    pub segment: [Vec2; 2],
    /// It is the first link of a chain, so it takes nothing from before its joint.
    pub hangs: bool,
    /// That of its chain, if it is a link. Clothes follow a limb from close by its joints.
    pub kind: ChainKind,
}

struct Node {
    bone: usize,
    segment: [Vec2; 2],
    /// The distances past its joint over which it takes the weight.
    ramp: [f32; 2],
    /// For an upper arm, the way out from the body, over the arm's length.
    outward: Option<Vec2>,
    /// It starts a chain of hair or cloth.
    swings: bool,
    children: Vec<Node>,
}

/// The weights of some bones at any point.
pub(crate) struct Field {
    tops: Vec<Node>,
    /// Added to distances, so that no bone pins the points on it to itself.
    softness_px: f32,
}

impl Field {
    pub fn new(joints: &[Joint], bound: &[usize], softness_px: f32) -> Self {
        Self { tops: nodes_under(None, joints, bound), softness_px }
    }

    /// At most four bones, with weights that add up to 1.
    pub fn at(&self, point: Vec2) -> Vec<(usize, f32)> {
        let claims: Vec<_> = self.tops.iter().map(|top| self.claim(top, point)).collect();
        let mut weights = Vec::new();
        for (top, claim) in self.tops.iter().zip(&claims) {
            self.hand_down(top, claim / claims.iter().sum::<f32>(), point, &mut weights);
        }
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Taking the cut from every weight lets a bone fade out, where dropping it would leave a step.
        let cut = weights.get(MOST_BONES).map_or(0.0, |fifth| fifth.1).max(LEAST_SHARE).min(weights[0].1 * 0.9);
        weights.truncate(MOST_BONES);
        weights.retain(|(_, weight)| *weight > cut + 1e-4);
        let total: f32 = weights.iter().map(|(_, weight)| weight - cut).sum();
        weights.into_iter().map(|(bone, weight)| (bone, (weight - cut) / total)).collect()
    }

    fn claim(&self, node: &Node, point: Vec2) -> f32 {
        (self.softness_px / (node.distance(point) + self.softness_px)).powi(3).max(1e-20)
    }

    fn hand_down(&self, node: &Node, weight: f32, point: Vec2, weights: &mut Vec<(usize, f32)>) {
        let bid = |child: &Node| (child.past(point), self.claim(child, point));
        let bids: Vec<_> = node.children.iter().map(bid).collect();
        let total: f32 = bids.iter().map(|(past, claim)| past * claim).sum();
        // A lock holds the art above its root still, which the tip of another would otherwise swing from afar.
        let locks = node.children.iter().zip(&bids).filter(|(child, _)| child.swings);
        let held: f32 = locks.map(|(_, (past, claim))| (1.0 - past) * claim).sum();
        let mut kept = weight;
        for (child, (past, claim)) in node.children.iter().zip(bids).filter(|(_, (past, claim))| past * claim > 0.0) {
            let share = weight * past * if child.swings { claim / (total + held) } else { past * claim / total };
            self.hand_down(child, share, point, weights);
            kept -= share;
        }
        weights.push((node.bone, kept));
    }
}

impl Node {
    /// From a point to this bone or any below it.
    fn distance(&self, point: Vec2) -> f32 {
        distance_to(point, self.segment).min(self.distance_below(point))
    }

    fn distance_below(&self, point: Vec2) -> f32 {
        self.children.iter().map(|child| child.distance(point)).fold(f32::MAX, f32::min)
    }

    /// How far a point is past the joint, from 0 to 1. Where a chain curls back, being nearer a later link counts too.
    fn past(&self, point: Vec2) -> f32 {
        let [joint, tip] = self.segment;
        let along = (point - joint).dot((tip - joint).normalize_or(Vec2::NEG_Y));
        let nearer_below = distance_to(point, self.segment) - self.distance_below(point);
        let past = ease(along, self.ramp[0], self.ramp[1]).max(ease(nearer_below, 0.0, self.ramp[1] - self.ramp[0]));
        past * self.outward.map_or(1.0, |outward| ease((point - joint).dot(outward), ARMPIT[0], ARMPIT[1]))
    }
}

/// The bound bones whose nearest bound ancestor is `above`.
fn nodes_under(above: Option<usize>, joints: &[Joint], bound: &[usize]) -> Vec<Node> {
    let bound_above = |bone: usize| {
        std::iter::successors(joints[bone].parent, |parent| joints[*parent].parent).find(|each| bound.contains(each))
    };
    let node = |&bone: &usize| {
        let Joint { segment: segment @ [joint, tip], hangs, kind, .. } = joints[bone];
        let (length, before) =
            (joint.distance(tip), above.map_or(0.0, |above| joints[above].segment[0].distance(joint)));
        let spine = above.map(|above| joints[above]).filter(|above| kind == ChainKind::Arm && above.kind != kind);
        let outward = spine.map(|Joint { segment: [low, high], .. }| {
            (joint - low).reject_from_normalized((high - low).normalize_or(Vec2::Y)).normalize_or_zero()
                / length.max(1.0)
        });
        let ramp = match (outward, hangs) {
            (Some(_), _) => [-0.3 * length, 0.45 * length],
            _ if kind.is_limb() => [-0.2 * length, 0.2 * length],
            (None, true) => [0.0, length * 0.7],
            (None, false) => [-before.min(3.0 * length) / 2.0, length.min(before) / 2.0],
        };
        Node {
            bone,
            segment,
            ramp,
            outward,
            swings: hangs && kind.swings(),
            children: nodes_under(Some(bone), joints, bound),
        }
    };
    bound.iter().filter(|bone| bound_above(**bone) == above).map(node).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hip, and three chains of three links that hang side by side from it.
    fn skirt() -> Field {
        let mut joints = vec![Joint {
            parent: None,
            segment: [Vec2::ZERO, Vec2::NEG_Y * 50.0],
            hangs: false,
            kind: ChainKind::Keyed,
        }];
        for x in [-60.0, 0.0, 60.0] {
            for link in 0..3 {
                let segment = [0, 1].map(|end| Vec2::new(x, 20.0 + 60.0 * (link + end) as f32));
                joints.push(Joint {
                    parent: Some(if link == 0 { 0 } else { joints.len() - 1 }),
                    segment,
                    hangs: link == 0,
                    kind: ChainKind::Keyed,
                });
            }
        }
        Field::new(&joints, &Vec::from_iter(0..10), 30.0)
    }

    #[test]
    fn cloth_is_still_where_it_hangs_from_and_its_hem_follows_the_nearest_tip() {
        assert_eq!(skirt().at(Vec2::new(-70.0, 15.0)), [(0, 1.0)]);
        let (bone, weight) = skirt().at(Vec2::new(60.0, 200.0))[0];
        assert!(bone == 9 && weight > 0.9);
    }

    #[test]
    fn weights_add_up_and_have_no_steps() {
        let field = skirt();
        let dense =
            |point| (0..10).map(|bone| field.at(point).iter().find(|w| w.0 == bone).map_or(0.0, |w| w.1)).collect();
        for point in (-20..20).flat_map(|x| (0..50).map(move |y| Vec2::new(x as f32, y as f32) * 4.5)) {
            let [here, near]: [Vec<f32>; 2] = [point, point + 0.5].map(dense);
            assert!(field.at(point).len() <= 4 && (here.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            assert!(here.iter().zip(near).all(|(a, b)| (a - b).abs() < 0.05), "{point}");
        }
    }
}
