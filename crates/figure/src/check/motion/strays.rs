//! Whether all of a figure is still in one cluster once it has walked a stride away.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tronie_look::Class;
use tronie_motion::{Bone, Pose};
use tronie_report::{Check, Problem, Result};

use crate::check::{Place, Placed};
use crate::{Figure, code};

/// Pieces in touching cubes of this side are together. So those within it always are, and none at over 3.5 times it.
const CELL_MM: f32 = 150.0;
const STRIDE_MM: f32 = 2000.0;

/// Sets that are joined.
struct Clusters(Vec<usize>);

impl Clusters {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}

pub(super) fn check(figure: &Figure, mm: f32) -> Result<Vec<Placed>> {
    let (base, rigging) = (&figure.base, figure.rigging()?);
    let (Ok(_), Some(hips)) = (&rigging.body, base.skeleton.bone(Bone::Hips)) else {
        return Ok(vec![
            Check::skipped(code::STRAY_OBJECT, "it is not a humanoid", "give it a humanoid skeleton").into(),
        ]);
    };
    let mut pose = Pose::rest(&base.skeleton);
    pose.shift(&base.skeleton, hips, glam::Vec3::Z * STRIDE_MM * mm);

    let is_shown = |class| class != Class::Hull;
    let piece = |vertex: usize| base.vertices.pieces[vertex] as usize;
    let pieces = base.vertices.pieces.iter().max().map_or(0, |last| *last as usize + 1);
    let (mut clusters, mut cells) = (Clusters((0..pieces).collect()), FxHashMap::<IVec3, usize>::default());
    for vertex in base.vertices_of(is_shown) {
        let cell = (figure.posed(&pose, vertex) / (CELL_MM * mm)).floor().as_ivec3();
        clusters.join(*cells.entry(cell).or_insert(piece(vertex)), piece(vertex));
    }
    for (cell, &own) in &cells {
        let around = (0..13).map(|i| cell.saturating_add(IVec3::new(i % 3, i / 3 % 3, i / 9) - 1));
        around.filter_map(|cell| cells.get(&cell)).for_each(|&other| clusters.join(own, other));
    }
    // The body is the cluster of which the skeleton holds most.
    let mut sizes = vec![0; pieces];
    for vertex in base.vertices_of(is_shown) {
        sizes[clusters.root(piece(vertex))] += usize::from(base.skeleton.is_under(base.vertices.holder(vertex), hips));
    }
    let body = (0..pieces).max_by_key(|&root| sizes[root]).unwrap_or(0);

    let required = "every piece on the body, and held by the hips or a joint under them";
    let mut checks = Vec::new();
    for surface in base.surfaces_of(is_shown) {
        let strays: Vec<usize> = surface.vertices.clone().filter(|&at| clusters.root(piece(at)) != body).collect();
        let Some(&first) = strays.first() else { continue };
        let (holder, at) = (base.vertices.holder(first), base.vertices.positions[first]);
        let how = if base.skeleton.is_under(holder, hips) { "float apart from the body" } else { "are left behind" };
        let found =
            format!("{} vertices near {at:.2}, held by `{}`, {how}", strays.len(), base.skeleton.joints()[holder].name);
        let fix = format!("parent it to a bone beside it, or set hidden = true under [surfaces.\"{}\"]", surface.name);
        let problem = Problem::new(code::STRAY_OBJECT, &surface.name, found, required, fix);
        checks.push(Place::default().on_vertex(first).of(Check::judged(false, problem)));
    }
    if checks.is_empty() {
        let (found, fix) =
            (format!("all {pieces} pieces go with the body"), "parent any stray piece to a bone beside it");
        checks.push(Check::judged(true, Problem::new(code::STRAY_OBJECT, "mesh", found, required, fix)).into());
    }
    Ok(checks)
}
