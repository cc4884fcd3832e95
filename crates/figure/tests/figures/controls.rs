//! What each face control does to the picture.

use tronie_figure::Shot;
use tronie_look::Class::{self, Brow, Iris, Line, Mouth};
use tronie_look::Pass;
use tronie_motion::face::{Control, Feature};
use tronie_raster::Picture;

use crate::studio::*;

/// The face on which a control is tried. What is in a mouth shows only when it is open.
fn setting(control: Control) -> &'static str {
    match (control, control.feature()) {
        (Control::Teeth, _) => "mouth_open:0.6; lip_up",
        (_, Feature::Mouth) => "mouth_open:0.6; lip_up:0.3",
        _ => "neutral",
    }
}

/// The classes that a feature's controls must leave where they are.
fn bystanders(feature: Feature) -> &'static [Class] {
    match feature {
        Feature::Brows => &[Iris, Class::White, Mouth],
        Feature::Lids => &[Brow, Mouth],
        Feature::Irises => &[Brow, Line, Mouth],
        Feature::Mouth => &[Brow, Line, Iris, Class::White],
        Feature::Skin => &[Brow, Line, Iris, Class::White, Mouth, Class::Face],
    }
}

fn disturbed(before: &Picture, after: &Picture, class: Class) -> f32 {
    let moved = Region::matching(before, |at| is(before.pixels[at], &[class]) != is(after.pixels[at], &[class]));
    moved.area() / Region::of(before, &[class]).area().max(100.0)
}

#[test]
fn each_end_of_each_control_changes_its_own_side_and_no_other_feature() {
    let mut faults = Faults::default();
    for (name, model) in cast() {
        let figure = bald(model);
        let mut sittings = [Pass::Class, Pass::Color, Pass::Depth].map(|pass| Sitting::new(&figure, face(pass)));
        for &control in Control::ALL {
            let (feature, setting) = (control.feature(), setting(control));
            let before = sittings.each_mut().map(|sitting| sitting.of(setting));
            let sides = match control {
                Control::Vein => &[("L", 1.0)][..],
                Control::Sweat => &[("R", -1.0)],
                _ => &[("L", 1.0), ("R", -1.0)],
            };
            let ends = [control.least(), 1.0].into_iter().filter(|end| *end != 0.0);
            for (end, &(letter, sign)) in ends.flat_map(|end| sides.iter().map(move |side| (end, side))) {
                let term = format!("{}_{letter}:{end}", control.name());
                let after = sittings.each_mut().map(|sitting| sitting.of(&format!("{setting}; {term}")));
                let changed = Region::matching(&before[0], |at| {
                    (0..3).any(|pass| before[pass].pixels[at] != after[pass].pixels[at])
                });
                let plainly = Region::matching(&before[0], |at| {
                    (0..3).any(|pass| before[pass].pixels[at][1].abs_diff(after[pass].pixels[at][1]) > 2)
                });
                let (own, other) = (changed.toward(sign).area(), plainly.toward(-sign).area());
                // The two halves of a mouth, and of gloom, blend across the middle.
                let spill = if feature == Feature::Mouth || control == Control::Gloom { 1.0 } else { 0.02 };
                faults.unless(
                    own > 20.0 && other < own * spill,
                    format!("{name}, {term}: {own} px on its side, {other} across"),
                );
                // Lids follow the gaze.
                for &class in bystanders(feature).iter().filter(|class| (control, **class) != (Control::GazeUp, Line)) {
                    let share = disturbed(&before[0], &after[0], class);
                    faults.unless(share < 0.05, format!("{name}, {term}: disturbs {share} of {class:?}"));
                }
            }
        }
    }
    faults.assert_none();
}

