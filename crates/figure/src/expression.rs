//! Recipes turned into the weights of a figure's shapes.

use std::collections::BTreeMap;

use tronie_motion::Recipe;
use tronie_report::{Code, Problem, Refusal, Result, nearest, plain_name};

use crate::face::own;
use crate::{Figure, presets};

/// The expressions that every character plays.
pub const STOCK_EXPRESSIONS: [&str; 14] = [
    "neutral",
    "joy",
    "smile",
    "angry",
    "sad",
    "surprised",
    "shout",
    "wink",
    "smug",
    "lip_A",
    "lip_I",
    "lip_U",
    "lip_E",
    "lip_O",
];

const RECIPES: [&str; 14] = [
    "none",
    "ALL_Joy",
    "ALL_Fun",
    "ALL_Angry",
    "ALL_Sorrow",
    "ALL_Surprised",
    "BRW_Angry; EYE_Angry; MTH_A",
    "EYE_Close_R; MTH_Fun",
    "EYE_Close:0.3; MTH_Up:0.7",
    "MTH_A",
    "MTH_I",
    "MTH_U",
    "MTH_E",
    "MTH_O",
];

/// What a figure's face does. The default is the author's own face.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// The terms that the model lacks.
    pub missing: Vec<Problem>,
    pub(crate) shapes: Vec<(usize, f32)>,
    /// The weight at which each VRM expression shows.
    pub(crate) presets: Vec<f32>,
}

pub(crate) fn parse_recipes(texts: &BTreeMap<String, String>) -> Result<BTreeMap<String, Recipe>> {
    let parse = |(name, text): (&String, &String)| match Recipe::parse(text) {
        Ok(recipe) => Ok((name.clone(), recipe)),
        Err(refusal) => Err(refusal.within(format!("expressions.{name}"))),
    };
    Refusal::gather(texts.iter().map(parse)).map(BTreeMap::from_iter)
}

impl Figure {
    /// The stock expressions, then the character file's.
    pub fn expression_names(&self) -> Vec<&str> {
        let is_new = |name: &&str| !STOCK_EXPRESSIONS.iter().any(|stock| plain_name(stock) == plain_name(name));
        STOCK_EXPRESSIONS.into_iter().chain(self.recipes.keys().map(String::as_str).filter(is_new)).collect()
    }

    /// An expression from its name or its recipe.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        let wanted = plain_name(name_or_recipe);
        let own = self.recipes.iter().find(|(name, _)| plain_name(name) == wanted).map(|(_, recipe)| recipe.clone());
        let stock = STOCK_EXPRESSIONS.iter().position(|name| plain_name(name) == wanted).map(|index| RECIPES[index]);
        let named = own.is_some() || stock.is_some();
        let recipe = own.map_or_else(|| Recipe::parse(stock.unwrap_or(name_or_recipe)), Ok)?;
        let mut expression = Expression::default();
        let mut asked = vec![0.0; self.base.avatar.as_ref().map_or(0, |avatar| avatar.expressions.len())];
        for term in &recipe.terms {
            let shapes = own::shapes_named(&self.base, &term.name);
            match own::preset_named(&self.base, &term.name) {
                Some(preset) => asked[preset] += term.weight,
                None if shapes.is_empty() => expression.missing.push(Problem::new(
                    Code::TermMissing,
                    name_or_recipe,
                    &term.name,
                    "a shape that the model has",
                    "see `tronie inspect`",
                )),
                None => expression.shapes.extend(shapes.into_iter().map(|(shape, _)| (shape, term.weight))),
            }
        }
        if !named && !expression.missing.is_empty() && !name_or_recipe.contains([':', ';']) {
            let fix = nearest(name_or_recipe, self.expression_names())
                .map_or("see `tronie inspect`".into(), |name| format!("did you mean {name}?"));
            return Err(
                Problem::new(Code::ExpressionUnknown, "", name_or_recipe, "an expression or a recipe", fix).into()
            );
        }
        if let Some(avatar) = &self.base.avatar {
            expression.presets = presets::mix(avatar, &asked);
            for (preset, weight) in expression.presets.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
                expression.shapes.extend(
                    own::shapes_of_preset(&self.base, preset).into_iter().map(|(shape, bind)| (shape, bind * weight)),
                );
            }
        }
        Ok(expression)
    }
}
