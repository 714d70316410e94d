//! All the cards of a pool, refused ones included, and the indexes by which a lint finds others like the one at hand.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use cardc_compiler::{Lexicon, corrects, face_of, fold, title_and_version};
use cardc_formats::{CardRecord, FileKind, SetFile, file_kind};
use cardc_ir::swtcg::{Ability, Pool};
use cardc_source::{Diagnostic, Excerpt, Sources, Span};

use crate::card::{Card, Form};
use crate::words;

/// What the compiler was given, and what it gave back.
#[derive(Clone, Copy, Debug)]
pub struct Compilation<'a> {
    pub sources: &'a Sources,
    pub sets: &'a [SetFile],
    pub pool: &'a Pool,
    pub lexicon: &'a Lexicon,
    pub diagnostics: &'a [Diagnostic],
}

pub struct Survey<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) pool: &'a Pool,
    pub(crate) lexicon: &'a Lexicon,
    pub(crate) diagnostics: &'a [Diagnostic],
    pub(crate) cards: Vec<Card<'a>>,
    /// Each word of a subtype, as it is spelt, with the number of cards that print it.
    pub(crate) subtypes: BTreeMap<String, usize>,
    /// The words of the shipped and the declared subtypes.
    pub(crate) declared_subtypes: BTreeSet<&'a str>,
    /// Each folded word of a title, with the folded titles that have it.
    pub(crate) title_words: HashMap<String, BTreeSet<String>>,
    /// For each set, how many cards write the tap symbol as `[tap]`, less those that do not.
    pub(crate) bracketed_taps: HashMap<&'a str, isize>,
    by_title: HashMap<String, Vec<usize>>,
    by_number: HashMap<(&'a str, u32), Vec<usize>>,
    /// The first card of each title, under that title with a gap for each of its words in turn.
    by_gap: HashMap<String, Vec<usize>>,
}

impl<'a> Survey<'a> {
    pub fn new(compilation: Compilation<'a>) -> Self {
        let Compilation { sources, pool, lexicon, diagnostics, .. } = compilation;
        let declared = Lexicon::shipped_subtypes()
            .map(|name| -> &str { name })
            .chain(pool.setting.subtypes.iter().map(String::as_str));
        let mut survey = Self {
            sources,
            pool,
            lexicon,
            diagnostics,
            cards: Vec::new(),
            subtypes: BTreeMap::new(),
            declared_subtypes: declared.flat_map(|name| name.split(' ')).collect(),
            title_words: HashMap::new(),
            bracketed_taps: HashMap::new(),
            by_title: HashMap::new(),
            by_number: HashMap::new(),
            by_gap: HashMap::new(),
        };
        cards(compilation).into_iter().for_each(|card| survey.add(card));
        survey
    }

    fn add(&mut self, card: Card<'a>) {
        let set = card.record.set.as_str();
        let namesakes = self.by_title.entry(card.key.clone()).or_default();
        if namesakes.is_empty() {
            gaps(&card.title).into_iter().for_each(|gap| self.by_gap.entry(gap).or_default().push(card.index));
            for word in words::of(&card.title) {
                self.title_words.entry(fold(word.text)).or_default().insert(card.key.clone());
            }
        }
        namesakes.push(card.index);
        if let Some(number) = card.number() {
            self.by_number.entry((set, number)).or_default().push(card.index);
        }
        for word in card.face.iter().flat_map(|face| &face.subtypes) {
            *self.subtypes.entry(word.clone()).or_default() += 1;
        }
        let text = card.text.text();
        *self.bracketed_taps.entry(set).or_default() +=
            isize::from(text.contains("[tap]")) - isize::from(text.contains("Tap ->") || text.contains("Tap, "));
        self.cards.push(card);
    }

    /// The cards with that folded title, in the order of the files.
    pub(crate) fn titled(&self, key: &str) -> impl Iterator<Item = &Card<'a>> + Clone + use<'_, 'a> {
        self.at(self.by_title.get(key))
    }

    pub(crate) fn numbered(&self, set: &'a str, number: u32) -> impl Iterator<Item = &Card<'a>> + use<'_, 'a> {
        self.at(self.by_number.get(&(set, number)))
    }

    /// A card of each title that differs from this one in just one word.
    pub(crate) fn one_word_apart(&self, card: &Card) -> Vec<&Card<'a>> {
        let found = gaps(&card.title).into_iter().flat_map(|gap| self.at(self.by_gap.get(&gap)));
        found.filter(|other| other.key != card.key).collect()
    }

    fn at<'s>(&'s self, indices: Option<&'s Vec<usize>>) -> impl Iterator<Item = &'s Card<'a>> + Clone + use<'s, 'a> {
        indices.into_iter().flatten().map(|index| &self.cards[*index])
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

fn cards(Compilation { sources, sets, pool, diagnostics, .. }: Compilation) -> Vec<Card> {
    let mut compiled: HashMap<(&str, &str), &[Ability]> =
        pool.cards.iter().map(|card| ((card.set.as_str(), card.name.as_str()), &card.abilities[..])).collect();
    let mut said = HashMap::<&str, Vec<&Diagnostic>>::new();
    for diagnostic in diagnostics {
        said.entry(diagnostic.card.as_deref().unwrap_or_default()).or_default().push(diagnostic);
    }
    let errata: Vec<_> = sets.iter().flat_map(|set| &set.errata).collect();
    let mut forms = HashMap::new();
    let mut cards = Vec::new();
    let is_ours = |set: &&SetFile| set.game.as_ref().is_none_or(|game| game.text().eq_ignore_ascii_case(&pool.game));
    for record in sets.iter().filter(is_ours).flat_map(|set| &set.cards) {
        let (name, file) = (record.name.text(), record.name.span().file);
        let form = *forms.entry(file).or_insert_with(|| match file_kind(sources, file) {
            FileKind::Lackey if !sources.is_sheet(file) => Form::Lackey,
            FileKind::Cards => Form::Cards,
            _ => Form::Other,
        });
        let text = errata.iter().find(|errata| corrects(errata, record)).map_or(&record.text, |errata| &errata.text);
        let (title, version) = title_and_version(name);
        let face = face_of(record);
        // Of two cards with one name in a set, the pool has the first.
        let abilities = face.as_ref().and_then(|_| compiled.remove(&(record.set.as_str(), name)));
        let own = said.get(name).into_iter().flatten().filter(|known| is_about(known, record, text));
        let (key, tags, diagnostics) = (fold(&title), tags(name, version.as_deref()), own.copied().collect());
        cards.push(Card {
            index: cards.len(),
            record,
            form,
            title,
            key,
            version,
            tags,
            text,
            face,
            abilities,
            diagnostics,
        });
    }
    cards
}

/// Namesakes are told apart by where the diagnostic points.
fn is_about(diagnostic: &Diagnostic, record: &CardRecord, text: &Excerpt) -> bool {
    let holds = |span: Span| span.to(diagnostic.span) == span && span.file == diagnostic.span.file;
    holds(text.span()) || holds(record.name.span())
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

/// No real title has more words, and the gaps of one grow with their square.
const MAX_TITLE_WORDS: usize = 16;

fn gaps(title: &str) -> Vec<String> {
    let words: Vec<String> = title.split(' ').take(MAX_TITLE_WORDS).map(fold).collect();
    (0..words.len()).map(|gap| format!("{}_{}", words[..gap].join(" "), words[gap + 1..].join(" "))).collect()
}
