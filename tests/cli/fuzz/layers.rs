//! PSD files, folders of layers with their manifests, and keypoints.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};
use tronie::{Picture, Rigging, save_png};
use tronie_layers::{Art, Blend, Document, Layer, Rect, Role};
use tronie_puppet::Keypoints;

use super::damage::{self, odd_number, odd_word, shuffle_up};
use super::exercise::exercise;
use super::runner::{Case, fuzz, pick};
use super::tree::{Seeds, number};
use crate::doll;

/// The flat doll, so many times as small.
pub fn shrunk(times: u32) -> Document {
    let ([width, height], whole) = (doll::SIZE.map(|side| side / times), doll::document(doll::layers()));
    let shrink = |layer: &Layer| {
        let art = layer.flattened(whole.canvas());
        let picture = Picture::from_fn(width, height, |x, y| art.at((x * times) as i32, (y * times) as i32));
        Layer::new(&layer.name, Art::from(picture).trimmed())
    };
    Document { width, height, layers: whole.layers.iter().map(shrink).collect(), ..Document::default() }
}

/// The doll on a canvas of 120 by 240, for other targets to build on.
pub static PSD: LazyLock<Vec<u8>> = LazyLock::new(|| shrunk(2).to_psd());

/// A puppet of the doll. With a coarse mesh and a stated turn, most are built in a fraction of the time.
pub fn puppet_keys(case: &mut Case) -> Value {
    let mut keys = json!({ "kind": "puppet", "layers": "doll.psd" });
    if !case.one_in(6) {
        (keys["mesh"], keys["turn"]) = (json!({ "edges": 12 }), json!({ "yaw": 25 }));
    }
    keys
}

fn exercise_puppet(case: &mut Case, more: &str) -> tronie::Result<()> {
    let keys = toml::to_string(&puppet_keys(case)).unwrap();
    let path = case.write("a.toml", format!("{more}\n{keys}"));
    exercise(case, &path)
}

/// What an artist or a program might do to a layer: a sound file of senseless art.
fn spoil(rng: &mut Rng, document: &mut Document) {
    let (canvas, count) = (document.canvas(), document.layers.len());
    let Some(layer) = rng.choice(&mut document.layers) else { return };
    let mut art = layer.flattened(canvas);
    let mut span = |most: u32| *pick(rng, &[1, 1, 2, 3, most / 4 + 1, most]);
    let size = [span(canvas.width()), span(canvas.height())];
    match rng.u32(..12) {
        0 => layer.name = format!("{}{}", pick(rng, Role::ALL), pick(rng, &["", "-l", "-r"])),
        1 => layer.name = odd_word(rng),
        2 => {
            *layer = Layer::new(&layer.name, Art::filled(Rect::at(art.left, art.top, size[0], size[1]), [9, 9, 9, 255]))
        }
        3 => {
            let [left, top] = [canvas.right, canvas.bottom].map(|side| rng.i32(-4..side));
            *layer = Layer::new(&layer.name, Art { left, top, ..art });
        }
        4 => {
            let (step, alpha) = (rng.i32(1..6), *pick(rng, &[0, 1, 100]));
            art.fade(|x, y| if (x + y * 3) % step == 0 { alpha } else { 255 });
            *layer = Layer::new(&layer.name, art);
        }
        5 => (layer.hidden, layer.clipped, layer.opacity) = (rng.bool(), rng.bool(), rng.f32()),
        6 => layer.blend = *pick(rng, &[Blend::Multiply, Blend::Divide, Blend::Hue]),
        7 => *layer = Layer::group(pick(rng, Role::ALL).to_string(), vec![layer.clone()]),
        8 => document.layers.retain(|_| rng.usize(..count) < 4),
        9 => (document.width, document.height) = size.into(),
        _ => shuffle_up(rng, &mut document.layers),
    }
}

fn rig(case: &mut Case, job: &Rigging) -> tronie::Result<()> {
    job.write(case.path("rig"))?;
    tronie::Character::open(case.path("rig")).expect("a rig that was written can be opened");
    Ok(())
}

#[test]
fn layers_art() {
    let dolls = [2, 3, 4, 4, 6, 16].map(shrunk);
    fuzz("layers_art", 6, |case| {
        let mut document = pick(&mut case.rng, &dolls).clone();
        let painting = document.composite();
        (0..3 * damage::changes(&mut case.rng)).for_each(|_| spoil(&mut case.rng, &mut document));
        let layers = case.write("doll.psd", document.to_psd());
        if case.one_in(30) {
            return rig(case, &Rigging { layers, ..Rigging::default() });
        }
        save_png(&painting, case.path("painting.png"))?;
        let more = *pick(&mut case.rng, &["", "", "painting = 'painting.png'", "head = 'doll.psd'"]);
        exercise_puppet(case, more)
    });
}

