//! Chains of joints for hair that hangs free.

use std::ops::Range;

use glam::Vec3;

use super::strand::Strand;
use crate::curve::{fraction, mix};
use crate::part::Part;
use crate::skeleton::{Hold, Skeleton};

/// About how far apart joints are.
const LINK: f32 = 80.0;
/// Clumps this near share a chain, which keeps one layer from swinging through another.
const SHARED_WITHIN: f32 = 52.0;

pub struct Chain {
    /// From the root to the tip, in head space.
    joints: Vec<Vec3>,
    /// The hair's vertices that it holds.
    pub vertices: Vec<Range<usize>>,
    /// Those of the ties.
    pub tie_vertices: Range<usize>,
}

impl Chain {
    /// Along a strand, from that fraction of it to its tip.
    pub fn new(strand: &Strand, from: f32, vertices: Range<usize>) -> Self {
        let count = ((1.0 - from) * strand.length / LINK).ceil() as usize + 1;
        Self {
            joints: (0..count).map(|i| strand.path.at(mix(from, 1.0, fraction(i, count)))).collect(),
            vertices: vec![vertices],
            tie_vertices: 0..0,
        }
    }

    pub fn runs_beside(&self, other: &Self) -> bool {
        let ends = |chain: &Self| [chain.joints[0], chain.joints[chain.joints.len() - 1]];
        ends(self).into_iter().zip(ends(other)).all(|(own, other)| own.distance(other) < SHARED_WITHIN)
    }

    /// Adds its joints under `head`, and hands them its vertices of the hair and the ties.
    /// It gives the joints, of which the last only marks the tip.
    pub fn bind(
        &self,
        name: &str,
        (skeleton, head): (&mut Skeleton, u16),
        place: impl Fn(Vec3) -> Vec3,
        parts: [&mut Part; 2],
    ) -> Vec<u16> {
        let mut bones = vec![head];
        for (i, &joint) in self.joints.iter().enumerate() {
            bones.push(skeleton.add(format!("{name}_{i}"), Some(bones[i]), place(joint)));
        }
        for (part, vertices) in parts.into_iter().zip([&self.vertices[..], std::slice::from_ref(&self.tie_vertices)]) {
            for vertex in vertices.iter().cloned().flatten() {
                let (link, along) = self.nearest(part.positions[vertex]);
                part.holds[vertex] = Hold::rigid(bones[link]).toward(Hold::rigid(bones[link + 1]), along);
            }
        }
        bones.split_off(1)
    }

    /// The link nearest to a point, and how far along it that is.
    fn nearest(&self, point: Vec3) -> (usize, f32) {
        let places = self.joints.windows(2).enumerate().map(|(link, ends)| {
            let span = ends[1] - ends[0];
            let along = ((point - ends[0]).dot(span) / span.length_squared()).clamp(0.0, 1.0);
            (point.distance_squared(ends[0] + span * along), (link, along))
        });
        places.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a chain has a link").1
    }
}
