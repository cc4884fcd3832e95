//! Images, samplers and textures, each written once.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use png::{ColorType, DeflateCompression, Encoder, Filter};
use rayon::prelude::*;
use serde_json::{Value, json};
use tronie_raster::{Picture, Sampler, Texture, Wrap};
use tronie_report::Result;

use super::binary::Binary;
use super::object;
use crate::Map;

/// The extension without which a reader cannot show a texture, unless its file is a PNG or a JPEG or is yet to be made.
pub fn texture_extension(texture: &Texture) -> Option<&'static str> {
    texture.file().and_then(|file| format_of(file).1)
}

/// The media type of a picture file, and the extension that allows it.
fn format_of(file: &[u8]) -> (&'static str, Option<&'static str>) {
    match file {
        [0xff, 0xd8, ..] => ("image/jpeg", None),
        [b'R', b'I', b'F', b'F', ..] => ("image/webp", Some("EXT_texture_webp")),
        [0xab, b'K', b'T', b'X', ..] => ("image/ktx2", Some("KHR_texture_basisu")),
        _ => ("image/png", None),
    }
}

#[derive(Default)]
pub struct Textures {
    images: Vec<Arc<Texture>>,
    image_at: HashMap<*const Texture, usize>,
    samplers: Vec<Sampler>,
    /// Each one's image and sampler.
    textures: Vec<(usize, usize)>,
}

/// The place of an item in a list, to which it is added if it is new.
fn place<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Textures {
    /// The index of a texture's image.
    pub fn image(&mut self, texture: &Arc<Texture>) -> usize {
        *self.image_at.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            self.images.push(texture.clone());
            self.images.len() - 1
        })
    }

    /// A material's use of a texture, or null.
    pub fn info(&mut self, map: &Option<Map>) -> Value {
        let Some(map) = map else { return Value::Null };
        let texture = (self.image(&map.texture), place(&mut self.samplers, map.sampler));
        let mut info = json!({ "index": place(&mut self.textures, texture) });
        if map.uv_set != 0 {
            info["texCoord"] = json!(map.uv_set);
        }
        if (map.offset, map.rotation_rad, map.scale) != (Vec2::ZERO, 0.0, Vec2::ONE) {
            info["extensions"]["KHR_texture_transform"] =
                json!({ "offset": map.offset.to_array(), "rotation": map.rotation_rad, "scale": map.scale.to_array() });
        }
        info
    }

    /// The same for a texture whose values are scaled.
    pub fn scaled_info(&mut self, map: &Option<Map>, scale: f32) -> Value {
        let mut info = self.info(map);
        if map.is_some() {
            info["scale"] = json!(scale);
        }
        info
    }

    /// Stores the pictures, and gives the root's properties for them.
    pub fn finish(self, binary: &mut Binary) -> Result<[(&'static str, Value); 4]> {
        let made = |texture: &Arc<Texture>| {
            if texture.file().is_some() { Ok(Vec::new()) } else { texture.picture().map(png_bytes) }
        };
        let made = self.images.par_iter().with_max_len(1).map(made).collect::<Result<Vec<_>>>()?;
        let images = self.images.iter().zip(&made).map(|(texture, made)| {
            let file = texture.file().unwrap_or(made);
            let (view, name) = (binary.view(file), own_name(texture.name()));
            object([("bufferView", json!(view)), ("mimeType", json!(format_of(file).0)), ("name", json!(name))])
        });
        let mut required = Vec::new();
        let textures = self.textures.iter().map(|&(image, sampler)| match texture_extension(&self.images[image]) {
            None => json!({ "sampler": sampler, "source": image }),
            Some(extension) => {
                place(&mut required, extension);
                json!({ "sampler": sampler, "extensions": { extension: { "source": image } } })
            }
        });
        Ok([
            ("images", images.collect()),
            ("samplers", self.samplers.iter().map(sampler).collect()),
            ("textures", textures.collect()),
            ("extensionsRequired", json!(required)),
        ])
    }
}

/// The name that its author gave to a texture, which the reader puts after its place: `images[3] (name)`.
fn own_name(name: &str) -> &str {
    match name.strip_prefix("images[") {
        Some(rest) => rest.split_once(" (").and_then(|(_, name)| name.strip_suffix(')')).unwrap_or_default(),
        None => name,
    }
}

fn sampler(sampler: &Sampler) -> Value {
    let [wrap_s, wrap_t] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => 10497,
        Wrap::Clamp => 33071,
        Wrap::Mirror => 33648,
    });
    // Small pictures blend between mip levels, as Tronie's own do.
    json!({ "magFilter": if sampler.nearest { 9728 } else { 9729 }, "minFilter": 9987, "wrapS": wrap_s, "wrapT": wrap_t })
}

/// A picture as a PNG file.
///
/// # Panics
/// If it has no pixels, or not `width * height` of them.
pub fn png_bytes(picture: &Picture) -> Vec<u8> {
    const IN_MEMORY: &str = "a whole picture can be written to memory";
    let opaque = picture.pixels.iter().all(|texel| texel[3] == u8::MAX);
    let colors: Vec<[u8; 3]> =
        if opaque { picture.pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect() } else { Vec::new() };
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, picture.width, picture.height);
    encoder.set_color(if opaque { ColorType::Rgb } else { ColorType::Rgba });
    // Higher levels take several times as long on a recoloured body, to save a tenth.
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer
        .write_image_data(if opaque { colors.as_flattened() } else { picture.pixels.as_flattened() })
        .expect(IN_MEMORY);
    writer.finish().expect(IN_MEMORY);
    file
}
