//! How a painted stroke swells and changes colour along its length.

use glam::{Vec2, Vec3, Vec4};
use tronie_parts::Part;

use super::paint::{lightness, rgba};
use crate::propose::Head;

const STATIONS: usize = 9;

#[derive(Clone, Debug)]
pub(super) struct Profile {
    /// At even steps from the least X to the most: its colour, and its weight as a share of the greatest.
    stations: [Vec4; STATIONS],
}

impl Profile {
    /// Of what is darker than `ground` in some parts, between two X in the head's space.
    pub fn new(parts: &[&Part], head: Head, [from, to]: [f32; 2], ground: Vec3) -> Option<Self> {
        let (mut colors, mut weights) = ([Vec4::ZERO; STATIONS], [0.0_f32; STATIONS]);
        let nearness = |place: f32, station: usize| (-(place - station as f32).powi(2)).exp();
        for Part { art, .. } in parts {
            for (x, y) in art.rect().rows().flat_map(|y| art.rect().columns().map(move |x| (x, y))) {
                let pixel = rgba(art.at(x, y));
                let dark = (lightness(ground) - lightness(pixel.truncate())).max(0.0) * pixel.w;
                let along = (head.to_own(Vec2::new(x as f32, y as f32) + 0.5).x - from) / (to - from).max(1.0);
                for station in (0..STATIONS).filter(|_| dark > 0.0) {
                    let near = nearness(along * (STATIONS - 1) as f32, station);
                    colors[station] += pixel.with_w(1.0) * dark.powi(3) * near;
                    weights[station] += dark * near;
                }
            }
        }
        // The stations at the ends have art on one side only.
        for (station, weight) in weights.iter_mut().enumerate() {
            *weight /= (0..4 * (STATIONS - 1)).map(|step| nearness((step as f32 + 0.5) / 4.0, station)).sum::<f32>();
        }
        let (most, all) = (weights.into_iter().fold(0.0, f32::max), colors.iter().sum::<Vec4>() * 1e-4);
        let station = |at: usize| ((colors[at] + all).truncate() / (colors[at] + all).w).extend(weights[at] / most);
        Some(Self { stations: std::array::from_fn(station) }).filter(|own| own.stations.iter().all(|of| of.is_finite()))
    }

    fn at(&self, share: f32) -> Vec4 {
        let place = share.clamp(0.0, 1.0) * (STATIONS - 1) as f32;
        self.stations[place as usize].lerp(self.stations[place.ceil() as usize], place.fract())
    }

    /// At a share of the way along.
    pub fn color(&self, share: f32) -> Vec3 {
        self.at(share).truncate()
    }

    /// From 0 to 1, at a share of the way along.
    pub fn weight(&self, share: f32) -> f32 {
        self.at(share).w
    }
}
