//! The layers of everything but the features of the face.

use glam::Vec2;
use rayon::prelude::*;
use tronie_layers::{Art, Blend, Rect, Role, Side};
use tronie_look::{Alpha, Class};
use tronie_motion::Bone;
use tronie_report::Result;

use super::Sheet;
use super::easel::{self, Easel};
use super::fill::{self, SIDES};

/// The roles whose place in the order depends on the figure and its clothes.
const MOVABLE: [Role; 6] = [Role::Footwear, Role::Neck, Role::Bottomwear, Role::Handwear, Role::Objects, Role::Wings];

/// A greater change of colour is ink, or another surface.
const DEEPEST_SHADOW: f32 = 80.0;

/// The role of the nearest surface at each pixel.
struct Nearest {
    canvas: Rect,
    roles: Vec<Option<Role>>,
}

impl Nearest {
    /// Each role is drawn in the colour of one class. There are fewer roles here than classes.
    fn new(easel: &Easel, roles: &[Role]) -> Result<Self> {
        let keyed = roles.iter().zip(Class::ALL);
        // With no eyes in it, a face would show the inside of its hood.
        let of_role = |role| easel.parts(|(own, _)| own == role || (own, role) == (Role::Eyewhite, Role::Face), false);
        let parts = keyed.clone().flat_map(|(&role, class)| easel::flat(of_role(role), class));
        let drawn = easel.draw_hard(parts.filter(|part| !matches!(part.form.alpha, Alpha::Layer { .. })).collect())?;
        let role = |pixel: &[u8; 4]| {
            let off = |(_, class): &(&Role, Class)| {
                (0..3).map(|c| u32::from(class.color()[c].abs_diff(pixel[c]))).sum::<u32>()
            };
            (pixel[3] > 128).then(|| keyed.clone().min_by_key(off)).flatten().map(|(&role, _)| role)
        };
        Ok(Self { canvas: easel.canvas, roles: drawn.picture.pixels.par_iter().map(role).collect() })
    }

    fn at(&self, x: i32, y: i32) -> Option<Role> {
        self.canvas.contains(x, y).then(|| self.roles[self.canvas.index(x, y)]).flatten()
    }
}

pub(super) fn sheets(easel: &Easel) -> Result<Vec<Sheet>> {
    let mut regions = easel.regions();
    regions.retain(|(role, _)| !role.is_feature());
    let mut order: Vec<Role> = regions.iter().map(|(role, _)| *role).collect();
    order.dedup();
    let nearest = Nearest::new(easel, &order)?;
    let whole = easel.draw(easel.parts(|(role, _)| !role.is_feature(), false), easel.canvas)?;
    let alone = |&(role, side): &_| {
        let parts = easel.parts(|region| region == (role, side), true);
        let (rect, depth) = (easel.rect(&parts), easel.depth(&parts));
        Ok(Sheet { role, side, is_back: false, art: easel.draw(parts, rect)?, depth })
    };
    let mut sheets = regions.par_iter().map(alone).collect::<Result<Vec<Sheet>>>()?;
    sheets.iter_mut().for_each(|sheet| round_off(sheet, &nearest, easel));
    reorder(&mut order, &sheets, &nearest);
    let rank = |role: Role| order.iter().position(|&other| other == role);
    sheets.sort_by_key(|sheet| rank(sheet.role));
    super::pairs::settle(&mut sheets, easel)?;

    let backs: Vec<Option<Sheet>> =
        sheets.par_iter_mut().map(|sheet| give_way(sheet, &nearest, &rank, easel)).collect();
    let mut cover = Art::clear(easel.canvas);
    for sheet in sheets.iter_mut().rev() {
        take_shadows(sheet, &whole, &cover, easel);
        cover.lay(&sheet.art, Blend::Normal, 1.0);
    }
    let mut backs: Vec<Sheet> = backs.into_iter().flatten().collect();
    backs.append(&mut sheets);
    match_whole(&mut backs, &whole, easel.ink_reach());
    lengthen_neck(&mut backs, easel);
    Ok(backs)
}

