//! What each clip does to the mesh and the feet.

use glam::Vec3;
use tronie_motion::{Bone, Clip, Footfalls, Pose, Side};
use tronie_report::{Check, Problem};

use crate::check::plate::side_name;
use crate::check::{Place, Placed};
use crate::{Performance, code};

/// Only this much of a clip is measured, and one that is no longer than the second figure is a pose.
const MOST_MEASURED_S: f32 = 30.0;
const POSE_S: f32 = 0.25;
/// Moments at which the mesh is compared with its start.
const LOOKS: usize = 7;
const LEAST_MOVE_MM: f32 = 1.0;
/// The mesh moves at least this part as far as the bones do.
const LEAST_FOLLOWING: f32 = 0.25;
const MOST_SLIDE_MM: f32 = 20.0;
const MOST_SINK_MM: f32 = 20.0;
const MOST_GAP_MM: f32 = 10.0;

/// A check, with how bad its figure is.
type Measured = Option<(f32, Placed)>;

fn farthest(from: impl Iterator<Item = Vec3>, to: impl Iterator<Item = Vec3>) -> f32 {
    from.zip(to).map(|(from, to)| from.distance(to)).fold(0.0, f32::max)
}

/// Whether it moves the mesh, its feet slide, its feet sink and its loop closes, where each can be measured.
pub(super) fn measure(mut performance: Performance<'_>, mm: f32) -> [Measured; 4] {
    let [slide, sink] = feet(&performance, mm);
    [moves(&performance, mm), slide, sink, closes(&mut performance, mm)]
}

fn moves(performance: &Performance<'_>, mm: f32) -> Measured {
    let (figure, clip) = (performance.figure(), performance.clip());
    let duration_s = Some(clip.duration_s()).filter(|&duration_s| duration_s > POSE_S)?;
    let (skeleton, first) = (&figure.base.skeleton, clip.pose(0.0));
    let bones = |pose: &Pose| -> Vec<Vec3> {
        Bone::ALL.into_iter().filter_map(|bone| Some(pose.position(skeleton, skeleton.bone(bone)?))).collect()
    };
    let (mut mesh_mm, mut bones_mm, mut acts) = (0.0_f32, 0.0_f32, false);
    for pose in (1..=LOOKS).map(|look| clip.pose(duration_s * look as f32 / LOOKS as f32)) {
        mesh_mm = mesh_mm.max(farthest(figure.outline(&first), figure.outline(&pose)) / mm);
        bones_mm = bones_mm.max(farthest(bones(&first).into_iter(), bones(&pose).into_iter()) / mm);
        acts |= (&pose.expressions, &pose.shapes, pose.gaze_deg) != (&first.expressions, &first.shapes, first.gaze_deg);
    }
    let is_moved = (mesh_mm >= LEAST_MOVE_MM || acts) && mesh_mm >= bones_mm * LEAST_FOLLOWING;
    let found = format!("the mesh moves {mesh_mm:.1} mm and the bones {bones_mm:.1} mm");
    let required = format!("at least {LEAST_MOVE_MM} mm or a change of the face, and a quarter of what the bones do");
    let fix = if bones_mm < LEAST_MOVE_MM {
        "export the clip again with its keys baked onto the bones that hold the mesh"
    } else {
        "skin the mesh to its skeleton and export it again"
    };
    let problem = Problem::new(code::CLIP_MOVES, performance.name(), found, required, fix);
    Some((-mesh_mm, Place::during(Some(performance.name()), 0.0).of(Check::judged(is_moved, problem))))
}

fn feet(performance: &Performance<'_>, mm: f32) -> [Measured; 2] {
    let (figure, clip, name) = (performance.figure(), performance.clip(), performance.name());
    let Ok(body) = &clip.rigging().body else { return [None, None] };
    let (skeleton, (steps, step_s)) = (&figure.base.skeleton, clip.steps());
    let ankles = Side::BOTH.map(|side| skeleton.bone(Bone::LeftFoot.on(side)));
    let is_of_foot = |joint: usize| ankles.iter().flatten().any(|&ankle| skeleton.is_under(joint, ankle));
    let shoes: Vec<usize> =
        figure.outermost().iter().copied().filter(|&at| is_of_foot(figure.base.vertices.holder(at))).collect();

    let mut falls = Side::BOTH.map(|_| Footfalls { soles: Vec::new(), leg_m: body.leg_m() });
    let mut deepest = (0.0, 0.0, shoes.first().copied());
    for time_s in (0..=steps).map(|step| step as f32 * step_s).take_while(|&time_s| time_s <= MOST_MEASURED_S) {
        let (pose, ground) = (clip.pose(time_s), ground(clip, time_s) - Vec3::Y * body.floor_y);
        for (foot, side) in falls.iter_mut().zip(Side::BOTH) {
            foot.soles.push(body.sole_points(&pose, side).map(|point| point + ground));
        }
        let depths = shoes.iter().map(|&at| ((body.floor_y - figure.posed(&pose, at).y) / mm, time_s, Some(at)));
        deepest = depths.fold(deepest, |most, next| if next.0 > most.0 { next } else { most });
    }

    let fix = format!("set plant_feet = true under [clips.\"{name}\"], or mend the keys about that time");
    let judge = |code, found: String, found_mm: f32, most_mm: f32, place: Place| {
        let problem = Problem::new(code, name, found, format!("at most {most_mm} mm"), &fix);
        (found_mm, place.of(Check::judged(found_mm <= most_mm, problem)))
    };
    let slides = falls.iter().zip(Side::BOTH).filter_map(|(foot, side)| Some((foot.worst_slide()?, side)));
    let slide = slides.max_by(|a, b| a.0.0.total_cmp(&b.0.0)).map(|((slid_m, step), side)| {
        let time_s = step as f32 * step_s;
        let found = format!("the {} foot slides {:.1} mm by {time_s:.2} s", side_name(side), slid_m / mm);
        let place = Place::during(Some(name), time_s).seen_from(90.0 * side.sign()).on(Bone::LeftFoot.on(side).name());
        judge(code::FEET_SLIDE, found, slid_m / mm, MOST_SLIDE_MM, place)
    });
    let found = format!("a foot is {:.1} mm under the ground at {:.2} s", deepest.0, deepest.1);
    let place = deepest.2.map(|vertex| Place::during(Some(name), deepest.1).on_vertex(vertex));
    [slide, place.map(|place| judge(code::FEET_SINK, found, deepest.0, MOST_SINK_MM, place))]
}

/// How far a figure that is posed as keyed has truly gone.
fn ground(clip: &Clip, time_s: f32) -> Vec3 {
    clip.travel(time_s) - clip.keyed_travel(time_s)
}

fn closes(performance: &mut Performance<'_>, mm: f32) -> Measured {
    let (figure, clip) = (performance.figure(), performance.clip());
    let duration_s = Some(clip.duration_s()).filter(|&duration_s| clip.loops() && duration_s > 0.0)?;
    let (first, last) = (performance.pose(0.0), performance.pose(duration_s.next_down()));
    let gap_mm = farthest(figure.outline(&first), figure.outline(&last)) / mm;
    let (name, found) = (performance.name(), format!("the mesh ends {gap_mm:.1} mm from where it starts"));
    let fix = format!("make its last frame a copy of its first, or set loop = false under [clips.\"{name}\"]");
    let problem = Problem::new(code::LOOP_CLOSES, name, found, format!("at most {MOST_GAP_MM} mm"), fix);
    let place = Place::during(Some(name), duration_s.next_down());
    Some((gap_mm, place.of(Check::judged(gap_mm <= MOST_GAP_MM, problem))))
}
