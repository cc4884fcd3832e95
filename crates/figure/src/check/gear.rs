//! Whether gear stays in the hand and out of its bearer as the figure moves.
//!
//! A point of a weapon is inside the body if the body lies on both sides of it along two of the three axes, and the
//! nearest of those surfaces is seen from behind. Its depth is the distance to that one.

use glam::{IVec3, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashMap;
use tronie_look::Class;
use tronie_motion::{Bone, Grasp, Pose, STOCK_CLIPS, Travel};
use tronie_report::{Check, Problem, Result};

use super::{Gate, Place, Placed, failures_or_worst, measure_each};
use crate::gear::Thing;
use crate::head::Bounds;
use crate::{Figure, code};

const FRAMES_A_SECOND: f32 = 30.0;
const DEEPEST_MM: f32 = 10.0;
const WIDEST_GAP_MM: f32 = 10.0;
/// The spacing of the points on a weapon, and how far each looks for the body.
const STEP_MM: f32 = 25.0;
const REACH_MM: f32 = 350.0;
/// No edge is cut into more points than this.
const MOST_STEPS: f32 = 200.0;

type Boxed = GeomWithData<Rectangle<[f32; 3]>, [Vec3; 3]>;

/// The triangles that a weapon must stay out of: all but the forearms and hands, hair, and what swings from the trunk.
fn solid(figure: &Figure) -> Result<Vec<[u32; 3]>> {
    let (base, skeleton, rigging) = (&figure.base, &figure.base.skeleton, figure.rigging()?);
    let roots = |bone: Bone| [bone, bone.opposite()].into_iter().filter_map(|bone| skeleton.bone(bone));
    let is_skirt = |joint: &usize| roots(Bone::LeftUpperLeg).any(|leg| skeleton.is_under(*joint, leg));
    let swinging = rigging.spring_joints().map(|(joint, _)| joint).filter(|joint| !is_skirt(joint));
    let mut is_soft = vec![false; skeleton.joints().len()];
    swinging.chain(roots(Bone::LeftLowerArm)).flat_map(|root| skeleton.subtree(root)).for_each(|j| is_soft[*j] = true);
    let own = figure.gear.bearer(base);
    let shown = own.filter(|surface| !surface.hidden && !matches!(surface.class, Class::Hair | Class::Hull));
    let triangles = shown.flat_map(|surface| &surface.triangles).copied();
    Ok(triangles.filter(|corners| !is_soft[base.vertices.holder(corners[0] as usize)]).collect())
}

/// The edges of a thing at rest, without its scabbard and its string.
fn edges(figure: &Figure, thing: &Thing) -> Vec<[Vec3; 2]> {
    let vertices = &figure.base.vertices;
    let triangles = figure.base.surfaces[thing.surfaces.clone()].iter().flat_map(|surface| &surface.triangles);
    let rigid = triangles.filter(|corners| corners.iter().all(|at| vertices.holder(*at as usize) == thing.joint));
    let corners = rigid.map(|corners| corners.map(|at| vertices.positions[at as usize]));
    corners.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect()
}

fn points(edges: &[[Vec3; 2]], step_m: f32) -> Vec<Vec3> {
    let mut cells = FxHashMap::<IVec3, Vec3>::default();
    for [from, to] in edges {
        let steps = (from.distance(*to) / step_m).ceil().clamp(1.0, MOST_STEPS);
        for point in (0..steps as usize).map(|step| from.lerp(*to, step as f32 / steps)) {
            cells.entry((point / step_m).floor().as_ivec3()).or_insert(point);
        }
    }
    cells.into_values().collect()
}

fn depth_m(body: &RTree<Boxed>, point: Vec3, reach_m: f32) -> f32 {
    let nearest = |way: Vec3| {
        let hit = |triangle: &Boxed| {
            let [a, b, c] = triangle.data;
            let normal = (b - a).cross(c - a);
            let distance_m = (a - point).dot(normal) / way.dot(normal);
            let at = point + way * distance_m;
            let is_on = [(a, b), (b, c), (c, a)].iter().all(|(p, q)| (q - p).cross(at - p).dot(normal) >= 0.0);
            (is_on && (0.0..reach_m).contains(&distance_m)).then_some((distance_m, way.dot(normal) > 0.0))
        };
        let along = AABB::from_corners(point.into(), (point + way * reach_m).into());
        body.locate_in_envelope_intersecting(along).filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let pairs: Vec<_> = Vec3::AXES.into_iter().filter_map(|axis| Some([nearest(axis)?, nearest(-axis)?])).collect();
    let least = pairs.iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
    least.filter(|(_, is_behind)| *is_behind && pairs.len() >= 2).map_or(0.0, |(distance_m, _)| *distance_m)
}

/// The box round each joint's share of some triangles. A point that is in none is outside the body.
fn boxes(figure: &Figure, posed: &[Vec3], solid: &[[u32; 3]]) -> Vec<Bounds> {
    let mut boxes = vec![Bounds { least: Vec3::MAX, most: Vec3::MIN }; figure.base.skeleton.joints().len()];
    for corners in solid {
        let [a, b, c] = corners.map(|vertex| posed[vertex as usize]);
        let Bounds { least, most } = &mut boxes[figure.base.vertices.holder(corners[0] as usize)];
        (*least, *most) = (least.min(a).min(b).min(c), most.max(a).max(b).max(c));
    }
    boxes.retain(|bounds| bounds.least.x <= bounds.most.x);
    boxes
}

fn deepest_m(posed: &[Vec3], solid: &[[u32; 3]], points: &[Vec3], reach_m: f32) -> f32 {
    let Some(around) = Bounds::of(points.iter().copied()) else { return 0.0 };
    // A line along one axis meets only what is level with its point along the other two.
    let boxed = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|vertex| posed[vertex as usize]);
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        let level = (least.cmple(around.most) & most.cmpge(around.least)).bitmask().count_ones();
        (level >= 2).then(|| Boxed::new(Rectangle::from_corners(least.into(), most.into()), [a, b, c]))
    };
    let body = RTree::bulk_load(solid.iter().filter_map(boxed).collect());
    points.iter().map(|point| depth_m(&body, *point, reach_m)).fold(0.0, f32::max)
}

