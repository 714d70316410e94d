mod fix;
mod github;
mod location;
mod manual;
mod sarif;
mod summary;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use cardc_core::{Diagnostic, Fixes, InputError, Project, TextBox};
use cardc_workspace::screen::{self, Screen, Screened};
use clap::Args;
use clap::builder::{EnumValueParser, NonEmptyStringValueParser};
use serde_json::{Value, json};

use super::{Outcome, Verdict, explain};
use crate::files;
use crate::options::{Cards, Format};
use crate::render::{self, count};
use crate::terminal::Terminal;
use crate::workspace::{self, Workspace};

/// Compile and lint cards, and show their errors and warnings
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", |format| format.value_parser(EnumValueParser::<Format>::new())))]
pub struct Check {
    #[command(flatten)]
    cards: Cards,
    /// Apply the safe fixes, and show the faults that remain
    #[arg(long, conflicts_with = "text")]
    fix: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, conflicts_with_all = ["text", "summary"])]
    diff: bool,
    /// Hide the known faults that this file lists [default: the baseline of cardc.toml]
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    baseline: Option<PathBuf>,
    /// Show the faults of the baseline too
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
    /// Record all present faults in the baseline, so that only new ones show
    #[arg(long, conflicts_with_all = ["text", "summary", "fix", "diff", "no_baseline"])]
    write_baseline: bool,
    /// Say what a code means; without one, list all codes
    #[arg(long, value_name = "CODE", conflicts_with_all = ["text", "summary", "fix", "diff", "write_baseline"])]
    explain: Option<Option<String>>,
    /// Count the cards of each set, and rank the phrases that block the most
    #[arg(long, conflicts_with = "text")]
    summary: bool,
    /// Check this one text box; any paths only lend it their keywords and names
    #[arg(long, allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    text: Option<String>,
    /// The type of its card, with any subtypes after " - " [default: Character, or in Unlimited Unit]
    #[arg(long = "type", value_name = "TYPE", requires = "text")]
    type_line: Option<String>,
    /// The name of its card, if the text uses it
    #[arg(long, requires = "text", value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  cardc check rim.txt
  cardc check rim.txt --diff
  cardc check rim.txt --fix
  cardc check --explain misspelling
  cardc check --write-baseline
  cardc check sets --summary
  cardc check --text \"Pay 2 Force -> Evade 2\"
  cardc check --text \"Draw 2 cards.\" --type Mission
  cardc check --game swu --text \"When Played: Draw a card.\"";

const DEFAULT_BASELINE: &str = "cardc-baseline.json";

