//! Carries out a plan: builds each character in turn, and shares its bands among the threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use png::ColorType;
use rayon::prelude::*;
use tronie_report::{Refusal, Result};

use super::SheetReport;
use super::against::{Against, earlier_folder, tile_missing};
use super::band::{Before, Easel, Record, Section, Sitter};
use super::canvas::Canvas;
use super::plan::Plan;
use crate::Choice;
use crate::output::Draft;
use crate::png_file::PngDraft;
use crate::problems::Problems;

/// The pixels of all renderers together: two tiles of 480. With its band of the sheet, each of those takes 23 MB.
const RENDERER_PIXELS: usize = 1 << 19;
const MOST_EASELS: usize = 4;

/// How many bands are drawn at once. Threads beyond that share the work inside each tile.
fn easel_count(plan: &Plan) -> usize {
    let renderers_each = if matches!(plan.against, Some(Against::Character(_))) { 2 } else { 1 };
    // On a GPU a renderer keeps nothing, and each is one more tile in flight.
    let pixels = if plan.sheet.device.is_gpu() { RENDERER_PIXELS * 16 } else { RENDERER_PIXELS };
    let affordable = pixels / (plan.page.tile.pow(2) as usize * renderers_each);
    let (most, yaws) = (affordable.clamp(1, MOST_EASELS).min(rayon::current_num_threads()), plan.sheet.yaws_deg.len());
    // With whole blocks at a time, a renderer never sees the camera move.
    if yaws <= most { most - most % yaws } else { most }
}

fn heading_note(plan: &Plan) -> String {
    let style = format!("{} · {}", plan.sheet.look.name(), plan.sheet.frame.name());
    match plan.sheet.against.as_ref().and_then(|path| path.file_name()) {
        Some(other) => format!("against {} · {style}", other.display()),
        None => style,
    }
}

impl Record {
    fn append(&mut self, other: Record) {
        self.tiles.extend(other.tiles);
        self.drafts.extend(other.drafts);
        self.inputs.extend(other.inputs);
        self.warnings.extend(other.warnings);
    }

    fn note_sitter(&mut self, sitter: &Sitter) {
        self.inputs.extend_from_slice(sitter.character.files());
        self.warnings.extend(sitter.expressions.iter().flat_map(|expression| expression.missing.clone()));
    }
}

fn draw_section(section: &Section, png: &mut PngDraft, record: &mut Record) -> Result<()> {
    let plan = section.plan;
    // Renderers hold on to their last scene, textures and all, so they must go when the character does.
    let mut easels: Vec<_> = (0..easel_count(plan)).map(|_| Easel::new(plan.sheet.fresh, &plan.sheet.device)).collect();
    let mut heading = Canvas::default();
    plan.page.paint_heading(&mut heading, section.sitter.character.name(), heading_note(plan));
    png.push(&heading.compress())?;
    for bands in plan.bands.chunks(easels.len()) {
        let drawn: Vec<_> =
            bands.par_iter().zip(&mut easels).map(|(band, easel)| section.draw_band(band, easel)).collect();
        for (strips, band_record) in Refusal::gather(drawn)? {
            png.push(&strips)?;
            record.append(band_record);
        }
    }
    Ok(())
}

fn draw_sections(plan: &Plan, png: &mut PngDraft, record: &mut Record, tile_done: &(dyn Fn() + Sync)) -> Result<()> {
    let mut problems = Problems::default();
    let other = match &plan.against {
        Some(Against::Character(source)) => problems.keep(Sitter::build(source, plan)),
        _ => None,
    };
    other.iter().for_each(|other| record.note_sitter(other));
    for (index, source) in (0..).zip(&plan.sources) {
        let sitter = problems.keep(Sitter::build(source, plan));
        // After a refusal the rest are still built, to list their problems too.
        let Some(sitter) = sitter.filter(|_| problems.is_empty()) else { continue };
        record.note_sitter(&sitter);
        record.warnings.extend(sitter.character.unturned(plan.sheet.yaws_deg.iter().map(|yaw| plan.shot(*yaw))));
        let before = match &plan.against {
            Some(Against::Tiles(tiles)) => {
                Some(Before::Folder(earlier_folder(tiles, &source.name, plan.sources.len() == 1)))
            }
            _ => other.as_ref().map(Before::Sitter),
        };
        let section = Section { plan, sitter: &sitter, before, top: index * plan.character_height(), tile_done };
        problems.keep(draw_section(&section, png, record));
    }
    problems.or(Some(()))
}

pub(super) fn run(plan: &Plan, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<SheetReport> {
    let (done, total) = (AtomicUsize::new(0), plan.sources.len() * plan.expressions.len() * plan.sheet.yaws_deg.len());
    let tile_done = || progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
    let (width, height) = (plan.page.width(), plan.height());
    let mut record = Record { inputs: plan.inputs.clone(), ..Record::default() };
    let mut png = PngDraft::begin(&plan.output, [width, height], ColorType::Rgb)?;
    draw_sections(plan, &mut png, &mut record, &tile_done)?;

    let Record { tiles, mut drafts, inputs, warnings: all_warnings } = record;
    if let Some(Against::Tiles(folder)) = &plan.against
        && tiles.iter().all(|tile| tile.changed.is_none())
    {
        return Err(tile_missing(folder, "a folder with none of this sheet's tiles").into());
    }
    drafts.push(png.finish()?);
    Draft::publish_all(drafts, &inputs)?;
    let mut warnings = Problems::default();
    warnings.add(all_warnings);
    let output = plan.output.named.display().to_string();
    let gpu = plan.sheet.device.gpu_name().map(str::to_owned);
    Ok(SheetReport { output, width, height, tile: plan.page.tile, tiles, warnings: warnings.into_vec(), gpu })
}
