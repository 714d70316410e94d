//! The words into which every game's lexer turns a text box.

mod forms;
pub(crate) mod lines;
pub(crate) mod pieces;
mod reminders;
pub(crate) mod scan;
mod spelling;

use std::ops::Range;

use compact_str::CompactString;

use crate::refusal::{Refusal, Slip};
pub(crate) use cardc_ir::limits::MAX_NUMBER;
pub(crate) use cardc_printer::{ORDINALS, VARIABLES};
pub(crate) use forms::{Form, Words, singulars};
pub(crate) use reminders::Reminders;
pub use spelling::{fold, is_english};
pub(crate) use spelling::{neighbours, not_a_word};

/// The most characters in a text box.
const MAX_TEXT: usize = 4000;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// What the grammar reads.
    pub word: CompactString,
    /// The subtype, keyword, title or counter that `word` stands for, or else the word as written.
    pub value: CompactString,
    pub range: Range<usize>,
    /// A plural noun, or a verb in the third person.
    pub inflected: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Lexed {
    pub lines: Vec<Vec<Token>>,
    pub slips: Vec<Slip>,
    pub reminders: Vec<String>,
}

impl Token {
    /// Most words differ in their first letter, which is tested without a call.
    #[inline]
    pub fn is(&self, word: &str) -> bool {
        self.word.as_bytes().first() == word.as_bytes().first() && self.word == word
    }

    pub fn mark(word: &str, range: Range<usize>) -> Self {
        Self { word: word.into(), value: word.into(), range, inflected: false }
    }
}

pub(crate) fn check_length(text: &str) -> Result<(), Refusal> {
    if text.len() > MAX_TEXT
        && let Some((at, _)) = text.char_indices().nth(MAX_TEXT)
    {
        let message = format!("a text box holds at most {MAX_TEXT} characters");
        return Err(Refusal::mistake("text-too-long", at..at, message));
    }
    Ok(())
}

/// The number that some digits spell.
pub(crate) fn number(digits: &str, range: Range<usize>) -> Result<i32, Refusal> {
    let too_large = || Refusal::mistake("number-too-large", range, format!("a number can be at most {MAX_NUMBER}"));
    digits.parse::<i32>().ok().filter(|number| *number <= MAX_NUMBER).ok_or_else(too_large)
}
