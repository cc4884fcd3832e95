//! The pictures that go with answers.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use tronie_report::{Problem, Result};

use super::Answer;
use crate::input::unreadable;
use crate::limits::{self, oversized};
use crate::output::scratch_folder;

pub(super) fn encoded(png: &Path) -> Result<String> {
    Ok(BASE64_STANDARD.encode(std::fs::read(png).map_err(|cause| unreadable(png, cause))?))
}

/// The problem, if a picture is too large to send.
pub(super) fn unsendable([width, height]: [u32; 2]) -> Option<Problem> {
    let fix = "ask for a smaller picture, or give an `output` and read that file";
    oversized("picture", width.into(), height.into(), limits::SENT_PIXELS, fix)
}

/// Answers with the report and the picture of a job that writes a PNG. With no `output`, no file is left.
pub(super) fn pictured<T: Serialize>(
    output: Option<PathBuf>,
    write: impl FnOnce(&Path) -> Result<(T, [u32; 2])>,
) -> Result<Answer> {
    let scratch = scratch_folder()?;
    let path = output.clone().unwrap_or(scratch.path().join("picture.png"));
    let (report, size) = write(&path)?;
    let mut answer = Answer::of(report);
    match (unsendable(size), &output) {
        (None, _) => answer.picture = Some(encoded(&path)?),
        (Some(problem), None) => return Err(problem.into()),
        (Some(problem), Some(_)) => {
            answer.report["warnings"].as_array_mut().expect("jobs warn").push(serde_json::json!(problem));
        }
    }
    if output.is_none() {
        answer.report["output"].take();
    }
    Ok(answer)
}
