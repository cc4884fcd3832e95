//! From parts and a character file to a rig.

mod clips;
mod constraints;
mod faults;
mod idle;
mod skeleton;
mod slots;

use tronie_motion::face::{Controls, parse_recipes};
use tronie_parts::Assembly;
use tronie_report::Result;

pub(crate) use faults::{Faults, position};
pub(crate) use idle::IDLE;
pub(crate) use skeleton::{Chain, Skeleton};

use crate::face::{Face, add_placeholders, leaves_rest, separate_brows};
use crate::propose::{Body, Survey, propose};
use crate::rig::{Animation, Rig, Timeline};
use crate::turn::{Turn, back_the_face};
use crate::{Keypoints, Plan, Puppet, PuppetSpec};

/// A clip before its face is turned into keys.
pub(crate) struct Take {
    pub name: String,
    pub timelines: Vec<Timeline>,
    /// Times and controls, from time 0, or none.
    pub face: Vec<(f32, Controls)>,
}

/// The parts measured, and what they propose.
fn study<'a>(assembly: &'a Assembly, keypoints: &Keypoints) -> (Survey<'a>, Body, Plan) {
    let (survey, joints) = (Survey::new(assembly), keypoints.scaled(assembly.scale));
    let body = Body::find(&survey, &joints);
    let plan = propose(&survey, &body, &joints, assembly.scale);
    (survey, body, plan)
}

impl Puppet {
    /// The rig that some parts propose. Brows that are painted into a lash layer become parts of their own.
    pub fn propose(assembly: &mut Assembly, keypoints: &Keypoints) -> Plan {
        separate_brows(&mut assembly.parts);
        back_the_face(&mut assembly.parts);
        study(assembly, keypoints).2
    }

    /// Proposes a rig for some parts, lays `spec` over it, and builds it.
    ///
    /// # Errors
    /// Every name in `spec` that means nothing, and every value that is out of its range.
    pub fn new(mut assembly: Assembly, keypoints: &Keypoints, spec: &PuppetSpec) -> Result<Self> {
        separate_brows(&mut assembly.parts);
        back_the_face(&mut assembly.parts);
        add_placeholders(&mut assembly.parts);
        let mut faults = Faults::default();
        let recipes = parse_recipes(&spec.expressions)?;
        let (survey, body, proposal) = study(&assembly, keypoints);
        let stature = survey.stature();
        let face = Face::find(&assembly, body.head, &spec.face, recipes, &mut faults);

        let mut skeleton = Skeleton::new(&proposal, spec, body.ground, assembly.scale, &mut faults);
        let mut slots = slots::slots(&assembly.parts, &skeleton, &face, &spec.mesh, stature, &mut faults);
        face.dress(&assembly.parts, &mut slots, body.ground);
        let turn = Turn::new(&spec.turn, &assembly.parts, &face, &mut skeleton, &mut slots, &mut faults);
        let mut rig = Rig { bones: skeleton.bones.clone(), slots, ..Rig::default() };
        let idle = idle::Idle::new(&spec.idle, &skeleton, &body, stature, &mut faults);
        let mut takes = vec![idle.take(1)];
        takes.extend(idle::blink(&face));
        let authored = clips::takes(spec, &rig, &skeleton, &face, &turn, &idle, &mut faults);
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
            rig.animations.push(Animation { name, timelines });
            faces.push(keys);
        }
        rig.constraints = constraints::constraints(&spec.constraints, &rig, &skeleton, &mut faults);
        crate::check::vet(&spec.checks, &rig, &mut faults);
        faults.finish()?;

        let is_loop =
            |name: &str| name == IDLE || spec.clips.get(name).is_some_and(|clip| clip.loops || clip.over_idle);
        let loops = rig.animations.iter().map(|clip| is_loop(&clip.name)).collect();
        let checks = spec.checks.clone();
        let warnings = crate::check::lints(&survey, &body, &skeleton, &face, &rig);
        let warnings = [assembly.warnings.clone(), warnings].concat();
        Ok(Self { rig, assembly, skeleton, body, stature, face, turn, faces, loops, checks, warnings })
    }
}
