//! The second stage: samples to fragments, fragments to colours, and colours to pixels.
//!
//! Most pixels hold one piece and nothing blended: they are one fragment, written straight to the picture. The rest are
//! mixed: each piece and each layer in them is a fragment, and they are composed sample by sample in linear light.

use std::cell::RefCell;

use glam::Vec4;
use tronie_raster::lanes::{LANES, Lanes, Real, V3, Words};
use tronie_raster::triangle::{EMPTY_ID, TAG_BITS, Touch, Window};
use tronie_raster::{srgb, with_simd};

use super::Frame;
use super::batch::{Batch, Fragment, MIXED, Share};
use super::damage::Reach;
use super::planes::Planes;
use super::project::{Bin, Role};
use super::visibility::{ClearRuns, crosses};
use crate::{Alpha, One};

/// A layer this little behind an opaque surface lies on it.
pub const COPLANAR_M: f32 = 0.000_05;
/// Samples of one piece share a fragment unless they are this many pixels apart in depth.
pub const FOLD_PX: f32 = 6.0;
/// Entries in the table of triangles whose planes are known. A clash only costs solving them again.
const KNOWN: usize = 1024;
/// The share of a sample that sees nothing.
const NOTHING: u32 = 0;

/// The end of a list of layers.
const NO_LAYER: u32 = u32::MAX;

/// A pixel that is composed from several fragments.
struct Mixed {
    pixel: u32,
    /// The share of each sample, and of the nearest.
    shares: [u32; 4],
    nearest: u32,
}

/// A blended fragment, in its pixel's list.
struct Layer {
    /// Layers are composed in rising order of this: queue, nearness, and id to break a tie.
    order: (i32, std::cmp::Reverse<u32>, u32),
    samples: u8,
    share: u32,
    /// The next to be composed.
    next: u32,
}

/// A thread's lists, kept to spare the allocator.
#[derive(Default)]
struct Lists {
    planes: Vec<Planes>,
    known: Vec<(u32, u32)>,
    /// For each part.
    fragments: Vec<Vec<Fragment>>,
    shares: Vec<Share>,
    touches: Vec<Touch>,
    layers: Vec<Layer>,
    /// For each pixel of the band.
    first_layers: Vec<u32>,
    /// The centroid of each set of samples.
    centroids: [[f32; 2]; 16],
    mixed: Vec<Mixed>,
}

thread_local!(static LISTS: RefCell<Lists> = RefCell::default());

/// Shades a window into its band's colour and pen, and says how far its materials looked.
pub(super) fn band(
    frame: Frame<'_>,
    window: &Window,
    bin: &Bin,
    keys: &[[u32; 4]],
    ids: &[[u32; 4]],
    [color, pen]: [&mut [[u8; 4]]; 2],
) -> Reach {
    let own = window.rows.start * window.stride..window.rows.end * window.stride;
    LISTS.with_borrow_mut(|lists| {
        lists.reset(frame.placed.len(), window);
        lists.find_layers(frame, window, bin, &keys[own.clone()], &ids[own.clone()]);
        lists.find_opaque(frame, window, &keys[own.clone()], &ids[own], [color, pen]);
        let Lists { planes, fragments, shares, .. } = lists;
        let mut batch = Batch { frame, keys, planes, fragments: &[], color, pen, shares, reach: Reach::default() };
        for (part, fragments) in frame.scene.parts.iter().zip(fragments) {
            if let Some(&last) = fragments.last() {
                fragments.resize(fragments.len().next_multiple_of(LANES), last);
                batch.fragments = fragments;
                part.shader.run(&mut batch);
            }
        }
        let reach = batch.reach;
        lists.compose(frame, color, pen);
        reach
    })
}

impl Lists {
    fn reset(&mut self, parts: usize, window: &Window) {
        self.first_layers.clear();
        self.first_layers.resize(window.rows.len() * window.stride, NO_LAYER);
        self.centroids = std::array::from_fn(|samples| {
            let own =
                |places: [f32; 4]| (0..4).map(|sample| places[sample] * (samples >> sample & 1) as f32).sum::<f32>();
            [window.pattern.x, window.pattern.y].map(|places| own(places) / samples.count_ones().max(1) as f32)
        });
        self.planes.clear();
        self.known.clear();
        self.known.resize(KNOWN, (EMPTY_ID, 0));
        self.fragments.resize_with(parts, Vec::new);
        self.fragments.iter_mut().for_each(Vec::clear);
        self.shares.clear();
        self.shares.push(Share::default());
        self.layers.clear();
        self.mixed.clear();
    }

