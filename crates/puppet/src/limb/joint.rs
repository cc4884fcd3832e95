//! One joint of a limb: the line across it, and the round cap that fills it when it bends.
//!
//! The cap is the limb's own cross-section swept round the joint, so the outline and the shading go on round a bent
//! elbow. It lies only under pixels that are wholly opaque, so at rest none of it shows.

use std::f32::consts::PI;

use glam::{IVec2, Vec2, Vec3, Vec4, Vec4Swizzles};
use tronie_motion::ease;
use tronie_parts::{Art, Rect};

use super::centre;
use crate::mask::{Mask, distance_to};

/// Steps along a ray, in pixels.
const STEP_PX: f32 = 0.25;
/// Rays round a cap, by which it is kept inside the piece that hides it.
const RAYS: usize = 48;
/// One side of a cap reaches at most this much further than the other. A bent limb has no edge inside its bend.
const MOST_LOPSIDED: f32 = 1.4;
/// Two pixels that together have this alpha each have over a half.
const NEARLY_OPAQUE: u8 = 200;
/// Art is of a bone if it comes within this share of the bone's length of it.
const NEAR_BONE: f32 = 0.1;
/// An edge is a line if its red, green and blue are in all this much darker than what it is round.
const LEAST_INK_CONTRAST: f32 = 0.5;

/// Premultiplied, and read between pixels.
fn sample(art: &Art, point: Vec2) -> Vec4 {
    let (corner, share) = ((point - 0.5).floor().as_ivec2(), (point - 0.5).fract_gl());
    let at = |x: i32, y: i32| {
        let color = Vec4::from_array(art.at(corner.x + x, corner.y + y).map(f32::from)) / 255.0;
        (color.xyz() * color.w).extend(color.w)
    };
    at(0, 0).lerp(at(1, 0), share.x).lerp(at(0, 1).lerp(at(1, 1), share.x), share.y)
}

/// How far art goes on from a point in a direction.
fn reach_px(art: &Art, from: Vec2, way: Vec2) -> f32 {
    (0..).take_while(|step| sample(art, from + way * (*step as f32 * STEP_PX)).w >= 0.5).count() as f32 * STEP_PX
}

/// From a point to the nearest pixel that has less alpha than `least`.
pub(crate) fn clearance_px(art: &Art, point: Vec2, least: u8) -> f32 {
    let (home, mut nearest_px) = (point.floor().as_ivec2(), f32::MAX);
    for ring in 0.. {
        if ring as f32 > nearest_px + 1.0 {
            break;
        }
        let sides = (-ring..=ring).flat_map(|step| [(step, ring), (step, -ring), (ring, step), (-ring, step)]);
        let faint = sides.map(|(x, y)| home + IVec2::new(x, y)).filter(|at| art.at(at.x, at.y)[3] < least);
        nearest_px = faint.map(|at| centre(at.x, at.y).distance(point)).fold(nearest_px, f32::min);
    }
    (nearest_px - 1.0).max(0.0)
}

/// A line across a limb, on the canvas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    pub at: Vec2,
    /// Square to the line, toward the lower piece.
    pub along: Vec2,
}

impl Section {
    /// Through the joint of two bones, square to their mean direction.
    pub fn between(upper: [Vec2; 2], lower: [Vec2; 2]) -> Self {
        let [first, second] = [upper, lower].map(|[from, to]| (to - from).normalize_or(Vec2::Y));
        Self { at: lower[0], along: (first + second).normalize_or(first.perp()) }
    }

    /// The same line, facing the other way.
    pub fn turned(self) -> Self {
        Self { along: -self.along, ..self }
    }

    fn ways(self) -> [Vec2; 2] {
        [self.along.perp(), -self.along.perp()]
    }

    /// How far the art goes to either side.
    pub fn reaches_px(self, art: &Art) -> [f32; 2] {
        self.ways().map(|way| reach_px(art, self.at, way))
    }

    /// The same line, from half way between the edges of the art.
    pub fn centred(self, art: &Art) -> Self {
        let [one, other] = self.reaches_px(art);
        let shift_px = (one - other) / 2.0;
        Self { at: self.at + self.ways()[0] * shift_px, ..self }
    }

    /// How much the colour changes on the way across, which lines and patterns add to.
    pub fn busyness(self, art: &Art) -> f32 {
        let [one, other] = self.reaches_px(art).map(|px| px as i32 - 2);
        let color = |step: i32| sample(art, self.at + self.ways()[0] * step as f32).xyz();
        (-other..one).map(|step| (color(step + 1) - color(step)).abs().max_element()).sum()
    }

    /// The colour and the width of the line that the art is drawn round with here, if it has one.
    pub(super) fn ink(self, art: &Art) -> Option<([u8; 3], f32)> {
        let (reach_px, way) = (self.reaches_px(art)[0], self.ways()[0]);
        let at = |depth_px: f32| {
            let color = sample(art, self.at + way * (reach_px - depth_px));
            color.xyz() / color.w.max(1e-6)
        };
        let depths = (1..).map(|step| step as f32 * STEP_PX).take_while(|depth_px| *depth_px < 0.4 * reach_px);
        let darkest = depths.clone().map(at).min_by(|a, b| a.element_sum().total_cmp(&b.element_sum()))?;
        let (dark, light) = (darkest.element_sum(), at(0.5 * reach_px).element_sum());
        let width_px =
            depths.filter(|depth_px| at(*depth_px).element_sum() < dark.midpoint(light)).count() as f32 * STEP_PX;
        (light - dark > LEAST_INK_CONTRAST).then_some((darkest.to_array().map(|value| (value * 255.0) as u8), width_px))
    }

