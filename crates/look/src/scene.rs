//! What is drawn, as plain data.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use crate::{Class, Shader, TextureMap};

/// A blended part counts as solid from this alpha up.
pub(crate) const SOLID_ALPHA: f32 = 0.97;

/// Everything in one picture.
#[derive(Clone)]
pub struct Scene {
    /// The surfaces.
    pub parts: Vec<Part>,
    /// The camera.
    pub camera: Camera,
    /// Edges are anti-aliased.
    pub smooth: bool,
    /// Lines over everything else.
    pub ink: Option<crate::Ink>,
}

/// A camera at the origin of view space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Of the picture, in pixels.
    pub width: u32,
    /// Of the picture, in pixels.
    pub height: u32,
    /// The size of a pixel at the depth of the subject.
    pub pixel_m: f32,
    /// The depth of the subject under perspective; None is orthographic.
    pub focus_m: Option<f32>,
    /// Nearer things are cut away. Positive under perspective.
    pub near_m: f32,
    /// The depth of the empty ground, which must be well behind everything so that outlines see a gap.
    pub far_m: f32,
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// In the part's space.
    pub position: Vec3,
    /// The normal for shading, in the part's space.
    pub normal: Vec3,
    /// Where the vertex is before any pose, which fixes drawn marks and grain to the surface.
    pub rest: Vec3,
    /// Texture coordinates.
    pub uv: Vec2,
    /// Two numbers whose meaning is the material's.
    pub marks: Vec2,
    /// The connected piece. Ink and cast shadows fall between pieces.
    pub piece: u32,
    /// Linear, multiplying the material's.
    pub color: Vec4,
}

/// Triangles of one material and one class. Sharing the arrays between scenes tells the renderer what is unchanged.
#[derive(Clone)]
pub struct Part {
    /// The vertices.
    pub vertices: Arc<[Vertex]>,
    /// Indices into them, anticlockwise from the front.
    pub triangles: Arc<[[u32; 3]]>,
    /// How it is placed and what of it is there.
    pub form: Form,
    /// Its material.
    pub shader: Arc<dyn Shader>,
}

/// All that decides, besides its mesh, which samples a part covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// A rigid motion from the part's space to view space.
    pub to_view: Affine3A,
    /// What the part is.
    pub class: Class,
    /// Which sides are drawn.
    pub faces: Faces,
    /// What alpha means.
    pub alpha: Alpha,
    /// The texture of its alpha.
    pub alpha_map: Option<TextureMap>,
    /// Multiplies that, and the vertices' alpha.
    pub opacity: f32,
}

/// The sides of a triangle that are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Faces {
    /// The front.
    Front,
    /// The back, with its normal reversed.
    Back,
    /// Both, with the normal reversed on the back.
    Both,
    /// Both, with one normal: for normals that come from a proxy and not from the surface.
    BothAlike,
}

/// What a part's alpha means. Blended parts are laid over the others by rising queue, and from back to front within one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// The part is cut away where alpha is less than this.
    Cut(f32),
    /// Blended, but opaque like any other part where it is solid, so that it has ink and casts shadows there.
    Blend {
        /// Its place in the order.
        queue: i32,
    },
    /// Blended throughout, like lashes or a glint.
    Layer {
        /// Its place in the order.
        queue: i32,
        /// How far behind an opaque part it is still shaded. Its material then decides whether it shows.
        slack_m: f32,
    },
}

impl Alpha {
    /// The alpha from which a part is opaque, if it ever is.
    pub fn solid_from(self) -> Option<f32> {
        match self {
            Self::Opaque => Some(0.0),
            Self::Cut(cutoff) => Some(cutoff),
            Self::Blend { .. } => Some(SOLID_ALPHA),
            Self::Layer { .. } => None,
        }
    }
}

impl Camera {
    /// Pixels right and down from the picture's corner, each times `w`, and `w`, which is 1 at the subject's depth.
    pub fn homogeneous(&self, view: Vec3) -> Vec3 {
        let w = self.focus_m.map_or(1.0, |focus| -view.z / focus);
        let centre = Vec2::new(self.width as f32, self.height as f32) * 0.5;
        (Vec2::new(view.x, -view.y) / self.pixel_m + centre * w).extend(w)
    }

    /// The ends of a measure of depth that is linear across the screen: depth itself, or under perspective its inverse.
    pub fn linear_ends(&self) -> (f32, f32) {
        (self.linear(self.near_m), self.linear(self.far_m))
    }

    fn linear(&self, depth_m: f32) -> f32 {
        if self.focus_m.is_some() { depth_m.recip() } else { depth_m }
    }

    /// A depth in the rasteriser's units.
    pub(crate) fn key_depth(&self, depth_m: f32) -> f32 {
        let (near, far) = self.linear_ends();
        (self.linear(depth_m) - near) / (far - near) * tronie_raster::triangle::FAR
    }

    /// A distance behind the subject in the rasteriser's units.
    pub fn key_distance(&self, distance_m: f32) -> u32 {
        let subject = self.focus_m.unwrap_or(self.near_m);
        (self.key_depth(subject + distance_m) - self.key_depth(subject)).min(tronie_raster::triangle::FAR) as u32
    }
}
