//! Brows under bangs.

use glam::Vec3;
use tronie_figure::{Figure, FigureSpec, Shot};
use tronie_formats::Model;
use tronie_look::{Brows, Class, Pass};

use crate::doll::*;
use crate::studio::*;

fn showing(model: &Model, show: Brows, mut spec: FigureSpec) -> Figure {
    spec.look.brows.show = show;
    Figure::new(model.clone(), &spec).unwrap()
}

fn brows(figure: &Figure, yaw_deg: f32) -> Region {
    Region::of(&shoot(figure, "neutral", &Shot { yaw_deg, ..face(Pass::Class) }), &[Class::Brow])
}

#[test]
fn brows_show_through_bangs_unless_they_are_asked_to_stay_under() {
    for (name, model) in cast() {
        let [through, under] = [Brows::Through, Brows::Under].map(|show| showing(&model, show, FigureSpec::default()));
        let [whole, shown, uncovered] = [&bald(model), &through, &under].map(|figure| brows(figure, 0.0).area());
        assert!(shown > whole * 0.8 && shown > uncovered * 1.05, "{name}: {shown} of {whole}, and {uncovered} under");

        let [classes, hair] = [&through, &under].map(|figure| shoot(figure, "neutral", &face(Pass::Class)));
        let [with, without] = [&through, &under].map(|figure| shoot(figure, "neutral", &face(Pass::Color)));
        let veiled = |at: usize| is(classes.pixels[at], &[Class::Brow]) && is(hair.pixels[at], &[Class::Hair]);
        let plain = Region::matching(&with, |at| veiled(at) && with.pixels[at][1].abs_diff(without.pixels[at][1]) > 20);
        assert!(
            plain.area() > Region::matching(&with, veiled).area() * 0.5,
            "{name}: they do not stand out from the hair"
        );
    }
}

#[test]
fn brows_never_show_from_behind() {
    for (name, model) in cast() {
        let [over, under] = [Brows::Over, Brows::Under].map(|show| showing(&model, show, FigureSpec::default()));
        for yaw_deg in [125.0, 150.0, 180.0, -135.0] {
            assert!(brows(&over, yaw_deg).area() <= brows(&under, yaw_deg).area() + 8.0, "{name} at {yaw_deg}");
        }
        let behind = Shot { yaw_deg: 180.0, ..face(Pass::Color) };
        assert_eq!(shoot(&over, "neutral", &behind), shoot(&under, "neutral", &behind), "{name}");
    }
}

#[test]
fn brows_show_through_hair_that_is_near_and_through_nothing_else() {
    let covered = |material: &str, gap_m: f32| {
        let cover = Solid::disc(Vec3::new(0.04, 1.586, 0.092 + gap_m), [0.036, 0.02], "Head");
        let model = with_face(Doll::dressed()).with(flat(material, 0x804020), [cover]).model;
        let brows = brows(&showing(&model, Brows::Over, FigureSpec::default()), 0.0);
        brows.toward(1.0).area() / brows.toward(-1.0).area()
    };
    assert!(covered("HairFront", 0.015) > 0.9);
    assert_eq!([covered("HairFront", 0.12), covered("Hat", 0.015), covered("Steel", 0.015)], [0.0; 3]);
}
