//! The character file's JSON Schema, which is also how the reader knows the keys, choices and ranges of every table.

use schemars::{JsonSchema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tronie_report::plain_name;

use crate::{Choice, Kind};

/// The JSON Schema of a character file, generated from the types that read it. Its `kind` picks one of the forms.
pub fn character_schema() -> Value {
    let mut generator = SchemaGenerator::default();
    let form = |kind: &Kind| {
        let keys = (super::reading(*kind).0.describe)(&mut generator);
        json!({ "allOf": [keys], "properties": { "kind": { "const": kind.name() } } })
    };
    let forms: Vec<_> = Kind::ALL.iter().map(form).collect();
    json!({
        "$schema": generator.settings().meta_schema,
        "title": "Tronie character",
        "anyOf": forms,
        "$defs": generator.definitions(),
    })
}

/// The keys of one kind's file.
pub(super) struct Form {
    pub schema: Value,
    /// Whether the type that reads the file takes these keys and values.
    pub accepts: fn(toml::Value) -> Result<(), toml::de::Error>,
    describe: fn(&mut SchemaGenerator) -> schemars::Schema,
}

impl Form {
    pub fn of<T: JsonSchema + DeserializeOwned>() -> Self {
        Self {
            schema: schemars::schema_for!(T).to_value(),
            accepts: |keys| T::deserialize(keys).map(drop),
            describe: SchemaGenerator::subschema_for::<T>,
        }
    }
}

/// What may stand at one place in a file: the schemas that apply there, with references and unions opened.
pub(super) struct Shape<'a> {
    root: &'a Value,
    forms: Vec<&'a Value>,
}

/// The known word that differs from `typed` at most in letter case and punctuation.
pub(super) fn spelling<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = plain_name(typed);
    known.iter().copied().find(|word| plain_name(word) == typed)
}

impl<'a> Shape<'a> {
    pub fn root(schema: &'a Value) -> Self {
        Self { root: schema, forms: Vec::new() }.of([schema])
    }

    pub fn whole_file(&self) -> Self {
        Self::root(self.root)
    }

    fn of(&self, schemas: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut forms: Vec<_> = schemas.into_iter().collect();
        let mut opened = 0;
        while let Some(&form) = forms.get(opened) {
            forms.extend(form["$ref"].as_str().and_then(|to| self.root.pointer(to.trim_start_matches('#'))));
            forms.extend(["anyOf", "oneOf", "allOf"].iter().filter_map(|union| form[union].as_array()).flatten());
            opened += 1;
        }
        Self { root: self.root, forms }
    }

    fn each(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.forms.iter().filter_map(move |form| form.get(keyword))
    }

    /// The keys of a table whose keys are fixed.
    pub fn keys(&self) -> Vec<&'a str> {
        self.each("properties").filter_map(Value::as_object).flat_map(|keys| keys.keys()).map(String::as_str).collect()
    }

    /// The shape under a fixed key.
    pub fn under(&self, key: &str) -> Self {
        self.of(self.each("properties").filter_map(|keys| keys.get(key)))
    }

    /// The shape under any key, in a table whose keys the user chooses.
    pub fn under_any_key(&self) -> Option<Self> {
        let shape = self.of(self.each("additionalProperties").filter(|schema| **schema != Value::Bool(false)));
        (!shape.forms.is_empty()).then_some(shape)
    }

    /// The shape of each entry of a list.
    pub fn item(&self) -> Self {
        self.of(self.each("items"))
    }

    pub fn is_table(&self) -> bool {
        !self.keys().is_empty() || self.under_any_key().is_some()
    }

    /// Whether some keys must be given together, so that none can be checked alone.
    pub fn has_required_keys(&self) -> bool {
        self.each("required").next().is_some()
    }

    /// The words that may stand here.
    pub fn choices(&self) -> Vec<&'a str> {
        let listed = self.each("enum").filter_map(Value::as_array).flatten();
        listed.chain(self.each("const")).filter_map(Value::as_str).collect()
    }

    /// The keys that lead from here to a key of that spelling.
    pub fn home_of(&self, key: &str) -> Option<Vec<&'a str>> {
        if let Some(found) = spelling(key, &self.keys()) {
            return Some(vec![found]);
        }
        self.keys().into_iter().find_map(|table| Some([vec![table], self.under(table).home_of(key)?].concat()))
    }

    /// The shape of the entries, if a list may stand here.
    pub fn listed(&self) -> Option<Self> {
        let placed = self.each("prefixItems").filter_map(Value::as_array).flatten();
        Some(self.of(self.each("items").chain(placed))).filter(|shape| !shape.forms.is_empty())
    }

    /// Whether text that is neither a choice nor a colour may stand here, or anywhere within.
    pub fn takes_text(&self) -> bool {
        let is_text =
            |name: &Value| name == "string" || name.as_array().is_some_and(|all| all.contains(&"string".into()));
        let is_free = |form: &&Value| ["const", "enum", "pattern"].iter().all(|limit| form.get(limit).is_none());
        let mut within =
            self.keys().into_iter().map(|key| self.under(key)).chain(self.under_any_key()).chain(self.listed());
        self.forms.iter().any(|form| is_text(&form["type"]) && is_free(form)) || within.any(|it| it.takes_text())
    }

    /// What it means.
    pub fn about(&self) -> &'a str {
        self.each("description").find_map(Value::as_str).unwrap_or_default()
    }

    /// What may stand here, in words.
    pub fn describe(&self) -> String {
        let mut ways = Vec::new();
        for form in self.forms.iter().filter(|form| form.get("enum").or(form.get("const")).is_none()) {
            let types = form["type"].as_array().map_or(std::slice::from_ref(&form["type"]), Vec::as_slice);
            ways.extend(types.iter().filter_map(|name| self.describe_type(name.as_str()?, form)));
        }
        let choices = self.choices();
        if !choices.is_empty() {
            ways.push(format!("one of {}", choices.join(", ")));
        }
        ways.dedup();
        ways.join(", or ")
    }

    fn describe_type(&self, name: &str, form: &'a Value) -> Option<String> {
        Some(match name {
            "number" | "integer" => {
                let number = if name == "number" { "a number" } else { "a whole number" };
                // Bounds pass through f32, whose short decimal form is the one that was written.
                let bound = |keyword| self.each(keyword).find_map(Value::as_f64).map(|bound| bound as f32);
                match (bound("minimum"), bound("maximum")) {
                    (Some(least), Some(most)) => format!("{number} from {least} to {most}"),
                    _ => number.to_owned(),
                }
            }
            "string" if form["pattern"].as_str().is_some_and(|pattern| pattern.contains('#')) => {
                "a colour such as \"#3a2a4a\"".to_owned()
            }
            "string" => "text in quotes".to_owned(),
            "boolean" => "true or false".to_owned(),
            "object" if self.keys().is_empty() => "a table".to_owned(),
            "object" => format!("a table with any of the keys {}", self.keys().join(", ")),
            "array" => {
                let count = form["maxItems"].as_u64().map_or(String::new(), |count| format!(" of {count}"));
                format!("a list{count}, each {}", self.of(form.get("items")).describe())
            }
            _ => return None,
        })
    }
}
