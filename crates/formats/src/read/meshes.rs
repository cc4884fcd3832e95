//! Meshes to triangles over shared vertex buffers.
//!
//! A first pass finds which primitives share vertices and adds up what they claim, so that a model past the limits is
//! refused before any of it is decoded.

use std::collections::HashMap;

use tronie_report::Result;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::draco::Draco;
use super::faults::{At, Faults, at_most, each, malformed, out_of_range};
use super::json;
use super::vertices::Source;
use crate::limits::{MAX_PRIMITIVES, MAX_SHAPES, MAX_TRIANGLES, MAX_VERTICES};
use crate::{Mesh, Primitive, Vertices};

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// A primitive of triangles, not yet decoded.
struct Planned<'a> {
    mesh: usize,
    json: &'a json::Primitive,
    topology: Topology,
    indices: Option<Accessor<'a>>,
    vertex_count: usize,
    triangle_count: usize,
}

pub fn read(buffers: &Buffers) -> Result<(Vec<Mesh>, Vec<Vertices>)> {
    let root = buffers.root;
    at_most("meshes", root.meshes.iter().map(|mesh| mesh.primitives.len()).sum(), MAX_PRIMITIVES, "primitives")?;
    let mut meshes = each(&root.meshes, |i, mesh| {
        at_most(At("meshes", i), mesh.shape_count(), MAX_SHAPES, "shapes")?;
        Ok(Mesh { name: mesh.name.clone().unwrap_or_default(), shape_names: shape_names(mesh), primitives: Vec::new() })
    })?;

    let mut faults = Faults::default();
    let primitives = root.meshes.iter().enumerate().flat_map(|(i, mesh)| mesh.primitives.iter().map(move |p| (i, p)));
    let plans: Vec<_> = primitives.filter_map(|(mesh, json)| faults.keep(plan(buffers, mesh, json))).collect();
    let mut known = HashMap::new();
    let mut owners = Vec::new();
    let share = |plan| {
        let &Planned { mesh, json, .. } = plan;
        let targets: Vec<_> = json.targets.iter().map(|target| (target.position, target.normal)).collect();
        let draco = json.extensions.draco.as_ref().map(|draco| (draco.buffer_view, &draco.attributes));
        *known.entry((&json.attributes, targets, meshes[mesh].shape_names.len(), draco)).or_insert_with(|| {
            owners.push(plan);
            owners.len() - 1
        })
    };
    let shared: Vec<usize> = plans.iter().map(share).collect();
    at_most("meshes", owners.iter().map(|plan| plan.vertex_count).sum(), MAX_VERTICES, "vertices")?;
    at_most("meshes", plans.iter().map(|plan| plan.triangle_count).sum(), MAX_TRIANGLES, "triangles")?;

    let decode = |plan: &&Planned| faults.keep(plan.vertices(buffers, meshes[plan.mesh].shape_names.len()).map(Some));
    let decoded: Vec<_> = owners.iter().map(decode).collect();
    for (plan, vertices) in plans.iter().zip(shared) {
        let (at, default_material) = (At("meshes", plan.mesh), root.materials.len());
        let material = faults.keep(plan.json.material.optional(at, "material", default_material));
        let Some((buffer, draco_triangles)) = &decoded[vertices] else { continue };
        let triangles = faults.keep(plan.triangles(buffers, buffer.positions.len(), draco_triangles.as_deref()));
        let material = material.unwrap_or(default_material);
        meshes[plan.mesh].primitives.extend((!triangles.is_empty()).then_some(Primitive {
            vertices,
            triangles,
            material,
        }));
    }
    faults.finish((meshes, decoded.into_iter().flatten().map(|(vertices, _)| vertices).collect()))
}

