//! A sample's JSON: the keys of UnityEyes, whose values are all text, and then plain numbers under `tronie`.

use glam::Vec3;
use serde_json::{Value, json};
use tronie_eye::{Eye, Frame, Pose, Region, Spectrum, View};

use super::files::{DEPTH_PER_MM, DEPTH_ZERO, label_names};

/// The usual pupil and iris, against which UnityEyes gives sizes.
const USUAL_PUPIL_MM: f32 = 4.0;
const USUAL_IRIS_MM: f32 = 11.8;

fn tuple(values: &[f32]) -> String {
    format!("({})", values.iter().map(|value| format!("{:.4}", value + 0.0)).collect::<Vec<_>>().join(", "))
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}

/// Euler angles from 0 to 360 of something that looks at the eye from so far to the right and up, as Unity has them.
fn euler([yaw_deg, pitch_deg]: [f32; 2], roll_deg: f32) -> String {
    tuple(&[pitch_deg, 180.0 - yaw_deg, -roll_deg].map(|deg| deg.rem_euclid(360.0)))
}

/// Data whose numbers are f32, with none of the digits that widening them adds.
fn plain(data: &impl serde::Serialize) -> Value {
    serde_json::to_string(data).and_then(|text| serde_json::from_str(&text)).expect("it is plain data")
}

pub fn labels(number: u64, eye: &Eye, spectrum: Spectrum, pose: &Pose, view: &View, frame: &Frame) -> Value {
    let (marks, camera, lighting, person) = (&frame.landmarks, &view.camera, &view.lighting, eye.identity());
    let distance_mm = camera.distance_mm.unwrap_or(0.0);
    // Their y runs up from the bottom, and their depths are in centimetres.
    let unity = |points: &[Vec3]| -> Vec<_> {
        points.iter().map(|at| tuple(&[at.x, camera.height as f32 - at.y, (distance_mm + at.z) / 10.0])).collect()
    };
    let point = |at: &Vec3| [at.x, at.y, distance_mm + at.z].map(rounded);
    let points = |points: &[Vec3]| points.iter().map(point).collect::<Vec<_>>();
    let shows = |at: &Vec3| frame.bare_region_at(at.x, at.y).is_some_and(Region::is_open);
    let ([mask, depths], gaze, pupil_mm) = (label_names(number), marks.gaze, pose.pupil_mm.unwrap_or(USUAL_PUPIL_MM));
    json!({
        "interior_margin_2d": unity(&marks.margin),
        "caruncle_2d": unity(&marks.caruncle),
        "iris_2d": unity(&marks.limbus),
        "eye_details": {
            "look_vec": tuple(&[gaze.x, gaze.y, -gaze.z, 0.0]),
            "pupil_size": format!("{:.6}", pupil_mm / USUAL_PUPIL_MM - 1.0),
            "iris_size": format!("{:.6}", person.iris.diameter_mm / USUAL_IRIS_MM),
            "iris_texture": person.iris.outer.to_string(),
        },
        "lighting_details": {
            "skybox_texture": format!("{:?}", lighting.lamp).to_lowercase(),
            "skybox_exposure": format!("{:.6}", camera.exposure.exp2()),
            "skybox_rotation": "0",
            "ambient_intensity": format!("{:.6}", lighting.ambient[1]),
            "light_rotation": euler(lighting.direction_deg, 0.0),
            "light_intensity": format!("{:.6}", lighting.key[1]),
        },
        "eye_region_details": {
            "pca_shape_coeffs": eye.face_shape_mm().map(|mm| format!("{mm:.6}")),
            "primary_skin_texture": format!("monk_{:.0}", person.skin.monk),
        },
        "head_pose": euler([camera.yaw_deg, camera.pitch_deg], camera.roll_deg),
        "tronie": {
            "number": number,
            "mask": mask,
            "depth": { "file": depths, "zero": DEPTH_ZERO, "levels_per_mm": DEPTH_PER_MM, "zero_mm": rounded(distance_mm) },
            "spectrum": spectrum,
            "gaze": gaze.to_array().map(rounded),
            "focal_length_px": rounded(distance_mm * camera.pixels_per_mm),
            "globe": point(&marks.globe),
            "iris": point(&marks.iris),
            "pupil": marks.pupil.map(|at| at.to_array().map(rounded)),
            "margin": points(&marks.margin),
            "caruncle": points(&marks.caruncle),
            "limbus": points(&marks.limbus),
            "limbus_shows": marks.limbus.iter().map(shows).collect::<Vec<_>>(),
            "crease": points(&marks.crease),
            "brow": points(&marks.brow),
            "pose": plain(pose),
            "camera": plain(camera),
            "lighting": plain(lighting),
            "person": plain(person),
        },
    })
}
