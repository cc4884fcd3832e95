//! What the eras draw on the eye: cursors before the medium, and the measurements of 2026 after it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tronie_raster::Picture;

use super::{Era, Sitting};
use crate::anatomy::{Anatomy, GLOBE_MM};
use crate::frame::Frame;
use crate::pen::{Pen, circle, rectangle};
use crate::render::Projection;

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const LINE: [u8; 4] = [120, 240, 255, 235];
const FAINT: [u8; 4] = [120, 240, 255, 110];
const POINT: [u8; 4] = [255, 200, 70, 255];
/// A pointer one unit tall, from its tip.
const ARROW: [[f32; 2]; 8] =
    [[0.0, 0.0], [0.0, 0.85], [0.2, 0.67], [0.35, 1.0], [0.49, 0.94], [0.34, 0.62], [0.6, 0.62], [0.0, 0.0]];

pub fn before(era: Era, frame: &mut Frame, sitting: &Sitting<'_>) {
    if !matches!(era, Era::Terminal | Era::Star | Era::Next | Era::Laptop) {
        return;
    }
    let (mut pen, mm, marks) = (Pen::over(&frame.picture), sitting.camera.pixels_per_mm, &frame.landmarks);
    let (pupil, lit) = (marks.pupil.unwrap_or(marks.iris.xy()), sitting.time_s.fract() < 0.55);
    match era {
        Era::Terminal if lit => pen.fill(rectangle(pupil - Vec2::Y * 0.35 * mm, Vec2::new(0.45, 0.75) * mm), WHITE),
        Era::Laptop if lit => pen.fill(rectangle(pupil - Vec2::Y * 0.2 * mm, Vec2::new(0.08, 0.8) * mm), WHITE),
        Era::Star => {
            let arrow = ARROW.map(|corner| pupil + (Vec2::from(corner) * 2.9 - Vec2::new(0.1, 0.5)) * mm);
            pen.line(arrow, 0.3 * mm, BLACK);
            pen.fill(arrow, WHITE);
        }
        Era::Next => {
            let lower = &marks.outline[0];
            pen.line(lower[14..52].iter().map(|point| *point + Vec2::Y * 0.75 * mm), 0.14 * mm, BLACK);
        }
        _ => {}
    }
    let Frame { picture, bare_regions, .. } = frame;
    pen.lay(picture, |index| era == Era::Next || bare_regions[index].is_open());
}

pub fn after(era: Era, picture: &mut Picture, frame: &Frame, sitting: &Sitting<'_>) {
    if era != Era::Measured {
        return;
    }
    let (mut pen, marks, mm) = (Pen::over(picture), &frame.landmarks, sitting.camera.pixels_per_mm);
    let (anatomy, projection) =
        (Anatomy::new(sitting.eye, &sitting.pose), Projection::new(&sitting.camera, sitting.eye.identity.side));
    let width = (mm / 30.0).max(1.0);
    pen.rulers(marks.globe.xy(), mm, [235, 240, 245, 220]);
    marks.outline.iter().for_each(|lid| pen.line(lid.iter().copied(), width, LINE));
    pen.line(marks.limbus.iter().chain(&marks.limbus[..1]).map(|point| point.xy()), width, LINE);
    marks.pupil.inspect(|pupil| pen.line(circle(*pupil, anatomy.globe.pupil_mm / 2.0 * mm), width, FAINT));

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
        pen.fill(circle(point.xy(), 2.6 * width), POINT);
        pen.write(&number.to_string(), point.xy() + Vec2::new(4.0, -4.0) * width, 10.0 * width, POINT);
    }
    let ([inner, outer], [lower, upper], [yaw, pitch]) =
        (anatomy.margins.rest.corners(), anatomy.margins.lids(0.0), sitting.pose.gaze_deg);
    let readouts = [
        format!("opening  {:.1} × {:.1} mm", outer - inner, upper - lower),
        format!("limbus  {:.1} mm", 2.0 * anatomy.globe.limbus_mm),
        format!("pupil  {:.2} mm", anatomy.globe.pupil_mm),
        format!("gaze  {:+.1}°  {:+.1}°", yaw + 0.0, pitch + 0.0),
    ];
    for (row, text) in (1..).zip(readouts) {
        pen.write(
            &text,
            Vec2::new(picture.width as f32 - 160.0 * width, (4.0 + 17.0 * row as f32) * width),
            12.5 * width,
            WHITE,
        );
    }
    pen.lay(picture, |_| true);
}
