use tronie_eye::life::{Blink, Clip, Saccade, pupil};
use tronie_eye::{Era, Identity, Pose};

use crate::eye;

#[test]
fn the_pupil_settles_and_lags_as_the_model_says() {
    for (luminance, settled_mm, latency_ms) in
        [(0.01, 6.788, 345.9), (1.0, 4.822, 294.7), (100.0, 3.009, 243.5), (10_000.0, 2.176, 192.3)]
    {
        assert!((pupil::settled_mm(luminance) - settled_mm).abs() < 0.002, "{luminance}");
        assert!((pupil::latency_s(luminance) * 1000.0 - latency_ms).abs() < 0.1, "{luminance}");
        assert!((pupil::luminance_for(settled_mm) / luminance - 1.0).abs() < 0.02, "{luminance}");
    }
}

#[test]
fn the_pupil_waits_then_narrows_fast_and_widens_slowly() {
    let diameters = pupil::response(12.0, |time_s| if (1.0..6.0).contains(&time_s) { 100.0 } else { 1.0 });
    let at = |time_s: f32| diameters[(time_s / pupil::STEP_S) as usize];
    assert!((at(1.23) - 4.822).abs() < 0.005 && at(1.3) < 4.6 && (at(5.9) - 3.009).abs() < 0.01);
    assert!(at(1.24) - at(1.54) > 2.0 * (at(6.6) - at(6.3)));
}

#[test]
fn a_saccade_has_the_duration_and_the_peak_speed_of_the_main_sequence() {
    let saccade = Saccade { start_s: 0.0, from_deg: [0.0; 2], to_deg: [10.0, 0.0] };
    let speed =
        |step: u32| (saccade.gaze_deg((step + 1) as f32 * 5e-4)[0] - saccade.gaze_deg(step as f32 * 5e-4)[0]) / 5e-4;
    assert!((saccade.duration_s() - 0.043).abs() < 1e-6 && saccade.gaze_deg(0.0431) == [10.0, 0.0]);
    assert!(((0..90).map(speed).fold(0.0, f32::max) - 487.0).abs() < 2.0);
    assert!((0..90).map(speed).all(|speed| speed >= -0.01));
}

#[test]
fn gaze_obeys_listings_law() {
    for (deg, torsion_deg) in [(20.0_f32, 3.56), (30.0, 8.21)] {
        let pose = Pose { gaze_deg: [deg; 2], ..Pose::default() };
        let yaw_then_pitch =
            glam::Quat::from_rotation_y(deg.to_radians()) * glam::Quat::from_rotation_x(-deg.to_radians());
        assert!(pose.orientation().z.abs() < 1e-6 && (pose.orientation() * glam::Vec3::Z).distance(pose.gaze()) < 1e-5);
        assert!((pose.orientation().angle_between(yaw_then_pitch).to_degrees() - torsion_deg).abs() < 0.05);
    }
}

#[test]
fn lashes_trail_a_blink_overshoot_and_settle() {
    let blink = Blink::at(0.0);
    assert_eq!([0.0, 0.07, 0.11, 0.31].map(|time_s| blink.closure(time_s)), [0.0, 1.0, 1.0, 0.0]);
    let [falling, fallen, later] = [0.045, 0.115, 0.75].map(|time_s| blink.lash_lag_rad(time_s));
    assert!(falling > 0.05 && fallen < -0.01 && later.abs() < 1e-3, "{falling} {fallen} {later}");
}

#[test]
fn every_clip_ends_as_it_began_and_an_idle_eye_blinks_as_people_do() {
    for name in Clip::NAMES {
        let clip = Clip::named(name, &Identity::default()).unwrap();
        let (first, last) = (clip.at(0.0), clip.at(clip.duration_s() - 1e-3));
        assert_eq!(
            (first.gaze_deg, first.blink, first.upper_lid, first.era),
            (last.gaze_deg, last.blink, last.upper_lid, last.era),
            "{name}"
        );
        assert!((first.pupil_mm.unwrap_or(0.0) - last.pupil_mm.unwrap_or(0.0)).abs() < 0.01, "{name}");
    }
    let wait = Clip::named("wait", &Identity::default()).unwrap();
    assert!((8.0..21.0).contains(&(wait.blinks().len() as f32 * 60.0 / wait.duration_s())));
    assert_eq!(wait.blinks().iter().filter(|blink| blink.depth < 1.0).count() * 2, wait.blinks().len());
}

#[test]
fn eras_change_only_behind_a_shut_lid() {
    let clip = Clip::named("eras", &Identity::default()).unwrap();
    let moments: Vec<_> = (0..2400).map(|step| clip.at(step as f32 * 0.01)).collect();
    let changes: Vec<_> = moments.windows(2).filter(|pair| pair[0].era.unwrap().0 != pair[1].era.unwrap().0).collect();
    assert_eq!(changes.len(), Era::ALL.len());
    assert!(changes.iter().all(|pair| pair[1].blink == 1.0 && pair[1].era.unwrap().1 < 0.05));
}

#[test]
fn every_feeling_moves_both_the_lids_and_the_brow() {
    let eye = eye("[expressions]\njoy = 'joy; tears'");
    for name in eye.expression_names().into_iter().filter(|name| *name != "neutral") {
        let expression = eye.expression(name).unwrap();
        let pose = eye.pose(&expression);
        assert!(expression.missing.is_empty() && pose.upper_lid.abs() + pose.squint + pose.blink > 0.0, "{name}");
        assert!(pose.brow_inner + pose.brow_outer + pose.frown + pose.cheek > 0.0, "{name}");
    }
    let joy = eye.pose(&eye.expression("joy").unwrap());
    assert_eq!((joy.blink, joy.cheek, joy.wet), (0.0, 1.0, 1.0));
    assert_eq!(
        ["eyeBlinkLeft", "eyeBlinkRight"].map(|name| eye.pose(&eye.expression(name).unwrap()).blink),
        [1.0, 0.0]
    );
}
