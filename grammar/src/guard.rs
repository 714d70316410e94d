//! Passes over a rule where the text does not go on with a word that can open it.
//!
//! pest tries the alternatives of a choice one by one, and a clause has about a hundred. The build script puts this guard
//! before each rule. It changes no parse.

use pest::{ParseResult, ParserState};

use crate::Rule;

type State<'i> = Box<ParserState<'i, Rule>>;

/// `openings` is the phrases that can open the rule, each followed by a line break.
#[inline(always)]
pub(crate) fn attempt<'i>(
    state: State<'i>,
    openings: &str,
    opens: impl FnOnce(&[u8]) -> bool,
    rule: impl FnOnce(State<'i>) -> ParseResult<State<'i>>,
) -> ParseResult<State<'i>> {
    let at = state.position();
    if opens(at.span(at).get_input().as_bytes().get(at.pos()..).unwrap_or_default()) {
        apart(state, rule)
    } else if at.pos() == state.get_parse_attempts().max_position {
        // No text has a line break, so this fails, and a detailed error lists the openings as one expected token.
        state.match_string(openings)
    } else {
        Err(state)
    }
}

/// With the rule itself out of line, its guard is small enough to be inlined into a choice.
#[inline(never)]
fn apart<'i>(state: State<'i>, rule: impl FnOnce(State<'i>) -> ParseResult<State<'i>>) -> ParseResult<State<'i>> {
    rule(state)
}
