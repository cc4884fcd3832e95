//! One era at one size: a plan, and how its numbers change.

use serde_json::{Value, json};
use tronie_motion::face::Expression;

use super::{Oven, PUPIL_MM, Shelves, Stance, presences, shelve, stances};
use crate::life::Moment;
use crate::plan::{Image, Plan, Texels, Wanted};
use crate::{Era, Take};

/// How the numbers in some slots differ from a plan's own, at each node of a grid.
struct Track {
    axes: &'static [&'static str],
    slots: Vec<usize>,
    deltas: Vec<f32>,
}

pub struct Scene {
    era: Option<Era>,
    from_s: f32,
    plan: Plan,
    tracks: Vec<Track>,
}

/// A table that is not the mesh or the hair.
fn own_table(image: &Image) -> Option<&[f32]> {
    match &image.texels {
        Texels::Table(table) if !Plan::POSED.contains(&image.name) => Some(table.as_flattened()),
        _ => None,
    }
}

/// Those of its own tables, and then those of its passes.
fn numbers(plan: &Plan) -> Vec<f32> {
    plan.images
        .iter()
        .filter_map(own_table)
        .chain(plan.passes.iter().map(|pass| &pass.numbers[..]))
        .collect::<Vec<_>>()
        .concat()
}

impl Track {
    fn new(axes: &'static [&'static str], base: &[f32], plans: impl Iterator<Item = Plan>) -> Self {
        let nodes: Vec<_> = plans.map(|plan| numbers(&plan)).collect();
        assert!(nodes.iter().all(|node| node.len() == base.len()), "a pose changes only the numbers of a plan");
        let slots: Vec<_> =
            (0..base.len()).filter(|slot| nodes.iter().any(|node| node[*slot] != base[*slot])).collect();
        let deltas = nodes.iter().flat_map(|node| slots.iter().map(|slot| node[*slot] - base[*slot])).collect();
        Self { axes, slots, deltas }
    }
}

impl Scene {
    pub fn new(oven: &Oven<'_>, take: &Take, era: Option<Era>, from_s: f32) -> Self {
        let plan = |([yaw, pitch, blink], key): (Stance, usize), pupil_mm: Option<f32>, presence: f32| {
            let moment =
                Moment { time_s: from_s, blink, pupil_mm, era: era.map(|era| (era, presence)), ..Moment::default() };
            let take = Take { gaze_deg: Some([yaw, pitch]), moment, ..take.clone() };
            Plan::new(oven.eye, &oven.keys[key], &oven.eye.stage(&Expression::default(), &take), Wanted::Color)
        };
        let (rest, halfway) = (([0.0; 3], 0), 0.5);
        let own = plan(rest, None, halfway);
        let (base, keyed) = (numbers(&own), stances().zip(oven.key_of.iter().copied()));
        let mut tracks = vec![
            Track::new(&["yaw", "pitch", "blink"], &base, keyed.map(|stance| plan(stance, None, halfway))),
            Track::new(&["pupil"], &base, PUPIL_MM.into_iter().map(|mm| plan(rest, Some(mm), halfway))),
        ];
        tracks.extend(
            era.map(|_| Track::new(&["presence"], &base, presences().map(|presence| plan(rest, None, presence)))),
        );
        Self { era, from_s, plan: own, tracks }
    }

    pub fn describe(&self, Shelves { blob, programs, maps }: &mut Shelves) -> Value {
        let mut next = 0;
        let mut claim = |count: usize| {
            next += count;
            next - count
        };
        let image = |image: &Image| {
            let Image { name, size: [width, height], texels } = image;
            match (texels, own_table(image)) {
                (_, Some(table)) => {
                    json!({ "name": name, "numbers": claim(table.len()), "width": width, "height": height })
                }
                (Texels::Table(_), _) => {
                    let pose = Plan::POSED.iter().position(|posed| posed == name);
                    json!({ "name": name, "pose": pose, "width": width, "height": height })
                }
                (Texels::Map(map), _) => {
                    let index =
                        shelve(maps, map, |a, b| a == b || a.texture.picture().ok() == b.texture.picture().ok());
                    json!({ "name": map.texture.name(), "map": index })
                }
                (Texels::Target(format, levels), _) => {
                    json!({ "name": name, "format": format, "width": width, "height": height, "levels": levels })
                }
            }
        };
        let images: Vec<_> = self.plan.images.iter().map(image).collect();
        let passes = self.plan.passes.iter().map(|pass| {
            let (output, count) = (pass.output, pass.numbers.len());
            json!({
                "name": pass.name,
                "program": shelve(programs, &pass.program, PartialEq::eq),
                "target": output.target,
                "level": output.level,
                "clear": output.clear,
                "depth": output.depth,
                "blend": output.blend,
                "vertices": pass.vertices,
                "numbers": [claim(count), count],
                "inputs": pass.inputs,
            })
        });
        let passes: Vec<_> = passes.collect();
        let track = |track: &Track| json!({ "axes": track.axes, "slots": track.slots, "deltas": blob.add_numbers(&track.deltas) });
        let tracks: Vec<_> = self.tracks.iter().map(track).collect();
        json!({
            "era": self.era.map(Era::year),
            "from_s": self.from_s,
            "images": images,
            "passes": passes,
            "changes": self.era.is_some(),
            "numbers": blob.add_numbers(&numbers(&self.plan)),
            "tracks": tracks,
        })
    }
}
