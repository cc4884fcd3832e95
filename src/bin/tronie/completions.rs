//! `tronie completions`.

use std::process::ExitCode;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;
use crate::print::Printer;

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, printer: Printer) -> ExitCode {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tronie", &mut script);
        let text = String::from_utf8_lossy(&script);
        printer.done(&serde_json::json!({ "text": text }), &[], || text.trim_end().to_owned())
    }
}
