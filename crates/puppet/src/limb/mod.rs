//! Arms and legs as rigid pieces, one to a bone. At rest the pieces show just what the whole part did.

mod joint;

use glam::Vec2;
use tronie_parts::{Art, Assembly, Blend, Cap, Part, Rect, Role, rearrange};

pub(crate) use self::joint::{Section, clearance_px};
use crate::build::{Chain, Skeleton};
use crate::faults::position;
use crate::spec::ChainKind;

/// A part that was cut at a joint.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    /// The bone that starts there.
    pub bone: usize,
    /// The slots of the pieces above and below.
    pub slots: [usize; 2],
    /// Of the largest disc round the joint that the whole part covered.
    pub radius_px: f32,
}

fn centre(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}

fn overlap(one: &Art, other: &Art) -> bool {
    one.rect().meet(other.rect()).pixels().any(|(x, y)| one.at(x, y)[3] > 0 && other.at(x, y)[3] > 0)
}

/// The limb that a part is bound to, with nothing else but the bone that it hangs from.
fn limb_of(skeleton: &Skeleton, part: usize) -> Option<&Chain> {
    let bound = &skeleton.bound[part];
    skeleton.limbs().find(|limb| {
        let of_limb = |bone: &usize| limb.links.contains(bone) || skeleton.bones[limb.links[0]].parent == Some(*bone);
        limb.links.iter().all(|link| bound.contains(link)) && bound.iter().all(of_limb)
    })
}

/// A forearm passes in front of its upper arm. Every other piece is tucked behind the one above it.
fn is_in_front(limb: &Chain, link: usize) -> bool {
    limb.kind == ChainKind::Arm && link == 1
}

/// The piece behind, with as much of an author's cap as the piece in front hides at rest.
fn capped(mut back: Art, front: &Art, cap: &Art) -> Art {
    for (x, y) in cap.rect().meet(back.rect()).pixels().filter(|&(x, y)| front.at(x, y)[3] == 255) {
        *back.at_mut(x, y) = Blend::Normal.over(back.at(x, y), cap.at(x, y), 1.0);
    }
    back
}

/// Some art for each link that has any, and the clear radius at the joint where it starts.
fn pieces(part: &Part, limb: &Chain, skeleton: &Skeleton, caps: &[Cap], feather: f32) -> Vec<(usize, Art, f32)> {
    let segment = |link: usize| skeleton.joints[limb.links[link]].segment;
    let (mut pieces, mut rest, mut radius_px) = (Vec::new(), part.art.clone(), 0.0);
    for link in 1..limb.links.len() {
        let section = Section::between(segment(link - 1), segment(link));
        let [mut upper, mut lower] = section.divide(&rest, [link - 1, link].map(segment));
        // A layer that does not simply cover would show twice wherever its pieces overlap.
        if part.blend == Blend::Normal && upper.count_over(0) > 0 && lower.count_over(0) > 0 {
            let (section, front, back) = match is_in_front(limb, link) {
                true => (section.turned(), &mut lower, &mut upper),
                false => (section, &mut upper, &mut lower),
            };
            let (bare, bone) = (back.clone(), &skeleton.bones[limb.links[link]].name);
            section.join(&part.art, front, back, feather);
            let cap = caps.iter().find(|cap| position(&cap.bone, [bone.as_str()].into_iter()).is_some());
            if let Some(cap) = cap.filter(|_| part.clip.is_none() && part.role != Role::Unknown) {
                *back = capped(bare, front, &cap.at(section.at.into()));
            }
        }
        pieces.push((link - 1, upper.trimmed(), radius_px));
        (rest, radius_px) = (lower, clearance_px(&part.art, section.at, 128));
    }
    pieces.push((limb.links.len() - 1, rest.trimmed(), radius_px));
    pieces.retain(|(_, art, _)| art.count_over(0) > 0);
    pieces
}

/// Draws an arm's own outline on round its root, where the body hides it, so that a raised arm has no raw edge.
fn outline_root(art: &mut Art, nearer: &[Part], shoulder: [Vec2; 2]) {
    let Some((ink, width_px)) = Section::between(shoulder, [shoulder[0].lerp(shoulder[1], 0.85), shoulder[1]]).ink(art)
    else {
        return;
    };
    let (plain, reach) = (art.clone(), width_px.ceil() as i32 + 1);
    let is_hidden =
        |x, y| nearer.iter().any(|part| part.shown && part.blend == Blend::Normal && part.art.at(x, y)[3] == 255);
    let around = Rect::at(shoulder[0].x as i32, shoulder[0].y as i32, 1, 1)
        .grown((0.6 * shoulder[0].distance(shoulder[1])) as i32);
    for (x, y) in around.meet(plain.rect()).pixels().filter(|(x, y)| plain.at(*x, *y)[3] > 0) {
        let is_clear = |(x, y): &(i32, i32)| plain.at(*x, *y)[3] < 128;
        let sides = [(x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach)];
        if sides.iter().any(is_clear) && is_hidden(x, y) {
            let share = (width_px - clearance_px(&plain, centre(x, y), 128)).clamp(0.0, 1.0);
            for (value, ink) in art.at_mut(x, y).iter_mut().zip(ink) {
                *value = (f32::from(*value) * (1.0 - share) + f32::from(ink) * share) as u8;
            }
        }
    }
}

