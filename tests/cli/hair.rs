use crate::desk::{Desk, column};

fn bust(desk: &Desk, text: &str) -> tronie::Picture {
    desk.write("a.toml", text);
    desk.drawn("a.toml --frame bust --yaw 30")
}

#[test]
fn each_key_changes_the_picture_and_an_empty_table_does_not() {
    let desk = Desk::new();
    let mut seen = vec![bust(&desk, "base = 'youth'")];
    assert_eq!(bust(&desk, "base = 'youth'\n[hair]"), seen[0]);
    for line in ["style = 'Twin Tails'", "style = 'bald'", "bangs = 'blunt'", "beard = 'stubble'", "beard = 'full'"] {
        let picture = bust(&desk, &format!("base = 'youth'\nhair.{line}"));
        assert!(!seen.contains(&picture), "{line}");
        seen.push(picture);
    }
}

#[test]
fn the_hair_colour_dyes_a_beard() {
    let desk = Desk::new();
    let green = |beard: &str| {
        let picture = bust(
            &desk,
            &format!("base = 'woman'\ncolors.hair = '#20d020'\nhair = {{ style = 'bald', beard = '{beard}' }}"),
        );
        picture.pixels.iter().filter(|[r, g, b, a]| *a == 255 && g / 2 > *r.max(b)).count()
    };
    assert!(green("full") > green("none") + 40);
}

#[test]
fn a_beard_opens_with_the_face_controls() {
    let desk = Desk::new();
    let bottom = |expression: &str| {
        desk.write("a.toml", "base = 'youth'\ncolors.hair = '#20d020'\nhair = { style = 'bald', beard = 'goatee' }");
        let picture = desk.drawn(&format!("a.toml --frame face --expression {expression}"));
        picture.pixels.iter().rposition(|[r, g, b, a]| *a == 255 && g / 2 > *r.max(b)).unwrap() / picture.width as usize
    };
    assert!(bottom("surprised") > bottom("neutral"));
}

#[test]
fn hair_that_cannot_be_worn_is_refused() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    for (text, place, found) in [
        ("base = 'flag.gltf'\nhair.style = 'bob'", "a.toml:2: hair", "imported model"),
        ("base = 'woman'\n[hair]\nstyle = 'bald'\nbangs = 'blunt'", "a.toml:2: hair", "bald"),
        ("base = 'woman'\n[hair]\nstyle = 'ponytale'", "a.toml:3: hair.style", "ponytale"),
    ] {
        desk.write("a.toml", text);
        let problems = desk.refused("draw a.toml -o a.png", &["character-value"]);
        assert_eq!(column(&problems, "object"), [place]);
        assert!(column(&problems, "found")[0].contains(found), "{problems:?}");
    }
}
