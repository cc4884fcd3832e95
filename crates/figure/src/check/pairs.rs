//! Whether each stock expression can be told from each other one.

use tronie_look::Renderer;
use tronie_motion::Side;
use tronie_motion::face::{Control, Feature, stock_recipes};
use tronie_report::{Check, Problem, Result};

use super::plate::{PLAIN_LEVELS, Stage, luma, painted};
use super::{Place, Placed, measure_each, skip};
use crate::{Expression, Figure, code};

pub(super) const TILE_PX: u32 = 160;
pub(super) const YAWS_DEG: [f32; 2] = [0.0, 30.0];
const VIEWS: [(u32, f32); 3] = [(TILE_PX, YAWS_DEG[0]), (TILE_PX, YAWS_DEG[1]), (96, YAWS_DEG[0])];
/// The pairs that a report names.
const MOST_NAMED: usize = 5;

/// Some pairs, and how far apart they must be.
struct Group {
    name: &'static str,
    with_vowel: bool,
    least_mm2: f32,
    controls: &'static str,
}

const GROUPS: [Group; 2] = [
    // About what one brow changes by moving clear of where it was.
    Group {
        name: "feelings",
        with_vowel: false,
        least_mm2: 150.0,
        controls: "brow_slant, brow_up, lid_up or mouth_corner",
    },
    // A vowel has only the mouth to differ by. This is eight pixels of a 96 px tile.
    Group { name: "vowels", with_vowel: true, least_mm2: 40.0, controls: "mouth_open or mouth_wide" },
];

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    if figure.head.is_none() {
        return skip(code::EXPRESSIONS_DIFFER, "no head was found");
    }
    let names: Vec<&str> = stock_recipes().iter().map(|(name, _)| name.as_str()).collect();
    let expressions = measure_each(&names, |name| figure.expression(name).map(unmarked))?;
    let judge = |&(side_px, yaw_deg): &(u32, f32)| {
        let pairs = differences(figure, &expressions, side_px, yaw_deg)?;
        Ok(GROUPS.map(|group| group.judge(&names, &pairs, side_px, yaw_deg)))
    };
    Ok(measure_each(&VIEWS, judge)?.concat())
}

/// Without blush, tears and comic marks, so that only a face that moves can pass.
fn unmarked(mut expression: Expression) -> Expression {
    for control in Control::ALL.iter().filter(|control| control.feature() == Feature::Skin) {
        Side::BOTH.into_iter().for_each(|side| expression.controls[(*control, side)] = 0.0);
    }
    expression
}

/// Each pair, with the area over which its painted tiles are plainly different, least first.
fn differences(figure: &Figure, all: &[Expression], side_px: u32, yaw_deg: f32) -> Result<Vec<(f32, [usize; 2])>> {
    let (mut renderer, shot) = (Renderer::default(), painted(side_px, yaw_deg));
    let plates = all.iter().map(|expression| Stage::new(figure, expression, &shot).draw_on(&mut renderer));
    let plates = plates.collect::<Result<Vec<_>>>()?;
    // Most of a tile is the same in all of them.
    let pixels = |place: usize| plates.iter().map(move |plate| plate.picture.pixels[place]);
    let varies = |place: &usize| pixels(*place).any(|pixel| pixel != plates[0].picture.pixels[*place]);
    let varying: Vec<usize> = (0..plates[0].picture.pixels.len()).filter(varies).collect();
    let lumas: Vec<Vec<u8>> =
        plates.iter().map(|plate| varying.iter().map(|place| luma(plate.picture.pixels[*place])).collect()).collect();
    let apart = |[a, b]: [usize; 2]| {
        let count = lumas[a].iter().zip(&lumas[b]).filter(|(a, b)| a.abs_diff(**b) >= PLAIN_LEVELS).count();
        (plates[a].area_mm2(count), [a, b])
    };
    let mut pairs: Vec<_> = (0..all.len()).flat_map(|b| (0..b).map(move |a| [a, b])).map(apart).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(pairs)
}

impl Group {
    fn judge(&self, names: &[&str], pairs: &[(f32, [usize; 2])], side_px: u32, yaw_deg: f32) -> Placed {
        let named = pairs.iter().map(|(area, pair)| (*area, pair.map(|index| names[index])));
        let own: Vec<_> =
            named.filter(|(_, pair)| pair.iter().any(|name| name.starts_with("lip_")) == self.with_vowel).collect();
        let alike = own.partition_point(|(area, _)| *area < self.least_mm2);
        let closest = own.iter().take(alike.clamp(1, MOST_NAMED));
        let closest: Vec<_> = closest.map(|(area, [a, b])| format!("{a} and {b} ({area:.0} mm² apart)")).collect();
        let found = format!("{alike} of {} pairs are too alike; closest are {}", own.len(), closest.join(", "));
        let required = format!("at least {} mm² between each pair", self.least_mm2);
        let [a, b] = own[0].1;
        let fix = format!("move {} further apart in {a} and {b}", self.controls);
        let object = format!("{} at {yaw_deg}° and {side_px} px", self.name);
        let problem = Problem::new(code::EXPRESSIONS_DIFFER, object, found, required, fix);
        Place::face([a, b]).seen_from(yaw_deg).of(Check::judged(alike == 0, problem))
    }
}
