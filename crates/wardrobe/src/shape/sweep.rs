//! A cross-section carried along a path: straps, cords, horns, plumes and anything turned on a lathe.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::{Gauge, Mesh};
use crate::curve::through;
use crate::file::Part;
use crate::file::part::{entry, or};

/// The most rings between two points of a path.
const STEPS: f32 = 8.0;

/// One cross-section.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub centre: Vec3,
    /// Half its width and depth.
    pub radii: Vec2,
    /// The direction of its depth. With none, it follows from the ring before.
    pub up: Option<Vec3>,
}

/// The rings of a part's path. `place` gives the centre and depth direction for the first three numbers of a point.
pub(crate) fn rings(part: &Part, gauge: Gauge, place: impl Fn(Vec3) -> (Vec3, Option<Vec3>)) -> Vec<Ring> {
    let points: Vec<_> = part.path.iter().map(|row| Vec3::new(row[0].0, row[1].0, row[2].0)).collect();
    let radii: Vec<_> = part.path.iter().map(|row| Vec2::new(row[3].0, entry(row, 4, row[3].0)) * gauge.mm).collect();
    let ring = |at: f32| {
        let (centre, up) = place(through(&points, at));
        Ring { centre, radii: through(&radii, at).max(Vec2::ZERO), up }
    };
    let mut rings = vec![ring(0.0)];
    for span in (1..points.len()).map(|end| end as f32 - 1.0) {
        let [from, to] = [span, span + 1.0].map(ring);
        let stray = |share: f32| {
            let (middle, along) = (ring(span + share), (to.centre - from.centre).normalize_or_zero());
            (middle.centre - from.centre).reject_from_normalized(along).length()
                + middle.radii.distance(from.radii.lerp(to.radii, share)) * 0.5
        };
        let steps = if part.crisp {
            1.0
        } else {
            (stray(0.3).max(stray(0.7)) / gauge.error_m).sqrt().round().clamp(1.0, STEPS)
        };
        rings.extend((1..=steps as usize).map(|step| ring(span + step as f32 / steps)));
    }
    rings
}

/// The surface round some rings. It is open where an end has a size.
pub(crate) fn sweep(part: &Part, rings: &[Ring]) -> Mesh {
    let (sides, last) = (part.sides.map_or(8, |sides| sides.0), rings.len() - 1);
    let power = 1.0 - 0.8 * or(part.square, 0.0);
    // A square section has its corners between the axes, and any other on them.
    let start = if part.square.is_some() { 0.5 } else { 0.0 };
    let section: Vec<_> = (0..sides)
        .map(|side| {
            Vec2::from_angle(TAU * (side as f32 + start) / sides as f32).map(|v| v.signum() * v.abs().powf(power))
        })
        .collect();
    let size = section.iter().fold(Vec2::ZERO, |most, point| most.max(point.abs()));

    let mut along = rings.iter().find_map(|ring| (ring.centre - rings[0].centre).try_normalize()).unwrap_or(Vec3::Y);
    // Width lies along X, unless the path sets out that way.
    let mut up = if along.x.abs() < 0.7 { Vec3::X.cross(along) } else { Vec3::Z };
    let mut grid = Vec::with_capacity(rings.len());
    for (index, ring) in rings.iter().enumerate() {
        let chord = (rings[(index + 1).min(last)].centre - rings[index.saturating_sub(1)].centre).normalize_or(along);
        // A lathe's path may turn back on itself, and its rings must not turn over with it.
        let next = if chord.dot(along) < -0.9 { -chord } else { chord };
        up = ring
            .up
            .unwrap_or(Quat::from_rotation_arc(along, next) * up)
            .reject_from_normalized(next)
            .normalize_or(next.any_orthonormal_vector());
        along = next;
        let across = along.cross(up);
        grid.push(
            section
                .iter()
                .map(|point| point / size * ring.radii)
                .map(|point| ring.centre + across * point.x + up * point.y)
                .collect::<Vec<_>>(),
        );
    }

    let quad_normal = |ring: usize, side: usize| {
        let (a, b) = (side % sides, (side + 1) % sides);
        (grid[ring + 1][a] - grid[ring][b]).cross(grid[ring + 1][b] - grid[ring][a]).normalize_or_zero()
    };
    let mut mesh = Mesh::default();
    let mut made = rustc_hash::FxHashMap::default();
    for (ring, side) in (0..last).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let mut corner = |up: usize, round: usize| {
            let (row, column) = (ring + up, (side + round) % sides);
            let spans = if part.crisp { [ring; 2] } else { [row.saturating_sub(1), row.min(last - 1)] };
            let faces = if part.faceted { [side; 2] } else { [(column + sides - 1) % sides, column] };
            *made.entry((row, column, spans, faces)).or_insert_with(|| {
                let normal: Vec3 = spans.iter().flat_map(|span| faces.map(|face| quad_normal(*span, face))).sum();
                mesh.vertex(grid[row][column], normal.normalize_or(along), Vec2::ZERO)
            })
        };
        let [a, b, c, d] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
        mesh.face([a, b, c]);
        mesh.face([a, c, d]);
    }
    mesh
}
