//! The normals of an export.

use glam::Vec3;
use tronie_look::Class;

use super::ModelFormat;
use crate::base::Base;
use crate::head::{Head, ease};
use crate::proxy;

/// A lit material has no band that holds a face bright, so its normals lean toward where lights usually are.
const TOWARD_LIGHT: Vec3 = Vec3::new(0.0, 0.6, 0.5);

/// The painted look's, except that the inner side of hair faces down. In that look the head's shadow darkens it, and
/// an engine may cast none.
pub(super) fn of(base: &Base, head: &Head, format: ModelFormat) -> Vec<Vec3> {
    let mut normals = proxy::normals(base, head);
    for vertex in base.vertices_of(|class| class == Class::Hair) {
        let inner = ease(base.vertices.normals[vertex].dot(normals[vertex]), -0.2, -0.7);
        normals[vertex] = (normals[vertex] + Vec3::NEG_Y * 2.0 * inner).normalize_or(normals[vertex]);
    }
    if format == ModelFormat::Glb {
        for vertex in base
            .vertices_of(|class| matches!(class, Class::Face | Class::Body))
            .filter(|vertex| head.hold[*vertex] > 0.0)
        {
            let front = ease(normals[vertex].z, -0.4, 0.4) * head.hold[vertex];
            normals[vertex] = (normals[vertex] + TOWARD_LIGHT * front).normalize_or(normals[vertex]);
        }
    }
    normals
}
