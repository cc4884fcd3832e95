//! What a model lacks: features for the controls to move, and terms of its recipes.

use tronie_motion::face::{Control, Feature, recipe_named};
use tronie_report::{Check, Problem, Result};

use super::{Place, Placed};
use crate::{Figure, code};

/// Each feature, with its name and what it is found from.
const FEATURES: [(Feature, &str, &str); 5] = [
    (Feature::Brows, "brows", "a surface of class brow above each eye"),
    (Feature::Lids, "lids", "eyes that lie in holes in the skin, or a blink shape"),
    (Feature::Irises, "irises", "a surface of class iris or white on each side of the head"),
    (Feature::Mouth, "mouth", "skin of class face, with a shape that parts its lips"),
    (Feature::Skin, "skin", "a pair of eyes, by which marks are placed on the skin"),
];

impl Figure {
    /// The name of each feature that controls move, and whether it was found on this face.
    pub fn features(&self) -> impl Iterator<Item = (&'static str, bool)> {
        FEATURES.iter().map(|(feature, name, _)| (*name, self.face.has(*feature)))
    }

    /// Whether this face has the feature that a control moves.
    pub fn has_control(&self, control: Control) -> bool {
        self.face.has(control.feature())
    }
}

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    let feature = |(feature, name, source): (Feature, &str, &str)| {
        let controls: Vec<_> = Control::ALL.iter().filter(|c| c.feature() == feature).map(|c| c.name()).collect();
        let has = figure.face.has(feature);
        let found = if has {
            format!("found, for {} controls", controls.len())
        } else {
            format!("not found, so these do nothing: {}", controls.join(", "))
        };
        let fix =
            "correct the classes that `tronie inspect` lists under [surfaces], or add what is required to the model";
        Place::face(["neutral"]).of(Check::judged(has, Problem::new(code::FEATURE_MISSING, name, found, source, fix)))
    };
    Ok(FEATURES.into_iter().map(feature).chain(terms(figure)?).collect())
}

/// Each problem of the character's own recipes, and then one check for all the rest, whose causes are the features'.
fn terms(figure: &Figure) -> Result<Vec<Placed>> {
    let all = figure.named_expressions()?;
    let short: Vec<_> = all.iter().filter(|(_, expression)| !expression.missing.is_empty()).collect();
    let (own, stock): (Vec<_>, Vec<_>) =
        short.into_iter().partition(|(name, _)| recipe_named(&figure.recipes, name).is_some());
    let problems = own.iter().flat_map(|(name, own)| own.missing.iter().map(move |problem| (*name, problem.clone())));
    let mut checks: Vec<_> =
        problems.map(|(name, problem)| Place::face([name]).of(Check::judged(false, problem))).collect();
    if checks.is_empty() || !stock.is_empty() {
        let names: Vec<_> = stock.iter().map(|(name, _)| *name).collect();
        let found = match &names[..] {
            [] => format!("every term of all {} plays", all.len()),
            _ => format!("{} of {} lack terms: {}", names.len(), all.len(), names.join(", ")),
        };
        let fix =
            "`tronie inspect` names the terms; write those expressions under [expressions] from the model's shapes";
        let problem = Problem::new(code::TERM_MISSING, "expressions", found, "no term that does nothing", fix);
        checks.push(Place::face(names.iter().copied()).of(Check::judged(names.is_empty(), problem)));
    }
    Ok(checks)
}
