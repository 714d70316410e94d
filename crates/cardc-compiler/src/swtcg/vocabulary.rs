//! The names that card text can use: subtypes, keywords and the titles of cards.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use cardc_ir::Parameter;
use cardc_ir::swtcg::{CardType, Face, Kind};
use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lex::WORDS;
use crate::near::Near;
use crate::words::fold;

/// Each map goes from a [`fold`]ed name to the name as it is spelt.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub subtypes: FxHashMap<String, String>,
    pub keywords: FxHashMap<String, (String, Parameter)>,
    /// The kinds of counter that sets declare, in lower case.
    pub counters: BTreeSet<String>,
    pub titles: FxHashMap<String, String>,
    /// The titles of unique units, under each of their words.
    pub nicknames: FxHashMap<String, BTreeSet<String>>,
    /// What the cards with each title or subtype are in play, where they are all one thing.
    kinds: FxHashMap<String, Kind>,
    /// The most words in the name of a keyword.
    pub longest_keyword: usize,
    /// The folded names of the keywords that have a space.
    pub spaced_keywords: BTreeSet<String>,
    /// How the folded subtypes begin, in up to [`START`] letters.
    subtype_starts: FxHashSet<CompactString>,
    pub near: NearNames,
}

/// Indexes for misspelt names, each made when the first is met.
#[derive(Debug, Default)]
pub(crate) struct NearNames {
    /// The words of the language, of subtypes and of keywords.
    pub words: OnceLock<Near<String>>,
    subtypes: OnceLock<Near<String>>,
    titles: OnceLock<Near<String>>,
}

const START: usize = 10;

impl Vocabulary {
    /// The shipped subtypes, and what the cards add.
    pub fn new<'f>(faces: impl IntoIterator<Item = &'f Face>) -> Self {
        let shipped: Vec<&str> = cardc_cards::SUBTYPES.entries().collect();
        let mut vocabulary = Self {
            subtypes: shipped.iter().map(|subtype| (fold(subtype), (*subtype).to_owned())).collect(),
            keywords: FxHashMap::default(),
            titles: FxHashMap::default(),
            counters: BTreeSet::new(),
            nicknames: FxHashMap::default(),
            kinds: [Face::TRAP, Face::CAMPAIGN].map(|subtype| (fold(subtype), Kind::Card)).into_iter().collect(),
            longest_keyword: 0,
            spaced_keywords: BTreeSet::new(),
            subtype_starts: shipped.iter().flat_map(|subtype| starts(fold(subtype))).collect(),
            near: NearNames::default(),
        };
        for subtype in [Face::SUBORDINATE, Face::TRAP, Face::CAMPAIGN] {
            vocabulary.add_subtype(subtype);
        }
        let mut pairs = FxHashMap::<&str, Vec<&str>>::default();
        for pair in shipped.iter().filter(|subtype| subtype.contains(' ')) {
            pair.split(' ').for_each(|half| pairs.entry(half).or_default().push(pair));
        }
        for face in faces {
            let is_paired = |word: &String| {
                pairs.get(word.as_str()).into_iter().flatten().any(|pair| face.subtypes.join(" ").contains(pair))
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
        WORDS.check_subtype(name)?;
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
        self.spaced_keywords.extend(name.contains(' ').then(|| fold(name)));
        self.longest_keyword = self.longest_keyword.max(name.split([' ', '-']).count());
        self.near = NearNames::default();
    }

    /// Whether a subtype can begin with this folded word.
    pub fn may_start_subtype(&self, key: &str) -> bool {
        key.len() > START || self.subtype_starts.contains(key)
    }

    /// The subtypes that may be one edit from a folded name, sorted by their own folded names, and with those.
    pub fn subtypes_around(&self, key: &str) -> impl Iterator<Item = (&String, &String)> {
        around(&self.subtypes, &self.near.subtypes, key)
    }

    /// The same of titles.
    pub fn titles_around(&self, key: &str) -> impl Iterator<Item = (&String, &String)> {
        around(&self.titles, &self.near.titles, key)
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
        if !key.is_empty() && !self.subtypes.contains_key(&key) && !WORDS.has(key.as_str()) {
            self.subtype_starts.extend(starts(key.clone()));
            self.subtypes.insert(key, word.to_owned());
            self.near = NearNames::default();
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

fn starts(key: String) -> impl Iterator<Item = CompactString> {
    (1..=START).filter_map(move |length| key.get(..length).map(CompactString::new))
}

fn around<'v>(
    names: &'v FxHashMap<String, String>,
    index: &OnceLock<Near<String>>,
    key: &str,
) -> std::vec::IntoIter<(&'v String, &'v String)> {
    let index = index.get_or_init(|| Near::new(names.keys().map(|key| (key, key.clone()))));
    let mut found: Vec<_> = index.around(key).filter_map(|key| names.get_key_value(key)).collect();
    found.sort_unstable();
    found.into_iter()
}

/// Whether the subtype is one of the factions, which the shipped table lists first.
pub(crate) fn is_faction(subtype: &str) -> bool {
    static FACTIONS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let rows = cardc_cards::SUBTYPES.text.split("// Factions").nth(1).and_then(|rest| rest.split("//").next());
        rows.unwrap_or_default().lines().flat_map(|row| row.split(", ")).filter(|name| !name.is_empty()).collect()
    });
    FACTIONS.contains(&subtype)
}
