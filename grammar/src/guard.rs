//! Passes over a rule that can't match: where the text does not go on with a word that opens it, or lacks one that it needs.
//!
//! pest tries the alternatives of a choice one by one, and a clause has about a hundred. The build script puts this guard
//! before each rule. It changes no parse.

use pest::{ParseResult, ParserState};

use crate::Rule;

type State<'i> = Box<ParserState<'i, Rule>>;

/// `opens` tests the rest of the text for the phrases that can open the rule, and `openings` has those, each on a line.
/// `has_cue` tests it for the words that the rule needs further on.
#[inline(always)]
pub(crate) fn attempt<'i>(
    state: State<'i>,
    opens: impl FnOnce(&[u8]) -> bool,
    openings: impl FnOnce() -> &'static str,
    has_cue: impl FnOnce(&str) -> bool,
    rule: impl FnOnce(State<'i>) -> ParseResult<State<'i>>,
) -> ParseResult<State<'i>> {
    let (text, at) = place(&state);
    let is_open = opens(text.as_bytes().get(at..).unwrap_or_default());
    // At the very start, nothing shows yet that the parse is detailed.
    if is_open || at == 0 || is_detailed(&state) { apart(state, is_open, openings, has_cue, rule) } else { Err(state) }
}

/// With the rule itself out of line, its guard is small enough to be inlined into a choice.
#[inline(never)]
fn apart<'i>(
    state: State<'i>,
    is_open: bool,
    openings: impl FnOnce() -> &'static str,
    has_cue: impl FnOnce(&str) -> bool,
    rule: impl FnOnce(State<'i>) -> ParseResult<State<'i>>,
) -> ParseResult<State<'i>> {
    let (text, at) = place(&state);
    let furthest = state.get_parse_attempts().max_position;
    if !is_open && at == furthest {
        // No text has a line break, so this fails, and the error lists the openings as one expected token.
        expect(state, openings())
    } else if !is_open && at < furthest || !has_cue(text.get(at..).unwrap_or_default()) && !is_detailed(&state) {
        Err(state)
    } else {
        rule(state)
    }
}

#[cold]
fn expect<'i>(state: State<'i>, words: &str) -> ParseResult<State<'i>> {
    state.match_string(words)
}

/// Whether pest is finding out how far the text can be read, in which a rule that fails has its part.
#[inline(always)]
fn is_detailed(state: &State) -> bool {
    let attempts = state.get_parse_attempts();
    attempts.max_position | attempts.call_stacks.len() != 0
}

#[inline(always)]
fn place<'i>(state: &State<'i>) -> (&'i str, usize) {
    let at = state.position();
    (at.span(at).get_input(), at.pos())
}
