//! The eye, measured as it is drawn and as it moves.

mod checks;
mod labels;
mod life;
mod pictures;
mod plans;

use tronie_eye::{Eye, EyeSpec};

/// The eye of a file's text.
fn eye(text: &str) -> Eye {
    Eye::of(&toml::from_str::<EyeSpec>(text).unwrap()).unwrap()
}
