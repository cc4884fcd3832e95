//! A figure's colours: those of its model, and those that its file asks for.

use glam::{Vec3, Vec4};
use rayon::prelude::*;
use tronie_formats::Material;
use tronie_look::materials::{Albedo, Dye};
use tronie_look::{Class, ClassNumbers, Color, EyeColor, SkinTone};
use tronie_report::{Refusal, Result};

use crate::Colors;
use crate::base::{Base, ColorSource, Surface};
use crate::paint::{self, luminance};

/// Points that a typical colour is taken from.
const SPOTS: usize = 400;

/// Brows are this much darker than a hair colour that is asked for.
const BROW_OF_HAIR: f32 = 0.45;

/// A dark, warm version of a hair colour.
pub(super) fn brow_ink(hair: Vec3) -> Vec3 {
    hair * hair * Vec3::new(0.2, 0.09, 0.08) + Vec3::new(0.016, 0.008, 0.01)
}

#[derive(Clone)]
pub(crate) struct Palette {
    asked: Colors,
    /// If the model is an export, the colours that are in its textures already.
    baked: Option<Colors>,
    /// The model's own plain skin, hair, brows and irises.
    own: [Option<Vec3>; 4],
    /// The skin as drawn.
    pub skin: SkinTone,
}

impl Palette {
    pub fn new(base: &Base, asked: Colors, baked: Option<Colors>) -> Result<Self> {
        let typical = |class, share| Ok(paint::typical(paint::spots(base, class, SPOTS)?, share)) as Result<_>;
        // A face's painted shade and features are darker than its plain skin.
        let skin =
            if base.surfaces_of(|class| class == Class::Face).next().is_some() { Class::Face } else { Class::Body };
        let wanted = [(skin, 0.7), (Class::Hair, 0.5), (Class::Brow, 0.5), (Class::Iris, 0.55)];
        // Each decodes a texture.
        let found =
            Refusal::gather(wanted.par_iter().map(|(class, share)| typical(*class, *share)).collect::<Vec<_>>())?;
        let own @ [skin, ..] = [0, 1, 2, 3].map(|index| found[index]);
        Ok(Self {
            asked,
            baked,
            own,
            skin: asked
                .skin
                .or(baked.and_then(|baked| baked.skin))
                .unwrap_or_else(|| SkinTone::like(skin.unwrap_or(Vec3::ONE).max(Vec3::splat(1e-3)))),
        })
    }

    /// The colours that have been given to the model, now or before it was exported.
    pub fn colors(&self) -> Colors {
        let (asked, baked) = (self.asked, self.baked.unwrap_or_default());
        Colors { skin: asked.skin.or(baked.skin), hair: asked.hair.or(baked.hair), eyes: asked.eyes.or(baked.eyes) }
    }

    /// What multiplies the skin's colour in shade, and in the core of a shadow.
    pub fn skin_shades(&self, numbers: &ClassNumbers) -> [Vec3; 2] {
        let [light, shade, core] = self.skin.0.map(|color| color.max(Vec3::splat(1e-4)));
        [numbers.shade.map_or(shade / light, |tint| tint.0), numbers.core.map_or(core / light, |tint| tint.0)]
    }

    /// The hair as drawn.
    pub fn hair(&self) -> Option<Vec3> {
        self.colors().hair.map(|hair| hair.0).or(self.own[1])
    }

    /// The irises as drawn.
    pub fn irises(&self) -> Option<Vec3> {
        self.colors().eyes.map(|eyes| eyes.0[1]).or(self.own[3])
    }

    /// The dye that makes a brow stand out from the skin, if it is too pale to do so as it is.
    fn brow_contrast(&self) -> Option<Dye> {
        let own =
            self.own[2].filter(|_| self.baked.is_none() || self.asked.hair.is_some() || self.asked.skin.is_some())?;
        let drawn = self.asked.hair.map_or(own, |hair| hair.0 * BROW_OF_HAIR);
        let ratio = luminance(drawn) / luminance(self.skin.0[0]).max(1e-3);
        (0.3..2.5)
            .contains(&ratio)
            .then(|| Dye::Hair { from: luminance(own), to: brow_ink(self.hair().unwrap_or(drawn)) })
    }

    /// The colours of an iris that has none of its own.
    pub fn eyes(&self) -> EyeColor {
        self.colors().eyes.unwrap_or_else(|| EyeColor::like(Color::hex(0x7a4a2a).0))
    }

    /// A surface's colour in the painted look, where brows stand out.
    pub fn painted_albedo(&self, surface: &Surface, material: &Material) -> Albedo {
        let albedo = self.albedo(surface, material);
        Albedo { dye: self.brow_contrast().filter(|_| surface.class == Class::Brow).or(albedo.dye), ..albedo }
    }

    /// A surface's colour, with `material` as an expression leaves it.
    pub fn albedo(&self, surface: &Surface, material: &Material) -> Albedo {
        if surface.color_source == ColorSource::Class {
            let color = match surface.class {
                Class::White | Class::Highlight => Vec3::ONE,
                Class::Iris => self.eyes().0[1],
                Class::Brow => self.hair().map_or(Color::hex(0x4a3230).0, |hair| hair * 0.4),
                Class::Mouth => Color::hex(0x9c4650).0,
                Class::Face | Class::Body => self.skin.0[0],
                _ => Color::hex(0x2a1a20).0,
            };
            return Albedo { own: paint::tinted(color.extend(material.base_color.w), None), dye: None };
        }
        let (factor, map): (Vec4, _) = paint::paint_of(material, surface.color_source);
        let [skin, hair, brow, iris] = self.own;
        let dye = match surface.class {
            class @ (Class::Face | Class::Body) => skin.zip(self.asked.skin).map(|(from, to)| Dye::Skin {
                from,
                to: to.0[0],
                spare_clothes: class == Class::Body,
            }),
            Class::Hair => hair.zip(self.asked.hair).map(|(from, to)| Dye::Hair { from: luminance(from), to: to.0 }),
            Class::Brow => {
                brow.zip(self.asked.hair).map(|(from, to)| Dye::Hair { from: luminance(from), to: to.0 * BROW_OF_HAIR })
            }
            Class::Iris => iris.zip(self.asked.eyes).map(|(from, to)| Dye::Iris { from: luminance(from), to }),
            _ => None,
        };
        Albedo { own: paint::tinted(factor, map), dye }
    }
}
