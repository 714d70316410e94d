//! Canonical words to a tree.

mod error;
mod phrase;

use std::num::NonZeroUsize;
use std::ops::Range;

use cardc_grammar::{Grammar, Rule};
use pest::Parser;
use pest::Token::{End, Start};
use pest::error::Error;
use pest::iterators::Pairs;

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
    /// All other nodes. Those with one parent stand together.
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    rule: Rule,
    /// Indices of tokens.
    words: Range<usize>,
    /// Indices of nodes.
    children: Range<usize>,
    /// The [`bit`] of its own rule and of each rule below it.
    rules: u64,
}

/// Several rules share each bit, so it can only tell that a rule is absent.
fn bit(rule: Rule) -> u64 {
    1 << (rule as u32 % u64::BITS)
}

/// `text` is the text box that the tokens came from.
pub(crate) fn parse(tokens: Vec<Token>, text: &str) -> Result<Line, Refusal> {
    let words = spelt_out(&tokens);
    let pairs = read(&words).map_err(|_| error::explain(&words, &tokens, text))?;
    match tree(pairs, &tokens) {
        Some((root, nodes)) => Ok(Line { tokens, root, nodes }),
        None => Err(error::too_deep(&tokens)),
    }
}

/// The same, for a caller that does not ask why a line fails.
pub(crate) fn attempt(tokens: Vec<Token>) -> Option<Line> {
    let (root, nodes) = tree(read(&spelt_out(&tokens)).ok()?, &tokens)?;
    Some(Line { tokens, root, nodes })
}

fn read(words: &str) -> Result<Pairs<'_, Rule>, Box<Error<Rule>>> {
    pest::set_call_limit(NonZeroUsize::new(MAX_RULE_CALLS));
    Grammar::parse(Rule::swtcg_line, words).map_err(Box::new)
}

/// What the grammar reads.
fn spelt_out(tokens: &[Token]) -> String {
    let mut words = String::with_capacity(tokens.iter().map(width).sum());
    for token in tokens {
        words.push_str(&token.word);
        words.push(' ');
    }
    words
}

/// How many bytes the token takes in what the grammar reads.
fn width(token: &Token) -> usize {
    token.word.len() + 1
}

/// The root and the other nodes, unless they nest too deeply.
fn tree(pairs: Pairs<Rule>, tokens: &[Token]) -> Option<(Node, Vec<Node>)> {
    let bounds = pairs.tokens();
    let mut nodes = Vec::with_capacity(bounds.len() / 2);
    // For each phrase that has not ended, its first word, and how many nodes were waiting for a parent at its start.
    let mut open = Vec::with_capacity(MAX_DEPTH / 4);
    let mut waiting = Vec::with_capacity(MAX_DEPTH / 4);
    let (mut word, mut offset) = (0, 0);
    for bound in bounds {
        let (Start { pos, .. } | End { pos, .. }) = bound;
        while offset < pos.pos() {
            offset += width(tokens.get(word)?);
            word += 1;
        }
        match bound {
            Start { .. } if open.len() == MAX_DEPTH => return None,
            Start { .. } => open.push((word, waiting.len())),
            End { rule, .. } => {
                let ((first_word, others), first_child) = (open.pop()?, nodes.len());
                nodes.extend(waiting.drain(others..));
                let rules = nodes[first_child..].iter().fold(bit(rule), |rules, child: &Node| rules | child.rules);
                waiting.push(Node { rule, words: first_word..word, children: first_child..nodes.len(), rules });
            }
        }
    }
    Some((waiting.pop()?, nodes))
}

impl Line {
    /// The rule of each phrase, at any depth.
    pub fn rules(&self) -> Vec<Rule> {
        self.nodes.iter().chain([&self.root]).map(|node| node.rule).collect()
    }

    pub fn parts(&self) -> impl Iterator<Item = Phrase<'_>> {
        Phrase::new(&self.root, self).all(Rule::part)
    }
}
