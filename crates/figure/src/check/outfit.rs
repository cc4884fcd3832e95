//! Whether skin and hair stay under an outfit as the figure moves.
//!
//! Each vertex that a piece covers sends a probe from inside the body, through itself and on. It has come through if
//! the probe meets that piece before the vertex, and nothing that is worn after it.

use glam::{Affine3A, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use tronie_look::Class;
use tronie_motion::{STOCK_CLIPS, Travel};
use tronie_report::{Check, Problem, Result};

use super::{Gate, Place, Placed, failures_or_worst, measure_each};
use crate::pose::skin_matrix;
use crate::{Figure, code};

const FRAMES_A_SECOND: f32 = 15.0;
/// Less than this is inside the width of a line of ink.
const DEEPEST_MM: f32 = 2.0;
/// How far a probe goes on past its vertex, and the most that it starts before it.
const BEYOND_MM: f32 = 90.0;
const BEFORE_MM: f32 = 45.0;
/// Skin with cloth no farther than this over it is covered.
const COVERED_MM: f32 = 60.0;
/// Cloth that stands farther than this from a vertex never comes to cover it.
const NEAR_MM: f32 = 110.0;

/// A vertex that must stay under a piece.
#[derive(Clone, Copy)]
struct Probe {
    vertex: usize,
    /// The way out of the body, at rest.
    outward: Vec3,
    before_m: f32,
    is_hair: bool,
}

#[derive(Clone, Copy)]
struct Triangle {
    corners: [Vec3; 3],
    piece: usize,
    index: usize,
}

/// The outfit's triangles in one pose.
struct Worn(RTree<GeomWithData<Rectangle<[f32; 3]>, Triangle>>);

impl Worn {
    fn new(figure: &Figure, triangles: &[([u32; 3], usize)], skins: &[Affine3A]) -> Self {
        let (base, first) =
            (&figure.base, triangles.iter().flat_map(|(corners, _)| corners).min().map_or(0, |v| *v as usize));
        let place = |vertex: usize| skin_matrix(base, skins, vertex).transform_point3(base.vertices.positions[vertex]);
        let posed: Vec<_> = (first..base.vertices.positions.len()).map(place).collect();
        let boxed = |(index, (corners, piece)): (usize, &([u32; 3], usize))| {
            let [a, b, c] = corners.map(|vertex| posed[vertex as usize - first]);
            GeomWithData::new(
                Rectangle::from_corners(a.min(b).min(c).into(), a.max(b).max(c).into()),
                Triangle { corners: [a, b, c], piece: *piece, index },
            )
        };
        Self(RTree::bulk_load(triangles.iter().enumerate().map(boxed).collect()))
    }

    /// Each crossing of a probe: its distance past the vertex, its piece, and whether the piece faces as the probe goes.
    fn crossings(&self, figure: &Figure, probe: Probe, skins: &[Affine3A]) -> Vec<(f32, usize, bool)> {
        let matrix = skin_matrix(&figure.base, skins, probe.vertex);
        let origin = matrix.transform_point3(figure.base.vertices.positions[probe.vertex]);
        let (way, reach) = (
            matrix.transform_vector3(probe.outward).normalize_or(Vec3::Y),
            -probe.before_m..BEYOND_MM * 1e-3 * figure.scale(),
        );
        let around = AABB::from_corners((origin + way * reach.start).into(), (origin + way * reach.end).into());
        let cross = |Triangle { corners: [a, b, c], piece, .. }| {
            let normal = (b - a).cross(c - a);
            let distance_m = (a - origin).dot(normal) / way.dot(normal);
            let point = origin + way * distance_m;
            let is_inside =
                [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
            (reach.contains(&distance_m) && is_inside).then(|| (distance_m, piece, way.dot(normal.normalize()) > 0.3))
        };
        self.0.locate_in_envelope_intersecting(around).filter_map(|triangle| cross(triangle.data)).collect()
    }
}

/// A probe for each vertex of skin, and of hair.
fn probes(figure: &Figure) -> Vec<Probe> {
    let (base, most_m) = (&figure.base, BEFORE_MM * 1e-3 * figure.scale());
    let (skeleton, positions) = (&base.skeleton, &base.vertices.positions);
    let skin = base.vertices_of(|class| class == Class::Body).map(|vertex| {
        // A probe starts no deeper than its bone, or it would come out of the far side of a finger.
        let (joint, point) = (base.vertices.holder(vertex), positions[vertex]);
        let off_bone = |child: &usize| {
            let (from, bone) = (skeleton.position(joint), skeleton.position(*child) - skeleton.position(joint));
            point.distance(from + bone * ((point - from).dot(bone) / bone.length_squared().max(1e-12)).clamp(0.0, 1.0))
        };
        let before_m =
            skeleton.children(joint).iter().map(off_bone).reduce(f32::min).unwrap_or(most_m * 0.15).min(most_m);
        Probe { vertex, outward: base.vertices.normals[vertex], before_m, is_hair: false }
    });
    let centre = figure.head.as_ref().map_or(Vec3::ZERO, |head| head.bounds.centre());
    let hair =
        |vertex: usize| Probe { vertex, outward: positions[vertex] - centre, before_m: most_m * 2.0, is_hair: true };
    skin.chain(base.vertices_of(|class| class == Class::Hair).map(hair)).collect()
}

pub(super) fn check(figure: &Figure, gate: Gate<'_>) -> Result<Vec<Placed>> {
    let (base, pieces, to_mm) = (&figure.base, &figure.dress.pieces, 1e3 / figure.scale());
    if pieces.is_empty() {
        return Ok(Vec::new());
    }
    let of_piece = |(index, piece): (usize, &crate::dress::Piece)| {
        let triangles = piece.surfaces.iter().flat_map(|surface| &base.surfaces[*surface].triangles);
        triangles.map(|triangle| (*triangle, index)).collect::<Vec<_>>()
    };
    let triangles: Vec<_> = pieces.iter().enumerate().flat_map(of_piece).collect();
    let standing = Worn::new(figure, &triangles, &figure.stance);
    let cover = |probe: Probe| {
        let crossings = standing.crossings(figure, probe, &figure.stance).into_iter();
        let over = crossings.filter(|(past_m, piece, is_facing)| {
            *is_facing && past_m * to_mm < COVERED_MM && (!probe.is_hair || pieces[*piece].covers_hair)
        });
        Some((probe, over.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
    };
    let covered: Vec<_> = probes(figure).into_iter().filter_map(cover).collect();

    // Most of an outfit is nowhere near skin or hair that is drawn, and need not be posed.
    let mut is_near = vec![false; triangles.len()];
    for (probe, _) in &covered {
        let point =
            skin_matrix(base, &figure.stance, probe.vertex).transform_point3(base.vertices.positions[probe.vertex]);
        let around = AABB::from_corners((point - NEAR_MM / to_mm).into(), (point + NEAR_MM / to_mm).into());
        standing.0.locate_in_envelope_intersecting(around).for_each(|triangle| is_near[triangle.data.index] = true);
    }
    let triangles: Vec<_> =
        triangles.into_iter().zip(is_near).filter_map(|(triangle, is_near)| is_near.then_some(triangle)).collect();

    // For skin and for hair under each piece: the deepest that it comes through, when, and where.
    let deepest = |clip: &Option<&str>| {
        let mut performance = figure.perform(*clip, Travel::InPlace)?;
        let mut worst = vec![[(0.0_f32, 0, None), (0.0, 0, None)]; pieces.len()];
        let frames = (performance.clip().duration_s() * FRAMES_A_SECOND) as usize + 1;
        for frame in 0..frames {
            gate()?;
            let time_s = frame as f32 / FRAMES_A_SECOND;
            let pose = performance.pose(time_s);
            let worn = Worn::new(figure, &triangles, pose.skin_matrices());
            for (probe, piece) in &covered {
                let crossings = worn.crossings(figure, *probe, pose.skin_matrices());
                let through = crossings
                    .iter()
                    .filter(|(_, other, is_facing)| other == piece && *is_facing)
                    .map(|crossing| -crossing.0 * to_mm);
                let depth_mm = through
                    .reduce(f32::min)
                    .filter(|_| crossings.iter().all(|crossing| crossing.0 < 0.0))
                    .unwrap_or(0.0);
                let worst = &mut worst[*piece][usize::from(probe.is_hair)];
                if depth_mm > worst.0 {
                    let way = skin_matrix(base, pose.skin_matrices(), probe.vertex).transform_vector3(probe.outward);
                    let place = Place::during(*clip, time_s).seen_from(way.x.atan2(way.z).to_degrees().round());
                    *worst = (depth_mm, frame, Some(place.on_vertex(probe.vertex)));
                }
            }
        }
        Ok((performance.name().to_owned(), frames, worst))
    };
    let clips: Vec<_> = std::iter::once(None).chain(STOCK_CLIPS.map(Some)).collect();
    let measured = measure_each(&clips, deepest)?;

    let frames: usize = measured.iter().map(|clip| clip.1).sum();
    let kinds = [
        (
            code::SKIN_THROUGH_CLOTH,
            "skin",
            "give the part more `room_mm` or less `hides_mm`, or let the body `hold` it",
        ),
        (
            code::HAIR_THROUGH_HELMET,
            "hair",
            "set `hair = \"tuck\"` on the part over the skull, and give it more `room_mm`",
        ),
    ];
    let mut checks = Vec::new();
    for (kind, (code, what, fix)) in kinds.into_iter().enumerate() {
        let judge = |piece: usize| {
            let count =
                covered.iter().filter(|(probe, over)| usize::from(probe.is_hair) == kind && *over == piece).count();
            let clips = measured.iter().map(|(clip, _, worst)| (worst[piece][kind].clone(), clip));
            let ((depth_mm, frame, place), clip) =
                clips.max_by(|a, b| a.0.0.total_cmp(&b.0.0)).filter(|_| count > 0)?;
            let found = if depth_mm > 0.0 {
                format!(
                    "{what} {depth_mm:.1} mm through it, in frame {frame} ({:.2} s) of {clip}",
                    frame as f32 / FRAMES_A_SECOND
                )
            } else {
                format!("no {what} through it, at {count} vertices in {frames} frames")
            };
            let problem = Problem::new(code, &pieces[piece].name, found, format!("at most {DEEPEST_MM} mm"), fix);
            let place = place.unwrap_or_else(|| Place::default().on(&pieces[piece].name));
            Some((depth_mm, place.of(Check::judged(depth_mm <= DEEPEST_MM, problem))))
        };
        let judged = failures_or_worst((0..pieces.len()).filter_map(judge).collect());
        let why = format!("no {what} that is drawn lies under {}", ["a piece", "a helmet or hood"][kind]);
        checks.extend(if judged.is_empty() {
            vec![Check::skipped(code, why, "nothing needs to change").into()]
        } else {
            judged
        });
    }
    Ok(checks)
}
