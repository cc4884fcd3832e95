//! A person's margins and a millimetre scale over a photograph, so that a file can be fitted to a real eye.

use glam::{Vec2, Vec3Swizzles};
use serde::Serialize;
use tronie_raster::Picture;
use tronie_report::{Problem, Result};

use crate::anatomy::Anatomy;
use crate::pen::{Pen, circle};
use crate::{Eye, EyeSide, Pose, code};

/// The longer side of the copy in which the iris is sought.
const SEARCH_PX: u32 = 200;
/// The least step in grey, from 0 to 1, that passes for a limbus.
const LEAST_STEP: f32 = 0.03;

/// Where an iris is in a photograph, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct IrisPlace {
    /// Of its middle.
    pub x: f32,
    /// Of its middle.
    pub y: f32,
    /// Across the limbus.
    pub diameter: f32,
}

/// A small copy of a photograph. In the mean of green and blue the white stands out from both iris and skin, and
/// in red only the pupil is dark.
struct Greys {
    width: usize,
    values: Vec<Vec2>,
}

impl Greys {
    fn of(photo: &Picture, step: u32) -> Self {
        let (width, height) = (photo.width / step, photo.height / step);
        let mean = |x: u32, y: u32| {
            let within = (0..step * step).map(|at| photo.pixel(x * step + at % step, y * step + at / step));
            let levels = |[red, green, blue, _]: [u8; 4]| Vec2::new(f32::from(green).midpoint(blue.into()), red.into());
            within.map(levels).sum::<Vec2>() / (255 * step * step) as f32
        };
        Self { width: width as usize, values: (0..width * height).map(|at| mean(at % width, at / width)).collect() }
    }

    fn at(&self, point: Vec2) -> Vec2 {
        let (x, y) =
            ((point.x as usize).min(self.width - 1), (point.y as usize).min(self.values.len() / self.width - 1));
        self.values[y * self.width + x]
    }

    /// How much brighter it is just outside a circle than just inside, on the sides that lids leave bare (Daugman
    /// 1993). Both sides must show the step, a long edge counts for more than a short one, and a
    /// pupil's circle loses by the dark iris outside it.
    fn limbus(&self, middle: Vec2, radius: f32, ways: &[Vec2]) -> f32 {
        let [left, right] = [-1.0, 1.0].map(|side| {
            let step = |way: &Vec2| {
                let at = |out: f32| self.at(middle + *way * Vec2::new(side, 1.0) * out).x;
                let (inside, outside) = (at(radius * 0.95 - 0.6), at(radius * 1.05 + 0.6));
                (outside - inside).clamp(-0.25, 0.25) * (0.25 + at(radius * 1.25)).min(0.85)
            };
            ways.iter().map(step).sum::<f32>() / ways.len() as f32
        });
        let core = ways.iter().map(|way| self.at(middle + *way * radius * 0.12).y).fold(1.0, f32::min);
        (left.min(right) + 0.25 * (left + right)) * (1.0 - core).powi(2) * (radius / 20.0).sqrt()
    }
}

