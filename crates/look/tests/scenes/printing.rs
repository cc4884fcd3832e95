//! Graphs made smaller, and printed for games. `oracles/` compiles the printed shaders in Chromium and in Godot.

use std::collections::BTreeSet;
use std::path::Path;

use glam::Vec3;
use tronie_look::materials::painted::{Brush, Hair};
use tronie_look::{Class, Formula, Graph, Script, Shader};
use tronie_raster::lanes::Real;

use crate::catalogue::variants;
use crate::stage::*;

/// It works out one thing twice, one thing from constants, and one thing for nothing.
struct Wasteful;

impl Formula for Wasteful {
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)> {
        let (x, y) = (input("x"), input("y"));
        let (_unused, two) = (x.sqrt(), x.constant(4.0).sqrt());
        vec![("sum", vec![(x * y + y * input("x")) * 1.0 + y * 0.0]), ("way", vec![two, x.if_less(y, -x, -1.5), y])]
    }
}

#[test]
fn constants_are_folded_equal_steps_shared_and_dead_ones_dropped() {
    let script = Script::of(&Wasteful);
    let printed = script.to_javascript("f");
    let statements: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("  const ")).collect();
    assert_eq!(
        statements,
        ["v3 = view.x * view.y;", "v4 = v3 + v3;", "v5 = -view.x;", "v7 = view.x < view.y ? v5 : (-1.5);"]
    );
    assert!(printed.contains(r#"return { "sum": v4, "way": [2.0, v7, view.y] };"#), "{printed}");
    assert!(script.to_gdscript("f").contains("var v7: float = v5 if view.x < view.y else (-1.5)"));
}

#[test]
fn nothing_of_the_view_is_in_a_printed_shader_or_its_numbers_unless_it_is_live() {
    let near = brush(Class::Hair);
    let far = Brush { key: Vec3::X, face_key: Vec3::Y, pixel_m: near.pixel_m * 7.0, ink_px: 0.3, ..near };
    let [near, far] = [near, far].map(|brush| Hair::new(brush, undyed(plain(RED))).record().simplified());
    let source = near.to_glsl();
    assert_eq!(source, far.to_glsl());
    assert_ne!(near.uniforms, far.uniforms);
    for (slot, (near, far)) in near.uniforms.iter().zip(&far.uniforms).enumerate() {
        let is_read = source.contains(&format!("numbers[{}].{}", slot / 4, ["x", "y", "z", "w"][slot % 4]));
        assert!(near == far || !is_read, "slot {slot} is {near} in one view and {far} in another");
    }
}

#[test]
fn every_material_prints_for_games_in_fewer_steps() {
    let (mut glsl, mut godot) = (BTreeSet::new(), BTreeSet::new());
    for (name, _, shader) in variants() {
        let (whole, alone) = (shader.record(), shader.record_alone().simplified().to_godot());
        let small: Graph = whole.simplified();
        assert!(small.step_count() < whole.step_count(), "{name}");
        assert!(!alone.contains("keys_at"), "{name} reads other surfaces");
        // The variants of a material differ mostly in their colour's source, so its longest stands for them all.
        let kind = name.split(' ').next().unwrap_or_default().to_owned();
        glsl.insert((kind.clone(), small.step_count(), small.to_glsl()));
        godot.insert((kind, alone.len(), alone));
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shaders");
    std::fs::create_dir_all(&folder).unwrap();
    for (ending, sources) in [("glsl", glsl), ("gdshaderinc", godot)] {
        for (kind, _, source) in sources {
            std::fs::write(folder.join(format!("{kind}.{ending}")), source).unwrap();
        }
    }
}
