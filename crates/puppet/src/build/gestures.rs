//! The stock clips, written as a character file would have them.
//!
//! Each starts and ends at rest, and keys only what it moves, so that a game can lay it over the idle. Each winds up
//! before it goes, overshoots before it settles, and reaches the head and the hand later than the body.

use super::{Chain, Skeleton};
use crate::spec::{ChainKind, ClipSpec};

/// Where a waving arm points, in degrees outward from hanging down.
const UPPER_ARM_DEG: f32 = 46.0;
const FOREARM_DEG: f32 = 160.0;
/// How far an arm with no joints is lifted from the shoulder, and rocked.
const STIFF_ARM_DEG: (f32, f32) = (17.0, 6.0);
/// The time of one stroke of a wave, and how much later the hand is than the forearm.
const STROKE_S: f32 = 0.27;
const HAND_LAG_S: f32 = 0.08;

struct Gesture<'a> {
    skeleton: &'a Skeleton,
    clip: ClipSpec,
    seconds: f32,
}

impl<'a> Gesture<'a> {
    fn new(skeleton: &'a Skeleton, seconds: f32) -> Self {
        Self { skeleton, clip: ClipSpec { loops: true, ..ClipSpec::default() }, seconds }
    }

    /// Keys times a size, which come back to nothing at the end.
    fn scaled(&self, size: f32, keys: &[[f32; 2]]) -> Vec<[f32; 2]> {
        keys.iter().map(|[time_s, value]| [*time_s, value * size]).chain([[self.seconds, 0.0]]).collect()
    }

    fn rotate(mut self, bone: &str, size: f32, keys: &[[f32; 2]]) -> Self {
        self.clip.bones.entry(bone.into()).or_default().rotate = self.scaled(size, keys);
        self
    }

    /// Moves a bone down by shares of the way from its parent's joint to its own.
    fn sink(mut self, bone: &str, size: f32, keys: &[[f32; 2]]) -> Self {
        let own = self.skeleton.named(bone).map_or(0.0, |bone| self.skeleton.bones[bone].setup.translation.length());
        let keys = self.scaled(size * own / self.skeleton.scale, keys).into_iter().map(|[time_s, y]| [time_s, 0.0, y]);
        self.clip.bones.entry(bone.into()).or_default().translate = keys.collect();
        self
    }

    /// Makes a bone larger, as it is when it comes nearer.
    fn near(mut self, bone: &str, size: f32, keys: &[[f32; 2]]) -> Self {
        let keys = self.scaled(size, keys).into_iter().map(|[time_s, more]| [time_s, 1.0 + more, 1.0 + more]);
        self.clip.bones.entry(bone.into()).or_default().scale = keys.collect();
        self
    }

    fn turn(mut self, keys: &[[f32; 3]]) -> Self {
        self.clip.turn = keys.iter().copied().chain([[self.seconds, 0.0, 0.0]]).collect();
        self
    }

    fn face(mut self, keys: &[(f32, &str)]) -> Self {
        self.clip.face = keys.iter().map(|(time_s, recipe)| (*time_s, (*recipe).to_owned())).collect();
        self
    }

    fn arms(&self) -> impl Iterator<Item = &'a Chain> + use<'a> {
        self.skeleton.limbs().filter(|limb| limb.kind == ChainKind::Arm)
    }

    /// Swings each arm that hangs free outward, with the forearm a little later.
    fn swing_arms(mut self, size: f32, keys: &[[f32; 2]]) -> Self {
        for arm in self.arms().filter(|arm| arm.sway_deg != 0.0) {
            let later: Vec<_> = keys.iter().map(|[time_s, value]| [time_s + 0.1, *value]).collect();
            let size = size * arm.outward(self.skeleton);
            self = self.rotate(&format!("{}_1", arm.name), size, keys).rotate(&format!("{}_2", arm.name), size, &later);
        }
        self
    }
}

