use std::path::PathBuf;
use std::slice;

use cardc_core::{CardChange, CardVersion, Edition};
use clap::Args;

use super::{Outcome, Verdict};
use crate::files;
use crate::options::Common;
use crate::render::full_name;
use crate::terminal::{BOLD, GREEN, PLAIN, RED, Terminal};

/// Show what changed between two versions of a set or pool
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// The old set file, folder or pool
    old: PathBuf,
    /// The new one
    new: PathBuf,
    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "\
Examples:
  cardc diff rim-draft.txt rim.txt
  cardc diff released.pool.json sets";

impl Diff {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let old = self.common.compile(slice::from_ref(&self.old))?;
        let new = self.common.compile(slice::from_ref(&self.new))?;
        let diff = cardc_core::Diff::new(&old, &new)?;
        if self.common.json() {
            terminal.json(&diff);
        } else {
            show(terminal, &diff);
        }
        for (path, project) in [(&self.old, &old), (&self.new, &new)] {
            if project.has_errors() {
                terminal.note(format!("note: {} has errors; `cardc check` shows them", files::name(path)));
            }
        }
        Ok(Verdict::Fine)
    }
}

fn show(terminal: &mut Terminal, diff: &cardc_core::Diff) {
    if let Some([old, new]) = diff.rules.map(|both| both.map(Edition::name)) {
        terminal.line(format!("The rules change from {old} to {new}."));
        terminal.line("");
    }
    section(terminal, "Added", &diff.added, whole_card);
    section(terminal, "Removed", &diff.removed, whole_card);
    section(terminal, "Renamed", &diff.renamed, |terminal, card| {
        terminal.line(format!("  {} is now {}", name(&card.old), name(&card.new)));
    });
    section(terminal, "Reworded, with the same meaning", &diff.reworded, |terminal, card| {
        terminal.line(format!("  {}", name(&card.new)));
        let lines = |version: &CardVersion| version.text.split(" | ").map(str::to_owned).collect::<Vec<_>>();
        differing_lines(terminal, &lines(&card.old), &lines(&card.new));
    });
    section(terminal, "Changed", &diff.changed, changed);
    section(terminal, "Refused, and so not compared", &diff.refused, |terminal, card| {
        let side = match (card.old.refused, card.new.refused) {
            (true, true) => "in both versions",
            (true, false) => "in the old version only",
            (false, _) => "in the new version only",
        };
        terminal.line(format!("  {} is refused {side}", name(&card.new)));
    });
    let counts = [
        (diff.added.len(), "added"),
        (diff.removed.len(), "removed"),
        (diff.renamed.len(), "renamed"),
        (diff.reworded.len(), "reworded"),
        (diff.changed.len(), "changed"),
        (diff.refused.len(), "refused"),
    ];
    let counts: String =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}, ")).collect();
    terminal.line(format!(
        "{}{} unchanged.",
        if counts.is_empty() { "No differences: " } else { &counts },
        diff.unchanged
    ));
}

fn section<T>(terminal: &mut Terminal, title: &str, cards: &[T], show: impl Fn(&mut Terminal, &T)) {
    if !cards.is_empty() {
        terminal.styled(&[(BOLD, title)]);
        cards.iter().for_each(|card| show(terminal, card));
        terminal.line("");
    }
}

fn whole_card(terminal: &mut Terminal, card: &CardVersion) {
    terminal.line(format!("  {}{}", name(card), if card.refused { ", which is refused" } else { "" }));
    card.english.iter().for_each(|line| terminal.line(format!("    | {line}")));
}

fn changed(terminal: &mut Terminal, card: &CardChange) {
    terminal.line(format!("  {}", name(&card.new)));
    for stat in &card.stats {
        let [old, new] = [&stat.old, &stat.new].map(|value| value.as_deref().unwrap_or("none"));
        terminal.line(format!("    {}: {old} is now {new}", stat.field));
    }
    if card.meaning {
        differing_lines(terminal, &card.old.english, &card.new.english);
    }
    for keyword in &card.keywords {
        terminal.line(format!("    the keyword {} has a new definition", keyword.field));
        differing_lines(terminal, keyword.old.as_slice(), keyword.new.as_slice());
    }
}

/// The lines that only one side has, or all lines if only their order or number differs.
fn differing_lines(terminal: &mut Terminal, old: &[String], new: &[String]) {
    let same_lines = old.iter().all(|line| new.contains(line)) && new.iter().all(|line| old.contains(line));
    for (style, sign, lines, others) in [(RED, "    - ", old, new), (GREEN, "    + ", new, old)] {
        for line in lines.iter().filter(|line| same_lines || !others.contains(line)) {
            terminal.styled(&[(style, sign), (PLAIN, line)]);
        }
    }
}

fn name(card: &CardVersion) -> String {
    full_name(&card.name, &card.set)
}
