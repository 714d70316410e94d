//! All the cards of a pool, refused ones included, and the indexes by which a lint finds others like the one at hand.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use cardc_compiler::{Errata, Lexicon, Near, Wanted, face_of, fold, title_and_version};
use cardc_formats::SetFile;
use cardc_ir::swtcg::{Ability, Pool};
use cardc_source::{Sources, Span};
use rustc_hash::FxHashMap;

use crate::card::Card;
use crate::row::{Form, Row, Said};
use crate::titles::{Title, Titles};
use crate::{Compilation, words};

pub(crate) struct Survey<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) pool: &'a Pool,
    pub(crate) lexicon: &'a Lexicon,
    pub(crate) cards: Vec<Card<'a>>,
    /// Each word of a subtype, as it is spelt, with the number of cards that print it.
    pub(crate) subtypes: FxHashMap<String, usize>,
    /// The words of the shipped and the declared subtypes.
    pub(crate) declared_subtypes: BTreeSet<&'a str>,
    /// The declared words of subtypes and then the printed ones, each sorted.
    near_subtypes: Near<String>,
    /// Each folded word of a title, with the number of titles that have it.
    title_words: OnceCell<FxHashMap<String, usize>>,
    /// For each set, how many cards write the tap symbol as `[tap]`, less those that do not.
    pub(crate) bracketed_taps: FxHashMap<&'a str, isize>,
    pub(crate) titles: Titles,
    by_number: FxHashMap<(&'a str, u32), Vec<usize>>,
    /// Sorted by set and folded title.
    subordinates: Vec<usize>,
}

impl<'a> Survey<'a> {
    pub fn new(compilation: Compilation<'a>, is_wanted: Wanted) -> Self {
        let Compilation { sources, pool, lexicon, .. } = compilation;
        let cards = cards(compilation, is_wanted);
        let declared = Lexicon::shipped_subtypes()
            .map(|name| -> &str { name })
            .chain(pool.setting.subtypes.iter().map(String::as_str));
        let declared_subtypes: BTreeSet<&str> = declared.flat_map(|name| name.split(' ')).collect();
        let mut subtypes = FxHashMap::<String, usize>::default();
        for word in cards.iter().flat_map(|card| &card.face).flat_map(|face| &face.subtypes) {
            *subtypes.entry(word.clone()).or_default() += 1;
        }
        let printed: BTreeSet<&str> = subtypes.keys().map(String::as_str).collect();
        let known = declared_subtypes.iter().chain(printed.difference(&declared_subtypes));
        let near_subtypes = Near::new(known.map(|word| (fold(word), (*word).to_owned())));
        let mut subordinates: Vec<_> = cards.iter().filter(|card| card.is_subordinate()).map(|it| it.index).collect();
        subordinates.sort_by_key(|index| (&cards[*index].record.set, &cards[*index].key));
        let mut survey = Self {
            sources,
            pool,
            lexicon,
            titles: Titles::new(&cards),
            cards: Vec::new(),
            subtypes,
            declared_subtypes,
            near_subtypes,
            title_words: OnceCell::new(),
            bracketed_taps: FxHashMap::default(),
            by_number: FxHashMap::default(),
            subordinates,
        };
        cards.iter().for_each(|card| survey.count(card));
        Self { cards, ..survey }
    }

    fn count(&mut self, card: &Card<'a>) {
        let set = card.record.set.as_str();
        if let Some(number) = card.number() {
            self.by_number.entry((set, number)).or_default().push(card.index);
        }
        let text = card.text.text();
        *self.bracketed_taps.entry(set).or_default() +=
            isize::from(text.contains("[tap]")) - isize::from(text.contains("Tap ->") || text.contains("Tap, "));
    }

    /// How many titles have that folded word.
    pub(crate) fn titles_with(&self, word: &str) -> usize {
        let counts = self.title_words.get_or_init(|| {
            let mut counts = FxHashMap::default();
            for card in self.cards.iter().filter(|card| self.titles.cards(&card.key).first() == Some(&card.index)) {
                let words: BTreeSet<_> = words::of(&card.title).iter().map(|word| fold(word.text)).collect();
                words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
            }
            counts
        });
        counts.get(word).copied().unwrap_or(0)
    }

    pub(crate) fn title(&self, key: &str) -> Option<&Title> {
        self.titles.get(key, &self.cards)
    }

