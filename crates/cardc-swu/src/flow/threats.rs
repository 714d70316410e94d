//! Damage and departures that are about to happen, and the replacement effects that answer them (7.7.5).

use cardc_interp::{CardId, Going, Key, Object, Seat};
use cardc_ir::swu::{Action, DamageKind, DeckPosition};
use serde::{Deserialize, Serialize};

use super::Task;
use super::triggers::{Parties, Waiting};
use crate::state::What;
use crate::{Game, Logged, Move, Position, Question};

/// Things that are about to happen at the same time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Batch {
    pub threats: Vec<Threat>,
    /// How many of them no more effects will answer.
    settled: usize,
    /// It is the action of the latest run, which counts it and follows its cards.
    pub is_action: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Threat {
    stamp: u32,
    pub target: Object,
    pub peril: Peril,
    /// The damage, or else 1. It is 0 once the threat is prevented or replaced.
    pub amount: u32,
    /// Who is responsible (1.18).
    pub player: Option<Seat>,
    /// The abilities that have answered it.
    answered: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Peril {
    Damage(Blow),
    Defeat,
    /// By that unit.
    Capture(Object),
    Discard,
    ToHand,
    /// With `is_random`, the cards of the batch end up in a random order.
    ToDeck {
        position: DeckPosition,
        is_random: bool,
    },
    ToResources(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Blow {
    pub source: Option<Object>,
    pub kind: DamageKind,
    pub is_unpreventable: bool,
    /// It is the attacker's combat damage to the defender, and so can have an excess.
    pub is_on_defender: bool,
}

impl Threat {
    pub fn new(target: Object, peril: Peril, amount: u32, player: Option<Seat>) -> Self {
        Self { stamp: 0, target, peril, amount, player, answered: Vec::new() }
    }
}

impl Game {
    /// They are all damage, or none is. They happen before the tasks that have been set so far.
    pub(super) fn threaten(&mut self, mut threats: Vec<Threat>, is_action: bool) {
        threats.retain(|threat| threat.amount > 0);
        if !threats.is_empty() {
            self.flow.batches.push(Batch { threats, settled: 0, is_action });
            self.next([Task::Threaten]);
        }
    }

    pub(super) fn answer_threats(&mut self) -> Going {
        while let Some(batch) = self.flow.batches.last_mut().filter(|batch| batch.settled < batch.threats.len()) {
            let index = batch.settled;
            if batch.threats[index].stamp == 0 {
                self.flow.stamp = self.flow.stamp.saturating_add(1);
                batch.threats[index].stamp = self.flow.stamp;
            }
            let threat = batch.threats[index].clone();
            if let Some(card) = self.table.current(threat.target).filter(|_| threat.amount > 0) {
                let answers = self.answers_to(&threat);
                if !answers.is_empty() {
                    return self.replace(card, index, answers);
                }
                self.settle(card, index, &threat);
            }
            self.flow.batches.last_mut().into_iter().for_each(|batch| batch.settled += 1);
        }
        match self.flow.batches.pop() {
            Some(batch) if matches!(batch.threats[0].peril, Peril::Damage(_)) => self.deal_damage(batch),
            Some(batch) => self.carry_off(batch),
            None => {}
        }
        Ok(())
    }

    fn answers_to(&mut self, threat: &Threat) -> Vec<Waiting> {
        let parties = Parties::of(threat.player, threat.target);
        let (what, parties, is_unpreventable) = match threat.peril {
            Peril::Damage(blow) => (
                What::WouldBeDamaged(blow.kind),
                parties.with(blow.source).amount(threat.amount),
                blow.is_unpreventable,
            ),
            Peril::Defeat => (What::WouldBeDefeated, parties, false),
            Peril::Capture(_) => (What::WouldBeCaptured, parties, false),
            Peril::Discard | Peril::ToHand | Peril::ToDeck { .. } | Peril::ToResources(_) => return Vec::new(),
        };
        let mut answers = self.replacements(what, parties, threat.stamp);
        let code = &self.library.code;
        let prevents =
            |it: &Waiting| code.any_action(code[it.trigger].effect, |action| matches!(action, Action::Prevent(_)));
        answers.retain(|it| !(threat.answered.contains(&it.scope.key) || is_unpreventable && prevents(it)));
        answers
    }

    /// The controller of the card picks the effect that comes first (7.7.5.E).
    fn replace(&mut self, card: CardId, index: usize, mut answers: Vec<Waiting>) -> Going {
        let likeness = |it: &Waiting| {
            let piece = &self.table[self.table.card_of(it.scope.this)];
            (it.trigger, piece.position, piece.controller, self.library.face(piece.card).token)
        };
        let are_alike = likeness(&answers[0]).3 && answers.iter().all(|it| likeness(it) == likeness(&answers[0]));
        let mut chosen = 0;
        if answers.len() > 1 && (self.flow.pausing || !are_alike) {
            let options: Vec<Move> = answers.iter().map(|it| self.last_board().move_to_resolve(it)).collect();
            let doer = std::mem::take(&mut self.flow.doer);
            chosen = self.question(self.table[card].controller, Question::Replacement(card), options, Some(0))?.index;
            self.flow.doer = doer;
        }
        let answer = answers.swap_remove(chosen);
        self.flow.batches.last_mut().into_iter().for_each(|batch| batch.threats[index].answered.push(answer.scope.key));
        self.use_up_delayed(&answer);
        self.next([Task::Threaten]);
        self.resolve_trigger(answer);
        Ok(())
    }

    /// Nothing more answers the threat. What follows from it joins the batch.
    fn settle(&mut self, card: CardId, index: usize, threat: &Threat) {
        if let Peril::Damage(blow) = threat.peril {
            return self.settle_damage(card, index, threat, blow);
        }
        let Some(batch) = self.flow.batches.last_mut() else { return };
        // The upgrades on a unit that leaves play are defeated with it (3.6.11).
        for upgrade in self.table.upgrades(card).map(|id| self.table[id].object) {
            if !batch.threats.iter().any(|other| other.target == upgrade) {
                batch.threats.push(Threat::new(upgrade, Peril::Defeat, 1, threat.player));
            }
        }
    }

    /// The threat that the replacement effect with this mark answers.
    pub(super) fn threat_mut(&mut self, stamp: u32) -> Option<&mut Threat> {
        self.flow
            .batches
            .iter_mut()
            .flat_map(|batch| &mut batch.threats)
            .find(|threat| stamp != 0 && threat.stamp == stamp)
    }

    pub(super) fn cancel_threat(&mut self, stamp: u32) {
        if let Some(threat) = self.threat_mut(stamp).filter(|threat| threat.amount > 0) {
            threat.amount = 0;
            let target = threat.target;
            self.record(Logged::Replaced(self.table.card_of(target)));
        }
    }

    /// The threat that the card leaves its place. A leader in play is defeated instead (3.4.6).
    pub(super) fn doom(&mut self, id: CardId, peril: Peril) -> Threat {
        let board = self.board();
        let is_afield = matches!(board.table[id].position, Position::Arena(_) | Position::Attached(_));
        let peril = if is_afield && board.is_leader(board.now(id)) { Peril::Defeat } else { peril };
        Threat::new(self.object(id), peril, 1, self.flow.doer.player)
    }
}
