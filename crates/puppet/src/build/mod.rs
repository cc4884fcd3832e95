//! From parts and a character file to a rig.

mod clips;
mod cloth;
mod constraints;
mod faults;
mod gestures;
mod idle;
mod limbs;
mod skeleton;
mod slots;
mod stops;
mod wind;

use tronie_motion::face::{Controls, parse_recipes};
use tronie_parts::Assembly;
use tronie_report::{Problem, Result};

pub(crate) use faults::{Faults, position};
pub(crate) use idle::IDLE;
pub(crate) use skeleton::{Chain, Skeleton};
pub(crate) use wind::{Air, WIND};

use crate::face::{Face, add_placeholders, leaves_rest, separate_brows};
use crate::propose::{Body, Survey, propose};
use crate::rig::{Animation, Rig, Timeline};
use crate::spec::ClothSpec;
use crate::turn::{Turn, back_the_face};
use crate::{Keypoints, Plan, Puppet, PuppetSpec};

/// A clip before its face is turned into keys.
pub(crate) struct Take {
    pub name: String,
    pub timelines: Vec<Timeline>,
    /// Times and controls, from time 0, or none.
    pub face: Vec<(f32, Controls)>,
}

/// Where the body is, and what the parts propose.
fn study(assembly: &Assembly, keypoints: &Keypoints, cloth: &ClothSpec, faults: &mut Faults) -> (Body, Plan) {
    let (survey, keypoints) = (Survey::new(assembly), keypoints.scaled(assembly.scale));
    let body = Body::find(&survey, &keypoints);
    let joints = assembly.joints(|side, joint| keypoints.joint(side, joint));
    let counts = [
        ("links", Some(cloth.links), 2..=6),
        ("skirt_trees", cloth.skirt_trees, 1..=15),
        ("hair_trees", cloth.hair_trees, 1..=4),
    ];
    for (key, count, range) in counts {
        if let Some(count) = count.filter(|count| !range.contains(count)) {
            faults.value(
                &format!("cloth.{key}"),
                count,
                format!("from {} to {}", range.start(), range.end()),
                "change it",
            );
        }
    }
    (body, propose(&survey, &body, &joints, cloth, assembly.scale, faults))
}

impl Puppet {
    /// The rig that some parts propose. Brows that are painted into a lash layer become parts of their own.
    pub fn propose(assembly: &mut Assembly, keypoints: &Keypoints, cloth: &ClothSpec) -> Plan {
        separate_brows(&mut assembly.parts);
        back_the_face(&mut assembly.parts);
        study(assembly, keypoints, cloth, &mut Faults::default()).1
    }

    /// Proposes a rig for some parts, lays `spec` over it, and builds it.
    ///
    /// # Errors
    /// Every name in `spec` that means nothing, and every value that is out of its range.
    pub fn new(assembly: Assembly, keypoints: &Keypoints, spec: &PuppetSpec) -> Result<Self> {
        let Some(turn) = spec.turn.modest() else { return Self::build(assembly, keypoints, spec) };
        let full = Self::build(assembly.clone(), keypoints, spec)?;
        if !full.turn_leaves_a_gap() {
            return Ok(full);
        }
        let (found, required) = ("layers that leave a gap in a whole turn of the head", "art behind all that slides");
        let fix =
            format!("it turns by {}° and {}° instead; paint on behind the hair for more", turn.yaw.0, turn.pitch.0);
        let mut modest = Self::build(assembly, keypoints, &PuppetSpec { turn, ..spec.clone() })?;
        modest.warnings.push(Problem::new(crate::code::NOT_CARRIED, "turn", found, required, fix));
        Ok(if modest.turn_leaves_a_gap() { full } else { modest })
    }

    fn build(mut assembly: Assembly, keypoints: &Keypoints, spec: &PuppetSpec) -> Result<Self> {
        separate_brows(&mut assembly.parts);
        back_the_face(&mut assembly.parts);
        add_placeholders(&mut assembly.parts);
        let mut faults = Faults::default();
        let recipes = parse_recipes(&spec.expressions)?;
        let (body, proposal) = study(&assembly, keypoints, &spec.cloth, &mut faults);
        let mut skeleton = Skeleton::new(&proposal, spec, body.ground, assembly.scale, &mut faults);
        let feather = faults.number("limbs.feather", spec.limbs.feather, 0.0..=1.0);
        crate::limb::cut(&mut assembly.parts, &mut skeleton, feather);
        let survey = Survey::new(&assembly);
        let stature = survey.stature();
        let face = Face::find(&assembly, body.head, &spec.face, recipes, &mut faults);

        let mut slots = slots::slots(&assembly.parts, &skeleton, &face, &spec.mesh, stature, &mut faults);
        face.dress(&assembly.parts, &mut slots, body.ground);
        let turn = Turn::new(&spec.turn, &assembly.parts, &face, &mut skeleton, &mut slots, &mut faults);
        let mut rig = Rig { bones: skeleton.bones.clone(), slots, ..Rig::default() };
        let idle = idle::Idle::new(&spec.idle, &skeleton, &body, stature, &mut faults);
        let mut takes = vec![idle.take(1)];
        takes.extend(idle::blink(&face));
        // Limbs reach, the file's constraints act, feet are levelled, and cloth swings from wherever all that leaves it.
        let (reaches, mut last) = (limbs::reaches(&skeleton), limbs::levels(&skeleton, &rig.setup()));
        let swaying = Animation { timelines: takes[0].timelines.clone(), loops: true, ..Animation::default() };
        let first_spring = reaches.len() + spec.constraints.len() + last.len();
        let (springs, air) = cloth::springs(spec, first_spring, &mut rig, &skeleton, &survey, &swaying, &mut faults);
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
        let mut faces = Vec::new();
        for Take { name, mut timelines, face: keys } in takes {
            if !keys.is_empty() {
                // A part that the clip shows or hides by name is not also switched by the face.
                let by_name =
                    |slot: usize| timelines.iter().any(|own| matches!(own, Timeline::Shown(of, _) if *of == slot));
                let mut acted = face.timelines(&rig, body.ground, &keys);
                acted.retain(|of| leaves_rest(of, &rig) && !matches!(of, Timeline::Shown(slot, _) if by_name(*slot)));
                timelines.extend(acted);
            }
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
        let warnings = [assembly.warnings.clone(), warnings].concat();
        Ok(Self { rig, assembly, skeleton, body, stature, face, turn, faces, air, swings, checks, warnings })
    }
}
