//! The paths in an `[outfit]` table.

use tronie_figure::wardrobe::OutfitSpec;
use tronie_figure::wardrobe::file::is_path;

use super::Chain;
use super::layer::typed_path;

/// Makes each path start from the folder of the file that names it.
pub(super) fn find_files(chain: &Chain, outfit: &mut OutfitSpec) {
    let lists =
        [("wear", &mut outfit.wear[..]), ("add", &mut outfit.add[..]), ("emblem", outfit.emblem.as_mut_slice())];
    for (key, names) in lists {
        let Some(layer) =
            chain.layers.iter().find(|layer| layer.table.get("outfit").is_some_and(|table| table.get(key).is_some()))
        else {
            continue;
        };
        for name in names.iter_mut().filter(|name| is_path(name)) {
            *name = layer.folder().join(typed_path(name)).to_string_lossy().into_owned();
        }
    }
}
