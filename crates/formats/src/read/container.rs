//! A file on disk to its JSON and, for a GLB, the place of its binary chunk.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tronie_report::{Refusal, Result};

use super::faults::{Budget, at_most, malformed, not_finite, too_large, truncated, unreadable};
use super::json::Root;
use super::number::NOT_FINITE;
use crate::limits::{MAX_JSON_DEPTH, MAX_JSON_OBJECTS, MAX_JSON_VALUES};

const A_MODEL: &str = "a glTF 2.0, GLB or VRM file";
const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

/// A stretch of an open file. It is read a piece at a time, straight into the memory that keeps the piece, so
/// textures are never copied, and clips are not read with a model.
pub struct Stretch {
    file: File,
    start: usize,
    pub len: usize,
}

impl Stretch {
    /// The whole of a file.
    pub fn open(path: &Path) -> Result<Self> {
        // Asked before opening, since opening a pipe waits for its writer.
        let metadata = path.metadata().map_err(|error| unreadable("", error))?;
        if !metadata.is_file() {
            return Err(unreadable("", "a folder or a device"));
        }
        let file = File::open(path).map_err(|error| unreadable("", error))?;
        Ok(Self { file, start: 0, len: usize::try_from(metadata.len()).unwrap_or(usize::MAX) })
    }

    pub fn read(&self, offset: usize, len: usize, budget: &Budget) -> Result<Vec<u8>> {
        self.holds(offset.saturating_add(len))?;
        budget.spend(len, 1)?;
        let mut bytes = Vec::with_capacity(len);
        let mut file = &self.file;
        file.seek(SeekFrom::Start((self.start + offset) as u64))
            .and_then(|_| file.take(len as u64).read_to_end(&mut bytes))
            .map_err(|error| unreadable("", error))?;
        if bytes.len() == len { Ok(bytes) } else { Err(unreadable("", "a file that shrank while it was read")) }
    }

    fn holds(&self, end: usize) -> Result<()> {
        if end <= self.len {
            return Ok(());
        }
        Err(truncated("", format!("{} bytes", self.len), format!("at least {end} bytes, as its headers say")))
    }
}

/// The bytes of the JSON, and the binary chunk.
pub fn open(path: &Path, budget: &Budget) -> Result<(Vec<u8>, Option<Stretch>)> {
    let file = Stretch::open(path)?;
    let start = file.read(0, file.len.min(64), budget)?;
    if b"glTF".starts_with(&start[..start.len().min(4)]) {
        return open_glb(file, budget);
    }
    let text = String::from_utf8_lossy(&start);
    if matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        Err(malformed("", "text in UTF-16", "glTF saved as UTF-8"))
    } else if text.starts_with("version https://git-lfs") {
        Err(truncated("", "a Git LFS pointer", "the model itself, which `git lfs pull` fetches"))
    } else if text.trim_start_matches('\u{feff}').trim_start().chars().next().is_some_and(|first| first != '{') {
        Err(malformed(
            "",
            format!("a file that starts with \"{}\"", start[..start.len().min(16)].escape_ascii()),
            A_MODEL,
        ))
    } else {
        Ok((file.read(0, file.len, budget)?, None))
    }
}

fn open_glb(file: Stretch, budget: &Budget) -> Result<(Vec<u8>, Option<Stretch>)> {
    let word = |offset| -> Result<usize> {
        Ok(file.read(offset, 4, budget)?.iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte)))
    };
    let (version, declared) = (word(4)?, word(8)?);
    if version != 2 {
        return Err(malformed("", format!("GLB version {version}"), A_MODEL));
    }
    file.holds(declared)?;
    if file.read(FILE_HEADER + 4, 4, budget)? != b"JSON" {
        return Err(malformed("", "a first chunk that is not JSON", A_MODEL));
    }
    let json_len = word(FILE_HEADER)?;
    let json = file.read(FILE_HEADER + CHUNK_HEADER, json_len, budget)?;

    let next = FILE_HEADER + CHUNK_HEADER + json_len;
    let start = next + CHUNK_HEADER;
    if start > file.len || file.read(next + 4, 4, budget)? != b"BIN\0" {
        return Ok((json, None));
    }
    let len = word(next)?;
    file.holds(start.saturating_add(len))?;
    Ok((json, Some(Stretch { file: file.file, start, len })))
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    // Three bytes of JSON can become hundreds in memory, so its size alone is no bound.
    let count = |mark: u8| bytes.iter().filter(|&&byte| byte == mark).count();
    if bytes.len() > MAX_JSON_OBJECTS {
        at_most("", count(b'{'), MAX_JSON_OBJECTS, "JSON objects")?;
        at_most("", count(b','), MAX_JSON_VALUES, "JSON values")?;
    }
    // Names in a legacy encoding lose their letters, and the model still loads.
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let deserialize = |text: &str| serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
    match deserialize(text) {
        // JavaScript keeps the last of two values for a key, so exporters that repeat one go unnoticed.
        Err(error) if error.inner().to_string().starts_with("duplicate field") => {
            let tidy = serde_json::Value::deserialize(&mut serde_json::Deserializer::from_str(text));
            let tidy = tidy.map_err(|_| explain(&error, text))?.to_string();
            deserialize(&tidy).map_err(|error| explain(&error, &tidy))
        }
        result => result.map_err(|error| explain(&error, text)),
    }
}

pub fn root(json: &[u8]) -> Result<Root> {
    let mut root: Root = parse(json)?;
    root.adopt_avatar_from_extras();
    match root.asset.version.as_str() {
        "" => Err(malformed("asset.version", "JSON with no glTF version", A_MODEL)),
        version if version.split('.').next() == Some("2") => Ok(root),
        version => Err(malformed("asset.version", format!("glTF {version}"), A_MODEL)),
    }
}

fn explain(error: &serde_path_to_error::Error<serde_json::Error>, text: &str) -> Refusal {
    let (place, cause) = (error.path(), error.inner());
    let message = cause.to_string();
    let line = text.split('\n').nth(cause.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(cause.column().saturating_sub(1)..).unwrap_or_default();
    let bare_word = ["NaN", "nan", "Infinity", "inf"].into_iter().find(|word| {
        // The parser takes the `n` of `nan` for the start of `null`, and stops a letter later.
        cause.is_syntax() && (rest.starts_with(word) || message.contains("ident") && rest.starts_with(&word[1..]))
    });
    if let Some(word) = bare_word {
        not_finite(place, format!("{word} at line {} column {}", cause.line(), cause.column()))
    } else if message.starts_with(NOT_FINITE) || message.starts_with("number out of range") {
        not_finite(place, message)
    } else if message.starts_with("recursion limit") {
        too_large("", "deeper nesting", MAX_JSON_DEPTH, "levels of JSON")
    } else if cause.is_eof() {
        truncated("", format!("JSON that stops at line {} column {}", cause.line(), cause.column()), "whole JSON")
    } else {
        malformed(place, message, "JSON as glTF and VRM define it")
    }
}
