//! The first stage: the nearest opaque triangle at every sample.

use glam::{Affine2, Vec2, Vec4};
use tronie_raster::lanes::{Lanes, Real, Simd};
use tronie_raster::triangle::{Stencil, Triangle, Whole, Window};
use tronie_raster::{Cover, Horizon, Picture, Sampler, Texture, with_simd};

use super::Frame;
use super::planes::{Group, Planes};
use super::project::{Bin, Role};
use crate::{Form, TextureMap};

/// Triangles come nearest first, and the horizon is updated whenever they have covered about this much of the window.
const UPDATE_SHARE: f32 = 0.6;

pub(super) fn settle(frame: Frame<'_>, window: &Window, bin: &Bin, keys: &mut [[u32; 4]], ids: &mut [[u32; 4]]) {
    window.clear(keys, ids);
    let mut horizon = Horizon::new(window);
    let (mut drawn, due) = (0, ((window.columns.len() * window.rows.len()) as f32 * UPDATE_SHARE * 4.0) as usize);
    with_simd!(frame.isa, simd => {
        for &(part, index) in bin {
            let (triangle, role) = &frame.placed[part as usize].triangles[index as usize];
            match *role {
                Role::Layer => continue,
                _ if horizon.hides(window, triangle) => continue,
                Role::Opaque => window.fill(simd, triangle, &Whole, keys, ids),
                Role::Cut(cutoff) => {
                    window.fill(simd, triangle, &Cutout::new(frame, part as usize, triangle.id, cutoff), keys, ids);
                }
            }
            // A triangle covers about a quarter of its box.
            let (columns, rows) = triangle.extent();
            drawn += columns.len() * rows.len().min(window.rows.len());
            if drawn > due {
                horizon.update(simd, window, keys);
                drawn = 0;
            }
        }
    });
}

#[inline]
pub(super) fn crosses(triangle: &Triangle, window: &Window) -> bool {
    let columns = triangle.extent().0;
    columns.start.max(window.columns.start) < columns.end.min(window.columns.end)
}

/// Finds the runs of pixels where a blended triangle's texture is wholly clear. Most of a lash or brow card is.
pub(super) struct ClearRuns<'a> {
    map: Option<&'a TextureMap>,
    surface: Group,
    origin: Vec2,
    /// The last run that was asked about, and the answer.
    last: ((u16, u16), bool),
}

impl<'a> ClearRuns<'a> {
    const RUN_PX: u16 = 8;
    /// Covers the reach of the mip maps.
    const MARGIN_PX: f32 = 1.5;

    pub fn new(form: &'a Form, planes: &Planes) -> Self {
        Self {
            map: form.alpha_map.as_ref(),
            surface: planes.surface,
            origin: planes.origin,
            last: ((u16::MAX, 0), false),
        }
    }

    #[inline]
    pub fn holds(&mut self, x: u16, y: u16) -> bool {
        let (Some(map), run) = (self.map, (x / Self::RUN_PX, y)) else { return false };
        if run != self.last.0 {
            let corner = Vec2::new(f32::from(run.0 * Self::RUN_PX), f32::from(y)) - self.origin - Self::MARGIN_PX;
            let size = Vec2::new(f32::from(Self::RUN_PX), 1.0) + 2.0 * Self::MARGIN_PX;
            let [origin, along_x, along_y] = self.surface.map(Vec4::from);
            let (first, across, down) =
                (origin + along_x * corner.x + along_y * corner.y, along_x * size.x, along_y * size.y);
            let (mut least, mut most) = (Vec2::MAX, Vec2::MIN);
            for at in [first, first + across, first + down, first + across + down] {
                let uv = map.transform.transform_point2(Vec2::new(at.z, at.w) / at.x.max(1e-6));
                (least, most) = (least.min(uv), most.max(uv));
            }
            self.last = (run, map.cover(least, most) == Cover::Clear);
        }
        self.last.1
    }
}

/// The alpha test. It runs at each sample, so that cut edges are anti-aliased like the mesh's own.
struct Cutout<'a> {
    planes: Planes,
    map: Option<(&'a Picture, Sampler, Affine2)>,
    opacity: f32,
    cutoff: f32,
}

impl<'a> Cutout<'a> {
    fn new(frame: Frame<'a>, part: usize, id: u32, cutoff: f32) -> Self {
        let (planes, form) = (Planes::new(frame, part, id), &frame.scene.parts[part].form);
        let map = form.alpha_map.as_ref().and_then(|map| {
            let (width, height) = map.texture.size();
            let step = |axis: usize| {
                let uv = map.transform.transform_vector2(Vec2::from_slice(&planes.surface[axis][2..]));
                (uv * Vec2::new(width as f32, height as f32)).length()
            };
            // Samples are half a pixel apart, and the sharper axis decides, so that thin strands are not eaten away.
            let level = ((step(1).min(step(2)) * 0.5) as u32).clamp(1, width.max(height)).ilog2();
            Some((map.texture.level(level as usize, map.encoding)?, map.sampler, map.transform))
        });
        Self { planes, map, opacity: form.opacity, cutoff }
    }
}

#[inline(always)]
fn plane_at<R: Real>(group: &Group, attribute: usize, x: R, y: R) -> R {
    x * group[1][attribute] + y * group[2][attribute] + group[0][attribute]
}

impl Stencil for Cutout<'_> {
    #[inline(always)]
    fn margin<S: Simd>(&self, _: S, x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
        let (surface, x, y) = (&self.planes.surface, x - self.planes.origin.x, y - self.planes.origin.y);
        let w = x.constant(1.0) / plane_at(surface, 0, x, y).max(1e-6);
        let mut alpha = plane_at(&self.planes.color, 3, x, y) * w * self.opacity;
        if let Some((level, sampler, transform)) = self.map {
            let (u, v) = (plane_at(surface, 2, x, y) * w, plane_at(surface, 3, x, y) * w);
            let [a, b, c, d, e, f] = transform.to_cols_array();
            alpha = alpha * Texture::sample_alpha(level, sampler, [u * a + v * c + e, u * b + v * d + f]);
        }
        alpha - self.cutoff
    }
}
