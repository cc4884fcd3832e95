//! Parts of the drawing that anime models bring with them.

use glam::{Vec3, Vec4};
use tronie_figure::base::ColorSource;
use tronie_formats::{MToon, Material, Sides};
use tronie_look::Class::{self, *};

use crate::doll::*;

fn shell() -> [Solid; 2] {
    [head(0.003), trunk(0.003)]
}

#[test]
fn an_inside_out_black_copy_is_a_hidden_hull_whatever_its_name_and_cull_mode() {
    for (name, sides) in [("Outline", Sides::Front), ("Material.004", Sides::Front), ("Material.004", Sides::Both)] {
        let base =
            Doll::dressed().with(Material { sides, ..flat(name, 0x050505) }, shell().map(Solid::inside_out)).base();
        assert_eq!(classes(&base), [Face, Cloth, Hair, Hull]);
        assert!(row(&base, name).hidden && row(&base, name).triangles.len() == 2 * head(0.0).triangles.len());
    }
}

#[test]
fn a_shell_drawn_by_its_back_faces_is_a_hull_with_or_without_that_cull_mode() {
    for sides in [Sides::Back, Sides::Front, Sides::Both] {
        let base = Doll::dressed().with(Material { sides, ..flat("m", 0) }, shell()).base();
        assert_eq!(classes(&base), [Face, Cloth, Hair, Hull], "{sides:?}");
        assert_eq!(base.materials[3].sides, sides);
    }
}

#[test]
fn a_coloured_shell_is_known_by_its_shape_alone() {
    let base = Doll::dressed().with(flat("m", 0x8a4030), shell().map(Solid::inside_out)).base();
    assert_eq!(row(&base, "m").class, Hull);
}

#[test]
fn a_shell_within_a_primitive_is_split_from_it() {
    let coat = [trunk(0.0), trunk(0.003).inside_out().swatch(1)];
    let base = Doll::new().with(textured("Coat", &[0xcc3333, 0]), coat).base();
    assert_eq!((row(&base, "Coat").class, row(&base, "Coat/hull").class), (Cloth, Hull));
    assert_eq!((row(&base, "Coat").hidden, row(&base, "Coat/hull").hidden), (false, true));
}

#[test]
fn black_clothes_linings_and_a_name_alone_are_not_hulls() {
    let coat = Solid::lathe(&[(1.4, 0.06, "Spine"), (1.25, 0.17, "Spine"), (0.9, 0.17, "Hips")], 20);
    let lining = coat.clone().moved(|point| point * Vec3::new(0.99, 1.0, 0.99)).inside_out();
    let body = coat.clone().moved(|point| point * Vec3::new(0.93, 1.0, 0.93));
    let emblem = Solid::disc(Vec3::new(0.0, 1.1, 0.18), [0.03, 0.03], "Spine");
    let doll = Doll::new().with(flat("Body", SKIN), [body]).with(flat("Coat", 0), [coat]).with(flat("m", 0), [lining]);
    assert_eq!(classes(&doll.with(flat("Outline", 0), [emblem]).base()), [Body, Cloth, Cloth, Accessory]);
}

#[test]
fn a_black_two_sided_cape_that_is_wound_inward_is_cloth() {
    let cape = Material { sides: Sides::Both, ..flat("Cape", 0) };
    assert_eq!(row(&Doll::dressed().with(cape, [trunk(0.01).inside_out()]).base(), "Cape").class, Cloth);
}

#[test]
fn a_flat_coloured_mannequin_keeps_its_colours() {
    for color in [0xe7aa38, SKIN, 0x808080, 0] {
        let doll =
            Doll::new().with(flat("Main", color), [head(0.0), trunk(0.0)]).with(flat("Joints", 0x101010), hands());
        for surface in doll.base().surfaces {
            assert_eq!((surface.class, surface.hidden, surface.color_source), (Cloth, false, ColorSource::Base));
        }
    }
}

fn with_eye_cards(gaze: &str, material: impl Fn(usize, Class) -> Material) -> Doll {
    let cards = features(gaze).into_iter().take(4).enumerate();
    cards.fold(Doll::dressed(), |doll, (at, (class, card))| doll.with(material(at, class), card.pair()))
}

