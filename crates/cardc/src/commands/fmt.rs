use std::fs;
use std::path::{Path, PathBuf};

use cardc_core::{Diagnostic, InputError, Layout};
use clap::Args;
use serde::Serialize;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::terminal::{self, Terminal};
use crate::{files, render};

/// Give .cards files one layout
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("paths", |paths| paths.help(".cards files or folders [default: those of cardc.toml]")))]
#[command(mut_arg("rules", |rules| rules.hide(true)), mut_arg("game", |game| game.hide(true)))]
pub struct Fmt {
    #[command(flatten)]
    cards: Cards,
    /// Write nothing; name the files that would change, and exit 1 if there are any
    #[arg(long)]
    check: bool,
}

const EXAMPLES: &str = "\
Examples:
  cardc fmt
  cardc fmt rim.cards
  cardc fmt --check sets";

#[derive(Default, Serialize)]
struct Report {
    changed: Vec<String>,
    unchanged: Vec<String>,
    /// Files that are left alone because of `diagnostics`.
    unreadable: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Fmt {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let mut report = Report::default();
        // One file that can't be used does not hold up the others.
        let mut failures: Vec<_> =
            self.files()?.iter().filter_map(|path| self.lay_out(path, &mut report).err()).collect();
        if !self.cards.json() {
            self.print(terminal, &report, failures.is_empty());
        } else if failures.is_empty() {
            terminal.json(&report);
        }
        if let Some(last) = failures.pop() {
            failures.iter().for_each(|failure| terminal::complain(&failure.to_string()));
            return Err(last);
        }
        Ok(Verdict::fine_if(report.unreadable.is_empty() && (!self.check || report.changed.is_empty())))
    }

    /// The project's context is other people's work, and is not among them.
    fn files(&self) -> Result<Vec<PathBuf>, InputError> {
        let workspace = self.cards.workspace()?;
        if workspace.is_example() {
            return Err(InputError::new("fmt", "there is no cardc.toml here; name a .cards file or a folder"));
        }
        let is_wanted = |path: &PathBuf| self.cards.paths.contains(path) || Layout::applies_to(&files::name(path));
        Ok(workspace.own.into_iter().map(|file| file.path).filter(is_wanted).collect())
    }

    fn lay_out(&self, path: &Path, report: &mut Report) -> Result<(), InputError> {
        let name = files::name(path);
        match Layout::of(&name, &files::bytes(path)?)? {
            Layout::Unchanged => report.unchanged.push(name),
            Layout::Changed(_) if self.check => report.changed.push(name),
            Layout::Changed(bytes) => {
                if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
                    return Err(InputError::new(name, "this file is read-only"));
                }
                files::write(path, &bytes)?;
                report.changed.push(name);
            }
            Layout::Unreadable(errors) => {
                report.unreadable.push(name);
                report.diagnostics.extend(errors);
            }
        }
        Ok(())
    }

    fn print(&self, terminal: &mut Terminal, report: &Report, is_complete: bool) {
        render::diagnostics(terminal, &report.diagnostics);
        for name in &report.unreadable {
            terminal.line(format!("{name} is left as it is, since it can't be read whole"));
        }
        let verb = if self.check { "would change" } else { "changed" };
        report.changed.iter().for_each(|name| terminal.line(format!("{name} {verb}")));
        if is_complete {
            let changed = render::count(report.changed.len(), "file");
            terminal.line(format!("{changed} {verb}, {} already in shape", report.unchanged.len()));
        }
    }
}
