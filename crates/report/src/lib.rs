//! Tronie's problems and checks, with their codes.
//!
//! A [`Problem`] says what was found, what is required and how to mend it. A [`Refusal`] lists every problem with an
//! input, so that one run shows them all. A [`Check`] has the same parts, and says whether a rule held when it was measured.

mod check;
pub mod code;
mod guard;
mod problem;
mod suggest;

pub use check::{Check, Status};
pub use code::Code;
pub use guard::guarded;
pub use problem::{Problem, Refusal, Result};
pub use suggest::{nearest, plain_name};
