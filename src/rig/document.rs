//! A puppet's character file as text.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};
use tronie_puppet::Plan;
use tronie_report::plain_name;

use super::merge::merge;

const HEADING: &str = "\
# A Tronie puppet. Points are in the painting's pixels, from its top left corner. Change anything: `tronie rig` keeps
# your edits and comments, and updates only what is still as it proposed it.

version = 1
kind = \"puppet\"
";

const FOOTING: &str = "
# [idle]
# breath = 0.02
# sway = 1.0

# [cloth]
# wind = 4

# [clips.tilt.bones.head]
# rotate = [[0, 0], [0.5, 6], [1.2, -6], [1.7, 0]]
";

fn point(point: impl Into<[f32; 2]>) -> Value {
    Array::from_iter(point.into().map(|value| value as i64)).into()
}

/// A table of one-line entries, each of which may have a comment.
fn section(comment: &str, entries: impl Iterator<Item = (String, Value, Option<&'static str>)>) -> Item {
    let entry = |(name, value, note): (String, Value, Option<&str>)| {
        (name, value.decorated(" ", note.map_or(String::new(), |note| format!("  # {note}"))))
    };
    let mut table = Table::from_iter(entries.map(entry));
    table.decor_mut().set_prefix(format!("\n# {comment}\n"));
    table.into()
}

/// The tables that hold a plan.
pub(super) fn proposal(plan: &Plan) -> DocumentMut {
    let bones = plan.bones.iter().map(|bone| {
        let mut keys = InlineTable::from_iter([
            ("parent", bone.parent.as_str().into()),
            ("at", point(bone.ends[0])),
            ("tip", point(bone.ends[1])),
        ]);
        keys.extend(bone.takes_from.as_ref().map(|from| ("takes_from", from.as_str())));
        (bone.name.clone(), keys.into(), Some(bone.basis.about()))
    });
    let chains = plan.chains.iter().map(|chain| {
        let points = Array::from_iter(chain.points.iter().copied().map(point));
        let sway = (f64::from(chain.sway_deg) * 100.0).round() / 100.0;
        let keys = [
            ("parent", Value::from(chain.parent.as_str())),
            ("kind", chain.kind.name().into()),
            ("sway", sway.into()),
            ("points", points.into()),
        ];
        (chain.name.clone(), InlineTable::from_iter(keys).into(), Some(chain.basis.about()))
    });
    // The parts of a very large file are proposed afresh at each reading, and any of them can be added here.
    let listed = plan.binds.iter().take(crate::limits::FILE_KEYS / 4);
    let binds = listed.map(|(part, bones)| (part.clone(), Array::from_iter(bones).into(), None));
    let mut document = DocumentMut::new();
    document["bones"] = section("Each bone has a joint and a tip. `root` is on the ground.", bones);
    document["chains"] = section("Bones end to end, named NAME_1, NAME_2 and so on. `sway` is in degrees.", chains);
    document["bind"] = section("The bones and chains that move each part, from back to front.", binds);
    document
}

/// Adds the most yaw and pitch to a proposal.
pub(super) fn propose_turn(proposal: &mut DocumentMut, limits_deg: [f32; 2]) {
    let limits = ["yaw", "pitch"].into_iter().zip(limits_deg).map(|(key, deg)| (key.into(), (deg as i64).into(), None));
    proposal["turn"] = section("The most degrees that the head turns: 30 and 15, unless those open a gap.", limits);
}

/// A proposal as a file of its own.
pub(super) fn record(proposal: &DocumentMut) -> String {
    format!(
        "# What `tronie rig` last proposed, by which it tells your edits in character.toml. Leave it as it is.\n{proposal}"
    )
}

/// A character file, with its comments and its layout.
#[derive(Clone)]
pub(super) struct CharacterText {
    document: DocumentMut,
    is_new: bool,
    has_crlf: bool,
}

impl CharacterText {
    /// From text that has been read as a puppet's, if there is any.
    pub fn new(written: Option<&str>) -> Self {
        let document = written.unwrap_or(HEADING).replace("\r\n", "\n").parse().expect("it has been read as TOML");
        Self { document, is_new: written.is_none(), has_crlf: written.is_some_and(|text| text.contains("\r\n")) }
    }

    /// Gives a key at the top its value, however the key is spelt there.
    pub fn set(&mut self, key: &str, mut value: Value) {
        let written = self.document.iter_mut().find(|(typed, _)| plain_name(typed) == key);
        match written.and_then(|(_, item)| item.as_value_mut()) {
            Some(written) if written.as_str().is_some() && written.as_str() == value.as_str() => {}
            Some(written) => {
                *value.decor_mut() = written.decor().clone();
                *written = value;
            }
            None => self.document[key] = value.into(),
        }
    }

    /// The text, with what is still as in the `earlier` proposal brought up to this one.
    pub fn merged(mut self, earlier: Option<&str>, proposal: &DocumentMut) -> String {
        let earlier: DocumentMut = earlier.and_then(|text| text.replace("\r\n", "\n").parse().ok()).unwrap_or_default();
        let orphans = merge(self.document.as_table_mut(), Some(earlier.as_table()), proposal.as_table());
        let text = format!("{}{orphans}{}", self.document, if self.is_new { FOOTING } else { "" });
        if self.has_crlf { text.replace('\n', "\r\n") } else { text }
    }
}
