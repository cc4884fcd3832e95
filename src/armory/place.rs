//! Where a problem is in a file, and where a check's subject is in a picture.

use serde_json::{Value, json};
use tronie_report::{Check, Problem};

use super::member::Member;
use crate::code;
use crate::input::read_text;

/// The rules that are measured on a face.
const OF_THE_FACE: [crate::Code; 12] = [
    code::FEATURE_MISSING,
    code::NEUTRAL_UNCHANGED,
    code::BROWS_VISIBLE,
    code::EYES_SHUT,
    code::WINK_ONE_EYE,
    code::TEETH_INSIDE,
    code::SKIN_FOLDS,
    code::VOWEL_ORDER,
    code::EXPRESSIONS_DIFFER,
    code::TERM_MISSING,
    code::BLINK_NO_HOLE,
    code::BLINK_CLOSES,
];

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

/// The first of some names that a text has as a whole word or phrase.
fn first_in<'a>(text: &str, names: &'a Value) -> Option<&'a str> {
    let is_break = |next: Option<char>| next.is_none_or(|next| !next.is_alphanumeric() && !"_-".contains(next));
    let place_of = |name: &str| {
        let is_whole =
            |at: &usize| is_break(text[..*at].chars().next_back()) && is_break(text[at + name.len()..].chars().next());
        text.match_indices(name).map(|(at, _)| at).find(is_whole)
    };
    let names = names.as_array()?.iter().filter_map(Value::as_str);
    names.filter_map(|name| Some((place_of(name)?, name))).min().map(|(_, name)| name)
}

/// The view in which what a check measured can be seen. Checks give their subject, their clip, their moment and their
/// point in words, for people, and this reads them from there.
pub(super) fn place(check: &Check, member: &Member) -> Value {
    let own_name = member.file.named().display().to_string();
    let subject = check.object.strip_prefix(&own_name).unwrap_or(&check.object).trim_start_matches([':', ' ']);
    let text = format!("{subject}; {}", check.found);
    let words: Vec<_> = text.split([' ', '(', ')', ';']).collect();
    let is_seconds = |pair: &&[&str]| pair[1].trim_end_matches([',', '.']) == "s";
    let time_s = words.windows(2).filter(is_seconds).find_map(|pair| pair[0].parse::<f32>().ok());
    let point = words.windows(2).filter(|pair| pair[0] == "at").find_map(|pair| {
        let (x, y) = pair[1].trim_end_matches(',').split_once(',')?;
        Some([x.parse::<f32>().ok()?, y.parse().ok()?])
    });
    let is_of_face = OF_THE_FACE.contains(&check.code);
    let is_shut = [code::EYES_SHUT, code::BLINK_NO_HOLE, code::BLINK_CLOSES].contains(&check.code);
    let expression = first_in(&text, &member.about["expressions"]).or(is_shut.then_some("blink"));
    let clip = first_in(&text, &member.about["clips"]).filter(|_| !is_of_face);
    let clip = clip.or(time_s.and(first_in("idle", &member.about["clips"])).filter(|_| !text.contains("stance")));
    let foot = [("left foot", "leftFoot"), ("right foot", "rightFoot")].into_iter().find(|foot| text.contains(foot.0));
    let named = subject.split(',').next().and_then(|first| first.split(" in ").next());
    json!({
        "frame": if is_of_face { "face" } else { "body" },
        "expression": expression,
        "clip": clip,
        "time": time_s,
        "point": point,
        "mark": match check.code {
            code::BROWS_VISIBLE => Some("brow"),
            code::EYES_SHUT | code::WINK_ONE_EYE => Some("line"),
            code::TEETH_INSIDE | code::VOWEL_ORDER => Some("mouth"),
            _ => foot.map(|(_, bone)| bone).or(named),
        },
    })
}
