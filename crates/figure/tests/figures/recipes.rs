//! The names in a recipe, on faces that offer more or less.

use tronie_figure::{Figure, FigureSpec, Shot, code};
use tronie_formats::Model;
use tronie_look::{Class, Pass};
use tronie_motion::face::alias_recipes;

use crate::doll::Doll;
use crate::studio::*;

#[test]
fn every_name_of_arkit_the_action_units_and_vrm_acts_on_a_plain_face() {
    let mut faults = Faults::default();
    for (name, model) in cast() {
        let figure = bald(model);
        let mut sitting = Sitting::new(&figure, Shot { yaw_deg: 10.0, width: 200, height: 200, ..face(Pass::Color) });
        let before = sitting.of("mouth_open:0.3");
        for term in
            alias_recipes().iter().map(|(term, _)| term.as_str()).chain(["AU12_L", "au4_r", "Blink_L", "Sorrow"])
        {
            let recipe = format!("mouth_open:0.3; {term}");
            faults.unless(figure.expression(&recipe).unwrap().missing.is_empty(), format!("{name} lacks {term}"));
            faults.unless(sitting.of(&recipe) != before, format!("{name}: {term} does nothing"));
        }
    }
    faults.assert_none();
}

fn with_shapes_renamed(mut model: Model, names: &[(&str, &str)]) -> Model {
    for (index, name) in model.meshes.iter_mut().flat_map(|mesh| &mut mesh.shape_names).enumerate() {
        let new = names.iter().find(|(old, _)| name.ends_with(old));
        *name = new.map_or(format!("Key {index}"), |(_, new)| (*new).to_owned());
    }
    model
}

#[test]
fn a_model_with_only_presets_or_only_arkits_shapes_still_acts() {
    const ARKIT: [(&str, &str); 3] =
        [("Fcl_EYE_Close_L", "eyeBlinkLeft"), ("Fcl_EYE_Close_R", "eyeBlinkRight"), ("Fcl_MTH_A", "jawOpen")];
    for (name, model) in cast() {
        let arkit = Model { avatar: None, ..with_shapes_renamed(model.clone(), &ARKIT) };
        for (kind, model) in [("presets", with_shapes_renamed(model, &[])), ("ARKit", arkit)] {
            let figure = bald(model);
            let mut sitting = Sitting::new(&figure, face(Pass::Class));
            let [neutral, wink, joy] = ["neutral", "wink", "joy"].map(|recipe| sitting.of(recipe));
            let eyes = |picture| [1.0, -1.0].map(|sign| Region::of(picture, &EYEBALL).toward(sign).area());
            let shut = eyes(&neutral)[0] * 0.03;
            assert_eq!(
                [eyes(&wink), eyes(&joy)].map(|eyes| eyes.map(|eye| eye < shut)),
                [[false, true], [true; 2]],
                "{name}, {kind}"
            );
            let mouth = |picture| Region::of(picture, &[Class::Mouth]).area();
            assert!(mouth(&joy) > mouth(&neutral) + 200.0, "{name}, {kind}");
            for expression in figure.expression_names() {
                assert_eq!(figure.expression(expression).unwrap().missing, [], "{name}, {kind}, {expression}");
            }
        }
    }
}

#[test]
fn a_missing_term_is_reported_and_the_others_still_play() {
    let figure = figure(stock("youth"));
    let missing = figure.expression("blink; mouth_opne:0.5").unwrap().missing;
    assert_eq!(missing.iter().map(|problem| problem.code).collect::<Vec<_>>(), [code::TERM_MISSING]);
    assert!(missing[0].to_string().contains("did you mean mouth_open"), "{}", missing[0]);
    let mut sitting = Sitting::new(&figure, face(Pass::Class));
    assert_eq!(sitting.of("blink; mouth_opne:0.5"), sitting.of("blink"));
    assert!(figure.expression("smiel").unwrap_err().to_string().contains("did you mean smile"));
}

#[test]
fn a_face_with_no_features_names_the_controls_that_it_cannot_play() {
    let missing = figure(Doll::dressed().model).expression("joy").unwrap().missing;
    assert!(missing.iter().any(|problem| problem.to_string().contains("mouth_open")), "{missing:?}");
}

fn with_recipes<'a>(recipes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Figure {
    let expressions = recipes.into_iter().map(|(name, recipe)| (name.to_owned(), recipe.to_owned())).collect();
    Figure::new(stock("youth"), &FigureSpec { expressions, ..FigureSpec::default() }).unwrap()
}

#[test]
fn a_recipe_that_names_itself_builds_on_the_stock_one() {
    let (own, plain, shot) = (with_recipes([("joy", "joy; tears")]), with_recipes([]), face(Pass::Color));
    assert_eq!(shoot(&own, "joy", &shot), shoot(&plain, "joy; tears", &shot));
    assert_ne!(shoot(&own, "joy", &shot), shoot(&plain, "joy", &shot));
}

#[test]
fn recipes_that_name_each_other_end() {
    let figure = with_recipes([("tick", "tock; blink_L"), ("tock", "tick; blink_R")]);
    assert_eq!(shoot(&figure, "tick; neutral", &face(Pass::Class)), shoot(&figure, "blink", &face(Pass::Class)));
    assert_eq!(figure.expression("tick; neutral").unwrap().missing.len(), 1);

    // Spelt out in full, these would have more than 20! terms.
    let names: Vec<String> = (0..21).map(|at| format!("knot{at}")).collect();
    let all = names.join("; ");
    let refusal = with_recipes(names.iter().map(|name| (name.as_str(), all.as_str()))).expression("knot0").unwrap_err();
    assert!(refusal.to_string().contains("at most"), "{refusal}");
}
