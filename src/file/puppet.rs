//! The keys of a puppet's file.

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_puppet::PuppetSpec;
use tronie_report::{Problem, Result};

use super::Chain;
use super::heading::Heading;
use crate::code;
use crate::problems::Problems;
use crate::puppet::{PuppetMakings, is_stock_puppet};
use crate::source::Makings;

/// A puppet. Paths are relative to the file that names them.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "paths are read layer by layer, and are here to be checked and documented")]
pub(super) struct PuppetFile {
    #[serde(flatten)]
    heading: Heading,
    /// A PSD or PSB file, a folder of layers, or `puppet` for the stock one.
    layers: Option<String>,
    /// The picture that the layers were made from.
    painting: Option<String>,
    /// The layers of a second run, on a crop of the head.
    head: Option<String>,
    /// Joints in the painting, as OpenPose JSON.
    keypoints: Option<String>,
    /// Which of several people in the keypoints it is, from 1.
    person: Option<usize>,
    #[serde(flatten)]
    puppet: PuppetSpec,
}

pub(super) fn makings(chain: &Chain, mut problems: Problems) -> Result<Makings> {
    let path = |key| chain.path_at(key).map(|(layer, typed)| layer.folder().join(typed));
    if path("layers").is_none() && problems.is_empty() {
        let required = "`layers`, here or in a file that this one extends";
        let fix = "add layers = \"hero.psd\" above the first table";
        problems.add([Problem::new(code::CHARACTER_KEY, chain.top.display(), "no `layers`", required, fix)]);
    }
    let stock = chain.path_at("layers").map(|(_, typed)| typed).filter(|typed| is_stock_puppet(typed));
    let layers = problems.or(stock.or_else(|| path("layers")))?;
    let PuppetFile { person, puppet: spec, .. } = chain.merged()?;
    let has_cuts = |layer: &&super::Layer| layer.table.get("parts").is_some_and(|parts| parts.get("cuts").is_some());
    let folder = chain.layers.iter().find(has_cuts).map(|layer| layer.folder().to_owned()).unwrap_or_default();
    let (painting, head, keypoints) = (path("painting"), path("head"), path("keypoints"));
    Ok(Makings::Puppet(Box::new(PuppetMakings { layers, painting, head, keypoints, person, folder, spec })))
}
