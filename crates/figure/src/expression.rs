//! What a figure adds to the shared face vocabulary: its model's own presets and shapes.

use tronie_motion::Recipe;
use tronie_motion::face::{Actor, Control, Feature, STOCK_EXPRESSIONS, alias_recipes, expression_names, recipe_named};
use tronie_report::{Result, plain_name};

use crate::face::own;
use crate::{Expression, Figure, presets};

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

impl Figure {
    /// The 14 stock expressions, the further set, and then the character file's.
    pub fn expression_names(&self) -> Vec<&str> {
        expression_names(self)
    }

    /// An expression from its name or its recipe.
    ///
    /// # Errors
    /// If the recipe cannot be read, or is one name that means nothing.
    pub fn expression(&self, name_or_recipe: &str) -> Result<Expression> {
        let preset_count = self.base.avatar.as_ref().map_or(0, |avatar| avatar.expressions.len());
        let rest = Expression { presets: vec![0.0; preset_count], ..Expression::default() };
        let mut expression = rest.with(self, name_or_recipe)?;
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
}

impl Actor for Figure {
    fn remedy(&self) -> &'static str {
        "class the face's surfaces under [surfaces], or write this expression from the model's own shapes"
    }

    fn recipes(&self) -> &[(String, Recipe)] {
        &self.recipes
    }

    fn acts(&self, control: Control) -> bool {
        self.has_control(control)
    }

    fn add_own(&self, name: &str, weight: f32, expression: &mut Expression) -> bool {
        let forced = name.get(..4).filter(|start| start.eq_ignore_ascii_case("vrm.")).map(|_| &name[4..]);
        if let Some(preset) = own::preset_named(&self.base, forced.unwrap_or(name)) {
            expression.presets[preset] += weight;
            return true;
        }
        let shapes = own::shapes_named(&self.base, name);
        // Some tools add ARKit's names with nothing behind them.
        let is_empty = |(shape, _): &(usize, f32)| self.base.shapes[*shape].morph.vertices.is_empty();
        if shapes.iter().all(is_empty) && recipe_named(alias_recipes(), name).is_some() {
            return false;
        }
        expression.shapes.extend(shapes.iter().map(|(shape, _)| (*shape, weight)));
        !shapes.is_empty()
    }

    fn own_names(&self) -> Vec<&str> {
        let names = self.base.shapes.iter().map(|shape| shape.name.as_str());
        names.map(|name| name.find("Fcl_").map_or(name, |at| &name[at..])).collect()
    }

    /// Where the face lacks the lids or lips that a stock expression needs, the author's preset plays instead.
    fn stand_in(&self, stock: &str) -> Option<usize> {
        let wanted = plain_name(stock);
        let index = STAND_INS.iter().position(|(stock, _)| plain_name(stock) == wanted)?;
        let is_vowel = index + 1 >= STOCK_EXPRESSIONS.len() - 5;
        let playable = self.face.has(Feature::Mouth) && (is_vowel || self.face.has(Feature::Lids));
        own::preset_named(&self.base, STAND_INS[index].1).filter(|_| !playable)
    }
}
