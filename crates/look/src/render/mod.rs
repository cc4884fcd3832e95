//! The CPU renderer.
//!
//! A picture is cut into bands of rows, which threads take one at a time, in four stages:
//!
//! 1. `visibility` finds the nearest opaque triangle at each of four samples in each pixel.
//! 2. `shade` colours each visible piece once in each pixel, in batches by material, and lays blended parts over that.
//! 3. `lines` fits ink to the edges,
//! 4. and strokes it.
//!
//! A pixel's value never depends on its band, its batch or its thread. That is why the bytes are the same at any thread
//! count, and why `damage` can confine every stage to the columns that differ from the last picture.

mod batch;
mod damage;
mod lines;
mod planes;
pub(crate) mod project;
mod screen;
pub(crate) mod shade;
mod visibility;

use glam::Vec2;
use rayon::prelude::*;
use tronie_raster::triangle::{Pattern, Window};
use tronie_raster::{Isa, Picture};
use tronie_report::{Refusal, Result};

pub use batch::Batch;
use damage::{Changes, Damage, Reach};
use project::Placed;

use crate::{Device, Scene};

/// Rows in a band: few enough that its samples stay in the second-level cache.
const BAND_ROWS: usize = 16;

/// Draws scenes. On the CPU it keeps its buffers, about 52 bytes a pixel, and redraws only what changed since its last
/// picture.
#[derive(Default)]
pub struct Renderer {
    device: Device,
    isa: Isa,
    afresh: bool,
    last: Option<Staged>,
    buffers: Buffers,
}

/// A scene with its parts projected.
struct Staged {
    scene: Scene,
    placed: Vec<Placed>,
}

/// All have rows of `stride` pixels.
#[derive(Default)]
struct Buffers {
    stride: usize,
    keys: Vec<[u32; 4]>,
    ids: Vec<[u32; 4]>,
    color: Vec<[u8; 4]>,
    pen: Vec<[u8; 4]>,
    line: Vec<[u8; 4]>,
    line_color: Vec<[u8; 4]>,
    inked: Vec<[u8; 4]>,
    /// How far each band's materials have looked.
    reach: Vec<Reach>,
}

/// What every stage reads.
#[derive(Clone, Copy)]
struct Frame<'a> {
    isa: Isa,
    scene: &'a Scene,
    placed: &'a [Placed],
    stride: usize,
}

impl Renderer {
    /// A renderer that draws every picture whole.
    pub fn fresh() -> Self {
        Self { afresh: true, ..Self::default() }
    }

    /// A renderer held to one instruction set.
    pub fn with_isa(isa: Isa) -> Self {
        Self { isa, ..Self::default() }
    }

    /// The same renderer on another device.
    #[must_use]
    pub fn on(self, device: &Device) -> Self {
        Self { device: device.clone(), ..self }
    }

    /// What it draws on.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Decodes, on all threads, the textures that a scene has in view.
    pub fn prepare(scene: &Scene) -> Result<()> {
        let graphs: Vec<_> = (scene.parts.par_iter())
            .filter(|part| project::in_view(part, &scene.camera))
            .map(|part| (part.shader.record(), &part.form.alpha_map))
            .collect();
        let mut maps: Vec<_> = graphs.iter().flat_map(|(graph, alpha)| graph.textures.iter().chain(*alpha)).collect();
        maps.sort_by_key(|map| (std::cmp::Reverse(map.texture.size()), map.texture.name()));
        maps.dedup_by(|a, b| a.texture == b.texture && a.encoding == b.encoding);
        // The bridge hands out the largest first, so that no thread is left with one at the end.
        maps.iter().par_bridge().for_each(|map| map.texture.prepare_unless_begun(map.encoding));
        // Alpha is summed up here too, or the first picture's threads would all wait for one of them to do it.
        graphs.par_iter().filter_map(|(_, alpha)| alpha.as_ref()).for_each(|map| _ = map.cover(Vec2::ZERO, Vec2::ONE));
        Refusal::gather(maps.iter().map(|map| map.texture.prepare(map.encoding))).map(drop)
    }

