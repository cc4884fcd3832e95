//! An eye for a page, and the shaders of its passes for Godot.

use std::collections::BTreeMap;

use serde_json::json;
use tronie_eye::plan::{Input, Pass, Texels};
use tronie_eye::{Era, Eye, Plan, Take};
use tronie_raster::Wrap;

use super::{SIGNATURE, Text, godot};

/// The pictures that a page can draw: wide, square and upright, each from an icon's size to a screen's.
const SIZES: [[u32; 2]; 7] = [[240, 150], [480, 300], [960, 600], [1440, 900], [320, 320], [720, 720], [720, 1280]];

/// The file that `web/eye` loads.
pub(super) fn baked(eye: &Eye) -> Vec<u8> {
    eye.bake(&SIZES)
}

/// The shader of each pass, and a table of the passes of the plain eye and of each era, in their order.
pub(super) fn godot_files(stem: &str, eye: &Eye) -> Vec<Text> {
    let mut shaders = BTreeMap::new();
    let mut row = |plan: &Plan, pass: &Pass| {
        let repeats = |input: &Input| matches!(&plan.images[input.image].texels, Texels::Map(map) if map.sampler.wrap.contains(&Wrap::Repeat));
        let source = pass.program.to_godot(&pass.output, &pass.inputs.iter().map(repeats).collect::<Vec<_>>());
        let (path, text) = godot::shader_file("eye", &source);
        shaders.insert(path.clone(), text);
        let inputs: Vec<_> = pass.inputs.iter().map(|input| plan.images[input.image].name).collect();
        json!({ "name": pass.name, "shader": path, "reads": inputs, "writes": plan.images[pass.output.target].name })
    };
    let passes = |era: Option<Era>| {
        let mut take = Take::new(480, 300);
        // Half way there, an era has the pass that brings it.
        take.moment.era = era.map(|era| (era, 0.5));
        let plan = eye.plan(&tronie_motion::face::Expression::default(), &take);
        (era.map_or("plain", Era::year), plan.passes.iter().map(|pass| row(&plan, pass)).collect::<Vec<_>>())
    };
    let passes: BTreeMap<_, _> = [None].into_iter().chain(Era::ALL.map(Some)).map(passes).collect();
    let table = json!({ "about": SIGNATURE, "passes": passes });
    [(format!("{stem}.passes.json"), format!("{table}\n"))].into_iter().chain(shaders).collect()
}
