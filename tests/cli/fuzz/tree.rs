//! Changes to the tree of a JSON or TOML file, which keep its syntax sound.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::damage::{self, changes, odd_number, odd_word, shuffle_up};
use super::runner::pick;

/// Sound files, and all that they have under each key, from which another's is taken.
pub struct Seeds {
    pub files: Vec<Value>,
    /// By the key of a table, the entries of all tables under such a key.
    entries: BTreeMap<String, Vec<(String, Value)>>,
    /// By key, the texts under it, at any depth of lists.
    texts: BTreeMap<String, Vec<String>>,
}

pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e18 { json!(value as i64) } else { json!(value) }
}

fn each_number(value: &mut Value, change: &impl Fn(f64) -> f64) {
    match value {
        Value::Number(was) => *value = number(change(was.as_f64().unwrap())),
        Value::Array(list) => list.iter_mut().for_each(|value| each_number(value, change)),
        _ => {}
    }
}

impl Seeds {
    pub fn new(files: Vec<Value>) -> Self {
        let mut seeds = Self { files: Vec::new(), entries: BTreeMap::new(), texts: BTreeMap::new() };
        files.iter().for_each(|file| seeds.learn("", file));
        Self { files, ..seeds }
    }

    pub fn of_toml<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(texts.into_iter().map(|text| toml::from_str(text).unwrap()).collect())
    }

    fn learn(&mut self, key: &str, value: &Value) {
        match value {
            Value::String(text) => self.texts.entry(key.to_owned()).or_default().push(text.clone()),
            Value::Array(list) => list.iter().for_each(|value| self.learn(key, value)),
            Value::Object(table) => {
                self.entries.entry(key.to_owned()).or_default().extend(table.clone());
                table.iter().for_each(|(key, value)| self.learn(key, value));
            }
            _ => {}
        }
    }

    /// A text that may well suit a key.
    pub fn text_under(&self, rng: &mut Rng, key: &str) -> String {
        match self.texts.get(key).filter(|_| rng.u32(..8) > 0) {
            Some(texts) => pick(rng, texts).clone(),
            None => rng.choice(self.texts.values()).map(|texts| pick(rng, texts).clone()).unwrap_or_default(),
        }
    }

    /// An entry that some file has in a table under this key.
    pub fn entry_under(&self, rng: &mut Rng, key: &str) -> Option<(String, Value)> {
        rng.choice(self.entries.get(key)?).cloned()
    }

    pub fn mutate(&self, rng: &mut Rng, file: &mut Value) {
        self.mutate_under(rng, "", file);
    }

    /// The same for a part of a file, which lies under this key.
    pub fn mutate_under(&self, rng: &mut Rng, key: &str, part: &mut Value) {
        (0..changes(rng)).for_each(|_| self.change(rng, key, part));
    }

    /// Goes down by chance, so that a long list draws no more changes than a short one.
    fn change(&self, rng: &mut Rng, key: &str, value: &mut Value) {
        let descends = rng.u32(..if key.is_empty() { 12 } else { 5 }) > 0;
        if rng.u32(..80) == 0 {
            *value = pick(rng, &[json!(null), json!([]), json!({}), json!("a"), json!(-1), json!([[]])]).clone();
            return;
        }
        match value {
            Value::Object(table) if descends && !table.is_empty() => {
                let (key, inner) = rng.choice(table.iter_mut()).unwrap();
                self.change(rng, key, inner);
            }
            Value::Array(list) if descends && !list.is_empty() && (!list[0].is_number() || rng.bool()) => {
                let inner = rng.choice(list.iter_mut()).unwrap();
                self.change(rng, key, inner);
            }
            Value::Object(table) => self.change_table(rng, key, table),
            Value::Array(list) if rng.u32(..3) == 0 || list.iter().all(|item| item.is_object() || item.is_string()) => {
                shuffle_up(rng, list)
            }
            Value::Array(_) => {
                let (factor, shift) =
                    if rng.bool() { (odd_number(rng, 1.0), 0.0) } else { (0.0, odd_number(rng, 1.0)) };
                each_number(value, &|was| was * factor + shift);
            }
            Value::Number(was) => *value = number(odd_number(rng, was.as_f64().unwrap())),
            Value::String(text) => {
                *text = match rng.u32(..5) {
                    0 => odd_word(rng),
                    1 | 2 => damage::text(rng, text, &[]),
                    _ => self.text_under(rng, key),
                }
            }
            Value::Bool(is) => *is = !*is,
            Value::Null => {}
        }
    }

    fn change_table(&self, rng: &mut Rng, key: &str, table: &mut Map<String, Value>) {
        let own = rng.choice(table.keys()).cloned().unwrap_or_default();
        match rng.u32(..8) {
            0..=2 => drop(table.remove(&own)),
            3 => {
                let moved = table.remove(&own).map(|value| (odd_word(rng), value));
                table.extend(moved);
            }
            _ => table.extend(self.entry_under(rng, key)),
        }
    }
}

/// The bytes of a TOML file. It has no null, and JSON has no NaN or infinity, so the one stands for the others.
pub fn saved_as_toml(rng: &mut Rng, file: &Value) -> Vec<u8> {
    fn convert(rng: &mut Rng, value: &Value) -> toml::Value {
        match value {
            Value::Null => (*pick(rng, &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY])).into(),
            Value::Array(list) => toml::Value::Array(list.iter().map(|value| convert(rng, value)).collect()),
            Value::Object(table) => {
                toml::Value::Table(table.iter().map(|(key, value)| (key.clone(), convert(rng, value))).collect())
            }
            _ => serde_json::from_value(value.clone()).unwrap(),
        }
    }
    let text = convert(rng, file).as_table().map(ToString::to_string).unwrap_or_default();
    damage::saved(rng, &text)
}
