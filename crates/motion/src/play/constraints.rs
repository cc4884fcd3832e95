//! Node constraints, as `VRMC_node_constraint` 1.0 defines them.

use glam::{Quat, Vec3};
use tronie_formats::{Constraint, ConstraintKind};

use super::Rigging;
use crate::body::arc;
use crate::posed::rotation_of;
use crate::{Pose, Skeleton};

/// Constraints with each after those that it waits for: its source's, and for an aim those that carry either end.
pub(super) fn ordered(skeleton: &Skeleton, constraints: &[Constraint]) -> Vec<Constraint> {
    let mut waiting = vec![None; skeleton.joints().len()];
    constraints.iter().for_each(|constraint| waiting[constraint.node] = Some(*constraint));
    let (mut done, mut pending) = (Vec::new(), constraints.iter().rev().map(|c| Err(c.node)).collect::<Vec<_>>());
    // Each entry is a constraint whose wait is over, or a joint to look at.
    while let Some(next) = pending.pop() {
        match next {
            Ok(constraint) => done.push(constraint),
            Err(joint) => {
                let Some(constraint) = waiting[joint].take() else { continue };
                pending.extend([Ok(constraint), Err(constraint.source)]);
                if matches!(constraint.kind, ConstraintKind::Aim(_)) {
                    let carriers = skeleton.lineage(joint).chain(skeleton.lineage(constraint.source));
                    pending.extend(carriers.filter(|&joint| waiting[joint].is_some()).map(Err));
                }
            }
        }
    }
    done
}

impl Rigging {
    pub(crate) fn constrain(&self, pose: &mut Pose) {
        let skeleton = &self.skeleton;
        let axes = |joint: usize| rotation_of(skeleton.joints()[joint].rest.matrix3);
        let parent_axes = |joint: usize| skeleton.joints()[joint].parent.map_or(Quat::IDENTITY, axes);
        for &Constraint { node, source, kind, weight } in &self.constraints {
            // The source's turn, taken from one joint's axes to another's.
            let copied = |from: Quat, to: Quat| {
                let change = to * from.inverse();
                change * rotation_of(pose.moves[source].turn) * change.inverse()
            };
            let own = |axis: Vec3| axes(node) * axis;
            let turn = match kind {
                ConstraintKind::Rotation => copied(axes(source), axes(node)),
                ConstraintKind::Roll(axis) => {
                    let whole = copied(parent_axes(source), parent_axes(node));
                    arc(whole * own(axis), own(axis)) * whole
                }
                ConstraintKind::Aim(axis) => {
                    let toward = pose.position(skeleton, source) - pose.position(skeleton, node);
                    arc(own(axis), rotation_of(pose.above(skeleton, node).matrix3).inverse() * toward)
                }
            };
            pose.set_turn(node, Quat::IDENTITY.slerp(turn.normalize(), weight));
            pose.carry(skeleton, skeleton.subtree(node));
        }
    }
}
