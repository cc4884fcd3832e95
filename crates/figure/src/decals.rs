//! What is drawn on a face: the line of the lips, blush, wet eyes, tears, gloom and comic marks.
//!
//! Each is a copy of the triangles under it with a small texture of its own, so it follows every shape exactly, holds
//! at any angle, and is ordinary geometry whose alpha a material bind can drive.

mod pictures;

use std::sync::{Arc, OnceLock};

use glam::{Affine2, Vec2, Vec3, Vec4};
use tronie_look::materials::{Albedo, Card, Tinted};
use tronie_look::{Alpha, Class, Faces, Form, Look, Part, Pass, TextureMap, Vertex};
use tronie_motion::Side;
use tronie_motion::face::Control;
use tronie_raster::{Encoding, Picture, Sampler, Texture, Wrap};

pub(crate) use self::pictures::LIPS_LINE_MM;
use crate::acting::Acting;
use crate::base::Base;
use crate::face::Face;
use crate::head::Head;
use crate::looks::{Palette, View};

#[derive(Clone)]
pub(crate) struct Decal {
    /// The surface that it lies on.
    pub surface: usize,
    /// Its vertices: their places in that surface, and their texture coordinates.
    pub vertices: Vec<(u32, Vec2)>,
    pub triangles: Arc<[[u32; 3]]>,
    /// The weight that is its alpha. The line of the lips has none.
    pub driver: Option<(Control, Side)>,
    /// For a large face, and for a small one.
    textures: [OnceLock<Arc<Texture>>; 2],
}

/// Lays out every decal that a face has the features for.
pub(crate) fn lay_out(base: &Base, head: &Head, face: &Face) -> Vec<Decal> {
    let mut decals = Vec::new();
    // `place` is -1 to 1 across the picture, with y up.
    let mut add = |class: Class, driver: Option<(Control, Side)>, place: &dyn Fn(Vec3) -> Vec2| {
        let surfaces =
            base.surfaces.iter().enumerate().filter(|(_, surface)| surface.class == class && !surface.hidden);
        decals.extend(surfaces.filter_map(|(surface, _)| Decal::new(base, head, surface, driver, place)));
    };
    if let Some(mouth) = face.mouth.as_ref().filter(|mouth| !mouth.is_card) {
        let reach = Vec2::new(pictures::LIPS_REACH, head.mm(pictures::LIPS_REACH_MM));
        // Teeth show in the slit between shut lips, so the line is drawn on them too, and wider, since the lips
        // slide over them.
        for (class, reach) in [(Class::Face, reach), (Class::Mouth, reach * Vec2::new(1.5, 16.0))] {
            add(class, None, &|at| Vec2::new(mouth.line.along(at.x), at.y - mouth.line.at(at.x)) / reach);
        }
    }
    for (eye, side) in face.eyes.iter().flatten().zip(Side::BOTH) {
        let (outward, bottom) = (side.sign(), eye.lower.lowest());
        // A box from the eye's middle line and its bottom, in millimetres outward and up. Its picture faces outward.
        let boxed = |centre: Vec2, radii: Vec2| {
            let centre = Vec2::new(eye.centre.x + outward * head.mm(centre.x), bottom + head.mm(centre.y));
            move |at: Vec3| (at.truncate() - centre) / (radii * head.mm(1.0)) * Vec2::new(outward, 1.0)
        };
        let (eye_mm, middle_mm) = (eye.radii / head.mm(1.0), (eye.centre.x - face.middle_x).abs() / head.mm(1.0));
        add(Class::Face, Some((Control::Blush, side)), &boxed(Vec2::new(2.0, -9.0), Vec2::new(27.0, 15.0)));
        add(Class::Face, Some((Control::Gloom, side)), &boxed(Vec2::new(-middle_mm, 40.0), Vec2::new(95.0, 60.0)));
        add(Class::Face, Some((Control::Tears, side)), &|at| {
            let below_mm = (eye.lower.at(at.x) - at.y) / head.mm(1.0);
            Vec2::new(eye.lower.along(at.x) / 1.2, 0.9 - below_mm / 24.0)
        });
        add(Class::Iris, Some((Control::Wet, side)), &|at| (at.truncate() - eye.iris.centre) / eye.iris.radii);
        match side {
            Side::Left => add(
                Class::Face,
                Some((Control::Vein, side)),
                &boxed(Vec2::new(0.0, eye_mm.y * 2.0 + 38.0), Vec2::splat(14.0)),
            ),
            Side::Right => add(
                Class::Face,
                Some((Control::Sweat, side)),
                &boxed(Vec2::new(eye_mm.x * 0.5, -13.0), Vec2::new(7.0, 11.0)),
            ),
        }
    }
    decals
}

