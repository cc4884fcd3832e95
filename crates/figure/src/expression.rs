//! Recipes turned into the weights of a figure's controls and shapes.

use std::collections::BTreeMap;

use tronie_motion::face::{Control, Controls, Feature, STOCK_EXPRESSIONS, alias_recipes, recipe_named, stock_recipes};
use tronie_motion::{Recipe, Side, vrm_preset};
use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

use crate::face::own;
use crate::{Figure, code, presets};

/// Terms in one expression once its recipes are spelt out, which bounds recipes that name each other.
const MOST_TERMS: usize = 4096;
/// The VRM preset that stands in for a stock expression on a face without lids or lips to move.
const STAND_INS: [(&str, &str); 13] = [
    ("joy", "happy"),
    ("smile", "relaxed"),
    ("angry", "angry"),
    ("sad", "sad"),
    ("surprised", "surprised"),
    ("shout", "angry"),
    ("wink", "blinkRight"),
    ("smug", "relaxed"),
    ("lip_A", "aa"),
    ("lip_I", "ih"),
    ("lip_U", "ou"),
    ("lip_E", "ee"),
    ("lip_O", "oh"),
];

/// What a figure's face does. The default is the author's own face.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// The terms that the model lacks.
    pub missing: Vec<Problem>,
    /// As asked, before any limit.
    pub(crate) controls: Controls,
    /// The model's own shapes.
    pub(crate) shapes: Vec<(usize, f32)>,
    /// The weight at which each VRM expression shows.
    pub(crate) presets: Vec<f32>,
}

pub(crate) fn parse_recipes(texts: &BTreeMap<String, String>) -> Result<Vec<(String, Recipe)>> {
    Refusal::gather(texts.iter().map(|(name, text)| match Recipe::parse(text) {
        Ok(recipe) => Ok((name.clone(), recipe)),
        Err(refusal) => Err(refusal.within(format!("expressions.{name}"))),
    }))
}

impl Figure {
    /// The 14 stock expressions, the further set, and then the character file's.
    pub fn expression_names(&self) -> Vec<&str> {
        let own = self.recipes.iter().filter(|(name, _)| recipe_named(stock_recipes(), name).is_none());
        stock_recipes().iter().chain(own).map(|(name, _)| name.as_str()).collect()
    }

    /// An expression from its name or its recipe.
    ///
    /// # Errors
    /// If the recipe cannot be read, or is one name that means nothing.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        let preset_count = self.base.avatar.as_ref().map_or(0, |avatar| avatar.expressions.len());
        let expression = Expression { presets: vec![0.0; preset_count], ..Expression::default() };
        let mut mixer =
            Mixer { figure: self, expression, open: Vec::new(), unknown: Vec::new(), lacking: Vec::new(), terms: 0 };
        match recipe_named(&self.recipes, name_or_recipe).filter(|_| !name_or_recipe.contains([':', ';'])) {
            Some(_) => mixer.add(name_or_recipe, 1.0),
            None => Recipe::parse(name_or_recipe)?.terms.iter().for_each(|term| mixer.add(&term.name, term.weight)),
        }
        let Mixer { mut expression, unknown, lacking, terms, .. } = mixer;
        if terms > MOST_TERMS {
            let required = format!("at most {MOST_TERMS} terms once its recipes are spelt out");
            return Err(Problem::new(code::TOO_LARGE, name_or_recipe, "more", required, "write it with fewer").into());
        }
        if let [name] = &unknown[..]
            && name == name_or_recipe.trim()
        {
            return Err(Problem::new(
                code::EXPRESSION_UNKNOWN,
                "",
                name,
                "an expression or a recipe",
                self.suggest(name),
            )
            .into());
        }
        let required = "a control, an expression, or a shape of the model";
        expression.missing.extend(
            unknown
                .iter()
                .map(|name| Problem::new(code::TERM_MISSING, name_or_recipe, name, required, self.suggest(name))),
        );
        if !lacking.is_empty() {
            let fix =
                "class the face's surfaces under [surfaces], or write this expression from the model's own shapes";
            let required = "a face with the features that these move";
            expression.missing.push(Problem::new(
                code::TERM_MISSING,
                name_or_recipe,
                lacking.join(", "),
                required,
                fix,
            ));
        }
        self.play_presets(&mut expression);
        Ok(expression)
    }

    fn play_presets(&self, expression: &mut Expression) {
        let Some(avatar) = &self.base.avatar else { return };
        expression.presets = presets::mix(avatar, &expression.presets);
        for (preset, weight) in expression.presets.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            let binds = own::shapes_of_preset(&self.base, preset);
            expression.shapes.extend(binds.into_iter().map(|(shape, bind)| (shape, bind * weight)));
        }
    }

    fn suggest(&self, name: &str) -> String {
        let controls = Control::ALL.iter().map(|control| control.name());
        let aliases = alias_recipes().iter().map(|(name, _)| name.as_str());
        let shapes = self
            .base
            .shapes
            .iter()
            .map(|shape| shape.name.find("Fcl_").map_or(&shape.name[..], |at| &shape.name[at..]));
        let known = self.expression_names().into_iter().chain(controls).chain(aliases).chain(shapes);
        nearest(name, known).map_or("`tronie inspect` lists the names".into(), |name| format!("did you mean {name}?"))
    }
}

