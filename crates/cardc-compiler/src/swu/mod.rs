//! The language of Star Wars: Unlimited.

mod face;
mod lex;
mod lower;
mod vocabulary;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swu::{Ability, Aspect, Card, Face, Played, Pool, Setting, Swu, Token};
use cardc_ir::{KeywordDefinition, Parameter};
use cardc_source::{Excerpt, Sources};

use crate::assist::{self, Assistant, Completion, Term};
use crate::compile::{Compiled, Wanted};
use crate::dialect::{Abilities, Context, Dialect};
use crate::english::Lowered;
use crate::fields::Fault;
use crate::parse::Line;
use crate::phrasebook::Phrasebook;
use crate::refusal::Refusal;
use crate::words::{Lexed, Words, fold};
pub use face::face_of;
use vocabulary::Vocabulary;

/// The set in which the standard file has its tokens.
const STANDARD_SET: &str = "STANDARD";

/// What a pool knows of words and names.
#[derive(Debug, Default)]
pub struct Lexicon(Vocabulary);

impl Lexicon {
    /// The abilities that `text` gives a card with that face. It takes no time over why a text is refused.
    pub fn read(&self, text: &str, face: &Face, keywords: &[KeywordDefinition<Swu>]) -> Option<Vec<Ability>> {
        crate::text_box::attempt(text, &self.0, face, keywords)
    }
}

/// Compiles the files as one pool, so that cards see one another's names. The standard keywords and tokens join
/// `sources`.
pub fn compile(sources: &mut Sources, files: &[SetFile], is_wanted: Wanted) -> Compiled<Swu, Lexicon> {
    let standard = [cardc_cards::SWU_KEYWORDS, cardc_cards::SWU_TOKENS];
    let mut compiled =
        crate::compile::compile::<Vocabulary>(sources, &standard, files, is_wanted, |_| Setting::default());
    let pool = &mut compiled.pool;
    let tokens = pool.cards.extract_if(.., |card| card.face.token && card.set == STANDARD_SET);
    pool.setting.tokens = tokens.map(|Card { face, abilities, .. }| Token { face, abilities }).collect();
    compiled.with_lexicon(Lexicon)
}

/// For each card of the pool, the names of the rules in the parse of its text.
#[doc(hidden)]
pub fn rules_used(pool: &Pool) -> Vec<BTreeSet<String>> {
    let text = |card: &Card| {
        let boxes = FURTHER_BOXES.into_iter().filter_map(|name| card.fields.get(name).map(|text| (name, text)));
        let is_leader = card.face.card_type == cardc_ir::swu::CardType::Leader;
        boxes.fold(card.text.clone(), |whole, (name, text)| whole + separator(name, is_leader) + text)
    };
    crate::rules_used::rules_used::<Vocabulary>(pool, pool.setting.tokens.iter().map(|token| &token.face), text)
}

/// The fields that hold a card's text boxes after the first.
const FURTHER_BOXES: [&str; 2] = [CardRecord::TEXT_BOXES[1], CardRecord::TEXT_BOXES[2]];

/// What stands before a further text box, when all of a card's are read as one text.
fn separator(field: &str, is_leader: bool) -> &'static str {
    match field {
        "back" => " | Deployed: | ",
        _ if is_leader => " | ",
        _ => " | As an upgrade: | ",
    }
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
    type Game = Swu;

    const HEADINGS: &[(Parameter, &str, &str)] = &[
        (Parameter::Number, "", " X"),
        (Parameter::Effect, "", " — [effect]"),
        (Parameter::Effect, "", ": [effect]"),
        (Parameter::Ability, "", " — [ability]"),
        (Parameter::Ability, "", ": [ability]"),
        (Parameter::Cost, "", ": [cost]"),
        (Parameter::Cost, "", " [cost]"),
        (Parameter::None, "", ""),
    ];

    fn words() -> &'static Words {
        &lex::WORDS
    }

    fn examples() -> &'static [cardc_cards::File] {
        cardc_cards::SWU_EXAMPLE_SET
    }

    fn phrasebook() -> &'static Phrasebook {
        static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(Vocabulary::examples()));
        &BOOK
    }

    fn face(record: &CardRecord) -> Result<Face, Fault> {
        face::read(record)
    }

    fn text(record: &CardRecord) -> Cow<'_, Excerpt> {
        let is_leader = record.value("type").eq_ignore_ascii_case("leader");
        let mut whole = Cow::Borrowed(&record.text);
        for name in FURTHER_BOXES {
            if let Some(text) = face::field(record, name) {
                whole.to_mut().push(&Excerpt::standing_for(text.span_of(0..0), separator(name, is_leader)));
                whole.to_mut().push(text);
            }
        }
        whole
    }

    fn new<'f>(faces: impl Iterator<Item = &'f Face>) -> Self {
        Self::new(faces)
    }

    fn declare_subtype(&mut self, name: &str) -> Result<(), &'static str> {
        lex::WORDS.check_subtype(name).map(|()| self.add_trait(name))
    }

    fn declare_counter(&mut self, _: &str) -> Result<(), &'static str> {
        Err("can't be declared, since Unlimited has tokens and no counters")
    }

    fn has_keyword(&self, name: &str) -> bool {
        self.keywords.contains_key(&fold(name))
    }

    fn can_share_word(_: &str, _: Parameter) -> bool {
        false
    }

    fn add_keyword(&mut self, name: &str, parameter: Parameter) {
        self.add_keyword(name, parameter);
    }

    fn spellings<'s>(&'s self, placeholder: &str, _: Option<&'s Face>) -> Vec<&'s str> {
        let keywords = self.keywords.values().filter(|(_, parameter)| lex::keyword_word(*parameter) == placeholder);
        match placeholder {
            "$trait" => self.traits.values().map(String::as_str).collect(),
            "$name" => self.titles.values().map(String::as_str).collect(),
            "$token" => self.tokens.values().map(|(name, _)| name.as_str()).collect(),
            "$aspect" => Aspect::ALL.iter().map(|aspect| -> &str { aspect.name() }).collect(),
            _ => keywords.map(|(name, _)| name.as_str()).collect(),
        }
    }

    fn lex(&self, text: &str, _: Option<&Face>) -> Result<Lexed, Refusal> {
        lex::lex(text, self)
    }

    fn lower(lines: &[Line], context: &Context<Self>) -> Lowered<Abilities<Swu>> {
        lower::lower(lines, context).map(|abilities| (abilities, Vec::new()))
    }

    fn as_action(_: &[Ability]) -> Option<Played> {
        None
    }
}
