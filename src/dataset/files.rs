//! The four files of a sample.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use png::{BitDepth, ColorType, Compression, Encoder, Filter};
use tronie_eye::{Frame, Region};
use tronie_report::Result;

use crate::output::unwritable;

const JPEG_QUALITY: u8 = 92;
/// The grey of the room where the picture passes the edge of the face.
const GROUND: u32 = 40;
/// A depth's level at the plane in focus, and its levels to the millimetre. Level 0 is the empty ground.
pub const DEPTH_ZERO: f32 = 32768.0;
pub const DEPTH_PER_MM: f32 = 100.0;

/// A sample's mask and depths, from the set's folder.
pub fn label_names(number: u64) -> [String; 2] {
    [format!("masks/{number}.png"), format!("depths/{number}.png")]
}

pub fn make_folders(folder: &Path) -> Result<()> {
    let make =
        |name| fs::create_dir_all(folder.join(name)).map_err(|cause| unwritable(&folder.join(name), cause).into());
    ["masks", "depths"].into_iter().try_for_each(make)
}

/// Whether a folder has a file that a sample could replace.
pub fn any_sample_in(folder: &Path) -> bool {
    let is_numbered =
        |entry: fs::DirEntry| entry.path().file_stem().and_then(|stem| stem.to_str()?.parse::<u64>().ok()).is_some();
    ["", "masks", "depths"].iter().flat_map(|name| fs::read_dir(folder.join(name))).flatten().flatten().any(is_numbered)
}

fn jpeg(frame: &Frame) -> Vec<u8> {
    let (mut bytes, mut rgb) = (Vec::new(), vec![[0; 3]; frame.picture.pixels.len()]);
    for (rgb, &[red, green, blue, alpha]) in rgb.iter_mut().zip(&frame.picture.pixels) {
        let over = |level: u8| ((u32::from(level) * u32::from(alpha) + GROUND * u32::from(255 - alpha)) / 255) as u8;
        *rgb = if alpha == 255 { [red, green, blue] } else { [red, green, blue].map(over) };
    }
    let (width, height) = (frame.picture.width, frame.picture.height);
    let encoded = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode(
        rgb.as_flattened(),
        width,
        height,
        ExtendedColorType::Rgb8,
    );
    encoded.expect("a sample's size is within JPEG's limits");
    bytes
}

fn png(frame: &Frame, data: &[u8], describe: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, frame.picture.width, frame.picture.height);
    encoder.set_compression(Compression::Fast);
    encoder.set_filter(Filter::Up);
    describe(&mut encoder);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(data)).expect("the data fills the picture");
    bytes
}

/// With a palette, so that it reads as class numbers and looks like the class pass.
fn mask(frame: &Frame) -> Vec<u8> {
    png(frame, &frame.regions.iter().map(|region| *region as u8).collect::<Vec<_>>(), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder
            .set_palette(Region::ALL.iter().flat_map(|region| region.color().into_iter().take(3)).collect::<Vec<_>>());
        encoder.set_trns(vec![0]);
    })
}

fn depths(frame: &Frame) -> Vec<u8> {
    let level = |(depth_mm, region): (&f32, &Region)| {
        if *region == Region::Ground { 0 } else { (DEPTH_ZERO + depth_mm * DEPTH_PER_MM + 0.5) as u16 }
    };
    let levels: Vec<_> = frame.depths_mm.iter().zip(&frame.regions).map(|pixel| level(pixel).to_be_bytes()).collect();
    png(frame, levels.as_flattened(), |encoder| encoder.set_depth(BitDepth::Sixteen))
}

/// In the order in which they are written.
pub struct SampleFiles([PathBuf; 4]);

impl SampleFiles {
    pub fn new(folder: &Path, number: u64) -> Self {
        let [mask, depths] = label_names(number);
        Self([mask, depths, format!("{number}.jpg"), format!("{number}.json")].map(|name| folder.join(name)))
    }

    pub fn are_there(&self) -> bool {
        self.0.iter().all(|path| path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0))
    }

    /// Each is written under a fixed name beside its own, so a run that is killed leaves nothing that the next one
    /// does not take up.
    pub fn write(&self, frame: &Frame, labels: &serde_json::Value) -> Result<()> {
        let json = serde_json::to_vec_pretty(labels).expect("labels are plain data");
        self.0.iter().zip([mask(frame), depths(frame), jpeg(frame), json]).try_for_each(|(path, bytes)| {
            let part = path.with_added_extension("part");
            // What is there may be a link, which must not be written through.
            _ = fs::remove_file(&part);
            let written = fs::File::create_new(&part).and_then(|mut file| file.write_all(&bytes));
            written.and_then(|()| fs::rename(&part, path)).map_err(|cause| {
                _ = fs::remove_file(&part);
                unwritable(path, cause).into()
            })
        })
    }
}
