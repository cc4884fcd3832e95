//! The keys of a figure's file.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_figure::FigureSpec;
use tronie_report::{Problem, Result};

use super::heading::Heading;
use super::layer::Layer;
use super::{Chain, gear, hair, outfit};
use crate::code;
use crate::problems::Problems;
use crate::source::{BaseModel, Makings, is_character_file};

/// A figure. Paths are relative to the file that names them.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(
    dead_code,
    reason = "`base` and the heading are read layer by layer, and are here to be checked and documented"
)]
pub(super) struct FigureFile {
    #[serde(flatten)]
    heading: Heading,
    /// A VRM, GLB or glTF file, or a stock name.
    base: Option<String>,
    /// The haircut, bangs and beard of a stock base.
    hair: Option<tronie_stock::Hair>,
    #[serde(flatten)]
    figure: FigureSpec,
}

pub(super) fn makings(chain: &Chain, mut problems: Problems) -> Result<Makings> {
    let base = chain.path_at("base").map(|(layer, typed)| find_base(layer, &typed));
    if base.is_none() && problems.is_empty() {
        let required = "a `base`, here or in a file that this one extends";
        let fix = "add base = \"woman\", or the path of a model, above the first table";
        problems.add([Problem::new(code::CHARACTER_KEY, chain.top.display(), "no `base`", required, fix)]);
    }
    let base = base.and_then(|base| problems.keep(base));
    let base = problems.or(base)?;

    let mut file: FigureFile = chain.merged()?;
    place_clips(chain, &mut file.figure);
    outfit::find_files(chain, &mut file.figure.outfit);
    gear::find_files(chain, &mut file.figure.gear);
    let written: serde_json::Value = chain.merged()?;
    file.figure.tables =
        ["look", "hands", "gear", "stance"].into_iter().map(|key| (key, written[key].clone())).collect();
    let base = hair::put_on(base, file.hair.zip(chain.place_of("hair")))?;
    Ok(Makings::Figure(base, Box::new(file.figure)))
}

/// Tells each clip the folder of the uppermost file that names its file.
fn place_clips(chain: &Chain, figure: &mut FigureSpec) {
    for (name, entry) in &mut figure.clips {
        let names_file = |layer: &&Layer| {
            let entry = layer.table.get("clips").and_then(|clips| clips.get(name));
            entry.is_some_and(|entry| entry.is_str() || entry.get("file").is_some())
        };
        let spec = entry.spec_mut();
        spec.folder = chain.layers.iter().find(names_file).map(|layer| layer.folder().to_owned()).unwrap_or_default();
        spec.file = spec.file.take().map(|typed| typed.replace('\\', "/"));
    }
}

fn find_base(layer: &Layer, typed: &Path) -> Result<BaseModel> {
    let place = layer.place_of("base");
    if is_character_file(typed) {
        let (required, fix) =
            ("a model or a stock name", "a character file, or a member of the stock cast, goes in `extends`");
        return Err(Problem::new(code::CHARACTER_VALUE, place, typed.display(), required, fix).into());
    }
    BaseModel::find(typed, layer.folder()).map_err(|refusal| refusal.within(place))
}
