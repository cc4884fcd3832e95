//! From parts and a character file to a rig.

mod clips;
mod cloth;
mod constraints;
mod gestures;
mod idle;
mod kept;
mod limbs;
mod skeleton;
mod slots;
mod stops;
mod study;
mod wind;

use std::sync::Arc;

use glam::Vec2;
use tronie_motion::face::{Controls, parse_recipes};
use tronie_parts::Assembly;
use tronie_report::Result;

pub(crate) use idle::IDLE;
pub(crate) use kept::Kept;
pub(crate) use skeleton::{Chain, Skeleton};
pub use study::Study;
pub(crate) use wind::{Air, WIND};

use crate::face::{Face, leaves_rest};
use crate::faults::Faults;
use crate::propose::Survey;
use crate::rig::{Animation, Rig, Timeline};
use crate::turn::{Turn, USUAL_DEG, is_turned};
use crate::{Keypoints, Puppet, PuppetSpec};

/// A clip before its face is turned into keys.
pub(crate) struct Take {
    pub name: String,
    pub timelines: Vec<Timeline>,
    /// Times and controls, from time 0, or none.
    pub face: Vec<(f32, Controls)>,
}

/// What a build may take from an earlier one of the same parts.
#[derive(Clone, Copy, Default)]
struct Earlier<'a> {
    puppet: Option<&'a Puppet>,
    /// How much wind each spring bears, which is otherwise fitted afresh.
    fitted: &'a [f32],
    /// The turn to take in place of the usual one.
    modest_deg: Option<Vec2>,
}

impl Puppet {
    /// Proposes a rig for some parts, lays `spec` over it, and builds it.
    ///
    /// # Errors
    /// Every name in `spec` that means nothing, and every value that is out of its range.
    pub fn new(assembly: Assembly, keypoints: &Keypoints, spec: &PuppetSpec) -> Result<Self> {
        Self::of(Study::new(assembly, keypoints, &spec.cloth), spec)
    }

