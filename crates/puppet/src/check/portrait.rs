//! Small pictures of some of the head's parts, for the checks of the face and the turn. They are scaled to the face, so
//! no result depends on the size of the painting.

use glam::{IVec2, Vec2};
use tronie_look::Pass;
use tronie_motion::face::Controls;
use tronie_parts::Part;
use tronie_raster::Picture;

use crate::mask::Mask;
use crate::player::Posed;
use crate::{Puppet, to_rig};

/// A square round the face.
#[derive(Clone, Copy)]
pub(super) struct Portrait<'a> {
    puppet: &'a Puppet,
    side: u32,
    /// Where the rig's origin is in it.
    origin: Vec2,
    /// Its pixels to one of the rig's.
    pub scale: f32,
}

impl Puppet {
    /// A square of `side` pixels that spans so many faces.
    pub(super) fn portrait(&self, side: u32, faces: f32) -> Portrait<'_> {
        let head = self.body.head;
        let scale = side as f32 / (faces * head.face.size().max_element());
        let middle = to_rig(head.at(0.5, 0.58), self.body.ground);
        Portrait { puppet: self, side, origin: side as f32 / 2.0 - middle * Vec2::new(scale, -scale), scale }
    }

    /// At rest but for an expression, and turned by shares of its limits.
    pub(super) fn acted(&self, recipe: &str, turn: [f32; 2]) -> Posed<'_> {
        let controls = self.expression(recipe).map_or(Controls::default(), |expression| expression.controls);
        self.turned(self.pose(None, &controls), (Vec2::from(turn) * self.turn.limits_deg).into())
    }
}

impl Portrait<'_> {
    pub fn draw(&self, posed: &Posed, pass: Pass, shows: impl Fn(usize, &Part) -> bool) -> Picture {
        let (mut posed, mut picture) = (posed.clone(), Picture::filled(self.side, self.side, [0; 4]));
        for (index, (slot, part)) in posed.pose.slots.iter_mut().zip(&self.puppet.assembly.parts).enumerate() {
            slot.shown = slot.shown.filter(|_| shows(index, part));
        }
        posed.paint(&mut picture, self.origin, self.scale, pass);
        picture
    }

    /// Where some parts are at least half opaque.
    pub fn cover(&self, posed: &Posed, shows: impl Fn(usize, &Part) -> bool) -> Mask {
        Mask::of(&self.draw(posed, Pass::Class, shows), IVec2::ZERO, 1, 0, 0)
    }

    /// From its pixels to the rig's space.
    pub fn to_rig(self, point: Vec2) -> Vec2 {
        (point - self.origin) * Vec2::new(1.0, -1.0) / self.scale
    }

    /// The other way.
    pub fn project(&self, point: Vec2) -> Vec2 {
        self.origin + point * Vec2::new(self.scale, -self.scale)
    }

    /// The share of some parts that is more than a pixel outside some others.
    pub fn strayed(
        &self,
        posed: &Posed,
        inner: impl Fn(usize, &Part) -> bool,
        outer: impl Fn(usize, &Part) -> bool,
    ) -> f32 {
        let (inner, outer) = (self.cover(posed, inner), self.cover(posed, outer));
        let is_out = |cell: IVec2| !outer.has(cell) && !crate::mask::SIDES.iter().any(|side| outer.has(cell + *side));
        let (all, out) = inner.on().fold((0, 0), |(all, out), cell| (all + 1, out + u32::from(is_out(cell))));
        out as f32 / all.max(1) as f32
    }
}
