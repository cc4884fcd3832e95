//! The paint of an outfit or a weapon.

use std::sync::Arc;

use tronie_formats::{Map, Material};
use tronie_raster::{Picture, Sampler, Texture, Wrap};
use tronie_report::Result;
use tronie_wardrobe::Paintwork;
use tronie_wardrobe::file::Colors;

/// The one texture of things that were painted together.
#[derive(Clone, Debug)]
pub(crate) struct Coat {
    pub work: Paintwork,
    texture: Arc<Texture>,
}

impl Coat {
    pub fn new(name: &str, picture: Picture, work: Paintwork) -> Self {
        Self { work, texture: Arc::new(Texture::from_picture(name.to_owned(), picture)) }
    }

    pub fn map(&self) -> Map {
        Map { sampler: Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() }, ..Map::new(self.texture.clone()) }
    }

    /// Takes other colours, and so do the materials that read it.
    pub fn repaint(&mut self, colors: &Colors, materials: &mut [Material]) -> Result<()> {
        let Some(picture) = self.work.repaint(self.texture.picture()?, colors)? else { return Ok(()) };
        let fresh = Arc::new(Texture::from_picture(self.texture.name().to_owned(), picture));
        for Material { base_map, mtoon, .. } in materials {
            let maps = base_map.iter_mut().chain(mtoon.iter_mut().flat_map(|mtoon| &mut mtoon.shade_map));
            maps.filter(|map| Arc::ptr_eq(&map.texture, &self.texture)).for_each(|map| map.texture = fresh.clone());
        }
        self.texture = fresh;
        Ok(())
    }
}
