use std::ops::Range;

use tronie::Picture;

use crate::desk::{Desk, column, coverage, rows};

fn stage(desk: &Desk, keys: &str) {
    desk.write("s.toml", format!("kind = 'scene'\n{keys}"));
}

/// The number of rows in which some columns are opaque.
fn height(picture: &Picture, columns: Range<u32>) -> f32 {
    (0..picture.height).filter(|y| columns.clone().any(|x| picture.pixel(x, *y)[3] > 250)).count() as f32
}

#[test]
fn figures_stand_where_they_are_put_at_true_scale_over_their_shadows() {
    let desk = Desk::new();
    for (name, height) in [("tall", 2.0), ("short", 1.2)] {
        desk.write(&format!("{name}.toml"), format!("base = 'youth'\nbody.height = {height}\nhair.style = 'bald'"));
    }
    let cast = "cast = [{ character = 'tall.toml', at = [0.7, 0] }, { character = 'short.toml', at = [-0.7, 0] }]";
    let [bare, shaded, turf] = ["none", "shadow", "grass"].map(|ground| {
        stage(&desk, &format!("ground = '{ground}'\npitch = 10\n{cast}"));
        desk.drawn("s.toml")
    });
    let ratio = height(&bare, 48..96) / height(&bare, 0..48);
    assert!((ratio - 2.0 / 1.2).abs() < 0.12, "{ratio}");
    let seen = |picture: &Picture| picture.pixels.iter().filter(|pixel| pixel[3] > 8).count();
    assert!(seen(&shaded) > seen(&bare) + 20);
    assert!(turf.pixels.iter().filter(|[r, g, b, a]| *a == 255 && g > r && g > b).count() > 100);
}

#[test]
fn a_clip_waits_for_its_start() {
    let desk = Desk::new();
    stage(&desk, "background = ['#fff']\ncast = [{ character = 'youth', clip = 'fall', start = 1 }]");
    let [first, waiting, fallen] = [0.0, 0.9, 2.5].map(|time| desk.drawn(&format!("s.toml --time {time}")));
    assert!(first.pixels == waiting.pixels && first.pixels != fallen.pixels);
    assert!(coverage(&first) > 0.99);
}

#[test]
fn faces_are_drawn_in_rows_with_helmets_on_and_off() {
    let desk = Desk::new();
    stage(&desk, "columns = 1\ncast = [{ character = 'knight' }, { character = 'knight', headgear = false }]");
    let classes = desk.drawn("s.toml --frame face --pass class");
    let steel = |rows: &[[u8; 4]]| rows.iter().filter(|pixel| pixel[..3] == tronie::Class::Steel.color()).count();
    let (on, off) = classes.pixels.split_at(classes.pixels.len() / 2);
    assert!(steel(on) > steel(off) + 200, "{} {}", steel(on), steel(off));
    assert_eq!(column(rows(&desk.json("inspect s.toml")["cast"]), "name"), ["knight"; 2]);
}

#[test]
fn puppets_export_as_one_spine_skeleton() {
    let desk = Desk::new();
    stage(&desk, "cast = [{ character = 'puppet' }, { character = 'puppet' }]");
    desk.json("export s.toml --to spine -o out");
    let skeleton: serde_json::Value = serde_json::from_slice(&desk.read("out/skeleton.json")).unwrap();
    assert!(["idle", "puppet_1/idle", "puppet_2/idle"].iter().all(|name| skeleton["animations"][name].is_object()));
}

#[test]
fn faulty_scenes_are_refused() {
    let desk = Desk::new();
    for (keys, codes) in [
        ("", &["usage"][..]),
        ("cast = [{ character = 's.toml' }, { character = 'nobody' }]", &["character-value", "character-unknown"]),
        ("cast = [{ character = 'youth', clip = 'wlak' }]", &["clip-unknown"]),
        ("grond = 'grass'", &["character-key"]),
    ] {
        stage(&desk, keys);
        desk.refused("draw s.toml -o s.png", codes);
    }
}

#[test]
fn a_fault_in_the_cast_names_its_key() {
    let desk = Desk::new();
    for (keys, ends) in [
        ("character = 'youth'\nfasing = 3\nat = 'left'", &["6: cast[2].fasing", "7: cast[2].at"][..]),
        ("facing = 3", &["cast[2].character"]),
        ("character = 'youth'\nclip = 'wlak'", &["cast[2].clip"]),
        ("character = 'youth'\nexpression = 'smugg'", &["cast[2].expression"]),
        ("character = 'goblin'\nteam = 'bleu'", &["cast[2].team"]),
        ("character = 'youth'\nstance.pose = 'haed 0 0 0'", &["cast[2].stance"]),
    ] {
        stage(&desk, &format!("[[cast]]\ncharacter = 'youth'\n[[cast]]\n{keys}"));
        let answer = desk.answer("draw s.toml -o s.png", 2);
        let objects = column(rows(&answer["problems"]), "object");
        assert!(ends.iter().all(|end| objects.iter().any(|object| object.contains(end))), "{objects:?}");
    }
}

#[test]
fn a_hazy_ground_has_no_edge_and_scenery_breaks_up_the_sky() {
    let desk = Desk::new();
    stage(&desk, "ground = 'grass'\nhaze_m = 4\ncast = [{ character = 'youth' }]");
    let bare = desk.drawn("s.toml");
    assert!((0..bare.width).all(|x| bare.pixel(x, bare.height - 1)[3] == 255) && bare.pixel(0, 0)[3] == 0);
    let [plain, clouds, mountains] = ["", "'clouds'", "'mountains'"].map(|scenery| {
        let sky = format!("ground = 'none'\nbackground = ['#235', '#fda']\nscenery = [{scenery}]");
        stage(&desk, &format!("{sky}\ncast = [{{ character = 'youth' }}]"));
        desk.drawn("s.toml").pixels
    });
    // Clouds are overhead, and mountains on the horizon.
    let (top, middle) = (..plain.len() / 4, plain.len() / 2..plain.len() * 6 / 10);
    assert!(clouds[top] != plain[top] && mountains[top] == plain[top] && mountains[middle.clone()] != plain[middle]);
}
