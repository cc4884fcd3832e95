//! What motion does to the meshes.

use glam::Vec2;
use rayon::prelude::*;
use tronie_parts::Role;

use super::{Finding, Trial, worst};
use crate::mask::centroid;
use crate::player::{Pose, Shown};
use crate::rig::Attachment;
use crate::{Puppet, code};

/// A triangle has turned over once its back is this large, in square pixels.
pub(super) const FOLDED_PX2: f32 = 0.25;

/// The area of a triangle's back, with its index and the time.
type Fold = (f32, (usize, f32));

/// Each edge's length against its length at rest, or the other way if it has shrunk, with its vertices.
pub(super) fn stretches<'a>(shown: &'a Shown) -> impl Iterator<Item = (f32, [usize; 2])> + 'a {
    let edges = shown.attachment.triangles.iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    edges.map(|edge| {
        let [from, to] = edge.map(|vertex| *vertex as usize);
        let [now, then] = [&shown.vertices, &shown.attachment.vertices].map(|all| all[from].distance_squared(all[to]));
        ((now / then).max(then / now).sqrt(), [from, to])
    })
}

pub(super) fn area(corners: &[u32; 3], vertices: &[Vec2]) -> f32 {
    let [a, b, c] = corners.map(|vertex| vertices[vertex as usize]);
    (b - a).perp_dot(c - a) / 2.0
}

/// The most by which any edge has grown or shrunk, or infinity if a triangle has turned over.
pub(crate) fn strain(shown: &Shown) -> f32 {
    let folds = shown.attachment.triangles.iter().any(|corners| area(corners, &shown.vertices) < -FOLDED_PX2);
    if folds { f32::INFINITY } else { stretches(shown).map(|(factor, _)| factor).fold(1.0, f32::max) }
}

fn fault_of(attachment: &Attachment) -> Option<&'static str> {
    let size = Vec2::new(attachment.image.width as f32, attachment.image.height as f32);
    let adds_up =
        |weights: &Vec<(usize, f32)>| (weights.iter().map(|(_, weight)| weight).sum::<f32>() - 1.0).abs() < 1e-4;
    if !attachment.uvs.iter().all(|uv| uv.min_element() >= 0.0 && uv.cmple(size).all()) {
        Some("a vertex outside its picture")
    } else if !attachment.weights.iter().all(adds_up) {
        Some("weights that do not add up to 1")
    } else if !attachment.triangles.iter().all(|corners| area(corners, &attachment.vertices) >= 0.0) {
        Some("a triangle that faces backward at rest")
    } else {
        None
    }
}

impl Puppet {
    pub(super) fn try_validity(&self) -> Trial {
        let faulty = self
            .rig
            .slots
            .iter()
            .flat_map(|slot| slot.attachments.iter().filter_map(|of| Some((&slot.name, fault_of(of)?))));
        let mut findings: Vec<_> =
            faulty.map(|(name, found)| Finding::new(name, f32::INFINITY, found.into())).collect();
        for (index, clip) in self.rig.animations.iter().enumerate() {
            let broken = self.frames(index).find(|frame| !frame.posed.worlds.iter().all(|world| world.is_finite()));
            findings.extend(broken.map(|at| {
                Finding::new(&clip.name, f32::INFINITY, format!("a bone that is nowhere at {:.2} s", at.time_s))
                    .during(&clip.name)
                    .when(at.time_s)
            }));
        }
        let (bones, triangles) =
            (self.rig.bones.len(), self.rig.attachments().map(|of| of.triangles.len()).sum::<usize>());
        findings.push(Finding::new(
            "rig",
            0.0,
            format!("{bones} bones, {} parts and {triangles} triangles", self.details().parts.len()),
        ));
        let (required, fix) = ("sound meshes, and finite bones".into(), "use smaller scales and offsets in that clip");
        Trial { code: code::RIG_VALID, required, fix, findings, if_none: "" }
    }

    /// How far a part's edges stretch in a clip.
    pub(super) fn stretch_of(&self, slot: usize, clip: usize, most: f32) -> Option<Finding> {
        let of_frame = |frame: super::Frame| {
            let shown = frame.posed.slot(slot)?;
            let (factor, [vertex, _]) = worst(stretches(&shown))?;
            Some((factor, (shown.attachment.vertices[vertex], frame.time_s)))
        };
        let (factor, (at, time_s)) = worst(self.frames(clip).filter_map(of_frame))?;
        let found = format!("an edge at {} changes by {factor:.3} times at {time_s:.2} s", self.place_of(at));
        let finding = Finding::new(&self.rig.slots[slot].name, factor / most, found).at(self.to_painting(at));
        Some(finding.during(&self.rig.animations[clip].name).when(time_s))
    }

    /// Eyes are left out of both, since shutting is meant to flatten them.
    pub(super) fn try_stretch(&self) -> Trial {
        let bending = self.parts_where(|slot, _| !self.face.moves(slot));
        Trial {
            code: code::TEXTURE_STRETCH,
            required: format!("at most {} times", self.checks.stretch),
            fix: "lower the `sway` of its chains, or raise `mesh.softness`",
            findings: bending
                .into_iter()
                .filter_map(|slot| self.stretch_of(slot, self.idle(), self.checks.stretch))
                .collect(),
            if_none: "it has only a face",
        }
    }

