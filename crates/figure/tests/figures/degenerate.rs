//! Figures with next to nothing in them.

use glam::Vec3;
use tronie_figure::{Figure, Frame, Shot};
use tronie_formats::Model;
use tronie_look::{Class, Look, Pass};

use crate::doll::*;
use crate::studio::*;

/// The pixels that it covers in each of many small shots.
fn areas(figure: &Figure) -> Vec<usize> {
    let mut areas = Vec::new();
    for frame in [Frame::Face, Frame::Bust, Frame::Body] {
        for (look, pass) in [
            (Look::Painted, Pass::Color),
            (Look::Toon, Pass::Color),
            (Look::Clay, Pass::Color),
            (Look::Painted, Pass::Depth),
        ] {
            for (recipe, fov_deg) in [("crying; blink:0.5; sweat; vein", None), ("shout; wink", Some(60.0))] {
                let shot = Shot {
                    frame,
                    look,
                    pass,
                    fov_deg,
                    gaze_deg: Some([9.0; 2]),
                    width: 33,
                    height: 31,
                    ..Shot::default()
                };
                areas.push(shoot(figure, recipe, &shot).pixels.iter().filter(|pixel| pixel[3] > 0).count());
            }
        }
    }
    areas
}

fn hidden(model: Model, classes: &[Class]) -> Figure {
    let spec = hiding(&model, classes);
    Figure::new(model, &spec).unwrap()
}

#[test]
fn a_figure_that_is_all_hidden_is_an_empty_picture() {
    assert!(areas(&hidden(stock("youth"), &Class::ALL)).iter().all(|area| *area == 0));
}

#[test]
fn a_figure_with_any_one_class_hidden_or_left_is_drawn() {
    let model = stock("youth");
    let mut classes: Vec<Class> = figure(model.clone()).base().surfaces.iter().map(|surface| surface.class).collect();
    classes.dedup();
    for class in classes {
        assert!(areas(&hidden(model.clone(), &[class])).iter().all(|area| *area > 0), "without {class:?}");
        let others: Vec<Class> = Class::ALL.into_iter().filter(|other| *other != class).collect();
        assert!(areas(&hidden(model.clone(), &others)).iter().any(|area| *area > 0), "{class:?} alone");
    }
}

#[test]
fn one_triangle_is_drawn_whatever_it_is_called() {
    for name in ["Face", "Hair", "EyeIris", "Brow", "Mouth", "Coat"] {
        let mut triangle = Solid::disc(HEAD_CENTRE, [0.1; 2], "Head");
        triangle.triangles = vec![[0, 4, 8]];
        assert!(
            areas(&figure(Doll::new().with(flat(name, SKIN), [triangle]).model)).iter().any(|area| *area > 0),
            "{name}"
        );
    }
}

#[test]
fn a_head_that_is_flat_a_line_or_a_point_leaves_the_body_to_draw() {
    for scale in [Vec3::ZERO, Vec3::Y, Vec3::X, 1.0 - Vec3::X, 1.0 - Vec3::Y, 1.0 - Vec3::Z, Vec3::splat(1e-3)] {
        let mut model = stock("youth");
        let head = model.avatar.as_ref().unwrap().bones["head"];
        model.nodes[head].scale = scale;
        assert!(*areas(&figure(model)).last().unwrap() > 0, "{scale}");
    }
}

#[test]
fn a_figure_that_is_one_point_is_an_empty_picture() {
    let point = head(0.0).moved(|_| HEAD_CENTRE);
    assert!(areas(&figure(Doll::new().with(flat("Face", SKIN), [point]).model)).iter().all(|area| *area == 0));
}
