//! The painted materials, run away from any picture, so that what is baked comes from the code that draws.

use glam::{Vec2, Vec3, Vec4};
use tronie_look::materials::painted::Brush;
use tronie_look::materials::{Albedo, Tinted};
use tronie_look::{Class, Color, Grade, Look, Material, One, Plane, Point, Screen, Seen, TextureMap, Within};
use tronie_raster::Lookup;
use tronie_raster::lanes::Real;

use crate::Figure;

/// A screen that shows one thing everywhere, so nothing casts a shadow. Its textures are white.
pub(super) struct Blank<R>(pub Seen<R>);

impl<R: Real> Blank<R> {
    /// In the same lanes as `like`. It shows an iris, which is the one thing that does not overhang an iris.
    #[inline(always)]
    pub fn new(like: R) -> Self {
        let zero = like.constant(0.0);
        Self(Seen { depth_m: zero, class: like.constant(f32::from(Class::Iris as u8)), piece: zero })
    }
}

impl<R: Real> Screen for Blank<R> {
    type R = R;

    #[inline(always)]
    fn uniform(&self, value: f32) -> R {
        self.0.depth_m.constant(value)
    }
    fn anywhere(&self, _: R) -> bool {
        true
    }
    fn texture(&self, _: &TextureMap, _: &Lookup<R>) -> [R; 4] {
        [self.uniform(1.0); 4]
    }
    fn samples(&self, _: [R; 2]) -> [Seen<R>; 4] {
        [self.0; 4]
    }
    fn sample(&self, _: [R; 2]) -> Seen<R> {
        self.0
    }
    fn written(&self, _: Plane, _: [R; 2]) -> [R; 4] {
        [self.uniform(0.0); 4]
    }
}

/// A screen that shows whatever a function gives for an offset in pixels, rightward and downward.
pub(super) struct Peephole<F>(pub F);

impl<F: Fn(Vec2) -> Seen<One>> Screen for Peephole<F> {
    type R = One;

    fn uniform(&self, value: f32) -> One {
        One(value)
    }
    fn anywhere(&self, weight: One) -> bool {
        weight.0 > 0.0
    }
    fn texture(&self, _: &TextureMap, _: &Lookup<One>) -> [One; 4] {
        [One(1.0); 4]
    }
    fn samples(&self, [right, down]: [One; 2]) -> [Seen<One>; 4] {
        let within = [Vec2::new(-0.4, -1.2), Vec2::new(1.2, -0.4), Vec2::new(-1.2, 0.4), Vec2::new(0.4, 1.2)];
        within.map(|place| self.0(Vec2::new(right.0, down.0) + place))
    }
    fn sample(&self, [right, down]: [One; 2]) -> Seen<One> {
        self.0(Vec2::new(right.0, down.0))
    }
    fn written(&self, _: Plane, _: [One; 2]) -> [One; 4] {
        [One(0.0); 4]
    }
}

/// One colour all over.
pub(super) fn flat(color: Vec3) -> Albedo {
    Albedo { own: Tinted { factor: color.extend(1.0), map: None }, dye: None }
}

/// The figure's brush for a class under a white light from the front. An engine brings its own lights and grade.
pub(super) fn brush(figure: &Figure, class: Class, pixel_m: f32) -> Brush {
    let (white, style) = (Color(Vec3::ONE), &figure.style);
    let (none, whole) = (Within(0.0), Within(1.0));
    Brush {
        key: Vec3::Z,
        face_key: Vec3::Z,
        pixel_m,
        scale: figure.scale(),
        grade: Grade { key: white, ambient: white, saturation: whole, contact: none, rim: none, ..style.grade },
        numbers: style.of(class, Look::Painted),
        ink_px: 0.0,
        ink_darkness: style.ink.darkness.0,
    }
}

/// A point at the origin that faces a camera on +Z.
pub(super) fn point(marks: Vec2, pixel_m: f32) -> Point<One> {
    let zero = [One(0.0); 2];
    Point {
        own: Blank::new(One(0.0)).0,
        normal: One::lanes(Vec3::Z),
        normal_step: One(0.01),
        pixel_m: One(pixel_m),
        view: One::lanes(Vec3::Z),
        uv: Lookup { at: zero, along_x: zero, along_y: zero },
        rest: One::lanes(Vec3::ZERO),
        marks: marks.to_array().map(One),
        color: One::lanes(Vec3::ONE),
        alpha: One(1.0),
    }
}

/// The colour of a material at a point with nothing near it, and the colour of its ink.
pub(super) fn shade(material: &impl Material, point: &Point<One>) -> [Vec3; 2] {
    let shaded = material.shade(&Blank::new(One(0.0)), point);
    // A pen holds the roots of its colour.
    let pen = Vec4::from(shaded.pen.map(|One(value)| value)).truncate();
    [One::vector(shaded.color), pen * pen]
}
