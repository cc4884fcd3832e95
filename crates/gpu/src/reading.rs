//! Frames on their way back. While one thread waits for its frame or encodes it, the card draws the next thread's.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use tronie_raster::Picture;
use tronie_report::Result;
use wgpu::{Buffer, BufferAsyncError, BufferUsages, CommandEncoder, SubmissionIndex, TextureView};

use crate::Gpu;
use crate::cache::lock;

const MOST_SPARES: usize = 8;
/// Another thread may be the one to announce a frame. The device is asked again if none has within this.
const PATIENCE: Duration = Duration::from_millis(20);

/// Something to read back.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The whole of a texture in a colour format.
    Texture(&'a TextureView),
    /// The first bytes of a buffer.
    Buffer(&'a Buffer, u64),
}

/// Where a source's rows are in the staging buffer.
struct Rows {
    start: u64,
    length: u64,
    stride: u64,
    count: u64,
}

/// A frame that has been submitted.
pub struct Reading {
    gpu: Gpu,
    staging: Buffer,
    rows: Vec<Rows>,
    submission: Option<SubmissionIndex>,
    mapped: Receiver<std::result::Result<(), BufferAsyncError>>,
}

/// Staging buffers that are free, with the newest last.
#[derive(Default)]
struct Spares(Mutex<Vec<Buffer>>);

/// RGBA bytes as a picture.
pub fn picture(width: u32, height: u32, bytes: Vec<u8>) -> Picture {
    let pixels = bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, bytes): (_, Vec<u8>)| bytes.as_chunks().0.to_vec());
    Picture { width, height, pixels }
}

impl Gpu {
    /// Submits a frame, and starts to read back what it leaves. It does not wait.
    pub fn read(&self, mut encoder: CommandEncoder, sources: &[Source<'_>]) -> Reading {
        let (mut rows, mut end) = (Vec::new(), 0);
        for source in sources {
            let (length, count) = match source {
                Source::Texture(view) => {
                    let texel = view.texture().format().block_copy_size(None).expect("it has a colour format");
                    (u64::from(view.texture().width() * texel), u64::from(view.texture().height()))
                }
                Source::Buffer(_, bytes) => (*bytes, 1),
            };
            let stride = length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into());
            rows.push(Rows { start: end, length, stride, count });
            end += stride * count;
        }
        let spare = {
            let spares = self.kept(Spares::default);
            let mut spares = lock(&spares.0);
            spares.iter().position(|spare| spare.size() == end).map(|index| spares.remove(index))
        };
        let staging = spare.unwrap_or_else(|| self.buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST, end));
        for (source, &Rows { start, stride, .. }) in sources.iter().zip(&rows) {
            match source {
                Source::Texture(view) => {
                    let bytes_per_row = Some(stride as u32);
                    let layout = wgpu::TexelCopyBufferLayout { offset: start, bytes_per_row, rows_per_image: None };
                    let to = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
                    encoder.copy_texture_to_buffer(view.texture().as_image_copy(), to, view.texture().size());
                }
                Source::Buffer(buffer, bytes) => encoder.copy_buffer_to_buffer(buffer, 0, &staging, start, *bytes),
            }
        }
        let submission = self.queue().submit([encoder.finish()]);
        let (done, mapped) = channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result));
        self.age_textures();
        Reading { gpu: self.clone(), staging, rows, submission, mapped }
    }
}

impl Reading {
    /// The bytes of each source, with no gaps between rows.
    pub fn wait(self) -> Result<Vec<Vec<u8>>> {
        let Self { gpu, staging, rows, submission, mapped } = self;
        loop {
            let until = wgpu::PollType::Wait { submission_index: submission.clone(), timeout: None };
            // wgpu's only way to tell of a device that is lost during a wait is to panic.
            let polled = catch_unwind(AssertUnwindSafe(|| gpu.device().poll(until)));
            polled.map_err(|_| gpu.failed("the device was lost"))?.map_err(|cause| gpu.failed(cause))?;
            match mapped.recv_timeout(PATIENCE) {
                Ok(result) => break result.map_err(|cause| gpu.failed(cause))?,
                Err(RecvTimeoutError::Timeout) => gpu.alive()?,
                Err(cause) => return Err(gpu.failed(cause)),
            }
        }
        let bytes = staging.get_mapped_range(..).map_err(|cause| gpu.failed(cause))?;
        let packed = |&Rows { start, length, stride, count }: &Rows| {
            let mut packed = Vec::with_capacity((length * count) as usize);
            for row in 0..count {
                packed.extend_from_slice(&bytes[(start + row * stride) as usize..][..length as usize]);
            }
            packed
        };
        let all = rows.iter().map(packed).collect();
        drop(bytes);
        staging.unmap();
        let spares = gpu.kept(Spares::default);
        let mut spares = lock(&spares.0);
        spares.push(staging);
        if spares.len() > MOST_SPARES {
            spares.remove(0);
        }
        Ok(all)
    }
}
