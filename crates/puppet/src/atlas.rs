//! Every attachment's picture, packed onto pages.

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use glam::UVec2;
use tronie_raster::Picture;

use crate::rig::Rig;

/// The side of a page, unless a picture is larger. Every GPU in use takes it.
const PAGE_SIDE: u32 = 4096;

/// Where one picture is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    pub page: usize,
    pub corner: UVec2,
}

pub(crate) struct Atlas {
    /// With straight alpha. Each picture has a clear margin of its own, so none is left between them.
    pub pages: Vec<Picture>,
    /// One for each of [`Rig::attachments`].
    pub regions: Vec<Region>,
}

impl Atlas {
    /// Packs the pictures as `prepare` leaves them.
    pub fn pack(rig: &Rig, prepare: impl Fn(&Picture) -> Picture) -> Self {
        let images: Vec<_> = rig.attachments().map(|attachment| &*attachment.image).collect();
        let sizes: Vec<_> = images.iter().map(|image| UVec2::new(image.width, image.height)).collect();
        let mut waiting: Vec<_> = (0..images.len()).collect();
        waiting.sort_by_key(|image| std::cmp::Reverse(sizes[*image].y));
        let (mut pages, mut regions) = (Vec::new(), vec![Region::default(); images.len()]);
        while !waiting.is_empty() {
            let placed = tightest_page(&sizes, &waiting);
            let size = extent(&sizes, &placed);
            let mut page = Picture::filled(size.x, size.y, [0; 4]);
            for &(image, corner) in &placed {
                regions[image] = Region { page: pages.len(), corner };
                let rows = page.pixels.chunks_exact_mut(size.x as usize).skip(corner.y as usize);
                for (row, pixels) in rows.zip(prepare(images[image]).pixels.chunks_exact(sizes[image].x as usize)) {
                    row[corner.x as usize..][..pixels.len()].copy_from_slice(pixels);
                }
            }
            waiting.retain(|image| placed.iter().all(|(done, _)| done != image));
            pages.push(page);
        }
        Self { pages, regions }
    }
}

/// Block compression needs sides that divide by four.
fn extent(sizes: &[UVec2], placed: &[(usize, UVec2)]) -> UVec2 {
    placed
        .iter()
        .fold(UVec2::ONE, |size, (image, corner)| size.max(corner + sizes[*image]))
        .map(|n| n.next_multiple_of(4))
}

/// Of pages of several widths, the one that takes the most pictures in the least room. It takes the first at least.
fn tightest_page(sizes: &[UVec2], waiting: &[usize]) -> Vec<(usize, UVec2)> {
    let first = sizes[waiting[0]];
    let fill = |width: u32| {
        let side = |least: u32, wanted: u32| wanted.max(least.next_multiple_of(256)) as i32;
        let size = size2(side(first.x, width), side(first.y, PAGE_SIDE));
        let mut shelves = AtlasAllocator::with_options(size, &AllocatorOptions::default());
        let place = |&image: &usize| {
            let corner = shelves.allocate(size2(sizes[image].x as i32, sizes[image].y as i32))?.rectangle.min;
            Some((image, UVec2::new(corner.x as u32, corner.y as u32)))
        };
        waiting.iter().filter_map(place).collect::<Vec<_>>()
    };
    let cost = |placed: &Vec<_>| {
        let size = extent(sizes, placed).as_u64vec2();
        (waiting.len() - placed.len(), size.x * size.y + size.max_element().pow(2) / 4)
    };
    (1..=16).map(|step| fill(PAGE_SIDE * step / 16)).min_by_key(cost).expect("some widths are tried")
}

/// Colour multiplied by alpha.
pub(crate) fn premultiplied(picture: &Picture) -> Picture {
    let weigh = |&[r, g, b, a]: &[u8; 4]| {
        let [r, g, b] = [r, g, b].map(|value| ((u32::from(value) * u32::from(a) + 127) / 255) as u8);
        [r, g, b, a]
    };
    Picture { pixels: picture.pixels.iter().map(weigh).collect(), ..*picture }
}

/// Each clear pixel takes the colour of the nearest that is not, so that filtering straight alpha darkens no edge.
pub(crate) fn bled(picture: &Picture) -> Picture {
    let (mut bled, width) = (picture.clone(), picture.width as usize);
    let mut done: Vec<_> = picture.pixels.iter().map(|pixel| pixel[3] > 0).collect();
    let mut queue: std::collections::VecDeque<_> = (0..done.len()).filter(|at| done[*at]).collect();
    while let Some(at) = queue.pop_front() {
        let [r, g, b, _] = bled.pixels[at];
        let beside = [at.checked_sub(1).filter(|_| at % width > 0), Some(at + 1).filter(|next| next % width > 0)];
        for next in beside.into_iter().chain([at.checked_sub(width), Some(at + width)]).flatten() {
            if done.get_mut(next).is_some_and(|done| !std::mem::replace(done, true)) {
                bled.pixels[next] = [r, g, b, 0];
                queue.push_back(next);
            }
        }
    }
    bled
}
