use tronie_layers::Role::{self, *};
use tronie_layers::{Side, Tag};

#[test]
fn every_tag_reads_as_itself_in_any_case() {
    for &role in Role::ALL.iter().filter(|&&role| role != Unknown) {
        for name in [role.to_string(), role.tag().to_uppercase(), role.tag().replace(' ', "_")] {
            assert_eq!(Tag::of(&name).role, Some(role), "{name}");
        }
    }
}

#[test]
fn artists_names_are_understood() {
    let (right, left) = (Some(Side::Right), Some(Side::Left));
    for (name, role, side) in [
        ("Hair_Back 2", BackHair, None),
        ("EyeWhiteL", Eyewhite, left),
        ("Right Forearm", Handwear, right),
        ("Princess Dress", Topwear, None),
        ("hair ribbon", Headwear, None),
        ("eyes closed", EyeClose, None),
        ("mouth_close", Mouth, None),
        ("ＦＡＣＥ", Face, None),
        ("*前髪", FrontHair, None),
        ("後ろ髪", BackHair, None),
        ("左白目", Eyewhite, left),
        ("まつ毛（右）", Eyelash, right),
        ("目閉じ", EyeClose, None),
        ("口_開", MouthOpen, None),
        ("髪飾り", Headwear, None),
        ("靴下", Legwear, None),
        ("ﾒｶﾞﾈ", Eyewear, None),
    ] {
        let tag = Tag::of(name);
        assert_eq!((tag.role, tag.side), (Some(role), side), "{name}");
    }
}

#[test]
fn a_name_that_only_holds_the_letters_of_a_part_says_nothing() {
    for name in ["Layer 12", "charm", "pearl", "detail", "hair shadow", "author:hat", "レイヤー1", ""] {
        assert_eq!(Tag::of(name).role, None, "{name}");
    }
}

#[test]
fn a_group_says_what_its_layers_do_not() {
    let inside = |layer, group| Tag::of(layer).inside(Tag::of(group));
    assert_eq!(inside("closed", "Left eye").role, Some(EyeClose));
    assert_eq!(inside("closed", "Left eye").side, Some(Side::Left));
    assert_eq!(inside("back", "Hair").role, Some(BackHair));
    assert_eq!(inside("nose", "Head").role, Some(Nose));
}
