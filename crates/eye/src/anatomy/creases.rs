//! The lesser creases of the lids, which both shape the skin and colour it.

use super::grid::Place;
use super::relief::Section;
use crate::math::{bell, ease, mix, noise};

/// How much of each there is at a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Creases {
    pub pleats: f32,
    pub forks: f32,
    pub outer: f32,
    pub lower: f32,
}

impl Section<'_> {
    pub fn creases(&self, place: &Place) -> Creases {
        if place.margin_mm > 11.0 {
            return Creases::default();
        }
        let lower = if place.flow_mm < 0.0 { self.lower_crease(place) } else { 0.0 };
        Creases { pleats: self.pleats(place), forks: self.forks(place), outer: self.outer_groove(place), lower }
    }

    /// Soft ridges and sharp valleys along the lids, where thin skin has slack. They are about 0 on the whole.
    fn pleats(&self, place: &Place) -> f32 {
        let slack = ease(place.margin_mm, 11.0, 3.0)
            * (0.8 + 1.2 * self.anatomy.eye.identity.aged() + self.anatomy.pose.squint);
        let flow = place.flow_mm + 0.45 * noise(self.x * 0.17, place.flow_mm * 0.4, self.seed + 11);
        let valley = noise(self.x * 0.085, flow * 0.85, self.seed + 12);
        ((valley * valley + 0.006).sqrt().min(0.6) - 0.33)
            * slack
            * (1.3 + noise(self.x * 0.2, flow * 0.3, self.seed + 13))
    }

    /// The lesser creases that leave the main one toward its ends, above it and below, from 0 to 1.
    fn forks(&self, place: &Place) -> f32 {
        if place.crease_mm.abs() > 3.5 {
            return 0.0;
        }
        let fork = |side: f32| {
            let wander = |scale: f32, lane: f32| noise(self.x * scale, side * 5.0 + lane, self.seed + 16);
            let offset = side * (0.75 + 0.55 * wander(0.11, 0.0) + 0.9 * ease(self.s.abs(), 0.4, 1.3));
            bell(place.crease_mm - offset, 0.13 + 0.04 * side)
                * ease(wander(0.13, 2.0) + 0.4 * self.s.abs(), -0.25, 0.7)
        };
        (fork(-1.0) + 0.8 * fork(1.0))
            * place.upperness()
            * ease(self.s.abs(), 1.6, 1.1)
            * ease(place.margin_mm, 0.6, 1.4)
    }

    /// The line along which the upper lid laps over the lower, past the outer corner, from 0 to 1.
    fn outer_groove(&self, place: &Place) -> f32 {
        let past = self.x - self.anatomy.margins.rest.corners()[1];
        let line = self.lids[0].midpoint(self.lids[1]) - past * (0.06 + 0.05 * past.abs())
            + 0.15 * noise(self.x * 0.5, 2.0, self.seed);
        ease(past, -0.6, 0.3) * ease(past, 4.5, -0.3) * bell(place.at.y - line, 0.3 + 0.09 * past.abs())
    }

    /// The line that parts the lower lid's roll from the skin below, from 0 to 1.
    fn lower_crease(&self, place: &Place) -> f32 {
        let depth = mix(1.5, 3.1, ease(self.s, -1.1, 0.7)) + 0.3 * noise(self.x * 0.2, 7.0, self.seed);
        bell(place.flow_mm + depth, 0.17)
            * ease(self.s, -1.05, -0.6)
            * ease(self.s, 1.1, 0.0)
            * (0.7 + 0.6 * noise(self.x * 0.25, 3.0, self.seed))
    }
}
