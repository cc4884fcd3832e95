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
use tronie_report::{Problem, Refusal, Result, plain_name};

use super::advice::{key_advice, syntax_advice, value_advice};
use super::heading::refuse_later;
use super::schema::{Form, Shape, spelling};
use crate::problems::Problems;
use crate::{cast, code, limits};

/// How much of a line or a value a message quotes, in characters.
const QUOTED_CHARS: usize = 80;
/// A file with more faulty lines than this is some other kind of file.
const SYNTAX_FAULTS: usize = 20;

/// The sound keys of one file, spelt as the schema spells them.
pub(super) struct Layer {
    pub path: PathBuf,
    pub table: Table,
    /// The line of each key at the top level.
    lines: BTreeMap<String, usize>,
}

impl Layer {
    /// Faults in keys and values go to `problems`, and the rest of the file is still read.
    pub fn read(path: &Path, text: &str, form: &Form, problems: &mut Problems) -> Result<Self> {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut reader = Reader { path, form, text, line_starts, lines: BTreeMap::new(), lists: Vec::new(), problems };
        let (document, errors) = DeTable::parse_recoverable(text);
        refuse_later(document.get_ref(), |at| reader.place(at, &["version"]))?;
        Refusal::unless_empty(reader.syntax_problems(&errors))?;
        let keys = count_keys(document.get_ref());
        if keys > limits::FILE_KEYS {
            let (found, required) = (format!("{keys} keys"), format!("at most {} keys", limits::FILE_KEYS));
            return Err(Problem::new(code::TOO_LARGE, path.display(), found, required, "remove some").into());
        }
        let table = reader.table(document.get_ref(), &Shape::root(&form.schema), &[]);
        Ok(Self { path: path.to_owned(), table, lines: reader.lines })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path under a top-level key.
    pub fn path_at(&self, key: &str) -> Option<PathBuf> {
        self.table.get(key)?.as_str().map(typed_path)
    }

    /// The file and line of a top-level key that the layer has.
    pub fn place_of(&self, key: &str) -> String {
        format!("{}:{}: {key}", self.path.display(), self.lines[key])
    }
}

/// Where a name that is typed in a file leads. A member of the cast is in no folder.
pub(super) fn beside(folder: &Path, typed: &Path) -> PathBuf {
    if cast::member(typed).is_some() { typed.to_owned() } else { folder.join(typed) }
}

/// A path that was written on Windows is read on any system.
pub(super) fn typed_path(typed: &str) -> PathBuf {
    typed.trim().replace('\\', "/").into()
}

struct Reader<'a> {
    path: &'a Path,
    form: &'a Form,
    text: &'a str,
    line_starts: Vec<usize>,
    lines: BTreeMap<String, usize>,
    /// For each list of tables that is being read, how many keys lead to it, and the number of its table.
    lists: Vec<(usize, usize)>,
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
        let numbered = |(depth, key): (usize, &&str)| match self.lists.iter().find(|list| list.0 == depth + 1) {
            Some((_, number)) => format!("{key}[{number}]"),
            None => (*key).to_owned(),
        };
        let keys: Vec<_> = keys.iter().enumerate().map(numbered).collect();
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
            let found = format!("`{written}`: {}", error.message());
            let place = format!("{}:{line}", self.path.display());
            Problem::new(code::CHARACTER_SYNTAX, place, found, "TOML", syntax_advice(&written))
        };
        by_line.into_iter().take(SYNTAX_FAULTS).map(problem).collect()
    }

    fn table(&mut self, written: &DeTable, shape: &Shape, holders: &[&str]) -> Table {
        let (fixed_keys, any_key) = (shape.keys(), shape.under_any_key());
        let mut entries: Vec<_> = written.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let (mut table, mut seen) = (Table::new(), BTreeMap::new());
        for (typed, value) in entries {
            let (at, typed) = (typed.span().start, typed.get_ref().as_ref());
            let fixed = spelling(typed, &fixed_keys);
            let key = fixed.unwrap_or(typed);
            let keys = [holders, &[key]].concat();
            let fixed_shape = fixed.map(|key| shape.under(key));
            let Some(inner) = fixed_shape.as_ref().or(any_key.as_ref()) else {
                let (place, found) = (self.place(at, &keys), format!("the unknown key `{}`", quote(typed)));
                let required = format!("one of {}", fixed_keys.join(", "));
                self.problems.add([Problem::new(
                    code::CHARACTER_KEY,
                    place,
                    found,
                    required,
                    key_advice(typed, shape),
                )]);
                continue;
            };
            if let Some(first) = seen.insert(identity(holders, key), typed) {
                let (place, found) = (self.place(at, &keys), format!("`{typed}`, which repeats `{first}`"));
                self.problems.add([Problem::new(code::CHARACTER_KEY, place, found, "each key once", "remove one")]);
                continue;
            }
            if holders.is_empty() {
                self.lines.insert(key.to_owned(), self.line_at(at));
            }
            let read = match value.get_ref() {
                DeValue::Table(written) if inner.is_table() && !inner.has_required_keys() => {
                    Ok(Value::Table(self.table(written, inner, &keys)))
                }
                DeValue::Array(rows)
                    if rows.iter().all(|row| row.get_ref().is_table())
                        && inner.item().is_table()
                        && !inner.item().has_required_keys() =>
                {
                    let tables = rows.iter().filter_map(|row| row.get_ref().as_table());
                    Ok(Value::Array(tables.zip(1..).map(|row| self.row(row, &inner.item(), &keys)).collect()))
                }
                _ => self.value(value, inner, &keys).map_err(|refusal| refusal.within(self.place(at, &keys))),
            };
            table.extend(self.problems.keep(read).map(|value| (key.to_owned(), value)));
        }
        table
    }

    /// One table of a list, with its number there.
    fn row(&mut self, (written, number): (&DeTable, usize), shape: &Shape, holders: &[&str]) -> Value {
        self.lists.push((holders.len(), number));
        let table = self.table(written, shape, holders);
        self.lists.pop();
        table.into()
    }

    fn value(&self, written: &Spanned<DeValue>, shape: &Shape, keys: &[&str]) -> Result<Value> {
        let choices = shape.choices();
        let refuse = |_: toml::de::Error| {
            let fix = value_advice(written.get_ref().as_str(), shape);
            Problem::new(code::CHARACTER_VALUE, "", quote(&self.text[written.span()]), shape.describe(), fix)
        };
        let mut value = Value::deserialize(ValueDeserializer::from(written.clone())).map_err(refuse)?;
        if let Value::String(typed) = &mut value {
            *typed = spelling(typed, &choices).unwrap_or(typed.trim()).to_owned();
        }
        let alone = keys.iter().enumerate().rfold(value.clone(), |inner, (depth, &key)| {
            let is_list = self.lists.iter().any(|list| list.0 == depth + 1);
            Table::from_iter([(key.to_owned(), if is_list { Value::Array(vec![inner]) } else { inner })]).into()
        });
        (self.form.accepts)(alone).map_err(refuse)?;
        if let (["expressions", _], Some(recipe)) = (keys, value.as_str()) {
            Recipe::parse(recipe)?;
        }
        Ok(value)
    }
}

/// What two keys of one table share if they mean the same. Expressions are found by their plain names.
pub(super) fn identity(holders: &[&str], key: &str) -> String {
    if holders == ["expressions"] { plain_name(key) } else { key.to_owned() }
}

fn count_keys(table: &DeTable) -> usize {
    table.values().map(|value| 1 + value.get_ref().as_table().map_or(0, count_keys)).sum()
}
