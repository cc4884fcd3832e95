//! A triangle's attributes as planes over the screen.
//!
//! Each attribute over `w` is linear on the screen. The planes are solved in homogeneous coordinates (Olano and Greer,
//! 1997), so a triangle that the near plane cuts keeps its own attributes.

use glam::{Vec2, Vec3, Vec4};

use super::{Frame, project};
use crate::Faces;

/// Four attributes: their values at the origin, and their slopes along x and y.
pub(super) type Group = [[f32; 4]; 3];

#[derive(Clone, Copy)]
pub(super) struct Planes {
    /// 1, depth, u and v, each over `w`, like all the groups.
    pub surface: Group,
    /// The normal and the first mark.
    pub normal: Group,
    /// The rest position and the second mark.
    pub rest: Group,
    pub color: Group,
    /// The normal's turn in a pixel, the class, the piece, and a spare.
    pub flat: [f32; 4],
    /// A pixel near the triangle, so that precision holds in large pictures.
    pub origin: Vec2,
    pub part: u32,
}

impl Planes {
    pub fn new(frame: Frame<'_>, part_index: usize, id: u32) -> Self {
        let (part, camera) = (&frame.scene.parts[part_index], &frame.scene.camera);
        let indices = part.triangles[(id - frame.placed[part_index].first_id) as usize];
        let vertices = indices.map(|index| &part.vertices[index as usize]);
        let views = vertices.map(|vertex| part.form.to_view.transform_point3(vertex.position));
        let corners = views.map(|view| camera.homogeneous(view));
        let size = Vec2::new(camera.width as f32, camera.height as f32);
        let origin = (corners[0].truncate() / corners[0].z.max(1e-6)).clamp(Vec2::ZERO, size).floor();
        let [a, b, c] = corners.map(|corner| corner - (origin * corner.z).extend(0.0));
        let (weights, volume) = ([b.cross(c), c.cross(a), a.cross(b)], a.dot(b.cross(c)));
        let weights = weights.map(|weight| if volume.abs() > 1e-12 { weight / volume } else { Vec3::Z / 3.0 });
        let group = |values: [Vec4; 3]| -> Group {
            let plane = |axis: usize| {
                values[0] * weights[0][axis] + values[1] * weights[1][axis] + values[2] * weights[2][axis]
            };
            [plane(2).into(), plane(0).into(), plane(1).into()]
        };
        let facing = if volume > 0.0 && part.form.faces != Faces::BothAlike { -1.0 } else { 1.0 };
        let normal = group(
            vertices.map(|vertex| (part.form.to_view.transform_vector3(vertex.normal) * facing).extend(vertex.marks.x)),
        );
        let turn = |axis: usize| Vec3::from_slice(&normal[axis]).length();
        let tag = project::tag(part, indices[0]);
        Self {
            surface: group([0, 1, 2].map(|at| Vec4::new(1.0, -views[at].z, vertices[at].uv.x, vertices[at].uv.y))),
            normal,
            rest: group(vertices.map(|vertex| vertex.rest.extend(vertex.marks.y))),
            color: group(vertices.map(|vertex| vertex.color)),
            flat: [turn(1).max(turn(2)), part.form.class as u8 as f32, tag as f32, 0.0],
            origin,
            part: part_index as u32,
        }
    }
}
