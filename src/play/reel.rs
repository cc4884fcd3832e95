//! Drawing a run of frames on all threads, a few at a time, so that memory does not grow with its length.

use rayon::prelude::*;
use tronie_look::Device;
use tronie_report::Result;

use super::take::Easel;

/// The pixels of all renderers together, at about 52 bytes each. Threads beyond that share the work inside a frame.
const RENDERER_PIXELS: usize = 1 << 22;
/// The same on a GPU, where each is one frame in flight, at about 12 bytes a pixel.
const IN_FLIGHT_PIXELS: usize = 1 << 26;
/// A renderer draws about this many pixels before the threads meet, in no more than `MOST_IN_TURN` frames.
const TURN_PIXELS: usize = 1 << 21;
const MOST_IN_TURN: usize = 8;

pub(crate) struct Reel<'a> {
    easels: Vec<Easel<'a>>,
    /// Frames that each renderer draws in a row. Neighbours differ least, so it can reuse most.
    in_turn: usize,
}

impl<'a> Reel<'a> {
    /// For frames of this many pixels.
    pub fn new(pixels: usize, device: &Device) -> Self {
        let most_pixels = if device.is_gpu() { IN_FLIGHT_PIXELS } else { RENDERER_PIXELS };
        let easels = (most_pixels / pixels).clamp(1, rayon::current_num_threads());
        Self {
            easels: (0..easels).map(|_| Easel::new(device)).collect(),
            in_turn: (TURN_PIXELS / pixels).clamp(1, MOST_IN_TURN),
        }
    }

    /// Makes something of each frame on any thread, and hands those over in order, some at a time.
    pub fn run<T: Send>(
        &mut self,
        frames: usize,
        make: impl Fn(&mut Easel<'a>, usize) -> Result<T> + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let round = self.easels.len() * self.in_turn;
        for first in (0..frames).step_by(round) {
            let numbers: Vec<_> = (first..frames.min(first + round)).collect();
            let turns = numbers.par_chunks(numbers.len().div_ceil(self.easels.len())).zip(&mut self.easels);
            let made: Vec<Vec<_>> =
                turns.map(|(turn, easel)| turn.iter().map(|frame| make(easel, *frame)).collect()).collect();
            take(made.into_iter().flatten().collect::<Result<_>>()?)?;
        }
        Ok(())
    }
}
