//! The binary chunk of a GLB, with its views and accessors.

use std::collections::HashMap;

use bytemuck::{Pod, cast_slice};
use glam::Vec3;
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::{Serializer, Value, json};
use tronie_report::{Problem, Result};

use crate::code;
use crate::limits::MAX_BYTES;

/// A number that an accessor can hold.
pub trait Component: Pod + Into<f64> + PartialEq {
    /// Its `componentType`.
    const CODE: u32;
    /// What stands for 1 where it holds fractions.
    const ONE: f32;
    /// The nearest to a number.
    fn nearest(number: f32) -> Self;
}

macro_rules! whole_components {
    ($($type:ty = $code:literal),*) => {$(
        impl Component for $type {
            const CODE: u32 = $code;
            const ONE: f32 = <$type>::MAX as f32;
            fn nearest(number: f32) -> Self {
                number.round() as Self
            }
        }
    )*};
}
whole_components!(i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125);

impl Component for f32 {
    const CODE: u32 = 5126;
    const ONE: f32 = 1.0;
    fn nearest(number: f32) -> Self {
        number
    }
}

/// Fractions as they are stored.
pub fn fractions<T: Component, const N: usize>(values: [f32; N]) -> [T; N] {
    values.map(|value| T::nearest(value * T::ONE))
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
    /// The view of each list of moved vertices, since many targets move the same ones.
    lists: HashMap<Vec<u8>, usize>,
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
        let (bytes, size) = (cast_slice::<_, u8>(elements.as_flattened()), size_of::<[T; N]>());
        // Each element of an attribute starts on a word.
        let stride = if matches!(role, Role::Attribute) { size.next_multiple_of(4) } else { size };
        let view = if stride == size {
            self.view(bytes)
        } else {
            let padded = bytes.chunks(size).flat_map(|element| element.iter().chain(&[0; 3]).take(stride));
            let view = self.view(&padded.copied().collect::<Vec<_>>());
            self.views[view]["byteStride"] = json!(stride);
            view
        };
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

    /// Marks an accessor of whole numbers as holding [`fractions`].
    pub fn normalized<T: Component>(&mut self, accessor: usize) -> usize {
        if T::CODE != f32::CODE {
            self.accessors[accessor]["normalized"] = json!(true);
        }
        accessor
    }

    /// An accessor with its least and greatest values, which positions and times must state.
    pub fn bounded<T: Component, const N: usize>(&mut self, elements: &[[T; N]], role: Role) -> usize {
        let accessor = self.accessor(elements, role);
        self.bound(accessor, elements.iter().copied());
        accessor
    }

    fn bound<T: Component, const N: usize>(&mut self, accessor: usize, elements: impl Iterator<Item = [T; N]>) {
        let (mut least, mut most) = ([f64::MAX; N], [f64::MIN; N]);
        for element in elements {
            for (axis, value) in element.into_iter().enumerate() {
                (least[axis], most[axis]) = (least[axis].min(value.into()), most[axis].max(value.into()));
            }
        }
        self.accessors[accessor]["min"] = json!(least[..]);
        self.accessors[accessor]["max"] = json!(most[..]);
    }

    /// Offsets for some of `count` vertices, in rising order, stored sparsely unless that would be larger.
    pub fn offsets<T: Component>(&mut self, count: usize, moved: impl Iterator<Item = (u32, Vec3)>) -> usize {
        let zero = [T::zeroed(); 3];
        let stored = moved.map(|(vertex, offset)| (vertex, fractions::<T, 3>(offset.into())));
        let (mut vertices, mut values): (Vec<u32>, Vec<_>) = stored.filter(|(_, offset)| *offset != zero).unzip();
        let (short, size) = (count <= usize::from(u16::MAX), size_of_val(&zero));
        if vertices.len() * (size + if short { 2 } else { 4 }) >= count * size.next_multiple_of(4) {
            let mut dense = vec![zero; count];
            vertices.iter().zip(values).for_each(|(&vertex, offset)| dense[vertex as usize] = offset);
            let accessor = self.bounded(&dense, Role::Attribute);
            return self.normalized::<T>(accessor);
        }
        // Not every engine reads an accessor that has no data at all.
        if vertices.is_empty() {
            (vertices, values) = (vec![0], vec![zero]);
        }
        let (list, index_type) = match short {
            true => (vertices.iter().flat_map(|&vertex| (vertex as u16).to_le_bytes()).collect(), u16::CODE),
            false => (cast_slice(&vertices).to_vec(), u32::CODE),
        };
        let indices = self.lists.get(&list).copied().unwrap_or_else(|| self.view(&list));
        self.lists.insert(list, indices);
        let sparse = json!({
            "count": vertices.len(),
            "indices": { "bufferView": indices, "componentType": index_type },
            "values": { "bufferView": self.view(cast_slice(&values)) },
        });
        self.accessors.push(json!({ "componentType": T::CODE, "count": count, "type": "VEC3", "sparse": sparse }));
        self.bound(self.accessors.len() - 1, values.into_iter().chain([zero]));
        self.normalized::<T>(self.accessors.len() - 1)
    }

    /// The whole file, from the rest of its JSON.
    pub fn into_glb(self, mut root: Value) -> Result<Vec<u8>> {
        root["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        (root["bufferViews"], root["accessors"]) = (self.views.into(), self.accessors.into());
        let mut text = Vec::new();
        root.serialize(&mut Serializer::with_formatter(&mut text, Singles)).expect("JSON can be written to memory");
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

/// Prints a number that came from an `f32` with only the digits that it has.
struct Singles;

impl Formatter for Singles {
    fn write_f64<W: ?Sized + std::io::Write>(&mut self, writer: &mut W, value: f64) -> std::io::Result<()> {
        match value as f32 {
            _ if value.fract() == 0.0 && value.abs() < 1e9 => CompactFormatter.write_i32(writer, value as i32),
            single if f64::from(single) == value => CompactFormatter.write_f32(writer, single),
            _ => CompactFormatter.write_f64(writer, value),
        }
    }
}
