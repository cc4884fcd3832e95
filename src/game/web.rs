//! The module for three.js and for eyes, with the part of it that is printed from the Rust that draws, and example pages.

use serde_json::json;
use tronie_figure::frame_script;
use tronie_look::{Graph, Ink, MAX_INK_PX};

use super::{Text, shared};
use crate::{Choice, Kind};

/// Each file of the module that is written by hand: its name, its source and its types.
macro_rules! modules {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../web/", $name, ".js")), include_str!(concat!("../../web/types/", $name, ".d.ts")))),*]
    };
}

/// Widths of line are tried in this many steps, to find where the pass that draws them must read farther.
const WIDTHS: u16 = 400;

/// All but the model, whose file has the name `model`.
pub(super) fn files(name: &str, kind: Kind, model: &str) -> Vec<Text> {
    let example =
        if kind == Kind::Eye { include_str!("../../web/eye/index.html") } else { include_str!("../../web/index.html") };
    let mut texts = vec![
        ("index.html".to_owned(), page(example, &[("name", name), ("kind", kind.name()), ("model", model)])),
        ("tronie/package.json".to_owned(), include_str!("../../web/package.json").to_owned()),
        shared("printed.js", "//", &printed()),
        shared("example.js", "//", include_str!("../../web/example.js")),
        shared("eye/example.js", "//", include_str!("../../web/eye/example.js")),
    ];
    let for_three = modules!("tronie" "actor" "figure" "glsl" "likeness" "painter" "puppet");
    for (name, source, types) in for_three.into_iter().chain(modules!("eye/index" "eye/bake" "eye/life" "eye/runner")) {
        texts.extend([shared(&format!("{name}.js"), "//", source), shared(&format!("types/{name}.d.ts"), "//", types)]);
    }
    texts
}

/// An example page, with a text for each `{{key}}`. Braces are escaped too, so that no text is taken for a key.
fn page(example: &str, texts: &[(&str, &str)]) -> String {
    let escaped = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' | '{' | '}' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    texts.iter().fold(example.to_owned(), |page, (key, text)| {
        page.replace(&["{{", key, "}}"].concat(), &text.chars().map(escaped).collect::<String>())
    })
}

fn printed() -> String {
    let ink = |widest_px| Ink { jump_m: 1.0, widest_px };
    let inks: Vec<_> = (1..=WIDTHS).map(|step| ink(MAX_INK_PX * f32::from(step) / f32::from(WIDTHS))).collect();
    let stroke = |alike: &[Ink]| {
        let (widest_px, pass) = (alike[alike.len() - 1].widest_px, alike[0].stroke());
        json!({ "widest_px": widest_px, "reach_px": pass.reach_px, "source": Graph::of_pass(&pass).simplified().to_glsl() })
    };
    let strokes = json!(inks.chunk_by(|a, b| a.stroke() == b.stroke()).map(stroke).collect::<Vec<_>>());
    let fit = json!({ "least_fold": Ink::LEAST_FOLD, "source": Graph::of_pass(&inks[0]).simplified().to_glsl() });
    let (version, frame) = (json!(env!("CARGO_PKG_VERSION")), frame_script().to_javascript("frame"));
    format!(
        "export const VERSION = {version};\n\n{frame}\nexport const INK = {fit};\n\nexport const STROKES = {strokes};\n"
    )
}
