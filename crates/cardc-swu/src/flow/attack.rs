//! The three steps of an attack (6.3).

use cardc_interp::{CardId, Going, Object, OpId, Seat, unsigned};
use cardc_ir::swu::{Action, DamageKind, Moment, Period, Stat};

use super::Task;
use super::threats::{Blow, Peril, Threat};
use super::triggers::Parties;
use crate::board::{Board, Staleness};
use crate::state::{Attack, Tie, What};
use crate::{Checkpoint, Game, Logged, Move, Question, opponent};

impl Game {
    /// One attack of a modified Attack With a Unit action.
    pub(super) fn attack_by(&mut self, op: OpId, attacker: Object, is_last: bool) -> Going {
        let Some((library, scope)) = self.running() else { return Ok(()) };
        let (Some(Action::Attack(attack)), board) = (library.code.action(op), self.board()) else { return Ok(()) };
        let targets = |attacker| {
            board
                .targets_by(attacker, attack, scope.context())
                .into_iter()
                .map(move |defender| Move::Attack { attacker, defender })
        };
        let options: Vec<Move> = board.table.unit(attacker).into_iter().flat_map(targets).collect();
        if options.is_empty() {
            if is_last {
                self.drop_attack_effects(Tie::Coming(scope.marks.run));
            }
        } else if let Move::Attack { attacker, defender } =
            self.question(scope.you, Question::Attack, options, None)?.chosen
        {
            self.did(1, true);
            self.begin_attack(attacker, defender, is_last);
        }
        Ok(())
    }

    /// What the running ability has made "for this attack" ends with its last one.
    pub(super) fn begin_attack(&mut self, attacker: CardId, defender: CardId, is_last: bool) {
        let (player, stamp) = (self.table[attacker].controller, self.stamp());
        self.record(Logged::Attacks { player, attacker, defender });
        if is_last {
            self.tie_to_attack(stamp);
        }
        let attack = Attack {
            stamp,
            player,
            attacker: self.object(attacker),
            target: self.object(defender),
            is_on_base: self.last_board().is_base(defender),
            using: self.flow.doer.keyword,
            is_broken: false,
            is_over: false,
            completed: 0,
            excess: 0,
        };
        let table = self.edit(Staleness::Details);
        table[attacker].exhausted = true;
        table.attacks.push(attack);
        self.by_the_rules();
        // What was waiting before the attack goes on waiting.
        let triggers = || Task::triggers(self.flow.waiting.len());
        let [declared, dealt, completed] = [triggers(), triggers(), triggers()];
        self.next([
            Task::Check,
            declared,
            Task::Combat,
            Task::Check,
            dealt,
            Task::CompleteAttack,
            Task::Check,
            Task::ConfirmCompletion,
            completed,
            Task::EndAttack,
        ]);
        self.reach_moments(&[Moment::Start(Period::Attack)]);
        self.new_moment();
        self.emit(What::Attacks, Parties::of(player, attack.attacker).with(attack.target));
        self.lap(attacker);
    }

    pub(super) fn combat(&mut self) {
        let board = self.board();
        let Some((attack, attacker)) = board.fighting() else { return };
        let base = board.table.players[opponent(attack.player)].base;
        let strike = |target, is_on_defender| board.strike(attacker, attack.player, target, is_on_defender);
        let threats = match board.table.unit(attack.target) {
            Some(defender) if board.strikes_first(attacker) => {
                let threats = vec![strike(defender, true)];
                self.next([Task::Check, Task::StrikeBack]);
                threats
            }
            Some(defender) => {
                vec![strike(defender, true), board.strike(defender, opponent(attack.player), attacker, false)]
            }
            None if attack.is_on_base || board.spills_damage(attacker) => vec![strike(base, false)],
            None => {
                let excess = unsigned(board.stat(attacker, Stat::Power));
                self.edit(Staleness::Details).attacks.last_mut().into_iter().for_each(|attack| attack.excess = excess);
                Vec::new()
            }
        };
        self.threaten(threats, false);
    }

    pub(super) fn strike_back(&mut self) {
        let board = self.board();
        let Some((attack, attacker)) = board.fighting() else { return };
        let blow = board
            .table
            .unit(attack.target)
            .map(|defender| board.strike(defender, opponent(attack.player), attacker, false));
        self.threaten(blow.into_iter().collect(), false);
    }

    pub(super) fn complete_attack(&mut self) {
        let Some(attack) = self.table.attacks.last().copied() else { return };
        self.new_moment();
        if self.table.unit(attack.attacker).is_some_and(|attacker| self.table[attacker].controller == attack.player) {
            self.emit(What::CompletesAttack, Parties::of(attack.player, attack.attacker));
        }
        let completed = self.flow.moment;
        if let Some(attack) = self.edit(Staleness::Details).attacks.last_mut() {
            (attack.is_over, attack.completed) = (true, completed);
        }
        self.reach_moments(&[Moment::End(Period::Attack)]);
        self.drop_attack_effects(Tie::Attack(attack.stamp));
    }

    /// An attacker that falls as the attack's effects end has not completed it after all (6.3.3.A).
    pub(super) fn confirm_completion(&mut self) {
        if let Some(attack) = self.table.attacks.last().filter(|attack| self.table.unit(attack.attacker).is_none()) {
            self.flow.waiting.retain(|waiting| waiting.scope.marks.event != attack.completed);
        }
    }

    pub(super) fn end_attack(&mut self) {
        self.edit(Staleness::Details).attacks.pop();
        self.pause(Checkpoint::AttackEnded);
    }
}

impl Board<'_> {
    /// The attack and its attacker, if that can still deal combat damage.
    fn fighting(&self) -> Option<(Attack, CardId)> {
        let attack = self.table.fight().filter(|attack| !attack.is_broken)?;
        Some((*attack, self.table.unit(attack.attacker)?))
    }

    fn strike(&self, source: CardId, player: Seat, target: CardId, is_on_defender: bool) -> Threat {
        let blow = Blow {
            source: Some(self.object(source)),
            kind: DamageKind::Combat,
            is_unpreventable: false,
            is_on_defender,
        };
        Threat::new(self.object(target), Peril::Damage(blow), unsigned(self.stat(source, Stat::Power)), Some(player))
    }
}
