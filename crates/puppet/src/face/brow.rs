//! Brows.
//!
//! A brow that acts is also drawn as a clean stroke in front of the bangs, in its own colour. A painted brow that is
//! only a hairline, or the few pieces of one that showed between locks, gives way to that stroke.

use glam::{Vec2, Vec3};
use tronie_motion::face::{Control, Feature};
use tronie_parts::{Part, Role};
use tronie_raster::Picture;

use super::curve::{Line, specks_over};
use super::eye::{Eye, closure};
use super::hand::Hand;
use super::paint::{Palette, color_near, darkened, darkest, deepened, ink, lightness};
use super::profile::Profile;
use super::sheet::{Columns, insert, stroke, stroke_texture};
use crate::mask::{Bounds, ease};
use crate::propose::{Head, bounds_of};

const POINTS: usize = 11;
/// The thickness of a brow that is drawn in place of a slight one, as a share of the eye's width.
const THICKNESS: f32 = 0.08;
/// A painted brow that is thinner than this has no texture to lose.
const HAIRLINE_PX: f32 = 4.5;
/// The drawn brow has wholly appeared once the controls add up to this.
const TAKES_OVER: f32 = 0.6;

/// All is in the head's space.
#[derive(Clone, Debug)]
pub(super) struct Brow {
    line: Line,
    pub bounds: Bounds,
    /// The width of its eye, by which it moves.
    unit_px: f32,
    /// Down to the lashes.
    gap_px: f32,
    thickness_px: f32,
    /// The painted brow is too slight to act.
    gives_way: bool,
    outward: f32,
    color: Vec3,
    /// The colour of its light edge, and how much the hair calls for one.
    rim: (Vec3, f32),
    /// How the painted brow swells along its length.
    profile: Option<Profile>,
    /// The painted brow is in front of the hair and stands out from it, so it needs no stroke.
    stands_alone: bool,
    /// The height that its line stays below.
    ceiling: f32,
    hand: Hand,
}

/// What a brow lies among.
pub(super) struct Setting<'a> {
    pub eye: Option<&'a Eye>,
    pub hair: &'a [&'a Part],
    /// The brows are drawn after the hair.
    pub is_in_front: bool,
    pub palette: Palette,
}

/// In flat art a brow and the outline of the bangs are the same kind of line, and tangle where they cross. So one that is
/// clear of them stays so.
fn ceiling(line: &Line, bounds: Bounds, head: Head, hair: &[&Part], unit_px: f32) -> Option<f32> {
    let cover = |y: &dyn Fn(f32) -> f32| {
        let is_hair = |point: &Vec2| hair.iter().any(|part| part.art.at(point.x as i32, point.y as i32)[3] > 127);
        let xs = (0..POINTS).map(|index| bounds.at(index as f32 / (POINTS - 1) as f32, 0.0).x);
        xs.map(|x| head.to_canvas(Vec2::new(x, y(x)))).filter(is_hair).count()
    };
    // Bangs that just touch the brow press it down a little.
    let top = line.at(bounds.centre().x);
    let mut heights = (-8..32_i8).map(|step| top - f32::from(step) / 64.0 * unit_px);
    let bangs = heights.find(|y| cover(&|_| *y) > 2).filter(|_| cover(&|x| line.at(x)) < POINTS / 2)?;
    Some(bangs + 0.04 * unit_px)
}

