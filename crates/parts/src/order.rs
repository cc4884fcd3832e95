//! The order of the parts: that which goes least against the painting, anatomy, the file and the author.

use tronie_layers::Role;
use tronie_report::plain_name;

use crate::sides::Settled;
use crate::{Part, stack};

/// The worth of the file's order for one pair, beside the painting's evidence.
const FILE: f32 = 1.0;
/// Of the usual order of two roles.
const USUAL: f32 = 2.0;
/// Of the author's order, which settles all but plain evidence. It is enforced once the parts are painted.
const AUTHORED: f32 = 20.0;
/// Of what holds for every figure.
const CERTAIN: f32 = 1e5;

/// Whether a part of one role is in front of one of another on every figure.
pub(crate) fn is_always_before(front: Role, back: Role) -> bool {
    use Role::*;
    match (front, back) {
        (Irides, Eyewhite) | (Eyelash, Eyewhite | Irides) | (FrontHair, Face | BackHair) | (Face, BackHair | Neck) => {
            true
        }
        (_, Face | BackHair | Neck) => front.is_feature() || front == Eyewear,
        _ => false,
    }
}

/// How much it costs to draw a part behind one that it covers somewhere, so that it must be split. Props and hats are
/// often on both sides of the figure, and are better split than the body is.
fn cost_of_splitting(role: Role) -> f32 {
    match role {
        Role::Objects | Role::Headwear => 0.1,
        Role::BackHair | Role::Wings | Role::Tail | Role::Unknown => 0.5,
        _ => 1.0,
    }
}

pub(crate) fn is_often_split(role: Role) -> bool {
    cost_of_splitting(role) < 1.0
}

/// The indices of the parts from back to front. `evidence[a][b]` says how plainly the painting shows `a` over `b`.
pub(crate) fn solve(
    parts: &[Part],
    evidence: Option<&[Vec<f32>]>,
    authored: &[String],
    settled: &Settled,
    see_through: bool,
) -> Vec<usize> {
    let listed: Vec<_> = parts.iter().map(|part| place_in(authored, part)).collect();
    let worth = |front: usize, back: usize| {
        let (a, b) = (&parts[front], &parts[back]);
        if a.art.rect().meet(b.art.rect()).is_empty() {
            return FILE * 1e-3 * f32::from(front > back);
        }
        let are_known = see_through && a.role != Role::Unknown && b.role != Role::Unknown;
        let seen = evidence.map_or(0.0, |evidence| evidence[front][back] * cost_of_splitting(a.role));
        let rules = [
            (FILE, front > back),
            (USUAL, are_known && evidence.is_some() && a.role > b.role),
            (AUTHORED, listed[back].is_some() && listed[front] > listed[back]),
            (CERTAIN, are_known && is_always_before(a.role, b.role) || a.clip == Some(back) || settled.holds(a, b)),
        ];
        seen + rules.into_iter().filter(|(_, holds)| *holds).map(|(worth, _)| worth).sum::<f32>()
    };
    let count = parts.len();
    let gain: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| f64::from(worth(a, b)) - f64::from(worth(b, a))).collect()).collect();
    let total = |order: &Vec<usize>| {
        order
            .iter()
            .enumerate()
            .flat_map(|(place, &a)| order[..place].iter().map(move |&b| (a, b)))
            .map(|(a, b)| gain[a][b])
            .sum::<f64>()
    };
    let starts = [(0..count).collect(), usual(parts)];
    let [filed, usual] = starts.map(|start| improve(start, &gain));
    if total(&usual) > total(&filed) { usual } else { filed }
}

/// The indices of the parts in the usual order of their roles.
pub(crate) fn usual(parts: &[Part]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&index| parts[index].role);
    order
}

/// Moves one part at a time to its best place, until none has a better one.
fn improve(mut order: Vec<usize>, gain: &[Vec<f64>]) -> Vec<usize> {
    loop {
        let mut moved = false;
        for (part, gains) in gain.iter().enumerate() {
            let from = order.iter().position(|&other| other == part).unwrap_or_default();
            order.remove(from);
            let mut worth = vec![0.0];
            for &other in &order {
                worth.push(worth[worth.len() - 1] + gains[other]);
            }
            let to =
                (0..worth.len()).fold(from, |best, place| if worth[place] > worth[best] + 1e-6 { place } else { best });
            order.insert(to, part);
            moved |= to != from;
        }
        if !moved {
            return order;
        }
    }
}

/// Whether a name means a part: its own, or that of the pair that it is one of.
pub(crate) fn is_called(part: &Part, name: &str) -> bool {
    let stem = part.side.and_then(|side| part.name.strip_suffix(side.suffix()));
    [Some(&*part.name), stem].into_iter().flatten().any(|own| plain_name(own) == plain_name(name))
}

fn place_in(authored: &[String], part: &Part) -> Option<usize> {
    authored.iter().position(|name| is_called(part, name))
}

/// Brings each listed part that is behind one listed before it to just in front of that.
pub(crate) fn enforce(parts: &mut Vec<Part>, authored: &[String]) {
    let listed: Vec<_> = parts.iter().map(|part| place_in(authored, part)).collect();
    let mut keys: Vec<(usize, usize)> = (0..parts.len()).map(|index| (index, 0)).collect();
    let mut floor = 0;
    for place in 0..authored.len() {
        let own: Vec<usize> = (0..parts.len()).filter(|&index| listed[index] == Some(place)).collect();
        own.iter().for_each(|&index| keys[index] = (index.max(floor), place));
        floor = own.last().map_or(floor, |&index| index.max(floor));
    }
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&index| keys[index]);
    stack::rearrange(parts, &order);
}
