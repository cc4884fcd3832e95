//! What the eras draw on the eye: cursors before the medium, and the measurements of 2026 after it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Era, Sitting};
use crate::anatomy::GLOBE_MM;
use crate::pen::{Pen, Readout, circle, rectangle};

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const LINE: [u8; 4] = [120, 240, 255, 235];
const FAINT: [u8; 4] = [120, 240, 255, 110];
const POINT: [u8; 4] = [255, 200, 70, 255];
/// A pointer one unit tall, from its tip.
const ARROW: [[f32; 2]; 8] =
    [[0.0, 0.0], [0.0, 0.85], [0.2, 0.67], [0.35, 1.0], [0.49, 0.94], [0.34, 0.62], [0.6, 0.62], [0.0, 0.0]];

/// A cursor is lit for this part of each second.
pub const CURSOR_S: f32 = 0.55;

pub fn before(era: Era, sitting: &Sitting<'_>) -> Option<Pen> {
    let (mut pen, mm) = (Pen::default(), sitting.projection.pixels_per_mm);
    let (pupil, lit) = (sitting.pupil_px(), sitting.time_s.fract() < CURSOR_S);
    match era {
        Era::Terminal if lit => pen.fill(pupil - Vec2::Y * 0.35 * mm, rectangle(Vec2::new(0.45, 0.75) * mm), WHITE),
        Era::Laptop if lit => pen.fill(pupil - Vec2::Y * 0.2 * mm, rectangle(Vec2::new(0.08, 0.8) * mm), WHITE),
        Era::Star => {
            let arrow = ARROW.map(|corner| (Vec2::from(corner) * 2.9 - Vec2::new(0.1, 0.5)) * mm);
            pen.edge(pupil, arrow, 0.3 * mm, BLACK);
            pen.fill(pupil, arrow, WHITE);
        }
        Era::Next => {
            let lower = &sitting.landmarks.outline[0];
            pen.line(lower[14..52].iter().map(|point| *point + Vec2::Y * 0.75 * mm), 0.14 * mm, BLACK);
        }
        _ => return None,
    }
    Some(pen)
}

pub fn measurements(sitting: &Sitting<'_>) -> Pen {
    let Sitting { anatomy, projection, landmarks: marks, .. } = sitting;
    let (mut pen, mm) = (Pen::default(), projection.pixels_per_mm);
    let width = (mm / 30.0).max(1.0);
    pen.rulers(projection.size, marks.globe.xy(), mm, [235, 240, 245, 220]);
    marks.outline.iter().for_each(|lid| pen.line(lid.iter().copied(), width, LINE));
    pen.line(marks.limbus.iter().chain(&marks.limbus[..1]).map(|point| point.xy()), width, LINE);
    pen.line(circle(sitting.pupil_px(), anatomy.globe.pupil_mm / 2.0 * mm), width, FAINT);

    // The gimbal is the globe's own equator and meridian, and the line of gaze.
    let turned = |point: Vec3| projection.project(anatomy.globe.orientation * point).xy();
    let half_circle = || (-24..=24).map(|step| Vec2::from_angle(step as f32 / 48.0 * std::f32::consts::PI) * GLOBE_MM);
    pen.line(half_circle().map(|at| turned(Vec3::new(at.y, 0.0, at.x))), width, FAINT);
    pen.line(half_circle().map(|at| turned(Vec3::new(0.0, at.y, at.x))), width, FAINT);
    pen.line(circle(marks.globe.xy(), GLOBE_MM * mm), width, FAINT);
    pen.line([13.0, 26.0].map(|along| turned(Vec3::Z * along)), 2.0 * width, POINT);

    let twelve =
        marks.margin.iter().step_by(2).chain([&marks.caruncle[3], &marks.crease[3], &marks.brow[1], &marks.brow[2]]);
    for (number, point) in (1..).zip(twelve) {
        pen.fill(point.xy(), circle(Vec2::ZERO, 2.6 * width), POINT);
        pen.write(&number.to_string(), point.xy() + Vec2::new(4.0, -4.0) * width, 10.0 * width, POINT);
    }
    let ([inner, outer], [lower, upper], [yaw, pitch]) =
        (anatomy.margins.rest.corners(), anatomy.margins.lids(0.0), anatomy.pose.gaze_deg);
    let readouts: [Readout<'_>; 4] = [
        ("opening  ##.# × ##.# mm", &[outer - inner, upper - lower]),
        ("limbus  ##.# mm", &[2.0 * anatomy.globe.limbus_mm]),
        ("pupil  #.## mm", &[anatomy.globe.pupil_mm]),
        ("gaze  +##.#°  +##.#°", &[yaw, pitch]),
    ];
    for (row, readout) in (1..).zip(readouts) {
        let start = Vec2::new(projection.size.x - 160.0 * width, (4.0 + 17.0 * row as f32) * width);
        pen.read_out(readout, start, 12.5 * width, WHITE);
    }
    pen
}
