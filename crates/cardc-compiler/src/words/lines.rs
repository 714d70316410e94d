//! Where a line or a sentence ends, in any game.

use super::Token;
use crate::refusal::{Refusal, Slip};

/// The quotes that have been opened and not yet closed.
#[derive(Default)]
pub(crate) struct Quotes(Vec<Token>);

impl Quotes {
    pub fn note(&mut self, token: &Token) -> Result<(), Refusal> {
        if token.is("<") {
            self.0.push(token.clone());
        } else if token.is(">") && self.0.pop().is_none() {
            return Err(Refusal::mistake("unpaired-quote", token.range.clone(), "this quote closes nothing"));
        }
        Ok(())
    }

    pub fn are_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn finish(mut self) -> Result<(), Refusal> {
        let unclosed = |quote: Token| Refusal::mistake("unpaired-quote", quote.range, "this quote is never closed");
        self.0.pop().map(unclosed).map_or(Ok(()), Err)
    }
}

/// Adds a word to its line. A full stop inside quotes or brackets may also end the sentence around them.
pub(crate) fn push(line: &mut Vec<Token>, token: Token, rest: &[Token]) {
    let ends_sentence = (token.is(">") || token.is("]")) && ends_in_stop(line) && opens_sentence(rest);
    let end = token.range.end;
    line.push(token);
    line.extend(ends_sentence.then(|| Token::mark(".", end..end)));
}

pub(crate) fn stray_break(token: Token) -> Slip {
    let message = "this line break falls in mid-sentence, and is read as a space".into();
    Slip { code: "stray-line-break", range: token.range, message, read_as: Some(String::new()) }
}

/// Whether `next`, after a line break, carries on the sentence that `line` ends in.
pub(crate) fn runs_on(line: &[Token], next: &Token) -> bool {
    let unfinished = line.last().is_some_and(|last| last.word != "." && last.word != ">");
    let dangles =
        line.last().is_some_and(|last| ["->", ",", "and", "or", "of", "the", "your"].contains(&last.word.as_str()));
    dangles || unfinished && !next.word.starts_with('$') && next.value.starts_with(char::is_lowercase)
}

/// Whether the last word is a full stop, but for brackets that close after it.
fn ends_in_stop(line: &[Token]) -> bool {
    line.iter().rfind(|token| !token.is("]")).is_some_and(|last| last.is("."))
}

/// Whether the first word has a capital, but for brackets that open before it.
fn opens_sentence(words: &[Token]) -> bool {
    let first = words.iter().find(|token| !token.is("["));
    first.is_some_and(|first| first.value.starts_with(char::is_uppercase) || first.is("$tap"))
}
