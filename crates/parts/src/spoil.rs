//! Spoiling true layers as See-through does, which gives test inputs with known answers.
//!
//! The painting is centred on a square and scaled down. Each layer is softened, bent by a pixel or so and drifts in
//! colour. Pairs are merged, the far side of a garment is lost into its near side, tips are bitten off, haze and specks
//! are added, and the order is shuffled.

use fastrand::Rng;
use rayon::prelude::*;
use tronie_layers::{Art, Blend, Content, Document, Layer, Rect, Role, Tag};

use crate::color::HALF;
use crate::resample::resample;
use crate::{Fit, measure};

/// How layers are spoiled.
#[derive(Clone, Copy, Debug)]
pub struct Spoiling {
    /// Decides every fault.
    pub seed: u64,
    /// The side of the square canvas.
    pub side: u32,
    /// How far colours drift, out of 255. At 16 the layers are about as far from the painting as See-through's are.
    pub drift: f32,
}

/// A smooth field of values from -1 to 1.
struct Waves([[f32; 3]; 2]);

impl Waves {
    fn new(rng: &mut Rng, length: f32) -> Self {
        Self([(); 2].map(|()| [signed(rng) * 9.0 / length, signed(rng) * 9.0 / length, rng.f32() * 7.0]))
    }

    fn at(&self, x: i32, y: i32) -> f32 {
        self.0.iter().map(|[across, down, phase]| (x as f32 * across + y as f32 * down + phase).sin() / 2.0).sum()
    }
}

fn signed(rng: &mut Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}

impl Spoiling {
    /// Spoils a document of plain layers that lie on the pixels of their painting.
    pub fn spoil(&self, truth: &Document) -> Document {
        let mut rng = Rng::with_seed(self.seed);
        let (longer, canvas) = (truth.width.max(truth.height) as f32, Rect::at(0, 0, self.side, self.side));
        let margin = Fit { scale: 1.0, offset: [truth.width, truth.height].map(|side| (longer - side as f32) / 2.0) };
        let fit = margin.then(Fit::scaling(self.side as f32 / longer));
        let merged: Vec<_> = merged(truth, &mut rng).into_iter().map(|layer| (layer, rng.fork())).collect();
        let spoil = |((name, art, depth), mut rng): ((String, Art, Option<f32>), Rng)| {
            let role = Tag::of(&name).role.unwrap_or(Role::Unknown);
            let mut art = self.repainted(&resample(&art, fit, canvas), role, &mut rng);
            if matches!(role, Role::FrontHair | Role::BackHair | Role::Headwear | Role::Handwear) && rng.bool() {
                self.bite(&mut art, &mut rng);
            }
            Layer {
                depth: depth.map(|depth| depth + signed(&mut rng) * 0.03),
                ..Layer::new(name, hazy(&art, canvas, &mut rng))
            }
        };
        let mut layers: Vec<Layer> = merged.into_par_iter().map(spoil).collect();
        for _ in 0..rng.usize(2..5).min(layers.len()) {
            let layer = layers.remove(rng.usize(..layers.len()));
            layers.insert(rng.usize(..=layers.len()), layer);
        }
        Document { width: self.side, height: self.side, layers, ..Document::default() }
    }

    fn repainted(&self, art: &Art, role: Role, rng: &mut Rng) -> Art {
        let (size, rect) = (self.side as f32, art.rect().grown(3).meet(Rect::at(0, 0, self.side, self.side)));
        let reach = size / 1280.0 * if role.is_feature() { 0.7 } else { 1.5 };
        let bends = [(); 2].map(|()| Waves::new(rng, size / 12.0));
        let tints = [(); 3].map(|()| Waves::new(rng, size / 4.0));
        let (shared, gain) = (signed(rng), 1.0 + signed(rng) * self.drift / 160.0);
        let offsets = [(); 3].map(|()| (shared + signed(rng) * 0.6) * self.drift);
        let mut repainted = Art::clear(rect);
        for (x, y) in rect.pixels() {
            if Rect::at(x, y, 1, 1).grown(2).pixels().step_by(2).all(|(x, y)| art.at(x, y)[3] == 0) {
                continue;
            }
            // Reading between four pixels both bends and softens.
            let [u, v] = [0, 1].map(|axis| bends[axis].at(x, y) * reach);
            let mut sum = [0.0; 4];
            for (dx, dy) in Rect::at(u.floor() as i32, v.floor() as i32, 2, 2).pixels() {
                let color = art.at(x + dx, y + dy).map(f32::from);
                let share = (1.0 - (dx as f32 - u).abs()) * (1.0 - (dy as f32 - v).abs()) * color[3];
                sum = [sum[0] + color[0] * share, sum[1] + color[1] * share, sum[2] + color[2] * share, sum[3] + share];
            }
            let drifted =
                |c: usize| (sum[c] / sum[3] - 128.0) * gain + 128.0 + offsets[c] + tints[c].at(x, y) * self.drift * 0.5;
            *repainted.at_mut(x, y) = [drifted(0), drifted(1), drifted(2), sum[3]].map(|value| value.round() as u8);
        }
        repainted.trimmed()
    }