impl IrisPlace {
    /// Finds the iris in a photograph of one eye.
    ///
    /// # Errors
    /// If nothing in it is like one.
    pub fn find(photo: &Picture) -> Result<Self> {
        let step = photo.width.max(photo.height).div_ceil(SEARCH_PX);
        let (greys, size) =
            (Greys::of(photo, step), Vec2::new((photo.width / step) as f32, (photo.height / step) as f32));
        let ways: Vec<_> = (-3..=7).map(|turn| Vec2::from_angle(turn as f32 * 0.11)).collect();
        let mut best = (LEAST_STEP, None);
        let try_circle = |best: &mut (f32, Option<(Vec2, f32)>), middle: Vec2, radius: f32| {
            let score = greys.limbus(middle, radius, &ways);
            if score > best.0 {
                *best = (score, Some((middle, radius)));
            }
        };
        for radius in std::iter::successors(Some(6.0_f32), |radius| Some(radius * 1.05))
            .take_while(|radius| *radius < size.min_element() * 0.55)
        {
            let stride = (radius / 14.0).ceil() as usize;
            for y in ((radius * 0.6) as u32..(size.y - radius * 0.6) as u32).step_by(stride) {
                (radius as u32..(size.x - radius) as u32)
                    .step_by(stride)
                    .for_each(|x| try_circle(&mut best, Vec2::new(x as f32, y as f32), radius));
            }
        }
        let Some((middle, radius)) = best.1 else {
            let (required, fix) =
                ("a close photograph of one open eye", "crop it to the eye, or give --iris X,Y,DIAMETER");
            return Err(
                Problem::new(code::IRIS_NOT_FOUND, "", "no dark disc with white beside it", required, fix).into()
            );
        };
        for nudge in 0..9 * 9 * 9 {
            let [x, y, more] = [1, 9, 81].map(|digit| ((nudge / digit % 9) as f32 - 4.0) * radius / 60.0);
            try_circle(&mut best, middle + Vec2::new(x, y), radius + more);
        }
        let (middle, radius) = best.1.unwrap_or((middle, radius));
        Ok(Self { x: middle.x * step as f32, y: middle.y * step as f32, diameter: 2.0 * radius * step as f32 })
    }
}

impl Eye {
    /// The scale of a photograph in which this person's iris is so placed.
    pub fn pixels_per_mm_of(&self, iris: IrisPlace) -> f32 {
        iris.diameter / self.identity.iris.diameter_mm
    }

    /// Draws the margins, the crease, the edge of the caruncle, the limbus and the brow over a photograph taken from
    /// the front, with rulers whose 0 is the middle of the globe.
    pub fn trace(&self, pose: &Pose, photo: &mut Picture, iris: IrisPlace) {
        let (anatomy, mm, mut pen) = (Anatomy::new(self, pose), self.pixels_per_mm_of(iris), Pen::default());
        let (margins, globe, brow) = (&anatomy.margins, &anatomy.globe, &anatomy.brow);
        let axes = Vec2::new(if self.identity.side == EyeSide::Left { mm } else { -mm }, -mm);
        let origin =
            Vec2::new(iris.x, iris.y) - globe.limbus(0.0).midpoint(globe.limbus(std::f32::consts::PI)).xy() * axes;
        let width = (mm / 14.0).max(1.0);
        let mut draw = |color: [u8; 4], at: &dyn Fn(f32) -> Vec2| {
            let points = (0..=128).map(|step| origin + at(step as f32 / 128.0) * axes);
            pen.line(points.clone(), width + 1.5, [0, 0, 0, 110]);
            pen.line(points, width, color);
        };
        let (cyan, yellow, pink) = ([60, 240, 255, 255], [255, 220, 60, 255], [255, 110, 220, 255]);
        let along = |t: f32| margins.rest.along(-(t * std::f32::consts::PI).cos());
        for lid in 0..2 {
            draw(cyan, &|t| Vec2::new(along(t), margins.lids(along(t))[lid]));
        }
        draw(yellow, &|t| Vec2::new(along(t), margins.crease(along(t))));
        let [foot, top] = margins.plica_ends();
        draw(pink, &|t| Vec2::new(margins.plica(foot.lerp(top, t).y), foot.lerp(top, t).y));
        draw(cyan, &|t| globe.limbus(t * std::f32::consts::TAU).xy());
        for up in [0.0, 1.0] {
            draw(pink, &|t| {
                Vec2::new(brow.x_at(t), brow.edge(brow.x_at(t)) + up * brow.depth(brow.x_at(t)))
                    + brow.shift(brow.x_at(t))
            });
        }
        pen.fill(origin, circle(Vec2::ZERO, 1.5 * width), cyan);
        pen.rulers(Vec2::new(photo.width as f32, photo.height as f32), origin, mm, [255; 4]);
        pen.lay(photo, |_| true);
    }
}
