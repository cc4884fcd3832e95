//! When each frame is.

use tronie_report::{Problem, Result};

use crate::{code, limits};

/// Frames at equal steps from time 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timeline {
    pub frames: usize,
    pub frame_s: f64,
}

impl Timeline {
    /// Frames at exactly this rate, until the length is covered.
    pub fn covering(length_s: f64, fps: f64) -> Self {
        // Lengths come from `f32`s, and one a hair too long must not gain a frame.
        Self { frames: (length_s * fps - 1e-2).ceil().max(1.0) as usize, frame_s: 1.0 / fps }
    }

    /// Frames at nearly this rate that divide a loop evenly, so that the step from the last to the first is like any.
    pub fn dividing(length_s: f64, fps: f64) -> Self {
        let frames = (length_s * fps).round().max(1.0);
        Self { frames: frames as usize, frame_s: if frames > 1.0 { length_s / frames } else { 1.0 / fps } }
    }

    /// Refuses a film that a clip or a timed expression has made too long.
    pub fn check(self) -> Result<()> {
        let (length_s, most_s) = (self.length_s(), *limits::FILM_S.end());
        if length_s <= f64::from(most_s) + self.frame_s {
            return Ok(());
        }
        let (found, required) = (format!("{length_s:.0} s"), format!("at most {most_s} s"));
        Err(Problem::new(code::TOO_LARGE, "the film", found, required, "give a --duration").into())
    }

    /// Rounded as people would write it.
    pub fn fps(self) -> f64 {
        (1e4 / self.frame_s).round() / 1e4
    }

    pub fn time_s(self, frame: usize) -> f64 {
        frame as f64 * self.frame_s
    }

    pub fn length_s(self) -> f64 {
        self.time_s(self.frames)
    }

    /// How long a frame lasts in a file that counts whole ticks. Its ends are rounded, so errors do not add up.
    pub fn ticks(self, frame: usize, ticks_per_s: f64) -> u32 {
        let [start, end] = [frame, frame + 1].map(|frame| (self.time_s(frame) * ticks_per_s).round());
        (end - start) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hundredths_add_up_to_the_true_length() {
        for (timeline, hundredths) in [(Timeline::covering(600.0, 30.0), 60_000), (Timeline::dividing(1.07, 24.0), 107)]
        {
            assert_eq!((0..timeline.frames).map(|frame| timeline.ticks(frame, 100.0)).sum::<u32>(), hundredths);
        }
        assert_eq!(Timeline::covering(f64::from(0.1_f32), 30.0).frames, 3);
    }
}
