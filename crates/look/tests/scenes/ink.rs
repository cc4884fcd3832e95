//! Lines round and between surfaces.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use tronie_look::materials::{Toon, ToonInk};
use tronie_look::{Class, Part};
use tronie_raster::Picture;

use crate::stage::*;

const SIDE: u32 = 100;
const RADIUS: f32 = 40.3;
const SECTORS: usize = 36;

/// White, with black ink.
fn outlined(mesh: Mesh, width_px: f32) -> Part {
    mesh.part(Toon {
        ink: ToonInk { width_px, authored: Some((Vec3::ZERO, 0.0)), darkness: 1.0 },
        ..toon(plain(Vec4::ONE))
    })
}

fn inkiness(pixel: [u8; 4]) -> f32 {
    f32::from(255 - pixel[0]) * f32::from(pixel[3]) / (255.0 * 255.0)
}

fn ink(picture: &Picture) -> f32 {
    picture.pixels.iter().copied().map(inkiness).sum()
}

/// Each pixel with its place from the picture's middle.
fn placed(picture: &Picture) -> impl Iterator<Item = (Vec2, [u8; 4])> {
    let place = |at: u32| Vec2::new((at % SIDE) as f32, (at / SIDE) as f32) + 0.5 - SIDE as f32 / 2.0;
    (0..).map(place).zip(picture.pixels.iter().copied())
}

/// A disc on the empty ground, and one before a wall.
fn discs(width_px: f32) -> [Picture; 2] {
    let disc = outlined(Mesh::disc(RADIUS), width_px);
    let wall = Mesh::square(200.0).at(0.0, 0.0, -100.0).with(|vertex| vertex.piece = 1).part(flat(Vec4::ONE));
    [vec![disc.clone()], vec![disc, wall]].map(|parts| draw(inked(scene(SIDE, parts), width_px)))
}

#[test]
fn ink_goes_all_round_a_disc_at_the_width_that_is_asked() {
    for width_px in [0.8, 1.0, 1.5, 2.0, 3.0, 4.0] {
        for picture in discs(width_px) {
            let mut widths = [0.0; SECTORS];
            for (place, pixel) in placed(&picture) {
                let sector = ((place.to_angle() / TAU + 0.5) * SECTORS as f32) as usize % SECTORS;
                widths[sector] += inkiness(pixel) * SECTORS as f32 / (TAU * place.length());
            }
            let mean = widths.iter().sum::<f32>() / SECTORS as f32;
            assert!((mean - width_px).abs() < 0.1 + 0.12 * width_px, "{mean} for {width_px}");
            assert!(widths.iter().all(|width| (width / mean - 1.0).abs() < 0.3), "{widths:?}");
        }
    }
}

#[test]
fn ink_keeps_to_the_edge_and_leaves_no_gap_inside_it() {
    for width_px in [1.5, 2.0, 3.0, 4.0] {
        let [picture, _] = discs(width_px);
        for (place, pixel) in placed(&picture) {
            let outside = place.length() - RADIUS;
            let solid = if outside < 0.5 { 235 } else { 200 };
            assert!(outside > (width_px - 2.0).max(-0.2) || pixel[3] >= solid, "{width_px}: {pixel:?} at {outside}");
            assert!(outside > -2.0 || pixel == [255; 4], "{width_px}: {pixel:?} at {outside}");
            assert!(outside < width_px + 1.0 || pixel[3] == 0, "{width_px}: {pixel:?} at {outside}");
        }
    }
}

#[test]
fn a_pen_of_no_width_changes_nothing() {
    let scene = scene(SIDE, [outlined(Mesh::disc(RADIUS), 0.0)]);
    assert_eq!(draw(inked(scene.clone(), 2.0)), draw(scene));
}

/// The mean width of the line where a second piece begins, `step_px` before the first.
fn seam_width(classes: [Class; 2], step_px: f32) -> f32 {
    let halves = [(-100.0, 0.0), (100.0, step_px)].into_iter().zip(classes).zip(0..).map(|(((x, z), class), piece)| {
        let mesh = Mesh::square(200.0).at(x + 0.3, 0.0, z).with(|vertex| vertex.piece = piece);
        formed(outlined(mesh, 2.0), |form| form.class = class)
    });
    ink(&draw(inked(scene(SIDE, halves), 2.0))) / SIDE as f32
}

#[test]
fn a_flat_seam_has_no_ink_unless_it_parts_two_kinds_of_surface() {
    assert_eq!(seam_width([Class::Cloth; 2], 0.0), 0.0);
    assert_eq!(seam_width([Class::Face, Class::Body], 0.05), 0.0);
    assert!(seam_width([Class::Body, Class::Cloth], 0.05) > 0.5);
}

#[test]
fn an_inner_line_widens_with_the_gap_behind_it() {
    let [near, middle, far] = [1.0, 5.0, 30.0].map(|step_px| seam_width([Class::Cloth; 2], step_px));
    assert!(near < middle && middle < far && (far - 2.0).abs() < 0.4, "{near} {middle} {far}");
}

#[test]
fn a_steep_slope_is_not_an_edge() {
    let slope = Mesh::square(120.0).with(|vertex| vertex.position.z = vertex.position.x * 5.0);
    assert_eq!(ink(&draw(inked(scene(SIDE, [outlined(slope, 2.0)]), 2.0))), 0.0);
}
