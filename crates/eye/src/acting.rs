//! From the shared face vocabulary to one eye's pose.

use std::collections::BTreeMap;

use tronie_motion::face::{Actor, Control, Expression, expression_names, parse_recipes, recipe_named};
use tronie_motion::{Recipe, Side, Term};
use tronie_report::{Result, plain_name};

use crate::{Era, Eye, EyeSide, Pose};

/// The action units that an eye acts itself. They are its first shapes, and the eras are the rest.
pub const ACTION_UNITS: [&str; 7] = ["AU1", "AU2", "AU4", "AU5", "AU6", "AU7", "AU43"];
/// The gaze of the controls at full weight, across and up.
pub const GAZE_RANGE_DEG: [f32; 2] = [24.0, 10.0];

/// The eye's own forms of the stock expressions.
pub fn stock_recipes() -> Vec<(String, Recipe)> {
    Recipe::parse_list(include_str!("expressions.txt")).expect("the built-in recipes are tested")
}

/// A file's recipes, and then the stock ones.
pub fn recipes(texts: &BTreeMap<String, String>) -> Result<Vec<(String, Recipe)>> {
    let (stock, mut recipes) = (stock_recipes(), parse_recipes(texts)?);
    for (name, recipe) in &mut recipes {
        // Inside a recipe its own name has its stock meaning, which is the eye's.
        let Some(meant) = recipe_named(&stock, name) else { continue };
        let spell_out = |term: &Term| match plain_name(&term.name) == plain_name(name) {
            true => meant.terms.iter().map(|own| Term { weight: own.weight * term.weight, ..own.clone() }).collect(),
            false => vec![term.clone()],
        };
        recipe.terms = recipe.terms.iter().flat_map(spell_out).collect();
    }
    Ok([recipes, stock].concat())
}

impl Actor for Eye {
    fn remedy(&self) -> &'static str {
        "use a figure or a puppet"
    }

    fn recipes(&self) -> &[(String, Recipe)] {
        &self.recipes
    }

    /// The mouth is out of the picture, which is no fault in a recipe that moves it.
    fn acts(&self, _: Control) -> bool {
        true
    }

    fn add_own(&self, name: &str, weight: f32, expression: &mut Expression) -> bool {
        let index = self.own_names().iter().position(|own| plain_name(own) == plain_name(name));
        expression.shapes.extend(index.map(|index| (index, weight)));
        index.is_some()
    }

    fn own_names(&self) -> Vec<&str> {
        ACTION_UNITS.into_iter().chain(Era::ALL.map(Era::year)).collect()
    }
}

impl Eye {
    /// The expression of a name or a recipe. A year is a term too, and picks that era.
    ///
    /// # Errors
    /// If the name is unknown or the recipe cannot be read.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        Expression::default().with(self, name_or_recipe)
    }

    /// The names that it can act.
    pub fn expression_names(&self) -> Vec<&str> {
        expression_names(self)
    }

    /// Whether a control moves anything that one eye shows.
    pub fn has_control(control: Control) -> bool {
        use Control::*;
        matches!(
            control,
            BrowUp
                | BrowSlant
                | BrowKnit
                | BrowArch
                | Blink
                | BlinkSmile
                | LidUp
                | LowerLidUp
                | LowerLidArc
                | GazeLeft
                | GazeUp
                | Wet
                | Tears
        )
    }

    /// A gaze toward the person's left and up, as one away from the nose and up.
    pub(crate) fn outward(&self, [left, up]: [f32; 2]) -> [f32; 2] {
        [if self.identity.side == EyeSide::Left { left } else { -left }, up]
    }

    /// The pose of an expression. Weights are limited here, so any mix is safe.
    pub fn pose(&self, expression: &Expression) -> Pose {
        let side = if self.identity.side == EyeSide::Left { Side::Left } else { Side::Right };
        let control = |control: Control| expression.controls[(control, side)].clamp(control.least(), 1.0);
        let [au1, au2, au4, au5, au6, au7, au43] = std::array::from_fn(|unit| {
            expression.shapes.iter().filter(|shape| shape.0 == unit).map(|shape| shape.1).sum::<f32>()
        });
        let (up, slant, unit) =
            (control(Control::BrowUp), control(Control::BrowSlant), |weight: f32| weight.clamp(0.0, 1.0));
        let cheek = unit(au6 + 1.25 * control(Control::LowerLidArc) + 0.8 * control(Control::BlinkSmile));
        Pose {
            gaze_deg: self.outward([
                control(Control::GazeLeft) * GAZE_RANGE_DEG[0],
                control(Control::GazeUp) * GAZE_RANGE_DEG[1],
            ]),
            blink: unit(control(Control::Blink) + control(Control::BlinkSmile)),
            upper_lid: (au5 - au43 + control(Control::LidUp)).clamp(-1.0, 1.0),
            squint: unit(au7 + 0.8 * cheek + 1.25 * control(Control::LowerLidUp)),
            brow_inner: unit(au1 + unit(up.max(0.0) - 0.9 * slant)),
            brow_outer: unit(au2 + unit(1.4 * up + 0.5 * slant.min(0.0)) + 0.3 * unit(control(Control::BrowArch))),
            frown: unit(
                au4 + 0.6 * unit(-up)
                    + 0.5 * unit(control(Control::BrowKnit))
                    + 0.4 * unit(slant) * unit(1.0 - 2.0 * up),
            ),
            cheek,
            wet: unit(control(Control::Wet) + control(Control::Tears)),
            ..Pose::default()
        }
    }
}

/// The last era that an expression names.
pub fn era_of(expression: &Expression) -> Option<Era> {
    let named = expression.shapes.iter().filter(|shape| shape.1 > 0.0);
    named.filter_map(|shape| Era::ALL.get(shape.0.checked_sub(ACTION_UNITS.len())?)).next_back().copied()
}
