//! What the head and the torso say of where the limbs start and how long they are.

use glam::Vec2;
use tronie_layers::{Rect, Role, Side};

use crate::color::HALF;
use crate::{Part, stack};

/// The body's length in heads, where the picture does not show all of it.
const HEADS: f32 = 5.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limb {
    Arm,
    Leg,
}

/// The usual limb, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Proportions {
    pub limb: Limb,
    /// The shoulder or the hip, and how far from there it may well be.
    pub root: Vec2,
    pub root_spread: Vec2,
    /// The way out from the body along X.
    pub outward: Vec2,
    pub lengths: [f32; 3],
    /// At the root, the two joints and the tip.
    pub radii: [f32; 4],
    /// The cost of a right angle at each of the two joints.
    pub stiffness: [f32; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Physique {
    /// From chin to sole.
    pub length: f32,
    /// The picture. Limbs may go on beyond it.
    pub space: Rect,
    neck: Vec2,
    pelvis: Vec2,
    /// How much less sure the places of those are than on a figure that stands, and how much readier its knees.
    doubt: f32,
}

impl Limb {
    pub const ALL: [Self; 2] = [Self::Arm, Self::Leg];

    /// From the root outward.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::Arm => &[Role::Handwear],
            Self::Leg => &[Role::Legwear, Role::Footwear],
        }
    }
}

impl Physique {
    pub fn of(parts: &[Part], space: Rect) -> Self {
        let of_roles = |roles: &'static [Role]| parts.iter().filter(|part| part.shown && roles.contains(&part.role));
        let bounds = |roles| {
            let boxes = of_roles(roles).map(|part| part.art.bounds_over(HALF / 2));
            Some(boxes.fold(Rect::default(), Rect::join)).filter(|rect| !rect.is_empty())
        };
        let (figure, face, neck) = (stack::bounds(parts), bounds(&[Role::Face]), bounds(&[Role::Neck]));
        let crown = face.unwrap_or(figure).top as f32;
        let mut chin = face.map_or(crown + figure.height() as f32 / (HEADS + 1.0), |face| face.bottom as f32);
        // A beard is part of the face, and hangs below the chin.
        if let Some((eyes, mouth)) = bounds(&[Role::Eyewhite, Role::Eye]).zip(bounds(&[Role::Mouth, Role::Eyewhite])) {
            let drop = mouth.bottom as f32 - eyes.center()[1];
            if drop > eyes.height() as f32 && chin > mouth.bottom as f32 + drop * 1.1 {
                chin = mouth.bottom as f32 + drop * 0.7;
            }
        }
        let head = chin - crown;
        let shown = |bottom: i32| bottom as f32 - chin;
        let length = match (bounds(&[Role::Footwear]), bounds(&[Role::Legwear])) {
            (Some(feet), _) => shown(feet.bottom),
            (None, Some(legs)) if legs.bottom < space.bottom - 1 => shown(legs.bottom),
            _ => shown(figure.bottom).max(head * HEADS),
        };
        let under_head = neck.or(face).unwrap_or(figure).center()[0];
        // Thighs that lie level, as when the figure sits, add nothing to its height.
        let aside = bounds(&[Role::Footwear]).map_or(0.0, |feet| (feet.center()[0] - under_head).abs());
        let folded = (aside - length * 0.12).min(length * 0.25).max(0.0);
        let length = (length + folded).max(figure.height() as f32 / 3.0).max(8.0);

        // The middle of what is worn on the trunk, at a height.
        let middle_at = |y: f32| {
            let arts = || of_roles(&[Role::Topwear, Role::Bottomwear, Role::Legwear]).map(|part| &part.art);
            let held = figure.columns().filter(|&x| arts().any(|art| art.at(x, y as i32)[3] > HALF));
            let (sum, count) = held.fold((0.0, 0.0), |(sum, count), x| (sum + x as f32 + 0.5, count + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        let [shoulders, hips] = [0.089, 0.376].map(|share| chin + share * length);
        let neck =
            Vec2::new(middle_at(shoulders + 0.03 * length).map_or(under_head, |x| x.midpoint(under_head)), shoulders);
        let pelvis = Vec2::new(middle_at(hips - 0.04 * length).unwrap_or(neck.x), hips);
        Self { length, space, neck, pelvis, doubt: 1.0 + 15.0 * folded / length }
    }

    /// The x between a pair of limbs.
    pub fn middle(&self, limb: Limb) -> f32 {
        if limb == Limb::Arm { self.neck.x } else { self.pelvis.x }
    }

    /// The shares were measured on Tronie's own figures.
    pub(super) fn proportions(&self, limb: Limb, side: Side) -> Proportions {
        let outward = if side == Side::Right { Vec2::NEG_X } else { Vec2::X };
        let (middle, across, spread, lengths, radii) = match limb {
            Limb::Arm => (self.neck, 0.102, [0.02, 0.015], [0.185, 0.165, 0.105], [0.036, 0.03, 0.022, 0.02]),
            Limb::Leg => (self.pelvis, 0.06, [0.012, 0.012], [0.265, 0.29, 0.04], [0.06, 0.04, 0.026, 0.028]),
        };
        Proportions {
            limb,
            outward,
            stiffness: if limb == Limb::Arm { [1.5, 6.0] } else { [4.5 / self.doubt.powi(2), 2.0] },
            root: middle + outward * across * self.length,
            root_spread: Vec2::from(spread) * self.length * self.doubt,
            lengths: lengths.map(|share| share * self.length),
            radii: radii.map(|share| share * self.length),
        }
    }
}
