use std::mem::replace;
use std::ops::Range;

use cardc_grammar::Rule;

use super::{Line, Node, bit};
use crate::refusal::Refusal;
use crate::words::Token;

/// A node of the tree, with its words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phrase<'t> {
    node: &'t Node,
    line: &'t Line,
}

impl<'t> Phrase<'t> {
    pub(super) fn new(node: &'t Node, line: &'t Line) -> Self {
        Self { node, line }
    }

    pub fn rule(self) -> Rule {
        self.node.rule
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Phrase<'t>> {
        self.line.nodes[self.node.children.clone()].iter().map(move |node| Self { node, ..self })
    }

    pub fn all(self, rule: Rule) -> impl DoubleEndedIterator<Item = Phrase<'t>> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn child(self, rule: Rule) -> Option<Phrase<'t>> {
        self.all(rule).next()
    }

    pub fn has(self, rule: Rule) -> bool {
        self.child(rule).is_some()
    }

    /// A child that the grammar requires, or that this use of the rule does.
    pub fn need(self, rule: Rule) -> Result<Phrase<'t>, Refusal> {
        self.child(rule).ok_or_else(|| self.incomplete())
    }

    pub fn nth(self, index: usize) -> Result<Phrase<'t>, Refusal> {
        self.children().nth(index).ok_or_else(|| self.incomplete())
    }

    /// The phrases of that rule at any depth, outer first, but not those in quotes.
    pub fn descendants(self, rule: Rule) -> Vec<Phrase<'t>> {
        let mut found = Vec::new();
        self.gather(rule, &mut found);
        found
    }

    fn gather(self, rule: Rule, found: &mut Vec<Phrase<'t>>) {
        if self.rule() == rule {
            found.push(self);
        }
        self.leading_to(rule).for_each(|child| child.gather(rule, found));
    }

    pub fn contains(self, rule: Rule) -> bool {
        self.rule() == rule || self.leading_to(rule).any(|child| child.contains(rule))
    }

    /// The children, but for quotes, that may have the rule in them.
    fn leading_to(self, rule: Rule) -> impl Iterator<Item = Phrase<'t>> {
        self.children().filter(move |child| {
            child.node.rules & bit(rule) != 0 && !matches!(child.rule(), Rule::quoted | Rule::swu_quoted)
        })
    }

    pub fn tokens(self) -> &'t [Token] {
        &self.line.tokens[self.node.words.clone()]
    }

    /// The words that the rule itself spells out, without those of its children.
    pub fn own_tokens(self) -> impl Iterator<Item = &'t Token> {
        self.node.words.clone().filter(move |index| self.is_own(*index)).map(move |index| &self.line.tokens[index])
    }

    fn is_own(self, word: usize) -> bool {
        !self.children().any(|child| child.node.words.contains(&word))
    }

    /// Whether the rule itself spells out this word here.
    pub fn says(self, word: &str) -> bool {
        let has_word = |own: Range<usize>| self.line.tokens[own].iter().any(|token| token.is(word));
        let mut start = self.node.words.start;
        let mut gaps = self.children().map(|child| replace(&mut start, child.node.words.end)..child.node.words.start);
        gaps.any(has_word) || has_word(start..self.node.words.end)
    }

    /// The value of the first of its own words that is among these.
    pub fn pick<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        self.own_tokens().find_map(|token| choices.iter().find(|(word, _)| token.is(word))).map(|(_, value)| *value)
    }

    /// Whether these words stand in a row anywhere in the phrase.
    pub fn mentions(self, words: &str) -> bool {
        let follow = |tokens: &[Token]| {
            let mut tokens = tokens.iter();
            words.split(' ').all(|word| tokens.next().is_some_and(|token| token.is(word)))
        };
        let (tokens, opening) = (self.tokens(), words.as_bytes());
        let may_open =
            |word: &[u8]| word.first() == opening.first() && word.last() == opening.get(word.len().max(1) - 1);
        (0..tokens.len()).any(|start| may_open(tokens[start].word.as_bytes()) && follow(&tokens[start..]))
    }

    pub fn first_word(self) -> &'t str {
        self.tokens().first().map_or("", |token| &token.word)
    }

    /// What the first word stands for, such as a subtype.
    pub fn value(self) -> &'t str {
        self.tokens().first().map_or("", |token| &token.value)
    }

    /// Where it stands in the text box.
    pub fn range(self) -> Range<usize> {
        match self.tokens() {
            [] => 0..0,
            [only] => only.range.clone(),
            [first, .., last] => first.range.start..last.range.end,
        }
    }

    /// Refuses the phrase as wording that the language does not have.
    pub fn refuse<T>(self, message: &str) -> Result<T, Refusal> {
        Err(Refusal::wording(self.range(), message))
    }

    fn incomplete(self) -> Refusal {
        Refusal::wording(self.range(), "something is missing from this phrase")
    }
}
