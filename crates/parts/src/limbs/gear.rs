//! What a hand holds, where it is painted into the arm's layer. It becomes a part of its own.
//!
//! A rod, such as a sword, a staff or a bow, is thin and straight and goes on past where any arm would end. A shield is
//! a round slab, far thicker than the other arm, and the arm is carried on behind it.

use std::f32::consts::PI;

use glam::Vec2;
use tronie_layers::{Art, Blend, Role, Side};

use super::chain::Search;
use super::pair::SIDES;
use super::physique::{Limb, Physique};
use super::ribbon::Ribbon;
use super::shape::Shape;
use super::walk::{Node, Walk};
use crate::color::HALF;
use crate::grid::{Grid, STEP};
use crate::islands::{self, Island};
use crate::{Part, stack};

/// A rod ends at least this many lengths of an arm from the shoulder.
const BEYOND_REACH: f32 = 1.2;
// These are shares of the body's length.
const FIST_RADIUS: f32 = 0.036;
const SHORTEST_ROD: f32 = 0.16;
const WIDEST_ROD_RADIUS: f32 = 0.024;
const ROD_BOWS_BY: f32 = 0.02;
const NEAR_SHOULDER: f32 = 0.12;
const LEAST_SHIELD_RADIUS: f32 = 0.085;

/// Something that is held, as the pixels of the arms' layers that are its own.
struct Gear {
    own: Grid<bool>,
    /// Where the right hand and the left hold it.
    grips: [Option<Vec2>; 2],
    /// The way along a rod. A shield has none.
    way: Option<Vec2>,
}

struct Arms<'a> {
    art: Art,
    shape: Shape,
    physique: &'a Physique,
    /// The node at each shoulder.
    roots: [Option<Node>; 2],
}

/// Takes what the hands hold out of the arms' layers.
pub(crate) fn part_gear(parts: &mut Vec<Part>, physique: &Physique) {
    let is_arm = |part: &Part| part.role == Role::Handwear && part.is_plain() && part.clip.is_none();
    let layers: Vec<usize> = (0..parts.len()).filter(|&index| is_arm(&parts[index])).collect();
    let art = super::stacked(layers.iter().map(|&index| &parts[index].art));
    if art.rect().is_empty() {
        return;
    }
    let shape = Shape::new(&[&art], Limb::Arm, parts, physique);
    let nodes = shape.nodes();
    let roots = SIDES.map(|side| {
        let away = |&node: &Node| shape.place(node).distance(physique.proportions(Limb::Arm, side).root);
        let inner = nodes.iter().copied().filter(|&node| shape.depth(shape.place(node)) > shape.step as f32);
        inner.min_by(|a, b| away(a).total_cmp(&away(b))).filter(|node| away(node) < 0.1 * physique.length)
    });
    let arms = Arms { art, shape, physique, roots };
    let (mut places, mut held) = ((0..parts.len()).map(|index| (index, 0)).collect::<Vec<_>>(), arms.rods());
    held.extend(arms.shield());
    for gear in held {
        let share = |&index: &usize| {
            let art = &parts[index].art;
            art.rect().pixels().filter(|&(x, y)| gear.own.holds(x, y) && art.at(x, y)[3] > 0).count()
        };
        let Some(index) = layers.iter().copied().max_by_key(share) else { continue };
        let mut art = parts[index].art.clone();
        art.fade(|x, y| 255 * u8::from(gear.own.holds(x, y)));
        let whole = parts[index].art.clone();
        parts[index].art.fade(|x, y| 255 * u8::from(!gear.own.holds(x, y)));
        let side = if gear.grips[0].is_some() { Side::Right } else { Side::Left };
        match gear.way {
            Some(way) => close_rod(&mut art, &whole, &gear, way, FIST_RADIUS * physique.length),
            None => parts[index].art = behind_shield(&whole, &gear, side, parts, physique),
        }
        parts[index].art = std::mem::take(&mut parts[index].art).trimmed();
        let part = Part::new(format!("held{}", side.suffix()), Role::Objects, None, art.trimmed());
        let grips = gear.grips.map(|grip| grip.map(Into::into));
        // A rod is behind the fist, and a shield before the arm.
        places.push((index, if gear.way.is_some() { -1 } else { 1 }));
        parts.push(Part { depth: parts[index].depth, grips, ..part });
    }
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&index| places[index]);
    stack::rearrange(parts, &order);
    stack::retain(parts, |part| !part.art.rect().is_empty());
}

