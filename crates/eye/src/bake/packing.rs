//! Bytes for a page to download.

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use tronie_raster::Picture;

const JPEG_QUALITY: u8 = 90;
/// An opaque texture with fewer texels than this is kept exactly.
const LEAST_JPEG_TEXELS: usize = 1 << 16;

/// The first byte of something in the blob, and how many it has.
pub type Span = [usize; 2];

/// All that the manifest points into.
#[derive(Default)]
pub struct Blob(Vec<u8>);

impl Blob {
    pub fn add(&mut self, bytes: &[u8]) -> Span {
        let first = self.0.len();
        self.0.extend(bytes);
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        [first, bytes.len()]
    }

    pub fn add_numbers(&mut self, numbers: &[f32]) -> Span {
        self.add(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
    }

    /// The length of a manifest, the manifest and the blob, as zlib.
    pub fn with_manifest(self, manifest: &serde_json::Value) -> Vec<u8> {
        let mut text = manifest.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        miniz_oxide::deflate::compress_to_vec_zlib(
            &[&(text.len() as u32).to_le_bytes(), &text[..], &self.0].concat(),
            6,
        )
    }
}

/// A JPEG of a picture that is large and opaque.
pub fn jpeg(picture: &Picture) -> Option<Vec<u8>> {
    (picture.pixels.len() >= LEAST_JPEG_TEXELS && picture.pixels.iter().all(|pixel| pixel[3] == 255)).then(|| {
        let (mut bytes, rgb) =
            (Vec::new(), picture.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect::<Vec<_>>());
        let mut encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
        encoder
            .encode(&rgb, picture.width, picture.height, ExtendedColorType::Rgb8)
            .expect("a texture is within JPEG's limits");
        bytes
    })
}

/// How a table's records are packed: a channel at a time, as whole steps, and as differences along some strides.
pub struct Packing {
    pub steps_per_unit: &'static [u16],
    pub strides: &'static [usize],
}

impl Packing {
    pub fn steps(&self) -> Vec<f32> {
        self.steps_per_unit.iter().map(|steps| f32::from(*steps).recip()).collect()
    }

    /// A table, or how it differs from another.
    pub fn pack(&self, table: &[f32], base: Option<&[f32]>) -> Vec<u8> {
        let (channels, mut bytes) = (self.steps_per_unit.len(), Vec::new());
        for (channel, steps) in self.steps_per_unit.iter().enumerate() {
            let whole =
                |at: usize| ((table[at] - base.map_or(0.0, |base| base[at])) * f32::from(*steps)).round() as i16;
            let mut values: Vec<_> = (channel..table.len()).step_by(channels).map(whole).collect();
            let any = values.iter().any(|value| *value != 0);
            bytes.push(any.into());
            if !any {
                continue;
            }
            for &stride in self.strides {
                (stride..values.len()).rev().for_each(|at| values[at] = values[at].wrapping_sub(values[at - stride]));
            }
            for word in values.into_iter().map(|value| (value << 1 ^ value >> 15) as u16) {
                bytes.push(word.min(255) as u8);
                bytes.extend((word >= 255).then_some(word.to_le_bytes()).into_iter().flatten());
            }
        }
        bytes
    }
}
