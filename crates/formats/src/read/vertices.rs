//! A primitive's attributes and morph targets to a vertex buffer.

use glam::{Vec2, Vec3, Vec4};
use tronie_report::Result;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::draco::Draco;
use super::faults::{At, Faults, each, malformed};
use super::json;
use super::number::Index;
use crate::limits::MAX_UV_SETS;
use crate::write::AUTHORED_NORMAL;
use crate::{Morph, Vertices};

/// Four joints for each vertex, and their weights.
type Influences<Joint> = (Vec<[Joint; 4]>, Vec<[f32; 4]>);

/// Where one primitive's attributes come from.
pub struct Source<'a> {
    pub buffers: &'a Buffers<'a>,
    pub mesh: At,
    pub primitive: &'a json::Primitive,
    pub draco: Option<&'a Draco<'a>>,
}

impl Source<'_> {
    pub fn read(&self, shape_count: usize) -> Result<Vertices> {
        let positions: Vec<_> = self.attribute("POSITION", &[3], None)?.into_iter().map(Vec3::from).collect();
        let count = Some(positions.len());
        let mut faults = Faults::default();
        let normals = faults.keep(self.attribute("NORMAL", &[3], count)).into_iter().map(Vec3::from).collect();
        let authored_normals = faults.keep(self.attribute(AUTHORED_NORMAL, &[3], count));
        let authored_normals = authored_normals.into_iter().map(Vec3::from).collect();
        let uv_names = (0..MAX_UV_SETS).map(|set| format!("TEXCOORD_{set}"));
        let uvs = (uv_names.take_while(|name| self.index(name).is_given()))
            .map(|name| faults.keep(self.attribute(&name, &[2], count)).into_iter().map(Vec2::from).collect())
            .collect();
        let colors = faults.keep(self.colors(positions.len()));
        let (joints, weights) = faults.keep(self.influences(positions.len()));
        self.buffers.budget.spend(shape_count, size_of::<Morph>())?;
        let mut morphs = faults.keep(each(&self.primitive.targets, |_, target| self.morph(target, positions.len())));
        morphs.resize(shape_count, Morph::default());
        faults.finish(Vertices { positions, normals, authored_normals, uvs, colors, joints, weights, morphs })
    }

    fn index(&self, name: &str) -> Index {
        self.primitive.attributes.get(name).copied().unwrap_or_default()
    }

    /// Empty if the primitive lacks it.
    fn attribute<const N: usize>(&self, name: &str, widths: &[usize], count: Option<usize>) -> Result<Vec<[f32; N]>> {
        if !self.index(name).is_given() {
            return Ok(Vec::new());
        }
        let accessor = Accessor::new(self.buffers, self.mesh, self.index(name))?.of_width(widths)?;
        match self.draco.map(|draco| draco.attribute(name, self.buffers)).transpose()?.flatten() {
            Some(mut values) => {
                self.check_count(name, values.len(), count)?;
                accessor.finish(values.as_flattened_mut()).map(|()| values)
            }
            None => self.check_count(name, accessor.count, count).and_then(|()| accessor.reals()),
        }
    }

    fn check_count(&self, name: &str, found: usize, required: Option<usize>) -> Result<()> {
        match required {
            Some(count) if count != found => Err(malformed(
                self.mesh,
                format!("{found} values of {name}"),
                format!("one for each of {count} vertices"),
            )),
            _ => Ok(()),
        }
    }

    fn colors(&self, count: usize) -> Result<Vec<Vec4>> {
        let colors = self.attribute("COLOR_0", &[4, 3], Some(count))?;
        let opaque = !colors.is_empty() && Accessor::new(self.buffers, self.mesh, self.index("COLOR_0"))?.width == 3;
        Ok(colors.into_iter().map(|[r, g, b, a]| Vec4::new(r, g, b, if opaque { 1.0 } else { a })).collect())
    }

    fn influences(&self, count: usize) -> Result<Influences<u16>> {
        let mut sets: Vec<Influences<f32>> = Vec::new();
        loop {
            let joints = self.attribute(&format!("JOINTS_{}", sets.len()), &[4], Some(count))?;
            let weights = self.attribute(&format!("WEIGHTS_{}", sets.len()), &[4], Some(count))?;
            if joints.is_empty() || weights.is_empty() {
                break;
            }
            sets.push((joints, weights));
        }
        if sets.is_empty() {
            return Ok(Default::default());
        }
        let mut held = Vec::new();
        let of_vertex = |vertex: usize| {
            held.clear();
            let pairs = sets.iter().flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
            held.extend(
                pairs.filter(|&(_, weight)| weight > 0.0).map(|(joint, weight)| (joint as u16, f64::from(weight))),
            );
            strongest_four(&mut held)
        };
        Ok((0..count).map(of_vertex).unzip())
    }

    fn morph(&self, target: &json::Target, count: usize) -> Result<Morph> {
        let offsets = |index: Index| {
            if !index.is_given() {
                return Ok(Vec::new());
            }
            let accessor = Accessor::new(self.buffers, self.mesh, index)?.of_width(&[3])?;
            self.check_count("a morph target", accessor.count, Some(count))?;
            accessor.offsets()
        };
        let (positions, normals) = (offsets(target.position)?, offsets(target.normal)?);
        let mut vertices: Vec<u32> = positions.iter().chain(&normals).map(|&(vertex, _)| vertex).collect();
        vertices.sort();
        vertices.dedup();
        let spread = |offsets: Vec<(u32, Vec3)>| -> Vec<Vec3> {
            let mut offsets = offsets.into_iter().peekable();
            let mut take =
                |vertex| offsets.next_if(|&(next, _)| next == vertex).map_or(Vec3::ZERO, |(_, offset)| offset);
            vertices.iter().map(|&vertex| take(vertex)).collect()
        };
        let normals = if normals.is_empty() { Vec::new() } else { spread(normals) };
        Ok(Morph { positions: spread(positions), normals, vertices })
    }
}

/// The strongest joints first, a joint named twice counting once, with weights that sum to 1. Unused slots hold joint
/// 0, whatever the file left there.
fn strongest_four(held: &mut Vec<(u16, f64)>) -> ([u16; 4], [f32; 4]) {
    held.sort_unstable_by_key(|&(joint, _)| joint);
    held.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        kept.1 += if same { next.1 } else { 0.0 };
        same
    });
    held.sort_by(|a, b| b.1.total_cmp(&a.1));
    held.truncate(4);
    let total: f64 = held.iter().map(|&(_, weight)| weight).sum();
    let (mut joints, mut weights) = ([0; 4], [0.0; 4]);
    for (slot, &(joint, weight)) in held.iter().enumerate() {
        (joints[slot], weights[slot]) = (joint, (weight / total) as f32);
    }
    (joints, weights)
}
