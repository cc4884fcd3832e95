//! Copies of a puppet's inputs in its own folder, so that the folder can be moved.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tronie_report::{Problem, Result};

use crate::code;
use crate::input::{has_extension, names_in, unreadable};
use crate::output::{Draft, Target};

fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn is_same(one: &Path, other: &Path) -> bool {
    let length = |path| fs::metadata(path).map(|found| found.len()).ok();
    length(one) == length(other) && fs::read(one).ok() == fs::read(other).ok()
}

/// Of the files that were `read`, those that make up one input, each with its name under `home`, as a
/// character file can spell it.
fn members(source: &Path, home: &Path, read: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let is_listing = source.is_dir() || has_extension(source, &["json"]) && crate::puppet::is_layers(source);
    // A PSD's depths are in files beside it, which are named after it.
    let is_depths = |name: &Path| {
        crate::puppet::is_layers(source)
            && name.to_string_lossy().starts_with(&*stem)
            && has_extension(name, &["psd", "json"])
    };
    let member = |file: &PathBuf| {
        let name = file.strip_prefix(home).ok().map(Path::to_owned);
        let name =
            name.or_else(|| Some(file.canonicalize().ok()?.strip_prefix(home.canonicalize().ok()?).ok()?.to_owned()))?;
        (file.is_file() && (is_listing || file == source || is_depths(&name)))
            .then(|| (file.clone(), with_slashes(&name).into()))
    };
    let mut members: Vec<(_, PathBuf)> = read.iter().filter_map(member).collect();
    members.sort_by(|a, b| a.1.cmp(&b.1));
    members.dedup_by(|a, b| a.1 == b.1);
    members
}

/// The path from `folder` to an input, which is copied there unless it is there already. `key` is what the character
/// file calls it. An earlier copy that differs may have been painted on, so it is never replaced.
pub(super) fn keep(
    key: &str,
    source: &Path,
    read: &[PathBuf],
    folder: &Path,
    drafts: &mut Vec<Draft>,
) -> Result<String> {
    let real = source.canonicalize().map_err(|cause| unreadable(source, cause))?;
    if let Some(inside) = folder.canonicalize().ok().and_then(|folder| real.strip_prefix(folder).ok()) {
        if inside.as_os_str().is_empty() {
            let (found, required) = ("the folder of the layers", "a folder for the rig alone");
            return Err(Problem::new(code::OVERWRITES_INPUT, folder.display(), found, required, "change -o").into());
        }
        return Ok(with_slashes(inside));
    }
    let home = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
    let members = members(source, home, read);
    let is_free = |place: &PathBuf| {
        let place = folder.join(place);
        let whole = || {
            names_in(&place).len() <= members.len()
                && members.iter().all(|(file, name)| is_same(file, &place.join(name)))
        };
        !place.exists() || whole()
    };
    let mut places =
        std::iter::once(key.to_owned()).chain((2..).map(|count| format!("{key}-{count}"))).map(PathBuf::from);
    let place = places.find(is_free).expect("there are endless names");
    for (file, name) in members.iter().filter(|_| !folder.join(&place).exists()) {
        let target = Target::new(&folder.join(&place).join(name))?;
        let (mut copy, draft) = target.begin()?;
        let mut original = File::open(file).map_err(|cause| unreadable(file, cause))?;
        std::io::copy(&mut original, &mut copy).map_err(|cause| target.unwritable(cause))?;
        drafts.push(draft);
    }
    Ok(with_slashes(&place.join(source.strip_prefix(home).unwrap_or(source))))
}
