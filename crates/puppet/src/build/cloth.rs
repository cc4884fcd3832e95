//! Springs for every link of hair, cloth and tail.

use glam::Vec2;
use tronie_parts::Role;

use super::constraints::check_stability;
use super::stops::Stops;
use super::wind::{Air, GRAVITY, Sail};
use super::{Chain, Skeleton};
use crate::faults::Faults;
use crate::propose::Survey;
use crate::rig::{Constraint, Follow, Physics, Rig, Rule};
use crate::spec::{ChainKind, ConstraintSpec, PuppetSpec};

/// A chain of this share of the figure's height trails in full. A much shorter one would be flung right round.
const LONG: f32 = 0.2;
/// However fast a game moves the puppet, cloth trails by about this share of its bend in the strongest wind.
const TRAIL: f32 = 0.6;
/// How much further wind bends each link than the first.
const GROWTH: f32 = 0.15;
/// A long chain bends no further in all than one of so many links.
const USUAL_LINKS: f32 = 3.0;
/// The edges of a skirt are this much softer than its middle.
const EDGE_STRENGTH: f32 = 0.65;
/// Hair that lies on the face catches this share of the wind.
const SHELTER: f32 = 0.6;
/// Every other chain keeps this much more of its speed, so that neighbours drift out of step.
const ALTERNATE_DAMPING: f32 = 0.015;

struct Stuff {
    strength: f32,
    damping: f32,
    inertia: f32,
    /// How far the strongest wind bends a first link.
    bend_deg: f32,
}

fn stuff(kind: ChainKind) -> Stuff {
    match kind {
        ChainKind::Hair => Stuff { strength: 55.0, damping: 0.89, inertia: 0.5, bend_deg: 15.0 },
        ChainKind::Cloth => Stuff { strength: 90.0, damping: 0.88, inertia: 0.45, bend_deg: 9.5 },
        _ => Stuff { strength: 70.0, damping: 0.88, inertia: 0.4, bend_deg: 3.5 },
    }
}

/// Chains that hang from a bone take back a share of its tilt, and of its parent's if it is the head.
fn hangs(skeleton: &Skeleton, share: f32) -> Vec<Constraint> {
    let hang = |(source, carrier): (&str, &str)| {
        let hangs_down = |chain: &&Chain| {
            let is_its = skeleton.bones[chain.links[0]].parent == skeleton.named(carrier);
            is_its
                && matches!(chain.kind, ChainKind::Hair | ChainKind::Cloth)
                && chain.rest_deg(0, skeleton).abs() < 60.0
        };
        let bones: Vec<_> = skeleton.chains.iter().filter(hangs_down).map(|chain| chain.links[0]).collect();
        let (name, source) = (format!("{source}_hang"), skeleton.named(source).filter(|_| !bones.is_empty())?);
        let (offset_deg, offset) = (-skeleton.bones[source].setup.rotation_deg, Vec2::ZERO);
        let follow = Follow { bones, source, local: true, offset_deg, offset, rotate: -share, translate: 0.0 };
        Some(Constraint { name, rule: Rule::Transform(follow) })
    };
    [("hip", "hip"), ("neck", "head"), ("head", "head")].into_iter().filter(|_| share > 0.0).filter_map(hang).collect()
}

/// The spring of each link of a chain, with how far the strongest wind should bend it.
fn physics_of(
    chain: &Chain,
    stuff: Stuff,
    skeleton: &Skeleton,
    stature: f32,
    faults: &mut Faults,
) -> Vec<(Physics, Sail)> {
    let (own, key) = (chain.spring, format!("chains.{}.spring", chain.name));
    let mut number = |name: &str, own: Option<f32>, usual: f32, range| {
        own.map_or(usual, |own| faults.number(&format!("{key}.{name}"), own, range))
    };
    let links = (chain.depth + chain.links.len()) as f32;
    let length = |link: &usize| skeleton.bones[*link].length;
    let span = chain.links.iter().map(length).sum::<f32>() * links / chain.links.len() as f32 / (LONG * stature);
    let strength = number("strength", own.strength, stuff.strength, 1.0..=100_000.0);
    let damping = number("damping", own.damping, stuff.damping, 0.0..=0.99);
    let inertia = number("inertia", own.inertia, stuff.inertia * span.min(1.0), 0.0..=1.0);
    check_stability(&key, strength, damping, 1.0, faults);

    let share = (USUAL_LINKS / links).min(1.0);
    let across = (skeleton.joints[chain.links[0]].segment[0].x - skeleton.ground.x) / stature;
    let of_link = |(place, &bone): (usize, &usize)| {
        let depth = (chain.depth + place) as f32 * share;
        // What is short is stiff.
        let bend_deg = stuff.bend_deg * (1.5 * span).clamp(0.55, 1.0) * share * (1.0 + GROWTH * depth);
        let yields = length(&bone).max(1.0) / (strength * Physics::REFERENCE_PX);
        let sail = Sail { constraint: 0, bone, force: bend_deg.to_radians() / yields, depth, across };
        let (translate, rotate, mass, limit, wind, gravity) = (Vec2::ZERO, 1.0, 1.0, stature, 0.0, 0.0);
        (Physics { bone, translate, rotate, inertia, strength, damping, mass, limit, wind, gravity }, sail)
    };
    chain.links.iter().enumerate().map(of_link).collect()
}

