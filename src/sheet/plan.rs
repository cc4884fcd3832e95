//! All that can be settled, or refused, before the first model is read.

use std::ops::Range;
use std::path::{Path, PathBuf};

use tronie_eye::{Eye, IrisPlace};
use tronie_figure::Shot;
use tronie_report::{Problem, Result};

use super::against::{Against, fit};
use super::expressions::Labelled;
use super::page::{COLUMNS, Page};
use super::tile_files::{character_folder, collisions, degrees, tile_file};
use super::{Expressions, Sheet};
use crate::limits::{self, miscounted, outside, oversized};
use crate::output::Target;
use crate::problems::Problems;
use crate::source::{Makings, Source};
use crate::{Character, code};

pub(super) struct Plan<'a> {
    pub sheet: &'a Sheet,
    pub sources: Vec<Source>,
    /// With none, each is built from its source.
    pub open: Option<crate::character::Opener<'a>>,
    pub expressions: Vec<Labelled>,
    pub against: Option<Against>,
    pub page: Page,
    /// Of each character, from the top down.
    pub bands: Vec<Band>,
    pub output: Target,
    /// The inputs that are known so far.
    pub inputs: Vec<PathBuf>,
}

/// One block of expressions at one yaw.
pub(super) struct Band {
    pub expressions: Range<usize>,
    pub yaw_deg: f32,
    pub ends_block: bool,
    /// Pixels below the top of the character's heading.
    pub top: u32,
}

fn setting_problems(sheet: &Sheet) -> impl Iterator<Item = Problem> {
    let counts = [
        miscounted("characters", sheet.characters.len(), limits::SHEET_CHARACTERS),
        miscounted("yaws", sheet.yaws_deg.len(), limits::SHEET_YAWS),
        outside("tile", sheet.tile, limits::TILE_SIDE),
    ];
    counts.into_iter().flatten().chain(sheet.yaws_deg.iter().filter_map(|&yaw| outside("yaw", yaw, limits::YAW_DEG)))
}

fn tile_folder_problems(sheet: &Sheet, tiles: &Path, sources: &[Source], expressions: &[Labelled]) -> Vec<Problem> {
    let yaws: Vec<_> = sheet.yaws_deg.iter().map(|&yaw| degrees(yaw)).collect();
    let mut problems = [
        collisions("characters", sources.iter().map(|source| (&*source.name, &*source.place))),
        collisions("expressions", expressions.iter().map(|expression| (&*expression.label, &*expression.label))),
        collisions("yaws", yaws.iter().map(|yaw| (&**yaw, &**yaw))),
    ]
    .concat();
    if tiles.exists() && !tiles.is_dir() {
        problems.push(Problem::new(
            code::FILE_UNWRITABLE,
            tiles.display(),
            "a file",
            "a folder",
            "name another folder",
        ));
    }
    if tiles
        .canonicalize()
        .is_ok_and(|real| sheet.against.iter().flat_map(|path| path.canonicalize()).any(|p| p == real))
    {
        let (found, fix) = ("the folder given to --against", "keep each round's tiles in a new folder");
        problems.push(Problem::new(
            code::OVERWRITES_INPUT,
            tiles.display(),
            found,
            "a folder that is not an input",
            fix,
        ));
    }
    problems
}

fn bands(page: &Page, expressions: usize, yaws_deg: &[f32]) -> Vec<Band> {
    let (mut bands, mut top) = (Vec::new(), page.heading_height());
    for first in (0..expressions).step_by(COLUMNS) {
        for (row, &yaw_deg) in yaws_deg.iter().enumerate() {
            let ends_block = row + 1 == yaws_deg.len();
            bands.push(Band { expressions: first..expressions.min(first + COLUMNS), yaw_deg, ends_block, top });
            top += page.band_height(ends_block);
        }
    }
    bands
}

