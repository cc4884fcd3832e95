//! Whether a puppet looks like its painting and moves well. Motion is measured on the posed vertices, so that no
//! result depends on the size of a picture.

mod cloth;
mod face;
mod idle;
mod limbs;
mod lints;
mod meshes;
mod pixels;
mod place;
mod portrait;
mod requirements;
mod turn;

use rayon::prelude::*;
use tronie_motion::face::Controls;
use tronie_report::{Check, Code, Problem, Status};

pub use self::place::Place;
pub(crate) use self::turn::Gap;
pub(crate) use lints::lints;
pub(crate) use meshes::strain;

use crate::build::IDLE;
use crate::faults::{Faults, position};
use crate::player::Posed;
use crate::rig::Rig;
use crate::spec::CheckSpec;
use crate::{Puppet, code};

const FRAMES_PER_SECOND: f32 = 12.0;
/// What rounding leaves of no motion at all, in pixels.
const STILL_PX: f32 = 0.02;
/// A check lists so many of its failures.
const MOST_FAILURES: usize = 8;
/// The checks that a file may exempt something from.
const EXEMPTIBLE: [Code; 25] = [
    code::IRIS_INSIDE,
    code::WINK_ONE_EYE,
    code::MOUTH_INSIDE,
    code::VOWEL_ORDER,
    code::EXPRESSIONS_DIFFER,
    code::TURN_NO_FOLD,
    code::TURN_NO_GAP,
    code::TURN_KEEPS_FEATURES,
    code::REST_SEAMLESS,
    code::LOOP_CLOSES,
    code::BREATH_VISIBLE,
    code::BLINK_NO_HOLE,
    code::BLINK_CLOSES,
    code::CHAIN_LAG,
    code::TIP_OVER_ROOT,
    code::STILL_REGIONS,
    code::TEXTURE_STRETCH,
    code::MESH_FOLDS,
    code::FEET_LEVEL,
    code::SLEEVE_RIGID,
    code::RIG_VALID,
    code::LIMB_ONE_BONE,
    code::JOINT_SEAMLESS,
    code::JOINT_RANGE,
    code::CLOTH_HOLDS,
];

/// One thing that was measured.
struct Finding {
    /// The part, chain or side, and then any clip. An exemption may name either.
    names: Vec<String>,
    /// The measure against its bar: more than 1 fails, and so does no number at all.
    load: f32,
    found: String,
    place: Place,
}

impl Finding {
    fn new(name: &str, load: f32, found: String) -> Self {
        let place = Place { name: Some(name.into()), ..Place::default() };
        Self { names: vec![name.into()], load: if load.is_nan() { f32::INFINITY } else { load }, found, place }
    }

    fn in_clip(mut self, clip: &str) -> Self {
        self.names.push(clip.into());
        self.during(clip)
    }
}

/// All that one rule found.
struct Trial {
    code: Code,
    required: String,
    fix: &'static str,
    findings: Vec<Finding>,
    /// Why there may be nothing to measure.
    if_none: &'static str,
}

fn spares(exemption: &str, finding: &Finding) -> bool {
    exemption == "*" || position(exemption, finding.names.iter().map(String::as_str)).is_some()
}

impl Trial {
    /// Each failure, or else the nearest thing to one, and a skip for each thing that is exempt.
    fn judge(mut self, exempt: &[String]) -> Vec<(Check, Option<Place>)> {
        self.findings.sort_by(|a, b| b.load.total_cmp(&a.load));
        let check = |finding: &Finding| {
            let problem = Problem::new(self.code, finding.names.join(" in "), &finding.found, &self.required, self.fix);
            (Check::judged(finding.load <= 1.0, problem), Some(finding.place.clone()))
        };
        let (spared, tried): (Vec<_>, Vec<_>) =
            self.findings.iter().partition(|of| exempt.iter().any(|name| spares(name, of)));
        let failed = tried.iter().take_while(|finding| finding.load > 1.0).count();
        let mut checks: Vec<_> = tried.into_iter().take(failed.clamp(1, MOST_FAILURES)).map(check).collect();
        checks.extend(spared.into_iter().take(MOST_FAILURES).map(check).map(|(check, place)| {
            let found = format!("exempt, with {}", check.found);
            let fix = "remove it from `checks.exempt` to have it judged".into();
            (Check { status: Status::Skip, found, fix, ..check }, place)
        }));
        checks.extend(
            self.findings
                .is_empty()
                .then(|| (Check::skipped(self.code, self.if_none, "nothing, unless it should have one"), None)),
        );
        let needs = |finding: &&Finding| self.code != code::MESH_FOLDS || finding.load > 1.0;
        for name in
            exempt.iter().filter(|name| !self.findings.iter().filter(needs).any(|finding| spares(name, finding)))
        {
            let (place, found) = (format!("checks.exempt.{}", self.code), format!("`{name}`, which matches nothing"));
            let problem =
                Problem::new(code::EXEMPTION_UNUSED, place, found, "something that the check finds", "remove it");
            checks.push((Check::judged(false, problem), None));
        }
        checks
    }
}

