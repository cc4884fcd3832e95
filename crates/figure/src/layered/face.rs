//! The layers of the eyes, brows and mouth, and bare skin under them.

use glam::Vec3;
use tronie_layers::{Art, Blend, Rect, Role, Side};
use tronie_look::{Class, Part};
use tronie_motion::Bone;
use tronie_raster::srgb;
use tronie_report::Result;

use super::Sheet;
use super::easel::{self, Easel};
use super::fill::{self};

/// How much of a brow shows through the fringe, out of 255.
const THROUGH_HAIR: u32 = 120;

pub(super) fn add_features(easel: &Easel, sheets: &mut Vec<Sheet>) -> Result<()> {
    let Some(place) = sheets.iter().position(|sheet| sheet.role == Role::Face) else { return Ok(()) };
    let (skin, depth) = (easel.parts(|(role, _)| role == Role::Face, false), sheets[place].depth);
    let sheet = |role, side, art| Sheet { role, side, is_back: false, art, depth };
    let (mut features, mut brows) = (Vec::new(), Vec::new());
    features.extend(lift_mouth(easel, &mut sheets[place].art).map(|art| sheet(Role::Mouth, None, art)));
    for side in [Some(Side::Right), Some(Side::Left)] {
        let parts = |roles: &[Role]| easel.parts(|region| roles.contains(&region.0) && region.1 == side, false);
        let rect = easel.rect(&parts(&[Role::Eyewhite, Role::Irides, Role::Eyelash, Role::Eyebrow]));
        let shown = |roles: &[Role]| past_skin(easel, &skin, parts(roles), rect);
        // Some models keep spare lines behind the white of the eye.
        let lash = past_skin(easel, &[skin.clone(), parts(&[Role::Eyewhite])].concat(), parts(&[Role::Eyelash]), rect)?;
        let opening = shown(&[Role::Eyewhite, Role::Irides])?;

        let (mut white, mut iris) = (shown(&[Role::Eyewhite])?, easel.draw(parts(&[Role::Irides]), rect)?);
        let drawn = white.clone();
        fill::paint_over(&mut white, rect, |x, y| drawn.at(x, y)[3] < opening.at(x, y)[3].saturating_sub(32));
        white
            .picture
            .pixels
            .iter_mut()
            .zip(&opening.picture.pixels)
            .for_each(|(pixel, open)| pixel[3] = pixel[3].min(open[3]));
        // The iris goes on under the lash, and is as the lid shades it where it shows.
        iris.tint(&opening, Blend::Normal, 1.0);
        iris.fade(|x, y| if lash.at(x, y)[3] > 230 { 255 } else { opening.at(x, y)[3] });

        let (face, reach) = (&mut sheets[place].art, easel.ink_reach());
        let near = |(x, y)| Rect::at(x, y, 1, 1).grown(reach).pixels().any(|(x, y)| opening.at(x, y)[3] > 0);
        let socket: Vec<bool> = rect.pixels().map(near).collect();
        fill::paint_over(face, rect, |x, y| socket[rect.index(x, y)]);
        features.extend(
            [(Role::Eyewhite, white), (Role::Irides, iris), (Role::Eyelash, lash)]
                .map(|(role, art)| sheet(role, side, art)),
        );
        brows.push(sheet(Role::Eyebrow, side, shown(&[Role::Eyebrow])?));
    }
    features.sort_by_key(|sheet| sheet.role);
    sheets.splice(place + 1..place + 1, features);
    if let Some(hair) = sheets.iter().position(|sheet| sheet.role == Role::FrontHair) {
        for brow in &mut brows {
            brow.art.fade(|x, y| 255 - (u32::from(sheets[hair].art.at(x, y)[3]) * (255 - THROUGH_HAIR) / 255) as u8);
        }
    }
    let after = sheets.iter().rposition(|sheet| sheet.role != Role::Headwear).map_or(0, |last| last + 1);
    sheets.splice(after..after, brows);
    Ok(())
}

/// What shows of some parts past the skin, with its true alpha. The skin is drawn light and then dark, and where the
/// two drawings differ it is the skin that shows.
fn past_skin(easel: &Easel, skin: &[Part], parts: Vec<Part>, rect: Rect) -> Result<Art> {
    let opaque = skin.iter().filter(|part| matches!(part.form.class, Class::Face | Class::Body | Class::White));
    let over =
        |class| easel.draw([easel::flat(opaque.clone().cloned().collect(), class), parts.clone()].concat(), rect);
    let (light, mut art) = (over(Class::White)?, over(Class::Line)?);
    let linear = |[r, g, b]: [u8; 3]| Vec3::from([r, g, b].map(|value| srgb::to_linear(f32::from(value) / 255.0)));
    let held = |[r, g, b, a]: [u8; 4]| linear([r, g, b]) * f32::from(a) / 255.0;
    let (white, dark) = (linear(Class::White.color()), linear(Class::Line.color()));
    for (pixel, &light) in art.picture.pixels.iter_mut().zip(&light.picture.pixels) {
        let skin = ((held(light) - held(*pixel)).element_sum() / (white - dark).element_sum()).clamp(0.0, 1.0);
        let alpha = f32::from(pixel[3]) / 255.0 - skin;
        let color = ((held(*pixel) - dark * skin) / alpha.max(1e-3)).clamp(Vec3::ZERO, Vec3::ONE);
        let [r, g, b] = color.to_array().map(|value| (srgb::from_linear(value) * 255.0).round() as u8);
        *pixel = if alpha < 0.04 { [0; 4] } else { [r, g, b, (alpha * 260.0) as u8] };
    }
    Ok(art)
}

/// Takes the mouth off the face, as the least opaque art that gives the same picture over bare skin.
fn lift_mouth(easel: &Easel, face: &mut Art) -> Option<Art> {
    let line = &easel.figure.face.mouth.as_ref()?.line;
    let corners = [(line.from_x, line.highest()), (line.to_x, line.lowest())]
        .map(|(x, y)| easel.project(easel.carried(Bone::Head, Vec3::new(x, y, super::face_z(easel)))));
    let lips = corners.map(|at| Rect::at(at.x as i32, at.y as i32, 1, 1));
    let lips = lips[0].join(lips[1]).grown(easel.pixels(5.0) + 1).meet(face.rect());
    let mut mouth = face.within(lips);
    fill::paint_over(face, lips.grown(2), |x, y| lips.contains(x, y));
    for ((x, y), pixel) in lips.pixels().zip(&mut mouth.picture.pixels) {
        let (skin, own) = (face.at(x, y).map(f32::from), pixel.map(f32::from));
        let apart = (0..3).map(|c| (own[c] - skin[c]).abs()).fold(0.0, f32::max);
        let alpha = ((apart - 4.0) / 70.0).clamp(0.0, 1.0);
        let [r, g, b] = [0, 1, 2].map(|c| (skin[c] + (own[c] - skin[c]) / alpha.max(0.1)).round() as u8);
        *pixel = [r, g, b, (alpha * own[3]) as u8];
    }
    Some(mouth)
}
