//! The palette of pixel art, and what its entries are for.
//!
//! A fitted palette has a ramp for the skin, one for the irises and one for all else. In a single pool the light side
//! of a pale shirt would turn to skin, and a line on an arm would take the colour of the eyes.

use tronie_look::Class;

use crate::play::palette::{Census, Lab, Palette, Rgb, distance_squared, nearest, oklab};

const INK: Rgb = [16, 10, 24];
/// Two entries nearer than this in Oklab make noise, and not shading.
const LEAST_APART: f32 = 0.04;
/// A line is at least this much darker than what it is drawn on.
const DARKER_BY: f32 = 0.07;
/// A palette with fewer colours has none to spare for ramps.
const RAMPS_FROM: usize = 10;

const REST: usize = 0;
const SKIN: usize = 1;
const IRIS: usize = 2;

fn ramp_of(class: Class) -> usize {
    match class {
        Class::Face | Class::Body => SKIN,
        Class::Iris => IRIS,
        _ => REST,
    }
}

/// The colours of a character, counted apart for each ramp.
pub(crate) struct Survey(Vec<Census>);

impl Survey {
    /// For a palette of at most this many colours.
    pub fn new(most: usize) -> Self {
        Self((0..if most >= RAMPS_FROM { 3 } else { 1 }).map(|_| Census::new()).collect())
    }

    pub(super) fn add(&mut self, class: Class, color: Rgb, weight: f64) {
        let ramp = ramp_of(class) % self.0.len();
        self.0[ramp].add(color, weight);
    }

    /// From dark to light.
    fn ramp(&self, ramp: usize, most: usize) -> Vec<Rgb> {
        let mut kept = Vec::new();
        for color in self.0.get(ramp).map_or(Vec::new(), |census| census.colors(most, 0.8)) {
            let is_apart = |other: &Rgb| distance_squared(oklab(*other), oklab(color)) >= LEAST_APART.powi(2);
            if kept.iter().all(is_apart) {
                kept.push(color);
            }
        }
        kept
    }
}

pub(crate) struct Paints {
    /// Every entry.
    pub colors: Vec<Rgb>,
    labs: Vec<Lab>,
    /// Each ramp's first entry, and its colours. A class whose ramp is empty uses the first.
    ramps: Vec<Option<(u8, Palette)>>,
    /// For the outline and the lashes.
    pub(super) ink: u8,
    /// For a line drawn on each entry.
    pub(super) shades: Vec<u8>,
}

impl Paints {
    /// The first entry is an ink, tinted with the character's darkest colour.
    pub fn fitted(survey: &Survey, most: usize) -> Self {
        let (mut skin, iris) = (survey.ramp(SKIN, (most / 6).max(2)), survey.ramp(IRIS, (most / 12).max(1)));
        // Skin has no shade of its own that is dark enough for a line.
        if let Some(&[r, g, b]) = skin.first() {
            skin.insert(0, [r - r / 4, g - g / 3 - g / 12, b - b / 3 - b / 16]);
        }
        let mut rest = survey.ramp(REST, most - 1 - skin.len() - iris.len());
        let darkest = rest.first().copied().unwrap_or_default();
        rest.insert(0, [0, 1, 2].map(|channel| INK[channel] + darkest[channel] / 8));
        Self::of_ramps(vec![rest, skin, iris])
    }

    pub fn given(colors: Vec<Rgb>) -> Self {
        Self::of_ramps(vec![colors])
    }

    fn of_ramps(all: Vec<Vec<Rgb>>) -> Self {
        let colors = all.concat();
        let labs: Vec<_> = colors.iter().copied().map(oklab).collect();
        let ink = nearest(&labs[..all[REST].len()], [0.0; 3]);
        let (mut ramps, mut shades) = (Vec::new(), Vec::new());
        for ramp in all {
            let entries = shades.len()..shades.len() + ramp.len();
            shades.extend(labs[entries.clone()].iter().map(|&[light, a, b]| {
                let miss = |entry: &usize| distance_squared(labs[*entry], [light * 0.68, a, b]);
                let darker = entries.clone().filter(|entry| labs[*entry][0] < light - DARKER_BY);
                darker.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(ink) as u8
            }));
            ramps.push((!ramp.is_empty()).then(|| (entries.start as u8, Palette::new(ramp))));
        }
        Self { colors, labs, ramps, ink: ink as u8, shades }
    }

    pub(super) fn entry(&self, class: Class, color: Rgb) -> u8 {
        let own = self.ramps.get(ramp_of(class)).and_then(Option::as_ref);
        own.or(self.ramps[REST].as_ref()).map_or(self.ink, |(first, palette)| first + palette.entry(color))
    }

    /// The nearest entry of any ramp.
    pub(super) fn nearest(&self, color: Lab) -> u8 {
        nearest(&self.labs, color) as u8
    }
}
