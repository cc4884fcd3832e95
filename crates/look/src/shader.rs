//! The terms in which shading is written, once, for every processor.
//!
//! A [`Material`] is ordinary Rust, generic over a [`Screen`]. It may branch on its own fields, which picks a variant
//! of the shader, but never on a pixel's values, and its loops have a fixed length. Numbers that users can change go
//! through [`Screen::uniform`], and those that change with the view through [`Screen::live`].

use std::sync::Arc;

use glam::{Affine2, BVec2, Vec2, Vec3};
use tronie_raster::lanes::{Real, V3};
use tronie_raster::{Cover, Encoding, Lookup, Sampler, Texture, Wrap};

use crate::Live;
use crate::graph::Graph;
use crate::render::Batch;

/// What a shader can read.
pub trait Screen {
    /// The lane type.
    type R: Real;

    /// A number that is the same for every pixel.
    fn uniform(&self, value: f32) -> Self::R;

    /// False only if a weight is 0 at all the pixels in hand, so that work which it multiplies can be skipped. The
    /// answer must make no difference to any pixel, since it depends on their neighbours.
    fn anywhere(&self, weight: Self::R) -> bool;

    /// Linear RGBA from a texture.
    fn texture(&self, map: &TextureMap, lookup: &Lookup<Self::R>) -> [Self::R; 4];

    /// The opaque surfaces at the four samples of the pixel that is a whole number of pixels right and down from here.
    fn samples(&self, offset: [Self::R; 2]) -> [Seen<Self::R>; 4];

    /// The first of those samples, at less cost.
    fn sample(&self, offset: [Self::R; 2]) -> Seen<Self::R>;

    /// What an earlier pass wrote at a pixel nearby, as four values from 0 to 1.
    fn written(&self, plane: Plane, offset: [Self::R; 2]) -> [Self::R; 4];

    /// A direction or colour that is the same for every pixel.
    #[inline(always)]
    fn uniform3(&self, value: Vec3) -> V3<Self::R> {
        V3::new(self.uniform(value.x), self.uniform(value.y), self.uniform(value.z))
    }

    /// A component of something that is the same for every pixel, and that a game sets again for every frame.
    #[inline(always)]
    fn live_component(&self, _: Live, _component: usize, value: f32) -> Self::R {
        self.uniform(value)
    }

    /// Such a number.
    #[inline(always)]
    fn live(&self, name: Live, value: f32) -> Self::R {
        self.live_component(name, 0, value)
    }

    /// Such a direction.
    #[inline(always)]
    fn live3(&self, name: Live, Vec3 { x, y, z }: Vec3) -> V3<Self::R> {
        V3::new(self.live_component(name, 0, x), self.live_component(name, 1, y), self.live_component(name, 2, z))
    }

    /// False for an engine that cannot show a shader the surfaces round a pixel. What they would do is then left out.
    #[inline(always)]
    fn sees_nearby(&self) -> bool {
        true
    }
}

/// The buffers that passes leave for later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plane {
    /// The shaded picture: sRGB with straight alpha.
    Color,
    /// [`Shaded::pen`] of the nearest surface in each pixel.
    Pen,
    /// The line through each pixel's lower right corner.
    Line,
    /// That line's colour.
    LineColor,
}

/// What is seen at one sample.
#[derive(Clone, Copy, Debug)]
pub struct Seen<R> {
    /// Its distance along the view.
    pub depth_m: R,
    /// Its [`Class`](crate::Class) as a number. The empty ground reads as `Hull`, which is never drawn.
    pub class: R,
    /// A number that differs between neighbouring pieces.
    pub piece: R,
}

/// The point of a surface that is shaded. Directions are in view space.
#[derive(Clone, Copy, Debug)]
pub struct Point<R> {
    /// The surface itself.
    pub own: Seen<R>,
    /// Of unit length.
    pub normal: V3<R>,
    /// About how far the normal turns from one pixel to the next.
    pub normal_step: R,
    /// The size of a pixel here.
    pub pixel_m: R,
    /// The direction of the camera.
    pub view: V3<R>,
    /// Texture coordinates and their derivatives.
    pub uv: Lookup<R>,
    /// See [`Vertex`](crate::Vertex).
    pub rest: V3<R>,
    /// See [`Vertex`](crate::Vertex).
    pub marks: [R; 2],
    /// The vertices' colour.
    pub color: V3<R>,
    /// The vertices' alpha.
    pub alpha: R,
}

