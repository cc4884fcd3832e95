//! Where the lips are for some controls. Lengths are in half widths of the mouth unless they say otherwise.

use glam::Vec2;
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls, Feature};

use super::Mouth;
use crate::mask::ease;

/// The controls that move the outline of the face, and leave the lips as they are painted.
const OF_THE_JAW: [Control; 4] = [Control::Cheek, Control::JawForward, Control::Teeth, Control::Tongue];
/// The drawn mouth has wholly taken over once the controls add up to this.
const TAKES_OVER: f32 = 0.3;

/// The lips in one pose.
pub(in crate::face) struct Lips<'a> {
    pub(super) mouth: &'a Mouth,
    controls: &'a Controls,
    /// From 0 for the painted mouth to 1 for the drawn one.
    pub(super) drawn: f32,
    /// From 0 for a mouth with corners to 1 for an oval.
    round: f32,
}

/// One slice of the mouth, from top to bottom.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub x: f32,
    pub upper: f32,
    pub lower: f32,
    /// Where the lips would be if they did not curve in to the corners. Teeth lie along these.
    pub top: f32,
    pub bottom: f32,
}

impl<'a> Lips<'a> {
    pub fn new(mouth: &'a Mouth, controls: &'a Controls) -> Self {
        let moves = |control: &Control| control.feature() == Feature::Mouth && !OF_THE_JAW.contains(control);
        let sum: f32 = controls.active().filter(|(control, ..)| moves(control)).map(|(.., weight)| weight.abs()).sum();
        let mut lips = Self { mouth, controls, drawn: (sum / 2.0 / TAKES_OVER).min(1.0), round: 0.0 };
        lips.round = (lips.mean(Control::MouthPucker) - 1.7 * lips.mean(Control::MouthWide)).clamp(0.0, 1.0);
        lips
    }

    /// A control's weight at a place from -1 at the right corner to 1 at the left.
    fn weight(&self, control: Control, t: f32) -> f32 {
        let [left, right] = Side::BOTH.map(|side| self.controls[(control, side)]);
        right + (left - right) * ease(t, -0.9, 0.9)
    }

    pub(super) fn mean(&self, control: Control) -> f32 {
        self.weight(control, 0.0)
    }

    /// The slice at a place from -1 at the right corner to 1 at the left.
    pub(super) fn slice(&self, t: f32) -> Slice {
        let Mouth { line, centre, painted_half_px, half_px, tall_px, .. } = *self.mouth;
        let (at, end) = (|control| self.weight(control, t), |control| self.weight(control, t.signum()));
        let (wide, corner, open) = (end(Control::MouthWide), end(Control::MouthCorner), at(Control::MouthOpen));
        let width = (1.0 + wide * if wide > 0.0 { 0.52 } else { 0.44 }) * (1.0 - 0.2 * self.mean(Control::MouthPucker));
        let reach_px = (painted_half_px + (half_px - painted_half_px) * self.drawn) * width;
        let shift = 0.4 * self.mean(Control::MouthLeft) + 0.4 * self.mean(Control::JawLeft);

        let tall = tall_px * (1.0 + 0.1 * self.round);
        let up = tall * (0.68 * at(Control::LipUp) + 0.25 * open);
        let down = tall * (1.5 * open + 0.62 * at(Control::LipDown));
        let (height, smile) = (up + down, self.mean(Control::MouthCorner));
        // The share of the opening that is above its corners.
        let above = (0.3 - smile * if smile > 0.0 { 0.27 } else { 0.45 }) * (1.0 - self.round) + 0.5 * self.round;

        // The painted curve gives way to the one that is asked for, but a tilt is the painter's perspective.
        let [from, to] = [-1.0, 1.0].map(|end| line.at(centre.x + end * painted_half_px));
        let tilt = (to - from) / 2.0 * t;
        let bow = line.at(centre.x + t * painted_half_px) - centre.y - tilt;
        let parted = ease(height, 0.0, 0.9 * half_px);
        let kept = 1.0 - self.drawn * (1.0 - 0.5 * smile.max(0.0) * (1.0 - parted));
        let curl = half_px * self.mouth.hand.between(0.6, 0.52) * (1.0 - 0.4 * ease(height, 0.0, 0.45 * half_px));
        let level = centre.y + tilt + (from + to - 2.0 * centre.y) / 6.0 * (1.0 - kept) + 0.3 * curl * smile
            - 0.3 * half_px * self.mean(Control::MouthUp);
        let top = level + bow * kept - curl * corner * (0.6 + 0.4 * corner.abs()) * t * t - up;

        // A square mouth is squarer above than below, as the jaw is narrower than the cheeks.
        let square = at(Control::MouthSquare).sqrt();
        let pointed = (1.0 - self.round) * (1.0 - ease(height, 0.3 * half_px, 1.6 * half_px));
        let bulge = |power: f32| (1.0 - t.abs().powf(power)).max(0.0).powf(1.0 / power + 0.25 * pointed);
        let corners = top + above * height;
        // No painter's mouth is a true oval: the upper lip dips in the middle, and the lower one narrows to the chin.
        let by_hand = self.mouth.hand.shaded * ease(height, 0.2 * half_px, 0.9 * half_px);
        let dip = 0.035 * by_hand * half_px * (-(3.2 * t).powi(2)).exp() * (1.0 - 0.6 * self.round);
        let narrowed = 1.0 - 0.1 * by_hand * (t - 0.25).powi(2);
        Slice {
            x: centre.x + half_px * shift + reach_px * t,
            upper: corners - above * height * bulge(2.0 + 1.8 * square) + dip,
            lower: corners + (1.0 - above) * height * bulge(2.0 + (0.9 - 0.35 * by_hand) * square) * narrowed,
            top,
            bottom: top + height,
        }
    }

    /// Where a point of the painted mouth goes.
    pub fn painted(&self, point: Vec2) -> Vec2 {
        let Mouth { line, centre, painted_half_px, core_px, has_lips, .. } = *self.mouth;
        let t = (point.x - centre.x) / painted_half_px;
        let (slice, below) = (self.slice(t.clamp(-1.0, 1.0)), point.y - line.at(point.x));
        let beyond = (t - t.clamp(-1.0, 1.0)) * painted_half_px * (1.0 - self.drawn);
        // Lips thin toward the corners, where the edge of an open mouth runs up and down.
        let thinned = if has_lips { ease(t.abs(), 0.85, 1.1) } else { ease(t.abs(), 0.4, 0.8) };
        let off =
            (below.abs() - core_px[usize::from(below >= 0.0)] * self.drawn).max(0.0) * (1.0 - self.drawn * thinned);
        Vec2::new(slice.x + beyond, if below < 0.0 { slice.upper - off } else { slice.lower + off })
    }
}
