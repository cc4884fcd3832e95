//! The shade that the painted look casts and draws on a face and neck, as a texture that shifts MToon's shading.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use tronie_formats::Map;
use tronie_look::materials::painted::{Brush, Skin};
use tronie_look::{Class, ClassNumbers, Material, One, Point, Seen};
use tronie_raster::Picture;

use super::front::{FrontView, blend, fill};
use super::layers::clamped;
use super::probe::{self, Peephole};
use crate::Figure;
use crate::base::Surface;
use crate::head::ease;
use crate::looks::face_marks;

/// A texel is about this large on an adult's skin, in a texture that is no larger than the next line says.
const TEXEL_MM: f32 = 0.8;
const MOST_TEXELS: u32 = 768;
/// The light that the shade is baked for: from above and a little to the figure's right, as the painted look's is.
const LIGHT: Vec3 = Vec3::new(-0.3, 0.35, 0.89);

/// What every skin surface's shade is baked from.
pub(super) struct Shadows<'a> {
    pub figure: &'a Figure,
    pub view: &'a FrontView,
    pub marks: &'a [Vec2],
}

impl Shadows<'_> {
    /// A texture that is white in shade, or None if the surface has none. `layout` places each triangle in it.
    pub fn map(&self, surface: &Surface, layout: impl Iterator<Item = [Vec2; 3]>, is_projected: bool) -> Option<Map> {
        let vertices = &self.figure.base.vertices;
        let in_view = |vertex: &u32| {
            let pixel = self.view.pixel(vertices.positions[*vertex as usize].xy());
            pixel.cmpgt(Vec2::ZERO).all() && pixel.cmplt(self.view.size.as_vec2()).all()
        };
        let (near, far): (Vec<_>, Vec<_>) =
            surface.triangles.iter().zip(layout).partition(|(triangle, _)| triangle.iter().any(in_view));
        let areas = near.iter().map(|&(triangle, [u, v, w])| {
            let [a, b, c] = triangle.map(|vertex| vertices.positions[vertex as usize]);
            Vec2::new((b - a).cross(c - a).length(), (v - u).perp_dot(w - u).abs())
        });
        let [on_skin, in_texture] = areas.sum::<Vec2>().into();
        let texels = Some((on_skin / in_texture).sqrt() / (TEXEL_MM * 1e-3 * self.figure.scale()))
            .filter(|side| side.is_finite())?;
        let side = (texels / 16.0).ceil().clamp(1.0, MOST_TEXELS as f32 / 16.0) * 16.0;
        let side = if is_projected { side.min(256.0) } else { side };
        let size = IVec2::splat(side as i32);

        let skin = self.skin(surface.class);
        let shade_of = |&(triangle, uvs): &(&[u32; 3], [Vec2; 3])| {
            let (mut texels, [a, b, c]) = (Vec::new(), triangle.map(|vertex| vertices.positions[vertex as usize]));
            // A projection lays the back on the front, and the front is the one that matters.
            if !is_projected || (b - a).cross(c - a).z > 0.0 {
                fill(uvs.map(|uv| uv * side), size, |at, weights| {
                    texels.push((at, self.shade(&skin, surface.class, *triangle, weights)));
                });
            }
            texels
        };
        // Where a texel serves two places, as on a mirrored face, it is shaded only if both are.
        let mut shade = vec![f32::NAN; size.element_product() as usize];
        for (at, amount) in near.par_iter().map(shade_of).collect::<Vec<_>>().into_iter().flatten() {
            shade[at] = shade[at].min(amount);
        }
        if !shade.iter().any(|amount| *amount > 0.5) {
            return None;
        }
        far.iter().for_each(|(_, uvs)| fill(uvs.map(|uv| uv * side), size, |at, _| shade[at] = 0.0));
        Some(clamped(&format!("{} shade", surface.name), softened(&shade, size.x)))
    }

    /// White skin that is black in shade, and that never turns from the light: the engine does that part.
    fn skin(&self, class: Class) -> Skin {
        let brush = probe::brush(self.figure, class, self.view.pixel_m);
        let numbers = ClassNumbers { bands: [-1.0; 3], ..brush.numbers };
        Skin {
            brush: Brush { key: LIGHT, face_key: LIGHT, numbers, ..brush },
            albedo: probe::flat(Vec3::ONE),
            shade: Vec3::ZERO,
            core: Vec3::ZERO,
            face: face_marks(self.figure, 1.0, 0.0).filter(|_| class == Class::Face),
        }
    }

    fn shade(&self, skin: &Skin, class: Class, triangle: [u32; 3], weights: Vec3) -> f32 {
        let (vertices, view) = (&self.figure.base.vertices, self.view);
        let (position, marks) = (blend(&vertices.positions, triangle, weights), blend(self.marks, triangle, weights));
        let pixel = view.pixel(position.xy());
        // Shade fades out before the view ends, and as the skin turns away from it.
        let margin = pixel.min(view.size.as_vec2() - pixel).min_element();
        let seen =
            ease(blend(&vertices.normals, triangle, weights).z, -0.45, -0.15).max(marks.x) * ease(margin, 4.0, 16.0);
        if seen == 0.0 {
            return 0.0;
        }
        let sight = |(z, class): (f32, Class)| {
            let class = One(f32::from(class as u8));
            Seen { depth_m: One(-z), class, piece: class }
        };
        let point = Point {
            own: sight((position.z, class)),
            rest: One::lanes(position),
            ..probe::point(marks, view.pixel_m * 1.5)
        };
        (1.0 - skin.shade(&Peephole(|offset| sight(view.at(pixel + offset))), &point).color.y.0) * seen
    }
}

/// The mean of each texel and those round it, which also carries the shade past the edges of the layout.
fn softened(shade: &[f32], side: i32) -> Picture {
    let across = |values: &[Vec2], step: usize| -> Vec<Vec2> {
        let at = |index: usize| values.get(index).copied().unwrap_or_default();
        (0..values.len()).map(|index| at(index.wrapping_sub(step)) + values[index] * 2.0 + at(index + step)).collect()
    };
    let weighted: Vec<_> =
        shade.iter().map(|amount| if amount.is_nan() { Vec2::ZERO } else { Vec2::new(*amount, 1.0) }).collect();
    let level = |sum: &Vec2| (sum.x / sum.y.max(1e-6) * 255.0).round() as u8;
    let pixels = across(&across(&weighted, 1), side as usize)
        .iter()
        .map(level)
        .map(|level| [level, level, level, 255])
        .collect();
    Picture { width: side as u32, height: side as u32, pixels }
}
