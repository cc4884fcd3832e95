//! What is likely to move badly, and what could not be rigged. These are warnings: the rig still plays.

use glam::Vec2;
use tronie_motion::face::Feature;
use tronie_parts::{Role, Side};
use tronie_report::Problem;

use crate::build::{Chain, Skeleton};
use crate::face::Face;
use crate::mask::distance_to;
use crate::propose::{Body, Survey};
use crate::spec::ChainKind;
use crate::{Basis, code};

/// How far a joint may be from its art, and how near two chains of one part may come, as shares of the height.
const OFF_ART: f32 = 0.013;
const PINCH: f32 = 0.008;

pub(crate) fn lints(survey: &Survey, body: &Body, skeleton: &Skeleton, face: &Face) -> Vec<Problem> {
    let mut found = unrigged(survey, skeleton, face);
    found.extend_from_slice(&skeleton.strays);
    found.extend(hip(survey, skeleton));
    found.extend(skeleton.chains.iter().filter_map(|chain| off_art(survey, skeleton, chain)));
    found.extend(pinches(survey, skeleton));
    found.extend(limbs(survey, body, skeleton));
    found
}

fn unrigged(survey: &Survey, skeleton: &Skeleton, face: &Face) -> Vec<Problem> {
    const NAMING: &str = "name the layers for what they show, or give their roles under `parts.roles`";
    let guessed = skeleton.bones.iter().zip(&skeleton.bases).filter(|(_, basis)| **basis == Basis::Guess);
    let guessed: Vec<_> = guessed.map(|(bone, _)| bone.name.as_str()).collect();
    let mut found = Vec::from_iter((!guessed.is_empty()).then(|| {
        let found = format!("no art to place {} by, so they are guesses", guessed.join(", "));
        Problem::new(
            code::NOT_RIGGED,
            "bones",
            found,
            "a face and a torso",
            format!("move them under [bones], or {NAMING}"),
        )
    }));
    if !face.has(Feature::Lids) {
        found.push(Problem::new(
            code::NOT_RIGGED,
            "eyes",
            "no eye that can shut, so no blink",
            "layers of the eyes",
            NAMING,
        ));
    }
    let unknown = survey.shown(|part| part.role == Role::Unknown && part.clip.is_none() && part.pivot.is_none());
    if !unknown.is_empty() {
        let mut names: Vec<_> = unknown.iter().take(12).map(|part| survey.parts[*part].name.as_str()).collect();
        names.extend((unknown.len() > names.len()).then_some("and more"));
        let text = format!("{} parts with no motion of their own: {}", unknown.len(), names.join(", "));
        found.push(Problem::new(code::NOT_RIGGED, "parts", text, "a role for each part that should move", NAMING));
    }
    found
}

fn hip(survey: &Survey, skeleton: &Skeleton) -> Option<Problem> {
    let [hip, chest] = [skeleton.named("hip")?, skeleton.named("chest")?].map(|bone| skeleton.joints[bone].segment[0]);
    let found = match hip.y {
        y if y <= chest.y => "a hip that is not below the chest",
        y if y < survey.figure.at(0.0, 0.25).y => "a hip in the top quarter of the figure",
        _ => return None,
    };
    Some(Problem::new(code::HIP_MISPLACED, "bones.hip", found, "a hip at the top of the legs", "change its `at`"))
}

fn moved_by(skeleton: &Skeleton, chain: &Chain) -> Vec<usize> {
    (0..skeleton.bound.len())
        .filter(|part| chain.links.iter().any(|link| skeleton.bound[*part].contains(link)))
        .collect()
}

fn off_art(survey: &Survey, skeleton: &Skeleton, chain: &Chain) -> Option<Problem> {
    let (art, most_px) = (survey.cloud_of(&moved_by(skeleton, chain)), OFF_ART * survey.stature());
    let off = |link: &usize| {
        let joint = skeleton.joints[*link].segment[0];
        Some((joint.distance(art.snap(joint)), *link, joint / skeleton.scale))
            .filter(|(px, ..)| *px > most_px.max(2.0 * art.step))
    };
    // A limb's upper joints may well be under clothes, where its layer has no art.
    let hidden = if chain.kind.is_limb() { 2 } else { 0 };
    let (px, link, at) = chain.links.iter().skip(hidden).filter_map(off).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let found = format!("{} at {:.0},{:.0} is {px:.0} px off its art", skeleton.bones[link].name, at.x, at.y);
    let (required, fix) = (format!("within {most_px:.0} px"), "move its `points` onto the art");
    Some(Problem::new(code::LINK_OFF_ART, format!("chains.{}", chain.name), found, required, fix))
}