    /// The scene as straight-alpha sRGB on a transparent ground. On the CPU it fails only on a texture that cannot be
    /// decoded.
    pub fn draw(&mut self, scene: Scene) -> Result<Picture> {
        if let Some(gpu) = self.device.backend() {
            return gpu.draw(&scene, &[]);
        }
        let last = self.last.take();
        if last.as_ref().is_none_or(|last| !damage::same_stage(&last.scene, &scene)) {
            Self::prepare(&scene)?;
        }
        let (placed, changes) = damage::restage(last.filter(|_| !self.afresh), &scene);
        for map in placed.iter().filter(|part| !part.triangles.is_empty()).flat_map(|part| &part.graph.textures) {
            map.texture.prepare(map.encoding)?;
        }
        let (width, height) = (scene.camera.width as usize, scene.camera.height as usize);
        self.buffers.resize(width, height);
        let frame = Frame { isa: self.isa, scene: &scene, placed: &placed, stride: self.buffers.stride };
        let finished = self.buffers.redraw(frame, &changes);
        let mut pixels = Vec::with_capacity(width * height);
        finished.chunks(frame.stride).for_each(|row| pixels.extend_from_slice(&row[..width]));
        self.last = Some(Staged { scene, placed });
        Ok(Picture { width: width as u32, height: height as u32, pixels })
    }
}

impl Buffers {
    fn resize(&mut self, width: usize, height: usize) {
        let stride = width.next_multiple_of(2);
        if (stride, stride * height) != (self.stride, self.keys.len()) {
            let (samples, pixels) = (|| vec![[0; 4]; stride * height], || vec![[0; 4]; stride * height]);
            *self = Self {
                stride,
                keys: samples(),
                ids: samples(),
                color: pixels(),
                pen: pixels(),
                line: pixels(),
                line_color: pixels(),
                inked: pixels(),
                reach: vec![Reach::default(); height.div_ceil(BAND_ROWS)],
            };
        }
    }

    fn redraw(&mut self, frame: Frame<'_>, Changes { moved, repainted }: &Changes) -> &[[u8; 4]] {
        if moved.is_whole() {
            self.reach.fill(Reach::default());
        }
        let shaded = moved.spread(|band| self.reach[band]).union(repainted);
        let bins = project::bin(frame.placed, &shaded, self.reach.len());
        let band_len = BAND_ROWS * self.stride;
        (self.keys.par_chunks_mut(band_len), self.ids.par_chunks_mut(band_len), &bins)
            .into_par_iter()
            .with_max_len(1)
            .enumerate()
            .for_each(|(band, (keys, ids, bin))| visibility::settle(frame, &frame.window(moved, band), bin, keys, ids));

        (self.color.par_chunks_mut(band_len), self.pen.par_chunks_mut(band_len), &mut self.reach, &bins)
            .into_par_iter()
            .with_max_len(1)
            .enumerate()
            .for_each(|(band, (color, pen, reach, bin))| {
                let window = frame.window(&shaded, band);
                *reach = reach.union(shade::band(frame, &window, bin, &self.keys, &self.ids, [color, pen]));
            });

        match frame.scene.ink {
            Some(ink) => {
                lines::draw(frame, ink, &shaded, self);
                &self.inked
            }
            None => &self.color,
        }
    }
}

impl Frame<'_> {
    fn window(&self, damage: &Damage, band: usize) -> Window {
        Window {
            rows: band * BAND_ROWS..((band + 1) * BAND_ROWS).min(self.scene.camera.height as usize),
            columns: damage.columns(band),
            stride: self.stride,
            pattern: if self.scene.smooth { Pattern::SMOOTH } else { Pattern::SHARP },
        }
    }

    /// The part that a triangle's id belongs to.
    fn part_of(&self, id: u32) -> usize {
        self.placed.partition_point(|placed| placed.first_id <= id) - 1
    }
}
