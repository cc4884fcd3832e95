//! A drawn eye, and what is known of each of its pixels.

use tronie_look::One;
use tronie_raster::Picture;

use crate::Landmarks;
use crate::plan::label_depth_mm;

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Region {
    /// Nothing.
    Ground,
    /// The lids, with their wet rims, and the face.
    Skin,
    /// The sclera.
    White,
    /// All within the limbus but the pupil.
    Iris,
    /// The pupil, as the cornea shows it.
    Pupil,
    /// The caruncle and the plica.
    Caruncle,
    /// A lash.
    Lash,
    /// A hair of the brow.
    Brow,
}

impl Region {
    /// Every region, in the order of their numbers.
    pub const ALL: [Self; 8] =
        [Self::Ground, Self::Skin, Self::White, Self::Iris, Self::Pupil, Self::Caruncle, Self::Lash, Self::Brow];

    /// Its name in legends.
    pub fn name(self) -> &'static str {
        ["ground", "skin", "white", "iris", "pupil", "caruncle", "lash", "brow"][self as usize]
    }

    /// Its colour in the class pass, which is a figure's where a figure has the like. The ground is transparent.
    pub fn color(self) -> [u8; 4] {
        use tronie_look::Class;
        let [red, green, blue] = match self {
            Self::Ground => return [0; 4],
            Self::Skin => Class::Face.color(),
            Self::White => Class::White.color(),
            Self::Iris => Class::Iris.color(),
            Self::Pupil => [0x10, 0xc0, 0x60],
            Self::Caruncle => [0xe0, 0x40, 0x50],
            Self::Lash => Class::Line.color(),
            Self::Brow => Class::Brow.color(),
        };
        [red, green, blue, 255]
    }

    /// It lies between the lids.
    pub fn is_open(self) -> bool {
        matches!(self, Self::White | Self::Iris | Self::Pupil | Self::Caruncle)
    }

    #[inline(always)]
    pub(crate) fn number(self) -> f32 {
        f32::from(self as u8)
    }
}

/// A picture with its labels. Each list has an entry for each pixel, in the picture's order.
pub struct Frame {
    /// sRGB with straight alpha.
    pub picture: Picture,
    /// What is at each pixel's centre.
    pub regions: Vec<Region>,
    /// The same with no hair.
    pub bare_regions: Vec<Region>,
    /// How far that is behind the plane in focus, which is at the camera's distance.
    pub depths_mm: Vec<f32>,
    /// The shading normals in the camera's space, if they were asked for.
    pub(crate) normals: Option<Picture>,
    /// Where the parts of the eye are in the picture.
    pub landmarks: Landmarks,
}

impl Frame {
    pub(crate) fn blank(width: u32, height: u32) -> Self {
        let size = width as usize * height as usize;
        Self {
            picture: Picture::filled(width, height, [0; 4]),
            regions: vec![Region::Ground; size],
            bare_regions: Vec::new(),
            depths_mm: vec![0.0; size],
            normals: None,
            landmarks: Landmarks::default(),
        }
    }

    /// From the labels that a [`Plan`](crate::Plan) draws, which stand as its picture.
    pub(crate) fn labelled(labels: Picture) -> Self {
        let regions =
            |channel: usize| labels.pixels.iter().map(|label| Region::ALL[usize::from(label[channel] % 8)]).collect();
        let depth = |label: &[u8; 4]| label_depth_mm(One(label[2].into()), One(label[3].into())).0;
        Self {
            regions: regions(0),
            bare_regions: regions(1),
            depths_mm: labels.pixels.iter().map(depth).collect(),
            picture: labels,
            normals: None,
            landmarks: Landmarks::default(),
        }
    }

    fn with_pixels(&self, pixels: impl Iterator<Item = [u8; 4]>) -> Picture {
        Picture { width: self.picture.width, height: self.picture.height, pixels: pixels.collect() }
    }

    /// The class pass.
    pub fn classes(&self) -> Picture {
        let colors = Region::ALL.map(Region::color);
        self.with_pixels(self.regions.iter().map(|region| colors[*region as usize]))
    }

    /// The depth pass: white 16 mm before the plane in focus, and black as far behind it.
    pub fn depths(&self) -> Picture {
        self.with_pixels(self.depths_mm.iter().zip(&self.regions).map(|(depth, region)| {
            let grey = ((0.5 - depth / 32.0) * 255.0 + 0.5) as u8;
            if *region == Region::Ground { [0; 4] } else { [grey, grey, grey, 255] }
        }))
    }

    /// What lies under any hair at a point, if that is in the picture.
    pub fn bare_region_at(&self, x: f32, y: f32) -> Option<Region> {
        let inside = x >= 0.0 && y >= 0.0 && x < self.picture.width as f32 && y < self.picture.height as f32;
        inside.then(|| self.bare_regions[y as usize * self.picture.width as usize + x as usize])
    }
}