/// Carries a rod on under each hand that holds it, so that it is whole however the hand turns.
fn close_rod(rod: &mut Art, whole: &Art, gear: &Gear, way: Vec2, fist: f32) {
    let source = rod.clone();
    for grip in gear.grips.into_iter().flatten() {
        let around = crate::Rect::at(grip.x as i32, grip.y as i32, 1, 1).grown((2.0 * fist) as i32);
        for (x, y) in around.meet(rod.rect()).pixels().filter(|&(x, y)| whole.at(x, y)[3] == 255 && !gear.own[(x, y)]) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let first = |way: Vec2| {
                let along = (1..(3.0 * fist) as u32).map(|step| at + way * step as f32);
                along.map(|at| source.at(at.x as i32, at.y as i32)).find(|color| color[3] == 255)
            };
            if let Some((color, _)) = first(way).zip(first(-way)) {
                *rod.at_mut(x, y) = color;
            }
        }
    }
}

/// A layer without its shield, and with the arm carried on to where the hand holds that.
fn behind_shield(whole: &Art, shield: &Gear, side: Side, parts: &[Part], physique: &Physique) -> Art {
    let mut arms = whole.clone();
    arms.fade(|x, y| 255 * u8::from(!shield.own.holds(x, y)));
    let shape = Shape::new(&[whole], Limb::Arm, parts, physique);
    let (usual, grip) = (physique.proportions(Limb::Arm, side), shield.grips[side as usize]);
    let is_own = |point: &Vec2| {
        point.distance(usual.root) < usual.lengths[0] * 0.8 && arms.at(point.x as i32, point.y as i32)[3] > HALF
    };
    let points: Vec<_> = shape.nodes().into_iter().map(|node| shape.place(node)).filter(is_own).collect();
    let chain = Search::new(&shape, usual, usual.radii[1]).holding(grip).fit(&points);
    let sides = Grid::from_fn(whole.rect(), |x, y| {
        (whole.at(x, y)[3] > 0).then_some(if shield.own.holds(x, y) { side.opposite() } else { side })
    });
    let is_clear = shield.own.grown((physique.length / 200.0) as i32 + 2).map(|near| !near);
    let ribbon = Ribbon::new(whole, Role::Handwear, &sides, side, chain);
    for ((x, y), color) in ribbon.colors(&ribbon.hidden(), &is_clear) {
        *arms.at_mut(x, y) = Blend::Normal.over(arms.at(x, y), color, 1.0);
    }
    arms
}

/// Where a way from a shoulder meets a rod.
#[derive(Clone, Copy)]
struct Hold {
    /// The middle of the fist.
    at: Vec2,
    /// Where the way first meets the rod, which is short of the fist if the forearm lies along that.
    met: Vec2,
    /// The length of the way to the rod.
    walked: f32,
    /// Along the rod.
    way: Vec2,
}

impl Hold {
    /// How far a point is from the wrist and the fist.
    fn away(&self, point: Vec2) -> f32 {
        let wrist = self.at - self.met;
        let share = (point - self.met).dot(wrist) / wrist.length_squared().max(1.0);
        point.distance(self.met + wrist * share.clamp(0.0, 1.0))
    }
}

