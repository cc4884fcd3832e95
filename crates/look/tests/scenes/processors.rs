//! Shading that is written once serves every instruction set, and prints as a valid GPU shader.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use tronie_look::{Class, Graph, Ink, MAX_INK_PX, Renderer};
use tronie_raster::Isa;

use crate::catalogue::variants;
use crate::stage::*;

/// The least that a host must bring.
fn host(graph: &Graph) -> String {
    let texel =
        |index| format!("fn texel{index}(at: vec2f, x: vec2f, y: vec2f) -> vec4f {{ return vec4f(at, x + y); }}");
    let written = |plane| format!("fn written{plane}(offset: vec2f) -> vec4f {{ return offset.xyxy; }}");
    let mut lines = vec![
        format!("var<private> numbers: array<vec4f, {}>;", graph.numbers().len() / 4),
        "fn keys_at(offset: vec2f) -> vec4u { return vec4u(offset.xyxy); }".to_owned(),
        "fn seen_in(key: u32) -> vec3f { return vec3f(f32(key)); }".to_owned(),
    ];
    lines.extend((0..graph.textures.len()).map(texel).chain(["Color", "Pen", "Line", "LineColor"].map(written)));
    lines.join("\n")
}

fn assert_valid(name: &str, graph: &Graph) {
    let source = graph.to_wgsl() + &host(graph);
    let module = naga::front::wgsl::parse_str(&source);
    let module = module.unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
    if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        panic!("{name}: {}", error.emit_to_string(&source));
    }
    assert!(module.functions.iter().any(|(_, function)| function.name.as_deref() == Some("shade")), "{name}");
    assert!(graph.uniforms.iter().all(|value| value.is_finite()), "{name}");
}

#[test]
fn every_material_prints_as_valid_wgsl() {
    for (name, _, shader) in variants() {
        assert_valid(&name, &shader.record().simplified());
    }
}

#[test]
fn both_ink_passes_print_as_valid_wgsl_at_every_width() {
    for widest_px in [0.5, 2.0, 3.0, MAX_INK_PX] {
        let ink = Ink { jump_m: 0.01, widest_px };
        assert_valid("ink", &Graph::of_pass(&ink));
        assert_valid("stroke", &Graph::of_pass(&ink.stroke()));
    }
}

#[test]
fn a_colour_is_a_uniform_and_no_part_of_the_source() {
    let [red, blue] = [RED, BLUE].map(|color| Graph::of_material(&flat(color)));
    assert_eq!(red.to_wgsl(), blue.to_wgsl());
    assert_ne!(red.uniforms, blue.uniforms);
}

/// With `tronie-raster/scalar`, the first is the scalar path.
#[test]
fn every_instruction_set_draws_every_material_within_a_level_of_the_first() {
    for (index, (name, class, shader)) in variants().into_iter().enumerate() {
        let ball = formed(Mesh::ball(20.0).shaded_by(shader), |form| form.class = class);
        let caster = Mesh::ball(7.0).at(-9.0, 10.0, 30.0).with(|vertex| vertex.piece = 1).part(flat(BLUE));
        let veil = layer(Mesh::square(14.0).at(10.3, -9.6, 40.0), RED.with_w(0.4), 0);
        let scene = inked(scene(47, [ball, formed(caster, |form| form.class = Class::Hair), veil]), 2.0);
        let scene = if index % 2 == 0 { scene } else { in_perspective(scene) };
        let mut pictures = Isa::available().into_iter().map(|isa| (isa, Renderer::with_isa(isa).draw(scene.clone())));
        let first = pictures.next().unwrap().1.unwrap();
        assert!(area(&first) > 1200.0, "{name} is not drawn");
        for (isa, picture) in pictures {
            let worst = first.pixels.iter().zip(picture.unwrap().pixels).map(|(a, b)| gap(*a, b)).max();
            assert!(worst <= Some(1), "{name} on {isa:?} is off by {worst:?}");
        }
    }
}
