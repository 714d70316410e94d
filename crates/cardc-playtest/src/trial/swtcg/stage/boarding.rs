//! Pilots, Equipment and stacks on a stage.

use cardc_ir::swtcg::{AbilityKind, Arena, CardType, Deed, Frame, Rule, Side};
use cardc_ir::walk;
use cardc_swtcg::{CardId, Position};

use super::prop::{self};
use super::{Errand, Opening, Stage};
use crate::trial::stage::{Selectors, Stagehand};

impl Stage<'_> {
    /// The card is to be deployed beneath the unit.
    pub fn stack(&mut self, card: CardId, unit: CardId) {
        let side = self[card].side.or(self[unit].side).unwrap_or(self.scope.you);
        [card, unit].into_iter().for_each(|id| self[id].wish_side(Some(side)));
        self[card].position = Some(Position::Hand);
        self.reach(Opening::Build);
        self.plan.errands.push(Errand::Stack { card, unit });
    }

    /// The unit that a Pilot or an Equipment is on.
    pub fn host_of(&mut self, card: CardId) -> CardId {
        self[card].position.and_then(Position::host).unwrap_or_else(|| {
            let host = self.add();
            self.mount(card, host);
            host
        })
    }

    pub fn mount(&mut self, card: CardId, host: CardId) {
        if card != host {
            let position = if self[card].is(CardType::Equipment) { Position::Attached } else { Position::Piloting };
            self[card].wish_position(position(host));
            self.suit(card, host);
        }
    }

    /// The Pilot or Equipment is to be put on the unit in the build step.
    pub fn board(&mut self, card: CardId, unit: CardId) {
        if self[card].abilities.is_empty() && self.coin() {
            self[card].wish_type(CardType::Equipment);
        }
        self.suit(card, unit);
        if self[card].is(CardType::Equipment) {
            self[card].wish_position(Position::BuildZone);
        }
        self.reach(Opening::Build);
        self.plan.errands.push(Errand::Board { card, unit });
    }

    /// Makes the two such that the rules let the one be put on the other.
    pub fn suit(&mut self, card: CardId, unit: CardId) {
        let attacked = self.attacker.filter(|_| self.defender == Some(unit)).and_then(|attacker| self[attacker].side);
        let side = self[card].side.or(self[unit].side).or(attacked.map(Side::opponent)).unwrap_or(self.scope.you);
        self[card].wish_side(Some(side));
        self[unit].wish_side(Some(side));
        if self[card].is(CardType::Equipment) {
            let misfits = Arena::ALL.into_iter().filter(|arena| !self.open_arenas(card).contains(arena));
            let misfits: Vec<CardType> = misfits.map(Arena::unit_type).collect();
            self[unit].barred_types.extend(misfits);
            self.give(card, prop::equip(self.pool));
        } else {
            self[card].wish_type(CardType::Character);
            self[unit].barred_types.push(CardType::Character);
            self.give(card, Some(prop::pilot()));
        }
        if self[card].is_printed || self[unit].is_printed {
            self.obey_printed_limits(card, unit);
        }
    }

    /// What the card on trial says of boarding, in abilities other than the one on trial.
    fn obey_printed_limits(&mut self, card: CardId, unit: CardId) {
        let (printed, tried) = (self.card, self.tried);
        let as_printed = |scope: &mut super::Scope| scope.this = crate::trial::SUBJECT;
        self.within(as_printed, |stage| {
            for (_, ability) in printed.abilities.iter().enumerate().filter(|(index, _)| *index != tried) {
                if let AbilityKind::Frame(Frame::Pilot { units, .. }) = &ability.kind
                    && stage[card].is_printed
                    && stage[unit].subtypes.is_empty()
                {
                    stage.fit(unit, units, true);
                }
                walk::each(ability, |rule: &Rule| match rule {
                    Rule::Forbid(Deed::Board { units, .. }) if stage[card].is_printed => stage.fit(unit, units, false),
                    Rule::Forbid(Deed::Board { cards, .. }) => stage.fit(card, cards, false),
                    _ => {}
                });
            }
        });
    }

    /// Makes `card` another version of `unit`, which becomes unique.
    pub fn make_version(&mut self, card: CardId, unit: CardId) {
        if [card, unit].into_iter().any(|id| self[id].is_printed && self[id].version.is_none()) {
            return;
        }
        if self[card].is_printed && !self[unit].is_printed {
            return self.make_version(unit, card);
        }
        self.arena_of(unit);
        self.side_of(unit);
        let original = &mut self[unit];
        original.title.get_or_insert_with(|| format!("Stand-in Hero {}", unit.0));
        original.version.get_or_insert_with(|| "A".into());
        let original = original.clone();
        let other = &mut self[card];
        if !other.is_printed {
            let letter = ('B'..='Z')
                .cycle()
                .skip(card.index())
                .map(String::from)
                .find(|it| Some(it) != original.version.as_ref());
            (other.title, other.version, other.types) = (original.title, letter, original.types);
            (other.arenas, other.side) = (original.arenas, original.side);
        }
    }
}
