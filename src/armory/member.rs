//! One character of an armory: its file, the changes that can be undone, and what was last made of it.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use serde_json::{Value, json};
use tempfile::TempDir;
use tronie_report::{Problem, Refusal, Result};

use super::checks::Verdict;
use super::excerpt::excerpt;
use crate::loaded::{Loaded, Stamps};
use crate::{Change, CharacterFile, Kind, code};

const UNDO_STEPS: usize = 200;

pub(super) struct Member {
    /// Its name in the page's address.
    pub id: String,
    pub kind: Kind,
    pub file: CharacterFile,
    /// What holds it, if it was dropped on the page.
    pub dropped: Option<TempDir>,
    /// Goes up whenever its picture may have changed.
    pub version: u64,
    /// The last version that was built, or that failed to be.
    pub tried: u64,
    /// Why that one failed.
    pub problems: Vec<Problem>,
    /// Why the file on disk could not be taken up.
    pub unread: Vec<Problem>,
    /// Unsaved changes that gave way to changes on disk.
    overruled: Vec<Change>,
    /// These are of the last good build.
    pub is_preview: bool,
    pub stamps: Stamps,
    pub keys: Value,
    pub about: Arc<Value>,
    pub colors: Value,
    /// Its first build, once there has been another, for as long as that is on the shelf.
    pub before: Option<Arc<Loaded>>,
    /// With the version that it is of.
    pub portrait: (u64, Bytes),
    pub verdict: Verdict,
    earlier: VecDeque<String>,
    later: Vec<String>,
    /// The drag that made the last change. All of one drag is undone at once.
    gesture: Option<u64>,
}

impl Member {
    pub fn new(id: String, file: CharacterFile) -> Self {
        Self {
            id,
            kind: file.kind(),
            file,
            dropped: None,
            version: 1,
            tried: 0,
            problems: Vec::new(),
            unread: Vec::new(),
            overruled: Vec::new(),
            is_preview: false,
            stamps: Stamps::default(),
            keys: Value::Null,
            about: Arc::default(),
            colors: Value::Null,
            before: None,
            portrait: Default::default(),
            verdict: Verdict::default(),
            earlier: VecDeque::new(),
            later: Vec::new(),
            gesture: None,
        }
    }

    /// Whether its latest version is known not to build.
    pub fn is_broken(&self) -> bool {
        self.tried == self.version && !self.problems.is_empty()
    }

    pub fn has_unsaved(&self) -> bool {
        self.file.text() != self.file.saved_text()
    }

    fn remember(&mut self, text: String) {
        if self.earlier.len() == UNDO_STEPS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(text);
    }

    /// Notes that the text is no longer `was`.
    fn changed_from(&mut self, was: String, gesture: Option<u64>) {
        if was == self.file.text() {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.remember(was);
        }
        self.later.clear();
        self.overruled.clear();
        (self.gesture, self.version) = (gesture, self.version + 1);
    }

    pub fn edit(&mut self, changes: &[Change], gesture: Option<u64>) -> Result<()> {
        super::guard::vet(self.kind, changes)?;
        let was = self.file.text().to_owned();
        self.file.apply(changes).map(|()| self.changed_from(was, gesture))
    }

    /// Drops the unsaved changes, which can itself be undone.
    pub fn revert(&mut self) {
        let was = self.file.restore(self.file.saved_text().to_owned());
        self.changed_from(was, None);
    }

    pub fn undo(&mut self) {
        if let Some(text) = self.earlier.pop_back() {
            self.later.push(self.file.restore(text));
            (self.gesture, self.version) = (None, self.version + 1);
        }
    }

    pub fn redo(&mut self) {
        if let Some(text) = self.later.pop() {
            let was = self.file.restore(text);
            self.remember(was);
            (self.gesture, self.version) = (None, self.version + 1);
        }
    }

    pub fn save(&mut self) -> Result<()> {
        if self.dropped.is_some() {
            let (found, required) = ("a file that was dropped on the page", "a character that the command named");
            return Err(Problem::new(code::USAGE, &self.id, found, required, "export its character file").into());
        }
        self.gesture = None;
        self.file.keep_name_free();
        // No watcher sees a change that is made to a shared disk from another machine.
        self.file.save().inspect_err(|_| _ = self.refresh())
    }

    /// Takes a file that was changed together with another, and so cannot be undone alone.
    pub fn replace(&mut self, file: CharacterFile) {
        (self.earlier, self.later) = Default::default();
        (self.file, self.version) = (file, self.version + 1);
    }

    /// Takes up any change to its files. Whether there is anything new to tell.
    pub fn refresh(&mut self) -> bool {
        // Some editors empty a file before they write it, which must not pass for the removal of every key.
        if self.has_unsaved() && self.file.path().metadata().is_ok_and(|found| found.len() == 0) {
            return false;
        }
        let reloaded = self.file.reload();
        let unread = reloaded.as_ref().err().map(|Refusal { problems }| problems.clone()).unwrap_or_default();
        let is_news = std::mem::replace(&mut self.unread, unread) != self.unread;
        if let Ok(Some(overruled)) = reloaded {
            // An earlier text would undo the change on disk as well.
            let saved = self.file.saved_text();
            self.earlier = (saved != self.file.text()).then(|| saved.to_owned()).into_iter().collect();
            (self.later, self.gesture, self.overruled, self.kind) = (Vec::new(), None, overruled, self.file.kind());
        } else if !self.is_broken() && !self.stamps.are_stale() {
            return is_news;
        }
        self.version += 1;
        true
    }

    /// Every file of its own that is known.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.file.is_on_disk().then(|| self.file.path()).into_iter().chain(self.stamps.paths())
    }

    /// What the list of the cast shows.
    pub fn summary(&self) -> Value {
        json!({
            "id": self.id,
            "kind": self.kind,
            "version": self.version,
            "portrait": (!self.portrait.1.is_empty()).then_some(self.portrait.0),
            "unsaved": self.has_unsaved(),
            "broken": !self.problems.is_empty() || !self.unread.is_empty(),
            "failing": self.verdict.failing,
        })
    }

    /// What the panels show, but for `about` and the checks.
    pub fn detail(&self) -> Value {
        let with_line = |(problem, text): (&Problem, Option<&str>)| {
            let mut shown = json!(problem);
            shown["line"] = excerpt(problem, self, text);
            shown
        };
        let unread = self.unread.iter().map(|problem| (problem, None));
        let problems = unread.chain(self.problems.iter().map(|problem| (problem, Some(self.file.text()))));
        let path = if self.dropped.is_some() { self.file.path().file_name() } else { Some(self.file.path().as_ref()) };
        json!({
            "id": self.id,
            "kind": self.kind,
            "path": path.unwrap_or_default().to_string_lossy(),
            "onDisk": self.file.is_on_disk(),
            "dropped": self.dropped.is_some(),
            "text": self.file.text(),
            "unsaved": self.file.unsaved(),
            "overruled": self.overruled,
            "canUndo": !self.earlier.is_empty(),
            "canRedo": !self.later.is_empty(),
            "own": toml::from_str::<Value>(self.file.text()).ok(),
            "keys": self.keys,
            "colors": self.colors,
            "problems": problems.map(with_line).collect::<Vec<_>>(),
            "checked": self.verdict.version == self.version,
        })
    }
}