/// Spells out a recipe.
struct Mixer<'a> {
    figure: &'a Figure,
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
        let (figure, base) = (self.figure, &self.figure.base);
        let forced = name.get(..4).filter(|start| start.eq_ignore_ascii_case("vrm.")).map(|_| &name[4..]);
        let control = Control::named(name);
        if self.terms > MOST_TERMS || self.spell_out(&figure.recipes, name, weight) || self.add_stock(name, weight) {
        } else if let Some((control, side)) = control.filter(|(control, _)| figure.face.has(control.feature())) {
            self.expression.controls.add(control, side, weight);
        } else if let Some(preset) = own::preset_named(base, forced.unwrap_or(name)) {
            self.expression.presets[preset] += weight;
        } else if let shapes @ [_, ..] = &own::shapes_named(base, name)[..] {
            self.expression.shapes.extend(shapes.iter().map(|(shape, _)| (*shape, weight)));
        } else if let Some((control, _)) = control {
            self.lacking.extend(Some(control.name()).filter(|name| !self.lacking.contains(name)));
        } else if !self.spell_out(alias_recipes(), vrm_preset(name).unwrap_or(name), weight)
            && !self.add_sided_unit(name, weight)
        {
            self.unknown.push(name.into());
        }
    }

    fn spell_out(&mut self, recipes: &'a [(String, Recipe)], name: &str, weight: f32) -> bool {
        let is_open = |recipe: &&Recipe| self.open.iter().any(|open| std::ptr::eq(*open, *recipe));
        // Nesting is bounded too, since each level is a call.
        let Some(recipe) = recipe_named(recipes, name).filter(|recipe| !is_open(recipe) && self.open.len() < 64) else {
            return false;
        };
        self.open.push(recipe);
        recipe.terms.iter().for_each(|term| self.add(&term.name, term.weight * weight));
        self.open.pop();
        true
    }

    /// A stock expression. Where the face lacks the lids or lips that it needs, the author's preset plays instead.
    fn add_stock(&mut self, name: &str, weight: f32) -> bool {
        let (face, wanted) = (&self.figure.face, plain_name(name));
        let stand_in = STAND_INS.iter().position(|(stock, _)| plain_name(stock) == wanted).and_then(|index| {
            let is_vowel = index + 1 >= STOCK_EXPRESSIONS.len() - 5;
            let playable = face.has(Feature::Mouth) && (is_vowel || face.has(Feature::Lids));
            own::preset_named(&self.figure.base, STAND_INS[index].1).filter(|_| !playable)
        });
        let controls = self.expression.controls;
        let found = self.spell_out(stock_recipes(), name, weight);
        if let Some(preset) = stand_in {
            self.expression.controls = controls;
            self.expression.presets[preset] += weight;
        }
        found
    }

    /// An action unit on one side, such as `AU12_L`.
    fn add_sided_unit(&mut self, name: &str, weight: f32) -> bool {
        let name = plain_name(name);
        let sided = [("l", Side::Left), ("r", Side::Right)]
            .into_iter()
            .find_map(|(letter, side)| Some((name.strip_suffix(letter)?, side)));
        let Some((unit, side)) = sided.filter(|(unit, _)| unit.starts_with("au")) else { return false };
        let Some(recipe) = recipe_named(alias_recipes(), unit) else { return false };
        for term in &recipe.terms {
            if let Some((control, _)) = Control::named(&term.name) {
                self.add(
                    &format!("{}_{}", control.name(), if side == Side::Left { 'L' } else { 'R' }),
                    term.weight * weight,
                );
            }
        }
        true
    }
}
