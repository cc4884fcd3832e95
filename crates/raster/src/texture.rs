//! Textures, decoded when first needed.

use std::sync::OnceLock;

use tronie_report::Result;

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

/// A picture for surfaces. Its file is decoded on first use, so a texture that is never in view costs nothing.
pub struct Texture {
    name: String,
    size: (u32, u32),
    file: Vec<u8>,
    picture: OnceLock<Result<Picture>>,
}

impl Texture {
    /// Checks the header of a picture file. `name` is the object of any problem, now or on decoding.
    pub fn from_file(name: String, file: Vec<u8>) -> Result<Self> {
        let size = decode::measure(&file).map_err(|refusal| refusal.within(&name))?;
        Ok(Self { name, size, file, picture: OnceLock::new() })
    }

    /// A texture made in code.
    pub fn from_picture(name: String, picture: Picture) -> Self {
        Self { name, size: (picture.width, picture.height), file: Vec::new(), picture: OnceLock::from(Ok(picture)) }
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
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
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({:?}, {:?})", self.name, self.size)
    }
}
