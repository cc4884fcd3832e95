//! Notices when a member's files change on disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::gather;
use super::studio::Studio;
use crate::{CharacterFile, limits};

/// An editor saves in several steps, which are over once there has been no sign of one for this long.
const QUIET: Duration = Duration::from_millis(30);
/// In a folder that is never quiet, the wait ends anyway.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// How often the folders to watch are brought up to date, since each build may read other files.
const WAKE: Duration = Duration::from_millis(200);

/// Folders are watched, and not files, since most editors replace a file when they save it. Each has the time that it
/// was made, since one that is removed and made again, as by a checkout, needs a new watch.
fn folders(studio: &Studio) -> HashSet<(PathBuf, Option<SystemTime>)> {
    let cast = studio.cast();
    let files = cast.members.iter().filter(|member| member.dropped.is_none()).flat_map(|member| member.files());
    let files: HashSet<_> = files.map(Path::to_owned).collect();
    drop(cast);
    // A link is replaced in its own folder, and what it leads to in another.
    let ends = files.iter().flat_map(|file| [Some(Path::new(".").join(file)), file.canonicalize().ok()]).flatten();
    let homes = ends.filter_map(|end| end.parent()?.canonicalize().ok());
    let dated = |folder: PathBuf| {
        let made = folder.metadata().and_then(|found| found.created()).ok();
        (folder, made)
    };
    homes.chain(studio.folders.iter().filter_map(|folder| folder.canonicalize().ok())).map(dated).collect()
}

/// Adds the characters that have come into the named folders.
fn admit_newcomers(studio: &Studio) -> bool {
    let found: Vec<_> = studio.folders.iter().flat_map(|folder| gather::in_folder(folder)).collect();
    let (mut cast, mut has_news) = (studio.cast(), false);
    let names = cast.members.iter().flat_map(|member| [member.file.named(), member.file.path()]);
    let known: HashSet<_> = names.filter_map(|name| name.canonicalize().ok()).collect();
    for path in found {
        if path.canonicalize().is_ok_and(|real| !known.contains(&real))
            && cast.members.len() < limits::ARMORY_CHARACTERS
            && let Ok(file) = CharacterFile::open(path, "")
        {
            cast.add(file);
            has_news = true;
        }
    }
    has_news
}

pub(super) fn start(studio: Arc<Studio>) -> notify::Result<()> {
    let (sender, signs) = mpsc::sync_channel(1);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // Reading a file is an event too.
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            _ = sender.try_send(());
        }
    })?;
    std::thread::spawn(move || {
        let mut watched = HashSet::<(PathBuf, _)>::new();
        while !studio.is_closed() {
            let wanted = folders(&studio);
            watched.extract_if(|folder| !wanted.contains(folder)).for_each(|(gone, _)| _ = watcher.unwatch(&gone));
            let fresh = wanted.into_iter().filter(|folder| !watched.contains(folder));
            let fresh: Vec<_> =
                fresh.filter(|(folder, _)| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()).collect();
            // A file in a new folder may have changed before that was watched.
            if fresh.is_empty() && signs.recv_timeout(WAKE).is_err() {
                continue;
            }
            watched.extend(fresh);
            let began = Instant::now();
            while signs.recv_timeout(QUIET).is_ok() && began.elapsed() < LONGEST_WAIT {}
            let changed = studio.cast().members.iter_mut().map(|member| member.refresh()).filter(|&is| is).count();
            if changed > 0 {
                studio.tell();
            }
            if admit_newcomers(&studio) {
                studio.tell();
            }
        }
    });
    Ok(())
}
