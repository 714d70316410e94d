//! The pieces of work of which a game is made.

use cardc_interp::{Mode, Object, OpId};
use cardc_ir::swtcg::{Arena, Side};
use serde::{Deserialize, Serialize};

use super::Going;
use super::contest::Bidding;
use super::follow_ups::FollowUp;
use super::opening::Fielding;
use super::queries::Query;
use super::resolving::Resolution;
use super::triggers::Pool;
use crate::state::{Blow, Facets, When};
use crate::{Chance, Checkpoint, Game, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    StartStep(Step),
    EndStep,
    Checkpoint(Checkpoint),
    /// Its triggers, its chance, and the end of what lasts until then.
    Moment(When),
    /// A Start moment ends only what was made before that stamp.
    Expire(When, u32),
    Mulligan(Side),
    Field(Fielding),
    SetUntapping(Option<Side>),
    Untap(Side),
    GainForce,
    RollForBuildPoints,
    TakeBuildPoints,
    Build(Side),
    Retreat(Side),
    /// The next turn to attack, which is that unit's if one is given.
    TurnToAttack(Arena, Option<Object>),
    EndTurn,

    /// `passes` players have passed in a row.
    Chance {
        chance: Chance,
        when: Option<When>,
        player: Side,
        passes: u8,
    },
    /// Checks the table, and resolves the held triggers.
    Settle,
    Check,
    /// With the damage that has just been done, by the unit that took it.
    Health(Vec<(Object, Blow)>),
    Bid(Bidding),
    Triggers(Pool, Side),

    Begin(Box<Resolution>),
    /// Takes the latest run to its next request.
    Resolve,
    Ask(Query),
    Act(OpId, Mode),
    /// The costs of the latest play are done.
    Paid,
    TakeEffect,
    /// A Battle card or Mission has had its effect.
    PutAway(Object),

    FollowUp(Box<FollowUp>),
    OpenArrival(Object),
    CloseArrival,
    RollAttackDice,
    /// The triggers of the roll, and the reroll chance.
    Reroll,
    KeepAttackDice,
    CountHits,
    AssignHits,
    EndAttack,
    CloseAttack,

    OpenPrevention,
    PreventByRule,
    ClosePrevention,
    /// Discards the batch with that stamp. For an action, it is told whether that is all that the action named.
    Discard(u32, Option<bool>),
}

impl Game {
    pub(super) fn perform(&mut self, task: &Task) -> Going {
        match task {
            Task::StartStep(step) => self.start_step(*step),
            Task::EndStep => self.end_step(),
            Task::Checkpoint(checkpoint) => self.flow.checkpoint = self.flow.pausing.then_some(*checkpoint),
            Task::Moment(when) => self.moment(*when),
            Task::Expire(when, stamp) => self.expire(*when, *stamp),
            Task::Mulligan(side) => self.mulligan(*side)?,
            Task::Field(fielding) => self.field(*fielding)?,
            Task::SetUntapping(side) => self.edit(Facets::TIME).untapping = *side,
            Task::Untap(side) => self.untap_step(*side)?,
            Task::GainForce => self.gain_force(),
            Task::RollForBuildPoints => self.roll_for_build_points()?,
            Task::TakeBuildPoints => self.take_build_points(),
            Task::Build(side) => self.build_step(*side)?,
            Task::Retreat(side) => self.retreat_step(*side)?,
            Task::TurnToAttack(arena, unit) => self.turn_to_attack(*arena, *unit)?,
            Task::EndTurn => self.end_turn(),
            Task::Chance { chance, when, player, passes } => self.chance(*chance, *when, *player, *passes)?,
            Task::Settle => self.settle(),
            Task::Check => self.check()?,
            Task::Health(blows) => _ = self.check_health(blows),
            Task::Bid(bidding) => self.bid(*bidding)?,
            Task::Triggers(pool, player) => self.resolve_trigger(*pool, *player)?,
            Task::Begin(resolution) => self.begin(Resolution::clone(resolution)),
            Task::Resolve => self.resolve(),
            Task::Ask(query) => self.query(query)?,
            Task::Act(op, mode) => self.act(*op, *mode)?,
            Task::Paid => self.paid(),
            Task::TakeEffect => self.take_effect(),
            Task::PutAway(card) => self.put_away(*card),
            Task::FollowUp(follow_up) => self.follow_up(follow_up)?,
            Task::RollAttackDice => self.roll_attack_dice()?,
            Task::OpenArrival(unit) => self.open_arrival(*unit),
            Task::CloseArrival => _ = self.table.arrivals.pop(),
            Task::Reroll => self.open_rerolls(),
            Task::KeepAttackDice => self.keep_attack_dice(),
            Task::CountHits => self.count_hits(),
            Task::AssignHits => self.assign_hits()?,
            Task::EndAttack => self.end_attack(),
            Task::CloseAttack => self.close_attack(),
            Task::OpenPrevention => self.open_prevention(),
            Task::PreventByRule => self.prevent_by_rule(),
            Task::ClosePrevention => self.close_prevention(),
            Task::Discard(batch, are_all) => self.finish_discard(*batch, *are_all),
        }
        Ok(())
    }
}

impl Task {
    /// A chance to play or pass, from its start.
    pub(super) fn chance(chance: Chance) -> Self {
        Self::Chance { chance, when: None, player: Side::Dark, passes: 0 }
    }
}
