//! The conformance samples of the VRM specification.

use tronie_figure::{Figure, Shot};
use tronie_formats::Override;
use tronie_look::Look;

use crate::studio::*;

fn toon(time_s: f32) -> Shot {
    Shot { look: Look::Toon, time_s, width: 256, height: 256, ..Shot::default() }
}

fn red_px(figure: &Figure, recipe: &str) -> usize {
    let picture = shoot(figure, recipe, &toon(0.0));
    picture
        .pixels
        .iter()
        .filter(|[red, green, blue, alpha]| *alpha > 0 && red.saturating_sub(*green.max(blue)) > 100)
        .count()
}

#[test]
fn the_sample_of_an_overridden_binary_expression_never_shows_its_red() {
    let Some(mut model) = avatar("spec-overridden.vrm") else { return };
    let sound = figure(model.clone());
    let weights = [0.0, 0.1, 0.25, 0.5, 0.75, 1.0];
    for recipe in weights.into_iter().flat_map(|happy| weights.map(|blink| format!("happy:{happy}; blink:{blink}"))) {
        assert_eq!(red_px(&sound, &recipe), 0, "{recipe}");
    }
    assert_ne!(shoot(&sound, "blink", &toon(0.0)), shoot(&sound, "neutral", &toon(0.0)));

    // The red is there to be seen, once the file's rules are taken away.
    for expression in model.avatar.iter_mut().flat_map(|avatar| &mut avatar.expressions) {
        (expression.override_blink, expression.binary) = (Override::None, false);
    }
    assert!(red_px(&figure(model), "happy:0.5; blink:0.75") > 0);
}

#[test]
fn the_sample_of_uv_animation_moves_with_time() {
    let Some(model) = avatar("spec-uv-animation.vrm") else { return };
    let figure = figure(model);
    let [start, soon, later] = [0.0, 0.13, 0.37].map(|time_s| shoot(&figure, "neutral", &toon(time_s)));
    assert!(Region::changed(&start, &soon).area() > 500.0 && Region::changed(&soon, &later).area() > 500.0);
    assert!(start.pixels.iter().zip(&later.pixels).all(|(a, b)| a[3] == b[3]), "only the textures move");
}
