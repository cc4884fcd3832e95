//! A picture on its way in or out, as its device would bring it.

use glam::Vec2;
use tronie_look::{Screen, TextureMap};
use tronie_raster::lanes::{Real, V3};

use super::plate::{mean, scatter};
use crate::materials::Medium;
use crate::math::ease;

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// A tube's picture collapses to a line, and the line to a dot.
    Tube,
    /// Rows are drawn from the top down.
    Scan,
    /// An interlaced GIF loads in four passes, each with rows half as tall.
    Interlace,
    /// A backlight warms up from the bottom edge.
    Backlight,
    /// A window grows from the dock.
    Zoom,
    /// Tiles pop in one by one.
    Tiles,
}

pub struct Change {
    pub picture: TextureMap,
    pub size: Vec2,
    pub manner: Manner,
    /// From gone at 0 to there at 1.
    pub presence: f32,
}

impl Medium for Change {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, [x, y]: [S::R; 2]) -> V3<S::R> {
        let (size, presence) = (self.size, screen.uniform(self.presence));
        let (down, zero, one) = (y / screen.uniform(size.y), x.constant(0.0), x.constant(1.0));
        // Where to read, how much of that shows, and how much white is added.
        let (at, shown, glare) = match self.manner {
            Manner::Tube | Manner::Zoom => {
                let tube = self.manner == Manner::Tube;
                let (grown, opened) =
                    (ease(self.presence, 0.0, if tube { 0.45 } else { 1.0 }), ease(self.presence, 0.4, 1.0));
                let (scale, fixed) = if tube {
                    (Vec2::new(grown, opened), size / 2.0)
                } else {
                    (Vec2::splat(grown), size * Vec2::new(0.5, 1.0))
                };
                let scale = scale.max(4.0 / size).recip();
                let at = [
                    (x - screen.uniform(fixed.x)) * screen.uniform(scale.x) + screen.uniform(fixed.x),
                    (y - screen.uniform(fixed.y)) * screen.uniform(scale.y) + screen.uniform(fixed.y),
                ];
                let inside = at[0]
                    .min(at[1])
                    .min(screen.uniform(size.x) - at[0])
                    .min(screen.uniform(size.y) - at[1])
                    .if_less(0.0, 0.0, 1.0);
                (at, inside, screen.uniform(if tube { (1.0 - opened).powi(3) * 0.8 } else { 0.0 }))
            }
            Manner::Scan => ([x, y], down.if_less(presence, 1.0, 0.0), (presence - down).ease(0.02, 0.0) * 0.5),
            Manner::Interlace => {
                let passes = (presence * 4.0 - down).floor();
                let tall = (-passes + 3.0).exp2() * screen.uniform((size.y / 300.0).max(1.0));
                ([x, passes.if_less(3.0, ((y / tall).floor() + 0.5) * tall, y)], passes.if_less(0.0, 0.0, 1.0), zero)
            }
            Manner::Backlight => {
                ([x, y], (presence * (down * presence.complement() * 0.9 + 1.0) * presence.sqrt()).min(one), zero)
            }
            Manner::Tiles => {
                let per_px = screen.uniform(8.0 / size.y);
                let (across, down) = (x * per_px, y * per_px);
                let grown = (presence * 2.0 - scatter([across.floor(), down.floor()])).saturate() * 0.501;
                ([x, y], (across.fract() - 0.5).abs().max((down.fract() - 0.5).abs()).if_less(grown, 1.0, 0.0), zero)
            }
        };
        (mean(screen, &self.picture, size, at, 1.0) + V3::splat(glare)) * shown
    }
}