    /// Index of a triangle's planes.
    #[inline]
    fn planes_of(&mut self, frame: Frame<'_>, id: u32) -> u32 {
        let (known, index) = self.known[id as usize % KNOWN];
        if known == id { index } else { self.solve(frame, id) }
    }

    #[inline(never)]
    fn solve(&mut self, frame: Frame<'_>, id: u32) -> u32 {
        let index = self.planes.len() as u32;
        self.known[id as usize % KNOWN] = (id, index);
        self.planes.push(Planes::new(frame, frame.part_of(id), id));
        index
    }

    /// Adds a fragment at the centroid of its samples, which is never outside its surface, and gives its share.
    #[inline]
    fn add_share(&mut self, frame: Frame<'_>, (x, y): (u16, u16), id: u32, samples: u8) -> u32 {
        let (planes, share) = (self.planes_of(frame, id), self.shares.len() as u32);
        self.shares.push(Share::default());
        let [right, down] = self.centroids[usize::from(samples & 15)];
        let fragment = Fragment { x: f32::from(x) + right, y: f32::from(y) + down, planes, target: MIXED | share };
        self.fragments[self.planes[planes as usize].part as usize].push(fragment);
        share
    }

    fn insert_layer(&mut self, pixel: usize, mut layer: Layer) {
        let (index, mut before) = (self.layers.len() as u32, None);
        layer.next = self.first_layers[pixel];
        while let Some(next) = self.layers.get(layer.next as usize).filter(|next| next.order < layer.order) {
            (before, layer.next) = (Some(layer.next as usize), next.next);
        }
        *before.map_or(&mut self.first_layers[pixel], |before| &mut self.layers[before].next) = index;
        self.layers.push(layer);
    }

    fn find_layers(&mut self, frame: Frame<'_>, window: &Window, bin: &Bin, keys: &[[u32; 4]], ids: &[[u32; 4]]) {
        let mut touches = std::mem::take(&mut self.touches);
        for &(part, index) in bin {
            let (triangle, Role::Layer) = &frame.placed[part as usize].triangles[index as usize] else { continue };
            let (queue, slack_m) = match frame.scene.parts[part as usize].form.alpha {
                Alpha::Layer { queue, slack_m } if crosses(triangle, window) => (queue, slack_m),
                Alpha::Blend { queue } if crosses(triangle, window) => (queue, 0.0),
                _ => continue,
            };
            let slack = frame.scene.camera.key_distance(slack_m + COPLANAR_M);
            with_simd!(frame.isa, simd => window.touch(simd, triangle, slack, keys, &mut touches));
            let Some(planes) = touches.first().map(|touch| self.planes_of(frame, touch.id)) else { continue };
            let mut clear = ClearRuns::new(&frame.scene.parts[part as usize].form, &self.planes[planes as usize]);
            for Touch { x, y, samples, key, id } in touches.drain(..).filter(|touch| !clear.holds(touch.x, touch.y)) {
                let pixel = (usize::from(y) - window.rows.start) * window.stride + usize::from(x);
                let samples = samples & !sample_bits(|sample| ids[pixel][sample] == id);
                if samples != 0 {
                    let (order, share) =
                        ((queue, std::cmp::Reverse(key), id), self.add_share(frame, (x, y), id, samples));
                    self.insert_layer(pixel, Layer { order, samples, share, next: NO_LAYER });
                }
            }
        }
        self.touches = touches;
    }

