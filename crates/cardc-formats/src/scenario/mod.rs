//! The syntax of `scenario` blocks.
//!
//! ```text
//! given SUBJECT: VALUE
//! PLAYER MOVE
//! PLAYER cannot MOVE
//! until: STOP
//! expect SUBJECT: VALUE
//! ```
//!
//! Each game has its own subjects, moves and stops. Fixed words are read in any letter case. A `CARD` is a name, in
//! quotes if it stands in a list and holds a comma, and may end in `#N`.

mod lines;
mod settle;
pub mod swtcg;
pub mod swu;
#[cfg(test)]
mod tests;
mod values;
mod verbs;

use cardc_source::{Excerpt, Span};

pub use lines::{Part, Syntax};
pub(crate) use lines::{is_line_opener, read};
pub use settle::{Readings, Unsettled};

/// A `scenario` block of any game. [`Scenario::readings`] says what its lines can mean.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: Excerpt,
    /// Never empty: a block without lines has its name as one that cannot be read.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub span: Span,
    pub text: String,
    /// What may be the name of a card in it.
    pub names: Vec<String>,
    /// `None` for the line that stands in for an empty block.
    words: Option<Excerpt>,
}

/// A card's name as written, without the quotes around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardName {
    pub name: String,
    /// The 2 of `Raider #2`; at least 1.
    pub copy: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AbilityName {
    Keyword(String),
    /// Counted from 1.
    Number(u32),
}

impl std::fmt::Display for CardName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)?;
        self.copy.map_or(Ok(()), |copy| write!(f, " #{copy}"))
    }
}
