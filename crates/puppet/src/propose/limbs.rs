//! Arms and legs: their joints, the parts that they carry, and the clothes that go with them.

use glam::Vec2;
use tronie_parts::{Joint, JointBasis, Part, Role, Side};

use super::survey::{Cloud, FEET, bounds_of, feet};
use super::{Basis, Draft, sided};
use crate::limb::{Section, clearance_px};
use crate::mask::distance_to;
use crate::spec::ChainKind;

/// Degrees of swing at the shoulder.
const ARM_SWAY: f32 = 0.7;
/// An arm hangs free if it points down at least this steeply, as a cosine.
const HANGING: f32 = 0.7;
/// How far a cut may slide along its limb to cross fewer lines, as a share of the figure's height.
const SLIDE: f32 = 0.008;
/// A joint that is given stays where it is if that is within this share of half the limb's width of its middle.
const NEAR_MIDDLE: f32 = 0.15;
/// A limb is too wide to turn as a piece if half its width is over this share of the bone above the joint.
const WIDEST: f32 = 0.45;
/// An arm still has something large in its layer, which a cut would break, if over this share of its art is further
/// from its bones than this share of its length.
const LADEN_SHARE: f32 = 0.15;
const LADEN_REACH: f32 = 0.2;

/// A limb's joints from the body outward, each with what placed it.
type Line = Vec<(Vec2, JointBasis)>;

