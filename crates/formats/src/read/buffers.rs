//! Buffers and their views, each read and decompressed at most once.

use std::cell::OnceCell;

use tronie_report::Result;

use super::container::Stretch;
use super::faults::{At, Budget, each, truncated};
use super::files::Files;
use super::json::{self, Root};
use super::meshopt;
use super::number::{Count, Index};

enum Store {
    Memory(Vec<u8>),
    Chunk(Stretch),
    /// Stands in for data that compressed views hold.
    Fallback,
}

pub struct Buffers<'a> {
    pub root: &'a Root,
    pub budget: &'a Budget,
    stores: Vec<Result<Store>>,
    views: Vec<OnceCell<Result<Vec<u8>>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, mut chunk: Option<Stretch>, files: &Files, budget: &'a Budget) -> Self {
        let open = |(i, buffer)| store(buffer, &mut chunk, files).map_err(|refusal| refusal.within(At("buffers", i)));
        let stores = root.buffers.iter().enumerate().map(open).collect();
        Self { root, budget, stores, views: vec![OnceCell::new(); root.buffer_views.len()] }
    }

    /// Checks every buffer and view, used or not: a fault in any shows a damaged file.
    pub fn check_all(&self) -> Result<()> {
        each(&self.stores, |_, store| store.as_ref().map(drop).map_err(Clone::clone))?;
        each(&self.root.buffer_views, |i, _| self.place(i).map(drop)).map(drop)
    }

    /// The bytes of a view, kept for the next accessor that lies in it.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        self.views[index].get_or_init(|| self.read_view(index)).as_deref().map_err(Clone::clone)
    }

    /// The bytes of a view, for the caller to keep.
    pub fn read_view(&self, index: usize) -> Result<Vec<u8>> {
        let (store, offset, len) = self.place(index)?;
        let at = At("bufferViews", index);
        let bytes = match store {
            Store::Memory(bytes) => self.budget.spend(len, 1).map(|()| bytes[offset..][..len].to_vec())?,
            Store::Chunk(chunk) => chunk.read(offset, len, self.budget)?,
            Store::Fallback => return Err(truncated("buffers", "a buffer with no data", "a URI or a binary chunk")),
        };
        let view = &self.root.buffer_views[index];
        match &view.extensions.meshopt {
            Some(packing) => meshopt::decode(at, &bytes, packing, view.byte_length.0, self.budget),
            None => Ok(bytes),
        }
    }

    /// The buffer, offset and length of a view's stored bytes.
    fn place(&self, index: usize) -> Result<(&Store, usize, usize)> {
        let (at, view) = (At("bufferViews", index), &self.root.buffer_views[index]);
        let (buffer, Count(offset), Count(len)): (Index, _, _) = match &view.extensions.meshopt {
            Some(packing) => (packing.buffer, packing.byte_offset, packing.byte_length),
            None => (view.buffer, view.byte_offset, view.byte_length),
        };
        let buffer = buffer.required(at, "buffer", self.stores.len())?;
        let store = self.stores[buffer].as_ref().map_err(Clone::clone)?;
        let (end, size) = (offset.saturating_add(len), store.len().unwrap_or(usize::MAX));
        if end > size {
            return Err(truncated(at, format!("{size} bytes in buffer {buffer}"), format!("at least {end} bytes")));
        }
        Ok((store, offset, len))
    }
}

impl Store {
    fn len(&self) -> Option<usize> {
        match self {
            Self::Memory(bytes) => Some(bytes.len()),
            Self::Chunk(chunk) => Some(chunk.len),
            Self::Fallback => None,
        }
    }
}

fn store(buffer: &json::Buffer, chunk: &mut Option<Stretch>, files: &Files) -> Result<Store> {
    let declared = buffer.byte_length.0;
    let store = match buffer.uri.as_deref().filter(|uri| !uri.is_empty()) {
        Some(uri) if buffer.extensions.meshopt.fallback => files.check(uri).map(|()| Store::Fallback)?,
        Some(uri) => Store::Memory(files.read(uri)?),
        None if buffer.extensions.meshopt.fallback => Store::Fallback,
        // The fallback mark is optional, so a buffer with no data is at fault only once a plain view reads it.
        None => chunk.take().map_or(Store::Fallback, Store::Chunk),
    };
    match store.len() {
        Some(len) if len < declared => Err(truncated("", format!("{len} bytes"), format!("the {declared} declared"))),
        _ => Ok(store),
    }
}
