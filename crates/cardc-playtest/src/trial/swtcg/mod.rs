//! Trials of the TCG's cards.

mod director;
mod payoff;
mod stage;
mod table;
mod twin;

use cardc_ir::swtcg::{Pool, Swtcg};
use cardc_swtcg::{Context, Decision, Entry, Game, Library, Logged, Question, Setup, SetupError, Source};

use super::attempt::{Direct, LogLine, Tried};
use super::{SUBJECT, Staged, Trial, try_ability};
use director::Director;
use payoff::Payoff;

/// One trial for each ability of the card with that index in the pool. The same pool gives the same trials.
pub fn try_card(pool: &Pool, card: usize) -> Vec<Trial> {
    (0..pool.cards[card].abilities.len()).map(|ability| try_ability(pool, card, ability)).collect()
}

impl Tried for Swtcg {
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
        match entry.event {
            Logged::Played { card: SUBJECT, .. } => staged.plan.is_card,
            _ => entry.cause == Some(source),
        }
    }

    fn offered_by(decision: &Decision, source: Source) -> Option<Payoff> {
        let Context::Question { source: asker, question: Question::Attack, .. } = decision.context else { return None };
        (asker == Some(source)).then_some(Payoff::Attack)
    }
}
