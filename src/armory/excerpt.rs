//! The line of a file that a problem names.

use serde_json::{Value, json};
use tronie_report::Problem;

use super::member::Member;
use crate::code;
use crate::input::read_text;

/// The file, number and text of the line that a problem names. `own` is the text of the member's file, if that is not
/// what is on disk.
pub(super) fn excerpt(problem: &Problem, member: &Member, own: Option<&str>) -> Value {
    let files = std::iter::once(member.file.path()).chain(member.stamps.paths());
    let lines = files.filter_map(|file| {
        let (before, after) = problem.object.rsplit_once(&format!("{}:", file.display()))?;
        let number: usize = after.split(':').next()?.parse().ok()?;
        (before.is_empty() || before.ends_with(' ')).then_some((before.len(), file, number))
    });
    // A file is named after the one that leads to it.
    let Some((_, file, number)) = lines.max() else { return Value::Null };
    let text = own.filter(|_| file == member.file.path()).map(str::to_owned);
    let text = text.or_else(|| read_text(file, code::CHARACTER_SYNTAX).ok()).unwrap_or_default();
    let line = text.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    json!({ "file": file.to_string_lossy(), "number": number, "text": format!("{line:.200}") })
}
