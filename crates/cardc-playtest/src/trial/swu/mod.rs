//! Trials of Unlimited's cards.

mod deck;
mod director;
mod payoff;
mod stage;
mod table;
mod twin;

use cardc_interp::{SetupError, Source};
use cardc_ir::swu::{AbilityKind, Played, Pool, Swu, Timing};
use cardc_swu::{Context, Decision, Entry, Game, Library, Logged, Question, Setup};

use super::attempt::{Direct, LogLine, Tried};
use super::{SUBJECT, Staged, Trial, try_ability};
use director::Director;
use payoff::Payoff;

/// One trial for each ability of the card with that index in the pool. The same pool gives the same trials.
pub fn try_card(pool: &Pool, card: usize) -> Vec<Trial> {
    let trial = |ability| deck::try_rule(pool, card, ability).unwrap_or_else(|| try_ability(pool, card, ability));
    (0..pool.cards[card].abilities.len()).map(trial).collect()
}

impl Tried for Swu {
    type Setup = Setup;
    type Plan = stage::Plan;
    type Entry = Entry;

    fn stage(pool: &Pool, card: usize, ability: usize, attempt: u32) -> Staged<Self> {
        stage::build(pool, card, ability, attempt)
    }

    fn start(staged: &Staged<Self>) -> Result<Game, SetupError> {
        Game::from_setup(Library::new(staged.pool.clone()), &staged.setup)
    }

    fn director(staged: &Staged<Self>, source: Source) -> impl Direct<Self> {
        Director::new(staged, source)
    }

    fn position(staged: &Staged<Self>) -> Vec<String> {
        table::lines(&staged.pool, &staged.setup)
    }

    fn log(game: &Game) -> impl Iterator<Item = &Entry> {
        game.log()
    }

    fn log_len(game: &Game) -> usize {
        game.log_len()
    }

    fn read(entry: &Entry) -> LogLine<Self> {
        let begins_lasting = matches!(entry.event, Logged::Lasting { .. });
        LogLine { cause: entry.cause, is_cost: entry.cost, payoff: Payoff::of_line(&entry.event), begins_lasting }
    }

    fn describe_entry(game: &Game, entry: &Entry) -> String {
        game.describe(entry, None).trim().to_owned()
    }

    fn begins(staged: &Staged<Self>, entry: &Entry, source: Source) -> bool {
        let kind = &staged.pool.cards[SUBJECT.index()].abilities[source.ability].kind;
        match entry.event {
            Logged::Played { card: SUBJECT, .. } => {
                matches!(kind, AbilityKind::Played(Played { timing: Timing::Event, .. }))
            }
            _ => entry.cause == Some(source),
        }
    }

    fn offered_by(decision: &Decision, source: Source) -> Option<Payoff> {
        let Context::Question { source: asker, question, .. } = &decision.context else { return None };
        let offered = match question {
            Question::Attack => Payoff::Attack,
            Question::Play => Payoff::Play,
            _ => return None,
        };
        (*asker == Some(source)).then_some(offered)
    }
}
