//! Canonical words to a tree.

mod error;
mod phrase;

use std::num::NonZeroUsize;

use cardc_grammar::{Grammar, Rule};
use pest::Parser;
use pest::iterators::Pair;

use crate::lex::Token;
use crate::refusal::Refusal;
pub(crate) use phrase::Phrase;

/// Bounds the parser's backtracking on one line, far above what any card needs.
const MAX_RULE_CALLS: usize = 2_000_000;
/// The deepest that phrases can nest.
const MAX_DEPTH: usize = 96;

/// One parsed line of a text box.
#[derive(Debug)]
pub(crate) struct Line {
    tokens: Vec<Token>,
    root: Node,
}

#[derive(Debug)]
struct Node {
    rule: Rule,
    /// Indices of tokens.
    words: std::ops::Range<usize>,
    children: Vec<Node>,
}

/// `text` is the text box that the tokens came from.
pub(crate) fn parse(tokens: Vec<Token>, text: &str) -> Result<Line, Refusal> {
    let (words, starts) = spelt_out(&tokens);
    pest::set_call_limit(NonZeroUsize::new(MAX_RULE_CALLS));
    let Ok(mut pairs) = Grammar::parse(Rule::swtcg_line, &words) else {
        return Err(error::explain(&words, &starts, &tokens, text));
    };
    match pairs.next().and_then(|pair| node(pair, &starts, MAX_DEPTH)) {
        Some(root) => Ok(Line { tokens, root }),
        None => Err(error::too_deep(&tokens)),
    }
}

/// The same, for a caller that does not ask why a line fails.
pub(crate) fn attempt(tokens: Vec<Token>) -> Option<Line> {
    let (words, starts) = spelt_out(&tokens);
    pest::set_call_limit(NonZeroUsize::new(MAX_RULE_CALLS));
    let root = node(Grammar::parse(Rule::swtcg_line, &words).ok()?.next()?, &starts, MAX_DEPTH)?;
    Some(Line { tokens, root })
}

/// What the grammar reads, and where each token starts in it.
fn spelt_out(tokens: &[Token]) -> (String, Vec<usize>) {
    let mut words = String::new();
    let mut starts = Vec::with_capacity(tokens.len());
    for token in tokens {
        starts.push(words.len());
        words.extend([token.word.as_str(), " "]);
    }
    (words, starts)
}

fn node(pair: Pair<Rule>, starts: &[usize], room: usize) -> Option<Node> {
    let index = |offset| starts.partition_point(|start| *start < offset);
    let (rule, words) = (pair.as_rule(), index(pair.as_span().start())..index(pair.as_span().end()));
    let room = room.checked_sub(1)?;
    let children = pair.into_inner().map(|child| node(child, starts, room)).collect::<Option<_>>()?;
    Some(Node { rule, words, children })
}

impl Line {
    /// The rule of each phrase, at any depth.
    pub fn rules(&self) -> Vec<Rule> {
        let (mut rules, mut open) = (Vec::new(), vec![&self.root]);
        while let Some(node) = open.pop() {
            rules.push(node.rule);
            open.extend(&node.children);
        }
        rules
    }

    pub fn parts(&self) -> impl Iterator<Item = Phrase<'_>> {
        Phrase::new(&self.root, &self.tokens).all(Rule::part)
    }
}
