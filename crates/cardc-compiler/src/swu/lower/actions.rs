//! What a clause does once: which verb it has, and the verbs for choices and costs.

use cardc_grammar::Rule;
use cardc_ir::Parameter;
use cardc_ir::swu::{
    Action, Amount, ArenaRef, CardType, Choice, Effect, Kind, Measure, Pick, Player, Reference, Selector, Trait,
};

use super::abilities::wrong_type;
use super::clauses::says_instead;
use super::references::Mention;
use super::statements::Scope;
use super::{FRIENDLY, Lowered, Lowerer, as_reference, kind, unbound};
use crate::english::boxed;
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// The steps of a verb, without the choices that it hoists.
    pub(super) fn action<'t>(
        &mut self,
        clause: Phrase<'t>,
        verb: Phrase<'t>,
        scope: &Scope<'t>,
    ) -> Lowered<Vec<Effect>> {
        let subject = self.state.subject.take();
        let objects = || verb.need(Rule::swu_objects);
        let action = match verb.rule() {
            Rule::swu_block => {
                let mut steps = Vec::new();
                verb.nth(0)?.children().try_for_each(|sentence| self.sentence(sentence, scope, &mut steps))?;
                self.state.sealed = crate::english::Sealed::after(&steps);
                return Ok(steps);
            }
            Rule::swu_placeholder => {
                return self.placeholder(verb, "$effect", Parameter::Effect).map(|()| vec![Effect::Parameter]);
            }
            Rule::swu_options => return self.options(verb, scope),
            Rule::swu_pick => return Ok(self.pick(verb)),
            Rule::swu_choose => {
                self.choose_objects(objects()?, says_instead(clause))?;
                self.tag_chosen(objects()?.all(Rule::swu_noun_phrase).count());
                return if self.state.hoisted.is_empty() {
                    verb.refuse("this leaves nothing to choose")
                } else {
                    Ok(Vec::new())
                };
            }
            Rule::swu_have => return self.by_unit(clause, Some(verb.nth(0)?), None, verb.nth(1)?),
            Rule::swu_deal | Rule::swu_captures => {
                let carried = subject
                    .filter(|_| verb.tokens().first().is_some_and(|it| it.inflected) && self.state.actor.is_none());
                return self.by_unit(clause, clause.child(Rule::swu_subject), carried, verb);
            }
            Rule::swu_heal => {
                return verb
                    .all(Rule::swu_healing)
                    .map(|it| self.heal(clause, it).map(|heal| self.act(heal)))
                    .collect();
            }
            Rule::swu_prevent => self.prevent(verb)?,
            Rule::swu_give_tokens => {
                return Ok(verb.children().map(|gift| self.tokens(gift)).collect::<Lowered<Vec<_>>>()?.concat());
            }
            Rule::swu_distribute => return self.distribute(verb),
            Rule::swu_create => return self.tokens(verb),
            Rule::swu_draw => {
                Action::Draw { player: self.actor(), count: self.how_many(verb, verb.child(Rule::swu_equal_to))? }
            }
            Rule::swu_pay => return self.pay(verb),
            Rule::swu_handle => return self.handle(verb),
            Rule::swu_return
            | Rule::swu_put
            | Rule::swu_resources
            | Rule::swu_shuffle_in
            | Rule::swu_move
            | Rule::swu_detach => {
                return self.movement(verb);
            }
            Rule::swu_search => return self.search(verb),
            Rule::swu_take_control => Action::TakeControl { player: self.actor(), objects: self.objects(objects()?)? },
            Rule::swu_exchange => return self.exchange(objects()?),
            Rule::swu_attach => self.attach(verb)?,
            Rule::swu_deploy if !self.is_a(CardType::Leader) || self.granted => {
                return Err(wrong_type(verb, "only a leader is deployed"));
            }
            Rule::swu_deploy => {
                Action::Deploy { onto: verb.child(Rule::swu_objects).map(|unit| self.one(unit)).transpose()? }
            }
            Rule::swu_play => Action::Play(self.play(verb)?),
            Rule::swu_attack => Action::Attack(self.attack(verb)?),
            Rule::swu_use => self.use_ability(verb)?,
            Rule::swu_say if clause.rule() == Rule::swu_unless => return Ok(Vec::new()),
            Rule::swu_extra_action if self.actor() == Player::You => Action::ExtraAction,
            Rule::swu_lose_game => Action::LoseGame(self.actor()),
            _ => return verb.refuse("this can't be done here"),
        };
        Ok(vec![self.act(action)])
    }

    /// One object, which is known or is chosen now.
    fn one(&mut self, phrase: Phrase) -> Lowered<Reference> {
        let selector = self.objects_where(phrase, |_, noun| {
            if noun.plural { phrase.refuse("only one card can stand here") } else { Ok(noun) }
        })?;
        as_reference(&selector, phrase)
    }

    fn pick(&mut self, verb: Phrase) -> Vec<Effect> {
        if verb.says("arena") {
            self.state.arena = Some(ArenaRef::Slot(self.choose(Choice::Game(Pick::Arena))));
        } else if verb.says("name") {
            self.state.name = Some(self.choose(Choice::Game(Pick::Name)));
        } else if verb.says("number") {
            self.state.number = Some(self.choose(Choice::Number { up_to: None }));
        } else {
            let slot = self.choose(if verb.says("player") { Choice::Player } else { Choice::Game(Pick::Opponent) });
            self.state.players.push(Player::Slot(slot));
        }
        Vec::new()
    }

    /// A choice that is made `instead` of the last one binds the same slot.
    fn choose_objects(&mut self, objects: Phrase, instead: bool) -> Lowered<()> {
        let replaced = self.state.mentions.pop_if(|last| instead && last.is_choice);
        let chosen = self.objects(objects)?;
        match (replaced.map(|old| old.selector), self.state.hoisted.last_mut(), self.state.mentions.last_mut()) {
            (
                Some(Selector::Is(Reference::Slot(old))),
                Some(Effect::Choose { slot, such_that: None, .. }),
                Some(new),
            ) if chosen == Selector::slot(*slot) => {
                (*slot, new.selector) = (old, Selector::slot(old));
                Ok(())
            }
            _ if instead => objects.refuse("a plain choice can be made only instead of the choice right before it"),
            _ => Ok(()),
        }
    }

    /// Lets "the chosen unit" mean each of the last choices, and "each chosen unit" all of them.
    fn tag_chosen(&mut self, choices: usize) {
        let last = self.state.mentions.len().saturating_sub(1);
        let own = self.state.mentions.iter_mut().enumerate().rev().filter(|(index, it)| it.is_choice || *index == last);
        own.take(if choices > 1 { choices + 1 } else { 1 }).for_each(|(_, mention)| mention.role = "chosen");
    }

    /// A unit deals damage or captures. Several do so one after another, each with its own choices.
    fn by_unit(
        &mut self,
        clause: Phrase,
        words: Option<Phrase>,
        carried: Option<Mention>,
        verb: Phrase,
    ) -> Lowered<Vec<Effect>> {
        let mut subject = carried;
        let mut several = None;
        if let Some(words) = words {
            let objects = self.objects(words)?;
            subject = self.state.mentions.last().cloned();
            if subject.as_ref().is_some_and(|it| it.head == "base") {
                return Err(wrong_type(words, "a base deals no damage and captures nothing"));
            }
            if subject.as_ref().is_some_and(|it| it.plural) || !matches!(objects, Selector::Is(_)) {
                let slot = self.slot();
                let objects = if let Selector::Remember { selector, .. } = objects { *selector } else { objects };
                several = Some((objects, slot, std::mem::take(&mut self.state.hoisted)));
                subject = Some(Mention::new(Selector::slot(slot), "unit", false));
                self.state.mentions.extend(subject.clone());
            }
        }
        self.state.subject.clone_from(&subject);
        let source = subject.map(|subject| as_reference(&subject.selector, verb)).transpose()?;
        let steps = match (verb.rule(), source) {
            (Rule::swu_deal, source) => self.deal(clause, verb, source)?,
            (_, Some(captor)) => {
                let units = self.targets(verb.nth(0)?)?;
                vec![self.act(Action::Capture { captor, units })]
            }
            (_, None) => return unbound(verb, "this does not say which unit captures"),
        };
        let Some((objects, slot, before)) = several else { return Ok(steps) };
        let own = std::mem::replace(&mut self.state.hoisted, before);
        Ok(vec![Effect::ForEach { objects, slot, effect: boxed([own, steps].concat()) }])
    }

    fn pay(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let player = self.actor();
        let amount = match (verb.child(Rule::swu_noun_phrase), self.count_in(verb)?) {
            (Some(card), _) => Amount::Measure { measure: Measure::Cost, of: Box::new(Selector::Is(self.one(card)?)) },
            (None, Some(count)) if !verb.says("up") => count,
            (None, most) => {
                let ready = [
                    kind(Kind::Resource),
                    Selector::ControlledBy(player.clone()),
                    Selector::Has(Trait::Exhausted).negated(),
                ];
                let up_to = Some(most.unwrap_or(Amount::Count(Box::new(Selector::and(ready)))));
                Amount::Slot(self.choose(Choice::Number { up_to }))
            }
        };
        Ok(vec![self.act(Action::Pay { player, amount, aspects: Vec::new() })])
    }

    /// Of two units, of which one was chosen as friendly.
    fn exchange(&mut self, units: Phrase) -> Lowered<Vec<Effect>> {
        let both = self.objects(units)?;
        let is_friendly = |unit: &Selector| {
            self.state.mentions.iter().any(|it| it.selector == *unit && it.description.conjuncts().contains(&FRIENDLY))
        };
        let pair = if let Selector::Or(pair) = &both {
            pair.iter().cloned().partition(is_friendly)
        } else {
            (Vec::new(), Vec::new())
        };
        let ([mine], [theirs]) = (&pair.0[..], &pair.1[..]) else {
            return units.refuse("control is exchanged of one friendly card and one other");
        };
        let give =
            Action::TakeControl { player: Player::ControllerOf(as_reference(theirs, units)?), objects: mine.clone() };
        Ok(vec![self.act(give), self.act(Action::TakeControl { player: Player::You, objects: theirs.clone() })])
    }

    fn attach(&mut self, verb: Phrase) -> Lowered<Action> {
        let card = self.objects(verb.nth(0)?)?;
        let upgrade = self.state.mentions.last().cloned();
        self.state.attaching = as_reference(&card, verb).ok();
        let to = self.one(verb.nth(1)?)?;
        self.state.attaching = None;
        self.state.mentions.extend(upgrade.map(|upgrade| Mention { is_choice: false, head: "upgrade", ..upgrade }));
        Ok(Action::Attach { card, to })
    }

    fn use_ability(&mut self, verb: Phrase) -> Lowered<Action> {
        let Some(ability) = verb.child(Rule::swu_reusable) else {
            return match self.state.event {
                Some(cardc_ir::swu::Event::Uses { .. }) => Ok(Action::UseAgain),
                _ => unbound(verb, "the ability is not triggered by the use of another"),
            };
        };
        let all = ability.tokens().last().is_some_and(|word| word.inflected);
        let of = match verb.child(Rule::swu_owner) {
            Some(owner) => self.owner(owner)?,
            None => self.objects(verb.need(Rule::swu_objects)?)?,
        };
        Ok(Action::Use { abilities: self.reusable(ability)?, of, all })
    }
}
