//! Comparing colours, as they are encoded.

/// Alpha up to this is the haze that See-through leaves over the whole canvas.
pub(crate) const HAZE: u8 = 8;
/// Alpha from this up is meant to be opaque.
pub(crate) const SOLID: u8 = 250;
/// Alpha above this is inside a shape.
pub(crate) const HALF: u8 = 128;

/// The largest difference in red, green or blue.
#[inline]
pub(crate) fn gap(a: [u8; 4], b: [u8; 4]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

#[inline]
pub(crate) fn luma([r, g, b, _]: [u8; 4]) -> i32 {
    (2 * i32::from(r) + 5 * i32::from(g) + i32::from(b)) / 8
}

#[inline]
pub(crate) fn with_alpha([r, g, b, _]: [u8; 4], alpha: u8) -> [u8; 4] {
    [r, g, b, alpha]
}

/// From one colour to another.
#[inline]
pub(crate) fn difference(to: [u8; 4], from: [u8; 4]) -> [f32; 3] {
    let channel = |c: usize| f32::from(to[c]) - f32::from(from[c]);
    [channel(0), channel(1), channel(2)]
}

/// How far a colour is along the way from one colour to another, from 0 to 1, and how far it lies off that way.
#[inline]
pub(crate) fn unmix(color: [u8; 4], from: [u8; 4], to: [u8; 4]) -> (f32, f32) {
    let (own, way) = (difference(color, from), difference(to, from));
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let share = (dot(own, way) / dot(way, way).max(1.0)).clamp(0.0, 1.0);
    let off = |c: usize| (own[c] - share * way[c]).abs();
    (share, off(0).max(off(1)).max(off(2)))
}
