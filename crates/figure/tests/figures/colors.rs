//! The colours that reach the picture.

use glam::{Vec3, Vec4};
use tronie_figure::{Colors, Figure, FigureSpec, Frame, Shot};
use tronie_formats::Material;
use tronie_look::{Class, Color, EyeColor, Look, Pass, SkinTone};
use tronie_raster::{Picture, srgb};

use crate::doll::*;
use crate::studio::*;

fn rgb(pixel: [u8; 4]) -> Vec3 {
    Vec4::from(pixel.map(f32::from)).truncate()
}

fn levels(linear: Vec3) -> Vec3 {
    linear.map(srgb::from_linear) * 255.0
}

/// The colours of a class in a shot, from dark to light.
fn colors_of(figure: &Figure, class: Class, shot: Shot) -> Vec<Vec3> {
    let [classes, picture] = [Pass::Class, Pass::Color].map(|pass| shoot(figure, "neutral", &Shot { pass, ..shot }));
    let pixels = picture.pixels.iter().zip(&classes.pixels).filter(|(_, pixel)| is(**pixel, &[class]));
    let mut colors: Vec<Vec3> = pixels.map(|(pixel, _)| rgb(*pixel)).collect();
    colors.sort_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    colors
}

/// The colour of a class where it is well lit.
fn lit(figure: &Figure, class: Class, shot: Shot) -> Vec3 {
    let colors = colors_of(figure, class, shot);
    colors[colors.len() * 7 / 10]
}

fn small(look: Look) -> Shot {
    Shot { look, width: 96, height: 96, ..face(Pass::Color) }
}

#[test]
fn every_skin_tone_reaches_the_face_and_can_blush() {
    let mut faults = Faults::default();
    for (name, model) in cast() {
        let bald = hiding(&model, &[Class::Hair]);
        for (tone, _) in SkinTone::NAMED {
            let skin = SkinTone::parse(tone).unwrap();
            let spec = FigureSpec { colors: Colors { skin: Some(skin), ..Colors::default() }, ..bald.clone() };
            let figure = Figure::new(model.clone(), &spec).unwrap();
            for look in [Look::Painted, Look::Toon] {
                let (found, wanted) = (lit(&figure, Class::Face, small(look)), levels(skin.0[0]));
                faults.unless(
                    found.abs_diff_eq(wanted, 16.0),
                    format!("{name}, {tone}, {look:?}: {found}, not {wanted}"),
                );
            }
            let [plain, flushed] = ["neutral", "blush"].map(|recipe| shoot(&figure, recipe, &small(Look::Painted)));
            let redness = |picture: &Picture, at: usize| rgb(picture.pixels[at]).dot(Vec3::new(1.0, -1.0, 0.0));
            // Crimson is redder than any blush, which can only stand out from it.
            let flushes = |at| match tone {
                "crimson" => !rgb(flushed.pixels[at]).abs_diff_eq(rgb(plain.pixels[at]), 6.0),
                _ => redness(&flushed, at) > redness(&plain, at) + 6.0,
            };
            let cheeks = Region::matching(&plain, flushes).area();
            faults.unless(cheeks > 40.0, format!("{name}, {tone}: blush shows on {cheeks} px"));
        }
    }
    faults.assert_none();
}

#[test]
fn the_colour_does_not_step_where_the_face_meets_the_body() {
    let mut faults = Faults::default();
    for (name, model) in cast() {
        for tone in [None, Some("ebony")] {
            let mut spec = hiding(&model, &[Class::Hair]);
            spec.colors.skin = tone.map(|tone| SkinTone::parse(tone).unwrap());
            let (figure, mut steps) = (Figure::new(model.clone(), &spec).unwrap(), Vec::new());
            for yaw_deg in [0.0, 80.0, -80.0] {
                let shot = Shot { yaw_deg, pitch_deg: Some(-25.0), ..face(Pass::Color) };
                let [classes, depths, colors] = [Pass::Class, Pass::Depth, Pass::Color]
                    .map(|pass| shoot(&figure, "neutral", &Shot { pass, ..shot }).pixels);
                for stride in [1, SIDE as usize] {
                    for at in stride..classes.len() - 2 * stride {
                        let (pair, outer) = ([at, at + stride], [at - stride, at + 2 * stride]);
                        let meet = [Class::Face, Class::Body]
                            .iter()
                            .all(|class| pair.iter().any(|at| is(classes[*at], &[*class])));
                        // Where the jaw stands before the neck, the depth steps too.
                        if meet && depths[outer[0]][0].abs_diff(depths[outer[1]][0]) <= 3 {
                            steps.push((rgb(colors[outer[0]]) - rgb(colors[outer[1]])).abs().max_element() as u8);
                        }
                    }
                }
            }
            steps.sort_unstable();
            let usual = steps.get(steps.len() * 7 / 10);
            faults.unless(
                steps.len() > 100 && usual <= Some(&6),
                format!("{name}, {tone:?}: {usual:?} over {} px", steps.len()),
            );
        }
    }
    faults.assert_none();
}

