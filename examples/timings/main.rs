//! The part of `bench/everything` that is in Rust: it makes the large inputs, and runs jobs through the library.

mod enlarge;
mod jobs;
mod subdivide;

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[derive(Parser)]
enum Task {
    /// Writes a VRM with about 500,000 triangles, whose largest textures are 4,096 px a side.
    Model { from: PathBuf, to: PathBuf },
    /// Writes a PSD whose longer side is 7,680 px.
    Painting { from: PathBuf, to: PathBuf },
    /// Runs a job that is given as JSON, and prints its seconds.
    Job { json: String },
}

fn main() -> Outcome {
    match Task::parse() {
        Task::Model { from, to } => enlarge::model(&from, &to),
        Task::Painting { from, to } => enlarge::painting(&from, &to),
        Task::Job { json } => {
            let (job, began) = (serde_json::from_str(&json)?, Instant::now());
            jobs::run(job)?;
            println!("{}", began.elapsed().as_secs_f64());
            Ok(())
        }
    }
}
