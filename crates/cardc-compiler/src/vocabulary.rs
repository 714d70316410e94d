//! The names that card text can use: subtypes, keywords and the titles of cards.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

use cardc_ir::Parameter;
use cardc_ir::swtcg::{CardType, Face, Kind};

/// Each map goes from a [`fold`]ed name to the name as it is spelt.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub subtypes: BTreeMap<String, String>,
    pub keywords: BTreeMap<String, (String, Parameter)>,
    /// The kinds of counter that sets declare, in lower case.
    pub counters: BTreeSet<String>,
    pub titles: BTreeMap<String, String>,
    /// The titles of unique units, under each of their words.
    pub nicknames: BTreeMap<String, BTreeSet<String>>,
    /// What the cards with each title or subtype are in play, where they are all one thing.
    kinds: BTreeMap<String, Kind>,
}

pub(crate) static GRAMMAR_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| cardc_grammar::words().collect());

impl Vocabulary {
    /// The shipped subtypes, and what the cards add.
    pub fn new<'f>(faces: impl IntoIterator<Item = &'f Face>) -> Self {
        let shipped: Vec<&str> = entries(cardc_cards::SUBTYPES).collect();
        let mut vocabulary = Self {
            subtypes: shipped.iter().map(|subtype| (fold(subtype), (*subtype).to_owned())).collect(),
            keywords: BTreeMap::new(),
            titles: BTreeMap::new(),
            counters: BTreeSet::new(),
            nicknames: BTreeMap::new(),
            kinds: [Face::TRAP, Face::CAMPAIGN].map(|subtype| (fold(subtype), Kind::Card)).into(),
        };
        for subtype in [Face::SUBORDINATE, Face::TRAP, Face::CAMPAIGN] {
            vocabulary.add_subtype(subtype);
        }
        for face in faces {
            let line = face.subtypes.join(" ");
            let is_paired = |word: &String| {
                shipped
                    .iter()
                    .any(|pair| pair.contains(' ') && pair.split(' ').any(|half| half == word) && line.contains(pair))
            };
            for word in face.subtypes.iter().filter(|word| !is_paired(word)) {
                vocabulary.add_subtype(word);
            }
            vocabulary.add_title(face);
            vocabulary.add_kind(face);
        }
        vocabulary
    }

    pub fn declare_subtype(&mut self, name: &str) -> Result<(), &'static str> {
        let is_word = |word: &str| {
            word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || "-'’".contains(c))
        };
        if !name.starts_with(char::is_uppercase) || !name.split(' ').all(is_word) || name.split(' ').count() > 3 {
            return Err("is no subtype, which has one to three words and begins with a capital");
        } else if GRAMMAR_WORDS.contains(fold(name).as_str()) {
            return Err("is a word of the language already");
        }
        self.add_subtype(name);
        Ok(())
    }

    pub fn declare_counter(&mut self, name: &str) -> Result<(), &'static str> {
        let word = name.to_lowercase();
        if !word.chars().all(|c| c.is_alphabetic() || c == '-') {
            return Err("is no kind of counter, which is one word");
        } else if [
            "damage", "build", "resource", "a", "an", "one", "each", "any", "all", "no", "more", "of", "the", "that",
        ]
        .contains(&word.as_str())
        {
            return Err("has a meaning of its own before \"counter\"");
        }
        self.counters.insert(word);
        Ok(())
    }

    pub fn add_keyword(&mut self, name: &str, parameter: Parameter) {
        self.keywords.insert(fold(name), (name.to_owned(), parameter));
    }

    /// What a title or subtype means when no noun follows it.
    pub fn kind_of(&self, name: &str) -> Kind {
        let last_word = name.rsplit(' ').next().unwrap_or(name);
        self.kinds.get(&fold(name)).or(self.kinds.get(&fold(last_word))).copied().unwrap_or(Kind::UnitOrPilot)
    }

    fn add_kind(&mut self, face: &Face) {
        let kind = match face.types.first() {
            Some(CardType::Equipment) => Kind::Equipment,
            Some(CardType::Location) => Kind::Location,
            Some(CardType::Resource | CardType::Event) => Kind::Card,
            Some(CardType::Battle | CardType::Mission) => return,
            _ => Kind::UnitOrPilot,
        };
        for name in face.subtypes.iter().chain([&face.title]) {
            let known = self.kinds.entry(fold(name)).or_insert(kind);
            if *known != kind {
                *known = Kind::UnitOrPilot;
            }
        }
    }

    fn add_subtype(&mut self, word: &str) {
        let key = fold(word);
        if !key.is_empty() && !GRAMMAR_WORDS.contains(key.as_str()) {
            self.subtypes.entry(key).or_insert_with(|| word.to_owned());
        }
    }

    fn add_title(&mut self, face: &Face) {
        self.titles.entry(fold(&face.title)).or_insert_with(|| face.title.clone());
        if face.version.is_some() && face.is_unit() && !face.title.contains(['\'', '’']) {
            for word in face.title.split(' ') {
                self.nicknames.entry(fold(word)).or_default().insert(face.title.clone());
            }
        }
    }
}

/// A name without what people spell in several ways: case, accents, spaces and punctuation.
pub fn fold(name: &str) -> String {
    let plain = |letter| match letter {
        'à'..='å' => 'a',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        other => other,
    };
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(plain).collect()
}

/// The words before the vehicle that ends a phrase of subtypes, and that vehicle.
pub(crate) fn vehicle(subtypes: &str) -> Option<(&str, &'static str)> {
    entries(cardc_cards::VEHICLES).find_map(|vehicle| Some((subtypes.strip_suffix(vehicle)?.trim_end(), vehicle)))
}

pub(crate) fn entries(table: cardc_cards::File) -> impl Iterator<Item = &'static str> {
    table.rows().flat_map(|row| row.split(", "))
}

/// Whether the subtype is one of the factions, which the shipped table lists first.
pub(crate) fn is_faction(subtype: &str) -> bool {
    let factions = cardc_cards::SUBTYPES.text.split("// Factions").nth(1).and_then(|rest| rest.split("//").next());
    factions.is_some_and(|rows| {
        rows.lines().flat_map(|row| row.split(", ")).any(|name| !name.is_empty() && name == subtype)
    })
}
