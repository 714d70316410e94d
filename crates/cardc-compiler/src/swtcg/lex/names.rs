//! Which pieces are the card's own name, a keyword, a subtype or another card's name. The longest match wins.

use std::borrow::Cow;

use cardc_ir::Parameter;
use cardc_ir::swtcg::Face;

use crate::swtcg::vocabulary::Vocabulary;
use crate::words::scan::{Kind, Piece, key_of};
use crate::words::{fold, singulars};

/// The longest name, in pieces.
const LONGEST: usize = 9;
/// After these words a name is that of any such card, even on a card of that name.
const DETERMINERS: [&str; 12] =
    ["a", "an", "each", "other", "another", "your", "'s", "one", "non", "any", "equipped", "more"];

pub(super) struct Name<'a> {
    /// How many pieces it covers.
    pub length: usize,
    pub meaning: Meaning<'a>,
}

pub(super) enum Meaning<'a> {
    Own,
    Keyword(&'a str, Parameter),
    Subtype {
        name: Cow<'a, str>,
        plural: bool,
    },
    Title(&'a str),
    /// Capitalised words that the pool does not know.
    Unknown,
}

pub(super) struct Names<'a> {
    pub vocabulary: &'a Vocabulary,
    pub face: Option<&'a Face>,
    /// The card's own title, folded.
    pub own_key: String,
    /// Where in that each word of the title starts, and where the last one ends.
    own_bounds: Vec<usize>,
}

impl<'a> Names<'a> {
    pub fn new(vocabulary: &'a Vocabulary, face: Option<&'a Face>) -> Self {
        let (mut own_key, mut own_bounds) = (String::new(), vec![0]);
        for word in face.iter().flat_map(|face| face.title.split(' ')) {
            own_key += &fold(word);
            own_bounds.push(own_key.len());
        }
        Self { vocabulary, face, own_key, own_bounds }
    }

