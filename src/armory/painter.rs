//! Draws each tab's latest view. One thread does it for all tabs, so they share its memory.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use tokio::sync::watch;
use tronie_figure::Framing;
use tronie_motion::Recipe;
use tronie_motion::life::{Feeling, Life};
use tronie_report::{Refusal, Result, plain_name};

use super::packet;
use super::studio::{Need, Studio};
use super::view::{Mode, View};
use crate::loaded::Loaded;
use crate::performance::Playing;
use crate::{Character, Expression, Kind, Overlay, Performance, Picture, Renderer, Shot, Travel, draw_performances};

/// How long an idle painter goes without seeing whether it is to stop.
const WAKE: Duration = Duration::from_millis(100);
/// The time that one frame of speech stands for.
const FRAME_S: f64 = 1.0 / 30.0;

pub(super) struct Job {
    pub view: View,
    /// Holds the tab's newest frame. One that has not been sent by then is dropped.
    pub frames: watch::Sender<Bytes>,
}

/// At most one job for each tab.
#[derive(Default)]
pub(super) struct Queue(Mutex<VecDeque<Job>>, Condvar);

impl Queue {
    /// A job takes the place of any that its tab has waiting.
    pub fn ask(&self, job: Job) {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        jobs.retain(|waiting| !waiting.frames.is_closed());
        match jobs.iter_mut().find(|waiting| waiting.frames.same_channel(&job.frames)) {
            Some(stale) => *stale = job,
            None => jobs.push_back(job),
        }
        self.1.notify_one();
    }

    fn take(&self, stop: &AtomicBool) -> Option<Job> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while !stop.load(Ordering::Relaxed) {
            match jobs.pop_front() {
                Some(job) if job.frames.is_closed() => {}
                Some(job) => return Some(job),
                None => jobs = self.1.wait_timeout(jobs, WAKE).unwrap_or_else(PoisonError::into_inner).0,
            }
        }
        None
    }
}

/// A job with its characters.
struct Sitting {
    job: Job,
    shot: Shot,
    builds: Vec<Arc<Loaded>>,
    /// Of each member that was asked for, by its id.
    versions: Map<String, Value>,
    /// How long it took to get them, which a smaller frame would not shorten.
    built_in: Duration,
}

impl Job {
    fn refuse(&self, refusal: &Refusal) {
        let header = json!({ "serial": self.view.serial, "problems": refusal.problems, "sizes": [] });
        self.frames.send_replace(packet::begin(&header).into());
    }

    /// Builds what has changed. If the view cannot be drawn, the tab is told why.
    fn sit(self, studio: &Studio) -> Option<Sitting> {
        let (view, began) = (&self.view, Instant::now());
        let found = view.checked().and_then(|shot| {
            let loads: Vec<_> = view.cast.par_iter().map(|id| studio.load(id, Need::Picture)).collect();
            Ok((shot, Refusal::gather(loads)?))
        });
        let (shot, loads) = found.inspect_err(|refusal| self.refuse(refusal)).ok()?;
        let versions = view.cast.iter().zip(&loads).map(|(id, (_, version))| (id.clone(), json!(version))).collect();
        let mut builds: Vec<_> = loads.into_iter().filter_map(|(loaded, _)| loaded).collect();
        let mut cast = studio.cast();
        if let (Mode::Compare, [alone]) = (view.mode, &builds[..]) {
            builds.push(cast.member(&view.who).ok().and_then(|member| member.before.clone()).unwrap_or(alone.clone()));
        }
        cast.watched.clone_from(&view.who);
        cast.stirred = if view.hurry { Instant::now() } else { cast.stirred };
        Some(Sitting { job: self, shot, builds, versions, built_in: began.elapsed() })
    }
}

impl Sitting {
    /// Whether the same performances will do for both.
    fn is_like(&self, other: &Self) -> bool {
        let same_builds = self.builds.iter().map(Arc::as_ptr).eq(other.builds.iter().map(Arc::as_ptr));
        let [own, other] = [self, other].map(|sitting| &sitting.job.view);
        same_builds && own.overlays == other.overlays && Self::has_same_clip(own, other)
    }

    fn has_same_clip(own: &View, other: &View) -> bool {
        (own.mode, &own.cast, &own.clip, own.is_acting()) == (other.mode, &other.cast, &other.clip, other.is_acting())
    }

