//! What a file holds that the puppet will make no use of.

use std::collections::BTreeSet;

use tronie_layers::Side;
use tronie_report::Problem;

use crate::{Part, code};

/// The most names in one message.
const LISTED: usize = 12;

/// `names` are those of all the file's layers and groups.
pub(crate) fn warnings(parts: &[Part], names: &[String]) -> Vec<Problem> {
    let warn = |object, found: String, required, fix| Problem::new(code::NOT_RIGGED, object, found, required, fix);
    let is_ik = |name: &&String| name.to_lowercase().starts_with("$ik");
    let markers = listed(names.iter().filter(is_ik)).map(|markers| {
        let found = format!("another program's marks for IK, which are not read: {markers}");
        warn("layers", found, "`$pivot` marks alone", "add an `ik` under [[constraints]] for each limb that needs one")
    });
    let hidden = parts.iter().filter(|part| !part.shown && !part.role.is_alternative());
    let hidden = listed(hidden.map(|part| &part.name)).map(|hidden| {
        let found = format!("hidden layers that no motion shows: {hidden}");
        warn("parts", found, "a shut eye or an open mouth", "switch them on with `show` in a clip, or leave them out")
    });
    let eyes = || parts.iter().filter(|part| part.shown && part.role.is_of_eye());
    let has_only = |side: Side| eyes().next().is_some() && eyes().all(|eye| eye.side == Some(side));
    let profile = (has_only(Side::Left) || has_only(Side::Right)).then(|| {
        let found = "only one eye, as in a view from the side, so it is moved as if it faced the front".to_owned();
        warn("head", found, "both eyes", "if it is a side view, place its joints under [bones] and write its clips")
    });
    [markers, hidden, profile].into_iter().flatten().collect()
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    let names: BTreeSet<&str> = names.map(String::as_str).collect();
    let shown: Vec<&str> =
        names.iter().copied().take(LISTED).chain((names.len() > LISTED).then_some("and more")).collect();
    (!shown.is_empty()).then(|| shown.join(", "))
}
