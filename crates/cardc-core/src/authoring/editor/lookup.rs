//! What the words at a place stand for, and where that is defined.

use std::ops::Range;

use cardc_compiler::fold;
use cardc_formats::edit::{self, ItemKind};
use cardc_formats::squeezed;
use cardc_formats::{CardRecord, KeywordRecord, read_set};
use cardc_source::{Sources, Span};

use super::Editor;
use super::outline::texts;
use crate::authoring::Compiling;
use crate::games::{AnyCards, Cards, with_cards, with_game};
use crate::{CardExplanation, InputError, KeywordExplanation};

/// What there is to say of a place. At least one of the two is there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hover {
    /// The keyword that stands there.
    pub keyword: Option<KeywordExplanation>,
    /// The card that is named there, or else the one in whose block or row the place lies, if it compiles.
    pub card: Option<CardExplanation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definition {
    pub file: String,
    /// That of the name.
    pub range: Range<usize>,
    /// The text of the file, if it is one of the standard files that are built in.
    pub built_in: Option<&'static str>,
}

enum Mention<'e> {
    Keyword(KeywordExplanation),
    /// All that bear the name.
    Cards(Vec<&'e CardRecord>),
}

impl Editor {
    pub fn hover(&mut self, file: &str, offset: usize) -> Result<Option<Hover>, InputError> {
        let (set, id) = self.source(file)?;
        let place = Span::new(id, offset..offset);
        Ok(self.with_words(|editor, words| {
            let (keyword, card) = match editor.mention(words, set, place) {
                Some(Mention::Cards(cards)) => (None, cards.first().copied()),
                Some(Mention::Keyword(keyword)) => (Some(keyword), editor.card_at(set, place)),
                None => (None, editor.card_at(set, place)),
            };
            let card = card.and_then(|card| editor.compile(&|other| std::ptr::eq(card, other)).explain(card));
            (keyword.is_some() || card.is_some()).then_some(Hover { keyword, card })
        }))
    }

    /// Where the keyword or the cards that are named at a place are defined, in files of text.
    pub fn definitions(&mut self, file: &str, offset: usize) -> Result<Vec<Definition>, InputError> {
        let (set, id) = self.source(file)?;
        Ok(self.with_words(|editor, words| match editor.mention(words, set, Span::new(id, offset..offset)) {
            Some(Mention::Cards(cards)) => {
                cards.iter().filter_map(|card| editor.definition(card.name.span())).collect()
            }
            Some(Mention::Keyword(keyword)) => Vec::from_iter(editor.keyword_definition(&keyword)),
            None => Vec::new(),
        }))
    }

    /// The card in whose block or row a place lies, or whose errata it is in.
    pub(super) fn card_at(&self, set: usize, place: Span) -> Option<&CardRecord> {
        // A line that is just being begun is not yet part of its block.
        let item = edit::outline(&self.sources, place.file).into_iter().rfind(|item| item.span.start <= place.start)?;
        match item.kind {
            ItemKind::Card => {
                self.sets[set].cards.iter().find(|card| card.name.span().start == item.title.span().start)
            }
            ItemKind::Errata => self.records().find(|card| fold(card.name.text()) == fold(item.title.text())),
            ItemKind::Keyword | ItemKind::Scenario => None,
        }
    }

