//! The codes of faults in recipes, faces and motion.

pub use tronie_report::code::*;

tronie_report::codes! {
    EXPRESSION_UNKNOWN "expression-unknown"
        "An expression must be a stock one, one from the character file, one of the model's own, or a recipe."
        "A misspelt name would otherwise draw a neutral face."
    TERM_MISSING "term-missing"
        "Every term of a recipe should be something that the model can do."
        "The rest of the recipe is still drawn, so the face may say less than was meant."
    WINK_ONE_EYE "wink-one-eye"
        "A wink must shut one eye and leave the other open."
        "With both shut it reads as joy, and with neither as a squint."
    VOWEL_ORDER "vowel-order"
        "A must be the tall mouth, I wide and thin, U the smallest, E wide and half open, and O between A and U."
        "Speech is read from the width and height of the opening, so vowels out of order look like other words."
    EXPRESSIONS_DIFFER "expressions-differ"
        "Each pair of stock expressions must look plainly different in a 96 px tile, and on a figure at 0° and 30° too."
        "Two faces that differ by a few pixels are read as one, most of all at the size of a portrait in a game."
    LOOP_CLOSES "loop-closes"
        "A clip that loops must end in the pose that it starts in, with its springs on."
        "Any difference is a jump that comes round again for as long as the character is on screen."
    CLIP_SYNTAX "clip-syntax"
        "A .clip file is settings, poses and keys, with the numbers that each word takes."
        "A line that cannot be read would be missing from the movement."
    RECIPE_SYNTAX "recipe-syntax"
        "A recipe is `name:weight` terms joined by `;`, or `none`. A recipe file has one `name|recipe` a line."
        "A term that cannot be read would be missing from the face."
}
