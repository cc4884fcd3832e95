//! `tronie dataset`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::eyes::{Sampler, Spectrum};
use tronie::{Dataset, DatasetReport, Result};

use crate::print::Printer;
use crate::values;

#[derive(Args)]
pub struct DatasetArgs {
    /// An eye whose person every sample shows [default: varied people]
    character: Option<PathBuf>,
    /// The folder to write; samples that it has already are kept
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Samples in the whole set, numbered from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    count: u64,
    /// Picks the people and all that they do; sets with different seeds share nobody
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Write only one of N parts of the set, from 0/N
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = shard)]
    shard: [u64; 2],
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "640x480", value_parser = values::size)]
    size: [u32; 2],
    /// Draw in near-infrared, with the glints of an eye tracker's lamps
    #[arg(long, visible_alias = "nir")]
    infrared: bool,
    /// Samples in a row that show one person
    #[arg(long, value_name = "N", default_value_t = Sampler::default().per_person)]
    per_person: u64,
    /// Pixels to the millimetre [default: varied, for a picture from 34 to 48 mm wide]
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    scale: Option<f32>,
    /// Left eyes only, with the globe 71.76 px in radius, as loaders of UnityEyes assume
    #[arg(long, conflicts_with = "scale")]
    unityeyes: bool,
    /// The furthest that the gaze turns in the head, in degrees
    #[arg(long, value_name = "YAW,PITCH", default_value = "30,20", value_parser = values::direction)]
    gaze_range: [f32; 2],
    /// The furthest that the camera goes round the head, in degrees
    #[arg(long, value_name = "YAW,PITCH", default_value = "20,15", value_parser = values::direction)]
    head_range: [f32; 2],
    /// Draw on a GPU, in a build with the feature `gpu`
    #[arg(long)]
    gpu: bool,
}

fn shard(typed: &str) -> std::result::Result<[u64; 2], String> {
    let parsed =
        typed.split_once('/').and_then(|(index, count)| Some([index.trim().parse().ok()?, count.trim().parse().ok()?]));
    parsed.ok_or_else(|| "give a part and the number of parts, such as 0/4".to_owned())
}

impl DatasetArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let sampler = Sampler {
            seed: self.seed,
            person: None,
            per_person: self.per_person,
            size: self.size,
            spectrum: if self.infrared { Spectrum::Infrared } else { Spectrum::Visible },
            pixels_per_mm: self.scale,
            unity_eyes: self.unityeyes,
            gaze_deg: self.gaze_range,
            head_deg: self.head_range,
        };
        let device = crate::device(self.gpu)?;
        let job = Dataset { character: self.character, count: self.count, shard: self.shard, sampler, device };
        let report = crate::with_progress("samples", |progress| job.write_with_progress(&self.output, progress))?;
        Ok(printer.done(&report, &[], || text(&report)))
    }
}

fn text(DatasetReport { output, first, last, written, kept, .. }: &DatasetReport) -> String {
    match last < first {
        true => format!("{output}: this shard has no samples"),
        false => format!("{output}: samples {first} to {last}, {written} written and {kept} kept"),
    }
}