/// How far the nearest of a thing's edges is outside the rod that a fist is closed on.
fn gap_m(figure: &Figure, pose: &Pose, grasp: &Grasp, joint: usize, edges: &[[Vec3; 2]]) -> f32 {
    let hand = figure.base.skeleton.bone(Bone::LeftHand.on(grasp.side)).expect("a bearer has hands");
    let fist =
        Vec3::from((pose.skin_matrices()[joint].inverse() * pose.skin_matrices()[hand] * grasp.frame).translation);
    let distance = |[from, to]: &[Vec3; 2]| {
        let share = (fist - from).dot(to - from) / from.distance_squared(*to).max(1e-12);
        fist.distance(from.lerp(*to, share.clamp(0.0, 1.0)))
    };
    (edges.iter().map(distance).fold(f32::MAX, f32::min) - grasp.radius_m).max(0.0)
}

pub(super) fn check(figure: &Figure, gate: Gate<'_>) -> Result<Vec<Placed>> {
    let (things, mm) = (&figure.gear.things, figure.scale() * 1e-3);
    if things.is_empty() {
        return Ok(Vec::new());
    }
    let (solid, edges) = (solid(figure)?, things.iter().map(|thing| edges(figure, thing)).collect::<Vec<_>>());
    let points: Vec<_> = edges.iter().map(|edges| points(edges, STEP_MM * mm)).collect();

    // For each thing, its greatest depth and its widest gap, with their frames.
    let measure = |clip: &Option<&str>| {
        let performance = figure.perform(*clip, Travel::InPlace)?;
        let (clip, mut worst) = (performance.clip(), vec![[(0.0_f32, 0); 2]; things.len()]);
        for frame in 0..=(clip.duration_s() * FRAMES_A_SECOND) as usize {
            gate()?;
            let time_s = frame as f32 / FRAMES_A_SECOND;
            let pose = clip.pose(time_s);
            let posed: Vec<_> = (0..figure.base.vertices.positions.len()).map(|at| figure.posed(&pose, at)).collect();
            let boxes = boxes(figure, &posed, &solid);
            let is_near = |point: &Vec3| boxes.iter().any(|near| point.clamp(near.least, near.most) == *point);
            for (index, thing) in things.iter().enumerate() {
                let grasps: Vec<_> = clip.grasps(time_s).filter(|(joint, _)| *joint == thing.joint).collect();
                let gaps = grasps.iter().map(|(joint, grasp)| gap_m(figure, &pose, grasp, *joint, &edges[index]));
                let skin = pose.skin_matrices()[thing.joint];
                let points: Vec<_> =
                    points[index].iter().map(|point| skin.transform_point3(*point)).filter(is_near).collect();
                let found = [deepest_m(&posed, &solid, &points, REACH_MM * mm), gaps.fold(0.0, f32::max)];
                for (worst, found_m) in worst[index].iter_mut().zip(found) {
                    *worst = if found_m / mm > worst.0 { (found_m / mm, frame) } else { *worst };
                }
            }
        }
        Ok((performance.name().to_owned(), worst))
    };
    let clips: Vec<_> = std::iter::once(None).chain(STOCK_CLIPS.map(Some)).collect();
    let measured = measure_each(&clips, measure)?;

    let rules = [
        (code::GEAR_THROUGH_BEARER, "inside its bearer", DEEPEST_MM, "give it a `turn` under [gear.clips], or `moves`"),
        (code::GEAR_OUT_OF_HAND, "out of a hand", WIDEST_GAP_MM, "bring its grip to its origin, or `second_mm` nearer"),
    ];
    let mut checks = Vec::new();
    for (rule, (code, how, limit_mm, fix)) in rules.into_iter().enumerate() {
        let mut judged = Vec::new();
        for ((clip, worst), played) in measured.iter().zip(&clips) {
            for (thing, (found_mm, frame)) in things.iter().zip(worst.iter().map(|worst| worst[rule])) {
                let time_s = frame as f32 / FRAMES_A_SECOND;
                let found = format!("{found_mm:.1} mm {how}, in frame {frame} ({time_s:.2} s) of {clip}");
                let problem = Problem::new(code, &thing.item.name, found, format!("at most {limit_mm} mm"), fix);
                let place = Place::during(*played, time_s).on(&figure.base.skeleton.joints()[thing.joint].name);
                judged.push((found_mm, place.of(Check::judged(found_mm <= limit_mm, problem))));
            }
        }
        checks.extend(failures_or_worst(judged));
    }
    Ok(checks)
}
