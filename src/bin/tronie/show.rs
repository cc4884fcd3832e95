//! `tronie show`.

use std::process::ExitCode;

use clap::Args;
use tronie::Result;

use crate::print::Printer;

#[derive(Args)]
pub struct ShowArgs {
    /// A member of the stock cast, a piece, an outfit, a weapon, a design or an expression; `tronie inspect` lists them
    name: String,
}

impl ShowArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let text = tronie::stock_text(&self.name)?;
        Ok(printer.done(&serde_json::json!({ "text": text }), &[], || text.trim_end().to_owned()))
    }
}
