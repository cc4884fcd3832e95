//! Simple shapes before a camera whose pixels are a millimetre wide, so that a place can be given in pixels.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};
use tronie_look::materials::painted::Brush;
use tronie_look::materials::{Albedo, Card, Tinted, Toon, ToonInk};
use tronie_look::{
    Alpha, Camera, Class, Faces, Form, Ink, Look, Part, Renderer, Scene, Shader, Style, TextureMap, Vertex,
};
use tronie_raster::{Encoding, Picture, Sampler, Texture, srgb};

pub const PIXEL_M: f32 = 0.001;
pub const RED: Vec4 = Vec4::new(1.0, 0.0, 0.0, 1.0);
pub const GREEN: Vec4 = Vec4::new(0.0, 1.0, 0.0, 1.0);
pub const BLUE: Vec4 = Vec4::new(0.0, 0.0, 1.0, 1.0);
pub const BLACK: Vec4 = Vec4::W;

/// In pixels from a point one metre before the camera, with Y up.
#[derive(Clone)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A sheet whose position and normal are given for each texture coordinate. It faces you if u runs right and v down.
    pub fn sheet(cells: u32, shape: impl Fn(Vec2) -> (Vec3, Vec3)) -> Self {
        let vertex = |at: u32| {
            let uv = Vec2::new((at % (cells + 1)) as f32, (at / (cells + 1)) as f32) / cells as f32;
            let (place, normal) = shape(uv);
            let position = place * PIXEL_M;
            Vertex { position, normal, rest: position, uv, marks: uv * 2.0 - 1.0, piece: 0, color: Vec4::ONE }
        };
        let corners = (0..cells).flat_map(|row| (0..cells).map(move |column| row * (cells + 1) + column));
        Self {
            vertices: (0..(cells + 1).pow(2)).map(vertex).collect(),
            triangles: corners
                .flat_map(|a| [[a, a + cells + 1, a + 1], [a + 1, a + cells + 1, a + cells + 2]])
                .collect(),
        }
    }

    pub fn square(side: f32) -> Self {
        Self::sheet(1, |uv| (Vec3::new(uv.x - 0.5, 0.5 - uv.y, 0.0) * side, Vec3::Z))
    }

    pub fn disc(radius: f32) -> Self {
        Self::sheet(64, |uv| ((Vec2::from_angle(-uv.x * TAU) * (1.0 - uv.y) * radius).extend(0.0), Vec3::Z))
    }

    pub fn ball(radius: f32) -> Self {
        Self::sheet(32, |uv| {
            let (round, down) = (Vec2::from_angle((uv.x - 0.5) * TAU), Vec2::from_angle(uv.y * TAU / 2.0));
            let normal = Vec3::new(round.y * down.y, down.x, round.x * down.y);
            (normal * radius, normal)
        })
    }

    pub fn at(mut self, x: f32, y: f32, z: f32) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.position += Vec3::new(x, y, z) * PIXEL_M);
        self
    }

    pub fn with(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }

    pub fn part(self, shader: impl Shader + 'static) -> Part {
        self.shaded_by(Arc::new(shader))
    }

    pub fn shaded_by(self, shader: Arc<dyn Shader>) -> Part {
        let form = Form {
            to_view: Affine3A::from_translation(Vec3::NEG_Z),
            class: Class::Cloth,
            faces: Faces::Front,
            alpha: Alpha::Opaque,
            alpha_map: None,
            opacity: 1.0,
        };
        Part { vertices: self.vertices.into(), triangles: self.triangles.into(), form, shader }
    }
}

pub fn formed(mut part: Part, change: impl FnOnce(&mut Form)) -> Part {
    change(&mut part.form);
    part
}

/// A flat colour that is laid over what is behind it.
pub fn layer(mesh: Mesh, color: Vec4, queue: i32) -> Part {
    formed(mesh.part(flat(color)), |form| (form.alpha, form.opacity) = (Alpha::Blend { queue }, color.w))
}

