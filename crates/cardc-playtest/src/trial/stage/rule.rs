//! An occasion on which a changed rule makes a difference.

use cardc_ir::swtcg::{Arena, CardType, Counter, DamagePattern, Deed, Place, Resource, Rule, Side};
use cardc_swtcg::{CardId, Position};

use super::prop::Trick;
use super::{Errand, Opening, Stage};

impl Stage<'_> {
    pub fn rule(&mut self, rule: &Rule) {
        match rule {
            Rule::Forbid(deed) | Rule::Waive(deed) => self.deed(deed),
            Rule::Tax { deed, cost } => {
                self.deed(deed);
                self.effect(cost);
            }
            Rule::Cost { deed, by, .. } => {
                self.deed(deed);
                self.raise(by);
            }
            Rule::MustAttack { attacker, defender } => self.attack(attacker, Some(defender)),
            Rule::MayAttack { attacker, defender, power } => {
                self.attack(attacker, Some(defender));
                power.iter().for_each(|power| self.raise(power));
                if let Some((attacker, defender)) = self.attacker.zip(self.defender).filter(|_| !self.sometimes(3)) {
                    let is_open = self[defender].types.is_empty();
                    let (lead, other) = if is_open { (attacker, defender) } else { (defender, attacker) };
                    let arena = self.arena_of(lead);
                    self[other].barred_types.push(arena.unit_type());
                }
            }
            Rule::PreventDamage(DamagePattern { from, to, .. }) => _ = self.damage(from.as_ref(), to.as_ref()),
            Rule::AddToDice { units, amount } | Rule::AttackDice { units, dice: amount } => {
                self.attack(units, None);
                self.raise(amount);
            }
            Rule::HitOnlyOn { units, .. } => {
                let unit = self.cast(units);
                self.fight(None, Some(unit));
            }
            Rule::DivideHits { attacker, .. } => {
                let (attacker, defender, other) = (self.cast(attacker), self.add(), self.add());
                self.doom(Some(attacker), defender);
                [defender, other].into_iter().for_each(|unit| self.oppose(attacker, unit));
            }
            Rule::CompleteWithForce { cards, counters } => {
                let (card, needed) = (self.cast(cards), self.number(counters).unwrap_or(3).max(1));
                self.put_counters(card, &Counter::Build, needed.unsigned_abs());
                self.plan.errands.push(Errand::Play(card));
            }
            Rule::ExtraPilots { units, pilots, .. } => {
                let (unit, first, second) = (self.cast(units), self.add(), self.cast(pilots));
                self.mount(first, unit);
                self.board(second, unit);
            }
            Rule::CarryAtMost { units, count, carried } => {
                let unit = self.cast(units);
                for _ in 0..(*count).min(4) {
                    let card = self.cast(carried);
                    self.mount(card, unit);
                }
                let card = self.add();
                self.fit(card, carried, true);
                self.board(card, unit);
            }
            Rule::MayBoard { cards, units } => {
                let (card, unit) = (self.cast(cards), self.cast(units));
                self.board_by_exception(card, unit);
            }
            Rule::MayStayTapped { units } => {
                let unit = self.cast(units);
                self.untap(unit);
            }
            Rule::Expose { cards } => _ = self.cast(cards),
            Rule::WinSpeedTies { units } => {
                let (unit, rival) = (self.cast(units), self.add());
                self.oppose(unit, rival);
                let speed = *self[unit].speed.get_or_insert(30);
                self[rival].speed.get_or_insert(speed);
            }
            Rule::BattleOrder(_) => {}
            Rule::Control { player, arena } => {
                let (side, arena) = (self.some_player(player), self.arena(arena));
                self.add_unit(side.opponent(), arena);
                self.hold_another(side, arena);
            }
            // UNSTAGED
            _ => Default::default(),
        }
    }

    /// Somebody is to try the deed.
    fn deed(&mut self, deed: &Deed) {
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
                let card = self.cast(cards);
                if let Some(arena) = arena {
                    let arena = self.arena(arena);
                    self.belong(card, arena);
                }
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
                let other = self.side_of(card).opponent();
                self.arrange(other, Trick::Disrupt, None);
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
            // UNSTAGED
            _ => Default::default(),
        }
    }

    /// As [`Self::board`], but the rules alone do not allow it.
    fn board_by_exception(&mut self, card: CardId, unit: CardId) {
        let (side, you) = (self[card].side, self.scope.you);
        self[unit].wish_side(side.or(Some(you)));
        if self[card].may_be_unit() {
            self[unit].barred_types.push(CardType::Character);
            let of_any_unit = super::prop::pilot();
            self[card].abilities.retain(|ability| *ability != of_any_unit);
            self.give(card, Some(super::prop::pilot_of("Raft")));
            self[card].wish_type(CardType::Character);
        } else if self[card].arenas.is_empty() {
            let own = self.arena_of(unit);
            self[card].arenas.extend(Arena::ALL.into_iter().find(|arena| *arena != own));
            self.give(card, super::prop::equip(self.pool));
        }
        let side = self[unit].side;
        self[card].wish_side(side);
        if self[card].is(CardType::Equipment) {
            self[card].wish_position(Position::BuildZone);
        }
        self.reach(Opening::Build);
        self.plan.errands.push(Errand::Board { card, unit });
    }

    /// With one more arena, the game hangs on this one.
    fn hold_another(&mut self, side: Side, arena: Arena) {
        let others: Vec<Arena> = Arena::ALL.into_iter().filter(|other| *other != arena).collect();
        if let Some(&other) = self.one_of(&others) {
            self.add_unit(side, other);
        }
    }
}