/// Names are on the mesh or, in older VRM files, on its primitives.
fn shape_names(mesh: &json::Mesh) -> Vec<String> {
    let mut extras = std::iter::once(&mesh.extras).chain(mesh.primitives.iter().map(|primitive| &primitive.extras));
    let names = extras.find_map(|extras| extras["targetNames"].as_array().filter(|names| !names.is_empty()));
    let name = |shape: usize| names?.get(shape)?.as_str();
    (0..mesh.shape_count()).map(|shape| name(shape).unwrap_or_default().to_owned()).collect()
}

/// None for points, lines and primitives without positions.
fn plan<'a>(buffers: &'a Buffers<'a>, mesh: usize, json: &'a json::Primitive) -> Result<Option<Planned<'a>>> {
    let at = At("meshes", mesh);
    for accessor in json.attributes.values() {
        accessor.optional(at, "accessor", buffers.root.accessors.len())?;
    }
    let topology = match json.mode.map_or(4, |mode| mode.0) {
        0..=3 => return Ok(None),
        4 => Topology::List,
        5 => Topology::Strip,
        6 => Topology::Fan,
        mode => return Err(malformed(at, format!("primitive mode {mode}"), "a mode from 0 to 6")),
    };
    let Some(&positions) = json.attributes.get("POSITION").filter(|index| index.is_given()) else { return Ok(None) };
    let vertex_count = Accessor::new(buffers, at, positions)?.count;
    let indices =
        json.indices.is_given().then(|| Accessor::new(buffers, at, json.indices)?.of_width(&[1])).transpose()?;
    let corners = indices.as_ref().map_or(vertex_count, |indices| indices.count);
    let triangle_count = match topology {
        // Only the stream knows. A closed surface has two triangles a vertex, and a two-sided one four.
        _ if indices.is_none() && json.extensions.draco.is_some() => vertex_count * 4,
        Topology::List => corners / 3,
        Topology::Strip | Topology::Fan => corners.saturating_sub(2),
    };
    Ok(Some(Planned { mesh, json, topology, indices, vertex_count, triangle_count }))
}

type Triangles = Vec<[u32; 3]>;

impl Planned<'_> {
    /// The vertex buffer, with the triangles too if Draco holds them.
    fn vertices(&self, buffers: &Buffers, shape_count: usize) -> Result<(Vertices, Option<Triangles>)> {
        let mesh = At("meshes", self.mesh);
        let decode = |json| Draco::decode(buffers, mesh, json, self.vertex_count, self.triangle_count);
        let draco = self.json.extensions.draco.as_ref().map(decode).transpose()?;
        let vertices = Source { buffers, mesh, primitive: self.json, draco: draco.as_ref() }.read(shape_count)?;
        Ok((vertices, draco.map(|draco| draco.triangles())))
    }

    fn triangles(&self, buffers: &Buffers, vertex_count: usize, from_draco: Option<&[[u32; 3]]>) -> Result<Triangles> {
        let triangles = match (from_draco, &self.indices) {
            (Some(triangles), _) => buffers.budget.spend(size_of_val(triangles), 1).map(|()| triangles.to_vec())?,
            (None, Some(indices)) => self.topology.assemble(&indices.integers()?),
            (None, None) => self.topology.assemble(&(0..vertex_count as u32).collect::<Vec<_>>()),
        };
        match triangles.as_flattened().iter().copied().max() {
            Some(last) if last as usize >= vertex_count => {
                Err(out_of_range(At("meshes", self.mesh), "vertex", last, vertex_count))
            }
            _ => Ok(triangles),
        }
    }
}

impl Topology {
    fn assemble(self, corners: &[u32]) -> Triangles {
        let threes = corners.windows(3);
        match self {
            Self::List => corners.as_chunks().0.to_vec(),
            // Strips are stitched together by triangles with no area, which are dropped.
            Self::Strip => (threes.enumerate().map(|(i, v)| [v[0], v[1 + i % 2], v[2 - i % 2]]))
                .filter(|[a, b, c]| a != b && b != c && c != a)
                .collect(),
            Self::Fan => threes.map(|v| [v[1], v[2], corners[0]]).collect(),
        }
    }
}
