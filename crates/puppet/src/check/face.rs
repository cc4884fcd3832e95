//! Whether the face reads, and whether any expression breaks it.

use glam::Vec2;
use rayon::prelude::*;
use tronie_look::{Class, Pass};
use tronie_motion::face::{Feature, stock_recipes};
use tronie_parts::{Part, Role};

use super::{Finding, Trial, worst};
use crate::face::is_drawn;
use crate::face::paint::{lightness, rgba};
use crate::mask::Bounds;
use crate::{Puppet, code, to_canvas};

/// The share of an iris, and of a mouth, that may leave what holds it.
const MOST_STRAYED: f32 = 0.04;
/// The share of an eye that may show when it is shut, and that must when it is open.
const WINK: [f32; 2] = [0.01, 0.6];
const VOWELS: [char; 5] = ['A', 'I', 'U', 'E', 'O'];
/// Each measure with its control, and its pairs with the greater first.
const ORDERS: [(&str, &str, [[char; 2]; 4]); 2] = [
    ("width", "mouth_wide", [['I', 'A'], ['E', 'A'], ['A', 'O'], ['O', 'U']]),
    ("height", "mouth_open", [['A', 'E'], ['E', 'I'], ['A', 'O'], ['O', 'U']]),
];
const LEAST_STEP: f32 = 1.1;
/// A pixel differs if its lightness does by this much.
const DIFFERS: f32 = 0.1;
/// The least area that differs, as a share of the face's box: between two feelings, and if either is a vowel.
const LEAST_AREA: [f32; 2] = [0.004, 0.001];

impl Puppet {
    pub(super) fn try_irises(&self) -> Trial {
        let portrait = self.portrait(256, 1.1);
        let holds = |_, part: &Part| matches!(part.role, Role::Eyewhite | Role::Eye | Role::Eyelash);
        let strayed =
            |recipe, yaw| portrait.strayed(&self.acted(recipe, [yaw, 0.0]), |_, of| of.role == Role::Irides, holds);
        let has_whites = !self.parts_where(|_, part| part.role == Role::Eyewhite).is_empty();
        let poses = [
            ("gaze_left:1", 0.0),
            ("gaze_left:-1", 0.0),
            ("gaze_up:1", 0.0),
            ("gaze_up:-1", 0.0),
            ("iris_size; lid_up", 0.0),
            ("gaze_left:1", 1.0),
            ("gaze_left:-1", 1.0),
            ("gaze_left:1", -1.0),
            ("gaze_left:-1", -1.0),
        ];
        let measure = || {
            let rest = strayed("none", 0.0);
            let (share, (recipe, yaw)) = worst(poses.map(|(recipe, yaw)| (strayed(recipe, yaw), (recipe, yaw))))?;
            let (share, yaw_deg) = ((share - rest).max(0.0), yaw * self.turn.limits_deg.x);
            let found =
                format!("{:.1}% more outside than at rest, in `{recipe}` at a yaw of {yaw_deg}°", share * 100.0);
            Some(Finding::new("irises", share / MOST_STRAYED, found).acting([recipe]).turned(Vec2::X * yaw_deg))
        };
        Trial {
            code: code::IRIS_INSIDE,
            required: format!("at most {}%", MOST_STRAYED * 100.0),
            fix: "give an eye's layers one factor under `turn.parts`, and paint its white whole",
            findings: (has_whites && self.face.has(Feature::Irises)).then(measure).flatten().into_iter().collect(),
            if_none: "it has no irises on whites",
        }
    }

    pub(super) fn try_wink(&self) -> Trial {
        let portrait = self.portrait(192, 1.1);
        let seen = |recipe: &str| {
            let posed = self.acted(recipe, [0.0; 2]);
            let inside = |slot: usize, _: &Part| matches!(self.rig.slots[slot].class, Class::Iris | Class::White);
            let mut counts = [0.0_f32; 2];
            for point in portrait.cover(&posed, inside).points() {
                let own = self.body.head.to_own(to_canvas(portrait.to_rig(point), self.body.ground));
                counts[usize::from(own.x > self.face.midline())] += 1.0;
            }
            Vec2::from(counts)
        };
        let rest = Some(seen("none")).filter(|rest| rest.min_element() > 0.0 && self.face.has(Feature::Lids));
        let finding = rest.map(|rest| {
            let shares = seen("wink") / rest;
            let found =
                format!("{:.0}% of the right eye shows, and {:.0}% of the left", shares.x * 100.0, shares.y * 100.0);
            Finding::new("wink", (shares.min_element() / WINK[0]).max(WINK[1] / shares.max_element()), found)
                .acting(["wink"])
        });
        Trial {
            code: code::WINK_ONE_EYE,
            required: format!(
                "at most {:.0}% of one, and at least {:.0}% of the other",
                WINK[0] * 100.0,
                WINK[1] * 100.0
            ),
            fix: "give `wink` a blink or a blink_smile of 1 on one side alone",
            findings: finding.into_iter().collect(),
            if_none: "it lacks two eyes with irises or whites",
        }
    }

