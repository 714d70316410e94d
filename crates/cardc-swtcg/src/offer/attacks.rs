//! Whose turn it is to attack, and what the unit can do with it.

use cardc_interp::{Context, Key, Mode};
use cardc_ir::swtcg::{Arena, Rule, Selector, Side, Stat};
use smallvec::SmallVec;

use super::Opening;
use crate::board::Topics;
use crate::board::{Act, Board, names_controller};
use crate::state::{Happened, Happenings};
use crate::{CardId, Move};

pub(crate) type Units = SmallVec<[CardId; 8]>;

impl Board<'_> {
    /// The fastest untapped units, of the player who wins their tie.
    pub fn next_to_attack(self, arena: Arena) -> Units {
        let rank = |id: CardId| {
            let wins_ties = self.any_rule(
                Topics::WIN_SPEED_TIES,
                |it| matches!(it.rule, Rule::WinSpeedTies { units } if it.picks(units, id)),
            );
            let is_first = self.any_rule(
                Topics::ATTACK_FIRST,
                |it| matches!(it.rule, Rule::AttackFirst { units } if it.picks(units, id)),
            );
            (is_first, self.now(id).stat(Stat::Speed).unwrap_or(0), wins_ties, self.side(id) == Side::Dark)
        };
        let (mut best, mut units) = (None, Units::new());
        for id in self.units_in(arena).filter(|id| !self.table[*id].status.tapped) {
            let rank = Some(rank(id));
            if rank > best {
                best = rank;
                units.clear();
            }
            units.extend((rank == best).then_some(id));
        }
        units
    }

    /// Whether the unit's turn to attack has yet to set off a trigger.
    fn turn_triggers(self, unit: CardId) -> bool {
        let occurrence = Happened::WouldAttack(self.object(unit)).stamped(0).by(self.side(unit));
        let mut delayed = self.notes.delayed.iter();
        !self.notes.uses.contains(&(Key::default(), self.turn_of(unit)))
            && (self
                .triggers(Happenings::WOULD_ATTACK)
                .any(|(trigger, scope)| self.hears(trigger, scope, &occurrence).is_some())
                || delayed.any(|(_, it)| self.hears(it.trigger, &it.scope, &occurrence).is_some()))
    }

    /// The moves, and the units among `units` that are free to play abilities in place of an attack.
    pub fn turn_moves(self, units: &[CardId]) -> (Vec<Move>, Opening) {
        let (mut moves, mut free) = (Vec::with_capacity(8), Vec::new());
        for &attacker in units {
            if self.turn_triggers(attacker) {
                moves.push(Move::TakeTurn(attacker));
                continue;
            }
            let (reaches_far, side, position) =
                (self.has_rule(Topics::MAY_ATTACK), self.side(attacker), self.position(attacker));
            let near =
                self.in_play().filter(|id| reaches_far || self.position(*id) == position && self.side(*id) != side);
            let open: Units = near.filter(|defender| self.may_declare(attacker, *defender, false)).collect();
            let forced = self.forced_among(attacker, &open);
            if forced.is_empty() {
                moves.push(Move::Tap(attacker));
                free.push(attacker);
            }
            let defenders = if forced.is_empty() { open } else { forced };
            moves.extend(defenders.into_iter().map(|defender| Move::Attack { attacker, defender }));
        }
        let opening = Opening::WouldAttack(free);
        if let Some(first) = units.first() {
            self.add_plays(self.side(*first), &opening, &mut moves);
        }
        (moves, opening)
    }

    fn may_declare(self, attacker: CardId, defender: CardId, on_own_side: bool) -> bool {
        let act = Act::Attack(self.object(attacker), self.object(defender));
        self.way_to_attack(attacker, defender, on_own_side).is_some()
            && self.affords_taxes(&self.taxes(act, self.side(attacker)))
    }

    fn forced_among(self, attacker: CardId, defenders: &[CardId]) -> Units {
        let is_forced = |id: &CardId| {
            self.any_rule(Topics::MUST_ATTACK, |ruling| match ruling.rule {
                Rule::MustAttack { attacker: by, defender } => {
                    ruling.picks(by, attacker) && ruling.picks(defender, *id)
                }
                _ => false,
            })
        };
        defenders.iter().copied().filter(is_forced).collect()
    }

    /// The units that an effect can have the attacker attack. Its own side's are among them only if the effect says
    /// whose units it means.
    pub fn defenders_among(self, attacker: CardId, defenders: &Selector, context: Context) -> Vec<CardId> {
        let is_open = |defender| self.may_declare(attacker, defender, names_controller(defenders));
        let open = self.select_cards(defenders, Mode::Effect, context, is_open).cards;
        let forced = self.forced_among(attacker, &open);
        if forced.is_empty() { open } else { forced.into_vec() }
    }
}
