//! The binary chunk of a GLB, with its views and accessors.

use bytemuck::{Pod, cast_slice};
use glam::Vec3;
use serde_json::{Value, json};
use tronie_report::{Problem, Result};

use crate::code;
use crate::limits::MAX_BYTES;

/// A number that an accessor can hold.
pub trait Component: Pod + Into<f64> {
    /// Its `componentType`.
    const CODE: u32;
}

impl Component for u8 {
    const CODE: u32 = 5121;
}
impl Component for u16 {
    const CODE: u32 = 5123;
}
impl Component for u32 {
    const CODE: u32 = 5125;
}
impl Component for f32 {
    const CODE: u32 = 5126;
}

/// What reads an accessor.
#[derive(Clone, Copy)]
pub enum Role {
    Attribute,
    Indices,
    Other,
}

#[derive(Default)]
pub struct Binary {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Binary {
    /// Stores bytes, and gives the index of their view.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    /// Stores elements of `N` numbers, and gives the index of their accessor.
    pub fn accessor<T: Component, const N: usize>(&mut self, elements: &[[T; N]], role: Role) -> usize {
        let view = self.view(cast_slice(elements.as_flattened()));
        match role {
            Role::Attribute => self.views[view]["target"] = json!(34962),
            Role::Indices => self.views[view]["target"] = json!(34963),
            Role::Other => {}
        }
        let shape = match N {
            1 => "SCALAR",
            2 => "VEC2",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        self.accessors
            .push(json!({ "bufferView": view, "componentType": T::CODE, "count": elements.len(), "type": shape }));
        self.accessors.len() - 1
    }

    /// The same with its least and greatest values, which positions and times must state.
    pub fn bounded<const N: usize>(&mut self, elements: &[[f32; N]], role: Role) -> usize {
        let accessor = self.accessor(elements, role);
        self.bound(accessor, elements.iter().copied());
        accessor
    }

    fn bound<const N: usize>(&mut self, accessor: usize, elements: impl Iterator<Item = [f32; N]>) {
        let (mut least, mut most) = ([f32::MAX; N], [f32::MIN; N]);
        for element in elements {
            for (axis, value) in element.into_iter().enumerate() {
                (least[axis], most[axis]) = (least[axis].min(value), most[axis].max(value));
            }
        }
        self.accessors[accessor]["min"] = json!(least[..]);
        self.accessors[accessor]["max"] = json!(most[..]);
    }

    /// Offsets for some of `count` vertices, in rising order, stored sparsely unless that would be larger.
    pub fn offsets(&mut self, count: usize, moved: &[(u32, Vec3)]) -> usize {
        let short = count <= usize::from(u16::MAX);
        if moved.len() * (size_of::<Vec3>() + if short { 2 } else { 4 }) >= count * size_of::<Vec3>() {
            let mut dense = vec![[0.0; 3]; count];
            moved.iter().for_each(|&(vertex, offset)| dense[vertex as usize] = offset.into());
            return self.bounded(&dense, Role::Attribute);
        }
        // Not every engine reads an accessor that has no data at all.
        let moved = if moved.is_empty() { &[(0, Vec3::ZERO)] } else { moved };
        let (vertices, values): (Vec<u32>, Vec<[f32; 3]>) = moved.iter().map(|&(at, by)| (at, by.to_array())).unzip();
        let (indices, index_type) = if short {
            (self.view(cast_slice(&vertices.iter().map(|&vertex| vertex as u16).collect::<Vec<_>>())), u16::CODE)
        } else {
            (self.view(cast_slice(&vertices)), u32::CODE)
        };
        let sparse = json!({
            "count": moved.len(),
            "indices": { "bufferView": indices, "componentType": index_type },
            "values": { "bufferView": self.view(cast_slice(&values)) },
        });
        self.accessors.push(json!({ "componentType": f32::CODE, "count": count, "type": "VEC3", "sparse": sparse }));
        self.bound(self.accessors.len() - 1, values.into_iter().chain([[0.0; 3]]));
        self.accessors.len() - 1
    }

    /// The whole file, from the rest of its JSON.
    pub fn into_glb(self, mut root: Value) -> Result<Vec<u8>> {
        root["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        (root["bufferViews"], root["accessors"]) = (self.views.into(), self.accessors.into());
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = 12 + 8 + text.len() + 8 + self.bytes.len();
        if length > MAX_BYTES {
            let (found, required) = (format!("a file of {length} bytes"), format!("at most {MAX_BYTES}"));
            return Err(
                Problem::new(code::TOO_LARGE, "", found, required, "use fewer or smaller textures and clips").into()
            );
        }
        let word = |number: usize| (number as u32).to_le_bytes();
        let (json_length, binary_length) = (word(text.len()), word(self.bytes.len()));
        let parts: [&[u8]; 9] =
            [b"glTF", &word(2), &word(length), &json_length, b"JSON", &text, &binary_length, b"BIN\0", &self.bytes];
        Ok(parts.concat())
    }
}
