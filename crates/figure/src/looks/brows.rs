//! Brows under bangs, in the painted look.

use std::sync::Arc;

use glam::Vec3;
use tronie_formats::Material;
use tronie_look::materials::{Albedo, Card, ThroughHair};
use tronie_look::{Alpha, Brows, Class, Form, Look, Part, Pass};

use super::{View, draw_order, palette};
use crate::base::Surface;
use crate::{Figure, paint};

/// Brows show through hair that is at most this far before them.
pub(crate) const BANGS_MM: f32 = 55.0;
/// On hair that is darker than this no brow is darker still, so it gets a light edge.
const DARK_HAIR: f32 = 0.04;
/// The width of that edge, which in a small picture is held to a part of a pixel.
pub(crate) const EDGE_MM: f32 = 0.7;
pub(super) const LEAST_EDGE_PX: f32 = 0.6;
/// A soft brow would be lost on the hair.
pub(super) const CRISPNESS: f32 = 1.8;
/// Only the solid part of a brow has an edge, or its faint tips would be smudges of light.
const EDGE_CRISPNESS: f32 = 4.0;

impl Figure {
    /// How its brows show through its hair from the front, if they do.
    pub(crate) fn brows_through_hair(&self) -> Option<ThroughHair> {
        let brows = &self.style.brows;
        let strength = if brows.show == Brows::Over { 1.0 } else { brows.strength.0 };
        let hair = self.palette.hair().filter(|_| brows.show != Brows::Under)?;
        // A brow must hide the edge that lies under it.
        let strength = if paint::luminance(hair) > DARK_HAIR { strength } else { 1.0 - (1.0 - strength).powi(3) };
        let reach_m = BANGS_MM * 1e-3 * self.scale();
        Some(ThroughHair { strength, facing: 1.0, color: palette::brow_ink(hair), reach_m, only: false })
    }

    /// The same for the light edge that they have on dark hair.
    pub(crate) fn brow_edge(&self) -> Option<ThroughHair> {
        let (through, brows) = (self.brows_through_hair()?, &self.style.brows);
        let hair = self.palette.hair().filter(|hair| paint::luminance(*hair) <= DARK_HAIR)?;
        let strength = if brows.show == Brows::Over { 1.0 } else { brows.strength.0 };
        Some(ThroughHair { strength, color: hair.sqrt() * 1.6 + Vec3::new(0.36, 0.3, 0.33), only: true, ..through })
    }
}

impl View<'_> {
    /// How brows show through the hair, if they do.
    pub(super) fn through_hair(&self, class: Class) -> Option<ThroughHair> {
        self.as_seen(class, self.figure.brows_through_hair()?)
    }

    fn as_seen(&self, class: Class, through: ThroughHair) -> Option<ThroughHair> {
        (class == Class::Brow && self.shot.look == Look::Painted)
            .then(|| ThroughHair { facing: self.viewing().facing().0, ..through })
    }

    /// The material of a brow's light edge, if it has one.
    pub fn brow_edge(&self, class: Class, albedo: &Albedo) -> Option<Card> {
        let edge = self.as_seen(class, self.figure.brow_edge().filter(|_| self.shot.pass == Pass::Color)?)?;
        Some(Card { albedo: albedo.clone(), crispness: EDGE_CRISPNESS, through: Some(edge) })
    }

    /// The light edge of a brow on dark hair: copies of it that lie under it, and the shifts that put one a little
    /// higher and one lower.
    pub fn brow_edges(&self, surface: &Surface, material: &Material, brow: &Part) -> Option<[(Part, Vec3); 2]> {
        let class = Some(surface.class).filter(|class| *class == Class::Brow)?;
        let shader = Arc::new(self.brow_edge(class, &self.figure.palette.painted_albedo(surface, material))?);
        let up = self.to_view.inverse().transform_vector3(self.head_to_view.transform_vector3(Vec3::Y));
        let (width_m, slack_m) = (self.viewing().brow_edge_m().0, shader.through?.reach_m);
        let alpha = Alpha::Layer { queue: draw_order(class, material).saturating_sub(1), slack_m };
        let edge = Part { form: Form { alpha, ..brow.form.clone() }, shader, ..brow.clone() };
        Some([up, -up].map(|way| (edge.clone(), way * width_m)))
    }
}