#[test]
fn untextured_eye_cards_of_one_colour_are_told_apart() {
    for gaze in ["LeftEye", "Head"] {
        for names in [["eyes", "eyes.001", "eyesHL", "eyes.002"], ["a", "b", "c", "d"]] {
            for stand_in in [0xe7e7e7, 0, 0x999999] {
                let base = with_eye_cards(gaze, |at, _| flat(names[at], stand_in)).base();
                assert_eq!(classes(&base)[3..], [White, Iris, Highlight, Line], "{gaze} {names:?} {stand_in:x}");
                assert!(base.surfaces[3..].iter().all(|card| card.color_source == ColorSource::Class));
            }
        }
    }
}

#[test]
fn hl_in_a_name_is_a_glint_wherever_it_lies() {
    let centred = Solid::disc(Vec3::new(0.037, 1.55, 0.093), [0.004, 0.004], "Head");
    let doll = || with_eye_cards("Head", |at, _| flat(&format!("eyes{at}"), 0xe7e7e7));
    assert_eq!(row(&doll().with(flat("eyes_HL", 0xe7e7e7), centred.clone().pair()).base(), "eyes_HL").class, Highlight);
    assert_eq!(row(&doll().with(flat("eyes", 0xe7e7e7), centred.pair()).base(), "eyes").class, Iris, "a pupil");
}

#[test]
fn untextured_eye_cards_keep_colours_that_were_chosen() {
    let base = with_eye_cards("Head", |at, _| flat("eyes", [0xffffff, 0x2060c0, 0xffffff, 0x201010][at])).base();
    assert_eq!(classes(&base)[3..], [White, Iris, Highlight, Line]);
    assert_eq!([4, 6].map(|at| base.surfaces[at].color_source), [ColorSource::Base; 2]);
}

#[test]
fn one_material_for_all_eye_cards_is_split() {
    let cards = features("LeftEye").into_iter().take(5).flat_map(|(_, card)| card.pair());
    let base = Doll::dressed().with(flat("eyes", 0xe7e7e7), cards).base();
    for (name, class) in
        [("eyes", White), ("eyes/iris", Iris), ("eyes/highlight", Highlight), ("eyes/line", Line), ("eyes/brow", Brow)]
    {
        assert_eq!((row(&base, name).class, row(&base, name).color_source), (class, ColorSource::Class));
    }
}

fn source_of(material: Material) -> ColorSource {
    let spread = Solid { uv: glam::Vec2::splat(0.3), ..hair() };
    Doll::new().with(material, [spread]).base().surfaces[0].color_source
}

#[test]
fn emission_is_the_colour_where_the_base_gives_nothing() {
    let glowing = Material { emission: Vec3::ONE, emission_map: palette(&[0xc08040]), unlit: true, ..flat("m", 0) };
    assert_eq!(source_of(glowing.clone()), ColorSource::Emission);
    assert_eq!(source_of(Material { base_map: palette(&[0xc08040]), ..glowing.clone() }), ColorSource::Emission);
    for side in [8, 64] {
        let blank =
            Material { base_color: Vec4::ONE, base_map: picture(side, |_, _| [0, 0, 0, 255]), ..glowing.clone() };
        assert_eq!(source_of(blank), ColorSource::Emission);
    }
}

#[test]
fn hair_with_a_base_and_a_highlight_mask_keeps_its_base() {
    let streak = picture(64, |_, y| if y == 40 { [255; 4] } else { [0, 0, 0, 255] });
    let hair = Material { emission: Vec3::ONE, emission_map: streak, ..textured("Hair", &[0x604030]) };
    assert_eq!(source_of(hair.clone()), ColorSource::Base);
    let black = Material { base_color: Vec4::W, ..hair };
    assert_eq!(source_of(black.clone()), ColorSource::Base);
    assert_eq!(
        source_of(Material { emission_map: picture(8, |_, _| [0, 0, 0, 255]), base_map: None, ..black }),
        ColorSource::Base
    );
}

#[test]
fn toon_and_unlit_textures_hold_shading_and_flat_or_physical_ones_do_not() {
    let painted = |material| Doll::new().with(material, [trunk(0.0)]).base().surfaces[0].painted_shading;
    let coat = textured("Coat", &[0x336699]);
    assert!(painted(Material { unlit: true, ..coat.clone() }));
    assert!(painted(Material { mtoon: Some(MToon::default()), ..coat.clone() }));
    assert!(!painted(Material { metallic_roughness_map: palette(&[0x00ff00]), ..coat }));
    assert!(!painted(Material { unlit: true, ..flat("Coat", 0x336699) }));
}
