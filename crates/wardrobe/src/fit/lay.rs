//! Lays one part on one limb.

use std::f32::consts::PI;

use glam::{Affine3A, Mat3, Vec2, Vec3, vec2};
use rayon::prelude::*;

use super::body::Limb;
use super::chart::Chart;
use super::cover::Cover;
use super::drape::{Drape, Manner};
use super::form::Form;
use super::relief::Relief;
use crate::file::Part;
use crate::file::part::{Place, or};
use crate::paint::{Canvas, Painting};
use crate::shape::outline::{Outline, rounded};
use crate::shape::sheet::{Sheet, Surface};
use crate::shape::{Gauge, Mesh, Patch, edging, solid, sweep};

/// The longest side of a triangle that must bend with a limb, and with the trunk.
const LIMB_SIDE_MM: f32 = 55.0;
const TRUNK_SIDE_MM: f32 = 85.0;
/// Folds are shaded as if they were this much deeper, as a painter would, so that they reach the shade band.
const FOLD_GAIN: f32 = 1.9;

/// A part, or one copy of it, in the stance.
#[derive(Default)]
pub(super) struct Laid {
    pub patches: Vec<Patch>,
    pub painting: Option<Painting>,
    pub cover: Option<Cover>,
    /// The point whose hold it all shares, if it is a solid.
    pub anchor: Option<Vec3>,
}

fn manner(part: &Part, chart: &Chart, mm: f32) -> Manner {
    Manner {
        smooth_m: or(part.smooth_mm, if part.class.is_metal() { 30.0 } else { 14.0 }) * mm,
        bridge: or(part.bridge, 0.4),
        hang: part.hang.map(|level| (chart.distance(level.0), or(part.flare, 0.0).to_radians().tan())),
        is_tight: part.tight,
    }
}

fn outline(part: &Part, chart: &Chart, shift: f32, mm: f32) -> Outline {
    let place = |point: Vec2| vec2(point.x.to_radians(), chart.distance(point.y + shift));
    let ([low, high], span) =
        (part.levels.map_or([0.0; 2], |levels| levels.map(|level| level.0)), or(part.span, 180.0));
    let left = if part.is_symmetric() { 0.0 } else { -span };
    let boxed = [(left, low), (span, low), (span, high), (left, high)].map(|corner| place(corner.into())).to_vec();
    let outer = if part.outline.is_empty() { boxed } else { rounded(&part.outline, true, place) };
    let loops = std::iter::once(outer).chain(part.holes.iter().map(|hole| rounded(hole, true, place))).collect();
    let mut outline = Outline { ring_x: PI, poles_y: chart.poles_m(), ..Outline::new(loops, part.is_symmetric()) };
    part.dags.iter().for_each(|dags| outline.dag(*dags, dags.depth_mm.0 * mm));
    outline
}

/// A wrap, or each of its lames from the innermost out.
pub(super) fn wrap(form: &mut Form, part: &Part, limb: Limb, gauge: Gauge) -> Vec<Laid> {
    let (chart, mm, sole_y) = (form.chart(limb).clone(), gauge.mm, form.measured.sole_y);
    let (count, step, lap_m) =
        part.lames.map_or((1, 0.0, 0.0), |lames| (lames.count.0, lames.step.0, or(lames.lap_mm, 5.0) * mm));
    let outlines: Vec<_> = (0..count).map(|lame| outline(part, &chart, lame as f32 * step, mm)).collect();
    let between_m = outlines
        .iter()
        .map(Outline::bounds)
        .fold([f32::MAX, f32::MIN], |[low, high], (least, most)| [low.min(least.y), high.max(most.y)]);
    let drape = form.drape(limb, &part.over, between_m, manner(part, &chart, mm));
    let (relief, facing, room_m) =
        (Relief::new(part, &chart, mm), or(part.facing, 0.0).to_radians(), or(part.room_mm, 4.0) * mm);
    let longest_m = mm * if limb == Limb::TRUNK { TRUNK_SIDE_MM } else { LIMB_SIDE_MM };

    let lay = |(facing, lame, outline): (f32, usize, Outline)| {
        let (least, most) = outline.bounds();
        let raised = |at: Vec2, gain: f32| {
            // Each lame tilts, so that it lies over the start of the next.
            let share = (at.y - least.y) / (most.y - least.y);
            let (lap_m, fold) = (lap_m * if step < 0.0 { 1.0 - share } else { share } * 2.0, relief.fold(at));
            let (on_limb, height_m) = (at + Vec2::X * (facing + fold.round), relief.height(at) + relief.wrinkle(at));
            let radius_m = drape.radius(on_limb) + room_m + lap_m + height_m + fold.out_m * gain;
            let point = chart.point(on_limb, radius_m) + relief.shift(on_limb) + chart.up * fold.up_m;
            point.with_y(point.y.max(sole_y - 1e-3 * (sole_y - point.y)))
        };
        let (point, shaded) = (|at| raised(at, 1.0), |at| raised(at, FOLD_GAIN));
        let surface = Surface { point: &point, shaded: &shaded, handedness: chart.handedness(), longest_m };
        let sheet = Sheet::new(&outline, &surface, gauge)?;
        let thickness_m = or(part.thickness_mm, if part.rim.is_some() { 0.0 } else { 4.0 }) * mm;
        let facing_out = vec2(-1.0, 0.3);
        let turned_in = [(Vec2::ZERO, facing_out), (Vec2::NEG_Y * thickness_m, facing_out)];
        let place = |point: Vec2| vec2(point.x.to_radians(), chart.distance(point.y + lame as f32 * step));
        let canvas = Canvas { sheet: &sheet, surface: &surface, place: &place, creases: relief.creases(), mm };
        let mut more = if thickness_m > 0.0 { edging::along_edges(&sheet, &turned_in) } else { Mesh::default() };
        more.append(&canvas.relief(part, &outline));
        let mut patches = edging::finish(part, &sheet, &surface, &more, gauge);
        patches.extend(
            part.lining
                .iter()
                .map(|color| Patch::plain(sheet.mesh.reversed(thickness_m.max(5.0 * mm)), (part.class.class(), color))),
        );
        let painting = part.is_painted().then(|| canvas.painting(part));
        Some(Laid { patches, painting, cover: Some(Cover::new(outline, facing, drape.clone(), room_m)), anchor: None })
    };
    let copies = |mirror: &f32| {
        outlines.iter().enumerate().map(|(lame, outline)| (facing * mirror, lame, outline.clone())).collect::<Vec<_>>()
    };
    mirrors(part).iter().flat_map(copies).collect::<Vec<_>>().into_par_iter().filter_map(lay).collect()
}

