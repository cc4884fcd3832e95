//! Where scenes are drawn, and what a GPU needs in order to draw them as the CPU does.

use std::any::Any;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use tronie_raster::Picture;
use tronie_report::Result;

use crate::Scene;
pub use crate::render::project::{CLASS_BITS, Role, roles, tag};
pub use crate::render::shade::{COPLANAR_M, FOLD_PX, developed, rooted};

/// What draws: the CPU by default, or one GPU. Clones share the GPU and all that has been sent to it.
#[derive(Clone, Default)]
pub struct Device(Option<Arc<dyn Backend>>);

/// A GPU. Several threads may draw on it at once.
pub trait Backend: Any + Send + Sync {
    /// The adapter's name.
    fn name(&self) -> &str;

    /// Draws a scene. `grips` is empty, or has an entry for each part.
    fn draw(&self, scene: &Scene, grips: &[Option<Grip>]) -> Result<Picture>;
}

impl Device {
    /// A GPU.
    pub fn new(backend: impl Backend) -> Self {
        Self(Some(Arc::new(backend)))
    }

    /// The GPU, if it is one.
    pub fn backend(&self) -> Option<&dyn Backend> {
        self.0.as_deref()
    }

    /// It is not the CPU.
    pub fn is_gpu(&self) -> bool {
        self.0.is_some()
    }

    /// The name of the GPU's adapter.
    pub fn gpu_name(&self) -> Option<&str> {
        self.backend().map(Backend::name)
    }
}

impl std::fmt::Debug for Device {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Device({})", self.gpu_name().unwrap_or("CPU"))
    }
}

/// One vertex of a [`Body`], before any pose.
#[derive(Clone, Copy, Debug)]
pub struct Rest {
    /// In the body's space.
    pub position: Vec3,
    /// In the body's space.
    pub normal: Vec3,
    /// Indices of the body's matrices.
    pub joints: [u32; 4],
    /// Their weights.
    pub weights: [f32; 4],
    /// Morphs change its normal.
    pub turns: bool,
}

/// What a morph does to one vertex of a [`Body`]. A morph names no vertex twice.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    /// Its index.
    pub vertex: u32,
    /// Added to its position.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

/// A mesh that the GPU poses. It keeps the shared arrays, so that a frame sends only weights and matrices.
pub struct Body {
    /// The vertices.
    pub rest: Arc<[Rest]>,
    /// Each with its weight. They are added first.
    pub morphs: Vec<(Arc<[Offset]>, f32)>,
    /// The skin matrices.
    pub matrices: Vec<Affine3A>,
}

/// How a part takes the positions and normals of its vertices from a body, in place of their own.
#[derive(Clone)]
pub struct Grip {
    /// Parts that share one have it posed once.
    pub body: Arc<Body>,
    /// The body's vertex for each of the part's.
    pub sources: Arc<[u32]>,
    /// Added to every position.
    pub shift: Vec3,
}
