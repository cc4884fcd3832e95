//! A rig proposed from the parts alone. Roles decide, never names, and every distance is a share of the figure.

mod body;
mod dress;
mod hair;
mod limbs;
mod survey;
mod trees;

use glam::Vec2;
use serde::Serialize;
use tronie_parts::{Joints, Role, Side};

pub(crate) use body::{Body, Head};
pub(crate) use survey::{Cloud, FEET, Survey, bounds_of, feet};

use crate::faults::Faults;
use crate::spec::{ChainKind, ClothSpec};

/// What placed a bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// A joint in the keypoints.
    Keypoint,
    /// The shape of the art that it moves.
    Art,
    /// A proportion of the art near it.
    Ratio,
    /// A proportion of the whole figure, for want of anything better.
    Guess,
    /// The artist's `$pivot` layer.
    Marker,
    /// The character file.
    Authored,
}

impl Basis {
    /// The same in a few words.
    pub fn about(self) -> &'static str {
        match self {
            Self::Keypoint => "a keypoint",
            Self::Art => "on its art",
            Self::Ratio => "by proportion",
            Self::Guess => "a guess",
            Self::Marker => "the artist's pivot",
            Self::Authored => "authored",
        }
    }
}

/// Bones, chains and bindings by name, as a character file has them.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Without `root`, which is on the ground under the feet.
    pub bones: Vec<PlannedBone>,
    /// Each becomes a bone for each of its links.
    pub chains: Vec<PlannedChain>,
    /// For each part in order, its name, and the bones and chains that move it.
    pub binds: Vec<(String, Vec<String>)>,
}

/// One bone, in the painting's pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedBone {
    /// Unique among bones, chains and links.
    pub name: String,
    /// The bone that carries it.
    pub parent: String,
    /// Its joint and its tip.
    pub ends: [Vec2; 2],
    /// The bone from which it takes over art, where that is not its parent.
    pub takes_from: Option<String>,
    /// What placed it.
    pub basis: Basis,
}

/// One chain, in the painting's pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedChain {
    /// Unique among bones, chains and links.
    pub name: String,
    /// The bone that it hangs from.
    pub parent: String,
    /// What it is.
    pub kind: ChainKind,
    /// Its joints, and then its tip.
    pub points: Vec<Vec2>,
    /// How far its first link swings in the idle.
    pub sway_deg: f32,
    /// What placed it.
    pub basis: Basis,
}

/// A plan in the making, in rig pixels.
struct Draft<'a> {
    survey: &'a Survey<'a>,
    body: &'a Body,
    joints: &'a Joints,
    cloth: &'a ClothSpec,
    faults: &'a mut Faults,
    plan: Plan,
}

fn sided(stem: &str, side: Side) -> String {
    format!("{stem}_{}", if side == Side::Left { 'l' } else { 'r' })
}

/// The way along X that leads out to a side.
fn toward(side: Side) -> f32 {
    if side == Side::Left { 1.0 } else { -1.0 }
}

