//! What differs between one picture and the next.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::project::{Placed, Role};
use super::{BAND_ROWS, Staged};
use crate::{Part, Scene};

/// The pixels that a pixel's value depends on, as offsets from it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    pub least: [i32; 2],
    pub most: [i32; 2],
}

impl Reach {
    pub fn union(self, other: Self) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
        }
    }
}

/// The columns of each band that must be drawn again.
pub(super) struct Damage {
    stride: usize,
    bands: Vec<Range<usize>>,
}

impl Damage {
    fn new(scene: &Scene, whole: bool) -> Self {
        let stride = (scene.camera.width as usize).next_multiple_of(2);
        let columns = 0..if whole { stride } else { 0 };
        Self { stride, bands: vec![columns; (scene.camera.height as usize).div_ceil(BAND_ROWS)] }
    }

    pub fn is_whole(&self) -> bool {
        self.bands.iter().all(|columns| columns.len() == self.stride)
    }

    /// Both ends are even.
    pub fn columns(&self, band: usize) -> Range<usize> {
        self.bands[band].clone()
    }

    fn add(&mut self, columns: Range<usize>, bands: Range<usize>) {
        let added = columns.start & !1..columns.end.min(self.stride).next_multiple_of(2);
        for band in self.bands.iter_mut().take(bands.end).skip(bands.start).filter(|_| !added.is_empty()) {
            *band = if Range::is_empty(band) {
                added.clone()
            } else {
                band.start.min(added.start)..band.end.max(added.end)
            };
        }
    }

    pub fn union(mut self, other: &Self) -> Self {
        other.bands.iter().enumerate().for_each(|(band, columns)| self.add(columns.clone(), band..band + 1));
        self
    }

    /// The pixels whose reach, which is given for each band, touches this damage.
    pub fn spread(&self, reach: impl Fn(usize) -> Reach) -> Self {
        let mut spread = Self { stride: self.stride, bands: vec![0..0; self.bands.len()] };
        let shifted = |place: usize, by: i32| place.saturating_add_signed(by as isize);
        for band in 0..self.bands.len() {
            let Reach { least, most } = reach(band);
            let first = shifted(band * BAND_ROWS, least[1]) / BAND_ROWS;
            let last = shifted((band + 1) * BAND_ROWS - 1, most[1]) / BAND_ROWS;
            for source in self.bands.iter().take(last + 1).skip(first).filter(|columns| !Range::is_empty(columns)) {
                spread.add(shifted(source.start, -most[0])..shifted(source.end, -least[0]), band..band + 1);
            }
        }
        spread
    }
}

/// The scenes have one camera and the same triangles, so that a triangle has one id in both.
pub(super) fn same_stage(a: &Scene, b: &Scene) -> bool {
    (a.camera, a.smooth, a.ink, a.parts.len()) == (b.camera, b.smooth, b.ink, b.parts.len())
        && a.parts
            .iter()
            .zip(&b.parts)
            .all(|(a, b)| Arc::ptr_eq(&a.triangles, &b.triangles) && a.form.to_view == b.form.to_view)
}

/// Where the triangles that changed were and are.
pub(super) struct Changes {
    /// Those that are opaque, and so are seen from other pixels too.
    pub moved: Damage,
    /// Those that are blended.
    pub repainted: Damage,
}

/// Projects the parts that changed.
pub(super) fn restage(last: Option<Staged>, scene: &Scene) -> (Vec<Placed>, Changes) {
    let Some(last) = last.filter(|last| same_stage(&last.scene, scene)) else {
        let counts = scene.parts.iter().map(|part| part.triangles.len() as u32);
        let first_ids: Vec<u32> = counts.scan(0, |next, count| Some(std::mem::replace(next, *next + count))).collect();
        let place = |(part, first_id): (&Part, u32)| Placed::new(part, part.shader.record(), &scene.camera, first_id);
        let changes = Changes { moved: Damage::new(scene, true), repainted: Damage::new(scene, false) };
        return ((&scene.parts, first_ids).into_par_iter().map(place).collect(), changes);
    };
    let mut changes = Changes { moved: Damage::new(scene, false), repainted: Damage::new(scene, false) };
    let mut placed = last.placed;
    for ((placed, before), part) in placed.iter_mut().zip(&last.scene.parts).zip(&scene.parts) {
        let graph = part.shader.record();
        let restyled = graph != placed.graph || before.form != part.form;
        if !restyled && Arc::ptr_eq(&before.vertices, &part.vertices) {
            continue;
        }
        let old = std::mem::replace(placed, Placed::new(part, graph, &scene.camera, placed.first_id));
        let moved = |vertex: &u32| before.vertices[*vertex as usize] != part.vertices[*vertex as usize];
        for (triangle, role) in old.triangles.iter().chain(&placed.triangles) {
            if restyled || part.triangles[(triangle.id - old.first_id) as usize].iter().any(moved) {
                let (columns, rows) = triangle.extent();
                let damage = if matches!(role, Role::Layer) { &mut changes.repainted } else { &mut changes.moved };
                damage.add(columns, rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS));
            }
        }
    }
    (placed, changes)
}
