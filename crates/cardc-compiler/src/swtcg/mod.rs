//! The language of the Star Wars TCG.

mod face;
mod lex;
mod lexicon;
mod lower;
pub(crate) mod vocabulary;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use cardc_formats::{CardRecord, SetFile};
use cardc_ir::Parameter;
use cardc_ir::swtcg::{Ability, AbilityKind, Edition, Face, Frame, Mode, Played, Pool, Setting, Swtcg, Works};
use cardc_source::{Excerpt, Sources};

use crate::assist::{self, Assistant, Completion, Term};
use crate::compile::{Compiled, Wanted};
use crate::dialect::{Abilities, Context, Declared, Dialect};
use crate::english::Lowered;
use crate::fields::Fault;
use crate::parse::Line;
use crate::phrasebook::Phrasebook;
use crate::refusal::Refusal;
use crate::words::{Lexed, Words, fold};
pub use face::{face_of, title_and_version};
pub use lexicon::Lexicon;
use vocabulary::Vocabulary;

/// Compiles the files as one pool, so that cards see one another's names. The standard keywords join `sources`.
pub fn compile(sources: &mut Sources, files: &[SetFile], rules: Edition, is_wanted: Wanted) -> Compiled {
    let edition = match rules {
        Edition::Hoth => cardc_cards::HOTH_KEYWORDS,
        Edition::Current => cardc_cards::CURRENT_KEYWORDS,
    };
    let setting = |Declared { subtypes, counters }| {
        let groups = cardc_cards::EQUIVALENT_NAMES.rows();
        let equivalent_names = groups.map(|row| row.split(", ").map(str::to_owned).collect()).collect();
        Setting { rules, subtypes, counters, equivalent_names }
    };
    crate::compile::compile(sources, &[cardc_cards::KEYWORDS, edition], files, is_wanted, setting).with_lexicon(Lexicon)
}

/// For each card of the pool, the names of the rules in the parse of its text.
#[doc(hidden)]
pub fn rules_used(pool: &Pool) -> Vec<BTreeSet<String>> {
    crate::rules_used::rules_used::<Vocabulary>(pool, std::iter::empty(), |card| card.text.clone())
}

impl Assistant for Lexicon {
    fn complete(&self, typed: &str, card: Option<&CardRecord>) -> Vec<Completion> {
        assist::complete(&self.0, typed, card.and_then(face_of).as_ref())
    }

    fn terms(&self, text: &str, card: Option<&CardRecord>) -> Vec<Term> {
        assist::terms(&self.0, text, card.and_then(face_of).as_ref())
    }
}

impl Dialect for Vocabulary {
    type Game = Swtcg;

    const HEADINGS: &[(Parameter, &str, &str)] = &Parameter::HEADINGS;

    fn words() -> &'static Words {
        &lex::WORDS
    }

    fn examples() -> &'static [cardc_cards::File] {
        cardc_cards::EXAMPLE_SET
    }

    fn phrasebook() -> &'static Phrasebook {
        static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(Vocabulary::examples()));
        &BOOK
    }

    fn face(record: &CardRecord) -> Result<Face, Fault> {
        face::read(record)
    }

    fn text(record: &CardRecord) -> Cow<'_, Excerpt> {
        Cow::Borrowed(&record.text)
    }

    fn new<'f>(faces: impl Iterator<Item = &'f Face>) -> Self {
        Self::new(faces)
    }

    fn declare_subtype(&mut self, name: &str) -> Result<(), &'static str> {
        self.declare_subtype(name)
    }

    fn declare_counter(&mut self, name: &str) -> Result<(), &'static str> {
        self.declare_counter(name)
    }

    fn has_keyword(&self, name: &str) -> bool {
        self.keywords.contains_key(&fold(name)) || [Frame::PILOT, Frame::SWITCH, Works::RESERVES].contains(&name)
    }

    /// The standard Equip is also a verb; a capital tells them apart, but not at the start of a sentence.
    fn can_share_word(key: &str, parameter: Parameter) -> bool {
        key == "equip" || parameter.heading("").contains(':')
    }

    fn add_keyword(&mut self, name: &str, parameter: Parameter) {
        self.add_keyword(name, parameter);
    }

    fn spellings<'s>(&'s self, placeholder: &str, face: Option<&'s Face>) -> Vec<&'s str> {
        let keywords = self.keywords.values().filter(|(_, parameter)| lex::keyword_word(*parameter) == placeholder);
        match placeholder {
            "$sub" => self.subtypes.values().map(String::as_str).collect(),
            "$name" => self.titles.values().map(String::as_str).collect(),
            "$counter" => self.counters.iter().map(String::as_str).collect(),
            "$self" => face.iter().map(|face| face.title.as_str()).collect(),
            "$tap" => vec!["[tap]"],
            "$pilot" => vec!["[Pilot]"],
            _ => keywords.map(|(name, _)| name.as_str()).collect(),
        }
    }

    fn lex(&self, text: &str, face: Option<&Face>) -> Result<Lexed, Refusal> {
        lex::lex(text, self, face)
    }

    fn lower(lines: &[Line], context: &Context<Self>) -> Lowered<Abilities<Swtcg>> {
        lower::lower(lines, context)
    }

    /// A definition that is only an effect is that of a keyword which stands after a cost.
    fn as_action(abilities: &[Ability]) -> Option<Played> {
        let [only] = abilities else { return None };
        let AbilityKind::Played(played) = &only.kind else { return None };
        (played.cost.is_none() && played.timing.mode == Mode::Activated).then(|| played.clone())
    }
}
