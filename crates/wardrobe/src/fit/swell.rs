//! Bulges of the skin itself, such as muscles.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::Fitting;
use super::body::Limb;
use super::relief::Relief;
use crate::file::Part;
use crate::file::part::or;

/// A bulge's slope is taken over this distance, and is shaded as if it were steeper, since skin has only two tones.
const SLOPE_MM: f32 = 6.0;
const GAIN: f32 = 1.7;

/// What is added to a vertex's place and normal.
pub(super) type Swelling = [Vec3; 2];

impl Fitting<'_> {
    /// A vertex rises as far as the limb holds it, so that no step is left where one limb meets the next.
    pub(super) fn swell(&mut self, part: &Part, limb: Limb) {
        let (form, mm) = (&self.form, self.form.mm(limb));
        let (body, measured, chart) = (form.body, &form.measured, form.chart(limb));
        let (relief, facing) = (Relief::new(part, chart, mm), or(part.facing, 0.0).to_radians());
        let height = |point: Vec3| {
            let (at, _) = chart.locate(point);
            relief.height(at.with_x((at.x - facing + PI).rem_euclid(TAU) - PI))
        };
        let mut raised = Vec::new();
        for &(vertex, _) in &self.skin {
            let own =
                measured.holds[vertex].shares().filter(|share| Limb::of_bone(measured.bones[share.0 as usize]) == limb);
            let (share, point) = (own.map(|share| share.1).sum::<f32>(), measured.positions[vertex]);
            if share == 0.0 || height(point) == 0.0 {
                continue;
            }
            let (at, radius_m) = chart.locate(point);
            let rise = (chart.point(at, radius_m + height(point)) - chart.point(at, radius_m)) * share;
            let slope =
                Vec3::AXES.map(|axis| axis * SLOPE_MM * mm).map(|step| height(point + step) - height(point - step));
            let to_rest = body.holds[vertex].matrix(|joint| measured.stance[joint]).inverse();
            let tilt = to_rest.transform_vector3(Vec3::from(slope) * -GAIN * share / (2.0 * SLOPE_MM * mm));
            let swelling = [to_rest.transform_vector3(rise), tilt.reject_from_normalized(body.normals[vertex])];
            if swelling.iter().all(|change| change.is_finite()) {
                let sums = self.swellings.entry(vertex).or_default();
                *sums = [sums[0] + swelling[0], sums[1] + swelling[1]];
                raised.push((vertex, rise));
            }
        }
        self.form.swell(limb, raised);
    }
}
