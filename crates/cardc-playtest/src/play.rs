//! Whole games between bots.

use cardc_interp::Seat;

use crate::bot::Bot;
use crate::engine::Engine;

/// Far more than any real turn takes. It ends a game in which bots repeat a free action for ever.
const MAX_DECISIONS_PER_TURN: u32 = 20_000;

/// Lets the bots, one for each seat, play until the game is over or `max_turns` have passed. Counts their decisions.
pub fn play_out<G: Engine>(game: &mut G::Game, bots: &mut [impl Bot<G>], max_turns: u32) -> u64 {
    let (mut decisions, mut turn, mut this_turn) = (0, G::turn(game), 0);
    while !G::is_over(game) && turn <= max_turns && this_turn < MAX_DECISIONS_PER_TURN {
        match G::decision(game).map(|decision| G::asked(decision).player) {
            Some(seat) => decide(game, &mut bots[usize::from(seat.0)]),
            None => G::resume(game),
        }
        decisions += 1;
        this_turn = if G::turn(game) == turn { this_turn + 1 } else { 0 };
        turn = G::turn(game);
    }
    decisions
}

/// Lets the bot make the decision at which the game stands, if there is one. An answer that is no option counts as
/// saying nothing.
pub fn decide<G: Engine>(game: &mut G::Game, bot: &mut impl Bot<G>) {
    let Some(decision) = G::decision(game) else { return };
    let asked = G::asked(decision);
    let answer = bot.choose(&G::sight(game, asked.player), decision);
    let option = if answer < asked.options { answer } else { asked.default.unwrap_or(0) };
    // The option is one of those offered, so the game takes it.
    G::choose(game, option).ok();
}

/// A seed for the bot in that seat, so that no bot draws the numbers that the game or another bot does.
pub fn bot_seed(game_seed: u64, seat: Seat) -> u64 {
    const FIRST: u64 = 0x9E37_79B9_7F4A_7C15;
    const STEP: u64 = 0x247B_3483_A88A_6F3A;
    game_seed ^ FIRST.wrapping_add(STEP.wrapping_mul(seat.0.into()))
}
