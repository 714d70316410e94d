//! Creating tokens, giving them and distributing them.

use cardc_grammar::Rule;
use cardc_ir::swu::{Action, CardType, Choice, Count, Effect, Fate, Selector, Trait};

use super::abilities::wrong_type;
use super::nouns::is_conjunction;
use super::references::Mention;
use super::{Lowered, Lowerer, ONE};
use crate::english::number;
use crate::parse::Phrase;
use crate::words::fold;

const MOST_DISTRIBUTED: i32 = 10;

impl Lowerer<'_> {
    pub(super) fn tokens(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let to = verb.child(Rule::swu_objects).map(|units| self.targets(units)).transpose()?;
        let (mut steps, mut plural) = (Vec::new(), false);
        for words in verb.all(Rule::swu_tokens) {
            let name = words.own_tokens().find(|token| token.is("$token")).map_or("", |token| &token.value);
            let is_unit = self.is_token_unit(name);
            let count = self.how_many(words, words.child(Rule::swu_equal_to).or(verb.child(Rule::swu_equal_to)))?;
            plural = !steps.is_empty() || count != ONE;
            let action = match to.clone() {
                Some(to) if !is_unit => Action::Give { token: name.to_owned(), count, to },
                None if is_unit => Action::Create { player: self.actor(), token: name.to_owned(), count },
                _ => return Err(wrong_type(words, "a token unit is created, and a token upgrade is given to a unit")),
            };
            steps.push(self.act(action));
        }
        let made = Mention::new(
            Selector::Has(Trait::ThisWay(Fate::Created)),
            if to.is_some() { "upgrade" } else { "unit" },
            plural,
        );
        let made = Mention { description: Selector::Has(Trait::Token), salient: to.is_none(), role: "created", ..made };
        // One token is also "them", since a "for each" may follow.
        self.mention(Mention { plural: true, ..made.clone() });
        self.mention(made);
        Ok(if verb.has(Rule::swu_and_or) && !is_conjunction(verb) {
            vec![Effect::OneOf { player: self.actor(), options: steps }]
        } else {
            steps
        })
    }

    /// Each token goes to a unit that is chosen for it.
    pub(super) fn distribute(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let (count, units) = (number(verb.nth(0)?), verb.nth(1)?);
        let token = verb.own_tokens().find(|token| token.is("$token")).map_or("", |token| &token.value);
        if !(1..=MOST_DISTRIBUTED).contains(&count) {
            return verb.refuse("from 1 to 10 tokens can be distributed");
        } else if self.is_token_unit(token) {
            return Err(wrong_type(verb, "a token unit is created, and a token upgrade is given to a unit"));
        }
        let among = self.noun(units)?.divided_among();
        let one = if verb.says("up") { Count::UpTo(ONE) } else { Count::Exactly(ONE) };
        let (choice, mut steps) = (Choice::Objects { among: among.plain()?, count: one, at_random: false }, Vec::new());
        for _ in 0..count {
            let slot = self.slot();
            steps.push(Effect::Choose { player: self.actor(), choice: choice.clone(), slot, such_that: None });
            steps.push(Effect::Do(Action::Give { token: token.to_owned(), count: ONE, to: Selector::slot(slot) }));
        }
        self.state.action = None;
        Ok(steps)
    }

    fn is_token_unit(&self, name: &str) -> bool {
        self.context.vocabulary.tokens.get(&fold(name)).is_some_and(|(_, it)| *it == CardType::Unit)
    }
}
