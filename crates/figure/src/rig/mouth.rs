//! The mouth, jaw and cheek controls.

use glam::{Vec2, Vec3};
use tronie_formats::Morph;
use tronie_look::Class;
use tronie_motion::face::Control;

use super::Site;
use crate::face::{Inner, Mouth, Relief};
use crate::head::ease;

/// How far the lower lip drops when the mouth is wide open.
pub(crate) const OPEN_MM: f32 = 27.0;

/// Where a vertex is about the mouth.
struct Place {
    position: Vec3,
    /// Across the mouth: -1 at its right corner and 1 at its left.
    t: f32,
    /// Above the line of the lips.
    above_m: f32,
    /// 1 if it goes with the lower lip, and 0 if with the upper.
    lower: f32,
    inner: Option<Inner>,
    /// Its offset under the model's own open mouth.
    opened: Vec3,
}

impl Place {
    /// It is on the teeth or the tongue, which the lips move over.
    fn is_hard(&self) -> bool {
        self.inner.is_some_and(|inner| inner != Inner::Lining)
    }
}

struct Lips<'a> {
    site: &'a Site<'a>,
    mouth: &'a Mouth,
    relief: &'a Relief,
    half_width: f32,
    /// From the lips down to the chin.
    chin_m: f32,
}

pub(super) fn morph(site: &Site<'_>, control: Control) -> Option<Morph> {
    let (mouth, relief) = (site.face.mouth.as_ref()?, site.face.relief.as_ref()?);
    let chin_m = (mouth.line.at(site.face.middle_x) - site.head.bounds.least.y).max(site.head.mm(8.0));
    let lips = Lips { site, mouth, relief, half_width: mouth.line.half_width(), chin_m };
    Some(site.displace(
        |surface| match surface.class {
            Class::Mouth => true,
            Class::Face | Class::Body | Class::Shadow | Class::Line => !mouth.is_card,
            // Hair that the model's own open mouth moves is a beard.
            Class::Hair => !mouth.is_card && mouth.opened[surface.vertices.clone()].iter().any(|by| *by != Vec3::ZERO),
            _ => false,
        },
        |vertex, _, position| {
            let place = lips.place(vertex, position);
            // The two sides' morphs overlap in the middle, and sum to the whole.
            lips.offset(control, &place) * ease(place.t * site.side.sign(), -0.7, 0.7)
        },
    ))
}

/// A rounded opening's height across the mouth.
fn round(t: f32) -> f32 {
    (1.0 - t * t).max(0.0).powf(0.58)
}

