//! Stops, which keep the edge of a skirt outside the leg that it covers, and draw its inner columns after that.
//!
//! Spine has no collisions, so a stop is made of IK, which every runtime plays alike. Two bones on the leg reach for the
//! tip of a link. Folded shut, they cannot reach into a large circle whose edge lies along the leg. The link then points
//! at where they did reach.

use glam::{Affine2, Vec2};
use tronie_parts::Role;

use super::{Chain, Skeleton};
use crate::propose::{Cloud, Survey};
use crate::rig::{Bone, Constraint, Ik, Local, Rig, Rule};
use crate::spec::ChainKind;
use crate::to_rig;

/// The circle's radius, and the cloth that is kept outside the leg, as shares of the figure's height.
const RADIUS: f32 = 0.4;
const MARGIN: f32 = 0.008;
/// The cloth between the edge and an inner column gives by this share of its width before it pulls that column along.
const GIVE: f32 = 0.25;
/// A column within this share of the hem's width of its middle is neither leg's.
const MIDDLE: f32 = 0.06;

pub(super) struct Stops<'a> {
    skeleton: &'a Skeleton,
    stature: f32,
    legs: Cloud,
    cloth: Cloud,
    /// The outermost chain of cloth on each side, and the way along X that leads out from the body there.
    edges: Vec<(&'a Chain, f32)>,
}

fn hem_x(chain: &Chain, skeleton: &Skeleton) -> f32 {
    skeleton.joints[chain.links[chain.links.len() - 1]].segment[1].x
}

impl<'a> Stops<'a> {
    pub fn new(skeleton: &'a Skeleton, survey: &Survey) -> Self {
        let chains: Vec<_> = skeleton.chains.iter().filter(|chain| chain.kind == ChainKind::Cloth).collect();
        let moves = |part: &usize| chains.iter().any(|chain| skeleton.bound[*part].contains(&chain.links[0]));
        let parts: Vec<_> = survey.shown(|_| true).into_iter().filter(moves).collect();
        let edge = |out: f32| {
            let reach = |chain: &Chain| hem_x(chain, skeleton) * out;
            chains.iter().max_by(|a, b| reach(a).total_cmp(&reach(b))).map(|chain| (*chain, out))
        };
        Self {
            skeleton,
            stature: survey.stature(),
            legs: survey.cloud(&[Role::Legwear, Role::Footwear]),
            cloth: survey.cloud_of(&parts),
            edges: [-1.0, 1.0].into_iter().filter(|_| chains.len() > 1).filter_map(edge).collect(),
        }
    }

    /// The way out from the body on a chain's side of the skirt, and how far inside that edge it ends.
    fn out(&self, chain: &Chain) -> Option<(f32, f32)> {
        let [(right, _), (left, _)] = self.edges[..] else { return None };
        let [right, own, left] = [right, chain, left].map(|chain| hem_x(chain, self.skeleton));
        let across = (own - right.midpoint(left)) / (left - right);
        (chain.kind == ChainKind::Cloth && across.abs() > MIDDLE)
            .then(|| (across.signum(), (own - right).min(left - own)))
    }

    pub fn is_edge(&self, chain: &Chain) -> bool {
        self.edges.iter().any(|(edge, _)| edge.name == chain.name)
    }

    /// The bone of a leg that is nearest to a point of it.
    fn carrier(&self, point: Vec2) -> Option<usize> {
        let legs = self.skeleton.limbs().filter(|limb| limb.kind == ChainKind::Leg).flat_map(|leg| &leg.links[..2]);
        let away = |bone: &usize| crate::mask::distance_to(point, self.skeleton.joints[*bone].segment);
        let nearest = legs.copied().min_by(|a, b| away(a).total_cmp(&away(b)));
        nearest.or_else(|| self.skeleton.named("stance")).or_else(|| self.skeleton.named("hip"))
    }

    /// Adds the bones of a link's stop, and gives its constraints, if a leg lies under the cloth there.
    pub fn of(&self, chain: &Chain, link: usize, rig: &mut Rig) -> Option<[Constraint; 2]> {
        let ((out, inside_px), tip) = (self.out(chain)?, self.skeleton.joints[link].segment[1]);
        let edge = |cloud: &Cloud| {
            let row = cloud.such(|point| (point.y - tip.y).abs() <= cloud.step).bounds()?;
            Some(row.at(out.max(0.0), 0.5))
        };
        let (leg, hem) = (edge(&self.legs)?, edge(&self.cloth)?);
        let slack_px = ((hem.x - leg.x) * out - MARGIN * self.stature).max(0.5 * MARGIN * self.stature);
        let slack_px = slack_px + GIVE * inside_px;
        let (carrier, radius) = (self.carrier(leg).filter(|leg| !rig.descends(*leg, link))?, RADIUS * self.stature);
        let centre = to_rig(tip - Vec2::X * out * (slack_px + radius), self.skeleton.ground);
        let placed = Local::of(rig.setup()[carrier].inverse() * Affine2::from_translation(centre));

        let (stem, length) = (rig.bones[link].name.clone(), rig.bones[link].length);
        let mut add = |name: &str, parent: usize, length: f32, translation: Vec2| {
            let setup = Local::at(translation, 0.0);
            rig.bones.push(Bone { name: format!("{stem}_stop_{name}"), parent: Some(parent), length, setup });
            rig.bones.len() - 1
        };
        let free = add("free", link, 0.0, Vec2::X * length);
        let long = add("long", carrier, 2.0 * radius, placed.translation);
        let short = add("short", long, radius, Vec2::X * 2.0 * radius);
        let held = add("held", short, 0.0, Vec2::X * radius);
        let ik = |name: &str, bones, target| Constraint {
            name: format!("{stem}_{name}"),
            rule: Rule::Ik(Ik { bones, target, bend_positive: true, mix: 1.0 }),
        };
        Some([ik("feel", vec![long, short], free), ik("stop", vec![link], held)])
    }
}
