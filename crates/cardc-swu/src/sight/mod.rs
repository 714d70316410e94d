//! A window on a game that answers only what one player may know.

mod seen;
mod underway;

use cardc_interp::{CardId, Object, Seat};
pub use seen::Seen;
pub use underway::Underway;

use crate::board::Board;
use crate::{Errand, Game, Library, Step, View};

/// A game as one player sees it. Unlike a [`View`] it copies nothing, and works out only what it is asked.
#[derive(Clone, Copy)]
pub struct Sight<'g> {
    pub(crate) game: &'g Game,
    pub(crate) board: Board<'g>,
    seat: Seat,
}

impl Game {
    pub fn sight(&self, seat: Seat) -> Sight<'_> {
        Sight { game: self, board: self.last_board(), seat }
    }
}

impl<'g> Sight<'g> {
    /// All of it, as plain data.
    pub fn view(&self) -> View {
        self.game.view(self.seat)
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn library(&self) -> &'g Library {
        self.board.library
    }

    pub fn round(&self) -> u32 {
        self.game.round()
    }

    pub fn step(&self) -> Step {
        self.game.step()
    }

    pub fn initiative(&self) -> Seat {
        self.game.initiative()
    }

    pub fn is_initiative_taken(&self) -> bool {
        self.game.is_initiative_taken()
    }

    /// Whether the player's last action was a pass, or they have taken the initiative.
    pub fn has_passed(&self, seat: Seat) -> bool {
        self.board.table.players[seat].has_passed
    }

    pub fn hand_size(&self, seat: Seat) -> usize {
        self.board.table.players[seat].hand.len()
    }

    pub fn deck_size(&self, seat: Seat) -> usize {
        self.board.table.players[seat].deck.len()
    }

    pub fn discard_size(&self, seat: Seat) -> usize {
        self.board.table.players[seat].discard.len()
    }

    pub fn resources(&self, seat: Seat) -> u32 {
        self.game.resources(seat)
    }

    pub fn ready_resources(&self, seat: Seat) -> u32 {
        self.game.ready_resources(seat)
    }

    /// `None` for a card that is hidden, or not in the game.
    #[inline]
    pub fn card(&self, id: CardId) -> Option<Seen<'_>> {
        let position = self.board.table.pieces.get(id.index())?.position;
        (position.is_face_up() || self.board.sees(self.seat, id)).then_some(self.seen(id))
    }

    pub fn base(&self, seat: Seat) -> Seen<'_> {
        self.seen(self.game.base(seat))
    }

    pub fn leader(&self, seat: Seat) -> Option<Seen<'_>> {
        self.game.leader(seat).map(|id| self.seen(id))
    }

    /// Both players' bases, leaders, units and upgrades.
    pub fn in_play(&self) -> impl Iterator<Item = Seen<'_>> {
        self.board.table.in_play.iter().map(|id| self.seen(*id))
    }

    /// Both players'.
    pub fn units(&self) -> impl Iterator<Item = Seen<'_>> {
        self.board.table.units().map(|id| self.seen(id))
    }

    pub fn hand(&self) -> impl Iterator<Item = Seen<'_>> {
        self.board.table.players[self.seat].hand.iter().map(|id| self.seen(*id))
    }

    /// The attacker, and the unit or base that it attacks.
    pub fn attack(&self) -> Option<(Seen<'_>, Seen<'_>)> {
        let attack = self.board.table.fight()?;
        Some((self.card_of(attack.attacker)?, self.card_of(attack.target)?))
    }

    /// The resources that this player pays for the card's aspects.
    pub fn aspect_penalty(&self, card: Seen) -> u32 {
        self.board.aspect_penalty(card.id, self.seat)
    }

    /// The choice, "may" or action from which the player's current question comes.
    pub fn asking(&self) -> Option<Underway<'_>> {
        let (run, pays_for) = self.game.flow.asking().filter(|_| self.is_deciding())?;
        Some(Underway { sight: self, scope: run.scope(), op: run.asked()?, pays_for })
    }

    /// See [`Game::errand`].
    pub fn errand(&self) -> Option<Errand> {
        self.game.errand().filter(|_| self.is_deciding())
    }

    fn is_deciding(&self) -> bool {
        self.game.decision().is_some_and(|decision| decision.player == self.seat)
    }

    #[inline]
    fn seen(&self, id: CardId) -> Seen<'_> {
        Seen { board: &self.board, id }
    }

    pub(super) fn card_of(&self, object: Object) -> Option<Seen<'_>> {
        self.card(self.board.table.card_of(object))
    }
}
