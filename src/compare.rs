//! The job of `tronie compare`: two rigs, bone by bone.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use serde::Serialize;
use tronie_figure::Figure;
use tronie_report::{Problem, Result};

use crate::character::Built;
use crate::problems::Problems;
use crate::{Character, Choice, code};

/// Differences below this, in the report's unit or in degrees, are rounding.
const ROUNDING: f32 = 0.05;

/// What `tronie compare` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Their names.
    pub characters: [String; 2],
    /// Of every distance: `px` of the painting for puppets, and `mm` for figures.
    pub unit: &'static str,
    /// No bone differs.
    pub same: bool,
    /// Those that both have, in the first one's order.
    pub bones: Vec<BoneChange>,
    /// The bones that the second lacks.
    pub only_in_first: Vec<String>,
    /// The bones that the first lacks.
    pub only_in_second: Vec<String>,
}

/// How one bone differs, from the first rig to the second.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoneChange {
    /// A figure's humanoid bones go by their names in VRM.
    pub name: String,
    /// Anything here differs.
    pub changed: bool,
    /// Its parent in each.
    pub parents: [Option<String>; 2],
    /// How far its joint has moved.
    pub origin: f32,
    /// How far its tip has moved.
    pub tip: f32,
    /// How much longer it has become.
    pub length: f32,
    /// The angle between its two directions, in degrees.
    pub direction: f32,
}

struct Bone {
    name: String,
    parent: Option<String>,
    ends: [Vec3; 2],
}

/// A joint's tip is the mean of its children.
fn figure_bones(figure: &Figure) -> Vec<Bone> {
    let skeleton = &figure.base().skeleton;
    let joints = skeleton.joints();
    let mut names: Vec<_> = joints.iter().map(|joint| joint.name.clone()).collect();
    skeleton
        .humanoid()
        .into_iter()
        .flat_map(|humanoid| humanoid.bones())
        .for_each(|(bone, joint)| names[joint] = bone.name().into());
    let place_mm = |joint: usize| skeleton.position(joint) * 1e3;
    let mut children = vec![Vec::new(); joints.len()];
    (0..joints.len())
        .filter_map(|joint| Some((joints[joint].parent?, joint)))
        .for_each(|(parent, joint)| children[parent].push(place_mm(joint)));
    let bone = |(joint, children): (usize, &Vec<Vec3>)| {
        let tip =
            if children.is_empty() { place_mm(joint) } else { children.iter().sum::<Vec3>() / children.len() as f32 };
        Bone {
            name: names[joint].clone(),
            parent: joints[joint].parent.map(|parent| names[parent].clone()),
            ends: [place_mm(joint), tip],
        }
    };
    children.iter().enumerate().map(bone).collect()
}

impl Character {
    fn bones(&self) -> (Vec<Bone>, &'static str) {
        match &self.built {
            Built::Figure(figure) => (figure_bones(figure), "mm"),
            Built::Eye(_) | Built::Scene(_) => (Vec::new(), "mm"),
            Built::Puppet(puppet) => {
                let bone = |row: tronie_puppet::BoneRow| Bone {
                    ends: [row.at, row.tip].map(|end| Vec2::from(end).extend(0.0)),
                    name: row.name,
                    parent: row.parent,
                };
                (puppet.details().bones.into_iter().map(bone).collect(), "px")
            }
        }
    }

    /// How another character's bones differ from its own, at rest.
    ///
    /// # Errors
    /// If they are of different kinds.
    pub fn compare(&self, other: &Self) -> Result<Comparison> {
        if self.kind() != other.kind() {
            let found = format!("a {} beside a {}", other.kind().name(), self.kind().name());
            let fix = "to compare their faces, use `tronie sheet` with --against";
            return Err(Problem::new(code::USAGE, other.name(), found, "two characters of one kind", fix).into());
        }
        let ((first, unit), (mut second, _)) = (self.bones(), other.bones());
        let (mut bones, mut only_in_first) = (Vec::new(), Vec::new());
        for one in first {
            match second.iter().position(|other| other.name == one.name) {
                Some(index) => bones.push(change(one, second.remove(index))),
                None => only_in_first.push(one.name),
            }
        }
        Ok(Comparison {
            characters: [self, other].map(|character| character.name().to_owned()),
            unit,
            same: only_in_first.is_empty() && second.is_empty() && !bones.iter().any(|bone| bone.changed),
            bones,
            only_in_first,
            only_in_second: second.into_iter().map(|bone| bone.name).collect(),
        })
    }
}

fn change(from: Bone, to: Bone) -> BoneChange {
    let [was, is] = [&from, &to].map(|bone| bone.ends[1] - bone.ends[0]);
    let angle = was.cross(is).length().atan2(was.dot(is) + 0.0).to_degrees();
    let numbers =
        [from.ends[0].distance(to.ends[0]), from.ends[1].distance(to.ends[1]), is.length() - was.length(), angle];
    let [origin, tip, length, direction] = numbers.map(|number| (number * 100.0).round() / 100.0);
    let changed = from.parent != to.parent || numbers.iter().any(|number| number.abs() > ROUNDING);
    BoneChange { name: from.name, changed, parents: [from.parent, to.parent], origin, tip, length, direction }
}

/// Compares two characters' bones. A model may read from `allowed_folders` as well as its own.
///
/// # Errors
/// Every problem with the characters' files, or if they are of different kinds.
pub fn compare(first: impl AsRef<Path>, second: impl AsRef<Path>, allowed_folders: &[PathBuf]) -> Result<Comparison> {
    let (paths, mut problems) = ([first.as_ref(), second.as_ref()], Problems::default());
    let open = |which: usize| Character::open_allowing(paths[which], allowed_folders);
    let (first, second) = rayon::join(|| open(0), || open(1));
    let both = problems.keep(first).zip(problems.keep(second));
    let (first, second) = problems.or(both)?;
    first.compare(&second)
}
