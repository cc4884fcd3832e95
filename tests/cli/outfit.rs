use serde_json::Value;
use tronie::Picture;

use crate::desk::{Desk, column, number, rows};

const CAST: [&str; 11] =
    ["soldier", "recruit", "veteran", "knight", "archer", "mage", "cleric", "thief", "berserker", "goblin", "orc"];

fn dress(desk: &Desk, table: &str) {
    desk.write("a.toml", format!("base = 'youth'\n[outfit]\n{table}"));
}

fn green(picture: &Picture) -> usize {
    picture.pixels.iter().filter(|[r, g, b, a]| *a == 255 && g / 2 > *r.max(b)).count()
}

fn triangles_of(inspection: &Value, start: &str) -> u32 {
    let named = rows(&inspection["surfaces"]).iter().filter(|row| row["name"].as_str().unwrap().starts_with(start));
    named.map(|row| number(&row["triangles"])).sum()
}

#[test]
fn the_cast_is_listed_and_within_its_triangles() {
    let desk = Desk::new();
    let catalogue = desk.json("inspect");
    for name in CAST {
        assert!(column(rows(&catalogue["stock"]), "name").contains(&name));
        assert!(triangles_of(&desk.json(&format!("inspect {name}")), "") <= 40_000, "{name}");
    }
}

#[test]
fn every_stock_piece_can_be_worn() {
    let desk = Desk::new();
    let catalogue = desk.json("inspect");
    let pieces =
        rows(&catalogue["pieces"]).iter().map(|name| name.as_str().unwrap()).filter(|name| !name.ends_with("_kit"));
    for some in pieces.collect::<Vec<_>>().chunks(8) {
        // Later pieces may hide earlier ones, so each is only asked not to be refused, and the last to be seen.
        dress(&desk, &format!("wear = {some:?}"));
        assert!(triangles_of(&desk.json("inspect a.toml"), some[some.len() - 1]) > 0, "{some:?}");
    }
}

#[test]
fn a_copy_of_a_stock_file_draws_as_the_stock_one() {
    let desk = Desk::new();
    desk.write("copy.toml", desk.text("show Goblin"));
    desk.write("heir.toml", "extends = 'goblin'");
    let stock = desk.drawn("goblin");
    assert!(desk.drawn("copy.toml") == stock && desk.drawn("heir.toml") == stock);

    dress(&desk, "wear = ['tunic']");
    let stock = desk.drawn("a.toml");
    desk.write("kit/上着.toml", format!("\u{feff}{}", desk.text("show tunic").replace('\n', "\r\n")));
    desk.write("kit/base.toml", "base = 'youth'\noutfit.wear = ['上着.toml']");
    desk.write("b.toml", "extends = 'kit/base.toml'");
    assert!(desk.drawn("b.toml") == stock);
    desk.refused("show tunik", &["usage"]);
}

#[test]
fn covered_skin_and_hair_are_dropped_and_clothes_only_if_asked() {
    let desk = Desk::new();
    let counts = |table: &str| {
        dress(&desk, &format!("triangles = 100000\n{table}"));
        let inspection = desk.json("inspect a.toml");
        ["Body", "Cloth", "Hair", "kettle_helm"].map(|name| triangles_of(&inspection, name))
    };
    let [skin, clothes, hair, _] = counts("");
    let caped = counts("wear = ['cape']");
    assert!(caped[0] > skin * 8 / 10 && caped[1..3] == [clothes, hair], "{caped:?}");
    let kit = counts("wear = ['soldier_kit']");
    assert!(kit[0] < skin / 10 && kit[1] == 0 && kit[2] < hair * 2 / 3 && kit[3] > 0, "{kit:?}");
    for off in ["headgear = false", "remove = ['Kettle Helm']"] {
        assert_eq!(counts(&format!("wear = ['soldier_kit']\n{off}"))[2..], [hair, 0]);
    }
}

