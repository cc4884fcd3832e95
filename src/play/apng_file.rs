//! Animated PNG: true colour and alpha, and in each frame only the area that changed.

use std::io::{BufWriter, Write};

use png::{ColorType, Encoder, chunk};
use rayon::prelude::*;
use tronie_raster::Picture;
use tronie_report::Result;

use super::area::Area;
use super::film::Film;
use super::reel::Reel;
use crate::output::{Draft, Target};
use crate::png_file::zlib_stream;

/// The frames of 24, 25, 30, 60 and 29.97 a second are all whole numbers of these.
const TICKS_PER_S: u16 = 30_000;
/// The area is left as it is afterwards, and replaces what was there, alpha and all.
const KEEP_AND_REPLACE: [u8; 2] = [0, 0];

fn encode(size: [usize; 2], before: Option<&Picture>, now: &Picture) -> (Area, Vec<u8>) {
    let area = Area::around(size, |pixel| before.is_none_or(|before| before.pixels[pixel] != now.pixels[pixel]));
    let rows: Vec<_> = area.rows(size[0]).map(|row| now.pixels[row].as_flattened()).collect();
    (area, zlib_stream(&rows.concat(), area.w * 4))
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect()
}

pub(super) fn draft<'a>(film: &Film<'a>, reel: &mut Reel<'a>, target: &Target) -> Result<Draft> {
    const FOR_EVER: usize = 0;
    let (size, timeline) = (film.size(), film.take.timeline);
    let (file, draft) = target.begin()?;
    let mut file = BufWriter::new(file);
    let refuse = |cause: png::EncodingError| target.unwritable(cause);
    let mut encoder = Encoder::new(&mut file, size[0] as u32, size[1] as u32);
    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(refuse)?;
    writer.write_chunk(chunk::acTL, &words(&[timeline.frames, FOR_EVER])).map_err(refuse)?;

    let (mut last, mut written) = (None, 0_usize);
    let write = |mut pictures: Vec<Picture>| {
        let before = |index: usize| index.checked_sub(1).map_or(last.as_ref(), |index| pictures.get(index));
        let encoded: Vec<_> = pictures.par_iter().enumerate().map(|(i, now)| encode(size, before(i), now)).collect();
        last = pictures.pop();
        for (area, data) in encoded {
            // Controls and data are numbered in one sequence, but the first frame's data is a plain PNG's.
            let place = words(&[(2 * written).saturating_sub(1), area.w, area.h, area.x, area.y]);
            let delay = [timeline.ticks(written, TICKS_PER_S.into()) as u16, TICKS_PER_S].map(u16::to_be_bytes);
            let control = [&place, delay.as_flattened(), &KEEP_AND_REPLACE].concat();
            writer.write_chunk(chunk::fcTL, &control).map_err(refuse)?;
            match written {
                0 => writer.write_chunk(chunk::IDAT, &data),
                _ => writer.write_chunk(chunk::fdAT, &[words(&[2 * written]), data].concat()),
            }
            .map_err(refuse)?;
            written += 1;
        }
        Ok(())
    };
    reel.run(timeline.frames, |easel, frame| film.shoot(easel, frame), write)?;
    writer.finish().map_err(refuse)?;
    file.flush().map_err(|cause| target.unwritable(cause))?;
    Ok(draft)
}
