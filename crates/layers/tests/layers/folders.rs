use std::fs;
use std::path::Path;

use tronie_layers::{Document, Rect, Tag, code};

use crate::codes;

fn png(path: &Path, side: u32, color: [u8; 4]) {
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&color.repeat((side * side) as usize)).unwrap();
}

fn folder(manifest: Option<&str>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["face.png", "back hair.png", "前髪.PNG"] {
        png(&folder.path().join(name), 4, [200, 10, 10, 255]);
    }
    manifest.into_iter().for_each(|text| fs::write(folder.path().join("Layers.json"), text).unwrap());
    folder
}

fn names(document: &Document) -> Vec<&str> {
    document.layers.iter().map(|layer| &*layer.name).collect()
}

#[test]
fn comfy_layers_are_sorted_by_depth_and_a_nan_scrambles_nothing() {
    let folder = folder(Some(
        "\u{feff}{\"width\": 32, \"height\": 32, \"layers\": [\r\n\
         {\"name\": \"front hair\", \"filename\": \"前髪.png\", \"left\": 3, \"top\": 5, \"right\": 7, \"bottom\": 9, \"depth_median\": 0.1},\
         {\"name\": \"face NaN\", \"filename\": \"face.png\", \"depth_median\": NaN},\
         {\"name\": \"back hair\", \"filename\": \"back hair.png\", \"depth_median\": 0.9}]}",
    ));
    let document = Document::open(folder.path()).unwrap();
    assert_eq!(names(&document), ["back hair", "face NaN", "front hair"]);
    assert_eq!((document.width, document.layers[2].rect()), (32, Rect::at(3, 5, 4, 4)));
    assert_eq!(document.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(), [code::LAYER_DEPTH]);
    assert_eq!(document.files.len(), 4);
}

#[test]
fn a_bare_list_keeps_its_order_and_its_canvas_holds_every_layer() {
    let folder = folder(Some(r#"[{"filename": "face.png", "x": 10, "y": 2}, {"filename": "back hair.png"}]"#));
    let document = Document::open(folder.path()).unwrap();
    assert_eq!((names(&document), document.width, document.height), (vec!["face", "back hair"], 14, 6));
}

#[test]
fn pictures_alone_take_the_usual_order_and_must_be_of_one_size() {
    let folder = folder(None);
    png(&folder.path().join("face_depth.png"), 4, [51, 51, 51, 255]);
    let document = Document::open(folder.path()).unwrap();
    assert_eq!((names(&document), document.layers[1].depth), (vec!["back hair", "face", "前髪"], Some(0.2)));
    png(&folder.path().join("nose.png"), 2, [0; 4]);
    assert_eq!(codes(&Document::open(folder.path()).unwrap_err()), [code::LAYERS_MANIFEST]);
}

#[test]
fn every_missing_or_misfit_picture_is_named() {
    let folder = folder(Some(
        r#"[{"filename": "a.png"}, {"filename": "b.png"}, {"filename": "face.png", "width": 9, "height": 9}]"#,
    ));
    let refusal = Document::open(folder.path()).unwrap_err();
    assert_eq!(codes(&refusal), [code::FILE_UNREADABLE, code::FILE_UNREADABLE, code::LAYERS_MANIFEST]);
    assert!(refusal.problems[1].object.ends_with("b.png"));
}

#[test]
fn a_manifest_that_says_nothing_usable_is_refused() {
    for text in ["", "{}", "[]", "[1]", r#"[{"filename": "face.png", "x": NaN}]"#, "[\"\\"] {
        assert_eq!(codes(&Document::open(folder(Some(text)).path()).unwrap_err()), [code::LAYERS_MANIFEST], "{text}");
    }
    let huge = folder(Some(r#"{"width": 90000, "height": 9, "layers": []}"#));
    assert_eq!(codes(&Document::open(huge.path()).unwrap_err()), [code::TOO_LARGE]);
}

#[test]
fn see_throughs_own_folder_is_placed_by_its_info_and_its_short_tags_are_known() {
    let folder = folder(None);
    png(&folder.path().join("eyel.png"), 2, [0, 0, 0, 255]);
    let info = r#"{"frame_size": [20, 30], "parts": {
        "eyel": {"xyxy": [9, 6, 11, 8], "depth_median": 0.2, "tag": "eyel"},
        "face": {"xyxy": [7, 5, 11, 9], "depth_median": 0.4, "tag": "face", "part_id": 0}}}"#;
    fs::write(folder.path().join("info.json"), info).unwrap();
    let document = Document::open(folder.path()).unwrap();
    assert_eq!((names(&document), document.width, document.height), (vec!["face", "eyel"], 30, 20));
    assert_eq!((document.layers[1].rect(), Tag::of("eyel")), (Rect::at(9, 6, 2, 2), Tag::of("eye-l")));
    let written: serde_json::Value = serde_json::from_str(&document.depths_json()).unwrap();
    assert_eq!(written["parts"]["eyel"], serde_json::from_str::<serde_json::Value>(info).unwrap()["parts"]["eyel"]);
}
