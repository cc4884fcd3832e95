//! Brows and irises, which lie on a face and so are reshaped apart from its skin.

use glam::{Vec2, Vec3};
use tronie_look::Class;
use tronie_motion::Side;
use tronie_motion::face::Control;

use super::keys::Features;
use crate::base::Base;
use crate::face::Face;
use crate::head::Head;
use crate::rig::Rig;

/// Moves them at rest. The model's own shapes keep their offsets, and so act from the new place.
pub(super) fn apply(base: &mut Base, head: &Head, face: &Face, features: &Features) {
    let mut offsets = vec![Vec3::ZERO; base.vertices.positions.len()];
    // A part of each control's range, so that expressions have the rest.
    let held = [
        (Control::BrowSlant, 0.5 * features.brow_tilt),
        (Control::BrowArch, 0.8 * features.brow_arch),
        (Control::BrowUp, 0.6 * features.brow_height),
        (Control::IrisSize, features.iris_size * if features.iris_size < 0.0 { 0.6 } else { 0.8 }),
    ];
    let rig = Rig::default();
    for (control, weight) in held.into_iter().filter(|(_, weight)| *weight != 0.0) {
        for (morph, weight) in Side::BOTH.map(|side| rig.morph(base, head, face, (control, side, weight))) {
            morph
                .vertices
                .iter()
                .zip(&morph.positions)
                .for_each(|(vertex, by)| offsets[*vertex as usize] += by * weight);
        }
    }
    let growth = 2.0_f32.powf(features.brow_thickness) - 1.0;
    for vertex in base.vertices_of(|class| class == Class::Brow) {
        let position = base.vertices.positions[vertex];
        let brow = face.eyes.as_ref().and_then(|eyes| eyes[face.side_of(position) as usize].brow.as_ref());
        if let Some((brow, relief)) = brow.zip(face.relief.as_ref()) {
            offsets[vertex] += relief.slide(position, Vec2::Y * (position.y - brow.line.at(position.x)) * growth);
        }
    }
    base.vertices.positions.iter_mut().zip(offsets).for_each(|(position, offset)| *position += offset);
}
