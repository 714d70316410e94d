//! Who is who on the stage: players, arenas, attackers and the units that upgrades are on.

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::{self, AbilityKind, Arena, ArenaRef, CardType, Frame, Player, Role, Rule, Selector};
use cardc_ir::walk;
use cardc_swu::{SEATS, opponent};

use super::actor::Place;
use super::{Bound, Fight, Stage, Task};
use crate::trial::SUBJECT;
use crate::trial::stage::{Selectors, Stagehand};
use crate::trial::twin::parts;

impl Stage<'_> {
    /// `None` if either player will do.
    pub fn seat_meant(&mut self, player: &Player) -> Option<Seat> {
        match player {
            Player::You => Some(self.scope.you),
            Player::Opponent => Some(self.enemy()),
            Player::Anyone | Player::Triggering => None,
            Player::Slot(slot) => match self.scope.slots.get(slot) {
                Some(Bound::Player(seat)) => Some(*seat),
                _ => None,
            },
            Player::Seat(seat) => {
                let attacker = self.holder_of(Role::Attacker);
                let side = self.side_of(attacker);
                Some(if *seat == swu::Seat::Attacking { side } else { opponent(side) })
            }
            Player::ControllerOf(reference) | Player::OwnerOf(reference) => {
                let card = self.meant(reference);
                Some(self.side_of(card))
            }
        }
    }

    pub fn any_seat(&mut self) -> Seat {
        SEATS[self.random.below(SEATS.len())]
    }

    pub fn settle_side(&mut self, card: CardId) -> Seat {
        let foe = self.fights.iter().find_map(|fight| match (fight.attacker?, fight.defender?) {
            (own, other) | (other, own) if own == card => self[other].side.map(opponent),
            _ => None,
        });
        let with_host = self[card].host.and_then(|host| self[host].side);
        let with_host =
            with_host.map(|side| if self[card].place == Some(Place::Captured) { opponent(side) } else { side });
        let side = match self[card].side.or(foe) {
            Some(side) => side,
            None if self.sometimes(3) => self.any_seat(),
            None => with_host.or(self[card].lean).unwrap_or(self.scope.you),
        };
        *self[card].side.insert(side)
    }

    /// As [`Selectors::cast_all`], where the cards are best that player's.
    pub fn cast_for(&mut self, seat: Seat, selector: &Selector) -> Vec<CardId> {
        let outer = self.lean.replace(seat);
        let cards = self.cast_all(selector);
        self.lean = outer;
        cards.iter().for_each(|&card| _ = self[card].lean.get_or_insert(seat));
        cards
    }

    pub fn arena_meant(&mut self, arena: &ArenaRef) -> Arena {
        match arena {
            ArenaRef::Named(arena) => *arena,
            ArenaRef::Slot(slot) => match self.scope.slots.get(slot) {
                Some(Bound::Arena(arena)) => *arena,
                _ => self.arena,
            },
            ArenaRef::Of(reference) => {
                let card = self.meant(reference);
                self.arena_of(card)
            }
        }
    }

    pub fn arena_of(&mut self, card: CardId) -> Arena {
        let (unit, usual) = (self.unit_of(card), self.arena);
        *self[unit].arena.get_or_insert(usual)
    }

    pub fn stand(&mut self, card: CardId, arena: Arena) {
        let unit = self.unit_of(card);
        self[unit].arena.get_or_insert(arena);
    }

    fn unit_of(&mut self, card: CardId) -> CardId {
        if self[card].settled_place() == Place::Attached { self.host_of(card) } else { card }
    }

    pub fn holder_of(&mut self, role: Role) -> CardId {
        let fight = self.fight.map(|index| self.fights[index]).unwrap_or_default();
        let known = match role {
            Role::Attacker => fight.attacker,
            Role::Defender => fight.defender,
            Role::Attached => return self.host_of(self.upgrade_in_scope()),
        };
        known.unwrap_or_else(|| {
            let card = self.add_unit();
            self.give_role(card, &role);
            card
        })
    }

    /// Fills in the attack at hand, or begins another if that has other cards. Returns its index.
    pub fn fight(&mut self, attacker: Option<CardId>, defender: Option<CardId>) -> usize {
        let agrees = |known: Option<CardId>, new: Option<CardId>| known.is_none() || new.is_none() || known == new;
        let fits = |fight: Fight| {
            let is_turned =
                attacker.is_some() && attacker == fight.defender || defender.is_some() && defender == fight.attacker;
            agrees(fight.attacker, attacker) && agrees(fight.defender, defender) && !is_turned
        };
        let index = self.fight.filter(|&index| fits(self.fights[index])).unwrap_or_else(|| {
            self.fights.push(Fight::default());
            self.schedule(Task::Fight(self.fights.len() - 1));
            self.fights.len() - 1
        });
        let fight = &mut self.fights[index];
        (fight.attacker, fight.defender) = (fight.attacker.or(attacker), fight.defender.or(defender));
        attacker.into_iter().chain(defender).for_each(|card| self.make_unit(card));
        *self.fight.insert(index)
    }

    pub fn add_unit(&mut self) -> CardId {
        let card = self.add();
        self.make_unit(card);
        card
    }

    pub fn make_unit(&mut self, card: CardId) {
        self[card].wish_type(CardType::Unit);
        self[card].wish_place(Place::Arena);
    }

    pub fn add_upgrade(&mut self, unit: CardId, power: i32, hp: i32) -> CardId {
        let upgrade = self.add();
        self.attach(upgrade, unit);
        self[upgrade].power.get_or_insert(power);
        self[upgrade].hp.get_or_insert(hp);
        upgrade
    }

    /// The card that "attached unit" is said of.
    pub fn upgrade_in_scope(&self) -> CardId {
        let (this, grantor) = (self.scope.this, self.scope.grantor);
        if self[grantor].host == Some(this) { grantor } else { this }
    }

    pub fn host_of(&mut self, upgrade: CardId) -> CardId {
        self[upgrade].host.unwrap_or_else(|| {
            let unit = self.add();
            self.attach(upgrade, unit);
            unit
        })
    }

    /// The card is on the unit, or is to be played on it.
    pub fn attach(&mut self, upgrade: CardId, unit: CardId) {
        if self[upgrade].host.is_some() || upgrade == unit {
            return;
        }
        self[upgrade].host = Some(unit);
        self[upgrade].wish_type(CardType::Upgrade);
        self[upgrade].wish_place(Place::Attached);
        self.make_unit(unit);
        self[unit].lean = self[unit].lean.or(self[upgrade].side);
        self.suit(unit, upgrade);
    }

    /// The unit is to be one that the upgrade can be played on.
    pub fn suit(&mut self, unit: CardId, upgrade: CardId) {
        if upgrade != SUBJECT {
            return;
        }
        let mut tests = Vec::new();
        for ability in self.card.abilities.iter().flat_map(|ability| parts(ability, self.pool)) {
            if let AbilityKind::Frame(Frame::AttachTo(units)) = &ability.kind {
                tests.push(units.clone());
            }
            walk::each(ability, |rule: &Rule| {
                if let Rule::MayPlay { onto: Some(units), cards, .. } = rule
                    && *cards == Selector::THIS
                {
                    tests.push(units.clone());
                }
            });
        }
        let enter = |scope: &mut super::Scope| (scope.this, scope.you) = (SUBJECT, super::HOME);
        self.within(enter, |stage| tests.iter().for_each(|test| stage.fit(unit, test, true)));
    }
}
