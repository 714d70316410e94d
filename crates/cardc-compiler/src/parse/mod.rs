//! Canonical words to a tree.

mod error;
mod onward;
mod phrase;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::rc::Rc;

use cardc_grammar::{Grammar, Rule};
use pest::Parser as _;
use pest::Token::{End, Start};
use pest::error::Error;
use pest::iterators::Pairs;
use rustc_hash::FxHashMap;

use crate::refusal::Refusal;
use crate::words::{Token, Words};
pub(crate) use onward::onward;
pub(crate) use phrase::Phrase;

/// Bounds the parser's backtracking on one line, far above what any card needs.
const MAX_RULE_CALLS: usize = 200_000;
/// The most brackets and quotes that can be open at once. Each one more doubles the backtracking.
const MAX_OPEN: usize = 8;
/// The deepest that phrases can nest.
const MAX_DEPTH: usize = 96;
/// In words.
const SHORT_LINE: usize = 16;

/// One parsed line of a text box.
#[derive(Debug)]
pub(crate) struct Line {
    tokens: Vec<Token>,
    /// Those with one parent stand together, and the root is last.
    nodes: Rc<[Node]>,
}

/// It keeps the trees of short lines, since many cards have the same.
pub(crate) struct Parser {
    language: &'static Words,
    known: FxHashMap<String, Rc<[Node]>>,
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

impl Parser {
    pub fn new(language: &'static Words) -> Self {
        Self { language, known: FxHashMap::default() }
    }

    /// `text` is the text box that the tokens came from.
    pub fn parse(&mut self, tokens: Vec<Token>, text: &str) -> Result<Line, Refusal> {
        let words = spelt_out(&tokens);
        if let Some(nodes) = self.known.get(&words) {
            return Ok(Line { tokens, nodes: Rc::clone(nodes) });
        }
        if opens_too_many(&tokens) {
            return Err(error::too_deep(&tokens));
        }
        let pairs = read(self.language, &words).map_err(|_| error::explain(self.language, &words, &tokens, text))?;
        let nodes = tree(pairs, &tokens).ok_or_else(|| error::too_deep(&tokens))?;
        if tokens.len() <= SHORT_LINE {
            self.known.insert(words, Rc::clone(&nodes));
        }
        Ok(Line { tokens, nodes })
    }
}

/// Parses a line for a caller that does not ask why it fails.
pub(crate) fn attempt(language: &Words, tokens: Vec<Token>) -> Option<Line> {
    let words = (!opens_too_many(&tokens)).then(|| spelt_out(&tokens))?;
    let nodes = tree(read(language, &words).ok()?, &tokens)?;
    Some(Line { tokens, nodes })
}

fn opens_too_many(tokens: &[Token]) -> bool {
    let mut open = 0_usize;
    tokens.iter().any(|token| {
        match token.word.as_bytes() {
            [b'[' | b'<' | b'('] => open += 1,
            [b']' | b'>' | b')'] => open = open.saturating_sub(1),
            _ => {}
        }
        open > MAX_OPEN
    })
}

fn read<'w>(language: &Words, words: &'w str) -> Result<Pairs<'w, Rule>, Box<Error<Rule>>> {
    pest::set_call_limit(NonZeroUsize::new(MAX_RULE_CALLS));
    Grammar::parse(language.language.line(), words).map_err(Box::new)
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

/// The nodes, unless they nest too deeply.
fn tree(pairs: Pairs<Rule>, tokens: &[Token]) -> Option<Rc<[Node]>> {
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
    nodes.push(waiting.pop()?);
    Some(nodes.into())
}

impl Line {
    /// The rule of each phrase, at any depth.
    pub fn rules(&self) -> Vec<Rule> {
        self.nodes.iter().map(|node| node.rule).collect()
    }

    pub fn parts(&self) -> impl Iterator<Item = Phrase<'_>> {
        self.nodes
            .last()
            .into_iter()
            .flat_map(|root| Phrase::new(root, self).children())
            .filter(|part| part.rule() != Rule::EOI)
    }
}
