//! What can wait for a pause: whole builds after previews, portraits and checks.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::body::Bytes;
use tronie_report::{Problem, Result};

use super::checks::Verdict;
use super::member::Member;
use super::studio::{Need, Studio};
use crate::png_file::write_signed_png;
use crate::{Character, Frame, Kind, Shot, Zoom, code};

const PAUSE: Duration = Duration::from_millis(500);
const WAKE: Duration = Duration::from_millis(100);
const PORTRAIT_PX: u32 = 176;

enum Chore {
    Settle,
    Portrait,
    Check,
}

fn next(studio: &Studio) -> Option<(Chore, String)> {
    let cast = studio.cast();
    if studio.news.receiver_count() == 0 || cast.stirred.elapsed() < PAUSE {
        return None;
    }
    let find = |wants: &dyn Fn(&Member) -> bool| {
        cast.members.iter().find(|member| !member.is_broken() && wants(member)).map(|member| member.id.clone())
    };
    let settle = find(&|member| member.is_preview).map(|id| (Chore::Settle, id));
    let portrait = || find(&|member| member.portrait.0 != member.version).map(|id| (Chore::Portrait, id));
    let is_unchecked = |member: &Member| member.id == cast.watched && member.verdict.version != member.version;
    let check = || find(&is_unchecked).map(|id| (Chore::Check, id));
    settle.or_else(portrait).or_else(check)
}

fn portrait(character: &Character) -> Result<Bytes> {
    // The face frame gives every head one size, whatever it wears.
    let (frame, factor, yaw_deg) = match character.kind() {
        Kind::Figure => (Frame::Face, 0.62, -20.0),
        Kind::Puppet => (Frame::Face, 0.62, 0.0),
        Kind::Eye | Kind::Scene => (Frame::Body, 1.0, 0.0),
    };
    let zoom = Zoom { factor, pan: [0.0, if frame == Frame::Face { 0.04 } else { 0.0 }] };
    let shot = Shot { frame, zoom, yaw_deg, width: PORTRAIT_PX, height: PORTRAIT_PX, ..Shot::default() };
    let mut png = Vec::new();
    write_signed_png(&mut png, &character.draw(&Default::default(), &shot)?, "Tronie").expect("memory can be written");
    Ok(png.into())
}

/// Waits for a pause. Checks that nobody wants by then are called off.
fn give_way(studio: &Studio, id: &str, version: u64) -> Result<()> {
    loop {
        let mut cast = studio.cast();
        if cast.member(id)?.version != version || cast.watched != id {
            return Err(Problem::new(code::USAGE, id, "checks that are out of date", "the latest", "wait").into());
        }
        let Some(wait) = PAUSE.checked_sub(cast.stirred.elapsed()) else { return Ok(()) };
        drop(cast);
        std::thread::sleep(wait);
    }
}

fn work(studio: &Studio, chore: Chore, id: &str) -> Result<()> {
    let (Some(loaded), version) = studio.load(id, Need::Glance)? else { return Ok(()) };
    match chore {
        Chore::Settle => {}
        Chore::Portrait => {
            let png = portrait(&loaded.character).unwrap_or_default();
            studio.cast().member(id)?.portrait = (version, png);
        }
        Chore::Check => {
            let called_off = OnceLock::new();
            let gate = || give_way(studio, id, version).inspect_err(|refusal| _ = called_off.set(refusal.clone()));
            let verdict = Verdict::of(&loaded.character, version, &gate);
            called_off.into_inner().map_or(Ok(()), Err)?;
            studio.cast().member(id)?.verdict = verdict;
        }
    }
    studio.tell();
    Ok(())
}

/// Chores have threads of their own, so that a frame is never in line behind one.
pub(super) fn start(studio: Arc<Studio>) -> std::result::Result<(), rayon::ThreadPoolBuildError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().div_ceil(2)).build()?;
    std::thread::spawn(move || {
        while !studio.is_closed() {
            match next(&studio) {
                // It fails only if it is no longer wanted.
                Some((chore, id)) => _ = pool.install(|| work(&studio, chore, &id)),
                None => std::thread::sleep(WAKE),
            }
        }
    });
    Ok(())
}
