//! Layered pictures, through the crate's public interface.

mod folders;
mod names;
mod psd;

use tronie_layers::{Art, Layer, Rect};
use tronie_report::{Code, Refusal};

fn square(name: &str, at: i32, color: [u8; 4]) -> Layer {
    Layer::new(name, Art::filled(Rect::at(at, at, 8, 8), color))
}

fn codes(refusal: &Refusal) -> Vec<Code> {
    refusal.problems.iter().map(|problem| problem.code).collect()
}