    pub(super) fn try_mouth(&self) -> Trial {
        let portrait = self.portrait(160, 1.1);
        let is_of_mouth = |slot: usize, _: &Part| self.rig.slots[slot].class == Class::Mouth;
        let strayed =
            |name: &str| portrait.strayed(&self.acted(name, [0.0; 2]), is_of_mouth, |_, part| part.role == Role::Face);
        let names = if self.face.has(Feature::Mouth) && self.face.has(Feature::Skin) {
            self.expression_names()
        } else {
            vec![]
        };
        let rest = strayed("none");
        let finding = |name: &str| {
            let share = (strayed(name) - rest).max(0.0);
            Finding::new(name, share / MOST_STRAYED, format!("{:.1}% of the mouth is off the face", share * 100.0))
                .acting([name])
        };
        Trial {
            code: code::MOUTH_INSIDE,
            required: format!("at most {}%", MOST_STRAYED * 100.0),
            fix: "lower `face.mouth.size`, or move `face.mouth.line`",
            findings: names.into_par_iter().map(finding).collect(),
            if_none: "it has no mouth on a face",
        }
    }

    pub(super) fn try_vowels(&self) -> Trial {
        let opening = |vowel: char| {
            let shown = self.acted(&format!("lip_{vowel}"), [0.0; 2]).slot(self.face.mouth_inside()?)?;
            let own = |vertex: u32| self.body.head.to_own(to_canvas(shown.vertices[vertex as usize], self.body.ground));
            let open = shown.attachment.triangles.iter().map(|corners| corners.map(own));
            let open = open.filter(|[a, b, c]| (b - a).perp_dot(c - a).abs() > 0.01).flatten();
            Some(Bounds::of(open).map_or(Vec2::ZERO, Bounds::size) / self.assembly.scale)
        };
        let openings: Option<Vec<_>> = VOWELS.into_iter().map(opening).collect();
        let of_axis = |(axis, (measure, control, pairs)): (usize, (&str, &str, [[char; 2]; 4]))| {
            let sizes: Vec<_> = VOWELS.into_iter().zip(openings.as_ref()?.iter().map(|size| size[axis])).collect();
            let size = |wanted: char| sizes.iter().find(|(vowel, _)| *vowel == wanted).map_or(0.0, |(_, size)| *size);
            let load = |[more, less]: [char; 2]| {
                if size(less) > 0.0 { LEAST_STEP * size(less) / size(more) } else { f32::INFINITY }
            };
            let (load, [more, less]) = worst(pairs.map(|pair| (load(pair), pair)))?;
            let sizes: Vec<_> = sizes.iter().map(|(vowel, size)| format!("{vowel} {size:.1}")).collect();
            let found = format!("{} px; {control} least sets lip_{more} over lip_{less}", sizes.join(", "));
            Some(Finding::new(measure, load, found).acting([more, less].map(|vowel| format!("lip_{vowel}"))))
        };
        Trial {
            code: code::VOWEL_ORDER,
            required: "widths with I, E > A > O > U and heights with A > E > I and A > O > U, by 10%, and none shut"
                .into(),
            fix: "change mouth_wide, mouth_open or lip_up in those vowels",
            findings: ORDERS.into_iter().enumerate().filter_map(of_axis).collect(),
            if_none: "it has no mouth",
        }
    }

    pub(super) fn try_pairs(&self) -> Trial {
        let portrait = self.portrait(96, 1.12);
        let acts = [Feature::Lids, Feature::Mouth].into_iter().all(|feature| self.face.has(feature));
        let names: Vec<_> = stock_recipes().iter().map(|(name, _)| name.as_str()).filter(|_| acts).collect();
        // Marks are left out, so that only a face that moves can pass.
        let counts = |slot: usize, part: &Part| match is_drawn(part) {
            true => !matches!(self.rig.slots[slot].class, Class::Face | Class::Highlight),
            false => part.role.is_of_head() && part.role != Role::BackHair || part.role == Role::Unknown,
        };
        let tile = |name: &&str| -> Vec<_> {
            let picture = portrait.draw(&self.acted(name, [0.0; 2]), Pass::Color, counts);
            picture.pixels.into_iter().map(rgba).map(|pixel| lightness(pixel.truncate()) * pixel.w).collect()
        };
        let tiles: Vec<_> = names.par_iter().map(tile).collect();
        let face_px = (self.body.head.face.size() * portrait.scale).element_product();
        let pair = |(one, other): (usize, usize)| {
            let differ = tiles[one].iter().zip(&tiles[other]).filter(|(a, b)| (*a - *b).abs() > DIFFERS).count();
            let least = LEAST_AREA[usize::from([one, other].iter().any(|of| names[*of].starts_with("lip_")))];
            let (name, share) = (format!("{} and {}", names[one], names[other]), differ as f32 / face_px);
            Finding::new(&name, least / share, format!("they differ over {:.2}% of the face", share * 100.0))
                .acting([names[one], names[other]])
        };
        Trial {
            code: code::EXPRESSIONS_DIFFER,
            required: format!(
                "{}% of the face in a 96 px tile, or {}% for a vowel",
                LEAST_AREA[0] * 100.0,
                LEAST_AREA[1] * 100.0
            ),
            fix: "make one of them stronger under [expressions]",
            findings: (0..names.len()).flat_map(|other| (0..other).map(move |one| (one, other))).map(pair).collect(),
            if_none: "it lacks lids or a mouth",
        }
    }
}
