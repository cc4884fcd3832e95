//! The figure before one camera, and drawings of some of its triangles.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use tronie_layers::{Art, Rect};
use tronie_look::materials::Measure;
use tronie_look::{Camera, Class, Part, Pass, Renderer, Scene};
use tronie_motion::Bone;
use tronie_report::Result;

use super::regions::{self, Region};
use crate::head::Bounds;
use crate::shot::{Role, Stage};
use crate::{Figure, Shot, pose};

/// How much larger the canvas is than a posed figure.
const MARGIN: f32 = 1.05;

pub(super) struct Easel<'a> {
    pub figure: &'a Figure,
    pub canvas: Rect,
    scene: Scene,
    /// The skin matrices of its pose, and the box round it in that.
    skins: &'a [Affine3A],
    bounds: Bounds,
    /// For each triangle of each part of the scene, where it belongs, and a region that it is also drawn in.
    regions: Vec<Vec<(Region, Option<Region>)>>,
}

impl<'a> Easel<'a> {
    pub fn new(role: Role<'a>, height: u32) -> Result<Self> {
        let (figure, base, roles) = (role.figure, &role.figure.base, [role]);
        let skins = role.posed.map_or(&figure.stance[..], |posed| posed.pose.skin_matrices());
        let place = |vertex| pose::skin_matrix(base, skins, vertex).transform_point3(base.vertices.positions[vertex]);
        let posed = role.posed.and_then(|_| Bounds::of(base.vertices_of(|_| true).map(place)));
        let bounds = posed.unwrap_or(figure.bounds);
        let across_m = posed.map_or(2.0 * figure.radius_m, |bounds| bounds.size().x);
        let aspect = (across_m / bounds.size().y.max(1e-6) + 0.12).clamp(0.4, 2.0);
        let width = (height as f32 * aspect / 2.0).ceil() as u32 * 2;
        let shot = Shot { width, height, pitch_deg: Some(0.0), ..Shot::default() };
        // A clip's own frame holds all its moments, and would leave this one small.
        let stage = posed.map_or_else(|| Stage::new(&roles, &shot), |bounds| framing(&roles, &shot, bounds));
        let scene = stage.scene();
        Renderer::prepare(&scene)?;
        let regions = regions::of_parts(figure, &scene.parts);
        Ok(Self { figure, canvas: Rect::at(0, 0, width, height), scene, skins, bounds, regions })
    }

    /// Where the pose takes a point that a bone holds.
    pub fn carried(&self, bone: Bone, point: Vec3) -> Vec3 {
        self.figure.base.skeleton.bone(bone).map_or(point, |joint| self.skins[joint].transform_point3(point))
    }

    /// Where a bone starts, in pixels.
    pub fn joint(&self, bone: Bone) -> Option<Vec2> {
        Some(self.project(self.carried(bone, self.figure.base.skeleton.bone_position(bone)?)).truncate())
    }

