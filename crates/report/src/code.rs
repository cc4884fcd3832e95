//! The codes, each with the rule that it stands for and the reason for the rule.

use std::fmt;

macro_rules! codes {
    ($($variant:ident $name:literal $rule:literal $reason:literal)*) => {
        /// The stable name of a rule.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        pub enum Code {
            $(#[doc = $rule] #[serde(rename = $name)] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// The code as users see and type it.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name),* }
            }

            /// What must hold.
            pub fn rule(self) -> &'static str {
                match self { $(Code::$variant => $rule),* }
            }

            /// Why it must hold.
            pub fn reason(self) -> &'static str {
                match self { $(Code::$variant => $reason),* }
            }
        }
    };
}

codes! {
    Usage "usage"
        "A command takes the arguments that its --help lists, with values in their stated ranges."
        "A guess at a mistyped argument could draw the wrong thing or write to the wrong place."
    FileUnreadable "file-unreadable"
        "Every file that a command or a character names must exist and be readable."
        "A picture drawn without one of its files would be wrong with no sign of it."
    FileUnwritable "file-unwritable"
        "An output must be in a place that can be written."
        "Outputs are written beside their final name and then renamed, so a failure leaves the old file whole."
    OverwritesInput "overwrites-input"
        "An output must not replace an input of the same command, and `new` must not replace any file."
        "The input may be the only copy."
    NameCollision "name-collision"
        "No two outputs of a command may have one name, in any letter case."
        "The second would replace the first, silently."
    GpuUnavailable "gpu-unavailable"
        "--gpu needs a build that has a GPU path."
        "Drawing on the CPU in its place would give timings that mislead."
    TileMissing "tile-missing"
        "A folder given to --against should hold an earlier tile for each tile of the sheet."
        "A tile with nothing to compare it with must not pass for one that has not changed."
    TooLarge "too-large"
        "Sizes, counts and nesting must be within the stated limits."
        "A few bytes of header can claim gigabytes, so claims are checked before any memory is set aside."
    ModelTruncated "model-truncated"
        "A model must hold all the bytes that its headers and buffers declare."
        "A short file is nearly always a download or a copy that stopped early."
    ModelMalformed "model-malformed"
        "A model must be glTF 2.0, GLB or VRM as their specifications define them."
        "Data of the wrong type or shape has no meaning that could be drawn."
    ModelIndex "model-index"
        "Every index in a model must name something that exists."
        "An index out of range means that the file was edited or exported wrongly, and part of it is missing."
    ModelCycle "model-cycle"
        "A model's nodes must form trees: no node is its own ancestor or has two parents."
        "A node in a cycle has no position."
    ModelNotFinite "model-not-finite"
        "Every number in a model must be finite."
        "One NaN or infinity spreads through skinning and framing to the whole picture."
    ModelUnsupported "model-unsupported"
        "Every extension that a model requires must be one that Tronie reads."
        "A required extension changes what the data means, so ignoring it would draw nonsense."
    ModelEmpty "model-empty"
        "A model must have at least one triangle in its scene."
        "There is nothing to frame or draw otherwise."
    UriRemote "uri-remote"
        "A URI in a model must be a relative path or a data URI, never a host or another scheme."
        "Opening a downloaded model must not make a network request."
    UriOutside "uri-outside"
        "A URI in a model must stay inside the model's folder, or a folder given with --allow-folder."
        "A downloaded model could otherwise copy any of your files into a picture or an export."
    ImageUnreadable "image-unreadable"
        "A texture or picture must be a whole PNG, JPEG, WebP or KTX2 file."
        "A surface drawn without its texture would have the wrong colours."
    CharacterUnknown "character-unknown"
        "A character is a character file, a model or a stock name."
        "Anything else cannot be built."
    CharacterSyntax "character-syntax"
        "A character file must be TOML in UTF-8."
        "Nothing after a syntax error can be trusted."
    CharacterKey "character-key"
        "Every key in a character file must be one that Tronie knows."
        "A misspelt key would otherwise do nothing, silently."
    CharacterValue "character-value"
        "Every value in a character file must have its key's type and lie in its range."
        "A value is refused and not clamped, so that the file always says what is drawn."
    ExtendsCycle "extends-cycle"
        "A chain of `extends` must end."
        "A file that extends itself has no bottom layer."
    SurfaceUnknown "surface-unknown"
        "A surface override must name a surface that `inspect` lists."
        "An override that matches nothing would do nothing, silently."
    ShapeUnfit "shape-unfit"
        "`[body]` needs a humanoid that stands upright, `[face]` a head, and the eye keys two eyes."
        "Proportions are set from joints and features, so without them a key would do nothing, silently."
    RecipeSyntax "recipe-syntax"
        "A recipe is `name:weight` terms joined by `;`, or `none`. A recipe file has one `name|recipe` a line."
        "A term that cannot be read would be missing from the face."
    ExpressionUnknown "expression-unknown"
        "An expression must be a stock one, one from the character file, one of the model's own, or a recipe."
        "A misspelt name would otherwise draw a neutral face."
    TermMissing "term-missing"
        "Every term of a recipe should be something that the model can do."
        "The rest of the recipe is still drawn, so the face may say less than was meant."
    FeatureMissing "feature-missing"
        "A face must have brows, lids, irises, a mouth and skin that Tronie can find."
        "A control with no feature to move does nothing, so every expression that uses it says less."
    NeutralUnchanged "neutral-unchanged"
        "Neutral must be the face as its author made it."
        "Every other expression starts from that face, and an engine shows it when all weights are 0."
    BrowsVisible "brows-visible"
        "At least half the length of each brow must stand out from the hair or skin round it."
        "Brows are what tells angry from sad, and bangs of their own colour hide them."
    EyesShut "eyes-shut"
        "A blink, joy, and a blink during joy must show no iris and no white."
        "A speck of white between dark lashes is the brightest thing on a face, and flickers at each blink."
    WinkOneEye "wink-one-eye"
        "A wink must shut one eye and leave the other open."
        "With both shut it reads as joy, and with neither as a squint."
    TeethInside "teeth-inside"
        "In every expression, teeth and tongue must be seen only between the lips, from the front and from the side."
        "Teeth through a lip or a chin make a face look broken, whatever else it does."
    SkinFolds "skin-folds"
        "No expression may turn over triangles of skin that can be seen from the front."
        "A fold tears the texture, and draws a crease or a hole where the face has none."
    VowelOrder "vowel-order"
        "A must be the tall mouth, I wide and thin, U the smallest, E wide and half open, and O between A and U."
        "Speech is read from the width and height of the opening, so vowels out of order look like other words."
    ExpressionsDiffer "expressions-differ"
        "Each pair of stock expressions must look plainly different at 0°, at 30° and in a 96 px tile."
        "Two faces that differ by a few pixels are read as one, most of all at the size of a portrait in a game."
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
