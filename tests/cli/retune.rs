//! A figure that is retuned for a slider must look as one that is built that way.

use tronie::{Frame, Picture, Renderer, Shot, Travel, Zoom};
use tronie_figure::{Figure, FigureSpec};

/// The sword stays low, since a raised one makes the bust frame taller.
fn spec(more: &str) -> FigureSpec {
    let hold = if more.contains("gear.hold") { "" } else { "gear.hold.right.turn = [180, 0, 0]" };
    toml::from_str(&format!("gear.right = 'sword'\n{hold}\n{more}")).unwrap()
}

fn built(spec: &FigureSpec) -> Figure {
    Figure::new(tronie_stock::model("youth").unwrap(), spec).unwrap()
}

/// From far enough to see the sword, in a frame that does not depend on it.
fn drawn(figure: &Figure, clip: Option<&str>) -> Picture {
    let zoom = Zoom { factor: 0.3, pan: [0.0, -0.8] };
    let shot =
        Shot { frame: Frame::Bust, zoom, yaw_deg: 30.0, time_s: 0.3, width: 200, height: 200, ..Shot::default() };
    figure.perform(clip, Travel::InPlace).unwrap().draw(&mut Renderer::fresh(), &Default::default(), &shot).unwrap()
}

fn unlike(one: &Picture, other: &Picture) -> usize {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
    one.pixels.iter().zip(&other.pixels).filter(differ).count()
}

#[test]
fn colours_looks_and_holds_follow_without_a_build() {
    let plain = built(&spec(""));
    for (more, clip) in [
        ("colors = { skin = 'ebony', hair = 'red' }\nlook.grade.saturation = 0.3", None),
        ("gear.hold.right = { turn = [135, 0, 20], offset_mm = [0, 40, 0] }", None),
        ("gear.hold.right.turn = [135, 0, 20]", Some("guard")),
        ("gear.clips.guard.right.offset_mm = [120, 0, 0]", Some("guard")),
    ] {
        let wanted = drawn(&built(&spec(more)), clip);
        let change = unlike(&drawn(&plain, clip), &wanted);
        let error = unlike(&drawn(&plain.retuned(&spec(more)).unwrap(), clip), &wanted);
        assert!(change > 100 && error * 10 < change, "{more}: {error} pixels are wrong, of {change} that change");
    }
    assert!(plain.follows(&["colors", "hair"]) && !plain.follows(&["gear", "hold", "right", "sheathed"]));
}

#[test]
fn an_outfit_and_its_gear_are_painted_again_as_a_build_paints_them() {
    let dressed =
        |more: &str| spec(&format!("gear.left = 'shield'\noutfit.wear = ['tabard', 'goblin_features']\n{more}"));
    let mut figure = built(&dressed("colors.skin = 'fair'"));
    for more in [
        "colors.skin = 'fair'\noutfit.team = 'red'",
        "colors.skin = 'goblin'\noutfit.colors.tabard = '#20c040'\ngear.colors.steel = 'gold'",
    ] {
        let (before, wanted) = (drawn(&figure, None), drawn(&built(&dressed(more)), None));
        figure = figure.retuned(&dressed(more)).unwrap();
        assert!(unlike(&before, &wanted) > 100 && drawn(&figure, None) == wanted, "{more}");
    }
    let coloring = figure.coloring();
    assert!(coloring.outfit["tabard"].y > 0.4 && coloring.gear["steel"].x > coloring.gear["steel"].z * 2.0);
    assert_eq!(figure.retuned(&dressed("outfit.team = 'rde'")).err().unwrap().problems[0].code.name(), "color-unknown");
}
