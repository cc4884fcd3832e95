//! How far parts and joints are from the truth.

use tronie::Layered;
use tronie_layers::{Content, Tag};
use tronie_parts::{Art, Assembly, Blend, Document, Joint, Rect, Role, Side};

const HAZE: u8 = 8;
/// How far a part may move over another, as a share of the canvas's height.
const MOTION: f32 = 0.02;

fn tagged(document: &Document) -> impl DoubleEndedIterator<Item = (Role, Option<Side>, &Art)> {
    document.layers.iter().filter_map(|layer| match (Tag::of(&layer.name), &layer.content) {
        (Tag { role: Some(role), side, .. }, Content::Art(art)) => Some((role, side, art)),
        _ => None,
    })
}

fn arts(document: &Document) -> Vec<(Role, &Art)> {
    tagged(document).map(|(role, _, art)| (role, art)).collect()
}

/// How far each of the twelve joints is from its true place, in hundredths of the height from crown to sole. One that
/// cannot be told has none.
pub fn joints(truth: &Layered, assembly: &Assembly) -> Vec<Option<f32>> {
    let body = tagged(&truth.document).filter(|(role, ..)| matches!(role, Role::Face | Role::Legwear | Role::Footwear));
    let height = body.fold(Rect::default(), |rect, (.., art)| rect.join(art.rect())).height() as f32;
    let found = assembly.joints(|_, _| None);
    let off = |joint: Joint, side| {
        let ([x, y], [true_x, true_y]) = (found.get(side, joint).ok()?.at, truth.joints[joint.body_18(side)]?);
        Some((x - true_x).hypot(y - true_y) / height * 100.0)
    };
    Joint::ARM
        .into_iter()
        .chain(Joint::LEG)
        .flat_map(|joint| [off(joint, Side::Right), off(joint, Side::Left)])
        .collect()
}

/// Of the pixels that both the true limbs and the parts hold, how many are in front on the right side, and how many
/// there are.
pub fn sides(truth: &Document, assembly: &Assembly, roles: &[Role]) -> [usize; 2] {
    let real: Vec<_> =
        tagged(truth).filter(|(role, ..)| roles.contains(role)).map(|(_, side, art)| (side, art)).collect();
    let made = assembly.parts.iter().filter(|part| roles.contains(&part.role));
    let made: Vec<_> = made.map(|part| (part.side, &part.art)).collect();
    let (rect, mut counts) = (truth.canvas(), [0; 2]);
    for (x, y) in rect.rows().flat_map(|y| rect.columns().map(move |x| (x, y))) {
        let [real, made] = [&real, &made].map(|arts| arts.iter().rfind(|(_, art)| art.at(x, y)[3] > 128));
        if let Some((real, made)) = real.zip(made) {
            counts = [counts[0] + usize::from(real.0 == made.0), counts[1] + 1];
        }
    }
    counts
}

fn of_role(arts: &[(Role, &Art)], role: Role) -> Art {
    let own = arts.iter().filter(|(own, _)| *own == role);
    let mut joined = Art::clear(own.clone().fold(Rect::default(), |rect, (_, art)| rect.join(art.rect())));
    own.for_each(|(_, art)| joined.lay(art, Blend::Normal, 1.0));
    joined
}

/// Premultiplied, read between pixels.
fn sample(art: &Art, [x, y]: [f32; 2]) -> [f32; 4] {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].into_iter().fold([0.0; 4], |sum, (dx, dy)| {
        let color = art.at((left + dx) as i32, (top + dy) as i32).map(f32::from);
        let share = (1.0 - (x - 0.5 - left - dx).abs()) * (1.0 - (y - 0.5 - top - dy).abs()) * color[3] / 255.0;
        std::array::from_fn(|c| sum[c] + share * if c == 3 { 255.0 } else { color[c] })
    })
}

/// The mean error of the parts and of the spoiled layers, on hidden pixels near where their own layer shows.
pub fn uncovered(truth: &Document, spoiled: &Document, assembly: &Assembly) -> [f32; 2] {
    let (true_arts, reach) = (arts(truth), (truth.height as f32 * MOTION) as i32);
    let parts: Vec<_> = assembly.parts.iter().map(|part| (part.role, &part.art)).collect();
    let front = |x, y| true_arts.iter().rfind(|(_, art)| art.at(x, y)[3] > 128).map(|(role, _)| *role);
    let (mut sums, mut count) = ([0.0; 2], 0.0);
    for &role in Role::ALL {
        let [real, made, given] = [&true_arts, &parts, &arts(spoiled)].map(|arts| of_role(arts, role));
        let rect = real.rect().join(made.rect()).grown(reach);
        for (x, y) in rect.rows().flat_map(|y| rect.columns().map(move |x| (x, y))) {
            let shows_near = |(dx, dy): (i32, i32)| front(x + dx * reach, y + dy * reach) == Some(role);
            let center = [x as f32 + 0.5, y as f32 + 0.5];
            let [u, v] = assembly.to_canvas.apply(center);
            let is_held =
                [real.at(x, y), made.at(x, y), given.at(u as i32, v as i32)].iter().any(|color| color[3] > HAZE);
            if is_held
                && front(x, y).is_some_and(|front| front != role)
                && [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(shows_near)
            {
                let (wanted, found) = (sample(&real, center), [sample(&made, center), sample(&given, [u, v])]);
                for (sum, found) in sums.iter_mut().zip(found) {
                    *sum += (0..4).map(|c| f64::from((found[c] - wanted[c]).abs())).sum::<f64>() / 4.0;
                }
                count += 1.0;
            }
        }
    }
    sums.map(|sum| (sum / count) as f32)
}
