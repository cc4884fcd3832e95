//! Plates and sweeps in a space of their own, with x across, y up and z out.

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, vec2};

use super::outline::{Outline, rounded};
use super::sheet::{Sheet, Surface};
use super::{Gauge, Patch, edging, sweep};
use crate::curve::scatter;
use crate::file::Part;
use crate::file::part::{Shape, or};
use crate::paint::{Canvas, Painting};

/// A blade's ridge and bevels are shaded as if they were this much steeper, so that each has a tone of its own.
const BLADE_GAIN: f32 = 3.0;

/// A plate or a sweep, about its own origin.
pub(crate) fn solid(part: &Part, gauge: Gauge) -> (Vec<Patch>, Option<Painting>) {
    if part.shape == Shape::Plate {
        return plate(part, gauge).unwrap_or_default();
    }
    let mesh = sweep::sweep(part, &sweep::rings(part, gauge, |point| (point * gauge.mm, None)));
    (vec![Patch::plain(mesh, part.fitting(None, None))], None)
}

/// Where each copy of a solid goes: its step round and along a limb, and its place in the space that it finds there.
pub(crate) fn copies(part: &Part, gauge: Gauge) -> Vec<(Vec2, Affine3A)> {
    let copy = |index: usize| {
        let (steps, repeat) = (index as f32, part.repeat.as_ref());
        let noise = |salt: i32| scatter(index as i32 * 7 + salt) * or(repeat.and_then(|repeat| repeat.jitter), 0.0);
        let offset = triple(part.offset_mm) + triple(repeat.and_then(|repeat| repeat.offset_mm)) * steps;
        let turn = triple(part.turn)
            + triple(repeat.and_then(|repeat| repeat.turn)) * steps
            + Vec3::new(noise(1), noise(2), noise(3)) * 30.0;
        let turn = Quat::from_euler(EulerRot::ZYX, turn.z.to_radians(), turn.y.to_radians(), turn.x.to_radians());
        let step = repeat.and_then(|repeat| repeat.step).map_or(Vec2::ZERO, |(angle, level)| vec2(angle.0, level.0));
        (
            step * steps,
            Affine3A::from_scale_rotation_translation(Vec3::splat(1.0 + 0.5 * noise(4)), turn, offset * gauge.mm),
        )
    };
    (0..part.repeat.map_or(1, |repeat| repeat.count.0)).map(copy).collect()
}

fn triple<const MIN: i32, const MAX: i32>(values: Option<[tronie_look::Within<MIN, MAX>; 3]>) -> Vec3 {
    values.map_or(Vec3::ZERO, |values| values.map(|value| value.0).into())
}

/// An outline with two faces and a bevelled edge.
fn plate(part: &Part, gauge: Gauge) -> Option<(Vec<Patch>, Option<Painting>)> {
    let place = |point: Vec2| point * gauge.mm;
    let loops = std::iter::once(&part.outline).chain(&part.holes).map(|rows| rounded(rows, true, place)).collect();
    let outline = Outline::new(loops, part.is_symmetric());
    let (least, most) = outline.bounds();
    let (middle, half) = (vec2(0.0, least.y.midpoint(most.y)), vec2(most.x.max(-least.x), (most.y - least.y) * 0.5));
    let (thickness_m, ridge_m) = (or(part.thickness_mm, 4.0) * gauge.mm, or(part.ridge_mm, 0.0) * gauge.mm);
    let dome_m = part.dome_mm.map_or(Vec2::ZERO, |[across, up]| place(vec2(across.0, up.0)));
    let raised = |at: Vec2, gain: f32| {
        let share = (at - middle) / half;
        at.extend(thickness_m * 0.5 + (ridge_m * (1.0 - share.x.abs()) - dome_m.dot(share * share)) * gain)
    };
    let gain = if part.two_faced { BLADE_GAIN } else { 1.0 };
    let (point, shaded) = (|at| raised(at, 1.0), |at| raised(at, gain));
    let surface = Surface { point: &point, shaded: &shaded, handedness: 1.0, longest_m: 1.0 };
    let sheet = Sheet::new(&outline, &surface, gauge)?;
    let canvas = Canvas { sheet: &sheet, surface: &surface, place: &place, creases: Vec::new(), mm: gauge.mm };

    let bevel_m = or(part.bevel_mm, 0.0) * gauge.mm;
    let slope = |gain: f32| vec2(-thickness_m * 0.5 * gain, bevel_m).normalize_or(Vec2::NEG_X);
    let (front, lip, back) = (Vec2::ZERO, vec2(-bevel_m, -thickness_m * 0.5), vec2(0.0, -thickness_m));
    let under = slope(1.0) * vec2(1.0, -1.0);
    let section = [(front, slope(gain.sqrt())), (lip, slope(gain)), (lip, under), (back, under)];
    let mut sides = edging::along_edges(&sheet, &section[..if part.two_faced { 2 } else { 4 }]);
    if part.two_faced {
        // The two bevels meet in the middle plane, however high the face is at its edge.
        let mut first = 0;
        for count in sheet.edges.iter().map(Vec::len) {
            sides.positions[first + count..][..count].iter_mut().for_each(|lip| lip.z = 0.0);
            first += 2 * count;
        }
    }
    let mut more = canvas.relief(part, &outline);
    if part.edge.is_none() {
        more.append(&sides);
    }
    let mut patches = edging::finish(part, &sheet, &surface, &more, gauge);
    patches.extend(part.edge.iter().map(|color| Patch::plain(sides.clone(), (part.class.class(), color))));
    if part.two_faced {
        for patch in &mut patches {
            let mut image = patch.mesh.clone();
            image.transform(Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)));
            patch.mesh.append(&image);
        }
    } else {
        let lining = part.lining.as_deref().unwrap_or(part.color());
        patches.push(Patch::plain(sheet.mesh.reversed(thickness_m), (part.class.class(), lining)));
    }
    Some((patches, part.is_painted().then(|| canvas.painting(part))))
}
