//! A scene on the card, in the stages of the CPU's renderer and with its rules.
//!
//! | pass | what it does |
//! | --- | --- |
//! | `bodies` | Adds the morphs that have weight, and skins. |
//! | `settle` | Finds the nearest opaque triangle at four samples in each pixel. Cut-outs are tested at each sample. |
//! | `paint` | Draws each part again, and shades only where it was nearest or is a layer. |
//! | `compose` | Sorts each pixel's layers, lays them on its samples, and averages those. |
//! | `fit`, `stroke` | The two passes of ink. |
//!
//! Layers are sorted in each pixel, and not by part, so they go in lists whose length is known only afterwards. A frame
//! that overflows them is drawn again with more room, which later frames keep.

mod bodies;
mod meshes;
mod passes;
mod pipelines;
mod targets;

use std::sync::Arc;

use rayon::prelude::*;
use tronie_look::device::{Body, Grip};
use tronie_look::{Camera, Graph, Part, Scene};
use tronie_raster::{Picture, Sampler};
use tronie_report::Result;
use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder, RenderPipeline, TextureFormat, TextureView,
};

use self::bodies::Bodies;
use self::meshes::{CUT, Mesh, Meshes, OPAQUE};
use self::passes::Passes;
use self::pipelines::{Pipelines, Printed};
use self::targets::Memory;
use crate::words::Words;
use crate::{Gpu, Map, Source, picture, printed};

/// What a GPU keeps for scenes.
struct Studio {
    pipelines: Pipelines,
    bodies: Bodies,
    meshes: Meshes,
    memory: Memory,
    /// The alpha map of a part that has none.
    solid: Result<TextureView>,
}

/// A part with all that is kept for it.
struct Prepared<'a> {
    part: &'a Part,
    grip: Option<&'a Grip>,
    mesh: Mesh,
    graph: Graph,
    material: Printed<RenderPipeline>,
    alpha: Map,
}

/// A part, ready to draw.
struct Drawn {
    corners: u32,
    has_opaque: bool,
    placing: BindGroup,
    pipeline: RenderPipeline,
    shading: BindGroup,
}

impl Studio {
    fn new(gpu: &Gpu) -> Self {
        let solid = gpu.upload(&[&Picture::filled(1, 1, [u8::MAX; 4])], TextureFormat::Rgba8Unorm);
        let (pipelines, bodies) = (Pipelines::new(gpu), Bodies::new(gpu));
        Self { pipelines, bodies, meshes: Meshes::default(), memory: Memory::default(), solid }
    }

    /// None for a part of which nothing can show.
    fn prepare<'a>(&self, gpu: &Gpu, part: &'a Part, grip: Option<&'a Grip>) -> Result<Option<Prepared<'a>>> {
        let alpha = match &part.form.alpha_map {
            Some(map) => gpu.texture(map)?,
            None => Map { view: self.solid.clone()?, sampler: gpu.sampler(Sampler::default())? },
        };
        let mesh = self.meshes.get(gpu, part, grip)?;
        if mesh.roles == 0 {
            return Ok(None);
        }
        let graph = part.shader.record();
        graph.textures.iter().try_for_each(|map| gpu.texture(map).map(drop))?;
        Ok(Some(Prepared { part, grip, mesh, material: self.pipelines.material(gpu, &graph)?, graph, alpha }))
    }

    /// Poses the parts' bodies, and binds each part's own numbers.
    fn bind(&self, gpu: &Gpu, encoder: &mut CommandEncoder, parts: &[Prepared], camera: &Camera) -> Result<Vec<Drawn>> {
        let (mut numbers, mut spans, mut first_id) = (Words::default(), Vec::new(), 0);
        let mut bodies: Vec<(&Arc<Body>, Buffer)> = Vec::new();
        for Prepared { part, grip, graph, .. } in parts {
            let placing = numbers.span(|words| meshes::describe(words, part, *grip, camera, first_id));
            spans.push([placing, numbers.span(|words| words.floats(graph.numbers()))]);
            first_id += part.triangles.len() as u32;
            if let Some(Grip { body, .. }) = grip
                && !bodies.iter().any(|(posed, _)| Arc::ptr_eq(posed, body))
            {
                bodies.push((body, self.bodies.pose(gpu, encoder, body)?));
            }
        }
        let numbers = numbers.send(gpu, BufferUsages::UNIFORM);
        let bound = parts.iter().zip(spans).map(|(Prepared { part, grip, mesh, graph, material, alpha }, spans)| {
            let posed = grip.and_then(|grip| bodies.iter().find(|(posed, _)| Arc::ptr_eq(posed, &grip.body)));
            // A part with no grip reads neither of these, but something must be bound.
            let sources = mesh.sources.as_ref().unwrap_or(&mesh.vertices);
            let posed = posed.map_or(&mesh.vertices, |(_, posed)| posed);
            let mut placing = vec![BindingResource::Buffer(spans[0].of(&numbers))];
            placing.extend([&mesh.triangles, &mesh.vertices, sources, posed].map(Buffer::as_entire_binding));
            placing.extend([BindingResource::TextureView(&alpha.view), BindingResource::Sampler(&alpha.sampler)]);
            Ok(Drawn {
                corners: 3 * part.triangles.len() as u32,
                has_opaque: mesh.roles & (OPAQUE | CUT) != 0,
                placing: gpu.bind(&self.pipelines.layouts.part, &placing),
                pipeline: material.0.clone(),
                shading: printed::bind(gpu, &material.1, graph, spans[1].of(&numbers))?,
            })
        });
        bound.collect()
    }
}

pub(crate) fn draw(gpu: &Gpu, scene: &Scene, grips: &[Option<Grip>]) -> Result<Picture> {
    let Camera { width, height, .. } = scene.camera;
    gpu.fits(width, height)?;
    let studio = gpu.checked(|| Ok(gpu.kept(|| Studio::new(gpu))))?;
    // In a first frame this decodes textures and compiles shaders.
    let prepared = scene
        .parts
        .par_iter()
        .with_max_len(1)
        .enumerate()
        .map(|(index, part)| gpu.checked(|| studio.prepare(gpu, part, grips.get(index).and_then(Option::as_ref))));
    let prepared: Vec<_> =
        prepared.collect::<Vec<_>>().into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    studio.meshes.age();
    studio.bodies.age();

    let targets = studio.memory.targets(gpu, [width, height]);
    let mut room = studio.memory.room(gpu, u64::from(width * height / 2), height);
    loop {
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let parts = studio.bind(gpu, &mut encoder, &prepared, &scene.camera)?;
        let passes = Passes::new(gpu, &studio.pipelines, scene, &targets, &room);
        let finished = passes.record(&mut encoder, &parts)?;
        let mut read = gpu.read(encoder, &[Source::Texture(finished), Source::Buffer(&passes.tally, 8)]).wait()?;
        let [_, needed]: [u32; 2] = bytemuck::pod_read_unaligned(&read[1]);
        if needed < room.capacity() {
            return Ok(picture(width, height, read.swap_remove(0)));
        }
        room = studio.memory.more_room(gpu, &room, needed)?;
    }
}