    /// The same for parts that have been studied.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn of(study: Study, spec: &PuppetSpec) -> Result<Self> {
        Self::build(Arc::new(study), spec, Earlier::default())?.with_bearable_turn()
    }

    /// The puppet of the same parts with another `spec`, whose `parts` are not read. Cuts, meshes, the face and its
    /// keys are made again only where `spec` changes them.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn rebuilt(&self, spec: &PuppetSpec) -> Result<Self> {
        self.again(spec, &[])
    }

    /// The same but for how far wind bends its hair and cloth, which is not fitted again. It is for drawing while a
    /// value is dragged.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn previewed(&self, spec: &PuppetSpec) -> Result<Self> {
        self.again(spec, &self.kept.fitted)
    }

    fn again(&self, spec: &PuppetSpec, fitted: &[f32]) -> Result<Self> {
        let Kept { study, spec: own, modest_deg, .. } = &*self.kept;
        let turns_alike = own.turn == spec.turn && own.mesh == spec.mesh;
        let earlier = Earlier { puppet: Some(self), fitted, modest_deg: modest_deg.filter(|_| turns_alike) };
        let puppet = Self::build(study.clone(), spec, earlier)?;
        if turns_alike { Ok(puppet) } else { puppet.with_bearable_turn() }
    }

    fn with_bearable_turn(self) -> Result<Self> {
        let Kept { study, spec, fitted, .. } = &*self.kept;
        match self.modest_turn(&spec.turn) {
            None => Ok(self),
            modest_deg => Self::build(study.clone(), spec, Earlier { puppet: Some(&self), fitted, modest_deg }),
        }
    }

    fn build(study: Arc<Study>, spec: &PuppetSpec, earlier: Earlier) -> Result<Self> {
        let (body, modest_deg, mut faults) = (study.body, earlier.modest_deg, Faults::default());
        let recipes = parse_recipes(&spec.expressions)?;
        let proposal = study.plan(&spec.cloth, &mut faults);
        let uncut = Skeleton::new(&proposal, spec, body.ground, study.assembly.scale, &mut faults);
        let mut skeleton = uncut.clone();
        let assembly = earlier.puppet.and_then(|of| of.cut_for(spec, &mut skeleton)).unwrap_or_else(|| {
            let mut assembly = study.assembly.clone();
            let feather = faults.number("limbs.feather", spec.limbs.feather, 0.0..=1.0);
            crate::limb::cut(&mut assembly, &mut skeleton, feather);
            Arc::new(assembly)
        });
        let parts = &assembly.parts[..];
        let twins = earlier.puppet.map_or(vec![None; parts.len()], |of| of.twins(parts));
        let twin = |part: usize| earlier.puppet.map(|of| &of.kept).zip(twins[part]);
        let masks: Vec<_> = (0..parts.len()).map(|part| twin(part).map(|(kept, twin)| &kept.masks[twin])).collect();
        let survey = Survey::knowing(&assembly, &masks);
        let stature = survey.stature();
        let same_face = earlier.puppet.and_then(|of| of.face_for(spec, parts, &twins));
        let face =
            same_face.cloned().unwrap_or_else(|| Face::find(&assembly, body.head, &spec.face, recipes, &mut faults));

        let mesh = |part: usize| twin(part).filter(|_| same_face.is_some() || !is_turned(parts, part));
        let known: Vec<_> = (0..parts.len()).map(|part| mesh(part).map(|(kept, twin)| &kept.meshes[twin])).collect();
        let (mut slots, meshes) = slots::slots(parts, &skeleton, &face, &spec.mesh, stature, &known, &mut faults);
        let is_known = |part: usize| known[part].is_some_and(|known| Arc::ptr_eq(known, &meshes[part]));
        let actor = earlier.puppet.filter(|_| (0..parts.len()).all(|part| is_known(part) || !is_turned(parts, part)));
        face.dress(parts, &mut slots, body.ground);
        let limits_deg = spec.turn.limits_or(modest_deg.unwrap_or(USUAL_DEG));
        let turn = Turn::new(&spec.turn, limits_deg, parts, &face, &mut skeleton, &mut slots, &mut faults);
        let mut rig = Rig { bones: skeleton.bones.clone(), slots, ..Rig::default() };
        let idle = idle::Idle::new(&spec.idle, &skeleton, &body, stature, &mut faults);
        let mut takes = vec![idle.take(1)];
        takes.extend(idle::blink(&face));
        // Limbs reach, the file's constraints act, feet are levelled, and cloth swings from wherever all that leaves it.
        let (reaches, mut last) = (limbs::reaches(&skeleton), limbs::levels(&skeleton, &rig.setup()));
        let swaying = Animation { timelines: takes[0].timelines.clone(), loops: true, ..Animation::default() };
        let first_spring = reaches.len() + spec.constraints.len() + last.len();
        let mut fitted = earlier.fitted.to_vec();
        let fit = |air: &Air, rig: &Rig| {
            if fitted.len() != rig.constraints.len() {
                fitted = air.fit(rig, &skeleton, &swaying);
            }
            fitted.clone()
        };
        let (springs, air) = cloth::springs(spec, first_spring, &mut rig, &skeleton, &survey, fit, &mut faults);
        last.extend(springs);

        let mut clips = gestures::clips(&skeleton);
        clips.retain(|(name, _)| !spec.clips.contains_key(name));
        clips.extend(spec.clips.clone());
        let stage =
            clips::Stage { spec, rig: &rig, skeleton: &skeleton, face: &face, turn: &turn, idle: &idle, air: &air };
        let authored = clips::takes(&stage, &clips, &mut faults);
        let clip_named = |name: &str| clips.iter().find(|(own, _)| own == name).map(|(_, clip)| clip);
        let wind = faults.number("cloth.wind", spec.cloth.wind, WIND);
        for take in authored {
            match takes.iter_mut().find(|stock| stock.name == take.name) {
                Some(stock) => *stock = take,
                None => takes.push(take),
            }
        }
        let (mut faces, mut acted) = (Vec::new(), Vec::new());
        for Take { name, mut timelines, face: keys } in takes {
            let of_face = actor.and_then(|of| of.acted_as(&keys)).unwrap_or_else(|| {
                let all = if keys.is_empty() { Vec::new() } else { face.timelines(&rig, body.ground, &keys) };
                all.into_iter().filter(|of| leaves_rest(of, &rig)).collect()
            });
            // A part that the clip shows or hides by name is not also switched by the face.
            let by_name =
                |slot: usize| timelines.iter().any(|own| matches!(own, Timeline::Shown(of, _) if *of == slot));
            let is_free = |of: &&Timeline| !matches!(of, Timeline::Shown(slot, _) if by_name(*slot));
            let free: Vec<_> = of_face.iter().filter(is_free).cloned().collect();
            timelines.extend(free);
            acted.push(of_face);
            let clip = clip_named(&name);
            let loops = name == IDLE || clip.is_some_and(|clip| clip.loops || clip.over_idle);
            let mut animation = Animation { name, timelines, loops };
            // A blink is laid over other clips, and must leave their wind alone.
            if animation.moves_bones() && clip.is_none_or(|clip| clip.wind.is_empty()) {
                air.blow(&mut animation, wind);
            }
            rig.animations.push(animation);
            faces.push(keys);
        }
        let own =
            constraints::constraints(&spec.constraints, &rig, &skeleton, &[&reaches[..], &last].concat(), &mut faults);
        rig.constraints = [reaches, own, last].concat();
        crate::check::vet(&spec.checks, &rig, &mut faults);
        faults.finish()?;

        let swings = vec![Default::default(); rig.animations.len()];
        let checks = spec.checks.clone();
        let warnings = crate::check::lints(&survey, &body, &skeleton, &face);
        let mut warnings = [assembly.warnings.clone(), warnings].concat();
        warnings.extend(modest_deg.map(Self::modest_turn_warning));
        let (spec, masks, gap) = (spec.clone(), survey.masks, Default::default());
        let kept = Arc::new(Kept { study, spec, skeleton: uncut, masks, meshes, acted, fitted, modest_deg });
        Ok(Self { rig, assembly, skeleton, body, stature, face, turn, faces, air, swings, checks, warnings, gap, kept })
    }
}
