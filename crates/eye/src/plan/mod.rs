//! A frame as plain data for any GPU: some images, and the passes that draw one after another from them.
//!
//! Each pass is recorded from the formulas that the CPU runs, so none is written twice. They keep to what WebGL 2 can do:
//! triangles with no attributes, one target, and at most 16 images. The CPU only poses the mesh and the hair.
//!
//! | passes | what they draw |
//! | --- | --- |
//! | `light` | The map of heights, the light at each vertex, its spread in the flesh, and the lashes' shadows. |
//! | `surfaces` | The nearest triangle at each of four samples, and then each pixel from those. |
//! | `camera` | The lens, the `hair` over that, the glare and the film. |
//! | `easel` | Sharpening, and an era's marks, medium and change. |

mod camera;
mod easel;
mod hair;
mod light;
mod print;
mod program;
mod recorder;
mod segments;
mod surfaces;
mod tape;

use std::sync::Arc;

use serde::Serialize;
use tronie_look::TextureMap;
use tronie_raster::Picture;
use tronie_report::Result;

pub use self::print::Glsl;
pub use self::program::Program;
pub(crate) use self::surfaces::label_depth_mm;

use self::easel::Canvas;
use self::recorder::Recorder;
use self::tape::Tape;
use crate::eras::{Easel, Sitting};
use crate::materials::Sharpening;
use crate::posed::{BEAD_GROUPS, NODE_GROUPS, Posed, RECORDS_IN_ROW};
use crate::render::Projection;
use crate::take::Staging;
use crate::{Eye, Pose, View};

/// What a target's texels hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Four bytes, from 0 to 1.
    Rgba8,
    /// Four half floats.
    Rgba16f,
    /// Four floats, which are never filtered or blended.
    Rgba32f,
    /// Two of those.
    Rg32f,
}

/// Where an image's texels come from.
#[derive(Clone, Debug)]
pub enum Texels {
    /// Bytes of data, with their smaller levels. The same texture comes again in frame after frame.
    Map(TextureMap),
    /// Floats that are the frame's own.
    Table(Arc<Vec<[f32; 4]>>),
    /// Passes draw them, in so many levels.
    Target(Format, u32),
}

/// Something that passes read. Its first row is its top.
#[derive(Clone, Debug)]
pub struct Image {
    /// No two targets or tables of a plan have the same.
    pub name: &'static str,
    /// Width and height.
    pub size: [u32; 2],
    /// Its content.
    pub texels: Texels,
}

/// An image as a pass reads it. One that is filtered is read linearly in one level, and a target is clamped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Input {
    /// Its index in the plan.
    pub image: usize,
    /// The pass sees this level alone, since it draws the next.
    pub level: Option<u32>,
}

/// How a pass writes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Output {
    /// The index of an image in the plan.
    pub target: usize,
    /// A level of that.
    pub level: u32,
    /// What it is filled with first.
    pub clear: Option<[f32; 4]>,
    /// The nearest of the pass's triangles wins each pixel, and the first of equals.
    pub depth: bool,
    /// Each colour is added to what its alpha leaves of the one below.
    pub blend: bool,
}

/// One draw of a list of triangles, none of which is culled.
#[derive(Clone, Debug)]
pub struct Pass {
    /// For messages and profilers.
    pub name: &'static str,
    /// Both of its stages.
    pub program: Program,
    /// The program's `numbers`, in whole rows of four.
    pub numbers: Vec<f32>,
    /// The program's `image0` and so on.
    pub inputs: Vec<Input>,
    /// Three for each triangle.
    pub vertices: u32,
    /// Its target.
    pub output: Output,
}

/// One frame.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// All that is read or drawn.
    pub images: Vec<Image>,
    /// In order.
    pub passes: Vec<Pass>,
    /// The indices of the images that are its results, all [`Format::Rgba8`].
    pub results: Vec<usize>,
}

/// Something that runs plans.
pub trait Runner: Sync {
    /// The results of each in turn.
    ///
    /// # Errors
    /// If the device fails, or a picture is too large for it.
    fn run(&self, plans: &[Plan]) -> Result<Vec<Picture>>;
}

/// The results of a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Color,
    Normals,
    /// Each pixel's region, that with no hair, and the two bytes of its depth.
    Labels,
    /// The colour, and then the labels.
    Frame,
}

/// What all the passes of a frame draw from.
#[derive(Clone, Copy)]
struct Set<'a> {
    tape: &'a Tape,
    screen: Recorder<'a>,
    eye: &'a Eye,
    pose: &'a Pose,
    posed: &'a Posed,
    view: &'a View,
    projection: &'a Projection,
    /// The images of [`Posed`].
    nodes: usize,
    beads: usize,
}

impl Set<'_> {
    /// A target of the picture's size.
    fn picture(&self, name: &'static str, format: Format) -> usize {
        self.tape.target(name, format, [self.view.camera.width, self.view.camera.height])
    }
}

impl Plan {
    /// The names of the tables that hold the mesh and the hair, and depend on nothing but the pose.
    pub(crate) const POSED: [&str; 2] = ["nodes", "beads"];

    pub(crate) fn new(eye: &Eye, posed: &Posed, staging: &Staging, wanted: Wanted) -> Self {
        let (Staging { pose, view, era, time_s }, tape) = (staging, &Tape::default());
        let projection = &Projection::new(&view.camera, eye.identity.side);
        let nodes = tape.table(Self::POSED[0], crate::anatomy::ROWS * NODE_GROUPS, &posed.nodes);
        let beads = tape.table(Self::POSED[1], RECORDS_IN_ROW * BEAD_GROUPS, &posed.beads);
        let set = Set { tape, screen: Recorder::blind(tape), eye, pose, posed, view, projection, nodes, beads };
        let (vertices, light) = (set.vertices(), set.light());
        let samples = set.samples(vertices);
        if wanted == Wanted::Normals {
            return tape.plan(vec![set.normals(vertices, &light, samples[0])]);
        }
        let shaded = set.shade(vertices, &light, samples);
        let labels = (wanted != Wanted::Color || era.is_some()).then(|| set.labels(shaded, samples[0]));
        if wanted == Wanted::Labels {
            return tape.plan(labels.into_iter().collect());
        }
        let blurred = set.blur(shaded, samples[0]);
        set.lay_hair(blurred, vertices, &light, samples[0]);
        let mut canvas = Canvas { tape, picture: set.develop(blurred, set.glare(shaded)), labels };
        if view.camera.sharpening > 0.0 {
            canvas.paint("sharpening", &Sharpening(view.camera.sharpening));
        }
        if let Some((era, presence)) = era {
            era.repaint(&mut canvas, &Sitting::new(eye, pose, posed, &view.camera, *time_s), *presence);
        }
        tape.plan([canvas.picture].into_iter().chain(labels.filter(|_| wanted == Wanted::Frame)).collect())
    }
}
