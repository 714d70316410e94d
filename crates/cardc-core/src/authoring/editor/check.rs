//! The diagnostics of one file: all afresh, or only those of the cards that an edit has touched.

use std::ops::Range;

use cardc_compiler::{Errata, Wanted};
use cardc_formats::edit::{self, ItemKind};
use cardc_lint::Finding;
use cardc_source::{FileId, Span};

use super::Editor;
use crate::authoring::told::{Told, one_game};
use crate::{Diagnostic, InputError};

/// A file as it was last checked.
#[derive(Debug)]
pub(super) struct Checked {
    text: String,
    findings: Vec<Finding>,
}

impl Editor {
    /// The diagnostics and lints that lie in one file. It is an error if the files are no longer of one game.
    pub fn check(&mut self, file: &str) -> Result<Vec<Diagnostic>, InputError> {
        let (set, file) = self.source(file)?;
        self.settle_game()?;
        let errata = self.sets[set].errata.clone();
        let errata = Errata::new(&errata);
        let findings = self.findings(file, &|card| card.name.span().file == file || errata.of(card).is_some());
        Ok(self.remember(file, findings))
    }

    /// The same, but sooner: only the cards that have changed since the last check are compiled, and the others keep what
    /// was said of them. What the change means for those, as when a name is taken twice, shows at the next
    /// [`check`](Self::check). After a change to a keyword, to errata or to the top of the file, this is one.
    pub fn check_changes(&mut self, name: &str) -> Result<Vec<Diagnostic>, InputError> {
        let (game, (_, file)) = (self.game(), self.source(name)?);
        self.settle_game()?;
        let last = self.checked.remove(&file).filter(|_| game == self.game());
        let Some((part, last)) = last.and_then(|last| Some((self.changed_part(file, &last.text)?, last))) else {
            return self.check(name);
        };
        let is_within = |span: Span| span.file == file && part.contains(&span.start);
        let mut findings = self.findings(file, &|card| is_within(card.name.span()));
        findings.retain(|finding| is_within(finding.diagnostic.span));
        let (old_length, length) = (last.text.len(), self.sources.text(file).len());
        // What follows the change keeps its distance from the end of the file.
        let moved = |span: &mut Span| {
            if span.start >= part.start {
                [span.start, span.end] =
                    [span.start, span.end].map(|offset| (offset + length).saturating_sub(old_length));
            }
        };
        for mut finding in last.findings {
            let (was_above, found) = (finding.diagnostic.span.start < part.start, &mut finding.diagnostic);
            moved(&mut found.span);
            found.fix.iter_mut().for_each(|fix| moved(&mut fix.span));
            if was_above || found.span.start >= part.end {
                findings.push(finding);
            }
        }
        findings.sort_by_key(|finding| finding.diagnostic.span.start);
        Ok(self.remember(file, findings))
    }

    /// From the first block or row that differs from `old` up to the next that does not. `None` if any of them is there for
    /// other cards to use.
    fn changed_part(&self, file: FileId, old: &str) -> Option<Range<usize>> {
        let (old, new) = (old.as_bytes(), self.sources.text(file).as_bytes());
        let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let items = edit::outline(&self.sources, file);
        // A line at the very start of the change may have been the last of the block above.
        let first = items
            .iter()
            .rposition(|item| item.span.start < head)
            .or(items.first().filter(|it| it.span.start == head).map(|_| 0))?;
        let after = items.partition_point(|item| item.span.start <= new.len() - tail);
        let are_cards = items[first..after].iter().all(|item| matches!(item.kind, ItemKind::Card | ItemKind::Scenario));
        are_cards.then(|| items[first].span.start..items.get(after).map_or(usize::MAX, |item| item.span.start))
    }

    fn settle_game(&mut self) -> Result<(), InputError> {
        let game = one_game(self.sets.iter().filter_map(|set| Told::by(set, &self.sources)))?;
        self.ruleset.0 = game.unwrap_or(self.game());
        Ok(())
    }

    fn findings(&mut self, file: FileId, is_wanted: Wanted) -> Vec<Finding> {
        let mut analysis = self.analyse(&mut self.sources.clone(), is_wanted);
        self.words = Some(analysis.cards);
        analysis.findings.retain(|finding| finding.diagnostic.span.file == file);
        analysis.findings
    }

    fn remember(&mut self, file: FileId, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let diagnostics = findings.iter().map(|finding| Diagnostic::of_finding(finding, &self.sources)).collect();
        self.checked.insert(file, Checked { text: self.sources.text(file).to_owned(), findings });
        diagnostics
    }
}
