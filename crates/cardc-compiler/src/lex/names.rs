//! Which pieces are the card's own name, a keyword, a subtype or another card's name. The longest match wins.

use cardc_ir::Parameter;
use cardc_ir::swtcg::Face;

use super::scan::{Kind, Piece};
use super::words::{canonical, singulars};
use crate::vocabulary::{Vocabulary, fold};

/// The longest name, in pieces.
const LONGEST: usize = 9;
/// After these words a name is that of any such card, even on a card of that name.
const DETERMINERS: [&str; 12] =
    ["a", "an", "each", "other", "another", "your", "'s", "one", "non", "any", "equipped", "more"];

pub(super) struct Name {
    /// How many pieces it covers.
    pub length: usize,
    pub meaning: Meaning,
}

pub(super) enum Meaning {
    Own,
    Keyword(String, Parameter),
    Subtype {
        name: String,
        plural: bool,
    },
    Title(String),
    /// Capitalised words that the pool does not know.
    Unknown,
}

pub(super) struct Names<'a> {
    pub vocabulary: &'a Vocabulary,
    pub face: Option<&'a Face>,
}

impl Names<'_> {
    pub fn at(&self, pieces: &[Piece], index: usize) -> Option<Name> {
        let rest = &pieces[index..];
        let first = &rest[0];
        if first.kind != Kind::Word || first.is_number() {
            return None;
        }
        let keys = keys(rest);
        let counts = |piece: &Piece| {
            piece.is_number() && index > 1 && ["than", "to", "only", "least"].contains(&pieces[index - 2].text)
        };
        let after_determiner =
            index > 0 && (DETERMINERS.contains(&pieces[index - 1].lower().as_str()) || counts(&pieces[index - 1]));
        let after_the = index > 0 && pieces[index - 1].lower() == "the";
        let title = self.title(rest, &keys);
        let (title_if_forced, title) = if after_the { (title, None) } else { (None, title) };
        // Of equal lengths the first wins.
        let candidates = [
            self.own(rest, &keys).filter(|_| !after_determiner),
            title_if_forced.filter(|title| title.length > 1 || self.is_novel(first)),
            self.keyword(rest, &keys, index > 0 && pieces[index - 1].kind == Kind::Word),
            self.subtypes(rest),
            title.filter(|title| {
                rest[..title.length].iter().any(|piece| self.is_novel(piece))
                    || self.is_coined(rest, title)
                    || first.text == "The" && index > 0 && pieces[index - 1].kind == Kind::Word
            }),
            self.unknown(rest),
        ];
        candidates.into_iter().flatten().rev().max_by_key(|name| name.length)
    }

    /// The title, or for a card that stays in play any run of its words that is no ordinary word.
    fn own(&self, rest: &[Piece], keys: &[String]) -> Option<Name> {
        let face = self.face.filter(|_| rest[0].is_capitalised())?;
        let title = fold(&face.title);
        let words: Vec<String> = face.title.split(' ').map(fold).collect();
        let is_nickname = |key: &str| {
            let run = |start: usize| (start + 1..=words.len()).any(|end| words[start..end].concat() == key);
            let skips_middle = matches!(&words[..], [first, _, last] if format!("{first}{last}") == key);
            face.is_unit() && (skips_middle || (0..words.len()).any(run))
        };
        let fits = |length: &usize| {
            let (key, pieces) = (&keys[length - 1], &rest[..*length]);
            let novel = pieces.iter().any(|piece| self.is_novel(piece));
            if pieces[length - 1].kind != Kind::Word {
                false
            } else if *key == title {
                let acts = rest.get(*length).is_some_and(|next| ["does", "deals", "gets", "is"].contains(&next.text));
                let ordinary = pieces.iter().all(|piece| self.is_ordinary(piece) || self.is_keyword(piece));
                let as_printed = *length > 1 && pieces[1..].iter().any(Piece::is_capitalised);
                !ordinary || acts || as_printed && !self.vocabulary.keywords.contains_key(key)
            } else {
                novel
                    && is_nickname(key)
                    && !self.vocabulary.keywords.contains_key(key)
                    && !self.is_another_title(key, face)
            }
        };
        (1..=keys.len()).rev().find(fits).map(|length| Name { length, meaning: Meaning::Own })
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

    fn keyword(&self, rest: &[Piece], keys: &[String], is_mid_sentence: bool) -> Option<Name> {
        let first = &rest[0];
        if !first.is_capitalised() && self.is_ordinary(first) {
            return None;
        }
        keys.iter().enumerate().rev().find_map(|(last, key)| {
            let (name, parameter) = self.vocabulary.keywords.get(key)?;
            // A keyword that is also a word of the language is known by its colon, or by its capital in mid-sentence.
            let is_verb = !is_mid_sentence
                && last == 0
                && self.is_ordinary(first)
                && parameter.heading("").contains(':')
                && rest.get(1).is_none_or(|next| next.text != ":");
            (!is_verb && name.split([' ', '-']).count() > last)
                .then(|| Name { length: last + 1, meaning: Meaning::Keyword(name.clone(), *parameter) })
        })
    }

    /// As many subtypes as follow one another, up to the first plural.
    fn subtypes(&self, rest: &[Piece]) -> Option<Name> {
        let (mut length, mut phrase, mut plural) = self.subtype(rest)?;
        while let Some((more, name, is_plural)) = self.subtype(&rest[length..]).filter(|_| !plural) {
            (length, phrase, plural) = (length + more, format!("{phrase} {name}"), is_plural);
        }
        Some(Name { length, meaning: Meaning::Subtype { name: phrase, plural } })
    }

    pub fn subtype(&self, rest: &[Piece]) -> Option<(usize, String, bool)> {
        let words = rest.iter().take(3).take_while(|piece| piece.kind == Kind::Word).count();
        let subtypes = &self.vocabulary.subtypes;
        keys(&rest[..words]).iter().enumerate().rev().find_map(|(last, key)| {
            if last == 0 && (self.is_ordinary(&rest[0]) || self.is_keyword(&rest[0])) {
                return None;
            }
            let singular = subtypes.get(key).map(|name| (name, false));
            let (name, plural) =
                singular.or_else(|| singulars(key).find_map(|key| Some((subtypes.get(&key)?, true))))?;
            Some((last + 1, name.clone(), plural))
        })
    }

    fn title(&self, rest: &[Piece], keys: &[String]) -> Option<Name> {
        let words = rest.iter().take_while(|piece| matches!(piece.kind, Kind::Word | Kind::Possessive)).count();
        let ends_well =
            |last: usize| rest[0].is_capitalised() && (rest[last].is_capitalised() || rest[last].is_number());
        keys.iter().enumerate().take(words).rev().filter(|(last, _)| ends_well(*last)).find_map(|(last, key)| {
            Some(Name { length: last + 1, meaning: Meaning::Title(self.vocabulary.titles.get(key)?.clone()) })
        })
    }

    /// A title such as "Droid Control Ship", whose words are all known but make no noun phrase.
    fn is_coined(&self, rest: &[Piece], title: &Name) -> bool {
        const NOUNS: [&str; 9] =
            ["space", "ground", "character", "battle", "mission", "location", "equipment", "pilot", "unit"];
        let pieces = &rest[..title.length];
        let classifies = |piece: &Piece| !self.is_ordinary(piece) || NOUNS.contains(&piece.lower().as_str());
        !self.is_ordinary(&rest[0])
            && pieces.iter().all(|piece| piece.is_capitalised() || piece.kind == Kind::Possessive)
            && !pieces.iter().all(classifies)
    }

    /// Capitalised words, none of them ordinary, of which at least one is new.
    fn unknown(&self, rest: &[Piece]) -> Option<Name> {
        let named = |piece: &&Piece| piece.is_capitalised() && !self.is_ordinary(piece) && !self.is_keyword(piece);
        let length = rest.iter().take(LONGEST).take_while(named).count();
        let covered = self.subtypes(rest).map_or(0, |subtypes| subtypes.length);
        (length > covered).then_some(Name { length, meaning: Meaning::Unknown })
    }

    /// A capitalised word that is none of the language's.
    fn is_novel(&self, piece: &Piece) -> bool {
        let known = self.is_ordinary(piece) || self.is_keyword(piece);
        piece.is_capitalised() && !known && self.subtype(std::slice::from_ref(piece)).is_none()
    }

    fn is_ordinary(&self, piece: &Piece) -> bool {
        piece.kind != Kind::Word || super::is_variable(piece) || canonical(&piece.lower()).is_some()
    }

    fn is_keyword(&self, piece: &Piece) -> bool {
        self.vocabulary.keywords.contains_key(&fold(piece.text))
    }
}

/// The folded text of the first piece, of the first two, and so on.
fn keys(pieces: &[Piece]) -> Vec<String> {
    let mut key = String::new();
    let extend = |piece: &Piece| {
        key.push_str(&fold(piece.text));
        key.clone()
    };
    pieces.iter().take(LONGEST).map(extend).collect()
}
