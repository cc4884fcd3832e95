//! A smooth sheet draped over the bangs, on which things float that must show in front of them.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use tronie_look::Class;

use super::front::FrontView;
use crate::Figure;
use crate::head::Head;
use crate::looks::BANGS_MM;

/// The side of a cell of the sheet, in pixels of the view.
const CELL_PX: i32 = 6;
/// The sheet clears the hair by this much, which leaves room for the hair's outline.
const CLEARANCE_MM: f32 = 1.5;
/// Brows count as hidden if this share of the places that they move through is behind hair.
const HIDDEN_SHARE: f32 = 0.15;

pub(super) struct Veil<'a> {
    view: &'a FrontView,
    size: IVec2,
    /// Its z, row by row from the top.
    heights: Vec<f32>,
    /// How far brows travel up and down.
    travel_m: f32,
}

impl<'a> Veil<'a> {
    pub fn new(figure: &Figure, head: &Head, view: &'a FrontView) -> Self {
        let size = (view.size + CELL_PX - 1) / CELL_PX;
        let mut heights = vec![head.bounds.centre().z; size.element_product() as usize];
        for (at, &(z, class)) in view.seen.iter().enumerate() {
            let pixel = IVec2::new(at as i32 % view.size.x, at as i32 / view.size.x);
            let skin = || {
                figure.face.relief.as_ref().map_or(head.bounds.most.z, |relief| relief.at(view.place(pixel.as_vec2())))
            };
            // A hat or a mask is meant to hide the brows, and so is hair that is far in front.
            if class == Class::Face || (class == Class::Hair && z < skin() + head.mm(BANGS_MM)) {
                let cell = &mut heights[(pixel.y / CELL_PX * size.x + pixel.x / CELL_PX) as usize];
                *cell = cell.max(z + if class == Class::Hair { head.mm(CLEARANCE_MM) } else { 0.0 });
            }
        }
        // Like a taut cloth, it bridges the gaps between locks and never dips into one.
        let floor = heights.clone();
        for _ in 0..12 {
            let at = |cell: IVec2| heights[cell.clamp(IVec2::ZERO, size - 1).dot(IVec2::new(1, size.x)) as usize];
            let relaxed = |(index, floor): (usize, &f32)| {
                let cell = IVec2::new(index as i32 % size.x, index as i32 / size.x);
                let near = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y, IVec2::ZERO].map(|step| at(cell + step));
                floor.max(near.iter().sum::<f32>() / 5.0)
            };
            heights = floor.iter().enumerate().map(relaxed).collect();
        }
        Self { view, size, heights, travel_m: head.mm(6.0) }
    }

    /// Its z at a place on the face.
    pub fn over(&self, place: Vec2) -> f32 {
        let grid = self.view.pixel(place) / CELL_PX as f32 - 0.5;
        let (corner, within) = (grid.floor().as_ivec2(), grid - grid.floor());
        let at = |x, y| {
            let cell = corner.saturating_add(IVec2::new(x, y)).clamp(IVec2::ZERO, self.size - 1);
            self.heights[(cell.y * self.size.x + cell.x) as usize]
        };
        Vec2::new(at(0, 0), at(0, 1))
            .lerp(Vec2::new(at(1, 0), at(1, 1)), within.x)
            .dot(Vec2::new(1.0 - within.y, within.y))
    }

    /// Whether hair hides enough of some brows for their moves to be missed.
    pub fn hides(&self, brows: &[Vec3]) -> bool {
        let places = brows.iter().flat_map(|brow| [-1.0, 0.0, 1.0].map(|rise| brow + Vec3::Y * rise * self.travel_m));
        let hidden = places.filter(|place| {
            let (z, class) = self.view.at(self.view.pixel(place.xy()));
            class == Class::Hair && z > place.z
        });
        hidden.count() as f32 > brows.len() as f32 * 3.0 * HIDDEN_SHARE
    }
}
