//! Work on a list of parts that keeps the links between them.

use tronie_layers::{Art, Blend, Rect, Role, Side};

use crate::Part;
use crate::color::HALF;
use crate::grid::{self, Grid};

/// The part that is in front at each pixel.
pub(crate) type Owners = Grid<Option<u16>>;

impl Part {
    pub(crate) fn new(name: impl Into<String>, role: Role, side: Option<Side>, art: Art) -> Self {
        Self {
            name: name.into(),
            role,
            side,
            art,
            shown: true,
            depth: None,
            blend: Blend::Normal,
            clip: None,
            rides: None,
            piece_of: None,
            pivot: None,
            grips: [None; 2],
            visible: 0,
            hidden: 0,
            from_painting: 0,
        }
    }

    /// A part like this one, with other art.
    pub(crate) fn with_art(&self, name: String, art: Art) -> Self {
        Self { name, art, ..*self }
    }

    /// Whether the painting shows its own colours wherever it is in front.
    pub(crate) fn is_plain(&self) -> bool {
        self.shown && self.blend == Blend::Normal
    }

    /// Sets pixels, and makes room for them.
    pub(crate) fn paint(&mut self, painted: &[((i32, i32), [u8; 4])]) {
        let rect = self.art.rect().join(grid::bounds(painted.iter().map(|&(at, _)| at)));
        if rect != self.art.rect() {
            self.art = self.art.within(rect);
        }
        for &((x, y), color) in painted {
            *self.art.at_mut(x, y) = color;
        }
    }
}

/// Keeps the parts with these indices, in this order. A link to a part that is not kept is dropped.
pub fn rearrange(parts: &mut Vec<Part>, order: &[usize]) {
    let mut places = vec![None; parts.len()];
    for (place, &old) in order.iter().enumerate() {
        places[old] = Some(place);
    }
    let mut old: Vec<_> = parts.drain(..).map(Some).collect();
    parts.extend(order.iter().filter_map(|&index| old[index].take()));
    for link in parts.iter_mut().flat_map(|part| [&mut part.clip, &mut part.rides, &mut part.piece_of]) {
        *link = link.and_then(|index| places[index]);
    }
}

pub(crate) fn retain(parts: &mut Vec<Part>, mut keep: impl FnMut(&Part) -> bool) {
    let kept: Vec<usize> = (0..parts.len()).filter(|&index| keep(&parts[index])).collect();
    rearrange(parts, &kept);
}

/// Adds parts, each just in front of the part with its index. Their links are indices from before the change.
pub(crate) fn insert(parts: &mut Vec<Part>, added: Vec<(usize, Part)>) {
    let mut places: Vec<usize> = (0..parts.len()).collect();
    for (behind, part) in added {
        places.push(behind);
        parts.push(part);
    }
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&index| places[index]);
    rearrange(parts, &order);
}

/// The box of all the shown art.
pub(crate) fn bounds(parts: &[Part]) -> Rect {
    parts.iter().filter(|part| part.shown).fold(Rect::default(), |rect, part| rect.join(part.art.rect()))
}

/// The shown parts on a clear ground.
pub(crate) fn composite(parts: &[Part], rect: Rect) -> Art {
    let mut stack = Art::clear(rect);
    for part in parts.iter().filter(|part| part.shown) {
        stack.lay(&part.art, part.blend, 1.0);
    }
    stack
}

/// One pixel of the shown parts on a ground.
pub(crate) fn color_at(parts: &[Part], ground: [u8; 4], x: i32, y: i32) -> [u8; 4] {
    let held = parts.iter().filter(|part| part.shown).map(|part| (part.blend, part.art.at(x, y)));
    held.filter(|(_, color)| color[3] > 0).fold(ground, |under, (blend, color)| blend.over(under, color, 1.0))
}

/// The last of `order` that is more than half opaque at each pixel of a box that holds them all.
pub(crate) fn owners_in(parts: &[Part], order: impl Iterator<Item = usize>, rect: Rect) -> Owners {
    let mut owners = Grid::filled(rect, None);
    for index in order.filter(|&index| parts[index].is_plain()) {
        let art = &parts[index].art;
        art.rect().pixels().zip(&art.picture.pixels).filter(|(_, pixel)| pixel[3] > HALF).for_each(|(at, _)| {
            owners[at] = Some(index as u16);
        });
    }
    owners
}

pub(crate) fn owners(parts: &[Part], rect: Rect) -> Owners {
    owners_in(parts, 0..parts.len(), rect)
}

/// Numbers the names that repeat, in any letter case.
pub(crate) fn name_uniquely(parts: &mut [Part]) {
    let mut taken = std::collections::HashSet::new();
    for part in parts {
        let numbered = (2..).map(|number| format!("{} {number}", part.name));
        let name = std::iter::once(part.name.clone()).chain(numbered).find(|name| taken.insert(name.to_lowercase()));
        part.name = name.unwrap_or_default();
    }
}
