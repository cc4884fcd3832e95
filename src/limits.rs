//! The sizes and counts past which a job is refused before any work is done.

use std::fmt::Display;
use std::ops::RangeInclusive;

use tronie_report::Problem;

use crate::code;

/// Bytes in a character file or a recipe file.
pub const TEXT_BYTES: u64 = 256 << 10;
/// Keys in a character file.
pub const FILE_KEYS: usize = 1024;
/// Bytes in a reference picture or an earlier tile.
pub const PICTURE_BYTES: u64 = 256 << 20;
/// Files in a chain of `extends`.
pub const EXTENDS_DEPTH: usize = 16;
/// Characters on a sheet.
pub const SHEET_CHARACTERS: usize = 256;
/// Expressions on a sheet.
pub const SHEET_EXPRESSIONS: usize = 256;
/// Yaws on a sheet.
pub const SHEET_YAWS: usize = 72;
/// Pixels in a sheet.
pub const SHEET_PIXELS: u64 = 1 << 30;
/// The side of a tile, in pixels.
pub const TILE_SIDE: RangeInclusive<u32> = 16..=2048;
/// Characters in a lineup, which are all in memory at once.
pub const LINEUP_CHARACTERS: usize = 32;
/// Characters in one check.
pub const CHECKED_CHARACTERS: usize = 256;
/// A side of a drawing, in pixels.
pub const DRAWING_SIDE: RangeInclusive<u32> = 1..=8192;
/// Pixels in a drawing.
pub const DRAWING_PIXELS: u64 = 1 << 24;
/// A yaw, in degrees.
pub const YAW_DEG: RangeInclusive<f32> = -360.0..=360.0;
/// A pitch, in degrees.
pub const PITCH_DEG: RangeInclusive<f32> = -90.0..=90.0;
/// A perspective camera's field of view, in degrees.
pub const FOV_DEG: RangeInclusive<f32> = 1.0..=120.0;
/// How many times as close as its frame a picture is.
pub const ZOOM: RangeInclusive<f32> = 0.25..=16.0;
/// How far its middle is from its frame's, in heights of the picture.
pub const PAN: RangeInclusive<f32> = -8.0..=8.0;
/// Characters that the armory or the MCP server keeps loaded.
pub const KEPT_CHARACTERS: usize = 16;
/// Characters in an armory.
pub const ARMORY_CHARACTERS: usize = 256;
/// Pixels in one of its frames, or in a picture that the MCP server sends.
pub const SENT_PIXELS: u64 = 1 << 22;
/// Bytes in a file that is dropped on it.
pub const UPLOAD_BYTES: usize = 256 << 20;
/// The dropped characters, and the dropped sounds, that it keeps.
pub const UPLOADS: usize = 8;
/// Frames a second in the reference of a Spine export.
pub const REFERENCE_FPS: RangeInclusive<f32> = 1.0..=60.0;
/// The scale of an eye, in pixels to the millimetre.
pub const EYE_PIXELS_PER_MM: RangeInclusive<f32> = 0.5..=400.0;
/// Samples in a data set, and its shards.
pub const DATASET_COUNT: RangeInclusive<u64> = 1..=1_000_000_000;
/// A side of a data set's pictures, in pixels.
pub const SAMPLE_SIDE: RangeInclusive<u32> = 16..=4096;
/// Pixels in one of them.
pub const SAMPLE_PIXELS: u64 = 1 << 22;
/// How far gaze or the camera may range in a data set, in degrees.
pub const SAMPLE_RANGE_DEG: RangeInclusive<f32> = 0.0..=45.0;
/// A moment, in seconds.
pub const TIME_S: RangeInclusive<f32> = 0.0..=86_400.0;
/// Frames in a second.
pub const FPS: RangeInclusive<f32> = 1.0..=240.0;
/// The length of a film, in seconds.
pub const FILM_S: RangeInclusive<f32> = 0.001..=tronie_speech::LONGEST_S as f32;
/// Timed expressions in a film.
pub const BEATS: usize = 4096;
/// Clips in one set of sprites.
pub const SPRITE_CLIPS: usize = 256;
/// Directions in one set of sprites.
pub const SPRITE_DIRECTIONS: RangeInclusive<u32> = 1..=360;
/// Frames in one set of sprites, over all its clips and directions.
pub const SPRITE_FRAMES: usize = 1 << 16;
/// Clear pixels round a sprite.
pub const SPRITE_PADDING: RangeInclusive<u32> = 0..=64;
/// The longest side of an atlas's page, in pixels.
pub const PAGE_SIDE: RangeInclusive<u32> = 16..=16_384;
/// The longer side of a frame of pixel art, in pixels.
pub const PIXEL_ART_SIDE: RangeInclusive<u32> = 8..=1024;
/// Colours in the palette of pixel art.
pub const PALETTE_COLORS: RangeInclusive<usize> = 2..=255;

/// The problem, if a setting is outside its range. NaN is outside every range.
pub(crate) fn outside<T: PartialOrd + Display>(setting: &str, value: T, range: RangeInclusive<T>) -> Option<Problem> {
    (!range.contains(&value)).then(|| {
        let required = format!("from {} to {}", range.start(), range.end());
        Problem::new(code::USAGE, setting, value, required, "give a value in that range")
    })
}

/// The problem, if there is none of something or too much of it.
pub(crate) fn miscounted(things: &str, count: usize, most: usize) -> Option<Problem> {
    let required = format!("from 1 to {most} {things}");
    match count {
        0 => Some(Problem::new(code::USAGE, things, "none", required, "name at least one")),
        _ if count > most => Some(Problem::new(code::TOO_LARGE, things, count, required, "split the job")),
        _ => None,
    }
}

/// The problem, if a picture has more pixels than `most`.
pub(crate) fn oversized(picture: &str, width: u64, height: u64, most: u64, fix: &str) -> Option<Problem> {
    (width.saturating_mul(height) > most).then(|| {
        let required = format!("at most {most} pixels in all");
        Problem::new(code::TOO_LARGE, picture, format!("{width}x{height} pixels"), required, fix)
    })
}
