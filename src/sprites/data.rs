//! A page's JSON, in the "hash" forms of TexturePacker and of Aseprite.
//!
//! Some readers take frames in the order of the file, so they are written in the order of playing.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::names::PageFiles;
use crate::folder::SIGNATURE;
use crate::play::area::Area;
use crate::play::timeline::Timeline;

/// One clip seen from one direction.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Animation {
    /// The clip's name and the yaw, such as `walk_90`.
    pub name: String,
    /// The clip's name.
    pub clip: String,
    /// How far the camera has gone round toward the character's left.
    pub yaw_deg: f32,
    /// How many frames it has.
    pub frames: usize,
    /// How many of them play in a second.
    pub fps: f64,
    /// Its end joins its start.
    pub loops: bool,
    /// How far a game should move the character in one round: toward its left, and forward.
    pub travel_m: [f32; 2],
}

/// What is the same on every page.
pub(super) struct Shared<'a> {
    pub animations: &'a [Animation],
    pub frame_size: [u32; 2],
    pub pivot_px: [f32; 2],
    pub has_normals: bool,
}

/// A frame on a page.
pub(super) struct Entry {
    pub animation: usize,
    pub frame: usize,
    /// What was kept of the frame, and where that is on the page.
    pub source: Area,
    pub place: Area,
}

pub(super) struct Page {
    pub files: PageFiles,
    pub size: [usize; 2],
    pub entries: Vec<Entry>,
}

/// An object that keeps the order of its keys.
struct Object<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct Size<T> {
    w: T,
    h: T,
}

#[derive(Clone, Copy, Serialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Area,
    source_size: Size<u32>,
    duration: u32,
    /// As parts of the untrimmed frame. Phaser reads this, and PixiJS the anchor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pivot: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<Point>,
}

#[derive(Serialize)]
struct Meta<'a> {
    app: &'static str,
    version: &'static str,
    image: &'a str,
    format: &'static str,
    size: Size<usize>,
    scale: &'static str,
    #[serde(flatten)]
    more: Value,
}

#[derive(Serialize)]
struct File<'a> {
    meta: Meta<'a>,
    frames: Object<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    animations: Option<Object<Vec<String>>>,
}

impl Entry {
    fn name(&self, shared: &Shared) -> String {
        format!("{}_{:04}", shared.animations[self.animation].name, self.frame)
    }

    fn data(&self, shared: &Shared, pivot: Option<Point>) -> Frame {
        let ([w, h], Animation { frames, fps, .. }) = (shared.frame_size, &shared.animations[self.animation]);
        Frame {
            frame: self.place,
            rotated: false,
            trimmed: [self.source.w, self.source.h] != [w as usize, h as usize],
            sprite_source_size: self.source,
            source_size: Size { w, h },
            duration: Timeline { frames: *frames, frame_s: fps.recip() }.ticks(self.frame, 1000.0),
            pivot,
            anchor: pivot,
        }
    }
}

impl Page {
    fn meta(&self, more: Value) -> Meta<'_> {
        let (version, size) = (env!("CARGO_PKG_VERSION"), Size { w: self.size[0], h: self.size[1] });
        Meta { app: SIGNATURE, version, image: &self.files.image, format: "RGBA8888", size, scale: "1", more }
    }

    fn runs(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|a, b| a.animation == b.animation)
    }

    /// `later` are the pages that a reader should load with this one.
    pub fn texture_packer(&self, shared: &Shared, later: &[Page]) -> impl Serialize {
        let [x, y] = [0, 1].map(|axis| shared.pivot_px[axis] / shared.frame_size[axis] as f32);
        let mut more = json!({});
        if !later.is_empty() {
            more["related_multi_packs"] = later.iter().map(|page| page.files.texture_packer.as_str()).collect();
        }
        if shared.has_normals {
            more["normalMap"] = self.files.normal_map.as_str().into();
        }
        let frames = self.entries.iter().map(|entry| (entry.name(shared), entry.data(shared, Some(Point { x, y }))));
        let animation = |run: &[Entry]| {
            (shared.animations[run[0].animation].name.clone(), run.iter().map(|entry| entry.name(shared)).collect())
        };
        let animations = Some(Object(self.runs().map(animation).collect()));
        File { meta: self.meta(more), frames: Object(frames.collect()), animations }
    }

    /// Frames are named by their numbers, which is how Phaser finds those of a tag.
    pub fn aseprite(&self, shared: &Shared) -> impl Serialize {
        let tags = self.runs().scan(0, |next, run| {
            let (from, Animation { name, loops, .. }) = (*next, &shared.animations[run[0].animation]);
            *next += run.len();
            let mut tag =
                json!({ "name": name, "from": from, "to": *next - 1, "direction": "forward", "color": "#000000ff" });
            if !loops {
                tag["repeat"] = "1".into();
            }
            Some(tag)
        });
        let ([w, h], [x, y]) = (shared.frame_size, shared.pivot_px.map(|at| at.round() as i32));
        let key = json!({ "frame": 0, "bounds": { "x": 0, "y": 0, "w": w, "h": h }, "pivot": { "x": x, "y": y } });
        let more = json!({
            "frameTags": tags.collect::<Value>(),
            "layers": [{ "name": "character", "opacity": 255, "blendMode": "normal" }],
            "slices": [{ "name": "pivot", "color": "#0000ffff", "keys": [key] }],
        });
        let frames =
            self.entries.iter().enumerate().map(|(number, entry)| (number.to_string(), entry.data(shared, None)));
        File { meta: self.meta(more), frames: Object(frames.collect()), animations: None }
    }
}