impl Lips<'_> {
    fn mm(&self, adult_mm: f32) -> f32 {
        self.site.head.mm(adult_mm)
    }

    fn lips_z(&self) -> f32 {
        self.relief.at(Vec2::new(self.mouth.line.middle_x(), self.mouth.line.lowest()))
    }

    fn place(&self, vertex: usize, position: Vec3) -> Place {
        let (mouth, inner) = (self.mouth, self.mouth.inner.get(&(vertex as u32)).copied());
        let (t, above_m) = (mouth.line.along(position.x), position.y - mouth.line.at(position.x));
        // At the lips, where the two lie on each other, only the model's own open mouth tells them apart.
        let by_shape = above_m.abs() < self.mm(4.0) && t.abs() < 1.0;
        let lower = if by_shape { mouth.opened[vertex].y < mouth.parting.at(position.x) } else { above_m < 0.0 };
        Place { position, t, above_m, lower: f32::from(lower), inner, opened: mouth.opened[vertex] }
    }

    /// The place across an opening that widens with distance from the lips, which spreads the shear at its corners.
    fn across(&self, place: &Place) -> f32 {
        place.t * self.half_width / (self.half_width + 0.8 * (place.above_m.abs() - self.mm(0.8)).max(0.0))
    }

    /// How far a vertex follows the lips as they move across the face.
    fn near(&self, place: &Place) -> f32 {
        let beyond_m = (place.t.abs() - 1.0) * self.half_width;
        let reach_m = if place.above_m > 0.0 { self.mm(27.0) } else { self.chin_m * 1.05 };
        let outside = ease(place.above_m.abs(), reach_m, self.mm(2.0)) * ease(beyond_m, self.mm(30.0), 0.0);
        if place.inner.is_some() { outside.sqrt() } else { outside * self.front(place) }
    }

    /// 1 on the front of the face, and 0 from the ears back.
    fn front(&self, place: &Place) -> f32 {
        let bounds = self.site.head.bounds;
        ease(place.position.z, bounds.centre().z + self.mm(15.0), bounds.centre().z + self.mm(62.0))
    }

    /// How far a vertex goes with the jaw.
    fn jaw(&self, place: &Place) -> f32 {
        match place.inner {
            Some(Inner::UpperTeeth) => 0.0,
            Some(Inner::LowerTeeth | Inner::Tongue) => 1.0,
            _ => {
                let smooth = ease(place.above_m, self.mm(22.0), self.mm(-18.0));
                let held = smooth + (place.lower - smooth) * round(self.across(place));
                held * if place.inner.is_some() { 1.0 } else { self.chin(place) }
            }
        }
    }

    /// The jaw hinges under the ears, so it moves less in a straight line back to them, and its outline stays straight.
    /// The neck stays.
    fn chin(&self, place: &Place) -> f32 {
        let hinge_z = self.site.head.bounds.centre().z + self.mm(8.0);
        let swing = ((place.position.z - hinge_z) / (self.lips_z() - self.mm(10.0) - hinge_z).max(self.mm(10.0)))
            .clamp(0.0, 1.0);
        swing * ease(place.above_m + self.chin_m, self.mm(-18.0), self.mm(-3.0))
    }

    /// Parts the lips by `up` and `down`, times a profile across the mouth. Teeth and tongue stay.
    fn part(&self, place: &Place, [up, down]: [f32; 2], profile: fn(f32) -> f32) -> Vec3 {
        if place.is_hard() {
            return Vec3::ZERO;
        }
        let (by, reach_m) = if place.lower > 0.5 { (-down, self.chin_m) } else { (up, self.mm(22.0)) };
        let beside = ease((place.t.abs() - 1.0) * self.half_width, self.mm(9.0), 0.0);
        // A straight fade squeezes the skin evenly, so it folds last.
        let fade = (1.0 - place.above_m.abs() / reach_m).max(0.0)
            * if place.inner.is_some() { 1.0 } else { self.front(place) * beside };
        // The chin narrows, so its own slope would pull the lower lip's sides into a groove. They take its middle's.
        let x = if place.lower > 0.5 { self.mouth.line.middle_x() } else { place.position.x };
        self.relief.slide(place.position.with_x(x), Vec2::Y * by * profile(self.across(place)) * fade)
    }

    /// All that is behind the lips moves with them, by the slope of the skin before it.
    fn slide(&self, place: &Place, by: Vec2) -> Vec3 {
        let offset = self.relief.slide(place.position, by);
        if place.is_hard() { offset.with_z(offset.z.min(0.0)) } else { offset }
    }

    fn offset(&self, control: Control, place: &Place) -> Vec3 {
        let (sign, t) = (self.site.sign, place.t.clamp(-1.0, 1.0));
        let shift = |by: Vec2| self.slide(place, by * self.near(place));
        match control {
            // A mouth that is painted on a card opens only as its author made it.
            Control::MouthOpen if self.mouth.is_card => place.opened,
            Control::LipUp | Control::LipDown if self.mouth.is_card => place.opened * 0.3,
            Control::MouthSquare | Control::MouthPucker | Control::Cheek if self.mouth.is_card => Vec3::ZERO,
            Control::MouthOpen => self.open(place) + self.recess(place),
            // Teeth keep their width as the lips narrow before them.
            Control::MouthWide if sign < 0.0 && place.is_hard() => Vec3::ZERO,
            // The lips thin as they stretch, so the teeth keep back.
            Control::MouthWide if place.is_hard() => shift(Vec2::X * t * self.mm(8.5)) + Vec3::NEG_Z * self.mm(2.5),
            Control::MouthWide => shift(
                Vec2::X
                    * t
                    * if sign > 0.0 { self.mm(8.5) } else { self.mm(6.5).min(self.half_width * 0.5) - self.half_width },
            ),
            Control::MouthCorner if place.is_hard() => shift(Vec2::Y * sign * self.mm(8.0) * (t * t * 0.45 - 0.28)),
            Control::MouthCorner => shift(Vec2::Y * sign * self.mm(8.0) * (t * t - 0.28)),
            Control::MouthSquare => self.part(place, [self.mm(7.0), self.mm(14.0).min(self.chin_m * 0.5)], |t| {
                (1.0 - t.powi(6)).max(0.0).sqrt() - round(t)
            }),
            Control::MouthPucker if !place.is_hard() => {
                Vec3::Z * self.mm(if sign > 0.0 { 4.0 } else { -1.2 }) * self.near(place).powi(2)
            }
            Control::MouthLeft => shift(Vec2::X * sign * self.mm(7.0)),
            Control::MouthUp => shift(Vec2::Y * sign * self.mm(5.0)),
            Control::LipUp => self.part(place, [self.mm(7.0), 0.0], round),
            Control::LipDown if place.is_hard() => Vec3::NEG_Z * self.mm(2.5),
            Control::LipDown => self.part(place, [0.0, self.mm(8.0).min(self.chin_m * 0.45)], round),
            Control::Teeth => match (place.inner, sign > 0.0) {
                (Some(Inner::UpperTeeth), true) => Vec3::new(0.0, self.mm(-2.5), self.mm(-1.0)),
                (Some(Inner::LowerTeeth), true) => Vec3::new(0.0, self.mm(0.5), self.mm(-1.0)),
                (Some(Inner::UpperTeeth), false) => Vec3::new(0.0, self.mm(6.0), self.mm(-2.0)),
                (Some(Inner::LowerTeeth), false) => Vec3::new(0.0, self.mm(-3.0), self.mm(-6.0)),
                _ => Vec3::ZERO,
            },
            // The lower teeth sink with a sinking tongue, or a sliver of them would show through it.
            Control::Tongue
                if place.inner == Some(Inner::Tongue) || (sign < 0.0 && place.inner == Some(Inner::LowerTeeth)) =>
            {
                if sign > 0.0 {
                    Vec3::new(0.0, self.mm(5.0), self.mm(6.0))
                } else {
                    Vec3::new(0.0, self.mm(-2.5), self.mm(-5.0))
                }
            }
            Control::JawLeft => Vec3::X * sign * self.mm(6.0) * self.jaw(place),
            Control::JawForward => Vec3::Z * sign * self.mm(4.0) * self.jaw(place),
            Control::Cheek if place.inner.is_none() => {
                let from_cheek =
                    Vec2::new((place.t.abs() - 1.0) * self.half_width - self.mm(28.0), place.above_m - self.mm(19.0));
                Vec3::new(place.t.signum(), 0.0, 0.5)
                    * sign
                    * self.mm(4.5)
                    * ease(from_cheek.length(), self.mm(30.0), 0.0)
                    * self.front(place).sqrt()
            }
            _ => Vec3::ZERO,
        }
    }

    /// The corners of an opening mouth go back, with all that is behind them, so that in profile it is a notch. The
    /// cheeks go farther still, or their edge would be inked as a crease.
    fn recess(&self, place: &Place) -> Vec3 {
        let reach_m = if place.above_m > 0.0 { self.mm(34.0) } else { self.chin_m * 1.4 };
        let front = if place.inner.is_some() { 1.0 } else { self.front(place) };
        Vec3::NEG_Z * self.mm(9.0) * ease(place.t.abs(), -0.4, 2.2) * ease(place.above_m.abs(), reach_m, 0.0) * front
    }

    /// The chin takes a part of the drop, and more of it where there is little skin below the lip to squeeze.
    fn open(&self, place: &Place) -> Vec3 {
        let drop_m = self.mm(OPEN_MM);
        let lip_m = (drop_m * 0.55).min(self.chin_m * 0.45);
        let sunk = self
            .relief
            .slide(Vec3::new(self.mouth.line.middle_x(), self.mouth.line.lowest(), 0.0), Vec2::NEG_Y * lip_m);
        let jaw = Vec3::new(0.0, -1.0, -0.3) * (drop_m - lip_m) * self.jaw(place);
        match place.inner {
            // The lower teeth sink behind the lip. A little of them, seen from the side, looks like a stray tooth.
            Some(Inner::LowerTeeth) => {
                // They narrow and flatten too, to fit in the chin.
                let shrunk = Vec2::new(place.t * self.half_width, place.above_m.min(0.0)) * -0.65;
                // Those at the back come forward, or they would leave by the throat.
                let behind_m = (self.lips_z() - self.mm(12.0) - place.position.z).max(0.0);
                jaw + sunk + shrunk.extend(0.0) + Vec3::new(0.0, self.mm(-5.0), self.mm(-7.0) + behind_m * 0.7)
            }
            // The floor of the mouth comes down where the chin recedes.
            Some(Inner::Lining) => {
                let floor = ease(place.above_m, self.mm(-1.5), self.mm(-6.0));
                jaw + self.part(place, [0.0, lip_m], round) + Vec3::NEG_Z * self.mm(3.0) * floor
            }
            // The tongue stays higher, so it keeps back from the teeth.
            Some(Inner::Tongue) => jaw + sunk * 0.55 + Vec3::NEG_Z * self.mm(7.0),
            _ => jaw + self.part(place, [0.0, lip_m], round),
        }
    }
}
