//! Taking away what is no part of the figure: backdrops, and the haze, specks and junk layers that a model leaves.

use rayon::prelude::*;
use tronie_layers::{Blend, Content, Document, Rect, Role, Side};
use tronie_report::plain_name;

use crate::color::{HALF, HAZE, SOLID};
use crate::{Dropped, Part, islands, stack};

/// An island smaller than this, on a canvas of 1280, may be a speck.
const SPECK_PIXELS: f32 = 40.0;

/// Whether the layers are a model's: no groups, and nearly all named exactly as See-through names them.
pub(crate) fn is_see_through(document: &Document) -> bool {
    let is_tag = |name: String| {
        let sides = ["", Side::Right.suffix(), Side::Left.suffix()];
        Role::ALL.iter().any(|role| sides.iter().any(|side| plain_name(&format!("{role}{side}")) == name))
    };
    let tagged = document.layers.iter().filter(|layer| is_tag(plain_name(&layer.name))).count();
    document.layers.iter().all(|layer| matches!(layer.content, Content::Art(_)))
        && tagged * 4 >= document.layers.len() * 3
}

/// Cleans the parts of one run on its own canvas, and returns what was dropped. An artist's pixels are never changed.
pub(crate) fn clean(parts: &mut Vec<Part>, canvas: Rect, see_through: bool) -> Vec<Dropped> {
    if see_through {
        let speck = (SPECK_PIXELS * canvas.area() as f32 / (1280.0 * 1280.0)) as usize;
        parts.par_iter_mut().for_each(|part| clear_haze_and_specks(part, speck));
    }
    // With no figure to be the backdrop of, every layer is just part of a picture.
    let is_known = |part: &Part| {
        part.shown && !matches!(part.role, Role::Background | Role::Unknown) && part.art.count_over(0) > 0
    };
    let has_figure = parts.iter().any(is_known);
    if !has_figure {
        parts.iter_mut().filter(|part| part.role == Role::Background).for_each(|part| part.role = Role::Unknown);
    }
    let solid: Vec<usize> = parts.iter().map(|part| part.art.count_over(HALF)).collect();
    let has_face = parts.iter().any(|part| plain_name(&part.name) == "face");
    let (all_solid, mut solid, mut dropped) = (solid.iter().sum::<usize>(), solid.into_iter(), Vec::new());
    stack::retain(parts, |part| {
        let (area, solid) = (part.art.count_over(0), solid.next().unwrap_or_default());
        let rest = all_solid - solid;
        let why = if area == 0 {
            "it holds no art"
        } else if part.role == Role::Background
            || has_figure
                && part.role == Role::Unknown
                && part.blend == Blend::Normal
                && area >= canvas.area() * 49 / 50
        {
            "it is a backdrop"
        } else if see_through && has_face && plain_name(&part.name) == "head" {
            "it repeats the layers of the head"
        } else if see_through && rest > 0 && area * 20 >= rest && solid * 5 < area && part.role != Role::Unknown {
            "it is a wide, faint haze"
        } else {
            return true;
        };
        dropped.push(Dropped { layer: part.name.clone(), why: why.to_owned() });
        false
    });
    settle_roles(parts);
    dropped
}

fn clear_haze_and_specks(part: &mut Part, speck: usize) {
    for pixel in &mut part.art.picture.pixels {
        match pixel[3] {
            0..=HAZE => *pixel = [0; 4],
            SOLID.. => pixel[3] = 255,
            _ => {}
        }
    }
    let found = islands::of_art(&part.art, 0);
    let Some(largest) = found.first() else { return part.art = Default::default() };
    // A nose or a mouth is as small as a speck, and a lash or a wisp of hair is small but lies close to the rest.
    let least = if part.role.is_feature() { speck.min(largest.area / 2) } else { speck.max(largest.area / 100) };
    let reach = |rect: Rect| rect.grown(rect.width().max(rect.height()) as i32 / 8 + 2);
    let near: Vec<Rect> = found.iter().take_while(|island| island.area >= least).map(|i| reach(i.rect)).collect();
    for island in found.iter().filter(|island| island.area < least) {
        let is_faint = island.pixels().all(|(x, y)| part.art.at(x, y)[3] < HALF / 2);
        let is_stray = island.area < speck && near.iter().all(|rect| rect.meet(island.rect).is_empty());
        if is_faint || is_stray {
            island.pixels().for_each(|(x, y)| *part.art.at_mut(x, y) = [0; 4]);
        }
    }
    part.art = std::mem::take(&mut part.art).trimmed();
}

/// What a name cannot say without the other layers.
fn settle_roles(parts: &mut [Part]) {
    let shows =
        |is: fn(Role) -> bool| parts.iter().any(|part| part.shown && !part.role.is_alternative() && is(part.role));
    let (has_mouth, has_eyes) = (shows(|role| role == Role::Mouth), shows(Role::is_of_eye));
    let face = parts.iter().position(|part| part.shown && part.role == Role::Face).unwrap_or(0);
    for (index, part) in parts.iter_mut().enumerate() {
        match part.role {
            Role::MouthOpen if part.shown && !has_mouth => part.role = Role::Mouth,
            Role::EyeClose if part.shown && !has_eyes => part.role = Role::Eye,
            Role::MouthOpen | Role::EyeClose => part.shown = false,
            Role::FrontHair if index < face && ["hair", "髪"].contains(&&*plain_name(&part.name)) => {
                part.role = Role::BackHair
            }
            _ => {}
        }
    }
}
