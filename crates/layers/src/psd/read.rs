//! A PSD or PSB file as a document. The structure is read and measured first, and then layers are decoded in parallel.

use std::fmt::Display;
use std::panic::UnwindSafe;

use ag_psd::psd::{self, BlendMode, Color, ColorMode, Psd, ReadOptions, VectorContent};
use ag_psd::{PixelData, ReadError};
use rayon::prelude::*;
use tronie_raster::{Picture, srgb};
use tronie_report::{Problem, Refusal, Result, guarded};

use super::{BLENDS, masks};
use crate::{Art, Blend, Content, Document, Layer, Rect, code, limits};

const CUT_SHORT: &str = "a file that is cut short";

fn unreadable(found: impl Display) -> Refusal {
    let (required, fix) = ("a whole PSD or PSB file in RGB or greyscale", "copy or save it again, in RGB");
    Problem::new(code::PSD_UNREADABLE, "", found, required, fix).into()
}

fn decoded<T>(decode: impl FnOnce() -> ag_psd::ReadResult<T> + UnwindSafe) -> Result<T> {
    guarded(decode).ok_or_else(|| unreadable("damaged layers"))?.map_err(explain)
}

fn explain(error: ReadError) -> Refusal {
    use ReadError::*;
    match error {
        UnexpectedEndOfBuffer | ReadingPastEndOfFile | SectionExceedsFileSize => unreadable(CUT_SHORT),
        _ => unreadable(error),
    }
}