#[test]
fn layers_psd() {
    let mut document = shrunk(16);
    let face = document.layers.drain(6..).take(2).collect();
    document.layers.drain(..4);
    document.layers.push(Layer::group("頭", face));
    let files = [document.to_psd(), Document { layers: Vec::new(), ..document }.to_psd()];
    fuzz("layers_psd", 200, |case| {
        let file = &files[usize::from(case.one_in(8))];
        let bytes = damage::bytes(&mut case.rng, file);
        let document = Document::open(&case.write("doll.psd", bytes))?;
        // A canvas may be large within the limits, and then it only takes time.
        if document.canvas().area() > 1 << 16 {
            return Ok(());
        }
        document.composite();
        let path = case.path("doll.psd");
        if case.one_in(100) { exercise(case, &path) } else { Ok(()) }
    });
}

#[test]
fn layers_manifest() {
    let (mut document, desk) = (shrunk(4), crate::desk::Desk::new());
    document.layers.iter_mut().zip(0u8..).for_each(|(layer, at)| layer.depth = Some(1.0 - f32::from(at) / 32.0));
    document.layers.retain(|layer| !layer.rect().is_empty() && !layer.name.starts_with("eye"));
    let file = |layer: &Layer| {
        let name = format!("{}.png", layer.name);
        save_png(&layer.flattened(document.canvas()).picture, desk.path(&name)).unwrap();
        (desk.read(&name), name)
    };
    let entry = |layer: &Layer| {
        let (Rect { left, top, right, bottom }, name) = (layer.rect(), &layer.name);
        json!({ "name": name, "filename": format!("{name}.png"), "depth_median": layer.depth,
            "left": left, "top": top, "right": right, "bottom": bottom })
    };
    let (pictures, listed): (Vec<_>, Vec<_>) = document.layers.iter().map(|layer| (file(layer), entry(layer))).unzip();
    let comfy = json!({ "width": document.width, "height": document.height, "layers": listed });
    let see_through: Value = serde_json::from_str(&document.depths_json()).unwrap();
    let (seeds, psd) = (Seeds::new(vec![comfy, json!(listed), see_through.clone(), see_through]), document.to_psd());
    fuzz("layers_manifest", 12, |case| {
        let form = case.rng.usize(..4);
        let mut manifest = seeds.files[form].clone();
        seeds.mutate(&mut case.rng, &mut manifest);
        let bytes = damage::saved(&mut case.rng, &manifest.to_string());
        case.write(["layers.json", "layers.json", "info.json", "doll.psd.json"][form], bytes);
        for (bytes, name) in pictures.iter().filter(|_| form < 3) {
            let bytes = if case.one_in(100) { damage::bytes(&mut case.rng, bytes) } else { bytes.clone() };
            case.write(name, bytes);
        }
        let path = if form == 3 { case.write("doll.psd", &psd) } else { case.path("") };
        let is_small = Document::open(&path)?.canvas().area() < 1 << 18;
        if is_small && case.one_in(3) { exercise(case, &path) } else { Ok(()) }
    });
}

#[test]
fn keypoints() {
    #[rustfmt::skip]
    let joints = [
        [60, 45], [60, 68], [40, 70], [38, 102], [38, 132], [80, 70], [82, 102], [82, 132], [55, 125], [55, 175],
        [55, 222], [65, 125], [65, 175], [65, 222], [50, 40], [70, 40], [40, 42], [80, 42],
    ];
    let seeds = Seeds::new(Vec::new());
    fuzz("keypoints", 6, |case| {
        let rng = &mut case.rng;
        let mut points = joints.map(|[x, y]| [f64::from(x), f64::from(y), 0.9]).to_vec();
        for _ in 0..2 * damage::changes(rng) {
            let (at, other, axis) = (rng.usize(..18), rng.usize(..18), rng.usize(..3));
            match rng.u32(..8) {
                0 => points[at] = points[other],
                1 => points[at] = points[at.saturating_sub(1)],
                2 => points.swap(at, other),
                3 => points[at] = [rng.f64() * 120.0, rng.f64() * 240.0, 1.0],
                4 if rng.u32(..4) == 0 => {
                    let factor = odd_number(rng, 1.0);
                    points.iter_mut().for_each(|point| point[axis] *= factor);
                }
                _ => points[at][axis] = odd_number(rng, points[at][axis]),
            }
        }
        if rng.u32(..4) == 0 {
            points.insert(8, [60.0, 125.0, 1.0]);
            points.resize(25, [0.0; 3]);
        }
        let shares = if rng.u32(..6) == 0 { [120.0, 240.0, 1.0] } else { [1.0; 3] };
        let numbers = points.iter().flat_map(|point| [0, 1, 2].map(|axis| number(point[axis] / shares[axis])));
        let person = json!({ "pose_keypoints_2d": numbers.collect::<Value>() });
        let mut file = json!({ "canvas_width": 120, "canvas_height": 240, "people": [person] });
        if rng.bool() {
            seeds.mutate(rng, &mut file);
        }
        let bytes = damage::saved(rng, &file.to_string());
        let (keypoints, layers) = (Some(case.write("joints.json", bytes)), case.write("doll.psd", &*PSD));
        // A refusal would otherwise wait for the layers.
        if let Ok(text) = std::fs::read_to_string(case.path("joints.json")) {
            Keypoints::parse(&text, None).map_err(|refusal| refusal.within("joints.json"))?;
        }
        if case.one_in(30) {
            return rig(case, &Rigging { layers, keypoints, ..Rigging::default() });
        }
        exercise_puppet(case, "keypoints = 'joints.json'")
    });
}
