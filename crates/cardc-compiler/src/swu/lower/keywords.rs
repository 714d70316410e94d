//! Keywords with what follows them, costs in brackets, and abilities in quotes.

use cardc_grammar::Rule;
use cardc_ir::swu::{self, Ability, Action, Argument, Change, Effect, Keyword, Player, Selector, Works};
use cardc_ir::{Parameter, walk};

use super::groups::aspect;
use super::references::Mention;
use super::statements::Scope;
use super::{Lowered, Lowerer, unbound};
use crate::dialect::Subject;
use crate::parse::Phrase;

/// The keyword in "using Smuggle".
pub(super) fn using(phrase: Phrase) -> Option<String> {
    Some(phrase.child(Rule::swu_using)?.children().next()?.value().to_owned())
}

impl Lowerer<'_> {
    pub(super) fn keyword(&mut self, phrase: Phrase) -> Lowered<Keyword> {
        let argument = match (phrase.first_word(), phrase.children().next()) {
            (_, None) => Argument::None,
            ("$kwn", _) => Argument::Number(self.count(phrase)?),
            ("$kwc", Some(cost)) => Argument::Effect(Box::new(self.apart(|this| this.cost(cost, true))?)),
            ("$kwe", Some(text)) => Argument::Effect(Box::new(self.apart(|this| {
                this.mention(Mention::new(Selector::THIS, "", false));
                this.sentences(&text.children().collect::<Vec<_>>())
            })?)),
            (_, Some(ability)) => {
                Argument::Grants(vec![self.granted(ability)?.into_iter().map(Change::Grant).collect()])
            }
        };
        Ok(Keyword { name: phrase.value().to_owned(), argument })
    }

    /// The abilities in quotes or after a keyword. Their words can't point at anything outside them.
    pub(super) fn granted(&mut self, ability: Phrase) -> Lowered<Vec<Ability>> {
        let abilities = self.apart(|this| this.ability(ability))?;
        if abilities.iter().any(|it| matches!(it.works, Works::InDiscardPile | Works::InResources)) {
            return ability.refuse("a card keeps what it gains only while it is in play");
        }
        Ok(abilities)
    }

    fn apart<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::take(&mut self.state), std::mem::replace(&mut self.granted, true));
        let lowered = lower(self);
        (self.state, self.granted) = outer;
        lowered
    }

    /// Only the cost `of_play` can have aspects.
    pub(super) fn cost(&mut self, cost: Phrase, of_play: bool) -> Lowered<Effect> {
        let mut steps = Vec::new();
        for item in cost.children() {
            match item.rule() {
                Rule::swu_price if item.has(Rule::swu_aspect) && !of_play => {
                    return item.refuse("only a cost of playing a card has aspects");
                }
                Rule::swu_price => steps.push(self.price(item)?),
                Rule::swu_exhaust_this => steps.push(Effect::Do(Action::Exhaust(Selector::THIS))),
                _ => self.clauses(&[item], &Scope::default(), &mut steps)?,
            }
        }
        if steps
            .iter()
            .any(|step| step.action().is_none() && !matches!(step, Effect::Choose { .. } | Effect::OneOf { .. }))
        {
            return Err(crate::refusal::Refusal::against_rules(
                "not-a-cost",
                cost.range(),
                "a cost is something that is done at once and in full",
            ));
        }
        Ok(Effect::sequence(steps))
    }

    /// Resources with the aspects after them, or what stands for a card's cost in a definition.
    pub(super) fn price(&mut self, price: Phrase) -> Lowered<Effect> {
        if price.rule() == Rule::swu_placeholder {
            return self.placeholder(price, "$payment", Parameter::Cost).map(|()| Effect::Parameter);
        }
        let mut aspects = price.all(Rule::swu_aspect).map(aspect).collect::<Lowered<Vec<_>>>()?;
        aspects.sort();
        Ok(Effect::Do(Action::Pay { player: Player::You, amount: self.count(price)?, aspects }))
    }

    /// Checks that the placeholder is `word`, in the definition of a keyword that takes such a thing.
    pub(super) fn placeholder(&self, phrase: Phrase, word: &str, parameter: Parameter) -> Lowered<()> {
        if phrase.says(word) && self.context.subject == Subject::Keyword(parameter) {
            return Ok(());
        }
        unbound(phrase, "this stands only for what a card prints after a keyword, in that keyword's definition")
    }

    /// The keywords by which a unit is played as an upgrade.
    pub(super) fn pilot_keywords(&self) -> Vec<String> {
        let boards = |rule: &swu::Rule| matches!(rule, swu::Rule::MayPlay { onto: Some(_), .. });
        let found = self.context.keywords.iter().filter(|keyword| walk::any(&keyword.definition, boards));
        found.map(|keyword| keyword.name.clone()).collect()
    }

    /// Whether the keyword stands for an ability that works in that place.
    pub(super) fn keyword_works(&self, name: &str, place: Works) -> bool {
        let mut definitions = self.context.keywords.iter().filter(|keyword| keyword.name == name);
        definitions.any(|keyword| walk::any(&keyword.definition, |works: &Works| *works == place))
    }
}
