//! The proposed bones with the file's laid over them, as a tree.

use glam::{Affine2, Vec2};
use tronie_report::Problem;

use super::limbs::goal_name;
use crate::faults::{Faults, position};
use crate::limb::Cut;
use crate::mesh::Joint;
use crate::rig::{Bone, Local};
use crate::spec::{ChainKind, ChainSpec, SpringSpec};
use crate::{Basis, Plan, PlannedBone, PlannedChain, PuppetSpec, to_rig};

const MOST_LINKS: usize = 32;
const MOST_BONES: usize = 1024;
/// Bones that one part may be bound to.
const MOST_BOUND: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub name: String,
    pub links: Vec<usize>,
    pub sway_deg: f32,
    pub kind: ChainKind,
    /// The links of other chains that it hangs from, as a fork does.
    pub depth: usize,
    /// As far as the file gives them.
    pub range_deg: Vec<[f32; 2]>,
    pub spring: SpringSpec,
    /// Whether some part rides its last link alone, as what a hand holds does.
    pub is_laden: bool,
}

/// What is known of the bones besides what a rig holds.
#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    pub bones: Vec<Bone>,
    /// On the canvas.
    pub joints: Vec<Joint>,
    pub bases: Vec<Basis>,
    pub chains: Vec<Chain>,
    /// The bones that move each part.
    pub bound: Vec<Vec<usize>>,
    /// For each part, the one that it was cut from, which may be itself.
    pub wholes: Vec<usize>,
    pub cuts: Vec<Cut>,
    /// Bindings of parts that are not there.
    pub strays: Vec<Problem>,
    /// Where the rig's origin is on the canvas.
    pub ground: Vec2,
    /// Rig pixels to one of the file's.
    pub scale: f32,
}

fn link_name(chain: &str, link: usize) -> String {
    format!("{chain}_{}", link + 1)
}

/// The entry of that name, which is made if there is none.
fn entry<'a, T>(list: &'a mut Vec<T>, name: &str, name_of: fn(&T) -> &str, new: impl FnOnce() -> T) -> &'a mut T {
    let index = position(name, list.iter().map(name_of)).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    });
    &mut list[index]
}

fn lay_bones(bones: &mut Vec<PlannedBone>, spec: &PuppetSpec, faults: &mut Faults) {
    for (name, own) in &spec.bones {
        let key = format!("bones.{name}");
        let [at, tip] = [own.at, own.tip].map(|point| point.map(|point| faults.point(&key, point)));
        let known: Vec<_> = bones.iter().map(|bone| bone.name.clone()).collect();
        let new = || {
            if at.is_none() {
                faults.find(
                    &key,
                    name,
                    "a proposed bone, or else a new one with `at`",
                    known.iter().map(String::as_str),
                );
            }
            let ends = [at.unwrap_or_default(); 2];
            PlannedBone { name: name.clone(), parent: "root".into(), ends, takes_from: None, basis: Basis::Authored }
        };
        let bone = entry(bones, name, |bone| &bone.name, new);
        let laid = PlannedBone {
            parent: own.parent.clone().unwrap_or(bone.parent.clone()),
            ends: [at.unwrap_or(bone.ends[0]), tip.unwrap_or(bone.ends[1])],
            takes_from: own.takes_from.clone().or(bone.takes_from.clone()),
            ..bone.clone()
        };
        if laid != *bone {
            *bone = PlannedBone { basis: Basis::Authored, ..laid };
        }
    }
}

