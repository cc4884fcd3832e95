//! Tells iris, white, glint, lash and brow apart by shape, size, depth order, colour and what moves them.
//!
//! Colour helps where there is any, but importers often give every card one stand-in, so no rule depends on it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tronie_look::Class;

use super::face::Face;
use super::names::Hint;
use super::part::Part;
use super::pulls::Pull;
use super::study::Study;
use super::tint::{is_dark, is_pale, saturation};
use crate::head::Bounds;

/// A feature as the rules see it. Lengths are in the face's measure.
#[derive(Clone, Copy)]
struct Card {
    part: usize,
    place: Bounds,
    /// Width over height, in metres.
    aspect: f32,
    /// The share of its box that its triangles fill, from the front.
    fill: f32,
    /// The share that its texture draws.
    coverage: f32,
    /// None where it has only a stand-in.
    color: Option<Vec3>,
    /// It turns with the gaze.
    turns: bool,
    /// How far a blink moves it.
    blink: f32,
    skin: bool,
    named: Option<Class>,
}

impl Card {
    fn size(&self) -> Vec2 {
        self.place.size().xy()
    }

    fn area(&self) -> f32 {
        self.size().element_product()
    }

    /// A patch of paint, and not a stroke or a few marks on a clear card.
    fn is_patch(&self) -> bool {
        self.coverage > 0.35 && self.fill > 0.5 && self.aspect < 3.0 && !self.skin
    }

    /// The share of its box that lies within another, from the front.
    fn within(&self, other: Bounds) -> f32 {
        let overlap = self.place.most.min(other.most) - self.place.least.max(other.least);
        overlap.xy().max(Vec2::ZERO).element_product() / self.area().max(1e-9)
    }
}

fn greatest<'a>(cards: impl IntoIterator<Item = &'a Card>, key: impl Fn(&Card) -> f32) -> Option<Card> {
    cards.into_iter().max_by(|a, b| key(a).total_cmp(&key(b))).copied()
}

/// Classes the features around each eye.
pub(super) fn sort(study: &mut Study, face: &Face, features: &[usize]) {
    let is_named_card =
        |part: &Part| matches!(part.class(), Some(Class::Iris | Class::White | Class::Line | Class::Brow));
    let named = (0..study.parts.len()).filter(|&at| is_named_card(&study.parts[at]));
    let all: Vec<usize> = features.iter().copied().filter(|&at| study.parts[at].is_open()).chain(named).collect();
    let is_left = |&at: &usize| study.parts[at].bounds.centre().x > face.bounds.centre().x;
    let sides: (Vec<usize>, Vec<usize>) = all.into_iter().partition(is_left);
    for side in [sides.0, sides.1] {
        let cards = cards(study, face, &side);
        let Some(eye) = Eye::find(&cards) else { continue };
        for card in cards.iter().filter(|card| card.named.is_none()) {
            let part = &study.parts[card.part];
            let by_bone = study.named_by_bone(part, &[Class::Brow]).filter(|_| !card.skin);
            let of_eye =
                (study.labels[part.surface].hint == Some(Hint::Eye)).then_some((Class::Line, "a stroke by the eye"));
            if let Some((class, why)) =
                by_bone.or(eye.judge(card).or(of_eye).map(|(class, why)| (class, why.to_owned())))
            {
                study.parts[card.part].decide(class, why);
            }
        }
    }
}

fn cards(study: &Study, face: &Face, parts: &[usize]) -> Vec<Card> {
    let flat = |&at: &usize| study.flat[study.parts[at].surface];
    let all_one_color = parts.len() > 1 && parts.iter().all(|at| flat(at).is_some() && flat(at) == flat(&parts[0]));
    let boned = parts.iter().any(|&at| study.parts[at].pulls[Pull::Eye] > 0.5);
    let card = |&at: &usize| {
        let part = &study.parts[at];
        let size = part.bounds.size().max(Vec3::splat(1e-6));
        let stand_in = all_one_color || flat(&at).is_some_and(is_pale);
        Card {
            part: at,
            place: face.place(part),
            aspect: size.x / size.y,
            fill: part.frontal / (size.x * size.y),
            coverage: part.tint.as_ref().map_or(1.0, |tint| tint.coverage),
            color: part.tint.as_ref().map(|tint| tint.color).filter(|_| !stand_in),
            turns: if boned { part.pulls[Pull::Eye] > 0.5 } else { part.pulls[Pull::Gaze] > 0.1 * size.x },
            blink: part.pulls[Pull::Blink] / face.bounds.size().y,
            skin: !stand_in && study.labels[part.surface].hint != Some(Hint::Eye) && face.matches(study, part),
            named: part.class(),
        }
    };
    parts.iter().map(card).collect()
}

/// The cards that the others are placed by.
struct Eye {
    /// The box of the white and the iris.
    opening: Bounds,
    white: Option<Card>,
    iris: Option<Card>,
    /// The height of the middle of the brow.
    brow: Option<f32>,
}

