//! Arms a base. Each weapon becomes ordinary surfaces on a joint of its own, and each clip is told what is carried.

mod borne;
mod mount;
mod rehold;
mod surfaces;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Quat};
use tronie_motion::{Body, Bone, Carried, Clip, Fitting, Grasp, Joint, Rigging, Script, SecondGrip, Side, Source};
use tronie_report::{Problem, Refusal, Result, plain_name};
use tronie_wardrobe::Outfit;
use tronie_wardrobe::gear::{GearSpec, Item, Tuning};

pub(crate) use self::borne::Borne;
use self::surfaces::Smith;
use crate::base::{Base, Surface};
use crate::carried::Row;
use crate::clips::{self, Hands};
use crate::dress::Coat;
use crate::{FigureSpec, code};

/// The height of the neck over the ankles on the adult for whom gear is written.
const ADULT_M: f32 = 1.37;
/// The ends of the names of a bow's own joints.
const STRING: &str = "_string";
const ARROW: &str = "_arrow";

/// What a figure carries.
#[derive(Clone, Default)]
pub(crate) struct Gear {
    pub things: Vec<Thing>,
    pub coats: Vec<Coat>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// The turns of the arms as it stands.
    pub stance: Vec<(usize, Quat)>,
    /// It came with the model, which is an export.
    pub is_the_models: bool,
    spec: GearSpec,
}

/// One weapon or shield on one figure.
#[derive(Clone)]
pub(crate) struct Thing {
    pub item: Item,
    /// It and all under it carry the thing, but for its scabbard.
    pub joint: usize,
    /// With those of its scabbard.
    pub surfaces: Range<usize>,
    /// Its own hand, and then the other.
    grasps: [Grasp; 2],
    hand: usize,
    /// The joint that bears its sheath, and its place there.
    sheath: (usize, Affine3A),
    /// From its joint's own space to its file's.
    axes: Affine3A,
    nock: Option<usize>,
    arrow: Option<usize>,
    /// Metres for one of its file's millimetres.
    mm: f32,
}

fn key(side: Side) -> &'static str {
    if side == Side::Left { "gear.left" } else { "gear.right" }
}

fn named<'a, T>(table: &'a BTreeMap<String, T>, clip: Option<&str>) -> Option<&'a T> {
    let clip = plain_name(clip?);
    table.iter().find(|(name, _)| plain_name(name) == clip).map(|(_, value)| value)
}

/// Arms a base, or finds the gear that it was exported with. With nothing to carry, it does nothing.
pub(crate) fn apply(base: &mut Base, spec: &FigureSpec, outfit: &Outfit, borne: &[Borne]) -> Result<Gear> {
    let mut gear = Gear { spec: spec.gear.clone(), is_the_models: !borne.is_empty(), ..Gear::default() };
    if !gear.is_the_models {
        forge(&mut gear, base, spec, outfit)?;
    } else if let Ok(body) = Body::new(&base.skeleton, &[]) {
        gear.things = borne.iter().take(2).filter_map(|borne| gear.recover(base, &body, borne)).collect();
    }
    if gear.things.is_empty() {
        return Ok(Gear::default());
    }
    gear.stance = gear.stand(clips::rigging_with(base, &gear, &base.springs)?, spec.hands);
    Ok(gear)
}

/// Builds what a file names.
fn forge(gear: &mut Gear, base: &mut Base, spec: &FigureSpec, outfit: &Outfit) -> Result<()> {
    let asked = [(Side::Right, &spec.gear.right), (Side::Left, &spec.gear.left)].into_iter();
    let asked = asked.filter_map(|(side, typed)| Some((side, typed.as_ref().filter(|t| plain_name(t) != "none")?)));
    let items = Refusal::gather(
        asked.map(|(side, typed)| Ok((side, Item::load(typed).map_err(|refusal| refusal.within(key(side)))?))),
    )?;
    if items.is_empty() {
        return Ok(());
    }
    let body = Body::new(&base.skeleton, &[]).map_err(|_| {
        let fix = "remove [gear], or use a base with a humanoid skeleton";
        Problem::new(code::GEAR_UNFIT, "gear", "a model that is not a humanoid", "hips, a head and four limbs", fix)
    })?;
    let mut smith = Smith::new(spec, outfit, items.iter().map(|(_, item)| item))?;
    for (side, item) in items {
        gear.add(base, &body, &mut smith, side, item).map_err(|refusal| refusal.within(key(side)))?;
    }
    gear.coats = smith.coats;
    base.regroup();
    Ok(())
}

