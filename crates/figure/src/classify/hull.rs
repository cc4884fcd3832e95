//! Outline shells: slightly larger copies of the mesh, usually inside out and black.
//!
//! No one sign is enough. Mouths and linings face inward too, and coats are black and parallel to the body. So short
//! probes go out from each suspect along its normals, to see what it wraps and what wraps it.

use glam::Vec3;
use rayon::prelude::*;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use tronie_formats::Sides;
use tronie_look::Class;
use tronie_report::Result;

use super::names::{self, Hint};
use super::part::{Part, area_vector, corners, share};
use super::study::Study;
use super::tint::is_dark;
use crate::head::Bounds;

const PROBES_A_PART: usize = 16;
/// The thickest shell, as a share of the figure's size: 25 mm on a person.
const REACH: f32 = 0.015;
/// Bounds the work where very many parts lie in one place.
const PROBES_A_TRIANGLE: usize = 48;
/// The least cosine between the normals of parallel faces.
const PARALLEL: f32 = 0.8;

/// A short line through a suspect's face, and the nearest parallel faces of other parts that it meets.
struct Probe {
    part: usize,
    origin: Vec3,
    /// The way that the drawn side looks.
    normal: Vec3,
    /// The distance to a face that looks back at this one, as the wrapped mesh does at an inside-out shell.
    ahead: f32,
    /// The distance to a face that is back to back with this one, as a garment is with its lining.
    backed: f32,
    /// A part with as many triangles lies just behind, facing the same way.
    copies: bool,
}

/// 1 if the drawn side of a part is its front, and -1 if it is its back.
fn drawn_side(study: &Study, part: &Part) -> f32 {
    if study.material(part.surface).sides == Sides::Back { -1.0 } else { 1.0 }
}

fn faces_inward(study: &Study, part: &Part) -> bool {
    part.bulge * drawn_side(study, part) < -0.02
}

/// Marks the shells among the parts.
pub(super) fn find(study: &mut Study) -> Result<()> {
    let inked = |surface: usize| study.flat[surface].is_some_and(is_dark);
    // A garment that is drawn from both sides may be wound either way. A shell in its material would come with a
    // right-way-out original of about its own area.
    let is_garment = |surface: usize| {
        let named = names::read(&study.material(surface).name).iter().any(|said| matches!(said.0, Hint::Is(_)));
        named
            && study.material(surface).sides == Sides::Both
            && share(study.parts_of(surface), |part| faces_inward(study, part)) > 0.75
    };
    let garments: Vec<bool> = study.surfaces().map(is_garment).collect();
    let suspect = |part: &Part| {
        let label = &study.labels[part.surface];
        let hollow = matches!(label.hint, Some(Hint::Is(Class::Mouth | Class::White | Class::Line)));
        label.outline
            || !hollow
                && !garments[part.surface]
                && (faces_inward(study, part) || inked(part.surface) && label.hint.is_none())
    };
    let suspects: Vec<usize> = (0..study.parts.len()).filter(|&at| suspect(&study.parts[at])).collect();
    if suspects.is_empty() {
        return Ok(());
    }
    let mut probes: Vec<Probe> = suspects.into_iter().flat_map(|at| probes(study, at)).collect();
    cast(study, &mut probes);

    let mut shapes = vec![None; study.parts.len()];
    for probes in probes.chunk_by(|a, b| a.part == b.part) {
        let share = |test: fn(&Probe) -> bool| probes.iter().filter(|p| test(p)).count() as f32 / probes.len() as f32;
        let wraps = share(|probe| probe.ahead < probe.backed);
        let copies = share(|probe| probe.copies) > 0.7;
        shapes[probes[0].part] = (wraps > 0.45 || copies).then_some((wraps, copies));
    }
    study.read_tints(|at, _| shapes[at].is_some())?;
    for (at, shape) in shapes.into_iter().enumerate() {
        let part = &study.parts[at];
        let (named, inward) = (study.labels[part.surface].outline, faces_inward(study, part));
        let dark = part
            .tint
            .as_ref()
            .map_or(study.flat[part.surface].is_some_and(is_dark), |tint| tint.coverage > 0.5 && is_dark(tint.color));
        let enclosing =
            part.bulge * drawn_side(study, part) < -0.15 && study.material(part.surface).sides != Sides::Both;
        let shape = match shape {
            Some((wraps, _)) if wraps > 0.45 && (dark || named || enclosing && wraps > 0.85) => {
                "inside out and parallel to the surface within"
            }
            Some((_, true)) if named || dark && part.bulge > 0.1 => "a slightly larger copy of another surface",
            _ if named && dark && inward => "inside out",
            _ => continue,
        };
        let signs = [Some(shape), dark.then_some("near black"), named.then_some("named as an outline")];
        study.parts[at].decide(Class::Hull, signs.into_iter().flatten().collect::<Vec<_>>().join(", "));
    }

    study.surfaces().for_each(|surface| reconcile(study, surface));
    Ok(())
}

