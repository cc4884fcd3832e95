//! The codes of problems with layered pictures.

pub use tronie_report::code::*;

tronie_report::codes! {
    PSD_UNREADABLE "psd-unreadable"
        "A layered file must be a whole PSD or PSB in RGB or greyscale."
        "A file that is cut short or damaged may have lost layers."
    PSD_UNSUPPORTED "psd-unsupported"
        "Adjustment layers, layer effects and the like should be merged into pixels."
        "They are left out, so the puppet may not look as it does in the painting program."
    LAYERS_MANIFEST "layers-manifest"
        "A folder of layers needs a layers.json that names and places each picture, or pictures of one size."
        "A layer whose place is unknown cannot be put together with the others."
    LAYER_DEPTH "layer-depth"
        "A layer's depth should be a finite number."
        "Sorting by a depth that is not a number scrambles the order of all the layers, so it is left out."
}
