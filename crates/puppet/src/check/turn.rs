//! The head at the ends of its turn. Vertices move nearly in straight lines, so what holds there holds between.

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use tronie_parts::Role;

use super::meshes::area;
use super::{Finding, Trial, worst};
use crate::mask::{Mask, SIDES, centroid};
use crate::player::Posed;
use crate::{Puppet, code};

/// Shares of the limits of yaw and pitch.
const ENDS: [[f32; 2]; 8] =
    [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
/// The least of its area that a triangle keeps.
const LEAST_AREA: f32 = 0.1;
/// Smaller triangles than this, in square pixels, show nothing.
const SLIVER_PX2: f32 = 0.5;
/// The largest gap, as a share of the face's box.
const MOST_GAP: f32 = 0.002;
/// The share of the features that may leave the face.
const MOST_STRAYED: f32 = 0.03;
const NO_TURN: &str = "its head does not turn";

/// The area of the largest gap that a turn opens, with its middle and the turn.
pub(crate) type Gap = Option<(f32, (Option<Vec2>, Vec2))>;

fn in_words(Vec2 { x, y }: Vec2) -> String {
    format!("a turn of {x}°, {y}°")
}

impl Puppet {
    /// The worst of a measure at the ends of the turn, with what came with it and the angles.
    fn at_the_ends<T: Send>(
        &self,
        limits_deg: Vec2,
        measure: impl Fn(&Posed) -> Option<(f32, T)> + Sync,
    ) -> Option<(f32, (T, Vec2))> {
        let at = |end: &[f32; 2]| {
            let angles = Vec2::from(*end) * limits_deg + 0.0;
            let (value, with) = measure(&self.turn.within(limits_deg).further(self.rest(), angles))?;
            Some((value, (with, angles)))
        };
        let ends = if self.turn.limits_deg == Vec2::ZERO { &[][..] } else { &ENDS };
        worst(ends.par_iter().filter_map(at).collect::<Vec<_>>())
    }

    pub(super) fn try_turn_folds(&self) -> Trial {
        let squeeze = |posed: &Posed| {
            let of_slot = |shown: crate::player::Shown| {
                let rest = &shown.attachment.vertices;
                let seen = shown.attachment.triangles.iter().filter(|corners| area(corners, rest) > SLIVER_PX2);
                let (lost, corners) = worst(seen.map(|of| (1.0 - area(of, &shown.vertices) / area(of, rest), of)))?;
                Some((lost, (shown.index, centroid(corners.map(|vertex| rest[vertex as usize]))?)))
            };
            worst(posed.shown().into_iter().filter_map(of_slot))
        };
        let finding = self.at_the_ends(self.turn.limits_deg, squeeze).map(|(lost, ((slot, at), angles))| {
            let turn = in_words(angles);
            let found =
                format!("a triangle at {} keeps {:.0}% of its area in {turn}", self.place_of(at), (1.0 - lost) * 100.0);
            Finding::new(&self.rig.slots[slot].name, lost / (1.0 - LEAST_AREA), found)
                .at(self.to_painting(at))
                .turned(angles)
        });
        Trial {
            code: code::TURN_NO_FOLD,
            required: format!("at least {}%", LEAST_AREA * 100.0),
            fix: "lower `turn.yaw`, `turn.pitch`, `turn.slide` or `turn.roundness`",
            findings: finding.into_iter().collect(),
            if_none: NO_TURN,
        }
    }

    pub(crate) fn turn_leaves_a_gap(&self, limits_deg: Vec2) -> bool {
        self.gap(limits_deg).is_some_and(|(px, _)| px > self.most_gap_px())
    }

    fn most_gap_px(&self) -> f32 {
        MOST_GAP * self.body.head.face.size().element_product()
    }

    /// At its own limits it is measured once, for the proposal and the check.
    fn gap(&self, limits_deg: Vec2) -> Gap {
        if limits_deg != self.turn.limits_deg {
            return self.largest_gap(limits_deg);
        }
        // A thread that waited on the lock could be one that the measuring needs.
        self.gap.get().cloned().unwrap_or_else(|| {
            let gap = self.largest_gap(limits_deg);
            *self.gap.get_or_init(|| gap)
        })
    }

    fn largest_gap(&self, limits_deg: Vec2) -> Gap {
        let portrait = self.portrait(256, 2.0);
        let rest = portrait.cover(&self.rest(), |_, _| true);
        let is_solid = |cell: IVec2| rest.has(cell) && SIDES.iter().all(|side| rest.has(cell + *side));
        let largest = |posed: &Posed| {
            let (now, slide) = (portrait.cover(posed, |_, _| true), self.turn.slide(posed));
            // The background may come in from wherever art could have: a gap is where there was none to come.
            let is_gap = |cell: &IVec2| {
                let at = portrait.to_rig(now.centre(*cell));
                let source = |step: u8| now.cell_at(portrait.project(at - slide(at) * f32::from(step) / 24.0));
                !now.has(*cell) && (0..=30).map(source).all(is_solid)
            };
            let gaps: Vec<_> = rest.on().filter(is_gap).map(|cell| now.centre(cell)).collect();
            let Some(mask) = Mask::of_points(&gaps, 1) else { return Some((0.0, None)) };
            let island = mask.islands().into_iter().next()?;
            let middle = centroid(island.iter().map(|cell| mask.centre(*cell))).map(|at| portrait.to_rig(at));
            Some((island.len() as f32 / portrait.scale.powi(2), middle))
        };
        self.at_the_ends(limits_deg, largest)
    }

    pub(super) fn try_turn_gaps(&self) -> Trial {
        let most_px = self.most_gap_px();
        let in_painting = |px: f32| px / self.assembly.scale.powi(2);
        let finding = self.gap(self.turn.limits_deg).map(|(px, (at, angles))| {
            let turn = in_words(angles);
            let found = at.map(|at| format!("a gap of {:.0} px at {} in {turn}", in_painting(px), self.place_of(at)));
            let finding = Finding::new("head", px / most_px, found.unwrap_or("no gap".into())).turned(angles);
            at.into_iter().fold(finding, |finding, at| finding.at(self.to_painting(at)))
        });
        Trial {
            code: code::TURN_NO_GAP,
            required: format!("no gap over {:.0} px", in_painting(most_px)),
            fix: "paint on behind the part in front, or lower `turn.yaw`, `turn.pitch` or its factor under `turn.parts`",
            findings: finding.into_iter().collect(),
            if_none: NO_TURN,
        }
    }

    pub(super) fn try_turn_features(&self) -> Trial {
        let portrait = self.portrait(192, 1.4);
        let strayed =
            |posed: &Posed| portrait.strayed(posed, |_, of| of.role.is_feature(), |_, of| of.role == Role::Face);
        let rest = strayed(&self.rest());
        let finding = self.at_the_ends(self.turn.limits_deg, |posed| Some(((strayed(posed) - rest).max(0.0), ()))).map(
            |(share, ((), angles))| {
                let turn = in_words(angles);
                let found = format!("{:.1}% more of them is off the face than at rest, in {turn}", share * 100.0);
                Finding::new("features", share / MOST_STRAYED, found).acting(["neutral"]).turned(angles)
            },
        );
        Trial {
            code: code::TURN_KEEPS_FEATURES,
            required: format!("at most {:.0}%", MOST_STRAYED * 100.0),
            fix: "lower `turn.yaw`, or give the face and its features one factor under `turn.parts`",
            findings: finding.into_iter().collect(),
            if_none: NO_TURN,
        }
    }
}
