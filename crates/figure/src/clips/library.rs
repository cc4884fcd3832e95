//! A file of clips with its rig in figure space, from which any of its clips can be lent to a figure.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::{Mat3A, Quat};
use tronie_formats::{Animation, Avatar, Channel, ClipFile, Model, Property};
use tronie_motion::{Body, Bone, Keyed, Manner, Performer, Rigging, Skeleton, Source, sample};
use tronie_report::{Problem, Result};

use crate::base::frame;
use crate::code;

/// Joints that are this near those of a file's rig are the same rig, not reshaped.
const SAME_PLACE_M: f32 = 1e-4;
/// Ten kilometres, in a file that is in millimetres.
const LARGEST_KEY: f32 = 1e7;

pub(super) struct Library {
    file: ClipFile,
    skeleton: Skeleton,
    to_figure: Mat3A,
    /// The model's own file, whose nodes are the figure's joints.
    is_own: bool,
}

/// Whether legs hang from the hips and arms leave the trunk on either side, as in any pose that a rig could rest in.
fn stands(skeleton: &Skeleton) -> bool {
    let span = |from, to| Some((skeleton.bone_position(to)? - skeleton.bone_position(from)?).normalize_or_zero());
    let holds = || {
        let (up, arms) = (span(Bone::Hips, Bone::Head)?, span(Bone::RightUpperArm, Bone::LeftUpperArm)?);
        let legs = span(Bone::LeftUpperLeg, Bone::LeftFoot)? + span(Bone::RightUpperLeg, Bone::RightFoot)?;
        Some(
            legs.dot(up) < -1.5
                && arms.dot(span(Bone::RightUpperLeg, Bone::LeftUpperLeg)?) > 0.8
                && arms.dot(up).abs() < 0.3,
        )
    };
    holds().unwrap_or(false)
}

fn rest_at_first_frame(rig: &mut Model, animation: &Animation) {
    for channel in &animation.channels {
        let (node, value) = (&mut rig.nodes[channel.node], sample(channel, f32::MIN));
        match channel.property {
            Property::Translation => node.translation = value.truncate(),
            Property::Rotation => node.rotation = Quat::from_vec4(value.normalize_or(glam::Vec4::W)),
            _ => {}
        }
    }
}

pub(super) fn not_humanoid(whose: &str, lacking: &[Bone], fix: &str) -> Problem {
    let names: Vec<_> = lacking.iter().map(|bone| bone.name()).collect();
    let found = match names.len() {
        ..=6 => format!("{whose} has no {}", names.join(", ")),
        _ => format!("{whose} is not a humanoid"),
    };
    Problem::new(code::CLIP_UNFIT, "", found, "hips, a head, and three bones in each limb", fix)
}

impl Library {
    pub fn new(mut file: ClipFile, is_own: bool) -> Self {
        if let Some(vrma) = &file.vrma {
            file.rig.avatar = Some(Avatar { bones: vrma.bones.clone(), ..Avatar::default() });
        }
        let (mut skeleton, mut to_figure) = frame::skeleton(&file.rig);
        // Some tools save a capture with every bone along one axis, so that only its frames are ever a human pose.
        if file.is_capture && !stands(&skeleton) {
            rest_at_first_frame(&mut file.rig, &file.animations[0]);
            (skeleton, to_figure) = frame::skeleton(&file.rig);
        }
        Self { file, skeleton, to_figure: to_figure.into(), is_own }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.file.animations.iter().map(|animation| animation.name.as_str())
    }

    /// The files that it read besides its own.
    pub fn files(&self) -> &[PathBuf] {
        &self.file.rig.files
    }