impl Draft<'_> {
    /// A link that is shorter than this cannot swing.
    fn shortest_px(&self) -> f32 {
        (self.survey.stature() * 0.006).max(3.0)
    }

    fn free_name(&self, stem: &str) -> String {
        let Plan { bones, chains, .. } = &self.plan;
        let taken = |name: &str| {
            name == "root" || bones.iter().any(|b| b.name == name) || chains.iter().any(|c| c.name == name)
        };
        let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|count| format!("{stem}{count}")));
        names.find(|name| !taken(name)).expect("there are endless names")
    }

    fn bone(&mut self, stem: &str, parent: &str, ends: [Vec2; 2], basis: Basis) -> String {
        let name = self.free_name(stem);
        self.plan.bones.push(PlannedBone { name: name.clone(), parent: parent.into(), ends, takes_from: None, basis });
        name
    }

    /// A bone that stays on the ground, and takes over art from one that moves.
    fn anchor(&mut self, stem: &str, takes_from: &str, ends: [Vec2; 2]) -> String {
        let name = self.bone(stem, "root", ends, Basis::Ratio);
        self.plan.bones.last_mut().expect("it was just added").takes_from = Some(takes_from.into());
        name
    }

    /// Adds a chain, unless it has a link too short to swing.
    fn chain(&mut self, stem: &str, parent: &str, kind: ChainKind, points: Vec<Vec2>, sway_deg: f32) -> Option<String> {
        if points.len() < 2 || points.windows(2).any(|link| link[0].distance(link[1]) < self.shortest_px()) {
            return None;
        }
        let name = self.free_name(stem);
        self.plan.chains.push(PlannedChain {
            name: name.clone(),
            parent: parent.into(),
            kind,
            points,
            sway_deg,
            basis: Basis::Art,
        });
        Some(name)
    }

    fn bind(&mut self, parts: &[usize], bones: &[&str], chains: &[String]) {
        let names: Vec<_> = bones.iter().map(|bone| (*bone).to_owned()).chain(chains.iter().cloned()).collect();
        parts.iter().for_each(|part| self.plan.binds[*part].1.clone_from(&names));
    }

    /// Links down a skirt or long hair.
    fn links(&self) -> usize {
        self.cloth.links.clamp(2, 6)
    }

    /// The parts of these roles, drawn at rest or not.
    fn all(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.survey.parts.len()).filter(|part| roles.contains(&self.survey.parts[*part].role)).collect()
    }

    fn spine(&mut self) {
        let Body { head, skull, neck, hip, .. } = *self.body;
        let chest_basis = if hip.1 == Basis::Guess { Basis::Guess } else { Basis::Ratio };
        self.bone("hip", "root", [hip.0, self.body.chest()], hip.1);
        self.bone("chest", "hip", [self.body.chest(), neck.0], chest_basis);
        self.bone("neck", "chest", [neck.0, skull.0], neck.1);
        self.bone(
            "head",
            "neck",
            [skull.0, head.at(0.5, 0.0)],
            if head.basis == Basis::Guess { Basis::Guess } else { skull.1 },
        );
        self.bind(&self.all(&[Role::Neck]), &["chest", "neck", "head"], &[]);
        self.bind(&self.all(&[Role::Topwear, Role::Neckwear]), &["hip", "chest"], &[]);
        let of_head: Vec<_> = Role::ALL.iter().copied().filter(|role| role.is_of_head()).collect();
        self.bind(&self.all(&of_head), &["head"], &[]);
    }

    /// A handle for each eye and brow and for the mouth, along the line of the eyes.
    fn features(&mut self) {
        let (survey, head) = (self.survey, self.body.head);
        let of_eye: Vec<_> = Role::ALL.iter().copied().filter(|role| role.is_of_eye()).collect();
        let mut groups = vec![("mouth".to_owned(), self.all(&[Role::Mouth, Role::MouthOpen]))];
        for (stem, roles) in [("eye", &of_eye[..]), ("brow", &[Role::Eyebrow])] {
            for side in [Side::Right, Side::Left] {
                let on_side = self.all(roles).into_iter().filter(|part| survey.parts[*part].side == Some(side));
                groups.push((sided(stem, side), on_side.collect()));
            }
        }
        for (stem, parts) in groups {
            if let Some(own) = survey.cloud_of(&parts).map(|point| head.to_own(point)).bounds() {
                let ends =
                    [0.0, own.size().x.max(8.0) / 2.0].map(|along| head.to_canvas(own.centre() + Vec2::X * along));
                let name = self.bone(&stem, "head", ends, Basis::Art);
                self.bind(&parts, &[&name], &[]);
            }
        }
    }

    /// The bone of the spine that is level with a part.
    fn level_with(&self, cloud: &Cloud) -> &'static str {
        match cloud.centroid().map_or(f32::MAX, |middle| middle.y) {
            y if y < self.body.neck.0.y => "head",
            y if y < self.body.hip.0.lerp(self.body.neck.0, 0.25).y => "chest",
            _ => "root",
        }
    }

    /// Pieces, clipped layers and unknown layers move as what carries them does.
    fn riders(&mut self) {
        let parts = self.survey.parts;
        let carrier = |part: &usize| {
            let part = &parts[*part];
            part.piece_of.or(part.clip).or(part.rides.filter(|_| part.role == Role::Unknown))
        };
        let line_of = |part: usize| std::iter::successors(Some(part), carrier).take(parts.len()).collect::<Vec<_>>();
        let mut order: Vec<_> = (0..parts.len()).collect();
        order.sort_by_cached_key(|part| line_of(*part).len());
        for part in order {
            let cloud = self.survey.cloud_of(&[part]);
            if let Some(carried) = carrier(&part).map(|by| self.plan.binds[by].1.clone()).filter(|by| !by.is_empty()) {
                self.plan.binds[part].1 = carried;
            } else if self.plan.binds[part].1.is_empty() {
                self.bind(&[part], &[self.level_with(&cloud)], &[]);
            }
            if let (Some(pivot), Role::Unknown, Some(middle)) = (parts[part].pivot, parts[part].role, cloud.centroid())
            {
                let (pivot, bound) = (Vec2::from(pivot), &self.plan.binds[part].1);
                let parent = if let [only] = &bound[..] { only.clone() } else { self.level_with(&cloud).to_owned() };
                let tip = if middle.distance(pivot) < 4.0 { pivot - Vec2::Y * 8.0 } else { middle };
                let name = self.bone(&parts[part].name, &parent, [pivot, tip], Basis::Marker);
                self.bind(&[part], &[&name], &[]);
            }
        }
    }
}

/// The plan, in the painting's pixels, of which one is `scale` rig pixels.
pub(crate) fn propose(
    survey: &Survey,
    body: &Body,
    joints: &Joints,
    cloth: &ClothSpec,
    scale: f32,
    faults: &mut Faults,
) -> Plan {
    let binds = survey.parts.iter().map(|part| (part.name.clone(), Vec::new())).collect();
    let mut draft = Draft { survey, body, joints, cloth, faults, plan: Plan { binds, ..Plan::default() } };
    draft.spine();
    draft.features();
    draft.back_hair();
    draft.front_hair();
    draft.pendants();
    draft.dress();
    draft.trimmings();
    draft.riders();
    // Whole pixels are what the file holds, so a rigged folder and its bare layers give one puppet.
    let Plan { bones, chains, .. } = &mut draft.plan;
    let points = bones.iter_mut().flat_map(|bone| &mut bone.ends).chain(chains.iter_mut().flat_map(|c| &mut c.points));
    points.for_each(|point| *point = (*point / scale).round());
    draft.plan
}
