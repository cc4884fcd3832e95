//! Folders of layers: with ComfyUI's manifest or See-through's, with a bare list of placed pictures, or of whole-canvas pictures alone.

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde_json::{Value, json};
use tronie_report::{Problem, Refusal, Result};

use crate::{Art, Document, Layer, Rect, Tag, code, depths, files, limits};

/// One picture of a folder, before it is read.
struct Entry {
    name: String,
    file: PathBuf,
    corner: [i32; 2],
    /// As the manifest has it.
    size: Option<[f64; 2]>,
    depth: Option<f32>,
    depth_map: Option<PathBuf>,
}

fn malformed(object: impl Display, found: impl Display, required: impl Display) -> Problem {
    Problem::new(code::LAYERS_MANIFEST, object, found, required, "mend layers.json, or export the layers again")
}

/// Reads a folder, or the folder of a manifest.
pub(crate) fn read(path: &Path) -> Result<Document> {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let listed = files::list(folder)?;
    let named = |ending: &str| {
        let ends = |entry: &&PathBuf| entry.to_string_lossy().to_lowercase().ends_with(ending);
        Some(listed.iter().filter(ends).collect::<Vec<_>>()).filter(|found| found.len() == 1).map(|found| &**found[0])
    };
    let manifest = Some(path).filter(|path| !path.is_dir());
    let manifest = manifest.or(files::find(&listed, "layers.json").map(|path| &**path)).or(named("layers.json"));
    // In the folder of a whole run, `info.json` places nothing, and each picture is the whole canvas.
    let places = |info: &&Path| files::read_json(info).is_ok_and(|info| listed_parts(&info).is_some());
    let manifest = manifest.or_else(|| files::find(&listed, "info.json").map(|path| &**path).filter(places));
    let mut document = Document::default();
    let entries = match manifest {
        Some(manifest) => read_manifest(manifest, &listed, &mut document)?,
        None => loose_pictures(&listed),
    };
    if entries.is_empty() {
        if let Some(inner) = files::find(&listed, "layers").filter(|inner| manifest.is_none() && inner.is_dir()) {
            return read(inner);
        }
        let required = "a layers.json that lists pictures, or pictures named for their parts, such as face.png";
        return Err(malformed(path.display(), "no layers", required).into());
    }
    let within = |refusal: Refusal| refusal.within(path.display());
    limits::check_count("layers", entries.len() as u64, limits::MAX_LAYERS as u64).map_err(within)?;

    let pixels = AtomicU64::new(0);
    let read: Vec<_> = entries.par_iter().map(|entry| entry.read(&document, &pixels)).collect();
    limits::check_count("pixels or more", pixels.into_inner(), limits::MAX_TOTAL_PIXELS).map_err(within)?;
    let (boxes, layers): (Vec<Rect>, _) = Refusal::gather(read)?.into_iter().flatten().unzip();
    document.layers = layers;
    if let Some(odd) = boxes.iter().position(|rect| manifest.is_none() && *rect != boxes[0]) {
        let found = format!("{}, where {} is {}", boxes[odd], entries[0].name, boxes[0]);
        let (required, fix) = ("pictures of one size", "export each layer on the whole canvas, or add a layers.json");
        return Err(Problem::new(code::LAYERS_MANIFEST, entries[odd].file.display(), found, required, fix).into());
    }
    if document.canvas().is_empty() {
        let all = boxes.into_iter().fold(Rect::default(), Rect::join);
        (document.width, document.height) = (all.right.max(1) as u32, all.bottom.max(1) as u32);
        limits::check_size("the canvas", document.width.into(), document.height.into()).map_err(within)?;
    }
    sort_by_depth(&mut document.layers);
    document.files.extend(entries.into_iter().flat_map(|entry| [Some(entry.file), entry.depth_map]).flatten());
    Ok(document)
}

/// Farthest first. A layer with no depth keeps its place in the list.
fn sort_by_depth(layers: &mut [Layer]) {
    let places: Vec<usize> = (0..layers.len()).filter(|&place| layers[place].depth.is_some()).collect();
    let take = |&place: &usize| std::mem::replace(&mut layers[place], Layer::new("", Art::default()));
    let mut sorted: Vec<Layer> = places.iter().map(take).collect();
    sorted.sort_by(|a, b| b.depth.unwrap_or_default().total_cmp(&a.depth.unwrap_or_default()));
    for (place, layer) in places.into_iter().zip(sorted) {
        layers[place] = layer;
    }
}

