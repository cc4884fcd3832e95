//! The idle: its loop, its breath, its sway and what it leaves still.

use std::f32::consts::TAU;

use glam::Vec2;
use tronie_parts::Role;

use super::{Finding, STILL_PX, Trial, worst};
use crate::build::IDLE;
use crate::mask::Bounds;
use crate::player::{Mix, Pose, Posed};
use crate::propose::{FEET, feet};
use crate::rig::{Animation, Channel, Timeline};
use crate::{Puppet, code};

fn vertices(posed: &Posed, slot: usize) -> Vec<Vec2> {
    posed.slot(slot).map_or_else(Vec::new, |shown| shown.vertices)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0_f32), |(sum, count), value| (sum + value, count + 1.0));
    sum / count.max(1.0)
}

impl Puppet {
    fn at_rest(&self, slot: usize) -> &[Vec2] {
        &self.rig.slots[slot].attachments[0].vertices
    }

    /// The parts that stand on the ground.
    pub(super) fn feet(&self) -> Vec<usize> {
        let is_shin = |slot: &usize| self.skeleton.cuts.iter().any(|cut| cut.slots[0] == *slot);
        feet(&self.assembly.parts, self.stature).into_iter().filter(|slot| !is_shin(slot)).collect()
    }

    /// Whether each vertex of a part is of the foot at its end.
    pub(super) fn is_foot(&self, slot: usize) -> Vec<bool> {
        let lowest = self.at_rest(slot).iter().map(|vertex| vertex.y).fold(f32::MAX, f32::min);
        self.at_rest(slot).iter().map(|vertex| vertex.y < lowest + FEET * self.stature).collect()
    }

    /// How far a foot is from where it stands at rest.
    fn slide_px(&self, posed: &Posed, slot: usize) -> f32 {
        let moved = vertices(posed, slot).into_iter().zip(self.at_rest(slot)).zip(self.is_foot(slot));
        moved.filter(|(_, is_foot)| *is_foot).map(|((now, then), _)| now.distance(*then)).fold(0.0, f32::max)
    }

    pub(super) fn try_loop(&self) -> Trial {
        let idle = &self.rig.animations[self.idle()];
        let [first, last] =
            [0.0, idle.duration_s()].map(|time_s| Pose::new(&self.rig).with(idle, time_s, Mix::Over(1.0)).solve());
        let jump = |slot: usize| {
            let [from, to] = [&first, &last].map(|posed| vertices(posed, slot));
            let name = &self.rig.slots[slot].name;
            if from.len() != to.len() {
                return Finding::new(name, f32::INFINITY, "it is shown at one end and not at the other".into());
            }
            let px = from.iter().zip(to).map(|(from, to)| from.distance(to)).fold(0.0, f32::max);
            Finding::new(name, px / STILL_PX, format!("a jump of {px:.2} px from the last frame to the first"))
                .during(&idle.name)
        };
        Trial {
            code: code::LOOP_CLOSES,
            required: format!("at most {STILL_PX} px"),
            fix: "give the idle's last keys the values of its first",
            findings: (0..self.rig.slots.len()).map(jump).collect(),
            if_none: "it has no parts",
        }
    }

    pub(super) fn try_breath(&self) -> Trial {
        let (idle, chest) = (&self.rig.animations[self.idle()], self.rig.bone("chest"));
        let is_breath = |of: &&Timeline| matches!(of, Timeline::Bone(bone, by, _) if Some(*bone) == chest && *by != Channel::Rotate);
        let breath =
            Animation { timelines: idle.timelines.iter().filter(is_breath).cloned().collect(), ..Animation::default() };
        let times_s = breath.timelines.iter().flat_map(Timeline::times_s).chain([0.0]);
        let poses: Vec<_> =
            times_s.map(|time_s| Pose::new(&self.rig).with(&breath, time_s, Mix::Over(1.0)).solve()).collect();
        let (torso_px, hip_y) = (self.body.torso_px(), self.body.ground.y - self.body.hip.0.y);
        let torso = self.parts_where(|_, part| part.role == Role::Topwear);
        let rise = |posed: &Posed| {
            let moved = torso.iter().flat_map(|slot| vertices(posed, *slot).into_iter().zip(self.at_rest(*slot)));
            mean(moved.filter(|(_, then)| then.y > hip_y).map(|(now, then)| now.distance(*then)))
        };
        let rise_px = poses.iter().map(rise).fold(0.0, f32::max);
        let found = format!("a mean rise of {rise_px:.1} px, or {:.4} of the way from hip to neck", rise_px / torso_px);
        let load = self.checks.breath / (rise_px / torso_px).max(1e-9);
        let mut findings =
            Vec::from_iter(torso.first().map(|slot| Finding::new(&self.rig.slots[*slot].name, load, found)));
        findings.extend(self.feet().into_iter().filter(|_| !torso.is_empty()).map(|slot| {
            let px = poses.iter().map(|posed| self.slide_px(posed, slot)).fold(0.0, f32::max);
            Finding::new(
                &self.rig.slots[slot].name,
                if px > STILL_PX { px / STILL_PX } else { 0.0 },
                format!("the breath moves the feet by {px:.2} px"),
            )
        }));
        Trial {
            code: code::BREATH_VISIBLE,
            required: format!("a rise of at least {} of the way from hip to neck, and still feet", self.checks.breath),
            fix: "raise `idle.breath`, and bind the torso to `chest` and the feet to none of it",
            findings,
            if_none: "it has no torso",
        }
    }