    /// The cards with that folded title, in the order of the files.
    pub(crate) fn titled(&self, key: &str) -> impl Iterator<Item = &Card<'a>> + use<'_, 'a> {
        self.at(self.titles.cards(key))
    }

    /// Those of them that are Subordinates.
    pub(crate) fn subordinates_titled(&self, key: &str) -> impl Iterator<Item = &Card<'a>> + use<'_, 'a> {
        self.at(self.title(key).map_or(&[], |title| &title.subordinates))
    }

    /// The cards with this one's title and version, and those tags.
    pub(crate) fn printings(&self, card: &Card, tags: &[String]) -> impl Iterator<Item = &Card<'a>> + use<'_, 'a> {
        self.at(self.title(&card.key).map_or(&[], |title| title.printings(&card.version, tags)))
    }

    pub(crate) fn numbered(&self, set: &'a str, number: u32) -> impl Iterator<Item = &Card<'a>> + use<'_, 'a> {
        self.at(self.by_number.get(&(set, number)).map_or(&[], Vec::as_slice))
    }

    /// The Subordinates of a set whose folded titles start so.
    pub(crate) fn subordinates_from(&self, set: &str, start: &str) -> impl Iterator<Item = &Card<'a>> {
        let place = |index: &usize| (self.cards[*index].record.set.as_str(), self.cards[*index].key.as_str());
        let first = self.subordinates.partition_point(|index| place(index) < (set, start));
        self.at(&self.subordinates[first..]).take_while(move |row| row.record.set == set && row.key.starts_with(start))
    }

    /// The words of subtypes that may be this one respelt, or one edit from it. The declared ones come first.
    pub(crate) fn subtypes_around(&self, word: &str) -> impl Iterator<Item = &str> + use<'_, 'a> {
        self.near_subtypes.around(&fold(word)).map(String::as_str)
    }

    /// Those of them that are declared.
    pub(crate) fn declared_around(&self, word: &str) -> impl Iterator<Item = &str> + use<'_, 'a> {
        self.subtypes_around(word).filter(|known| self.declared_subtypes.contains(known))
    }

    /// A card of each title that differs from this one in just one word, and there perhaps by one edit.
    pub(crate) fn one_word_apart(&self, card: &Card) -> Vec<&Card<'a>> {
        let others = self.titles.around(&card.key).map(|index| &self.cards[index]);
        let placed = |other: &'_ Card<'a>| Some((differing_word(&card.title, &other.title)?, other.index));
        let mut found: Vec<_> = others.filter(|other| other.key != card.key).filter_map(placed).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, index)| &self.cards[index]).collect()
    }

    fn at<'s>(&'s self, indices: &'s [usize]) -> impl Iterator<Item = &'s Card<'a>> + use<'s, 'a> {
        indices.iter().map(|index| &self.cards[*index])
    }

    /// The abilities that a text would give the card.
    pub(crate) fn read(&self, card: &Card, text: &str) -> Option<Vec<Ability>> {
        self.lexicon.read(text, card.face.as_ref()?, &self.pool.keywords)
    }

    /// The abilities that the card would have with a part of its text replaced.
    pub(crate) fn read_with(&self, card: &Card, range: Range<usize>, replacement: &str) -> Option<Vec<Ability>> {
        let text = card.text.text();
        self.read(card, &[text.get(..range.start)?, replacement, text.get(range.end..)?].concat())
    }

    /// Whether a replacement makes the lines that it touches compile, alone or with the rest of the text.
    pub(crate) fn mends(&self, card: &Card, range: Range<usize>, replacement: &str) -> bool {
        let text = card.text.text();
        let (start, end) =
            (card.line_at(range.start).start.min(range.start), card.line_at(range.end).end.max(range.end));
        let lines = [&text[start..range.start], replacement, &text[range.end..end]].concat();
        self.read_with(card, range, replacement).is_some()
            || end - start < text.len() && self.read(card, &lines).is_some()
    }

    /// Where an ability is printed: its line, or the whole text if it takes several.
    pub(crate) fn place_of(&self, card: &Card, ability: &Ability) -> Span {
        let gives_it = |line: &Range<usize>| {
            self.read(card, &card.text.text()[line.clone()]).is_some_and(|found| found.contains(ability))
        };
        card.lines().into_iter().find(gives_it).map_or(card.text.span(), |line| card.text.span_of(line))
    }
}

fn cards<'a>(compilation: Compilation<'a>, is_wanted: Wanted) -> Vec<Card<'a>> {
    let Compilation { sources, sets, pool, diagnostics, .. } = compilation;
    let mut compiled: FxHashMap<(&str, &str), &[Ability]> =
        pool.cards.iter().map(|card| ((card.set.as_str(), card.name.as_str()), &card.abilities[..])).collect();
    let said = Said::new(diagnostics);
    let errata = Errata::new(sets.iter().flat_map(|set| &set.errata));
    let mut forms = FxHashMap::default();
    let mut cards = Vec::with_capacity(sets.iter().map(|set| set.cards.len()).sum());
    let is_ours = |set: &&SetFile| set.game.as_ref().is_none_or(|game| game.text().eq_ignore_ascii_case(&pool.game));
    for record in sets.iter().filter(is_ours).flat_map(|set| &set.cards) {
        let (name, file) = (record.name.text(), record.name.span().file);
        let form = *forms.entry(file).or_insert_with(|| Form::of(sources, file));
        let text = errata.of(record).map_or(&record.text, |errata| &errata.text);
        let (title, version) = title_and_version(name);
        let face = face_of(record);
        // Of two cards with one name in a set, the pool has the first.
        let abilities = face.as_ref().and_then(|_| compiled.remove(&(record.set.as_str(), name)));
        let row = Row::new(record, form, text, said.within(name, &[text.span(), record.name.span()]), is_wanted);
        let (key, tags) = (fold(&title), tags(name, version.as_deref()));
        cards.push(Card { index: cards.len(), row, title, key, version, tags, face, abilities });
    }
    cards
}

fn tags(name: &str, version: Option<&str>) -> Vec<String> {
    let (mut rest, mut tags) = (name, Vec::new());
    while let Some((before, tag)) = rest.strip_suffix([')', '}']).and_then(|rest| rest.rsplit_once(['(', '{'])) {
        if rest.ends_with(')') && !version.is_some_and(|version| version.eq_ignore_ascii_case(tag)) {
            tags.push(tag.trim().to_lowercase());
        }
        rest = before.trim_end();
    }
    tags.sort();
    tags
}

/// The place of the one word in which two titles differ.
fn differing_word(one: &str, other: &str) -> Option<usize> {
    let [ours, theirs] = [one, other].map(|title| title.split(' ').map(fold).collect::<Vec<_>>());
    let mut differing = (0..ours.len()).filter(|place| theirs.get(*place) != Some(&ours[*place]));
    differing.next().filter(|_| ours.len() == theirs.len() && differing.next().is_none())
}
