//! What a unit can attack (6.3.1).

use cardc_interp::{CardId, Context, Evaluate, Seat};
use cardc_ir::swu::{Arena, Attack, Deed, Rule, Selector};
use smallvec::SmallVec;

use crate::board::Board;
use crate::library::Topics;
use crate::{Move, opponent};

/// A unit that might be attacked.
#[derive(Clone, Copy)]
struct Foe {
    card: CardId,
    arena: Arena,
    is_guard: bool,
}

type Foes = SmallVec<[Foe; 16]>;
type Targets = SmallVec<[CardId; 16]>;

impl Board<'_> {
    pub(super) fn offer_attacks(&self, player: Seat, moves: &mut Vec<Move>) {
        let mut foes = None;
        for attacker in
            self.table.units().filter(|id| self.table[*id].controller == player && !self.table[*id].exhausted)
        {
            let foes = foes.get_or_insert_with(|| self.foes(player));
            moves.extend(self.targets(attacker, foes).into_iter().map(|defender| Move::Attack { attacker, defender }));
        }
    }

    pub fn can_attack_by(&self, attacker: CardId, attack: &Attack, context: Context) -> bool {
        !self.targets_by(attacker, attack, context).is_empty()
    }

    /// What the unit can attack in the attack that an ability gives.
    pub fn targets_by(&self, attacker: CardId, attack: &Attack, context: Context) -> Targets {
        let piece = &self.table[attacker];
        if piece.controller != context.scope.you || piece.exhausted && !attack.even_if_exhausted {
            return Targets::new();
        }
        let mut targets = self.targets(attacker, &self.foes(piece.controller));
        targets.retain(|id| attack.target.as_ref().is_none_or(|test| self.test(test, self.object(*id), context)));
        targets
    }

    fn foes(&self, player: Seat) -> Foes {
        let is_guard =
            |id| self.is_ruled(id, Topics::GUARD, |it| if let Rule::Guard(units) = it { Some(units) } else { None });
        let enemies = self.table.in_play.iter().copied().filter(|id| self.table[*id].controller != player);
        enemies
            .filter_map(|card| Some(Foe { card, arena: self.table[card].position.arena()?, is_guard: is_guard(card) }))
            .collect()
    }

    fn targets(&self, attacker: CardId, foes: &Foes) -> Targets {
        let (piece, mut targets) = (&self.table[attacker], Targets::new());
        let Some(arena) = piece.position.arena() else { return targets };
        let is_allowed = |foe: &&Foe| self.may_attack(attacker, foe.card, foe.is_guard);
        targets.extend(
            foes.iter().filter(|foe| foe.is_guard && foe.arena == arena).filter(is_allowed).map(|foe| foe.card),
        );
        let ignores_guards = || {
            self.is_ruled(attacker, Topics::IGNORE_GUARDS, |it| {
                if let Rule::IgnoreGuards(units) = it { Some(units) } else { None }
            })
        };
        if !targets.is_empty() && !ignores_guards() {
            return targets;
        }
        targets.clear();
        let reaches = self.is_ruled(attacker, Topics::REACH, |rule| match rule {
            Rule::Reach { attackers, arena: other } if *other != arena => Some(attackers),
            _ => None,
        });
        targets.extend(foes.iter().filter(|foe| reaches || foe.arena == arena).filter(is_allowed).map(|foe| foe.card));
        let base = self.table.players[opponent(piece.controller)].base;
        targets.extend(self.may_attack(attacker, base, false).then_some(base));
        targets
    }

    /// Whether no rule forbids it. "Can't be attacked" does not cover a guard (7.5.11.D).
    fn may_attack(&self, attacker: CardId, target: CardId, is_guard: bool) -> bool {
        !self.rulings(Topics::NO_ATTACK).any(|it| {
            let Rule::Forbid(Deed::Attack { attacker: attackers, target: targets }) = it.rule else { return false };
            let covers = |test: &Option<Selector>, id| {
                test.as_ref().is_none_or(|test| self.test(test, self.object(id), it.context))
            };
            !(is_guard && attackers.is_none() && targets.is_some())
                && covers(attackers, attacker)
                && covers(targets, target)
        })
    }
}
