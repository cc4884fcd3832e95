//! Ten eras of displays. Each lights the same person with its own screen, and repaints the finished frame in its
//! own medium.

mod change;
mod marks;
mod media;
mod plate;
mod widgets;

use glam::{Vec2, Vec3};
use tronie_look::TextureMap;

use self::change::{Change, Manner};
use self::plate::Plate;
use crate::anatomy::Anatomy;
use crate::materials::Medium;
use crate::pen::Pen;
use crate::posed::Posed;
use crate::render::Projection;
use crate::{Camera, Eye, Lamp, Landmarks, Lighting, Pose};

pub use plate::doubled;

/// A year, with the display of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Era {
    /// 1970: a green terminal.
    Terminal,
    /// 1981: the Xerox Star's black and white.
    Star,
    /// 1991: the four greys of a NeXT.
    Next,
    /// 1995: the 216 colours of the early web.
    Geocities,
    /// 1997: a Trinitron in high colour.
    Trinitron,
    /// 2000: a laptop's twisted nematic panel.
    Laptop,
    /// 2003: the gloss of Web 2.0.
    Candy,
    /// 2009: a phone's filtered photograph.
    Phone,
    /// 2013: a system of flat controls.
    System,
    /// 2026: a measured plate.
    Measured,
}

/// A finished frame on some processor, and what can be done to it there. Names tell its pictures apart.
pub trait Easel {
    /// Repaints it.
    fn paint(&mut self, name: &'static str, medium: &impl Medium);

    /// A small picture beside it, whose medium reads the frame at offsets from its corner.
    fn chart(&mut self, name: &'static str, size: [u32; 2], medium: &impl Medium) -> TextureMap;

    /// The picture as it now is, for means over at most so many pixels.
    fn map(&mut self, widest_px: f32) -> TextureMap;

    /// Draws on it, or only between its lids.
    fn mark(&mut self, pen: &Pen, in_opening: bool);
}

/// Who is painted, and how they were seen.
pub struct Sitting<'a> {
    anatomy: Anatomy<'a>,
    projection: Projection,
    landmarks: Landmarks,
    time_s: f32,
}

impl<'a> Sitting<'a> {
    pub fn new(eye: &'a Eye, pose: &Pose, posed: &Posed, camera: &Camera, time_s: f32) -> Self {
        let (anatomy, projection) = (Anatomy::new(eye, pose), Projection::new(camera, eye.identity.side));
        let landmarks = Landmarks::new(&anatomy, &posed.grid, &projection);
        Self { anatomy, projection, landmarks, time_s }
    }

    fn pupil_px(&self) -> Vec2 {
        self.landmarks.pupil.unwrap_or(self.landmarks.iris.truncate())
    }
}

impl Era {
    /// In order of time.
    pub const ALL: [Self; 10] = [
        Self::Terminal,
        Self::Star,
        Self::Next,
        Self::Geocities,
        Self::Trinitron,
        Self::Laptop,
        Self::Candy,
        Self::Phone,
        Self::System,
        Self::Measured,
    ];

    /// Its year, which is its name.
    pub fn year(self) -> &'static str {
        ["1970", "1981", "1991", "1995", "1997", "2000", "2003", "2009", "2013", "2026"][self as usize]
    }

    /// The pupil once it has settled to the era's screen.
    pub fn pupil_mm(self) -> f32 {
        [4.55, 3.42, 2.96, 4.28, 4.48, 3.01, 2.70, 2.69, 2.74, 3.13][self as usize]
    }

    /// Where the eye rests: away from the nose, and up.
    pub fn gaze_deg(self) -> [f32; 2] {
        match self {
            Self::Laptop => [0.0, -8.0],
            Self::Phone => [-3.0, -10.0],
            Self::System => [0.0, 7.0],
            _ => [0.0; 2],
        }
    }

    /// How long its picture takes to leave, and to arrive.
    pub fn change_s(self) -> [f32; 2] {
        [
            [0.2, 0.6],
            [0.16, 0.45],
            [0.12, 0.36],
            [0.14, 0.64],
            [0.18, 0.52],
            [0.1, 0.4],
            [0.15, 0.34],
            [0.16, 0.3],
            [0.14, 0.42],
            [0.12, 0.48],
        ][self as usize]
    }

