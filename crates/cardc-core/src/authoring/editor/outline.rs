//! The parts of a file, and what its words are.

use std::ops::Range;

use cardc_formats::edit::{self, ItemKind};
use cardc_formats::{CardRecord, SetFile};
use cardc_source::Excerpt;
use serde::Serialize;

use super::Editor;
use crate::InputError;

/// A block or a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    pub range: Range<usize>,
    pub name_range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    Card,
    Keyword,
    Errata,
    Scenario,
}

/// Some words that are worth a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    pub range: Range<usize>,
    pub sort: Sort,
}

/// What some words are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sort {
    /// An ordinary word of card text, or the value of a field.
    Word,
    /// Such as the arrow or `[tap]`.
    Symbol,
    Keyword,
    /// A subtype, a trait, an aspect or a kind of counter.
    Subtype,
    /// That of a card, a token or a scenario.
    Name,
    Number,
    /// A comment, or a reminder in card text.
    Remark,
    /// The word that opens a block or a field.
    Label,
}

impl Sort {
    pub(super) fn of(sort: cardc_compiler::Sort) -> Self {
        match sort {
            cardc_compiler::Sort::Word => Self::Word,
            cardc_compiler::Sort::Symbol => Self::Symbol,
            cardc_compiler::Sort::Keyword => Self::Keyword,
            cardc_compiler::Sort::Subtype => Self::Subtype,
            cardc_compiler::Sort::Name => Self::Name,
            cardc_compiler::Sort::Number => Self::Number,
            cardc_compiler::Sort::Reminder => Self::Remark,
        }
    }
}

impl Editor {
    /// In the order of the file, those with faults included.
    pub fn symbols(&self, file: &str) -> Result<Vec<Symbol>, InputError> {
        let symbol = |item: edit::Item| Symbol {
            name: item.title.to_string(),
            kind: match item.kind {
                ItemKind::Card => SymbolKind::Card,
                ItemKind::Keyword => SymbolKind::Keyword,
                ItemKind::Errata => SymbolKind::Errata,
                ItemKind::Scenario => SymbolKind::Scenario,
            },
            range: item.span.range(),
            name_range: item.title.span().range(),
        };
        Ok(edit::outline(&self.sources, self.source(file)?.1).into_iter().map(symbol).collect())
    }

    /// In the order of the file, and none within another.
    pub fn terms(&mut self, file: &str) -> Result<Vec<Term>, InputError> {
        let (set, id) = self.source(file)?;
        let title = |symbol: Symbol| Term {
            range: symbol.name_range,
            sort: if symbol.kind == SymbolKind::Keyword { Sort::Keyword } else { Sort::Name },
        };
        let mut terms: Vec<_> = self.symbols(file)?.into_iter().map(title).collect();
        let labels = edit::labels(&self.sources, id).into_iter().map(|span| (span, Sort::Label));
        let remarks = self.sets[set].remarks.iter().map(|span| (*span, Sort::Remark));
        terms.extend(labels.chain(remarks).map(|(span, sort)| Term { range: span.range(), sort }));
        self.with_words(|editor, words| {
            for (text, card) in texts(&editor.sets[set]) {
                let found = words.assistant().terms(text.text(), card).into_iter();
                terms.extend(
                    found.map(|term| Term { range: text.span_of(term.range).range(), sort: Sort::of(term.sort) }),
                );
            }
        });
        terms.retain(|term| !term.range.is_empty());
        terms.sort_by_key(|term| term.range.start);
        terms.dedup_by(|next, kept| next.range.start < kept.range.end);
        Ok(terms)
    }
}

/// All card text of a set, each with the card that prints it.
pub(super) fn texts(set: &SetFile) -> impl Iterator<Item = (&Excerpt, Option<&CardRecord>)> {
    let boxes = set.cards.iter().flat_map(|card| text_boxes(card).map(move |text| (text, Some(card))));
    let others = set.keywords.iter().map(|keyword| &keyword.text).chain(set.errata.iter().map(|errata| &errata.text));
    boxes.chain(others.map(|text| (text, None)))
}

pub(super) fn text_boxes(card: &CardRecord) -> impl Iterator<Item = &Excerpt> {
    CardRecord::TEXT_BOXES.into_iter().filter_map(|key| card.field(key))
}
