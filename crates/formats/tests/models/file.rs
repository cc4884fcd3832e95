//! Small glTF files, built in memory.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use bytemuck::{Pod, cast_slice};
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};
use tronie_formats::{Model, read_model};
use tronie_report::{Code, Result};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

pub const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
pub const TRIANGLES: [[u32; 3]; 2] = [[0, 1, 2], [1, 3, 2]];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bin: Vec<u8>,
}

impl Gltf {
    /// One node with one square, whose positions are accessor 0 and indices accessor 1.
    pub fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "buffers": [{}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        });
        let mut file = Self { json, bin: Vec::new() };
        file.accessor(&CORNERS, F32, "VEC3");
        file.accessor(TRIANGLES.as_flattened(), U32, "SCALAR");
        file
    }

    /// The square with a material whose base texture is a 2 by 2 PNG.
    pub fn textured() -> Self {
        let mut file = Self::square();
        let image = file.image(&picture(ImageFormat::Png, [255, 0, 0, 255]));
        file.push("textures", json!({"source": image}));
        file.push("materials", json!({"name": "skin", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
        file.primitive()["material"] = json!(0);
        file
    }

    /// The textured square with two shapes, under a skin of three joints.
    pub fn rigged() -> Self {
        let mut file = Self::textured();
        file.attribute("JOINTS_0", &[[0u8, 2, 0, 0]; 4], U8, "VEC4");
        file.attribute("WEIGHTS_0", &[[0.25f32, 0.75, 0.0, 0.0]; 4], F32, "VEC4");
        let dense = file.accessor(&[[0.0f32; 3], [0.0, 0.0, 1.0], [0.0; 3], [0.0; 3]], F32, "VEC3");
        let sparse = file.sparse(&[3], &[[2.0, 0.0, 0.0]]);
        file.primitive()["targets"] = json!([{"POSITION": dense}, {"POSITION": sparse}]);
        let binds = file.accessor(&[glam::Mat4::from_translation(glam::Vec3::X).to_cols_array(); 3], F32, "MAT4");
        file.json["nodes"] = json!([{"mesh": 0, "skin": 0}, {"children": [2]}, {"children": [3]}, {}]);
        file.json["scenes"][0]["nodes"] = json!([0, 1]);
        file.push("skins", json!({"joints": [1, 2, 3], "inverseBindMatrices": binds}));
        file
    }

    /// Adds to one of the root's lists, and gives the index.
    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view<T: Pod>(&mut self, values: &[T]) -> usize {
        let (offset, bytes) = (self.bin.len(), cast_slice::<T, u8>(values));
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.bin.len());
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": bytes.len()}))
    }

    pub fn accessor<T: Pod>(&mut self, values: &[T], component: u32, shape: &str) -> usize {
        let view = self.view(values);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": values.len(), "type": shape}),
        )
    }

    /// Four vectors that are zero but for those given.
    pub fn sparse(&mut self, places: &[u8], values: &[[f32; 3]]) -> usize {
        let indices = json!({"bufferView": self.view(places), "componentType": U8});
        let sparse = json!({"count": places.len(), "indices": indices, "values": {"bufferView": self.view(values)}});
        self.push("accessors", json!({"componentType": F32, "count": 4, "type": "VEC3", "sparse": sparse}))
    }

    /// Sets an attribute of the square, and gives its accessor to edit.
    pub fn attribute<T: Pod>(&mut self, name: &str, values: &[T], component: u32, shape: &str) -> &mut Value {
        let accessor = self.accessor(values, component, shape);
        self.primitive()["attributes"][name] = json!(accessor);
        &mut self.json["accessors"][accessor]
    }

    pub fn image(&mut self, file: &[u8]) -> usize {
        let view = self.view(file);
        self.push("images", json!({"bufferView": view}))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// A copy with the value at a path such as `nodes/0/mesh` set.
    pub fn with(&self, path: &str, value: Value) -> Self {
        let mut file = self.clone();
        *path.split('/').fold(&mut file.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        }) = value;
        file
    }

    pub fn glb(&self) -> Vec<u8> {
        glb(self.json.to_string().as_bytes(), &self.bin)
    }

    pub fn read(&self) -> Result<Model> {
        read_bytes(&self.glb())
    }

    pub fn model(&self) -> Model {
        self.read().unwrap()
    }

    /// The codes of the refusal.
    pub fn codes(&self) -> Vec<Code> {
        codes(self.read())
    }

    /// Saves the JSON alone as `model.gltf`.
    pub fn save(&self, folder: &Path) -> PathBuf {
        let path = folder.join("model.gltf");
        std::fs::write(&path, self.json.to_string()).unwrap();
        path
    }
}

pub fn glb(json: &[u8], bin: &[u8]) -> Vec<u8> {
    let mut json = json.to_vec();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + bin.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(bin.len()), b"BIN\0", bin].concat()
}

pub fn read_bytes(bytes: &[u8]) -> Result<Model> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("モデル.vrm");
    std::fs::write(&path, bytes).unwrap();
    read_model(&path, &[])
}

/// Empty if the model was read.
pub fn codes(result: Result<Model>) -> Vec<Code> {
    result.err().into_iter().flat_map(|refusal| refusal.problems).map(|problem| problem.code).collect()
}

/// A 2 by 2 picture file of one colour.
pub fn picture(format: ImageFormat, color: [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_pixel(2, 2, color.into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The first vertex buffer's positions.
pub fn positions(model: &Model) -> Vec<[f32; 3]> {
    model.vertices[0].positions.iter().map(|position| position.to_array()).collect()
}

/// The first texel of the first material's base texture.
pub fn base_texel(model: &Model) -> [u8; 4] {
    model.materials[0].base_map.as_ref().unwrap().texture.picture().unwrap().pixel(0, 0)
}
