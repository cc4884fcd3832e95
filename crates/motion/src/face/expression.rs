//! Recipes turned into weights, for any kind of character.

use std::collections::BTreeMap;

use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

use super::{Control, Controls, alias_recipes, recipe_named, stock_recipes};
use crate::{Recipe, Side, code, vrm_preset};

/// Terms in one expression once its recipes are spelt out, which bounds recipes that name each other.
const MOST_TERMS: usize = 4096;

/// What one character's face does. The default is the face as its author made it.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// The terms that the character cannot act.
    pub missing: Vec<Problem>,
    /// As asked, before any limit.
    pub controls: Controls,
    /// Weights of the character's own shapes, by their index.
    pub shapes: Vec<(usize, f32)>,
    /// The weight at which each of the character's own presets shows.
    pub presets: Vec<f32>,
}

/// What a kind of character tells of its face, so that recipes can be spelt out for it.
pub trait Actor {
    /// What to do about a control that the face lacks.
    fn remedy(&self) -> &'static str;

    /// The character file's own recipes.
    fn recipes(&self) -> &[(String, Recipe)];

    /// Whether this control moves anything.
    fn acts(&self, control: Control) -> bool;

    /// Adds the character's own preset or shapes of that name, if it has any.
    fn add_own(&self, _name: &str, _weight: f32, _expression: &mut Expression) -> bool {
        false
    }

    /// The names that [`add_own`](Self::add_own) knows, for suggestions.
    fn own_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The preset that plays in place of a stock expression which the controls cannot make.
    fn stand_in(&self, _stock: &str) -> Option<usize> {
        None
    }
}

/// Reads a character file's `[expressions]`.
///
/// # Errors
/// Every recipe that cannot be read.
pub fn parse_recipes(texts: &BTreeMap<String, String>) -> Result<Vec<(String, Recipe)>> {
    Refusal::gather(texts.iter().map(|(name, text)| match Recipe::parse(text) {
        Ok(recipe) => Ok((name.clone(), recipe)),
        Err(refusal) => Err(refusal.within(format!("expressions.{name}"))),
    }))
}

/// The 14 stock expressions, the further set, and then the character file's.
pub fn expression_names(actor: &dyn Actor) -> Vec<&str> {
    let own = actor.recipes().iter().filter(|(name, _)| recipe_named(stock_recipes(), name).is_none());
    stock_recipes().iter().chain(own).map(|(name, _)| name.as_str()).collect()
}

impl Expression {
    /// This, with the expression of a name or a recipe added.
    ///
    /// # Errors
    /// If the recipe cannot be read, or is one name that means nothing.
    pub fn with(self, actor: &dyn Actor, name_or_recipe: &str) -> Result<Self> {
        let mut mixer =
            Mixer { actor, expression: self, open: Vec::new(), unknown: Vec::new(), lacking: Vec::new(), terms: 0 };
        match recipe_named(actor.recipes(), name_or_recipe).filter(|_| !name_or_recipe.contains([':', ';'])) {
            Some(_) => mixer.add(name_or_recipe, 1.0),
            None => mixer.add_terms(&Recipe::parse(name_or_recipe)?, 1.0),
        }
        let Mixer { mut expression, unknown, lacking, terms, .. } = mixer;
        // Each term that is missing repeats this.
        let object = format!("{name_or_recipe:.200}");
        if terms > MOST_TERMS {
            let required = format!("at most {MOST_TERMS} terms once its recipes are spelt out");
            return Err(Problem::new(code::TOO_LARGE, object, "more", required, "write it with fewer").into());
        }
        if let [name] = &unknown[..]
            && name == name_or_recipe.trim()
        {
            let required = "an expression or a recipe";
            return Err(Problem::new(code::EXPRESSION_UNKNOWN, "", name, required, suggest(actor, name)).into());
        }
        let missing =
            |found: &str, required, fix: &str| Problem::new(code::TERM_MISSING, &object, found, required, fix);
        let required = "a control, an expression, or a shape of the model";
        expression.missing.extend(unknown.iter().map(|name| missing(name, required, &suggest(actor, name))));
        if !lacking.is_empty() {
            let required = "a face with the features that these move";
            expression.missing.push(missing(&lacking.join(", "), required, actor.remedy()));
        }
        Ok(expression)
    }
}

