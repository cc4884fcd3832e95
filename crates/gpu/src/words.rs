//! Numbers as a shader's buffers hold them.

use std::num::NonZeroU64;

use wgpu::{Buffer, BufferBinding, BufferUsages};

use crate::Gpu;

/// The most that any device asks the start of a uniform binding to be a multiple of: 256 bytes.
const ALIGNED_WORDS: usize = 64;

/// The fields of a WGSL struct, in order.
#[derive(Default)]
pub(crate) struct Words(pub Vec<u32>);

/// Where some uniforms are in a frame's one buffer of them, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Span(u64, u64);

impl Words {
    pub fn floats(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        self.whole(values.into_iter().map(f32::to_bits))
    }

    pub fn whole(&mut self, values: impl IntoIterator<Item = u32>) -> &mut Self {
        self.0.extend(values);
        self
    }

    /// Adds uniforms that can be bound by themselves.
    pub fn span(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> Span {
        let start = self.0.len();
        let length = (write(self).0.len() - start).next_multiple_of(4);
        self.0.resize((start + length).next_multiple_of(ALIGNED_WORDS), 0);
        Span(4 * start as u64, 4 * length as u64)
    }

    pub fn send(&self, gpu: &Gpu, usage: BufferUsages) -> Buffer {
        gpu.filled(usage, bytemuck::cast_slice(&self.0))
    }
}

impl Span {
    pub fn of(self, buffer: &Buffer) -> BufferBinding<'_> {
        BufferBinding { buffer, offset: self.0, size: NonZeroU64::new(self.1) }
    }
}
