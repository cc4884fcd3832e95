//! The bare face: its outline, and how the jaw and the cheeks move it.

use glam::Vec2;
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls};
use tronie_parts::{Part, Role};

use crate::mask::{Bounds, Mask, ease};
use crate::propose::{Head, bounds_of};

/// Bands from crown to chin in which the outline is measured.
const BANDS: usize = 48;
/// How far the chin drops under a wide open mouth, and shifts sideways, as shares of the face's height and width.
const CHIN_DROP: f32 = 0.045;
const CHIN_SHIFT: f32 = 0.05;
/// How far a cheek puffs out, as a share of the face's width.
const PUFF: f32 = 0.014;

/// All is in the head's space.
#[derive(Clone, Debug)]
pub(super) struct Skin {
    bounds: Bounds,
    /// The least and the most X in each band.
    spans: [Option<[f32; 2]>; BANDS],
    /// A factor on the drop of the chin.
    jaw: f32,
}

impl Skin {
    pub fn new(parts: &[Part], head: Head, jaw: f32) -> Option<Self> {
        let mut skin = Self { bounds: head.face, spans: [None; BANDS], jaw };
        let unit = (head.face.size().y / (2 * BANDS) as f32).max(1.0) as i32;
        let is_it = |part: &Part| part.shown && part.role == Role::Face;
        for part in parts.iter().filter(|part| is_it(part)) {
            for point in Mask::of(&part.art.picture, bounds_of(part).least.as_ivec2(), unit, 0, 127).points() {
                let Vec2 { x, y } = head.to_own(point);
                let [least, most] = skin.spans[skin.band(y)].get_or_insert([x; 2]);
                (*least, *most) = (least.min(x), most.max(x));
            }
        }
        skin.jaw *= 1.0 - ease(skin.hemmed(&parts[parts.iter().rposition(is_it)? + 1..], head), 0.15, 0.35);
        skin.spans.iter().any(Option::is_some).then_some(skin)
    }

    /// The share of the jaw's outline along which nearer parts end, as a hood does that was cut round it. A chin that
    /// dropped would slide behind their raw edge.
    fn hemmed(&self, nearer: &[Part], head: Head) -> f32 {
        let (size, first) = (self.bounds.size(), BANDS * 4 / 5);
        let is_covered = |point: Vec2| {
            let [x, y] = head.to_canvas(point).floor().as_ivec2().to_array();
            nearer.iter().any(|part| part.shown && part.art.at(x, y)[3] > 127)
        };
        let ends = |band: usize, side: usize| {
            let (y, out) = (self.bounds.least.y + (band as f32 + 0.5) / BANDS as f32 * size.y, side as f32 * 2.0 - 1.0);
            let at = |share: f32| self.spans[band].map(|span| Vec2::new(span[side] + out * share * size.x, y));
            [-0.02, -0.01, 0.0, 0.01].into_iter().filter_map(at).any(is_covered) && !at(-0.08).is_some_and(is_covered)
        };
        let count = (first..BANDS).flat_map(|band| [ends(band, 0), ends(band, 1)]).filter(|ends| *ends).count();
        count as f32 / (2 * (BANDS - first)) as f32
    }

    fn band(&self, y: f32) -> usize {
        (((y - self.bounds.least.y) / self.bounds.size().y * BANDS as f32) as usize).min(BANDS - 1)
    }

    /// The least and the most X of the face at a height.
    pub fn span_at(&self, y: f32) -> [f32; 2] {
        self.spans[self.band(y)].unwrap_or([self.bounds.least.x, self.bounds.most.x])
    }

    /// How far the face goes on below a point while it is still so wide on both sides of it.
    pub fn room_below(&self, point: Vec2, half_px: f32) -> f32 {
        let step = self.bounds.size().y / BANDS as f32;
        let holds = |span: &&Option<[f32; 2]>| {
            span.is_some_and(|[least, most]| least < point.x - half_px && point.x + half_px < most)
        };
        (self.spans[self.band(point.y)..].iter().take_while(holds).count() as f32 - 0.5).max(0.0) * step
    }

    /// How far the chin drops under a wide open mouth.
    pub fn drop_px(&self) -> f32 {
        self.jaw * CHIN_DROP * self.bounds.size().y
    }

    /// Where a point of it goes, with the mouth at `mouth`.
    pub fn place(&self, point: Vec2, mouth: Vec2, controls: &Controls) -> Vec2 {
        let (size, chin) = (self.bounds.size(), self.bounds.most.y.max(mouth.y + 1.0));
        let both = |control| Side::BOTH.map(|side| controls[(control, side)]).iter().sum::<f32>() / 2.0;
        let across = 2.0 * (point.x - mouth.x) / size.x;
        let low = ease(point.y, 0.45 * mouth.y, chin + 0.1 * (chin - mouth.y));
        let drop = self.drop_px() * (both(Control::MouthOpen) + 0.25 * both(Control::JawForward));
        let shift = size.x * (CHIN_SHIFT * both(Control::JawLeft) + 0.03 * across * both(Control::JawForward));
        let side = if across > 0.0 { Side::Left } else { Side::Right };
        let cheek = (-(2.4 * (point.y / chin - 0.55)).powi(2)).exp() * across.clamp(-1.0, 1.0).powi(3);
        point + Vec2::new(shift * low + 2.0 * PUFF * size.x * cheek * controls[(Control::Cheek, side)], drop * low)
    }
}
