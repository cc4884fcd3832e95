//! Materials in the terms of glTF and MToon 1.0, to which VRM 0.x is converted. All colours are linear.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use tronie_raster::{Sampler, Texture};

/// How a surface is coloured.
#[derive(Clone, Debug)]
pub struct Material {
    /// May be empty.
    pub name: String,
    /// Multiplies the base texture.
    pub base_color: Vec4,
    /// sRGB, with alpha.
    pub base_map: Option<Map>,
    /// Multiplies the emission texture; includes any emissive strength.
    pub emission: Vec3,
    /// sRGB.
    pub emission_map: Option<Map>,
    /// Linear, in tangent space.
    pub normal_map: Option<Map>,
    /// Scales the normal map's x and y.
    pub normal_scale: f32,
    /// glTF's factor, which is 1 where an exporter says nothing.
    pub metallic: f32,
    /// glTF's factor.
    pub roughness: f32,
    /// Linear: roughness in green, metalness in blue.
    pub metallic_roughness_map: Option<Map>,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// The sides that are drawn.
    pub sides: Sides,
    /// Light does not change it. False where MToon is present, since that wins.
    pub unlit: bool,
    /// Blended surfaces are drawn in rising order of this, on Unity's scale: 3000 unless the file says otherwise.
    pub queue: i32,
    /// Toon shading.
    pub mtoon: Option<MToon>,
    /// What the file's writer added for its own use, or null.
    pub extras: serde_json::Value,
}

impl Default for Material {
    /// Matte white.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec4::ONE,
            base_map: None,
            emission: Vec3::ZERO,
            emission_map: None,
            normal_map: None,
            normal_scale: 1.0,
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_map: None,
            alpha: AlphaMode::Opaque,
            sides: Sides::Front,
            unlit: false,
            queue: 3000,
            mtoon: None,
            extras: serde_json::Value::Null,
        }
    }
}

/// A texture, and how it lies on a surface.
#[derive(Clone, Debug)]
pub struct Map {
    /// Shared by every map of the same image.
    pub texture: Arc<Texture>,
    /// Wrapping and filtering.
    pub sampler: Sampler,
    /// Which set of texture coordinates. A mesh that wears the material may lack that set.
    pub uv_set: usize,
    /// Applied last.
    pub offset: Vec2,
    /// As `KHR_texture_transform` defines it.
    pub rotation_rad: f32,
    /// Applied first.
    pub scale: Vec2,
}

impl Map {
    /// The texture, repeating, on the first set of coordinates as they are.
    pub fn new(texture: Arc<Texture>) -> Self {
        Self {
            texture,
            sampler: Sampler::default(),
            uv_set: 0,
            offset: Vec2::ZERO,
            rotation_rad: 0.0,
            scale: Vec2::ONE,
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// The surface is cut away where alpha is below this.
    Mask(f32),
    /// The surface is laid over what is behind it.
    Blend,
}

/// The sides of a triangle that are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// The anticlockwise side.
    Front,
    /// The other side, which only VRM 0.x can ask for.
    Back,
    /// Both.
    Both,
}

/// `VRMC_materials_mtoon`.
#[derive(Clone, Debug)]
pub struct MToon {
    /// Multiplies the shade texture.
    pub shade_color: Vec3,
    /// sRGB.
    pub shade_map: Option<Map>,
    /// Added to N·L.
    pub shift: f32,
    /// Linear: red, times `shift_map_scale`, is added too.
    pub shift_map: Option<Map>,
    /// Scales the shift texture.
    pub shift_map_scale: f32,
    /// 1 is a hard edge between light and shade.
    pub toony: f32,
    /// Multiplies the matcap.
    pub matcap_color: Vec3,
    /// sRGB, added.
    pub matcap_map: Option<Map>,
    /// The parametric rim.
    pub rim_color: Vec3,
    /// Its Fresnel power.
    pub rim_power: f32,
    /// Its lift.
    pub rim_lift: f32,
    /// sRGB: multiplies rim and matcap.
    pub rim_map: Option<Map>,
    /// The author's outline.
    pub outline: Outline,
    /// Linear: green multiplies the outline's width.
    pub outline_width_map: Option<Map>,
    /// The outline's colour.
    pub outline_color: Vec3,
    /// How far the lit colour multiplies the outline's.
    pub outline_lighting_mix: f32,
    /// Texture coordinates a second.
    pub uv_scroll: Vec2,
    /// Radians a second, about the texture's centre.
    pub uv_spin: f32,
    /// Linear: blue multiplies scroll and spin.
    pub uv_animation_map: Option<Map>,
}

impl Default for MToon {
    /// The specification's defaults.
    fn default() -> Self {
        Self {
            shade_color: Vec3::ONE,
            shade_map: None,
            shift: 0.0,
            shift_map: None,
            shift_map_scale: 1.0,
            toony: 0.9,
            matcap_color: Vec3::ONE,
            matcap_map: None,
            rim_color: Vec3::ZERO,
            rim_power: 5.0,
            rim_lift: 0.0,
            rim_map: None,
            outline: Outline::None,
            outline_width_map: None,
            outline_color: Vec3::ZERO,
            outline_lighting_mix: 1.0,
            uv_scroll: Vec2::ZERO,
            uv_spin: 0.0,
            uv_animation_map: None,
        }
    }
}

/// The width of MToon's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// No outline.
    None,
    /// Metres.
    World(f32),
    /// A fraction of the picture's height.
    Screen(f32),
}
