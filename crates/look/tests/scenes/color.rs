//! Colour spaces, blending, cut-outs and the passes.

use glam::{Vec3, Vec4};
use tronie_look::materials::{Dye, Measure};
use tronie_look::{Alpha, Class, Color, Pass, Scene};
use tronie_raster::Encoding;

use crate::stage::*;

fn wall() -> Mesh {
    Mesh::square(100.0)
}

#[test]
fn every_level_of_a_colour_or_a_texture_comes_out_as_it_went_in() {
    for level in 0..=255_u8 {
        let bytes = [level, 255 - level, level / 2, 255];
        let color = Color::hex(u32::from_be_bytes(bytes) >> 8).0.extend(1.0);
        assert_eq!(seen([wall().part(flat(color))]), bytes);
        assert_eq!(seen([wall().part(card(mapped(map(2, Encoding::Srgb, |_, _| bytes))))]), bytes);
        // Two pieces that meet inside a pixel take the path that composes samples.
        let half = wall().at(50.0, 0.0, 5.0).with(|vertex| vertex.piece = 1);
        assert_eq!(seen([wall().part(flat(color)), half.part(flat(color))]), bytes);
    }
}

#[test]
fn a_texture_of_data_has_no_curve() {
    let data = map(2, Encoding::Linear, |_, _| [128, 64, 0, 255]);
    assert_near(seen([wall().part(card(mapped(data)))]), Vec3::new(128.0, 64.0, 0.0) / 255.0);
}

#[test]
fn half_white_over_black_is_half_the_light() {
    let veil = layer(wall().at(0.0, 0.0, 1.0), Vec4::ONE.with_w(0.5), 0);
    assert_eq!(seen([wall().part(flat(BLACK)), veil]), [188, 188, 188, 255]);
}

#[test]
fn a_layer_on_the_empty_ground_keeps_its_colour_and_its_alpha() {
    assert_eq!(seen([layer(wall(), Vec4::new(1.0, 0.2, 0.0, 0.4), 0)]), [255, 124, 0, 102]);
}

#[test]
fn layers_go_by_queue_and_then_by_depth_whatever_the_order_of_the_parts() {
    let veil = |color: Vec4, z, queue| layer(wall().at(0.0, 0.0, z), color.with_w(0.5), queue);
    // Blue is the farthest, but its queue is the last.
    let parts = [wall().part(flat(BLACK)), veil(RED, 20.0, 0), veil(GREEN, 30.0, 0), veil(BLUE, 10.0, 1)];
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    for order in orders.filter(|order| (0..4).all(|part| order.contains(&part))) {
        assert_near(seen(order.map(|part| parts[part].clone())), Vec3::new(0.125, 0.25, 0.5));
    }
}

#[test]
fn a_layer_behind_an_opaque_part_shows_only_within_its_slack() {
    for (z, slack_m, expected) in [(0.0, 0.0, RED), (-10.0, 0.0, BLUE), (-10.0, 0.02, RED), (-30.0, 0.02, BLUE)] {
        let behind =
            formed(wall().at(0.0, 0.0, z).part(flat(RED)), |form| form.alpha = Alpha::Layer { queue: 0, slack_m });
        assert_near(seen([behind, wall().part(flat(BLUE))]), expected.truncate());
    }
}

#[test]
fn the_triangles_of_a_layer_never_overlap() {
    let picture = draw(scene(40, [layer(Mesh::disc(40.0), RED.with_w(0.4), 0)]));
    assert!(picture.pixels.iter().all(|pixel| *pixel == [255, 0, 0, 102]));
}

#[test]
fn skipping_the_clear_parts_of_a_card_loses_nothing() {
    let specks = map(128, Encoding::Srgb, |x, y| [255, 0, 0, if x % 47 < 3 && y % 53 < 9 { 200 } else { 0 }]);
    for side in [40.0, 64.0, 150.0, 400.0] {
        let [skipping, whole] = [Some(specks.clone()), None].map(|alpha_map| {
            let part = Mesh::square(side).at(0.3, 0.4, 0.0).part(card(mapped(specks.clone())));
            let alpha = Alpha::Layer { queue: 0, slack_m: 0.0 };
            draw(scene(160, [formed(part, |form| (form.alpha, form.alpha_map) = (alpha, alpha_map))]))
        });
        assert!(area(&whole) > 5.0 && area(&skipping) > area(&whole) * 0.98, "{side}");
    }
}

