//! The figure's surfaces, named as VRoid names its materials.

use std::sync::Arc;

use glam::Vec3;
use tronie_formats::{MToon, Map, Material, Outline, Sides};
use tronie_raster::{Sampler, Texture, Wrap, srgb};

use crate::design::{Design, Haircut};
use crate::head::{complexion, eye, lines, mouth};
use crate::paint::{self, rgb};
use crate::{HairStyle, body, hair};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Face,
    EyeWhite,
    EyeIris,
    EyeHighlight,
    Eyeline,
    Brow,
    Mouth,
    Body,
    Cloth,
    Hair,
    HairTie,
    Beard,
}

impl Surface {
    /// Those that a figure has, in the order of its materials.
    pub fn of(design: &Design) -> Vec<Self> {
        use Surface::*;
        let Haircut { style, beard, .. } = design.hair;
        let mut surfaces = vec![Face, EyeWhite, EyeIris, EyeHighlight, Eyeline, Brow, Mouth, Body, Cloth];
        surfaces.extend((style != HairStyle::Bald).then_some(Hair));
        surfaces
            .extend(matches!(style, HairStyle::Ponytail | HairStyle::TwinTails | HairStyle::Braid).then_some(HairTie));
        surfaces.extend((!matches!(beard, crate::Beard::None | crate::Beard::Stubble)).then_some(Beard));
        surfaces
    }

    pub fn material(self, design: &Design) -> Material {
        const SKIN_SHADE: u32 = 0xf0c4c0;
        const UNSHADED: u32 = 0xffffff;
        let palette = &design.palette;
        let flat = |color| paint::picture(2, 2, |_| color);
        let (picture, shade) = match self {
            Surface::Face => (complexion::picture(design), SKIN_SHADE),
            Surface::EyeWhite => (eye::white_picture(), UNSHADED),
            Surface::EyeIris => (eye::iris_picture(palette), UNSHADED),
            Surface::EyeHighlight => (flat(rgb(0xffffff)), UNSHADED),
            Surface::Eyeline => (lines::lash_picture(palette), UNSHADED),
            Surface::Brow => (lines::brow_picture(palette), UNSHADED),
            Surface::Mouth => (mouth::picture(), UNSHADED),
            Surface::Body => (flat(palette.skin), SKIN_SHADE),
            Surface::Cloth => (body::clothes::picture(palette), 0xc4bcd8),
            Surface::Hair | Surface::Beard => (hair::texture::picture(&palette.hair), 0xbca4c4),

            Surface::HairTie => (flat(palette.trim), 0xc4bcd8),
        };
        let name = format!("{self:?}");
        let sampler = Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() };
        let map = Map { sampler, ..Map::new(Arc::new(Texture::from_picture(name.clone(), picture))) };
        let mtoon = MToon {
            shade_color: (rgb(shade) / 255.0).map(srgb::to_linear),
            shade_map: Some(map.clone()),
            // A face stays lit until it turns well away, so that the nose and cheeks throw no patches.
            shift: if self == Surface::Face { 0.5 } else { 0.0 },
            outline: if shade == UNSHADED { Outline::None } else { Outline::World(0.0008) },
            outline_color: Vec3::new(0.12, 0.05, 0.06),
            ..MToon::default()
        };
        let sides = if matches!(self, Surface::Eyeline | Surface::Brow) { Sides::Both } else { Sides::Front };
        Material { name, base_map: Some(map), sides, mtoon: Some(mtoon), ..Material::default() }
    }
}
