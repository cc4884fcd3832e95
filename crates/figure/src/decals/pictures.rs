//! The decals' textures. Each is painted from a place that runs from -1 to 1, rightward and upward.

use glam::{Vec2, Vec3, Vec4};
use tronie_raster::Picture;

use crate::head::ease;

/// The texture of the lips reaches this many half widths of the mouth to each side, and this far above and below.
pub const LIPS_REACH: f32 = 1.4;
pub const LIPS_REACH_MM: f32 = 2.0;
/// The thickness of their line.
pub const LIPS_LINE_MM: f32 = 0.95;

/// `paint` gives sRGB from 0 to 1, with alpha. The border is clear, since it is repeated past the edge.
fn picture(width: u32, height: u32, paint: impl Fn(Vec2) -> Vec4) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let place = Vec2::new((x as f32 + 0.5) / width as f32, 1.0 - (y as f32 + 0.5) / height as f32) * 2.0 - 1.0;
        let color = paint(place);
        let color = color.with_w(color.w * ease(place.abs().max_element(), 0.97, 0.9));
        (color.clamp(Vec4::ZERO, Vec4::ONE) * 255.0 + 0.5).to_array().map(|level| level as u8)
    })
}

/// 1 where a distance is below 0, with a soft edge.
fn inside(distance: f32, softness: f32) -> f32 {
    ease(distance, softness, -softness)
}

/// A stroke that presses at the corners and lifts in the middle.
pub fn lips(small: bool) -> Picture {
    picture(if small { 32 } else { 256 }, 32, |place| {
        let t = (place.x * LIPS_REACH).abs();
        let half_mm = LIPS_LINE_MM * 0.5 * (0.75 + 0.45 * ease(t, 0.2, 0.85)) * ease(t, 1.1, 0.92);
        Vec3::ONE.extend(inside((place.y * LIPS_REACH_MM).abs() - half_mm, 0.1) * ease(half_mm, 0.0, 0.1))
    })
}

/// A soft oval with short slanted strokes.
pub fn blush() -> Picture {
    picture(112, 64, |place| {
        let along = ((place.x - place.y * 0.3) * 4.2).rem_euclid(1.0) - 0.5;
        let hatch = inside(along.abs() - 0.11 * ease(place.y.abs(), 0.42, 0.0), 0.07)
            * ease(place.x.abs(), 0.6, 0.45)
            * ease(place.y.abs(), 0.4, 0.25);
        Vec3::new(1.0, 0.45, 0.48)
            .lerp(Vec3::new(0.9, 0.27, 0.34), hatch)
            .extend(ease(place.length(), 0.95, 0.1) * 0.6 + hatch * 0.25)
    })
}

/// Cold shade down to the cheeks, with hanging lines, on the outward half.
pub fn gloom() -> Picture {
    picture(256, 64, |place| {
        let column = place.x * 16.0;
        let end = -0.5 - 0.25 * (column.floor() * 0.618).fract();
        let line = inside((column.fract() - 0.5).abs() - 0.07, 0.08) * ease(place.y, end, end + 0.35);
        Vec3::new(0.3, 0.24, 0.68).extend((ease(place.y, -0.92, -0.1) * 0.72 + line * 0.25) * inside(-place.x, 0.004))
    })
}

/// Water with a blue edge and a bright middle, from its distance inside its outline.
fn water(distance: f32, edge: f32, glint: f32) -> Vec4 {
    let rim = ease(distance, -edge * 2.2, -edge);
    Vec3::new(0.8, 0.93, 1.0)
        .lerp(Vec3::new(0.36, 0.58, 0.86), rim)
        .lerp(Vec3::ONE, glint)
        .extend(inside(distance, edge * 0.6) * 0.92)
}

/// A brim along the lower lid, and a stream from its outer part that ends in a drop.
pub fn tears() -> Picture {
    picture(96, 128, |place| {
        let brim = (place.y - 0.85).abs() - 0.075 * (1.0 - (place.x / 0.85).powi(2));
        let path = 0.3 + 0.05 * (place.y * 3.5).sin() - 0.1 * (0.85 - place.y);
        let width = 0.075 + 0.16 * ease(place.y, 0.5, 0.9) + 0.05 * ease(place.y, -0.2, -0.55);
        let stream = Vec2::new(place.x - path, (-0.55 - place.y).max(place.y - 0.7).max(0.0) * 1.3).length() - width;
        water(brim.min(stream), 0.018, inside((place.x - path + 0.02).abs() - 0.012, 0.02) * ease(place.y, 0.7, 0.5))
    })
}

/// A trembling band of light across the bottom of the iris, and more glints.
pub fn wet() -> Picture {
    picture(64, 64, |place| {
        let band = inside(
            (place.length() - 0.68 + 0.03 * (place.x * 11.0).sin()).abs() - 0.11 * ease(place.y, -0.2, -0.6),
            0.05,
        ) * ease(place.y, -0.2, -0.4);
        let glints = [(Vec2::new(0.38, 0.12), 0.17), (Vec2::new(-0.45, -0.25), 0.12), (Vec2::new(0.08, -0.3), 0.07)];
        let glint = glints
            .map(|(centre, radius)| inside(place.distance(centre) - radius, 0.035))
            .into_iter()
            .fold(0.0, f32::max);
        Vec3::new(0.85, 0.96, 1.0).lerp(Vec3::ONE, glint).extend((band * 0.6).max(glint * 0.95))
    })
}

pub fn sweat() -> Picture {
    picture(48, 64, |place| {
        let below = Vec2::new(place.x, (place.y + 0.38) * 1.55);
        let distance =
            if below.y < 0.28 { below.length() - 0.72 } else { place.x.abs() * 0.92 + below.y * 0.39 - 0.72 };
        water(distance, 0.06, inside(place.distance(Vec2::new(0.25, -0.4)) - 0.1, 0.05))
    })
}

/// Four red arcs, back to back.
pub fn vein() -> Picture {
    picture(64, 64, |place| {
        let corner = Vec2::from_angle(0.25).rotate(place).abs();
        let distance = (corner.distance(Vec2::splat(0.78)) - 0.58).abs() - 0.11 * ease(corner.max_element(), 0.9, 0.5);
        Vec3::new(0.86, 0.12, 0.18).extend(inside(distance, 0.035) * ease(corner.max_element(), 0.85, 0.75))
    })
}
