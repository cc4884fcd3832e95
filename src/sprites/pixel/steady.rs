//! Counting the votes. A close vote is what flickers and what leaves lone pixels, so it goes to what the pixel was in
//! the frame before, will be in the next, and has beside it. A clear vote always wins, so nothing that moves is smeared.

use tronie_raster::Picture;

use super::eyes::{self, Mark};
use super::{Paints, Votes};
use crate::play::palette::CLEAR;

/// What these add to a share of the vote: the last frame's choice, the next frame's share, and each neighbour's.
const LAST: f32 = 0.3;
const NEXT: f32 = 0.25;
const BESIDE: f32 = 0.1;
/// A pixel is drawn if this much of it is covered. It is under a half so that wrists and blades stay whole.
const COVERED: f32 = 0.45;

/// The share of the figure's pixels that change for one frame only, and then change back.
#[derive(Default)]
pub(crate) struct Flicker {
    last: Vec<Vec<u8>>,
    blips: usize,
    pixels: usize,
}

impl Flicker {
    fn note(&mut self, after: &[u8]) {
        if let [before, now] = &self.last[..] {
            self.blips += (0..now.len()).filter(|at| before[*at] == after[*at] && before[*at] != now[*at]).count();
            self.pixels += now.iter().filter(|entry| **entry != CLEAR).count();
            self.last.remove(0);
        }
        self.last.push(after.to_owned());
    }

    /// The next frame is of another animation.
    pub fn cut(&mut self) {
        self.last.clear();
    }

    pub fn share(&self) -> f64 {
        self.blips as f64 / self.pixels.max(1) as f64
    }
}

/// Takes one animation's frames in order.
pub(crate) struct Steadier<'a> {
    paints: &'a Paints,
    size: [usize; 2],
    /// The last frame, without its eyes and its outline.
    last: Option<Vec<u8>>,
    marks: Vec<Mark>,
}

impl<'a> Steadier<'a> {
    pub fn new(paints: &'a Paints, size: [u32; 2]) -> Self {
        Self { paints, size: size.map(|side| side as usize), last: None, marks: Vec::new() }
    }

    fn beside(&self, pixel: usize) -> impl Iterator<Item = usize> {
        let ([width, height], x) = (self.size, pixel % self.size[0]);
        let sides = [
            (x > 0, -1),
            (x + 1 < width, 1),
            (pixel >= width, -(width as isize)),
            (pixel / width + 1 < height, width as isize),
        ];
        sides.into_iter().filter(|(exists, _)| *exists).map(move |(_, step)| pixel.wrapping_add_signed(step))
    }

    fn choose(&self, pixel: usize, now: &Votes, next: &Votes) -> u8 {
        let (ballot, coming, last) =
            (&now.ballots[pixel], &next.ballots[pixel], self.last.as_ref().map(|last| last[pixel]));
        let held = last.map_or(0.0, |last| if last == CLEAR { -0.5 } else { 0.5 });
        // The picture's border is kept for the outline.
        if ballot.cover == 0.0
            || ballot.cover - COVERED + LAST * held + NEXT * (coming.cover - COVERED) < 0.0
            || self.beside(pixel).count() < 4
        {
            return CLEAR;
        }
        let score = |&(entry, share): &(u8, f32)| {
            let beside: f32 = self.beside(pixel).map(|other| now.ballots[other].share(entry)).sum();
            share + LAST * f32::from(last == Some(entry)) + NEXT * coming.share(entry) + BESIDE * beside
        };
        let standing = ballot.leaders.iter().filter(|(entry, _)| *entry != CLEAR);
        standing.max_by(|a, b| score(a).total_cmp(&score(b))).map_or(CLEAR, |(entry, _)| *entry)
    }

    /// Settles a frame without drawing it.
    pub fn pass(&mut self, now: &Votes, next: &Votes) -> &[u8] {
        let chosen: Vec<_> = (0..now.ballots.len()).map(|pixel| self.choose(pixel, now, next)).collect();
        // A speck would be outlined into a blot.
        let joined = |pixel: usize| chosen[pixel] != CLEAR && self.beside(pixel).any(|other| chosen[other] != CLEAR);
        let kept = (0..chosen.len()).map(|pixel| if joined(pixel) { chosen[pixel] } else { CLEAR }).collect();
        self.marks = eyes::marks(&now.eyes, &self.marks);
        self.last.insert(kept)
    }

    pub fn draw(&mut self, now: &Votes, next: &Votes, flicker: &mut Flicker) -> Picture {
        let ([width, height], ink) = (self.size, self.paints.ink);
        let mut figure = self.pass(now, next).to_owned();
        for ([x, y], entry) in self.marks.iter().flat_map(|mark| mark.pixels(ink)) {
            let inside = (0..width as isize).contains(&x) && (0..height as isize).contains(&y);
            let pixel = inside.then(|| y as usize * width + x as usize).filter(|pixel| figure[*pixel] != CLEAR);
            pixel.into_iter().for_each(|pixel| figure[pixel] = entry);
        }
        // Only pixels that share a side with the figure, which leaves no doubled corners.
        let outlined = |pixel: usize| match figure[pixel] {
            CLEAR if self.beside(pixel).any(|other| figure[other] != CLEAR) => ink,
            entry => entry,
        };
        let entries: Vec<_> = (0..figure.len()).map(outlined).collect();
        flicker.note(&entries);
        let color = |entry| self.paints.colors.get(usize::from(entry)).map_or([0; 4], |&[r, g, b]| [r, g, b, 255]);
        Picture { width: width as u32, height: height as u32, pixels: entries.into_iter().map(color).collect() }
    }
}
