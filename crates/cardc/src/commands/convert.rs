use std::fs;
use std::path::PathBuf;

use cardc_core::{Conversion, InputError, SetFormat};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Outcome, Verdict};
use crate::files;
use crate::options::{Format, plain_formats};
use crate::render::{self, count};
use crate::terminal::Terminal;

/// Write a set as a LackeyCCG set file, as CSV, as a .cards file or as Unlimited's JSON
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// Set files, spreadsheets, .cards files, pools or folders, which are written as one file
    #[arg(value_name = "IN", required = true)]
    paths: Vec<PathBuf>,
    /// The file to write: .txt or .tsv for LackeyCCG, .csv, .cards, or .json for SWU Base
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: that of the output's extension]
    #[arg(long, value_enum, ignore_case = true)]
    to: Option<Target>,
    /// Replace the output even if it is a set file
    #[arg(long)]
    force: bool,
    /// How to print the result
    #[arg(long, value_parser = plain_formats(), ignore_case = true, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Lackey,
    Csv,
    Cards,
    SwuBase,
    SwuDb,
}

const EXAMPLES: &str = "\
Examples:
  cardc convert rim.xlsx -o release/rim.txt
  cardc convert rim.txt -o rim.cards
  cardc convert rim.cards -o rim.csv --force
  cardc convert docks.cards -o docks.json --to swu-db";

#[derive(Serialize)]
struct Converted<'a> {
    written: Option<String>,
    #[serde(flatten)]
    conversion: &'a Conversion,
}

impl Convert {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let (name, target) = (files::name(&self.output), self.target()?);
        let (paths, inputs): (Vec<_>, Vec<_>) =
            files::find(&self.paths)?.into_iter().map(|file| (file.path, file.input)).unzip();
        let conversion = Conversion::new(&inputs, target)?;
        if let Some(text) = &conversion.text {
            self.check_output(&paths, text)?;
            files::write(&self.output, text.as_bytes())?;
        }
        let written = conversion.text.is_some().then_some(name);
        if self.format == Format::Json {
            terminal.json(&Converted { written, conversion: &conversion });
        } else {
            report(terminal, &conversion, written);
        }
        Ok(Verdict::fine_if(conversion.text.is_some()))
    }

    fn target(&self) -> Result<SetFormat, InputError> {
        let name = files::name(&self.output);
        let cause =
            "convert writes .txt or .tsv (LackeyCCG), .csv, .cards and .json; for another name, say which with --to";
        match self.to {
            Some(Target::Lackey) => Ok(SetFormat::Lackey),
            Some(Target::Csv) => Ok(SetFormat::Csv),
            Some(Target::Cards) => Ok(SetFormat::Cards),
            Some(Target::SwuBase) => Ok(SetFormat::SwuBase),
            Some(Target::SwuDb) => Ok(SetFormat::SwuDb),
            None => SetFormat::of_file(&name).ok_or_else(|| InputError::new(name, cause)),
        }
    }

    /// Another set file is replaced only on request, or by what it already holds. An input never is.
    fn check_output(&self, inputs: &[PathBuf], text: &str) -> Result<(), InputError> {
        let output = &self.output;
        let is_input = inputs.iter().any(|input| files::identity(input) == files::identity(output));
        let is_writable = fs::metadata(output).is_ok_and(|file| file.is_file() && !file.permissions().readonly());
        if is_input || !is_writable || !files::read(output)?.is_source() {
            files::check_output(output, inputs)
        } else if self.force || files::bytes(output)? == text.as_bytes() {
            Ok(())
        } else {
            let cause = "this is a set file or a deck, and is not overwritten; give another name, or add --force";
            Err(InputError::new(files::name(output), cause))
        }
    }
}

fn report(terminal: &mut Terminal, conversion: &Conversion, written: Option<String>) {
    render::diagnostics(terminal, &conversion.diagnostics);
    let Some(written) = written else {
        let tally = render::tally(&conversion.diagnostics);
        return terminal.line(format!("Nothing is written, since what can't be read would be lost: {tally}."));
    };
    conversion.left_out.iter().for_each(|what| terminal.line(format!("Left out {what}.")));
    conversion.notes.iter().for_each(|note| terminal.line(format!("Note: {note}.")));
    let reminders = (conversion.reminders > 0).then(|| format!(" and {}", count(conversion.reminders, "reminder")));
    terminal.line(format!("Wrote {}{} to {written}.", count(conversion.cards, "card"), reminders.unwrap_or_default()));
}
