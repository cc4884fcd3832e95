//! What a file holds that the puppet will make no use of.

use std::collections::BTreeSet;

use tronie_layers::{Rect, Role, Side};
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
    let has = |side: Side| eyes().any(|eye| eye.side == Some(side));
    let is_one_eyed = eyes().next().is_some() && !(has(Side::Left) && has(Side::Right));
    let sign = is_one_eyed.then_some("only one eye").or(arms_point_one_way(parts).then_some("both arms to one side"));
    let profile = sign.map(|sign| {
        let found = format!("{sign}, as in a view from the side, which is moved as if it faced the front");
        warn("figure", found, "a view from the front", "place its joints under [bones], and write its own clips")
    });
    [markers, hidden, profile].into_iter().flatten().collect()
}

fn arms_point_one_way(parts: &[Part]) -> bool {
    let bounds = |role: Role, side: Option<Side>| {
        let own = parts.iter().filter(|part| part.shown && (part.role, part.side) == (role, side));
        own.map(|part| part.art.rect()).reduce(Rect::join)
    };
    let Some(face) = bounds(Role::Face, None) else { return false };
    let arms = [Side::Right, Side::Left].map(|side| bounds(Role::Handwear, Some(side)).map(|arm| arm.center()[0]));
    let are_all = |holds: &dyn Fn(f32) -> bool| arms.iter().all(|arm| arm.is_some_and(holds));
    are_all(&|x| x > face.right as f32) || are_all(&|x| x < face.left as f32)
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    let names: BTreeSet<&str> = names.map(String::as_str).collect();
    let shown: Vec<&str> =
        names.iter().copied().take(LISTED).chain((names.len() > LISTED).then_some("and more")).collect();
    (!shown.is_empty()).then(|| shown.join(", "))
}