fn wave(skeleton: &Skeleton) -> Option<Gesture<'_>> {
    let gesture = Gesture::new(skeleton, 3.8);
    // An empty hand on an arm that hangs free, or else on the one that is least bent, or else an arm with no joints.
    let busy =
        |arm: &&Chain| (arm.is_laden, if arm.sway_deg == 0.0 { 1 + arm.rest_deg(1, skeleton).abs() as u32 } else { 0 });
    let whole = || skeleton.chains.iter().filter(|chain| ["arm_r", "arm_l"].contains(&chain.name.as_str()));
    let arm = gesture.arms().min_by_key(busy).or_else(|| whole().min_by_key(|arm| arm.sway_deg == 0.0))?;
    // A full hand only lifts what it holds, which a bent elbow would turn upside down.
    let (other, is_cut) = (gesture.arms().find(|other| other.name != arm.name), arm.kind.is_limb() && !arm.is_laden);
    let out = arm.outward(skeleton);
    let [upper, bend] = [0, usize::from(is_cut)].map(|link| arm.rest_deg(link, skeleton) * out);
    let raised = upper.max(UPPER_ARM_DEG);
    let ((lift, rock), fold) =
        (if is_cut { (raised - upper, 2.5) } else { STIFF_ARM_DEG }, FOREARM_DEG - raised - bend);
    let strokes = |late_s: f32, mean: f32, size: f32| {
        let stroke = |(index, swing): (u8, f32)| [0.8 + late_s + STROKE_S * f32::from(index), mean + size * swing];
        (0..).zip([0.8, -1.0, 1.0, -1.0, 0.9, -0.7, 0.4]).map(stroke).collect::<Vec<_>>()
    };
    let link = |number: usize| format!("{}_{number}", arm.name);
    let shoulder = [&[[0.18, -3.0]], &strokes(-0.04, lift, rock)[..], &[[3.05, -2.5], [3.4, 0.6]]].concat();
    let elbow = [&[[0.14, -4.0]], &strokes(0.0, fold, 15.0)[..], &[[3.15, -4.0], [3.5, 1.5]]].concat();
    let wrist =
        [&[[0.2, 3.0], [0.52, -18.0]], &strokes(HAND_LAG_S, 0.0, 15.0)[..], &[[2.85, 14.0], [3.28, -8.0]]].concat();
    let mut gesture = gesture
        .rotate(&link(1), out, &shoulder)
        .rotate("chest", out, &[[0.18, -0.6], [0.8, 2.4], [1.2, 1.9], [2.4, 2.1], [3.15, -0.5]])
        .sink("chest", 0.01, &[[0.18, 1.5], [0.75, -2.5], [1.2, -1.5], [2.4, -1.5], [3.15, 1.0]])
        .rotate("head", -out, &[[0.25, -1.0], [0.95, 8.5], [1.4, 7.0], [2.5, 8.0], [3.3, -1.0]])
        .face(&[(0.2, "none"), (0.6, "smile"), (2.7, "smile"), (3.2, "none")]);
    for (number, keys) in [(2, elbow), (3, wrist)].into_iter().take(arm.links.len() - 1).filter(|_| is_cut) {
        gesture = gesture.rotate(&link(number), out, &keys);
    }
    // The other arm goes on hanging as the chest leans.
    if let Some(other) = other.filter(|other| other.sway_deg != 0.0) {
        let keys = [[0.3, -0.5], [0.95, 3.0], [1.4, 2.0], [2.5, 2.3], [3.25, -0.8]];
        gesture = gesture.rotate(&format!("{}_1", other.name), -out, &keys);
    }
    Some(gesture)
}

fn nod(skeleton: &Skeleton) -> Gesture<'_> {
    let dips = [[0.2, -0.25], [0.46, 1.0], [0.72, -0.1], [0.96, 0.7], [1.28, -0.1], [1.55, 0.0]];
    let later = dips.map(|[time_s, dip]| [time_s + 0.05, dip]);
    Gesture::new(skeleton, 2.0)
        .turn(&dips.map(|[time_s, dip]| [time_s, 0.0, -16.0 * dip]))
        .sink("head", 0.16, &dips)
        .sink("chest", 0.018, &later)
        .rotate("head", 1.0, &[[0.5, 1.2], [1.0, 1.6], [1.5, -0.2]])
        .face(&[(0.15, "none"), (0.46, "smile:0.6; blink:0.2"), (1.1, "smile:0.6"), (1.7, "none")])
}

