//! Limbs and head from bone names.
//!
//! A name is cut down to its side and its stem, so prefixes, numbers and punctuation do not matter. Many stems are
//! ambiguous (`leg` is a thigh in MMD and a shin in Mixamo), so a limb is whichever three joints both may bear its
//! names and hang one from another.

use super::{ARM, Humanoid, LEG, MapSource};
use crate::{Bone, Side, Skeleton, name_words};

/// Words that exporters and rigging tools add.
const FILLER: &[&str] = &[
    "mixamorig",
    "mixamo",
    "def",
    "org",
    "j",
    "c",
    "bip",
    "biped",
    "adj",
    "armature",
    "bone",
    "joint",
    "jnt",
    "bn",
    "b",
    "bind",
    "cc",
    "base",
    "valve",
    "character",
    "rig",
    "skeleton",
    "sk",
    "d",
    "ex",
];

/// The stems that each bone goes by. Bones of a side are listed as left ones.
const STEMS: &[(Bone, &[&str])] = &[
    (Bone::Hips, &["hips", "hip", "pelvis", "腰", "下半身"]),
    (Bone::Neck, &["neck", "necktwist", "首"]),
    (Bone::Head, &["head", "頭"]),
    (Bone::Jaw, &["jaw", "jawroot", "あご", "顎"]),
    (Bone::LeftEye, &["eye", "faceeye", "eyeball", "目"]),
    (Bone::LeftShoulder, &["shoulder", "clavicle", "collar", "肩"]),
    (Bone::LeftUpperArm, &["upperarm", "uparm", "armupper", "arm", "shldr", "shoulder", "腕"]),
    (Bone::LeftLowerArm, &["lowerarm", "forearm", "armlower", "elbow", "ひじ", "肘"]),
    (Bone::LeftHand, &["hand", "wrist", "手首"]),
    (Bone::LeftUpperLeg, &["upperleg", "upleg", "legupper", "thigh", "leg", "hip", "足"]),
    (Bone::LeftLowerLeg, &["lowerleg", "leglower", "shin", "calf", "knee", "leg", "ひざ", "膝"]),
    (Bone::LeftFoot, &["foot", "ankle", "足首"]),
    (Bone::LeftToes, &["toes", "toe", "toebase", "ball", "つま先", "足先"]),
];

/// A mark in some bone's name, and the convention that it shows.
const CONVENTIONS: &[(&str, &str)] = &[
    ("j_bip", "VRoid"),
    ("bip0", "3ds Max Biped"),
    ("def-", "Rigify"),
    ("org-", "Rigify"),
    ("upper_arm.", "Rigify"),
    ("upleg", "Mixamo"),
    ("calf_", "Unreal"),
    ("ひざ", "MMD"),
];

/// Rigify numbers its neck and head as part of the spine, and calls its hips plain `spine`.
const RIGIFY_SPINE: [(u32, Bone); 3] = [(0, Bone::Hips), (4, Bone::Neck), (6, Bone::Head)];

/// What a bone's name says.
pub(super) struct Reading {
    side: Option<Side>,
    pub stem: String,
    number: u32,
}

impl Reading {
    pub fn of(name: &str) -> Self {
        let mut reading = Self { side: None, stem: String::new(), number: 0 };
        for word in name_words(name.rsplit([':', '|']).next().unwrap_or(name)) {
            let mut word = word.as_str();
            for (side, latin, kanji) in [(Side::Left, ["l", "left"], '左'), (Side::Right, ["r", "right"], '右')] {
                let whole = latin.contains(&word).then_some("");
                if let Some(rest) = whole.or(word.strip_prefix(kanji)).or(word.strip_prefix(latin[1])) {
                    (reading.side, word) = (Some(side), rest);
                }
            }
            match word.parse() {
                Ok(number) => reading.number = number,
                Err(_) if FILLER.contains(&word) => {}
                Err(_) => reading.stem += word,
            }
        }
        reading
    }
}

struct Rig<'a> {
    skeleton: &'a Skeleton,
    loads: &'a [f32],
    readings: Vec<Reading>,
}