#[test]
fn a_cut_out_ends_at_its_cutoff_and_shows_what_is_behind() {
    let fade = map(64, Encoding::Srgb, |x, _| [255, 0, 0, (x * 4 + 2) as u8]);
    for (cutoff, opacity, edge) in [(0.25, 1.0, 16), (0.75, 1.0, 48), (0.25, 0.5, 32)] {
        let cut = formed(Mesh::square(64.0).at(0.0, 0.0, 9.0).part(card(mapped(fade.clone()))), |form| {
            (form.alpha, form.alpha_map, form.opacity) = (Alpha::Cut(cutoff), Some(fade.clone()), opacity);
        });
        let picture = draw(scene(64, [cut, wall().part(flat(BLUE))]));
        assert!((2..edge - 1).all(|x| picture.pixel(x, 30) == [0, 0, 255, 255]), "{cutoff}");
        assert!((edge + 1..62).all(|x| picture.pixel(x, 30) == [255, 0, 0, 255]), "{cutoff}");
    }
}

#[test]
fn a_cut_edge_is_anti_aliased() {
    let wedge = map(64, Encoding::Srgb, |x, y| [255, 255, 255, if x * 3 > y + 60 { 255 } else { 0 }]);
    let cut = formed(Mesh::square(32.0).part(flat(RED)), |form| {
        (form.alpha, form.alpha_map) = (Alpha::Cut(0.5), Some(wedge))
    });
    assert!(draw(scene(32, [cut])).pixels.iter().filter(|pixel| (1..255).contains(&pixel[3])).count() >= 16);
}

#[test]
fn an_edge_is_anti_aliased_in_alpha_alone() {
    let picture = draw(scene(48, [Mesh::disc(20.0).part(flat(RED))]));
    assert!(picture.pixels.iter().filter(|pixel| (1..255).contains(&pixel[3])).count() > 60);
    assert!(picture.pixels.iter().all(|pixel| pixel[3] == 0 || pixel[..3] == [255, 0, 0]));
    assert!((area(&picture) / (400.0 * std::f32::consts::PI) - 1.0).abs() < 0.01);
}

#[test]
fn a_skin_dye_keeps_blush_and_spares_painted_clothes() {
    let (from, to, blush) = (Vec3::new(0.9, 0.7, 0.55), Vec3::new(0.2, 0.1, 0.05), Vec3::new(1.0, 0.7, 0.75));
    for (authored, expected) in [(from, to), (from * blush, to * blush), (Vec3::splat(0.9), Vec3::splat(0.9))] {
        let mut card = flat(authored.extend(1.0));
        card.albedo.dye = Some(Dye::Skin { from, to, spare_clothes: true });
        assert_near(seen([wall().part(card)]), expected);
    }
}

fn measure(pass: Pass, class: Class) -> Measure {
    Measure { pass, class, depths_m: (0.9, 1.1), cutout: None, through: None }
}

#[test]
fn the_class_pass_holds_the_colours_of_the_legend_and_no_others() {
    let discs = Class::ALL.into_iter().zip(0..).map(|(class, at)| {
        let disc = Mesh::disc(8.3).at((at % 4 * 12 - 18) as f32, (at / 4 * 12 - 18) as f32, at as f32);
        // Blended classes are composed, and must come out as exactly.
        let alpha = if at % 2 == 0 { Alpha::Opaque } else { Alpha::Layer { queue: at, slack_m: 0.0 } };
        formed(disc.part(measure(Pass::Class, class)), |form| (form.class, form.alpha) = (class, alpha))
    });
    let found: std::collections::BTreeSet<_> =
        draw(Scene { smooth: false, ..scene(60, discs) }).pixels.into_iter().collect();
    let legend = Class::ALL.map(Class::color).map(|[red, green, blue]| [red, green, blue, 255]);
    assert_eq!(found, legend.into_iter().chain([[0; 4]]).collect());
    assert_eq!(found.len(), Class::ALL.len() + 1, "two classes share a colour");
}

#[test]
fn the_normal_and_depth_passes_hold_plain_values() {
    let tilted = wall().with(|vertex| vertex.normal = Vec3::new(0.6, 0.0, 0.8));
    assert!(gap(seen([tilted.part(measure(Pass::Normal, Class::Cloth))]), [204, 128, 230, 255]) <= 1);
    assert_eq!(seen([wall().at(0.0, 0.0, 60.0).part(measure(Pass::Depth, Class::Cloth))]), [204, 204, 204, 255]);
}