#[test]
fn the_team_colour_and_a_design_are_painted() {
    let desk = Desk::new();
    desk.write("flag.toml", "[[part]]\nlevels = [2, 5]\nemblem = { at = [0, 3.5], size_mm = 200 }");
    desk.write(
        "disc.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='#0f0'/></svg>",
    );
    tronie::save_png(&Picture::filled(900, 900, [0, 255, 0, 255]), desk.path("square.png")).unwrap();
    let seen = |line: &str| {
        dress(&desk, &format!("wear = ['flag.toml']\n{line}"));
        green(&desk.drawn("a.toml"))
    };
    let [plain, disc, square, team] =
        ["", "emblem = 'disc.svg'", "emblem = 'square.png'", "team = '#00ff00'"].map(seen);
    assert!(plain == 0 && disc > 30 && square > disc && team > square, "{plain} {disc} {square} {team}");
    dress(&desk, "wear = ['flag.toml']\nemblem = 'square.png'");
    desk.refused("draw a.toml -o square.png", &["overwrites-input"]);
}

#[test]
fn every_fault_in_a_piece_is_listed_with_its_line() {
    let desk = Desk::new();
    desk.write(
        "bad.toml",
        "[[part]]\nlevles = [1, 2]\nroom_mm = 'wide'\nsides = 5\n\n[[part]]\nshape = 'sweep'\npath = [[0, 0]]",
    );
    dress(&desk, "wear = ['bad.toml']");
    let problems = desk.refused("inspect a.toml", &["piece-invalid"; 4]);
    for (object, place) in column(&problems, "object").iter().zip(["2: levles", "3: room_mm", "4: sides", "6: path"]) {
        assert!(object.ends_with(&format!("bad.toml:{place}")), "{object}");
    }
    assert_eq!(problems[0]["fix"], "did you mean `levels`?");
}

#[test]
fn an_outfit_that_cannot_be_worn_is_refused() {
    let desk = Desk::new();
    desk.write("ring.toml", "wear = ['ring.toml']");
    desk.write("blank.svg", "<svg");
    for (table, code) in [
        ("wear = ['tunik']", "piece-unknown"),
        ("wear = ['ring.toml']", "piece-unknown"),
        ("wear = ['belt']\nremove = ['blet']", "piece-unknown"),
        ("wear = ['gone.toml']", "file-unreadable"),
        ("wear = ['belt']\nteam = 'bleu'", "color-unknown"),
        ("wear = ['belt']\ncolors.blet = 'red'", "color-unknown"),
        ("wear = ['belt']\ncolors = { red = 'blue', blue = 'red' }", "color-unknown"),
        ("emblem = 'blank.svg'", "image-unreadable"),
        ("emblem = 'lilly'", "character-value"),
        (&format!("wear = {:?}", ["tusks"; 101]), "too-large"),
    ] {
        dress(&desk, table);
        let answer = desk.answer("inspect a.toml", 2);
        assert!(column(rows(&answer["problems"]), "code").iter().all(|found| *found == code), "{table}: {answer}");
    }
    desk.write_model("flag.gltf", "parts");
    desk.write("a.toml", "base = 'flag.gltf'\noutfit.wear = ['belt']");
    desk.refused("inspect a.toml", &["outfit-unfit"]);
}

