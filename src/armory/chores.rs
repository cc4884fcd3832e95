//! What can wait for a pause: whole builds after previews, portraits and checks.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use tronie_report::{Check, Result};

use super::member::Member;
use super::studio::{Need, Studio};
use crate::png_file::write_signed_png;
use crate::{Character, Frame, Kind, Shot, Zoom};

const PAUSE: Duration = Duration::from_millis(300);
/// Checks take a core for a second or more and cannot be called off, so they wait longer.
const LONG_PAUSE: Duration = Duration::from_millis(1200);
const WAKE: Duration = Duration::from_millis(100);
const PORTRAIT_PX: u32 = 176;

enum Chore {
    Settle,
    Portrait,
    Check,
}

fn next(studio: &Studio) -> Option<(Chore, String)> {
    let cast = studio.cast();
    let pause = cast.stirred.elapsed();
    if studio.news.receiver_count() == 0 || pause < PAUSE {
        return None;
    }
    let find = |wants: &dyn Fn(&Member) -> bool| {
        cast.members.iter().find(|member| !member.is_broken() && wants(member)).map(|member| member.id.clone())
    };
    let settle = find(&|member| member.is_preview).map(|id| (Chore::Settle, id));
    let portrait = || find(&|member| member.portrait.0 != member.version).map(|id| (Chore::Portrait, id));
    let is_unchecked = |member: &Member| member.id == cast.watched && member.checks.0 != member.version;
    let check = || find(&is_unchecked).filter(|_| pause > LONG_PAUSE).map(|id| (Chore::Check, id));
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

fn work(studio: &Studio, chore: Chore, id: &str) -> Result<()> {
    let (Some(loaded), version) = studio.load(id, Need::Glance)? else { return Ok(()) };
    match chore {
        Chore::Settle => {}
        Chore::Portrait => {
            let png = portrait(&loaded.character).unwrap_or_default();
            studio.cast().member(id)?.portrait = (version, png);
        }
        Chore::Check => {
            let checks = loaded.character.check().unwrap_or_else(|refusal| {
                refusal.problems.into_iter().map(|problem| Check::judged(false, problem)).collect()
            });
            studio.cast().member(id)?.checks = (version, checks);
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
                // It fails only if the member has gone meanwhile.
                Some((chore, id)) => _ = pool.install(|| work(&studio, chore, &id)),
                None => std::thread::sleep(WAKE),
            }
        }
    });
    Ok(())
}
