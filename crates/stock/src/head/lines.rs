//! The drawn lines of the left eye and brow, as tapered ribbons just before the skin.

use glam::{Vec2, vec2};
use tronie_raster::Picture;

use super::eye::{EyePose, Lids};
use super::skin::RimPlace;
use super::skull::Skull;
use crate::curve::{Curve, bezier, ease, mix, round};
use crate::design::{Brow, Palette};
use crate::paint::{self, rgb};
use crate::part::Part;

/// Far enough before the skin that its flat triangles never show through.
const LIFT: f32 = 0.7;

/// Adds a ribbon. `edges_at` gives its lower and upper edges in the front view, and how pale it is, from 0 to 1.
fn ribbon(part: &mut Part, skull: &Skull, steps: usize, lift: [f32; 2], edges_at: impl Fn(f32) -> ([Vec2; 2], f32)) {
    part.sheet(steps, 2, |t, up| {
        let ([lower, upper], pale) = edges_at(t);
        let at = mix(lower, upper, up);
        (skull.lay(at, mix(lift[0], lift[1], up)), vec2(mix(0.03, 0.97, pale), 0.5))
    });
}

/// The upper lash line with its wing and single lashes, the lower lash line, and the crease of the lid.
pub fn lashes(skull: &Skull, lids: &Lids) -> Part {
    let (eye, mut part) = (lids.eye, Part::default());
    let upper = |round| lids.at(RimPlace { round, upper: true });
    let lower = |round| lids.at(RimPlace { round, upper: false });
    let is_shut = lids.pose.shut.is_some();
    let thickness = eye.lash_thickness * if is_shut { 0.9 } else { 1.0 };

    // From the lid's edge to the top of the lash line, in thicknesses.
    let rise = Curve::new([
        (0.0, vec2(-0.05, -0.02)),
        (0.15, vec2(-0.2, 0.18)),
        (0.35, vec2(-0.15, 0.72)),
        (0.55, vec2(0.1, 0.98)),
        (0.72, vec2(0.5, 1.0)),
        (0.86, vec2(0.95, 0.72)),
        (1.0, vec2(1.55, 0.95)),
    ]);
    ribbon(&mut part, skull, 30, [LIFT, LIFT + 1.2], |t| {
        let overlap = vec2(0.0, -0.5 * ease(0.0, 0.15, t));
        ([upper(t) + overlap, upper(t) + rise.at(t) * thickness], 0.5 * ease(0.3, 0.0, t) + 0.25 * ease(0.75, 1.0, t))
    });

    // The outer corner, which runs from the lower lid up to the wing.
    let wing = upper(1.0) + rise.at(1.0) * thickness;
    ribbon(&mut part, skull, 8, [LIFT; 2], |t| {
        let edge = lower(mix(0.74, 1.0, t));
        let outer =
            bezier([lower(0.74), lower(0.85) + vec2(0.8, -0.4), lower(0.96) + vec2(0.12, 0.3) * thickness, wing], t);
        ([outer, edge + vec2(-0.5, 0.2) * t + vec2(-0.05, 0.05)], 0.7 - 0.45 * t)
    });
    ribbon(&mut part, skull, 16, [LIFT * 0.7; 2], |t| {
        let (edge, width) = (lower(mix(0.2, 0.84, t)), 0.1 + 0.22 * eye.lash_thickness * (4.0 * t * (1.0 - t)));
        ([edge + vec2(0.3 * t, -1.0) * width, edge + vec2(0.0, 0.2)], 0.9 - 0.45 * t)
    });

    if eye.lash_length > 0.0 {
        for (root, angle_deg, length) in [(0.7, 12.0, 1.3), (0.58, 25.0, 1.05)] {
            let angle = f32::to_radians(if is_shut { angle_deg - 22.0 } else { angle_deg });
            let (along, from) = (Vec2::from_angle(angle), upper(root) + rise.at(root) * thickness * 0.6);
            let length = eye.lash_length * length;
            let sag = along.perp() * -0.1 * length;
            let spine =
                [from, from + along * 0.35 * length + sag, from + along * 0.7 * length + sag, from + along * length];
            ribbon(&mut part, skull, 7, [LIFT + 0.9; 2], |t| {
                let (at, half) = (bezier(spine, t), along.perp() * mix(0.36 * thickness, 0.04, t));
                ([at - half, at + half], 0.15)
            });
        }
    }

    let rest = Lids::new(eye, &EyePose::REST);
    ribbon(&mut part, skull, 16, [LIFT * 0.7; 2], |t| {
        let place = RimPlace { round: round(mix(0.08, 0.7, t)), upper: true };
        let follow = if is_shut { 0.55 } else { 0.8 };
        let at = mix(rest.at(place), lids.at(place), follow)
            + vec2(mix(-1.5, 1.0, t), eye.lash_thickness + mix(0.6, 2.8, t));
        let half = Vec2::Y * (0.04 + 0.42 * 4.0 * t * (1.0 - t));
        ([at - half, at + half], 1.0)
    });
    part
}

/// From the lashes' own colour, through a warm one, to a fold of the skin.
pub fn lash_picture(palette: &Palette) -> Picture {
    let ramp =
        Curve::even(&[palette.lash, mix(palette.lash, rgb(0xa8483e), 0.62), palette.skin * rgb(0xc08c88) / 255.0]);
    paint::picture(32, 2, |uv| ramp.at(uv.x))
}

/// How far each point of the brow's path moves.
pub type BrowPose = [Vec2; 4];

pub fn brow(skull: &Skull, brow: &Brow, pose: &BrowPose) -> Part {
    let path = Curve::even(&[0, 1, 2, 3].map(|i| brow.path[i] + pose[i]));
    let swell = Curve::new([(0.0, 0.35), (0.1, 0.9), (0.3, 1.0), (0.65, 0.72), (1.0, 0.04)]);
    let mut part = Part::default();
    ribbon(&mut part, skull, 20, [1.3; 2], |t| {
        let half = (path.at(t + 0.02) - path.at(t - 0.02)).normalize().perp() * 0.5 * brow.thickness * swell.at(t);
        ([path.at(t) - half, path.at(t) + half], t)
    });
    part
}

pub fn brow_picture(palette: &Palette) -> Picture {
    let color = mix(palette.hair[0], palette.lash, 0.35);
    paint::picture(32, 2, |uv| mix(color, palette.skin, 0.3 * ease(0.2, 0.0, uv.x)))
}