/// A material's answer.
#[derive(Clone, Copy, Debug)]
pub struct Shaded<R> {
    /// Linear.
    pub color: V3<R>,
    /// Used by blended parts only.
    pub alpha: R,
    /// The ink of lines round this surface, from [`pen`](crate::pen).
    pub pen: [R; 4],
}

impl<R: Real> Shaded<R> {
    /// A colour with no lines round it.
    #[inline(always)]
    pub fn inkless(color: V3<R>, alpha: R) -> Self {
        Self { color, alpha, pen: [alpha.constant(0.0); 4] }
    }
}

/// How a surface is coloured.
pub trait Material: Send + Sync + 'static {
    /// Shades a point. Mark it, and all that it calls, `#[inline(always)]`.
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R>;
}

/// Any [`Material`], behind a pointer. [`shader!`](crate::shader) implements it.
pub trait Shader: Send + Sync {
    /// Shades a batch of fragments in SIMD lanes.
    #[doc(hidden)]
    fn run(&self, batch: &mut Batch<'_>);

    /// The material's arithmetic, uniforms and textures.
    fn record(&self) -> Graph;

    /// The same, with nothing that reads other surfaces.
    fn record_alone(&self) -> Graph;
}

/// Makes a [`Material`] a [`Shader`]. A blanket impl would compile it again in every crate that uses it.
#[macro_export]
macro_rules! shader {
    ($material:ty) => {
        impl $crate::Shader for $material {
            fn run(&self, batch: &mut $crate::Batch<'_>) {
                batch.shade(self);
            }

            fn record(&self) -> $crate::Graph {
                $crate::Graph::of_material(self)
            }

            fn record_alone(&self) -> $crate::Graph {
                $crate::Graph::of_material_alone(self)
            }
        }
    };
}

/// A texture, and how it lies on a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureMap {
    /// The texels.
    pub texture: Arc<Texture>,
    /// Wrapping and filtering.
    pub sampler: Sampler,
    /// Colour or data.
    pub encoding: Encoding,
    /// From the vertices' coordinates to the texture's.
    pub transform: Affine2,
}

impl TextureMap {
    /// Linear RGBA at a surface's coordinates.
    #[inline(always)]
    pub fn read<S: Screen>(&self, screen: &S, uv: &Lookup<S::R>) -> [S::R; 4] {
        screen.texture(self, &self.place(screen, uv))
    }

    /// How opaque the texture is between two corners in its own coordinates.
    pub(crate) fn cover(&self, least: Vec2, most: Vec2) -> Cover {
        let clamped = BVec2::from(self.sampler.wrap.map(|wrap| wrap == Wrap::Clamp));
        let inside = |corner: Vec2| Vec2::select(clamped, corner.clamp(Vec2::ZERO, Vec2::ONE), corner);
        self.texture.cover(inside(least), inside(most))
    }

    /// The texture's own coordinates for a surface's.
    #[inline(always)]
    pub fn place<S: Screen>(&self, screen: &S, uv: &Lookup<S::R>) -> Lookup<S::R> {
        if self.transform == Affine2::IDENTITY {
            return *uv;
        }
        let [u, v] = self.turn(screen, uv.at);
        let shift = self.transform.translation;
        Lookup {
            at: [u + screen.uniform(shift.x), v + screen.uniform(shift.y)],
            along_x: self.turn(screen, uv.along_x),
            along_y: self.turn(screen, uv.along_y),
        }
    }

    #[inline(always)]
    fn turn<S: Screen>(&self, screen: &S, [u, v]: [S::R; 2]) -> [S::R; 2] {
        let [a, b, c, d] = self.transform.matrix2.to_cols_array();
        [u * screen.uniform(a) + v * screen.uniform(c), u * screen.uniform(b) + v * screen.uniform(d)]
    }
}