    /// A point of the posed figure as pixels right and down, and a depth from 0 to 1.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let view = self.scene.parts.first().map_or(point, |part| part.form.to_view.transform_point3(point));
        let pixel = Vec2::new(view.x, -view.y) / self.scene.camera.pixel_m + Vec2::from(self.canvas.center());
        let bounds = &self.bounds;
        pixel.extend(((bounds.most.z - point.z) / bounds.size().z.max(1e-6)).clamp(0.0, 1.0))
    }

    /// Pixels in a millimetre of an adult.
    pub fn pixels(&self, adult_mm: f32) -> i32 {
        (adult_mm * 1e-3 * self.figure.scale() / self.scene.camera.pixel_m).ceil().clamp(1.0, 256.0) as i32
    }

    /// How far ink may lie outside what it outlines.
    pub fn ink_reach(&self) -> i32 {
        self.scene.ink.as_ref().map_or(1, |ink| (ink.widest_px / 2.0).ceil() as i32 + 1)
    }

    /// The regions that have triangles, in their usual order.
    pub fn regions(&self) -> Vec<Region> {
        let found: std::collections::BTreeSet<Region> = self.regions.iter().flatten().map(|(own, _)| *own).collect();
        found.into_iter().collect()
    }

    /// The triangles of some regions. With `overlap`, also those by which they run on under their neighbours.
    pub fn parts(&self, wanted: impl Fn(Region) -> bool, overlap: bool) -> Vec<Part> {
        let some = |(part, regions): (&Part, &Vec<(Region, Option<Region>)>)| {
            let held = part.triangles.iter().zip(regions);
            let held = held.filter(|(_, (own, also))| wanted(*own) || overlap && also.is_some_and(&wanted));
            let triangles: Arc<[[u32; 3]]> = held.map(|(triangle, _)| *triangle).collect();
            (!triangles.is_empty()).then(|| Part { triangles, ..part.clone() })
        };
        self.scene.parts.iter().zip(&self.regions).filter_map(some).collect()
    }

    fn corners<'p>(&'p self, parts: &'p [Part]) -> impl Iterator<Item = Vec3> + 'p {
        let corners =
            |part: &'p Part| part.triangles.iter().flatten().map(|&corner| part.vertices[corner as usize].position);
        parts.iter().flat_map(corners).map(|position| self.project(position))
    }

    /// The pixels that some parts may mark.
    pub fn rect(&self, parts: &[Part]) -> Rect {
        let boxes = self.corners(parts).map(|at| Rect::at(at.x as i32, at.y as i32, 1, 1));
        boxes.fold(Rect::default(), Rect::join).grown(self.ink_reach() + 4).meet(self.canvas)
    }

    /// The depth of the near side of some parts.
    pub fn depth(&self, parts: &[Part]) -> f32 {
        let mut depths: Vec<f32> = self.corners(parts).map(|at| at.z).collect();
        let quarter = depths.len() / 4;
        if depths.is_empty() { 0.5 } else { *depths.select_nth_unstable_by(quarter, f32::total_cmp).1 }
    }

    /// Draws parts within a box, with ink and soft edges.
    pub fn draw(&self, parts: Vec<Part>, rect: Rect) -> Result<Art> {
        self.render(Scene { parts, camera: self.scene.camera, smooth: true, ink: self.scene.ink }, rect)
    }

    /// Draws parts with neither, so that each pixel is one surface's own.
    pub fn draw_hard(&self, parts: Vec<Part>) -> Result<Art> {
        self.render(Scene { parts, camera: self.scene.camera, smooth: false, ink: None }, self.canvas)
    }

    fn render(&self, mut scene: Scene, rect: Rect) -> Result<Art> {
        if rect.is_empty() {
            return Ok(Art::default());
        }
        let off = (Vec2::from(self.canvas.center()) - Vec2::from(rect.center())) * scene.camera.pixel_m;
        for part in &mut scene.parts {
            part.form.to_view = Affine3A::from_translation(Vec3::new(off.x, -off.y, 0.0)) * part.form.to_view;
        }
        scene.camera = Camera { width: rect.width(), height: rect.height(), ..scene.camera };
        Ok(Art { left: rect.left, top: rect.top, picture: Renderer::fresh().draw(scene)? })
    }
}

/// A camera in front of a box, which it just holds.
fn framing<'a>(roles: &'a [Role<'a>], shot: &'a Shot, bounds: Bounds) -> Stage<'a> {
    let (Shot { width, height, .. }, size) = (*shot, bounds.size().max(Vec3::splat(1e-6)));
    let (pixel_m, reach_m) = ((size.x / width as f32).max(size.y / height as f32) * MARGIN, size.length());
    let camera = Camera { width, height, pixel_m, focus_m: None, near_m: 0.0, far_m: reach_m * 3.0 };
    let to_view = Affine3A::from_translation(-bounds.centre() - Vec3::Z * reach_m);
    Stage::placed(roles, shot, camera, vec![to_view], (reach_m - size.z, reach_m + size.z))
}

/// Parts in the flat colour of a class, and with no ink.
pub(super) fn flat(mut parts: Vec<Part>, class: Class) -> Vec<Part> {
    let shader = Arc::new(Measure { pass: Pass::Class, class, depths_m: (0.0, 1.0), cutout: None, through: None });
    parts.iter_mut().for_each(|part| part.shader = shader.clone());
    parts
}
