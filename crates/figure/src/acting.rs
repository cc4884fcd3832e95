//! An expression in a view, as morphs and their weights.

use glam::Vec3;
use tronie_formats::Morph;
use tronie_look::{Look, One};
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls, Taken};

use crate::face::Shutting;
use crate::rig::OPEN_MM;
use crate::{Expression, Figure, Shot};

/// What is played.
pub(crate) struct Acting<'a> {
    pub controls: Controls,
    /// Nothing parts the lips.
    pub lips_shut: bool,
    pub morphs: Vec<(&'a Morph, f32)>,
}

impl Figure {
    pub(crate) fn acting(&self, expression: &Expression, shot: &Shot, pixel_m: f32) -> Acting<'_> {
        let own = expression
            .shapes
            .iter()
            .filter_map(|(shape, weight)| Some((&self.base.shapes.get(*shape)?.morph, *weight)));
        let mut morphs: Vec<_> = own.collect();
        let Some(head) = &self.head else { return Acting { controls: Controls::default(), lips_shut: true, morphs } };

        let mut controls = expression.controls;
        controls.look(shot.gaze_deg.unwrap_or_default());
        if shot.look == Look::Painted {
            controls.add(Control::BrowWeight, None, crate::looks::brow_weight(One(pixel_m / head.mm(1.0))).0);
        }

        // The model's own shapes that shut an eye give way together, rather than push its lashes through the cheek.
        let closure = |morph: &Morph| Side::BOTH.map(|side| self.closure(morph, side));
        let closures: Vec<[f32; 2]> =
            morphs.iter().map(|(morph, weight)| closure(morph).map(|part| part * weight)).collect();
        let totals = [0, 1].map(|side| closures.iter().map(|closure| closure[side]).sum::<f32>());
        for ((_, weight), closure) in morphs.iter_mut().zip(&closures) {
            *weight /= (0..2).filter(|side| closure[*side] > 0.15).map(|side| totals[side]).fold(1.0, f32::max);
        }
        let opening =
            morphs.iter().map(|(morph, weight)| self.opening_m(morph) * weight).sum::<f32>() / head.mm(OPEN_MM);

        let mouth_at_rest = morphs.iter().all(|(morph, _)| !self.moves_mouth(morph));

        let controls = controls.limited(totals.map(|closure| Taken { closure, opening }));
        morphs.extend(controls.active().map(|active| self.rig.morph(&self.base, head, &self.face, active)));
        let parts_lips =
            |(control, ..): (Control, _, _)| matches!(control, Control::MouthOpen | Control::LipUp | Control::LipDown);
        Acting { controls, lips_shut: mouth_at_rest && !controls.active().any(parts_lips), morphs }
    }

    /// The part of a blink that a morph does to one eye.
    pub(crate) fn closure(&self, morph: &Morph, side: Side) -> f32 {
        let on_side = |vertex: usize| self.face.side_of(self.base.vertices.positions[vertex]) == side;
        let part = |shutting: &Option<Shutting>| {
            shutting.as_ref().map_or(0.0, |whole| part_of(morph, &whole.offsets, on_side))
        };
        // A smiling blink shuts the eye as fully, with less of it done by the upper lid.
        let (blink, smile) = (part(&self.face.blink), part(&self.face.smile).min(1.0));
        if smile > 0.9 { blink.max(smile) } else { blink }
    }

    pub(crate) fn moves_mouth(&self, morph: &Morph) -> bool {
        let opened = |vertex: &u32| {
            self.face.mouth.as_ref().map_or(0.0, |mouth| mouth.opened[*vertex as usize].y / mouth.opened_m)
        };
        morph.vertices.iter().any(|vertex| opened(vertex) < -0.5)
    }

    /// How far a morph parts the lips.
    pub(crate) fn opening_m(&self, morph: &Morph) -> f32 {
        self.face.mouth.as_ref().map_or(0.0, |mouth| part_of(morph, &mouth.opened, |_| true) * mouth.opened_m)
    }
}

/// How much of another shape's vertical movement a morph has, over some vertices.
fn part_of(morph: &Morph, whole: &[Vec3], counted: impl Fn(usize) -> bool) -> f32 {
    let entries = morph.vertices.iter().map(|vertex| *vertex as usize).zip(&morph.positions);
    let shared: f32 =
        entries.filter(|(vertex, _)| counted(*vertex)).map(|(vertex, offset)| offset.y * whole[vertex].y).sum();
    let moved = whole.iter().enumerate().filter(|(vertex, offset)| offset.y != 0.0 && counted(*vertex));
    shared / moved.map(|(_, offset)| offset.y * offset.y).sum::<f32>().max(1e-12)
}