impl<'a> Plan<'a> {
    pub fn new(sheet: &'a Sheet, output: &Path) -> Result<Self> {
        let mut problems = Problems::default();
        problems.add(setting_problems(sheet));
        let expressions = problems.keep(sheet.expressions.read());
        problems
            .add(expressions.as_ref().and_then(|all| miscounted("expressions", all.len(), limits::SHEET_EXPRESSIONS)));
        let expressions = expressions.unwrap_or_default();
        let within_limit = if sheet.characters.len() <= limits::SHEET_CHARACTERS { &*sheet.characters } else { &[] };
        let sources: Vec<_> = within_limit.iter().filter_map(|name| problems.keep(Source::find(name))).collect();
        let against = sheet.against.as_ref().and_then(|path| problems.keep(Against::find(path)));
        if let Some(tiles) = &sheet.tiles {
            problems.add(tile_folder_problems(sheet, tiles, &sources, &expressions));
        }

        let mut inputs: Vec<_> = sources.iter().flat_map(Source::files).collect();
        if let Expressions::File(path) = &sheet.expressions {
            inputs.push(path.clone());
        }
        match &against {
            Some(Against::Character(source)) => inputs.extend(source.files()),
            _ => inputs.extend(sheet.against.clone()),
        }
        let output = problems.keep(Target::picture(output, &inputs));
        if !problems.is_empty() {
            // The models' own faults are listed in the same run.
            for source in &sources {
                problems.keep(Character::build(source, &sheet.allowed_folders));
            }
        }
        let output = problems.or(output)?;

        let (columns, rows) = (expressions.len().min(COLUMNS) as u32, 1);
        let mut page = Page { tile: sheet.tile, columns, rows };
        let against = against.map(|against| match against {
            Against::Reference(mut picture) => {
                if let [Source { makings: Makings::Eye(spec), .. }] = &sources[..]
                    && let Ok(iris) = IrisPlace::find(&picture)
                {
                    Eye::new(spec.identity(), Default::default()).trace(&Default::default(), &mut picture, iris);
                }
                page.columns += 1;
                Against::Reference(fit(picture, sheet.tile))
            }
            before => {
                page.rows += 1;
                before
            }
        });
        let bands = bands(&page, expressions.len(), &sheet.yaws_deg);
        let plan = Self { sheet, sources, open: None, expressions, against, page, bands, output, inputs };
        plan.check_size()?;
        plan.check_tile_targets()?;
        Ok(plan)
    }

    fn check_size(&self) -> Result<()> {
        let height = u64::from(self.character_height()) * self.sources.len() as u64;
        let fix = "use a smaller --tile, or split the sheet";
        oversized("sheet", self.page.width().into(), height, limits::SHEET_PIXELS, fix)
            .map_or(Ok(()), |p| Err(p.into()))
    }

    fn check_tile_targets(&self) -> Result<()> {
        for (source, band) in self.sources.iter().flat_map(|source| self.bands.iter().map(move |band| (source, band))) {
            for expression in &self.expressions[band.expressions.clone()] {
                let Some(tile) = self.tile_target(&source.name, expression, band)? else { return Ok(()) };
                if tile.real == self.output.real {
                    let (found, required) = ("the name of one of the tiles", "a name of its own for the sheet");
                    let place = self.output.named.display();
                    return Err(Problem::new(code::NAME_COLLISION, place, found, required, "change -o").into());
                }
            }
        }
        Ok(())
    }

    /// Where a tile is kept, if tiles are.
    pub fn tile_target(&self, character: &str, expression: &Labelled, band: &Band) -> Result<Option<Target>> {
        let path = |tiles: &PathBuf| tile_file(&character_folder(tiles, character), &expression.label, band.yaw_deg);
        self.sheet.tiles.as_ref().map(|tiles| Target::new(&path(tiles))).transpose()
    }

    pub fn character_height(&self) -> u32 {
        self.bands.last().map_or(0, |band| band.top + self.page.band_height(band.ends_block))
    }

    pub fn height(&self) -> u32 {
        self.character_height() * self.sources.len() as u32
    }

    pub fn shot(&self, yaw_deg: f32) -> Shot {
        let Sheet { frame, look, tile, .. } = *self.sheet;
        Shot { frame, look, yaw_deg, width: tile, height: tile, ..Shot::default() }
    }
}