fn lay_chains(chains: &mut Vec<PlannedChain>, spec: &PuppetSpec, faults: &mut Faults) {
    for (name, own) in &spec.chains {
        let key = format!("chains.{name}");
        let new = || PlannedChain {
            name: name.clone(),
            parent: "root".into(),
            kind: ChainKind::Keyed,
            points: vec![],
            sway_deg: 1.0,
            basis: Basis::Authored,
        };
        let chain = entry(chains, name, |chain| &chain.name, new);
        let points = own.points.as_ref().map(|points| points.iter().map(|point| faults.point(&key, *point)).collect());
        if let Some(points) = points.filter(|points| *points != chain.points) {
            (chain.points, chain.basis) = (points, Basis::Authored);
        }
        chain.parent = own.parent.clone().unwrap_or(chain.parent.clone());
        chain.sway_deg =
            own.sway.map_or(chain.sway_deg, |sway| faults.number(&format!("{key}.sway"), sway, -30.0..=30.0));
        if !(2..=MOST_LINKS + 1).contains(&chain.points.len()) || chain.points.windows(2).any(|link| link[0] == link[1])
        {
            let required = format!("from 2 to {} points, each apart from the last", MOST_LINKS + 1);
            faults.value(
                &key,
                format!("{} points", chain.points.len()),
                required,
                "give its joints and its tip in `points`",
            );
            chain.points = vec![Vec2::ZERO, Vec2::Y];
        }
        chain.kind = own.kind.unwrap_or(chain.kind);
        vet_limb(&key, chain, own, faults);
    }
    chains
        .iter_mut()
        .filter(|chain| chain.kind.is_limb() && !spec.limbs.cut)
        .for_each(|limb| limb.kind = ChainKind::Keyed);
}

fn vet_limb(key: &str, chain: &mut PlannedChain, own: &ChainSpec, faults: &mut Faults) {
    let links = chain.points.len() - 1;
    if chain.kind.is_limb() && !(2..=3).contains(&links) {
        let fix = "give two or three joints and a tip, or `kind = \"keyed\"`";
        faults.value(key, format!("a limb of {} points", links + 1), "3 or 4 points", fix);
        chain.kind = ChainKind::Keyed;
    }
    let is_range = |[least, most]: &[f32; 2]| (-180.0..=0.0).contains(least) && (0.0..=180.0).contains(most);
    if own.range.len() > if chain.kind.is_limb() { links } else { 0 } || !own.range.iter().all(is_range) {
        let required = "for each joint of a limb, a least from -180 to 0 and a most from 0 to 180";
        faults.value(&format!("{key}.range"), format!("{:?}", own.range), required, "change it");
    }
}

/// A bone on the ground at each wrist and ankle, for IK to reach.
fn goals(chains: &[PlannedChain]) -> impl Iterator<Item = PlannedBone> {
    chains.iter().filter(|chain| chain.kind.is_limb()).map(|limb| PlannedBone {
        name: goal_name(&limb.name),
        parent: "root".into(),
        ends: [limb.points[2]; 2],
        takes_from: None,
        basis: limb.basis,
    })
}

/// Every bone and link, each with the key that gives it and whether it starts a chain.
fn flatten(plan: &Plan) -> Vec<(PlannedBone, String, bool)> {
    let mut all: Vec<_> = plan.bones.iter().map(|bone| (bone.clone(), format!("bones.{}", bone.name), false)).collect();
    for PlannedChain { name, parent, points, basis, .. } in &plan.chains {
        all.extend(points.windows(2).enumerate().map(|(link, ends)| {
            let parent = link.checked_sub(1).map_or(parent.clone(), |before| link_name(name, before));
            let bone = PlannedBone {
                name: link_name(name, link),
                parent,
                ends: [ends[0], ends[1]],
                takes_from: None,
                basis: *basis,
            };
            (bone, format!("chains.{name}"), link == 0)
        }));
    }
    all
}

