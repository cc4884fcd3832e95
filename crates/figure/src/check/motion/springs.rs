//! Whether springs keep their shape in a walk, and come to rest after a blow.

use std::sync::Arc;

use glam::Vec3;
use tronie_motion::{Clip, Fitting, Player, STEPS_A_SECOND, Script, Source, Travel};
use tronie_report::{Check, Problem, Result};

use crate::check::{Place, Placed};
use crate::{Figure, code};

const MOST_FOLD_DEG: f32 = 120.0;
/// This long after a blow, a tail moves no farther than the second figure in one step.
const SETTLED_S: f32 = 2.5;
const MOST_TREMBLE_MM: f32 = 2.0;
const WATCHED_STEPS: usize = 20;

/// Nothing, for a figure with no springs.
pub(super) fn check(figure: &Figure, mm: f32) -> Result<Option<Placed>> {
    let rigging = figure.rigging()?;
    let (skeleton, links) = (&rigging.skeleton, rigging.spring_joints().collect::<Vec<_>>());
    // The stock clips, whatever the character has under their names. Any other rig stays at rest under them.
    let play = |name: &str| {
        let script = Arc::new(Script::stock(name).expect("the name is a stock clip's"));
        let clip = Clip::new(rigging.clone(), Source::Script(script.clone()), script.duration_s, &Fitting::default());
        (Player::new(Arc::new(clip), Travel::InPlace), script.duration_s)
    };
    let Some(&(first, _)) = links.first() else { return Ok(None) };
    // A measure, with its joint and its time.
    let worse = |worst: (f32, usize, f32), next: (f32, usize, f32)| if next.0 > worst.0 { next } else { worst };

    let ((mut walk, walk_s), mut fold) = (play("walk"), (0.0, first, 0.0));
    for step in 0..(walk_s * STEPS_A_SECOND) as usize {
        let time_s = step as f32 / STEPS_A_SECOND;
        let pose = walk.pose(time_s);
        let bend = |&(joint, tail): &(usize, usize)| {
            let bone = (skeleton.position(tail) - skeleton.position(joint)).normalize_or(Vec3::Y);
            (bone.angle_between(pose.movement(joint).turn * bone).to_degrees(), joint, time_s)
        };
        fold = links.iter().map(bend).fold(fold, worse);
    }
    let ((mut hit, hit_s), mut tremble) = (play("hit"), (0.0, first, 0.0));
    let mut before = hit.pose(hit_s + SETTLED_S);
    for step in 1..=WATCHED_STEPS {
        let now = hit.pose(hit_s + SETTLED_S + step as f32 / STEPS_A_SECOND);
        let moved = |&(joint, tail)| {
            (before.position(skeleton, tail).distance(now.position(skeleton, tail)) / mm, joint, hit_s)
        };
        tremble = links.iter().map(moved).fold(tremble, worse);
        before = now;
    }

    let name = |joint: usize| &skeleton.joints()[joint].name;
    let found = format!(
        "{} folds {:.0}° in walk, and {} moves {:.1} mm a step {SETTLED_S} s after hit",
        name(fold.1),
        fold.0,
        name(tremble.1),
        tremble.0
    );
    let required = format!("at most {MOST_FOLD_DEG}°, and {MOST_TREMBLE_MM} mm a step");
    let fix = "raise that chain's drag and stiffness, or shrink the colliders that it rests inside";
    let problem = Problem::new(code::SPRINGS_BOUNDED, format!("{} spring joints", links.len()), found, required, fix);
    let (clip, (_, joint, time_s)) = if tremble.0 > MOST_TREMBLE_MM { ("hit", tremble) } else { ("walk", fold) };
    let place = Place::during(Some(clip), time_s).on(name(joint));
    Ok(Some(place.of(Check::judged(fold.0 <= MOST_FOLD_DEG && tremble.0 <= MOST_TREMBLE_MM, problem))))
}
