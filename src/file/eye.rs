//! The keys of an eye's file.

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_eye::EyeSpec;
use tronie_report::Result;

use super::Chain;
use super::heading::Heading;
use crate::problems::Problems;
use crate::source::Makings;

/// An eye. Lengths are in millimetres.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "the heading is read layer by layer, and is here to be checked and documented")]
pub(super) struct EyeFile {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    eye: EyeSpec,
}

pub(super) fn makings(chain: &Chain, problems: Problems) -> Result<Makings> {
    problems.or(Some(()))?;
    Ok(Makings::Eye(Box::new(chain.merged::<EyeFile>()?.eye)))
}
