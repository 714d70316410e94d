use std::ops::Range;

use cardc_grammar::Rule;

use super::Node;
use crate::lex::Token;
use crate::refusal::Refusal;

/// A node of the tree, with its words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phrase<'t> {
    node: &'t Node,
    line: &'t [Token],
}

impl<'t> Phrase<'t> {
    pub(super) fn new(node: &'t Node, line: &'t [Token]) -> Self {
        Self { node, line }
    }

    pub fn rule(self) -> Rule {
        self.node.rule
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Phrase<'t>> {
        self.node.children.iter().map(move |node| Self { node, ..self })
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
        let own = (self.rule() == rule).then_some(self);
        let inner = self.children().filter(|child| child.rule() != Rule::quoted);
        own.into_iter().chain(inner.flat_map(|child| child.descendants(rule))).collect()
    }

    pub fn contains(self, rule: Rule) -> bool {
        !self.descendants(rule).is_empty()
    }

    pub fn tokens(self) -> &'t [Token] {
        &self.line[self.node.words.clone()]
    }

    /// The words that the rule itself spells out, without those of its children.
    pub fn own_tokens(self) -> impl Iterator<Item = &'t Token> {
        let is_own = move |index: &usize| !self.node.children.iter().any(|child| child.words.contains(index));
        self.node.words.clone().filter(is_own).map(move |index| &self.line[index])
    }

    /// Whether the rule itself spells out this word here.
    pub fn says(self, word: &str) -> bool {
        self.own_tokens().any(|token| token.word == word)
    }

    /// The value of the first of its own words that is among these.
    pub fn pick<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        self.own_tokens()
            .find_map(|token| choices.iter().find(|(word, _)| *word == token.word))
            .map(|(_, value)| *value)
    }

    /// Whether these words stand in a row anywhere in the phrase.
    pub fn mentions(self, words: &str) -> bool {
        let words: Vec<&str> = words.split(' ').collect();
        self.tokens()
            .windows(words.len())
            .any(|run| run.iter().map(|token| token.word.as_str()).eq(words.iter().copied()))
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
