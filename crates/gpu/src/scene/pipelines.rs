//! The passes of a scene, each as hand-written WGSL that places and keeps, round printed WGSL that shades.

use tronie_look::device::{CLASS_BITS, developed, rooted};
use tronie_look::{Formula, Graph, Program, Script};
use tronie_raster::lanes::Real;
use tronie_raster::triangle::{EMPTY_ID, EMPTY_KEY, FAR, TAG_BITS};
use tronie_report::Result;
use wgpu::{BindGroupLayout, CompareFunction, ComputePipeline, RenderPipeline, ShaderStages, TextureSampleType};

use super::meshes::{BACK, CUT, FRONT, LAYER, OPAQUE, REVERSED};
use super::targets::{DEPTH, FIRSTS, NEAREST, PLANE, SAMPLES};
use crate::kit::{FILTERED, READ, SAMPLER, UNIFORM, WRITE, storage, texture};
use crate::{Cache, Gpu, printed};

/// The side of a workgroup, in pixels.
pub(super) const TILE: u32 = 8;

/// A pipeline, and the layout of its last group, which holds what its printed shader reads.
pub(super) type Printed<P> = (P, BindGroupLayout);

pub(super) struct Layouts {
    /// `frame` alone, for the pass that writes `nearest`.
    pub frame: BindGroupLayout,
    pub stage: BindGroupLayout,
    pub part: BindGroupLayout,
    /// The lists and `firsts`.
    pub paint: BindGroupLayout,
    pub lists: BindGroupLayout,
    pub compose: BindGroupLayout,
    pub fit: BindGroupLayout,
    pub stroke: BindGroupLayout,
}

pub(super) struct Pipelines {
    pub layouts: Layouts,
    pub settle: RenderPipeline,
    pub compose: ComputePipeline,
    materials: Cache<Program, Printed<RenderPipeline>>,
    inks: Cache<Program, Printed<ComputePipeline>>,
}

enum Averaging {
    Rooted,
    Developed,
}

impl Formula for Averaging {
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)> {
        let color = ["color.x", "color.y", "color.z", "color.w"].map(input);
        let answer = match self {
            Self::Rooted => rooted(color),
            Self::Developed => developed(color),
        };
        vec![("color", answer.into())]
    }
}

/// Some WGSL, after what every pass knows.
fn staged(sources: &[&str]) -> String {
    macro_rules! constants {
        ($($name:ident)*) => { [$(format!("const {} = {}u;\n", stringify!($name), $name)),*].concat() };
    }
    let constants = constants!(TAG_BITS CLASS_BITS EMPTY_KEY EMPTY_ID OPAQUE CUT LAYER FRONT BACK REVERSED TILE);
    format!("{constants}const FAR = {FAR:?}f;\n{}{}", include_str!("stage.wgsl"), sources.concat())
}

fn depth(is_written: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(is_written),
        depth_compare: Some(if is_written { CompareFunction::LessEqual } else { CompareFunction::Always }),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let (drawing, computing) = (ShaderStages::VERTEX_FRAGMENT, ShaderStages::COMPUTE);
        let words = |multisampled| texture(TextureSampleType::Uint, multisampled);
        let layouts = Layouts {
            frame: gpu.layout(drawing, &[UNIFORM]),
            stage: gpu.layout(drawing | computing, &[UNIFORM, words(true)]),
            part: gpu.layout(drawing, &[UNIFORM, READ, READ, READ, READ, FILTERED, SAMPLER]),
            paint: gpu.layout(drawing, &[WRITE, WRITE, WRITE, storage(FIRSTS)]),
            lists: gpu.layout(computing, &[WRITE; 3]),
            compose: gpu.layout(computing, &[words(false), storage(PLANE), storage(PLANE)]),
            fit: gpu.layout(computing, &[FILTERED, storage(PLANE), storage(PLANE)]),
            stroke: gpu.layout(computing, &[FILTERED, FILTERED, FILTERED, storage(PLANE)]),
        };
        let module = gpu.module(&staged(&[include_str!("place.wgsl"), include_str!("settle.wgsl")]));
        let (entries, groups) = (["place_opaque", "settle"], [&layouts.frame, &layouts.part]);
        let settle = gpu.render(&module, entries, &groups, &[NEAREST.into()], Some(depth(true)), SAMPLES);

        let [rooted, developed] = [("rooted", Averaging::Rooted), ("developed", Averaging::Developed)]
            .map(|(name, formula)| Script::of(&formula).to_wgsl(name, "color: vec4f"));
        let module =
            gpu.module(&staged(&[include_str!("fragments.wgsl"), include_str!("compose.wgsl"), &rooted, &developed]));
        let compose = gpu.compute(&module, "compose", &[&layouts.stage, &layouts.compose, &layouts.lists]);
        Self { layouts, settle, compose, materials: Cache::default(), inks: Cache::default() }
    }

    /// The pass that shades parts of some material.
    pub fn material(&self, gpu: &Gpu, graph: &Graph) -> Result<Printed<RenderPipeline>> {
        self.materials.get(graph.program(), || {
            let (Layouts { stage, part, paint, .. }, shading) = (&self.layouts, printed::source(graph, 3));
            let sources =
                [include_str!("place.wgsl"), include_str!("fragments.wgsl"), include_str!("paint.wgsl"), &shading];
            let (module, own) = (gpu.module(&staged(&sources)), printed::layout(gpu, graph, ShaderStages::FRAGMENT));
            let groups = [stage, part, paint, &own];
            Ok((gpu.render(&module, ["place_all", "paint"], &groups, &[], Some(depth(false)), SAMPLES), own))
        })
    }

    /// The pass that fits lines.
    pub fn fit(&self, gpu: &Gpu, graph: &Graph) -> Result<Printed<ComputePipeline>> {
        self.ink(gpu, graph, include_str!("fit.wgsl"), &self.layouts.fit)
    }

    /// The pass that strokes them.
    pub fn stroke(&self, gpu: &Gpu, graph: &Graph) -> Result<Printed<ComputePipeline>> {
        self.ink(gpu, graph, include_str!("stroke.wgsl"), &self.layouts.stroke)
    }

    fn ink(&self, gpu: &Gpu, graph: &Graph, host: &str, planes: &BindGroupLayout) -> Result<Printed<ComputePipeline>> {
        self.inks.get(graph.program(), || {
            let module = gpu.module(&staged(&[host, &printed::source(graph, 2)]));
            let own = printed::layout(gpu, graph, ShaderStages::COMPUTE);
            Ok((gpu.compute(&module, "ink", &[&self.layouts.stage, planes, &own]), own))
        })
    }
}
