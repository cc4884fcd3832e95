//! What a user must be told of an export.

use tronie_formats::{Licence, Model, texture_extension};
use tronie_report::Problem;

use super::layers::maps;
use crate::code;

/// What the base's licence does not allow. An export is always a changed model.
pub(super) fn of_licence(licence: &Licence) -> Vec<Problem> {
    let fix = match licence.other_terms() {
        Some(terms) => format!("read its further terms at {terms}, or ask its author"),
        None => "ask its author, unless the model is your own".to_owned(),
    };
    let notice = |code, found: &str, required| Problem::new(code, "", found, required, &fix);
    let mut notices = Vec::new();
    if !licence.is_stated() {
        let fix = "find the terms under which you have it; a VRM of it is marked with the strictest";
        return vec![Problem::new(code::LICENCE_UNSTATED, "", "the model states no licence", "terms of use", fix)];
    }
    if !licence.allows_modification() {
        notices.push(notice(
            code::LICENCE_MODIFICATION,
            "its licence does not allow modification",
            "leave to change it",
        ));
    }
    let passing_on = match (licence.allows_redistribution(), licence.allows_modified_redistribution()) {
        (_, true) => None,
        (true, false) => Some("its licence does not allow redistribution once it is modified"),
        (false, false) => Some("its licence does not allow redistribution"),
    };
    notices.extend(passing_on.map(|found| notice(code::LICENCE_REDISTRIBUTION, found, "leave to pass it on")));
    notices
}

/// Textures that not every engine can read.
pub(super) fn of_textures(model: &mut Model) -> Option<Problem> {
    let extension = model.materials.iter_mut().flat_map(maps).find_map(|map| texture_extension(&map.texture))?;
    let (found, fix) =
        (format!("textures that need {extension}"), "add --png-textures if your engine cannot read them");
    Some(Problem::new(code::TEXTURE_EXTENSION, "", found, "PNG or JPEG, for every engine", fix))
}

/// Meshes that not every engine can read.
pub(super) fn of_quantizing() -> Problem {
    let (found, fix) = (
        "meshes that need KHR_mesh_quantization, as the base's do",
        "add --quantize no if your engine cannot read them",
    );
    Problem::new(code::MESH_EXTENSION, "", found, "plain meshes, for every engine", fix)
}