/// Carries the neck on up behind the face, so that a head that turns uncovers no gap.
fn lengthen_neck(sheets: &mut [Sheet], easel: &Easel) {
    let [Some(neck), Some(face)] =
        [Role::Neck, Role::Face].map(|role| sheets.iter().position(|sheet| sheet.role == role))
    else {
        return;
    };
    let (face, neck) = (sheets[face].art.clone(), &mut sheets[neck].art);
    let solid = neck.bounds_over(254);
    let width = |&y: &i32| solid.columns().filter(|&x| neck.at(x, y)[3] == 255).count();
    let Some(row) = solid.rows().take(easel.pixels(40.0) as usize).max_by_key(width) else { return };
    let above = Rect { top: row - easel.pixels(70.0), bottom: row, ..solid };
    *neck = neck.within(neck.rect().join(above));
    for (x, y) in above.pixels().filter(|&(x, y)| face.at(x, y)[3] == 255) {
        if neck.at(x, y)[3] < 255 {
            *neck.at_mut(x, y) = neck.at(x, row);
        }
    }
}

/// Moves some roles to where they hide the least of what should show.
fn reorder(order: &mut Vec<Role>, sheets: &[Sheet], nearest: &Nearest) {
    let mut hides = vec![[0i64; Role::ALL.len()]; Role::ALL.len()];
    for sheet in sheets {
        let solid = sheet.art.rect().pixels().filter(|&(x, y)| sheet.art.at(x, y)[3] == 255);
        solid.filter_map(|(x, y)| nearest.at(x, y)).for_each(|shown| hides[sheet.role as usize][shown as usize] += 1);
    }
    for role in MOVABLE {
        let Some(from) = order.iter().position(|&other| other == role) else { continue };
        order.remove(from);
        let cost = |&place: &usize| {
            let (behind, before) = order.split_at(place);
            let hidden = behind.iter().map(|&other| hides[role as usize][other as usize]);
            (
                hidden.chain(before.iter().map(|&other| hides[other as usize][role as usize])).sum::<i64>(),
                place.abs_diff(from),
            )
        };
        let last = order.iter().position(|&other| other >= Role::Ears).unwrap_or(order.len());
        let first = order
            .iter()
            .position(|&other| other == Role::BackHair)
            .filter(|_| !matches!(role, Role::Objects | Role::Wings));
        let to = (first.map_or(0, |hair| hair + 1)..=last).min_by_key(cost).unwrap_or(from);
        order.insert(to, role);
    }
}

/// Clears a sheet where one behind it in the order is nearer. If that takes much from a garment, as an arm does from a
/// cape, it returns a sheet for the far side.
fn give_way(
    sheet: &mut Sheet,
    nearest: &Nearest,
    rank: &(impl Fn(Role) -> Option<usize> + Sync),
    easel: &Easel,
) -> Option<Sheet> {
    let (whole, ink) = (sheet.art.clone(), easel.ink_reach());
    let is_behind = |role: Option<Role>| role.is_some_and(|role| rank(role) < rank(sheet.role));
    let is_own = |x, y| nearest.at(x, y) == Some(sheet.role);
    // Its own outline lies a little over what is behind.
    let is_outline = |x: i32, y: i32| {
        let near = || Rect::at(x, y, 1, 1).grown(ink).pixels();
        near().any(|(x, y)| is_own(x, y)) && near().any(|(x, y)| whole.at(x, y)[3] == 0)
    };
    let yields = |x, y| whole.at(x, y)[3] > 0 && is_behind(nearest.at(x, y)) && !is_outline(x, y);
    let lost: Vec<_> = whole.rect().pixels().filter(|&(x, y)| yields(x, y)).collect();
    lost.iter().for_each(|&(x, y)| *sheet.art.at_mut(x, y) = [0; 4]);
    let is_garment = matches!(sheet.role, Role::Topwear | Role::Bottomwear | Role::Headwear | Role::Objects);
    let is_much = lost.len() > easel.pixels(70.0).pow(2) as usize;
    (is_garment && is_much).then_some(Sheet {
        is_back: true,
        art: whole,
        depth: 1.0_f32.midpoint(sheet.depth),
        ..*sheet
    })
}

