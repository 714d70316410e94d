//! The verbs that happen once.

use super::amounts::is_extra;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Action, Alteration, Amount, Change, Continuous, Duration, Effect, Event, Kind, Modifier, Player, Quantity,
    Reference, Resource, Role, Selector, Trait,
};
use cardc_printer::swtcg::tally_verb;

use super::amounts::ONE;
use super::clauses::is_pending;
use super::mentions::{Mention, Tally};
use super::noun::Range;
use super::statements::Scope;
use super::{Lowered, Lowerer, Mood};
use crate::english::{number, plus};
use crate::parse::Phrase;
use crate::refusal::Refusal;

pub(super) fn resource(phrase: Phrase) -> Resource {
    if phrase.says("force") { Resource::Force } else { Resource::BuildPoints }
}

impl Lowerer<'_> {
    /// The action as a step, of which later words can ask how much it did.
    pub(super) fn act(&mut self, action: Action) -> Effect {
        let Some(verb) = tally_verb(&action) else { return Effect::Do(action) };
        let open = match &action {
            Action::Pay { amount, .. }
            | Action::Gain { amount, .. }
            | Action::Lose { amount, .. }
            | Action::Draw { count: amount, .. }
            | Action::PutCounters { amount, .. } => !matches!(amount, Amount::Number(_)),
            Action::Discard { cards }
            | Action::Tap { cards }
            | Action::Untap { cards }
            | Action::Retreat { units: cards, .. }
            | Action::Move { cards, .. } => {
                self.state.mentions.objects.last().is_some_and(|m| m.plural) && *cards != Selector::THIS
            }
            _ => true,
        };
        let slot = self.slot();
        self.state.mentions.tallies.push(Tally { verb, slot, open });
        Effect::Tally { action, slot }
    }

    /// `subject` is the object that does it, where the clause names one.
    pub(super) fn verb<'t>(
        &mut self,
        verb: Phrase<'t>,
        subject: Option<Selector>,
        scope: &Scope<'t>,
    ) -> Lowered<Vec<Effect>> {
        let player = self.state.actor.clone();
        let action = match verb.rule() {
            Rule::block => return self.block(verb, scope),
            Rule::one_of => {
                let mut steps = Vec::new();
                self.clauses(verb.nth(0)?, true, scope, &mut steps)?;
                return Ok(steps);
            }
            Rule::keyword => return Ok(vec![self.keyword_effect(verb)?]),
            Rule::placeholder => return self.placeholder(verb),
            Rule::tap_symbol if self.state.mood != Mood::Cost || self.is_spent() => {
                let message = if self.is_spent() {
                    "a Battle card or Mission is never in play, so it can't tap as a cost"
                } else {
                    "the tap symbol is a cost, and stands before \"->\""
                };
                return Err(Refusal::against_rules("wrong-card-type", verb.range(), message));
            }
            Rule::tap_symbol => Action::Tap { cards: Selector::THIS },
            Rule::bare_amount if self.state.mood != Mood::Cost && !self.state.is_bonus => {
                return verb.refuse("a verb is missing before this");
            }
            Rule::pay | Rule::bare_amount | Rule::gain | Rule::lose => return self.resources(verb),
            Rule::draw => {
                let count = match verb.child(Rule::number) {
                    Some(count) => Amount::Number(number(count)),
                    None => self.quantity(verb.child(Rule::quantity), verb.child(Rule::equal_to), verb)?,
                };
                let count = if verb.says("up") { Amount::Slot(self.named_number(Some(count))) } else { count };
                let (slot, cards) = (self.slot(), Selector::Has(Trait::Kind(Kind::Card)));
                let drawn = Mention {
                    plural: count != ONE,
                    salient: false,
                    role: Some("drawn"),
                    ..Mention::new(Selector::slot(slot), cards)
                };
                self.state.mentions.objects.push(drawn);
                let draw = self.act(Action::Draw { player, count });
                if let Effect::Tally { slot: tally, .. } = draw {
                    self.state.draws.push((tally, slot));
                }
                return Ok(vec![draw]);
            }
            Rule::count_up => {
                self.state.counted = Some(self.term(verb.nth(0)?)?);
                return Ok(Vec::new());
            }
            Rule::repeat => return self.repeat(verb, scope),
            Rule::choose_ability => {
                self.chosen_ability(verb)?;
                return Ok(std::mem::take(&mut self.state.hoisted));
            }
            Rule::battle_again => self.battle_again(verb)?,
            Rule::rearrange => self.rearrange(verb)?,
            Rule::double_up => self.double_counters(verb)?,
            // Cards that are looked at do not move.
            Rule::put_back if self.has_just_revealed() => return Ok(Vec::new()),
            Rule::put_back => return super::unbound(verb, "no cards have been looked at before this point"),
            Rule::note => Action::Note { objects: self.target(verb.nth(0)?, "affected")? },
            Rule::take_subordinates => return self.take_subordinates(verb),
            Rule::choose if super::subordinates::takes_from_supply(verb) => return self.take_from_supply(verb),
            Rule::to_supply => return self.return_to_supply(verb),
            Rule::stock => return self.stock(verb),
            Rule::predict => return self.predict(verb),
            Rule::increase => return self.increase(verb),
            Rule::hand_over => {
                let objects = self.target(verb.need(Rule::objects)?, "affected")?;
                let changes = vec![Change::Game(Alteration::Control(
                    verb.child(Rule::player).map_or(Ok(Player::Opponent), |to| self.player(to))?,
                ))];
                let continuous =
                    Box::new(Continuous { condition: None, modifier: Modifier::Objects { objects, changes } });
                return Ok(vec![Effect::Lasting { continuous, duration: Duration::Forever }]);
            }
            Rule::both_roll => {
                let dice = self.quantity(verb.nth(0)?.child(Rule::quantity), None, verb)?;
                return Ok([Player::You, Player::Opponent]
                    .map(|player| self.act(Action::Roll { player, dice: dice.clone() }))
                    .into());
            }
            Rule::choose if verb.has(Rule::dice) => {
                self.state.picked_dice = Some(self.reroll(verb)?);
                return Ok(Vec::new());
            }
            Rule::reroll if verb.mentions("reroll those die") && self.state.picked_dice.is_some() => {
                return Ok(self.state.picked_dice.take().map(Effect::Do).into_iter().collect());
            }
            Rule::choose | Rule::bidding | Rule::name_card => return self.choose(verb),
            Rule::discard | Rule::search | Rule::look | Rule::shuffle | Rule::reveal | Rule::movement => {
                return self.handle_cards(verb);
            }
            Rule::tap => return self.tap(verb),
            Rule::put_counters | Rule::remove_counters | Rule::move_counters => return self.counters(verb),
            Rule::deal => self.deal(verb, subject)?,
            Rule::prevent => return self.prevent(verb, scope),
            Rule::disrupt => self.disrupt(verb)?,
            Rule::roll => {
                let quantity = verb.need(Rule::quantity)?;
                let dice = self.quantity(Some(quantity), None, verb)?;
                self.state.rolled_one_die = dice == ONE;
                let joins = verb.says("attack") || is_extra(quantity);
                if joins { Action::AddDice(dice) } else { Action::Roll { player, dice } }
            }
            Rule::reroll => self.reroll(verb)?,
            Rule::make_attack => {
                let unit = self.target(
                    verb.need(Rule::noun_phrase)?,
                    if verb.says("retreat") { "retreated" } else { "affected" },
                )?;
                match verb.child(Rule::objects) {
                    Some(defenders) => Action::Attack {
                        attacker: unit,
                        defenders: self.tests(defenders, Range::Play)?,
                        optional: false,
                    },
                    None => Action::Retreat { player, units: unit },
                }
            }
            Rule::retreats => match subject {
                Some(cards) if verb.says("discarded") => Action::Discard { cards },
                Some(units) => Action::Retreat { player, units },
                None => return verb.refuse("say which unit"),
            },
            Rule::attack_over if matches!(self.state.event, Some(Event::WouldAttack { .. })) => {
                return Ok(vec![Effect::Instead]);
            }
            Rule::attack_over => Action::EndAttack,
            Rule::averted if self.state.event.as_ref().is_some_and(is_pending) => return Ok(vec![Effect::Instead]),
            Rule::win => Action::Win { player },
            _ => return verb.refuse("this can't stand here as an effect"),
        };
        Ok(vec![self.act(action)])
    }

    /// "The attacking unit attacks this unit instead", or a further attack.
    pub(super) fn attacks(&mut self, verb: Phrase, subject: Option<Selector>, instead: bool) -> Lowered<Vec<Effect>> {
        let subject = match verb.child(Rule::noun_phrase) {
            // Where a unit would attack, "that unit" is the attacker.
            Some(made)
                if instead && made.mentions("that unit") && matches!(self.state.event, Some(Event::Attacks { .. })) =>
            {
                Some(Selector::Is(Reference::Role(Role::Attacker)))
            }
            Some(made) => Some(self.noun(made, Range::Play, super::noun::Position::Subject)?.selector),
            None => subject,
        };
        let Some(attacker) = subject else { return verb.refuse("say which unit attacks") };
        let objects = verb.need(Rule::objects)?;
        if !instead {
            return Ok(vec![Effect::Do(Action::Attack {
                attacker,
                defenders: self.tests(objects, Range::Play)?,
                optional: false,
            })]);
        }
        let in_event = match &self.state.event {
            Some(Event::Attacks { attacker: Selector::Remember { slot, .. }, .. }) => attacker == Selector::slot(*slot),
            Some(Event::Attacks { attacker: named, .. }) => attacker == *named,
            _ => false,
        };
        if !in_event && attacker != Selector::Is(Reference::Role(Role::Attacker)) {
            return verb.refuse("only the attacking unit can attack another unit instead");
        }
        Ok(vec![Effect::Do(Action::Redirect { to: self.target(objects, "affected")? })])
    }

    fn block<'t>(&mut self, block: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        let (actor, mut steps) = (self.state.actor.clone(), Vec::new());
        for statement in block.all(Rule::statement) {
            self.sentence_in(statement, scope, &mut steps)?;
        }
        (self.state.actor, self.state.sealed) = (actor, crate::english::Sealed::after(&steps));
        Ok(steps)
    }

    fn placeholder(&self, verb: Phrase) -> Lowered<Vec<Effect>> {
        self.stands_for(verb, if verb.says("$effect") { "$effect" } else { "$payment" })?;
        let step = if verb.says("$payment") && self.state.mood == Mood::Plain {
            Effect::Must { cost: Box::new(Effect::Parameter), then: None }
        } else {
            Effect::Parameter
        };
        Ok(vec![step])
    }

    pub(super) fn resources(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let player = self.state.actor.clone();
        let mut sums = Vec::new();
        if let Some(mix) = verb.child(Rule::mix) {
            let total = self.value(mix.need(Rule::equal_to)?.nth(0)?)?;
            let first = Amount::Slot(self.named_number(Some(total.clone())));
            sums = mix.all(Rule::resource).map(resource).zip([first.clone(), plus(total, first.times(-1))]).collect();
        } else if let Some(all) = verb.child(Rule::resource) {
            if verb
                .child(Rule::possessor)
                .map(|whose| self.possessor(whose))
                .transpose()?
                .is_some_and(|whose| whose != player)
            {
                return verb.refuse("a player can lose only their own");
            }
            let total = if resource(all) == Resource::Force { Quantity::Force } else { Quantity::BuildPoints };
            sums.push((resource(all), Amount::Quantity(total(player.clone()))));
        }
        for sum in verb.all(Rule::sum) {
            let amount = match self.counts(sum)?.pop() {
                Some(most) if sum.mentions("any amount") => Amount::Slot(self.named_number(Some(most))),
                Some(_) => return sum.refuse("the amount is given twice"),
                None => self.quantity(sum.child(Rule::quantity), sum.child(Rule::equal_to), sum)?,
            };
            let amount = if verb.says("up") { Amount::Slot(self.named_number(Some(amount))) } else { amount };
            sums.push((resource(sum.need(Rule::resource)?), amount));
        }
        let is_bonus = verb.rule() == Rule::bare_amount && self.state.mood != Mood::Cost;
        let action = |(resource, amount): (Resource, Amount)| {
            let player = player.clone();
            match (if is_bonus { Rule::gain } else { verb.rule() }, amount) {
                (Rule::gain, amount @ (Amount::Number(..0) | Amount::Multiple(..0, _))) => {
                    Action::Lose { player, resource, amount: amount.times(-1) }
                }
                (Rule::gain, amount) => Action::Gain { player, resource, amount },
                (Rule::lose, amount @ Amount::Number(..0)) => {
                    Action::Lose { player, resource, amount: amount.times(-1) }
                }
                (Rule::lose, amount) => Action::Lose { player, resource, amount },
                (_, amount) => Action::Pay { player, resource, amount },
            }
        };
        Ok(sums.into_iter().map(|sum| self.act(action(sum))).collect())
    }

    fn tap(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let player = self.state.actor.clone();
        let role = verb.pick(&[("tap", "tapped"), ("untap", "untapped")]).unwrap_or("retreated");
        let cards = self.target(verb.need(Rule::objects)?, role)?;
        Ok(vec![match role {
            _ if verb.says("or") => {
                let options = vec![self.act(Action::Tap { cards: cards.clone() }), self.act(Action::Untap { cards })];
                Effect::OneOf { player, options }
            }
            "tapped" => self.act(Action::Tap { cards }),
            "untapped" => self.act(Action::Untap { cards }),
            _ => self.act(Action::Retreat { player, units: cards }),
        }])
    }
}
