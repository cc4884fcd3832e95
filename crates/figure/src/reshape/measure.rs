//! A figure's proportions, as numbers.

use serde::Serialize;
use tronie_look::Class;

use super::anatomy::Anatomy;
use super::warp::Holds;
use crate::Figure;

/// The proportions of a humanoid at rest. Hair is left out, and clothes and shoes are counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurements {
    /// From sole to crown.
    pub height_m: f32,
    /// The height over that of the head.
    pub heads: f32,
    /// How far the eyes are from the crown, as a share of the way to the chin. None if no eyes are found.
    pub eye_line: Option<f32>,
    /// Between the shoulder joints.
    pub shoulders_m: f32,
    /// The width of the chest, without the arms.
    pub chest_m: f32,
    /// The width of the waist.
    pub waist_m: f32,
    /// The width at the hip joints.
    pub hips_m: f32,
    /// From the sole to the hip joint, as a share of the height.
    pub leg_ratio: f32,
    /// From the shoulder joint to the wrist, as a share of the height.
    pub arm_ratio: f32,
}

impl Figure {
    /// Its proportions, measured on the mesh. None unless it is a humanoid that stands upright.
    pub fn measurements(&self) -> Option<Measurements> {
        let (base, head) = (&self.base, self.head.as_ref()?);
        let anatomy = Anatomy::find(base, head).ok()?;
        let holds = Holds::find(base, head).vertices;
        let is_trunk = |vertex: &u32| {
            let hold = holds[*vertex as usize];
            hold.head + hold.arms[0] + hold.arms[1] < 0.5
        };
        let width_at = |y: f32| {
            let triangles = base.surfaces_of(|class| class != Class::Hair).flat_map(|surface| &surface.triangles);
            let edges = triangles
                .filter(|triangle| triangle.iter().all(is_trunk))
                .map(|triangle| triangle.map(|vertex| base.vertices.positions[vertex as usize]))
                .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
            let crossings =
                edges.filter(|(a, b)| (a.y < y) != (b.y < y)).map(|(a, b)| a.lerp(b, (y - a.y) / (b.y - a.y)));
            crate::head::Bounds::of(crossings).map_or(0.0, |section| section.size().x)
        };
        let (height_m, [[shoulder, elbow, wrist], [other_shoulder, ..]]) = (anatomy.height_m(), anatomy.arms);
        Some(Measurements {
            height_m,
            heads: height_m / anatomy.head_m(),
            eye_line: self.face.eyes.as_ref().map(|eyes| (anatomy.crown_y - eyes[0].centre.y) / anatomy.head_m()),
            shoulders_m: shoulder.distance(other_shoulder),
            chest_m: width_at(anatomy.chest_y()),
            waist_m: width_at(anatomy.waist_y()),
            hips_m: width_at(anatomy.hip.y),
            leg_ratio: (anatomy.hip.y - anatomy.sole_y) / height_m,
            arm_ratio: (shoulder.distance(elbow) + elbow.distance(wrist)) / height_m,
        })
    }
}
