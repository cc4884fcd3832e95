use std::collections::HashMap;

use glam::{Vec2, vec2};

use crate::figure::{Figure, all, bounds, front_area, open_edges, pieces, seen};

const BEHIND_LIDS: [&str; 3] = ["EyeWhite", "EyeIris", "EyeHighlight"];

/// What the front view shows round the eye on one side, without lashes.
fn eye(figure: &Figure, side: f32, shape: &str, weight: f32) -> HashMap<&'static str, f32> {
    let (low, high) = bounds(figure.surface("EyeWhite").0.positions.iter().copied().filter(|p| p.x * side > 0.0));
    let facets = figure.facets(&["Face", "EyeWhite", "EyeIris", "EyeHighlight"], shape, weight);
    seen(&facets, low.truncate() - 0.004, high.truncate() + 0.004)
}

fn opening(areas: &HashMap<&str, f32>) -> f32 {
    BEHIND_LIDS.iter().map(|material| areas[material]).sum()
}

#[test]
fn the_skin_opens_at_the_eyes_the_mouth_the_neck_and_the_roots_of_the_ears() {
    for figure in all() {
        assert_eq!(pieces(open_edges(figure.surface("Face").1)), 6);
        assert_eq!(pieces(figure.surface("Mouth").1.iter().flat_map(|&[a, b, c]| [(a, b), (b, c)])), 4);
    }
}

#[test]
fn lids_cover_the_eye_that_they_shut_and_leave_the_other() {
    for figure in all() {
        let rest = eye(&figure, 1.0, "Fcl_EYE_Close", 0.0);
        assert!(rest["EyeIris"] > 300.0 && rest["EyeWhite"] > 150.0 && rest["EyeHighlight"] > 20.0, "{rest:?}");
        for shape in ["Fcl_EYE_Close", "Fcl_EYE_Joy"] {
            let half = opening(&eye(&figure, 1.0, shape, 0.5)) / opening(&rest);
            assert!((0.45..0.55).contains(&half), "{} {shape}: {half}", figure.name);
            for (suffix, is_shut) in [("", [true, true]), ("_L", [true, false]), ("_R", [false, true])] {
                for (side, is_shut) in [1.0, -1.0].into_iter().zip(is_shut) {
                    let share = opening(&eye(&figure, side, &format!("{shape}{suffix}"), 1.0)) / opening(&rest);
                    assert!(
                        if is_shut { share == 0.0 } else { share > 0.99 },
                        "{} {shape}{suffix}: {share}",
                        figure.name
                    );
                }
            }
        }
    }
}

#[test]
fn no_shape_turns_skin_over() {
    for figure in all() {
        let rest = figure.facets(&["Face"], "Fcl_MTH_A", 0.0);
        for shape in figure.shape_names() {
            for weight in [0.5, 1.0] {
                let posed = figure.facets(&["Face"], shape, weight);
                let faces_front = |[a, b, c]: [glam::Vec3; 3]| (b - a).cross(c - a).normalize().z > 0.3;
                let turned =
                    rest.iter().zip(&posed).filter(|(rest, posed)| faces_front(rest.1) && front_area(posed.1) <= 0.0);
                assert_eq!(turned.count(), 0, "{} {shape} at {weight}", figure.name);
            }
        }
    }
}

#[test]
fn the_mouth_is_shut_at_rest_and_each_vowel_shows_its_inside_with_no_gap() {
    for figure in all() {
        let (low, high) = bounds(figure.surface("Mouth").0.positions.iter().copied());
        let (low, high): (Vec2, Vec2) = (vec2(-0.024, low.y - 0.009), vec2(0.024, high.y));
        let areas = |shape, weight| seen(&figure.facets(&["Face", "Mouth"], shape, weight), low, high);
        let rest = areas("Fcl_MTH_A", 0.0);
        assert_eq!(rest["Mouth"], 0.0);
        let [a, i, u, e, o] = ["Fcl_MTH_A", "Fcl_MTH_I", "Fcl_MTH_U", "Fcl_MTH_E", "Fcl_MTH_O"].map(|shape| {
            let open = areas(shape, 1.0);
            assert!(open["Face"] + open["Mouth"] > rest["Face"] - 0.5, "{} {shape} has a gap", figure.name);
            open["Mouth"]
        });
        assert!(a > e && e > i && i > u && a > o && o > u && u > 30.0, "{}: {:?}", figure.name, [a, i, u, e, o]);
    }
}

#[test]
fn every_shape_and_preset_moves_something() {
    for figure in all() {
        for (shape, name) in figure.shape_names().iter().enumerate() {
            let morphs = figure.model.vertices.iter().filter_map(|vertices| vertices.morphs.get(shape));
            assert!(morphs.flat_map(|morph| &morph.positions).any(|offset| offset.length() > 0.002), "{name}");
        }
        for expression in &figure.model.avatar.as_ref().unwrap().expressions {
            assert_eq!(expression.morphs.len(), 1, "{}", expression.name);
            assert!(expression.morphs.iter().all(|bind| figure.model.nodes[bind.node].mesh == Some(0)));
        }
    }
}

#[test]
fn irises_stay_between_skin_and_white_wherever_the_eyes_look() {
    for figure in all() {
        let look_at = figure.model.avatar.as_ref().unwrap().look_at.unwrap();
        let (pivot, rest) = (figure.bone("leftEye").1, eye(&figure, 1.0, "Fcl_EYE_Close", 0.0));
        let (low, high) = (vec2(0.0, pivot.y - 0.03), vec2(0.1, pivot.y + 0.03));
        let turns = [
            (look_at.outer.output, 0.0),
            (-look_at.inner.output, 0.0),
            (0.0, -look_at.up.output),
            (0.0, look_at.down.output),
        ];
        for (yaw, pitch) in turns {
            let turn = glam::Quat::from_euler(glam::EulerRot::YXZ, f32::to_radians(yaw), f32::to_radians(pitch), 0.0);
            let mut facets = figure.facets(&["Face", "EyeWhite", "EyeIris"], "Fcl_EYE_Close", 0.0);
            for (_, corners) in facets.iter_mut().filter(|facet| facet.0 == "EyeIris" && facet.1[0].x > 0.0) {
                *corners = corners.map(|corner| pivot + turn * (corner - pivot));
            }
            let areas = seen(&facets, low, high);
            assert!(areas["EyeIris"] + areas["EyeWhite"] < opening(&rest) + 1.0, "{} {yaw} {pitch}", figure.name);
            assert!(areas["EyeIris"] > 0.7 * rest["EyeIris"], "{} {yaw} {pitch}", figure.name);
        }
    }
}

#[test]
fn a_whole_face_shape_moves_brows_lids_and_lips_as_its_parts_do() {
    for figure in all() {
        for (material, part) in [("Brow", "Fcl_BRW_Joy"), ("Eyeline", "Fcl_EYE_Joy"), ("Mouth", "Fcl_MTH_Joy")] {
            let [whole, alone] = ["Fcl_ALL_Joy", part].map(|shape| figure.facets(&[material], shape, 1.0));
            assert!(whole.iter().zip(&alone).all(|(a, b)| a.1[0].distance(b.1[0]) < 1e-5), "{part}");
        }
    }
}
