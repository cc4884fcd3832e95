//! The features of a face, found on any model from its surfaces and from what its own shapes move.

mod curve;
mod eyes;
mod mouth;
pub(crate) mod own;
mod relief;
mod section;
mod shutting;

use glam::Vec3;
use tronie_look::Class;
use tronie_motion::Side;
use tronie_motion::face::Feature;
use tronie_report::Result;

pub(crate) use curve::Curve;
pub(crate) use eyes::Eye;
pub(crate) use mouth::{Inner, Mouth};
pub(crate) use relief::Relief;
use section::Front;
pub(crate) use shutting::Shutting;

use crate::base::Base;
use crate::head::Head;

/// A face at rest. Any feature may be missing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Face {
    /// The plane between its two sides.
    pub middle_x: f32,
    /// The left, then the right.
    pub eyes: Option<[Eye; 2]>,
    pub mouth: Option<Mouth>,
    /// The tip of the nose.
    pub nose: Option<Vec3>,
    pub relief: Option<Relief>,
    /// The model's own blink, and its own blink that smiles.
    pub blink: Option<Shutting>,
    pub smile: Option<Shutting>,
}

impl Face {
    pub fn find(base: &Base, head: &Head) -> Result<Self> {
        let middle_x = head.bounds.centre().x;
        let skin = Front::new(base, head, &base.vertices.positions, |class| matches!(class, Class::Face | Class::Body));
        let eyes = eyes::find(base, head, &skin, middle_x)?;
        let mouth = mouth::find(base, head, &skin, middle_x, eyes.as_ref())?;
        let nose = eyes.as_ref().and_then(|eyes| {
            let bottom =
                mouth.as_ref().map_or(head.bounds.least.y + head.mm(30.0), |mouth| mouth.line.highest()) + head.mm(8.0);
            let step = head.mm(0.5);
            let profile = skin.section(middle_x).scan(bottom, step, ((eyes[0].centre.y - bottom) / step) as usize);
            let points = profile
                .iter()
                .enumerate()
                .filter_map(|(row, hit)| Some(Vec3::new(middle_x, bottom + row as f32 * step, hit.as_ref()?.z)));
            points.max_by(|a, b| a.z.total_cmp(&b.z))
        });
        let relief = (eyes.is_some() || mouth.is_some()).then(|| Relief::new(head, &skin, eyes.as_ref()));
        let [blink, smile] = eyes.as_ref().map_or([None, None], |eyes| shutting::find(base, head, &skin, eyes));
        Ok(Self { middle_x, eyes, mouth, nose, relief, blink, smile })
    }

    pub fn side_of(&self, position: Vec3) -> Side {
        if position.x > self.middle_x { Side::Left } else { Side::Right }
    }

    /// It has what some controls move.
    pub fn has(&self, feature: Feature) -> bool {
        let eye = self.eyes.as_ref().map(|eyes| &eyes[0]);
        match feature {
            Feature::Brows => eye.is_some_and(|eye| eye.brow.is_some()),
            // Cards that lie on the skin have no lids, unless the model's own blink says how they shut.
            Feature::Lids => eye.is_some_and(|eye| eye.is_socket || self.blink.is_some()),
            Feature::Irises | Feature::Skin => eye.is_some(),
            Feature::Mouth => self.mouth.is_some(),
        }
    }
}
