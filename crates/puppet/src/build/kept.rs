//! What one build keeps for the next, and when that still holds.

use std::sync::Arc;

use glam::Vec2;
use tronie_motion::face::Controls;
use tronie_parts::{Assembly, Part};

use super::slots::Meshed;
use super::{Skeleton, Study};
use crate::face::Face;
use crate::mask::Mask;
use crate::rig::Timeline;
use crate::turn::is_turned;
use crate::{Puppet, PuppetSpec};

pub(crate) struct Kept {
    pub(super) study: Arc<Study>,
    pub(super) spec: PuppetSpec,
    /// Before any limb was cut.
    pub(super) skeleton: Skeleton,
    /// For each slot.
    pub(super) masks: Vec<Mask>,
    pub(super) meshes: Vec<Arc<Meshed>>,
    /// For each animation, the timelines of its face.
    pub(super) acted: Vec<Arc<[Timeline]>>,
    /// For each constraint of the cloth, the share of the wind that its meshes bear.
    pub(super) fitted: Vec<f32>,
    /// The turn that was proposed in place of the usual one.
    pub(super) modest_deg: Option<Vec2>,
}

/// All that decides how parts are cut.
fn limbs(skeleton: &Skeleton) -> impl PartialEq {
    let link = |link: &usize| (*link, skeleton.bones[*link].parent, skeleton.joints[*link].segment);
    let limbs =
        skeleton.limbs().map(|limb| (limb.kind, &limb.range_deg, limb.links.iter().map(link).collect::<Vec<_>>()));
    (&skeleton.bound, limbs.collect::<Vec<_>>())
}

impl Puppet {
    /// Its parts, if `skeleton` would cut the same ones, which is then bound to them.
    pub(super) fn cut_for(&self, spec: &PuppetSpec, skeleton: &mut Skeleton) -> Option<Arc<Assembly>> {
        (self.kept.spec.limbs == spec.limbs && limbs(&self.kept.skeleton) == limbs(skeleton)).then(|| {
            let Skeleton { bound, wholes, cuts, .. } = &self.skeleton;
            (skeleton.bound, skeleton.wholes, skeleton.cuts) = (bound.clone(), wholes.clone(), cuts.clone());
            self.assembly.clone()
        })
    }

    /// For each of some parts, its own slot with that name and that art.
    pub(super) fn twins(&self, parts: &[Part]) -> Vec<Option<usize>> {
        let own = &self.assembly.parts[..];
        let twin = |(index, part): (usize, &Part)| match std::ptr::eq(own, parts) {
            true => Some(index),
            false => own.iter().position(|own| own.name == part.name && own.art == part.art),
        };
        parts.iter().enumerate().map(twin).collect()
    }

    /// Its face, if it is that of these parts too.
    pub(super) fn face_for(&self, spec: &PuppetSpec, parts: &[Part], twins: &[Option<usize>]) -> Option<&Face> {
        let own = &self.kept.spec;
        let stays = |part: usize| twins[part] == Some(part) || !is_turned(parts, part);
        let is_same = own.face == spec.face && own.expressions == spec.expressions;
        (is_same && parts.len() == self.assembly.parts.len() && (0..parts.len()).all(stays)).then_some(&self.face)
    }

    /// The timelines that its face has for these keys in any animation.
    pub(super) fn acted_as(&self, keys: &[(f32, Controls)]) -> Option<Arc<[Timeline]>> {
        self.faces.iter().position(|own| own == keys).map(|animation| self.kept.acted[animation].clone())
    }
}
