//! Cards that are defeated, captured, discarded or sent elsewhere.

use cardc_interp::{CardId, Going, Seat, count_of};
use cardc_ir::swu::{CardType, DeckPosition, Fate};
use smallvec::SmallVec;

use super::asking::Picking;
use super::threats::{Batch, Peril, Threat};
use super::triggers::Parties;
use crate::board::Staleness;
use crate::state::{Portrait, What};
use crate::{Game, Logged, Position, Question, SEATS};

impl Game {
    /// The running ability's action sends the cards off.
    pub(super) fn send(&mut self, cards: &[CardId], peril: Peril) {
        let threats = cards.iter().map(|id| self.doom(*id, peril)).collect();
        self.threaten(threats, true);
    }

    pub(super) fn defeat(&mut self, cards: &[CardId]) {
        let board = self.last_board();
        let (bases, others): (SmallVec<[CardId; 8]>, SmallVec<[CardId; 8]>) =
            cards.iter().copied().partition(|id| board.is_base(*id));
        self.lose(&bases.iter().map(|id| self.table[*id].owner).collect::<Vec<Seat>>());
        self.send(&others, Peril::Defeat);
    }

    pub(super) fn send_to_deck(
        &mut self,
        cards: &[CardId],
        position: DeckPosition,
        is_random: bool,
        player: Seat,
    ) -> Going {
        let (mut cards, board) = (cards.to_vec(), self.last_board());
        if !is_random && cards.len() > 1 && cards.iter().all(|id| board.sees(player, *id)) {
            let all = count_of(&cards);
            cards =
                self.pick(cards, Picking::new(player, (all, all), |picked| Question::Order { picked }), |_, _, _| {
                    true
                })?;
        }
        if position == DeckPosition::Top {
            cards.reverse();
        }
        self.send(&cards, Peril::ToDeck { position, is_random });
        Ok(())
    }

    /// Abilities see the cards leave while all of them are still in play (7.6.4).
    pub(super) fn carry_off(&mut self, mut batch: Batch) {
        batch.threats.retain(|threat| threat.amount > 0 && self.table.current(threat.target).is_some());
        let board = self.board();
        let portrait = |threat: &Threat| {
            let id = board.table.card_of(threat.target);
            let position = board.table[id].position;
            (position.is_face_up() || position == Position::Resource).then(|| board.portrait(id))
        };
        let portraits: SmallVec<[Option<Portrait>; 4]> = batch.threats.iter().map(portrait).collect();
        self.new_moment();
        for (threat, portrait) in batch.threats.iter().zip(&portraits) {
            if let Some(portrait) = portrait.as_ref().filter(|it| it.snap.position.is_face_up()) {
                self.announce_leaving(threat, portrait);
            }
        }
        let mut discards = SmallVec::<[_; 2]>::new();
        for (threat, portrait) in batch.threats.iter().zip(portraits) {
            let Some(id) = self.table.current(threat.target) else { continue };
            let from = self.table[id].position;
            let is_dragged =
                from.host().is_some_and(|host| batch.threats.iter().any(|it| self.table.card_of(it.target) == host));
            self.send_off(id, threat, portrait);
            if !batch.is_action {
                self.table.stays[threat.target.0 as usize].run = 0;
            } else if !is_dragged {
                self.did(1, false);
            }
            discards.extend((threat.peril == Peril::Discard).then_some((id, from)));
        }
        for (id, from) in discards {
            self.emit(What::Discarded { from }, Parties::of(self.table[id].owner, self.object(id)));
        }
        self.mix_in_decks(&batch);
        self.free_captives();
    }

    /// The order is drawn after the moves, so that the log does not tell it.
    fn mix_in_decks(&mut self, batch: &Batch) {
        let mixed = || batch.threats.iter().filter(|it| matches!(it.peril, Peril::ToDeck { is_random: true, .. }));
        let Some(Peril::ToDeck { position, .. }) = mixed().next().map(|threat| threat.peril) else { return };
        for owner in SEATS {
            let pieces = mixed().map(|threat| &self.table[self.table.card_of(threat.target)]);
            let count = pieces.filter(|piece| (piece.position, piece.owner) == (Position::Deck, owner)).count();
            let deck = &mut self.table.players[owner].deck;
            let start = if position == DeckPosition::Top { deck.len() - count } else { 0 };
            self.random.shuffle(&mut deck[start..start + count]);
        }
    }

    fn announce_leaving(&mut self, threat: &Threat, portrait: &Portrait) {
        let parties = Parties::of(threat.player, threat.target);
        if let Some(host) = portrait.snap.host {
            self.emit(What::Detaches, parties.with(host));
        }
        if threat.peril == Peril::Defeat {
            self.emit(What::Defeated, parties);
            let is_on_it = |it: &&crate::state::Attack| it.target == threat.target && !it.is_broken;
            if let Some(attack) = self.table.fight().filter(is_on_it).filter(|_| portrait.snap.host.is_none()) {
                self.emit(What::AttacksAndDefeats, Parties::of(attack.player, attack.attacker).with(threat.target));
            }
        }
        // A token is set aside in place of being captured (8.34.5).
        if matches!(threat.peril, Peril::Capture(_)) && !self.last_board().face(self.table.card_of(threat.target)).token
        {
            self.emit(What::Captured, parties);
        }
        self.emit(What::LeavesPlay, parties);
    }

    fn send_off(&mut self, id: CardId, threat: &Threat, portrait: Option<Portrait>) {
        let (face, owner, from) = (self.last_board().face(id), self.table[id].owner, self.table[id].position);
        let (mut to, controller) = match threat.peril {
            Peril::Defeat | Peril::Discard | Peril::Damage(_) => (Position::Discard, owner),
            Peril::Capture(captor) => (Position::Captured(self.table.card_of(captor)), owner),
            Peril::ToHand => (Position::Hand, owner),
            Peril::ToDeck { .. } => (Position::Deck, owner),
            Peril::ToResources(player) => (Position::Resource, player),
        };
        if face.token {
            to = Position::SetAside;
        } else if face.card_type == CardType::Leader {
            to = Position::BaseZone;
        }
        match threat.peril {
            Peril::Defeat => {
                self.record(Logged::Defeated(id));
                self.put(id, to, owner, portrait);
                self.seal(threat.target, Fate::Defeated);
            }
            Peril::Discard => {
                self.record(Logged::Discarded { player: owner, card: id, from });
                let discarded = self.put(id, to, owner, portrait);
                self.seal(discarded, Fate::Discarded);
            }
            Peril::Damage(_) | Peril::Capture(_) | Peril::ToHand | Peril::ToDeck { .. } | Peril::ToResources(_) => {
                self.transfer(id, to, if to == Position::Resource { controller } else { owner }, portrait);
            }
        }
        self.edit(Staleness::Details)[id].exhausted = matches!(to, Position::Resource | Position::BaseZone);
        if to == Position::Deck && matches!(threat.peril, Peril::ToDeck { position: DeckPosition::Bottom, .. }) {
            self.table.players[owner].deck.rotate_right(1);
        }
    }
}
