//! Remedies for the slips that people make in character files.

use tronie_report::nearest;

use super::schema::Shape;

/// For a line that is not TOML.
pub(super) fn syntax_advice(line: &str) -> &'static str {
    if line.contains('\r') {
        "save the file with LF or CRLF line endings"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "replace the no-break or full-width space with a plain one"
    } else if line.contains('\\') {
        "write a path with / or in single quotes"
    } else {
        "write each key once, as `key = value`, with text and non-English keys in quotes and a point in decimals"
    }
}

/// For a key that a table does not have.
pub(super) fn key_advice(typed: &str, table: &Shape) -> String {
    let whole_file = table.whole_file();
    match (whole_file.home_of(typed).as_deref(), nearest(typed, table.keys())) {
        (Some([key]), _) if !whole_file.under(key).is_table() => format!("move `{key}` above the first table"),
        (Some(keys @ [_, _, ..]), _) => format!("did you mean `{}`?", keys.join(".")),
        (_, Some(key)) => format!("did you mean `{key}`?"),
        _ => "remove it".to_owned(),
    }
}

/// For a value that its key does not take. `text` is the value, if it is in quotes.
pub(super) fn value_advice(text: Option<&str>, shape: &Shape) -> String {
    let is_literal = |text: &str| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
    match text.and_then(|typed| nearest(typed, shape.choices())) {
        Some(choice) => format!("did you mean \"{choice}\"?"),
        None if shape.choices().is_empty() && text.is_some_and(is_literal) => "remove the quotes".to_owned(),
        None => "change the value, or remove the key to keep its default".to_owned(),
    }
}
