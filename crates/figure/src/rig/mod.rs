//! The face controls as sparse vertex offsets, made from the features of one face when each is first used.
//!
//! Distances are millimetres on an adult's head. Where a control has a shape to reach, such as a level lid or a slanted
//! brow, its offsets are the difference from the model's own, so one recipe gives one expression on every face.

mod brows;
mod eyes;
mod mouth;

use std::sync::OnceLock;

use glam::Vec3;
use tronie_formats::Morph;
use tronie_look::Class;
use tronie_motion::Side;
use tronie_motion::face::{Control, Feature};

pub(crate) use mouth::OPEN_MM;

use crate::base::{Base, Surface};
use crate::face::Face;
use crate::head::Head;

/// For each control and side, its morph toward 1 and its morph toward -1.
#[derive(Clone)]
pub(crate) struct Rig(Vec<[[OnceLock<Morph>; 2]; 2]>);

impl Default for Rig {
    fn default() -> Self {
        Self(Control::ALL.iter().map(|_| Default::default()).collect())
    }
}

/// What one morph is made from.
struct Site<'a> {
    base: &'a Base,
    head: &'a Head,
    face: &'a Face,
    side: Side,
    /// 1 or -1: the end of the control's range.
    sign: f32,
}

impl Rig {
    /// The morph that plays a control at a weight, and the weight to give it.
    pub fn morph(
        &self,
        base: &Base,
        head: &Head,
        face: &Face,
        (control, side, weight): (Control, Side, f32),
    ) -> (&Morph, f32) {
        let morph = self.0[control as usize][side as usize][usize::from(weight < 0.0)].get_or_init(|| {
            let site = Site { base, head, face, side, sign: weight.signum() };
            match control.feature() {
                Feature::Brows => brows::morph(&site, control),
                Feature::Lids => eyes::lid_morph(&site, control),
                Feature::Irises => eyes::iris_morph(&site, control),
                Feature::Mouth => mouth::morph(&site, control),
                Feature::Skin => None,
            }
            .unwrap_or_default()
        });
        (morph, weight.abs())
    }
}

impl Site<'_> {
    /// Offsets for the head's vertices in some surfaces, from each one's index, class and position.
    fn displace(&self, wanted: impl Fn(&Surface) -> bool, offset: impl Fn(usize, Class, Vec3) -> Vec3) -> Morph {
        let mut morph = Morph::default();
        for surface in self.base.surfaces_of(|_| true).filter(|surface| wanted(surface)) {
            for vertex in surface.vertices.clone().filter(|vertex| self.head.hold[*vertex] > 0.0) {
                let offset = offset(vertex, surface.class, self.base.vertices.positions[vertex]);
                if offset.is_finite() && offset.length() > self.head.mm(0.01) {
                    morph.vertices.push(vertex as u32);
                    morph.positions.push(offset);
                }
            }
        }
        morph
    }

    /// The same for some classes, on this side of the face alone.
    fn displace_side(&self, wanted: impl Fn(Class) -> bool, offset: impl Fn(usize, Class, Vec3) -> Vec3) -> Morph {
        self.displace(
            |surface| wanted(surface.class),
            |vertex, class, position| {
                if self.face.side_of(position) == self.side { offset(vertex, class, position) } else { Vec3::ZERO }
            },
        )
    }
}
