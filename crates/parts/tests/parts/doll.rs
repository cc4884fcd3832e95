//! A small inked figure, in layers.

use tronie_layers::{Content, Layer};
use tronie_parts::{Art, Assembly, Blend, Document, Edits, Inputs, Rect, Source, assemble};
use tronie_raster::Picture;
use tronie_report::Result;

pub const SKIN: [u8; 3] = [250, 210, 180];
pub const HAIR: [u8; 3] = [60, 90, 190];
pub const SHIRT: [u8; 3] = [200, 50, 60];

/// An ellipse with a dark outline and a soft edge.
pub fn oval([x, y, across, down]: [i32; 4], color: [u8; 3]) -> Art {
    let rect = Rect::at(x - across - 1, y - down - 1, across as u32 * 2 + 2, down as u32 * 2 + 2);
    let picture = Picture::from_fn(rect.width(), rect.height(), |column, row| {
        let [u, v] = [(column as f32 - 0.5) / across as f32 - 1.0, (row as f32 - 0.5) / down as f32 - 1.0];
        let depth = (1.0 - u.hypot(v)) * u.hypot(v) / (u / across as f32).hypot(v / down as f32);
        let [r, g, b] = color.map(|value| (f32::from(value) * (depth - 1.0).clamp(0.2, 1.0)) as u8);
        [r, g, b, ((depth + 0.5).clamp(0.0, 1.0) * 255.0) as u8]
    });
    Art { left: rect.left, top: rect.top, picture }
}

pub fn layer(name: &str, ovals: &[([i32; 4], [u8; 3])]) -> Layer {
    let mut art = Art::clear(Rect::at(0, 0, 200, 320));
    ovals.iter().for_each(|&(shape, color)| art.lay(&oval(shape, color), Blend::Normal, 1.0));
    Layer::new(name, art.trimmed())
}

pub fn canvas(layers: Vec<Layer>) -> Document {
    Document { width: 200, height: 320, layers, ..Document::default() }
}

pub fn doll() -> Document {
    let pair = |name, [x, y, across, down]: [i32; 4], color| {
        layer(name, &[([x, y, across, down], color), ([200 - x, y, across, down], color)])
    };
    canvas(vec![
        layer("back hair", &[([100, 70, 48, 58], [40, 60, 140])]),
        pair("legwear", [82, 250, 13, 60], [90, 90, 100]),
        pair("handwear", [58, 160, 12, 50], [230, 190, 60]),
        layer("topwear", &[([100, 160, 40, 60], SHIRT), ([100, 180, 6, 6], [250, 240, 120])]),
        layer("face", &[([100, 66, 34, 40], SKIN)]),
        pair("eyewhite", [85, 72, 9, 7], [250, 250, 250]),
        pair("irides", [85, 72, 5, 5], [30, 160, 90]),
        layer("front hair", &[([100, 38, 38, 20], HAIR), ([72, 90, 7, 46], HAIR)]),
    ])
}

pub fn art_of<'a>(document: &'a mut Document, name: &str) -> &'a mut Art {
    match &mut document.layers.iter_mut().find(|layer| layer.name == name).unwrap().content {
        Content::Art(art) => art,
        Content::Group { .. } => panic!("{name} is a group"),
    }
}

pub fn painting(document: &Document) -> Picture {
    let mut painting = Art::filled(document.canvas(), [255; 4]);
    painting.lay(&document.composite().into(), Blend::Normal, 1.0);
    painting.picture
}

pub fn inputs(layers: Document, painting: Option<Picture>) -> Inputs {
    Inputs { painting: painting.map(Source::Memory), ..Inputs::new(Source::Memory(layers)) }
}

pub fn parts(layers: Document, painting: Option<Picture>) -> Result<Assembly> {
    assemble(&inputs(layers, painting), &Edits::default())
}

pub fn names(assembly: &Assembly) -> Vec<&str> {
    assembly.parts.iter().map(|part| &*part.name).collect()
}

pub fn place(assembly: &Assembly, name: &str) -> usize {
    names(assembly).iter().position(|own| *own == name).unwrap_or_else(|| panic!("no {name} in {:?}", names(assembly)))
}

pub fn pixel(assembly: &Assembly, name: &str, x: i32, y: i32) -> [u8; 4] {
    assembly.parts[place(assembly, name)].art.at(x, y)
}

pub fn gap(found: [u8; 4], wanted: [u8; 3]) -> u8 {
    (0..3).map(|c| found[c].abs_diff(wanted[c])).fold(255 - found[3], u8::max)
}
