//! Names, and what is left when they say nothing.

use std::collections::BTreeMap;

use glam::Vec3;
use tronie_figure::base::Base;
use tronie_formats::{AlphaMode, Material};
use tronie_look::Class::{self, *};

use crate::doll::*;
use tronie_figure::code;

#[test]
fn english_and_japanese_names_give_classes() {
    let spot = Solid::disc(Vec3::new(0.04, 1.55, 0.1), [0.01, 0.01], "Head");
    for (class, names) in [
        (Hair, "HAIR,hair_gold,Hair Highlight,前髪,金髪,N00_000_00_HairBack_00_HAIR (Instance)"),
        (Brow, "FaceBrow,eyebrows,眉毛"),
        (Line, "Eyelashes,eye_outline,まつげ"),
        (Iris, "eye_iris.001,瞳"),
        (White, "eye_L_white,Sclera,白目"),
        (Highlight, "EyeHighlight,eyesHL,ハイライト"),
        (Mouth, "Teeth,舌"),
        (Shadow, "face_shadow,髪影"),
        (Cloth, "brown skirt,靴下,Ｓｈｉｒｔ"),
        (Leather, "leather_armor,Boots,靴"),
        (Steel, "belt_buckle,鎧"),
        (Gold, "gold ring,真鍮"),
        (Accessory, "HairRibbon,Glasses,髪飾り"),
    ] {
        for name in names.split(',') {
            let base = Doll::dressed().with(flat(name, 0x808080), spot.clone().pair()).base();
            assert_eq!(base.surfaces[3].class, class, "{name}");
        }
    }
}

#[test]
fn a_name_gives_way_where_its_place_contradicts_it() {
    assert_eq!(row(&Doll::dressed().with(flat("袖口", 0x808080), hands()).base(), "袖口").class, Cloth);
    assert_eq!(row(&Doll::dressed().with(flat("Iris_dress", 0x808080), hands()).base(), "Iris_dress").class, Cloth);
}

#[test]
fn a_mesh_name_speaks_for_a_nameless_material() {
    let mut doll = Doll::new().with(flat("", 0x808080), [trunk(0.0)]);
    doll.model.meshes[0].name = "Armor".to_owned();
    assert_eq!(row(&doll.base(), "material 0").class, Steel);
}

const COLORS: [u32; 8] = [SKIN, 0x503080, 0x208050, 0xffffff, 0x2060c0, 0x181010, 0xa03040, 0x402810];

/// Every part of a character, with its class and its swatch in `COLORS`.
fn character() -> Vec<(Class, Vec<Solid>)> {
    let mut parts = vec![
        (Face, vec![head(0.0)]),
        (Body, hands()),
        (Hair, vec![hair().swatch(1)]),
        (Cloth, vec![trunk(0.0).swatch(2)]),
    ];
    let swatches = features("LeftEye").into_iter().zip([3, 4, 3, 5, 1, 6]);
    parts.extend(swatches.map(|((class, card), swatch)| (class, both(class, card.swatch(swatch)))));
    parts
}

#[test]
fn a_character_with_no_names_is_classed_in_any_skin_tone() {
    for skin in [SKIN, 0xc68a5c, 0x5a3825, 0x7fb58a] {
        let mut colors = COLORS;
        colors[0] = skin;
        let doll =
            character().into_iter().fold(Doll::new(), |doll, (_, solids)| doll.with(textured("", &colors), solids));
        let base = doll.with(flat("", 0x402810), shoes()).base();
        let expected: Vec<Class> = character().into_iter().map(|part| part.0).chain([Leather]).collect();
        assert_eq!(classes(&base), expected, "{skin:x}");
    }
}

#[test]
fn a_character_on_one_palette_is_split_into_all_its_classes() {
    let mut expected: BTreeMap<Class, usize> = character()
        .iter()
        .map(|(class, solids)| (*class, solids.iter().map(|solid| solid.triangles.len()).sum()))
        .collect();
    *expected.get_mut(&Cloth).unwrap() += 2 * shoes()[0].triangles.len();
    for name in ["Material", "Body", "hero_skin", "girl_in_armor"] {
        let solids =
            character().into_iter().flat_map(|part| part.1).chain(shoes().into_iter().map(|shoe| shoe.swatch(7)));
        let lids = |place: Vec3| {
            (place.z > 0.0915 && place.x.abs() > 0.01 && place.y > 1.55 && place.y < 1.57).then_some(Vec3::NEG_Y * 0.02)
        };
        let base = Doll::new().with(textured(name, &COLORS), solids).with_shape("blink", lids).base();
        assert_eq!(census(&base), expected, "{name}");
        assert!(!row(&base, &format!("{name}/hair")).painted_shading, "a palette holds no shading");
        let line = &row(&base, &format!("{name}/line")).vertices;
        let moved = &base.shapes[0].morph.vertices;
        assert!(!moved.is_empty() && moved.iter().all(|&vertex| line.contains(&(vertex as usize))));
    }
}

