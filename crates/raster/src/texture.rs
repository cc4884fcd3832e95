//! Textures, decoded when first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use tronie_report::Result;

use crate::mips::{self, Cover, Opacity};
use crate::{Picture, decode};

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The edge's own colour.
    Clamp,
    /// The texture, reflected.
    Mirror,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    /// Along u and along v.
    pub wrap: [Wrap; 2],
    /// Magnified texels stay square.
    pub nearest: bool,
}

/// What a texture's red, green and blue hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// A colour.
    Srgb,
    /// Data, such as normals or a mask.
    Linear,
}

/// A picture for surfaces. Its file is decoded on first use, so a texture that is never in view costs nothing.
pub struct Texture {
    name: String,
    size: (u32, u32),
    file: Vec<u8>,
    picture: OnceLock<Result<Picture>>,
    /// The smaller levels, for each encoding.
    mips: [OnceLock<Vec<Picture>>; 2],
    opacity: OnceLock<Opacity>,
    /// Some thread has begun to prepare it.
    begun: AtomicBool,
}

impl Texture {
    /// Checks the header of a picture file. `name` is the object of any problem, now or on decoding.
    pub fn from_file(name: String, file: Vec<u8>) -> Result<Self> {
        let size = decode::measure(&file).map_err(|refusal| refusal.within(&name))?;
        Ok(Self {
            name,
            size,
            file,
            picture: OnceLock::new(),
            mips: Default::default(),
            opacity: OnceLock::new(),
            begun: false.into(),
        })
    }

    /// A texture made in code.
    pub fn from_picture(name: String, picture: Picture) -> Self {
        let (size, picture) = ((picture.width, picture.height), OnceLock::from(Ok(picture)));
        Self {
            name,
            size,
            file: Vec::new(),
            picture,
            mips: Default::default(),
            opacity: OnceLock::new(),
            begun: false.into(),
        }
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of the file that it came from, unless it was made in code.
    pub fn file(&self) -> Option<&[u8]> {
        (!self.file.is_empty()).then_some(&self.file)
    }

    /// Width and height in texels.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The texels at full size.
    pub fn picture(&self) -> Result<&Picture> {
        let decoded = self.picture.get_or_init(|| Picture::decode(&self.file).map_err(|r| r.within(&self.name)));
        decoded.as_ref().map_err(Clone::clone)
    }

    /// Does all the work that reading needs, and reports a file that cannot be decoded.
    pub fn prepare(&self, encoding: Encoding) -> Result<()> {
        self.picture()?;
        self.level(1, encoding);
        Ok(())
    }

    /// Prepares it unless another thread has begun to, so that this one can go on to other work and not wait.
    pub fn prepare_unless_begun(&self, encoding: Encoding) {
        if !self.begun.swap(true, Ordering::Relaxed) {
            drop(self.prepare(encoding));
        }
    }

    /// A mip level: 0 is the full size.
    pub fn level(&self, index: usize, encoding: Encoding) -> Option<&Picture> {
        let full = self.picture().ok()?;
        match index.checked_sub(1) {
            None => Some(full),
            Some(smaller) => self.mips[encoding as usize].get_or_init(|| mips::chain(full, encoding)).get(smaller),
        }
    }

    /// How opaque it is between two corners in texture coordinates.
    pub fn cover(&self, least: Vec2, most: Vec2) -> Cover {
        self.picture().map_or(Cover::Clear, |full| self.opacity.get_or_init(|| Opacity::new(full)).between(least, most))
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({:?}, {:?})", self.name, self.size)
    }
}

/// Textures are equal only to themselves, which is all that a comparison of two scenes needs.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