    /// Takes a round bite out of the lowest or the highest tip.
    fn bite(&self, art: &mut Art, rng: &mut Rng) {
        let mut solid = art.rect().pixels().filter(|&(x, y)| art.at(x, y)[3] > HALF);
        let Some((tip_x, tip_y)) = (if rng.bool() { solid.next() } else { solid.last() }) else { return };
        let radius = self.side as f32 * (0.004 + rng.f32() * 0.01);
        art.fade(|x, y| ((((x - tip_x) as f32).hypot((y - tip_y) as f32) - radius).clamp(0.0, 1.0) * 255.0) as u8);
    }
}

/// The layers under See-through's names, with legs, shoes and some other pairs in one layer.
fn merged(truth: &Document, rng: &mut Rng) -> Vec<(String, Art, Option<f32>)> {
    let (joins_eyes, arms) = (rng.bool(), [None, Some(""), Some("-l")][rng.usize(..3)]);
    let arms = arms.or(arms_touch(truth).then_some("-r"));
    let mut layers: Vec<(String, Art, Option<f32>)> = Vec::new();
    for layer in truth.layers.iter().filter(|layer| !layer.hidden) {
        let (Content::Art(art), tag) = (&layer.content, Tag::of(&layer.name)) else { continue };
        let own = tag.side.map_or("", |side| side.suffix());
        let name = tag.role.map_or(layer.name.clone(), |role| match role {
            Role::Handwear => format!("{role}{}", arms.unwrap_or(own)),
            _ if role.is_of_head() && !joins_eyes => format!("{role}{own}"),
            _ => role.to_string(),
        });
        let earlier = layers.iter().position(|(other, ..)| *other == name).map(|place| layers.remove(place).1);
        let mut joined =
            earlier.map_or(Art::clear(art.rect()), |earlier| earlier.within(earlier.rect().join(art.rect())));
        joined.lay(art, Blend::Normal, 1.0);
        layers.push((name, joined, layer.depth));
    }
    layers
}

fn arms_touch(truth: &Document) -> bool {
    let arms = truth.layers.iter().filter(|layer| Tag::of(&layer.name).role == Some(Role::Handwear));
    let arms: Vec<Art> = arms.map(|layer| layer.flattened(layer.rect())).collect();
    matches!(&arms[..], [one, other] if measure::overlap(one, other) > 0)
}

/// With a faint haze round it, specks, and no pixel quite opaque.
fn hazy(art: &Art, canvas: Rect, rng: &mut Rng) -> Art {
    let rect = art.rect().grown(canvas.width() as i32 / 10).meet(canvas);
    let mut hazy = art.within(rect);
    for pixel in &mut hazy.picture.pixels {
        *pixel = if pixel[3] == 0 {
            [128, 128, 128, rng.u8(..7)]
        } else {
            [pixel[0], pixel[1], pixel[2], pixel[3].min(rng.u8(252..))]
        };
    }
    for _ in 0..rng.usize(..4).min(rect.area()) {
        let speck = Rect::at(rng.i32(rect.columns()), rng.i32(rect.rows()), 2, 2);
        if speck.grown(8).pixels().all(|(x, y)| art.at(x, y)[3] == 0) {
            hazy.lay(&Art::filled(speck, [rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(60..)]), Blend::Normal, 1.0);
        }
    }
    hazy
}