impl Arms<'_> {
    fn rods(&self) -> Vec<Gear> {
        let (length, fist) = (self.physique.length, FIST_RADIUS * self.physique.length);
        let usual = SIDES.map(|side| self.physique.proportions(Limb::Arm, side));
        let reach: f32 = usual[0].lengths.iter().sum();
        let walks = self.roots.map(|root| root.map(|root| Walk::from(root, &self.shape, &self.art, length)));
        let walked = |side: usize, node: Node| walks[side].as_ref().and_then(|walk| walk.length(node));
        let of_side = |side: usize| {
            // What the other shoulder is nearer to may be just the other arm.
            let is_its = |&(node, own): &(Node, f32)| match &walks[1 - side] {
                Some(other) => other.length(node).is_none_or(|other| own < other),
                None => self.shape.place(node).distance(usual[1 - side].root) > reach,
            };
            let reached = self.shape.nodes().into_iter().filter_map(|node| Some((node, walked(side, node)?)));
            let (end, far) = reached.filter(is_its).max_by(|a, b| a.1.total_cmp(&b.1))?;
            (far > BEYOND_REACH * reach).then_some(())?;
            let own = self.hold(walks[side].as_ref()?, end, reach)?;
            // The other hand holds it too if its own way to the end meets the same line.
            let other = walks[1 - side].as_ref().and_then(|walk| self.hold(walk, end, reach)).filter(|other| {
                let off = other.at - own.at;
                off.length() > 1.5 * fist && off.perp_dot(own.way).abs() < fist
            });
            let holds = if side == 0 { [Some(own), other] } else { [other, Some(own)] };
            let is_arm = Grid::from_fn(self.shape.held.rect, |x, y| {
                let at = self.shape.place((x, y));
                let is_thick = self.shape.depth(at) > self.shape.step as f32;
                let is_of = |side: usize, walked: f32| match holds[side] {
                    Some(hold) => walked < hold.walked + fist / 2.0 && is_thick || hold.away(at) < fist,
                    None => walked < reach,
                };
                (0..2).any(|side| walked(side, (x, y)).is_some_and(|walked| is_of(side, walked)))
            });
            let grips = holds.map(|hold| hold.map(|hold| hold.at));
            let gear = Gear { own: self.beyond(&is_arm, grips), grips, way: Some(own.way) };
            // A thin arm that meets this hand is much like a rod, but leads to a shoulder that has no other.
            let has_arm = self.shape.nodes().into_iter().any(|node| walked(1 - side, node) > Some(reach / 2.0));
            (has_arm || !self.comes_near(&gear, usual[1 - side].root)).then_some(gear)
        };
        let mut rods: Vec<Gear> = (0..2).filter_map(of_side).collect();
        rods.dedup_by(|one, other| one.grips.iter().chain(&other.grips).all(Option::is_some));
        rods
    }

    fn comes_near(&self, gear: &Gear, shoulder: Vec2) -> bool {
        let is_near = |node: &Node| self.shape.place(*node).distance(shoulder) < NEAR_SHOULDER * self.physique.length;
        self.shape
            .nodes()
            .into_iter()
            .filter(is_near)
            .map(|node| self.shape.pixel(node))
            .any(|(x, y)| gear.own.holds(x, y))
    }

    fn hold(&self, walk: &Walk, end: Node, reach: f32) -> Option<Hold> {
        let (length, path, in_reach) = (self.physique.length, walk.path(end), 0.35 * reach..0.97 * reach);
        let is_straight = |from: usize, to: usize| {
            let way = (path[to].0 - path[from].0).normalize_or_zero();
            path[from..to].iter().all(|(at, _)| (*at - path[from].0).perp_dot(way).abs() < ROD_BOWS_BY * length)
        };
        let starts = (0..path.len()).filter(|&from| in_reach.contains(&path[from].1));
        let stretches = starts.filter_map(|from| Some((from, (from..path.len()).rfind(|&to| is_straight(from, to))?)));
        let chord = |&(from, to): &(usize, usize)| path[from].0.distance(path[to].0);
        let (from, to) =
            stretches.filter(|&(_, to)| path[to].1 > reach).max_by(|a, b| chord(a).total_cmp(&chord(b)))?;
        let is_thin = |place: &usize| self.shape.depth(path[*place].0) < WIDEST_ROD_RADIUS * length;
        let thin = (from..=to).filter(is_thin).count() as f32 / (to + 1 - from) as f32;
        (thin * chord(&(from, to)) > SHORTEST_ROD * length).then_some(())?;

        let past = |path: &[(Vec2, f32)], from: usize, share: f32| {
            path.iter().find(|(_, walked)| *walked > path[from].1 + share * length).map(|(at, _)| *at)
        };
        let branch = walk.longest_branch(end, in_reach).and_then(|(fork, branch)| {
            let tip = branch.last()?.0;
            path.iter().all(|(at, _)| at.distance(tip) > SHORTEST_ROD * length).then_some(())?;
            Some((fork, [past(&branch, fork, 0.1)?, past(&path, fork, 0.1)?]))
        });
        let (meeting, line) = branch.unwrap_or_else(|| {
            // A rod that carries on the line of the forearm starts where that ends.
            let thin = (from..to).find(is_thin).filter(|&thin| path[thin].1 - path[from].1 > 0.12 * length);
            (thin.unwrap_or(from), [(2 * from + to) / 3, (from + 3 * to) / 4].map(|place| path[place].0))
        });
        let way = (line[1] - line[0]).normalize_or(Vec2::Y);
        let on_line = line[0] + way * way.dot(path[meeting].0 - line[0]);
        let outward = way.perp() * way.perp().dot(on_line - path[0].0).signum();
        let fist = self.fist(on_line, way, outward).filter(|fist| fist.distance(path[0].0) < 0.9 * reach);
        Some(Hold { at: fist.unwrap_or(on_line), met: path[meeting].0, walked: path[meeting].1, way })
    }

    /// Fingers wrap round a rod, so the fist is the broad bulge on its far side, near where the arm meets it.
    fn fist(&self, near: Vec2, way: Vec2, outward: Vec2) -> Option<Vec2> {
        let fist = FIST_RADIUS * self.physique.length;
        let place = |tick: i32| near + way * tick as f32 * fist / 8.0;
        let out = |tick: i32| {
            let holds = |at: Vec2| self.art.at(at.x as i32, at.y as i32)[3] > HALF;
            (0..(1.5 * fist) as u32).take_while(|&step| holds(place(tick) + outward * step as f32)).count()
        };
        // A guard is a narrow one.
        let bulges: Vec<_> = (-20..=20).map(|tick| (tick, (tick - 3..=tick + 3).map(out).min().unwrap_or(0))).collect();
        let (least, most) =
            bulges.iter().fold((usize::MAX, 0), |(least, most), &(_, out)| (least.min(out), most.max(out)));
        let widest: Vec<i32> =
            bulges.iter().filter(|(_, out)| out * 8 >= most * 7 + least).map(|(tick, _)| *tick).collect();
        (most > least + 1).then(|| place(widest[widest.len() / 2]))
    }

    /// The pieces of art that lie beyond the nodes of the arms and start at a hand.
    fn beyond(&self, is_arm: &Grid<bool>, grips: [Option<Vec2>; 2]) -> Grid<bool> {
        let (rect, step, fist) = (self.art.rect(), self.shape.step, FIST_RADIUS * self.physique.length);
        let mut near_arm = Grid::filled(rect.grown(step), false);
        is_arm.rect.pixels().filter(|&node| is_arm[node]).for_each(|node| near_arm[self.shape.pixel(node)] = true);
        let near_arm = near_arm.grown(step * 2);
        let is_beyond = Grid::from_fn(rect, |x, y| self.art.at(x, y)[3] > 0 && !near_arm[(x, y)]);
        let is_held = |island: &&Island| {
            grips.into_iter().flatten().any(|grip| {
                let aways = island.pixels().map(|(x, y)| grip.distance(Vec2::new(x as f32, y as f32)));
                let (least, most) = aways.fold((f32::MAX, 0.0f32), |(least, most), at| (least.min(at), most.max(at)));
                least < 3.0 * fist && most > least + fist * 0.7
            })
        };
        let mut own = Grid::filled(rect, false);
        let found = islands::find(rect, |at| is_beyond.values[at]);
        found.iter().filter(is_held).flat_map(Island::pixels).for_each(|at| own[at] = true);
        own
    }

    fn shield(&self) -> Option<Gear> {
        let (shape, length, middle) = (&self.shape, self.physique.length, self.physique.middle(Limb::Arm));
        let points: Vec<Vec2> = shape.nodes().into_iter().map(|node| shape.place(node)).collect();
        let centre = points.iter().copied().max_by(|a, b| shape.depth(*a).total_cmp(&shape.depth(*b)))?;
        let (radius, side) = (shape.depth(centre), usize::from(centre.x > middle));
        let others = points.iter().filter(|point| (point.x > middle) != (side == 1) && point.distance(centre) > radius);
        let thickest_other = others.map(|&point| shape.depth(point)).reduce(f32::max)?;
        (radius > LEAST_SHIELD_RADIUS * length && thickest_other < 0.6 * radius).then_some(())?;

        // Large discs fill all of it but its corners, and those mirror each other as the arm beside it does not.
        let (art, disc) = (&self.art, (radius * 0.7) as i32);
        let around = crate::Rect::at(centre.x as i32, centre.y as i32, 1, 1).grown((radius * 2.4) as i32);
        let depths = Grid::from_fn(around, |x, y| art.at(x, y)[3] <= HALF).distances(|bare| bare);
        let core = depths.map(|depth| depth > disc as u16 * STEP);
        let [axis, level] = islands::find(around, |at| core.values[at]).first()?.centroid();
        let body = core.grown(disc + shape.step / 2);
        let slab = Grid::from_fn(around, |x, y| {
            art.at(x, y)[3] > 0 && (body[(x, y)] || art.at((2.0 * axis) as i32 - x, y)[3] > HALF)
        });
        let slab = islands::find(around, |at| slab.values[at]).into_iter().next()?;
        let mut own = Grid::filled(art.rect(), false);
        slab.pixels().for_each(|at| own[at] = true);
        // Slivers along its rim are its own. Anything larger, but for the arm, is a hand, and then this is a sleeve.
        let (near, shoulder) = (own.grown(2), self.physique.proportions(Limb::Arm, SIDES[side]).root);
        let is_arm = |(x, y): (i32, i32)| shoulder.distance(Vec2::new(x as f32, y as f32)) < 0.06 * length;
        for island in islands::find(own.rect, |at| art.picture.pixels[at][3] > 0 && !own.values[at]) {
            if island.pixels().any(|at| near[at]) && !island.pixels().any(is_arm) {
                (island.area * 20 < slab.area).then_some(())?;
                island.pixels().for_each(|at| own[at] = true);
            }
        }
        let mut grips = [None; 2];
        grips[side] = Some(Vec2::new(axis, level));
        ((slab.area as f32) < 2.0 * PI * radius * radius).then_some(Gear { own, grips, way: None })
    }
}
