//! An eye drawn square on in even light and with no hair, to be measured in millimetres.

use glam::Vec2;

use crate::render::{Extras, render};
use crate::{Camera, Eye, EyeSide, Frame, Lamp, Lighting, Pose, Region, View};

const PIXELS_PER_MM: f32 = 25.0;
const SIZE_MM: Vec2 = Vec2::new(38.0, 28.0);

pub struct Plate {
    frame: Frame,
    /// Pixels for a millimetre away from the nose, and up.
    axes: Vec2,
}

/// The middles of the pixels along x, or along y.
pub fn steps(axis: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..(SIZE_MM[axis] * PIXELS_PER_MM) as u32)
        .map(move |step| (step as f32 + 0.5) / PIXELS_PER_MM - SIZE_MM[axis] / 2.0)
}

/// The outer edges of the first and last of some pixels.
pub fn extent(mut middles: impl DoubleEndedIterator<Item = f32>) -> Option<[f32; 2]> {
    let first = middles.next()?;
    Some([first - 0.5 / PIXELS_PER_MM, middles.next_back().unwrap_or(first) + 0.5 / PIXELS_PER_MM])
}

impl Plate {
    pub fn new(eye: &Eye, pose: &Pose) -> Self {
        let [width, height] = (SIZE_MM * PIXELS_PER_MM).as_uvec2().to_array();
        let camera = Camera {
            pixels_per_mm: PIXELS_PER_MM,
            aim_mm: [0.0; 2],
            distance_mm: None,
            defocus: 0.0,
            softness_px: 0.48,
            noise: 0.0,
            sharpening: 0.0,
            ..Camera::framing(width, height)
        };
        let lighting = Lighting {
            direction_deg: [0.0, 5.0],
            size_deg: [60.0; 2],
            lamp: Lamp::Unseen,
            key: [0.3; 3],
            ambient: [0.9; 3],
            ..Lighting::default()
        };
        let axes = Vec2::new(if eye.identity.side == EyeSide::Left { 1.0 } else { -1.0 }, -1.0) * PIXELS_PER_MM;
        Self { frame: render(eye, pose, &View { camera, lighting }, Extras { bald: true, ..Extras::default() }), axes }
    }

    fn index(&self, at: Vec2) -> usize {
        let size = SIZE_MM * PIXELS_PER_MM;
        let pixel = (at * self.axes + size / 2.0).clamp(Vec2::ZERO, size - 1.0);
        pixel.y as usize * self.frame.picture.width as usize + pixel.x as usize
    }

    /// What lies under any hair.
    pub fn region(&self, at: Vec2) -> Region {
        self.frame.bare_regions[self.index(at)]
    }

    /// The bottom and top of some regions at an x.
    pub fn span(&self, x: f32, of: impl Fn(Region) -> bool) -> Option<[f32; 2]> {
        extent(steps(1).filter(|y| of(self.region(Vec2::new(x, *y)))))
    }

    /// The lower and upper margins at an x.
    pub fn lids(&self, x: f32) -> Option<[f32; 2]> {
        self.span(x, Region::is_open)
    }

    /// The x of the inner and outer corners.
    pub fn corners(&self) -> Option<[f32; 2]> {
        extent(steps(0).filter(|x| self.lids(*x).is_some()))
    }

    /// How bright the skin looks round some points, from 0 to 1.
    pub fn brightness(&self, points: impl Iterator<Item = Vec2>) -> f32 {
        let around = points.flat_map(|at| {
            (0..25).map(move |step| at + (Vec2::new((step % 5) as f32, (step / 5) as f32) - 2.0) * 0.06)
        });
        let skin = around.map(|at| self.index(at)).filter(|index| self.frame.regions[*index] == Region::Skin);
        let luma = |[red, green, blue, _]: [u8; 4]| {
            (0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)) / 255.0
        };
        let (sum, count) =
            skin.fold((0.0, 0.0), |(sum, count), index| (sum + luma(self.frame.picture.pixels[index]), count + 1.0));
        sum / f32::max(count, 1.0)
    }

    /// The area of the opening, in pixels.
    pub fn open_pixels(&self) -> usize {
        self.frame.bare_regions.iter().filter(|region| region.is_open()).count()
    }
}
