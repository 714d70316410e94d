//! Where lines, sentences and costs begin.

use crate::refusal::{Refusal, Slip};
use crate::words::{Token, ends_in_stop, opens_sentence, runs_on};

/// Splits at each `|` that stands between abilities, and marks the start of each cost.
pub(super) fn split(tokens: Vec<Token>, slips: &mut Vec<Slip>) -> Result<Vec<Vec<Token>>, Refusal> {
    let mut lines = vec![room_for_line(&tokens)];
    let mut open_quotes: Vec<Token> = Vec::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let Some(line) = lines.last_mut() else { break };
        match token.word.as_str() {
            "|" if tokens.as_slice().first().is_some_and(|next| next.word == "*") => continue,
            "|" if !open_quotes.is_empty() || tokens.as_slice().first().is_some_and(|next| runs_on(line, next)) => {
                let message = "this line break falls in mid-sentence, and is read as a space".into();
                slips.push(Slip {
                    code: "stray-line-break",
                    range: token.range,
                    message,
                    read_as: Some(String::new()),
                });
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
            "<" => open_quotes.push(token.clone()),
            ">" if open_quotes.pop().is_none() => {
                return Err(Refusal::mistake("unpaired-quote", token.range, "this quote closes nothing"));
            }
            _ => {}
        }
        // A full stop inside quotes or brackets may also end the sentence around them.
        let ends_sentence =
            [">", "]"].contains(&token.word.as_str()) && ends_in_stop(line) && opens_sentence(tokens.as_slice());
        let end = token.range.end;
        line.push(token);
        if ends_sentence {
            line.push(Token::mark(".", end..end));
        }
    }
    if let Some(quote) = open_quotes.pop() {
        return Err(Refusal::mistake("unpaired-quote", quote.range, "this quote is never closed"));
    }
    lines.retain(|line| !line.is_empty());
    Ok(lines)
}

/// For the words up to the next line break, and the mark before a cost.
fn room_for_line(tokens: &[Token]) -> Vec<Token> {
    Vec::with_capacity(tokens.iter().take_while(|token| token.word != "|").count() + 1)
}
