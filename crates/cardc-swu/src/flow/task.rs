//! The steps into which a game is cut.

use cardc_interp::{Going, Object, OpId, Seat};
use serde::{Deserialize, Serialize};

use super::playing::Paid;
use super::queries::Query;
use super::resolving::Resolution;
use super::triggers::Waiting;
use crate::offer::Quote;
use crate::{Checkpoint, Game, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    ChooseFirstPlayer,
    DealHands,
    Mulligan(Seat),
    /// The player makes resources of cards in their hand.
    Resource(Seat),
    NextRound,
    StartStep(Step),
    EndStep(Step),
    Pause(Checkpoint),
    Turn,
    EndAction,
    RegroupDraw,
    ReadyAll,
    /// Puts right what the rules do not allow (1.16.5).
    Check,
    /// Resolves the waiting abilities from that index on; those of `player` first, once one has been picked.
    Triggers {
        from: usize,
        player: Option<Seat>,
    },
    Trigger(Box<Waiting>),
    Begin(Box<Resolution>),
    /// Takes the latest run to its next request.
    Resolve,
    Ask(Box<Query>),
    Act(OpId),
    /// Tells the latest run what its action came to.
    Acted,
    /// Offers the latest batch to replacement effects, and then carries it out.
    Threaten,
    /// The latest run's action plays this card.
    PlayBy {
        op: OpId,
        card: Object,
        is_last: bool,
    },
    Pay(Box<Quote>),
    Arrive(Box<Paid>),
    /// The latest run's action attacks with this unit.
    AttackBy {
        op: OpId,
        attacker: Object,
        is_last: bool,
    },
    Combat,
    /// The defender deals its damage after an attacker that strikes first.
    StrikeBack,
    CompleteAttack,
    ConfirmCompletion,
    EndAttack,
}

impl Task {
    /// Resolves all that is waiting.
    pub(super) const ALL_TRIGGERS: Self = Self::triggers(0);

    pub(super) const fn triggers(from: usize) -> Self {
        Self::Triggers { from, player: None }
    }
}

impl Game {
    pub(super) fn perform(&mut self, task: &Task) -> Going {
        match task {
            Task::ChooseFirstPlayer => self.choose_first_player()?,
            Task::DealHands => self.deal_hands(),
            Task::Mulligan(player) => self.mulligan(*player)?,
            Task::Resource(player) => self.resource(*player)?,
            Task::NextRound => self.next_round(),
            Task::StartStep(step) => self.start_step(*step),
            Task::EndStep(step) => self.end_step(*step),
            Task::Pause(checkpoint) => self.pause(*checkpoint),
            Task::Turn => self.turn()?,
            Task::EndAction => self.end_action(),
            Task::RegroupDraw => self.regroup_draw(),
            Task::ReadyAll => self.ready_all(),
            Task::Check => self.check()?,
            Task::Triggers { from, player } => self.next_trigger(*from, *player)?,
            Task::Trigger(waiting) => self.resolve_trigger((**waiting).clone()),
            Task::Begin(resolution) => self.begin((**resolution).clone()),
            Task::Resolve => self.resolve(),
            Task::Ask(query) => self.query(query)?,
            Task::Act(op) => self.act(*op)?,
            Task::Acted => self.acted(),
            Task::Threaten => self.answer_threats()?,
            Task::PlayBy { op, card, is_last } => self.play_by(*op, *card, *is_last)?,
            Task::Pay(quote) => self.pay_for(quote)?,
            Task::Arrive(paid) => self.arrive(paid),
            Task::AttackBy { op, attacker, is_last } => self.attack_by(*op, *attacker, *is_last)?,
            Task::Combat => self.combat(),
            Task::StrikeBack => self.strike_back(),
            Task::CompleteAttack => self.complete_attack(),
            Task::ConfirmCompletion => self.confirm_completion(),
            Task::EndAttack => self.end_attack(),
        }
        Ok(())
    }

    pub(super) fn pause(&mut self, checkpoint: Checkpoint) {
        self.flow.checkpoint = self.flow.pausing.then_some(checkpoint);
    }
}
