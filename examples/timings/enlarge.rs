//! Large inputs, made from usual ones.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;
use tronie::Picture;
use tronie_formats::{Model, png_bytes, read_model, write_vrm};
use tronie_layers::{Art, Document, Layer};
use tronie_raster::Texture;

use crate::Outcome;
use crate::subdivide::subdivide;

/// Each round makes four times as many, so a model ends with from this many to four times this many.
const LEAST_TRIANGLES: usize = 250_000;
const TEXTURE_SIDE: u32 = 4096;
const PAINTING_SIDE: u32 = 7680;

fn scaled(picture: &Picture, factor: f32) -> Picture {
    let [width, height] = [picture.width, picture.height].map(|side| (side as f32 * factor).round() as u32);
    let small = RgbaImage::from_raw(picture.width, picture.height, picture.pixels.concat()).expect("the sizes agree");
    let large = resize(&small, width, height, FilterType::CatmullRom);
    Picture { width, height, pixels: large.pixels().map(|pixel| pixel.0).collect() }
}

fn triangles(model: &Model) -> usize {
    model.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|primitive| primitive.triangles.len()).sum()
}

pub fn model(from: &Path, to: &Path) -> Outcome {
    let mut model = read_model(from, &[])?;
    while triangles(&model) < LEAST_TRIANGLES {
        subdivide(&mut model);
    }
    let mut maps: Vec<_> = (model.materials.iter_mut())
        .flat_map(|material| {
            [material.base_map.as_mut(), material.mtoon.as_mut().and_then(|toon| toon.shade_map.as_mut())]
        })
        .flatten()
        .collect();
    let textures: HashMap<_, _> =
        maps.iter().map(|map| (Arc::as_ptr(&map.texture).addr(), map.texture.clone())).collect();
    let longest = textures.values().map(|texture| texture.size().0.max(texture.size().1)).max().unwrap_or(1);
    let enlarged = |(&address, texture): (&usize, &Arc<Texture>)| {
        let file = png_bytes(&scaled(texture.picture()?, TEXTURE_SIDE as f32 / longest as f32));
        Ok((address, Arc::new(Texture::from_file(texture.name().to_owned(), file)?)))
    };
    let large = textures.par_iter().map(enlarged).collect::<tronie::Result<HashMap<_, _>>>()?;
    for map in &mut maps {
        map.texture = large[&Arc::as_ptr(&map.texture).addr()].clone();
    }
    println!("{}", triangles(&model));
    Ok(std::fs::write(to, write_vrm(&model)?)?)
}

pub fn painting(from: &Path, to: &Path) -> Outcome {
    fn enlarge(layer: &mut Layer, factor: f32) {
        match &mut layer.content {
            tronie_layers::Content::Art(art) => {
                let [left, top] = [art.left, art.top].map(|at| (at as f32 * factor).round() as i32);
                *art = Art { left, top, picture: scaled(&art.picture, factor) };
            }
            tronie_layers::Content::Group { layers, masks, .. } => {
                masks.clear();
                layers.par_iter_mut().for_each(|layer| enlarge(layer, factor));
            }
        }
    }
    let mut document = Document::open(from)?;
    let factor = PAINTING_SIDE as f32 / document.width.max(document.height) as f32;
    document.layers.par_iter_mut().for_each(|layer| enlarge(layer, factor));
    for side in [&mut document.width, &mut document.height] {
        *side = (*side as f32 * factor).round() as u32;
    }
    Ok(std::fs::write(to, document.to_psd())?)
}
