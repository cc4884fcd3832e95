//! A hold that was tuned on one character, moved into the weapon's own file.

use std::path::{Path, PathBuf};

use glam::EulerRot;
use serde::Deserialize;
use serde_json::{Value, json};
use tronie_figure::wardrobe::file::is_path;
use tronie_figure::wardrobe::gear::{Item, Tuning};
use tronie_motion::Side;
use tronie_report::{Problem, Refusal, Result};

use super::member::Member;
use crate::edit::value_at;
use crate::input::has_extension;
use crate::source::Makings;
use crate::{Change, CharacterFile, code, file};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Hand {
    Left,
    Right,
}

/// The one tuning that does what two do in turn, as the keys of a weapon's file.
fn folded(under: &Tuning, over: &Tuning) -> Value {
    let (_, turn, offset_mm) = (over.matrix(1.0) * under.matrix(1.0)).to_scale_rotation_translation();
    let (z, y, x) = turn.to_euler(EulerRot::ZYX);
    let short = |value: f32| (f64::from(value) * 100.0).round() / 100.0 + 0.0;
    let turn = [x, y, z].map(f32::to_degrees).map(short);
    json!({
        "turn": turn,
        "offset_mm": offset_mm.to_array().map(short),
        "sheathed": under.sheathed,
        "two_handed": under.two_handed,
    })
}

fn refusal(who: &str, found: &str, fix: &str) -> Refusal {
    Problem::new(code::EDIT_REFUSED, who, found, "a named figure with a stock weapon or a weapon's file", fix).into()
}

/// Takes the turn and the move out of a character's file, and leaves zeros if a file that it extends has them.
fn clear(character: &mut CharacterFile, tuning: &[&str]) -> Result<()> {
    for name in ["turn", "offset_mm"] {
        let key: Vec<_> = tuning.iter().chain([&name]).map(|step| step.to_string()).collect();
        character.apply(&[Change { key: key.clone(), value: Value::Null }])?;
        if !value_at(&file::merged_keys(character.path(), character.text())?, &key).is_null() {
            character.apply(&[Change { key, value: json!([0, 0, 0]) }])?;
        }
    }
    Ok(())
}

/// Saves both files, and gives the weapon's. A stock weapon gets a new file beside the character's.
pub(super) fn lend(member: &mut Member, hand: Hand, clip: Option<&str>) -> Result<PathBuf> {
    let (who, mut character) = (&member.id, member.file.clone());
    character.keep_name_free();
    let (Makings::Figure(_, spec), None) = (character.source()?.makings, &member.dropped) else {
        return Err(refusal(who, "another kind, or a dropped file", "name a figure on the command line"));
    };
    let (side, name, typed) = match hand {
        Hand::Left => (Side::Left, "left", &spec.gear.left),
        Hand::Right => (Side::Right, "right", &spec.gear.right),
    };
    let typed = typed.as_deref().filter(|typed| !is_path(typed) || has_extension(typed.as_ref(), &["toml"]));
    let typed = typed.ok_or_else(|| refusal(who, "an empty hand, or a bare model", "write a file for the weapon"))?;
    let item = Item::load(typed)?;
    let (theirs, under, ours, over) = match clip {
        None => (vec!["hold"], Some(&item.hold), vec!["gear", "hold", name], Some(&spec.gear.hold)),
        Some(clip) => {
            (vec!["clips", clip], item.clips.get(clip), vec!["gear", "clips", clip, name], spec.gear.clips.get(clip))
        }
    };
    let over = over.ok_or_else(|| refusal(who, "no hold for that clip", "tune one first"))?.on(side);

    let folder = character.path().parent().unwrap_or(Path::new("")).to_owned();
    let mut weapon = match is_path(typed) {
        true => CharacterFile::open(typed, "")?,
        false => CharacterFile::fresh(&folder, &item.name, format!("like = {}\n", toml::Value::from(typed))),
    };
    let key = theirs.into_iter().map(str::to_owned).collect();
    weapon.apply_unchecked(&[Change { key, value: folded(&under.copied().unwrap_or_default(), over) }])?;
    clear(&mut character, &ours)?;
    if !weapon.is_on_disk() {
        let path = weapon.path().file_name().unwrap_or_default().to_string_lossy();
        character.apply(&[Change::new(&format!("gear.{name}"), path)])?;
    }
    CharacterFile::save_all(&mut [&mut weapon, &mut character])?;
    member.replace(character);
    Ok(weapon.path().to_owned())
}
