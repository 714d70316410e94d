//! "Unless", and what a player can pay to escape an effect.

use super::statements::Scope;
use super::{Lowered, Lowerer, Mood, slots};
use crate::english::boxed;
use crate::parse::Phrase;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Condition, Effect, Player};

impl Lowerer<'_> {
    /// What follows "unless".
    pub(super) fn escape(&mut self, unless: Phrase) -> Lowered<Escape> {
        let Some(ransom) = unless.child(Rule::ransom) else {
            return Ok(Escape::Condition(self.condition(unless.nth(0)?)?));
        };
        let player = match self.player(ransom.nth(0)?)? {
            Player::Anyone => return ransom.refuse("say which player"),
            player => player,
        };
        let able = ransom
            .child(Rule::objects)
            .map(|it| self.there_are(it, super::nouns::controlled_by(player.clone())))
            .transpose()?;
        let actor = std::mem::replace(&mut self.state.actor, player.clone());
        let (outer, mut payments) = (std::mem::take(&mut self.state.hoisted), Vec::new());
        for payment in ransom.children().filter(|it| ![Rule::player, Rule::objects, Rule::list].contains(&it.rule())) {
            let is_order = payment.tokens().first().is_some_and(|verb| !verb.inflected);
            if !payments.is_empty() && is_order && player != Player::You && !ransom.nth(0)?.says("they") {
                return payment.refuse("put a comma before this if it is no part of the \"unless\"");
            }
            let actions = self.in_mood(Mood::Cost, |this| this.verb(payment, None, &Scope::default()))?;
            payments.push(Effect::sequence([std::mem::take(&mut self.state.hoisted), actions].concat()));
        }
        (self.state.hoisted, self.state.actor) = (outer, actor);
        let cost = if super::nouns::is_alternatives(ransom) {
            vec![Effect::OneOf { player: player.clone(), options: payments }]
        } else {
            payments
        };
        let ransom = Escape::Ransom(player, boxed(cost));
        Ok(match able {
            Some(condition) => Escape::IfAble(condition, Box::new(ransom)),
            None => ransom,
        })
    }
}

pub(super) enum Escape {
    Condition(Condition),
    Ransom(Player, Box<Effect>),
    /// It is open only while the condition holds.
    IfAble(Condition, Box<Escape>),
}

impl Escape {
    /// The slots that it asks about.
    pub fn reads(&self) -> Vec<cardc_ir::Slot> {
        match self {
            Self::Condition(condition) => slots::read(condition),
            Self::Ransom(player, cost) => [slots::read(player), slots::read(&**cost)].concat(),
            Self::IfAble(condition, escape) => [slots::read(condition), escape.reads()].concat(),
        }
    }

    pub fn around(self, steps: Vec<Effect>) -> Effect {
        match self {
            Self::Condition(condition) => {
                Effect::If { condition: condition.negated(), then: boxed(steps), otherwise: None }
            }
            Self::IfAble(condition, escape) => {
                Effect::If { condition, then: Box::new(escape.around(steps.clone())), otherwise: Some(boxed(steps)) }
            }
            Self::Ransom(player, effect) => Effect::May { player, effect, then: None, otherwise: Some(boxed(steps)) },
        }
    }
}