pub(crate) fn read(file: &[u8]) -> Result<Document> {
    if !file.starts_with(b"8BPS") {
        return Err(unreadable(if file.is_empty() { "an empty file" } else { "a file of another kind" }));
    }
    let header = file.first_chunk::<26>().ok_or_else(|| unreadable(CUT_SHORT))?;
    let [height, width] = [14, 18].map(|at| big_endian(&header[at..at + 4]) as u32);
    limits::check_size("the canvas", width.into(), height.into())?;
    if width == 0 || height == 0 {
        return Err(unreadable("a canvas with no pixels"));
    }
    let options = ReadOptions {
        use_raw_data: Some(true),
        skip_thumbnail: Some(true),
        skip_linked_files_data: Some(true),
        total_memory_limit: Some(limits::MAX_CANVAS_PIXELS as usize * 4),
        ..ReadOptions::default()
    };
    let mut psd = decoded(|| ag_psd::read_psd(file, &options))?;
    let records = within_limits(psd.children.take().unwrap_or_default(), f64::from(width * height))?;
    if !ends_whole(&psd, header[5] == 2) {
        return Err(unreadable(CUT_SHORT));
    }
    let mut document = Document { width, height, ..Document::default() };
    let reader = Reader { canvas: document.canvas(), linear: psd.bits_per_channel == Some(32.0) };
    document.layers = if records.is_empty() {
        let merged = decoded(|| ag_psd::get_composite_image_data(&psd))?;
        vec![Layer::new("merged image", merged.map(|pixels| reader.art(0, 0, pixels)).unwrap_or_default())]
    } else if psd.color_mode == Some(ColorMode::Indexed) {
        return Err(unreadable("layers in indexed colour"));
    } else {
        reader.layers(&records)?
    };
    name_unsupported(&records, &mut document.warnings);
    Ok(document)
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Whether the merged image, which ends the file, is as long as it says. It is not decoded, since it may be stale.
fn ends_whole(psd: &Psd, large: bool) -> bool {
    let Some((compression, data)) = psd.raw_composite_data.as_ref().and_then(|data| data.split_at_checked(2)) else {
        return false;
    };
    let rows = (psd.height * psd.channels.unwrap_or(0.0)) as usize;
    match big_endian(compression) {
        0 => data.len() >= rows * (psd.width * psd.bits_per_channel.unwrap_or(8.0) / 8.0) as usize,
        1 => {
            let count_bytes = if large { 4 } else { 2 };
            let Some((counts, runs)) = data.split_at_checked(rows * count_bytes) else { return false };
            counts.chunks(count_bytes).map(big_endian).sum::<u64>() <= runs.len() as u64
        }
        _ => true,
    }
}

fn name(record: &psd::Layer) -> &str {
    record.additional_info.name.as_deref().unwrap_or_default().trim_matches(|c: char| c == '\0' || c.is_whitespace())
}

fn within_limits(mut records: Vec<psd::Layer>, canvas_pixels: f64) -> Result<Vec<psd::Layer>> {
    let (mut checks, mut count, mut pixels, mut deepest) = (Vec::new(), 0, 0.0, 0);
    let mut waiting: Vec<_> = records.iter().map(|record| (record, 1)).collect();
    while let Some((record, nesting)) = waiting.pop() {
        waiting.extend(record.children.iter().flatten().map(|child| (child, nesting + 1)));
        (count, deepest) = (count + 1, nesting.max(deepest));
        let masks = record.additional_info.mask.iter().chain(&record.additional_info.real_mask);
        let boxes = masks.map(|mask| [mask.left, mask.top, mask.right, mask.bottom]);
        for edges in boxes.chain([[record.left, record.top, record.right, record.bottom]]) {
            let [left, top, right, bottom] = edges.map(Option::unwrap_or_default);
            let offset = left.abs().max(top.abs()) as u64;
            checks.push(limits::check_size(name(record), right - left, bottom - top));
            checks.push(limits::check_count("pixels of offset", offset, limits::MAX_OFFSET as u64));
            pixels += ((right - left) * (bottom - top)).max(0.0);
        }
        // A few bytes of fill, or of a group's vector mask, become a whole canvas.
        let (info, is_bare) = (&record.additional_info, record.right <= record.left || record.bottom <= record.top);
        if is_bare && (info.vector_fill.is_some() || info.vector_mask.is_some()) {
            pixels += canvas_pixels;
        }
    }
    checks.push(limits::check_count("layers", count, limits::MAX_LAYERS as u64));
    checks.push(limits::check_count("groups within groups", deepest, limits::MAX_NESTING as u64));
    checks.push(limits::check_count("pixels in all layers", pixels as u64, limits::MAX_TOTAL_PIXELS));
    if let Err(refusal) = Refusal::gather(checks) {
        // Dropping a very deep tree in one go would overflow the stack.
        while let Some(record) = records.pop() {
            records.extend(record.children.into_iter().flatten());
        }
        return Err(refusal);
    }
    Ok(records)
}

struct Reader {
    canvas: Rect,
    /// Files of 32 bits hold linear light.
    linear: bool,
}

impl Reader {
    fn layers(&self, records: &[psd::Layer]) -> Result<Vec<Layer>> {
        let read = |record| self.layer(record).map_err(|refusal| refusal.within(name(record)));
        Refusal::gather(records.par_iter().map(read).collect::<Vec<_>>())
    }

    fn layer(&self, record: &psd::Layer) -> Result<Layer> {
        let content = match &record.children {
            Some(children) => {
                let layers = self.layers(children)?;
                let divider = record.additional_info.section_divider.as_ref();
                let pass_through = record.blend_mode == Some(BlendMode::PassThrough)
                    || divider.is_some_and(|divider| divider.key.as_deref() == Some("pass"));
                Content::Group { layers, pass_through, masks: decoded(|| masks::read(record, self.canvas, false))? }
            }
            None => Content::Art(decoded(|| self.masked_art(record))?),
        };
        Ok(Layer {
            name: name(record).to_owned(),
            content,
            hidden: record.hidden == Some(true),
            opacity: (record.opacity.unwrap_or(1.0) * record.additional_info.fill_opacity.unwrap_or(1.0)) as f32,
            blend: blend(record).unwrap_or_default(),
            clipped: record.clipping == Some(true),
            depth: None,
        })
    }

    fn masked_art(&self, record: &psd::Layer) -> ag_psd::ReadResult<Art> {
        let (left, top) = (record.left.unwrap_or(0.0) as i32, record.top.unwrap_or(0.0) as i32);
        let stored = ag_psd::get_layer_image_data(record)?.map(|pixels| self.art(left, top, pixels).trimmed());
        let shaped = stored.is_some() && record.additional_info.vector_fill.is_some();
        let mut art = stored.or_else(|| Some(Art::filled(self.canvas, fill_color(record)?))).unwrap_or_default();
        for mask in masks::read(record, art.rect(), shaped)? {
            if !masks::repeats_alpha(&mask, &art) {
                art.fade(|x, y| mask.at(x, y));
            }
        }
        Ok(art.trimmed())
    }

    fn art(&self, left: i32, top: i32, PixelData { width, height, data }: PixelData) -> Art {
        let mut pixels = data.as_chunks::<4>().0.to_vec();
        if self.linear {
            let encoded: [u8; 256] = std::array::from_fn(|i| (srgb::from_linear(i as f32 / 255.0) * 255.0 + 0.5) as u8);
            pixels.iter_mut().flat_map(|pixel| &mut pixel[..3]).for_each(|value| *value = encoded[usize::from(*value)]);
        }
        Art { left, top, picture: Picture { width, height, pixels } }
    }
}

fn blend(record: &psd::Layer) -> Option<Blend> {
    match record.blend_mode {
        None | Some(BlendMode::PassThrough) => Some(Blend::Normal),
        Some(wanted) => BLENDS.into_iter().find(|(mode, _)| *mode == wanted).map(|(_, blend)| blend),
    }
}

/// The colour of a fill layer, which may be stored with no pixels.
fn fill_color(record: &psd::Layer) -> Option<[u8; 4]> {
    let rgb = match record.additional_info.vector_fill.as_ref()? {
        VectorContent::Color(Color::Rgb(color)) => [color.r, color.g, color.b],
        VectorContent::Color(Color::Frgb(color)) => [color.fr, color.fg, color.fb].map(|value| value * 255.0),
        _ => return None,
    };
    let [r, g, b] = rgb.map(|value| value.round() as u8);
    Some([r, g, b, 255])
}

fn name_unsupported(records: &[psd::Layer], warnings: &mut Vec<Problem>) {
    for record in records.iter().filter(|record| record.hidden != Some(true)) {
        let info = &record.additional_info;
        let has_pixels = record.right > record.left && record.bottom > record.top;
        let feather = |mask: &psd::LayerMaskData| mask.user_mask_feather.or(mask.vector_mask_feather) > Some(0.0);
        let narrowed = |range: &[f64]| !range.is_empty() && range != [0.0, 0.0, 255.0, 255.0];
        let blends_if = |ranges: &psd::BlendingRanges| {
            narrowed(&ranges.composite_gray_blend_source) || narrowed(&ranges.composite_graph_blend_destination_range)
        };
        let features = [
            (info.adjustment.is_some(), "an adjustment layer"),
            (info.effects.as_ref().is_some_and(|effects| effects.disabled != Some(true)), "layer effects"),
            (blend(record).is_none(), "the dissolve blend mode"),
            (info.knockout == Some(true), "knockout"),
            (info.blending_ranges.as_ref().is_some_and(blends_if), "Blend If sliders"),
            (info.mask.as_ref().is_some_and(feather), "the feather of a mask"),
            (info.vector_fill.is_some() && !has_pixels && fill_color(record).is_none(), "a fill with no pixels"),
        ];
        warnings.extend(features.into_iter().filter(|(used, _)| *used).map(|(_, feature)| {
            let (found, fix) =
                (format!("{feature}, which is left out"), "rasterise or merge the layer, and save again");
            Problem::new(code::PSD_UNSUPPORTED, name(record), found, "plain pixels", fix)
        }));
        name_unsupported(record.children.as_deref().unwrap_or_default(), warnings);
    }
}