#[test]
fn each_control_goes_the_way_that_its_name_says() {
    use Control::*;
    type Measure = fn(&Region) -> f32;
    let (across, up): (Measure, Measure) = (|region| region.centre().x, |region| region.centre().y);
    // Each measure grows with its control. Pairs are measured on the left, and the mouth as a whole.
    let laws: [(Control, &[Class], Measure); 22] = [
        (BrowUp, &[Brow], up),
        (BrowSlant, &[Brow], Region::slope),
        (BrowKnit, &[Brow], |brow| -brow.centre().x),
        (BrowWeight, &[Brow], Region::area),
        (Blink, &EYEBALL, |eye| -eye.area()),
        (BlinkSmile, &EYEBALL, |eye| -eye.area()),
        (LidUp, &EYEBALL, |eye| eye.most().y),
        (LidSlant, &EYEBALL, |eye| eye.centre().x),
        (LidArc, &EYEBALL, |eye| eye.most().y),
        (LowerLidUp, &EYEBALL, |eye| eye.least().y),
        (LowerLidArc, &EYEBALL, |eye| -eye.area()),
        (IrisSize, &[Iris], |iris| iris.size().x),
        (GazeLeft, &[Iris], across),
        (GazeUp, &[Iris], up),
        (MouthOpen, &[Mouth], |mouth| mouth.size().y),
        (MouthWide, &[Mouth], |mouth| mouth.size().x),
        (MouthCorner, &[Mouth], |mouth| mouth.toward(1.0).slope()),
        (MouthSquare, &[Mouth], Region::area),
        (MouthLeft, &[Mouth], across),
        (MouthUp, &[Mouth], up),
        (LipUp, &[Mouth], |mouth| mouth.most().y),
        (LipDown, &[Mouth], |mouth| -mouth.least().y),
    ];
    let mut faults = Faults::default();
    for (name, model) in cast() {
        let figure = bald(model);
        let mut sitting = Sitting::new(&figure, face(Pass::Class));
        for (control, classes, measure) in laws {
            let [least, rest, most] = [control.least(), 0.0, 1.0].map(|weight| {
                let region =
                    Region::of(&sitting.of(&format!("{}; {}:{weight}", setting(control), control.name())), classes);
                measure(&if control.feature() == Feature::Mouth { region } else { region.toward(1.0) })
            });
            let rises = rest < most && (least < rest || control.least() == 0.0);
            faults.unless(rises, format!("{name}, {}: {least}, {rest}, {most}", control.name()));
        }
    }
    faults.assert_none();
}

#[test]
fn shapes_that_shut_an_eye_or_open_a_mouth_do_not_overshoot_when_summed() {
    let mut faults = Faults::default();
    for (name, model) in cast() {
        let figure = bald(model);
        let mut sitting = Sitting::new(&figure, face(Pass::Class));
        let sums: [(&[&str], Class); 6] = [
            (&["joy", "blink"], Line),
            (&["blink", "Fcl_EYE_Close"], Line),
            (&["Fcl_EYE_Close", "Fcl_EYE_Close_L", "Fcl_EYE_Close_R"], Line),
            (&["Fcl_ALL_Joy", "Fcl_EYE_Close"], Line),
            (&["vrm.happy", "blink", "lid_up:-1"], Line),
            (&["Fcl_MTH_A", "mouth_open", "lip_down"], Mouth),
        ];
        for (terms, class) in sums {
            let alone =
                terms.iter().map(|term| Region::of(&sitting.of(term), &[class]).least().y).fold(f32::MAX, f32::min);
            let picture = sitting.of(&terms.join("; "));
            let (summed, open) = (Region::of(&picture, &[class]).least().y, Region::of(&picture, &EYEBALL).area());
            faults.unless(summed > alone - 4.5, format!("{name}, {terms:?}: down to {summed}, but alone to {alone}"));
            faults.unless(class == Mouth || open < 30.0, format!("{name}, {terms:?}: {open} px of the eyes show"));
        }
    }
    faults.assert_none();
}

#[test]
fn a_shots_gaze_moves_both_irises() {
    for (name, model) in cast() {
        let figure = bald(model);
        let irises =
            |gaze_deg| Region::of(&shoot(&figure, "neutral", &Shot { gaze_deg, ..face(Pass::Class) }), &[Iris]);
        let ahead = irises(None);
        for (gaze_deg, sign) in [[20.0, 0.0], [-20.0, 0.0], [0.0, 20.0], [0.0, -20.0]]
            .into_iter()
            .flat_map(|gaze| [(gaze, 1.0), (gaze, -1.0)])
        {
            let moved = irises(Some(gaze_deg)).toward(sign).centre() - ahead.toward(sign).centre();
            assert!(moved.dot(glam::Vec2::from(gaze_deg).normalize()) > 1.0, "{name}, {gaze_deg:?}: {moved}");
        }
    }
}

#[test]
fn an_open_mouth_is_a_notch_in_profile() {
    for (name, model) in cast() {
        let figure = bald(model);
        let level = Shot { pitch_deg: Some(0.0), ..face(Pass::Class) };
        let mouth = Region::of(&shoot(&figure, "lip_A", &level), &[Mouth]);
        let profile = shoot(&figure, "lip_A", &Shot { yaw_deg: 90.0, ..level });
        let edge = |up: f32| {
            (0..SIDE).find(|x| is(profile.pixel(*x, (SIDE as f32 / 2.0 - up) as u32), &[Class::Face])).unwrap() as f32
        };
        let lower_lip = (0..8).map(|under| edge(mouth.least().y - under as f32)).fold(f32::MAX, f32::min);
        let depth = edge(mouth.centre().y - 3.0) - lower_lip;
        assert!(depth >= 4.0, "{name}: {depth} px");
    }
}
