//! A surface's material in each look, recorded so that it reads the colours that the export has baked.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use glam::{Affine2, Vec3, Vec4};
use serde::Serialize;
use tronie_formats::{AlphaMode, Map, Material, png_bytes, texture_extension};
use tronie_look::materials::{Albedo, Tinted, Toon, ToonInk};
use tronie_look::{Graph, Live, Look, Point, Screen, Shaded, Shader, TextureMap};
use tronie_raster::lanes::Real;
use tronie_raster::{Encoding, Wrap};
use tronie_report::Result;

use super::{Engine, LiveLook};
use crate::base::Surface;
use crate::carried::Row;
use crate::looks::{View, painted_shader, toon_material};
use crate::paint;

/// One shader with its numbers.
#[derive(Clone, Debug, Serialize)]
pub struct LiveCoat {
    /// Its index.
    pub shader: usize,
    /// Its uniforms.
    pub numbers: Vec<f32>,
    /// Each texture that it reads.
    pub maps: Vec<LiveSlot>,
    /// Those textures repeat.
    pub repeats: bool,
}

/// Where an engine finds a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LiveSlot {
    /// It is the material's colour.
    Base,
    /// It is its emission.
    Emission,
    /// It is at this index of [`LiveLook::maps`].
    #[serde(untagged)]
    Own(usize),
}

/// A texture for which an engine's own materials have no place, such as a matcap.
#[derive(Clone, Debug, Serialize)]
pub struct LiveMap {
    /// A PNG or a JPEG, in base 64.
    pub file: String,
    /// It is sRGB, and not data.
    pub is_color: bool,
    /// Along u and along v: `repeat`, `clamp` or `mirror`.
    pub wrap: [&'static str; 2],
}

impl LiveMap {
    pub(super) fn of(TextureMap { texture, sampler, encoding, .. }: &TextureMap) -> Result<Self> {
        let file = match texture.file().filter(|_| texture_extension(texture).is_none()) {
            Some(file) => BASE64_STANDARD.encode(file),
            None => BASE64_STANDARD.encode(png_bytes(texture.picture()?)),
        };
        let wrap = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => "repeat",
            Wrap::Clamp => "clamp",
            Wrap::Mirror => "mirror",
        });
        Ok(Self { file, is_color: *encoding == Encoding::Srgb, wrap })
    }
}

impl LiveLook {
    pub(super) fn coat(&mut self, engine: Engine, graph: &Graph, material: &Material) -> LiveCoat {
        let graph = graph.simplified();
        let source = if engine == Engine::Web { graph.to_glsl() } else { graph.to_godot() };
        let [base, emission] =
            [&material.base_map, &material.emission_map].map(|map| tinted(engine, Vec4::ONE, map.as_ref()).map);
        let slot = |map: &TextureMap| match Some(map) {
            map if map == base.as_ref() => LiveSlot::Base,
            map if map == emission.as_ref() => LiveSlot::Emission,
            // The shader places it.
            _ => {
                LiveSlot::Own(place_in(&mut self.textures, TextureMap { transform: Affine2::IDENTITY, ..map.clone() }))
            }
        };
        let maps = graph.textures.iter().map(slot).collect();
        let repeats = graph.textures.iter().any(|map| map.sampler.wrap != [Wrap::Clamp; 2]);
        LiveCoat { shader: place_in(&mut self.shaders, source), numbers: graph.numbers(), maps, repeats }
    }
}

/// The index of something in a list, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// A colour of a material as a shader reads it. On the web expressions change the material's own factor and the placing
/// of its textures, so the module applies those.
fn tinted(engine: Engine, factor: Vec4, map: Option<&Map>) -> Tinted {
    let mut tinted = paint::tinted(factor, map);
    tinted.map.iter_mut().filter(|_| engine == Engine::Web).for_each(|map| map.transform = Affine2::IDENTITY);
    tinted
}

/// A material's colour, divided by what it was multiplied by for other shading.
pub(super) fn albedo(engine: Engine, material: &Material, tint: Vec4) -> Albedo {
    let factor = if engine == Engine::Web { Vec4::ONE } else { material.base_color };
    Albedo { own: tinted(engine, factor / tint, material.base_map.as_ref()), dye: None }
}

pub(super) fn recorded(engine: Engine, shader: &dyn Shader) -> Graph {
    if engine == Engine::Web { shader.record() } else { shader.record_alone() }
}

/// The width of a surface's outline against one of 5 mm.
pub(super) fn ink(view: &View<'_>, surface: &Surface) -> f32 {
    let own = &view.figure.base.materials[surface.material];
    match view.shot.look {
        Look::Clay => 0.0,
        Look::Toon if toon_material(view, surface, own).ink.width_px == 0.0 => 0.0,
        look => view.figure.style.of(surface.class, look).outline_mm / 5.0,
    }
}

/// A surface's drawing from its exported material, after that of a brow's light edge if it has one.
pub(super) fn graphs(view: &View<'_>, engine: Engine, surface: &Surface, material: &Material) -> Vec<Graph> {
    let tint = Row::of(material).map_or(Vec3::ONE, |row| row.tint.into());
    let albedo = albedo(engine, material, tint.extend(1.0));
    match view.shot.look {
        Look::Painted => {
            let glows = material.emission != Vec3::ZERO;
            let emission = glows.then(|| tinted(engine, material.emission.extend(1.0), material.emission_map.as_ref()));
            let edge = view.brow_edge(surface.class, &albedo).filter(|_| engine == Engine::Web);
            let own = recorded(engine, &*painted_shader(view, surface, albedo, emission));
            edge.iter().map(|edge| recorded(engine, edge)).chain([own]).collect()
        }
        Look::Toon => {
            let toon = LiveToon::new(view, surface, albedo);
            vec![if engine == Engine::Web { Graph::of_material(&toon) } else { Graph::of_material_alone(&toon) }]
        }
        Look::Clay => {
            let cutout = (material.alpha != AlphaMode::Opaque).then_some(albedo.own);
            vec![recorded(engine, &view.clay(surface.class, cutout))]
        }
    }
}

/// A toon material whose outline's width is a share of the view's.
struct LiveToon(Toon);

impl LiveToon {
    /// The shade keeps its ratio to the lit colour, in which any dye is now baked.
    fn new(view: &View<'_>, surface: &Surface, lit: Albedo) -> Self {
        let own = toon_material(view, surface, &view.figure.base.materials[surface.material]);
        let (ratio, is_dyed) = (own.shade.factor / own.lit.own.factor.max(Vec4::splat(1e-4)), own.lit.dye.is_some());
        let shade = Tinted {
            factor: lit.own.factor * if is_dyed { ratio.min(Vec4::ONE) } else { ratio },
            map: if is_dyed || own.shade.map == own.lit.own.map { &lit.own.map } else { &own.shade.map }.clone(),
        };
        Self(Toon { lit, shade, ink: ToonInk { width_px: ink(view, surface), ..own.ink }, ..own })
    }
}

impl tronie_look::Material for LiveToon {
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let mut shaded = tronie_look::Material::shade(&self.0, screen, point);
        shaded.pen[3] = (shaded.pen[3] * screen.live(Live::InkPx, 1.0)).min(1.0);
        shaded
    }
}
