//! Whole games between bots.

use std::sync::Arc;

use cardc_ir::swtcg::Side;
use cardc_swtcg::{Game, Library, SetupError};

use crate::bot::{Bot, Kind};

/// Far more than any real turn takes. It ends a game in which bots repeat a free action for ever.
const MAX_DECISIONS_PER_TURN: u32 = 20_000;

/// Plays a game between two greedy bots. The decks (Dark, then Light) hold indices into the pool's `cards`.
///
/// A game that is still undecided after `max_turns` comes back without an outcome.
pub fn play(library: &Arc<Library>, decks: [&[usize]; 2], seed: u64, max_turns: u32) -> Result<Game, SetupError> {
    let mut game = Game::new(Arc::clone(library), decks, seed)?;
    let [mut dark, mut light] = Side::BOTH.map(|side| Kind::Greedy.player(library, bot_seed(seed, side)));
    play_out(&mut game, [&mut dark, &mut light], max_turns);
    Ok(game)
}

/// Lets the bots (Dark, then Light) play until the game is over or `max_turns` have passed, and counts their decisions.
pub fn play_out(game: &mut Game, bots: [&mut dyn Bot; 2], max_turns: u32) -> u64 {
    let [dark, light] = bots;
    let (mut decisions, mut turn, mut this_turn) = (0, game.turn(), 0);
    while game.outcome().is_none() && game.turn() <= max_turns && this_turn < MAX_DECISIONS_PER_TURN {
        match game.decision().map(|decision| decision.player) {
            Some(Side::Dark) => decide(game, dark),
            Some(Side::Light) => decide(game, light),
            None => game.resume(),
        }
        decisions += 1;
        this_turn = if game.turn() == turn { this_turn + 1 } else { 0 };
        turn = game.turn();
    }
    decisions
}

/// Lets the bot make the decision at which the game stands, if there is one. An answer that is no option counts as
/// saying nothing.
pub fn decide(game: &mut Game, bot: &mut dyn Bot) {
    let Some(decision) = game.decision() else { return };
    let answer = bot.choose(&game.sight(decision.player), decision);
    let option = if answer < decision.options.len() { answer } else { decision.default.unwrap_or(0) };
    // The option is one of those offered, so the game takes it.
    game.choose(option).ok();
}

/// A seed for the bot in that seat, so that neither bot draws the numbers that the dice do.
pub fn bot_seed(game_seed: u64, side: Side) -> u64 {
    match side {
        Side::Dark => game_seed ^ 0x9E37_79B9_7F4A_7C15,
        Side::Light => game_seed ^ 0xC2B2_AE3D_27D4_EB4F,
    }
}
