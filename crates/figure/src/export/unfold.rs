//! A face whose two sides share one half of a picture, given a whole picture, so that each can have its own shade.

use std::sync::Arc;

use glam::Vec2;
use tronie_formats::{Map, Vertices};
use tronie_look::Class;
use tronie_motion::Side;
use tronie_raster::{Picture, Texture};

use super::Job;
use super::layers::append;
use crate::base::Surface;

/// A surface's vertices, its triangles in their own order, and the texture that they now read.
pub(super) struct Unfolded {
    pub vertices: Vertices,
    /// The figure's vertex of each.
    pub picked: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    pub map: Map,
}

impl Job<'_> {
    /// None unless the surface is a mirrored face whose picture has to be encoded anyway.
    pub fn unfolded(&self, surface: &Surface, map: &Map) -> Option<Unfolded> {
        let (face, all) = (&self.figure.face, &self.figure.base.vertices);
        let is_placed = (map.offset, map.rotation_rad, map.scale) != (Vec2::ZERO, 0.0, Vec2::ONE);
        let is_inside = |uv: &Vec2| (0.0..=1.0).contains(&uv.x);
        if surface.class != Class::Face
            || map.texture.file().is_some()
            || is_placed
            || !all.uvs[surface.vertices.clone()].iter().all(is_inside)
        {
            return None;
        }
        let side = |triangle: &[u32; 3]| {
            face.side_of(triangle.iter().map(|vertex| all.positions[*vertex as usize] / 3.0).sum())
        };
        let (mut windings, mut picked) = ([0.0; 2], [Vec::new(), Vec::new()]);
        for triangle in &surface.triangles {
            let [a, b, c] = triangle.map(|vertex| all.uvs[vertex as usize]);
            windings[side(triangle) as usize] += (b - a).perp_dot(c - a);
            picked[side(triangle) as usize].extend(triangle);
        }
        if windings[0] * windings[1] >= 0.0 {
            return None;
        }
        let [mut vertices, right] = Side::BOTH.map(|side| {
            let picked: &mut Vec<u32> = &mut picked[side as usize];
            picked.sort_unstable();
            picked.dedup();
            let uvs = picked.iter().map(|vertex| all.uvs[*vertex as usize]);
            Vertices {
                uvs: vec![uvs.map(|uv| uv.with_x(0.5 + side.sign() * uv.x / 2.0)).collect()],
                ..self.vertices(picked)
            }
        });
        append(&mut vertices, right);
        let renumbered = |triangle: &[u32; 3]| {
            let (own, first) =
                if side(triangle) == Side::Left { (&picked[0], 0) } else { (&picked[1], picked[0].len()) };
            triangle.map(|vertex| (first + own.partition_point(|other| *other < vertex)) as u32)
        };
        let half = map.texture.picture().ok()?;
        let whole = Picture::from_fn(half.width * 2, half.height, |x, y| {
            half.pixel(x.checked_sub(half.width).unwrap_or_else(|| half.width - 1 - x), y)
        });
        Some(Unfolded {
            vertices,
            triangles: surface.triangles.iter().map(renumbered).collect(),
            picked: picked.concat(),
            map: Map { texture: Arc::new(Texture::from_picture(map.texture.name().to_owned(), whole)), ..map.clone() },
        })
    }
}