/// The sides of a limb on which a part is copied.
fn mirrors(part: &Part) -> &'static [f32] {
    if part.mirror { &[1.0, -1.0] } else { &[1.0] }
}

/// The point and normal of a drape, a little above it.
fn seat(chart: &Chart, drape: &Drape, at: Vec2, lift_m: f32) -> (Vec3, Vec3) {
    let point = |at: Vec2| chart.point(at, drape.radius(at));
    let [low, high] = chart.poles_m().map(|pole_m| pole_m - (pole_m - at.y).signum() * 0.03 * chart.fan_radius_m);
    let surface = Surface { point: &point, shaded: &point, handedness: chart.handedness(), longest_m: 0.0 };
    let [around, along] = surface.slopes(vec2(at.x + 4.0 * PI, at.y.clamp(low, high)), 1.0, vec2(0.02, 1e-3));
    let normal = (around.cross(along) * chart.handedness()).normalize_or(chart.up);
    (point(at) + normal * lift_m, normal)
}

pub(super) fn strap(form: &mut Form, part: &Part, limb: Limb, gauge: Gauge) -> Vec<Laid> {
    let chart = form.chart(limb).clone();
    let distances = part.path.iter().map(|row| chart.distance(row[1].0));
    let between_m = distances
        .fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at - 20.0 * gauge.mm), high.max(at + 20.0 * gauge.mm)]);
    let drape = form.drape(limb, &part.over, between_m, manner(part, &chart, gauge.mm));
    let lay = |mirror: &f32| {
        let rings = sweep::rings(part, gauge, |point| {
            let (at, lift_m) = (
                vec2(point.x.to_radians() * mirror, chart.distance(point.y)),
                (point.z + or(part.room_mm, 3.0)) * gauge.mm,
            );
            let (centre, normal) = seat(&chart, &drape, at, lift_m);
            (centre, Some(normal))
        });
        Laid { patches: vec![Patch::plain(sweep::sweep(part, &rings), part.fitting(None, None))], ..Laid::default() }
    };
    mirrors(part).iter().map(lay).collect()
}

/// Each copy of a plate or a sweep, seated on the limb as it is dressed so far.
pub(super) fn solids(form: &mut Form, part: &Part, limb: Limb, gauge: Gauge) -> Vec<Laid> {
    let (chart, (patches, painting)) = (form.chart(limb).clone(), solid::solid(part, gauge));
    let (first, copies) =
        (part.at.map_or(Vec2::ZERO, |(angle, level)| vec2(angle.0, level.0)), solid::copies(part, gauge));
    let distances = copies.iter().map(|(step, _)| chart.distance(first.y + step.y));
    let between_m = distances
        .fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at - 12.0 * gauge.mm), high.max(at + 12.0 * gauge.mm)]);
    let drape = form.drape(
        limb,
        &part.over,
        between_m,
        Manner { smooth_m: 14.0 * gauge.mm, bridge: 1.0, hang: None, is_tight: false },
    );
    let mut laid = Vec::new();
    for (mirror, (step, place)) in mirrors(part).iter().flat_map(|mirror| copies.iter().map(move |copy| (mirror, copy)))
    {
        let at = vec2((first.x + step.x).to_radians() * mirror, chart.distance(first.y + step.y));
        let (origin, normal) = seat(&chart, &drape, at, 0.0);
        let around = chart.radial(at.x + PI * 0.5);
        let (up, out) = match (part.upright, limb.place) {
            (true, Place::Arms | Place::Hands) => (Vec3::Y, chart.radial(at.x).with_y(0.0).normalize_or(normal)),
            (true, _) => (chart.up, chart.radial(at.x)),
            _ => ((normal.cross(around) * chart.handedness()).normalize_or(chart.up), normal),
        };
        let frame = Affine3A::from_mat3_translation(
            Mat3::from_cols(up.cross(out) * chart.handedness() * mirror, up, out),
            origin,
        );
        let mut patches = patches.clone();
        patches.iter_mut().for_each(|patch| patch.mesh.transform(frame * *place));
        laid.push(Laid { patches, painting: painting.clone(), cover: None, anchor: Some(origin) });
    }
    laid
}
