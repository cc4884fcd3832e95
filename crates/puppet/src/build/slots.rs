//! A slot for each part, with its mesh and its weights.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use tronie_look::Class;
use tronie_parts::{Part, Rect, Role};
use tronie_raster::Picture;

use super::Skeleton;
use crate::face::Face;
use crate::faults::Faults;
use crate::mask::Bounds;
use crate::mesh::{Field, Mesh};
use crate::rig::{Attachment, Blend, Slot};
use crate::spec::MeshSpec;
use crate::to_rig;

/// Clear pixels round a mesh, so that no filter reads a neighbour in the atlas.
const MARGIN_PX: i32 = 2;

fn class_of(role: Role) -> Class {
    match role {
        Role::Face | Role::Nose | Role::Ears => Class::Face,
        Role::Neck => Class::Body,
        Role::FrontHair | Role::BackHair => Class::Hair,
        Role::Eyelash | Role::EyeClose => Class::Line,
        Role::Irides | Role::Eye => Class::Iris,
        Role::Eyewhite => Class::White,
        Role::Eyebrow => Class::Brow,
        Role::Mouth | Role::MouthOpen => Class::Mouth,
        Role::Topwear | Role::Bottomwear | Role::Handwear | Role::Legwear | Role::Neckwear => Class::Cloth,
        Role::Footwear => Class::Leather,
        _ => Class::Accessory,
    }
}

/// What a slot has that no bone changes.
pub(super) struct Meshed {
    /// The length of edge that was asked for, and whether it may bend.
    asked: (f32, bool),
    mesh: Mesh,
    image: Arc<Picture>,
    /// Of the image, on the canvas.
    corner: Vec2,
}

impl Meshed {
    fn new(part: &Part, mesh: Mesh, asked: (f32, bool)) -> Self {
        let Bounds { least, most } = Bounds::of(mesh.vertices.iter().copied()).expect("a mesh has vertices");
        let (least, most) = (least.floor().as_ivec2(), most.ceil().as_ivec2());
        let rect = Rect { left: least.x, top: least.y, right: most.x, bottom: most.y }.grown(MARGIN_PX);
        let corner = IVec2::new(rect.left, rect.top).as_vec2();
        Self { asked, mesh, image: Arc::new(part.art.within(rect).picture), corner }
    }

    fn attachment(&self, name: &str, field: &Field, ground: Vec2) -> Attachment {
        let Self { mesh, image, corner, .. } = self;
        Attachment {
            name: name.into(),
            image: image.clone(),
            uvs: mesh.vertices.iter().map(|vertex| vertex - corner).collect(),
            vertices: mesh.vertices.iter().map(|vertex| to_rig(*vertex, ground)).collect(),
            weights: mesh.vertices.iter().map(|vertex| field.at(*vertex)).collect(),
            triangles: mesh.triangles.clone(),
            hull: mesh.hull,
        }
    }
}

/// `known` has an earlier build's mesh for each part that is as it was then.
pub(super) fn slots(
    parts: &[Part],
    skeleton: &Skeleton,
    face: &Face,
    spec: &MeshSpec,
    stature: f32,
    known: &[Option<&Arc<Meshed>>],
    faults: &mut Faults,
) -> (Vec<Slot>, Vec<Arc<Meshed>>) {
    let mut edges = vec![faults.number("mesh.edges", spec.edges, 8.0..=200.0); parts.len()];
    for (name, own) in &spec.edges_of {
        if let Some(part) = faults.find("mesh.edges_of", name, "a part", parts.iter().map(|part| part.name.as_str())) {
            edges[part] = faults.number(&format!("mesh.edges_of.{name}"), *own, 8.0..=200.0);
        }
    }
    let softness_px = faults.number("mesh.softness", spec.softness, 0.001..=1.0) * stature;
    let slot = |(index, part): (usize, &Part)| {
        let (bound, art) = (&skeleton.bound[index], &part.art);
        // A backdrop far larger than the figure would otherwise have a mesh far larger than the figure's.
        let edge_px = stature.max(art.picture.width.max(art.picture.height) as f32 / 2.0) / edges[index];
        let outline = || Mesh::outline(&art.picture, IVec2::new(art.left, art.top), edge_px, bound.len() > 1);
        let asked = (edge_px, bound.len() > 1);
        let afresh = || Arc::new(Meshed::new(part, face.mesh(index, part, edge_px).unwrap_or_else(outline), asked));
        let meshed = known[index].filter(|known| known.asked == asked).cloned().unwrap_or_else(afresh);
        let field = Field::new(&skeleton.joints, bound, softness_px);
        let slot = Slot {
            name: part.name.clone(),
            bone: bound[0],
            blend: match part.blend {
                tronie_parts::Blend::Add => Blend::Additive,
                tronie_parts::Blend::Multiply => Blend::Multiply,
                tronie_parts::Blend::Screen => Blend::Screen,
                _ => Blend::Normal,
            },
            class: if face.draws_lid(index) { Class::Line } else { class_of(part.role) },
            attachments: vec![meshed.attachment(&part.name, &field, skeleton.ground)],
            shown: part.shown.then_some(0),
        };
        (slot, meshed)
    };
    parts.par_iter().enumerate().map(slot).unzip()
}
