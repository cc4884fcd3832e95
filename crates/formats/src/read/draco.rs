//! Primitives under `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use tronie_report::Result;

use super::buffers::Buffers;
use super::faults::{At, malformed, too_large};
use super::json;

/// Several times what a vertex needs, since some exporters declare their vertices before Draco splits them at seams.
const MAX_VERTEX_BYTES: usize = 1024;

/// A decompressed primitive.
pub struct Draco<'a> {
    at: At,
    json: &'a json::Draco,
    mesh: Mesh,
}

impl<'a> Draco<'a> {
    /// The stream may hold no more than its accessors declare, since those claims have met the limits.
    pub fn decode(
        buffers: &Buffers,
        holder: At,
        json: &'a json::Draco,
        vertices: usize,
        triangles: usize,
    ) -> Result<Self> {
        let view = json.buffer_view.required(holder, "buffer view", buffers.root.buffer_views.len())?;
        let (at, packed) = (At("bufferViews", view), buffers.view(view)?);
        let bytes = vertices.saturating_mul(MAX_VERTEX_BYTES).min(buffers.budget.left());
        let limits = DecodeLimits::default().with_max_faces(triangles as u64).with_max_decoded_bytes(bytes as u64);
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh).map_err(|error| {
            match error.kind() {
                ErrorKind::LimitExceeded | ErrorKind::AllocationExceedsInput => {
                    too_large(at, error, triangles, "triangles, and the vertices that they use")
                }
                _ => malformed(at, error, "a whole Draco mesh"),
            }
        })?;
        let attributes = (0..mesh.num_attributes()).map(|id| mesh.attribute(id).buffer().data_size());
        buffers.budget.spend(attributes.sum::<usize>() + size_of_val(mesh.faces()), 1)?;
        Ok(Self { at, json, mesh })
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.mesh.faces().iter().map(|face| face.map(|point| point.0)).collect()
    }

    /// An attribute as it is stored, not yet normalised; none if it lies outside the stream.
    pub fn attribute<const N: usize>(&self, name: &str, buffers: &Buffers) -> Result<Option<Vec<[f32; N]>>> {
        let Some(&id) = self.json.attributes.get(name) else { return Ok(None) };
        let missing = || malformed(self.at, format!("no attribute {id} in the Draco mesh"), format!("one for {name}"));
        let attribute = self.mesh.attribute_by_unique_id(id).ok_or_else(missing)?;
        buffers.budget.spend(self.mesh.num_points(), size_of::<[f32; N]>())?;
        Ok(Some(attribute.read_f32s(self.mesh.num_points(), N).as_chunks().0.to_vec()))
    }
}
