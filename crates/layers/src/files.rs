//! Reading files as people and Python programs save them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tronie_raster::Picture;
use tronie_report::{Problem, Result};
use unicode_normalization::UnicodeNormalization;

use crate::{code, limits};

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::new(code::FILE_UNREADABLE, path.display(), error, "a file that can be read", "check the path")
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let found = fs::metadata(path).map_err(|error| unreadable(path, error))?;
    // A pipe or a device has no length, and may never end.
    if !found.is_file() {
        return Err(unreadable(path, "a folder or a device").into());
    }
    limits::check_count("bytes", found.len(), limits::MAX_FILE_BYTES)
        .map_err(|refusal| refusal.within(path.display()))?;
    Ok(fs::read(path).map_err(|error| unreadable(path, error))?)
}

/// Reads a PNG, JPEG or WebP file.
pub fn read_picture(path: &Path) -> Result<Picture> {
    Picture::decode(&read(path)?).map_err(|refusal| refusal.within(path.display()))
}

pub(crate) fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// The entries of a folder by name, less the hidden ones.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let names = fs::read_dir(listed).map_err(|error| unreadable(listed, error))?.flatten().map(|e| e.file_name());
    let mut paths: Vec<_> =
        names.filter(|name| !name.as_encoded_bytes().starts_with(b".")).map(|name| folder.join(name)).collect();
    paths.sort();
    Ok(paths)
}

/// The entry of this name, in any letter case and any Unicode form, since folders travel between systems.
pub(crate) fn find<'a>(entries: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    let folded = |name: &str| name.nfc().flat_map(char::to_lowercase).collect::<String>();
    let wanted = folded(name);
    entries.iter().find(|entry| entry.file_name().is_some_and(|name| folded(&name.to_string_lossy()) == wanted))
}

/// Reads JSON that may start with a byte order mark and hold Python's bare `NaN` and `Infinity`, which become text.
pub(crate) fn read_json(path: &Path) -> Result<Value> {
    let malformed = |cause: String| {
        Problem::new(
            code::LAYERS_MANIFEST,
            path.display(),
            cause,
            "JSON in UTF-8",
            "mend it, or export the layers again",
        )
    };
    let bytes = read(path)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if damaged {
        return Err(malformed("bytes that are not UTF-8".to_owned()).into());
    }
    let (mut rest, mut strict, mut quoted) = (&*text, String::new(), false);
    while let Some(next) = rest.chars().next() {
        let mut taken = next.len_utf8();
        match ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| !quoted && rest.starts_with(word)) {
            Some(word) => {
                taken = word.len();
                strict.extend(["\"", word, "\""]);
            }
            None => {
                if next == '\\' {
                    taken += rest[1..].chars().next().map_or(0, char::len_utf8);
                }
                quoted ^= next == '"';
                strict.push_str(&rest[..taken]);
            }
        }
        rest = &rest[taken..];
    }
    Ok(serde_json::from_str(&strict).map_err(|error| malformed(error.to_string()))?)
}