impl Draft<'_> {
    fn line(&self, side: Side, joints: [Joint; 3]) -> Option<Line> {
        let place = |joint| self.joints.get(side, joint).ok().map(|found| (Vec2::from(found.at), found.basis));
        joints.into_iter().map(place).collect()
    }

    /// Moves a joint to the middle of its limb and to a plain stretch of it. None if it is no place to cut.
    fn settle(&self, parts: &[usize], [above, at, below]: [Vec2; 3], basis: JointBasis) -> Option<Vec2> {
        let arts = parts.iter().map(|part| &self.survey.parts[*part].art);
        let Some(art) = arts.rev().find(|art| clearance_px(art, at, 128) > 0.0) else { return Some(at) };
        let section = Section::between([above, at], [at, below]);
        let is_given = matches!(basis, JointBasis::Keypoint | JointBasis::Pivot);
        let slide_px = SLIDE * self.survey.stature();
        // Inside a sharp bend the line runs on between the bones, and has no middle.
        let is_straight = (at - above).angle_to(below - at).abs() < 0.8;
        let slid = |step: i32| {
            let slid = Section { at: at + section.along * slide_px * step as f32 / 4.0, ..section };
            let centred = slid.centred(art);
            let is_near = is_given && centred.at.distance(at) < NEAR_MIDDLE * clearance_px(art, centred.at, 128);
            let slid = if is_straight && !is_near { centred } else { slid };
            let radius_px = clearance_px(art, slid.at, 128);
            // Art that shows what lies under it can hide no cap.
            let hides = radius_px >= 1.0 && clearance_px(art, slid.at, 255) >= 0.85 * radius_px - 2.0;
            (hides && radius_px <= WIDEST * at.distance(above))
                .then(|| (slid.busyness(art) + 0.05 * step.abs() as f32, slid.at))
        };
        (-4..=4)
            .filter(|step| *step == 0 || !is_given)
            .filter_map(slid)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, at)| at)
    }

    /// A chain that is cut at its joints, if the middle one allows it. A hand or a foot is what lies past the last.
    fn limb(&mut self, kind: ChainKind, side: Side, line: &Line, parts: &[usize], sway_deg: f32) -> Option<String> {
        let [root, middle, end] = [line[0].0, line[1].0, line[2].0];
        let (way, span_px) = ((end - middle).normalize_or(Vec2::Y), end.distance(middle));
        let beyond = self.survey.cloud_of(parts).such(|at| (at - end).dot(way) > 0.0 && at.distance(end) < span_px);
        let tip = beyond.centroid().map(|mean| end.lerp(mean, 1.8));
        let tip = tip.filter(|tip| tip.distance(end) > self.shortest_px() + 2.0 * SLIDE * self.survey.stature());
        let mut points = vec![root, self.settle(parts, [root, middle, end], line[1].1)?];
        match tip.and_then(|tip| Some([self.settle(parts, [middle, end, tip], line[2].1)?, tip])) {
            Some(last) => points.extend(last),
            // A foot must have a bone, to stay level.
            None if kind == ChainKind::Leg => points.extend([end, end + way * 2.0 * self.shortest_px()]),
            None => points.push(end),
        }
        let reach_px = LADEN_REACH * (root.distance(middle) + span_px);
        let art = self.survey.cloud_of(parts);
        let apart = art.such(|at| points.windows(2).all(|link| distance_to(at, [link[0], link[1]]) > reach_px));
        if kind == ChainKind::Arm && apart.points.len() as f32 > LADEN_SHARE * art.points.len() as f32 {
            return None;
        }
        let (stem, parent) = if kind == ChainKind::Arm { ("arm", "chest") } else { ("leg", "hip") };
        let name = self.chain(&sided(stem, side), parent, kind, points, sway_deg)?;
        self.plan.chains.last_mut()?.basis = match line[1].1 {
            JointBasis::Keypoint => Basis::Keypoint,
            JointBasis::Pivot => Basis::Marker,
            JointBasis::Proportion => Basis::Ratio,
            _ => Basis::Art,
        };
        Some(name)
    }

    /// Whether a garment is what shows of a limb at a point.
    fn clothes(&self, garment: usize, limb: &[usize], point: Vec2) -> bool {
        let is_at = |part: &usize| self.survey.masks[*part].has(self.survey.masks[*part].cell_at(point));
        is_at(&garment) && !limb.iter().any(|part| *part > garment && is_at(part))
    }

    fn sided_parts(&self, roles: &[Role], side: Option<Side>) -> Vec<usize> {
        self.all(roles).into_iter().filter(|part| self.survey.parts[*part].side == side).collect()
    }

    /// Two jointed legs if each is a part of its own. Otherwise the hip of a figure that stands sways over its feet.
    pub(super) fn legs(&mut self, seated: bool) {
        let lower = self.all(&[Role::Bottomwear, Role::Legwear, Role::Footwear]);
        let before = self.plan.clone();
        self.bind(&lower, &["hip"], &[]);
        if self.jointed_legs(seated).is_some() {
            return;
        }
        self.plan = before;
        let (hip, stature) = (self.body.hip.0, self.survey.stature());
        let soles = feet(self.survey.parts, stature).into_iter().map(|part| bounds_of(&self.survey.parts[part]).most.y);
        let ankles = soles.reduce(f32::min).map(|sole| sole - FEET * stature);
        if let Some(ankles) = ankles.filter(|ankles| !seated && ankles - hip.y > 0.6 * self.body.torso_px()) {
            let stance = self.anchor("stance", "hip", [hip, hip.with_y(ankles)]);
            self.bind(&lower, &["hip", &stance], &[]);
        } else {
            self.bind(&lower, &["hip"], &[]);
        }
    }

    fn jointed_legs(&mut self, seated: bool) -> Option<()> {
        const LEG: [Role; 2] = [Role::Legwear, Role::Footwear];
        let survey = self.survey;
        survey.shown(|part| LEG.contains(&part.role) && part.side.is_none()).is_empty().then_some(())?;
        let mut legs = Vec::new();
        for side in [Side::Right, Side::Left] {
            let (line, parts) = (self.line(side, Joint::LEG)?, self.sided_parts(&LEG, Some(side)));
            let shown = survey.shown(|part| LEG.contains(&part.role) && part.side == Some(side));
            let leg = self.limb(ChainKind::Leg, side, &line, &shown, 0.0).filter(|_| !shown.is_empty())?;
            for part in parts {
                let is_shoe = survey.parts[part].role == Role::Footwear
                    && bounds_of(&survey.parts[part]).least.y > line[2].0.lerp(line[1].0, 0.25).y;
                self.bind(&[part], &[&if is_shoe { format!("{leg}_3") } else { leg.clone() }], &[]);
            }
            legs.push(leg);
        }
        // Shorts and trousers bend with both legs. A skirt is bound anew later.
        self.bind(&self.all(&[Role::Bottomwear]), &["hip"], if seated { &[] } else { &legs });
        Some(())
    }

    pub(super) fn arms(&mut self, furniture: &[usize], props: &[usize]) {
        let survey = self.survey;
        self.bind(&self.all(&[Role::Handwear]), &["chest"], &[]);
        // Hands that both grip one thing cannot part, so they and it go with the chest.
        if props.iter().any(|prop| survey.parts[*prop].grips.iter().all(Option::is_some)) {
            return;
        }
        for side in [Some(Side::Right), Some(Side::Left), None] {
            let parts = self.sided_parts(&[Role::Handwear], side);
            let shown = survey.shown(|part| part.role == Role::Handwear && part.side == side);
            let arm = survey.cloud_of(&shown);
            let Some(bounds) = arm.bounds() else { continue };
            let lower = arm.such(|point| point.y > bounds.centre().y);
            if survey.touches(&lower, furniture) {
                // The shoulder rises with each breath, and the hand stays on the desk.
                let name = side.map_or("hands".to_owned(), |side| sided("hand", side));
                let anchor = self.anchor(&name, "chest", [bounds.at(0.5, 0.05), bounds.at(0.5, 1.0)]);
                self.bind(&parts, &["chest", &anchor], &[]);
            } else if let Some(side) = side {
                self.arm(side, &parts, &shown, &lower, props);
            }
        }
    }

    fn arm(&mut self, side: Side, parts: &[usize], shown: &[usize], lower: &Cloud, props: &[usize]) -> Option<()> {
        let (survey, line) = (self.survey, self.line(side, Joint::ARM));
        let joints = line.as_ref().map(|line| line.iter().map(|(at, _)| *at).collect());
        let joints: Vec<_> = joints.or_else(|| survey.trace(shown, self.body.neck.0, 2))?;
        let others = survey.shown(|part: &Part| part.role == Role::Handwear && part.side != Some(side));
        let hangs = joints.windows(2).all(|link| (link[1] - link[0]).normalize_or_zero().y > HANGING);
        let free = hangs && !survey.touches(lower, props) && !survey.touches(lower, &others);
        let sway_deg = if free { ARM_SWAY * super::toward(side) } else { 0.0 };
        let carrier = |prop: &usize| survey.parts[*prop].grips.iter().position(Option::is_some);
        let gripped: Vec<_> = props.iter().copied().filter(|prop| carrier(prop) == Some(side as usize)).collect();
        let Some(arm) = line.and_then(|line| self.limb(ChainKind::Arm, side, &line, shown, sway_deg)) else {
            let points = survey.trace(shown, self.body.neck.0, 2)?;
            let arm = self.chain(&sided("arm", side), "chest", ChainKind::Keyed, points, sway_deg);
            // Only an arm that sways needs the chest to hold its shoulder.
            self.bind(parts, if free || arm.is_none() { &["chest"] } else { &[] }, arm.as_slice());
            self.bind(&gripped, &[&format!("{}_2", arm?)], &[]);
            return None;
        };
        let last = format!("{arm}_{}", self.plan.chains.last()?.points.len() - 1);
        self.bind(parts, &[&arm], &[]);
        for garment in self.all(&[Role::Topwear]) {
            let covers = |link: usize, share| self.clothes(garment, shown, joints[link].lerp(joints[link + 1], share));
            let links = [covers(0, 0.4), covers(0, 0.4) && covers(1, 0.3)];
            let sleeve = (1..).zip(links).filter(|(_, covers)| *covers).map(|(link, _)| format!("{arm}_{link}"));
            self.plan.binds[garment].1.extend(sleeve);
        }
        let hand = lower.such(|point| point.distance(joints[2]) < 0.6 * joints[2].distance(joints[1]));
        let others = survey.cloud_of(&others);
        let held = |prop: &usize| {
            carrier(prop).is_none() && survey.touches(&hand, &[*prop]) && !survey.touches(&others, &[*prop])
        };
        self.bind(&props.iter().copied().filter(held).chain(gripped).collect::<Vec<_>>(), &[&last], &[]);
        Some(())
    }
}