    fn mention(&self, words: &AnyCards, set: usize, place: Span) -> Option<Mention<'_>> {
        let within = texts(&self.sets[set]).find_map(|(text, card)| Some((text, card, text.offset_of(place.start)?)));
        let Some((text, card, offset)) = within else {
            let is_there = |it: &&KeywordRecord| (it.header.span().start..=it.header.span().end).contains(&place.start);
            return match self.sets[set].keywords.iter().find(is_there) {
                Some(block) => words
                    .keywords()
                    .into_iter()
                    .find(|(_, it)| is_defined_by(it, block))
                    .map(|(_, it)| Mention::Keyword(it)),
                None => self.named_on_line(set, place),
            };
        };
        let terms = words.assistant().terms(text.text(), card);
        let term = terms.iter().rfind(|term| (term.range.start..=term.range.end).contains(&offset))?;
        match term.sort {
            cardc_compiler::Sort::Keyword => {
                words.keywords().into_iter().find(|(name, _)| *name == term.name).map(|(_, it)| Mention::Keyword(it))
            }
            cardc_compiler::Sort::Name => {
                // A Subordinate goes by its numbers and its name.
                let name = term
                    .name
                    .split_once(' ')
                    .filter(|(stats, _)| stats.contains('/'))
                    .map_or(&*term.name, |(_, name)| name);
                let cards: Vec<_> =
                    self.records().filter(|card| self.title_key(card.name.text()) == fold(name)).collect();
                (!cards.is_empty()).then_some(Mention::Cards(cards))
            }
            _ => None,
        }
    }

    /// Scenarios and errata have whole names among other words. The longest that covers the place is meant.
    fn named_on_line(&self, set: usize, place: Span) -> Option<Mention<'_>> {
        let kind =
            edit::outline(&self.sources, place.file).into_iter().rfind(|item| item.span.start <= place.start)?.kind;
        let (start, line) = self.sources.lines(place.file).take_while(|(start, _)| *start <= place.start).last()?;
        let (line, cursor) = (line.to_ascii_lowercase(), place.start - start);
        let covers = |card: &&CardRecord| {
            let name = card.name.text().to_ascii_lowercase();
            line.match_indices(&name).any(|(at, _)| (at..=at + name.len()).contains(&cursor))
        };
        let cards = self.sets[set].cards.iter().chain(self.records()).filter(covers);
        let longest = cards.min_by_key(|card| std::cmp::Reverse(card.name.text().len()))?;
        matches!(kind, ItemKind::Scenario | ItemKind::Errata).then(|| Mention::Cards(vec![longest]))
    }

    fn definition(&self, name: Span) -> Option<Definition> {
        let file = self.sources.name(name.file);
        self.source(file).ok().map(|_| Definition { file: file.to_owned(), range: name.range(), built_in: None })
    }

    fn keyword_definition(&self, keyword: &KeywordExplanation) -> Option<Definition> {
        let in_standard = |file: &cardc_cards::File| {
            let mut sources = Sources::new();
            let id = sources.add_text(file.name, file.text);
            let block = read_set(&sources, id).keywords.into_iter().find(|block| is_defined_by(keyword, block))?;
            Some(Definition {
                file: file.name.to_owned(),
                range: block.header.span().range(),
                built_in: Some(file.text),
            })
        };
        let own = || self.sets.iter().flat_map(|set| &set.keywords).find(|block| is_defined_by(keyword, block));
        let standard = with_game!(self.game(), G => G::STANDARD_KEYWORDS).iter().find_map(in_standard);
        standard.or_else(|| self.definition(own()?.header.span()))
    }
}

fn is_defined_by(keyword: &KeywordExplanation, block: &KeywordRecord) -> bool {
    squeezed(block.header.text()) == squeezed(&keyword.keyword) && block.text.text() == keyword.definition
}

impl AnyCards {
    /// Each after its name.
    pub(super) fn keywords(&self) -> Vec<(&str, KeywordExplanation)> {
        with_cards!(self, cards => cards.pool.keywords.iter().map(|it| (it.name.as_str(), KeywordExplanation::new(it))).collect())
    }

    /// The index in the pool of the card that a record has become.
    pub(super) fn index_of(&self, record: &CardRecord) -> Option<usize> {
        with_cards!(self, cards => cards.pool.cards.iter().position(|it| it.name == record.name.text() && it.set == record.set))
    }

    pub(super) fn explain(&self, record: &CardRecord) -> Option<CardExplanation> {
        let index = self.index_of(record)?;
        Some(with_cards!(self, Cards { pool, .. } => CardExplanation::new(&pool.cards[index], pool)))
    }
}