impl Thing {
    fn side(&self) -> Side {
        self.grasps[0].side
    }

    /// By weapon, by character, and then by clip for each.
    fn tunings(&self, spec: &GearSpec, clip: Option<&str>) -> Vec<Tuning> {
        let own = named(&spec.clips, clip).map(|pair| pair.on(self.side()));
        let layers = [Some(&self.item.hold), named(&self.item.clips, clip), Some(spec.hold.on(self.side())), own];
        layers.into_iter().flatten().copied().collect()
    }

    fn is_drawn(&self, spec: &GearSpec, clip: Option<&str>) -> bool {
        self.tunings(spec, clip).iter().rev().find_map(|tuning| tuning.sheathed) != Some(true)
    }

    /// The joint that it goes with, and its place at rest.
    fn place(&self, spec: &GearSpec, clip: Option<&str>) -> (usize, Affine3A) {
        let tuned = self.tunings(spec, clip).iter().fold(Affine3A::IDENTITY, |all, next| next.matrix(self.mm) * all);
        let held = self.is_drawn(spec, clip).then(|| (self.hand, self.grasps[0].frame * tuned));
        let (anchor, place) = held.unwrap_or(self.sheath);
        (anchor, place * self.axes)
    }
}

impl Gear {
    fn has(&self, surface: usize) -> bool {
        self.things.iter().any(|thing| thing.surfaces.contains(&surface))
    }

    /// Takes the colours of `spec` and of an outfit.
    pub fn repaint(&mut self, base: &mut Base, spec: &FigureSpec, outfit: &Outfit) -> Result<()> {
        if self.coats.is_empty() {
            return Ok(());
        }
        let colors = surfaces::colors(spec, outfit, self.things.iter().map(|thing| &thing.item))?;
        self.coats.iter_mut().try_for_each(|coat| coat.repaint(&colors, &mut base.materials))
    }

    /// The surfaces that are not gear.
    pub fn bearer<'a>(&'a self, base: &'a Base) -> impl Iterator<Item = &'a Surface> {
        base.surfaces.iter().enumerate().filter(|(index, _)| !self.has(*index)).map(|(_, surface)| surface)
    }

    /// The materials of its things, and of any that an exported base carries.
    pub fn materials(&self, base: &Base) -> Vec<usize> {
        let is_gear = |(index, surface): &(usize, &Surface)| {
            self.has(*index) || Row::of(&base.materials[surface.material]).is_some_and(|row| row.is_gear)
        };
        base.surfaces.iter().enumerate().filter(is_gear).map(|(_, surface)| surface.material).collect()
    }

    /// A thing that has no joints yet.
    fn thing(&self, base: &Base, body: &Body, side: Side, item: Item, surfaces: Range<usize>) -> Thing {
        let skeleton = &base.skeleton;
        let bone = |bone: Bone| skeleton.bone(bone).expect("a body has this bone");
        let neck = skeleton.position(skeleton.bone(Bone::Neck).unwrap_or(bone(Bone::Head)));
        let wearer_mm = (neck.y - skeleton.position(bone(Bone::LeftFoot)).y).abs().max(1e-3) / ADULT_M * 1e-3;
        let mm = wearer_mm * self.spec.size.on(side).0;
        let first_gear = self.things.first().map_or(&surfaces, |thing| &thing.surfaces).start;
        Thing {
            joint: 0,
            surfaces,
            grasps: [side, side.other()].map(|side| body.grasp(side, item.grip_mm * mm)),
            hand: bone(Bone::LeftHand.on(side)),
            sheath: mount::sheath(base, first_gear, &item, side, mm),
            axes: Affine3A::IDENTITY,
            nock: None,
            arrow: None,
            mm,
            item,
        }
    }

