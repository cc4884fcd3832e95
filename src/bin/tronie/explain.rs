//! `tronie explain`.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tronie::code::{self, Rule};
use tronie::{KeyRow, Kind, Result};

use crate::print::Printer;
use crate::text;
use crate::values::choice;

#[derive(Args)]
pub struct ExplainArgs {
    /// Leave it out to list every code
    code: Option<String>,
    /// A key or a table of the character file, such as `face` or `look.ink.weight`; with no value, its top
    #[arg(long, num_args = 0..=1, default_missing_value = "", conflicts_with = "code")]
    key: Option<String>,
    /// The kind of file that the key is in
    #[arg(long, requires = "key", default_value = "figure", value_parser = choice::<Kind>(), ignore_case = true)]
    kind: Kind,
}

impl ExplainArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        Ok(match (self.code, self.key) {
            (Some(typed), _) => {
                let rule = Rule::named(&typed)?;
                printer.done(&rule, &[], || format!("{}\n\n{}\n\nWhy: {}", rule.code, rule.rule, rule.reason))
            }
            (None, Some(key)) => {
                let rows = tronie::character_keys(self.kind, &key)?;
                let entry = |KeyRow { key, takes, about, .. }: &KeyRow| {
                    format!("{key}: {takes}\n  {}", about.replace('\n', " ")).trim_end().to_owned()
                };
                printer.done(&json!({ "keys": rows }), &[], || rows.iter().map(entry).collect::<Vec<_>>().join("\n"))
            }
            (None, None) => {
                let rules: Vec<_> = code::all().map(Rule::of).collect();
                let rows = rules.iter().map(|rule| [rule.code.to_string(), rule.rule.to_owned()]);
                printer.done(&json!({ "codes": rules }), &[], || text::table(rows))
            }
        })
    }
}
