//! The codes of an outfit's faults and checks.

pub use tronie_report::code::{CHARACTER_VALUE, FILE_UNREADABLE, IMAGE_UNREADABLE, TOO_LARGE};

tronie_report::codes! {
    PIECE_UNKNOWN "piece-unknown"
        "A piece or outfit is a stock name or the path of a .toml file, and none may wear itself."
        "A figure drawn without one of its pieces would be wrong with no sign of it."
    PIECE_INVALID "piece-invalid"
        "A piece's file must be TOML in which every key is known, belongs to its shape and has a value in its range."
        "A misspelt key would otherwise do nothing, silently."
    COLOR_UNKNOWN "color-unknown"
        "An outfit's colour is `#rrggbb` or the name of another, and a name that is set must be one that pieces use."
        "A misspelt name would leave a piece in its old colour, silently."
    OUTFIT_UNFIT "outfit-unfit"
        "`[outfit]` needs a humanoid that stands upright, with a head, arms and legs."
        "Pieces are placed from joints and measured on limbs."
    SKIN_THROUGH_CLOTH "skin-through-cloth"
        "Skin that a piece covers at rest must stay under it in every frame of the stock clips."
        "A patch of skin that flashes through a sleeve or a skirt is seen at any size."
    HAIR_THROUGH_HELMET "hair-through-helmet"
        "Hair that a helmet or hood covers must stay under it in every frame of the stock clips."
        "A lock through steel makes the helmet look like paper."
}
