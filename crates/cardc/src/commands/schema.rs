use clap::Args;

use super::{Outcome, Verdict};
use crate::options::{Format, plain_formats};
use crate::terminal::Terminal;

/// Print the JSON Schema of a pool
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Schema {
    /// Any command takes this, and the schema is JSON either way
    #[arg(long, value_parser = plain_formats(), ignore_case = true, hide = true)]
    format: Option<Format>,
}

const EXAMPLES: &str = "\
Examples:
  cardc schema > pool.schema.json";

impl Schema {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        format!("{:#}", cardc_core::pool_schema()).lines().for_each(|line| terminal.line(line));
        Ok(Verdict::Fine)
    }
}
