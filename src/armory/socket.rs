//! One tab's connection. Frames and news each have one slot, so a slow tab misses some and never falls behind.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;
use tronie_report::{Problem, Result};

use super::member::Member;
use super::painter::Job;
use super::studio::Studio;
use super::view::View;
use super::weapon::{Hand, lend};
use crate::{Change, code};

const MESSAGE_BYTES: usize = 64 << 10;
/// The least time between one piece of news and the next. Each costs the page about as much as a frame.
const NEWS_GAP: Duration = Duration::from_millis(120);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request {
    /// Which member the panels show.
    Watch {
        who: String,
    },
    Draw {
        view: Box<View>,
    },
    /// A pointer is down, so chores must wait.
    Stir,
    /// Changes of one gesture are undone together.
    Edit {
        who: String,
        changes: Vec<Change>,
        gesture: Option<u64>,
    },
    Undo {
        who: String,
    },
    Redo {
        who: String,
    },
    Revert {
        who: String,
    },
    Save {
        who: String,
    },
    /// The hold of one hand goes into the weapon's own file.
    Lend {
        who: String,
        hand: Hand,
        clip: Option<String>,
    },
    /// The member as it is now becomes its "before".
    Pin {
        who: String,
    },
}

struct Tab {
    studio: Arc<Studio>,
    who: String,
    frames: watch::Sender<Bytes>,
    /// How many requests it has made, by which it tells whether news is from before its latest edit.
    heard: u64,
    /// The long parts of the last news, which are not sent again.
    told: [Arc<Value>; 2],
}

impl Tab {
    fn news(&mut self) -> Value {
        let mut cast = self.studio.cast();
        let summaries: Vec<_> = cast.members.iter().map(Member::summary).collect();
        let mut news = json!({ "type": "news", "cast": summaries, "heard": self.heard });
        if let Ok(member) = cast.member(&self.who) {
            news["detail"] = member.detail();
            for ((key, now), told) in
                [("about", &member.about), ("checks", &member.verdict.rows)].into_iter().zip(&mut self.told)
            {
                if !Arc::ptr_eq(&std::mem::replace(told, now.clone()), now) {
                    news["long"][key] = Value::clone(now);
                }
            }
        }
        news
    }

    /// Does what is asked, and gives any answer that is for this tab alone.
    async fn obey(&mut self, text: &str) -> Result<Option<Value>> {
        self.heard += 1;
        let request = serde_json::from_str(text).map_err(|cause| {
            Problem::new(
                code::USAGE,
                "request",
                format!("{:.200}", cause.to_string()),
                "one that the page makes",
                "reload",
            )
        })?;
        let studio = self.studio.clone();
        let simply = |who: String, change: fn(&mut Member)| {
            studio.change(&who, |member| {
                change(member);
                Ok(())
            })
        };
        match request {
            Request::Watch { who } => {
                self.who = who;
                return Ok(Some(self.news()));
            }
            Request::Draw { view } => studio.queue.ask(Job { view: *view, frames: self.frames.clone() }),
            Request::Stir => studio.cast().stirred = Instant::now(),
            Request::Edit { who, changes, gesture } => studio.change(&who, |member| member.edit(&changes, gesture))?,
            Request::Undo { who } => simply(who, Member::undo)?,
            Request::Redo { who } => simply(who, Member::redo)?,
            Request::Revert { who } => simply(who, Member::revert)?,
            Request::Pin { who } => simply(who, |member| (member.before, member.version) = (None, member.version + 1))?,
            Request::Save { who } => {
                return saved(studio, who, |member| member.save().map(|()| member.file.path().to_owned())).await;
            }
            Request::Lend { who, hand, clip } => {
                return saved(studio, who, move |member| lend(member, hand, clip.as_deref())).await;
            }
        }
        Ok(None)
    }
}

/// A file that would not build is not written.
async fn saved(
    studio: Arc<Studio>,
    who: String,
    save: impl FnOnce(&mut Member) -> Result<PathBuf> + Send + 'static,
) -> Result<Option<Value>> {
    let work = move || studio.soundly(&who, |member, _| save(member));
    let path = tokio::task::spawn_blocking(work).await.expect("saving does not panic")?;
    Ok(Some(json!({ "type": "saved", "path": path.to_string_lossy() })))
}

async fn serve(studio: Arc<Studio>, mut socket: WebSocket) {
    let (mut news, (frames, mut drawn)) = (studio.news.subscribe(), watch::channel(Bytes::new()));
    let mut tab = Tab { studio, who: String::new(), frames, heard: 0, told: Default::default() };
    let mut news_due = Instant::now();
    // Its first picture comes before any chore.
    tab.studio.cast().stirred = Instant::now();
    news.mark_changed();
    while !tab.studio.is_closed() {
        let message = tokio::select! {
            biased;
            _ = drawn.changed() => Message::Binary(drawn.borrow_and_update().clone()),
            heard = socket.recv() => match heard {
                Some(Ok(Message::Text(text))) => match tab.obey(&text).await {
                    Ok(None) => continue,
                    Ok(Some(answer)) => Message::text(answer.to_string()),
                    Err(refusal) => {
                        news.mark_changed();
                        Message::text(json!({ "type": "refused", "problems": refusal.problems }).to_string())
                    }
                },
                Some(Ok(_)) => continue,
                _ => return,
            },
            _ = async {
                tokio::time::sleep_until(news_due.into()).await;
                news.changed().await
            } => {
                news_due = Instant::now() + NEWS_GAP;
                Message::text(tab.news().to_string())
            }
        };
        if socket.send(message).await.is_err() {
            return;
        }
    }
}

pub(super) async fn open(State(studio): State<Arc<Studio>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(8 << 10);
    upgrade.on_upgrade(|socket| serve(studio, socket))
}
