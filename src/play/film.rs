//! A take as the camera sees it, on its ground.

use std::sync::atomic::{AtomicUsize, Ordering};

use tronie_figure::Shot;
use tronie_raster::Picture;
use tronie_report::Result;

use super::palette::Rgb;
use super::take::{Easel, Take};

pub(super) struct Film<'a> {
    pub take: Take<'a>,
    pub shot: Shot,
    pub turntable: bool,
    pub ground: Option<Rgb>,
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
    pub done: AtomicUsize,
}

/// Lays a picture over a colour as viewers do, in sRGB, so that it looks as its transparent twin would there.
fn lay_over(picture: &mut Picture, ground: Rgb) {
    for pixel in picture.pixels.iter_mut().filter(|pixel| pixel[3] < 255) {
        let alpha = u32::from(pixel[3]);
        let mix =
            |at: usize| ((u32::from(pixel[at]) * alpha + u32::from(ground[at]) * (255 - alpha) + 127) / 255) as u8;
        *pixel = [mix(0), mix(1), mix(2), 255];
    }
}

impl<'a> Film<'a> {
    pub fn size(&self) -> [usize; 2] {
        [self.shot.width as usize, self.shot.height as usize]
    }

    pub fn draw(&self, easel: &mut Easel<'a>, frame: usize) -> Result<Picture> {
        let turn_deg = if self.turntable { 360.0 * frame as f32 / self.take.timeline.frames as f32 } else { 0.0 };
        let mut picture =
            self.take.draw(easel, frame, &Shot { yaw_deg: (self.shot.yaw_deg + turn_deg) % 360.0, ..self.shot })?;
        self.ground.into_iter().for_each(|ground| lay_over(&mut picture, ground));
        Ok(picture)
    }

    /// Draws a frame that goes into the film, and counts it.
    pub fn shoot(&self, easel: &mut Easel<'a>, frame: usize) -> Result<Picture> {
        let picture = self.draw(easel, frame)?;
        (self.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.take.timeline.frames);
        Ok(picture)
    }
}
