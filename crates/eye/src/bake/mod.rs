//! An eye for a page that runs no Rust: its plans, with all that changes in them kept as keys to be blended.
//!
//! The mesh and the hair are kept for some gazes and lids. Each plan is kept once, with tracks that say how its numbers
//! differ at each node of a grid over the gaze and the lids, the pupil, or how much of an era's picture is there. So the
//! page only weighs and adds, and has no formula of its own. `docs/eye-gpu.md` gives the format.

mod packing;
mod scene;

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use self::packing::{Blob, Packing, jpeg};
use self::scene::Scene;
use crate::anatomy::ROWS;
use crate::life::{Blink, Clip, Saccade};
use crate::plan::Program;
use crate::posed::{BEAD_GROUPS, NODE_GROUPS, Posed, RECORDS_IN_ROW};
use crate::{Camera, Era, Eye, Pose, Take};

/// The knots of each axis. Yaw is toward the viewer's right.
const YAW_DEG: [f32; 5] = [-24.0, -12.0, 0.0, 12.0, 24.0];
/// The brow follows the pitch along a curve, so there are knots where the eras rest.
const PITCH_DEG: [f32; 5] = [-14.0, -8.0, 0.0, 7.0, 11.0];
const BLINK: [f32; 3] = [0.0, 0.5, 1.0];
const PUPIL_MM: [f32; 5] = [1.5, 2.5, 3.5, 5.0, 8.0];
const PRESENCE_STEPS: usize = 24;
const LIFE_STEP_S: f32 = 0.005;

const NODES: Packing = Packing {
    steps_per_unit: &[256, 256, 256, 128, 96, 96, 96, 64, 512, 512, 512, 32, 256, 256, 64, 32, 16, 32, 1, 1],
    strides: &[1, ROWS],
};
const BEADS: Packing =
    Packing { steps_per_unit: &[192, 192, 64, 2048, 2048, 2048, 2048, 128, 1, 1, 64, 1], strides: &[1] };

/// A node of the grid over yaw, pitch and blink.
type Stance = [f32; 3];

fn stances() -> impl Iterator<Item = Stance> {
    YAW_DEG
        .into_iter()
        .flat_map(|yaw| PITCH_DEG.into_iter().flat_map(move |pitch| BLINK.map(|blink| [yaw, pitch, blink])))
}

/// The last is just short of 1, where a plan has no pass for the change.
fn presences() -> impl Iterator<Item = f32> {
    (0..=PRESENCE_STEPS).map(|step| (step as f32 / PRESENCE_STEPS as f32).min(0.9999))
}

/// What the scenes share.
struct Oven<'a> {
    eye: &'a Eye,
    /// The meshes that are kept, with the one at rest first, and which of them each stance has.
    keys: Vec<Arc<Posed>>,
    key_of: Vec<usize>,
}

/// What is written once, however many scenes use it.
#[derive(Default)]
struct Shelves {
    blob: Blob,
    programs: Vec<Program>,
    maps: Vec<TextureMap>,
}

/// The index of something in a list, to which it is added if it is new.
fn shelve<T: Clone>(list: &mut Vec<T>, item: &T, same: impl Fn(&T, &T) -> bool) -> usize {
    list.iter().position(|known| same(known, item)).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}

impl<'a> Oven<'a> {
    fn new(eye: &'a Eye) -> Self {
        let mut kept = vec![[0.0; 3]];
        // A lid that is half shut or more hides the cornea's bulge, and is soon gone.
        let key = |[yaw, pitch, blink]: Stance| {
            shelve(&mut kept, &[if blink > 0.0 { 0.0 } else { yaw }, pitch, blink], PartialEq::eq)
        };
        let key_of = stances().map(key).collect();
        let posed = |&[yaw, pitch, blink]: &Stance| {
            Posed::of(eye, &Pose { gaze_deg: eye.outward([yaw, pitch]), blink, ..Pose::default() })
        };
        Self { eye, keys: kept.par_iter().map(posed).collect(), key_of }
    }

    fn table(&self, packing: &Packing, width: usize, of: fn(&Posed) -> &[[f32; 4]], blob: &mut Blob) -> Value {
        let rest = of(&self.keys[0]);
        let pack = |(index, key): (usize, &Arc<Posed>)| {
            packing.pack(of(key).as_flattened(), (index > 0).then_some(rest.as_flattened()))
        };
        let keys: Vec<_> = self.keys.par_iter().enumerate().map(pack).collect();
        let keys: Vec<_> = keys.iter().map(|bytes| blob.add(bytes)).collect();
        json!({ "width": width, "height": rest.len() / width, "steps": packing.steps(), "strides": packing.strides, "keys": keys })
    }