/// The crumbs of a shell have too few faces to show their shape, and one strand of a hundred that is wound the wrong
/// way is a slip of the modeller's.
fn reconcile(study: &mut Study, surface: usize) {
    let (named, inked) = (study.labels[surface].outline, study.flat[surface].is_some_and(is_dark));
    let shell = share(study.parts_of(surface), |part| !part.is_open());
    if (named || inked) && shell > 0.5 {
        let crumbs = study.open_parts(surface).filter(|part| named || !part.is_moved());
        crumbs.for_each(|part| part.decide(Class::Hull, "of one material with the rest of the shell"));
    } else if !named && shell < 0.04 {
        study.span(surface).for_each(|at| study.parts[at].verdict = None);
    }
}

fn probes(study: &Study, at: usize) -> impl Iterator<Item = Probe> {
    let part = &study.parts[at];
    let spread = part.triangles.iter().step_by(part.triangles.len().div_ceil(PROBES_A_PART));
    spread.filter_map(move |triangle| {
        let points = corners(&study.base.vertices.positions, triangle);
        let normal = area_vector(points).try_normalize()? * drawn_side(study, part);
        let origin = points.iter().sum::<Vec3>() / 3.0;
        Some(Probe { part: at, origin, normal, ahead: f32::INFINITY, backed: f32::INFINITY, copies: false })
    })
}

/// Passes every triangle by the probes near it. Indexing the few probes costs less than indexing the many triangles.
fn cast(study: &Study, probes: &mut [Probe]) {
    let reach = REACH * study.size;
    let boxes = probes.iter().enumerate().map(|(at, probe)| {
        let [from, to] = [-reach, reach].map(|distance| (probe.origin + probe.normal * distance).to_array());
        GeomWithData::new(Rectangle::from_corners(from, to), at)
    });
    let index = RTree::bulk_load(boxes.collect());
    let near = |bounds: Bounds| {
        index.locate_in_envelope_intersecting(AABB::from_corners(bounds.least.to_array(), bounds.most.to_array()))
    };
    // What faces inward itself neither is wrapped by a shell nor backs a lining.
    let reached = |&(at, part): &(usize, &Part)| {
        !faces_inward(study, part) && near(part.bounds).any(|found| probes[found.data].part != at)
    };
    let hits = study.parts.par_iter().enumerate().filter(reached).flat_map_iter(|(at, part)| {
        let mut hits = Vec::new();
        for triangle in &part.triangles {
            let points = corners(&study.base.vertices.positions, triangle);
            let others =
                near(Bounds::of_triangle(points)).take(PROBES_A_TRIANGLE).filter(|found| probes[found.data].part != at);
            hits.extend(others.filter_map(|found| Some((found.data, part, crossing(&probes[found.data], points)?))));
        }
        hits
    });
    // Faces in one place are the two sides of one sheet.
    let gap = 1e-3 * reach;
    for (probe, part, (distance, cosine)) in hits.filter(|hit| hit.2.0.abs() < reach).collect::<Vec<_>>() {
        let probe = &mut probes[probe];
        match (cosine * drawn_side(study, part) < 0.0, distance > gap) {
            (true, true) => probe.ahead = probe.ahead.min(distance),
            (true, false) => probe.backed = probe.backed.min(-distance),
            (false, _) => {
                probe.copies |= distance < -gap && part.triangles.len() == study.parts[probe.part].triangles.len()
            }
        }
    }
}

/// How far along a probe it crosses a triangle that is parallel to its own, and the cosine between their normals.
fn crossing(probe: &Probe, [a, b, c]: [Vec3; 3]) -> Option<(f32, f32)> {
    let normal = area_vector([a, b, c]).try_normalize()?;
    let cosine = normal.dot(probe.normal);
    let distance = (cosine.abs() > PARALLEL).then(|| (a - probe.origin).dot(normal) / cosine)?;
    let point = probe.origin + probe.normal * distance;
    let inside = [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
    inside.then_some((distance, cosine))
}
