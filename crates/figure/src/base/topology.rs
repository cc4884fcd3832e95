//! Welds, connected pieces, and the normals that a file lacks.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Base;

/// Vertices weld on a grid of this many cells across the figure: 7 µm on a person, well above the rounding of a bake.
const WELD_CELLS: f32 = 262_144.0;

/// Fills in `welds` and `pieces`. Pieces are numbered in the order of their first vertices.
pub(super) fn connect(base: &mut Base) {
    let positions = &base.vertices.positions;
    let (low, high) = positions.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &p| (low.min(p), high.max(p)));
    let cells_a_metre = WELD_CELLS / (high - low).max_element().max(1e-9);
    let mut welds = Vec::with_capacity(positions.len());
    for surface in &base.surfaces {
        let mut firsts = FxHashMap::with_capacity_and_hasher(surface.vertices.len(), Default::default());
        welds.extend(surface.vertices.clone().map(|vertex| {
            let cell = ((positions[vertex] - low) * cells_a_metre + 0.5).as_uvec3().as_u64vec3();
            *firsts.entry(cell.x | cell.y << 20 | cell.z << 40).or_insert(vertex as u32)
        }));
    }

    // A union-find forest in which every vertex points at an earlier one, or at itself.
    let mut links = welds.clone();
    for triangle in base.surfaces.iter().flat_map(|surface| &surface.triangles) {
        let roots = triangle.map(|vertex| root(&mut links, vertex));
        let least = roots[0].min(roots[1]).min(roots[2]);
        roots.into_iter().for_each(|root| links[root as usize] = least);
    }
    let mut count = 0;
    for vertex in 0..links.len() {
        let link = links[vertex] as usize;
        links[vertex] = if link == vertex { count } else { links[link] };
        count += u32::from(link == vertex);
    }
    (base.vertices.welds, base.vertices.pieces) = (welds, links);
}

fn root(links: &mut [u32], mut vertex: u32) -> u32 {
    while links[vertex as usize] != vertex {
        links[vertex as usize] = links[links[vertex as usize] as usize];
        vertex = links[vertex as usize];
    }
    vertex
}

/// Makes every normal of unit length, taking those that are zero from the triangles around them.
pub(super) fn mend_normals(base: &mut Base) {
    let super::Vertices { positions, normals, welds, .. } = &mut base.vertices;
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    for surface in &base.surfaces {
        if !normals[surface.vertices.clone()].contains(&Vec3::ZERO) {
            continue;
        }
        let first = surface.vertices.start;
        let (mut own, mut welded) =
            (vec![Vec3::ZERO; surface.vertices.len()], vec![Vec3::ZERO; surface.vertices.len()]);
        for triangle in &surface.triangles {
            let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
            let area = (b - a).cross(c - a);
            for &vertex in triangle {
                own[vertex as usize - first] += area;
                welded[welds[vertex as usize] as usize - first] += area;
            }
        }
        for vertex in surface.vertices.clone() {
            if normals[vertex] == Vec3::ZERO {
                // Smooth across a UV seam, but not across a split that the author made at a sharp edge.
                let own = own[vertex - first].normalize_or(Vec3::Z);
                let smooth = welded[welds[vertex] as usize - first].normalize_or_zero();
                normals[vertex] = if smooth.dot(own) > 0.85 { smooth } else { own };
            }
        }
    }
}
