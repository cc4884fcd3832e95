//! The codes of an eye's problems and checks.

pub use tronie_motion::code::*;

tronie_report::codes! {
    EYE_OPENING "eye-opening"
        "The drawn opening must have the width, height and inner corner of the file, to within 0.2 mm."
        "The almond is what makes an eye read as one, and labels are only as true as it is."
    EYE_CORNER "eye-corner"
        "At 1, 2 and 4 mm from the inner corner, the drawn lids must be as far apart as the file says, to within 0.2 mm."
        "A corner that opens too fast looks like a boot, and one that opens too slowly like a slit."
    EYE_IRIS_COVER "eye-iris-cover"
        "At rest the upper lid must cover the top of the iris and clear the pupil, and the lower must lie near its foot."
        "White above the iris is a stare, and a covered pupil is sleep."
    EYE_LID_COUPLING "eye-lid-coupling"
        "The upper lid must follow the gaze by 0.85 going up and 0.7 going down, and the lower by 0.35."
        "Lids that stay still look like a mask, and lids that follow fully look shut."
    EYE_SKIN_STRETCH "eye-skin-stretch"
        "In every expression and at the limits of gaze, skin must keep from 0.35 to 2.5 of its area."
        "Past that its grain smears or bunches, and at 0 it has folded over."
    EYE_SHADOW_FLOOR "eye-shadow-floor"
        "In even light the corners, the crease and the socket must stay well short of black."
        "Light spreads in living skin, so a black hollow reads as a hole, and the eras with few tones make it worse."
    EYE_LASHES_CLEAR "eye-lashes-clear"
        "Skin must show between the tips of the lashes and the brow."
        "Where they touch they merge into one dark mass."
    EYE_SHUTS "eye-shuts"
        "A shut eye must show nothing of the globe, and no bright line where the lids meet."
        "A gap of one pixel flashes in every blink."
    IRIS_NOT_FOUND "iris-not-found"
        "A photograph to match must show one iris, with white on both sides of it."
        "The iris gives the photograph's scale and where the margins go."
}
