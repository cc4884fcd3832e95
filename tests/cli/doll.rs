//! A small figure in flat layers, whose every pixel is known.

use tronie::Picture;
use tronie_layers::{Art, Document, Layer, Rect};

use crate::desk::Desk;

pub const SIZE: [u32; 2] = [240, 480];
pub const IRIS: [u8; 3] = [30, 120, 220];
pub const SKIN: [u8; 3] = [250, 215, 190];
pub const LASH: [u8; 3] = [40, 20, 30];

/// A layer that is opaque where `inside` is above 1, and fades out to where it is 0.
pub fn shape(name: &str, [r, g, b]: [u8; 3], inside: impl Fn(f32, f32) -> f32) -> Layer {
    let alpha = |x: u32, y: u32| (inside(x as f32 + 0.5, y as f32 + 0.5).clamp(0.0, 1.0) * 255.0) as u8;
    let pixel = |x, y| if alpha(x, y) > 16 { [r, g, b, alpha(x, y)] } else { [0; 4] };
    Layer::new(name, Art::from(Picture::from_fn(SIZE[0], SIZE[1], pixel)).trimmed())
}

pub fn oval([cx, cy, rx, ry]: [f32; 4]) -> impl Fn(f32, f32) -> f32 {
    move |x, y| (1.0 - ((x - cx) / rx).hypot((y - cy) / ry)) * rx.min(ry)
}

fn block(name: &str, [r, g, b]: [u8; 3], left: i32, top: i32, width: u32, height: u32) -> Layer {
    Layer::new(name, Art::filled(Rect::at(left, top, width, height), [r, g, b, 255]))
}

pub fn layers() -> Vec<Layer> {
    let mut layers = vec![
        shape("back hair", [90, 50, 30], oval([120.0, 105.0, 62.0, 90.0])),
        block("legwear", [70, 70, 90], 100, 260, 40, 190),
        block("footwear", [20, 20, 20], 94, 445, 52, 20),
        block("neck", SKIN, 110, 100, 20, 40),
        shape("bottomwear", [170, 40, 60], |x, y| {
            (30.0 + (y - 215.0) * 0.3 - (x - 120.0).abs()).min(y - 215.0).min(345.0 - y)
        }),
        block("topwear", [240, 240, 250], 88, 130, 64, 95),
        shape("face", SKIN, oval([120.0, 75.0, 42.0, 46.0])),
        block("mouth", [190, 80, 80], 114, 104, 12, 2),
    ];
    for (side, x, arm) in [("r", 101.0, 76.0), ("l", 139.0, 164.0)] {
        let white = oval([x, 80.0, 12.0, 10.0]);
        layers.extend([
            shape(&format!("handwear-{side}"), [200, 200, 230], oval([arm, 205.0, 13.0, 75.0])),
            shape(&format!("eyewhite-{side}"), [255; 3], &white),
            shape(&format!("irides-{side}"), IRIS, oval([x, 80.0, 7.0, 9.0])),
            shape(&format!("eyelash-{side}"), LASH, |x, y| (white(x, y) + 3.0).min(1.5 - white(x, y)).min(78.0 - y)),
            block(&format!("eyebrow-{side}"), [90, 50, 30], x as i32 - 10, 58, 20, 3),
        ]);
    }
    layers.push(shape("front hair", [120, 70, 40], |x, y| oval([120.0, 62.0, 48.0, 42.0])(x, y).min(54.0 - y)));
    layers
}

pub fn document(layers: Vec<Layer>) -> Document {
    Document { width: SIZE[0], height: SIZE[1], layers, ..Document::default() }
}

impl Desk {
    /// A desk with the doll on it as `doll.psd`.
    pub fn with_doll() -> Self {
        let desk = Self::new();
        desk.write("doll.psd", document(layers()).to_psd());
        desk
    }

    /// Writes `a.toml`: the doll, with more keys.
    pub fn write_puppet(&self, keys: &str) {
        self.write("a.toml", format!("kind = 'puppet'\nlayers = 'doll.psd'\n{keys}"));
    }

    /// A picture of a puppet's canvas, pixel for pixel.
    #[track_caller]
    pub fn canvas(&self, arguments: &str) -> Picture {
        self.json(&format!("draw {arguments} --frame canvas -o canvas.png"));
        self.picture("canvas.png")
    }
}
