//! Standard output and standard error.

use std::io::{self, ErrorKind, Write, stderr, stdout};
use std::process::ExitCode;

use serde::Serialize;
use tronie::{CheckReport, Problem, Refusal};

#[derive(Clone, Copy)]
pub struct Printer {
    pub json: bool,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    ok: bool,
    #[serde(flatten)]
    body: &'a T,
}

/// Prints lines in which names from files cannot act as terminal commands.
fn say(mut stream: impl Write, text: &str) -> io::Result<()> {
    let inert = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    writeln!(stream, "{inert}")
}

fn say_json(ok: bool, body: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(&Answer { ok, body }).expect("reports are plain data");
    writeln!(stdout(), "{json}")
}

impl Printer {
    /// Prints a report, or its text. Warnings go to standard error either way.
    pub fn done(self, report: &impl Serialize, warnings: &[Problem], text: impl FnOnce() -> String) -> ExitCode {
        self.judged(true, report, warnings, text)
    }

    /// The same for a report with checks, which are `ok` or not.
    pub fn judged(
        self,
        ok: bool,
        report: &impl Serialize,
        warnings: &[Problem],
        text: impl FnOnce() -> String,
    ) -> ExitCode {
        let said = if self.json { say_json(ok, report) } else { say(stdout(), &text()) };
        // A reader that has gone, such as `head`, is no reason to fail. A full disk is.
        if let Some(cause) = said.err().filter(|cause| cause.kind() != ErrorKind::BrokenPipe) {
            let (required, fix) = ("room for the report", "send it to another place");
            let problem = Problem::new(tronie::code::FILE_UNWRITABLE, "standard output", cause, required, fix);
            return Self { json: false }.refused(&problem.into());
        }
        for Problem { code, object, found, fix, .. } in warnings {
            _ = say(stderr(), &format!("warning[{code}] {object}: {found}; {fix}"));
        }
        ExitCode::from(u8::from(!ok))
    }

    /// Prints what is no part of the report, on standard error.
    pub fn aside(self, text: &str) {
        _ = say(stderr(), text);
    }

    pub fn checked(self, report: &CheckReport) -> ExitCode {
        self.judged(report.ok(), report, &[], || crate::text::checks(&report.checks))
    }

    pub fn refused(self, refusal: &Refusal) -> ExitCode {
        if self.json {
            _ = say_json(false, refusal);
        } else {
            refusal.problems.iter().for_each(|problem| _ = say(stderr(), &format!("error{problem}")));
        }
        ExitCode::from(2)
    }
}
