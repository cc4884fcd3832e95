//! The keys of a scene's file.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_report::{Problem, Refusal, Result};

use super::Chain;
use super::heading::Heading;
use super::layer::{beside, typed_path};
use crate::code;
use crate::problems::Problems;
use crate::puppet::is_stock_puppet;
use crate::scene::SceneSpec;
use crate::source::{Makings, stock_name};

/// Characters on one ground. Paths are relative to the file that names them.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "the heading is read layer by layer, and is here to be checked and documented")]
pub(super) struct SceneFile {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    scene: SceneSpec,
}

pub(super) fn makings(chain: &Chain, problems: Problems) -> Result<Makings> {
    problems.or(Some(()))?;
    let mut scene = chain.merged::<SceneFile>()?.scene;
    let nameless = scene.cast.iter().zip(1..).filter(|(member, _)| member.character.as_os_str().is_empty());
    let lack = |(_, number): (_, usize)| {
        let place = format!("{}: cast[{number}].character", chain.top.display());
        let required = "a character file, a model, layers or a stock name";
        Problem::new(code::CHARACTER_KEY, place, "no `character`", required, "add character = \"knight\"")
    };
    Refusal::unless_empty(nameless.map(lack).collect())?;
    let folder =
        chain.layers.iter().find(|layer| layer.table.contains_key("cast")).map_or(Path::new(""), |l| l.folder());
    for member in &mut scene.cast {
        let typed = typed_path(&member.character.to_string_lossy());
        let is_stock = stock_name(&typed).is_some() || is_stock_puppet(&typed);
        member.character = if is_stock { typed } else { beside(folder, &typed) };
        if let Some(clip) = member.clip.as_mut().filter(|clip| clip.contains(['.', '/', '\\'])) {
            let file = folder.join(typed_path(clip));
            let exists = Path::new(file.to_string_lossy().split('#').next().unwrap_or_default()).exists();
            // A model's own clip may have a dot in its name.
            if exists {
                *clip = file.to_string_lossy().into_owned();
            }
        }
    }
    Ok(Makings::Scene(Box::new(scene)))
}
