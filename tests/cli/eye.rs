//! Eyes and their data sets.

use std::collections::HashSet;

use crate::desk::{Desk, rows};

#[test]
fn a_new_eye_passes_its_checks_and_inspect_gives_the_colours_of_its_class_pass() {
    let desk = Desk::new();
    desk.json("new eye mine");
    assert_eq!(rows(&desk.json("check mine.toml")["checks"]).len(), 8);
    let inspection = desk.json("inspect mine.toml");
    assert_eq!((inspection["kind"].as_str(), inspection["identity"]["lid"].as_str()), (Some("eye"), Some("double")));
    let legend: HashSet<_> =
        inspection["classes"].as_object().unwrap().values().map(|color| color.as_str().unwrap().to_owned()).collect();
    let classes = desk.drawn("mine.toml --pass class --size 300x300");
    assert_eq!(
        classes.pixels.iter().map(|[r, g, b, _]| format!("#{r:02x}{g:02x}{b:02x}")).collect::<HashSet<_>>(),
        legend
    );
}

#[test]
fn a_sheet_shows_the_eras_as_draw_does_and_a_clip_shuts_the_lid() {
    let desk = Desk::new();
    assert_eq!(rows(&desk.json("sheet eye --era all --yaw 0 --tile 64 --tiles t")["tiles"]).len(), 10);
    assert!(desk.picture("t/eye/1981_0.png") == desk.drawn("eye --era 1981 --size 64"));
    let shows_white = |time_s| {
        desk.drawn(&format!("eye --clip blink --time {time_s} --pass class --size 64"))
            .pixels
            .contains(&[0xf4, 0xf4, 0xf4, 255])
    };
    assert_eq!([shows_white(0.0), shows_white(0.39)], [true, false]);
}

#[test]
fn what_an_eye_cannot_be_or_do_is_refused() {
    let desk = Desk::new();
    desk.write("bad.toml", "kind = 'eye'\nlid = 'hoded'\n[skin]\nmonk = 11\n[iris]\ncolour = '#123456'\n");
    desk.refused("draw bad.toml -o a.png", &["character-value", "character-value", "character-key"]);
    desk.refused("draw eye -o a.png --era 1980 --scale 0", &["usage", "usage"]);
    desk.refused("draw eye -o a.png --clip walk", &["clip-unknown"]);
    desk.refused("export eye -o a.glb", &["usage"]);
    desk.refused("dataset -o set --count 0 --shard 4/4 --size 8x9000", &["usage"; 4]);
    assert_eq!(desk.files(), ["bad.toml"]);
}

#[test]
fn margins_are_laid_over_a_photograph_at_its_own_scale() {
    let desk = Desk::new();
    desk.json("draw eye -o photo.png --size 400x260 --scale 11");
    let report = desk.json("draw eye --against photo.png -o traced.png");
    assert!((report["pixels_per_mm"].as_f64().unwrap() - 11.0).abs() < 0.5, "{report}");
    assert!(
        desk.picture("traced.png").pixels.iter().filter(|[red, _, blue, _]| *red < 120 && *blue > 200).count() > 200
    );
    desk.refused("draw eye --against photo.png -o photo.png --iris 500,9,90", &["overwrites-input", "usage"]);
}

#[test]
fn shards_add_up_to_the_whole_set_and_a_stopped_run_goes_on() {
    let (desk, set) = (Desk::new(), "--count 5 --per-person 3 --seed 9 --size 96x64");
    desk.json(&format!("dataset -o whole {set} --threads 1"));
    desk.json(&format!("dataset -o parts {set} --shard 1/2"));
    desk.json(&format!("dataset -o parts {set} --shard 0/2"));
    std::fs::rename(desk.path("parts/4.json"), desk.path("parts/4.json.part")).unwrap();
    let resumed = desk.json(&format!("dataset -o parts {set}"));
    assert_eq!((resumed["written"].as_u64(), resumed["kept"].as_u64()), (Some(1), Some(4)));
    let contents = |folder: &str| -> Vec<_> {
        desk.files().iter().filter_map(|name| Some((name.strip_prefix(folder)?.to_owned(), desk.read(name)))).collect()
    };
    assert!(contents("whole").len() == 21 && contents("whole") == contents("parts"));

    let labels: serde_json::Value = serde_json::from_slice(&desk.read("whole/1.json")).unwrap();
    assert_eq!(["interior_margin_2d", "caruncle_2d", "iris_2d"].map(|key| rows(&labels[key]).len()), [16, 7, 32]);
    let numbers = |text: &serde_json::Value| -> Vec<f64> {
        text.as_str().unwrap().trim_matches(['(', ')']).split(", ").map(|number| number.parse().unwrap()).collect()
    };
    let (look, top) = (numbers(&labels["eye_details"]["look_vec"]), numbers(&labels["interior_margin_2d"][4]));
    assert!(look[2] < -0.5 && look[3] == 0.0 && top[1] > numbers(&labels["interior_margin_2d"][12])[1]);

    desk.refused("dataset -o parts --count 5 --seed 10", &["dataset-mixed"]);
    desk.write("other/1.jpg", "someone's picture");
    desk.refused("dataset -o other --count 1", &["dataset-mixed"]);
}