fn suggest(actor: &dyn Actor, name: &str) -> String {
    let controls = Control::ALL.iter().map(|control| control.name());
    let aliases = alias_recipes().iter().map(|(name, _)| name.as_str());
    let known = expression_names(actor).into_iter().chain(controls).chain(aliases).chain(actor.own_names());
    nearest(name, known).map_or("`tronie inspect` lists the names".into(), |name| format!("did you mean {name}?"))
}

/// Spells out a recipe.
struct Mixer<'a> {
    actor: &'a dyn Actor,
    expression: Expression,
    /// The recipes being spelt out. Inside one, its own name has its next meaning, so `joy = "joy; tears"` works.
    open: Vec<&'a Recipe>,
    unknown: Vec<String>,
    /// Controls for which the face has no feature.
    lacking: Vec<&'static str>,
    terms: usize,
}

impl<'a> Mixer<'a> {
    /// Gives a name the first meaning that it has.
    fn add(&mut self, name: &str, weight: f32) {
        self.terms += 1;
        let (actor, control) = (self.actor, Control::named(name));
        if self.terms > MOST_TERMS || self.spell_out(actor.recipes(), name, weight) || self.add_stock(name, weight) {
        } else if let Some((control, side)) = control.filter(|(control, _)| actor.acts(*control)) {
            self.expression.controls.add(control, side, weight);
        } else if actor.add_own(name, weight, &mut self.expression) {
        } else if let Some((control, _)) = control {
            self.lacking.extend(Some(control.name()).filter(|name| !self.lacking.contains(name)));
        } else if let Some(recipe) = sided_unit(name) {
            self.add_terms(&recipe, weight);
        } else if !self.spell_out(alias_recipes(), vrm_preset(name).unwrap_or(name), weight) {
            self.unknown.extend(Some(name.to_owned()).filter(|name| !self.unknown.contains(name)));
        }
    }

    fn add_terms(&mut self, recipe: &Recipe, weight: f32) {
        recipe.terms.iter().for_each(|term| self.add(&term.name, term.weight * weight));
    }

    fn spell_out(&mut self, recipes: &'a [(String, Recipe)], name: &str, weight: f32) -> bool {
        let is_open = |recipe: &&Recipe| self.open.iter().any(|open| std::ptr::eq(*open, *recipe));
        // Nesting is bounded too, since each level is a call.
        let Some(recipe) = recipe_named(recipes, name).filter(|recipe| !is_open(recipe) && self.open.len() < 64) else {
            return false;
        };
        self.open.push(recipe);
        self.add_terms(recipe, weight);
        self.open.pop();
        true
    }

    /// A stock expression, or the preset that stands in for it.
    fn add_stock(&mut self, name: &str, weight: f32) -> bool {
        let controls = self.expression.controls;
        let found = self.spell_out(stock_recipes(), name, weight);
        if let Some(preset) = self.actor.stand_in(name) {
            self.expression.controls = controls;
            self.expression.presets[preset] += weight;
        }
        found
    }
}

/// An action unit on one side, such as `AU12_L`.
fn sided_unit(name: &str) -> Option<Recipe> {
    let name = plain_name(name);
    let on = |(letter, side)| Some((name.strip_suffix(letter).filter(|unit| unit.starts_with("au"))?, side));
    let (unit, side) = [('l', Side::Left), ('r', Side::Right)].into_iter().find_map(on)?;
    Some(super::on_side(recipe_named(alias_recipes(), unit)?, side))
}
