//! Sides, sizes, perspective and the filtering of textures.

use glam::{Vec2, Vec3};
use tronie_look::Faces;
use tronie_raster::Encoding;

use crate::catalogue::variants;
use crate::stage::*;

#[test]
fn a_side_is_drawn_only_if_it_is_asked_for_and_the_back_is_lit_as_a_front() {
    let (lit, dark, none) = ([255, 0, 0, 255], [0, 0, 0, 255], [0; 4]);
    let mut turned = Mesh::square(20.0).with(|vertex| vertex.normal = Vec3::NEG_Z);
    turned.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    let cases = [
        (Faces::Front, [lit, none]),
        (Faces::Back, [none, lit]),
        (Faces::Both, [lit, lit]),
        (Faces::BothAlike, [lit, dark]),
    ];
    for (faces, expected) in cases {
        let sides = [Mesh::square(20.0), turned.clone()].map(|mesh| mesh.part(toon(plain(RED))));
        assert_eq!(sides.map(|part| seen([formed(part, |form| form.faces = faces)])), expected, "{faces:?}");
    }
}

#[test]
fn a_checker_is_sharp_when_near_and_an_even_grey_when_far() {
    let checker = map(256, Encoding::Srgb, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let drawn = |side: f32| draw(scene(16, [Mesh::square(side).part(card(mapped(checker.clone())))]));
    assert!(drawn(256.0).pixels.iter().all(|pixel| pixel[0] < 10 || pixel[0] > 245));
    for side in [17.0, 37.0, 101.0] {
        drawn(side).pixels.into_iter().for_each(|pixel| assert_near(pixel, Vec3::splat(0.5)));
    }
}

/// A floor 20 pixels below the camera, whose v runs from 3 m before the camera to `nearest_m` before it.
fn assert_floor_is_mapped_by_depth(nearest_m: f32, rows: std::ops::Range<u32>) -> tronie_raster::Picture {
    let depth_m = |v: f32| 3.0 + (nearest_m - 3.0) * v;
    let floor = Mesh::sheet(1, |uv| (Vec3::new((uv.x - 0.5) * 800.0, -20.0, (1.0 - depth_m(uv.y)) / PIXEL_M), Vec3::Y));
    let picture = draw(in_perspective(scene(200, [floor.part(card(mapped(coordinates())))])));
    for (x, y) in rows.flat_map(|y| [10, 100, 190].map(|x| (x, y))) {
        let depth_m = 20.0 / (y as f32 - 99.5);
        let uv = Vec2::new((x as f32 - 99.5) * depth_m / 800.0 + 0.5, (depth_m - 3.0) / (nearest_m - 3.0));
        assert_read_at(picture.pixel(x, y), uv);
    }
    picture
}

#[test]
fn a_texture_follows_perspective() {
    assert_floor_is_mapped_by_depth(0.3, 111..150);
}

#[test]
fn a_triangle_that_passes_behind_the_camera_is_cut_at_the_near_plane_and_keeps_its_texture() {
    // The near plane, at 0.25 m, meets the floor 80 rows below the middle.
    let picture = assert_floor_is_mapped_by_depth(-1.0, 111..179);
    assert!((0..106).chain(181..200).all(|y| (0..200).all(|x| picture.pixel(x, y)[3] == 0)));
}

#[test]
fn a_triangle_far_larger_than_the_picture_fills_it() {
    for side in [1e3, 1e5, 1e7] {
        assert_eq!(area(&draw(scene(33, [Mesh::square(side).part(flat(RED))]))), 33.0 * 33.0, "{side}");
    }
}

#[test]
fn pictures_of_odd_and_tiny_sizes_are_filled_to_their_edges() {
    let sizes = [(1, 1), (1, 37), (37, 1), (2, 2), (3, 5), (15, 17), (33, 16)].into_iter().cycle();
    for ((name, _, shader), (width, height)) in variants().into_iter().zip(sizes) {
        let mut scene = inked(scene(1, [Mesh::ball(25.0).shaded_by(shader)]), 4.0);
        (scene.camera.width, scene.camera.height) = (width, height);
        let picture = draw(scene);
        assert_eq!((picture.width, picture.height, area(&picture)), (width, height, (width * height) as f32), "{name}");
    }
}

#[test]
fn an_empty_scene_and_triangles_with_no_area_or_place_draw_nothing() {
    assert_eq!(area(&draw(inked(scene(7, []), 2.0))), 0.0);
    for factor in [Vec3::ZERO, Vec3::X, Vec3::NAN] {
        let part = Mesh::square(5.0).with(|vertex| vertex.position *= factor).part(flat(RED));
        assert_eq!(area(&draw(inked(scene(7, [part]), 2.0))), 0.0, "{factor}");
    }
}
