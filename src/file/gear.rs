//! The paths in a `[gear]` table.

use tronie_figure::wardrobe::file::is_path;
use tronie_figure::wardrobe::gear::GearSpec;

use super::Chain;
use super::layer::{Layer, typed_path};

/// Makes each path start from the folder of the file that names it.
pub(super) fn find_files(chain: &Chain, gear: &mut GearSpec) {
    for (key, name) in [("left", &mut gear.left), ("right", &mut gear.right)] {
        let names_it = |layer: &&Layer| layer.table.get("gear").is_some_and(|table| table.get(key).is_some());
        if let Some((layer, name)) = chain.layers.iter().find(names_it).zip(name.as_mut().filter(|name| is_path(name)))
        {
            *name = layer.folder().join(typed_path(name)).to_string_lossy().into_owned();
        }
    }
}
