//! A picture drawn over the last one has the bytes of one drawn afresh.

use tronie_figure::{Figure, Frame, Shot, draw};
use tronie_look::{Look, Pass, Renderer};

use crate::studio::*;

fn shots() -> [Shot; 9] {
    let sized = |width, height, yaw_deg| Shot { width, height, yaw_deg, ..face(Pass::Color) };
    [
        sized(240, 240, 0.0),
        sized(96, 96, 30.0),
        sized(131, 177, -75.0),
        Shot { fov_deg: Some(40.0), ..sized(160, 160, 45.0) },
        Shot { frame: Frame::Bust, light_deg: Some([120.0, -30.0]), ..sized(150, 200, -20.0) },
        Shot { look: Look::Toon, ..sized(161, 161, 30.0) },
        Shot { look: Look::Toon, frame: Frame::Body, fov_deg: Some(25.0), ..sized(120, 300, 0.0) },
        Shot { look: Look::Clay, ..sized(96, 96, -30.0) },
        Shot { pass: Pass::Class, ..sized(128, 128, 60.0) },
    ]
}

/// A fixed scramble that differs with the seed.
fn shuffled(mut names: Vec<&str>, seed: usize) -> Vec<&str> {
    let scatter = |name: &&str| {
        name.bytes().fold(seed as u32 + 1, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(2_654_435_761))
    };
    names.sort_by_key(scatter);
    names
}

fn assert_same(renderer: &mut Renderer, figure: &Figure, name: &str, recipe: &str, shot: &Shot) {
    let reused = draw(renderer, &[(figure, &figure.expression(recipe).unwrap())], shot).unwrap();
    let changed = Region::changed(&reused, &shoot(figure, recipe, shot)).0;
    assert!(changed.is_empty(), "{name}, {recipe}, {shot:?}: {changed:?}");
}

#[test]
fn a_reused_picture_equals_a_fresh_one_in_any_order_of_expressions() {
    let mut renderer = Renderer::default();
    for (turn, (name, model)) in cast().chain(avatar("godette.vrm").map(|model| ("godette.vrm", model))).enumerate() {
        let figure = figure(model);
        let recipes = [figure.expression_names(), vec!["sweat; vein", "vrm.happy", "joy:0.01"]].concat();
        // The two stock figures share all the shots between them.
        for (seed, shot) in shots().iter().enumerate().skip(turn % 2).step_by(2) {
            for recipe in shuffled(recipes.clone(), seed) {
                assert_same(&mut renderer, &figure, name, recipe, shot);
            }
        }
    }
}

#[test]
fn a_change_of_light_gaze_look_or_pass_leaves_nothing_of_the_last_picture() {
    let (figure, mut renderer) = (figure(stock("youth")), Renderer::default());
    let first = Shot { width: 120, height: 120, ..face(Pass::Color) };
    let others = [
        Shot { light_deg: Some([70.0, -10.0]), ..first },
        Shot { gaze_deg: Some([20.0, 10.0]), ..first },
        Shot { look: Look::Toon, ..first },
        Shot { pass: Pass::Normal, ..first },
        Shot { width: 119, ..first },
    ];
    for shot in others.into_iter().flat_map(|other| [first, other]) {
        assert_same(&mut renderer, &figure, "youth", "smile", &shot);
    }
}
