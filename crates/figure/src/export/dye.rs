//! A character's colours, baked into its textures and factors.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use rayon::prelude::*;
use tronie_formats::{AlphaMode, Map, Material};
use tronie_look::materials::Albedo;
use tronie_look::{Look, One};
use tronie_raster::lanes::{LANES, Lanes, Simd, V3, Words};
use tronie_raster::{Isa, Picture, Texture, srgb, with_simd};
use tronie_report::Result;

use super::probe::Blank;
use crate::Figure;
use crate::base::{ColorSource, Surface};
use crate::paint::{paint_of, texel};

/// A surface's colour as an engine should have it: a factor times a texture times the colours of its vertices.
pub(super) struct Coat {
    pub factor: Vec4,
    pub map: Option<Map>,
    /// Empty where all are white.
    pub colors: Vec<Vec4>,
}

impl Coat {
    pub fn new(figure: &Figure, surface: &Surface, vertices: &[u32], look: Look) -> Result<Self> {
        let material = &figure.base.materials[surface.material];
        let albedo = match look {
            Look::Painted => figure.palette.painted_albedo(surface, material),
            _ => figure.palette.albedo(surface, material),
        };
        let own = paint_of(material, surface.color_source).1.filter(|_| surface.color_source != ColorSource::Class);
        let mut coat = Self {
            factor: albedo.own.factor.with_w(material.base_color.w),
            map: own.map(|map| Map { uv_set: 0, ..map.clone() }),
            colors: vertices.iter().map(|vertex| figure.base.vertices.colors[*vertex as usize]).collect(),
        };
        if let Some(&first) = coat.colors.first().filter(|first| coat.colors.iter().all(|color| color == *first)) {
            (coat.factor, coat.colors) = (coat.factor * first, Vec::new());
        }
        if surface.color_source == ColorSource::Emission {
            coat.take_alpha(material)?;
        }
        // A factor cannot pass 1, so one that does goes into the texture too.
        if albedo.dye.is_some() || coat.factor.max_element() > 1.0 {
            coat.dye(&albedo)?;
        }
        Ok(coat)
    }

    /// A surface that was coloured by its emission was still cut out by its base texture.
    fn take_alpha(&mut self, material: &Material) -> Result<()> {
        let Some(cutout) = material.base_map.as_ref().filter(|_| material.alpha != AlphaMode::Opaque) else {
            return Ok(());
        };
        if self.map.as_ref().is_some_and(|map| map.texture == cutout.texture) {
            return Ok(());
        }
        let mut map = self.map.clone().unwrap_or_else(|| Map { uv_set: 0, ..cutout.clone() });
        let mut picture = map.texture.picture()?.clone();
        let (width, size) = (picture.width as usize, glam::UVec2::new(picture.width, picture.height).as_vec2());
        let cutout = Map::new(cutout.texture.clone());
        for (at, pixel) in picture.pixels.iter_mut().enumerate() {
            let alpha = texel(&cutout, (glam::Vec2::new((at % width) as f32, (at / width) as f32) + 0.5) / size)?.w;
            if self.map.is_none() {
                *pixel = [u8::MAX; 4];
            }
            pixel[3] = (alpha * 255.0).round() as u8;
        }
        map.texture = Arc::new(Texture::from_picture(material.name.clone(), picture));
        self.map = Some(map);
        Ok(())
    }

    fn dye(&mut self, albedo: &Albedo) -> Result<()> {
        let dyed = |color: Vec3| One::vector(albedo.dyed(&Blank::new(One(0.0)), One::lanes(color)));
        let mut factor = self.factor.truncate();
        self.factor = Vec3::ONE.extend(self.factor.w);
        match &mut self.map {
            None if self.colors.is_empty() => self.factor = dyed(factor).min(Vec3::ONE).extend(self.factor.w),
            None => self.colors.iter_mut().for_each(|color| *color = dyed(factor * color.truncate()).extend(color.w)),
            Some(map) => {
                // A dye acts on the product, so the texture takes the mean of the vertices and they keep the rest.
                if !self.colors.is_empty() {
                    let mean =
                        (self.colors.iter().sum::<Vec4>() / self.colors.len() as f32).truncate().max(Vec3::splat(1e-3));
                    self.colors.iter_mut().for_each(|color| *color /= mean.extend(1.0));
                    factor *= mean;
                }
                let mut picture: Picture = map.texture.picture()?.clone();
                let (isa, run) = (Isa::default(), LANES * 1024);
                picture
                    .pixels
                    .par_chunks_mut(run)
                    .for_each(|texels| with_simd!(isa, simd => dye_texels(simd, albedo, factor, texels)));
                map.texture = Arc::new(Texture::from_picture(map.texture.name().to_owned(), picture));
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn dye_texels<S: Simd>(simd: S, albedo: &Albedo, factor: Vec3, texels: &mut [[u8; 4]]) {
    let screen = Blank::new(Lanes::splat(simd, 0.0));
    for group in texels.chunks_mut(LANES) {
        let mut words = [0; LANES];
        for (word, texel) in words.iter_mut().zip(&*group) {
            *word = u32::from_le_bytes(*texel);
        }
        let [red, green, blue, alpha] = Words::new(simd, words).unpack();
        let own = V3::new(srgb::decode(red / 255.0), srgb::decode(green / 255.0), srgb::decode(blue / 255.0));
        let dyed = albedo.dyed(&screen, own.tint(factor.into()));
        let packed = Words::pack([srgb::encode(dyed.x), srgb::encode(dyed.y), srgb::encode(dyed.z), alpha / 255.0]);
        group.copy_from_slice(&packed[..group.len()]);
    }
}
