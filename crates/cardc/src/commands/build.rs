use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use cardc_core::{Diagnostic, Input, InputError, RefusedCard};
use clap::Args;
use serde::Serialize;

use super::{Outcome, Verdict};
use crate::files;
use crate::options::Cards;
use crate::render::{self, count};
use crate::terminal::Terminal;
use crate::workspace::own_refused;

/// Compile cards, and write them to a pool file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Build {
    #[command(flatten)]
    cards: Cards,
    /// The file to write; with --format json it may be left out
    #[arg(short, long, value_name = "POOL")]
    output: Option<PathBuf>,
    /// Leave out the cards that do not compile, and write the rest
    #[arg(long)]
    skip_errors: bool,
}

const EXAMPLES: &str = "\
Examples:
  cardc build rim.txt -o rim.pool.json
  cardc build sets -o all.pool.json --skip-errors";

#[derive(Serialize)]
struct Built<'a, P> {
    #[serde(flatten)]
    pool: Option<P>,
    written: Option<String>,
    refused: &'a [RefusedCard],
    diagnostics: &'a [Diagnostic],
}

impl Build {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        match &self.output {
            Some(output) => files::check_output(output, &self.cards.paths)?,
            None if self.cards.json() => {}
            None => return Err(InputError::new("build", "name the file to write, as in -o set.pool.json")),
        }
        let mut workspace = self.cards.open(terminal)?;
        // Where files clash, the first has its way. Which that is must not depend on the call or on the folder.
        for files in [&mut workspace.context, &mut workspace.own] {
            files.sort_by(|a, b| (a.path.file_name(), a.input.bytes()).cmp(&(b.path.file_name(), b.input.bytes())));
        }
        if let Some(output) = &self.output {
            files::check_output(output, &workspace.context.iter().map(|file| file.path.clone()).collect::<Vec<_>>())?;
        }
        // The process is about to end, which frees the cards at once.
        let (project, scope) = (ManuallyDrop::new(workspace.compile()?), workspace.scope()?);
        let diagnostics = &workspace.without_context(project.diagnostics().to_vec());
        let refused = &own_refused(&project, scope.as_ref());
        let is_built = self.skip_errors || !diagnostics.iter().any(Diagnostic::is_error);
        let output = self.output.as_ref().filter(|_| is_built);
        if let Some(output) = output {
            files::write_with(output, |file| {
                serde_json::to_writer(&mut *file, project.pool())?;
                file.write_all(b"\n")?;
                file.flush()?;
                if file.get_ref().metadata()?.len() > Input::MAX_BYTES as u64 {
                    let cause = format!("a pool holds at most {} MB; build several", Input::MAX_BYTES >> 20);
                    return Err(io::Error::other(cause));
                }
                Ok(())
            })?;
        }
        let written = output.map(|output| files::name(output));
        if self.cards.json() {
            terminal.json(&Built { pool: is_built.then(|| project.pool()), written, refused, diagnostics });
        } else if let Some(written) = written {
            for card in refused {
                let why = card.errors.first().map(|error| format!(": {}", error.message)).unwrap_or_default();
                terminal.line(format!("Left out {}{why}", render::full_name(&card.name, &card.set)));
            }
            // What remains are errors that refuse no card by name, such as a second card of one name.
            let is_listed = |error: &Diagnostic| error.card.is_some() && error.code != "duplicate-card";
            render::diagnostics(terminal, diagnostics.iter().filter(|found| found.is_error() && !is_listed(found)));
            let left_out = if refused.is_empty() { String::new() } else { format!(", and left out {}", refused.len()) };
            terminal.line(format!("Wrote {} to {written}{left_out}.", count(project.card_count(), "card")));
            if !diagnostics.is_empty() {
                terminal.note(format!("note: {}; `cardc check` shows them", render::tally(diagnostics)));
            }
        } else {
            render::diagnostics(terminal, diagnostics.iter().filter(|diagnostic| diagnostic.is_error()));
            let tally = render::tally(diagnostics);
            terminal.line(format!("Nothing is written: {tally}. --skip-errors writes the cards that compile."));
        }
        Ok(Verdict::fine_if(is_built))
    }
}
