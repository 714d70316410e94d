//! Who is who on the stage, and what they are to do.

use cardc_ir::swtcg::{AbilityKind, Arena, ArenaRef, CardType, Deed, Frame, Player, Role, Rule, Side};
use cardc_ir::walk;
use cardc_swtcg::{CardId, Position};

use super::prop::{self, Trick};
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

    pub fn arena(&mut self, arena: &ArenaRef) -> Arena {
        match arena {
            ArenaRef::Named(arena) => *arena,
            ArenaRef::Slot(slot) => match self.scope.slots.get(slot) {
                Some(Bound::Arena(arena)) => *arena,
                _ => self.main_arena(),
            },
            ArenaRef::Of(reference) => {
                let card = self.meant(reference);
                self.arena_of(card)
            }
            ArenaRef::Battle => self.main_arena(),
        }
    }

    pub fn main_arena(&mut self) -> Arena {
        let arena = self.arena.unwrap_or_else(|| Arena::ALL[self.random.below(3)]);
        *self.arena.insert(arena)
    }

    /// The arena that the card is in, or would come into. This settles the type of a stand-in that has none.
    pub fn arena_of(&mut self, card: CardId) -> Arena {
        let carrier = self[card].position.and_then(Position::host).unwrap_or(card);
        if let Some(Position::Arena(arena)) = self[carrier].position {
            return arena;
        }
        let open = self.open_arenas(carrier);
        let main = self.arena.filter(|arena| open.contains(arena));
        let usual = if self[carrier].types.is_empty() { self.usual_arena(carrier) } else { None };
        let liked = if self.sometimes(3) { main } else { usual.filter(|arena| open.contains(arena)).or(main) };
        let arena = liked.or_else(|| self.one_of(&open).copied()).unwrap_or_else(|| self.main_arena());
        self.arena.get_or_insert(arena);
        self.belong(carrier, arena);
        arena
    }

    /// Makes the card one that can be in the arena, wherever it is now.
    pub fn belong(&mut self, card: CardId, arena: Arena) {
        let actor = &mut self[card];
        actor.wish_type(arena.unit_type());
        if !actor.may_be_unit() && actor.arenas.is_empty() && !actor.is_printed {
            actor.arenas.push(arena);
        }
    }

    /// Puts the card in the arena, if it can be there and is not elsewhere.
    pub fn stand(&mut self, card: CardId, arena: Arena) {
        if self[card].works_in_build_zone() {
            return;
        }
        if self[card].is(CardType::Equipment) {
            let host = self.host_of(card);
            self[host].wish_type(arena.unit_type());
        } else if self.open_arenas(card).contains(&arena) {
            self.belong(card, arena);
            self[card].wish_position(Position::Arena(arena));
        }
    }

    pub fn open_arenas(&self, card: CardId) -> Vec<Arena> {
        let actor = &self[card];
        let is_open = |arena: &Arena| match actor.may_be_unit() {
            true => actor.may_be(arena.unit_type()),
            false => actor.arenas.is_empty() || actor.arenas.contains(arena),
        };
        Arena::ALL.into_iter().filter(is_open).collect()
    }

    /// Where the pool's own cards of that title or those subtypes fight.
    fn usual_arena(&mut self, card: CardId) -> Option<Arena> {
        let actor = &self[card];
        let is_alike = |face: &&cardc_ir::swtcg::Face| match &actor.title {
            Some(title) => face.title == *title,
            None => !actor.subtypes.is_empty() && actor.subtypes.iter().all(|word| face.subtypes.contains(word)),
        };
        let alike = self.pool.cards.iter().map(|card| &card.face).filter(is_alike);
        let arenas: Vec<Arena> = alike.flat_map(|face| face.unit_arenas()).collect();
        self.one_of(&arenas).copied()
    }

    /// A new stand-in in the arena.
    pub fn add_unit(&mut self, side: Side, arena: Arena) -> CardId {
        let unit = self.add();
        self[unit].wish_side(Some(side));
        self.stand(unit, arena);
        unit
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

    /// The card is to be deployed beneath the unit.
    pub fn stack(&mut self, card: CardId, unit: CardId) {
        let side = self[card].side.or(self[unit].side).unwrap_or(self.scope.you);
        [card, unit].into_iter().for_each(|id| self[id].wish_side(Some(side)));
        self[card].position = Some(Position::Hand);
        self.reach(Opening::Build);
        self.plan.errands.push(Errand::Stack { card, unit });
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

    /// Gives a stand-in an ability, unless it has it.
    pub fn give(&mut self, card: CardId, ability: Option<(String, cardc_ir::swtcg::Ability)>) {
        let actor = &mut self[card];
        actor.abilities.extend(ability.filter(|ability| !actor.is_printed && !actor.abilities.contains(ability)));
    }
}
