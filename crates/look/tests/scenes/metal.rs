//! Metal is banded where it is curved, and smooth where it is nearly flat.

use glam::{Vec2, Vec3, Vec4};
use tronie_look::Class;
use tronie_look::materials::painted::Metal;

use crate::stage::*;

/// The changes in brightness down the middle of a level steel cylinder, each from one pixel to the next.
fn changes(radius_px: f32, marked_radius_m: f32, rows: u32) -> Vec<i32> {
    let cylinder = Mesh::sheet(96, |uv| {
        let down = Vec2::from_angle(uv.y * std::f32::consts::PI);
        let normal = Vec3::new(0.0, down.x, down.y);
        (normal * radius_px + Vec3::new((uv.x - 0.5) * 400.0, 0.0, -radius_px), normal)
    })
    .with(|vertex| vertex.marks.x = 1.0 / marked_radius_m);
    let steel = Metal { brush: brush(Class::Steel), albedo: undyed(plain(Vec4::new(0.35, 0.4, 0.45, 1.0))) };
    let picture = draw(scene(rows, [cylinder.part(steel)]));
    let green = |y| i32::from(picture.pixel(rows / 2, y)[1]);
    (1..rows).map(|y| green(y) - green(y - 1)).collect()
}

#[test]
fn a_rod_has_hard_bands_and_a_plate_has_a_gradient() {
    // Each is seen over the same turn of its normal.
    let (rod, plate) = (changes(20.0, 0.02, 30), changes(200.0, 2.0, 300));
    let armour = changes(200.0, 0.2, 300);
    assert!(armour.iter().any(|change| *change < -5), "a breastplate has an edge between its bands: {armour:?}");
    let rise = |changes: &[i32]| changes.iter().filter(|change| **change > 0).sum::<i32>();
    assert!(rise(&rod) > 40 && rod.iter().any(|change| *change < -25), "{rod:?}");
    assert!(rise(&plate) < 15 && plate.iter().all(|change| change.abs() < 6), "{plate:?}");
    assert!(plate.iter().sum::<i32>() < -15, "it is darker toward the ground");
}
