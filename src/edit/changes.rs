//! Changes to keys, and those that lie between two files.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tronie_report::plain_name;

/// A new value for one key of a character file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The tables that lead to it, and then its own name. A number steps into a list.
    pub key: Vec<String>,
    /// Null removes the key. A table is merged key by key.
    pub value: Value,
}

impl Change {
    /// A change to a key that is written as in TOML, such as `face.jaw` or `surfaces."Face.001".class`.
    pub fn new(key: &str, value: impl Into<Value>) -> Self {
        let key = match toml_edit::Key::parse(key) {
            Ok(steps) => steps.iter().map(|step| step.get().to_owned()).collect(),
            Err(_) => key.split('.').map(|step| step.trim().to_owned()).collect(),
        };
        Self { key, value: value.into() }
    }

    /// The same as changes that hold no table.
    pub(crate) fn leaves(&self) -> Vec<Self> {
        let Value::Object(table) = &self.value else { return vec![self.clone()] };
        let inner = |(name, value): (&String, &Value)| Self { key: under(&self.key, name), value: value.clone() };
        table.iter().flat_map(|entry| inner(entry).leaves()).collect()
    }

    /// Whether the two are to one key, or one's key holds the other's.
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.key.iter().zip(&other.key).all(|(own, other)| plain_name(own) == plain_name(other))
    }
}

fn under(key: &[String], step: &str) -> Vec<String> {
    key.iter().cloned().chain([step.to_owned()]).collect()
}

/// The value of a key, or null.
pub(crate) fn value_at<'a>(keys: &'a Value, key: &[String]) -> &'a Value {
    key.iter().fold(keys, |holder, step| match step.parse::<usize>() {
        Ok(index) if holder.is_array() => &holder[index],
        _ => &holder[step],
    })
}

/// The changes that make one file's keys another's.
pub(crate) fn changes(before: &Value, after: &Value) -> Vec<Change> {
    between(&[], before, after)
}

fn between(key: &[String], before: &Value, after: &Value) -> Vec<Change> {
    match (before, after) {
        _ if before == after => Vec::new(),
        (Value::Object(_) | Value::Null, Value::Object(_) | Value::Null) => {
            let tables = [before, after].into_iter().filter_map(Value::as_object);
            let names: BTreeSet<_> = tables.flat_map(|table| table.keys()).collect();
            names.into_iter().flat_map(|name| between(&under(key, name), &before[name], &after[name])).collect()
        }
        (Value::Array(before), Value::Array(after))
            if before.len() == after.len() && before.iter().all(Value::is_object) =>
        {
            let pairs = before.iter().zip(after).enumerate();
            pairs.flat_map(|(index, (before, after))| between(&under(key, &index.to_string()), before, after)).collect()
        }
        _ => vec![Change { key: key.to_owned(), value: after.clone() }],
    }
}
