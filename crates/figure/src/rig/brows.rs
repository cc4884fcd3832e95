//! The brow controls.

use glam::Vec2;
use tronie_formats::Morph;
use tronie_look::Class;
use tronie_motion::face::Control;

use super::Site;

/// The slopes of an angry and of a sad brow, rising outward.
const ANGRY_SLOPE: f32 = 0.44;
const SAD_SLOPE: f32 = -0.4;
/// A brow at full weight is at least this thick.
const BOLD_MM: f32 = 3.4;

pub(super) fn morph(site: &Site<'_>, control: Control) -> Option<Morph> {
    let (eye, relief, head) = (&site.face.eyes.as_ref()?[site.side as usize], site.face.relief.as_ref()?, site.head);
    let (brow, positive) = (eye.brow.as_ref()?, site.sign > 0.0);
    let (line, half_width) = (&brow.line, brow.line.half_width());
    let mean_y = line.heights.iter().sum::<f32>() / line.heights.len() as f32;
    let own_slope = (line.at(line.to_x) - line.at(line.from_x)) / (2.0 * half_width);
    let room = (mean_y - eye.upper.highest() - head.mm(9.0)).max(head.mm(2.5));
    Some(site.displace_side(
        |class| class == Class::Brow,
        |_, _, position| {
            let t = line.along(position.x).clamp(-1.2, 1.2);
            let own = line.at(position.x) - mean_y;
            // From the brow's own line to one of some slope and bow.
            let toward = |slope: f32, bow: f32| Vec2::Y * (half_width * (slope * t + bow * (0.33 - t * t)) - own);
            let by = match control {
                Control::BrowUp if positive => Vec2::Y * head.mm(10.0),
                Control::BrowUp => Vec2::NEG_Y * room * 0.8,
                Control::BrowSlant if positive => toward(ANGRY_SLOPE.max(own_slope + 0.12), 0.03),
                Control::BrowSlant => toward(SAD_SLOPE.min(own_slope - 0.12), -0.13) + Vec2::Y * head.mm(1.5),
                Control::BrowArch if positive => toward(-0.05, 0.3),
                Control::BrowArch => toward(own_slope, 0.0),
                Control::BrowKnit => Vec2::X * site.sign * site.side.sign() * head.mm(t * 1.2 - 3.0),
                _ => Vec2::Y * (position.y - line.at(position.x)) * bolding(head.mm(BOLD_MM), brow.thickness_m),
            };
            relief.slide(position, by)
        },
    ))
}

/// The part of its own thickness that a brow gains at full weight.
fn bolding(bold_m: f32, thickness_m: f32) -> f32 {
    (bold_m / thickness_m - 1.0).clamp(0.2, 2.5)
}
