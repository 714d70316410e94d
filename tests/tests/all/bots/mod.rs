//! What the bots do in staged positions, and how they fare in whole games.

mod swtcg;
mod swu;

use std::sync::Arc;

use cardc_playtest::Playtest;
use cardc_playtest::bot::Kind;
use cardc_playtest::engine::Ending;

use crate::random_games::played;

/// In nine games of ten, from each seat.
fn greedy_beats_random<G: Playtest>(library: &Arc<G::Library>, decks: &[G::Deck]) {
    for seat in G::seats() {
        let kind = |other| if other == seat { Kind::Greedy } else { Kind::Random };
        let wins = |seed: &u64| G::ending(&played::<G>(library, decks, *seed, kind)) == Some(Ending::Won(seat));
        assert!((0..20).filter(wins).count() >= 18, "as {}", G::seat_name(seat).name);
    }
}
