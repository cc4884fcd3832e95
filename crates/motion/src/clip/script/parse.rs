//! The text of a script.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

use super::{Dial, Limb, Trunk};
use crate::{Hand, HandPose, Side, code};

/// No number in a script is larger.
const LARGEST: f32 = 10_000.0;
/// Dials set in all keys and poses. One word can set many, so the size of the text is no bound.
const MOST_VALUES: usize = 200_000;
/// Different names after `face`. Each is a curve that is sampled at every step.
const MOST_FACES: usize = 256;
const SETTINGS: [&str; 8] = ["length", "loop", "mirror", "speed", "lag", "pose", "key", "face"];
const TRUNK: [(&str, Trunk); 4] =
    [("hips", Trunk::Hips), ("pelvis", Trunk::Pelvis), ("chest", Trunk::Chest), ("head", Trunk::Head)];
/// Each with how many numbers it takes.
const LIMBS: [(&str, Limb, usize); 11] = [
    ("foot", Limb::Foot, 3),
    ("ankle", Limb::Ankle, 3),
    ("knee", Limb::Knee, 1),
    ("shoulder", Limb::Shoulder, 2),
    ("hand", Limb::Hand, 4),
    ("elbow", Limb::Elbow, 3),
    ("wrist", Limb::Wrist, 3),
    ("fingers", Limb::Fingers, 0),
    ("aim", Limb::Aim, 3),
    ("join", Limb::Join, 1),
    ("draw", Limb::Draw, 1),
];

pub(super) type Values = BTreeMap<Dial, Vec<f32>>;

/// What a script says.
#[derive(Default)]
pub(super) struct Draft {
    length_s: Option<f32>,
    pub loops: bool,
    pub mirrors: bool,
    pub speed: f32,
    pub lags: BTreeMap<Dial, f32>,
    pub poses: BTreeMap<String, Values>,
    pub keys: Vec<(f32, Values)>,
    /// The pose that dials go to. With none, they go to the last key.
    open: Option<String>,
    values: usize,
    faces: BTreeSet<String>,
}

fn fault(found: impl Display, required: impl Display, fix: impl Display) -> Refusal {
    Problem::new(code::CLIP_SYNTAX, "", format!("{:.80}", found.to_string()), required, fix).into()
}

fn unknown<'a>(word: &str, required: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> Refusal {
    let listed = || format!("write one of {}", known.clone().into_iter().take(24).collect::<Vec<_>>().join(", "));
    let fix = nearest(word, known.clone()).map_or_else(listed, |name| format!("did you mean `{name}`?"));
    fault(format!("`{word}`"), required, fix)
}

fn numbers(words: &[&str], count: usize) -> Result<Vec<f32>> {
    let number = |word: &&str| word.parse::<f32>().ok().filter(|number| number.abs() <= LARGEST);
    let found: Option<Vec<f32>> = words.iter().map(number).collect();
    found.filter(|found| found.len() == count).ok_or_else(|| {
        let required = format!("{count} {} within ±{LARGEST}", if count == 1 { "number" } else { "numbers" });
        fault(format!("`{}`", words.join(" ")), required, "docs/motion.md lists what each word takes")
    })
}

/// The dials of a name, which are both sides' if it has no `_l` or `_r`, and how many numbers they take.
fn dials(name: &str) -> Result<(Vec<Dial>, usize)> {
    if let Some((_, trunk)) = TRUNK.iter().find(|(known, _)| *known == name) {
        return Ok((vec![Dial::Trunk(*trunk)], 3));
    }
    let (stem, sides) = match name.rsplit_once('_') {
        Some((stem, "l")) => (stem, &[Side::Left][..]),
        Some((stem, "r")) => (stem, &[Side::Right][..]),
        _ => (name, &Side::BOTH[..]),
    };
    let known: Vec<_> = TRUNK.iter().map(|dial| dial.0).chain(LIMBS.map(|dial| dial.0)).chain(SETTINGS).collect();
    let (_, limb, count) =
        LIMBS.iter().find(|(known, ..)| *known == stem).ok_or_else(|| unknown(name, "a word of a clip", known))?;
    Ok((sides.iter().map(|side| Dial::Limb(*limb, *side)).collect(), *count))
}

fn fingers(words: &[&str]) -> Result<Vec<f32>> {
    let (typed, names) = (words.join(" "), HandPose::ALL.iter().map(|pose| pose.1));
    let pose = HandPose::ALL.iter().find(|(_, name)| plain_name(name) == plain_name(&typed));
    Ok(Hand::from(pose.ok_or_else(|| unknown(&typed, "a hand pose", names))?.0).numbers())
}

