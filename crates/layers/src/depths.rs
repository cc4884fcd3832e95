//! The depths that See-through writes beside a PSD: `NAME.psd.json`, or failing that `NAME_depth.psd`.
//!
//! The first is as its `dump_parts_psd` writes it: `frame_size` is the height and then the width, and `parts` has each
//! layer's `tag`, `xyxy` and `depth_median` under its name.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};
use tronie_report::{Problem, Result, plain_name};

use crate::{Art, Content, Document, Layer, code, files};

/// Gives the layers the depths that lie beside their file. Depths are optional, so a bad file is only a warning.
pub(crate) fn read_beside(psd: &Path, document: &mut Document) {
    let entries = psd.parent().and_then(|folder| files::list(folder).ok()).unwrap_or_default();
    let [name, stem] = [psd.file_name(), psd.file_stem()].map(|name| name.unwrap_or_default().to_string_lossy());
    let (path, outcome) = if let Some(path) = files::find(&entries, &format!("{name}.json")) {
        (path, from_json(path, document))
    } else if let Some(path) = files::find(&entries, &format!("{stem}_depth.psd")) {
        (path, from_maps(path, document))
    } else {
        return;
    };
    document.files.push(path.clone());
    document.warnings.extend(outcome.err().into_iter().flat_map(|refusal| refusal.problems));
}

/// The depth in one layer's entry of a JSON file.
pub(crate) fn of_entry(entry: &Value, file: &Path, layer: &str, warnings: &mut Vec<Problem>) -> Option<f32> {
    let value = entry.get("depth_median").or(entry.get("depth"))?;
    let depth = value.as_f64().map(|depth| depth as f32).filter(|depth| depth.is_finite());
    if depth.is_none() {
        let found = format!("a depth of {}", value.as_str().map_or(value.to_string(), str::to_owned));
        let fix = "give a number; until then the layer takes the depth of its neighbours in the draw order";
        warnings.push(Problem::new(code::LAYER_DEPTH, layer, found, "a finite number", fix).within(file.display()));
    }
    depth
}

fn from_json(path: &Path, document: &mut Document) -> Result<()> {
    let json = files::read_json(path)?;
    let entries: HashMap<String, &Value> = match json.get("parts").or(json.get("layers")).unwrap_or(&json) {
        Value::Object(entries) => entries.iter().map(|(name, entry)| (plain_name(name), entry)).collect(),
        Value::Array(entries) => {
            entries.iter().filter_map(|entry| Some((plain_name(entry.get("name")?.as_str()?), entry))).collect()
        }
        _ => HashMap::new(),
    };
    for layer in &mut document.layers {
        let entry = entries.get(&plain_name(&layer.name));
        layer.depth = entry.and_then(|entry| of_entry(entry, path, &layer.name, &mut document.warnings));
    }
    Ok(())
}

pub(crate) fn to_json(document: &Document) -> String {
    let entry = |layer: &Layer| {
        let (rect, depth) = (layer.rect(), (f64::from(layer.depth?) * 1e4).round() / 1e4);
        Some((
            layer.name.clone(),
            json!({ "tag": layer.name, "depth_median": depth, "xyxy": [rect.left, rect.top, rect.right, rect.bottom] }),
        ))
    };
    let parts: serde_json::Map<_, _> = document.layers.iter().filter_map(entry).collect();
    format!("{}\n", json!({ "frame_size": [document.height, document.width], "parts": parts }))
}

fn from_maps(path: &Path, document: &mut Document) -> Result<()> {
    let maps = Document::from_psd(&files::read(path)?).map_err(|refusal| refusal.within(path.display()))?;
    for layer in &mut document.layers {
        let map = maps.layers.iter().find(|map| map.name == layer.name).map(|map| &map.content);
        if let (Content::Art(art), Some(Content::Art(map))) = (&layer.content, map) {
            layer.depth = median(art, map);
        }
    }
    Ok(())
}

/// The median grey of a depth map, from 0 to 1, where the art is mostly opaque.
pub(crate) fn median(art: &Art, map: &Art) -> Option<f32> {
    let both = art.rect().meet(map.rect());
    let pairs = both.rows().flat_map(|y| art.row(both, y).iter().zip(map.row(both, y)));
    let mut greys: Vec<u8> = pairs.filter(|(pixel, _)| pixel[3] > 128).map(|(_, grey)| grey[0]).collect();
    let middle = greys.len() / 2;
    (!greys.is_empty()).then(|| f32::from(*greys.select_nth_unstable(middle).1) / 255.0)
}
