//! A data file, read with the line of every fault.
//!
//! Serde stops at its first error, so each key is given to it alone.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};
use tronie_report::{Problem, Refusal, Result, nearest};

use super::part::{Part, Row, Shape};
use crate::code;

/// The most bytes in a piece's file or a design.
const FILE_BYTES: u64 = 4 << 20;
/// The most rows in an outline, a path or any other list of a part.
const ROWS: usize = 200;
/// A file with more faults than this is some other kind of file.
const FAULTS: usize = 100;

const COMMON: &str = "shape class color on side over hold bears";
const DRAPE: &str = "room_mm smooth_mm bridge hang flare";
const SHEET: &str = "outline holes symmetric ridge_mm thickness_mm rim rivets lining pattern borders lines emblem";
const WRAP: &str = "profile bulges folds wrinkles facing levels span dags lames hides_mm hair tight mirror";
const SOLID: &str = "at offset_mm turn upright mirror repeat nocked";
const SECTION: &str = "path sides square crisp faceted";

/// The bytes of a small file.
///
/// # Errors
/// If it cannot be read, or is over the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes)).map_err(|cause| {
        Problem::new(code::FILE_UNREADABLE, path.display(), cause, "a file that can be read", "check the path")
    })?;
    if bytes.len() as u64 > FILE_BYTES {
        let (limit, fix) = (FILE_BYTES >> 20, "check that this is the file you meant");
        let (found, required) = (format!("over {limit} MiB"), format!("at most {limit} MiB"));
        return Err(Problem::new(code::TOO_LARGE, path.display(), found, required, fix).into());
    }
    Ok(bytes)
}

/// The text of a small file in UTF-8, or in UTF-16 with a byte order mark.
///
/// # Errors
/// If it cannot be read, is over the limit or is not text.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    let problem =
        Problem::new(code::PIECE_INVALID, path.display(), "bytes that are not UTF-8", "UTF-8 text", "save it as UTF-8");
    if damaged { Err(problem.into()) } else { Ok(text.into_owned()) }
}

/// Reads a file of `[[part]]` tables, whose other keys are those of `Head`. Every field of `Head` needs a default.
///
/// # Errors
/// Every fault, each with its line in the file that `name` names.
pub fn parse<Head: DeserializeOwned + Default>(name: &str, text: &str) -> Result<(Head, Vec<Part>)> {
    let mut reader = Reader { name, text, problems: Vec::new() };
    let document = DeTable::parse(text).map_err(|error| {
        let place = reader.place(error.span().map_or(0, |span| span.start));
        let fix = match error.span().and_then(|span| text.get(span.start..)?.lines().next()) {
            _ if text.contains('\r') && !text.contains('\n') => "save the file with LF or CRLF line endings",
            Some(part) if part.contains(['\u{a0}', '\u{3000}']) => {
                "replace the no-break or full-width space with a plain one"
            }
            _ => "mend that line",
        };
        Problem::new(code::PIECE_INVALID, place, error.message(), "TOML", fix)
    })?;
    let mut head = document.into_inner();
    let listed = head.remove("part");
    let head = reader.table(&head, |_| None);
    let parts = listed.map_or_else(Vec::new, |listed| reader.parts(&listed));
    Refusal::unless_empty(reader.problems).map(|()| (head, parts))
}

