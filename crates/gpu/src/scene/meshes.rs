//! A part's arrays on the card, and the numbers that place it.

use std::sync::Arc;

use glam::{Affine2, Mat4, Vec3};
use tronie_look::device::{COPLANAR_M, Grip, Role, roles, tag};
use tronie_look::{Alpha, Camera, Class, Faces, Part, Vertex};
use tronie_raster::Texture;
use tronie_raster::triangle::TAG_BITS;
use tronie_report::Result;
use wgpu::{Buffer, BufferUsages};

use crate::words::Words;
use crate::{Cache, Gpu, Same};

/// A triangle's roles, above its tag.
pub(super) const OPAQUE: u32 = 1 << TAG_BITS;
pub(super) const CUT: u32 = 2 << TAG_BITS;
pub(super) const LAYER: u32 = 4 << TAG_BITS;
/// The sides of a part that are drawn, and whether the back has its normal reversed.
pub(super) const FRONT: u32 = 1;
pub(super) const BACK: u32 = 2;
pub(super) const REVERSED: u32 = 4;

/// All that decides the tags and roles of a part's triangles.
#[derive(PartialEq, Eq, Hash)]
struct Casting {
    triangles: Same<[[u32; 3]]>,
    vertices: Same<[Vertex]>,
    class: Class,
    /// The bits of the opacity, and of the alpha from which it is solid.
    alphas: (u32, Option<u32>),
    is_blended: bool,
    map: Option<(Same<Texture>, [u32; 6], [u8; 2])>,
}

pub(super) struct Mesh {
    pub triangles: Buffer,
    pub vertices: Buffer,
    pub sources: Option<Buffer>,
    /// Those that any of its triangles has.
    pub roles: u32,
}

#[derive(Default)]
pub(super) struct Meshes {
    triangles: Cache<Casting, (Buffer, u32)>,
    vertices: Cache<Same<[Vertex]>, Buffer>,
    sources: Cache<Same<[u32]>, Buffer>,
}

impl Casting {
    fn of(Part { triangles, vertices, form, .. }: &Part) -> Self {
        Self {
            triangles: Same::of(triangles),
            vertices: Same::of(vertices),
            class: form.class,
            alphas: (form.opacity.to_bits(), form.alpha.solid_from().map(f32::to_bits)),
            is_blended: matches!(form.alpha, Alpha::Blend { .. } | Alpha::Layer { .. }),
            map: form.alpha_map.as_ref().map(|map| {
                let transform = map.transform.to_cols_array().map(f32::to_bits);
                (Same::of(&map.texture), transform, map.sampler.wrap.map(|wrap| wrap as u8))
            }),
        }
    }
}

fn send_triangles(gpu: &Gpu, part: &Part) -> (Buffer, u32) {
    let (mut words, mut all) = (Words::default(), 0);
    for corners in part.triangles.iter() {
        let own = roles(part, corners).into_iter().flatten().map(|role| match role {
            Role::Opaque => OPAQUE,
            Role::Cut(_) => CUT,
            Role::Layer => LAYER,
        });
        let own: u32 = own.sum();
        words.whole(*corners).whole([own | tag(part, corners[0])]);
        all |= own;
    }
    (words.send(gpu, BufferUsages::STORAGE), all)
}

fn send_vertices(gpu: &Gpu, vertices: &[Vertex]) -> Buffer {
    let mut words = Words::default();
    for Vertex { position, normal, rest, uv, marks, color, .. } in vertices {
        let rows =
            [position.extend(uv.x), normal.extend(uv.y), rest.extend(0.0), marks.extend(0.0).extend(0.0), *color];
        words.floats(rows.into_iter().flat_map(|row| row.to_array()));
    }
    words.send(gpu, BufferUsages::STORAGE)
}

impl Meshes {
    pub fn get(&self, gpu: &Gpu, part: &Part, grip: Option<&Grip>) -> Result<Mesh> {
        let (triangles, roles) = self.triangles.get(Casting::of(part), || Ok(send_triangles(gpu, part)))?;
        let vertices = self.vertices.get(Same::of(&part.vertices), || Ok(send_vertices(gpu, &part.vertices)))?;
        let sources = |sources: &Arc<[u32]>| {
            self.sources.get(Same::of(sources), || Ok(gpu.filled(BufferUsages::STORAGE, bytemuck::cast_slice(sources))))
        };
        Ok(Mesh { triangles, vertices, sources: grip.map(|grip| sources(&grip.sources)).transpose()?, roles })
    }

    /// Counts a frame, and frees what is gone or idle.
    pub fn age(&self) {
        self.triangles.retain(|casting| casting.triangles.is_alive() && casting.vertices.is_alive());
        self.triangles.tick();
        self.vertices.retain(Same::is_alive);
        self.sources.retain(Same::is_alive);
    }
}

/// Writes `Part` of `place.wgsl`.
pub(super) fn describe<'a>(
    words: &'a mut Words,
    Part { form, .. }: &Part,
    grip: Option<&Grip>,
    camera: &Camera,
    first_id: u32,
) -> &'a mut Words {
    let sides = match form.faces {
        Faces::Front => FRONT,
        Faces::Back => BACK | REVERSED,
        Faces::Both => FRONT | BACK | REVERSED,
        Faces::BothAlike => FRONT | BACK,
    };
    let (queue, slack_m) = match form.alpha {
        Alpha::Layer { queue, slack_m } => (queue, slack_m),
        Alpha::Blend { queue } => (queue, 0.0),
        Alpha::Opaque | Alpha::Cut(_) => (0, 0.0),
    };
    words
        .floats(Mat4::from(form.to_view).to_cols_array())
        .floats(form.alpha_map.as_ref().map_or(Affine2::IDENTITY, |map| map.transform).to_cols_array())
        .floats([form.opacity, form.alpha.solid_from().unwrap_or_default()])
        .floats(grip.map_or(Vec3::ZERO, |grip| grip.shift).to_array())
        .whole([grip.is_some().into(), first_id, sides, queue.abs_diff(i32::MIN)])
        .whole([camera.key_distance(slack_m + COPLANAR_M)])
}
