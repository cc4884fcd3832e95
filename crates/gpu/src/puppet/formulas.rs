//! The puppet's own filter and blending, printed as WGSL.

use tronie_look::{Formula, Script};
use tronie_puppet::draw::texel::{OPAQUE, blend, catmull_rom, filtered, flattened, locate, straightened, with_texel};
use tronie_puppet::rig::Blend;
use tronie_raster::lanes::Real;

enum Function {
    Locate,
    CatmullRom,
    WithTexel,
    Filtered,
    Flattened,
    Straightened,
    Blend(Blend),
}

impl Formula for Function {
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)> {
        let [a, b] = [["a.x", "a.y", "a.z", "a.w"], ["b.x", "b.y", "b.z", "b.w"]].map(|names| names.map(&input));
        let [x, y] = ["x", "y"].map(&input);
        let answer = match self {
            Self::Locate => <[R; 2]>::from(locate(x, y)).into(),
            Self::CatmullRom => catmull_rom(x).into(),
            Self::WithTexel => with_texel(a, b, x).into(),
            Self::Filtered => filtered(a).into(),
            Self::Flattened => flattened([a[0], a[1], a[2]], x).into(),
            Self::Straightened => straightened(a, x).into(),
            Self::Blend(mode) => blend(*mode, a, b).into(),
        };
        vec![("answer", answer)]
    }
}

/// Each function under its own name. `blend` takes a mode's number, and `blend0` is that of [`Blend::Normal`].
pub(super) fn source() -> String {
    let functions = [
        (Function::Locate, "locate", "x: f32, y: f32"),
        (Function::CatmullRom, "catmull_rom", "x: f32"),
        (Function::WithTexel, "with_texel", "a: vec4f, b: vec4f, x: f32"),
        (Function::Filtered, "filtered", "a: vec4f"),
        (Function::Flattened, "flattened", "a: vec3f, x: f32"),
        (Function::Straightened, "straightened", "a: vec4f, x: f32"),
    ];
    let mut source = functions.map(|(function, name, inputs)| Script::of(&function).to_wgsl(name, inputs)).concat();
    let mut choices = String::new();
    for mode in [Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen] {
        let number = mode as u32;
        source += &Script::of(&Function::Blend(mode)).to_wgsl(&format!("blend{number}"), "a: vec4f, b: vec4f");
        choices += &format!("    if mode == {number}u {{ return blend{number}(a, b); }}\n");
    }
    format!(
        "{source}const OPAQUE = {OPAQUE:?}f;\nfn blend(mode: u32, a: vec4f, b: vec4f) -> vec4f {{\n{choices}    return b;\n}}\n"
    )
}
