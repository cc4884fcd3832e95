//! Accessors to numbers, whatever their component type, stride and sparseness.

use std::fmt::Display;

use glam::Vec3;
use tronie_report::Result;

use super::buffers::Buffers;
use super::faults::{At, at_most, each, malformed, not_finite, out_of_range, truncated};
use super::json;
use super::number::{Count, Index};
use crate::limits::MAX_BYTES;

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(at: At, Count(code): Count) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(malformed(at, format!("component type {code}"), "5120 to 5123, 5125 or 5126")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

/// Evenly spaced elements that are known to lie inside a view.
#[derive(Clone, Copy)]
struct Run {
    view: usize,
    offset: usize,
    stride: usize,
    count: usize,
    component: Component,
    /// Components in an element.
    width: usize,
}

impl Run {
    /// The first `N` components of each element, or all that there are and then zeros.
    fn map<const SIZE: usize, const N: usize, T: Copy + Default>(
        self,
        buffers: &Buffers,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<[T; N]>> {
        let bytes = &buffers.view(self.view)?[self.offset..];
        buffers.budget.spend(self.count, size_of::<[T; N]>())?;
        if self.width == N && self.stride == N * SIZE {
            // Packed elements need no check of their own, so this loop vectorises.
            let elements = &bytes.as_chunks::<SIZE>().0.as_chunks::<N>().0[..self.count];
            return Ok(elements.iter().map(|element| element.map(&convert)).collect());
        }
        let element = |i: usize| {
            let components = bytes[i * self.stride..][..self.width * SIZE].as_chunks().0;
            std::array::from_fn(|k| components.get(k).map_or(T::default(), |&component| convert(component)))
        };
        Ok((0..self.count).map(element).collect())
    }

    fn reals<const N: usize>(self, buffers: &Buffers) -> Result<Vec<[f32; N]>> {
        match self.component {
            Component::I8 => self.map(buffers, |bytes| f32::from(i8::from_le_bytes(bytes))),
            Component::U8 => self.map(buffers, |[byte]| f32::from(byte)),
            Component::I16 => self.map(buffers, |bytes| f32::from(i16::from_le_bytes(bytes))),
            Component::U16 => self.map(buffers, |bytes| f32::from(u16::from_le_bytes(bytes))),
            Component::U32 => self.map(buffers, |bytes| u32::from_le_bytes(bytes) as f32),
            Component::F32 => self.map(buffers, f32::from_le_bytes),
        }
    }

    fn integers(self, at: At, buffers: &Buffers) -> Result<Vec<[u32; 1]>> {
        match self.component {
            Component::U8 => self.map(buffers, |[byte]| u32::from(byte)),
            Component::U16 => self.map(buffers, |bytes| u32::from(u16::from_le_bytes(bytes))),
            Component::U32 => self.map(buffers, u32::from_le_bytes),
            _ => Err(malformed(at, "signed or fractional indices", "unsigned integers")),
        }
    }
}

/// An accessor whose claims fit its views.
pub struct Accessor<'a> {
    buffers: &'a Buffers<'a>,
    at: At,
    json: &'a json::Accessor,
    component: Component,
    pub count: usize,
    /// Components in an element.
    pub width: usize,
    /// None stands for zeros.
    dense: Option<Run>,
    /// The places and the values of the elements that replace dense ones.
    sparse: Option<(Run, Run)>,
}

/// Checks the claims of every accessor, used or not: a fault in any shows a damaged file.
pub fn check_all(buffers: &Buffers) -> Result<()> {
    each(&buffers.root.accessors, |i, _| Accessor::at(buffers, i).map(drop)).map(drop)
}

impl<'a> Accessor<'a> {
    /// The accessor that `holder` names.
    pub fn new(buffers: &'a Buffers<'a>, holder: impl Display, index: Index) -> Result<Self> {
        Self::at(buffers, index.required(holder, "accessor", buffers.root.accessors.len())?)
    }

    fn at(buffers: &'a Buffers<'a>, index: usize) -> Result<Self> {
        let (at, json, views) = (At("accessors", index), &buffers.root.accessors[index], &buffers.root.buffer_views);
        let component = Component::new(at, json.component_type)?;
        let width = match json.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" | "MAT2" => 4,
            "MAT3" => 9,
            "MAT4" => 16,
            other => return Err(malformed(at, format!("type `{other:.40}`"), "SCALAR, VEC2 to VEC4 or MAT2 to MAT4")),
        };
        let run = |view: Index, Count(offset), count: usize, component: Component, width: usize| {
            let view = view.required(at, "buffer view", views.len())?;
            let (size, len) = (component.size() * width, views[view].byte_length.0);
            let stride = Some(views[view].byte_stride.0).filter(|&stride| stride != 0).unwrap_or(size);
            if stride < size {
                return Err(malformed(at, format!("a stride of {stride} bytes"), format!("at least {size}")));
            }
            let span = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
            let end = span.saturating_add(offset);
            if end > len {
                return Err(truncated(
                    at,
                    format!("{len} bytes in view {view}"),
                    format!("{end} for {count} elements"),
                ));
            }
            Ok(Run { view, offset, stride, count, component, width })
        };

        let count = json.count.0;
        at_most(at, count, MAX_BYTES / (width * size_of::<f32>()), "elements")?;
        let dense =
            json.buffer_view.is_given().then(|| run(json.buffer_view, json.byte_offset, count, component, width));
        let sparse = json.sparse.as_ref().filter(|sparse| sparse.count.0 > 0).map(|sparse| {
            let json::Sparse { count: Count(changed), indices, values } = sparse;
            at_most(at, *changed, count, "sparse elements")?;
            let places = Component::new(at, indices.component_type)?;
            Result::Ok((
                run(indices.buffer_view, indices.byte_offset, *changed, places, 1)?,
                run(values.buffer_view, values.byte_offset, *changed, component, width)?,
            ))
        });
        Ok(Self { buffers, at, json, component, count, width, dense: dense.transpose()?, sparse: sparse.transpose()? })
    }

    /// Refuses unless an element has one of these numbers of components.
    pub fn of_width(self, widths: &[usize]) -> Result<Self> {
        if widths.contains(&self.width) {
            return Ok(self);
        }
        Err(malformed(self.at, format!("type {}", self.json.shape), format!("elements of {} numbers", widths[0])))
    }

    /// Every element, as finite numbers.
    pub fn reals<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        let mut elements = self.elements(|run| run.reals(self.buffers))?;
        self.finish(elements.as_flattened_mut())?;
        Ok(elements)
    }

    /// Every element, as an index.
    pub fn integers(&self) -> Result<Vec<u32>> {
        Ok(self.elements(|run| run.integers(self.at, self.buffers))?.into_flattened())
    }

    /// The elements that are not zero, ascending. A sparse shape costs only what it moves.
    pub fn offsets(&self) -> Result<Vec<(u32, Vec3)>> {
        let moves = |&(_, [x, y, z]): &(u32, [f32; 3])| (x != 0.0) | (y != 0.0) | (z != 0.0);
        let (places, mut values): (Vec<u32>, Vec<[f32; 3]>) = match (self.dense, self.sparse) {
            (None, None) => Default::default(),
            (None, Some((places, values))) => {
                // Reversed, so that the last of two values for one place wins, as it does over a dense base.
                let mut offsets: Vec<_> =
                    self.places(places)?.into_iter().zip(values.reals(self.buffers)?).rev().collect();
                offsets.sort_by_key(|&(place, _)| place);
                offsets.dedup_by_key(|&mut (place, _)| place);
                offsets.into_iter().filter(moves).unzip()
            }
            (Some(_), _) => (0..).zip(self.elements(|run| run.reals(self.buffers))?).filter(moves).unzip(),
        };
        self.finish(values.as_flattened_mut())?;
        Ok(places.into_iter().zip(values.into_iter().map(Vec3::from)).collect())
    }

    /// Scales normalised integers to their unit range, and refuses NaN and infinity.
    pub fn finish(&self, numbers: &mut [f32]) -> Result<()> {
        let full = match self.component {
            Component::I8 => 127.0,
            Component::U8 => 255.0,
            Component::I16 => 32_767.0,
            Component::U16 => 65_535.0,
            Component::U32 | Component::F32 => 1.0,
        };
        // Folded and not searched, so that it vectorises.
        if !numbers.iter().fold(true, |finite, number| finite & number.is_finite()) {
            let first = numbers.iter().find(|number| !number.is_finite());
            return Err(not_finite(self.at, first.unwrap_or(&f32::NAN)));
        }
        if self.json.normalized && full > 1.0 {
            numbers.iter_mut().for_each(|number| *number = (*number / full).max(-1.0));
        }
        Ok(())
    }

    fn elements<T: Copy + Default, const N: usize>(
        &self,
        read: impl Fn(Run) -> Result<Vec<[T; N]>>,
    ) -> Result<Vec<[T; N]>> {
        let mut elements = match self.dense {
            Some(run) => read(run)?,
            None => {
                self.buffers.budget.spend(self.count, size_of::<[T; N]>())?;
                vec![[T::default(); N]; self.count]
            }
        };
        if let Some((places, values)) = self.sparse {
            for (place, value) in self.places(places)?.into_iter().zip(read(values)?) {
                elements[place as usize] = value;
            }
        }
        Ok(elements)
    }

    fn places(&self, run: Run) -> Result<Vec<u32>> {
        let places = run.integers(self.at, self.buffers)?.into_flattened();
        match places.iter().find(|&&place| place as usize >= self.count) {
            Some(place) => Err(out_of_range(self.at, "sparse element", place, self.count)),
            None => Ok(places),
        }
    }
}