    pub(super) fn try_lag(&self) -> Trial {
        // It is the keys that are judged, since springs lag of themselves.
        let keyed = |time_s| Pose::new(&self.rig).with(&self.rig.animations[self.idle()], time_s, Mix::Over(1.0));
        let mut frames: Vec<_> = self.frames(self.idle()).map(|frame| keyed(frame.time_s)).collect();
        frames.pop();
        // The wave of one cycle in a loop, as a complex number.
        let wave = |bone: &usize| {
            let term = |(index, frame): (usize, &Pose)| {
                let turn = frame.locals[*bone].rotation_deg - self.rig.bones[*bone].setup.rotation_deg;
                Vec2::from_angle(TAU * index as f32 / frames.len() as f32) * turn
            };
            frames.iter().enumerate().map(term).sum::<Vec2>() * 2.0 / frames.len() as f32
        };
        let of_chain = |chain: &crate::build::Chain| {
            let waves: Vec<_> = chain.links.iter().map(wave).collect();
            let step = |(link, pair): (usize, &[Vec2])| {
                let (lag, growth) = (pair[0].angle_to(pair[1]) / TAU, pair[1].length() / pair[0].length());
                let found =
                    format!("link {} lags by {lag:.3} of a cycle, and swings {growth:.2} times as far", link + 2);
                ((self.checks.lag / lag.max(1e-9)).max(0.999 / growth), found)
            };
            let swings = waves[0].length() > 1e-3;
            worst(waves.windows(2).enumerate().filter(|_| swings).map(step))
                .map(|(load, found)| Finding::new(&chain.name, load, found).during(IDLE))
        };
        Trial {
            code: code::CHAIN_LAG,
            required: format!("a lag of at least {} of a cycle, and a swing that never shrinks", self.checks.lag),
            fix: "key each link later and further than the one before",
            findings: self.skeleton.chains.iter().filter_map(of_chain).collect(),
            if_none: "no chain of two links sways",
        }
    }

    /// How far each vertex of a part ranges in the idle, as seen from a bone.
    fn travel_px(&self, slot: usize, from: usize) -> Vec<f32> {
        let mut ranges: Vec<Option<Bounds>> = vec![None; self.at_rest(slot).len()];
        for mut frame in self.frames(self.idle()) {
            // A turn of the head and a drop of the chin are meant.
            frame.posed.move_leaf(self.turn.bone, self.rig.bones[self.turn.bone].setup);
            frame.posed.pose.slots[slot].deforms.iter_mut().for_each(Vec::clear);
            let to_bone = frame.posed.worlds[from].inverse();
            for (range, vertex) in ranges.iter_mut().zip(vertices(&frame.posed, slot)) {
                let point = Bounds::of([to_bone.transform_point2(vertex)]);
                *range = range.iter().copied().chain(point).reduce(Bounds::union);
            }
        }
        ranges.into_iter().map(|range| range.map_or(0.0, |range| range.size().length())).collect()
    }

    pub(super) fn try_tips(&self) -> Trial {
        let swaying = |slot: usize| {
            let mut chains = self.skeleton.chains.iter().filter(|chain| chain.sway_deg != 0.0 && !chain.kind.is_limb());
            chains.find(|chain| self.skeleton.bound[slot].contains(&chain.links[0]))
        };
        let of_part = |slot: usize| {
            let travel = self.travel_px(slot, self.rig.bones[swaying(slot)?.links[0]].parent?);
            let middle = Bounds::of(self.at_rest(slot).iter().copied())?.centre().y;
            let half = |lower: bool| {
                mean(
                    travel.iter().zip(self.at_rest(slot)).filter(|(_, at)| (at.y < middle) == lower).map(|(px, _)| *px),
                )
            };
            let (upper, lower) = (half(false), half(true));
            let found = format!("its lower half travels {lower:.1} px and its upper half {upper:.1} px");
            (lower.max(upper) > STILL_PX).then(|| {
                Finding::new(&self.rig.slots[slot].name, self.checks.tip_over_root * upper / lower, found).during(IDLE)
            })
        };
        let cloth = self
            .parts_where(|_, part| matches!(part.role, Role::Bottomwear | Role::Handwear) && part.piece_of.is_none());
        Trial {
            code: code::TIP_OVER_ROOT,
            required: format!(
                "at least {} times as far below as above, seen from the bone that it hangs from",
                self.checks.tip_over_root
            ),
            fix: "start its chains where it hangs from, and run them down it",
            findings: cloth.into_iter().filter_map(of_part).collect(),
            if_none: "no sleeve or skirt sways",
        }
    }

    pub(super) fn try_stillness(&self) -> Trial {
        let finding = |slot: usize, px: f32, against: &str| {
            Finding::new(
                &self.rig.slots[slot].name,
                px / STILL_PX,
                format!("it moves {px:.2} px against the {against}"),
            )
            .during(IDLE)
        };
        let faces = self.parts_where(|_, part| matches!(part.role, Role::Face | Role::Nose));
        let on_head = |slot: usize| {
            Some(finding(slot, self.travel_px(slot, self.rig.bone("head")?).into_iter().fold(0.0, f32::max), "head"))
        };
        let on_ground = |slot: usize| {
            finding(
                slot,
                self.frames(self.idle()).map(|frame| self.slide_px(&frame.posed, slot)).fold(0.0, f32::max),
                "ground",
            )
        };
        Trial {
            code: code::STILL_REGIONS,
            required: format!("at most {STILL_PX} px"),
            fix: "bind the face to `head` alone, and the feet to a bone on `root`",
            findings: faces.into_iter().filter_map(on_head).chain(self.feet().into_iter().map(on_ground)).collect(),
            if_none: "it has no face and no feet",
        }
    }
}
