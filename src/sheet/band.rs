//! Drawing one band of a sheet: up to seven tiles of one character at one yaw, and what they are compared with.

use std::path::PathBuf;

use tronie_figure::Expression;
use tronie_look::{Device, Renderer};
use tronie_raster::Picture;
use tronie_report::{Problem, Refusal, Result};

use super::TileReport;
use super::against::{Against, changed, fit, tile_missing};
use super::canvas::Canvas;
use super::plan::{Band, Plan};
use super::tile_files::{degrees, tile_file};
use crate::input::read_picture;
use crate::output::Draft;
use crate::png_file::{Strip, draft_picture};
use crate::source::Source;
use crate::{Character, draw};

/// A character with each of the sheet's expressions, ready to draw.
pub(super) struct Sitter {
    pub character: Character,
    pub expressions: Vec<Expression>,
}

impl Sitter {
    pub fn build(source: &Source, plan: &Plan) -> Result<Self> {
        let build = || Character::build(source, &plan.sheet.allowed_folders);
        let character = plan.open.map_or_else(build, |open| open(source.place.as_ref()))?;
        let expressions = Refusal::gather(plan.expressions.iter().map(|e| character.expression(&e.name_or_recipe)))?;
        plan.sheet.yaws_deg.iter().try_for_each(|&yaw| character.prepare(&plan.shot(yaw)))?;
        Ok(Self { character, expressions })
    }
}

/// Where the upper row of a band comes from.
pub(super) enum Before<'a> {
    Sitter(&'a Sitter),
    Folder(PathBuf),
}

/// The memory for one band at a time. Each renderer sees a run of like pictures, and so can reuse its work.
pub(super) struct Easel {
    after: Renderer,
    before: Renderer,
    canvas: Canvas,
}

impl Easel {
    pub fn new(fresh: bool, device: &Device) -> Self {
        let renderer = if fresh { Renderer::fresh } else { Renderer::default };
        Self { after: renderer().on(device), before: renderer().on(device), canvas: Canvas::default() }
    }
}

/// What a band leaves besides its pixels.
#[derive(Default)]
pub(super) struct Record {
    pub tiles: Vec<TileReport>,
    pub drafts: Vec<Draft>,
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

/// One character's part of the sheet.
pub(super) struct Section<'a> {
    pub plan: &'a Plan<'a>,
    pub sitter: &'a Sitter,
    pub before: Option<Before<'a>>,
    /// Pixels below the top of the sheet.
    pub top: u32,
    pub tile_done: &'a (dyn Fn() + Sync),
}

fn describe_change(share: f32) -> String {
    match share {
        0.0 => "unchanged".to_owned(),
        ..0.001 => "<0.1% changed".to_owned(),
        _ => format!("{:.1}% changed", share * 100.0),
    }
}

impl Section<'_> {
    pub fn draw_band(&self, band: &Band, easel: &mut Easel) -> Result<(Vec<Strip>, Record)> {
        let canvas = &mut easel.canvas;
        let Self { plan, sitter: Sitter { character, expressions }, .. } = self;
        let (page, shot) = (plan.page, plan.shot(band.yaw_deg));
        let angle = format!("{}°", degrees(band.yaw_deg).replace('-', "−"));
        let mut record = Record::default();
        page.begin_band(canvas, band.ends_block);
        let mut columns = 0..;
        if let Some(Against::Reference(picture)) = &plan.against {
            page.paint_tile(canvas, page.corner(0, 0), picture, "reference", &[]);
            columns.next();
        }
        for (column, index) in columns.zip(band.expressions.clone()) {
            let label = &plan.expressions[index].label;
            let picture = draw(&mut easel.after, &[(character, &expressions[index])], &shot)?;
            let mut notes = vec![angle.clone()];
            let mut change = None;
            if let Some(before) = &self.before {
                let earlier = self.earlier_tile(before, band, index, &mut easel.before, &mut record)?;
                change = earlier.as_ref().map(|earlier| changed(earlier, &picture));
                let word = if earlier.is_some() { "before" } else { "missing" };
                let earlier = earlier.unwrap_or_else(|| Picture::filled(page.tile, page.tile, [0; 4]));
                page.paint_tile(
                    canvas,
                    page.corner(column, 0),
                    &earlier,
                    label,
                    &[format!("{angle} · {word}"), word.into()],
                );
                notes =
                    change.map(|share| format!("{angle} · after · {}", describe_change(share))).into_iter().collect();
                notes.extend([format!("{angle} · after"), "after".to_owned()]);
            }
            let [x, y] = page.corner(column, page.rows - 1);
            page.paint_tile(canvas, [x, y], &picture, label, &notes);
            let target = plan.tile_target(character.name(), &plan.expressions[index], band)?;
            record.drafts.extend(target.as_ref().map(|target| draft_picture(target, &picture)).transpose()?);
            record.tiles.push(TileReport {
                character: character.name().to_owned(),
                expression: label.clone(),
                yaw: band.yaw_deg,
                x,
                y: self.top + band.top + y,
                file: target.map(|target| target.named.display().to_string()),
                changed: change,
            });
            (self.tile_done)();
        }
        Ok((canvas.compress(), record))
    }

    fn earlier_tile(
        &self,
        before: &Before,
        band: &Band,
        expression: usize,
        renderer: &mut Renderer,
        record: &mut Record,
    ) -> Result<Option<Picture>> {
        match before {
            Before::Sitter(Sitter { character, expressions }) => {
                draw(renderer, &[(character, &expressions[expression])], &self.plan.shot(band.yaw_deg)).map(Some)
            }
            Before::Folder(folder) => {
                let path = tile_file(folder, &self.plan.expressions[expression].label, band.yaw_deg);
                if !path.exists() {
                    record.warnings.push(tile_missing(&path, "no such tile"));
                    return Ok(None);
                }
                let picture = fit(read_picture(&path)?, self.plan.page.tile);
                record.inputs.push(path);
                Ok(Some(picture))
            }
        }
    }
}
