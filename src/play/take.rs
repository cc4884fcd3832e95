//! One clip with one living face over it, frame by frame.

use tronie_figure::Shot;
use tronie_look::{Device, Renderer};
use tronie_motion::life::Life;
use tronie_raster::Picture;
use tronie_report::Result;
use tronie_speech::Speech;

use super::timeline::Timeline;
use crate::Performance;

/// Frames that stand for a whole take when its palette is chosen, besides one of each feeling.
const SAMPLES: usize = 8;
const MOST_FEELING_SAMPLES: usize = 32;

/// What one thread keeps from frame to frame.
pub(crate) struct Easel<'a> {
    renderer: Renderer,
    /// The last performance that it drew, and its own copy, whose springs have come that far.
    playing: Option<(&'a Performance<'a>, Performance<'a>)>,
}

impl Easel<'_> {
    pub fn new(device: &Device) -> Self {
        Self { renderer: Renderer::default().on(device), playing: None }
    }
}

pub(crate) struct Take<'a> {
    pub performance: &'a Performance<'a>,
    pub timeline: Timeline,
    pub life: Life,
    pub speech: Option<&'a Speech>,
}

impl<'a> Take<'a> {
    fn vowels(&self, frame: usize) -> Option<[f32; 5]> {
        self.speech.map(|speech| speech.lips(self.timeline.time_s(frame), self.timeline.frame_s).vowels)
    }

    /// The shot's time is that of the clip at the first frame.
    pub fn draw(&self, easel: &mut Easel<'a>, frame: usize, shot: &Shot) -> Result<Picture> {
        let time_s = self.timeline.time_s(frame);
        let moment = self.life.at(time_s, self.vowels(frame));
        let expression = self.performance.character().expression(&moment.recipe.to_string())?;
        let gaze_deg = match (shot.gaze_deg.unwrap_or_default(), moment.gaze_deg) {
            (_, [0.0, 0.0]) => shot.gaze_deg,
            ([yaw, pitch], [left, up]) => Some([(yaw + left).clamp(-360.0, 360.0), (pitch + up).clamp(-90.0, 90.0)]),
        };
        let shot = Shot { time_s: shot.time_s + time_s as f32, gaze_deg, ..*shot };
        easel.playing.take_if(|(last, _)| !std::ptr::eq(*last, self.performance));
        let (_, own) = easel.playing.get_or_insert_with(|| (self.performance, self.performance.clone()));
        own.draw(&mut easel.renderer, &expression, &shot)
    }

    /// A few frames, in order, that between them show every colour: some evenly spread, one of each feeling, and the
    /// widest mouth.
    pub fn samples(&self) -> Vec<usize> {
        const SHOWN_AFTER_S: f64 = 0.3;
        let Timeline { frames, frame_s } = self.timeline;
        let feelings = self.life.feelings.iter().skip(1).take(MOST_FEELING_SAMPLES);
        let felt = feelings.map(|feeling| (((feeling.start_s + SHOWN_AFTER_S) / frame_s) as usize).min(frames - 1));
        let open = |frame: &usize| self.vowels(*frame).map_or(0, |[a, _, _, e, _]| (a * 100.0 + e * 50.0) as u32);
        let widest = self.speech.and_then(|_| (0..frames).max_by_key(open));
        let mut samples: Vec<_> = (0..SAMPLES).map(|part| part * frames / SAMPLES).chain(felt).chain(widest).collect();
        samples.sort_unstable();
        samples.dedup();
        samples
    }
}
