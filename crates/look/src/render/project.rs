//! Parts to triangles on the screen, sorted into bands.

use glam::{Vec2, Vec3};
use tronie_raster::Cover;
use tronie_raster::triangle::Triangle;

use super::BAND_ROWS;
use super::damage::Damage;
use crate::graph::Graph;
use crate::scene::SOLID_ALPHA;
use crate::{Alpha, Camera, Faces, Part};

/// Bits of a triangle's tag that hold its class. The piece is above them.
pub const CLASS_BITS: u32 = 4;
const PIECE_MASK: u32 = 63;

/// How a triangle enters the picture.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Opaque throughout.
    Opaque,
    /// Opaque where its alpha reaches this.
    Cut(f32),
    /// Laid over the opaque parts, wherever it is not one of them.
    Layer,
}

/// A part on the screen.
pub(super) struct Placed {
    /// The id of its first triangle.
    pub first_id: u32,
    pub graph: Graph,
    /// Those that can be seen.
    pub triangles: Vec<(Triangle, Role)>,
}

/// The triangles that touch a band, as indices of a part and of a triangle in it.
pub(super) type Bin = Vec<(u32, u32)>;

/// Later pieces get lesser tags, so that they win where two surfaces coincide.
pub fn tag(part: &Part, vertex: u32) -> u32 {
    (!part.vertices[vertex as usize].piece & PIECE_MASK) << CLASS_BITS | part.form.class as u32
}

/// A vertex in view space and on the screen, with a bit for each side of the view that it is beyond.
#[derive(Clone, Copy)]
struct Corner {
    view: Vec3,
    screen: Vec3,
    beyond: u8,
}

const TOO_NEAR: u8 = 16;

impl Corner {
    fn new(view: Vec3, camera: &Camera) -> Self {
        let Vec3 { x, y, z: w } = camera.homogeneous(view);
        let sides =
            [x < 0.0, y < 0.0, x > camera.width as f32 * w, y > camera.height as f32 * w, -view.z < camera.near_m];
        let beyond = sides.iter().rev().fold(0, |bits, side| bits << 1 | u8::from(*side));
        Self { view, screen: Vec3::new(x / w, y / w, camera.key_depth(-view.z)), beyond }
    }
}

fn corners(part: &Part, camera: &Camera) -> Vec<Corner> {
    part.vertices
        .iter()
        .map(|vertex| Corner::new(part.form.to_view.transform_point3(vertex.position), camera))
        .collect()
}

fn inside(corners: &[Corner], indices: &[u32; 3]) -> bool {
    indices.iter().fold(u8::MAX, |all, index| all & corners[*index as usize].beyond) == 0
}

pub(super) fn in_view(part: &Part, camera: &Camera) -> bool {
    let corners = corners(part, camera);
    part.triangles.iter().any(|indices| inside(&corners, indices))
}

impl Placed {
    pub fn new(part: &Part, graph: Graph, camera: &Camera, first_id: u32) -> Self {
        let mut triangles = Vec::new();
        if part.form.opacity == 0.0 && matches!(part.form.alpha, Alpha::Layer { .. }) {
            return Self { first_id, graph, triangles };
        }
        let corners = corners(part, camera);
        for (indices, id) in part.triangles.iter().zip(first_id..).filter(|(indices, _)| inside(&corners, indices)) {
            let mut add = |screen: [Vec3; 3]| {
                // Rows run downward, so the front of a triangle is clockwise here.
                let front = (screen[1] - screen[0]).truncate().perp_dot((screen[2] - screen[0]).truncate()) < 0.0;
                if part.form.faces != if front { Faces::Back } else { Faces::Front }
                    && let Some(triangle) = Triangle::new(screen, id, tag(part, indices[0]))
                {
                    triangles.extend(roles(part, indices).into_iter().flatten().map(|role| (triangle, role)));
                }
            };
            let corners = indices.map(|index| corners[index as usize]);
            if corners.iter().all(|corner| corner.beyond & TOO_NEAR == 0) {
                add(corners.map(|corner| corner.screen));
            } else {
                let kept = clip_near(corners, camera);
                (2..kept.len()).for_each(|last| add([kept[0], kept[last - 1], kept[last]]));
            }
        }
        Self { first_id, graph, triangles }
    }
}

/// The outline, on the screen, of the part of a triangle that is not too near.
fn clip_near(corners: [Corner; 3], camera: &Camera) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
        let from_kept = from.beyond & TOO_NEAR == 0;
        kept.extend(from_kept.then_some(from.screen));
        if (from.beyond ^ to.beyond) & TOO_NEAR != 0 {
            // Always from the kept end, so that both triangles of the edge get the same point.
            let (inner, outer) = if from_kept { (from.view, to.view) } else { (to.view, from.view) };
            kept.push(Corner::new(inner.lerp(outer, (inner.z + camera.near_m) / (inner.z - outer.z)), camera).screen);
        }
    }
    kept
}

/// How a triangle enters the picture. Most of those in a part with alpha are wholly solid or wholly clear, and need no
/// test at each sample.
#[inline]
pub fn roles(part: &Part, indices: &[u32; 3]) -> [Option<Role>; 2] {
    let (cutoff, blended) = match part.form.alpha {
        Alpha::Opaque => return [Some(Role::Opaque), None],
        Alpha::Cut(cutoff) => (cutoff, false),
        Alpha::Blend { .. } => (SOLID_ALPHA, true),
        Alpha::Layer { .. } => (f32::INFINITY, true),
    };
    let vertices = indices.map(|index| &part.vertices[index as usize]);
    let cover = part.form.alpha_map.as_ref().map_or(Cover::Solid, |map| {
        let uvs: [Vec2; 3] = vertices.map(|vertex| map.transform.transform_point2(vertex.uv));
        map.cover(uvs[0].min(uvs[1]).min(uvs[2]), uvs[0].max(uvs[1]).max(uvs[2]))
    });
    let alphas = Vec3::from(vertices.map(|vertex| vertex.color.w)) * part.form.opacity;
    let least = if cover == Cover::Solid { alphas.min_element() } else { 0.0 };
    let most = if cover == Cover::Clear { 0.0 } else { alphas.max_element() };
    if least >= cutoff {
        return [Some(Role::Opaque), None];
    }
    [(most >= cutoff).then_some(Role::Cut(cutoff)), (blended && most > 0.0).then_some(Role::Layer)]
}

/// The triangles that touch each band's damage, nearest first. The order of two never depends on the others.
pub(super) fn bin(placed: &[Placed], damage: &Damage, bands: usize) -> Vec<Bin> {
    let bands_of = |triangle: &Triangle| {
        let (columns, rows) = triangle.extent();
        (rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS).min(bands)).filter(move |band| {
            let damaged = damage.columns(*band);
            columns.start.max(damaged.start) < columns.end.min(damaged.end)
        })
    };
    let (mut found, mut order) = (Vec::new(), Vec::new());
    for (part, placed) in placed.iter().enumerate() {
        for (index, (triangle, _)) in placed.triangles.iter().enumerate() {
            if bands_of(triangle).next().is_some() {
                order.push(u64::from(triangle.least_key()) << 32 | found.len() as u64);
                found.push((part as u32, index as u32));
            }
        }
    }
    order.sort_unstable();
    let mut bins = vec![Bin::new(); bands];
    for (part, index) in order.into_iter().map(|entry| found[entry as u32 as usize]) {
        bands_of(&placed[part as usize].triangles[index as usize].0).for_each(|band| bins[band].push((part, index)));
    }
    bins
}
