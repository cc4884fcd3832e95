//! Whether a body is as it was asked to be, and whole.

use glam::{Quat, Vec3};
use rstar::RTree;
use rstar::primitives::GeomWithData;
use tronie_look::Class;
use tronie_motion::{Bone, Side};
use tronie_report::{Check, Problem, Result};

use super::{Place, Placed, failures_or_worst};
use crate::pose::skin_matrix;
use crate::reshape::seams;
use crate::{Figure, Frame, code};

const HEIGHT_SLACK_M: f32 = 0.005;
const HEADS_SLACK: f32 = 0.05;
const GROUND_SLACK_MM: f32 = 10.0;
/// Half a pixel of a face tile.
const WIDEST_GAP_MM: f32 = 0.25;
/// Roots and undersides rest in the scalp. Hair is sunk only from this depth.
const SUNK_MM: f32 = 8.0;
const MOST_SUNK: f32 = 0.1;
/// Farther than this to the side of the nearest skin, there is no skull to be in.
const BESIDE_MM: f32 = 20.0;

const NOT_UPRIGHT: &str = "it is not a humanoid that stands upright";
const MAP_IT: &str = "use a base with a humanoid skeleton; `tronie inspect` lists its bones";

pub(super) fn check_proportions(figure: &Figure) -> Result<Vec<Placed>> {
    let Some(measured) = figure.measurements() else {
        return Ok(vec![Check::skipped(code::PROPORTIONS, NOT_UPRIGHT, MAP_IT).into()]);
    };
    let asked = &figure.shaping.asked;
    let keys = [
        ("body.height", asked.height.map(|height| height.0), measured.height_m, HEIGHT_SLACK_M),
        ("body.heads", asked.heads.map(|heads| heads.0), measured.heads, HEADS_SLACK),
    ];
    let judge = |(key, asked, found, slack): (&str, Option<f32>, f32, f32)| {
        let (asked, fix) = (asked?, format!("bring {key} nearer to the base's own, which `tronie inspect` gives"));
        let problem = Problem::new(code::PROPORTIONS, key, format!("{found:.3}"), format!("{asked} ± {slack}"), fix);
        Some(Place::default().of(Check::judged((found - asked).abs() <= slack, problem)))
    };
    Ok(keys.into_iter().filter_map(judge).collect())
}

pub(super) fn check_feet(figure: &Figure) -> Result<Vec<Placed>> {
    let base = &figure.base;
    let judge = |side: Side| {
        let (bone, slack_mm) = (Bone::LeftFoot.on(side), GROUND_SLACK_MM * figure.scale());
        let foot = base.skeleton.bone(bone)?;
        let is_of_foot = |vertex: &usize| {
            let mut pulls = base.vertices.joints[*vertex].into_iter().zip(base.vertices.weights[*vertex]);
            pulls.any(|(joint, weight)| weight > 0.3 && base.skeleton.is_under(joint as usize, foot))
        };
        let heights = base.vertices_of(|_| true).filter(is_of_foot).map(|vertex| base.vertices.positions[vertex].y);
        let sole_mm = heights.reduce(f32::min)? * 1e3;
        let found =
            format!("a sole {:.1} mm {} the ground", sole_mm.abs(), if sole_mm < 0.0 { "under" } else { "over" });
        let fix = "move the model in its own file until both soles are at height 0, where a game puts the ground";
        let problem = Problem::new(code::FEET_ON_GROUND, bone.name(), found, format!("within {slack_mm:.0} mm"), fix);
        Some((sole_mm.abs(), Place::default().on(bone.name()).of(Check::judged(sole_mm.abs() <= slack_mm, problem))))
    };
    let feet: Vec<_> = Side::BOTH.into_iter().filter_map(judge).collect();
    Ok(if feet.is_empty() {
        vec![Check::skipped(code::FEET_ON_GROUND, NOT_UPRIGHT, MAP_IT).into()]
    } else {
        failures_or_worst(feet)
    })
}

