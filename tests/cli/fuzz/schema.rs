//! Keys and values that the character file's schema allows, mostly at the ends of their ranges.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::damage::{odd_number, odd_word};
use super::runner::pick;
use super::tree::{Seeds, number};

pub struct Inventor<'a> {
    pub schema: &'a Value,
    /// For the names and texts of which the schema says nothing.
    pub seeds: &'a Seeds,
}

fn lay_over(below: &mut Value, above: Value) {
    match (below, above) {
        (Value::Object(below), Value::Object(above)) => {
            above.into_iter().for_each(|(key, value)| lay_over(below.entry(key).or_insert(Value::Null), value));
        }
        (below, above) => *below = above,
    }
}

fn some_number(rng: &mut Rng, shape: &Value) -> Value {
    let usual = shape["default"].as_f64().unwrap_or(f64::from(rng.u32(..120)));
    match (shape["minimum"].as_f64().zip(shape["maximum"].as_f64()), rng.u32(..16)) {
        (_, 0) => Value::Null,
        (Some((least, most)), 1..) => {
            let between = least + (most - least) * rng.f64();
            number(*pick(rng, &[least, most, least, most, between, 0f64.clamp(least, most)]))
        }
        (None, 1..=4) => number(usual),
        (None, 5..=7) => number(rng.f64()),
        (None, _) => number(odd_number(rng, usual)),
    }
}

impl Inventor<'_> {
    /// Gives a file a few more keys of a type of the schema's.
    pub fn add(&self, rng: &mut Rng, file: &mut Value, of: &str) {
        let more = self.invent(rng, "", &self.schema["$defs"][of]);
        lay_over(file, more);
    }

    fn invent(&self, rng: &mut Rng, key: &str, shape: &Value) -> Value {
        if let Some(pointer) = shape["$ref"].as_str() {
            return self.invent(rng, key, self.schema.pointer(&pointer[1..]).unwrap());
        }
        if let Some(forms) = shape["anyOf"].as_array().or(shape["oneOf"].as_array()) {
            let forms: Vec<_> = forms.iter().filter(|form| form["type"] != "null").collect();
            let form = *pick(rng, &forms);
            return self.invent(rng, key, form);
        }
        if let Some(only) = shape.get("const").or(shape["enum"].as_array().map(|all| pick(rng, all))) {
            return only.clone();
        }
        match shape["type"].as_str().or(shape["type"][0].as_str()).unwrap_or_default() {
            "object" => self.table(rng, key, shape).into(),
            "array" => {
                let count = shape["minItems"].as_u64().unwrap_or(rng.u64(..5)) as usize;
                let item = |at: usize| shape["prefixItems"].get(at).unwrap_or(&shape["items"]);
                (0..count).map(|at| self.invent(rng, key, item(at))).collect()
            }
            "number" => some_number(rng, shape),
            "integer" => some_number(rng, shape).as_f64().map_or(Value::Null, |any| number(any.round())),
            "boolean" => rng.bool().into(),
            _ if rng.u32(..10) == 0 => odd_word(rng).into(),
            _ if shape.get("pattern").is_some() => json!(pick(rng, &["#000", "#fff", "#f00", "#010203"])),
            _ => self.seeds.text_under(rng, key).into(),
        }
    }

    fn table(&self, rng: &mut Rng, holder: &str, shape: &Value) -> Map<String, Value> {
        let Some(keys) = shape["properties"].as_object() else {
            let key = self.seeds.entry_under(rng, holder).map_or_else(|| "a".to_owned(), |(key, _)| key);
            let value = self.invent(rng, &key, &shape["additionalProperties"]);
            return Map::from_iter([(key, value)]);
        };
        // Sliders are tried together, since their ends may be harmless alone.
        let count = if holder.is_empty() { 1 } else { *pick(rng, &[1, 1, 2, keys.len()]) };
        let mut chosen: Vec<_> = (0..count).map(|_| rng.choice(keys.keys()).unwrap().as_str()).collect();
        chosen.extend(shape["required"].as_array().into_iter().flatten().filter_map(Value::as_str));
        chosen.retain(|key| !holder.is_empty() || *key != "kind");
        chosen.into_iter().map(|key| (key.to_owned(), self.invent(rng, key, &keys[key]))).collect()
    }
}
