//! Copies of the brows that float on the bangs, since no engine draws one surface through another unasked.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tronie_formats::{AlphaMode, Map, Material, Sides, Vertices};
use tronie_look::Class;
use tronie_look::materials::ThroughHair;
use tronie_raster::Picture;

use super::Job;
use super::layers::{Layer, Role, clamped};
use super::overlays::LIFT_MM;
use super::veil::Veil;
use crate::looks::EDGE_MM;

impl Job<'_> {
    /// The copy of a layer of brows that hair hides, and on dark hair its light edge.
    pub fn brows_over_hair(&self, brows: &Layer, veil: &Veil) -> Option<Vec<Layer>> {
        let figure = self.figure;
        let through =
            figure.brows_through_hair().filter(|_| figure.base.surfaces[brows.surface].class == Class::Brow)?;
        if !veil.hides(&brows.vertices.positions) || through.strength == 0.0 {
            return None;
        }
        let (vertices, map) = (self.floating(brows.vertices.clone(), veil), crisp_shape(&brows.material)?);
        let facing = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| vertices.positions[vertex as usize]);
            if (b - a).cross(c - a).z < 0.0 { [triangle[0], triangle[2], triangle[1]] } else { *triangle }
        };
        let triangles: Vec<_> = brows.triangles.iter().map(facing).collect();
        let layer = |name, through: ThroughHair, queue, vertices| {
            let mut material = self.overlay_material(name, through.color, map.clone());
            // From behind they would show beside the head.
            (material.base_color.w, material.queue, material.sides) = (through.strength, queue, Sides::Front);
            Layer { material, vertices, triangles: triangles.clone(), surface: brows.surface, role: Role::Overlay }
        };
        let edge = figure.brow_edge().map(|edge| {
            let [higher, lower] = [1e-3, -1e-3].map(|way| {
                let rise = Vec3::Y * way * EDGE_MM * figure.scale();
                Vertices { positions: vertices.positions.iter().map(|at| at + rise).collect(), ..vertices.clone() }
            });
            let mut layer = layer("edge of brows", edge, i32::MAX - 2, higher);
            layer.append(lower, &triangles);
            layer
        });
        Some(edge.into_iter().chain([layer("brows over hair", through, i32::MAX - 1, vertices)]).collect())
    }

    fn floating(&self, mut vertices: Vertices, veil: &Veil) -> Vertices {
        let lift_m = self.figure.scale() * LIFT_MM * 1e-3;
        let float = |position: Vec3| position.with_z(veil.over(position.xy()).max(position.z + lift_m));
        for morph in &mut vertices.morphs {
            for (vertex, offset) in morph.vertices.iter().zip(&mut morph.positions) {
                let rest = vertices.positions[*vertex as usize];
                *offset = float(rest + *offset) - float(rest);
            }
        }
        vertices.positions.iter_mut().for_each(|position| *position = float(*position));
        (vertices.authored_normals, vertices.colors) = (Vec::new(), Vec::new());
        vertices.uvs.resize(1, vec![Vec2::ZERO; vertices.positions.len()]);
        vertices
    }
}

/// A brow's cut-out in white, with a harder edge, since a soft brow would be lost on the hair.
fn crisp_shape(own: &Material) -> Option<Map> {
    let mut picture = Picture::filled(1, 1, [u8::MAX; 4]);
    if let Some(cutout) = own.base_map.as_ref().filter(|_| own.alpha != AlphaMode::Opaque) {
        picture = cutout.texture.picture().ok()?.clone();
        let harden = |texel: &mut [u8; 4]| *texel = [255, 255, 255, texel[3].saturating_sub(24).saturating_mul(2)];
        picture.pixels.iter_mut().for_each(harden);
    }
    let plain = clamped("Tronie brows", picture);
    Some(Map { texture: plain.texture.clone(), ..own.base_map.clone().unwrap_or(plain) })
}