fn gap_px([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> f32 {
    let parts = |from: Vec2, to: Vec2, one: Vec2, other: Vec2| {
        (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < 0.0
    };
    let ends = [distance_to(a, [c, d]), distance_to(b, [c, d]), distance_to(c, [a, b]), distance_to(d, [a, b])];
    if parts(a, b, c, d) && parts(c, d, a, b) { 0.0 } else { ends.into_iter().fold(f32::MAX, f32::min) }
}

fn pinches(survey: &Survey, skeleton: &Skeleton) -> Vec<Problem> {
    let parts: Vec<_> = skeleton.chains.iter().map(|chain| moved_by(skeleton, chain)).collect();
    let pinch = |(first, second): (usize, usize)| {
        let shared = parts[first].iter().find(|part| parts[second].contains(part))?;
        let [one, other] = [first, second].map(|chain| &skeleton.chains[chain]);
        (!one.kind.is_limb() && !other.kind.is_limb()).then_some(())?;
        // Chains may well start together, and one may hang from another.
        let gaps = one.links.iter().skip(1).flat_map(|a| other.links.iter().skip(1).map(|b| [*a, *b]));
        let px = gaps.map(|[a, b]| gap_px(skeleton.joints[a].segment, skeleton.joints[b].segment)).reduce(f32::min)?;
        let found = format!("{} and {} come within {px:.0} px", one.name, other.name);
        let (required, fix) =
            (format!("at least {:.0} px", PINCH * survey.stature()), "move them apart, or bind it to one");
        (px < PINCH * survey.stature())
            .then(|| Problem::new(code::CHAINS_PINCH, &survey.parts[*shared].name, found, required, fix))
    };
    (0..parts.len()).flat_map(|second| (0..second).map(move |first| (first, second))).filter_map(pinch).collect()
}

fn limbs(survey: &Survey, body: &Body, skeleton: &Skeleton) -> Vec<Problem> {
    let spans_the_body = |part: &usize| {
        let bounds = survey.cloud_of(&[*part]).bounds();
        let reach = 0.3 * body.head.face.size().x;
        bounds.is_some_and(|arms| arms.least.x < body.neck.0.x - reach && arms.most.x > body.neck.0.x + reach)
    };
    let unsided = survey.shown(|part| part.role == Role::Handwear && part.side.is_none() && part.piece_of.is_none());
    let merged = |part: usize| {
        let fix = "divide it with a line under `parts.seams`";
        Problem::new(code::LIMBS_MERGED, &survey.parts[part].name, "both arms in one part", "a part for each arm", fix)
    };
    let mut found: Vec<_> = unsided.into_iter().filter(spans_the_body).map(merged).collect();
    let left_arm = survey.shown(|part| part.role == Role::Handwear && part.side == Some(Side::Left));
    if survey.touches(&survey.cloud_on(&[Role::Handwear], Side::Right), &left_arm) {
        let (text, fix) =
            ("arms that touch, so neither sways", "if they are divided wrongly, draw a line under `parts.seams`");
        found.push(Problem::new(code::LIMBS_MERGED, "handwear", text, "arms that are apart", fix));
    }
    let [right, left] = [Side::Right, Side::Left].map(|side| survey.cloud_on(&[Role::Legwear], side));
    let order = |down: f32| {
        let y = right.bounds()?.at(0.0, down).y;
        Some(right.row(y).centroid()?.x < left.row(y).centroid()?.x)
    };
    let crossed = order(0.1).zip(order(0.95)).is_some_and(|(at_the_hip, at_the_ankle)| at_the_hip != at_the_ankle);
    if crossed && !skeleton.limbs().any(|limb| limb.kind == ChainKind::Leg) {
        let fix = "bind both legs to the same bones, as is proposed";
        found.push(Problem::new(code::LIMBS_MERGED, "legwear", "legs that cross", "legs side by side", fix));
    }
    found
}
