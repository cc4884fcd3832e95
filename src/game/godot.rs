//! A figure's shaders and table for Godot 4, and the scripts that apply them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::json;
use tronie_figure::{LiveLook, LiveSlot, LiveSurface, frame_script};
use tronie_look::{Class, MAX_INK_PX};

use super::{SIGNATURE, Text, shared};

/// A file of `godot/`, with the sign that starts a comment in it.
macro_rules! copied {
    ($($name:literal $comment:literal)*) => {
        [$(shared($name, $comment, include_str!(concat!("../../godot/", $name)))),*]
    };
}

/// A shader at a path that comes from its text, so that characters share it.
pub(super) fn shader_file(kind: &str, source: &str) -> Text {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    shared(&format!("shaders/{kind}_{:016x}.gdshader", hasher.finish()), "//", source)
}

/// Shaders by their paths.
#[derive(Default)]
struct Shaders(BTreeMap<String, String>);

impl Shaders {
    fn add(&mut self, look: &LiveLook, surface: &LiveSurface, is_hull: bool) -> String {
        let (coat, blends) = (&surface.coats[0], surface.queue.is_some() && !is_hull);
        let is_solid = surface.solid_from.is_some();
        let culled = match (is_hull, surface.faces) {
            (true, _) => "cull_front",
            (false, "front") => "cull_back",
            _ => "cull_disabled",
        };
        let depth = if blends && is_solid { ", depth_prepass_alpha" } else { "" };
        let switches = [
            ("HULL", is_hull),
            ("HAIR", is_hull && surface.class == Class::Hair as u8),
            ("BLENDS", blends),
            ("CUT", !blends && surface.solid_from > Some(0.0)),
            ("TURNS_ON_THE_BACK", surface.faces == "both" && !is_hull),
        ];
        let defines: Vec<_> =
            switches.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| format!("#define {name}\n")).collect();
        let sampler = |(index, slot): (usize, &LiveSlot)| {
            let is_color = !matches!(slot, LiveSlot::Own(map) if !look.maps[*map].is_color);
            let (hint, decode) = if is_color { ("source_color, ", "to_linear") } else { ("", "") };
            let repeat = if coat.repeats { "enable" } else { "disable" };
            format!(
                "uniform sampler2D map{index} : {hint}filter_linear_mipmap, repeat_{repeat};\n\
                 vec4 texel{index}(vec2 at, vec2 x, vec2 y) {{ return {decode}(textureGrad(map{index}, at, x * SHARP, y * SHARP)); }}\n"
            )
        };
        let source = format!(
            "shader_type spatial;\nrender_mode unshaded, {culled}{depth};\n\n#define MAX_INK_PX {MAX_INK_PX:?}\n{}\
             #include \"../inputs.gdshaderinc\"\n\n{}{}\n#include \"../stages.gdshaderinc\"\n",
            defines.concat(),
            coat.maps.iter().enumerate().map(sampler).collect::<String>(),
            look.shaders[coat.shader],
        );
        let (path, text) = shader_file(if is_hull { "hull" } else { "surface" }, &source);
        self.0.insert(path.clone(), text);
        path
    }
}

/// All but the GLB, whose name has this stem.
pub(super) fn files(stem: &str, look: &LiveLook) -> Vec<Text> {
    let queues: BTreeSet<_> = look.surfaces.values().filter_map(|surface| surface.queue).collect();
    let mut shaders = Shaders::default();
    let mut row = |surface: &LiveSurface| {
        let is_outlined = surface.ink > 0.0 && surface.solid_from.is_some();
        let priority = surface.queue.map_or(0, |queue| queues.range(..queue).count().min(i8::MAX as usize));
        json!({
            "shader": shaders.add(look, surface, false),
            "hull": is_outlined.then(|| shaders.add(look, surface, true)),
            "numbers": surface.coats[0].numbers,
            "maps": surface.coats[0].maps,
            "solid_from": surface.solid_from.unwrap_or_default(),
            "priority": priority,
        })
    };
    let surfaces: BTreeMap<_, _> = look.surfaces.iter().map(|(name, each)| (name, row(each))).collect();
    let table = json!({ "about": SIGNATURE, "figure": look.figure, "surfaces": surfaces, "maps": look.maps });
    let frame = format!("extends RefCounted\n\n\n{}", frame_script().to_gdscript("frame"));

    let mut texts = vec![(format!("{stem}.look.json"), format!("{table}\n")), shared("frame.gd", "#", &frame)];
    texts.extend(copied!("import.gd" "#" "look.gd" "#" "figure.gd" "#"));
    texts.extend(copied!("inputs.gdshaderinc" "//" "stages.gdshaderinc" "//"));
    texts.extend(shaders.0);
    texts
}