struct Reader<'a> {
    name: &'a str,
    text: &'a str,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn place(&self, byte: usize) -> String {
        format!("{}:{}", self.name, self.text.bytes().take(byte).filter(|byte| *byte == b'\n').count() + 1)
    }

    fn refuse(&mut self, byte: usize, key: &str, found: &str, required: &str, fix: &str) {
        if self.problems.len() < FAULTS {
            let place = format!("{}: {key}", self.place(byte));
            self.problems.push(Problem::new(code::PIECE_INVALID, place, found, required, fix));
        }
    }

    /// The sound keys of a table. `misplaced` says why a key that is known does not belong.
    fn table<T: DeserializeOwned + Default>(
        &mut self,
        written: &DeTable,
        misplaced: impl Fn(&str) -> Option<String>,
    ) -> T {
        let mut entries: Vec<_> = written.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut sound = Table::new();
        for (typed, value) in entries {
            let (at, key) = (typed.span().start, typed.get_ref().trim().to_lowercase().replace(['-', ' '], "_"));
            let read = <Value as serde::Deserialize>::deserialize(ValueDeserializer::from(value.clone()));
            let alone = |value: Value| T::deserialize(Table::from_iter([(key.clone(), value.clone())])).map(|_| value);
            let in_any_case = |value: Value| {
                let lowered = value.as_str().map(|word| Value::from(word.trim().to_lowercase()));
                alone(value).or_else(|error| lowered.and_then(|word| alone(word).ok()).ok_or(error))
            };
            match (read.and_then(in_any_case), misplaced(&key)) {
                (Err(error), _) => {
                    let (found, required) = error
                        .message()
                        .split_once(", expected ")
                        .unwrap_or((error.message(), "a value that suits the key"));
                    let quoted = |text| str::split(text, '`').skip(1).step_by(2);
                    let guess = quoted(found).next().and_then(|typed| nearest(typed, quoted(required)));
                    let fix =
                        guess.map_or("see docs/outfits.md".to_owned(), |guess| format!("did you mean `{guess}`?"));
                    self.refuse(at, &key, found, required, &fix);
                }
                (Ok(_), Some(required)) => {
                    self.refuse(at, &key, "a key of another shape", &required, "remove it, or set `shape`")
                }
                (Ok(Value::Array(rows)), _) if rows.len() > ROWS => {
                    self.refuse(at, &key, &format!("{} rows", rows.len()), &format!("at most {ROWS}"), "use fewer");
                }
                (Ok(value), None) => drop(sound.insert(key, value)),
            }
        }
        T::deserialize(sound).unwrap_or_default()
    }

    fn parts(&mut self, listed: &Spanned<DeValue>) -> Vec<Part> {
        let tables = listed.get_ref().as_array().and_then(|parts| {
            parts.iter().map(|part| Some((part.span().start, part.get_ref().as_table()?))).collect::<Option<Vec<_>>>()
        });
        if tables.is_none() {
            self.refuse(listed.span().start, "part", "something else", "a list of tables", "write [[part]] above each");
        }
        tables.into_iter().flatten().map(|(at, table)| self.part(at, table)).collect()
    }

    fn part(&mut self, at: usize, table: &DeTable) -> Part {
        let shape = table.get("shape").and_then(|shape| shape.get_ref().as_str()).unwrap_or("wrap");
        let shape = shape.trim().to_lowercase();
        let groups: &[&str] = match &*shape {
            "wrap" => &[COMMON, DRAPE, SHEET, WRAP],
            "strap" => &[COMMON, DRAPE, SECTION, "mirror"],
            "plate" => &[COMMON, SOLID, SHEET, "bevel_mm edge two_faced dome_mm"],
            "sweep" => &[COMMON, SOLID, SECTION],
            "skin" => &[COMMON, "room_mm"],
            "swell" => &["shape on side facing bulges"],
            _ => &[],
        };
        let keys: Vec<_> = groups.iter().flat_map(|group| group.split(' ')).collect();
        let before = self.problems.len();
        let part: Part = self.table(table, |key| {
            (!keys.is_empty() && !keys.contains(&key)).then(|| format!("a key of a {shape}: {}", keys.join(", ")))
        });
        if self.problems.len() == before {
            for (key, required) in lacks(&part) {
                self.refuse(at, key, &format!("a {shape} without that"), required, "see docs/outfits.md");
            }
        }
        part
    }
}

/// The keys whose rows are missing or of the wrong length, with what each needs.
fn lacks(part: &Part) -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = |rows: &[Row], least: usize, lengths: std::ops::RangeInclusive<usize>| {
        (least..=ROWS).contains(&rows.len()) && rows.iter().all(|row| lengths.contains(&row.len()))
    };
    let is_outline = |outline: &Vec<Row>| rows(outline, 3, 2..=3);
    let boxed = part.outline.is_empty() && part.levels.is_some_and(|[low, high]| low != high);
    let (is_sheet, is_swept) =
        (matches!(part.shape, Shape::Wrap | Shape::Plate), matches!(part.shape, Shape::Strap | Shape::Sweep));
    let within = |row: &Row| row[0].0.abs() <= 180.0 && (-2.0..=7.0).contains(&row[1].0);
    let copies = part.repeat.map_or(1, |repeat| repeat.count.0);
    let rules = [
        (copies * (part.path.len() + part.outline.len()) <= 2 * ROWS, "repeat", "at most 400 points in all its copies"),
        (
            !is_sheet || boxed || is_outline(&part.outline),
            "outline",
            "3 or more points of [x, y] or [x, y, rounding], or on a wrap two `levels`",
        ),
        (part.holes.iter().all(is_outline), "holes", "outlines, each of 3 or more points"),
        (
            !is_swept || rows(&part.path, 2, 4..=5),
            "path",
            "2 or more points of [x, y, z, half width] or [x, y, z, half width, half depth]",
        ),
        (
            rows(&part.profile, 0, 2..=4),
            "profile",
            "rows of [level, out], [level, out, up] or [level, out, up, forward]",
        ),
        (part.lines.iter().all(|line| rows(&line.path, 2, 2..=3)), "lines", "paths of 2 or more points"),
        (
            part.shape != Shape::Wrap
                || part.outline.iter().chain(part.holes.iter().flatten()).all(|row| row.len() < 2 || within(row)),
            "outline",
            "angles from -180 to 180 and levels from -2 to 7",
        ),
    ];
    rules.into_iter().filter(|rule| !rule.0).map(|(_, key, required)| (key, required))
}