impl Decal {
    fn new(
        base: &Base,
        head: &Head,
        surface: usize,
        driver: Option<(Control, Side)>,
        place: &dyn Fn(Vec3) -> Vec2,
    ) -> Option<Self> {
        let own = &base.surfaces[surface];
        let (positions, first) = (&base.vertices.positions[own.vertices.clone()], own.vertices.start);
        let places: Vec<Vec2> = positions.iter().map(|position| place(*position)).collect();
        let (mut vertices, mut copies, mut triangles) = (Vec::new(), vec![None; places.len()], Vec::new());
        for corners in own.triangles.iter().map(|triangle| triangle.map(|vertex| vertex as usize - first)) {
            let [a, b, c] = corners.map(|corner| places[corner]);
            // The line of the lips is drawn wider in small pictures, so it needs more skin.
            let reach = if driver.is_none() { Vec2::new(1.0, 3.0) } else { Vec2::ONE };
            let inside = a.min(b).min(c).cmplt(reach).all() && a.max(b).max(c).cmpgt(-reach).all();
            if inside && positions[corners[0]].z > head.bounds.centre().z {
                triangles.push(corners.map(|corner| {
                    *copies[corner].get_or_insert_with(|| {
                        vertices.push((corner as u32, places[corner] * Vec2::new(0.5, -0.5) + 0.5));
                        vertices.len() as u32 - 1
                    })
                }));
            }
        }
        (!triangles.is_empty()).then(|| Self {
            surface,
            vertices,
            triangles: triangles.into(),
            driver,
            textures: Default::default(),
        })
    }

    /// Multiplies its picture.
    pub fn color(&self, palette: &Palette) -> Vec3 {
        let [light, _, core] = palette.skin.0;
        match self.driver {
            None => core * core.sqrt() * Vec3::new(0.26, 0.12, 0.13),
            // Colour that is in the skin is no brighter than the skin.
            Some((Control::Blush | Control::Gloom, _)) => Vec3::splat(light.x.powf(0.7)),
            Some(_) => Vec3::ONE,
        }
    }

    /// The decal on its surface's posed vertices, unless the view has no place for it. One that is at rest stays in
    /// the scene with no alpha, so that every expression has the same triangles.
    pub fn part(&self, view: &View<'_>, under: &[Vertex], acting: &Acting<'_>) -> Option<Part> {
        let (shot, figure) = (view.shot, view.figure);
        if shot.pass != Pass::Color || shot.look == Look::Clay || (shot.look == Look::Toon && self.driver.is_none()) {
            return None;
        }
        let controls = &acting.controls;
        let control = self.driver.map(|(control, _)| control);
        let line = view.viewing().lip_line();
        let small = control.is_none() && line.is_small.0 > 0.0;
        let (opacity, widening) = match self.driver {
            None => {
                let shows = acting.lips_shut || figure.base.surfaces[self.surface].class == Class::Face;
                (f32::from(shows) * line.opacity.0, line.widening.0)
            }
            Some(driver) => (controls[driver], 1.0),
        };
        let map = (opacity > 0.0).then(|| TextureMap {
            texture: self.textures[usize::from(small)]
                .get_or_init(|| Arc::new(Texture::from_picture(String::new(), picture(control, small))))
                .clone(),
            sampler: Sampler { wrap: [Wrap::Clamp; 2], nearest: false },
            encoding: Encoding::Srgb,
            transform: Affine2::from_scale_angle_translation(
                Vec2::new(1.0, widening.recip()),
                0.0,
                Vec2::new(0.0, 0.5 - 0.5 / widening),
            ),
        });
        // Comic marks float over the hair, and glints over everything in the eye.
        let (queue, slack_m) = match control {
            Some(Control::Sweat | Control::Vein) => (i32::MAX, 0.06 * figure.scale()),
            Some(Control::Wet) => (i32::MAX - 1, 0.0),
            _ => (i32::from(control == Some(Control::Tears)), 0.0),
        };
        let copy = |(vertex, uv): &(u32, Vec2)| Vertex { uv: *uv, color: Vec4::ONE, ..under[*vertex as usize] };
        let albedo =
            Albedo { own: Tinted { factor: self.color(&figure.palette).extend(opacity), map: map.clone() }, dye: None };
        Some(Part {
            vertices: self.vertices.iter().map(copy).collect(),
            triangles: self.triangles.clone(),
            form: Form {
                to_view: view.to_view,
                class: Class::Shadow,
                faces: Faces::Front,
                alpha: Alpha::Layer { queue, slack_m },
                alpha_map: map,
                opacity,
            },
            shader: Arc::new(Card { albedo, crispness: 1.0, through: None }),
        })
    }
}

pub(crate) fn picture(control: Option<Control>, small: bool) -> Picture {
    match control {
        None => pictures::lips(small),
        Some(Control::Blush) => pictures::blush(),
        Some(Control::Gloom) => pictures::gloom(),
        Some(Control::Tears) => pictures::tears(),
        Some(Control::Wet) => pictures::wet(),
        Some(Control::Sweat) => pictures::sweat(),
        Some(_) => pictures::vein(),
    }
}
