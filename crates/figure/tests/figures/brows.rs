//! Brows under bangs.

use glam::Vec3;
use tronie_figure::{Figure, FigureSpec, Shot};
use tronie_formats::Model;
use tronie_look::{Brows, Class, Color, HairColor, Pass};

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
        let differs = |at: usize| with.pixels[at][1].abs_diff(without.pixels[at][1]) > 20;
        // On dark hair it is the edge, just above and below, that stands out.
        let plain = Region::matching(&with, |at| {
            veiled(at) && [at - SIDE as usize, at, at + SIDE as usize].into_iter().any(differs)
        });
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

#[test]
fn on_dark_hair_a_brow_stays_dark_between_two_light_edges() {
    let columns_edged = |hair: u32| {
        let mut spec = FigureSpec::default();
        spec.colors.hair = Some(HairColor(Color::hex(hair).0));
        let [through, under] = [Brows::Through, Brows::Under].map(|show| showing(&stock("woman"), show, spec.clone()));
        let [with, without] = [&through, &under].map(|figure| shoot(figure, "surprised", &face(Pass::Color)));
        let classes = shoot(&under, "surprised", &face(Pass::Class));
        let is_lit = |x, y| with.pixel(x, y)[1] > without.pixel(x, y)[1].saturating_add(30);
        let hair_is_lit = |x, y| is_lit(x, y) && is(classes.pixel(x, y), &[Class::Hair]);
        let is_edged = |x, y| {
            let lit = |rows: [u32; 4]| rows.into_iter().any(|row| hair_is_lit(x, row));
            !is_lit(x, y) && lit([1, 2, 3, 4].map(|by| y - by)) && lit([1, 2, 3, 4].map(|by| y + by))
        };
        (0..SIDE).filter(|&x| (4..SIDE - 4).any(|y| is_edged(x, y))).count()
    };
    assert!(columns_edged(0x14121a) > 30);
    assert_eq!(columns_edged(0xe8d8b0), 0);
}