#[test]
fn a_models_own_outline_shell_is_not_drawn() {
    let shell = [head(0.003), trunk(0.003)].map(Solid::inside_out);
    let [with, without] = [Doll::dressed().with(flat("m", 0), shell), Doll::dressed()].map(|doll| figure(doll.model));
    for look in [Look::Painted, Look::Toon, Look::Clay] {
        assert_eq!(shoot(&with, "neutral", &small(look)), shoot(&without, "neutral", &small(look)), "{look:?}");
    }
}

#[test]
fn a_black_base_with_an_emissive_texture_is_drawn_in_that_textures_colour() {
    let coat = Material { emission: Vec3::ONE, emission_map: palette(&[0x3070c0]), ..flat("Coat", 0) };
    let figure = figure(Doll::new().with(flat("Face", SKIN), [head(0.0)]).with(coat, [trunk(0.0)]).model);
    for look in [Look::Painted, Look::Toon] {
        let found = lit(&figure, Class::Cloth, Shot { frame: Frame::Body, ..small(look) });
        assert!(found.abs_diff_eq(levels(Color::hex(0x3070c0).0), 32.0), "{look:?}: {found}");
    }
}

#[test]
fn untextured_eye_cards_get_an_iris_with_a_pupil_in_the_colour_that_is_asked() {
    let colors = Colors { eyes: Some(EyeColor::parse("green").unwrap()), ..Colors::default() };
    let figure =
        Figure::new(with_face(Doll::dressed()).model, &FigureSpec { colors, ..FigureSpec::default() }).unwrap();
    let iris = colors_of(&figure, Class::Iris, face(Pass::Color));
    let (dark, usual) = (iris[iris.len() / 10], iris[iris.len() * 7 / 10]);
    assert!(usual.y > usual.x.max(usual.z) + 15.0 && dark.y < usual.y * 0.6, "{dark} {usual}");
    assert!(lit(&figure, Class::White, face(Pass::Color)).min_element() > 200.0);
    assert!(lit(&figure, Class::Line, face(Pass::Color)).max_element() < 110.0);
}

#[test]
fn a_mannequin_keeps_both_its_colours() {
    let Some(model) = avatar("mannequin.glb") else { return };
    let figure = figure(model);
    for look in [Look::Painted, Look::Toon] {
        let picture = shoot(&figure, "neutral", &Shot { look, width: 400, height: 400, ..Shot::default() });
        for surface in &figure.base().surfaces {
            let own = levels(figure.base().materials[surface.material].base_color.truncate());
            let alike = Region::matching(&picture, |at| {
                picture.pixels[at][3] == 255 && rgb(picture.pixels[at]).abs_diff_eq(own, 28.0)
            });
            assert!(alike.area() > 60.0, "{look:?}, {}: {} px", surface.name, alike.area());
        }
    }
}

#[test]
fn steel_is_banded_where_its_mesh_is_tightly_curved() {
    // Across the middle of an upright cylinder, on a figure whose head sets the scale.
    let steepest_step = |radius_m: f32| {
        let rings: Vec<_> = (0..=400).map(|ring| (1.3 - ring as f32 / 400.0, radius_m, "Spine")).collect();
        let cylinder = Solid::lathe(&rings, 48);
        let doll = Doll::new().with(flat("Face", SKIN), [head(0.0)]).with(flat("Steel", 0x9aa4b0), [cylinder]);
        let picture = shoot(&figure(doll.model), "neutral", &Shot { width: 600, height: 1200, ..Shot::default() });
        let reach = (radius_m * 0.6 * 800.0) as u32;
        let green = |x: u32| picture.pixel(x, 700)[1];
        (300 - reach..300 + reach).map(|x| green(x).abs_diff(green(x + 1))).max().unwrap()
    };
    let (rod, plate) = (steepest_step(0.02), steepest_step(0.25));
    assert!(rod > 25 && plate < rod / 4, "{rod} {plate}");
}
