//! Dealing, healing and preventing damage.

use cardc_grammar::Rule;
use cardc_ir::Share;
use cardc_ir::swu::{Action, Amount, Damage, Effect, Event, Extent, Quantity, Reference, Selector, Triggered};

use super::abilities::wrong_type;
use super::amounts::missing_amount;
use super::clauses::says_instead;
use super::events::damage_kind;
use super::noun::Noun;
use super::references::Mention;
use super::{Lowered, Lowerer, child_among, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn deal(&mut self, clause: Phrase, verb: Phrase, source: Option<Reference>) -> Lowered<Vec<Effect>> {
        let mut steps = Vec::new();
        for portion in verb.all(Rule::swu_portion) {
            let action = self.portion(clause, portion, source.clone().filter(|source| *source != Reference::This))?;
            steps.push(self.act(action));
        }
        Ok(steps)
    }

    /// With "instead", damage that names no target goes where that of the sentence before does.
    fn portion(&mut self, clause: Phrase, portion: Phrase, source: Option<Reference>) -> Lowered<Action> {
        let before = self.state.action.clone().filter(|_| says_instead(clause)).map(|(action, _)| action);
        let aim = child_among(portion, &[Rule::swu_objects, Rule::swu_player]);
        let early = self.amount_before(portion, aim)?;
        if portion.says("indirect") {
            let player = match (aim, before) {
                (Some(player), _) if player.rule() == Rule::swu_player => self.player(player)?,
                (None, Some(Action::IndirectDamage { player, .. })) => player,
                _ => return portion.refuse("indirect damage is dealt to a player"),
            };
            return match (self.amount_after(portion, early)?, source) {
                (Extent::Exactly(amount), None) => Ok(Action::IndirectDamage { amount, player }),
                _ => portion.refuse("indirect damage is a set amount, which the card with the ability deals"),
            };
        }
        let (targets, share) = match (aim, before) {
            (Some(player), _) if player.rule() == Rule::swu_player => {
                return player.refuse("only indirect damage is dealt to a player; write \"base\"");
            }
            (Some(objects), _) => self.shared(objects, portion.says("divided"))?,
            (None, Some(Action::Damage(damage))) => (damage.targets, damage.share),
            (None, _) => return portion.refuse("this does not say to what the damage is dealt"),
        };
        match self.amount_after(portion, early)? {
            Extent::All | Extent::AllBut(_) => portion.refuse("only damage that is there already can be \"all\""),
            amount => Ok(Action::Damage(Damage {
                amount,
                targets,
                share,
                source,
                unpreventable: portion.says("unpreventable"),
            })),
        }
    }

    pub(super) fn heal(&mut self, clause: Phrase, verb: Phrase) -> Lowered<Action> {
        let before = self.state.action.clone().filter(|_| says_instead(clause)).map(|(action, _)| action);
        let aim = verb.child(Rule::swu_objects);
        let early = self.amount_before(verb, aim)?;
        let (targets, share) = match (aim, before) {
            (Some(objects), _) => self.shared(objects, verb.says("total"))?,
            (None, Some(Action::Heal { targets, share, .. })) => (targets, share),
            (None, _) => return verb.refuse("this does not say what is healed"),
        };
        Ok(Action::Heal { amount: self.amount_after(verb, early)?, targets, share })
    }

    /// The amount, if it stands before the target. Words are read in their order, since each can point back.
    fn amount_before(&mut self, phrase: Phrase, aim: Option<Phrase>) -> Lowered<Option<Extent>> {
        let amounts: Vec<Phrase> = phrase
            .children()
            .filter(|it| [Rule::swu_extent, Rule::swu_excess, Rule::swu_equal_to].contains(&it.rule()))
            .collect();
        Ok(match amounts[..] {
            [] => return missing_amount(phrase),
            [amount] if aim.is_some_and(|aim| aim.range().start < amount.range().start) => None,
            [amount] if amount.rule() == Rule::swu_extent => Some(self.extent(amount)?),
            [amount] if amount.rule() == Rule::swu_excess => {
                Some(Extent::Exactly(Amount::Quantity(Quantity::ExcessDamage)))
            }
            [amount] => Some(Extent::Exactly(self.value(amount.nth(0)?)?)),
            [.., second] => return second.refuse("the amount is given twice"),
        })
    }

    fn amount_after(&mut self, phrase: Phrase, early: Option<Extent>) -> Lowered<Extent> {
        early.map_or_else(|| Ok(Extent::Exactly(self.value(phrase.need(Rule::swu_equal_to)?.nth(0)?)?)), Ok)
    }

    fn shared(&mut self, objects: Phrase, is_divided: bool) -> Lowered<(Selector, Share)> {
        if is_divided {
            return Ok((self.objects_where(objects, |_, noun| Ok(noun.divided_among()))?, Share::Divided));
        }
        Ok((self.targets(objects)?, Share::Each))
    }

    /// The units or bases of a verb. "It" is not the verb's own subject, and after several it is each of them.
    pub(super) fn targets(&mut self, objects: Phrase) -> Lowered<Selector> {
        let subject = self.state.subject.as_ref().map(|subject| subject.selector.clone());
        let is_target = |head: &str| !["upgrade", "event", "resource"].contains(&head);
        let is_alone = |pronoun: &&Phrase| objects.tokens().len() == 1 && !pronoun.says("itself");
        let targets = match objects.descendants(Rule::pronoun).first().filter(is_alone) {
            Some(pronoun) => {
                let mention =
                    self.pronoun(*pronoun, |it| is_target(it.head) && Some(&it.selector) != subject.as_ref())?;
                self.settle(Noun::of(objects, mention))?
            }
            None => self.objects_where(objects, |_, noun| match is_target(noun.head) {
                true => Ok(noun),
                false => Err(wrong_type(noun.phrase, "this can't be done to an upgrade, an event or a resource")),
            })?,
        };
        if self.state.mentions.last().is_some_and(|last| last.plural) {
            self.mention(Mention::new(Selector::Is(Reference::Affected), "", false));
        }
        Ok(targets)
    }

    /// "Prevent that damage", in a replacement effect.
    pub(super) fn prevent(&mut self, verb: Phrase) -> Lowered<Action> {
        if !matches!(self.state.event, Some(Event::WouldDamage { .. })) {
            return unbound(verb, "no damage is about to be dealt; begin with \"If damage would be dealt to\"");
        }
        self.prevention(verb)
    }

    pub(super) fn prevention(&mut self, verb: Phrase) -> Lowered<Action> {
        Ok(Action::Prevent(verb.child(Rule::swu_extent).map_or(Ok(Extent::All), |extent| self.extent(extent))?))
    }

    /// The replacement effect that does `action` about "damage that would be dealt to" something.
    pub(super) fn answer_damage(
        &mut self,
        damage: Phrase,
        action: impl FnOnce(&mut Self) -> Lowered<Action>,
    ) -> Lowered<Triggered> {
        let target = self.test(damage.need(Rule::swu_objects)?)?;
        let event = Event::WouldDamage { target, kind: damage_kind(damage) };
        Ok(Triggered { event, condition: None, effect: Effect::Do(action(self)?), once_per_turn: false })
    }
}
