//! A card that has been changed in a form, and is not yet in its file.

use std::collections::BTreeMap;

use cardc_compiler::Errata;
use cardc_formats::CardRecord;
use cardc_formats::edit::{self, Revision};
use cardc_lint::Finding;
use cardc_source::Sources;
use serde::Deserialize;

use super::outline::text_boxes;
use super::{Completion, Editor, Facets, Sort, Term};
use crate::authoring::Compiling;
use crate::games::{with_cards, with_game};
use crate::trial::try_card;
use crate::{CardExplanation, CardTrial, Diagnostic, InputError};

#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Draft {
    pub file: String,
    /// An index into the cards of the file's [`Form`](super::Form), or `None` for a new card.
    pub card: Option<usize>,
    /// The new value of each field that has changed, by its key.
    pub changes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckedDraft {
    /// Each after the key of the field in whose value its place and its edits lie. One in the card's errata has none.
    pub diagnostics: Vec<(Option<String>, Diagnostic)>,
    /// Those of each text box, by its key.
    pub terms: BTreeMap<String, Vec<Term>>,
    pub facets: Option<Facets>,
    /// What was understood, unless the card is refused.
    pub card: Option<CardExplanation>,
}

/// A draft as a record, with the sources of its fields.
struct Drafted {
    sources: Sources,
    set: usize,
    record: Result<CardRecord, Box<cardc_source::Diagnostic>>,
}

impl Draft {
    /// With no changes yet.
    pub fn new(file: impl Into<String>, card: Option<usize>) -> Self {
        Self { file: file.into(), card, changes: BTreeMap::new() }
    }
}

impl Editor {
    pub fn check_draft(&mut self, draft: &Draft) -> Result<CheckedDraft, InputError> {
        let Drafted { mut sources, set, record } = self.drafted(draft)?;
        let record = match record {
            Ok(record) => record,
            Err(fault) => {
                return Ok(CheckedDraft {
                    diagnostics: vec![self.placed(&(*fault).into(), &sources)],
                    ..CheckedDraft::default()
                });
            }
        };
        let is_draft = |card: &CardRecord| card.name.span().file == record.name.span().file;
        let analysis = self.standing_in(set, draft.card, &record, |editor| editor.analyse(&mut sources, &is_draft));
        let errata = Errata::new(self.sets.iter().flat_map(|set| &set.errata)).of(&record).map(|it| it.text.span());
        let is_its = |Finding { diagnostic: found, .. }: &&Finding| {
            // Of two cards with one name it is the second that is refused, which may be the other.
            let is_twin = found.code == "duplicate-card" && found.card.as_deref() == Some(record.name.text());
            is_twin
                || sources.home(found.span.file) != found.span.file
                || errata.is_some_and(|it| it.file == found.span.file && it.to(found.span) == it)
        };
        let diagnostics: Vec<_> =
            analysis.findings.iter().filter(is_its).map(|found| self.placed(found, &sources)).collect();
        let mut terms = BTreeMap::<_, Vec<_>>::new();
        for text in text_boxes(&record) {
            let found = analysis.cards.assistant().terms(text.text(), Some(&record)).into_iter();
            let found = found.map(|term| Term { range: text.span_of(term.range).range(), sort: Sort::of(term.sort) });
            terms.entry(sources.name(text.span().file).to_owned()).or_default().extend(found);
        }
        let is_sound = diagnostics.iter().all(|(_, found)| !found.is_error());
        let card = analysis.cards.explain(&record).filter(|_| is_sound);
        Ok(CheckedDraft { diagnostics, terms, facets: with_game!(self.game(), G => G::facets(&record)), card })
    }

    /// What the grammar allows after `typed`, the part of one of the draft's text boxes that stands before the cursor.
    pub fn complete_draft(&mut self, draft: &Draft, typed: &str) -> Result<Vec<Completion>, InputError> {
        let record = self.drafted(draft)?.record.ok();
        Ok(self.with_words(|_, words| words.complete(typed, record.as_ref())))
    }

