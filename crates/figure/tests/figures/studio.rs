//! Figures to draw, and measurements of their pictures.

use std::path::Path;

use glam::Vec2;
use tronie_figure::base::{Base, SurfaceOverride};
use tronie_figure::{Figure, FigureSpec, Frame, Shot, draw};
use tronie_formats::Model;
use tronie_look::{Class, Pass, Renderer};
use tronie_raster::Picture;

/// A face tile of this side is large enough that brows gain no weight.
pub const SIDE: u32 = 320;
pub const EYEBALL: [Class; 3] = [Class::Iris, Class::White, Class::Highlight];

/// A real avatar, from `shared/data/avatars` beside the workspace.
pub fn avatar(name: &str) -> Option<Model> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/avatars").join(name);
    if !path.exists() {
        println!("skipped: {} is absent", path.display());
        return None;
    }
    Some(tronie_formats::read_model(&path, &[]).unwrap())
}

pub fn stock(name: &str) -> Model {
    tronie_stock::model(name).unwrap()
}

/// The stock figures, and the real avatars with whole faces that are present.
pub fn cast() -> impl Iterator<Item = (&'static str, Model)> {
    let real = ["woman.vrm", "youth.vrm"].into_iter().filter_map(|name| Some((name, avatar(name)?)));
    tronie_stock::NAMES.iter().map(|name| (*name, stock(name))).chain(real)
}

pub fn figure(model: Model) -> Figure {
    Figure::new(model, &FigureSpec::default()).unwrap()
}

/// A character file that hides some classes of a model.
pub fn hiding(model: &Model, classes: &[Class]) -> FigureSpec {
    let base = Base::new(model.clone(), &Default::default()).unwrap();
    let hidden = base.surfaces.into_iter().filter(|surface| classes.contains(&surface.class));
    let rows = hidden.map(|surface| (surface.name, SurfaceOverride { hidden: Some(true), ..Default::default() }));
    FigureSpec { surfaces: rows.collect(), ..FigureSpec::default() }
}

/// With no hair to hide the face.
pub fn bald(model: Model) -> Figure {
    let spec = hiding(&model, &[Class::Hair]);
    Figure::new(model, &spec).unwrap()
}

/// The face from the front, where the figure's left is the picture's right.
pub fn face(pass: Pass) -> Shot {
    Shot { frame: Frame::Face, pass, width: SIDE, height: SIDE, ..Shot::default() }
}

pub fn shoot(figure: &Figure, recipe: &str, shot: &Shot) -> Picture {
    Sitting::new(figure, *shot).of(recipe)
}

/// Many pictures of one figure in one shot.
pub struct Sitting<'a> {
    figure: &'a Figure,
    shot: Shot,
    renderer: Renderer,
}

impl<'a> Sitting<'a> {
    pub fn new(figure: &'a Figure, shot: Shot) -> Self {
        Self { figure, shot, renderer: Renderer::default() }
    }

    pub fn of(&mut self, recipe: &str) -> Picture {
        draw(&mut self.renderer, &[(self.figure, &self.figure.expression(recipe).unwrap())], &self.shot).unwrap()
    }
}

pub fn is(pixel: [u8; 4], classes: &[Class]) -> bool {
    pixel[3] > 0 && classes.iter().any(|class| class.color() == pixel[..3])
}

/// Some pixels, as places from the picture's middle with Y up.
pub struct Region(pub Vec<Vec2>);

impl Region {
    pub fn matching(picture: &Picture, test: impl Fn(usize) -> bool) -> Self {
        let (width, height) = (picture.width as usize, picture.height as f32);
        let place = |at: usize| {
            Vec2::new((at % width) as f32 + 0.5 - width as f32 / 2.0, height / 2.0 - (at / width) as f32 - 0.5)
        };
        Self((0..picture.pixels.len()).filter(|at| test(*at)).map(place).collect())
    }

    /// Some classes in a class pass.
    pub fn of(picture: &Picture, classes: &[Class]) -> Self {
        Self::matching(picture, |at| is(picture.pixels[at], classes))
    }

    pub fn changed(a: &Picture, b: &Picture) -> Self {
        Self::matching(a, |at| a.pixels[at] != b.pixels[at])
    }

    /// What of it is on the figure's left (1) or right (-1).
    pub fn toward(&self, sign: f32) -> Self {
        Self(self.0.iter().copied().filter(|place| place.x * sign > 0.0).collect())
    }

    pub fn area(&self) -> f32 {
        self.0.len() as f32
    }

    pub fn centre(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / self.area()
    }

    pub fn least(&self) -> Vec2 {
        self.0.iter().copied().reduce(Vec2::min).unwrap_or_default()
    }

    pub fn most(&self) -> Vec2 {
        self.0.iter().copied().reduce(Vec2::max).unwrap_or_default()
    }

    pub fn size(&self) -> Vec2 {
        self.most() - self.least()
    }

    /// The rise of its best straight line toward the right.
    pub fn slope(&self) -> f32 {
        let centre = self.centre();
        let moments: Vec2 = self.0.iter().map(|place| (place - centre) * (place.x - centre.x)).sum();
        moments.y / moments.x
    }
}

/// Fails with every broken law, and not only the first.
#[derive(Default)]
pub struct Faults(Vec<String>);

impl Faults {
    pub fn unless(&mut self, holds: bool, fault: String) {
        self.0.extend((!holds).then_some(fault));
    }

    #[track_caller]
    pub fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}
