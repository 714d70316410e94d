//! What one player may know of a game, as plain data.

use std::sync::Arc;

use cardc_interp::{CardId, Seat};
use serde::{Deserialize, Serialize};

use crate::{Decision, Game, Outcome, PerSeat, Position, Stats, Step};

/// A game as one player sees it. It holds neither the identity nor the id of a card that the player cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub seat: Seat,
    pub round: u32,
    pub step: Step,
    pub active: Seat,
    pub initiative: Seat,
    pub initiative_taken: bool,
    pub hand_size: PerSeat<usize>,
    pub deck_size: PerSeat<usize>,
    pub resources: PerSeat<u32>,
    pub ready_resources: PerSeat<u32>,
    /// Each card that the player can see, by id. Tokens that have left play are not among them.
    pub cards: Vec<CardView>,
    pub attack: Option<AttackView>,
    /// Only if it is this player's.
    pub decision: Option<Decision>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardView {
    pub id: CardId,
    /// An index into the pool's `cards`.
    pub card: usize,
    pub owner: Seat,
    pub controller: Seat,
    pub position: Position,
    pub stats: Stats,
    pub exhausted: bool,
    pub damage: u32,
    pub epic_used: bool,
    /// For a card in play: its keywords, printed or gained, each with its number if it has one.
    pub keywords: Vec<(Arc<str>, Option<i32>)>,
}

/// The attack that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackView {
    pub attacker: CardId,
    /// A unit or a base.
    pub defender: CardId,
}

impl View {
    pub fn card(&self, id: CardId) -> Option<&CardView> {
        self.cards.binary_search_by_key(&id, |card| card.id).ok().map(|index| &self.cards[index])
    }
}

impl Game {
    pub fn view(&self, seat: Seat) -> View {
        let (board, table) = (self.last_board(), &self.table);
        let is_seen = |id: &CardId| board.sees(seat, *id);
        let cards = table.ids().filter(is_seen).filter(|id| table[*id].position != Position::SetAside);
        View {
            seat,
            round: table.round,
            step: table.step,
            active: table.active,
            initiative: table.initiative,
            initiative_taken: table.initiative_taken,
            hand_size: PerSeat::from_fn(|seat| table.players[seat].hand.len()),
            deck_size: PerSeat::from_fn(|seat| table.players[seat].deck.len()),
            resources: PerSeat::from_fn(|seat| table.resources(seat)),
            ready_resources: PerSeat::from_fn(|seat| table.ready_resources(seat)),
            cards: cards.map(|id| self.card_view(id)).collect(),
            attack: self.attack().filter(|attack| is_seen(&attack.attacker) && is_seen(&attack.defender)),
            decision: self.decision().filter(|decision| decision.player == seat).cloned(),
            outcome: self.outcome().cloned(),
        }
    }

    fn card_view(&self, id: CardId) -> CardView {
        let piece = &self.table[id];
        CardView {
            id,
            card: piece.card,
            owner: piece.owner,
            controller: piece.controller,
            position: piece.position,
            stats: self.stats(id),
            exhausted: piece.exhausted,
            damage: piece.damage,
            epic_used: self.is_epic_used(id),
            keywords: if piece.position.is_face_up() { self.keywords(id) } else { Vec::new() },
        }
    }

    pub fn attack(&self) -> Option<AttackView> {
        let attack = self.table.fight()?;
        Some(AttackView { attacker: self.table.card_of(attack.attacker), defender: self.table.card_of(attack.target) })
    }
}
