//! Editing character files, and keeping characters loaded, through the library.

use serde_json::{Value, json};
use tronie::{Change, Character, CharacterFile, Shelf, Shot, code};

use crate::desk::Desk;

fn open(desk: &Desk, name: &str) -> CharacterFile {
    CharacterFile::open(desk.path(name), desk.path("")).unwrap()
}

fn edited(text: &str, changes: &[(&str, Value)]) -> String {
    let desk = Desk::new();
    desk.write("a.toml", text);
    let mut file = open(&desk, "a.toml");
    file.apply(&changes.iter().map(|(key, value)| Change::new(key, value.clone())).collect::<Vec<_>>()).unwrap();
    file.text().to_owned()
}

#[test]
fn a_value_goes_where_a_person_would_write_it() {
    for (before, key, value, after) in [
        (
            "[Colors] # a\nHair  =  'red'   # b\n",
            "colors.hair",
            json!("teal"),
            "[Colors] # a\nHair  =  \"teal\"   # b\n",
        ),
        ("body = { fat = 1 } # a\n", "body.age", json!(0.5), "body = { fat = 1, age = 0.5 } # a\n"),
        (
            "outfit.wear = []\nbase = 'a'\n",
            "outfit.team",
            json!("red"),
            "outfit.wear = []\noutfit.team = \"red\"\nbase = 'a'\n",
        ),
        ("base = 'a'", "look.ink.weight", json!(2), "base = 'a'\n\n[look]\nink.weight = 2\n"),
        (
            "[look.hair]\nsoftness = 1\n",
            "look.hair",
            json!({"highlight": 0}),
            "[look.hair]\nsoftness = 1\nhighlight = 0\n",
        ),
        ("[surfaces]\n", "surfaces.\"顔.1\".hidden", json!(true), "[surfaces]\n\"顔.1\".hidden = true\n"),
        ("kind = 'scene'\n[[cast]]\nstart = 1\n", "cast.0.start", json!(2), "kind = 'scene'\n[[cast]]\nstart = 2\n"),
    ] {
        assert_eq!(edited(before, &[(key, value)]), after);
    }
}

#[test]
fn a_key_that_is_removed_leaves_its_comments() {
    let text = "base = 'a'\n[face]\n# why\njaw = 1 # note\nchin = 1\n[body]\nfat = 1\n";
    let gone = [("face.jaw", Value::Null), ("body.fat", Value::Null), ("look.ink.weight", Value::Null)];
    assert_eq!(edited(text, &gone), "base = 'a'\n[face]\n# why\n# note\nchin = 1\n");
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_endings() {
    let desk = Desk::new();
    let utf16: fn(&str) -> Vec<u8> = |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encoded in [utf16, |text| text.into()] {
        desk.write("a.toml", encoded("\u{feff}# 髪\r\n[face]\r\njaw = 1\r\n"));
        let mut file = open(&desk, "a.toml");
        file.apply(&[Change::new("face.chin", 1)]).and_then(|()| file.save()).unwrap();
        assert_eq!(desk.read("a.toml"), encoded("\u{feff}# 髪\r\n[face]\r\njaw = 1\r\nchin = 1\r\n"));
    }
}

#[test]
fn a_change_on_disk_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("a.toml", "[face]\njaw = 0\n");
    let mut file = open(&desk, "a.toml");
    file.apply(&[Change::new("face.jaw", 1), Change::new("face.chin", 1)]).unwrap();
    desk.write("a.toml", "[face]\njaw = -\n");
    assert_eq!(file.reload().unwrap_err().problems[0].code, code::CHARACTER_SYNTAX);
    desk.write("a.toml", "[face]\nJaw = -1 # theirs\n");
    assert_eq!(file.save().unwrap_err().problems[0].code, code::FILE_CHANGED);
    assert_eq!(desk.files(), ["a.toml"]);

    assert_eq!(file.reload().unwrap(), Some(vec![Change::new("face.jaw", 1)]));
    file.save().unwrap();
    assert_eq!(desk.read("a.toml"), b"[face]\nJaw = -1 # theirs\nchin = 1\n");
}

#[test]
fn wrong_keys_are_all_listed_and_change_nothing() {
    let mut file = CharacterFile::open("youth", "").unwrap();
    let changes = [("face.jaw", json!(1)), ("face.jwa", json!(1)), ("outfit.wear.3", json!("cape"))];
    let refusal = file.apply(&changes.map(|(key, value)| Change::new(key, value))).unwrap_err();
    assert_eq!(
        Vec::from_iter(refusal.problems.iter().map(|each| each.code)),
        [code::CHARACTER_KEY, code::EDIT_REFUSED]
    );
    assert_eq!(file.text(), "version = 1\nbase = \"youth\"\n");
}

#[test]
fn a_model_or_a_stock_name_gets_a_new_file_under_a_free_name() {
    let desk = Desk::new();
    desk.json("export youth -o art/hero.vrm");
    desk.write("art/hero.toml", "# somebody's");
    let model = desk.read("art/hero.vrm");
    open(&desk, "art/hero.vrm").save().unwrap();
    assert_eq!(desk.read("art/hero-2.toml"), b"version = 1\nbase = \"hero.vrm\"\n");
    assert!(desk.read("art/hero.vrm") == model && desk.read("art/hero.toml") == b"# somebody's");

    let mut file = CharacterFile::open("Knight", desk.path("")).unwrap();
    assert_eq!((file.path(), file.text()), (&*desk.path("knight.toml"), "version = 1\nextends = \"knight\"\n"));
    desk.write("knight.toml", "# came meanwhile");
    assert_eq!(file.save().unwrap_err().problems[0].code, code::OVERWRITES_INPUT);
}

#[test]
fn a_kept_character_is_built_again_only_when_its_base_changes() {
    let (desk, shelf) = (Desk::new(), Shelf::default());
    desk.json("export youth -o base.vrm");
    desk.write("a.toml", "base = 'base.vrm'\nclips.mine = 'walk'");
    let kept = || shelf.open(desk.path("a.toml"), &[]).unwrap();
    let drawn = |it: &Character| it.draw(&Default::default(), &Shot { width: 48, height: 48, ..Shot::default() });
    // A clip's name is a slice of what is built, so it is in one place only if that is shared.
    let place = |it: &Character| it.clip_names().last().unwrap().as_ptr();
    let first = kept();
    assert_eq!(place(&first), place(&kept()));
    desk.json("export woman -o base.vrm");
    assert!(drawn(&kept()) != drawn(&first));
}