#[test]
fn skin_and_hair_that_come_through_fail_and_the_kit_passes() {
    let desk = Desk::new();
    let results = |name: &str| {
        let answer: Value = serde_json::from_slice(&desk.run(&format!("check {name} --json")).stdout).unwrap();
        ["skin-through-cloth", "hair-through-helmet"]
            .map(|code| rows(&answer["checks"]).iter().find(|check| check["code"] == code).unwrap().clone())
    };
    assert_eq!(column(&results("soldier"), "status"), ["pass"; 2]);

    // A splint that does not bend with the knee, and a cap that does not turn with the head.
    desk.write("splint.toml", "[[part]]\non = 'legs'\nlevels = [0.3, 1.6]\nhold = 'upper_leg'\nhides_mm = 1000");
    desk.write("cap.toml", "[[part]]\non = 'head'\nlevels = [2, 3]\nhold = 'upper_chest'\nhair = 'tuck'\nroom_mm = 12");
    dress(&desk, "wear = ['splint.toml', 'cap.toml']");
    for (check, piece) in results("a.toml").iter().zip(["splint", "cap"]) {
        assert_eq!(check["status"], "fail", "{check}");
        assert!(
            check["object"].as_str().unwrap().ends_with(piece)
                && check["found"].as_str().unwrap().contains("mm through it, in frame")
        );
    }
}

/// The pixels of a class in a drawing of `a.toml`.
fn area(desk: &Desk, class: tronie::Class, arguments: &str) -> usize {
    desk.json(&format!("draw a.toml --pass class --size 300 -o a.png {arguments}"));
    desk.picture("a.png").pixels.iter().filter(|pixel| pixel[..3] == class.color()).count()
}

#[test]
fn a_flap_keeps_its_width_when_the_legs_part() {
    let desk = Desk::new();
    let [skirt, flap] = ["skirt", "flap"].map(|hold| {
        desk.write(
            "p.toml",
            format!("[[part]]\nclass = 'gold'\nhold = '{hold}'\nlevels = [1, 3]\nspan = 24\nhang = 2"),
        );
        let [together, apart] = [1, 25].map(|foot| {
            dress(&desk, &format!("wear = ['p.toml']\n[stance]\npose = 'foot {foot} 0 0'"));
            area(&desk, tronie::Class::Gold, "") as f32
        });
        apart / together
    });
    assert!(skirt > 1.5 && (0.85..1.2).contains(&flap), "{skirt} {flap}");
}

#[test]
fn a_swell_thickens_the_skin_itself() {
    let desk = Desk::new();
    let [slight, thick] = [1, 25].map(|height| {
        desk.write(
            "p.toml",
            format!("[[part]]\nshape = 'swell'\non = 'legs'\nbulges = [[90, 0.6, 360, 0.3, {height}]]"),
        );
        dress(&desk, "wear = ['p.toml']");
        area(&desk, tronie::Class::Body, "")
    });
    assert!(thick > slight + 150, "{slight} {thick}");
}

#[test]
fn a_groove_and_an_inlay_turn_the_normals_and_paint_does_not() {
    let desk = Desk::new();
    let [plain, paint, groove, inlay] =
        ["0.1", "20, finish = 'paint'", "20, finish = 'groove'", "20, finish = 'inlay'"].map(|line| {
            let lines = format!("lines = [{{ path = [[0, 3.5], [60, 4]], width_mm = {line} }}]");
            desk.write("p.toml", format!("[[part]]\nclass = 'steel'\nlevels = [3, 5]\n{lines}"));
            dress(&desk, "wear = ['p.toml']");
            desk.drawn("a.toml --pass normal")
        });
    assert!(paint == plain && groove != plain && inlay != plain && inlay != groove);
}

#[test]
fn a_piece_is_read_in_any_letter_case_and_an_empty_one_is_refused() {
    let desk = Desk::new();
    let clean = desk.json("show belt")["text"].as_str().unwrap().to_owned();
    desk.write("a.toml", "base = 'youth'\noutfit.wear = ['piece.toml']");
    let pictures =
        [clean.clone(), clean.replace("\"leather\"", "\"Leather\"").replace("\"plate\"", "\"PLATE\"")].map(|text| {
            desk.write("piece.toml", &text);
            (desk.drawn("a.toml"), text)
        });
    assert!(pictures[0].0 == pictures[1].0 && pictures[0].1 != pictures[1].1);
    desk.write("piece.toml", "");
    desk.refused("inspect a.toml", &["piece-invalid"]);
}
