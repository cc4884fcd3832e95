//! All that follows from the parts alone.

use tronie_parts::{Assembly, Joints};

use crate::face::{add_placeholders, clear_lids, is_drawn, separate_brows};
use crate::faults::Faults;
use crate::propose::{Body, Survey, propose};
use crate::spec::ClothSpec;
use crate::turn::back_the_face;
use crate::{Keypoints, Plan};

/// Parts that are ready for a rig, and the rig that they propose.
///
/// Brows that were painted into a lash layer are parts of their own, back hair goes on behind the face, and the
/// skin behind the eyes is clean.
pub struct Study {
    pub(super) assembly: Assembly,
    pub(super) body: Body,
    joints: Joints,
    plan: Plan,
    /// The cloth that the plan is for, unless that was at fault.
    planned: Option<ClothSpec>,
}

/// Cloth without its weather, which moves no bone.
fn layout(cloth: &ClothSpec) -> ClothSpec {
    ClothSpec { wind: 0.0, gravity: 0.0, hang: 0.0, ..cloth.clone() }
}

fn vet(cloth: &ClothSpec, faults: &mut Faults) {
    let counts = [
        ("links", Some(cloth.links), 2..=6),
        ("skirt_trees", cloth.skirt_trees, 1..=15),
        ("hair_trees", cloth.hair_trees, 1..=4),
    ];
    for (key, count, range) in counts {
        if let Some(count) = count.filter(|count| !range.contains(count)) {
            let required = format!("from {} to {}", range.start(), range.end());
            faults.value(&format!("cloth.{key}"), count, required, "change it");
        }
    }
}

impl Study {
    /// Finds the body in some parts, and plans its bones and its cloth.
    pub fn new(mut assembly: Assembly, keypoints: &Keypoints, cloth: &ClothSpec) -> Self {
        separate_brows(&mut assembly.parts);
        clear_lids(&mut assembly.parts);
        back_the_face(&mut assembly.parts);
        add_placeholders(&mut assembly.parts);
        let keypoints = keypoints.scaled(assembly.scale);
        let (survey, joints) =
            rayon::join(|| Survey::new(&assembly), || assembly.joints(|side, joint| keypoints.joint(side, joint)));
        let (body, mut faults) = (Body::find(&survey, &keypoints), Faults::default());
        let plan = propose(&survey, &body, &joints, cloth, assembly.scale, &mut faults);
        Self { assembly, body, joints, plan, planned: faults.finish().ok().map(|()| layout(cloth)) }
    }

    /// The rig that it proposes, as a character file would have it.
    pub fn proposal(&self) -> Plan {
        let (mut plan, mut parts) = (self.plan.clone(), self.assembly.parts.iter());
        plan.binds.retain(|_| !parts.next().is_some_and(is_drawn));
        plan
    }

    pub(super) fn plan(&self, cloth: &ClothSpec, faults: &mut Faults) -> Plan {
        vet(cloth, faults);
        if self.planned == Some(layout(cloth)) {
            return self.plan.clone();
        }
        propose(&Survey::new(&self.assembly), &self.body, &self.joints, cloth, self.assembly.scale, faults)
    }
}
