//! The memory that a picture is made in: 84 bytes a pixel, and 32 for each fragment past a pixel's first.

use std::sync::Mutex;

use tronie_report::{Problem, Result, code};
use wgpu::{Buffer, BufferUsages, TextureFormat, TextureUsages, TextureView};

use crate::Gpu;
use crate::cache::lock;

pub(super) const SAMPLES: u32 = 4;
/// Words of 16 bits are the widest that every card can multisample.
pub(super) const NEAREST: TextureFormat = TextureFormat::Rgba16Uint;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const FIRSTS: TextureFormat = TextureFormat::Rgba32Uint;
pub(super) const PLANE: TextureFormat = TextureFormat::Rgba8Unorm;

const FRAGMENT_BYTES: u64 = 32;
/// `compose.wgsl` sorts no longer list.
const MOST_FRAGMENTS: u64 = 1 << 24;
/// The targets of earlier sizes are kept while all have no more pixels than this.
const KEPT_PIXELS: u32 = 1 << 22;

/// Everything that has one entry for each pixel.
#[derive(Clone)]
pub(super) struct Targets {
    size: [u32; 2],
    pub nearest: TextureView,
    pub depth: TextureView,
    pub firsts: TextureView,
    pub heads: Buffer,
    pub color: TextureView,
    /// The last pass has no use for pens, and leaves its picture here.
    pub pen: TextureView,
    pub line: TextureView,
    pub line_color: TextureView,
}

/// Room for the lists of a picture's pixels.
#[derive(Clone)]
pub(super) struct Room {
    pub fragments: Buffer,
    /// The picture is shaded in strips of this many rows, each of which has the whole buffer.
    pub rows: u32,
}

/// All frames share these, since the card draws one after another.
#[derive(Default)]
pub(super) struct Memory {
    /// With the last used first.
    targets: Mutex<Vec<Targets>>,
    fragments: Mutex<Option<Buffer>>,
}

impl Targets {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let (drawn, read) = (TextureUsages::RENDER_ATTACHMENT, TextureUsages::TEXTURE_BINDING);
        let written =
            |format| gpu.target(size, format, 1, read | TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
        Self {
            size,
            nearest: gpu.target(size, NEAREST, SAMPLES, drawn | read),
            depth: gpu.target(size, DEPTH, SAMPLES, drawn),
            firsts: written(FIRSTS),
            heads: gpu.buffer(BufferUsages::STORAGE | BufferUsages::COPY_DST, 4 * u64::from(size[0] * size[1])),
            color: written(PLANE),
            pen: written(PLANE),
            line: written(PLANE),
            line_color: written(PLANE),
        }
    }
}

impl Room {
    pub fn capacity(&self) -> u32 {
        (self.fragments.size() / FRAGMENT_BYTES) as u32
    }
}

fn most_fragments(gpu: &Gpu) -> u64 {
    let limits = gpu.device().limits();
    (limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / FRAGMENT_BYTES).min(MOST_FRAGMENTS)
}

impl Memory {
    pub fn targets(&self, gpu: &Gpu, size: [u32; 2]) -> Targets {
        let (mut all, mut pixels) = (lock(&self.targets), size[0] * size[1]);
        let known = all.iter().position(|each| each.size == size).map(|index| all.remove(index));
        all.retain(|each| {
            pixels += each.size[0] * each.size[1];
            pixels <= KEPT_PIXELS
        });
        all.insert(0, known.unwrap_or_else(|| Targets::new(gpu, size)));
        all[0].clone()
    }

    /// Room for at least some fragments, if the card allows so many. It never shrinks.
    pub fn room(&self, gpu: &Gpu, fragments: u64, rows: u32) -> Room {
        let (mut kept, bytes) = (lock(&self.fragments), fragments.min(most_fragments(gpu)) * FRAGMENT_BYTES);
        kept.take_if(|kept| kept.size() < bytes);
        Room { fragments: kept.get_or_insert_with(|| gpu.buffer(BufferUsages::STORAGE, bytes)).clone(), rows }
    }

    /// More room for a picture that needed so many fragments in a strip: a larger buffer, and then thinner strips.
    pub fn more_room(&self, gpu: &Gpu, last: &Room, needed: u32) -> Result<Room> {
        let (needed, most) = (u64::from(needed), most_fragments(gpu));
        if needed >= most && last.rows == 1 {
            let (found, required) =
                (format!("{needed} layers in a row of pixels"), format!("under {most} on {}", gpu.name()));
            return Err(
                Problem::new(code::TOO_LARGE, "size", found, required, "draw it smaller, or leave out --gpu").into()
            );
        }
        let strips = if needed < most { 1 } else { 2 * (needed / most) as u32 };
        Ok(self.room(gpu, needed + needed / 2, last.rows.div_ceil(strips)))
    }
}
