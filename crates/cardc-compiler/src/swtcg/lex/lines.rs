//! Where lines, sentences and costs begin.

use crate::refusal::{Refusal, Slip};
use crate::words::Token;
use crate::words::lines::{Quotes, push, runs_on, stray_break};

/// Splits at each `|` that stands between abilities, and marks the start of each cost.
pub(super) fn split(tokens: Vec<Token>, slips: &mut Vec<Slip>) -> Result<Vec<Vec<Token>>, Refusal> {
    let mut lines = vec![room_for_line(&tokens)];
    let mut quotes = Quotes::default();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let Some(line) = lines.last_mut() else { break };
        quotes.note(&token)?;
        match token.word.as_str() {
            "|" if tokens.as_slice().first().is_some_and(|next| next.word == "*") => continue,
            "|" if quotes.are_open() || tokens.as_slice().first().is_some_and(|next| runs_on(line, next)) => {
                slips.push(stray_break(token));
                continue;
            }
            "|" => {
                lines.push(room_for_line(tokens.as_slice()));
                continue;
            }
            "->" => {
                let start = line.iter().rposition(|t| [".", "<", "*", ":", "/"].contains(&t.word.as_str()));
                let start = start.map_or(0, |before| before + 1);
                let at = line.get(start).unwrap_or(&token).range.start;
                line.insert(start, Token::mark("$cost", at..at));
            }
            _ => {}
        }
        push(line, token, tokens.as_slice());
    }
    quotes.finish()?;
    lines.retain(|line| !line.is_empty());
    Ok(lines)
}

/// For the words up to the next line break, and the mark before a cost.
fn room_for_line(tokens: &[Token]) -> Vec<Token> {
    Vec::with_capacity(tokens.iter().take_while(|token| token.word != "|").count() + 1)
}
