//! The `tronie` command: each verb is one call to the library, and its result is printed as text or as JSON.

mod args;
mod armory;
mod compare;
mod completions;
mod dataset;
mod examples;
mod explain;
mod export;
mod eye;
mod play;
mod print;
mod rig;
mod show;
mod speech;
mod sprites;
mod text;
mod values;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tronie::{Catalogue, Character, Device, Problem, Result, code};

use crate::args::{Cli, Verb};
use crate::print::Printer;

/// It keeps its heap in huge pages. Faulting memory in 4 KiB at a time is otherwise a tenth of a sheet's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let matches = Cli::command().mut_subcommands(examples::add).try_get_matches();
    match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => {
            let printer = Printer { json: cli.json };
            let done = start_threads(cli.threads, &cli.verb).and_then(|()| run(cli.verb, printer));
            done.unwrap_or_else(|refusal| printer.refused(&refusal))
        }
        Err(error) if std::env::args_os().take_while(|arg| arg != "--").any(|arg| arg == "--json") => {
            answer_in_json(&error)
        }
        Err(error) => error.exit(),
    }
}

/// What the parser has to say, for a caller who asked for JSON.
fn answer_in_json(error: &clap::Error) -> ExitCode {
    let (printer, message) = (Printer { json: true }, error.to_string());
    match error.kind() {
        ErrorKind::DisplayHelp => printer.done(&serde_json::json!({ "help": message }), &[], String::new),
        ErrorKind::DisplayVersion => {
            printer.done(&serde_json::json!({ "version": env!("CARGO_PKG_VERSION") }), &[], String::new)
        }
        _ => printer.refused(&usage_problem(error).into()),
    }
}

fn usage_problem(error: &clap::Error) -> Problem {
    let message = error.to_string();
    let paragraph = |start: &str| {
        let found = message.split("\n\n").find_map(|paragraph| paragraph.trim().strip_prefix(start))?;
        Some(found.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let object = error.get(clap::error::ContextKind::InvalidArg).map_or("tronie".to_owned(), ToString::to_string);
    Problem::new(
        code::USAGE,
        object,
        paragraph("error:").unwrap_or_else(|| error.kind().to_string()),
        paragraph("Usage:").unwrap_or_else(|| "a value of the form that --help gives".to_owned()),
        paragraph("tip:").unwrap_or_else(|| "see --help".to_owned()),
    )
}

fn start_threads(count: Option<u16>, verb: &Verb) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from));
    // A server's first thread waits for requests, and so cannot be one of the workers.
    let pool = if matches!(verb, Verb::Armory(_) | Verb::Mcp(_)) { pool } else { pool.use_current_thread() };
    pool.build_global().map_err(|cause| {
        Problem::new(code::USAGE, "--threads", cause, "no more threads than the system allows", "ask for fewer").into()
    })
}

fn run(verb: Verb, printer: Printer) -> Result<ExitCode> {
    Ok(match verb {
        Verb::Sheet(args) => {
            let job = args.job(device(args.studio.gpu)?);
            let report = with_progress("tiles", |progress| job.write_with_progress(&args.output, progress))?;
            printer.done(&report, &report.warnings, || text::sheet(&report, job.tiles))
        }
        Verb::Draw(args) => {
            let job = args.job(device(args.view.studio.gpu)?);
            if args.photo.against.is_some() {
                return args.photo.run(job, &args.output, printer);
            }
            let report = job.write(&args.output)?;
            printer.done(&report, &report.warnings, || format!("{}: {}x{}", report.output, report.width, report.height))
        }
        Verb::Inspect { character: Some(character), folders } => {
            let inspection = Character::open_allowing(character, &folders.allowed)?.inspect()?;
            printer.done(&inspection, &inspection.warnings, || text::inspection(&inspection))
        }
        Verb::Inspect { character: None, .. } => {
            let catalogue = Catalogue::default();
            printer.done(&catalogue, &[], || text::catalogue(&catalogue))
        }
        Verb::Check { characters, folders } => printer.checked(&tronie::check(&characters, &folders.allowed)?),
        Verb::Play(args) => args.run(printer)?,
        Verb::Sprites(args) => args.run(printer)?,
        Verb::Export(args) => args.run(printer)?,
        Verb::Compare(args) => args.run(printer)?,
        Verb::Rig(args) => args.run(printer)?,
        Verb::Armory(args) => args.run(printer)?,
        Verb::Mcp(folders) => tronie::serve_mcp(&folders.allowed).map(|()| ExitCode::SUCCESS)?,
        Verb::Show(args) => args.run(printer)?,
        Verb::Dataset(args) => args.run(printer)?,
        Verb::New { kind, name } => {
            let path = tronie::new_character(kind, name)?.display().to_string();
            printer.done(&serde_json::json!({ "output": path }), &[], || format!("{path}: draw it with `tronie sheet`"))
        }
        Verb::Explain(args) => args.run(printer)?,
        Verb::Speech(args) => args.run(printer)?,
        Verb::Completions(args) => args.run(printer),
    })
}

/// Does some work under a bar, which shows only if standard error is a terminal.
fn with_progress<T>(things: &str, work: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T) -> T {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {things}"));
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let bar = bar.with_finish(ProgressFinish::AndClear);
    work(&|_, total| {
        bar.set_length(total as u64);
        bar.inc(1);
    })
}

/// What `--gpu` asks for.
fn device(gpu: bool) -> Result<Device> {
    if gpu { tronie::open_gpu() } else { Ok(Device::default()) }
}