    /// The art past the line, and what of that only crosses it far from a bone on that side.
    fn past(self, art: &Art, bone: [Vec2; 2]) -> (Art, Vec<IVec2>) {
        let (past_px, corner) = (|point: Vec2| (point - self.at).dot(self.along), IVec2::new(art.left, art.top));
        let mut half = art.clone();
        half.fade(|x, y| if past_px(centre(x, y)) >= 0.0 { 255 } else { 0 });
        let mask = Mask::of(&half.picture, corner, 1, 0, 0);
        let islands = mask.islands();
        let least = |island: &[IVec2], of: &dyn Fn(Vec2) -> f32| {
            island.iter().map(|cell| of(mask.centre(*cell))).fold(f32::MAX, f32::min)
        };
        let offs: Vec<_> = islands.iter().map(|island| least(island, &|at| distance_to(at, bone))).collect();
        let near_px = offs.iter().copied().fold(f32::MAX, f32::min) + NEAR_BONE * bone[0].distance(bone[1]);
        let strays =
            islands.into_iter().zip(offs).filter(|(of, off_px)| *off_px > near_px && least(of, &past_px) < 1.5);
        (half, strays.flat_map(|(island, _)| island).map(|cell| cell + corner).collect())
    }

    /// The art above the line, and below it. A sleeve that dangles across it, or a staff that rises across it from the
    /// hand, stays whole.
    pub(super) fn divide(self, art: &Art, [upper_bone, lower_bone]: [[Vec2; 2]; 2]) -> [Art; 2] {
        let ((mut lower, dangling), (_, rising)) = (self.past(art, lower_bone), self.turned().past(art, upper_bone));
        dangling.into_iter().for_each(|at| lower.at_mut(at.x, at.y)[3] = 0);
        rising.into_iter().for_each(|at| *lower.at_mut(at.x, at.y) = art.at(at.x, at.y));
        let mut upper = art.clone();
        upper.fade(|x, y| if lower.at(x, y)[3] == 0 { 255 } else { 0 });
        [upper, lower]
    }

    /// Gives the piece past the line a cap under the one before it, and lets that one fade out across the line.
    pub(super) fn join(self, whole: &Art, front: &mut Art, back: &mut Art, feather: f32) {
        let [one, other] = self.reaches_px(whole);
        let (least_px, most_px) = (one.min(other), one.min(other) * MOST_LOPSIDED);
        if least_px < 1.0 {
            return;
        }
        let (ways, reaches) = (self.ways(), [one, other].map(|px| px.min(most_px)));
        let rim_px = |ray: usize| {
            let angle = PI * ray as f32 / RAYS as f32;
            let round_px = reaches[0] + (reaches[1] - reaches[0]) * ease(angle, 0.0, PI);
            round_px.min(reach_px(whole, self.at, ways[0] * angle.cos() - self.along * angle.sin()))
        };
        let rims: Vec<_> = (0..=RAYS + 1).map(|ray| rim_px(ray.min(RAYS))).collect();
        let around = Rect::at(self.at.x as i32, self.at.y as i32, 1, 1).grown(most_px as i32 + 3);
        for (x, y) in around.meet(front.rect()).pixels().filter(|(x, y)| whole.at(*x, *y)[3] >= NEARLY_OPAQUE) {
            let offset = centre(x, y) - self.at;
            let (past_px, out_px) = (offset.dot(self.along), offset.length());
            let [r, g, b, alpha] = whole.at(x, y);
            if alpha < 255 {
                // A speck that can hide nothing is shared by the two pieces, so that it leaves no pinhole in the cap.
                if front.at(x, y)[3] == alpha && past_px <= 0.0 && out_px < least_px - 2.0 {
                    let half = (255.0 - (255.0 * f32::from(255 - alpha)).sqrt()).round() as u8;
                    (*front.at_mut(x, y), *back.at_mut(x, y)) = ([r, g, b, half], [r, g, b, half]);
                }
            } else if front.at(x, y)[3] == 255 && past_px <= 0.0 {
                let angle = past_px.abs().atan2(offset.dot(ways[0]));
                let ray = angle / PI * RAYS as f32;
                let rim_px = rims[ray as usize] * (1.0 - ray.fract()) + rims[ray as usize + 1] * ray.fract();
                // Counted from the rim, so that the outline keeps its width.
                let side = |side: usize| {
                    let share = (out_px / rim_px.max(1.0)).min(1.0);
                    sample(whole, self.at + ways[side] * (out_px + (reaches[side] - rim_px) * share))
                };
                let color = side(0).lerp(side(1), ease(angle, 0.25 * PI, 0.75 * PI));
                let alpha = color.w * (rim_px + 1.5 - out_px).clamp(0.0, 1.0);
                let straight = (color.xyz() / color.w.max(1e-6)).min(Vec3::ONE).extend(alpha);
                *back.at_mut(x, y) = (straight * 255.0).round().to_array().map(|value| value as u8);
            } else if back.at(x, y) == whole.at(x, y) && front.at(x, y)[3] == 0 {
                let kept = ease(past_px, feather * least_px, 0.0) * ease(out_px, 0.85 * least_px, 0.6 * least_px);
                *front.at_mut(x, y) = [r, g, b, if feather > 0.0 { (kept * 255.0) as u8 } else { 0 }];
            }
        }
    }
}
