//! What a character file asks of its clips.

use glam::Vec2;

use super::{Finding, Frame, Trial, worst};
use crate::faults::Faults;
use crate::mask::Bounds;
use crate::player::Shown;
use crate::rig::{Attachment, Rig};
use crate::spec::Requirement;
use crate::{Puppet, code};

/// The indices of a requirement's clip, and of the two bones or parts that it names.
pub(super) fn resolve(requirement: &Requirement, rig: &Rig, faults: &mut Faults) -> Option<(usize, [usize; 2])> {
    const KEY: &str = "checks.require";
    let (clip, names, of_parts, numbers) = match requirement {
        Requirement::Contact { clip, bone, target, within } | Requirement::Aim { clip, bone, target, within } => {
            (clip, [bone, target], false, [*within; 2])
        }
        Requirement::Range { clip, bone, degrees } => (clip, [bone; 2], false, *degrees),
        Requirement::Follow { clip, bone, source, share } => (clip, [bone, source], false, *share),
        Requirement::Stretch { clip, part, most } => (clip, [part; 2], true, [*most; 2]),
        Requirement::Seam { clip, parts, within } => (clip, parts.each_ref(), true, [*within; 2]),
    };
    if !(numbers[0] <= numbers[1] && numbers.iter().all(|number| number.is_finite())) {
        faults.value(KEY, format!("{numbers:?}"), "finite numbers, with the least first", "change them");
    }
    let clip = faults.find(KEY, clip, "a clip", rig.animations.iter().map(|clip| clip.name.as_str()));
    let known: Vec<_> = match of_parts {
        true => rig.slots.iter().map(|slot| slot.name.as_str()).collect(),
        false => rig.bones.iter().map(|bone| bone.name.as_str()).collect(),
    };
    let mut find = |name| faults.find(KEY, name, if of_parts { "a part" } else { "a bone" }, known.iter().copied());
    let first = find(names[0]);
    let second = if names[0] == names[1] { first } else { find(names[1]) };
    Some((clip?, [first?, second?]))
}

/// 1 at either end of a range, and less inside it.
fn load_within(value: f32, [least, most]: [f32; 2]) -> f32 {
    1.0 + (least - value).max(value - most) / (most - least).max(1e-3)
}

/// The triangle that holds a point at rest, and the point's share of each corner.
fn locate(attachment: &Attachment, point: Vec2) -> Option<([u32; 3], [f32; 3])> {
    attachment.triangles.iter().find_map(|corners| {
        let [a, b, c] = corners.map(|vertex| attachment.vertices[vertex as usize] - point);
        let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
        areas.iter().all(|area| *area >= 0.0).then(|| (*corners, areas.map(|area| area / areas.iter().sum::<f32>())))
    })
}

impl Puppet {
    pub(super) fn try_requirements(&self) -> Trial {
        Trial {
            code: code::REQUIREMENT,
            required: "what `checks.require` asks".into(),
            fix: "change the clip, or the requirement",
            findings: self.checks.require.iter().filter_map(|requirement| self.measure(requirement)).collect(),
            if_none: "",
        }
    }

    fn measure(&self, requirement: &Requirement) -> Option<Finding> {
        let (clip, [one, other]) = resolve(requirement, &self.rig, &mut Faults::default())?;
        let over_frames = |name: &str, measure: &dyn Fn(&Frame) -> (f32, String)| {
            let (load, (found, time_s)) = worst(self.frames(clip).map(|frame| {
                let (load, found) = measure(&frame);
                (load, (found, frame.time_s))
            }))?;
            Some(Finding::new(name, load, format!("{found}, at {time_s:.2} s")).when(time_s))
        };
        let finding = match requirement {
            Requirement::Contact { bone, target, within, .. } => over_frames(bone, &|Frame { posed, .. }| {
                let px = posed.segment(one)[1].distance(posed.segment(other)[0]) / self.assembly.scale;
                (px / within.max(1e-3), format!("its tip is {px:.2} px from {target}, against {within}"))
            }),
            Requirement::Aim { bone, target, within, .. } => over_frames(bone, &|Frame { posed, .. }| {
                let to_target = posed.segment(other)[0] - posed.segment(one)[0];
                let deg = posed.worlds[one].x_axis.angle_to(to_target).to_degrees().abs();
                (deg / within.max(1e-3), format!("it points {deg:.2}° off {target}, against {within}"))
            }),
            Requirement::Range { bone, degrees, .. } => over_frames(bone, &|Frame { posed, .. }| {
                let deg = posed.pose.locals[one].rotation_deg - self.rig.bones[one].setup.rotation_deg;
                (load_within(deg, *degrees), format!("it turns {deg:.1}°, against {} to {}", degrees[0], degrees[1]))
            }),
            Requirement::Follow { bone, source, share, .. } => {
                let travel = |bone| {
                    Bounds::of(self.frames(clip).map(|frame| frame.posed.segment(bone)[1])).map(|of| of.size().length())
                };
                let found = travel(one)? / travel(other)?;
                let text = format!(
                    "its tip travels {found:.2} times as far as {source}'s, against {} to {}",
                    share[0], share[1]
                );
                Some(Finding::new(bone, load_within(found, *share), text))
            }
            Requirement::Stretch { part, most, .. } => self
                .stretch_of(one, clip, most.max(1e-3))
                .or(Some(Finding::new(part, f32::INFINITY, "it is never shown".into()))),
            Requirement::Seam { parts, within, .. } => {
                let [own, under] = [one, other].map(|slot| &self.rig.slots[slot].attachments[0]);
                let pins: Vec<_> = own
                    .vertices
                    .iter()
                    .enumerate()
                    .filter_map(|(at, point)| Some((at, locate(under, *point)?)))
                    .collect();
                over_frames(&parts[0], &|Frame { posed, .. }| {
                    let slip = |(own, under): (Shown, Shown)| {
                        let apart = |(vertex, (corners, shares)): &(usize, ([u32; 3], [f32; 3]))| {
                            let pinned: Vec2 = corners
                                .iter()
                                .zip(shares)
                                .map(|(at, share)| under.vertices[*at as usize] * *share)
                                .sum();
                            own.vertices[*vertex].distance(pinned) / self.assembly.scale
                        };
                        pins.iter().map(apart).reduce(f32::max)
                    };
                    match posed.slot(one).zip(posed.slot(other)).and_then(slip) {
                        Some(px) => {
                            (px / within.max(1e-3), format!("it slides {px:.2} px on {}, against {within}", parts[1]))
                        }
                        None => (f32::INFINITY, format!("it does not overlap {}", parts[1])),
                    }
                })
            }
        };
        Some(finding?.in_clip(&self.rig.animations[clip].name))
    }
}
