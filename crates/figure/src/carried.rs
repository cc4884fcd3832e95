//! What an export carries in its `extras`, and the figure that it was made from, found again by that.
//!
//! Everything is found by name, so it holds through tools that reorder a file, and a part that cannot be read is taken
//! to be absent.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tronie_formats::{ColorSlot, Material, Model};
use tronie_look::{Class, EyeColor, HairColor, SkinTone};
use tronie_report::plain_name;

use crate::base::{ColorSource, Surface};
use crate::gear::Borne;
use crate::{Colors, Figure, FigureSpec};

pub(crate) const KEY: &str = "tronie";
/// A tint is divided out again, so it is never less than this.
pub(crate) const LEAST_TINT: f32 = 0.01;

/// The root's part.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Carried {
    /// The class of each material that is a surface.
    pub surfaces: BTreeMap<String, Class>,
    /// What an engine needs to know of each clip that Tronie keyed.
    pub clips: BTreeMap<String, ClipNote>,
    /// The character file's `look`, `hands`, `gear` and `stance`, and its recipes.
    pub tables: Value,
    pub expressions: BTreeMap<String, String>,
    /// The colours that are baked into the surfaces, linear.
    pub skin: Option<[[f32; 3]; 3]>,
    pub hair: Option<[f32; 3]>,
    pub eyes: Option<[[f32; 3]; 3]>,
    pub morph_targets: Names,
    pub vrm_expressions: Names,
    /// The rotation at which each node that was put in a T-pose is bound.
    pub bound_at: BTreeMap<String, [f32; 4]>,
    /// What it holds.
    pub gear: Vec<Borne>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClipNote {
    pub loops: bool,
    /// How far a game should move the figure in one round, for its feet not to slide.
    pub travel_m: [f32; 3],
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Names {
    /// Those that the export added.
    pub added: BTreeSet<String>,
    /// The model's own names for those of its own that gave way to them.
    pub former: BTreeMap<String, String>,
}

impl Carried {
    pub fn into_extras(self, colors: Colors) -> Value {
        let three = |colors: [Vec3; 3]| colors.map(Vec3::into);
        let (skin, eyes) = (colors.skin.map(|skin| three(skin.0)), colors.eyes.map(|eyes| three(eyes.0)));
        json!({ KEY: Self { skin, hair: colors.hair.map(|hair| hair.0.into()), eyes, ..self } })
    }
}

/// A surface's row of the table, on its material.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Row {
    pub class: Class,
    pub painted_shading: bool,
    pub color_source: ColorSource,
    /// The number of its first piece, from which each lock of hair takes its pattern.
    pub first_piece: u16,
    /// It is a weapon or a shield.
    #[serde(default)]
    pub is_gear: bool,
    /// Its place in Tronie's order of drawing, which MToon has too few numbers for.
    queue: i32,
    /// What its colour has been multiplied by, for the light of the painted look.
    pub tint: [f32; 3],
}

impl Row {
    pub fn of(material: &Material) -> Option<Self> {
        Self::deserialize(material.extras.get(KEY)?).ok()
    }
}

/// The extras of a surface's material.
pub(crate) fn row(figure: &Figure, surface: &Surface, tint: Vec3) -> Value {
    let base = &figure.base;
    let is_drawn = surface.class == Class::Iris && surface.color_source == ColorSource::Class;
    let pieces = base.vertices.pieces[surface.vertices.clone()].iter();
    json!({ KEY: Row {
        class: surface.class,
        painted_shading: surface.painted_shading,
        // Every colour is now where engines look for it, but the look draws an iris more finely than its picture.
        color_source: if is_drawn { ColorSource::Class } else { ColorSource::Base },
        first_piece: pieces.min().map_or(0, |piece| *piece as u16),
        is_gear: figure.gear_materials.contains(&surface.material),
        queue: base.materials[surface.material].queue,
        tint: tint.into(),
    } })
}

/// The extras of an overlay's material.
pub(crate) fn overlay(name: &str) -> Value {
    json!({ KEY: { "overlay": name } })
}

/// What a figure keeps of the files that it came from, to pass on in an export.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub copyright: String,
    pub quantized: bool,
    pub tables: Value,
    pub expressions: BTreeMap<String, String>,
    /// If the model is an export, the colours that are in its textures already.
    pub baked: Option<Colors>,
    /// If it is the export of an armed figure, and is not armed anew, what it holds.
    pub gear: Vec<Borne>,
}

