//! The formulas of `VRMC_materials_mtoon` 1.0.

use glam::{Affine2, Vec2, Vec3, Vec4};
use tronie_look::TextureMap;
use tronie_look::materials::{Toon, ToonRim};
use tronie_raster::Encoding;

use crate::stage::*;

/// The middle of a texture, on a surface with one normal.
fn shown(toon: Toon, normal: Vec3) -> [u8; 4] {
    seen([Mesh::square(256.0).with(|vertex| vertex.normal = normal).part(toon)])
}

/// A normal whose dot product with the light, and with the view, is `cosine`.
fn leaning(cosine: f32) -> Vec3 {
    Vec3::new((1.0 - cosine * cosine).sqrt(), 0.0, cosine)
}

fn data(texel: [u8; 4]) -> TextureMap {
    map(1, Encoding::Linear, |_, _| texel)
}

#[test]
fn shade_turns_to_light_by_a_linear_step_of_the_shifted_cosine() {
    let (lit, shade) = (Vec4::new(0.9, 0.7, 0.2, 1.0), Vec4::new(0.1, 0.2, 0.5, 1.0));
    for (shift, toony, mapped_shift) in [(0.0, 0.0, 0.0), (-0.3, 0.5, 0.0), (0.2, 0.9, 0.0), (0.1, 0.5, -2.0)] {
        for cosine in [-0.9, -0.25, -0.15, 0.0, 0.4, 0.7, 1.0] {
            let shift_map = Some((data([51, 255, 255, 255]), mapped_shift));
            let toon = Toon { shade: plain(shade), shift, shift_map, softness: 1.0 - toony, ..toon(plain(lit)) };
            let (light, from, to): (f32, f32, f32) = (cosine + shift + 0.2 * mapped_shift, toony - 1.0, 1.0 - toony);
            let expected = shade.lerp(lit, ((light - from) / (to - from)).clamp(0.0, 1.0));
            assert_near(shown(toon, leaning(cosine)), expected.truncate());
        }
    }
}

#[test]
fn emission_and_the_masked_parametric_rim_are_added() {
    for cosine in [0.15, 0.5, 1.0] {
        let rim = ToonRim { matcap: None, color: Vec3::Z, mask: Some(data([0, 0, 204, 255])), power: 2.5, lift: 0.1 };
        let toon = Toon { emission: Some(plain(GREEN * 0.3)), rim: Some(rim), ..toon(plain(RED * 0.5)) };
        assert_near(shown(toon, leaning(cosine)), Vec3::new(0.5, 0.3, 0.8 * (1.1 - cosine).powf(2.5)));
    }
}

#[test]
fn a_matcap_lies_upright_on_a_ball() {
    let rim = ToonRim { matcap: Some(mapped(coordinates())), color: Vec3::ZERO, mask: None, power: 1.0, lift: 0.0 };
    for across in [Vec2::ZERO, Vec2::new(0.6, 0.0), Vec2::new(0.0, 0.8), Vec2::new(-0.5, -0.5)] {
        let pixel = shown(
            Toon { rim: Some(rim.clone()), ..toon(plain(BLACK)) },
            across.extend((1.0 - across.length_squared()).sqrt()),
        );
        assert_read_at(pixel, across * Vec2::new(0.495, -0.495) + 0.5);
    }
}

#[test]
fn a_normal_maps_red_points_right_and_its_green_up() {
    for (texel, toward) in [([218, 128, 218, 255], Vec3::X), ([128, 218, 218, 255], Vec3::Y)] {
        let lit_from = |key| shown(Toon { key, normal_map: Some((data(texel), 1.0)), ..toon(plain(RED)) }, Vec3::Z)[0];
        assert_eq!([lit_from(toward), lit_from(-toward)], [255, 0], "{toward}");
    }
}

/// What is read where the texture coordinates are (0.7, 0.5).
fn animated(texture: TextureMap, scroll: Vec2, turn_rad: f32, mask: Option<TextureMap>) -> [u8; 4] {
    let toon = Toon { uv_motion: Some((scroll, turn_rad, mask)), ..toon(mapped(texture)) };
    seen([Mesh::square(256.0).at(-0.2 * 256.0, 0.0, 0.0).part(toon)])
}

#[test]
fn a_scroll_adds_to_the_coordinates_as_far_as_its_masks_blue_allows() {
    let scroll = Vec2::new(0.2, -0.3);
    assert_read_at(animated(coordinates(), scroll, 0.0, None), Vec2::new(0.9, 0.2));
    assert_read_at(animated(coordinates(), scroll, 0.0, Some(data([0, 0, 128, 255]))), Vec2::new(0.8, 0.35));
}

#[test]
fn the_turn_about_the_middle_comes_first_then_the_scroll_and_then_the_textures_transform() {
    let halved = TextureMap { transform: Affine2::from_scale(Vec2::splat(0.5)), ..coordinates() };
    assert_read_at(animated(halved, Vec2::new(0.1, 0.2), std::f32::consts::PI, None), Vec2::new(0.2, 0.35));
}

/// As the specification's matrix has it, and `KHR_texture_transform`. Its pseudocode turns the other way.
#[test]
fn a_turn_takes_the_coordinates_anticlockwise_with_v_down() {
    for turn_rad in [0.5_f32, 1.6, 4.0, -1.0, 100.0] {
        let expected = Vec2::new(turn_rad.cos(), -turn_rad.sin()) * 0.2 + 0.5;
        assert_read_at(animated(coordinates(), Vec2::ZERO, turn_rad, None), expected);
    }
}
