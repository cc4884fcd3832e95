//! The normals of an export.

use glam::Vec3;
use tronie_look::Class;

use crate::base::Base;
use crate::head::{Head, ease};
use crate::proxy;

/// The painted look's, except that the inner side of hair faces down. In that look the head's shadow darkens it, and
/// an engine may cast none.
pub(super) fn of(base: &Base, head: &Head) -> Vec<Vec3> {
    let mut normals = proxy::normals(base, head);
    for vertex in base.vertices_of(|class| class == Class::Hair) {
        let inner = ease(base.vertices.normals[vertex].dot(normals[vertex]), -0.2, -0.7);
        normals[vertex] = (normals[vertex] + Vec3::NEG_Y * 2.0 * inner).normalize_or(normals[vertex]);
    }
    normals
}
