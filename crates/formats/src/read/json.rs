//! The parts of glTF's JSON that are drawn. Anything else is skipped unparsed, so a fault in it does no harm.

use std::collections::BTreeMap;

use serde_json::Value;

use super::number::{Count, Index, Real, Reals};
use super::{constraints, springs, vrm0, vrm1};

/// Declares JSON objects whose properties are camel-cased and may all be absent.
macro_rules! objects {
    ($(struct $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub struct $name { $($(#[$attribute])* pub $field: $type,)* }
    )*};
}
pub(super) use objects;

/// Accessors by attribute name.
pub type Attributes = BTreeMap<String, Index>;

objects! {
    struct Root {
        asset: Asset,
        extensions_required: Vec<String>,
        scene: Index,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        skins: Vec<Skin>,
        meshes: Vec<Mesh>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        animations: Vec<Animation>,
        extensions: RootExtensions,
        extras: Value,
    }
    struct RootExtensions {
        #[serde(rename = "VRM")] vrm0: Option<vrm0::Vrm>,
        #[serde(rename = "VRMC_vrm")] vrm1: Option<vrm1::Vrm>,
        #[serde(rename = "VRMC_springBone")] springs: springs::SpringBone,
    }
    struct Animation { name: Option<String>, }
    struct Asset { version: String, copyright: Value, }

    struct Scene { nodes: Vec<Index>, }
    struct Node {
        name: Option<String>,
        children: Vec<Index>,
        matrix: Option<Reals<16>>,
        translation: Option<Reals<3>>,
        rotation: Option<Reals<4>>,
        scale: Option<Reals<3>>,
        mesh: Index,
        skin: Index,
        weights: Vec<Real>,
        extensions: NodeExtensions,
    }
    struct NodeExtensions {
        #[serde(rename = "KHR_node_visibility")] visibility: Visibility,
        #[serde(rename = "VRMC_node_constraint")] constraint: constraints::NodeConstraint,
    }
    struct Visibility { visible: Option<bool>, }
    struct Skin { joints: Vec<Index>, inverse_bind_matrices: Index, }

    struct Mesh { name: Option<String>, primitives: Vec<Primitive>, weights: Vec<Real>, extras: Value, }
    struct Primitive {
        attributes: Attributes,
        indices: Index,
        material: Index,
        mode: Option<Count>,
        targets: Vec<Target>,
        extras: Value,
        extensions: PrimitiveExtensions,
    }
    struct Target { #[serde(rename = "POSITION")] position: Index, #[serde(rename = "NORMAL")] normal: Index, }
    struct PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco>, }
    struct Draco { buffer_view: Index, attributes: BTreeMap<String, u32>, }

    struct Accessor {
        buffer_view: Index,
        byte_offset: Count,
        component_type: Count,
        normalized: bool,
        count: Count,
        #[serde(rename = "type")] shape: String,
        sparse: Option<Sparse>,
    }
    struct Sparse { count: Count, indices: SparsePart, values: SparsePart, }
    struct SparsePart { buffer_view: Index, byte_offset: Count, component_type: Count, }
    struct View {
        buffer: Index,
        byte_offset: Count,
        byte_length: Count,
        byte_stride: Count,
        extensions: ViewExtensions,
    }
    struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")] meshopt: Option<Meshopt>,
    }
    struct Meshopt {
        buffer: Index,
        byte_offset: Count,
        byte_length: Count,
        byte_stride: Count,
        count: Count,
        mode: String,
        filter: Option<String>,
    }
    struct Buffer { uri: Option<String>, byte_length: Count, extensions: BufferExtensions, }
    struct BufferExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")] meshopt: MeshoptBuffer,
    }
    struct MeshoptBuffer { fallback: bool, }

    struct Material {
        name: Option<String>,
        pbr_metallic_roughness: MetallicRoughness,
        normal_texture: MapInfo,
        emissive_texture: MapInfo,
        emissive_factor: Option<Reals<3>>,
        alpha_mode: Option<String>,
        alpha_cutoff: Option<Real>,
        double_sided: bool,
        extensions: MaterialExtensions,
        extras: Value,
    }
    struct MetallicRoughness {
        base_color_factor: Option<Reals<4>>,
        base_color_texture: MapInfo,
        metallic_factor: Option<Real>,
        roughness_factor: Option<Real>,
        metallic_roughness_texture: MapInfo,
    }
    struct MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<Unlit>,
        #[serde(rename = "KHR_materials_emissive_strength")] strength: EmissiveStrength,
        #[serde(rename = "VRMC_materials_hdr_emissiveMultiplier")] multiplier: EmissiveMultiplier,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossiness: Option<SpecularGlossiness>,
        #[serde(rename = "VRMC_materials_mtoon")] mtoon: Option<Box<MToon>>,
    }
    struct Unlit {}
    struct EmissiveStrength { emissive_strength: Option<Real>, }
    struct EmissiveMultiplier { emissive_multiplier: Option<Real>, }
    struct SpecularGlossiness {
        diffuse_factor: Option<Reals<4>>,
        diffuse_texture: MapInfo,
        glossiness_factor: Option<Real>,
    }
    struct MToon {
        transparent_with_z_write: bool,
        render_queue_offset_number: Real,
        shade_color_factor: Option<Reals<3>>,
        shade_multiply_texture: MapInfo,
        shading_shift_factor: Option<Real>,
        shading_shift_texture: MapInfo,
        shading_toony_factor: Option<Real>,
        matcap_factor: Option<Reals<3>>,
        matcap_texture: MapInfo,
        parametric_rim_color_factor: Option<Reals<3>>,
        parametric_rim_fresnel_power_factor: Option<Real>,
        parametric_rim_lift_factor: Option<Real>,
        rim_multiply_texture: MapInfo,
        outline_width_mode: String,
        outline_width_factor: Real,
        outline_width_multiply_texture: MapInfo,
        outline_color_factor: Option<Reals<3>>,
        outline_lighting_mix_factor: Option<Real>,
        uv_animation_mask_texture: MapInfo,
        uv_animation_scroll_x_speed_factor: Real,
        uv_animation_scroll_y_speed_factor: Real,
        uv_animation_rotation_speed_factor: Real,
    }
    struct TextureInfo { index: Index, tex_coord: Count, scale: Option<Real>, extensions: TextureInfoExtensions, }
    struct TextureInfoExtensions { #[serde(rename = "KHR_texture_transform")] transform: Transform, }
    struct Transform { offset: Option<Reals<2>>, rotation: Real, scale: Option<Reals<2>>, tex_coord: Option<Count>, }

    struct Texture { sampler: Index, source: Index, extensions: TextureExtensions, }
    struct TextureExtensions {
        #[serde(rename = "EXT_texture_webp")] webp: Source,
        #[serde(rename = "KHR_texture_basisu")] basisu: Source,
    }
    struct Source { source: Index, }
    struct Sampler { mag_filter: Count, wrap_s: Count, wrap_t: Count, }
    struct Image { name: Option<String>, uri: Option<String>, buffer_view: Index, }
}

/// A material's use of a texture.
pub type MapInfo = Option<Box<TextureInfo>>;

impl Root {
    /// Takes up the avatar that [`write_glb`](crate::write_glb) left in `extras`, if its indices still hold.
    pub fn adopt_avatar_from_extras(&mut self) {
        let Some(vrm) = self.extras.as_object_mut().and_then(|extras| extras.remove("VRMC_vrm")) else { return };
        let names =
            self.nodes.iter().map(|node| &node.name).chain(self.materials.iter().map(|material| &material.name));
        let holds = vrm["layout"] == crate::write::layout(names.map(|name| name.as_deref().unwrap_or_default()));
        if holds && self.extensions.vrm0.is_none() && self.extensions.vrm1.is_none() {
            self.extensions.vrm1 = serde_json::from_value(vrm).ok();
        }
    }
}

impl Mesh {
    /// Primitives should agree on this; those with fewer targets stay still under the rest.
    pub fn shape_count(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0)
    }
}
