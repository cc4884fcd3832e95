//! The flags and the text that only eyes have.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use tronie::eyes::{Era, IrisPlace};
use tronie::{Drawing, EyeDetails, Problem, Result, Tracing, TracingReport, code};

use crate::print::Printer;
use crate::text::{list, table};

#[derive(Args)]
pub struct EyeArgs {
    /// Light and paint an eye as a display of this year would: 1970, 1981, 1991, 1995, 1997, 2000, 2003, 2009, 2013 or 2026
    #[arg(long, value_name = "YEAR", help_heading = "For an eye")]
    pub era: Option<u16>,
    /// Pixels to the millimetre [default: so that the eye and its brow fill the picture]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, help_heading = "For an eye")]
    pub scale: Option<f32>,
    /// Draw an eye at half the size and enlarge it, which is three times as fast
    #[arg(long, help_heading = "For an eye")]
    pub preview: bool,
}

/// The eras of a sheet.
#[derive(Clone)]
pub struct Years(pub Vec<String>);

pub fn years(typed: &str) -> std::result::Result<Years, String> {
    let all = Era::ALL.map(Era::year);
    let years: Vec<_> =
        if typed.trim().eq_ignore_ascii_case("all") { all.into() } else { typed.split(',').map(str::trim).collect() };
    match years.iter().all(|year| all.contains(year)) {
        true => Ok(Years(years.into_iter().map(str::to_owned).collect())),
        false => Err(format!("give `all`, or any of {}", all.join(","))),
    }
}

#[derive(Args)]
pub struct PhotoArgs {
    /// Draw the eye's margins and a millimetre scale over this photograph, and not the eye itself
    #[arg(long, value_name = "PHOTO", help_heading = "For an eye")]
    #[arg(conflicts_with_all = ["size", "yaw", "pitch", "clip", "pass", "era", "scale", "gpu"])]
    pub against: Option<PathBuf>,
    /// Where the iris is in that photograph, in pixels [default: it is found]
    #[arg(long, value_name = "X,Y,DIAMETER", requires = "against", value_parser = iris, help_heading = "For an eye")]
    iris: Option<IrisPlace>,
}

fn iris(typed: &str) -> std::result::Result<IrisPlace, String> {
    match typed.split(',').map(|part| part.trim().parse()).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y), Ok(diameter)] => Ok(IrisPlace { x, y, diameter }),
        _ => Err("give the middle and the diameter in pixels, such as 640,410,280".to_owned()),
    }
}

impl PhotoArgs {
    pub fn run(&self, drawing: Drawing, output: &Path, printer: Printer) -> Result<ExitCode> {
        let (Some(photograph), [character]) = (self.against.clone(), &drawing.characters[..]) else {
            return Err(Problem::new(code::USAGE, "--against", "a lineup", "one eye", "name only one").into());
        };
        let job = Tracing {
            character: character.clone(),
            expression: drawing.expression,
            gaze_deg: drawing.shot.gaze_deg,
            photograph,
            iris: self.iris,
        };
        let report = job.write(output)?;
        let TracingReport { output, iris: IrisPlace { x, y, diameter }, pixels_per_mm, .. } = &report;
        Ok(printer.done(&report, &report.warnings, || {
            format!("{output}: --iris {x:.0},{y:.0},{diameter:.0}, {pixels_per_mm:.1} px to the millimetre")
        }))
    }
}

/// What `inspect` prints before an eye's face.
pub fn inspection(name: &str, details: &EyeDetails) -> Vec<String> {
    let keys = serde_json::to_value(details.identity).expect("an identity is plain data");
    let word = |value: &serde_json::Value| match (value.as_f64(), value.as_str()) {
        (Some(number), _) => ((number * 100.0).round() / 100.0).to_string(),
        (_, text) => text.unwrap_or("none").to_owned(),
    };
    let rows = keys.as_object().into_iter().flatten().flat_map(|(key, value)| match value.as_object() {
        Some(table) => table.iter().map(|(inner, value)| [format!("{key}.{inner}"), word(value)]).collect(),
        None => vec![[key.clone(), word(value)]],
    });
    vec![
        format!("{name}: eye\n{}", table(rows)),
        list("action units", &details.action_units),
        list("eras", &details.eras),
        list("clips", &details.clips),
    ]
}
