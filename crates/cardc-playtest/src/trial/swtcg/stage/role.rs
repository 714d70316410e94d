//! Who is who on the stage, and what they are to do.

use cardc_ir::swtcg::{CardType, Player, Role, Side};
use cardc_swtcg::{CardId, Position};

use super::prop::Trick;
use super::{Bound, Errand, Opening, Stage};
use crate::trial::stage::{Selectors, Stagehand};

impl Stage<'_> {
    pub fn holder_of(&mut self, role: &Role) -> CardId {
        match role {
            Role::Attacker => {
                let card = self.attacker.unwrap_or_else(|| self.fighter());
                self.fight(Some(card), None);
                card
            }
            Role::Defender => {
                let card = self.defender.unwrap_or_else(|| self.fighter());
                self.fight(None, Some(card));
                card
            }
            Role::Equipped | Role::Piloted => {
                let (this, grantor) = (self.scope.this, self.scope.grantor);
                let is_host = self[grantor].position.and_then(Position::host) == Some(this);
                if is_host { this } else { self.host_of(this) }
            }
            Role::Answered => {
                let card = self.answered.unwrap_or_else(|| self.add());
                *self.answered.insert(card)
            }
            Role::Arriving => self.arrival(),
        }
    }

    /// The unit that is to come into an arena.
    pub fn arrival(&mut self) -> CardId {
        let card = self.arriving.unwrap_or_else(|| self.add());
        *self.arriving.insert(card)
    }

    /// `None` if either player will do.
    pub fn side_meant(&mut self, player: &Player) -> Option<Side> {
        match player {
            Player::You => Some(self.scope.you),
            Player::Opponent => Some(self.scope.you.opponent()),
            Player::Seat(side) => Some(*side),
            Player::Anyone | Player::Triggering => None,
            Player::Slot(slot) => match self.scope.slots.get(slot) {
                Some(Bound::Player(side)) => Some(*side),
                _ => None,
            },
            Player::ControllerOf(reference) | Player::OwnerOf(reference) => {
                let card = self.meant(reference);
                self[card].side
            }
        }
    }

    pub fn some_player(&mut self, player: &Player) -> Side {
        self.player(player).unwrap_or_else(|| self.any_side())
    }

    pub fn any_side(&mut self) -> Side {
        Side::BOTH[self.random.below(2)]
    }

    pub fn settle_side(&mut self, card: CardId) -> Side {
        let side = self[card].side.unwrap_or_else(|| self.any_side());
        *self[card].side.insert(side)
    }

    /// There is to be an attack, by and on these if they are given.
    pub fn fight(&mut self, attacker: Option<CardId>, defender: Option<CardId>) {
        self.needs_attack = true;
        self.attacker = self.attacker.or(attacker.filter(|card| Some(*card) != self.defender));
        self.defender = self.defender.or(defender.filter(|card| Some(*card) != self.attacker));
    }

    /// A unit for a part in the attack that no wish has filled: one that is on the stage already, or a new one.
    pub fn fighter(&mut self) -> CardId {
        let rival = self.attacker.or(self.defender);
        let is_friend =
            |card: CardId| self[card].side.is_some() && rival.is_some_and(|it| self[it].side == self[card].side);
        let is_free = |card: &CardId| self[*card].may_fight() && rival != Some(*card) && !is_friend(*card);
        let free: Vec<CardId> = self.ids().filter(is_free).collect();
        self.one_of(&free).copied().filter(|_| self.coin()).unwrap_or_else(|| self.add())
    }

    /// `target` is to be damaged, by an attack where one can do it.
    pub fn hurt(&mut self, source: Option<CardId>, target: CardId) {
        let can_attack =
            source.is_none_or(|source| self[source].may_fight() && self.attacker.is_none_or(|it| it == source));
        let can_defend = self[target].may_fight() && self.defender.is_none_or(|it| it == target);
        let has_no_choice = source.is_some_and(|source| self[source].is_printed);
        if has_no_choice || can_attack && can_defend && self.attacker != Some(target) && !self.sometimes(4) {
            return self.fight(source, Some(target));
        }
        let enemy = self.side_of(target).opponent();
        let source = source.unwrap_or_else(|| self.add_battle_card(enemy));
        self.perform(source, Trick::Damage, Some(target));
    }

    pub fn add_battle_card(&mut self, side: Side) -> CardId {
        let card = self.add();
        self[card].wish_type(CardType::Battle);
        self[card].wish_side(Some(side));
        card
    }

    /// A Battle card of that player is to do the trick.
    pub fn arrange(&mut self, side: Side, trick: Trick, target: Option<CardId>) {
        let card = self.add_battle_card(side);
        self.perform(card, trick, target);
    }

    /// That player is to disrupt something. Returns the card that does it.
    pub fn disrupt(&mut self, side: Side) -> CardId {
        let target = self.add_battle_card(side.opponent());
        self.play(target);
        self.answer(target)
    }

    /// The other player is to disrupt the card or its ability. Returns the card that does it.
    pub fn answer(&mut self, target: CardId) -> CardId {
        let side = self.side_of(target).opponent();
        let card = self.add_battle_card(side);
        self[card].trick = Some(Trick::Disrupt);
        self.plan.errands.push(Errand::Disrupt { card, target });
        card
    }

    /// A new stand-in is to have the ability.
    pub fn add_bearer(&mut self, ability: (String, cardc_ir::swtcg::Ability)) {
        let bearer = self.add();
        self.give(bearer, Some(ability));
    }

    pub fn perform(&mut self, card: CardId, trick: Trick, target: Option<CardId>) {
        self[card].trick.get_or_insert(trick);
        self.plan.aims.extend(target.map(|target| (card, target)));
        if self[card].is(CardType::Battle) || self[card].is(CardType::Mission) {
            self.play(card);
        } else {
            self.plan.errands.push(Errand::Use(card));
        }
    }

    /// The card is to be played, deployed or completed.
    pub fn play(&mut self, card: CardId) {
        self[card].wish_position(Position::Hand);
        if !self[card].is(CardType::Battle) {
            self.reach(Opening::Build);
        }
        self.plan.errands.push(Errand::Play(card));
    }

    /// Gives a stand-in an ability, unless it has it.
    pub fn give(&mut self, card: CardId, ability: Option<(String, cardc_ir::swtcg::Ability)>) {
        let actor = &mut self[card];
        actor.abilities.extend(ability.filter(|ability| !actor.is_printed && !actor.abilities.contains(ability)));
    }
}
