//! All that the armory's threads share.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use tokio::sync::watch;
use tronie_report::{Problem, Refusal, Result};

use super::about;
use super::member::Member;
use super::painter::Queue;
use crate::loaded::Loaded;
use crate::{CharacterFile, Kind, Shelf, Speech, code, file};

pub(super) struct Studio {
    cast: Mutex<Cast>,
    /// The last good build of each member, under its id.
    pub shelf: Shelf,
    pub queue: Queue,
    /// Ticks when there is something new for the pages. Each tab holds one receiver.
    pub news: watch::Sender<()>,
    /// The folders of characters that were named.
    pub folders: Vec<PathBuf>,
    allowed_folders: Vec<PathBuf>,
    is_closed: AtomicBool,
}

pub(super) struct Cast {
    pub members: Vec<Member>,
    /// Sounds that were dropped on the page, each with its number.
    pub sounds: VecDeque<(u64, Arc<Speech>)>,
    /// The member that was last drawn.
    pub watched: String,
    /// When somebody last did something.
    pub stirred: Instant,
}

impl Cast {
    pub fn member(&mut self, id: &str) -> Result<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id).ok_or_else(|| {
            let (found, required) = ("no such character in this armory", "one of its cast");
            Problem::new(code::CHARACTER_UNKNOWN, format!("{id:.80}"), found, required, "choose another").into()
        })
    }

    /// Adds a member, under its name or that with a number.
    pub fn add(&mut self, file: CharacterFile) -> &mut Member {
        let stem = file.named().file_stem().unwrap_or(file.named().as_os_str()).to_string_lossy().into_owned();
        let mut ids = std::iter::once(stem.clone()).chain((2..).map(|count| format!("{stem} {count}")));
        let id = ids.find(|id| self.members.iter().all(|member| member.id != *id)).expect("there are endless names");
        self.members.push(Member::new(id, file));
        self.members.last_mut().expect("one was just added")
    }
}

/// How good a build must be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// A preview will do.
    Picture,
    /// As the command line would build it.
    Exact,
    /// The same, but it is not worth putting another off the shelf for.
    Glance,
}

impl Studio {
    pub fn new(files: Vec<CharacterFile>, folders: Vec<PathBuf>, allowed_folders: &[PathBuf]) -> Self {
        let mut cast =
            Cast { members: Vec::new(), sounds: VecDeque::new(), watched: String::new(), stirred: Instant::now() };
        files.into_iter().for_each(|file| _ = cast.add(file));
        Self {
            cast: Mutex::new(cast),
            shelf: Shelf::default(),
            queue: Queue::default(),
            news: watch::Sender::new(()),
            folders,
            allowed_folders: allowed_folders.to_owned(),
            is_closed: AtomicBool::new(false),
        }
    }

    /// Nothing slow is done while this is held.
    pub fn cast(&self) -> MutexGuard<'_, Cast> {
        self.cast.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn tell(&self) {
        self.news.send_replace(());
    }

    /// Does what a page asks to a member, and tells all pages.
    pub fn change(&self, id: &str, change: impl FnOnce(&mut Member) -> Result<()>) -> Result<()> {
        let mut cast = self.cast();
        cast.stirred = Instant::now();
        cast.member(id).and_then(change).inspect(|()| self.tell())
    }

    /// A member's last good build, after trying its latest version, and that version.
    pub fn load(&self, id: &str, need: Need) -> Result<(Option<Arc<Loaded>>, u64)> {
        let (file, version, last, is_dropped) = {
            let mut cast = self.cast();
            let (member, last) = (cast.member(id)?, self.shelf.get(id.as_ref()));
            let will_do = last.as_ref().is_some_and(|last| need == Need::Picture || !last.is_preview);
            if member.is_broken() || member.tried == member.version && will_do {
                return Ok((last, member.version));
            }
            (member.file.clone(), member.version, last, member.dropped.is_some())
        };
        // A dropped file is a stranger's, and reads nothing but itself.
        let allowed_folders = if is_dropped { &[][..] } else { &self.allowed_folders };
        let followed = last.as_ref().and_then(|last| last.following(&file, need == Need::Picture).transpose());
        let built = followed.unwrap_or_else(|| Loaded::of(&file, allowed_folders)).and_then(|loaded| {
            // A figure's preview has the surfaces, clips and measurements that it had.
            let is_new = !loaded.is_preview || loaded.character.kind() != Kind::Figure;
            let about = is_new.then(|| about::character(&loaded.character)).transpose()?;
            Ok((about, about::colors(&loaded.character), Arc::new(loaded)))
        });

        let mut cast = self.cast();
        let member = cast.member(id)?;
        if member.tried > version {
            return Ok((built.map_or(last, |(.., loaded)| Some(loaded)), version));
        }
        let is_change = member.tried < version;
        member.tried = version;
        self.tell();
        let (about, colors, loaded) = match built {
            Ok(built) => built,
            Err(refusal) => {
                member.problems = refusal.problems;
                member.stamps.add(file::extended_files(file.path(), file.text()), SystemTime::now());
                member.keys = file::merged_keys(file.path(), file.text()).unwrap_or(member.keys.take());
                return Ok((last, version));
            }
        };
        if member.is_preview && !loaded.is_preview && !is_change && member.version == version {
            // The whole build may differ a little from its preview.
            (member.version, member.tried) = (version + 1, version + 1);
        }
        (member.problems, member.is_preview) = (Vec::new(), loaded.is_preview);
        (member.keys, member.stamps, member.colors) = (loaded.keys.clone(), loaded.stamps.clone(), colors);
        if let Some(about) = about.filter(|about| *about != *member.about) {
            member.about = Arc::new(about);
        }
        member.before = member.before.take().or(last.clone().filter(|_| is_change));
        let tried = member.tried;
        if need != Need::Glance || last.is_some() || !self.shelf.is_full() {
            self.shelf.put(id.as_ref(), loaded.clone());
        }
        let earlier = cast.members.iter_mut().filter(|member| member.before.is_some());
        earlier.filter(|member| !self.shelf.has(member.id.as_ref())).for_each(|member| member.before = None);
        Ok((Some(loaded), tried))
    }

    /// Does something to a member whose latest version has just been built whole, and that nobody has changed since.
    pub fn soundly<T>(&self, id: &str, work: impl FnOnce(&mut Member, Arc<Loaded>) -> Result<T>) -> Result<T> {
        loop {
            let (loaded, version) = self.load(id, Need::Exact)?;
            let mut cast = self.cast();
            let member = cast.member(id)?;
            if member.version == version {
                Refusal::unless_empty(member.problems.clone())?;
                let done = work(member, loaded.expect("a version with no problems has a build"));
                self.tell();
                return done;
            }
        }
    }

    /// Removes the dropped files, and has the other threads end. Gives the files that have unsaved changes.
    pub fn close(&self) -> Vec<CharacterFile> {
        self.is_closed.store(true, Ordering::Relaxed);
        let members = std::mem::take(&mut self.cast().members);
        self.tell();
        members.into_iter().filter(Member::has_unsaved).map(|member| member.file).collect()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }
}
