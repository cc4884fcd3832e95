//! Drawing each animation's frames, smooth or as pixel art, on their way to the atlas.

use std::sync::atomic::{AtomicUsize, Ordering};

use tronie_figure::Shot;
use tronie_look::Pass;
use tronie_raster::Picture;
use tronie_report::Result;

use super::Sprites;
use super::atlas::{Atlas, Sprite};
use super::cel::Cel;
use super::pixel::{Flicker, Paints, Steadier, Study, Survey, Votes};
use crate::play::reel::Reel;
use crate::play::take::{Easel, Take};

/// A loop of pixel art is run in from this many frames before its start, so that its first frame follows its last.
const LEAD_IN: usize = 4;
/// Views that stand for all when a palette is chosen.
const PALETTE_VIEWS: usize = 12;

/// One take from one direction.
pub(super) struct View<'a> {
    pub take: &'a Take<'a>,
    pub shot: Shot,
}

pub(super) struct Run<'a> {
    pub job: &'a Sprites,
    pub views: &'a [View<'a>],
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
    pub done: AtomicUsize,
}

impl<'a> View<'a> {
    fn study(&self, easel: &mut Easel<'a>, frame: usize) -> Result<Study> {
        let Shot { width, height, .. } = self.shot;
        let scale = Study::scale_for([width, height]);
        let large = Shot { width: width * scale, height: height * scale, ..self.shot };
        Study::draw(scale, |pass| self.take.draw(easel, frame, &Shot { pass, ..large }))
    }
}

impl<'a> Run<'a> {
    fn count_frame(&self) {
        let total = self.views.iter().map(|view| view.take.timeline.frames).sum();
        (self.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, total);
    }

    fn normals(&self, view: &View<'a>, easel: &mut Easel<'a>, frame: usize) -> Result<Option<Picture>> {
        self.job.normals.then(|| view.take.draw(easel, frame, &Shot { pass: Pass::Normal, ..view.shot })).transpose()
    }

    fn sprite(&self, animation: usize, frame: usize, color: &Picture, normals: Option<&Picture>) -> Sprite {
        self.count_frame();
        let (cel, source) = Cel::cut(color, normals, self.job.padding as usize, self.job.trim);
        Sprite { animation, frame, cel, source }
    }

    pub fn smooth(&self, atlas: &mut Atlas) -> Result<()> {
        let mut reel = Reel::new((self.job.shot.width * self.job.shot.height) as usize, &self.job.device);
        self.views.iter().enumerate().try_for_each(|(animation, view)| {
            let make = |easel: &mut _, frame| {
                let (color, normals) = (view.take.draw(easel, frame, &view.shot)?, self.normals(view, easel, frame)?);
                Ok(self.sprite(animation, frame, &color, normals.as_ref()))
            };
            reel.run(view.take.timeline.frames, make, |sprites| sprites.into_iter().try_for_each(|s| atlas.push(s)))
        })
    }

    fn large_reel(&self) -> Reel<'a> {
        let Shot { width, height, .. } = self.job.shot;
        Reel::new((width * height * Study::scale_for([width, height]).pow(2)) as usize, &self.job.device)
    }

    /// The colours of frames from all over the animations.
    pub fn survey(&self, most: usize) -> Result<Survey> {
        let mut survey = Survey::new(most);
        let study = |easel: &mut _, part: usize| {
            let view = &self.views[part * self.views.len() / PALETTE_VIEWS];
            let samples = view.take.samples();
            view.study(easel, samples[part * 5 % samples.len()])
        };
        self.large_reel().run(PALETTE_VIEWS, study, |studies| {
            studies.iter().for_each(|study| study.count(&mut survey));
            Ok(())
        })?;
        Ok(survey)
    }

    /// Gives the flicker.
    pub fn pixel_art(&self, atlas: &mut Atlas, paints: &Paints) -> Result<f64> {
        let (mut reel, mut flicker) = (self.large_reel(), Flicker::default());
        for (animation, view) in self.views.iter().enumerate() {
            let (frames, loops) = (view.take.timeline.frames, view.take.life.loops);
            let lead_in = if loops { LEAD_IN.min(frames) } else { 0 };
            let vote = |easel: &mut _, step: usize| {
                let frame = (step + frames - lead_in) % frames;
                Ok((view.study(easel, frame)?.votes(paints), self.normals(view, easel, frame)?))
            };
            let mut steadier = Steadier::new(paints, [view.shot.width, view.shot.height]);
            let (mut held, mut first, mut step) = (None::<(Votes, Option<Picture>)>, None, 0_usize);
            // A frame is settled when the one after it has come.
            let mut settle = |next: Option<(Votes, Option<Picture>)>| {
                let Some((now, normals)) = std::mem::replace(&mut held, next) else { return Ok(()) };
                step += 1;
                let coming = held.as_ref().map(|(votes, _)| votes).or(first.as_ref()).unwrap_or(&now);
                let Some(frame) = (step - 1).checked_sub(lead_in) else {
                    steadier.pass(&now, coming);
                    return Ok(());
                };
                let color = steadier.draw(&now, coming, &mut flicker);
                if loops && frame == 0 {
                    first = Some(now);
                }
                atlas.push(self.sprite(animation, frame, &color, normals.as_ref()))
            };
            reel.run(lead_in + frames, vote, |some| some.into_iter().map(Some).try_for_each(&mut settle))?;
            settle(None)?;
            flicker.cut();
        }
        Ok(flicker.share())
    }
}