pub fn plain(factor: Vec4) -> Tinted {
    Tinted { factor, map: None }
}

pub fn mapped(map: TextureMap) -> Tinted {
    Tinted { factor: Vec4::ONE, map: Some(map) }
}

pub fn undyed(own: Tinted) -> Albedo {
    Albedo { own, dye: None }
}

pub fn card(own: Tinted) -> Card {
    Card { albedo: undyed(own), crispness: 1.0, through: None }
}

pub fn flat(color: Vec4) -> Card {
    card(plain(color))
}

/// MToon with nothing added and no outline, lit from the camera.
pub fn toon(lit: Tinted) -> Toon {
    Toon {
        key: Vec3::Z,
        lit: undyed(lit),
        shade: plain(BLACK),
        shift: 0.0,
        shift_map: None,
        softness: 0.1,
        normal_map: None,
        emission: None,
        rim: None,
        uv_motion: None,
        ink: ToonInk { width_px: 0.0, authored: None, darkness: 0.8 },
    }
}

pub fn brush(class: Class) -> Brush {
    let (style, key) = (Style::default(), Vec3::new(-0.6, 0.6, 0.55).normalize());
    Brush {
        key,
        face_key: key,
        pixel_m: PIXEL_M,
        scale: 1.0,
        grade: style.grade,
        numbers: style.of(class, Look::Painted),
        ink_px: 2.0 * 5.0 / style.of(class, Look::Painted).outline_mm.max(1.0),
        ink_darkness: 0.8,
    }
}

pub fn map(side: u32, encoding: Encoding, paint: impl FnMut(u32, u32) -> [u8; 4]) -> TextureMap {
    let texture = Arc::new(Texture::from_picture(String::new(), Picture::from_fn(side, side, paint)));
    TextureMap { texture, sampler: Sampler::default(), encoding, transform: Affine2::IDENTITY }
}

/// Red is u and green is v, so a pixel tells where it read.
pub fn coordinates() -> TextureMap {
    map(256, Encoding::Srgb, |x, y| [x as u8, y as u8, 0, 255])
}

#[track_caller]
pub fn assert_read_at(pixel: [u8; 4], uv: Vec2) {
    let read = (Vec2::new(pixel[0].into(), pixel[1].into()) + 0.5) / 256.0;
    assert!(read.abs_diff_eq(uv, 0.012), "read at {read}, not {uv}");
}

/// A square orthographic picture, anti-aliased and with no ink.
pub fn scene(side: u32, parts: impl IntoIterator<Item = Part>) -> Scene {
    let camera = Camera { width: side, height: side, pixel_m: PIXEL_M, focus_m: None, near_m: 0.25, far_m: 4.0 };
    Scene { parts: parts.into_iter().collect(), camera, smooth: true, ink: None }
}

pub fn inked(scene: Scene, widest_px: f32) -> Scene {
    Scene { ink: Some(Ink { jump_m: 0.012, widest_px }), ..scene }
}

pub fn in_perspective(mut scene: Scene) -> Scene {
    scene.camera.focus_m = Some(1.0);
    scene
}

pub fn draw(scene: Scene) -> Picture {
    Renderer::fresh().draw(scene).unwrap()
}

/// The middle pixel of a small picture.
pub fn seen(parts: impl IntoIterator<Item = Part>) -> [u8; 4] {
    draw(scene(9, parts)).pixel(4, 4)
}

pub fn opaque(linear: Vec3) -> [u8; 4] {
    linear.map(srgb::from_linear).extend(1.0).to_array().map(|value| (value * 255.0).round() as u8)
}

/// The greatest difference in any channel.
pub fn gap(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

#[track_caller]
pub fn assert_near(pixel: [u8; 4], linear: Vec3) {
    assert!(gap(pixel, opaque(linear)) <= 1, "{pixel:?}, not {:?}", opaque(linear));
}

/// The area that is covered, in pixels.
pub fn area(picture: &Picture) -> f32 {
    picture.pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}
