//! Moves cards between places, turns them, draws them and shows them.

use std::sync::Arc;

use cardc_interp::{CardId, Object, Seat, count_of};
use cardc_ir::swu::Fate;
use smallvec::SmallVec;

use super::triggers::Parties;
use crate::board::Staleness;
use crate::state::{Piece, Portrait, What};
use crate::{Game, Logged, Position, SEATS, Sees};

/// For each card that a player can't draw (8.7.1).
const EMPTY_DECK_DAMAGE: u32 = 3;

impl Game {
    /// Ends the card's stay, and begins one in that place; in a deck, on top.
    pub(super) fn put(
        &mut self,
        id: CardId,
        position: Position,
        controller: Seat,
        portrait: Option<Portrait>,
    ) -> Object {
        let old = self.table[id];
        if old.position == Position::Resource && !old.exhausted && self.flow.doer.player == Some(old.controller) {
            // Its controller would first have swapped it with an exhausted one (1.7.4).
            let mut others = self.table.players[old.controller].resources.iter().copied();
            if let Some(spent) = others.find(|id| self.table[*id].exhausted) {
                self.table[spent].exhausted = false;
            }
        }
        let Self { library, table, flow, .. } = self;
        table.lift(library, id);
        if (old.position, position) != (Position::Deck, Position::Deck) {
            let object = table.new_stay(id);
            let stay = &mut table.stays[old.object.0 as usize];
            (stay.next, stay.run, stay.moment) = (Some(object), flow.doer.run, flow.moment);
            stay.portrait = portrait.map(Arc::new);
            table[id] = Piece { object, exhausted: false, damage: 0, paid: 0, ..table[id] };
        }
        table.set_down(library, id, position, controller);
        let is_at_work = |piece: &Piece| piece.position.is_face_up() || piece.lurks(&self.library);
        let is_listed = is_at_work(&old) || is_at_work(&self.table[id]) || self.derived.altered(id).is_some();
        self.edit(if is_listed { Staleness::Layout } else { Staleness::Details })[id].object
    }

    /// The same, told in the log.
    pub(super) fn transfer(&mut self, card: CardId, to: Position, player: Seat, portrait: Option<Portrait>) -> Object {
        let (from, saw) = (self.table[card].position, self.witnesses(card));
        let object = self.put(card, to, player, portrait);
        let sees = self.witnesses(card);
        self.record(Logged::Moved { player, card, from, to, seen_by: seen_by([saw[0] || sees[0], saw[1] || sees[1]]) });
        object
    }

    /// Moves a card that stays in play, or hands it over.
    pub(super) fn shift(&mut self, id: CardId, position: Position, controller: Seat) {
        self.table.lift(&self.library, id);
        self.table.set_down(&self.library, id, position, controller);
        self.edit(Staleness::Layout);
    }

    /// Whether each player sees the card.
    pub(super) fn witnesses(&self, id: CardId) -> [bool; 2] {
        SEATS.map(|seat| self.last_board().sees(seat, id))
    }

    pub(crate) fn shuffle(&mut self, player: Seat) {
        self.edit(Staleness::Details);
        self.random.shuffle(&mut self.table.players[player].deck);
        self.record(Logged::Shuffled(player));
    }

    /// Draws as many as there are, and says how many.
    pub(super) fn draw(&mut self, player: Seat, count: u32) -> u32 {
        let cards: SmallVec<[CardId; 8]> =
            self.table.players[player].deck.iter().rev().take(count as usize).copied().collect();
        self.draw_cards(player, &cards);
        count_of(&cards)
    }

    /// Each player draws, and takes damage for what is missing. Says how many cards were drawn.
    pub(super) fn draw_or_suffer(&mut self, players: impl Iterator<Item = Seat>, count: u32) -> u32 {
        let (mut threats, mut total) = (Vec::new(), 0);
        for player in players {
            let drawn = self.draw(player, count);
            total += drawn;
            threats.extend(
                (drawn < count).then(|| self.self_damage(player, (count - drawn).saturating_mul(EMPTY_DECK_DAMAGE))),
            );
        }
        self.threaten(threats, false);
        total
    }

