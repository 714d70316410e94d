//! Makes a game that could be the one that a player sees.

use cardc_interp::{CardId, Generator, Log};

use crate::board::Staleness;
use crate::state::Piece;
use crate::{Game, Position, SEATS, Sight};

impl Sight<'_> {
    /// A game that agrees with all that the player sees, and keeps no log. Each owner's hidden cards are dealt afresh
    /// among their hidden places, and the shuffles to come are new.
    ///
    /// It takes both deck lists as known, and forgets what the player has seen of cards that are hidden now.
    pub fn sample(&self, seed: u64) -> Game {
        let (real, mut random) = (self.game, Generator::new(seed));
        let mut log = Log::default();
        log.is_off = true;
        let mut game = Game {
            library: real.library.clone(),
            table: real.table.clone(),
            flow: real.flow.clone(),
            random: Generator::new(!seed),
            log,
            derived: real.derived.clone(),
            stale: Staleness::Layout,
        };
        let mut heirs: Vec<CardId> = real.table.ids().collect();
        for owner in SEATS {
            // The places come in an order that says nothing of the cards that are in them.
            let lists = real.table.players.0.iter().flat_map(|it| [&it.hand, &it.resources, &it.deck]);
            let is_hidden = |id: &CardId| real.table[*id].owner == owner && !self.board.sees(self.seat(), *id);
            let places: Vec<CardId> = lists.flatten().copied().filter(is_hidden).collect();
            let mut cards = places.clone();
            cards.sort_unstable();
            random.shuffle(&mut cards);
            for (place, heir) in places.into_iter().zip(cards) {
                heirs[place.index()] = heir;
                game.table[heir] = Piece { card: real.table[heir].card, ..real.table[place] };
                game.table.stays[real.table[place].object.0 as usize].card = heir;
            }
        }
        game.hand_over(&heirs);
        // A decision of the other player is put anew, since its options came from that player's real cards.
        if game.flow.decision.take_if(|decision| decision.player != self.seat()).is_some() {
            game.flow.answers.clear();
        }
        game.run();
        game
    }
}

impl Game {
    /// Each place keeps its object, so that effects that are under way still find it.
    fn hand_over(&mut self, heirs: &[CardId]) {
        let (table, library) = (&mut self.table, &self.library);
        let lists = table.players.0.iter_mut().flat_map(|it| [&mut it.hand, &mut it.resources, &mut it.deck]);
        lists.chain([&mut self.flow.behind]).flatten().for_each(|id| *id = heirs[id.index()]);
        let pieces = &table.pieces;
        table.lurking.retain(|id| pieces[id.index()].position == Position::Discard);
        let resources = table.players.0.iter().flat_map(|it| &it.resources);
        table.lurking.extend(resources.filter(|id| pieces[id.index()].lurks(library)));
    }
}
