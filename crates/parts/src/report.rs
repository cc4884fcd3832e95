//! What was measured and changed in making the parts, and the checks on that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_layers::Rect;
use tronie_report::{Check, Problem};

use crate::code;

/// What was measured and changed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The parts at rest against the painting, if there is one.
    pub rest: Option<Likeness>,
    /// The layers as they came, in the file's order, against the painting.
    pub raw: Option<Likeness>,
    /// The five largest pieces of the painted figure that no part covers, largest first.
    pub holes: Vec<Hole>,
    /// Layers that became no part.
    pub dropped: Vec<Dropped>,
    /// Pairs of overlapping parts whose order is not the file's, each with the one now in front first.
    pub reordered: Vec<[String; 2]>,
    /// Pixels of the figure that no layer held, and that were taken from the painting.
    pub recovered: usize,
    /// Where the head run lies in rig space.
    pub head_crop: Option<Rect>,
}

/// How like the painting a picture is, over the painting's ground, where its alpha is above 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Likeness {
    /// Pixels counted.
    pub pixels: usize,
    /// The mean difference of red, green and blue, out of 255.
    pub mean_error: f32,
    /// The share of pixels whose worst channel is within 8.
    pub within_8: f32,
    /// Pixels whose worst channel is off by more than 40.
    pub over_40: usize,
}

/// A connected piece of the painted figure that no part covers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hole {
    /// Its area.
    pub pixels: usize,
    /// Its box in rig space.
    #[serde(rename = "box")]
    pub rect: Rect,
    /// The parts that touch it.
    pub neighbours: Vec<String>,
}

/// A layer that became no part.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dropped {
    /// Its name.
    pub layer: String,
    /// The reason.
    pub why: String,
}

/// How close to the painting the parts must come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PartBars")]
pub struct Bars {
    /// The most mean error on the figure, out of 255.
    pub mean_error: f32,
    /// The most pixels in one hole.
    pub hole: usize,
}

impl Default for Bars {
    fn default() -> Self {
        Self { mean_error: 2.0, hole: 50 }
    }
}

impl Report {
    pub(crate) fn checks(&self, bars: &Bars) -> Vec<Check> {
        let Some(rest) = self.rest else {
            let skip = |code| Check::skipped(code, "there is no painting to compare with", "give one with --painting");
            return vec![skip(code::REST_MATCHES_PAINTING), skip(code::REST_HAS_NO_HOLE)];
        };
        let found = format!(
            "a mean error of {:.2} on {} px, with {:.1}% within 8 and {} px over 40",
            rest.mean_error,
            rest.pixels,
            rest.within_8 * 100.0,
            rest.over_40
        );
        let required = format!("a mean error of at most {} of 255", bars.mean_error);
        let fix = "look at the error overlay, and mend the order of the parts or patch them from the painting";
        let likeness = Problem::new(code::REST_MATCHES_PAINTING, "rest pose", found, required, fix);

        let largest = self.holes.first();
        let found = largest.map_or("no hole".to_owned(), |hole| {
            let beside = if hole.neighbours.is_empty() { "no part".to_owned() } else { hole.neighbours.join(", ") };
            format!("a largest hole of {} px, {}, beside {beside}", hole.pixels, hole.rect)
        });
        let (required, fix) = (format!("no hole over {} px", bars.hole), "give that art to a part with a patch");
        let holes = Problem::new(code::REST_HAS_NO_HOLE, "rest pose", found, required, fix);
        vec![
            Check::judged(rest.mean_error <= bars.mean_error, likeness),
            Check::judged(largest.is_none_or(|hole| hole.pixels <= bars.hole), holes),
        ]
    }
}
