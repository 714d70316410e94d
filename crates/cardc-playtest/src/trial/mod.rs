//! Shows each ability of a card at work, in a position that is built from its IR.
//!
//! An attempt [stages](stage) stand-in cards that suit the ability, lets a director play all sides, and looks for
//! [evidence] that the ability changed the game. Staging is guesswork and may be wrong, so attempts vary. The verdict
//! rests on the played game alone.

mod attempt;
mod evidence;
mod payoff;
mod stage;
pub mod swtcg;
pub mod swu;
mod twin;

use cardc_interp::{CardId, Source};
use cardc_ir::Pool;
use serde::Serialize;

use attempt::{Attempt, Tried};
use payoff::Payoffs;
use twin::Twinned;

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

/// A position in which an ability can take effect.
struct Staged<G: Tried> {
    /// The card on trial and the stand-ins.
    pool: Pool<G>,
    setup: G::Setup,
    plan: G::Plan,
}

fn try_ability<G: Twinned>(pool: &Pool<G>, card: usize, ability: usize) -> Trial {
    let source = Source { card: SUBJECT, ability };
    let payoffs = Payoffs::of(&pool.cards[card].abilities[ability], pool);
    let attempt = |number| Attempt::play(G::stage(pool, card, ability, number), source, &payoffs);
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
