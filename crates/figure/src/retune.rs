//! A built figure under other colours, another look or another hold, for a slider that cannot wait for a build.

use std::collections::BTreeMap;

use glam::Vec3;
use tronie_motion::face::parse_recipes;
use tronie_report::Result;

use crate::dress::Coat;
use crate::looks::Palette;
use crate::{Figure, FigureSpec};

/// The linear colours that a figure has, whether its file sets them or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Coloring {
    /// In the light.
    pub skin: Vec3,
    /// If it has any.
    pub hair: Option<Vec3>,
    /// If it has irises.
    pub eyes: Option<Vec3>,
    /// Those that its outfit is painted in, by name.
    pub outfit: BTreeMap<String, Vec3>,
    /// Those that its gear is painted in.
    pub gear: BTreeMap<String, Vec3>,
}

fn named(coats: &[Coat]) -> BTreeMap<String, Vec3> {
    let names = coats.iter().flat_map(|coat| coat.work.names().into_iter().map(move |name| (coat, name)));
    names.filter_map(|(coat, name)| Some((name.to_owned(), coat.work.colors().get(name).ok()?))).collect()
}

impl Figure {
    /// The colours that there are to change.
    pub fn coloring(&self) -> Coloring {
        let (outfit, gear) = (named(self.dress.coat.as_slice()), named(&self.gear.coats));
        Coloring { skin: self.palette.skin.0[0], hair: self.palette.hair(), eyes: self.palette.irises(), outfit, gear }
    }

    /// Whether [`Figure::retuned`] follows a change to this key of the character file, such as `["colors", "hair"]`.
    pub fn follows(&self, key: &[&str]) -> bool {
        match key {
            ["colors", ..] | ["outfit", "team"] | ["outfit" | "gear", "colors", ..] => true,
            // An export carries tables of its own, which only a build lays the file's over.
            ["look" | "expressions", ..] | ["gear", "hold" | "clips", .., "turn" | "offset_mm"] => {
                self.origin.baked.is_none()
            }
            _ => false,
        }
    }

    /// A copy to draw, with the keys of `spec` that it [follows](Figure::follows), in a few milliseconds.
    ///
    /// It keeps its frame, so that it stands still while a weapon turns. To check or export it, build it.
    ///
    /// # Errors
    /// If a colour is unknown, a recipe cannot be read, or a hold is for a clip that it lacks.
    pub fn retuned(&self, spec: &FigureSpec) -> Result<Self> {
        let mut figure = Self { palette: Palette::new(&self.base, spec.colors, self.origin.baked)?, ..self.clone() };
        figure.dress.repaint(&mut figure.base, spec)?;
        figure.gear.repaint(&mut figure.base, spec, &figure.dress.outfit)?;
        if self.follows(&["look"]) {
            (figure.style, figure.recipes) = (spec.look.clone(), parse_recipes(&spec.expressions)?);
            figure.rehold(spec)?;
        }
        Ok(figure)
    }
}