impl Eye {
    fn find(cards: &[Card]) -> Option<Self> {
        let named = |class| greatest(cards.iter().filter(|card| card.named == Some(class)), Card::area);
        let patches =
            || cards.iter().filter(|card| card.named.is_none() && card.is_patch() && card.place.centre().y > 0.28);
        // Of patches that nothing moves, an eye is the roundest large one, which a thick brow is not.
        let seed = named(Class::Iris)
            .or(greatest(patches().filter(|card| card.turns), Card::area))
            .or(named(Class::White))
            .or(greatest(patches(), |card| card.area() / card.aspect.max(1.0)))?;
        let is_layer = |card: &&Card| {
            let level = (card.place.centre().y - seed.place.centre().y).abs() < 0.35 * card.size().y.max(seed.size().y);
            level && card.within(seed.place).max(seed.within(card.place)) > 0.5
        };
        let layers = || patches().filter(is_layer);

        let widest = greatest(layers(), |card| card.size().x);
        let white = named(Class::White).or(widest.filter(|widest| {
            let inner = greatest(layers().filter(|card| card.part != widest.part), Card::area);
            let inner = named(Class::Iris).or(inner).filter(|inner| inner.size().x > 0.28 * widest.size().x);
            match (widest.color, inner) {
                (Some(color), _) if is_dark(color) || saturation(color) > 0.35 => false,
                (Some(color), _) if is_pale(color) && !widest.turns => true,
                (_, Some(inner)) => {
                    let large = inner.area() > 0.14 * widest.area();
                    inner.named.is_some() || inner.turns && !widest.turns || large && widest.aspect > 0.95
                }
                _ => false,
            }
        }));
        let others = layers().filter(|card| Some(card.part) != white.map(|white| white.part));
        let iris = named(Class::Iris)
            .or(greatest(others, |card| card.area() * if card.turns { 4.0 } else { 1.0 } / card.aspect.max(1.0)));
        let opening = white.into_iter().chain(iris).fold(Bounds::EMPTY, |all, card| all.with(card.place));

        // The brow is the highest wide card, unless that shuts with the lid, or is all the lash that the eye has.
        let height = opening.size().y;
        let wide =
            || cards.iter().filter(|card| card.size().x > 0.5 * opening.size().x && card.aspect > 1.2 && !card.skin);
        let top = greatest(wide().filter(|card| card.named != Some(Class::Line)), |card| card.place.centre().y);
        let brow = top.filter(|top| {
            let lash_below = cards
                .iter()
                .any(|card| card.part != top.part && card.place.most.x > opening.most.x && card.within(opening) > 0.0);
            let clear = top.place.least.y > opening.most.y + 0.05 * height || lash_below;
            top.place.centre().y > opening.most.y && clear && top.blink < 0.5 * height
        });
        Some(Self { opening, white, iris, brow: brow.map(|card| card.place.centre().y) })
    }

    fn judge(&self, card: &Card) -> Option<(Class, &'static str)> {
        let is = |known: Option<Card>| known.is_some_and(|known| known.part == card.part);
        let (centre, height) = (card.place.centre(), self.opening.size().y);
        if is(self.white) {
            return Some((Class::White, "the widest patch of the eye, behind the iris"));
        }
        if is(self.iris) {
            return Some((
                Class::Iris,
                if card.turns { "a patch that turns with the gaze" } else { "a round patch in the eye" },
            ));
        }
        if card.skin {
            return Some((Class::Face, "the colour of the face, by the eye"));
        }
        if let Some(verdict) = self.iris.and_then(|iris| Self::judge_on_iris(card, &iris)) {
            return Some(verdict);
        }
        if self.brow.is_some_and(|brow| centre.y > self.opening.most.y.midpoint(brow).max(brow - 0.3 * height)) {
            return Some((Class::Brow, "the highest stroke over the eye"));
        }
        let margin = Vec3::new(0.3 * self.opening.size().x, 0.5 * height, 0.0);
        let around = Bounds { least: self.opening.least - margin, most: self.opening.most + margin };
        let veil =
            card.fill > 0.5 && (0.2..0.7).contains(&card.coverage) && card.color.is_some_and(|color| !is_dark(color));
        let cheek = card.place.most.y < self.opening.least.y + 0.2 * height && card.aspect < 3.0 && card.fill > 0.5;
        let blush = cheek && card.color.is_some_and(|color| !is_dark(color) && color.x > color.y.max(color.z));
        if blush || veil {
            return Some((Class::Shadow, "a tint laid over the skin"));
        }
        (card.within(around) > 0.3).then_some((Class::Line, "a stroke along the eye"))
    }

    /// A pupil or a glint: what lies on the iris and no wider than it.
    fn judge_on_iris(card: &Card, iris: &Card) -> Option<(Class, &'static str)> {
        let lies_on = card.place.most.z > iris.place.centre().z && card.within(iris.place) > 0.6 && card.aspect < 2.2;
        if !(card.turns && iris.turns || lies_on) || card.size().x > 1.2 * iris.size().x {
            return None;
        }
        let centred = ((card.place.centre() - iris.place.centre()).xy() / iris.size()).length() < 0.1;
        let glint = match card.color {
            _ if card.coverage < 0.01 => true,
            Some(color) if card.is_patch() => color.min_element() > 0.7,
            Some(color) => !is_dark(color),
            None => !centred || iris.color.is_some(),
        };
        Some(if glint {
            (Class::Highlight, "a small or sparse light mark on the iris")
        } else {
            (Class::Iris, "the pupil, within the iris")
        })
    }
}
