//! A head at rest as it is seen from the front: the depth and class of what is nearest.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use tronie_formats::AlphaMode;
use tronie_look::Class;
use tronie_report::Result;

use crate::base::Base;
use crate::head::Head;
use crate::paint::{paint_of, texel};

/// The side of a pixel on an adult.
const PIXEL_MM: f32 = 0.7;
/// The view reaches this far below the chin, for the jaw's shadow, and this far to each side of the head.
const BELOW_MM: f32 = 90.0;
const BESIDE_MM: f32 = 20.0;
/// A head far wider than it is tall is cut off here.
const MOST_PIXELS: i32 = 1024;

/// Calls `visit` with the index and the corners' weights of each pixel whose centre is in a triangle.
pub(super) fn fill(corners @ [a, b, c]: [Vec2; 3], size: IVec2, mut visit: impl FnMut(usize, Vec3)) {
    let per_area = (b - a).perp_dot(c - a).recip();
    let first = (a.min(b).min(c) - 0.5).ceil().as_ivec2().max(IVec2::ZERO);
    let last = (a.max(b).max(c) - 0.5).floor().as_ivec2().min(size - 1);
    for y in (first.y..=last.y).filter(|_| per_area.is_finite()) {
        for x in first.x..=last.x {
            let [a, b, c] = corners.map(|corner| corner - (IVec2::new(x, y).as_vec2() + 0.5));
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) * per_area;
            if weights.min_element() >= 0.0 {
                visit((y * size.x + x) as usize, weights);
            }
        }
    }
}

/// A value that is given at the vertices, at a point of a triangle.
pub(super) fn blend<T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
    values: &[T],
    [a, b, c]: [u32; 3],
    weights: Vec3,
) -> T {
    values[a as usize] * weights.x + values[b as usize] * weights.y + values[c as usize] * weights.z
}

pub(super) struct FrontView {
    /// The top left corner, in figure space.
    origin: Vec2,
    pub pixel_m: f32,
    pub size: IVec2,
    /// The z and the class of what is nearest, row by row from the top.
    pub seen: Vec<(f32, Class)>,
}

impl FrontView {
    pub fn new(base: &Base, head: &Head) -> Result<Self> {
        let (pixel_m, bounds) = (head.mm(PIXEL_MM), head.bounds);
        let extent = bounds.size().xy() + Vec2::new(head.mm(BESIDE_MM * 2.0), head.mm(BELOW_MM));
        let size = (extent / pixel_m).as_ivec2().clamp(IVec2::ONE, IVec2::splat(MOST_PIXELS));
        let origin = Vec2::new(bounds.centre().x - size.x as f32 * pixel_m / 2.0, bounds.most.y);
        let seen = vec![(bounds.least.z - 1.0, Class::Hull); size.element_product() as usize];
        let mut view = Self { origin, pixel_m, size, seen };
        let (positions, uvs) = (&base.vertices.positions, &base.vertices.uvs);
        // Features lie on the skin, and hide nothing that matters here.
        for surface in base.surfaces_of(|class| class == Class::Face || !(class.is_of_face() || class == Class::Hull)) {
            let material = &base.materials[surface.material];
            let cutout = paint_of(material, surface.color_source).1.filter(|_| material.alpha != AlphaMode::Opaque);
            let mut failure = Ok(());
            for &triangle in &surface.triangles {
                let corners = triangle.map(|vertex| positions[vertex as usize]);
                if corners.iter().all(|corner| corner.z < bounds.centre().z - bounds.size().z * 0.3) {
                    continue;
                }
                fill(corners.map(|corner| view.pixel(corner.xy())), size, |at, weights| {
                    let z = weights.dot(corners.map(|corner| corner.z).into());
                    if z > view.seen[at].0 {
                        match cutout.map(|map| texel(map, blend(uvs, triangle, weights))).transpose() {
                            Ok(color) if color.is_none_or(|color| color.w > 0.5) => view.seen[at] = (z, surface.class),
                            Ok(_) => {}
                            Err(refusal) => failure = Err(refusal),
                        }
                    }
                });
            }
            failure?;
        }
        Ok(view)
    }

    /// Where a place in figure space is in the view.
    pub fn pixel(&self, place: Vec2) -> Vec2 {
        (place - self.origin) * Vec2::new(1.0, -1.0) / self.pixel_m
    }

    /// The place in figure space of a pixel.
    pub fn place(&self, pixel: Vec2) -> Vec2 {
        self.origin + pixel * Vec2::new(1.0, -1.0) * self.pixel_m
    }

    /// What is seen at a pixel, or at the nearest one in the view.
    pub fn at(&self, pixel: Vec2) -> (f32, Class) {
        let pixel = pixel.as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        self.seen[(pixel.y * self.size.x + pixel.x) as usize]
    }
}
