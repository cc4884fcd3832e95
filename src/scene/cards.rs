//! Puppets on a stage. Each is a card at true scale, which always faces the camera.

use glam::{Affine3A, Quat, Vec2, Vec3};
use tronie_figure::{Shot, Sight};
use tronie_layers::{Art, Blend};
use tronie_motion::face::Expression;
use tronie_puppet::player::Posed;
use tronie_raster::Picture;
use tronie_report::Result;

use crate::gpu::paint_puppet;
use crate::performance::Playing;
use crate::{Device, Performance};

impl Performance<'_> {
    /// Points round all that it reaches, if it can stand on a stage.
    pub(super) fn sweep(&mut self) -> Option<Vec<Vec3>> {
        match &mut self.playing {
            Playing::Figure(playing) => Some(playing.sweep()),
            Playing::Puppet(playing) => Some(playing.sweep()),
            _ => None,
        }
    }
}

struct Card<'a> {
    posed: Posed<'a>,
    pixel_m: f32,
    at: Vec3,
    /// How far toward the camera it stands from the middle of the figures.
    nearer_m: f32,
}

/// The puppets of a scene at one moment, from back to front.
pub(super) struct Cards<'a> {
    cards: Vec<Card<'a>>,
    /// To the picture's right, on the ground.
    across: Vec3,
}

impl<'a> Cards<'a> {
    /// `yaw_deg` is how far the camera has gone round the stage.
    pub fn new(
        members: &[Performance<'a>],
        places: &[Affine3A],
        moments: &[(f32, &Expression)],
        shot: &Shot,
        yaw_deg: f32,
    ) -> Self {
        let turn = Quat::from_rotation_y(yaw_deg.to_radians());
        let depth_m = |place: &Affine3A| Vec3::from(place.translation).dot(turn * Vec3::Z);
        let figures: Vec<_> = members.iter().zip(places).filter(|(member, _)| member.figure().is_ok()).collect();
        let middle_m = figures.iter().map(|(_, place)| depth_m(place)).sum::<f32>() / figures.len().max(1) as f32;
        let card = |((member, place), &(time_s, expression)): ((&Performance<'a>, &Affine3A), &(f32, &Expression))| {
            let Playing::Puppet(playing) = &member.playing else { return None };
            let posed = playing.posed(expression.controls, &Shot { time_s, yaw_deg: 0.0, pitch_deg: None, ..*shot });
            Some(Card {
                posed,
                pixel_m: playing.pixel_m(),
                at: place.translation.into(),
                nearer_m: depth_m(place) - middle_m,
            })
        };
        let mut cards: Vec<_> = members.iter().zip(places).zip(moments).filter_map(card).collect();
        cards.sort_by(|a, b| a.nearer_m.total_cmp(&b.nearer_m));
        Self { cards, across: turn * Vec3::X }
    }

    /// What casts their shadows.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut triangles = Vec::new();
        for Card { posed, pixel_m, at, .. } in &self.cards {
            let stand = |point: Vec2| *at + (self.across * point.x + Vec3::Y * point.y.max(0.0)) * *pixel_m;
            for shown in posed.shown() {
                let corners = shown.attachment.triangles.iter();
                triangles.extend(corners.map(|corners| corners.map(|vertex| stand(shown.vertices[vertex as usize]))));
            }
        }
        triangles
    }

    /// Draws them behind or before a picture of the figures.
    pub fn paint(&self, device: &Device, figures: &mut Picture, sight: &Sight, shot: &Shot) -> Result<()> {
        let paint = |card: &Card, picture: &mut Picture| {
            let origin = sight.project(card.at);
            let scale = sight.project(card.at + self.across).distance(origin) * card.pixel_m;
            paint_puppet(device, &card.posed, picture, origin, scale, shot.pass)
        };
        let (behind, before) = self.cards.split_at(self.cards.partition_point(|card| card.nearer_m < 0.0));
        if !behind.is_empty() {
            let mut under = Art::from(Picture::filled(shot.width, shot.height, [0; 4]));
            behind.iter().try_for_each(|card| paint(card, &mut under.picture))?;
            under.lay(&Art::from(figures.clone()), Blend::Normal, 1.0);
            *figures = under.picture;
        }
        before.iter().try_for_each(|card| paint(card, figures))
    }
}
