//! One character file, read with the line of every fault.
//!
//! Serde stops at its first error and knows no line once files are merged. So keys are matched against the schema,
//! and each value is given to serde alone, in an otherwise empty file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};
use tronie_motion::Recipe;
use tronie_report::{Code, Problem, Refusal, Result, nearest};

use super::CharacterFile;
use super::schema::{Shape, spelling};
use crate::input::read_text;
use crate::problems::Problems;

/// How much of a line or a value a message quotes, in characters.
const QUOTED_CHARS: usize = 80;

/// The sound keys of one file, spelt as the schema spells them.
pub(super) struct Layer {
    pub path: PathBuf,
    pub table: Table,
    /// The line of each key at the top level.
    lines: BTreeMap<String, usize>,
}

impl Layer {
    /// Faults in keys and values go to `problems`, and the rest of the file is still read.
    pub fn read(path: &Path, shape: &Shape, problems: &mut Problems) -> Result<Self> {
        let text = read_text(path, Code::CharacterSyntax)?;
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut reader = Reader { path, text: &text, line_starts, lines: BTreeMap::new(), problems };
        let (document, errors) = DeTable::parse_recoverable(&text);
        Refusal::unless_empty(reader.syntax_problems(&errors))?;
        let table = reader.table(document.get_ref(), shape, &[]);
        Ok(Self { path: path.to_owned(), table, lines: reader.lines })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path under a top-level key. One written on Windows is read on any system.
    pub fn path_at(&self, key: &str) -> Option<PathBuf> {
        Some(self.table.get(key)?.as_str()?.trim().replace('\\', "/").into())
    }

    /// The file and line of a top-level key that the layer has.
    pub fn place_of(&self, key: &str) -> String {
        format!("{}:{}: {key}", self.path.display(), self.lines[key])
    }
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    line_starts: Vec<usize>,
    lines: BTreeMap<String, usize>,
    problems: &'a mut Problems,
}

/// The start of a text's first line.
fn quote(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).take_while(|&c| c != '\n').collect::<String>().trim().to_owned()
}

impl Reader<'_> {
    fn line_at(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    fn place(&self, byte: usize, keys: &[&str]) -> String {
        format!("{}:{}: {}", self.path.display(), self.line_at(byte), keys.join("."))
    }

    /// One for each line at fault: later errors on a line follow from its first.
    fn syntax_problems(&self, errors: &[toml::de::Error]) -> Vec<Problem> {
        let mut by_line = BTreeMap::new();
        for error in errors {
            by_line.entry(self.line_at(error.span().map_or(0, |span| span.start))).or_insert(error);
        }
        let problem = |(line, error): (usize, &toml::de::Error)| {
            let written = quote(&self.text[self.line_starts[line - 1]..]);
            let fix = if written.contains(['“', '”', '‘', '’']) {
                "use straight quotes"
            } else if written.contains('\\') {
                "write a path with / or in single quotes"
            } else {
                "write each key once, as `key = value`, with text in double quotes and a point in decimals"
            };
            let (place, found) =
                (format!("{}:{line}", self.path.display()), format!("`{written}`: {}", error.message()));
            Problem::new(Code::CharacterSyntax, place, found, "TOML", fix)
        };
        by_line.into_iter().map(problem).collect()
    }

    fn table(&mut self, written: &DeTable, shape: &Shape, holders: &[&str]) -> Table {
        let (fixed_keys, any_key) = (shape.keys(), shape.under_any_key());
        let mut entries: Vec<_> = written.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut table = Table::new();
        for (typed, value) in entries {
            let (at, typed) = (typed.span().start, typed.get_ref().as_ref());
            let fixed = spelling(typed, &fixed_keys);
            let key = fixed.unwrap_or(typed);
            let keys = [holders, &[key]].concat();
            let fixed_shape = fixed.map(|key| shape.under(key));
            let Some(inner) = fixed_shape.as_ref().or(any_key.as_ref()) else {
                self.problems.add([unknown_key(self.place(at, &keys), typed, shape)]);
                continue;
            };
            if table.contains_key(key) {
                let (found, fix) = (format!("`{typed}`, which repeats `{key}`"), "remove one of them");
                self.problems.add([Problem::new(
                    Code::CharacterKey,
                    self.place(at, &keys),
                    found,
                    "each key once",
                    fix,
                )]);
                continue;
            }
            if holders.is_empty() {
                self.lines.insert(key.to_owned(), self.line_at(at));
            }
            let read = match value.get_ref() {
                DeValue::Table(written) if inner.is_table() && !inner.has_required_keys() => {
                    Ok(Value::Table(self.table(written, inner, &keys)))
                }
                _ => self.value(value, inner, &keys).map_err(|refusal| refusal.within(self.place(at, &keys))),
            };
            table.extend(self.problems.keep(read).map(|value| (key.to_owned(), value)));
        }
        table
    }

    fn value(&self, written: &Spanned<DeValue>, shape: &Shape, keys: &[&str]) -> Result<Value> {
        let choices = shape.choices();
        let refuse = |_: toml::de::Error| {
            let fix = match written.get_ref().as_str().and_then(|typed| nearest(typed, choices.iter().copied())) {
                Some(choice) => format!("did you mean \"{choice}\"?"),
                None => "change the value, or remove the key to keep its default".to_owned(),
            };
            Problem::new(Code::CharacterValue, "", quote(&self.text[written.span()]), shape.describe(), fix)
        };
        let mut value = Value::deserialize(ValueDeserializer::from(written.clone())).map_err(refuse)?;
        if let Value::String(typed) = &mut value {
            *typed = spelling(typed, &choices).unwrap_or(typed.trim()).to_owned();
        }
        let alone = keys.iter().rfold(value.clone(), |inner, &key| Table::from_iter([(key.to_owned(), inner)]).into());
        CharacterFile::deserialize(alone).map_err(refuse)?;
        if let (["expressions", _], Some(recipe)) = (keys, value.as_str()) {
            Recipe::parse(recipe)?;
        }
        Ok(value)
    }
}

fn unknown_key(place: String, typed: &str, shape: &Shape) -> Problem {
    let keys = shape.keys();
    let whole_file = shape.whole_file();
    let fix = match (whole_file.home_of(typed).as_deref(), nearest(typed, keys.iter().copied())) {
        (Some([key]), _) if !whole_file.under(key).is_table() => format!("move `{key}` above the first table"),
        (Some([tables @ .., key]), _) if !tables.is_empty() => {
            format!("`{key}` belongs in a table such as [{}]", tables.join("."))
        }
        (_, Some(key)) => format!("did you mean `{key}`?"),
        _ => "remove it".to_owned(),
    };
    let (found, required) = (format!("the unknown key `{}`", quote(typed)), format!("one of {}", keys.join(", ")));
    Problem::new(Code::CharacterKey, place, found, required, fix)
}