    pub(super) fn try_folds(&self) -> Trial {
        let of_clip = |clip: usize| {
            let name = &self.rig.animations[clip].name;
            let mut folds = vec![None; self.rig.slots.len()];
            for frame in self.frames(clip) {
                for shown in frame.posed.shown().iter().filter(|shown| !self.face.moves(shown.index)) {
                    // A part that is mirrored whole has not folded.
                    let facing = frame.posed.worlds[shown.slot.bone].matrix2.determinant().signum();
                    let triangles = shown.attachment.triangles.iter().enumerate();
                    let backs = triangles
                        .map(|(index, corners)| (-facing * area(corners, &shown.vertices), (index, frame.time_s)));
                    folds[shown.index] = worst(folds[shown.index].into_iter().chain(backs));
                }
            }
            let fold = |(slot, fold): (usize, Option<Fold>)| {
                let ((px2, (triangle, time_s)), slot) =
                    (fold.filter(|(px2, _)| *px2 > FOLDED_PX2)?, &self.rig.slots[slot]);
                let corners =
                    slot.attachments[0].triangles[triangle].map(|vertex| slot.attachments[0].vertices[vertex as usize]);
                let found = format!(
                    "triangle {triangle} at {} turns over by {px2:.1} px² at {time_s:.2} s",
                    self.place_of(centroid(corners)?)
                );
                Some(
                    Finding::new(&slot.name, px2 / FOLDED_PX2, found)
                        .in_clip(name)
                        .when(time_s)
                        .at(self.to_painting(centroid(corners)?)),
                )
            };
            let mut findings: Vec<_> = folds.into_iter().enumerate().filter_map(fold).collect();
            findings.extend(findings.is_empty().then(|| Finding::new(name, 0.0, "no fold in any frame".into())));
            findings
        };
        Trial {
            code: code::MESH_FOLDS,
            required: "no triangle turned over, at 12 frames a second".into(),
            fix: "bend it less, or raise `mesh.softness`",
            findings: (0..self.rig.animations.len()).into_par_iter().flat_map_iter(of_clip).collect(),
            if_none: "it has no clips",
        }
    }

    pub(super) fn try_feet(&self) -> Trial {
        let of = |slot: usize, clip: usize| {
            let is_foot = self.is_foot(slot);
            let foot =
                |all: &[Vec2]| all.iter().zip(&is_foot).filter(|(_, is)| **is).map(|(at, _)| *at).collect::<Vec<_>>();
            let then = foot(&self.rig.slots[slot].attachments[0].vertices);
            let turn = |frame: super::Frame| {
                let now = foot(&frame.posed.slot(slot)?.vertices);
                let [from, to] = [centroid(then.iter().copied())?, centroid(now.iter().copied())?];
                // The rotation that fits best, by least squares.
                let pairs = then.iter().zip(&now).map(|(then, now)| (then - from, now - to));
                let sum: Vec2 = pairs.map(|(then, now)| Vec2::new(then.dot(now), then.perp_dot(now))).sum();
                Some((sum.to_angle().to_degrees().abs(), frame.time_s))
            };
            let (deg, time_s) = worst(self.frames(clip).filter_map(turn))?;
            let found = format!("it turns {deg:.1}° at {time_s:.2} s");
            Some(
                Finding::new(&self.rig.slots[slot].name, deg / self.checks.feet_deg.max(1e-3), found)
                    .in_clip(&self.rig.animations[clip].name)
                    .when(time_s),
            )
        };
        let pairs =
            self.feet().into_iter().flat_map(|slot| (0..self.rig.animations.len()).map(move |clip| (slot, clip)));
        Trial {
            code: code::FEET_LEVEL,
            required: format!("at most {}°", self.checks.feet_deg),
            fix: "bind the feet to the last link of a leg or to a bone on `root`, or turn them less",
            findings: pairs.filter_map(|(slot, clip)| of(slot, clip)).collect(),
            if_none: "it has no feet",
        }
    }

    pub(super) fn try_sleeves(&self) -> Trial {
        const MOST: f32 = 1.01;
        let of_arm = |slot: usize| {
            let chain = self
                .skeleton
                .chains
                .iter()
                .find(|chain| chain.links.iter().any(|link| self.skeleton.bound[slot].contains(link)))?;
            let [first, last] = [chain.links[0], chain.links[chain.links.len() - 1]];
            let mostly_last =
                |weights: &Vec<(usize, f32)>| weights.iter().any(|(bone, weight)| *bone == last && *weight > 0.9);
            let turned = |deg: f32| {
                let mut pose = Pose::new(&self.rig);
                pose.locals[first].rotation_deg += deg;
                let shown = pose.solve().slot(slot)?;
                let lower = stretches(&shown)
                    .filter(|(_, edge)| edge.iter().all(|end| mostly_last(&shown.attachment.weights[*end])));
                worst(lower).map(|(factor, [vertex, _])| (factor, (shown.attachment.vertices[vertex], deg)))
            };
            let (factor, (at, deg)) = worst([90.0, -90.0, 180.0].into_iter().filter_map(turned))?;
            let found = format!("an edge at {} changes by {factor:.4} times in a turn of {deg}°", self.place_of(at));
            Some(Finding::new(&self.rig.slots[slot].name, factor / MOST, found).at(self.to_painting(at)))
        };
        Trial {
            code: code::SLEEVE_RIGID,
            required: format!("at most {MOST} times"),
            fix: "bind the arm to its own chain and the chain's parent alone",
            findings: self.parts_where(|_, part| part.role == Role::Handwear).into_iter().filter_map(of_arm).collect(),
            if_none: "no arm has a chain",
        }
    }
}