    fn add(&mut self, base: &mut Base, body: &Body, smith: &mut Smith, side: Side, item: Item) -> Result<()> {
        let mut thing = self.thing(base, body, side, item, base.surfaces.len()..base.surfaces.len());
        let (spec, mm) = (&self.spec, thing.mm);
        let clips = spec.clips.keys().chain(thing.item.clips.keys()).map(|clip| Some(clip.as_str()));
        let is_ever_sheathed = clips.chain([None]).any(|clip| !thing.is_drawn(spec, clip));
        let ((parent, rest), item) = (thing.place(spec, None), &thing.item);
        let name = format!("{}_{}", item.name, if side == Side::Left { "l" } else { "r" });
        let joint = base.skeleton.add_joint(Joint { name: name.clone(), parent: Some(parent), rest });

        smith.parts(base, &name, &item.parts, mm, (joint, rest))?;
        if let Some(model) = &item.model {
            self.files.extend(surfaces::model(base, &name, model, mm, (joint, rest))?);
        }
        if !item.string.is_empty() {
            let (name, first) = (format!("{name}{STRING}"), base.vertices.positions.len());
            smith.parts(base, &name, &item.string, mm, (joint, rest))?;
            thing.nock = Some(surfaces::nock(base, name, first, (joint, rest)));
        }
        if let Some(nock) = thing.nock.filter(|_| !item.arrow.is_empty()) {
            let (name, first) = (format!("{name}{ARROW}"), base.vertices.positions.len());
            smith.parts(base, &name, &item.arrow, mm, (joint, rest))?;
            thing.arrow = Some(surfaces::arrow(base, name, first, nock));
        }
        if is_ever_sheathed {
            smith.parts(base, &format!("{name}_scabbard"), &item.scabbard, mm, thing.sheath)?;
        }
        self.files.extend_from_slice(&item.files);
        (thing.joint, thing.surfaces.end) = (joint, base.surfaces.len());
        self.things.push(thing);
        Ok(())
    }

    fn drawn(&self, clip: Option<&str>) -> Vec<&Thing> {
        self.things.iter().filter(|thing| thing.is_drawn(&self.spec, clip)).collect()
    }

    /// Lays the moves of what is held over a stock clip, whose name is `stock`, and which is played as `clip`.
    pub fn adapt(&self, script: &mut Script, stock: Option<&str>, clip: Option<&str>) {
        let drawn = self.drawn(clip);
        for thing in &drawn {
            if let Some(moves) = thing.item.moves(stock, thing.side()) {
                script.lay_over(
                    moves,
                    thing.side() != thing.item.hand,
                    (drawn.len() > 1).then(|| thing.side().other()),
                );
            }
        }
    }

    /// What is carried through a clip, or with None in the stance.
    pub fn carried(&self, clip: Option<&str>) -> Vec<Carried> {
        let has_free_hand = self.drawn(clip).len() == 1;
        let carry = |thing: &Thing| {
            let ((anchor, place), is_drawn) = (thing.place(&self.spec, clip), thing.is_drawn(&self.spec, clip));
            let two_handed = thing.tunings(&self.spec, clip).iter().rev().find_map(|tuning| tuning.two_handed);
            let free = (is_drawn && has_free_hand).then(|| thing.grasps[1].clone());
            let grip = thing.item.second_mm.filter(|_| two_handed != Some(false)).zip(free.clone());
            let always = two_handed == Some(true);
            Carried {
                joint: thing.joint,
                anchor,
                place,
                grasp: is_drawn.then(|| thing.grasps[0].clone()),
                second: grip.map(|(along_mm, grasp)| SecondGrip { grasp, along_m: along_mm * thing.mm, always }),
                string: thing.nock.zip(free),
                arrow: thing.arrow,
            }
        };
        self.things.iter().map(carry).collect()
    }

    /// The names under `[gear.clips]`.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.spec.clips.keys().map(String::as_str)
    }

    /// Only arms that hold something leave the plain stance, so the rest is where it would be with empty hands.
    fn stand(&self, rigging: Arc<Rigging>, hands: Hands) -> Vec<(usize, Quat)> {
        let mut script = Script::parse("key 0 stand").expect("a stock pose can be read");
        self.adapt(&mut script, None, None);
        let fitting = Fitting { hands: [hands.left, hands.right], ..Fitting::default() };
        let clip = Clip::new(rigging, Source::Script(Arc::new(script)), 0.0, &fitting).carrying(self.carried(None));
        let (pose, skeleton) = (clip.pose(0.0), &clip.rigging().skeleton);
        let root =
            |side: Side| [Bone::LeftShoulder, Bone::LeftUpperArm].into_iter().find_map(|b| skeleton.bone(b.on(side)));
        let joints = clip.grasps(0.0).filter_map(|(_, grasp)| root(grasp.side)).flat_map(|root| skeleton.subtree(root));
        joints.map(|&joint| (joint, Quat::from_mat3a(&pose.movement(joint).turn).normalize())).collect()
    }
}