/// Gives a sheet the shadows that fall on it in the whole figure, and carries them on under the sheets in front.
fn take_shadows(sheet: &mut Sheet, whole: &Art, cover: &Art, easel: &Easel) {
    let (rect, art, ink) = (sheet.art.rect(), &mut sheet.art, easel.ink_reach());
    let shows = |x: i32, y: i32| cover.at(x, y)[3] == 0 && whole.at(x, y)[3] == 255;
    let shade = |(x, y): (i32, i32)| {
        let (own, lit) = (art.at(x, y), whole.at(x, y));
        // Ink that the whole figure has along the sheets in front is no shadow.
        let is_clear =
            own[3] == 255 && shows(x, y) && SIDES.iter().all(|(dx, dy)| cover.at(x + dx * ink, y + dy * ink)[3] == 0);
        let shade = [0, 1, 2].map(|c| f32::from(lit[c]) - f32::from(own[c]));
        (is_clear && shade.iter().all(|change| change.abs() < DEEPEST_SHADOW)).then_some(shade)
    };
    let mut shades: Vec<_> = rect.pixels().map(shade).collect();
    let depth = easel.pixels(25.0) as usize;
    fill::spread(rect, &mut shades, depth, 1.0 - 1.5 / (depth as f32 + 2.0), |x, y| art.at(x, y)[3] > 0);
    for (pixel, shade) in art.picture.pixels.iter_mut().zip(shades) {
        let shade = shade.unwrap_or_default();
        (0..3).for_each(|c| pixel[c] = (f32::from(pixel[c]) + shade[c]).round() as u8);
    }
}

/// Mends what the sheets together show and the whole figure does not, such as the ink where two were cut apart.
fn match_whole(sheets: &mut [Sheet], whole: &Art, ink: i32) {
    let mut stack = Art::clear(whole.rect());
    sheets.iter().for_each(|sheet| stack.lay(&sheet.art, Blend::Normal, 1.0));
    let light = |color: [u8; 4]| color[..3].iter().map(|&value| i32::from(value)).sum::<i32>() / 3;
    let mut mends = Vec::new();
    for ((x, y), (&own, &wanted)) in whole.rect().pixels().zip(stack.picture.pixels.iter().zip(&whole.picture.pixels)) {
        if wanted[3] < 255 || (0..4).all(|c| own[c].abs_diff(wanted[c]) <= 6) {
            continue;
        }
        if light(own) < light(wanted) && own[3] == 255 {
            for (index, sheet) in sheets.iter().enumerate().rev() {
                let pixel = sheet.art.at(x, y);
                if pixel[3] > 0 && light(pixel) < light(wanted) {
                    mends.push((index, (x, y), [wanted[0], wanted[1], wanted[2], pixel[3]]));
                }
                if pixel[3] == 255 {
                    break;
                }
            }
            continue;
        }
        // Ink that is missing belongs to the nearest sheet that it lies along, and would be a ghost on any other.
        let is_near = |sheet: &Sheet| {
            sheet.art.rect().contains(x, y)
                && Rect::at(x, y, 1, 1).grown(ink).pixels().any(|(x, y)| sheet.art.at(x, y)[3] > 0)
        };
        let is_ink = own[3] < 255 || light(own) - light(wanted) > DEEPEST_SHADOW as i32 / 2;
        let front = sheets.iter().rposition(is_near).filter(|&front| is_ink || sheets[front].art.at(x, y)[3] == 255);
        mends.extend(front.map(|front| (front, (x, y), wanted)));
    }
    for (index, (x, y), color) in mends {
        *sheets[index].art.at_mut(x, y) = color;
    }
}

/// Gives an arm or the neck a round end where it runs on under the body.
fn round_off(sheet: &mut Sheet, nearest: &Nearest, easel: &Easel) {
    let (root, next, radius_mm) = match (sheet.role, sheet.side) {
        (Role::Handwear, Some(Side::Left)) => (Bone::LeftUpperArm, Bone::LeftLowerArm, 52.0),
        (Role::Handwear, _) => (Bone::RightUpperArm, Bone::RightLowerArm, 52.0),
        (Role::Neck, _) => (Bone::Neck, Bone::Head, 70.0),
        _ => return,
    };
    let [Some(root), Some(next)] = [root, next].map(|bone| easel.joint(bone)) else {
        return;
    };
    let (radius, role, ink) = (easel.pixels(radius_mm) as f32, sheet.role, easel.ink_reach());
    sheet.art.fade(|x, y| {
        let from_root = Vec2::new(x as f32, y as f32) - root;
        let is_inward =
            from_root.dot(next - root) < 0.0 || role == Role::Handwear && from_root.x * (next - root).x < 0.0;
        let shows = || Rect::at(x, y, 1, 1).grown(ink).pixels().any(|(x, y)| nearest.at(x, y) == Some(role));
        if !is_inward || shows() { 255 } else { ((radius - from_root.length()).clamp(0.0, 1.0) * 255.0) as u8 }
    });
}
