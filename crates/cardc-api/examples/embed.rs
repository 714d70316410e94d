//! Plays a game from a pool, with the first seat's decisions made here. It needs no parser:
//!
//! ```text
//! cargo run -p cardc-api --no-default-features --example embed -- POOL DECK DECK
//! ```

use std::error::Error;
use std::{env, fs};

use cardc_api::{Game, GameOptions, Input, Pool, ZoneKind};

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path: String| {
        fs::read(&path).map(|bytes| Input::new(&path, bytes)).map_err(|error| format!("{path}: {error}"))
    };
    let files = env::args().skip(1).map(read).collect::<Result<Vec<_>, _>>()?;
    let (pool, lists) = files.split_first().ok_or("name a pool and two decks")?;
    let pool = Pool::load(pool)?;
    let decks = lists.iter().map(|list| pool.deck(list)).collect::<Result<Vec<_>, _>>()?;

    let (seat, mut options) = (pool.seats()[0], GameOptions::default());
    options.humans = vec![seat];
    let mut game = Game::start(&pool, &decks, &options)?;
    while let Some(decision) = game.decision() {
        // Do something with a card of the hand if there is any such option, and else as little as possible.
        let view = game.view(seat)?;
        let hand = view.players.iter().flat_map(|player| &player.zones).filter(|zone| zone.kind == ZoneKind::Hand);
        let of_hand = hand.flat_map(|zone| &zone.cards).find_map(|card| card.options.first().copied());
        let option = of_hand.or(decision.default).unwrap_or(0);
        println!("{}: {}", decision.question, decision.options[option]);
        game.choose(option)?;
    }
    println!("{}", game.ending().ok_or("the game has not ended")?.outcome);
    Ok(())
}