/// Takes from a model all that an export added, and lays `spec` over the settings that it was exported with.
pub(crate) fn restore(model: &mut Model, spec: &FigureSpec) -> (FigureSpec, Origin) {
    let (mut spec, mut baked, mut gear) = (spec.clone(), None, Vec::new());
    restore_materials(model);
    let is_overlay = |material: usize| model.materials[material].extras[KEY].get("overlay").is_some();
    model.meshes.iter_mut().for_each(|mesh| mesh.primitives.retain(|primitive| !is_overlay(primitive.material)));
    for vertices in model.vertices.iter_mut().filter(|vertices| !vertices.authored_normals.is_empty()) {
        vertices.normals = std::mem::take(&mut vertices.authored_normals);
    }
    if let Some(carried) = model.extras.get(KEY).and_then(|carried| Carried::deserialize(carried).ok()) {
        restore_names(model, &carried);
        for node in &mut model.nodes {
            let bound = carried.bound_at.get(&node.name).and_then(|turn| Vec4::from(*turn).try_normalize());
            node.rotation = bound.map_or(node.rotation, Quat::from_vec4);
        }
        let color = |color: [f32; 3]| Vec3::from(color).clamp(Vec3::ZERO, Vec3::ONE);
        baked = Some(Colors {
            skin: carried.skin.map(|skin| SkinTone(skin.map(color))),
            hair: carried.hair.map(|hair| HairColor(color(hair))),
            eyes: carried.eyes.map(|eyes| EyeColor(eyes.map(color))),
        });
        let keeps_gear = spec.gear.left.is_none() && spec.gear.right.is_none() && !carried.gear.is_empty();
        let keeps_stance = spec.stance == Default::default();
        let kept = [("look", true), ("hands", true), ("gear", keeps_gear), ("stance", keeps_stance)];
        let kept = kept.into_iter().filter_map(|(key, is_kept)| is_kept.then_some(key));
        spec.tables = laid_over(kept.map(|key| (key, carried.tables[key].clone())).collect(), spec.tables);
        if keeps_stance {
            spec.stance = Deserialize::deserialize(&spec.tables["stance"]).unwrap_or(spec.stance);
        }
        if keeps_gear {
            (spec.gear, gear) = (Deserialize::deserialize(&spec.tables["gear"]).unwrap_or(spec.gear), carried.gear);
        }
        spec.look = Deserialize::deserialize(&spec.tables["look"]).unwrap_or(spec.look);
        spec.hands = Deserialize::deserialize(&spec.tables["hands"]).unwrap_or(spec.hands);
        let own: BTreeSet<String> = spec.expressions.keys().map(|name| plain_name(name)).collect();
        spec.expressions.extend(carried.expressions.into_iter().filter(|(name, _)| !own.contains(&plain_name(name))));
    }
    let (tables, expressions) = (spec.tables.clone(), spec.expressions.clone());
    (spec, Origin { copyright: model.copyright.clone(), quantized: model.quantized, tables, expressions, baked, gear })
}

fn restore_materials(model: &mut Model) {
    let mut tints = vec![Vec4::ONE; model.materials.len()];
    for (material, tint) in model.materials.iter_mut().zip(&mut tints) {
        if let Some(row) = Row::of(material) {
            *tint = Vec3::from(row.tint).clamp(Vec3::splat(LEAST_TINT), Vec3::ONE).extend(1.0);
            (material.base_color, material.queue) = ((material.base_color / *tint).min(Vec4::ONE), row.queue);
        }
    }
    let binds = model.avatar.iter_mut().flat_map(|avatar| &mut avatar.expressions).flat_map(|each| &mut each.colors);
    binds.filter(|bind| bind.slot == ColorSlot::Base).for_each(|bind| bind.target /= tints[bind.material]);
}

fn restore_names(model: &mut Model, Carried { morph_targets, vrm_expressions, .. }: &Carried) {
    let restore = |name: &mut String, names: &Names| {
        names.former.get(name).into_iter().for_each(|former| name.clone_from(former))
    };
    // Added targets come last, so the others keep the indices by which binds and clips name them.
    for mesh in &mut model.meshes {
        let own = mesh.shape_names.iter().rposition(|name| !morph_targets.added.contains(name));
        mesh.shape_names.truncate(own.map_or(0, |last| last + 1));
        mesh.shape_names.iter_mut().for_each(|name| restore(name, morph_targets));
    }
    if let Some(avatar) = &mut model.avatar {
        avatar.expressions.retain(|expression| !vrm_expressions.added.contains(&expression.name));
        avatar.expressions.iter_mut().for_each(|expression| restore(&mut expression.name, vrm_expressions));
    }
}

/// Tables are merged key by key, and any other value replaces the one below.
fn laid_over(below: Value, above: Value) -> Value {
    match (below, above) {
        (Value::Object(mut below), Value::Object(above)) => {
            for (key, value) in above {
                let covered = below.remove(&key).unwrap_or_default();
                below.insert(key, laid_over(covered, value));
            }
            below.into()
        }
        (below, Value::Null) => below,
        (_, above) => above,
    }
}