impl Skeleton {
    pub fn new(proposal: &Plan, spec: &PuppetSpec, ground: Vec2, scale: f32, faults: &mut Faults) -> Self {
        let mut plan = proposal.clone();
        lay_chains(&mut plan.chains, spec, faults);
        plan.bones.extend(goals(&plan.chains));
        lay_bones(&mut plan.bones, spec, faults);
        let mut strays = Vec::new();
        for (part, bones) in &spec.bind {
            // Parts come and go as the layers and their edits change, which must not stop the puppet from being drawn.
            let mut stray = Faults::default();
            if let Some(index) = stray.find("bind", part, "a part", plan.binds.iter().map(|(name, _)| name.as_str())) {
                plan.binds[index].1.clone_from(bones);
            }
            strays.extend(stray.finish().err().into_iter().flat_map(|refusal| refusal.problems));
        }
        let root = Bone { name: "root".into(), parent: None, length: 0.0, setup: Local::at(Vec2::ZERO, 0.0) };
        let joints = vec![Joint { parent: None, segment: [ground; 2], hangs: false, kind: ChainKind::Keyed }];
        let mut skeleton = Self {
            bones: vec![root],
            joints,
            bases: vec![Basis::Art],
            chains: vec![],
            bound: vec![],
            wholes: (0..plan.binds.len()).collect(),
            cuts: vec![],
            strays,
            ground,
            scale,
        };
        skeleton.grow(flatten(&plan), faults);
        for PlannedChain { name, points, sway_deg, kind, .. } in plan.chains {
            let links: Vec<_> =
                (1..points.len()).filter_map(|link| skeleton.named(&link_name(&name, link - 1))).collect();
            let kind = if links.len() + 1 == points.len() { kind } else { ChainKind::Keyed };
            links.iter().for_each(|link| skeleton.joints[*link].kind = kind);
            let own = spec.chains.iter().find(|(typed, _)| position(typed, [name.as_str()].into_iter()).is_some());
            let (range_deg, spring) = own.map(|(_, own)| (own.range.clone(), own.spring)).unwrap_or_default();
            if skeleton.named(&name).is_some() {
                faults.name(&format!("chains.{name}"), "the name of a bone", "a name of its own", "rename one");
            }
            skeleton.chains.push(Chain { name, links, sway_deg, kind, depth: 0, range_deg, spring, is_laden: false });
        }
        skeleton.chains.retain(|chain| !chain.links.is_empty());
        skeleton.find_forks();
        skeleton.bound = plan.binds.iter().map(|(part, names)| skeleton.bones_named(part, names, faults)).collect();
        for chain in &mut skeleton.chains {
            chain.is_laden = skeleton.bound.iter().any(|bones| bones[..] == chain.links[chain.links.len() - 1..]);
        }
        skeleton.vet_caps(spec, faults);
        skeleton
    }

    fn vet_caps(&self, spec: &PuppetSpec, faults: &mut Faults) {
        let joints = self.limbs().flat_map(|limb| &limb.links[1..]).map(|&link| self.bones[link].name.as_str());
        let joints: Vec<_> = joints.collect();
        for name in spec.parts.caps.keys().filter(|_| spec.limbs.cut) {
            faults.find("parts.caps", name, "a bone at whose joint a limb is cut", joints.iter().copied());
        }
    }

    /// A chain that starts at the tip of a link shares the art there with the next link, as its sister.
    fn find_forks(&mut self) {
        let links: Vec<_> = self.chains.iter().flat_map(|chain| chain.links.clone()).collect();
        for chain in &mut self.chains {
            let first = chain.links[0];
            let above = std::iter::successors(self.bones[first].parent, |bone| self.bones[*bone].parent);
            let start = self.joints[first].segment[0];
            let forks =
                self.bones[first].parent.is_some_and(|trunk| self.joints[trunk].segment[1].distance(start) < 2.0);
            chain.depth = above.take_while(|bone| forks && links.contains(bone)).count();
            self.joints[first].hangs &= chain.depth == 0;
        }
    }

    /// The arms and legs that are cut at their joints.
    pub fn limbs(&self) -> impl Iterator<Item = &Chain> {
        self.chains.iter().filter(|chain| chain.kind.is_limb())
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.bones.iter().map(|bone| bone.name.as_str())
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        position(name, self.names())
    }