impl Draft {
    pub fn parse(text: &str, poses: BTreeMap<String, Values>) -> Result<Self> {
        let (mut draft, mut problems) = (Self { poses, ..Self::default() }, Vec::new());
        for (index, line) in text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).enumerate() {
            for statement in line.split('#').next().unwrap_or_default().split(';') {
                let words: Vec<&str> =
                    statement.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()).collect();
                let Some((first, rest)) = words.split_first() else { continue };
                if let Err(refusal) = draft.read(&first.to_lowercase(), rest) {
                    problems.extend(refusal.within(format_args!("line {}", index + 1)).problems);
                }
                if draft.values > MOST_VALUES || draft.faces.len() > MOST_FACES {
                    let required = format!("at most {MOST_VALUES} values in keys and poses, and {MOST_FACES} faces");
                    return Err(Problem::new(code::TOO_LARGE, "", "more", required, "split the clip").into());
                }
            }
            // A file with this many faults is some other kind of file.
            if problems.len() >= 20 {
                break;
            }
        }
        Refusal::unless_empty(problems).map(|()| draft)
    }

    /// The stated length, or the time of the last key.
    pub fn duration_s(&self) -> Result<f32> {
        let last_s = self.keys.iter().map(|key| key.0).reduce(f32::max);
        let last_s = last_s.ok_or_else(|| fault("no key", "at least one key", "add a line such as `key 0 stand`"))?;
        let duration_s = self.length_s.unwrap_or(last_s);
        if self.loops && duration_s < 0.01 || last_s > duration_s {
            let found = format!("a length of {duration_s} s, and a key at {last_s} s");
            return Err(fault(found, "a length that holds every key", "add or raise `length`"));
        }
        Ok(duration_s)
    }

    fn read(&mut self, word: &str, rest: &[&str]) -> Result<()> {
        let (first, others) = rest.split_at(rest.len().min(1));
        let name = first.first().map(|name| name.to_lowercase()).unwrap_or_default();
        match word {
            "length" => self.length_s = Some(numbers(rest, 1)?[0]),
            "speed" => self.speed = numbers(rest, 1)?[0],
            "loop" => self.loops = numbers(rest, 0).map(|_| true)?,
            "mirror" => (self.loops, self.mirrors) = numbers(rest, 0).map(|_| (true, true))?,
            "lag" => {
                let (lag_s, (dials, _)) = (numbers(others, 1)?[0], dials(&name)?);
                self.lags.extend(dials.into_iter().map(|dial| (dial, lag_s)));
            }
            "pose" => {
                let values = self.named(others);
                self.poses.insert(name.clone(), values.clone().unwrap_or_default());
                self.open = Some(name);
                values?;
            }
            "key" => {
                let (time, values) = (numbers(first, 1), self.named(others));
                self.keys.push((time.as_ref().map_or(0.0, |time| time[0]), values.clone().unwrap_or_default()));
                self.open = None;
                if time?[0] < 0.0 {
                    return Err(fault(format!("a key at {name} s"), "a time of 0 or more", "move the keys later"));
                }
                values?;
            }
            "face" => {
                self.faces.insert(first.concat());
                self.set(vec![Dial::Face(first.concat())], numbers(others, 1)?)?;
            }
            _ => {
                let (dials, count) = dials(word)?;
                self.set(dials, if count == 0 { fingers(rest)? } else { numbers(rest, count)? })?;
            }
        }
        Ok(())
    }

    /// Poses laid one over another.
    fn named(&mut self, names: &[&str]) -> Result<Values> {
        let mut values = Values::new();
        for name in names {
            let known = self.poses.keys().map(String::as_str);
            let pose = self.poses.get(&name.to_lowercase()).ok_or_else(|| unknown(name, "an earlier pose", known))?;
            self.values += pose.len();
            if self.values <= MOST_VALUES {
                values.extend(pose.clone());
            }
        }
        Ok(values)
    }

    fn set(&mut self, dials: Vec<Dial>, numbers: Vec<f32>) -> Result<()> {
        let values = match &self.open {
            Some(pose) => self.poses.get_mut(pose),
            None => self.keys.last_mut().map(|key| &mut key.1),
        };
        let values = values.ok_or_else(|| fault("a value before any key", "a key or a pose first", "add `key 0`"))?;
        self.values += dials.len();
        values.extend(dials.into_iter().map(|dial| (dial, numbers.clone())));
        Ok(())
    }
}
