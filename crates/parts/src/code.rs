//! The codes of problems and checks in making parts.

pub use tronie_layers::code::*;

tronie_report::codes! {
    LAYERS_EMPTY "layers-empty"
        "Some visible layer must hold art."
        "There is nothing to make parts from."
    LAYER_UNKNOWN "layer-unknown"
        "A layer's name should say what it shows."
        "A layer of unknown role can only ride the part that it touches."
    NOT_RIGGED "not-rigged"
        "A puppet's layers should show a face, eyes and a torso from the front, under names that say so."
        "Bones without art to go by are placed by proportion, and a layer that nothing moves or shows is of no use."
    PAINTING_MISMATCH "painting-mismatch"
        "The painting must be the picture that the layers were made from."
        "Parts take their visible pixels from it, so another picture would be printed over them."
    HEAD_MISMATCH "head-mismatch"
        "The layers of a head run must show the head of the same figure."
        "They replace the head's layers of the full run."
    PART_EDIT "part-edit"
        "An edit to the parts must name a part that exists and take some of its art."
        "An edit that does nothing hides a slip, or a layer that has been renamed."
    SEAM_CUTS_LIMB "seam-cuts-limb"
        "A line that divides two limbs must pass between them."
        "What it cuts off one limb would move with the other."
    REST_MATCHES_PAINTING "rest-matches-painting"
        "At rest the parts must look like the painting, counted on the figure alone."
        "Layers from a model are a repaint, and the painting is what the artist approved."
    REST_HAS_NO_HOLE "rest-has-no-hole"
        "At rest the parts must cover the figure in the painting."
        "Art that no part holds is missing from every frame."
}