    /// As [`Project::try_cards`](crate::Project::try_cards) would once the draft is saved.
    pub fn try_draft(&mut self, draft: &Draft) -> Result<CardTrial, InputError> {
        let Drafted { mut sources, set, record } = self.drafted(draft)?;
        let record = record.map_err(|fault| InputError::new(&draft.file, fault.message))?;
        let (cards, ..) = self.standing_in(set, draft.card, &record, |editor| {
            crate::games::AnyCards::compile(editor.ruleset, &mut sources, &editor.sets, &|_| true)
        });
        let refused = || InputError::new(record.name.text(), "this card does not compile, so it can't be tried");
        let index = cards.index_of(&record).ok_or_else(refused)?;
        Ok(with_cards!(&cards, cards => try_card(&cards.pool, index)))
    }

    /// The `bytes` from which the draft's file was read, with only that card's lines or cells changed. A card need not
    /// compile for this. Nothing is written, and the editor stays as it is.
    pub fn save_draft(&self, draft: &Draft, bytes: &[u8]) -> Result<Vec<u8>, InputError> {
        let Drafted { sources, set, record } = self.drafted(draft)?;
        let error = |cause: String| InputError::new(&draft.file, cause);
        if let Some(cause) = self.obstacle(set) {
            return Err(error(format!("this file is read-only, since {cause}")));
        }
        let (new, file, set) = (record.map_err(|fault| error(fault.message))?, self.origins[set], &self.sets[set]);
        let revision = Revision { game: self.game(), set, old: draft.card.map(|index| &set.cards[index]), new: &new };
        edit::revise(&sources, file, bytes, revision).map_err(error)
    }

    fn drafted(&self, draft: &Draft) -> Result<Drafted, InputError> {
        let set = self.set_of(&draft.file)?;
        let (cards, mut sources) = (&self.sets[set].cards, self.sources.clone());
        let missing = |index| InputError::new(&draft.file, format!("this file has no card {index}"));
        let old = draft.card.map(|index| cards.get(index).ok_or_else(|| missing(index))).transpose()?;
        let code =
            old.or(cards.last()).map_or_else(|| edit::set_code(&sources, self.origins[set]), |card| card.set.clone());
        let record = edit::drafted(&mut sources, self.origins[set], self.game(), (old, &code), &draft.changes);
        Ok(Drafted { sources, set, record })
    }

    /// Does some work while the record has the place of a card of a set, or else a new place at its end.
    fn standing_in<T>(
        &mut self,
        set: usize,
        card: Option<usize>,
        record: &CardRecord,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let cards = &mut self.sets[set].cards;
        let place = card.unwrap_or(cards.len());
        let old: Vec<_> = cards.splice(place..place + usize::from(card.is_some()), [record.clone()]).collect();
        let result = work(self);
        self.sets[set].cards.splice(place..=place, old);
        result
    }

    fn placed(&self, finding: &Finding, sources: &Sources) -> (Option<String>, Diagnostic) {
        let (file, mut diagnostic) = (finding.diagnostic.span.file, Diagnostic::of_finding(finding, sources));
        if sources.home(file) == file {
            return (None, diagnostic);
        }
        // In a form, a line break stands between abilities.
        if let Some(fix) = diagnostic.fix.as_mut().filter(|fix| fix.replacement.contains('|')) {
            fix.range.start =
                sources.text(file).get(..fix.range.start).map_or(fix.range.start, |it| it.trim_end_matches(' ').len());
            fix.replacement = fix.replacement.replace(" | ", "\n").replace("| ", "\n");
        }
        // A file has no place for a field that it lacks, so that is told at the name. A form has.
        let lacked = diagnostic.message.strip_prefix("this card has no ").unwrap_or_default();
        let empty =
            with_game!(self.game(), G => G::FORM).iter().find(|(_, label, _)| label.eq_ignore_ascii_case(lacked));
        if empty.is_some() {
            diagnostic.place.range = 0..0;
        }
        (Some(empty.map_or(sources.name(file), |(key, ..)| key).to_owned()), diagnostic)
    }
}
