//! The events in which a player acts.

use super::actions::resource;
use super::events::{either, revised};
use super::keywords::keyword_name;
use super::noun::{Position, Range};
use super::nouns::controlled_by;
use super::qualifiers::any_unit;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Cause, Dice, Event, Kind, Place, Player, Selector, Trait};

impl Lowerer<'_> {
    pub(super) fn player_event(&mut self, who: Phrase, verb: Phrase) -> Lowered<Event> {
        let player = self.player(who)?;
        if player == Player::Anyone {
            self.state.mentions.players.push(Player::Triggering);
        }
        let object = |this: &mut Self, range, role| {
            this.participant(verb.need(Rule::noun_phrase)?, range, role, Position::Subject)
        };
        Ok(match (verb.rule(), verb.first_word()) {
            (Rule::discards, _) => {
                let card = object(self, Range::Play, "discarded")?;
                // A player discards their own cards, and another's by an effect.
                let owner = card
                    .conjuncts()
                    .iter()
                    .find_map(|it| if let Selector::ControlledBy(owner) = it { Some(owner.clone()) } else { None });
                let is_theirs = owner.as_ref().is_none_or(|owner| *owner == player);
                let is_in_play = !card.conjuncts().contains(&Selector::Has(Trait::Kind(Kind::Card)));
                let cause = (is_in_play || !is_theirs).then(|| Cause::EffectOf(player.clone()));
                if !is_in_play && super::targets::is_nowhere(&Selector::and(card.conjuncts().to_vec())) {
                    return verb.refuse("say from where, as in \"from your hand\"");
                }
                self.discard_event(card, verb.child(Rule::source), |card, from| Event::Discarded {
                    card,
                    from,
                    cause: cause.clone(),
                })?
            }
            (Rule::disrupts, _) => Event::Disrupts { player },
            (Rule::looks, _) => Event::Looks { player, cards: self.test(verb.nth(0)?, Range::Cards)? },
            (Rule::handles, "$kw") if verb.value() != "Equip" => return verb.refuse("this keyword is no verb"),
            (Rule::counts, _) => self.counter_event(verb, player)?,
            (Rule::puts_in | Rule::brings_in, _) => self.arrival(verb, player)?,
            (Rule::deploys, _)
                if !self.granted
                    && verb.need(Rule::noun_phrase)?.has(Rule::this)
                    && self.context.face.is_some_and(|face| !face.is_unit()) =>
            {
                if let Some(places) = verb.child(Rule::places) {
                    return places.refuse("only a unit is deployed to a place");
                }
                Event::Plays { player, card: object(self, Range::Cards, "played")? }
            }
            (Rule::deploys, _) => {
                let unit = object(self, Range::Play, "deployed")?;
                let named = verb.child(Rule::keyword_names).unwrap_or(verb).all(Rule::keyword_name);
                let mut ways: Vec<Option<String>> = named.map(keyword_name).map(Some).collect();
                ways.extend(ways.is_empty().then_some(None));
                let places = verb.child(Rule::places).map(|places| self.places(places)).transpose()?;
                let places =
                    places.map_or(vec![None], |places| places.into_iter().map(|(place, _)| Some(place)).collect());
                let event = |to: &Option<Place>, using: &Option<String>| Event::Deploys {
                    player: player.clone(),
                    unit: unit.clone(),
                    to: to.clone(),
                    using: using.clone(),
                };
                either(ways.iter().flat_map(|using| places.iter().map(|to| event(to, using))).collect())
            }
            (Rule::plays, "put") => Event::Plays { player, card: Selector::THIS },
            (Rule::plays, _)
                if self.context.face.is_some_and(|face| face.is_unit()) && verb.nth(0)?.has(Rule::this) =>
            {
                Event::Deploys { player, unit: object(self, Range::Play, "deployed")?, to: None, using: None }
            }
            (Rule::plays, _) => Event::Plays { player, card: object(self, Range::Cards, "played")? },
            (Rule::rolls_attack, _) => {
                let attacker = self.attacker(verb)?;
                let own = controlled_by(player).filter(|_| !matches!(attacker, Selector::Is(_)));
                let defender = self.optional_participant(
                    verb.child(Rule::attack_target).and_then(|on| on.child(Rule::noun_phrase)),
                    "attacked",
                )?;
                Event::Rolled(Dice::Attack {
                    attacker: revised(attacker, |tests| tests.extend(own)),
                    defender: defender.unwrap_or_else(any_unit),
                })
            }
            (Rule::handles, "retreat" | "retreated") => {
                Event::Retreats { player, unit: object(self, Range::Play, "retreated")? }
            }
            (Rule::handles, "reveal" | "revealed") => {
                Event::Reveals { player, card: object(self, Range::Cards, "revealed")? }
            }
            (Rule::handles, "activate") => Event::Activates { player, unit: object(self, Range::Play, "triggering")? },
            (Rule::handles, _) => {
                let equipment = object(self, Range::Play, "moved")?;
                Event::Attaches {
                    player,
                    equipment,
                    unit: self.participant(verb.nth(1)?, Range::Play, "triggering", Position::Object)?,
                }
            }
            (Rule::draws, _) => Event::Draws { player, card: object(self, Range::Cards, "drawn")? },
            (Rule::prevents, _) => Event::Prevents { player, target: object(self, Range::Play, "triggering")? },
            (Rule::gains_resource, _) => Event::Gains { player, resource: resource(verb.nth(0)?) },
            _ => {
                let target = self.participant(verb.need(Rule::objects)?, Range::Play, "damaged", Position::Subject)?;
                Event::WouldDamage { source: Some(self.cards_of(who)?), target }
            }
        })
    }

    /// A player does damage through a card.
    pub(super) fn cards_of(&mut self, player: Phrase) -> Lowered<Selector> {
        let whose = controlled_by(self.player(player)?);
        Ok(Selector::and(whose.into_iter().chain([Selector::Has(Trait::Kind(Kind::Card))])))
    }
}