    /// Its screen as the key light.
    pub fn lighting(self, time_s: f32) -> Lighting {
        let (direction_deg, size_deg, lamp, key, ambient) = match self {
            Self::Terminal => ([10.0, -30.0], [23.0, 17.0], Lamp::Terminal, [0.95; 3], [0.2; 3]),
            Self::Star => ([-26.0, 24.0], [35.0, 27.0], Lamp::Desktop, [1.05; 3], [0.32; 3]),
            Self::Next => ([46.0, 14.0], [32.0, 24.0], Lamp::Desktop, [1.15; 3], [0.3; 3]),
            Self::Geocities => (
                [-20.0, 14.0],
                [28.0, 22.0],
                Lamp::Stars((time_s * 2.0) as u32 % 2 == 1),
                [0.6, 0.66, 1.05],
                [0.1, 0.12, 0.3],
            ),
            Self::Trinitron => ([22.0, 26.0], [32.0, 24.0], Lamp::Desktop, [1.05, 0.9, 0.68], [0.4, 0.32, 0.22]),
            Self::Laptop => ([-6.0, -36.0], [31.0, 24.0], Lamp::Desktop, [0.72, 0.9, 1.2], [0.12, 0.15, 0.2]),
            Self::Candy => ([-30.0, 28.0], [38.0, 30.0], Lamp::Window, [1.2, 1.16, 1.12], [0.34, 0.38, 0.46]),
            Self::Phone => ([8.0, -30.0], [9.0, 13.0], Lamp::Icons, [0.7, 0.66, 0.6], [0.5, 0.46, 0.4]),
            Self::System => ([16.0, 34.0], [6.0, 10.0], Lamp::Icons, [0.85; 3], [0.5; 3]),
            Self::Measured => ([-34.0, 22.0], [45.0, 45.0], Lamp::Window, [1.0; 3], [0.36; 3]),
        };
        Lighting { direction_deg, size_deg, lamp, key, ambient, ..Lighting::default() }
    }

    /// The times in each second from which its cursor or its stars look different.
    pub(crate) fn phases_s(self) -> &'static [f32] {
        match self {
            Self::Terminal | Self::Laptop => &[0.0, marks::CURSOR_S],
            Self::Geocities => &[0.0, 0.5],
            _ => &[0.0],
        }
    }

    /// Brings a frame into this era's medium, with `presence` of the way to being there.
    pub(crate) fn repaint(self, easel: &mut impl Easel, sitting: &Sitting<'_>, presence: f32) {
        let projection = &sitting.projection;
        let anchor = projection.project(Vec3::Z * 11.0).truncate().round();
        if let Some(pen) = marks::before(self, sitting) {
            easel.mark(&pen, self != Self::Next);
        }
        let plate = Plate::new(easel, projection, anchor, sitting.anatomy.eye.palette.skin);
        match self {
            Self::Terminal => easel.paint("medium", &media::Phosphor(&plate)),
            Self::Star => easel.paint("medium", &media::Etching(&plate)),
            Self::Next => easel.paint("medium", &media::FourGreys(&plate)),
            Self::Geocities => easel.paint("medium", &media::WebSafe(&plate, (sitting.time_s * 2.0).floor() % 2.0)),
            Self::Trinitron => easel.paint("medium", &media::HighColor(&plate)),
            Self::Laptop => easel.paint("medium", &media::Panel(&plate)),
            Self::Candy => easel.paint("medium", &media::Gloss(&plate)),
            Self::Phone => easel.paint("medium", &media::Snapshot(&plate)),
            Self::System => {
                let widgets = widgets::Widgets::new(easel, &plate, sitting);
                easel.paint("medium", &widgets);
            }
            Self::Measured => {
                easel.paint("medium", &media::GreyPlate(&plate));
                easel.mark(&marks::measurements(sitting), false);
            }
        }
        if presence >= 1.0 {
            return;
        }
        let manner = match self {
            Self::Terminal | Self::Trinitron => Manner::Tube,
            Self::Star | Self::Next | Self::Measured => Manner::Scan,
            Self::Geocities => Manner::Interlace,
            Self::Laptop => Manner::Backlight,
            Self::Candy | Self::Phone => Manner::Zoom,
            Self::System => Manner::Tiles,
        };
        let change = Change { picture: easel.map(1.0), size: projection.size, manner, presence };
        easel.paint("change", &change);
    }
}
