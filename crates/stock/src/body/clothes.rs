//! Underclothes, cut from the body's own surface, so that they fit any build and bend with it.

use std::collections::HashMap;

use glam::{Vec3, vec2};
use tronie_raster::Picture;

use crate::curve::{ease, mix};
use crate::design::{Design, Palette};
use crate::paint;
use crate::part::Part;

/// The texture spans this distance from a hem.
const HEM_SPAN: f32 = 64.0;
const TRIM_WIDTH: f32 = 9.0;
const GARMENTS: usize = 3;
/// The heights that are well inside any shorts.
const HIPS_Y: std::ops::Range<f32> = 740.0..975.0;

/// A top, shorts and slippers.
pub fn clothes(skin: &Part, design: &Design) -> Part {
    let outfit = &design.outfit;
    let top = |p: Vec3| {
        let dip = mix(8.0, outfit.neckline, ease(-45.0, 15.0, p.z));
        let neckline = (vec2(p.x / outfit.collar, (p.y - 1392.0).min(0.0) / dip).length() - 1.0) * 50.0;
        neckline.min(p.y - outfit.top_end).min(outfit.sleeve_end - p.x.abs())
    };
    let shorts = |p: Vec3| (995.0 - p.y).min(p.y - outfit.shorts_end);
    let slippers = |p: Vec3| 62.0 - 0.28 * (p.z + 30.0).clamp(0.0, 90.0) - p.y;
    // Cloth hangs clear of the waist, and widens toward cuffs.
    let top_room = |p: Vec3| {
        let waist = outfit.ease * (0.5 + 0.5 * ease(965.0, 1065.0, p.y)) * ease(1240.0, 1070.0, p.y);
        3.0 + waist * mix(1.0, 0.4, ease(10.0, 70.0, p.z))
            + 0.4 * outfit.ease * ease(170.0, 300.0, p.x.abs()) * ease(1200.0, 1250.0, p.y)
    };
    let shorts_room =
        |p: Vec3| 2.5 + outfit.ease * ease(900.0, outfit.shorts_end - 60.0, p.y) * ease(0.0, 70.0, p.x.abs());
    let mut part = cut(skin, 0, top_room, top);
    part.append(cut(skin, 1, shorts_room, shorts));
    part.append(cut(skin, 2, |_| 2.5, slippers));
    part
}

/// Puts last the triangles of skin that are deep under the shorts, and counts them. A stride folds those through any cloth.
pub fn put_covered_last(skin: &mut Part) -> usize {
    let is_covered = |triangle: &[u32; 3]| triangle.iter().all(|at| HIPS_Y.contains(&skin.positions[*at as usize].y));
    let (covered, open): (Vec<_>, Vec<_>) = skin.triangles.iter().copied().partition(is_covered);
    skin.triangles = [&open[..], &covered].concat();
    covered.len()
}

/// The skin where `inside`, a distance from the hem, is positive, raised by `room` and turned in at the hem.
fn cut(skin: &Part, garment: usize, room: impl Fn(Vec3) -> f32, inside: impl Fn(Vec3) -> f32) -> Part {
    let depths: Vec<_> = skin.positions.iter().map(|&position| inside(position)).collect();
    let mut part = Part::default();
    let mut made = HashMap::new();
    // The vertex on the edge from `a` to `b` where the hem crosses, or `a` itself if they are the same.
    let mut vertex = |part: &mut Part, a: usize, b: usize, raised: bool| {
        *made.entry((a, b, raised)).or_insert_with(|| {
            let t = if a == b { 0.0 } else { depths[a] / (depths[a] - depths[b]) };
            let normal = skin.normals[a].lerp(skin.normals[b], t).normalize();
            let under = skin.positions[a].lerp(skin.positions[b], t);
            let position = under + normal * if raised { room(under) } else { 0.0 };
            part.normals.push(normal);
            part.holds.push(skin.holds[a].toward(skin.holds[b], t));
            let uv = vec2((garment as f32 + 0.5) / GARMENTS as f32, mix(depths[a], depths[b], t) / HEM_SPAN);
            part.vertex(position.with_y(position.y.max(0.0)), uv)
        })
    };
    for triangle in &skin.triangles {
        let (mut outline, mut leaves, mut enters) = (Vec::new(), None, None);
        for i in 0..3 {
            let (a, b) = (triangle[i] as usize, triangle[(i + 1) % 3] as usize);
            if depths[a] > 0.0 {
                outline.push(vertex(&mut part, a, a, true));
            }
            if (depths[a] > 0.0) != (depths[b] > 0.0) {
                let (crossing, from, to) = if depths[a] > 0.0 { (&mut leaves, a, b) } else { (&mut enters, b, a) };
                let [top, foot] = [true, false].map(|raised| vertex(&mut part, from, to, raised));
                outline.push(top);
                *crossing = Some((top, foot));
            }
        }
        part.triangles.extend((2..outline.len()).map(|i| [outline[0], outline[i - 1], outline[i]]));
        if let (Some(leaves), Some(enters)) = (leaves, enters) {
            part.quad([leaves.0, leaves.1, enters.1, enters.0]);
        }
    }
    part
}

/// A column for each garment, with its trim along the top.
pub fn picture(palette: &Palette) -> Picture {
    paint::picture(16 * GARMENTS as u32, 64, |uv| {
        let cloth = [palette.top, palette.shorts, palette.shorts][(uv.x * GARMENTS as f32) as usize];
        if uv.y * HEM_SPAN < TRIM_WIDTH { palette.trim } else { cloth }
    })
}
