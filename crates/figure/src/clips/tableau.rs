//! Figures in one space, before one camera. That space has its ground at y = 0.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use tronie_look::{Camera, Renderer};
use tronie_raster::Picture;
use tronie_report::Result;

use super::Performance;
use crate::shot::Stage;
use crate::{Expression, Shot};

/// The size of the picture against what it holds.
const MARGIN: f32 = 1.08;
/// A clip is looked at this often, unless that would be more looks than the second figure.
const LOOKS_A_SECOND: f32 = 20.0;
const MOST_LOOKS: f32 = 120.0;

/// A camera in a shared space.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    camera: Camera,
    to_view: Affine3A,
    depths_m: (f32, f32),
}

impl Sight {
    /// The camera of a shot that holds some points.
    pub fn holding(points: &[Vec3], shot: &Shot) -> Self {
        let turn = Quat::from_rotation_x(shot.pitch_deg.unwrap_or(0.0).to_radians())
            * Quat::from_rotation_y(-shot.yaw_deg.to_radians());
        let seen = || points.iter().map(|point| turn * *point);
        let (least, most) = (seen().fold(Vec3::MAX, Vec3::min), seen().fold(Vec3::MIN, Vec3::max));
        let (centre, pixels) = (least.midpoint(most), Vec2::new(shot.width as f32, shot.height as f32));
        let half_m = (most.z - least.z) / 2.0 + 0.5;
        // The pixel that is large enough for a point to be in the picture.
        let pixel_for = |point: Vec3| (point.xy().abs() * 2.0 * MARGIN / pixels).max_element().max(1e-9);
        let (pixel_m, focus_m) = match shot.fov_deg.map(|fov_deg| (fov_deg / 2.0).to_radians().tan() * 2.0 / pixels.y) {
            None => (pixel_for(most - centre), None),
            Some(spread) => {
                let needed = seen().map(|point| pixel_for(point - centre) / spread + point.z - centre.z);
                let focus_m = needed.fold(1e-3, f32::max);
                (focus_m * spread, Some(focus_m))
            }
        };
        let distance_m = focus_m.unwrap_or(half_m);
        let near_m = (distance_m - half_m).max(focus_m.unwrap_or(0.0) * 0.05);
        let far_m = distance_m + half_m + half_m.max(pixel_m * 100.0);
        let camera = Camera { width: shot.width, height: shot.height, pixel_m, focus_m, near_m, far_m };
        let (camera, panned) = shot.zoom.of(camera);
        Self {
            camera,
            to_view: panned * Affine3A::from_rotation_translation(turn, -centre - Vec3::Z * distance_m),
            depths_m: (near_m, distance_m + half_m),
        }
    }

    fn middle_px(&self) -> Vec2 {
        Vec2::new(self.camera.width as f32, self.camera.height as f32) / 2.0
    }

    /// Where a point is in the picture, in pixels from its top left corner.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let seen = self.to_view.transform_point3(point);
        let pixel_m = self.camera.pixel_m * self.camera.focus_m.map_or(1.0, |focus_m| -seen.z / focus_m);
        self.middle_px() + Vec2::new(seen.x, -seen.y) / pixel_m
    }

    /// From a place in the picture, and 1, to the x and z of the ground there, each times `w`, and `w`. That is how far
    /// the line of sight falls, so the ground is seen from above where it is positive.
    pub fn ground(&self) -> Mat3 {
        let at = |pixel: Vec2| {
            let across = (pixel - self.middle_px()) * Vec2::new(1.0, -1.0) * self.camera.pixel_m;
            let ray = self.camera.focus_m.map(|focus_m| (Vec3::ZERO, across.extend(-focus_m)));
            let ((from, way), back) =
                (ray.unwrap_or((across.extend(0.0), Vec3::NEG_Z)), self.to_view.matrix3.transpose());
            let (from, way) = (back * (from - Vec3::from(self.to_view.translation)), back * way);
            (way * from.y - from * way.y).xz().extend(-way.y)
        };
        let (corner, span) = (at(Vec2::ZERO), self.middle_px().max_element() * 2.0);
        Mat3::from_cols((at(Vec2::X * span) - corner) / span, (at(Vec2::Y * span) - corner) / span, corner)
    }
}

/// One figure at one moment.
pub struct Actor<'a, 'b> {
    /// Who, in what clip.
    pub performance: &'b mut Performance<'a>,
    /// What is under the clip's own face.
    pub expression: &'b Expression,
    /// A rigid motion from the ground under it to the shared space.
    pub place: Affine3A,
    /// The moment of its clip.
    pub time_s: f32,
}

impl Performance<'_> {
    /// Points that hold the figure through its clip, from the ground under it.
    pub fn sweep(&mut self) -> Vec<Vec3> {
        let (duration_s, figure, ground) = (self.clip().duration_s(), self.figure(), self.ground());
        let looks = (duration_s * LOOKS_A_SECOND).ceil().clamp(1.0, MOST_LOOKS);
        let look = |look: usize| {
            let pose = self.pose(duration_s * look as f32 / looks * (1.0 - 1e-5));
            figure.outline(&pose).map(|point| point - ground).filter(|point| point.is_finite()).collect::<Vec<_>>()
        };
        (0..=looks as usize).flat_map(look).collect()
    }
}

/// Draws figures where they are placed. If they cast shadows, it also gives their triangles in the shared space.
///
/// # Errors
/// If a texture in view cannot be decoded.
pub fn draw_tableau(
    renderer: &mut Renderer,
    cast: &mut [Actor<'_, '_>],
    sight: &Sight,
    shot: &Shot,
    cast_shadows: bool,
) -> Result<(Picture, Vec<[Vec3; 3]>)> {
    let act = |actor: &mut Actor<'_, '_>| {
        let pose = actor.performance.pose_seen(&Shot { time_s: actor.time_s, ..*shot });
        (actor.performance.expression(&pose, actor.expression), pose)
    };
    let acted: Vec<_> = cast.iter_mut().map(act).collect();
    let roles: Vec<_> =
        cast.iter().zip(&acted).map(|(actor, (face, pose))| actor.performance.role(face, pose, shot)).collect();
    let to_view =
        |actor: &Actor<'_, '_>| sight.to_view * actor.place * Affine3A::from_translation(-actor.performance.ground());
    let stage = Stage::placed(&roles, shot, sight.camera, cast.iter().map(to_view).collect(), sight.depths_m);
    if !cast_shadows {
        return Ok((stage.draw(renderer)?, Vec::new()));
    }
    let (scene, mut triangles) = (stage.scene(), Vec::new());
    for part in &scene.parts {
        let place = sight.to_view.inverse() * part.form.to_view;
        let corner = |vertex: u32| place.transform_point3(part.vertices[vertex as usize].position);
        triangles.extend(part.triangles.iter().map(|corners| corners.map(corner)));
    }
    Ok((if renderer.device().is_gpu() { stage.draw(renderer) } else { renderer.draw(scene) }?, triangles))
}
