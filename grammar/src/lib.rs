//! The grammar of card text.
//!
//! It reads the lexer's canonical words: lower case, without inflection, each followed by one space. Words that
//! begin with `$` stand for vocabulary, such as `$sub` for a subtype, and `<` and `>` are opening and closing quotes.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod guard;

use pest::error::{Error, ErrorVariant};
use pest::iterators::Pairs;
use pest::{Parser, Token};

include!(concat!(env!("OUT_DIR"), "/parser.rs"));

/// The parser of all grammar files. An expected token of a detailed error may be several phrases, one on each line.
///
/// The plain parser says what the grammar means, and its guarded copy is several times faster. A debug build runs both,
/// so that every test holds the one to the other.
pub struct Grammar;

impl Parser<Rule> for Grammar {
    fn parse(rule: Rule, words: &str) -> Result<Pairs<'_, Rule>, Error<Rule>> {
        let guarded = Guarded::parse(rule, words);
        if cfg!(debug_assertions) {
            let plain = Plain::parse(rule, words);
            let met_limit = plain.as_ref().is_err_and(|it| matches!(it.variant, ErrorVariant::CustomError { .. }));
            let tokens = |pairs: Option<&Pairs<'_, Rule>>| {
                let bound = |token| match token {
                    Token::Start { rule, pos } | Token::End { rule, pos } => (rule, pos.pos()),
                };
                pairs.map(|pairs| pairs.clone().tokens().map(bound).collect::<Vec<_>>())
            };
            let is_same = tokens(plain.as_ref().ok()) == tokens(guarded.as_ref().ok());
            assert!(met_limit || is_same, "the guards change the parse of: {words}");
        }
        guarded
    }
}

/// The language of one game: shared English, and the files that bear the game's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Swtcg,
    Swu,
}

impl Language {
    /// The rule that reads one line of a text box.
    pub fn line(self) -> Rule {
        match self {
            Self::Swtcg => Rule::swtcg_line,
            Self::Swu => Rule::swu_line,
        }
    }

    /// The text of its grammar files, with English first.
    pub fn sources(self) -> impl Iterator<Item = &'static str> {
        let game = match self {
            Self::Swtcg => "swtcg",
            Self::Swu => "swu",
        };
        let is_own = move |name: &str| name.starts_with("english") || name.starts_with(game);
        SOURCES.iter().filter(move |(name, _)| is_own(name)).map(|(_, text)| *text)
    }

    /// Every word that a rule spells out, with repeats.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let rules = self.sources().flat_map(str::lines).filter(|line| !line.trim_start().starts_with("//"));
        rules.flat_map(|line| line.split('"').skip(1).step_by(2)).flat_map(str::split_whitespace)
    }
}
