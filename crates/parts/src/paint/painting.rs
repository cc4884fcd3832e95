//! The painting in rig space, and the ground that its figure stands on.

use tronie_layers::{Art, Blend, Rect};

use crate::color::{HALF, HAZE, gap, with_alpha};
use crate::grid::{AROUND, Grid};

pub(crate) const WHITE: [u8; 4] = [255; 4];
/// How far from the ground's colour a pixel must be to be art, beyond the noise of a JPEG or of a diffusion model.
const OFF_GROUND: u8 = 16;

pub(crate) struct Painting {
    /// Opaque.
    pub art: Art,
    /// The one colour of the ground. A scene has none.
    pub plain: Option<[u8; 4]>,
    /// Its own alpha, if it came with one.
    pub alpha: Option<Grid<u8>>,
    /// For a scene, the painting with the ground carried on under the edge of the figure.
    scenery: Option<Art>,
    /// For a scene, the pixels that were well inside the layers as they came.
    surely_figure: Option<Grid<bool>>,
    /// The size of one of the layers' pixels, at least 1. Their faults are measured in these.
    pub unit: i32,
    /// How far a layer's outline may be from the painting's.
    pub reach: i32,
    /// The longer side of the figure's box.
    pub figure_size: f32,
}

impl Painting {
    /// `layers` is the stack of the layers, which were scaled by `scale` to lie on the painting.
    pub fn new(given: &Art, layers: &Art, scale: f32) -> Self {
        let (rect, figure) = (given.rect(), layers.bounds_over(HAZE));
        let figure_size = figure.width().max(figure.height()) as f32;
        let unit = scale.max(figure_size / 1600.0).max(1.0);
        let is_cut_out = given.picture.pixels.iter().filter(|pixel| pixel[3] <= HAZE).count() * 50 > rect.area();
        let mut painting = Self {
            art: flattened(given, WHITE),
            plain: Some(WHITE),
            alpha: is_cut_out.then(|| Grid::of_art(given, |pixel| pixel[3])),
            scenery: None,
            surely_figure: None,
            unit: unit.round() as i32,
            reach: (unit * 2.2).round() as i32,
            figure_size,
        };
        if !is_cut_out {
            painting.plain = plain_ground(&painting.art, layers);
        }
        if painting.plain.is_none() {
            painting.scenery = Some(painting.scenery_under(layers));
            let near_ground = Grid::of_art(layers, |pixel| pixel[3] <= HALF).grown(painting.reach);
            painting.surely_figure = Some(near_ground.map(|near| !near));
        }
        painting
    }

    pub fn rect(&self) -> Rect {
        self.art.rect()
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> [u8; 4] {
        self.art.at(x, y)
    }

    /// The colour that would show with no part in front.
    #[inline]
    pub fn ground(&self, x: i32, y: i32) -> [u8; 4] {
        self.scenery.as_ref().map_or(self.plain.unwrap_or(WHITE), |scenery| scenery.at(x, y))
    }

    /// Whether a pixel is surely on the figure.
    #[inline]
    pub fn is_art(&self, x: i32, y: i32) -> bool {
        match (&self.alpha, self.plain) {
            (Some(alpha), _) => alpha.get(x, y) > Some(HALF),
            (None, Some(ground)) => self.rect().contains(x, y) && gap(self.at(x, y), ground) > OFF_GROUND,
            (None, None) => self.surely_figure.as_ref().is_some_and(|figure| figure.holds(x, y)),
        }
    }

    /// An area that scales with the figure, given as its pixels on a figure 1000 tall.
    pub fn area(&self, pixels: f32) -> usize {
        (pixels * (self.figure_size / 1000.0).powi(2)).ceil() as usize
    }

    fn scenery_under(&self, layers: &Art) -> Art {
        let mut unknown = Grid::of_art(layers, |pixel| pixel[3] > HALF / 2).grown(self.unit);
        let mut scenery = self.art.clone();
        let mut front: Vec<_> = self
            .rect()
            .pixels()
            .filter(|&(x, y)| {
                unknown[(x, y)] && AROUND[..4].iter().any(|(dx, dy)| unknown.get(x + dx, y + dy) == Some(false))
            })
            .collect();
        for _ in 0..self.reach + 3 * self.unit {
            for &(x, y) in &front {
                let known = AROUND.iter().find(|(dx, dy)| unknown.get(x + dx, y + dy) == Some(false));
                *scenery.at_mut(x, y) = known.map_or(WHITE, |(dx, dy)| scenery.at(x + dx, y + dy));
            }
            front.iter().for_each(|&at| unknown[at] = false);
            let next = front.iter().flat_map(|&(x, y)| AROUND[..4].iter().map(move |(dx, dy)| (x + dx, y + dy)));
            front = next.filter(|&(x, y)| unknown.holds(x, y)).collect();
            front.sort_unstable();
            front.dedup();
        }
        scenery
    }
}

/// Art over a ground of one colour.
pub(crate) fn flattened(art: &Art, ground: [u8; 4]) -> Art {
    let mut flat = Art::filled(art.rect(), ground);
    flat.lay(art, Blend::Normal, 1.0);
    flat
}

/// The ground's colour, if nearly all of the painting's border that the layers leave bare has the one.
fn plain_ground(painting: &Art, layers: &Art) -> Option<[u8; 4]> {
    let rect = painting.rect();
    let across = rect.columns().flat_map(|x| [(x, rect.top), (x, rect.bottom - 1)]);
    let border = across.chain(rect.rows().flat_map(|y| [(rect.left, y), (rect.right - 1, y)]));
    let mut bare: Vec<_> =
        border.filter(|&(x, y)| layers.at(x, y)[3] <= HAZE).map(|(x, y)| painting.at(x, y)).collect();
    let middle = bare.len().checked_sub(1)? / 2;
    let ground =
        with_alpha(std::array::from_fn(|c| bare.select_nth_unstable_by_key(middle, |color| color[c]).1[c]), 255);
    (bare.iter().filter(|&&color| gap(color, ground) > OFF_GROUND).count() * 8 < bare.len()).then_some(ground)
}
