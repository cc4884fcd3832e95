//! Animated GIF: one palette for all frames, and in each frame only what changed.

use std::io::{BufWriter, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use tronie_raster::Picture;
use tronie_report::Result;

use super::area::Area;
use super::film::Film;
use super::palette::{CLEAR, Census, Palette, Rgb};
use super::reel::Reel;
use crate::output::{Draft, Target};

/// Browsers slow a frame that is shorter than two hundredths of a second to a tenth.
pub(super) const MOST_FPS: f64 = 50.0;
const TICKS_PER_S: f64 = 100.0;
/// A GIF's pixel is opaque or clear.
const OPAQUE_FROM: u8 = 128;

/// The ground is the first entry, as it was given.
fn fit_palette<'a>(film: &Film<'a>, reel: &mut Reel<'a>) -> Result<Palette> {
    let (mut census, samples) = (Census::new(), film.take.samples());
    let count = |pictures: Vec<Picture>| {
        let pixels = pictures.iter().flat_map(|picture| &picture.pixels);
        let seen = pixels.filter(|[r, g, b, alpha]| *alpha >= OPAQUE_FROM && Some([*r, *g, *b]) != film.ground);
        seen.for_each(|[r, g, b, _]| census.add([*r, *g, *b], 1.0));
        Ok(())
    };
    reel.run(samples.len(), |easel, sample| film.draw(easel, samples[sample]), count)?;
    let own = census.colors(usize::from(CLEAR) - 1, 0.7);
    Ok(Palette::new(film.ground.into_iter().chain(own).collect()))
}

fn entries(picture: &Picture, palette: &Palette, ground: Option<Rgb>) -> Vec<u8> {
    let entry = |&[r, g, b, alpha]: &[u8; 4]| match [r, g, b] {
        _ if alpha < OPAQUE_FROM => CLEAR,
        color if Some(color) == ground => 0,
        color => palette.entry(color),
    };
    picture.pixels.iter().map(entry).collect()
}

/// Drawing over a frame cannot make a pixel clear, so the frame must be wiped if the next has such a pixel.
fn must_wipe(now: &[u8], next: &[u8]) -> bool {
    now.iter().zip(next).any(|(now, next)| *now != CLEAR && *next == CLEAR)
}

/// The frames before the first and after the last are wholly clear.
fn encode(size: [usize; 2], [before, now, next]: [&[u8]; 3]) -> Frame<'static> {
    let (on_wiped, wiped) = (must_wipe(before, now), must_wipe(now, next));
    let drawn = |pixel: usize| if on_wiped || before[pixel] != now[pixel] { now[pixel] } else { CLEAR };
    // Only a frame's own area is wiped.
    let area = Area::around(size, |pixel| CLEAR != if wiped { now[pixel] } else { drawn(pixel) });
    let mut frame = Frame {
        dispose: if wiped { DisposalMethod::Background } else { DisposalMethod::Keep },
        transparent: Some(CLEAR),
        left: area.x as u16,
        top: area.y as u16,
        width: area.w as u16,
        height: area.h as u16,
        buffer: area.rows(size[0]).flatten().map(drawn).collect(),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

pub(super) fn draft<'a>(film: &Film<'a>, reel: &mut Reel<'a>, target: &Target) -> Result<Draft> {
    let palette = fit_palette(film, reel)?;
    let (size, timeline) = (film.size(), film.take.timeline);
    let mut table = palette.colors.clone();
    table.resize(256, [0; 3]);
    let (file, draft) = target.begin()?;
    let refuse = |cause: gif::EncodingError| target.unwritable(cause);
    let mut encoder =
        Encoder::new(BufWriter::new(file), size[0] as u16, size[1] as u16, table.as_flattened()).map_err(refuse)?;
    encoder.set_repeat(Repeat::Infinite).map_err(refuse)?;

    let blank = || vec![CLEAR; size[0] * size[1]];
    let (mut held, mut written) = (vec![blank()], 0);
    let mut write = |frames: Vec<Vec<u8>>| {
        held.extend(frames);
        let encoded: Vec<_> = held.par_windows(3).map(|run| encode(size, [&run[0], &run[1], &run[2]])).collect();
        held.drain(..encoded.len());
        encoded.into_iter().try_for_each(|frame| {
            let delay = timeline.ticks(written, TICKS_PER_S).max(2) as u16;
            written += 1;
            encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame }).map_err(refuse)
        })
    };
    let draw = |easel: &mut _, frame| Ok(entries(&film.shoot(easel, frame)?, &palette, film.ground));
    reel.run(timeline.frames, draw, &mut write)?;
    write(vec![blank()])?;
    encoder.into_inner().map_err(refuse)?.flush().map_err(|cause| target.unwritable(cause))?;
    Ok(draft)
}
