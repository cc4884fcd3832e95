//! `VRMC_node_constraint`.

use glam::Vec3;
use tronie_report::{Problem, Result};

use super::faults::{At, each, malformed};
use super::json::{Root, objects};
use super::number::{Given, Index, Real};
use crate::{Constraint, ConstraintKind, code};

objects! {
    struct NodeConstraint { constraint: Kinds, }
    struct Kinds { roll: Option<Box<Rule>>, aim: Option<Box<Rule>>, rotation: Option<Box<Rule>>, }
    struct Rule { source: Index, roll_axis: String, aim_axis: String, weight: Option<Real>, }
}

/// Every constraint, each after that of its source.
pub fn read(root: &Root) -> Result<Vec<Constraint>> {
    let mut waiting = each(&root.nodes, |node, json| constraint(node, &json.extensions.constraint.constraint, root))?;
    let mut ordered = Vec::new();
    for start in 0..waiting.len() {
        let mut line: Vec<Constraint> = Vec::new();
        while let Some(next) = waiting[line.last().map_or(start, |last| last.source)].take() {
            line.push(next);
        }
        if let Some(last) = line.last().filter(|last| line.iter().any(|earlier| earlier.node == last.source)) {
            let (found, fix) = ("a constraint that follows itself", "remove one of the constraints in the ring");
            return Err(Problem::new(code::MODEL_CYCLE, At("nodes", last.node), found, "no cycle", fix).into());
        }
        ordered.extend(line.into_iter().rev());
    }
    Ok(ordered)
}

fn constraint(node: usize, kinds: &Kinds, root: &Root) -> Result<Option<Constraint>> {
    let at = At("nodes", node);
    let axis = |name: &str| {
        let sign = if name.starts_with("Negative") { -1.0 } else { 1.0 };
        let letter = name.trim_start_matches("Negative").trim_start_matches("Positive");
        let axis = ["X", "Y", "Z"].iter().position(|axis| *axis == letter).map(|axis| Vec3::AXES[axis] * sign);
        axis.ok_or_else(|| malformed(at, format!("a constraint about the axis `{name:.40}`"), "X, Y or Z"))
    };
    let (rule, kind) = match kinds {
        Kinds { roll: Some(rule), .. } => (rule, ConstraintKind::Roll(axis(&rule.roll_axis)?)),
        Kinds { aim: Some(rule), .. } => (rule, ConstraintKind::Aim(axis(&rule.aim_axis)?)),
        Kinds { rotation: Some(rule), .. } => (rule, ConstraintKind::Rotation),
        _ => return Ok(None),
    };
    let source = rule.source.required(at, "source node", root.nodes.len())?;
    Ok(Some(Constraint { node, source, kind, weight: rule.weight.or_default(1.0).clamp(0.0, 1.0) }))
}
