//! The verbs that step into what is under way: to disrupt and to reroll.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Dice, Event, Extent, Reference, Response, Role, Selector, Trait};

use super::mentions::Mention;
use super::noun::Range;
use super::nouns::controlled_by;
use super::qualifiers::any_unit;
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn disrupt(&mut self, verb: Phrase) -> Lowered<Action> {
        let mut responses = Vec::new();
        for response in verb.all(Rule::response) {
            if response.says("disrupt") {
                responses.push(Response::Disrupt);
                continue;
            }
            let noun = response.child(Rule::noun_phrase);
            let of_unit = response.pick::<fn(Selector) -> Response>(&[
                ("ability", Response::Ability),
                ("effect", Response::Ability),
                ("attack", Response::Attack),
                ("deployment", Response::Deployment),
            ]);
            responses.push(match of_unit {
                Some(of_unit) => {
                    let owner = response.child(Rule::owned).map(|owned| self.owned(owned)).transpose()?;
                    let mut unit =
                        noun.map(|noun| self.test(noun, Range::Play)).transpose()?.or(owner).unwrap_or_else(any_unit);
                    for against in response.all(Rule::against) {
                        if !response.says("attack") {
                            return against.refuse("only an attack is against a unit");
                        }
                        let defender = self.test(against.nth(0)?, Range::Play)?;
                        self.state
                            .mentions
                            .objects
                            .push(Mention::new(Selector::Is(Reference::Role(Role::Defender)), defender.clone()));
                        let defender = Some(Box::new(defender));
                        unit = Selector::and([unit, Selector::Has(Trait::Attacking { defender, using: None })]);
                    }
                    of_unit(unit)
                }
                None => {
                    let cards = match (self.test(response.need(Rule::noun_phrase)?, Range::Cards)?, &self.state.event) {
                        (Selector::Is(_), Some(Event::Plays { card, .. })) => Selector::and(card.conjuncts().to_vec()),
                        (cards, _) => cards,
                    };
                    let is_unit = |test: &Selector| {
                        matches!(test, Selector::Has(Trait::UnitType) | Selector::Is(_))
                            || matches!(test, Selector::Has(Trait::Type(t)) if t.arena().is_some())
                    };
                    if cards.conjuncts().iter().any(is_unit) {
                        return response.refuse(
                            "say what is disrupted: a Battle card, a Mission, an ability, an attack or a deployment",
                        );
                    }
                    Response::Card(cards)
                }
            });
        }
        let answered = Selector::Is(Reference::Role(Role::Answered));
        self.state.mentions.objects.push(Mention::new(answered.clone(), answered));
        if verb.descendants(Rule::against).iter().any(|it| it.contains(Rule::this)) {
            self.state.mentions.objects.push(Mention::new(Selector::THIS, Selector::THIS));
        }
        Ok(Action::Disrupt(responses))
    }

    pub(super) fn reroll(&mut self, verb: Phrase) -> Lowered<Action> {
        let extent = match verb.child(Rule::dice_picked) {
            Some(picked) => {
                picked.child(Rule::extent).map_or(Ok(Extent::Any), |extent| self.extent(Some(extent), None, picked))?
            }
            None => Extent::All,
        };
        let in_attack = |attacker| Dice::Attack { attacker, defender: any_unit() };
        let dice = match verb.child(Rule::dice).filter(|dice| !dice.says("those")) {
            None => match &self.state.event {
                _ if verb.says("build") => Dice::Build,
                Some(Event::BuildRoll) => Dice::Build,
                Some(Event::Rolled(_) | Event::Either(_) | Event::Attacks { .. }) => {
                    in_attack(Selector::Is(Reference::Role(Role::Attacker)))
                }
                _ => return unbound(verb, "no dice have been rolled before this point"),
            },
            Some(dice) => {
                let attacker =
                    match (dice.child(Rule::possessor), dice.child(Rule::owned), dice.child(Rule::noun_phrase)) {
                        (Some(whose), ..) => {
                            Selector::and(controlled_by(self.possessor(whose)?).into_iter().chain([any_unit()]))
                        }
                        (_, Some(owned), _) => self.owned(owned)?,
                        (.., Some(unit)) => self.test(unit, Range::Play)?,
                        _ => any_unit(),
                    };
                let on = dice.child(Rule::attack_target).map(|on| self.test(on.nth(0)?, Range::Play)).transpose()?;
                Dice::Attack { attacker, defender: on.unwrap_or_else(any_unit) }
            }
        };
        let player = self.state.actor.clone();
        Ok(Action::Reroll { player, dice, extent })
    }
}
