//! Where lines, sentences and options begin.

use crate::refusal::{Refusal, Slip};
use crate::words::Token;
use crate::words::lines::{Quotes, push, runs_on, stray_break};

/// Stands for the tag that ends a list. It is gone when the lines are split.
pub(super) const END_OF_LIST: &str = "$end";

/// Splits at each `|` that stands between abilities. The lines after a colon are options, and join the line of the colon.
pub(super) fn split(tokens: Vec<Token>, slips: &mut Vec<Slip>) -> Result<Vec<Vec<Token>>, Refusal> {
    let (mut lines, mut line) = (Vec::new(), Vec::<Token>::new());
    let mut quotes = Quotes::default();
    let mut in_list = false;
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let next = tokens.as_slice().first();
        quotes.note(&token)?;
        match token.word.as_str() {
            END_OF_LIST => in_list = false,
            "|" => {
                let Some(next) = next.filter(|next| !next.is("|") && !next.is(END_OF_LIST)) else { continue };
                let after_colon = line.last().is_some_and(|last| last.is(":")) && !next.is("<");
                in_list = after_colon || in_list && !begins_ability(next);
                if next.is("*") || line.last().is_some_and(|last| last.is("*") || last.is(":") && !in_list) {
                } else if in_list {
                    line.push(Token::mark("*", token.range));
                } else if quotes.are_open() || !line.is_empty() && !is_whole(&line) && runs_on(&line, next) {
                    slips.push(stray_break(token));
                } else {
                    lines.push(std::mem::take(&mut line));
                }
            }
            _ => push(&mut line, token, tokens.as_slice()),
        }
    }
    quotes.finish()?;
    lines.push(line);
    lines.retain(|line| !line.is_empty());
    Ok(lines)
}

/// Whether the line is a heading, or a keyword with its number or cost, which need no full stop.
fn is_whole(line: &[Token]) -> bool {
    match line {
        [only] => only.word.starts_with('$'),
        [first, .., last] => first.is("$kwn") && line.len() == 2 || first.is("$kwc") && last.is("]"),
        [] => false,
    }
}

fn begins_ability(first: &Token) -> bool {
    first.word.starts_with("$kw")
        || ["$deployed", "$upgrade", "epic", "action", "when", "on"].contains(&first.word.as_str())
}