/// Notes what is wrong with a file's `[checks]`.
pub(crate) fn vet(spec: &CheckSpec, rig: &Rig, faults: &mut Faults) {
    let CheckSpec { painting, seam, breath, lag, tip_over_root, stretch, feet_deg, .. } = *spec;
    let bars = [("painting.mean_error", painting.mean_error), ("seam", seam), ("breath", breath), ("lag", lag)];
    for (key, bar) in
        bars.into_iter().chain([("tip_over_root", tip_over_root), ("stretch", stretch), ("feet_deg", feet_deg)])
    {
        faults.number(&format!("checks.{key}"), bar, 0.0..=255.0);
    }
    for typed in spec.exempt.keys() {
        faults.find(
            "checks.exempt",
            &typed.replace('_', "-"),
            "a check of the rig",
            EXEMPTIBLE.iter().map(|code| code.name()),
        );
    }
    for requirement in &spec.require {
        requirements::resolve(requirement, rig, faults);
    }
}

/// A moment of a clip.
pub(crate) struct Frame<'a> {
    pub time_s: f32,
    pub posed: Posed<'a>,
}

impl Puppet {
    /// Every check that applies. A check that fails is not an error.
    pub fn check(&self) -> Vec<Check> {
        self.check_placed(&|| true).into_iter().map(|(check, _)| check).collect()
    }

    /// The same, each with its place. `goes_on` is asked before each rule, and may keep it waiting or leave it out.
    pub fn check_placed(&self, goes_on: &(dyn Fn() -> bool + Sync)) -> Vec<(Check, Option<Place>)> {
        let trials: [fn(&Self) -> Trial; 26] = [
            Self::try_validity,
            Self::try_seams,
            Self::try_loop,
            Self::try_breath,
            Self::try_blink_holes,
            Self::try_blink_closure,
            Self::try_irises,
            Self::try_wink,
            Self::try_mouth,
            Self::try_vowels,
            Self::try_pairs,
            Self::try_turn_folds,
            Self::try_turn_gaps,
            Self::try_turn_features,
            Self::try_lag,
            Self::try_tips,
            Self::try_stillness,
            Self::try_stretch,
            Self::try_folds,
            Self::try_feet,
            Self::try_sleeves,
            Self::try_pieces,
            Self::try_joints,
            Self::try_ranges,
            Self::try_wind,
            Self::try_requirements,
        ];
        let judge = |run: &fn(&Self) -> Trial| {
            let trial = run(self);
            let is_its = |typed: &str| typed.trim().replace('_', "-").eq_ignore_ascii_case(trial.code.name());
            let exempt: Vec<_> = self
                .checks
                .exempt
                .iter()
                .filter(|(typed, _)| is_its(typed))
                .flat_map(|(_, names)| names.clone())
                .collect();
            if trial.code == code::REQUIREMENT && trial.findings.is_empty() { Vec::new() } else { trial.judge(&exempt) }
        };
        let own: Vec<_> = trials.par_iter().filter(|_| goes_on()).flat_map_iter(judge).collect();
        let placed = |check: Check| {
            let hole =
                self.assembly.report.holes.first().filter(|_| check.code == tronie_parts::code::REST_HAS_NO_HOLE);
            let ends = hole.map(|hole| [hole.rect.left + hole.rect.right, hole.rect.top + hole.rect.bottom]);
            let point = ends.map(|sums| sums.map(|sum| sum as f32 / 2.0 / self.assembly.scale));
            (check, Some(Place { point, ..Place::default() }))
        };
        self.assembly.checks(&self.checks.painting).into_iter().map(placed).chain(own).collect()
    }

    fn idle(&self) -> usize {
        self.rig.animations.iter().position(|clip| clip.name == IDLE).expect("every puppet has an idle")
    }

    fn rest(&self) -> Posed<'_> {
        self.pose(None, &Controls::default())
    }

    /// Evenly spaced moments of a clip, from its start to its end.
    pub(crate) fn frames(&self, clip: usize) -> impl Iterator<Item = Frame<'_>> {
        let duration_s = self.rig.animations[clip].duration_s();
        let count = (duration_s * FRAMES_PER_SECOND).ceil().max(1.0);
        let frame = move |index: usize| {
            let time_s = duration_s * (index as f32 / count);
            Frame { time_s, posed: self.pose(Some((clip, time_s)), &Controls::default()) }
        };
        (0..=count as usize).map(frame)
    }

    /// The parts that are drawn at rest and of which this holds.
    fn parts_where(&self, such: impl Fn(usize, &tronie_parts::Part) -> bool) -> Vec<usize> {
        let parts = self.assembly.parts.iter().enumerate();
        parts.filter(|(index, part)| part.shown && such(*index, part)).map(|(index, _)| index).collect()
    }

    fn place_of(&self, point: glam::Vec2) -> String {
        let point = self.to_painting(point);
        format!("{:.0},{:.0}", point.x, point.y)
    }
}

/// The greatest of some measures, with what came with it. No number at all is the greatest.
fn worst<T>(measures: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    let numbers =
        measures.into_iter().map(|(measure, with)| (if measure.is_nan() { f32::INFINITY } else { measure }, with));
    numbers.reduce(|most, next| if next.0 > most.0 { next } else { most })
}
