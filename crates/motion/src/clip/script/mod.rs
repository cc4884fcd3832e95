//! Clips written as key poses, which fit any humanoid. The stock clips are such scripts, and so are `.clip` files.

mod act;
mod curve;
mod moves;
mod parse;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tronie_report::{Result, plain_name};

use self::curve::Curve;
use self::parse::{Draft, Values};
use crate::Side;

macro_rules! stock {
    ($($name:literal)*) => {
        /// The clips that every humanoid has.
        pub const STOCK_CLIPS: [&str; 9] = [$($name),*];
        const STOCK_TEXTS: [&str; 9] = [$(include_str!(concat!("../stock/", $name, ".clip"))),*];
    };
}
stock!("idle" "walk" "run" "attack" "guard" "hit" "fall" "cast" "cheer");

/// The poses that any script may name. `stand` also gives whatever a script never keys.
static POSES: LazyLock<BTreeMap<String, Values>> = LazyLock::new(|| {
    Draft::parse(include_str!("../stock/poses.clip"), BTreeMap::new()).expect("the stock poses can be read").poses
});

/// What a script keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Dial {
    Trunk(Trunk),
    Limb(Limb, Side),
    Face(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trunk {
    Hips,
    Pelvis,
    Chest,
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Limb {
    Foot,
    Ankle,
    Knee,
    Shoulder,
    Hand,
    Elbow,
    Wrist,
    Fingers,
    Aim,
    Join,
    Draw,
}

/// A clip as curves of places and angles.
#[derive(Clone, Debug)]
pub struct Script {
    /// The length of one round.
    pub duration_s: f32,
    /// It starts again when it ends.
    pub loops: bool,
    /// How fast the ground passes under it, in its own centimetres a second.
    speed: f32,
    /// A curve for each of a dial's numbers.
    curves: BTreeMap<Dial, Vec<Curve>>,
    /// The left and right hands and elbows are placed in the axes of the chest.
    from_chest: [bool; 2],
}

impl Script {
    /// The stock clip of a name, in any letter case.
    pub fn stock(name: &str) -> Option<Self> {
        let index = STOCK_CLIPS.iter().position(|stock| *stock == plain_name(name))?;
        Some(Self::parse(STOCK_TEXTS[index]).expect("the stock clips can be read"))
    }

    /// Reads the text of a `.clip` file.
    ///
    /// # Errors
    /// Every problem, each naming its line.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_draft(Draft::parse(text, POSES.clone())?, true)
    }

    /// A whole script has a curve for all that `stand` sets.
    fn from_draft(mut draft: Draft, is_whole: bool) -> Result<Self> {
        let duration_s = draft.duration_s()?;
        if draft.mirrors {
            let mirror = |(time_s, values): &(f32, Values)| {
                let values =
                    values.iter().map(|(dial, numbers)| mirrored(dial, numbers, draft.speed * duration_s / 2.0));
                (time_s + duration_s / 2.0, values.collect())
            };
            let second_half: Vec<_> = draft.keys.iter().map(mirror).collect();
            draft.keys.extend(second_half);
        }
        let mut keys: BTreeMap<&Dial, Vec<(f32, &[f32])>> = BTreeMap::new();
        for (time_s, values) in &draft.keys {
            values.iter().for_each(|(dial, numbers)| keys.entry(dial).or_default().push((*time_s, numbers)));
        }
        for (dial, numbers) in POSES["stand"].iter().filter(|_| is_whole) {
            // A foot that is never keyed would otherwise be left behind.
            keys.entry(dial).or_insert_with(|| vec![(0.0, numbers)]);
        }
        let curves = keys.into_iter().map(|(dial, keys)| {
            let lag_s = draft.lags.get(dial).copied().unwrap_or(0.0);
            let curve = |number: usize| {
                // Feet are keyed on the ground, where each round finds them one stride farther on.
                let stride = if matches!(dial, Dial::Limb(Limb::Foot, _)) && number == 2 { draft.speed } else { 0.0 };
                let keys = keys.iter().map(|(time_s, numbers)| (time_s + lag_s, numbers[number]));
                Curve::new(&ordered(keys, draft.loops.then_some((duration_s, stride * duration_s))))
            };
            (dial.clone(), (0..keys[0].1.len()).map(curve).collect())
        });
        Ok(Self {
            duration_s,
            loops: draft.loops,
            speed: draft.speed,
            curves: curves.collect(),
            from_chest: [false; 2],
        })
    }
}

/// A dial's numbers with left and right exchanged, and a foot one step farther on.
fn mirrored(dial: &Dial, numbers: &[f32], step: f32) -> (Dial, Vec<f32>) {
    match (dial, numbers) {
        (Dial::Trunk(Trunk::Hips), &[x, y, z]) => (dial.clone(), vec![-x, y, z]),
        (Dial::Trunk(_), &[pitch, yaw, roll]) => (dial.clone(), vec![pitch, -yaw, -roll]),
        (Dial::Limb(Limb::Foot, side), &[x, y, z]) => (Dial::Limb(Limb::Foot, side.other()), vec![x, y, z + step]),
        (Dial::Limb(limb, side), _) => (Dial::Limb(*limb, side.other()), numbers.to_vec()),
        _ => (dial.clone(), numbers.to_vec()),
    }
}

/// Keys in order of time, with the later of two at one time. A loop, with its length and its gain in one round, has
/// them repeated on either side so that it closes smoothly.
fn ordered(keys: impl Iterator<Item = (f32, f32)>, round: Option<(f32, f32)>) -> Vec<(f32, f32)> {
    let mut keys: Vec<_> = keys.collect();
    if let Some((length_s, gain)) = round {
        let repeat = |&(time_s, value): &(f32, f32)| {
            let rounds = (-2..=2).map(move |round| round as f32 - (time_s / length_s).floor());
            rounds.map(move |round| (time_s + round * length_s, value + round * gain))
        };
        keys = keys.iter().flat_map(repeat).collect();
    }
    keys.reverse();
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    keys.dedup_by(|a, b| (a.0 - b.0).abs() < 1e-4);
    keys
}