    pub(super) fn draw_cards(&mut self, player: Seat, cards: &[CardId]) {
        if cards.is_empty() {
            return;
        }
        self.new_moment();
        for id in cards {
            let drawn = self.put(*id, Position::Hand, player, None);
            self.seal(drawn, Fate::Drawn);
        }
        if !self.log.is_off {
            self.record(Logged::Drew { player, cards: cards.to_vec() });
        }
        self.emit(What::Draws, Parties { player: Some(player), ..Parties::default() }.amount(count_of(cards)));
    }

    /// The player sees the cards until the running ability has resolved.
    pub(super) fn show(&mut self, cards: &[CardId], player: Seat) {
        let run = self.flow.doer.run;
        for id in cards {
            self.table.shown.push((run, player, self.table[*id].object));
        }
    }

    /// What was searched goes back at once (8.27.2): to the bottom if it came `from_top`, or else by a shuffle.
    pub(super) fn search(&mut self, cards: &[CardId], player: Seat, from_top: bool) {
        self.look_at(cards, player);
        cards.iter().for_each(|id| self.seal(self.object(*id), Fate::Searched));
        for owner in SEATS {
            let is_from_deck =
                |id: &CardId| (self.table[*id].position, self.table[*id].owner) == (Position::Deck, owner);
            let mut taken: Vec<CardId> = cards.iter().copied().filter(is_from_deck).collect();
            if from_top {
                self.random.shuffle(&mut taken);
                let deck = &mut self.edit(Staleness::Details).players[owner].deck;
                deck.retain(|id| !taken.contains(id));
                deck.splice(..0, taken);
            } else if !taken.is_empty() {
                self.shuffle(owner);
            }
        }
    }

    pub(super) fn look_at(&mut self, cards: &[CardId], player: Seat) {
        self.show(cards, player);
        if !cards.is_empty() && !self.log.is_off {
            self.record(Logged::Looked { player, cards: cards.to_vec() });
        }
    }

    pub(super) fn exhaust(&mut self, cards: &[CardId]) {
        self.set_exhausted(cards, true);
        cards.iter().for_each(|id| self.seal(self.object(*id), Fate::Exhausted));
    }

    pub(super) fn ready(&mut self, cards: &[CardId]) {
        self.set_exhausted(cards, false);
        self.new_moment();
        for id in cards {
            if self.table[*id].position != Position::Resource {
                self.emit(What::Readies, Parties::of(self.flow.doer.player, self.object(*id)));
            }
        }
    }

    fn set_exhausted(&mut self, cards: &[CardId], exhausted: bool) {
        let mut resources = crate::PerSeat::<u32>::default();
        for &id in cards {
            let piece = &mut self.edit(Staleness::Details)[id];
            piece.exhausted = exhausted;
            if piece.position == Position::Resource {
                resources[piece.controller] += 1;
            } else if self.flow.doer.source.is_some() {
                self.record(if exhausted { Logged::Exhausted(id) } else { Logged::Readied(id) });
            }
        }
        for player in SEATS {
            if resources[player] > 0 && self.flow.doer.source.is_some() {
                self.record(Logged::Resources { player, amount: resources[player], ready: !exhausted });
            }
        }
    }

    /// Exhausts that many of the player's resources, or all that are ready.
    pub(super) fn spend(&mut self, player: Seat, mut amount: u32) {
        let table = self.edit(Staleness::Details);
        for id in &table.players[player].resources {
            let piece = &mut table.pieces[id.index()];
            if amount > 0 && !piece.exhausted {
                (piece.exhausted, amount) = (true, amount - 1);
            }
        }
    }
}

pub(super) fn seen_by(witnesses: [bool; 2]) -> Sees {
    match witnesses {
        [true, true] => Sees::Both,
        [true, false] => Sees::Only(SEATS[0]),
        [false, true] => Sees::Only(SEATS[1]),
        [false, false] => Sees::Neither,
    }
}