    /// Adds bones as their parents come to be there.
    fn grow(&mut self, mut waiting: Vec<(PlannedBone, String, bool)>, faults: &mut Faults) {
        if waiting.len() > MOST_BONES {
            faults.value(
                "chains",
                format!("{} bones", waiting.len()),
                format!("at most {MOST_BONES}"),
                "use fewer links",
            );
            waiting.truncate(MOST_BONES);
        }
        let names: Vec<_> =
            ["root".to_owned()].into_iter().chain(waiting.iter().map(|(bone, ..)| bone.name.clone())).collect();
        let mut needs = Vec::new();
        for (index, (bone, key, _)) in waiting.iter().enumerate() {
            if names[..=index].contains(&bone.name) || bone.name.trim().is_empty() {
                faults.name(key, format!("a second bone called `{}`", bone.name), "a name of its own", "rename it");
            }
            let mut find = |name| faults.find(key, name, "a bone", names.iter().map(String::as_str)).unwrap_or(0);
            let parent = find(&bone.parent);
            needs.push([parent, bone.takes_from.as_deref().map_or(parent, find)]);
        }
        let (mut placed, mut worlds) = (vec![None; names.len()], vec![Affine2::IDENTITY]);
        placed[0] = Some(0);
        while let Some(next) =
            (0..waiting.len()).find(|i| placed[i + 1].is_none() && needs[*i].iter().all(|n| placed[*n].is_some()))
        {
            let ((bone, _, hangs), [parent, takes_from]) = (&waiting[next], needs[next].map(|need| placed[need]));
            let segment = bone.ends.map(|end| end * self.scale);
            let [joint, tip] = segment.map(|end| to_rig(end, self.ground));
            let world = Affine2::from_angle_translation((tip - joint).to_angle(), joint);
            let local = Local::of(worlds[parent.unwrap_or(0)].inverse() * world);
            placed[next + 1] = Some(self.bones.len());
            worlds.push(world);
            let setup = Local::at(local.translation, local.rotation_deg);
            self.bones.push(Bone { name: bone.name.clone(), parent, length: joint.distance(tip), setup });
            let hangs = *hangs || bone.takes_from.is_some();
            self.joints.push(Joint { parent: takes_from, segment, hangs, kind: ChainKind::Keyed });
            self.bases.push(bone.basis);
        }
        if let Some(stuck) = placed.iter().position(Option::is_none) {
            let ring = std::iter::successors(Some(stuck), |bone| {
                needs[bone - 1].into_iter().find(|need| placed[*need].is_none())
            });
            let (bone, key, _) = &waiting[ring.take(names.len()).last().unwrap_or(stuck) - 1];
            faults.name(
                key,
                format!("`{}`, which hangs from itself", bone.name),
                "parents that lead to `root`",
                "change a `parent`",
            );
        }
    }

    fn bones_named(&self, part: &str, names: &[String], faults: &mut Faults) -> Vec<usize> {
        let key = format!("bind.{part}");
        let known = self.names().chain(self.chains.iter().map(|chain| chain.name.as_str()));
        let found = names.iter().filter_map(|name| faults.find(&key, name, "a bone or a chain", known.clone()));
        let links = |index: usize| {
            index.checked_sub(self.bones.len()).map_or(vec![index], |chain| self.chains[chain].links.clone())
        };
        let mut bones: Vec<_> = found.flat_map(links).collect();
        bones.sort_unstable();
        bones.dedup();
        if names.is_empty() || bones.len() > MOST_BOUND {
            let required = format!("from 1 to {MOST_BOUND} bones");
            faults.value(&key, format!("{} bones", bones.len()), required, "bind it to `root` to keep it still");
            bones.clear();
        }
        if bones.is_empty() { vec![0] } else { bones }
    }

    /// A point of the file, in the rig's space.
    pub fn to_rig(&self, point: Vec2) -> Vec2 {
        to_rig(point * self.scale, self.ground)
    }
}
