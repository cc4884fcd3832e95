//! What a rigger looks at: bones, meshes, weights, and where the rig differs from its painting.

use glam::{Vec2, Vec3};
use resvg::tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use tronie_look::Pass;
use tronie_raster::Picture;

use super::{Camera, over};
use crate::player::{Pose, Posed, Shown};
use crate::{Puppet, to_rig};

/// A colour is wrong if some channel is off by more than this, and is marked fully from the second.
const WRONG: [i32; 2] = [8, 40];

/// Something drawn over a puppet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// Each bone in a colour of its own, with a dot at its joint.
    Bones,
    /// Each part's triangles and outline.
    Meshes,
    /// Each triangle in the mixed colours of the bones that move it.
    Weights,
    /// At rest: red where no part covers the painting, and blue where the colour is wrong.
    Error,
}

/// Hues a golden angle apart, so that neighbours differ however many there are.
fn color_of(index: usize) -> Vec3 {
    let hue = (index as f32 * 0.381_966).fract() * 6.0;
    Vec3::new(0.0, 4.0, 2.0).map(|shift| (((hue + shift) % 6.0 - 3.0).abs() - 1.0).clamp(0.1, 1.0))
}

struct Pen {
    sheet: Pixmap,
    camera: Camera,
    /// The width of a thin line.
    line_px: f32,
}

impl Pen {
    fn polygon(&self, corners: impl IntoIterator<Item = Vec2>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for Vec2 { x, y } in corners.into_iter().map(|corner| self.camera.project(corner)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        path.finish()
    }

    fn paint(color: Vec3, alpha: u8) -> Paint<'static> {
        let ([r, g, b], mut paint) = (color.to_array().map(|value| (value * 255.0) as u8), Paint::default());
        paint.set_color_rgba8(r, g, b, alpha);
        paint
    }

    fn stroke(&mut self, path: &Path, color: Vec3, alpha: u8, lines: f32) {
        let stroke = Stroke { width: self.line_px * lines, line_join: LineJoin::Round, ..Stroke::default() };
        self.sheet.stroke_path(path, &Self::paint(color, alpha), &stroke, Transform::identity(), None);
    }

    fn fill(&mut self, path: &Path, color: Vec3, anti_alias: bool) {
        let paint = Paint { anti_alias, ..Self::paint(color, 255) };
        self.sheet.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    fn bones(&mut self, posed: &Posed, count: usize) {
        for bone in 0..count {
            let [joint, tip] = posed.segment(bone);
            let along = (tip - joint).clamp_length_max(40.0 * self.line_px / self.camera.scale) * 0.12;
            let centre = self.camera.project(joint);
            let shapes = [
                self.polygon([joint, joint + along * 1.5 + along.perp(), tip, joint + along * 1.5 - along.perp()]),
                PathBuilder::from_circle(centre.x, centre.y, 3.0 * self.line_px),
            ];
            for (shape, color) in shapes.iter().zip([color_of(bone), Vec3::ONE]) {
                shape.iter().for_each(|shape| self.stroke(shape, Vec3::ZERO, 255, 2.0));
                shape.iter().for_each(|shape| self.fill(shape, color, true));
            }
        }
    }

    fn mesh(&mut self, Shown { index, attachment, vertices, .. }: &Shown) {
        let triangles =
            attachment.triangles.iter().map(|corners| (corners.map(|at| vertices[at as usize]).to_vec(), 130, 0.6));
        for (corners, alpha, lines) in triangles.chain([(vertices[..attachment.hull].to_vec(), 255, 1.3)]) {
            self.polygon(corners).iter().for_each(|path| self.stroke(path, color_of(*index), alpha, lines));
        }
    }

    fn weights(&mut self, Shown { attachment, vertices, .. }: &Shown) {
        for corners in &attachment.triangles {
            let weights = corners.iter().flat_map(|vertex| &attachment.weights[*vertex as usize]);
            let color = weights.map(|(bone, weight)| color_of(*bone) * *weight).sum::<Vec3>() / 3.0;
            self.polygon(corners.map(|at| vertices[at as usize])).iter().for_each(|path| self.fill(path, color, false));
        }
    }
}

impl Puppet {
    pub(super) fn lay_overlay(&self, overlay: Overlay, posed: &Posed, camera: Camera, picture: &mut Picture) {
        let Some(sheet) = Pixmap::new(picture.width, picture.height) else { return };
        let mut pen = Pen { sheet, camera, line_px: (picture.width.max(picture.height) as f32 / 1000.0).max(1.0) };
        match overlay {
            Overlay::Bones => pen.bones(posed, self.skeleton.bones.len()),
            Overlay::Meshes => posed.shown().iter().for_each(|shown| pen.mesh(shown)),
            Overlay::Weights => posed.shown().iter().for_each(|shown| pen.weights(shown)),
            Overlay::Error => return self.lay_error(camera, picture),
        }
        for (pixel, ink) in picture.pixels.iter_mut().zip(pen.sheet.pixels()).filter(|(_, ink)| ink.alpha() > 0) {
            let ink = ink.demultiply();
            // Weights tint the art and leave it to be seen.
            let alpha = if overlay == Overlay::Weights { pixel[3] / 3 * 2 } else { ink.alpha() };
            *pixel = over([ink.red(), ink.green(), ink.blue(), alpha], *pixel);
        }
    }

    /// The art is faded, and each pixel takes the worst mark among the painting's pixels that it covers.
    fn lay_error(&self, camera: Camera, picture: &mut Picture) {
        let assembly = &self.assembly;
        let rest = self.plate(&Pose::new(&self.rig).solve(), assembly.rect(), Pass::Color);
        let (width, height) = (picture.width as usize, picture.height as usize);
        let mut marks = vec![[0; 4]; picture.pixels.len()];
        for (index, (drawn, painted)) in rest.pixels.iter().zip(&assembly.reference.pixels).enumerate() {
            let error = (0..3).map(|channel| i32::from(drawn[channel].abs_diff(painted[channel]))).max().unwrap_or(0);
            let mark = match drawn[3] {
                ..=128 if assembly.figure[index] => [255, 0, 0, 255],
                250.. if error > WRONG[0] => [0, 70, 255, (error.min(WRONG[1]) * 254 / WRONG[1]) as u8],
                _ => continue,
            };
            let corner = Vec2::new((index % rest.width as usize) as f32, (index / rest.width as usize) as f32);
            let least = camera.project(to_rig(corner, self.body.ground));
            let covered = |from: f32, count: usize| from as usize..((from + camera.scale).ceil() as usize).min(count);
            for at in covered(least.y, height).flat_map(|y| covered(least.x, width).map(move |x| y * width + x)) {
                marks[at] = if mark[3] > marks[at][3] { mark } else { marks[at] };
            }
        }
        for (pixel, mark) in picture.pixels.iter_mut().zip(marks) {
            let grey = (170 + (u32::from(pixel[0]) + 2 * u32::from(pixel[1]) + u32::from(pixel[2])) / 14) as u8;
            *pixel = over(mark, [grey, grey, grey, pixel[3]]);
        }
    }
}