    #[inline]
    pub fn at(&self, pieces: &[Piece], index: usize) -> Option<Name<'a>> {
        let rest = &pieces[index..];
        let first = &rest[0];
        if first.kind != Kind::Word || first.is_number() {
            return None;
        }
        // Most words are the language's own, and in lower case those can begin no name but a subtype of several words.
        if !first.is_capitalised() && self.is_ordinary(first) {
            return self.vocabulary.may_start_subtype(first.key()).then(|| self.subtypes(rest))?;
        }
        self.longest(pieces, index)
    }

    fn longest(&self, pieces: &[Piece], index: usize) -> Option<Name<'a>> {
        let (rest, first) = (&pieces[index..], &pieces[index]);
        let counts = |piece: &Piece| {
            piece.is_number() && index > 1 && ["than", "to", "only", "least"].contains(&pieces[index - 2].text)
        };
        let after_determiner =
            || index > 0 && (DETERMINERS.contains(&pieces[index - 1].lower()) || counts(&pieces[index - 1]));
        let after_the = index > 0 && pieces[index - 1].lower() == "the";
        let title = self.title(rest);
        let (title_if_forced, title) = if after_the { (title, None) } else { (None, title) };
        let subtypes = self.subtypes(rest);
        let unknown = self.unknown(rest, subtypes.as_ref().map_or(0, |subtypes| subtypes.length));
        // Of equal lengths the first wins.
        let candidates = [
            self.own(rest).filter(|_| !after_determiner()),
            title_if_forced.filter(|title| title.length > 1 || self.is_novel(first)),
            self.keyword(rest, index > 0 && pieces[index - 1].kind == Kind::Word),
            subtypes,
            title.filter(|title| {
                rest[..title.length].iter().any(|piece| self.is_novel(piece))
                    || self.is_coined(rest, title)
                    || first.text == "The" && index > 0 && pieces[index - 1].kind == Kind::Word
            }),
            unknown,
        ];
        candidates.into_iter().flatten().rev().max_by_key(|name| name.length)
    }

    /// The title, or for a card that stays in play any run of its words that is no ordinary word.
    fn own(&self, rest: &[Piece]) -> Option<Name<'a>> {
        let initial = rest[0].key().as_bytes().first();
        let starts_alike = || self.own_bounds.iter().any(|start| self.own_key.as_bytes().get(*start) == initial);
        let face = self.face.filter(|_| rest[0].is_capitalised() && starts_alike())?;
        let fits = |(last, key): &(usize, &str)| {
            let pieces = &rest[..=*last];
            if rest[*last].kind != Kind::Word {
                false
            } else if *key == self.own_key {
                let acts = rest.get(last + 1).is_some_and(|next| ["does", "deals", "gets", "is"].contains(&next.text));
                let ordinary = pieces.iter().all(|piece| self.is_ordinary(piece) || self.is_keyword(piece));
                let as_printed = pieces[1..].iter().any(Piece::is_capitalised);
                !ordinary || acts || as_printed && !self.vocabulary.keywords.contains_key(*key)
            } else {
                self.is_nickname(key)
                    && face.is_unit()
                    && pieces.iter().any(|piece| self.is_novel(piece))
                    && !self.vocabulary.keywords.contains_key(*key)
                    && !self.is_another_title(key, face)
            }
        };
        keys(rest, LONGEST).find(fits).map(|(last, _)| Name { length: last + 1, meaning: Meaning::Own })
    }

    /// Whether the key is that of some words of the card's title in a row, or of the first and last of three.
    fn is_nickname(&self, key: &str) -> bool {
        let (title, bounds) = (self.own_key.as_str(), &self.own_bounds[..]);
        let runs_from = |start: &usize| title[*start..].starts_with(key) && bounds.contains(&(start + key.len()));
        let skips_middle = || match *bounds {
            [_, middle, last, _] => key.strip_prefix(&title[..middle]) == Some(&title[last..]),
            _ => false,
        };
        (1..title.len()).contains(&key.len()) && (bounds.iter().any(runs_from) || skips_middle())
    }

    /// "Death Star" on Death Star Trooper is the other card, but "Luke" on Luke Skywalker is no card's title.
    fn is_another_title(&self, key: &str, face: &Face) -> bool {
        let is_version = |title: &String| {
            face.title.strip_prefix(title.as_str()).is_some_and(|rest| rest.trim().chars().all(|c| c == 'I'))
        };
        let is_person = face.version.is_some() && face.is(cardc_ir::swtcg::CardType::Character);
        let is_own_name = |title: &String| is_person && face.title.split(' ').any(|word| word == title);
        self.vocabulary.titles.get(key).is_some_and(|title| !is_version(title) && !is_own_name(title))
    }

    fn keyword(&self, rest: &[Piece], is_mid_sentence: bool) -> Option<Name<'a>> {
        let first = &rest[0];
        keys(rest, self.vocabulary.longest_keyword).find_map(|(last, key)| {
            let (name, parameter) = self.vocabulary.keywords.get(key)?;
            // A keyword that is also a word of the language is known by its colon, or by its capital in mid-sentence.
            let is_verb = !is_mid_sentence
                && last == 0
                && self.is_ordinary(first)
                && parameter.heading("").contains(':')
                && rest.get(1).is_none_or(|next| next.text != ":");
            (!is_verb && name.split([' ', '-']).count() > last)
                .then(|| Name { length: last + 1, meaning: Meaning::Keyword(name, *parameter) })
        })
    }

    /// As many subtypes as follow one another, up to the first plural.
    fn subtypes(&self, rest: &[Piece]) -> Option<Name<'a>> {
        let (mut length, first, mut plural) = self.subtype(rest)?;
        let mut phrase = Cow::from(first);
        while let Some((more, name, is_plural)) = self.subtype(&rest[length..]).filter(|_| !plural) {
            (length, phrase, plural) = (length + more, [&phrase, name].join(" ").into(), is_plural);
        }
        Some(Name { length, meaning: Meaning::Subtype { name: phrase, plural } })
    }

    pub fn subtype(&self, rest: &[Piece]) -> Option<(usize, &'a str, bool)> {
        let words = rest.iter().take(3).take_while(|piece| piece.kind == Kind::Word).count();
        let subtypes = &self.vocabulary.subtypes;
        keys(rest, words).find_map(|(last, key)| {
            if last == 0 && (self.is_ordinary(&rest[0]) || self.is_keyword(&rest[0])) {
                return None;
            }
            let singular = subtypes.get(key).map(|name| (name, false));
            let (name, plural) =
                singular.or_else(|| singulars(key).find_map(|key| Some((subtypes.get(&*key)?, true))))?;
            Some((last + 1, name.as_str(), plural))
        })
    }

    fn title(&self, rest: &[Piece]) -> Option<Name<'a>> {
        let most = if rest[0].is_capitalised() { LONGEST } else { 0 };
        let words =
            rest.iter().take(most).take_while(|piece| matches!(piece.kind, Kind::Word | Kind::Possessive)).count();
        let ends_well = |last: usize| rest[last].is_capitalised() || rest[last].is_number();
        keys(rest, words).filter(|(last, _)| ends_well(*last)).find_map(|(last, key)| {
            Some(Name { length: last + 1, meaning: Meaning::Title(self.vocabulary.titles.get(key)?) })
        })
    }

    /// A title such as "Droid Control Ship", whose words are all known but make no noun phrase.
    fn is_coined(&self, rest: &[Piece], title: &Name) -> bool {
        const NOUNS: [&str; 9] =
            ["space", "ground", "character", "battle", "mission", "location", "equipment", "pilot", "unit"];
        let pieces = &rest[..title.length];
        let classifies = |piece: &Piece| !self.is_ordinary(piece) || NOUNS.contains(&piece.lower());
        !self.is_ordinary(&rest[0])
            && pieces.iter().all(|piece| piece.is_capitalised() || piece.kind == Kind::Possessive)
            && !pieces.iter().all(classifies)
    }

    /// Capitalised words, none of them ordinary, that go on past the `covered` ones which are subtypes.
    fn unknown(&self, rest: &[Piece], covered: usize) -> Option<Name<'a>> {
        let named = |piece: &&Piece| piece.is_capitalised() && !self.is_ordinary(piece) && !self.is_keyword(piece);
        let length = rest.iter().take(LONGEST).take_while(named).count();
        (length > covered).then_some(Name { length, meaning: Meaning::Unknown })
    }

    /// A capitalised word that is none of the language's.
    fn is_novel(&self, piece: &Piece) -> bool {
        let known = self.is_ordinary(piece) || self.is_keyword(piece);
        piece.is_capitalised() && !known && self.subtype(std::slice::from_ref(piece)).is_none()
    }

    fn is_ordinary(&self, piece: &Piece) -> bool {
        piece.kind != Kind::Word || super::is_variable(piece) || piece.canonical.is_some()
    }

    fn is_keyword(&self, piece: &Piece) -> bool {
        self.vocabulary.keywords.contains_key(piece.key())
    }
}

/// Each run of at most so many of the first pieces, the longest first: the index of its last piece, and its folded text.
fn keys<'t>(pieces: &[Piece<'t>], most: usize) -> impl Iterator<Item = (usize, &'t str)> {
    (0..pieces.len().min(most).min(LONGEST)).rev().map(|last| (last, key_of(&pieces[..=last])))
}
