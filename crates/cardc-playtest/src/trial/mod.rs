//! Shows each ability of a card at work, in a position that is built from its IR.
//!
//! An attempt [stages](stage) stand-in cards that suit the ability, lets the [director] play both sides, and looks for
//! [evidence] that the ability changed the game. Staging is guesswork and may be wrong, so attempts vary. The verdict
//! rests on the played game alone.

mod attempt;
mod director;
mod evidence;
mod payoff;
mod stage;
mod table;
mod twin;

use cardc_ir::swtcg::Pool;
use cardc_swtcg::{CardId, Source};
use serde::Serialize;

use attempt::Attempt;
use payoff::Payoffs;

const MAX_ATTEMPTS: u32 = 400;
/// How many more attempts look for a game that shows all of an ability, once one has shown a part.
const PATIENCE: u32 = 12;

/// The card on trial is the first of each staged game.
const SUBJECT: CardId = CardId(0);

/// What became of one ability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trial {
    /// Whether it changed the game, what a player sees, a value or a legal option.
    pub fired: bool,
    /// The table at the start, in English.
    pub position: Vec<String>,
    /// The game that shows most of the ability or, if it never fired, the one that came nearest.
    pub log: Vec<String>,
    /// What it changed. Empty exactly if it did not fire.
    pub evidence: Vec<String>,
    /// If it did not fire, how far it got.
    pub remark: Option<String>,
    /// How many games were staged.
    pub attempts: u32,
}

/// One trial for each ability of the card with that index in the pool. The same pool gives the same trials.
pub fn try_card(pool: &Pool, card: usize) -> Vec<Trial> {
    (0..pool.cards[card].abilities.len()).map(|ability| try_ability(pool, card, ability)).collect()
}

fn try_ability(pool: &Pool, card: usize, ability: usize) -> Trial {
    let source = Source { card: SUBJECT, ability };
    let payoffs = Payoffs::of(&pool.cards[card].abilities[ability], pool);
    let attempt = |number| Attempt::play(stage::build(pool, card, ability, number), source, &payoffs);
    let (mut best, mut attempts, mut limit) = (attempt(0), 1, MAX_ATTEMPTS);
    while attempts < limit && !best.is_complete() {
        if best.has_changed_the_game() {
            limit = limit.min(attempts + PATIENCE);
        }
        let next = attempt(attempts);
        if next.merit() > best.merit() {
            best = next;
        }
        attempts += 1;
    }
    best.report(attempts)
}