/// The pictures whose names are those of parts, in the usual order of such parts.
fn loose_pictures(listed: &[PathBuf]) -> Vec<Entry> {
    let entry = |file: &PathBuf| {
        let name = file.file_stem()?.to_string_lossy().into_owned();
        let role = Tag::of(&name).role.filter(|_| !name.to_lowercase().ends_with("_depth"))?;
        let depth_map = files::find(listed, &format!("{name}_depth.png")).cloned();
        Some((role, Entry { name, file: file.clone(), corner: [0, 0], size: None, depth: None, depth_map }))
    };
    let pictures = listed.iter().filter(|file| files::has_extension(file, &["png", "webp"]));
    let mut entries: Vec<_> = pictures.filter_map(entry).collect();
    entries.sort_by_key(|(role, _)| *role);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

/// See-through's own `info.json` in the form of ComfyUI's manifest.
fn listed_parts(info: &Value) -> Option<Value> {
    let entry = |(name, part): (&String, &Value)| {
        let [left, top, right, bottom] = part["xyxy"].as_array()?.first_chunk()?;
        let mut entry =
            json!({ "filename": format!("{name}.png"), "left": left, "top": top, "right": right, "bottom": bottom });
        part.get("depth_median").into_iter().for_each(|depth| entry["depth_median"] = depth.clone());
        Some(entry)
    };
    let layers: Vec<Value> = info["parts"].as_object()?.iter().map(entry).collect::<Option<_>>()?;
    Some(json!({ "height": info["frame_size"][0], "width": info["frame_size"][1], "layers": layers }))
}

fn read_manifest(path: &Path, listed: &[PathBuf], document: &mut Document) -> Result<Vec<Entry>> {
    let json = files::read_json(path)?;
    let json = listed_parts(&json).unwrap_or(json);
    document.files.push(path.to_owned());
    if let (Some(width), Some(height)) = (json["width"].as_f64(), json["height"].as_f64()) {
        limits::check_size("the canvas", width, height).map_err(|refusal| refusal.within(path.display()))?;
        (document.width, document.height) = (width as u32, height as u32);
    }
    let Some(list) = json.get("layers").unwrap_or(&json).as_array() else {
        return Err(malformed(path.display(), "no list of layers", "an array, alone or under `layers`").into());
    };
    let locate = |name: &str| {
        let file = path.with_file_name(name.replace('\\', "/"));
        files::find(listed, name).filter(|_| !file.exists()).cloned().unwrap_or(file)
    };
    let entry = |(index, entry): (usize, &Value)| {
        let object = format!("{}: layer {}", path.display(), index + 1);
        let Some(file) = entry.get("filename").or(entry.get("file")).and_then(Value::as_str) else {
            return Err(malformed(object, "no `filename`", "the name of the layer's picture").into());
        };
        // `rig` copies the pictures by these names, and a manifest may be a stranger's.
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(&file.replace('\\', "/")).components().all(stays) {
            let found = format!("`{file:.200}`, which leads out of the folder");
            return Err(malformed(object, found, "a picture in the manifest's folder, named from there").into());
        }
        let file = locate(file);
        let number = |keys: &[&str]| match keys.iter().find_map(|key| Some((key, entry.get(key)?))) {
            None => Ok(None),
            Some((key, value)) => value.as_f64().filter(|n| n.abs() < limits::MAX_OFFSET).map(Some).ok_or_else(|| {
                Refusal::from(malformed(&object, format!("`{key}` is {value}"), "a number of pixels under a million"))
            }),
        };
        let numbers = [&["left", "x"][..], &["top", "y"], &["right"], &["bottom"], &["width"], &["height"]].map(number);
        let numbers = Refusal::gather(numbers)?;
        let [left, top] = [0, 1].map(|axis| numbers[axis].unwrap_or(0.0).round());
        let width = numbers[4].or(numbers[2].map(|right| right - left));
        let height = numbers[5].or(numbers[3].map(|bottom| bottom - top));
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = entry["name"].as_str().unwrap_or(&stem).to_owned();
        let depth = depths::of_entry(entry, path, &name, &mut document.warnings);
        let size = width.zip(height).map(Into::into);
        Ok(Entry { name, file, corner: [left as i32, top as i32], size, depth, depth_map: None })
    };
    Refusal::gather(list.iter().enumerate().map(entry))
}

impl Entry {
    /// The layer and the box of its picture, or nothing once the folder is past its limit of pixels.
    fn read(&self, document: &Document, pixels: &AtomicU64) -> Result<Option<(Rect, Layer)>> {
        if pixels.load(Ordering::Relaxed) > limits::MAX_TOTAL_PIXELS {
            return Ok(None);
        }
        let picture = files::read_picture(&self.file)?;
        pixels.fetch_add(picture.pixels.len() as u64, Ordering::Relaxed);
        let found = [picture.width, picture.height];
        let [left, top] = match self.size {
            Some(size) if (0..2).any(|axis| (size[axis] - f64::from(found[axis])).abs() > 1.0) => {
                if found != [document.width, document.height] {
                    let required = format!("{}x{}, as the manifest says, or the whole canvas", size[0], size[1]);
                    return Err(malformed(self.file.display(), format!("{}x{}", found[0], found[1]), required).into());
                }
                [0, 0]
            }
            _ => self.corner,
        };
        let art = Art { left, top, picture };
        let map = self.depth_map.as_deref().map(files::read_picture).transpose()?;
        let depth = self.depth.or(map.and_then(|map| depths::median(&art, &map.into())));
        Ok(Some((art.rect(), Layer { depth, ..Layer::new(&self.name, art.trimmed()) })))
    }
}
