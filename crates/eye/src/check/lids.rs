//! The opening, and how the lids move.

use glam::Vec2;
use tronie_report::Check;

use super::judged;
use super::plate::{Plate, steps};
use crate::anatomy::{Anatomy, GLOBE_MM};
use crate::{Eye, Pose, Region, code};

const TOLERANCE_MM: f32 = 0.2;

fn agree(found: &[f32], meant: &[f32], tolerance: f32) -> bool {
    found.iter().zip(meant).all(|(found, meant)| (found - meant).abs() <= tolerance)
}

fn gap(plate: &Plate, x: f32) -> f32 {
    plate.lids(x).map_or(0.0, |[lower, upper]| upper - lower)
}

pub fn opening(eye: &Eye, rest: &Plate) -> Check {
    let ([inner, outer], opening) = (rest.corners().unwrap_or_default(), eye.identity.opening);
    let found = [outer - inner, steps(0).step_by(5).map(|x| gap(rest, x)).fold(0.0, f32::max), -inner];
    let meant = [opening.nasal_mm + opening.temporal_mm, opening.up_mm + opening.down_mm, opening.nasal_mm];
    let words =
        |[width, height, inner]: [f32; 3]| format!("{width:.2} x {height:.2} mm, with the inner corner at {inner:.2}");
    let fix = "bring the drops and the tilt under [opening] nearer to level";
    judged(
        code::EYE_OPENING,
        agree(&found, &meant, TOLERANCE_MM),
        words(found),
        words(meant) + ", each to within 0.2",
        fix,
    )
}

pub fn corner(eye: &Eye, rest: &Plate) -> Check {
    let (inner, meant) = (rest.corners().unwrap_or_default()[0], eye.identity.opening.inner_gaps_mm());
    let found = [1.0, 2.0, 4.0].map(|along| gap(rest, inner + along));
    let words = |[a, b, c]: [f32; 3]| format!("{a:.2}, {b:.2} and {c:.2} mm apart at 1, 2 and 4 mm");
    judged(
        code::EYE_CORNER,
        agree(&found, &meant, TOLERANCE_MM),
        words(found),
        words(meant) + ", each to within 0.2",
        "change opening.lake",
    )
}

pub fn iris_cover(eye: &Eye, rest: &Plate) -> Check {
    let (radius, [lower, upper]) = (eye.identity.iris.diameter_mm / 2.0, rest.lids(0.0).unwrap_or_default());
    let pupil = rest.span(0.0, |region| region == Region::Pupil).map_or(upper, |[_, top]| top);
    let (top, foot, clear) = (radius - upper, radius + lower, upper - pupil);
    let found = format!("{top:.2} mm of the top covered and {foot:.2} of the foot, with the pupil {clear:.2} clear");
    let required = "from 0 to 3 mm of the top covered, from -0.8 to 1.5 of the foot, and the pupil clear";
    let holds = (0.0..=3.0).contains(&top) && (-0.8..=1.5).contains(&foot) && clear > 0.1;
    judged(code::EYE_IRIS_COVER, holds, found, required, "change opening.up_mm, opening.down_mm or iris.pupil")
}

pub fn coupling(eye: &Eye, rest: &Plate) -> Check {
    let still = rest.lids(0.0).unwrap_or_default();
    let [up, down] = [7.0_f32, -10.0].map(|pitch| {
        let lids = Plate::new(eye, &Pose { gaze_deg: [0.0, pitch], ..Pose::default() }).lids(0.0).unwrap_or_default();
        [0, 1].map(|lid| (lids[lid] - still[lid]) / (pitch.to_radians() * GLOBE_MM))
    });
    let (found, meant) = ([up[1], down[1], down[0]], [0.85, 0.7, 0.35]);
    let words = |[up, down, lower]: [f32; 3]| {
        format!("the upper lid follows by {up:.2} going up and {down:.2} going down, and the lower by {lower:.2}")
    };
    judged(
        code::EYE_LID_COUPLING,
        agree(&found, &meant, 0.08),
        words(found),
        words(meant) + ", each to within 0.08",
        "open the lids further under [opening]",
    )
}

/// Of an eye whose lids are this far down.
pub fn shuts(eye: &Eye, blink: f32) -> Check {
    let [(gaps, line), (gaps_rolled, line_rolled)] = [[0.0, -10.0], [24.0, 9.0]].map(|gaze_deg| {
        let pose = Pose { gaze_deg, blink, ..Pose::default() };
        let (plate, margins) = (Plate::new(eye, &pose), Anatomy::new(eye, &pose).margins);
        let along =
            |rise: f32| plate.brightness((-8..=8).map(|x| Vec2::new(x as f32, margins.lids(x as f32)[1] + rise)));
        (plate.open_pixels(), along(0.0) / along(4.0).max(0.01))
    });
    let (gaps, line) = (gaps + gaps_rolled, line.max(line_rolled));
    let found = format!("{gaps} pixels of the globe, and a seam {line:.2} as bright as the lid");
    judged(code::EYE_SHUTS, gaps == 0 && line < 1.0, found, "none, and a seam darker than the lid", "lower fold.rim_mm")
}
