//! What makes a sheet a garment or a plate: its thickness, rolled rim, rivets and lining.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::sheet::{EdgePoint, Sheet, Surface};
use super::{Gauge, Mesh, Patch};
use crate::curve::index_of;
use crate::file::Part;

/// A row of an edge's cross-section: its place and its normal, each as (inward, out of the surface).
pub(crate) type Station = (Vec2, Vec2);

/// A cross-section carried along every open edge.
pub(crate) fn along_edges(sheet: &Sheet, section: &[Station]) -> Mesh {
    let mut mesh = Mesh::default();
    for edge in &sheet.edges {
        for (row, (place, facing)) in section.iter().enumerate() {
            let first = mesh.positions.len() as u32;
            for EdgePoint { at, position, normal, inward, .. } in edge {
                let facing = (inward.normalize_or_zero() * facing.x + normal * facing.y).normalize_or(*normal);
                mesh.vertex(position + inward * place.x + normal * place.y, facing, sheet.panel.uv(*at));
            }
            if row > 0 {
                mesh.band(first - edge.len() as u32, first, edge.len());
            }
        }
    }
    mesh
}

/// A rolled edge. It starts on the edge itself, so that a rim of its plate's class is one piece with it and no ink
/// parts them.
fn rim(sheet: &Sheet, radius_m: f32) -> Mesh {
    let station = |(degrees, facing): (f32, f32)| {
        ((Vec2::from_angle(degrees.to_radians()) - Vec2::X) * radius_m, Vec2::from_angle(facing.to_radians()))
    };
    along_edges(sheet, &[(0.0, 30.0), (90.0, 90.0), (180.0, 170.0), (290.0, 280.0)].map(station))
}

/// Low domes, evenly spaced along each open edge.
fn rivets(sheet: &Sheet, surface: &Surface, [every_m, inset_m, radius_m]: [f32; 3]) -> Mesh {
    const SIDES: usize = 5;
    const MOST_ON_AN_EDGE: f32 = 1000.0;
    let mut mesh = Mesh::default();
    for edge in &sheet.edges {
        let mut lengths = vec![0.0];
        edge.windows(2)
            .for_each(|pair| lengths.push(lengths[lengths.len() - 1] + pair[0].position.distance(pair[1].position)));
        let length = lengths[lengths.len() - 1];
        let count = (length / every_m).round().min(MOST_ON_AN_EDGE);
        for rivet in 0..count as usize {
            let place = index_of(&lengths, length * (rivet as f32 + 0.5) / count);
            let (a, b, t) = (edge[place as usize], edge[(place as usize + 1).min(edge.len() - 1)], place.fract());
            let centre = (surface.point)(a.at.lerp(b.at, t) + a.inward_at.lerp(b.inward_at, t) * inset_m);
            let normal = a.normal.lerp(b.normal, t).normalize_or(Vec3::Y);
            let (top, (across, up)) =
                (mesh.vertex(centre + normal * radius_m * 0.8, normal, Vec2::ZERO), normal.any_orthonormal_pair());
            for side in 0..SIDES {
                let turn = Vec2::from_angle(TAU * side as f32 / SIDES as f32);
                let out = across * turn.x + up * turn.y;
                mesh.vertex(centre + out * radius_m, (out + normal * 0.4).normalize(), Vec2::ZERO);
            }
            (0..SIDES as u32).for_each(|side| mesh.face([top, top + 1 + side, top + 1 + (side + 1) % SIDES as u32]));
        }
    }
    mesh
}

/// A sheet with the rim and rivets of its part. `more` is any other mesh that has the sheet's own paint.
pub(crate) fn finish(part: &Part, sheet: &Sheet, surface: &Surface, more: &Mesh, gauge: Gauge) -> Vec<Patch> {
    let mut mesh = sheet.mesh.clone();
    mesh.append(more);
    let mut patches =
        vec![Patch { mesh, class: part.class.class(), color: (!part.is_painted()).then(|| part.color().to_owned()) }];
    if let Some(asked) = &part.rim {
        patches.push(Patch::plain(
            rim(sheet, asked.width_mm.0 * 0.5 * gauge.mm),
            part.fitting(asked.class, asked.color.as_deref()),
        ));
    }
    if let Some(asked) = &part.rivets {
        let sizes_m = [asked.every_mm.0, asked.inset_mm.0, asked.width_mm.0 * 0.5].map(|size| size * gauge.mm);
        patches.push(Patch::plain(rivets(sheet, surface, sizes_m), part.fitting(asked.class, asked.color.as_deref())));
    }
    patches
}
