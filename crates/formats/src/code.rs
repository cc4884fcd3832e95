//! The codes of faults in files.

pub use tronie_report::code::*;

tronie_report::codes! {
    MODEL_TRUNCATED "model-truncated"
        "A model must hold all the bytes that its headers and buffers declare."
        "A short file is nearly always a download or a copy that stopped early."
    MODEL_MALFORMED "model-malformed"
        "A model must be glTF 2.0, GLB or VRM as their specifications define them."
        "Data of the wrong type or shape has no meaning that could be drawn."
    MODEL_INDEX "model-index"
        "Every index in a model must name something that exists."
        "An index out of range means that the file was edited or exported wrongly, and part of it is missing."
    MODEL_CYCLE "model-cycle"
        "A model's nodes must form trees: no node is its own ancestor or has two parents."
        "A node in a cycle has no position."
    MODEL_NOT_FINITE "model-not-finite"
        "Every number in a model must be finite."
        "One NaN or infinity spreads through skinning and framing to the whole picture."
    MODEL_UNSUPPORTED "model-unsupported"
        "Every extension that a model requires must be one that Tronie reads."
        "A required extension changes what the data means, so ignoring it would draw nonsense."
    MODEL_EMPTY "model-empty"
        "A model must have at least one triangle in its scene."
        "There is nothing to frame or draw otherwise."
    URI_REMOTE "uri-remote"
        "A URI in a model must be a relative path or a data URI, never a host or another scheme."
        "Opening a downloaded model must not make a network request."
    URI_OUTSIDE "uri-outside"
        "A URI in a model must stay inside the model's folder, or a folder given with --allow-folder."
        "A downloaded model could otherwise copy any of your files into a picture or an export."
}
