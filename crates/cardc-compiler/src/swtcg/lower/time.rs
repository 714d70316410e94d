//! Periods, moments and durations.

use cardc_grammar::Rule;
use cardc_ir::swtcg::Action;
use cardc_ir::swtcg::{ArenaRef, Condition, Duration, Moment, Period, Place, Player, Reference, Selector, Side, Trait};

use super::places::arena_name;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;

pub(super) const THIS_TURN: Duration = Duration::Until(Moment::End(Period::Turn));

impl Lowerer<'_> {
    pub(super) fn period(&mut self, phrase: Phrase) -> Lowered<Period> {
        let says = |word| phrase.says(word);
        let player = match phrase.child(Rule::possessor) {
            Some(possessor) => self.possessor(possessor)?,
            None if says("dark") => Player::Seat(Side::Dark),
            None if says("light") => Player::Seat(Side::Light),
            None => Player::Anyone,
        };
        let arena = match (phrase.child(Rule::arena_name), phrase.child(Rule::arena)) {
            (Some(name), _) => Some(ArenaRef::Named(arena_name(name))),
            (_, Some(arena)) => Some(self.arena(arena)?),
            _ => None,
        };
        self.state.mentions.arenas.extend(arena.clone());
        if phrase.mentions("each player") {
            self.state.mentions.players.push(Player::Triggering);
        }
        Ok(match () {
            () if says("untap") => Period::UntapStep(player),
            () if says("draw") || says("build") => Period::BuildStep(player),
            () if says("retreat") => Period::RetreatStep(player),
            () if says("game") => return phrase.refuse("nothing can happen when the game is over"),
            () if says("turn") && says("next") => Period::NextTurn,
            () if says("turn") => Period::Turn,
            () if says("next") && says("attack") => {
                return phrase.refuse("the language can't wait for the next attack");
            }
            () if says("attack") => Period::Attack,
            () if arena.is_some() || says("step") => Period::BattleStep(arena),
            () => Period::BattlePhase,
        })
    }

    /// "The start of the turn", or "the turn starts".
    pub(super) fn moment(&mut self, phrase: Phrase) -> Lowered<Moment> {
        let words = phrase.need(Rule::period)?;
        // "The" step starts once a turn.
        let period = match self.period(words)? {
            Period::BuildStep(Player::Anyone) if words.says("the") && phrase.says("start") => {
                Period::BuildStep(Player::You)
            }
            Period::BattleStep(None) if words.says("the") && !words.says("next") && phrase.says("start") => {
                Period::BattlePhase
            }
            period => period,
        };
        Ok(if phrase.says("start") || words.says("draw") { Moment::Start(period) } else { Moment::End(period) })
    }

    pub(super) fn duration(&mut self, phrase: Phrase) -> Lowered<Duration> {
        if let Some(moment) = phrase.child(Rule::moment).or(phrase.child(Rule::turning)) {
            if moment.says("end") && moment.need(Rule::period)?.says("game") {
                return Ok(Duration::Forever);
            }
            return Ok(Duration::Until(self.moment(moment)?));
        }
        if let Some(gone) = phrase.child(Rule::gone) {
            return Ok(match self.reference(gone.nth(0)?)? {
                // An effect on an object ends when that leaves play.
                Reference::Affected => Duration::Forever,
                subject => Duration::While(Condition::Is { subject, test: Selector::Has(Trait::In(Place::Play)) }),
            });
        }
        if let Some(condition) = phrase.child(Rule::condition) {
            let condition = self.condition(condition)?;
            return Ok(Duration::While(if phrase.says("until") { condition.negated() } else { condition }));
        }
        Ok(if phrase.says("game") {
            Duration::Forever
        } else if phrase.says("attack") {
            Duration::Until(Moment::End(Period::Attack))
        } else {
            THIS_TURN
        })
    }

    /// A battle step that is fought again, or skipped.
    pub(super) fn battle_again(&mut self, verb: Phrase) -> Lowered<Action> {
        if verb.says("begin") {
            return Ok(Action::RepeatBattle(self.arena(verb.nth(0)?)?));
        }
        match self.period(verb.nth(0)?)? {
            Period::BattleStep(Some(arena)) => Ok(Action::SkipBattle(arena)),
            _ => verb.refuse("only the battle step of one arena can be skipped"),
        }
    }
}
