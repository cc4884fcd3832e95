use glam::Vec3;

use crate::figure::{all, bounds, open_edges, pieces};
use crate::hair::every_cut;

#[test]
fn an_unknown_name_gives_nothing() {
    assert!(tronie_stock::model("dragon").is_none());
}

#[test]
fn height_and_heads_are_as_stated() {
    for (figure, (height, heads)) in all().zip([(1.66, 7.3), (1.62, 6.5)]) {
        let (chin, crown) = bounds(figure.surface("Face").0.positions.iter().copied());
        let (sole, _) = bounds(figure.surface("Body").0.positions.iter().copied());
        let (iris_low, iris_high) = bounds(figure.surface("EyeIris").0.positions.iter().copied());
        let eye_line = (crown.y - iris_low.y.midpoint(iris_high.y)) / (crown.y - chin.y);
        assert!(sole.y.abs() < 0.001, "{} stands at {}", figure.name, sole.y);
        assert!((crown.y - height).abs() < 0.001, "{} is {} tall", figure.name, crown.y);
        assert!((crown.y / (crown.y - chin.y) - heads).abs() < 0.02, "{}", figure.name);
        assert!((0.55..0.64).contains(&eye_line), "{} has its eyes at {eye_line}", figure.name);
    }
}

#[test]
fn every_buffer_is_whole_finite_and_within_budget() {
    for (figure, budget) in all().map(|figure| (figure, 45_000)).chain(every_cut().map(|cut| (cut.1, 60_000))) {
        for primitive in figure.primitives() {
            let vertices = &figure.model.vertices[primitive.vertices];
            let count = vertices.positions.len();
            let lengths =
                [vertices.normals.len(), vertices.uvs[0].len(), vertices.joints.len(), vertices.weights.len()];
            assert_eq!(lengths, [count; 4]);
            assert!(primitive.triangles.iter().flatten().all(|&i| (i as usize) < count));
            assert!(
                vertices.positions.iter().all(|p| p.is_finite()) && vertices.uvs[0].iter().all(|uv| uv.is_finite())
            );
            assert!(vertices.normals.iter().all(|normal| normal.is_normalized()));
            assert!(vertices.weights.iter().all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-5));
            assert!(
                vertices.joints.iter().flatten().all(|&joint| usize::from(joint) < figure.model.skins[0].joints.len())
            );
            for morph in &vertices.morphs {
                assert!(morph.vertices.is_sorted() && morph.positions.iter().all(|offset| offset.length() < 0.04));
            }
        }
        assert!(figure.primitives().map(|primitive| primitive.triangles.len()).sum::<usize>() < budget);
    }
}

#[test]
fn a_figure_is_the_same_every_time() {
    for (first, second) in all().zip(all()) {
        assert_eq!(format!("{:?}", first.model.vertices), format!("{:?}", second.model.vertices));
    }
}

#[test]
fn the_body_is_closed_but_for_a_neck_that_the_face_meets_exactly() {
    for figure in all() {
        let ((body, triangles), (face, _)) = (figure.surface("Body"), figure.surface("Face"));
        let neck = open_edges(triangles);
        assert_eq!(pieces(neck.iter().copied()), 1);
        for (i, _) in neck {
            let i = i as usize;
            let twin = face.positions.iter().position(|&p| p == body.positions[i]).expect("the seam is open");
            assert_eq!(face.normals[twin], body.normals[i]);
            assert_eq!((face.joints[twin], face.weights[twin]), (body.joints[i], body.weights[i]));
            assert!(face.morphs.iter().all(|morph| !morph.vertices.contains(&(twin as u32))));
        }
        let corners = triangles.iter().map(|triangle| triangle.map(|i| body.positions[i as usize]));
        let litres = corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() / 6.0 * 1000.0;
        assert!((30.0..60.0).contains(&litres), "{} holds {litres} litres", figure.name);
    }
}

#[test]
fn all_humanoid_bones_but_the_jaw_hold_the_skin_near_them() {
    for figure in all() {
        let bones = &figure.model.avatar.as_ref().unwrap().bones;
        assert_eq!(bones.len(), 54);
        for name in bones.keys() {
            let (vertices, _) = figure.surface(if name.ends_with("Eye") { "EyeIris" } else { "Body" });
            let (node, place) = figure.bone(name);
            let holds = |i: &usize| {
                (0..4).any(|k| usize::from(vertices.joints[*i][k]) == node && vertices.weights[*i][k] > 0.2)
            };
            let held: Vec<_> = (0..vertices.positions.len()).filter(holds).map(|i| vertices.positions[i]).collect();
            let is_finger = ["Proximal", "Intermediate", "Distal"].iter().any(|joint| name.ends_with(joint));
            let reach = if is_finger { 0.06 } else { 0.47 };
            assert!(!held.is_empty() && held.iter().all(|p| p.distance(place) < reach), "{} {name}", figure.name);
            if let Some(bone) = name.strip_prefix("left") {
                assert!(held.iter().all(|p| p.x > -1e-4), "{name} holds the right side");
                assert!(place.abs_diff_eq(figure.bone(&format!("right{bone}")).1 * Vec3::new(-1.0, 1.0, 1.0), 1e-6));
            }
        }
    }
}
