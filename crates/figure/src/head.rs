//! The size and place of a head.

use glam::Vec3;
use tronie_look::Class;
use tronie_motion::Bone;
pub(crate) use tronie_motion::ease;

use crate::base::Base;

/// From chin to crown, on the adult for whom distances in the looks and the face controls are given.
const ADULT_HEAD_M: f32 = 0.225;

/// A box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub least: Vec3,
    pub most: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { least: point, most: point });
        boxes.reduce(|a, b| Self { least: a.least.min(b.least), most: a.most.max(b.most) })
    }

    pub fn centre(&self) -> Vec3 {
        self.least.midpoint(self.most)
    }

    pub fn size(&self) -> Vec3 {
        self.most - self.least
    }
}

/// A head at rest, without its hair.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub bounds: Bounds,
    /// Its size against an adult's.
    pub scale: f32,
    /// For each of the figure's vertices, how far the head holds it: from 0 to 1.
    pub hold: Vec<f32>,
}

impl Head {
    pub fn find(base: &Base) -> Option<Self> {
        let vertices = &base.vertices;
        let mut hold = vec![0.0; vertices.positions.len()];
        match base.skeleton.bone(Bone::Head) {
            Some(head) => {
                for (hold, (joints, weights)) in hold.iter_mut().zip(vertices.joints.iter().zip(&vertices.weights)) {
                    let held =
                        joints.iter().zip(weights).filter(|(joint, _)| base.skeleton.is_under(**joint as usize, head));
                    *hold = held.map(|(_, weight)| weight).sum();
                }
            }
            None => base
                .vertices_of(|class| class == Class::Hair || class.is_of_face())
                .for_each(|vertex| hold[vertex] = 1.0),
        }
        // A prop that hangs whole from the head bone of a dummy skeleton is not a head.
        if hold.iter().all(|hold| *hold > 0.6) && base.surfaces_of(|class| class == Class::Face).next().is_none() {
            return None;
        }
        let held = |wanted: fn(Class) -> bool| {
            Bounds::of(
                base.vertices_of(wanted).filter(|vertex| hold[*vertex] > 0.6).map(|vertex| vertices.positions[vertex]),
            )
        };
        let mut bounds =
            held(|class| matches!(class, Class::Face | Class::Body)).or_else(|| held(|class| class != Class::Hair))?;
        // Many models have no skull under their hair. A head is about as tall as the next line says, and as deep.
        let (size, whole) = (bounds.size(), held(|_| true)?);
        let usual = size.x.min(size.y * 1.2);
        bounds.most.y = bounds.most.y.max((bounds.least.y + usual).min(whole.most.y));
        bounds.least.z = bounds.least.z.min((bounds.most.z - usual * 0.9).max(whole.least.z));
        let scale = bounds.size().y / ADULT_HEAD_M;
        (scale > 1e-4).then_some(Self { bounds, scale, hold })
    }

    /// A distance on an adult's head, in millimetres, as metres on this one.
    pub fn mm(&self, adult_mm: f32) -> f32 {
        adult_mm * 1e-3 * self.scale
    }
}

impl Base {
    /// The surfaces that are drawn and whose class is wanted.
    pub(crate) fn surfaces_of(&self, wanted: impl Fn(Class) -> bool) -> impl Iterator<Item = &crate::base::Surface> {
        self.surfaces.iter().filter(move |surface| !surface.hidden && wanted(surface.class))
    }

    /// Their vertices.
    pub(crate) fn vertices_of(&self, wanted: impl Fn(Class) -> bool) -> impl Iterator<Item = usize> {
        self.surfaces_of(wanted).flat_map(|surface| surface.vertices.clone())
    }
}
