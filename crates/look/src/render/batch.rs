//! One material run over a list of fragments, eight at a time.

use glam::Vec4;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, V3, Words};
use tronie_raster::{Lookup, srgb, vectorized, with_simd};

use super::Frame;
use super::damage::Reach;
use super::planes::Planes;
use super::screen::Pixels;
use crate::{Material, Point, Seen, Shaded};

/// One surface's part of one pixel.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    /// Where it is shaded.
    pub x: f32,
    pub y: f32,
    /// Index of its triangle's planes.
    pub planes: u32,
    /// Index of its pixel in the band if it is the whole of that pixel, or else [`MIXED`] and the index of a result.
    pub target: u32,
}

pub(super) const MIXED: u32 = 1 << 31;

/// The colour and pen of a fragment that shares its pixel.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    /// Linear, with straight alpha.
    pub color: Vec4,
    pub pen: [u8; 4],
}

/// The fragments of one part in one band, and where their colours go.
pub struct Batch<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) keys: &'a [[u32; 4]],
    pub(super) planes: &'a [Planes],
    /// A whole number of sets of lanes.
    pub(super) fragments: &'a [Fragment],
    pub(super) color: &'a mut [[u8; 4]],
    pub(super) pen: &'a mut [[u8; 4]],
    pub(super) shares: &'a mut [Share],
    pub(super) reach: Reach,
}

