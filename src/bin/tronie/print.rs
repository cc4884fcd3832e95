//! Standard output and standard error.

use std::io::{Write, stderr, stdout};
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
fn say(mut stream: impl Write, text: &str) {
    let inert = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    // A reader that has gone, such as `head`, is no reason to fail.
    let _ = writeln!(stream, "{inert}");
}

fn say_json(ok: bool, body: &impl Serialize) {
    let json = serde_json::to_string(&Answer { ok, body }).expect("reports are plain data");
    let _ = writeln!(stdout(), "{json}");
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
        if self.json {
            say_json(ok, report);
        } else {
            say(stdout(), &text());
        }
        for Problem { code, object, found, fix, .. } in warnings {
            say(stderr(), &format!("warning[{code}] {object}: {found}; {fix}"));
        }
        ExitCode::from(u8::from(!ok))
    }

    /// Prints what is no part of the report, on standard error.
    pub fn aside(self, text: &str) {
        say(stderr(), text);
    }

    pub fn checked(self, report: &CheckReport) -> ExitCode {
        self.judged(report.ok(), report, &[], || crate::text::checks(&report.checks))
    }

    pub fn refused(self, refusal: &Refusal) -> ExitCode {
        if self.json {
            say_json(false, refusal);
        } else {
            refusal.problems.iter().for_each(|problem| say(stderr(), &format!("error{problem}")));
        }
        ExitCode::from(2)
    }
}