impl Brow {
    pub fn new(parts: &[&Part], head: Head, outward: f32, setting: &Setting) -> Option<Self> {
        // A brow that was painted through the bangs may be faint throughout.
        let most_alpha = parts.iter().flat_map(|part| &part.art.picture.pixels).map(|pixel| pixel[3]).max()?;
        let art = specks_over(parts.iter().copied(), head, most_alpha / 3);
        let (line, bounds) = (Line::through(&art)?, Bounds::of(art.iter().map(|(point, _)| *point))?);
        let (middle, width) = (bounds.centre(), bounds.size().x.max(1.0));
        let unit_px = setting.eye.map_or(width, |eye| eye.opening.size().x.min(0.3 * head.face.size().x));
        let painted_px = 2.0 * line.half_thickness(&art);
        let gives_way = painted_px < HAIRLINE_PX.max(0.64 * THICKNESS * unit_px);
        let Palette { skin, light, hand, .. } = setting.palette;
        let hair = color_near(setting.hair, head.to_canvas(middle), 0.5 * unit_px).unwrap_or(skin);
        let own = ink(parts).unwrap_or(setting.palette.ink);
        let color = if gives_way {
            // A hairline has too few pixels to be sure of its hue, and must stand out from the hair's own lines too.
            let strands = darkest(setting.hair).map_or(1.0, lightness);
            let most = (0.4 * lightness(skin)).min(lightness(hair) - 0.28).min(strands - 0.05).max(0.1);
            deepened(own.lerp(hair, 0.6), most.min(lightness(own).max(0.1))).lerp(setting.palette.ink, 0.25)
        } else {
            darkened(own, deepened(own, 0.6 * lightness(own)), (0.45 * lightness(skin)).min(lightness(hair) - 0.21))
        };
        let stands_out = lightness(hair).min(lightness(skin)) - lightness(own) > 0.2;
        let ceiling = hand.is_flat().then(|| ceiling(&line, bounds, head, setting.hair, unit_px)).flatten();
        Some(Self {
            line,
            bounds,
            unit_px,
            gap_px: setting.eye.map_or(0.4 * unit_px, |eye| (eye.top() - line.at(middle.x)).max(0.0)),
            thickness_px: if gives_way { THICKNESS * unit_px } else { painted_px },
            gives_way,
            outward,
            color,
            rim: (
                skin.lerp(Vec3::splat(light), 1.0 - lightness(skin)),
                1.0 - ease(lightness(hair) - lightness(color), 0.06, 0.2),
            ),
            profile: Profile::new(parts, head, [bounds.least.x, bounds.most.x], skin),
            stands_alone: !gives_way && stands_out && most_alpha > 240 && (setting.is_in_front || ceiling.is_some()),
            ceiling: ceiling.unwrap_or(f32::MIN),
            hand,
        })
    }

    /// From 0 for the painted brow to 1 for the drawn one.
    fn drawn(weight: &dyn Fn(Control) -> f32) -> f32 {
        let own = Control::ALL.iter().filter(|control| control.feature() == Feature::Brows);
        (own.map(|control| weight(*control).abs()).sum::<f32>() / TAKES_OVER).min(1.0)
    }

    /// Where the point of its line at some X goes.
    fn along(&self, x: f32, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let over = |share: f32| self.ceiling - self.shaped(self.bounds.at(share, 0.0).x, weight).y;
        let sunk =
            if self.ceiling > f32::MIN { [0.0, 0.5, 1.0].map(over).into_iter().fold(0.0, f32::max) } else { 0.0 };
        self.shaped(x, weight) + Vec2::Y * sunk * Self::drawn(weight)
    }

    /// The same if nothing is in its way. Each shape is aimed at as a whole, whatever was painted.
    fn shaped(&self, x: f32, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let (middle, painted_half) = (self.bounds.centre().x, (self.bounds.size().x / 2.0).max(0.5));
        let half = painted_half + (0.45 * self.unit_px - painted_half).max(0.0) * Self::drawn(weight);
        // A faint brow has a mesh far wider than its solid pixels, and what lies well past them is only carried along.
        let t = ((x - middle) / painted_half).clamp(-1.5, 1.5);
        let past = x - middle - t * painted_half;
        let (outer, rest) = (t * self.outward, self.line.at(x));
        let level =
            (4.0 * self.line.at(middle) + self.line.at(self.bounds.least.x) + self.line.at(self.bounds.most.x)) / 6.0;
        let (slant, arch, up) = (weight(Control::BrowSlant), weight(Control::BrowArch), weight(Control::BrowUp));
        let slanted =
            level - half * (0.42 * slant.signum() * outer + if slant > 0.0 { -0.04 } else { 0.13 } * (t * t - 0.33));
        let arched = level + half * if arch > 0.0 { 0.26 * (t * t - 0.33) } else { 0.0 };
        let rise = if up > 0.0 { 0.24 * self.unit_px } else { (0.55 * self.gap_px).min(0.34 * self.unit_px) };
        let y = rest + slant.abs() * (slanted - rest) + arch.abs() * (arched - rest) - up * rise;
        let x = middle
            + t * half
            + past
            + self.outward * (0.35 * (half - painted_half) - 0.13 * self.unit_px * weight(Control::BrowKnit));
        // A brow dips in a blink, unless it is pieces that only fit where they are.
        Vec2::new(x, y + if self.gives_way { 0.0 } else { 0.04 * self.unit_px * closure(weight) })
    }

