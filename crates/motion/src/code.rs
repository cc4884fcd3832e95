//! The codes of faults in recipes and motion.

pub use tronie_report::code::*;

tronie_report::codes! {
    RECIPE_SYNTAX "recipe-syntax"
        "A recipe is `name:weight` terms joined by `;`, or `none`. A recipe file has one `name|recipe` a line."
        "A term that cannot be read would be missing from the face."
}