    /// One of its clips as a source for a figure, and its length. The model's own clips are played as they are keyed,
    /// unless it is reshaped or `plants` asks for its legs to be solved.
    pub fn lend(&self, index: usize, plants: bool, to: &Rigging) -> Result<(Source, f32)> {
        let channels = &self.file.animations[index].channels;
        let (first, last) = (|c: &Channel| c.times[0], |c: &Channel| c.times[c.times.len() - 1]);
        let start_s = if self.file.vrma.is_some() { 0.0 } else { channels.iter().map(first).fold(f32::MAX, f32::min) };
        let Some(duration_s) = channels.iter().map(|channel| (last(channel) - start_s).max(0.0)).reduce(f32::max)
        else {
            let (found, fix) = ("a clip with no keys for any node", "export it again with its bones' keys baked");
            return Err(Problem::new(code::CLIP_EMPTY, "", found, "at least one key", fix).into());
        };
        let mut values =
            channels.iter().flat_map(|channel| channel.values.iter().map(move |value| (channel.node, value)));
        if let Some((node, value)) = values.find(|(_, value)| value.abs().max_element() > LARGEST_KEY) {
            let (found, fix) = (format!("a key of {:e}", value.abs().max_element()), "export the clip again");
            let required = format!("keys within ±{LARGEST_KEY:e}");
            return Err(Problem::new(code::TOO_LARGE, format_args!("nodes[{node}]"), found, required, fix).into());
        }
        let (keyed, manner) = self.keyed(channels, start_s);
        let joints = self.joints_in(&to.skeleton);
        let is_in_place = |(_, joint): (Bone, usize)| {
            to.skeleton.position(joint).distance(self.skeleton.position(joint)) < SAME_PLACE_M
        };
        let is_same_rig =
            self.is_own && !plants && self.skeleton.humanoid().is_none_or(|map| map.bones().all(is_in_place));
        let lacking = match (Body::new(&self.skeleton, &[]), &to.body) {
            (Ok(body), Ok(_)) if !is_same_rig => {
                let bones: Vec<usize> = Bone::ALL.into_iter().filter_map(|bone| to.skeleton.bone(bone)).collect();
                let is_extra = |joint: &usize| self.is_own && !bones.iter().any(|&b| to.skeleton.is_under(b, *joint));
                let extras = keyed.linked(|node| joints[node].filter(is_extra));
                let performer = Performer { skeleton: self.skeleton.clone(), body, keyed, manner };
                return Ok((Source::Borrowed(Box::new(performer), extras), duration_s));
            }
            (Err(lacking), _) => {
                not_humanoid("the clip's rig", &lacking, "use a clip made for a humanoid, or for this rig")
            }
            (_, lacking) => {
                let fix = "use a clip made for this model's own rig; `tronie inspect` lists its bones";
                not_humanoid("the model", lacking.as_ref().err().map_or(&[], Vec::as_slice), fix)
            }
        };
        // Any other rig plays what was keyed for it: in its own file, or under its own joints' names.
        let own = keyed.linked(|node| joints[node]);
        let is_only_face = keyed.size() == 0 && (keyed.gaze.is_some() || !keyed.expressions.is_empty());
        if self.is_own || is_only_face || own.size() * 2 > keyed.size() {
            return Ok((Source::Own(own), duration_s));
        }
        Err(lacking.into())
    }

    /// For each node, the joint of a figure that it is.
    fn joints_in(&self, skeleton: &Skeleton) -> Vec<Option<usize>> {
        let count = self.skeleton.joints().len();
        if self.is_own {
            return (0..count).map(|node| Some(node).filter(|&node| node < skeleton.joints().len())).collect();
        }
        let named = skeleton.joints().iter().enumerate().filter(|(_, joint)| !joint.name.is_empty());
        let named: HashMap<&str, usize> = named.map(|(index, joint)| (joint.name.as_str(), index)).collect();
        self.skeleton.joints().iter().map(|joint| named.get(joint.name.as_str()).copied()).collect()
    }

    fn keyed(&self, channels: &[Channel], start_s: f32) -> (Keyed, Manner) {
        let new = |channels| Keyed::new(channels, &self.file.rig.nodes, &self.skeleton, self.to_figure);
        let Some(vrma) = &self.file.vrma else {
            let mut keyed = new(channels.to_vec());
            keyed.start_s = start_s;
            return (keyed, if self.file.is_capture { Manner::Captured } else { Manner::Authored });
        };
        // In VRMA only bones turn, and only the hips move.
        let keys: HashMap<_, _> = channels.iter().map(|channel| ((channel.node, channel.property), channel)).collect();
        let channel = |node: usize, property| keys.get(&(node, property)).copied().cloned();
        let travel = self.skeleton.bone(Bone::Hips).and_then(|hips| channel(hips, Property::Translation));
        let manner = Manner::Vrma(travel.is_some());
        let turns = Bone::ALL.into_iter().filter_map(|bone| channel(self.skeleton.bone(bone)?, Property::Rotation));
        let mut keyed = new(turns.chain(travel).collect());
        let weight =
            |(name, node): (&String, &usize)| Some((format!("vrm.{name}"), channel(*node, Property::Translation)?));
        keyed.expressions = vrma.expressions.iter().filter_map(weight).collect();
        keyed.gaze = vrma.look_at.and_then(|node| channel(node, Property::Rotation));
        (keyed, manner)
    }
}
