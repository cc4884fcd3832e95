//! Where the parts of an eye are in a picture.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::Region;
use crate::anatomy::{Anatomy, CREASE_ROW, Grid, LOWER_ROW, Lid, UPPER_ROW};
use crate::frame::Frame;
use crate::materials::seen_pupil;
use crate::math::mix;
use crate::render::Projection;

/// Each point is in pixels right and down from the picture's corner, and millimetres behind the plane in focus.
#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    /// The edge of the opening: the inner corner, seven along the upper lid, the outer corner, and seven back along the
    /// lower. Where a lid's own thickness or the globe hides its margin, the point is on the edge that is seen.
    pub margin: [Vec3; 16],
    /// Round the caruncle and plica, from the inner corner over the top.
    pub caruncle: [Vec3; 7],
    /// Round the limbus, from the nose's side over the top, whether a lid hides it or not. Where the cornea
    /// hides its far side, the point is on the edge that is seen.
    pub limbus: [Vec3; 32],
    /// Along the crease, from the nose.
    pub crease: [Vec3; 7],
    /// The brow's five nodes, on its lower edge.
    pub brow: [Vec3; 5],
    /// The middle of the globe.
    pub globe: Vec3,
    /// The middle of the limbus.
    pub iris: Vec3,
    /// The middle of the part of the pupil that shows, if any does.
    pub pupil: Option<Vec2>,
    /// The direction of gaze in the camera's space: x to the right, y up and z toward the camera.
    pub gaze: Vec3,
    /// The lower and upper margins, finely enough to draw.
    pub outline: [Vec<Vec2>; 2],
}

/// The nearest place where a kind of region ends, if that is more than a pixel from a point and within `reach`.
fn onto_edge(frame: &Frame, point: Vec3, reach: i32, within: impl Fn(Region) -> bool) -> Vec3 {
    let (at, mut best) = (point.truncate(), None::<Vec2>);
    let inside = |centre: Vec2| frame.bare_region_at(centre.x, centre.y).map(&within);
    for ring in 0..=reach {
        if inside(at).is_none() || best.is_some_and(|best| best.distance(at) < ring as f32 - 1.0) {
            break;
        }
        for (x, y) in (-ring..=ring).flat_map(|along| [(along, -ring), (along, ring), (-ring, along), (ring, along)]) {
            let centre = at.floor() + Vec2::new(x as f32, y as f32) + 0.5;
            for step in [Vec2::X, Vec2::Y] {
                let differs = inside(centre).zip(inside(centre + step)).is_some_and(|(here, next)| here != next);
                let edge = centre + step / 2.0;
                if differs && best.is_none_or(|best| edge.distance_squared(at) < best.distance_squared(at)) {
                    best = Some(edge);
                }
            }
        }
    }
    best.filter(|edge| edge.distance(at) > 0.75).map_or(point, |edge| edge.extend(point.z))
}

impl Landmarks {
    /// The same in a picture so many times as large.
    pub(crate) fn scaled(self, scale: f32) -> Self {
        let grow = |point: Vec3| point * Vec3::new(scale, scale, 1.0);
        Self {
            margin: self.margin.map(grow),
            caruncle: self.caruncle.map(grow),
            limbus: self.limbus.map(grow),
            crease: self.crease.map(grow),
            brow: self.brow.map(grow),
            globe: grow(self.globe),
            iris: grow(self.iris),
            pupil: self.pupil.map(|pupil| pupil * scale),
            gaze: self.gaze,
            outline: self.outline.map(|lid| lid.into_iter().map(|point| point * scale).collect()),
        }
    }

    /// The same, each moved to where it is seen in a frame of a scale.
    pub(crate) fn seen_in(self, frame: &Frame, pixels_per_mm: f32) -> Self {
        let (reach, mut sum, mut count) = ((pixels_per_mm * 6.0) as i32, glam::DVec2::ZERO, 0.0);
        for (y, row) in frame.bare_regions.chunks(frame.picture.width as usize).enumerate() {
            for (x, _) in row.iter().enumerate().filter(|(_, region)| **region == Region::Pupil) {
                (sum, count) = (sum + glam::DVec2::new(x as f64, y as f64) + 0.5, count + 1.0);
            }
        }
        let on_limbus = |point: Vec3| match frame.bare_region_at(point.x, point.y).is_some_and(Region::is_open) {
            true => onto_edge(frame, point, reach / 3, |region| matches!(region, Region::Iris | Region::Pupil)),
            false => point,
        };
        Self {
            margin: self.margin.map(|point| onto_edge(frame, point, reach, Region::is_open)),
            caruncle: self.caruncle.map(|point| onto_edge(frame, point, reach, |region| region == Region::Caruncle)),
            limbus: self.limbus.map(on_limbus),
            pupil: (count > 0.0).then(|| (sum / count).as_vec2()),
            ..self
        }
    }

    /// Where the parts are, whether anything hides them or not.
    pub(crate) fn new(anatomy: &Anatomy<'_>, grid: &Grid, projection: &Projection) -> Self {
        let (outline, globe) = (anatomy.margins.rest, &anatomy.globe);
        let on_row = |row: usize, x: f32| projection.project(grid.on_row(row, x));
        let margin = std::array::from_fn(|index| {
            let (row, s) =
                if index <= 8 { (UPPER_ROW, index as f32 / 4.0 - 1.0) } else { (LOWER_ROW, 3.0 - index as f32 / 4.0) };
            on_row(row, outline.along(s))
        });

        let inner = outline.corners()[0];
        let [[foot, low], [top, high]] = anatomy.margins.plica_ends().map(|end| end.to_array());
        let between = |share: f32| {
            let y = mix(high, low, share);
            projection.project(grid.behind(Vec2::new(anatomy.margins.plica(y), y)).0)
        };
        let caruncle = [
            on_row(UPPER_ROW, inner),
            on_row(UPPER_ROW, inner.midpoint(top)),
            on_row(UPPER_ROW, top),
            between(1.0 / 3.0),
            between(2.0 / 3.0),
            on_row(LOWER_ROW, foot),
            on_row(LOWER_ROW, inner.midpoint(foot)),
        ];

        let on_limbus = |index: usize| projection.project(globe.limbus((0.5 - index as f32 / 32.0) * TAU));
        let brow_node = |node: Vec2| projection.project(grid.behind(node).0);
        let along = |lid: Lid| {
            let row = if lid == Lid::Upper { UPPER_ROW } else { LOWER_ROW };
            (0..=64).map(|step| on_row(row, outline.along(-(step as f32 / 128.0 * TAU).cos())).truncate()).collect()
        };
        Self {
            margin,
            caruncle,
            limbus: std::array::from_fn(on_limbus),
            crease: std::array::from_fn(|index| on_row(CREASE_ROW, outline.along((index as f32 - 3.0) * 0.3))),
            brow: anatomy.brow.nodes.map(brow_node),
            globe: projection.project(Vec3::ZERO),
            iris: projection.project(globe.limbus(0.0).midpoint(globe.limbus(TAU / 2.0))),
            pupil: Some(projection.project(seen_pupil(globe)).truncate()),
            gaze: projection.to_camera * anatomy.pose.gaze(),
            outline: [Lid::Lower, Lid::Upper].map(along),
        }
    }
}