    fn find_opaque(
        &mut self,
        frame: Frame<'_>,
        window: &Window,
        keys: &[[u32; 4]],
        ids: &[[u32; 4]],
        [color, pen]: [&mut [[u8; 4]]; 2],
    ) {
        let camera = &frame.scene.camera;
        let fold = camera.key_distance(FOLD_PX * camera.pixel_m) << TAG_BITS;
        let together = |a: u32, b: u32| (a ^ b) & ((1 << TAG_BITS) - 1) == 0 && a.abs_diff(b) <= fold;

        for y in window.rows.clone() {
            let row = (y - window.rows.start) * window.stride;
            let mut x = window.columns.start;
            while x < window.columns.end {
                let (pixel, id) = (row + x, ids[row + x][0]);
                let rest = ids[pixel..row + window.columns.end].iter().zip(&self.first_layers[pixel..]);
                let run = rest.take_while(|(ids, layer)| **ids == [id; 4] && **layer == NO_LAYER).count();
                let bare = self.first_layers[pixel] == NO_LAYER;
                if run > 0 && id == EMPTY_ID {
                    color[pixel..][..run].fill([0; 4]);
                    pen[pixel..][..run].fill([0; 4]);
                } else if run > 0 || (bare && keys[pixel].iter().all(|key| together(*key, keys[pixel][0]))) {
                    let planes = self.planes_of(frame, id);
                    self.fragments[self.planes[planes as usize].part as usize].extend((0..run.max(1) as u32).map(
                        |step| Fragment {
                            x: (x as u32 + step) as f32 + 0.5,
                            y: y as u32 as f32 + 0.5,
                            planes,
                            target: pixel as u32 + step,
                        },
                    ));
                } else {
                    let (keys, ids, mut shares) = (keys[pixel], ids[pixel], [NOTHING; 4]);
                    for first in 0..4 {
                        if shares[first] == NOTHING && ids[first] != EMPTY_ID {
                            let samples =
                                sample_bits(|other| shares[other] == NOTHING && together(keys[first], keys[other]));
                            let share = self.add_share(frame, (x as u16, y as u16), ids[first], samples | 1 << first);
                            (0..4).filter(|other| samples >> other & 1 == 1).for_each(|other| shares[other] = share);
                        }
                    }
                    let nearest = (1..4).fold(0, |best, sample| if keys[sample] < keys[best] { sample } else { best });
                    self.mixed.push(Mixed { pixel: pixel as u32, shares, nearest: shares[nearest] });
                }
                x += run.max(1);
            }
        }
    }

    fn compose(&self, frame: Frame<'_>, color: &mut [[u8; 4]], pen: &mut [[u8; 4]]) {
        for mixed in self.mixed.chunks(LANES) {
            let mut means = [[0.0; 4]; LANES];
            for (mean, mixed) in means.iter_mut().zip(mixed) {
                let opaque = |share: u32| self.shares[share as usize].color.with_w(f32::from(share != NOTHING));
                let mut samples = mixed.shares.map(opaque);
                let mut next = self.first_layers[mixed.pixel as usize];
                while let Some(layer) = self.layers.get(next as usize) {
                    next = layer.next;
                    let over = self.shares[layer.share as usize].color;
                    for sample in (0..4).filter(|sample| layer.samples >> sample & 1 == 1) {
                        samples[sample] = samples[sample].lerp(over.with_w(1.0), over.w);
                    }
                }
                let root = |sample: &Vec4| Vec4::from(rooted(sample.to_array().map(One)).map(|One(root)| root));
                *mean = (samples.iter().map(root).sum::<Vec4>() * 0.25).into();
            }
            let encoded = with_simd!(frame.isa, simd => Words::pack(developed(Lanes::transpose(simd, &means))));
            for (mixed, encoded) in mixed.iter().zip(encoded) {
                color[mixed.pixel as usize] = encoded;
                pen[mixed.pixel as usize] = self.shares[mixed.nearest as usize].pen;
            }
        }
    }
}

/// A premultiplied sample as its own colour's root, times its alpha. Layers blend in linear light, but samples are
/// averaged as roots, or dark lines would look stepped.
#[inline(always)]
pub fn rooted<R: Real>([red, green, blue, alpha]: [R; 4]) -> [R; 4] {
    [(red * alpha).sqrt(), (green * alpha).sqrt(), (blue * alpha).sqrt(), (alpha * alpha).sqrt()]
}

/// The mean of a pixel's [`rooted`] samples as sRGB with straight alpha.
#[inline(always)]
pub fn developed<R: Real>([red, green, blue, alpha]: [R; 4]) -> [R; 4] {
    let straight = alpha.if_less(0.5 / 255.0, 0.0, alpha.constant(1.0) / alpha);
    let color = (V3::new(red, green, blue) * straight).squared();
    [srgb::encode(color.x), srgb::encode(color.y), srgb::encode(color.z), alpha]
}

#[inline]
fn sample_bits(test: impl Fn(usize) -> bool) -> u8 {
    (0..4).fold(0, |bits, sample| bits | u8::from(test(sample)) << sample)
}
