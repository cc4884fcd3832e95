//! The stock pieces and designs, which are files like any user's.

use tronie_report::plain_name;

macro_rules! embedded {
    ($folder:literal $extension:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../stock/", $folder, "/", $name, $extension)))),*]
    };
}

/// The name and text of each piece and outfit.
pub const PIECES: &[(&str, &str)] = embedded!("pieces" ".toml":
    "armguards" "baldric" "beard" "belt" "boots" "bracers" "brawn" "breeches" "cape" "cloak" "coat" "cuirass" "feathered_cap"
    "fur_boots" "fur_mantle" "gambeson" "gloves" "goblin_features" "great_helm" "great_pauldrons" "greaves"
    "harness" "high_collar" "hood" "horned_helm" "jerkin" "kettle_helm" "kilt" "knight_kit" "mail" "mantle" "mask"
    "pauldrons" "pennon" "pouch" "purse" "quiver" "rags" "robe" "sash" "scarf" "shirt" "shoes" "skirt" "skullcap"
    "soldier_kit" "spiked_pauldron" "stole" "tabard" "tassets" "tome" "topknot" "trophies" "trousers" "tunic"
    "tusks" "veil" "war_belt" "wizard_hat" "wraps"
);

/// The name and text of each heraldic design. The first is the default.
pub const DESIGNS: &[(&str, &str)] = embedded!("designs" ".svg": "wyvern" "claw" "lily" "moon" "sun");

/// The text of the stock piece of a name, however that is typed.
pub fn piece(name: &str) -> Option<&'static str> {
    PIECES.iter().find(|(stock, _)| plain_name(stock) == plain_name(name)).map(|(_, text)| *text)
}