    fn view(&self, [width, height]: [u32; 2], shelves: &mut Shelves) -> Value {
        let mut take = Take::new(width, height);
        take.view.camera = Camera { distance_mm: None, ..take.view.camera };
        let eras = Era::ALL.into_iter().flat_map(|era| era.phases_s().iter().map(move |from_s| (Some(era), *from_s)));
        let phases: Vec<_> = [(None, 0.0)].into_iter().chain(eras).collect();
        let scenes: Vec<_> = phases.par_iter().map(|&(era, from_s)| Scene::new(self, &take, era, from_s)).collect();
        let (camera, scenes) =
            (take.view.camera, scenes.iter().map(|scene| scene.describe(shelves)).collect::<Vec<_>>());
        let globe_px = camera.globe_px(self.eye.identity.side);
        json!({ "width": width, "height": height, "pixels_per_mm": camera.pixels_per_mm, "globe_px": globe_px, "scenes": scenes })
    }

    fn life(&self) -> Value {
        let (iris, blink) = (&self.eye.identity.iris, Blink::at(0.0));
        let closures = (0..).map(|step| step as f32 * LIFE_STEP_S).take_while(|time_s| *time_s < blink.opens_s() + 0.2);
        let saccade = |deg: f32| Saccade { start_s: 0.0, from_deg: [0.0; 2], to_deg: [deg, 0.0] };
        let done =
            (0..=16).map(|step| saccade(10.0).gaze_deg(saccade(10.0).duration_s() * step as f32 / 16.0)[0] / 10.0);
        json!({
            "pupil_mm": iris.pupil * iris.diameter_mm,
            "step_s": LIFE_STEP_S,
            "blink": closures.map(|time_s| blink.closure(time_s)).collect::<Vec<_>>(),
            "change_s": Clip::change_s(&blink),
            "roll_deg": Blink::ROLL_DEG,
            "saccade_s": [saccade(0.0).duration_s(), saccade(1.0).duration_s() - saccade(0.0).duration_s()],
            "saccade": done.collect::<Vec<_>>(),
        })
    }
}

fn describe_map(map: &TextureMap, blob: &mut Blob) -> Value {
    let picture = map.texture.picture().expect("the eye's textures are made in code");
    let (jpeg, repeat) = (jpeg(picture), map.sampler.wrap.map(|wrap| wrap == Wrap::Repeat));
    let bytes = blob.add(jpeg.as_deref().unwrap_or(picture.pixels.as_flattened()));
    json!({ "width": picture.width, "height": picture.height, "repeat": repeat, "jpeg": jpeg.is_some(), "bytes": bytes })
}

impl Eye {
    /// All that a WebGL 2 page needs to draw it at these widths and heights, in any gaze, blink, pupil and era, as one
    /// compressed file.
    pub fn bake(&self, sizes: &[[u32; 2]]) -> Vec<u8> {
        let (oven, mut shelves) = (Oven::new(self), Shelves::default());
        let views: Vec<_> = sizes.iter().map(|size| oven.view(*size, &mut shelves)).collect();
        let Shelves { mut blob, programs, maps } = shelves;
        let tables = [
            oven.table(&NODES, ROWS * NODE_GROUPS, |posed| &posed.nodes, &mut blob),
            oven.table(&BEADS, RECORDS_IN_ROW * BEAD_GROUPS, |posed| &posed.beads, &mut blob),
        ];
        let eras = Era::ALL.map(|era| {
            let ([leave_s, arrive_s], gaze_deg) = (era.change_s(), self.outward(era.gaze_deg()));
            json!({ "year": era.year(), "pupil_mm": era.pupil_mm(), "gaze_deg": gaze_deg, "leave_s": leave_s, "arrive_s": arrive_s })
        });
        let presence: Vec<_> = presences().collect();
        let manifest = json!({
            "version": 1,
            "programs": programs.iter().map(Program::to_glsl).collect::<Vec<_>>(),
            "maps": maps.iter().map(|map| describe_map(map, &mut blob)).collect::<Vec<_>>(),
            "axes": { "yaw": YAW_DEG, "pitch": PITCH_DEG, "blink": BLINK, "pupil": PUPIL_MM, "presence": presence },
            "poses": { "nodes": oven.key_of, "tables": tables },
            "views": views,
            "eras": eras,
            "life": oven.life(),
        });
        blob.with_manifest(&manifest)
    }
}