    fn characters(&self) -> Vec<Character> {
        let overlays: Vec<Overlay> = self.job.view.overlays.iter().map(|overlay| overlay.0).collect();
        let dressed = |plain: &Character| plain.clone().with_overlays(&overlays).unwrap_or_else(|_| plain.clone());
        match (self.job.view.mode, &self.builds[..]) {
            (Mode::Duel, [one, other, ..]) => vec![Character::duel([&one.character, &other.character])],
            (_, builds) => builds.iter().map(|loaded| dressed(&loaded.character)).collect(),
        }
    }
}

impl View {
    /// Whether the face has something to do, to which a clip's own gives way.
    fn is_acting(&self) -> bool {
        self.say.is_some() || !["", "neutral"].contains(&plain_name(&self.expression).as_str())
    }
}

/// One character, and its clip if it has the one that is asked for.
struct Player<'a> {
    character: &'a Character,
    performance: Performance<'a>,
    /// It stands as in a plain drawing, which is quicker to make.
    is_still: bool,
}

impl<'a> Player<'a> {
    fn new(character: &'a Character, view: &View) -> Result<Self> {
        let clip = view.clip.as_deref().filter(|clip| character.clip_names().contains(clip));
        let mut performance = character.perform(clip, Travel::InPlace)?;
        if view.is_acting() {
            performance.mute_face();
        }
        Ok(Self { character, performance, is_still: clip.is_none() && character.kind() != Kind::Scene })
    }

    /// One that it does not know leaves the face at rest, since a lineup shares no recipes.
    fn expression(&self, recipe: &str, speech: Option<(&crate::Speech, f64)>) -> Expression {
        let plain = self.character.expression(recipe).unwrap_or_default();
        let Some((speech, time_s)) = speech else { return plain };
        let feeling =
            Feeling { start_s: 0.0, recipe: Recipe::parse(recipe).unwrap_or_default(), controls: plain.controls };
        let (length_s, feelings) = (speech.duration_s(), vec![feeling]);
        let life = Life { seed: Some(0), length_s, frame_s: FRAME_S, feelings, loops: false };
        let moment = life.at(time_s, Some(speech.lips(time_s, FRAME_S).vowels));
        self.character.expression(&moment.recipe.to_string()).unwrap_or(plain)
    }

    /// What is at the view's pick and where its mark is, or where a puppet's painting lies.
    fn find(&mut self, view: &View, face: &Expression, shot: &Shot, header: &mut Value) -> Result<()> {
        match &mut self.performance.playing {
            Playing::Figure(playing) => {
                let picked = view.pick.map(|pixel| playing.surface_at(face, shot, pixel)).transpose()?;
                let picked = picked.map(|surface| surface.map_or("", |surface| &surface.name));
                let bounds = picked.or(view.mark.as_deref()).filter(|name| !name.is_empty());
                let bounds = bounds.and_then(|name| playing.bounds_px(face, shot, name));
                let bounds = bounds.or_else(|| Some([playing.vertex_px(shot, view.vertex?)?; 2]));
                (header["picked"], header["marked"]) =
                    (json!(picked), json!(bounds.map(|ends| ends.map(<[f32; 2]>::from))));
            }
            Playing::Puppet(playing) => {
                let (corner, scale) = playing.painting_in(shot);
                header["painting"] = json!([corner.x, corner.y, scale]);
            }
            Playing::Eye(_) | Playing::Scene(_) => {}
        }
        Ok(())
    }
}

fn draw(renderer: &mut Renderer, players: &mut [Player], faces: &[Expression], shot: &Shot) -> Result<Picture> {
    // Only a performance has the face that goes with a stance.
    let has_stance = |player: &Player| player.character.figure().is_ok_and(|figure| figure.has_stance());
    if players.iter().all(|player| player.is_still && !has_stance(player)) {
        let cast: Vec<_> = players.iter().map(|player| player.character).zip(faces).collect();
        return crate::draw(renderer, &cast, shot);
    }
    let mut cast: Vec<_> = players.iter_mut().map(|player| &mut player.performance).zip(faces).collect();
    draw_performances(renderer, &mut cast, shot)
}

