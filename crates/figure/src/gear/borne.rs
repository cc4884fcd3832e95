//! Gear that a model was exported with. Its meshes are there already, and the export says how it is held and moved.

use serde::{Deserialize, Serialize};
use tronie_motion::{Body, Side};
use tronie_wardrobe::gear::Item;

use super::{ARROW, Gear, STRING, Thing};
use crate::base::Base;
use crate::carried::Row;

/// What an export carries of one thing.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Borne {
    name: String,
    /// The name of its node.
    joint: String,
    is_left: bool,
    /// Its file, and those that it is `like`.
    files: Vec<String>,
}

impl Gear {
    /// `name_of` gives the name that a joint has in the export.
    pub fn borne(&self, name_of: impl Fn(usize) -> Option<String>) -> Vec<Borne> {
        let borne = |thing: &Thing| {
            let (name, files) = (thing.item.name.clone(), thing.item.texts.clone());
            Some(Borne { name, joint: name_of(thing.joint)?, is_left: thing.side() == Side::Left, files })
        };
        self.things.iter().filter_map(borne).collect()
    }

    /// Finds a thing on a base again. One that cannot be found stays a part of the mesh.
    pub(super) fn recover(&self, base: &Base, body: &Body, borne: &Borne) -> Option<Thing> {
        let (skeleton, joints) = (&base.skeleton, base.skeleton.joints());
        let joint = joints.iter().position(|joint| joint.name == borne.joint)?;
        let is_gear =
            |index: &usize| Row::of(&base.materials[base.surfaces[*index].material]).is_some_and(|row| row.is_gear);
        let surfaces = (0..base.surfaces.len()).find(is_gear)?..(0..base.surfaces.len()).rfind(is_gear)? + 1;
        let side = if borne.is_left { Side::Left } else { Side::Right };
        let item = Item::from_texts(&borne.name, &borne.files).ok()?;
        let mut thing = Thing { joint, ..self.thing(base, body, side, item, surfaces) };
        // An export may have turned the joint's own axes.
        thing.axes = thing.place(&self.spec, None).1.inverse() * joints[joint].rest;
        let under = |end: &str| skeleton.subtree(joint).iter().copied().find(|at| joints[*at].name.ends_with(end));
        (thing.nock, thing.arrow) = (under(STRING), under(ARROW));
        Some(thing)
    }
}