impl Check {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        self.refuse_format()?;
        if let Some(code) = &self.explain {
            return manual::explain(terminal, code.as_deref(), self.cards.json()).map(|()| Verdict::Fine);
        }
        if let Some(text) = &self.text {
            return self.check_text(text, terminal);
        }
        let workspace = self.cards.open(terminal)?;
        if workspace.is_example() && (self.fix || self.diff || self.write_baseline) {
            return Err(InputError::new(
                "check",
                "the example set can't be changed; name a set file, or run `cardc init`",
            ));
        }
        if self.write_baseline {
            return self.record(&workspace, terminal);
        }
        let screen = Screen::new(&workspace, self.baseline_file(&workspace).as_deref())?;
        if !self.fix && !self.diff {
            // The process is about to end, which frees the cards at once.
            return self.report(&workspace, &screen, &ManuallyDrop::new(workspace.compile()?), None, terminal);
        }
        let fixes = fix::find(&workspace, &screen, terminal)?;
        if !self.diff {
            fix::write(&workspace, &fixes, terminal)?;
            return self.report(&workspace, &screen, &fixes.project, Some(&fixes), terminal);
        }
        let unfixed = workspace.compile()?;
        if self.cards.json() {
            return self.report(&workspace, &screen, &unfixed, Some(&fixes), terminal);
        }
        fix::show_diff(terminal, &fixes);
        let shown = screen.apply(&unfixed).shown;
        terminal.note(format!("note: the files have {}; `cardc check` shows them", render::tally(&shown)));
        Ok(verdict(&shown))
    }

    /// SARIF and annotations hold diagnostics and nothing else.
    fn refuse_format(&self) -> Result<(), InputError> {
        let others = [
            ("--diff", self.diff),
            ("--summary", self.summary),
            ("--explain", self.explain.is_some()),
            ("--write-baseline", self.write_baseline),
        ];
        match (self.cards.common.format, others.into_iter().find(|(_, is_given)| *is_given)) {
            (Format::Sarif | Format::Github, Some((option, _))) => {
                Err(InputError::new(option, "this can't be printed in that format; use human or json"))
            }
            _ => Ok(()),
        }
    }

    fn baseline_file(&self, workspace: &Workspace) -> Option<PathBuf> {
        self.baseline.clone().or_else(|| workspace.baseline()).filter(|_| !self.no_baseline)
    }

    fn record(&self, workspace: &Workspace, terminal: &mut Terminal) -> Outcome {
        let named = self.baseline_file(workspace);
        let beside = workspace.manifest.as_ref().map(|manifest| manifest.resolve(DEFAULT_BASELINE));
        let file = named.clone().or(beside).unwrap_or_else(|| Path::new(DEFAULT_BASELINE).into());
        let (recorded, name) = (screen::write_baseline(workspace, &workspace.compile()?, &file)?, files::name(&file));
        if self.cards.json() {
            terminal.json(&json!({ "diagnostics": [], "known": recorded, "written": name }));
        } else {
            terminal.line(format!("Recorded {} in {name}.", count(recorded, "fault")));
        }
        if named.is_none() {
            terminal.note(format!("note: to use it, add baseline = \"{DEFAULT_BASELINE}\" to the top of cardc.toml, or give --baseline {name}"));
        }
        Ok(Verdict::Fine)
    }

    fn report(
        &self,
        workspace: &Workspace,
        screen: &Screen,
        project: &Project,
        fixes: Option<&Fixes>,
        terminal: &mut Terminal,
    ) -> Outcome {
        let Screened { shown, known, gone } = screen.apply(project);
        let scope = workspace.scope()?;
        let compiled = scope.as_ref().map_or(project.card_count(), |scope| scope.compiled(project).len());
        let refused = workspace::own_refused(project, scope.as_ref());
        let mut result = json!({ "compiled": compiled, "refused": refused, "known": known });
        if let Some(fixes) = fixes.filter(|_| self.cards.json()) {
            result["fixes"] = fix::json(fixes);
        }
        let summarise = || scope.as_ref().map_or_else(|| project.summary(), |scope| scope.summary(project));
        if self.summary && !self.cards.json() {
            summary::show(terminal, summarise());
        } else {
            if self.summary {
                result["summary"] = json!(summarise());
            }
            self.list(workspace, &shown, result, terminal);
        }
        if self.is_prose() {
            let cards = count(compiled + refused.len(), "card");
            let known = if known > 0 { format!(", and {known} in the baseline") } else { String::new() };
            terminal.line(format!("{compiled} of {cards} compiled: {}{known}.", render::tally(&shown)));
            let fixable = if fixes.is_none() { fix::count_fixable(workspace, &shown) } else { 0 };
            if fixable > 0 {
                terminal.note(format!("note: --fix mends {}, and --diff shows how", count(fixable, "fault")));
            }
        }
        if gone > 0 {
            terminal.note(format!(
                "note: the baseline lists {} that can't be found; --write-baseline renews it",
                count(gone, "fault")
            ));
        }
        if let Some(manifest) = workspace.manifest.as_ref().filter(|_| self.cards.paths.is_empty()) {
            for card in manifest.config.unknown_cards(project) {
                terminal.note(format!(
                    "note: {} exempts \"{card}\", but no card has that name",
                    files::name(&manifest.file)
                ));
            }
        }
        Ok(verdict(&shown))
    }

    /// `rest` is what the JSON has beside the diagnostics.
    fn list(&self, workspace: &Workspace, shown: &[Diagnostic], mut rest: Value, terminal: &mut Terminal) {
        match self.cards.common.format {
            Format::Human => render::diagnostics(terminal, shown),
            Format::Concise => shown.iter().for_each(|found| render::in_brief(terminal, found)),
            Format::Github => shown.iter().for_each(|found| terminal.line(github::annotation(workspace, found))),
            Format::Sarif => terminal.json(&sarif::log(workspace, shown)),
            Format::Json => {
                rest["diagnostics"] = json!(shown);
                terminal.json(&rest);
            }
        }
    }

    fn is_prose(&self) -> bool {
        !matches!(self.cards.common.format, Format::Json | Format::Sarif)
    }

    fn check_text(&self, text: &str, terminal: &mut Terminal) -> Outcome {
        let (workspace, mut text_box) = (self.cards.workspace()?, TextBox::new(text));
        (text_box.game, text_box.type_line) = (workspace.game(), self.type_line.clone());
        text_box.name = self.name.clone().unwrap_or(text_box.name);
        let mut checked = text_box.check(&workspace.inputs(), workspace.rules)?;
        checked.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.card.clone_from(&self.name));
        let shown = workspace.judge(checked.diagnostics);
        self.list(&workspace, &shown, json!({ "english": checked.card.as_ref().map(|card| &card.english) }), terminal);
        if let (Some(card), Format::Human) = (&checked.card, self.cards.common.format) {
            explain::abilities(terminal, card);
        }
        if self.is_prose() {
            let verdict = if checked.card.is_some() { "compiles" } else { "is refused" };
            let (type_line, tally) = (&checked.type_line, render::tally(&shown));
            terminal.line(format!("On a card of type {type_line}, the text {verdict}: {tally}."));
            if checked.card.is_none() && self.type_line.is_none() {
                terminal.note("note: --type gives the card another type, and --name a name");
            }
        }
        Ok(if checked.card.is_some() { verdict(&shown) } else { Verdict::Faults })
    }
}

fn verdict(shown: &[Diagnostic]) -> Verdict {
    Verdict::fine_if(!shown.iter().any(Diagnostic::is_error))
}