fn paint(studio: &Studio, sitting: &Sitting, players: &mut [Player], renderers: &mut [Renderer; 2]) -> Result<Bytes> {
    let (Sitting { job: Job { view, .. }, shot, .. }, began) = (sitting, Instant::now());
    let sound = |(number, time_s)| Some((studio.cast().sounds.iter().find(|own| own.0 == number)?.1.clone(), time_s));
    let said = view.say.and_then(sound);
    let speech = said.as_ref().map(|(speech, time_s)| (&**speech, *time_s));
    let faces: Vec<_> = players.iter().map(|player| player.expression(&view.expression, speech)).collect();
    let pictures = Refusal::gather(match view.mode {
        _ if players.is_empty() => Vec::new(),
        Mode::Sheet => {
            let tiles: Vec<_> = view.tiles.iter().map(|recipe| players[0].expression(recipe, None)).collect();
            tiles.chunks(1).map(|face| draw(&mut renderers[0], &mut players[..1], face, shot)).collect()
        }
        Mode::Compare => (renderers.iter_mut().zip(players.chunks_mut(1)).zip(faces.chunks(1)))
            .map(|((renderer, player), face)| draw(renderer, player, face, shot))
            .collect(),
        Mode::Solo | Mode::Lineup | Mode::Duel => vec![draw(&mut renderers[0], players, &faces, shot)],
    })?;
    let playing = players.iter().filter(|player| !player.is_still).map(|player| player.performance.duration_s());
    let mut header = json!({
        "serial": view.serial,
        "versions": sitting.versions,
        "sizes": pictures.iter().map(|picture| [picture.width, picture.height]).collect::<Vec<_>>(),
        "duration": playing.fold(0.0, f32::max),
    });
    if let (Mode::Solo, [alone]) = (view.mode, &mut *players) {
        alone.find(view, &faces[0], shot, &mut header)?;
    }
    if let (Mode::Solo | Mode::Compare, Some(first)) = (view.mode, players.first())
        && matches!(first.character.kind(), Kind::Figure | Kind::Puppet)
    {
        header["ground"] = json!(first.performance.pivot_px(shot));
    }
    header["buildMs"] = json!(sitting.built_in.as_secs_f64() * 1e3);
    header["drawMs"] = json!(began.elapsed().as_secs_f64() * 1e3);
    let mut frame = packet::begin(&header);
    pictures.iter().for_each(|picture| packet::add_picture(&mut frame, picture));
    Ok(frame.into())
}

/// The frames of figures in clips, for their previews to keep: finding one takes a sweep of the whole clip.
fn framings(players: &[Player]) -> Vec<Option<Framing>> {
    let moving = players.iter().map(|player| player.performance.figure().ok().filter(|_| !player.is_still));
    moving.map(|playing| playing.map(|playing| playing.framing().clone())).collect()
}

/// Serves jobs until `stop` is set.
pub(super) fn run(studio: &Studio, device: &crate::Device, stop: &AtomicBool) {
    // The first character is built while the browser is on its way.
    let first = studio.cast().members[0].id.clone();
    _ = studio.load(&first, Need::Picture);

    let mut sittings = std::iter::from_fn(|| studio.queue.take(stop)).filter_map(|job| job.sit(studio)).peekable();
    let (mut renderers, mut kept) = ([(); 2].map(|()| Renderer::default().on(device)), Vec::new());
    // Performances borrow their characters and hold the state of springs, so each run of like jobs shares them.
    while let Some(opening) = sittings.next() {
        let (characters, framings_kept) = (opening.characters(), std::mem::take(&mut kept));
        let players = Refusal::gather(characters.iter().map(|character| Player::new(character, &opening.job.view)));
        let Ok(mut players) = players.inspect_err(|refusal| opening.job.refuse(refusal)) else { continue };
        for (player, framing) in players.iter_mut().zip(framings_kept) {
            if let (Ok(playing), Some(framing)) = (player.performance.figure_mut(), framing) {
                playing.set_framing(framing);
            }
        }
        let mut current = Some(opening);
        while let Some(sitting) = current {
            match paint(studio, &sitting, &mut players, &mut renderers) {
                Ok(frame) => _ = sitting.job.frames.send_replace(frame),
                Err(refusal) => sitting.job.refuse(&refusal),
            }
            current = sittings.next_if(|next| next.is_like(&sitting));
            let is_preview = |next: &Sitting| {
                next.builds.iter().any(|loaded| loaded.is_preview)
                    && Sitting::has_same_clip(&next.job.view, &sitting.job.view)
            };
            if current.is_none() && sittings.peek().is_some_and(is_preview) {
                kept = framings(&players);
            }
        }
    }
}
