//! Textures, each image read once and only if a material uses it.

use std::sync::Arc;

use glam::Vec2;
use tronie_raster::{Sampler, Texture, Wrap};
use tronie_report::Result;

use super::buffers::Buffers;
use super::faults::{At, Faults, at_most, each};
use super::files::Files;
use super::json::MapInfo;
use super::number::{Count, Given, Index};
use crate::limits::MAX_TEXELS;
use crate::{Avatar, Map, VrmVersion};

const NEAREST: usize = 9728;
const CLAMP_TO_EDGE: usize = 33071;
const MIRRORED_REPEAT: usize = 33648;

/// The bytes of an image's picture file.
fn image_file(buffers: &Buffers, files: &Files, index: usize) -> Result<Vec<u8>> {
    let (image, at) = (&buffers.root.images[index], At("images", index));
    match image.uri.as_deref().filter(|uri| !uri.is_empty()) {
        Some(uri) => files.read(uri).map_err(|refusal| refusal.within(at)),
        None => buffers.read_view(image.buffer_view.required(at, "buffer view", buffers.root.buffer_views.len())?),
    }
}

/// The picture that a VRM's meta names. Nothing draws it, so a missing one is no fault.
pub fn thumbnail(buffers: &Buffers, files: &Files, avatar: &Avatar) -> Option<Vec<u8>> {
    let index = |key: &str| usize::try_from(avatar.meta.get(key)?.as_u64()?).ok();
    let image = match avatar.version {
        VrmVersion::One => index("thumbnailImage").filter(|&image| image < buffers.root.images.len())?,
        VrmVersion::Zero => {
            Textures::new(buffers, files)
                .parts(index("texture").filter(|&i| i < buffers.root.textures.len())?)
                .ok()?
                .0?
        }
    };
    image_file(buffers, files, image).ok()
}

/// Gives no map in place of a faulty one, and lists the faults at the end.
pub struct Textures<'a> {
    buffers: &'a Buffers<'a>,
    files: &'a Files<'a>,
    /// By image; the inner none is one that failed.
    images: Vec<Option<Option<Arc<Texture>>>>,
    faults: Faults,
}

impl<'a> Textures<'a> {
    pub fn new(buffers: &'a Buffers<'a>, files: &'a Files<'a>) -> Self {
        Self { buffers, files, images: vec![None; buffers.root.images.len()], faults: Faults::default() }
    }

    /// The map that a glTF material describes.
    pub fn map(&mut self, material: At, info: &MapInfo) -> Option<Map> {
        let info = info.as_deref()?;
        let transform = &info.extensions.transform;
        Some(Map {
            uv_set: transform.tex_coord.unwrap_or(info.tex_coord).0,
            offset: transform.offset.or_default(Vec2::ZERO),
            rotation_rad: transform.rotation.0,
            scale: transform.scale.or_default(Vec2::ONE),
            ..self.plain_map(material, info.index)?
        })
    }

    /// A texture with its sampler, and no transform.
    pub fn plain_map(&mut self, material: At, texture: Index) -> Option<Map> {
        let texture = self.faults.keep(texture.optional(material, "texture", self.buffers.root.textures.len()))?;
        let (image, sampler) = self.faults.keep(self.parts(texture));
        let image = image?;
        if self.images[image].is_none() {
            self.images[image] = Some(self.faults.keep(self.load(image).map(Some)));
        }
        Some(Map { sampler, ..Map::new(self.images[image].clone()??) })
    }

    /// The image and the sampler of a texture.
    fn parts(&self, index: usize) -> Result<(Option<usize>, Sampler)> {
        let (root, at) = (self.buffers.root, At("textures", index));
        let texture = &root.textures[index];
        let sources = [texture.extensions.webp.source, texture.extensions.basisu.source, texture.source];
        let source = sources.into_iter().find(|source| source.is_given()).unwrap_or_default();
        let wrap = |Count(mode)| match mode {
            CLAMP_TO_EDGE => Wrap::Clamp,
            MIRRORED_REPEAT => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let sampler = texture.sampler.optional(at, "sampler", root.samplers.len())?.map(|i| &root.samplers[i]);
        let sampler =
            sampler.map(|s| Sampler { wrap: [s.wrap_s, s.wrap_t].map(wrap), nearest: s.mag_filter.0 == NEAREST });
        Ok((source.optional(at, "image", root.images.len())?, sampler.unwrap_or_default()))
    }

    fn load(&self, index: usize) -> Result<Arc<Texture>> {
        let (root, at) = (self.buffers.root, At("images", index));
        let image = &root.images[index];
        let uri = image.uri.as_deref().filter(|uri| !uri.is_empty());
        let file = image_file(self.buffers, self.files, index)?;
        let name = match uri.filter(|uri| !uri.starts_with("data:")).or(image.name.as_deref()) {
            Some(name) if !name.is_empty() => format!("{at} ({name})"),
            _ => at.to_string(),
        };
        Texture::from_file(name, file).map(Arc::new)
    }

    /// Checks the total size of the images in use, and the references of those that are not.
    pub fn finish(mut self) -> Result<()> {
        let root = self.buffers.root;
        self.faults.keep(each(&root.textures, |i, _| self.parts(i)));
        self.faults.keep(each(&root.images, |i, image| match &image.uri {
            Some(uri) if self.images[i].is_none() => self.files.check(uri).map_err(|r| r.within(At("images", i))),
            _ => image.buffer_view.optional(At("images", i), "buffer view", root.buffer_views.len()).map(drop),
        }));
        let sizes = self.images.iter().flatten().flatten().map(|texture| texture.size());
        let texels = sizes.map(|(width, height)| width as usize * height as usize).fold(0, usize::saturating_add);
        self.faults.keep(at_most("images", texels, MAX_TEXELS, "texels"));
        self.faults.finish(())
    }
}
