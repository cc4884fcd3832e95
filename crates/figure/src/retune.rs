//! A built figure under other colours, another look or another hold, for a slider that cannot wait for a build.

use tronie_motion::face::parse_recipes;
use tronie_report::Result;

use crate::looks::Palette;
use crate::{Figure, FigureSpec};

impl Figure {
    /// Whether [`Figure::retuned`] follows a change to this key of the character file, such as `["colors", "hair"]`.
    pub fn follows(&self, key: &[&str]) -> bool {
        match key {
            ["colors", ..] => true,
            // An export carries tables of its own, which only a build lays the file's over.
            ["look" | "expressions", ..] | ["gear", "hold" | "clips", .., "turn" | "offset_mm"] => {
                self.origin.baked.is_none()
            }
            _ => false,
        }
    }

    /// A copy to draw, with the keys of `spec` that it [follows](Figure::follows), in a few milliseconds.
    ///
    /// It keeps its frame, so that it stands still while a weapon turns, and an outfit that is painted in the colour
    /// of the skin keeps the old one. To check or export it, build it.
    ///
    /// # Errors
    /// If a recipe cannot be read, or a hold is for a clip that it lacks.
    pub fn retuned(&self, spec: &FigureSpec) -> Result<Self> {
        let mut figure = Self { palette: Palette::new(&self.base, spec.colors, self.origin.baked)?, ..self.clone() };
        if self.follows(&["look"]) {
            (figure.style, figure.recipes) = (spec.look.clone(), parse_recipes(&spec.expressions)?);
            figure.rehold(spec)?;
        }
        Ok(figure)
    }
}
