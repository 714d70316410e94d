//! Somebody who tries what a rule forbids, taxes or makes cheaper.

use cardc_ir::swtcg::{Arena, ArenaRef, CardType, Deed, Place, Resource, Selector};
use cardc_swtcg::{CardId, Position};

use super::prop::Trick;
use super::{Errand, Opening, Stage};
use crate::trial::stage::{Selectors, Stagehand};

impl Stage<'_> {
    /// Somebody is to try the deed.
    pub fn deed(&mut self, deed: &Deed) {
        match deed {
            Deed::Attack { attacker, defender } => self.attack(attacker, Some(defender)),
            Deed::Retreat { units } => {
                let unit = self.cast(units);
                self.retreat(unit);
            }
            Deed::Untap { units } => {
                let unit = self.cast(units);
                self.untap(unit);
            }
            Deed::Play { player, cards } => {
                let card = self.cast_for(player, cards);
                self.play_from_hand(card);
            }
            Deed::Activate { player, units } => {
                let unit = self.cast_for(player, units);
                self.activate(unit);
            }
            Deed::Use { player, cards, keyword } => {
                let card = self.cast_for(player, cards);
                self.use_keyword(card, keyword);
            }
            Deed::Enter { cards, from, arena } => {
                let card = self.entrant(cards, arena.as_ref());
                if *from != Some(Place::BuildZone) && self.coin() {
                    return self.play_from_hand(card);
                }
                self[card].wish_position(Position::BuildZone);
                self.reach(Opening::Build);
                self.plan.errands.push(Errand::Enter(card));
            }
            Deed::Board { cards, units } => {
                let (card, unit) = (self.cast(cards), self.cast(units));
                self.board(card, unit);
            }
            Deed::Prevent { damage, keyword } => {
                let target = self.damage(damage.from.as_ref(), damage.to.as_ref());
                if let Some(source) = self.attacker {
                    self.oppose(source, target);
                }
                let side = self.side_of(target);
                match keyword {
                    Some(keyword) => self.use_keyword(target, keyword),
                    None => self.arrange(side, Trick::Prevent, Some(target)),
                }
            }
            Deed::Disrupt { cards } => {
                let card = self.cast(cards);
                self[card].wish_type(CardType::Battle);
                if self[card].may_be_unit() {
                    self.activate(card)
                } else {
                    self.play(card)
                }
                self.answer(card);
            }
            Deed::Spend { player, resource } => {
                let (card, side) = (self.add(), self.player(player));
                self[card].wish_side(side);
                if *resource == Resource::Force {
                    self[card].wish_type(CardType::Battle);
                }
                self.play(card);
            }
            Deed::Gain { player, resource } => {
                let side = self.some_player(player);
                self.arrange(side, Trick::Gain(*resource), None);
                if *resource == Resource::BuildPoints {
                    self.reach(Opening::Build);
                }
            }
            Deed::Restack { units } => {
                let (unit, version) = (self.cast(units), self.add());
                self.make_version(version, unit);
                self.play(version);
            }
            Deed::HoldArena { units } => {
                let unit = self.cast(units);
                let (side, arena) = (self.side_of(unit), self.arena_of(unit));
                self.hold_another(side, arena);
            }
            Deed::LoseGame { player } => {
                let winner = self.some_player(player).opponent();
                Arena::ALL.into_iter().for_each(|arena| _ = self.add_unit(winner, arena));
            }
            Deed::DisruptAttack { attacker } => {
                self.attack(attacker, None);
                if let Some(attacker) = self.attacker {
                    let other = self.side_of(attacker).opponent();
                    self.arrange(other, Trick::DisruptAttack, None);
                }
            }
            Deed::Redirect { attacker } => {
                self.attack(attacker, None);
                if let Some(attacker) = self.attacker {
                    let (decoy, defender) = (self.add(), self.defender.unwrap_or_else(|| self.add()));
                    self.fight(None, Some(defender));
                    self.oppose(attacker, decoy);
                    let other = self.side_of(attacker).opponent();
                    self.arrange(other, Trick::Redirect, Some(decoy));
                }
            }
            Deed::Using { deed, keyword } => {
                if let Deed::Enter { cards, arena, .. } = &**deed {
                    let card = self.entrant(cards, arena.as_ref());
                    return self.use_keyword(card, keyword);
                }
                self.deed(deed);
                self.attacker.into_iter().for_each(|attacker| self.use_keyword(attacker, keyword));
            }
            Deed::Tap { player, cards } => {
                let (side, card) = (self.some_player(player), self.cast(cards));
                self.arrange(side, Trick::Tap, Some(card));
            }
            Deed::Look { player, cards } => self.look(player, cards),
            Deed::Counters { player, counter, added, on } => self.count(player, counter, *added, on),
        }
    }

    /// Such a card, which can be in that arena.
    fn entrant(&mut self, cards: &Selector, arena: Option<&ArenaRef>) -> CardId {
        let card = self.cast(cards);
        if let Some(arena) = arena {
            let arena = self.arena(arena);
            self.belong(card, arena);
        }
        card
    }
}