pub(super) fn check_seams(figure: &Figure) -> Result<Vec<Placed>> {
    let (base, pairs) = (&figure.base, seams(&figure.base));
    if base.surfaces_of(|class| matches!(class, Class::Face | Class::Body)).next().is_none() {
        return super::skip(code::SEAMS_SHUT, "no skin was found");
    }
    let widest_m = |position: &dyn Fn(usize) -> Vec3, place: Place| {
        let gaps = pairs.iter().map(|[a, b]| (position(*a).distance(position(*b)), *a));
        match gaps.filter(|(gap_m, _)| *gap_m > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((gap_m, vertex)) => (gap_m, place.on_vertex(vertex)),
            None => (0.0, place),
        }
    };
    let bust = || Place { frame: Frame::Bust, ..Place::default() };
    let mut gaps = vec![("reshaping", (figure.shaping.gap_m, bust()), "bring [body] and [face] nearer to the base")];

    let mut turns = base.skeleton.standing();
    let turn = Quat::from_rotation_y(0.4) * Quat::from_rotation_x(-0.2);
    turns.extend([Bone::Neck, Bone::Head].into_iter().filter_map(|bone| Some((base.skeleton.bone(bone)?, turn))));
    let matrices = base.skeleton.skin_matrices(&turns);
    let turned = |vertex: usize| skin_matrix(base, &matrices, vertex).transform_point3(base.vertices.positions[vertex]);
    gaps.push((
        "a turn of the head",
        widest_m(&turned, bust()),
        "give both sides of the seam the same weights in the model",
    ));

    let expressions = figure.named_expressions()?;
    for (name, expression) in &expressions {
        let morphs = figure.acting(expression, &Default::default(), 0.0).morphs;
        let offset = |vertex: usize| {
            let entries = morphs.iter().filter_map(|(morph, weight)| {
                Some(morph.positions[morph.vertices.binary_search(&(vertex as u32)).ok()?] * *weight)
            });
            entries.sum()
        };
        gaps.push((
            name,
            widest_m(&offset, Place::face([*name])),
            "use face controls in place of the model's shapes that move the seam",
        ));
    }
    let judge = |(object, (gap_m, place), fix): (&str, (f32, Place), &str)| {
        let gap_mm = gap_m * 1e3 / figure.scale();
        let found = format!("a gap of {gap_mm:.2} mm, along {} vertices that surfaces of skin share", pairs.len());
        let problem = Problem::new(code::SEAMS_SHUT, object, found, format!("at most {WIDEST_GAP_MM} mm"), fix);
        (gap_mm, place.of(Check::judged(gap_mm <= WIDEST_GAP_MM, problem)))
    };
    Ok(failures_or_worst(gaps.into_iter().map(judge).collect()))
}

pub(super) fn check_hair(figure: &Figure) -> Result<Vec<Placed>> {
    let base = &figure.base;
    let Some(head) = figure.head.as_ref().filter(|_| base.surfaces_of(|class| class == Class::Hair).next().is_some())
    else {
        return Ok(vec![Check::skipped(code::HAIR_OUTSIDE_SKULL, "no hair was found", super::CLASS_IT).into()]);
    };
    let (positions, normals, centre) = (&base.vertices.positions, &base.vertices.normals, head.bounds.centre());
    // The backs of the ears, and the insides of the eyes and mouth, do not face away from the middle of the head.
    let is_skull = |vertex: &usize| {
        head.hold[*vertex] > 0.6 && normals[*vertex].dot((positions[*vertex] - centre).normalize_or_zero()) > 0.6
    };
    let skull = base.vertices_of(|class| matches!(class, Class::Face | Class::Body)).filter(is_skull);
    let skull = RTree::bulk_load(skull.map(|vertex| GeomWithData::new(positions[vertex].to_array(), vertex)).collect());
    let is_sunk = |point: Vec3| {
        skull.nearest_neighbor(point.to_array()).is_some_and(|skin| {
            let (normal, off) = (normals[skin.data], point - positions[skin.data]);
            off.dot(normal) < -head.mm(SUNK_MM) && off.reject_from_normalized(normal).length() < head.mm(BESIDE_MM)
        })
    };
    let (mut all, mut sunk) = (0.0, 0.0);
    for triangle in base.surfaces_of(|class| class == Class::Hair).flat_map(|surface| &surface.triangles) {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        let (middle, area) = ((a + b + c) / 3.0, (b - a).cross(c - a).length());
        if middle.y > head.bounds.least.y {
            all += area;
            sunk += if middle.cmplt(head.bounds.most).all() && middle.cmpgt(head.bounds.least).all() && is_sunk(middle)
            {
                area
            } else {
                0.0
            };
        }
    }
    let share = sunk / f32::max(all, 1e-12);
    let found = format!("{:.1}% of the hair above the chin is over {SUNK_MM} mm under the skin", share * 100.0);
    let fix = "fit the hair to this head in the model, or correct the classes of hair and skin under [surfaces]";
    let problem = Problem::new(code::HAIR_OUTSIDE_SKULL, "hair", found, format!("at most {}%", MOST_SUNK * 100.0), fix);
    Ok(vec![Place { frame: Frame::Bust, ..Place::default() }.on("hair").of(Check::judged(share <= MOST_SUNK, problem))])
}
