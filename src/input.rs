//! Reading the small files that a job names, within their limits.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use tronie_raster::Picture;
use tronie_report::{Code, Problem, Result};

use crate::{code, limits};

pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Problem {
    Problem::new(code::FILE_UNREADABLE, path.display(), cause, "a file that can be read", "check the path")
}

/// Whether the name ends in one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // The length is not asked for first, since a pipe has none.
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|cause| unreadable(path, cause))?;
    if bytes.len() as u64 > most {
        let (found, required) = (format!("over {} KiB", most >> 10), format!("at most {} KiB", most >> 10));
        let fix = "check that this is the file you meant";
        return Err(Problem::new(code::TOO_LARGE, path.display(), found, required, fix).into());
    }
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 that has a byte order mark. Anything else is refused under the code of the file's syntax.
pub(crate) fn read_text(path: &Path, syntax: Code) -> Result<String> {
    let bytes = read_bytes(path, limits::TEXT_BYTES)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if damaged {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        let place = format!("{}:{line}", path.display());
        return Err(Problem::new(syntax, place, "bytes that are not UTF-8", "UTF-8 text", "save it as UTF-8").into());
    }
    Ok(text.into_owned())
}

pub(crate) fn read_picture(path: &Path) -> Result<Picture> {
    Picture::decode(&read_bytes(path, limits::PICTURE_BYTES)?).map_err(|refusal| refusal.within(path.display()))
}

/// The names in a folder, sorted. There are none if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