/// A spring that slides a link by a share of its lag, and by about half its length at most.
fn fluttering(of: &Physics, share: f32, length: f32) -> Physics {
    let limit = 0.5 * length * of.strength.sqrt();
    Physics { translate: Vec2::splat(share), rotate: 0.0, limit, ..*of }
}

/// The constraints of cloth, which act last, and how wind takes hold of them. `first` is the index that they start at.
pub(super) fn springs(
    whole: &PuppetSpec,
    first: usize,
    rig: &mut Rig,
    skeleton: &Skeleton,
    survey: &Survey,
    fit: impl FnOnce(&Air, &Rig) -> Vec<f32>,
    faults: &mut Faults,
) -> (Vec<Constraint>, Air) {
    let spec = &whole.cloth;
    // A spring that the file gives a link takes the place of this one.
    let is_free = |link: usize| {
        let is_its = |own: &ConstraintSpec| matches!(own, ConstraintSpec::Physics { bone, .. } if skeleton.named(bone) == Some(link));
        spec.physics && !whole.constraints.iter().any(is_its)
    };
    let gravity = faults.number("cloth.gravity", spec.gravity, GRAVITY);
    let share = faults.number("cloth.hang", spec.hang, 0.0..=1.0);
    let (stops, mut air, mut gives) = (Stops::new(skeleton, survey), Air::default(), Vec::new());
    rig.constraints = if spec.physics { hangs(skeleton, share) } else { Vec::new() };
    // Parents first, since a fork swings from where its trunk has gone.
    let mut chains: Vec<_> = skeleton.chains.iter().filter(|chain| chain.kind.swings()).collect();
    chains.sort_by_key(|chain| chain.links[0]);
    for (index, chain) in chains.into_iter().enumerate() {
        let mut stuff = stuff(chain.kind);
        stuff.strength *= if stops.is_edge(chain) { EDGE_STRENGTH } else { 1.0 };
        let moves = |part: &usize| skeleton.bound[*part].contains(&chain.links[0]);
        stuff.bend_deg *=
            if survey.shown(|part| part.role == Role::FrontHair).iter().any(moves) { SHELTER } else { 1.0 };
        stuff.damping += ALTERNATE_DAMPING * (index % 2) as f32;
        let give =
            faults.number(&format!("chains.{}.spring.give", chain.name), chain.spring.give.unwrap_or(1.0), 0.0..=4.0);
        let key = format!("chains.{}.spring.flutter", chain.name);
        let flutter = faults.number(&key, chain.spring.flutter.unwrap_or(0.0), 0.0..=1.0);
        for (physics, sail) in physics_of(chain, stuff, skeleton, survey.stature(), faults)
            .into_iter()
            .filter(|(physics, _)| is_free(physics.bone))
        {
            air.sails.push(Sail { constraint: rig.constraints.len(), ..sail });
            gives.push(give);
            let is_tip = flutter > 0.0 && Some(&sail.bone) == chain.links.last();
            let slide = is_tip.then(|| Constraint {
                name: format!("{}_flutter", rig.bones[sail.bone].name),
                rule: Rule::Physics(fluttering(&physics, flutter, rig.bones[sail.bone].length)),
            });
            let name = format!("{}_spring", rig.bones[sail.bone].name);
            rig.constraints.push(Constraint { name, rule: Rule::Physics(physics) });
            let stop = spec.stops.then(|| stops.of(chain, sail.bone, rig)).flatten();
            rig.constraints.extend(stop.into_iter().flatten());
            rig.constraints.extend(slide);
        }
    }
    let factors = fit(&air, rig);
    let mut constraints = std::mem::take(&mut rig.constraints);
    for (sail, give) in air.sails.iter_mut().zip(gives) {
        let fitted = sail.force * factors[sail.constraint];
        sail.force = fitted * give;
        if let Rule::Physics(physics) = &mut constraints[sail.constraint].rule {
            physics.gravity = gravity * sail.force;
            let length = rig.bones[sail.bone].length;
            let bend_rad = fitted * length / (physics.strength * Physics::REFERENCE_PX);
            physics.limit = TRAIL * bend_rad * length * physics.strength.sqrt() / physics.inertia.max(0.05);
        }
        sail.constraint += first;
    }
    (constraints, air)
}