/// Cuts every part that is bound to a limb, and binds each piece to its one bone.
pub(crate) fn cut(assembly: &mut Assembly, skeleton: &mut Skeleton, feather: f32) {
    let Assembly { parts, caps, .. } = assembly;
    let (mut order, mut lifted, mut cuts) = (Vec::new(), Vec::new(), Vec::new());
    let count = parts.len();
    let mut wholes: Vec<_> = (0..count).collect();
    for index in 0..count {
        let Some(limb) = limb_of(skeleton, index).cloned() else {
            let is_in_hand =
                |arm: &Chain| arm.kind == ChainKind::Arm && skeleton.bound[index].last() == arm.links.last();
            lifted.extend((parts[index].role == Role::Objects && skeleton.limbs().any(is_in_hand)).then_some(index));
            order.push(index);
            continue;
        };
        let (mut whole, start) = (parts[index].clone(), order.len());
        if limb.kind == ChainKind::Arm && whole.role == Role::Handwear && whole.piece_of.is_none() {
            outline_root(&mut whole.art, &parts[index + 1..count], skeleton.joints[limb.links[0]].segment);
        }
        let mut above = None;
        for (link, art, radius_px) in pieces(&whole, &limb, skeleton, caps, feather) {
            let (bone, slot) = (limb.links[link], if above.is_none() { index } else { parts.len() });
            if let Some(above) = above {
                let words = if limb.kind == ChainKind::Arm { ["forearm", "hand"] } else { ["shin", "foot"] };
                let mut name = format!("{} {}", whole.name, words[link - 1]);
                while parts.iter().any(|part| part.name.eq_ignore_ascii_case(&name)) {
                    name.push('_');
                }
                parts.push(Part { name, art, pivot: None, ..whole.clone() });
                skeleton.bound.push(vec![bone]);
                wholes.push(index);
                cuts.push(Cut { bone, slots: [above, slot], radius_px });
            } else {
                (parts[index].art, skeleton.bound[index]) = (art, vec![bone]);
            }
            let behind = order.iter().position(|each| Some(*each) == above).unwrap_or(start);
            order.insert(if is_in_front(&limb, link) { order.len() } else { behind }, slot);
            lifted.extend((limb.kind == ChainKind::Arm && link > 0).then_some(slot));
            above = Some(slot);
        }
        order.extend(above.is_none().then_some(index));
    }
    lift(parts, &mut order, &lifted);

    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, old)| places[*old] = place);
    skeleton.bound = order.iter().map(|old| std::mem::take(&mut skeleton.bound[*old])).collect();
    skeleton.wholes = order.iter().map(|old| places[wholes[*old]]).collect();
    skeleton.cuts = cuts.into_iter().map(|cut| Cut { slots: cut.slots.map(|slot| places[slot]), ..cut }).collect();
    rearrange(parts, &order);
    recount(parts, skeleton);
}

/// Brings forearms, hands and what they hold forward past all that they do not overlap, so that they can pass in front of the body.
fn lift(parts: &[Part], order: &mut Vec<usize>, lifted: &[usize]) {
    for place in (0..order.len()).rev() {
        if lifted.contains(&order[place]) {
            let piece = order.remove(place);
            let blocks = |other: &usize| overlap(&parts[piece].art, &parts[*other].art);
            let past = order[place..].iter().position(blocks).unwrap_or(order.len() - place);
            order.insert(place + past, piece);
        }
    }
}

/// Counts what shows of each piece. The pixels that its part took from the painting are shared out by that.
fn recount(parts: &mut [Part], skeleton: &Skeleton) {
    for slot in (0..parts.len()).filter(|slot| skeleton.cuts.iter().any(|cut| cut.slots.contains(slot))) {
        let (part, nearer) = (&parts[slot], &parts[slot + 1..]);
        let mut seen = part.art.clone();
        for cover in nearer.iter().filter(|cover| cover.shown && cover.blend == Blend::Normal) {
            let covered = seen.rect().meet(cover.art.rect()).pixels().filter(|(x, y)| cover.art.at(*x, *y)[3] > 127);
            covered.for_each(|(x, y)| seen.at_mut(x, y)[3] = 0);
        }
        let visible = if part.shown { seen.count_over(127) } else { 0 };
        let (hidden, from_painting) =
            (part.art.count_over(127) - visible, part.from_painting * visible / part.visible.max(visible).max(1));
        let part = &mut parts[slot];
        (part.visible, part.hidden, part.from_painting) = (visible, hidden, from_painting);
    }
}