#[test]
fn head_and_body_in_one_sheet_of_skin_are_cut_at_the_neck() {
    let head = [(1.68, 0.0), (1.65, 0.07), (1.56, 0.09), (1.47, 0.06), (1.44, 0.04)].map(|(y, r)| (y, r, "Head"));
    let body = [(1.41, 0.04), (1.36, 0.15), (0.9, 0.15), (0.85, 0.0)].map(|(y, r)| (y, r, "Spine"));
    let sheet = Solid::lathe(&[&head[..], &body].concat(), 16);
    let base = Doll::new().with(flat("Skin", SKIN), [sheet]).with_shape("fat", |place| Some(place.with_y(0.0))).base();
    let (face, body) = (row(&base, "Skin/face"), row(&base, "Skin"));
    assert_eq!((face.class, body.class), (Face, Body));
    assert!(face.vertices.clone().all(|vertex| base.vertices.positions[vertex].y > 1.4));
    assert!(body.vertices.clone().all(|vertex| base.vertices.positions[vertex].y < 1.45));
    assert_eq!(base.shapes[0].morph.vertices.len(), base.vertices.positions.len(), "both sides of the cut move");
}

#[test]
fn a_dress_in_the_colour_of_skin_is_cloth_and_a_blush_card_a_shadow() {
    let dress = Solid::lathe(&[(1.2, 0.17, "Spine"), (0.6, 0.3, "Hips")], 16);
    let blush = Solid::disc(Vec3::new(0.05, 1.517, 0.08), [0.016, 0.009], "Head").pair();
    let pink =
        Material { alpha: AlphaMode::Blend, base_color: glam::Vec4::new(1.0, 0.2, 0.3, 0.3), ..flat("blushing", 0) };
    let doll = features("LeftEye")
        .into_iter()
        .fold(Doll::new(), |doll, (class, card)| doll.with(flat("", 0xe7e7e7), both(class, card)));
    let doll = doll.with(flat("a", SKIN), [head(0.0)]).with(flat("b", SKIN), [trunk(0.0)]);
    let base =
        doll.with(Material { sides: tronie_formats::Sides::Both, ..flat("c", SKIN) }, [dress]).with(pink, blush).base();
    assert_eq!(classes(&base)[6..], [Face, Body, Cloth, Shadow]);
}

#[test]
fn metal_needs_more_than_the_default_factor() {
    let class = |material| Doll::new().with(material, [trunk(0.0)]).base().surfaces[0].class;
    let metal = |rgb, roughness| Material { metallic: 1.0, roughness, ..flat("m", rgb) };
    assert_eq!(class(metal(0xc0c0c8, 1.0)), Cloth);
    assert_eq!(class(metal(0xc0c0c8, 0.3)), Steel);
    assert_eq!(class(metal(0xe6b820, 0.3)), Gold);
    assert_eq!(class(Material { metallic_roughness_map: palette(&[0x0040ff]), ..metal(0xc0c0c8, 1.0) }), Steel);
    assert_eq!(class(Material { metallic_roughness_map: palette(&[0x00ff00]), ..metal(0xc0c0c8, 1.0) }), Cloth);
}

#[test]
fn a_texture_is_decoded_only_when_names_leave_doubt() {
    let doll = |name| Doll::dressed().with(Material { base_map: undecodable(), ..flat(name, 0xffffff) }, hands());
    assert_eq!(doll("Gloves").base().surfaces[3].class, Leather);
    let refusal = Base::new(doll("m").model, &BTreeMap::new()).unwrap_err();
    assert_eq!(refusal.problems.iter().map(|problem| problem.code).collect::<Vec<_>>(), [code::IMAGE_UNREADABLE]);
}