impl Batch<'_> {
    /// Colours the fragments.
    pub fn shade(&mut self, material: &impl Material) {
        with_simd!(self.frame.isa, simd => {
            let mut pixels = Pixels::new(simd, self.frame, self.keys, [&[]; 4]);
            for fragments in self.fragments.as_chunks().0 {
                let point = self.point(simd, fragments, &mut pixels);
                let shaded = material.shade(&pixels, &point);
                self.store(simd, fragments, &shaded);
            }
            self.reach = self.reach.union(pixels.reach());
        });
    }

    /// This and `store` are compiled once, and not into every material.
    #[inline(never)]
    fn point<S: Simd>(&self, simd: S, fragments: &[Fragment; LANES], pixels: &mut Pixels<'_, S>) -> Point<Lanes<S>> {
        vectorized!(simd, self.interpolate(simd, fragments, pixels))
    }

    #[inline(never)]
    fn store<S: Simd>(&mut self, simd: S, fragments: &[Fragment; LANES], shaded: &Shaded<Lanes<S>>) {
        vectorized!(simd, self.write(fragments, shaded.color, shaded.alpha, Words::pack(shaded.pen)));
    }

    #[inline(always)]
    fn interpolate<S: Simd>(
        &self,
        simd: S,
        fragments: &[Fragment; LANES],
        pixels: &mut Pixels<'_, S>,
    ) -> Point<Lanes<S>> {
        let (mut x, mut y, mut shared) = ([0.0; LANES], [0.0; LANES], true);
        for lane in 0..LANES {
            (x[lane], y[lane]) = (fragments[lane].x, fragments[lane].y);
            shared &= fragments[lane].planes == fragments[0].planes;
        }
        pixels.visit(x, y);
        let [surface, normal, rest, color, along_x, along_y, flat] =
            if shared { self.on_one_triangle(simd, fragments[0].planes, x, y) } else { self.on_many(simd, fragments) };
        let ([over_w, depth, u, v], [normal_x, normal_y, normal_z, first_mark]) = (surface, normal);
        let ([rest_x, rest_y, rest_z, second_mark], [red, green, blue, alpha]) = (rest, color);
        let [normal_step, class, piece, _] = flat;

        let camera = &self.frame.scene.camera;
        let w = over_w.constant(1.0) / over_w.max(1e-6);
        let (u, v) = (u * w, v * w);
        let view = match camera.focus_m {
            None => V3::splat(w).constant([0.0, 0.0, 1.0]),
            Some(focus_m) => {
                let right = Lanes::new(simd, x) - camera.width as f32 * 0.5;
                let down = Lanes::new(simd, y) - camera.height as f32 * 0.5;
                V3::new(-right, down, w.constant(focus_m / camera.pixel_m)).normalize()
            }
        };
        Point {
            own: Seen { depth_m: depth * w, class, piece },
            normal: V3::new(normal_x, normal_y, normal_z).normalize(),
            normal_step,
            pixel_m: w * camera.pixel_m,
            view,
            uv: Lookup {
                at: [u, v],
                along_x: [(along_x[2] - u * along_x[0]) * w, (along_x[3] - v * along_x[0]) * w],
                along_y: [(along_y[2] - u * along_y[0]) * w, (along_y[3] - v * along_y[0]) * w],
            },
            rest: V3::new(rest_x, rest_y, rest_z) * w,
            marks: [first_mark * w, second_mark * w],
            color: (V3::new(red, green, blue) * w).saturate(),
            alpha: (alpha * w).saturate(),
        }
    }

    /// The four groups of attributes, the first group's slopes, and the flat values.
    #[inline(always)]
    fn on_many<S: Simd>(&self, simd: S, fragments: &[Fragment; LANES]) -> [[Lanes<S>; 4]; 7] {
        let (mut x, mut y, mut groups) = ([0.0; LANES], [0.0; LANES], [[&self.planes[0].surface; LANES]; 4]);
        let (mut along_x, mut along_y, mut flat) = ([[0.0; 4]; LANES], [[0.0; 4]; LANES], [[0.0; 4]; LANES]);
        for (lane, fragment) in fragments.iter().enumerate() {
            let planes = &self.planes[fragment.planes as usize];
            (x[lane], y[lane]) = (fragment.x - planes.origin.x, fragment.y - planes.origin.y);
            (groups[0][lane], groups[1][lane]) = (&planes.surface, &planes.normal);
            (groups[2][lane], groups[3][lane]) = (&planes.rest, &planes.color);
            (along_x[lane], along_y[lane], flat[lane]) = (planes.surface[1], planes.surface[2], planes.flat);
        }
        [
            Lanes::planes(simd, groups[0], &x, &y),
            Lanes::planes(simd, groups[1], &x, &y),
            Lanes::planes(simd, groups[2], &x, &y),
            Lanes::planes(simd, groups[3], &x, &y),
            Lanes::transpose(simd, &along_x),
            Lanes::transpose(simd, &along_y),
            Lanes::transpose(simd, &flat),
        ]
    }

    /// The same bits as `on_many`, with nothing to transpose.
    #[inline(always)]
    fn on_one_triangle<S: Simd>(&self, simd: S, planes: u32, x: [f32; LANES], y: [f32; LANES]) -> [[Lanes<S>; 4]; 7] {
        let planes = &self.planes[planes as usize];
        let (x, y) = (Lanes::new(simd, x) - planes.origin.x, Lanes::new(simd, y) - planes.origin.y);
        [
            Lanes::shared_planes(&planes.surface, x, y),
            Lanes::shared_planes(&planes.normal, x, y),
            Lanes::shared_planes(&planes.rest, x, y),
            Lanes::shared_planes(&planes.color, x, y),
            Lanes::splat_four(simd, planes.surface[1]),
            Lanes::splat_four(simd, planes.surface[2]),
            Lanes::splat_four(simd, planes.flat),
        ]
    }

    #[inline(always)]
    fn write<S: Simd>(
        &mut self,
        fragments: &[Fragment; LANES],
        color: V3<Lanes<S>>,
        alpha: Lanes<S>,
        pens: [[u8; 4]; LANES],
    ) {
        let color = color.saturate();
        let encoded = encode(color, alpha.constant(1.0));
        let linear = [color.x.to_array(), color.y.to_array(), color.z.to_array(), alpha.saturate().to_array()];
        for lane in 0..LANES {
            let target = fragments[lane].target;
            if target & MIXED == 0 {
                (self.color[target as usize], self.pen[target as usize]) = (encoded[lane], pens[lane]);
            } else {
                let color = Vec4::new(linear[0][lane], linear[1][lane], linear[2][lane], linear[3][lane]);
                self.shares[(target ^ MIXED) as usize] = Share { color, pen: pens[lane] };
            }
        }
    }
}

/// A linear colour as sRGB bytes.
#[inline(always)]
fn encode<S: Simd>(color: V3<Lanes<S>>, alpha: Lanes<S>) -> [[u8; 4]; LANES] {
    Words::pack([srgb::encode(color.x), srgb::encode(color.y), srgb::encode(color.z), alpha])
}