    /// Where a point of the painted brow goes.
    pub fn painted(&self, point: Vec2, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let thickness =
            if self.gives_way { 1.0 - Self::drawn(weight) } else { 1.0 + 0.3 * weight(Control::BrowWeight) };
        self.along(point.x, weight) + Vec2::Y * (point.y - self.line.at(point.x)) * thickness
    }

    /// The drawn stroke or its light edge, unless it needs none.
    pub fn columns(&self, rim: bool, weight: &dyn Fn(Control) -> f32) -> Option<Columns> {
        let thickness = self.thickness_px * (1.0 + 0.3 * weight(Control::BrowWeight));
        let point = |index: usize| {
            let share = index as f32 / (POINTS - 1) as f32;
            let outer = (2.0 * share - 1.0) * self.outward;
            // With no shape of its own it is thickest toward the nose.
            let ends = [self.hand.between(0.62, 0.85), self.hand.between(0.3, 0.6)];
            let usual = (1.0 - ends[0] * ease(outer, -0.4, 1.1)) * (1.0 - ends[1] * ease(-outer, 0.5, 1.05));
            let taper = self.profile.as_ref().filter(|_| !self.gives_way).map_or(usual, |own| own.weight(share));
            let width = thickness * taper + if rim { 0.07 * self.unit_px } else { 0.0 };
            (self.along(self.bounds.at(share, 0.0).x, weight), width * Self::drawn(weight))
        };
        let feather_px = if rim { 0.03 * self.unit_px } else { self.hand.feather_px };
        (!self.stands_alone).then(|| stroke(&(0..POINTS).map(point).collect::<Vec<_>>(), feather_px))
    }

    pub fn texture(&self, rim: bool, strength: f32) -> Picture {
        let (color, opacity) = if rim { (self.rim.0, 0.6 * self.rim.1) } else { (self.color, 1.0) };
        stroke_texture(POINTS, |at| color.extend(opacity * strength * self.hand.lifted(at.x)))
    }

    /// The painted brow stays, whatever its weight.
    pub fn keep_painted(&mut self) {
        self.gives_way = false;
    }
}

/// Takes the brows out of lash layers that have them: strokes that stand well clear above the eye.
pub(crate) fn separate_brows(parts: &mut Vec<Part>) {
    for index in 0..parts.len() {
        let lashes = &parts[index];
        let is_white = |part: &&Part| part.role == Role::Eyewhite && part.side == lashes.side;
        let white = parts.iter().find(is_white).filter(|_| lashes.role == Role::Eyelash && lashes.side.is_some());
        let Some(white) = white.map(bounds_of) else { continue };
        let art = crate::mask::Mask::of(&lashes.art.picture, bounds_of(lashes).least.as_ivec2(), 1, 0, 0);
        let rows: std::collections::BTreeSet<_> = art.on().map(|cell| cell.y + lashes.art.top).collect();
        let clear_above = (white.least.y - 0.2 * white.size().x) as i32;
        let Some(gap) = (lashes.art.top..clear_above).rev().find(|row| !rows.contains(row)) else { continue };
        if rows.last().is_none_or(|last| *last < gap) {
            continue;
        }
        let [above, below] = [true, false].map(|above| {
            let mut art = lashes.art.clone();
            art.fade(|_, y| if (y < gap) == above { 255 } else { 0 });
            art.trimmed()
        });
        let brow = Part { name: format!("{} brow", lashes.name), role: Role::Eyebrow, art: above, ..lashes.clone() };
        parts[index].art = below;
        insert(parts, index + 1, brow);
        return separate_brows(parts);
    }
}
