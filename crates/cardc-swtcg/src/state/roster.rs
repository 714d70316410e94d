use serde::{Deserialize, Serialize};

use super::Piece;
use crate::offer::Openings;
use crate::{CardId, Library, PerSide, Position};

/// Short lists of cards, each in the order of their ids, which spare a search of all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub on_table: Vec<CardId>,
    /// Those of them that are on, in or under another.
    pub carried: Vec<CardId>,
    /// In each player's hand, or partially built.
    pub at_hand: PerSide<Vec<CardId>>,
    /// At least the chances in which one of those can be played.
    pub openings: PerSide<Openings>,
    /// Wherever they are, those that can bear on the game while they are not in play.
    pub restless: Vec<CardId>,
    pub subordinates: Vec<CardId>,
}

impl Roster {
    pub fn new(library: &Library, pieces: &[Piece]) -> Self {
        let mut roster = Self::default();
        (0..=u16::MAX).map(CardId).zip(pieces).for_each(|(id, piece)| roster.enrol(library, id, piece));
        roster
    }

    /// Its id is above all others.
    pub fn enrol(&mut self, library: &Library, id: CardId, piece: &Piece) {
        let card = &library.cards[piece.card];
        self.restless.extend(card.is_restless.then_some(id));
        self.subordinates.extend(card.is_subordinate.then_some(id));
        self.list_of(piece, piece.position).into_iter().for_each(|list| list.push(id));
        self.carried.extend(piece.position.host().map(|_| id));
        if piece.position.is_at_hand() {
            self.openings[piece.owner] |= card.openings;
        }
    }

    /// The card is still where it was.
    pub fn note_move(&mut self, library: &Library, pieces: &[Piece], id: CardId, to: Position) {
        let piece = &pieces[id.index()];
        if let Some(list) = self.list_of(piece, piece.position) {
            list.retain(|it| *it != id);
        }
        if let Some(list) = self.list_of(piece, to) {
            list.insert(list.partition_point(|it| *it < id), id);
        }
        if piece.position.host().is_some() != to.host().is_some() {
            self.carried.retain(|it| *it != id);
            self.carried.extend(to.host().map(|_| id));
            self.carried.sort_unstable();
        }
        if !library.cards[piece.card].openings.is_empty() {
            let at_hand = self.at_hand[piece.owner].iter();
            self.openings[piece.owner] = at_hand.map(|id| library.cards[pieces[id.index()].card].openings).collect();
        }
    }

    fn list_of(&mut self, piece: &Piece, position: Position) -> Option<&mut Vec<CardId>> {
        match position {
            _ if position.is_at_hand() => Some(&mut self.at_hand[piece.owner]),
            _ => position.is_on_table().then_some(&mut self.on_table),
        }
    }
}