impl Rig<'_> {
    fn may_be(&self, joint: usize, bone: Bone) -> bool {
        let reading = &self.readings[joint];
        let stems = STEMS.iter().find(|row| row.0 == bone.on(Side::Left)).map_or(&[][..], |row| row.1);
        reading.side == bone.side() && stems.contains(&reading.stem.as_str())
    }

    /// The joints that may be a bone: those that move the mesh first, and parents before their children.
    fn candidates(&self, bone: Bone) -> Vec<usize> {
        let all = self.skeleton.parents_first().iter().copied();
        let mut found: Vec<usize> = all.filter(|&joint| self.may_be(joint, bone)).collect();
        found.sort_by_key(|&joint| self.loads[joint] <= 0.0);
        found
    }

    fn rigify(&self, bone: Bone) -> Vec<usize> {
        let is = |reading: &Reading| reading.stem == "spine" && RIGIFY_SPINE.contains(&(reading.number, bone));
        let mut found: Vec<usize> = (0..self.readings.len()).filter(|&joint| is(&self.readings[joint])).collect();
        found.sort_by_key(|&joint| self.loads[joint] <= 0.0);
        found
    }

    /// The nearest ancestor that may be the bone; of a run of segments with one name, the first.
    fn above(&self, joint: usize, bone: Bone) -> Option<usize> {
        /// More twist and helper joints than any rig puts between two bones.
        const REACH: usize = 8;
        let mut line = self.skeleton.lineage(joint).skip(1).take(REACH).skip_while(|&up| !self.may_be(up, bone));
        let nearest = line.next()?;
        Some(
            line.take_while(|&up| self.readings[up].stem == self.readings[nearest].stem && self.may_be(up, bone))
                .last()
                .unwrap_or(nearest),
        )
    }

    fn limb(&self, bones: [Bone; 3], side: Side) -> Option<[usize; 3]> {
        self.candidates(bones[2].on(side)).into_iter().find_map(|end| {
            let lower = self.above(end, bones[1].on(side))?;
            Some([self.above(lower, bones[0].on(side))?, lower, end])
        })
    }

    fn below(&self, top: usize, bone: Bone) -> Option<usize> {
        self.candidates(bone).into_iter().find(|&joint| joint != top && self.skeleton.is_under(joint, top))
    }

    /// The head, with the neck and hips that it hangs from.
    fn trunk(&self, bones: impl Fn(Bone) -> Vec<usize>) -> Option<(usize, [Option<usize>; 2])> {
        let (necks, hips) = (bones(Bone::Neck), bones(Bone::Hips));
        // A mesh called `Head` hangs from no neck and no hips, and a bone of that name does.
        bones(Bone::Head)
            .into_iter()
            .filter(|&head| self.skeleton.joints()[head].parent.is_some())
            .take(8)
            .map(|head| {
                let over = |joints: &[usize]| joints.iter().copied().find(|&joint| self.skeleton.is_under(head, joint));
                (head, [over(&necks), over(&hips)])
            })
            .min_by_key(|(_, over)| over.iter().all(Option::is_none))
    }
}

/// Takes off what a rig puts before every name, such as the character's own. The hips show what that is.
fn drop_common_prefix(readings: &mut [Reading]) {
    let before_hips = |reading: &Reading| {
        ["hips", "pelvis"].iter().find_map(|hips| reading.stem.strip_suffix(hips)).map(str::to_owned)
    };
    let Some(prefix) = readings.iter().filter_map(before_hips).min_by_key(String::len) else { return };
    for reading in readings.iter_mut().filter(|reading| reading.stem.starts_with(&prefix)) {
        reading.stem.drain(..prefix.len());
    }
}

/// None unless there is a head, and a pair of whole arms or legs.
pub(super) fn find(skeleton: &Skeleton, loads: &[f32]) -> Option<Humanoid> {
    let mut readings: Vec<Reading> = skeleton.joints().iter().map(|joint| Reading::of(&joint.name)).collect();
    drop_common_prefix(&mut readings);
    let rig = Rig { skeleton, loads, readings };
    let names: Vec<String> = skeleton.joints().iter().map(|joint| joint.name.to_lowercase()).collect();
    let convention = CONVENTIONS.iter().find(|(mark, _)| names.iter().any(|name| name.contains(mark)));
    let mut humanoid = Humanoid::empty(MapSource::Names(convention.map_or("Unity-style", |row| row.1)));

    let trunks = [rig.trunk(|bone| rig.candidates(bone)), rig.trunk(|bone| rig.rigify(bone))];
    let (head, [neck, hips]) = trunks
        .into_iter()
        .flatten()
        .min_by_key(|(head, over)| (over.iter().all(Option::is_none), loads[*head] <= 0.0))?;
    humanoid.set(Bone::Head, Some(head));
    humanoid.set(Bone::Neck, neck);
    for bone in [Bone::Jaw, Bone::LeftEye, Bone::RightEye] {
        humanoid.set(bone, rig.below(head, bone));
    }
    for side in Side::BOTH {
        if let Some(arm) = rig.limb(ARM, side) {
            humanoid.set_limb(ARM, side, arm);
            humanoid.set(Bone::LeftShoulder.on(side), rig.above(arm[0], Bone::LeftShoulder.on(side)));
        }
        if let Some(leg) = rig.limb(LEG, side) {
            humanoid.set_limb(LEG, side, leg);
            humanoid.set(Bone::LeftToes.on(side), rig.below(leg[2], Bone::LeftToes.on(side)));
        }
    }
    let pair = |bone: Bone| humanoid.joint(bone).zip(humanoid.joint(bone.opposite()));
    let limb = pair(Bone::LeftUpperLeg).or(pair(Bone::LeftUpperArm))?.0;
    humanoid.set(Bone::Hips, Some(hips.or(skeleton.fork(limb, head))?));
    Some(humanoid)
}
