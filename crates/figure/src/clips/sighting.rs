//! What is at a place in a picture of one figure, and where a thing of some name is.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use tronie_look::{Class, Part, Pass, Renderer};
use tronie_motion::Bone;
use tronie_report::{Result, plain_name};

use super::Performance;
use crate::base::Surface;
use crate::pose::skin_matrix;
use crate::shot::Stage;
use crate::{Expression, Figure, Shot};

/// None for a mark that is drawn on a surface.
fn surface_of<'a>(figure: &'a Figure, part: &Part) -> Option<&'a Surface> {
    let index = figure.triangles.iter().position(|own| Arc::ptr_eq(own, &part.triangles))?;
    Some(&figure.base.surfaces[index])
}

/// How near the camera a triangle is at a pixel, if it covers that. Corners are pixels, with their nearness.
fn nearness([a, b, c]: [Vec3; 3], pixel: Vec2) -> Option<f32> {
    let side = |from: Vec3, to: Vec3| (to - from).truncate().perp_dot(pixel - from.truncate());
    let shares = Vec3::new(side(b, c), side(c, a), side(a, b));
    let shares = shares / shares.element_sum();
    shares.cmpge(Vec3::splat(-1e-3)).all().then(|| shares.dot(Vec3::new(a.z, b.z, c.z)))
}

/// Whether a name means a surface: its own, its class's, or that of the piece or the weapon that it is part of.
fn is_called(surface: &Surface, name: &str) -> bool {
    let whole = surface.name.split('/').next().unwrap_or_default();
    let weapon = whole.strip_suffix("_r").or(whole.strip_suffix("_l")).unwrap_or(whole);
    surface.name == name || [whole, weapon, surface.class.name()].iter().any(|own| plain_name(own) == plain_name(name))
}

impl<'a> Performance<'a> {
    /// The surface that shows at a pixel of the moment `shot.time_s`.
    ///
    /// # Errors
    /// If a texture in view cannot be decoded.
    pub fn surface_at(&mut self, under: &Expression, shot: &Shot, [x, y]: [u32; 2]) -> Result<Option<&'a Surface>> {
        let (figure, shot) = (self.figure(), &Shot { pass: Pass::Class, ..*shot });
        let pose = self.pose_seen(shot);
        let expression = self.expression(&pose, under);
        let roles = [self.role(&expression, &pose, shot)];
        let stage = Stage::new(&roles, shot);
        let scene = stage.scene();
        // The class that is drawn there sees through cut-outs, which triangles alone do not.
        let classes = Renderer::fresh().draw(scene.clone())?;
        let drawn = (x < shot.width && y < shot.height).then(|| classes.pixel(x, y)).filter(|drawn| drawn[3] > 0);
        let class = drawn.and_then(|drawn| Class::ALL.into_iter().find(|class| class.color() == drawn[..3]));
        let hit = |part: &Part| {
            let surface = surface_of(figure, part).filter(|surface| Some(surface.class) == class)?;
            let seen = |point: Vec3| stage.project(0, point).extend(part.form.to_view.transform_point3(point).z);
            let corners: Vec<_> = part.vertices.iter().map(|vertex| seen(vertex.position)).collect();
            let triangles = part.triangles.iter().map(|triangle| triangle.map(|corner| corners[corner as usize]));
            let hits = triangles.filter_map(|triangle| nearness(triangle, Vec2::new(x as f32, y as f32) + 0.5));
            Some((hits.reduce(f32::max)?, surface))
        };
        Ok(scene.parts.iter().filter_map(hit).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, surface)| surface))
    }

    /// The pixel of one of the figure's vertices, if it has so many.
    pub fn vertex_px(&mut self, shot: &Shot, vertex: usize) -> Option<Vec2> {
        let (figure, pose, expression) = (self.figure(), self.pose_seen(shot), Expression::default());
        let roles = [self.role(&expression, &pose, shot)];
        let skins = roles[0].posed.map_or(&figure.stance[..], |posed| posed.pose.skin_matrices());
        let rest = *figure.base.vertices.positions.get(vertex)?;
        Some(Stage::new(&roles, shot).project(0, skin_matrix(&figure.base, skins, vertex).transform_point3(rest)))
    }

    /// The top left and bottom right pixels of a surface, a class, a piece, a weapon or a joint, by its name.
    pub fn bounds_px(&mut self, under: &Expression, shot: &Shot, name: &str) -> Option<[Vec2; 2]> {
        let (figure, pose) = (self.figure(), self.pose_seen(shot));
        let (expression, skeleton) = (self.expression(&pose, under), &figure.base.skeleton);
        let roles = [self.role(&expression, &pose, shot)];
        let stage = Stage::new(&roles, shot);
        let scene = stage.scene();
        let is_exact = figure.base.surfaces.iter().any(|surface| surface.name == name);
        let is_meant = |surface: &Surface| if is_exact { surface.name == name } else { is_called(surface, name) };
        let parts = scene.parts.iter().filter(|part| surface_of(figure, part).is_some_and(is_meant));
        let vertices =
            parts.flat_map(|part| part.triangles.as_flattened().iter().map(|at| &part.vertices[*at as usize]));
        let bone = Bone::ALL.into_iter().find(|bone| bone.name() == name).and_then(|bone| skeleton.bone(bone));
        let joint = bone.or_else(|| skeleton.joints().iter().position(|joint| joint.name == name));
        let points = vertices.map(|vertex| vertex.position).chain(joint.map(|joint| pose.position(skeleton, joint)));
        points.map(|point| [stage.project(0, point); 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}