fn shake(skeleton: &Skeleton) -> Gesture<'_> {
    let swings = [[0.16, -0.25], [0.4, 1.0], [0.68, -1.0], [0.96, 0.8], [1.24, -0.5], [1.52, 0.15], [1.8, 0.0]];
    let later = swings.map(|[time_s, swing]| [time_s + 0.06, swing]);
    Gesture::new(skeleton, 2.2)
        .turn(&swings.map(|[time_s, swing]| [time_s, 19.0 * swing, -3.0 * f32::abs(swing).min(0.5)]))
        .rotate("neck", -2.2, &swings)
        .rotate("head", 1.2, &later)
        .rotate("chest", -0.35, &later)
        .face(&[(0.1, "none"), (0.35, "sad:0.5"), (1.3, "sad:0.5"), (1.65, "none")])
}

/// From the front a bow is foreshortening: the shoulders sink, the head sinks further and comes nearer, and it looks down.
fn bow(skeleton: &Skeleton) -> Gesture<'_> {
    let body = [[0.28, -0.14], [0.9, 1.05], [1.15, 0.98], [1.75, 1.0], [2.4, -0.08], [2.75, 0.0]];
    let head = body.map(|[time_s, depth]| [time_s + 0.12, depth]);
    Gesture::new(skeleton, 3.2)
        .turn(&head.map(|[time_s, depth]| [time_s, 0.0, -19.0 * depth]))
        .sink("chest", 0.3, &body)
        .near("chest", 0.02, &body)
        .sink("head", 0.36, &head)
        .near("head", 0.035, &head)
        .swing_arms(-3.5, &body)
        .face(&[(0.45, "none"), (0.8, "blink"), (1.95, "blink"), (2.3, "none")])
}

/// The eyes go first, the head follows behind a blink, and the shoulders come last.
fn look_around(skeleton: &Skeleton) -> Gesture<'_> {
    let head =
        [[0.3, -0.06], [0.8, 1.05], [1.05, 0.97], [1.7, 1.0], [2.4, -1.05], [2.65, -0.97], [3.3, -1.0], [3.85, 0.07]];
    let body = head.map(|[time_s, turn]| [time_s + 0.15, turn]);
    Gesture::new(skeleton, 4.5)
        .turn(&head.map(|[time_s, turn]| [time_s, 19.0 * turn, 2.0 * f32::abs(turn)]))
        .rotate("neck", -2.5, &head)
        .rotate("head", 1.0, &body)
        .rotate("chest", -1.3, &body)
        .swing_arms(0.8, &body.map(|[time_s, turn]| [time_s, f32::abs(turn)]))
        .face(&[
            (0.2, "none"),
            (0.32, "gaze_left"),
            (0.9, "gaze_left:0.7"),
            (1.65, "gaze_left:0.7"),
            (1.76, "gaze_left:-0.4"),
            (1.9, "blink"),
            (2.0, "blink"),
            (2.16, "gaze_left:-1"),
            (2.6, "gaze_left:-0.7"),
            (3.25, "gaze_left:-0.7"),
            (3.4, "none"),
        ])
}

/// Those that this skeleton can play.
pub(super) fn clips(skeleton: &Skeleton) -> Vec<(String, ClipSpec)> {
    let others = [nod, shake, bow, look_around].map(|make: fn(&Skeleton) -> Gesture<'_>| Some(make(skeleton)));
    let all = [wave(skeleton)].into_iter().chain(others).zip(["wave", "nod", "shake", "bow", "look_around"]);
    all.filter_map(|(gesture, name)| Some((name.to_owned(), gesture?.clip))).collect()
}
