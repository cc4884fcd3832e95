//! Face tiles made for measuring: the scenes that users get, with parts left out or marked.

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashSet;
use tronie_look::materials::Measure;
use tronie_look::{Class, Part, Pass, Renderer, Scene};
use tronie_motion::Side;
use tronie_raster::Picture;
use tronie_report::Result;

use crate::base::Surface;
use crate::{Expression, Figure, Frame, Shot};

/// The side of a tile in which a pixel is about half a millimetre.
const FINE_PX: u32 = 400;
/// The class that marked triangles are drawn as. Nothing on a bare head has it.
pub(super) const MARK: Class = Class::Accessory;
/// Two colours are plainly different from this many sRGB levels apart: a tenth of the way from black to white.
pub(super) const PLAIN_LEVELS: u8 = 25;

/// A face tile as `sheet` draws it.
pub(super) fn painted(side_px: u32, yaw_deg: f32) -> Shot {
    Shot { frame: Frame::Face, yaw_deg, width: side_px, height: side_px, ..Shot::default() }
}

/// A fine class pass from a level camera, so that a row is one height at every yaw.
pub(super) fn classed(yaw_deg: f32) -> Shot {
    Shot { pass: Pass::Class, pitch_deg: Some(0.0), ..painted(FINE_PX, yaw_deg) }
}

/// A scene that is yet to be drawn.
#[derive(Clone)]
pub(super) struct Stage<'a> {
    figure: &'a Figure,
    pub scene: Scene,
}

impl<'a> Stage<'a> {
    pub fn new(figure: &'a Figure, expression: &Expression, shot: &Shot) -> Self {
        Self { figure, scene: crate::shot::scene(&[(figure, expression)], shot) }
    }

    /// The skin and its features, without the hair, glasses or hood that could hide a fault.
    pub fn bare(figure: &'a Figure, expression: &Expression, shot: &Shot) -> Self {
        Self::new(figure, expression, shot)
            .only(|class| class == Class::Body || (class.is_of_face() && class != Class::Shadow))
    }

    pub fn only(mut self, wanted: impl Fn(Class) -> bool) -> Self {
        self.scene.parts.retain(|part| wanted(part.form.class));
        self
    }

    /// A window of some columns and rows about a point on the figure, which is cheaper than the whole tile.
    pub fn window(mut self, middle: Vec3, [width, height]: [u32; 2]) -> Self {
        (self.scene.camera.width, self.scene.camera.height) = (width, height);
        for to_view in self.scene.parts.iter_mut().map(|part| &mut part.form.to_view) {
            to_view.translation -= to_view.transform_point3a(middle.into()).with_z(0.0);
        }
        self
    }

    /// Copies of the parts of some classes, with the triangles that are chosen, drawn as [`MARK`].
    pub fn marked(&self, wanted: impl Fn(Class) -> bool, chosen: impl Fn(&Facet) -> bool) -> Vec<Part> {
        let shader =
            Arc::new(Measure { pass: Pass::Class, class: MARK, depths_m: (0.0, 1.0), cutout: None, through: None });
        let mark = |part: &Part| {
            let first = self.surface_of(part)?.vertices.start as u32;
            let facet = |corners: &[u32; 3]| {
                let vertices = corners.map(|corner| &part.vertices[corner as usize]);
                Facet {
                    vertex: first + corners[0],
                    rest: vertices.map(|v| v.rest),
                    posed: vertices.map(|v| v.position),
                }
            };
            let triangles: Arc<[_]> =
                part.triangles.iter().filter(|corners| chosen(&facet(corners))).copied().collect();
            (!triangles.is_empty()).then(|| Part { triangles, shader: shader.clone(), ..part.clone() })
        };
        self.scene.parts.iter().filter(|part| wanted(part.form.class)).filter_map(mark).collect()
    }

    fn surface_of(&self, part: &Part) -> Option<&'a Surface> {
        let index = self.figure.triangles.iter().position(|triangles| Arc::ptr_eq(triangles, &part.triangles))?;
        Some(&self.figure.base.surfaces[index])
    }

    /// The same view of other parts.
    pub fn with(&self, parts: Vec<Part>) -> Self {
        Self { figure: self.figure, scene: Scene { parts, ..self.scene } }
    }

    pub fn draw(self) -> Result<Plate> {
        self.draw_on(&mut Renderer::fresh())
    }

    pub fn draw_on(self, renderer: &mut Renderer) -> Result<Plate> {
        let pixel_mm = self.scene.camera.pixel_m * 1e3 / self.figure.scale();
        Ok(Plate { picture: renderer.draw(self.scene)?, pixel_mm })
    }
}

/// One triangle, in figure space.
pub(super) struct Facet {
    /// One of its corners, among the figure's vertices.
    pub vertex: u32,
    pub rest: [Vec3; 3],
    pub posed: [Vec3; 3],
}

pub(super) fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

pub(super) fn is_skin(class: Class) -> bool {
    matches!(class, Class::Face | Class::Body)
}

/// A tile with its scale.
pub(super) struct Plate {
    pub picture: Picture,
    /// The side of a pixel, on an adult.
    pub pixel_mm: f32,
}

impl Plate {
    /// Whether a pixel of a class pass is of one of some classes.
    pub fn shows(&self, classes: &[Class], x: u32, y: u32) -> bool {
        classes.iter().any(|class| pixel_of(*class) == self.picture.pixel(x, y))
    }

    /// The column and row of each pixel of a class pass that is of one of some classes.
    pub fn places<'a>(&'a self, classes: &'a [Class]) -> impl Iterator<Item = (u32, u32)> + 'a {
        let colors: Vec<_> = classes.iter().map(|class| pixel_of(*class)).collect();
        let found = self.picture.pixels.iter().zip(0..).filter(move |(pixel, _)| colors.contains(pixel));
        found.map(|(_, index): (_, u32)| (index % self.picture.width, index / self.picture.width))
    }

    /// The side of the face that a column shows, in a view from the front.
    pub fn side_of(&self, x: u32) -> Side {
        if x >= self.picture.width / 2 { Side::Left } else { Side::Right }
    }

    /// The area of those of some pixels that make squares of four. In a fine tile, what is thinner than that millimetre
    /// is a sliver along a lid or a lip, where a line is drawn anyway.
    pub fn broad_mm2(&self, places: impl IntoIterator<Item = (u32, u32)>) -> f32 {
        let places: FxHashSet<_> = places.into_iter().collect();
        let squares = places.iter().map(|&(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
        let whole = squares.filter(|square| square.iter().all(|place| places.contains(place)));
        self.area_mm2(whole.flatten().collect::<FxHashSet<_>>().len())
    }

    pub fn area_mm2(&self, pixels: usize) -> f32 {
        pixels as f32 * self.pixel_mm * self.pixel_mm
    }
}

fn pixel_of(class: Class) -> [u8; 4] {
    let [red, green, blue] = class.color();
    [red, green, blue, u8::MAX]
}

/// A pixel's lightness over a middle grey, by Rec. 601's weights. Thin lines read by lightness and hardly by hue.
pub(super) fn luma(pixel: [u8; 4]) -> u8 {
    let [red, green, blue, alpha] = pixel.map(u32::from);
    (((77 * red + 150 * green + 29 * blue) / 256 * alpha + 128 * (255 - alpha)) / 255) as u8
}

pub(super) fn side_name(side: Side) -> &'static str {
    if side == Side::Left { "left" } else { "right" }
}
