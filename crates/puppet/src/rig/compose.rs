//! Several rigs as one skeleton.

use std::collections::HashSet;

use glam::Vec2;
use tronie_report::{Problem, Refusal, Result};

use super::{Animation, Bone, Local, Rig, Rule, Timeline};
use crate::code;

/// A rig, and where it stands among others.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The rig as it is alone.
    pub rig: &'a Rig,
    /// Put before each of its names, with a `/`.
    pub prefix: &'a str,
    /// Where its root goes, in pixels with Y up.
    pub offset: Vec2,
    /// Its size against its own.
    pub scale: f32,
}

/// Hangs rigs from one new root, drawn in the order given.
///
/// Each animation is kept under its prefixed name, to be played on a track of its own. Those that share a name and a
/// duration are also joined under the bare name, so that `idle` plays the whole cast.
///
/// # Errors
/// If two have one prefix, or a place is not finite or a scale not positive.
pub fn compose(cast: &[Placed]) -> Result<Rig> {
    Refusal::unless_empty(faults(cast))?;
    let root = Bone { name: "root".into(), parent: None, length: 0.0, setup: Local::at(Vec2::ZERO, 0.0) };
    let mut whole = Rig { bones: vec![root], ..Rig::default() };
    let mut shared: Vec<Vec<Animation>> = Vec::new();
    for placed in cast {
        let first = whole.animations.len();
        append(&mut whole, placed);
        for (own, moved) in placed.rig.animations.iter().zip(&whole.animations[first..]) {
            let bare = Animation { name: own.name.clone(), ..moved.clone() };
            match shared.iter_mut().find(|group| group[0].name == own.name) {
                Some(group) => group.push(bare),
                None => shared.push(vec![bare]),
            }
        }
    }
    for group in shared {
        let name = group[0].name.clone();
        let in_step = group.iter().all(|each| each.duration_s() == group[0].duration_s());
        if in_step && whole.animation(&name).is_none() {
            let loops = group.iter().all(|each| each.loops);
            let timelines = group.into_iter().flat_map(|each| each.timelines).collect();
            whole.animations.push(Animation { name, timelines, loops });
        }
    }
    Ok(whole)
}

fn faults(cast: &[Placed]) -> Vec<Problem> {
    let mut seen = HashSet::new();
    let fault = |Placed { prefix, offset, scale, .. }: &Placed<'_>| {
        let (found, required, fix) = if prefix.contains('/') || !seen.insert(prefix.to_string()) {
            (format!("the prefix `{prefix}`"), "a prefix of its own for each puppet, with no /", "rename one")
        } else if !(offset.is_finite() && scale.is_finite() && *scale > 0.0) {
            (format!("the offset {offset} and the scale {scale}"), "a finite offset and a scale above 0", "change it")
        } else {
            return None;
        };
        Some(Problem::new(code::CHARACTER_VALUE, prefix, found, required, fix))
    };
    cast.iter().filter_map(fault).collect()
}

fn append(whole: &mut Rig, &Placed { rig, prefix, offset, scale }: &Placed) {
    let Rig { mut bones, mut slots, mut constraints, mut animations } = rig.clone();
    let (first_bone, first_slot) = (whole.bones.len() + 1, whole.slots.len());
    let rename = |name: &mut String| *name = format!("{prefix}/{name}");
    // A bone of its own places it, so that keys on its root mean what they did.
    let setup = Local { scale: Vec2::splat(scale), ..Local::at(offset, 0.0) };
    whole.bones.push(Bone { name: format!("{prefix}/"), parent: Some(0), length: 0.0, setup });
    for bone in &mut bones {
        rename(&mut bone.name);
        bone.parent = Some(bone.parent.map_or(first_bone - 1, |parent| parent + first_bone));
    }
    for slot in &mut slots {
        rename(&mut slot.name);
        slot.bone += first_bone;
        for attachment in &mut slot.attachments {
            attachment.vertices.iter_mut().for_each(|vertex| *vertex = *vertex * scale + offset);
            attachment.weights.iter_mut().flatten().for_each(|(bone, _)| *bone += first_bone);
        }
    }
    for constraint in &mut constraints {
        rename(&mut constraint.name);
        constraint.rule.bones_mut().into_iter().for_each(|bone| *bone += first_bone);
        if let Rule::Slider(slider) = &mut constraint.rule {
            slider.animation += whole.animations.len();
        }
    }
    for animation in &mut animations {
        rename(&mut animation.name);
        for timeline in &mut animation.timelines {
            match timeline {
                Timeline::Bone(bone, ..) => *bone += first_bone,
                Timeline::Deform(slot, _, keys) => {
                    *slot += first_slot;
                    keys.iter_mut().flat_map(|key| &mut key.value).for_each(|offset| *offset *= scale);
                }
                Timeline::Shown(slot, _) | Timeline::Alpha(slot, _) => *slot += first_slot,
                Timeline::Amount(constraint, _) | Timeline::Gravity(constraint, _) => {
                    *constraint += whole.constraints.len()
                }
            }
        }
    }
    whole.bones.extend(bones);
    whole.slots.extend(slots);
    whole.constraints.extend(constraints);
    whole.animations.extend(animations);
}
