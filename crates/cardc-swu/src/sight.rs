//! A window on a game that answers only what one player may know.

use cardc_interp::{AbilityId, CardId, Object, OpId, Scope, Seat, Value};
use cardc_ir::Slot;
use cardc_ir::swu::{Arena, Face, Measure, Trait};

use crate::board::{Board, chosen_arena};
use crate::state::Piece;
use crate::{Errand, Game, Library, Position, Stats, Step, View};

/// A game as one player sees it. Unlike a [`View`] it copies nothing, and works out only what it is asked.
#[derive(Clone, Copy)]
pub struct Sight<'g> {
    pub(crate) game: &'g Game,
    pub(crate) board: Board<'g>,
    seat: Seat,
}

/// A card that the player can see.
#[derive(Clone, Copy)]
pub struct Seen<'s> {
    board: &'s Board<'s>,
    id: CardId,
}

/// A cost or an effect that is under way.
#[derive(Clone, Copy)]
pub struct Underway<'s> {
    sight: &'s Sight<'s>,
    scope: &'s Scope,
    /// Its node in the [library's code](Library::code).
    pub op: OpId,
    /// The effect that it pays for.
    pub pays_for: Option<OpId>,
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

    fn card_of(&self, object: Object) -> Option<Seen<'_>> {
        self.card(self.board.table.card_of(object))
    }
}

impl<'s> Seen<'s> {
    #[inline]
    pub fn id(self) -> CardId {
        self.id
    }

    /// Its index in the pool's `cards`.
    #[inline]
    pub fn index(self) -> usize {
        self.piece().card
    }

    #[inline]
    pub fn face(self) -> &'s Face {
        self.board.face(self.id)
    }

    #[inline]
    pub fn position(self) -> Position {
        self.piece().position
    }

    #[inline]
    pub fn owner(self) -> Seat {
        self.piece().owner
    }

    #[inline]
    pub fn controller(self) -> Seat {
        self.piece().controller
    }

    pub fn stats(self) -> Stats {
        self.board.stats(self.id)
    }

    #[inline]
    pub fn damage(self) -> u32 {
        self.piece().damage
    }

    pub fn remaining_hp(self) -> i32 {
        self.board.remaining_hp(self.id)
    }

    #[inline]
    pub fn is_exhausted(self) -> bool {
        self.piece().exhausted
    }

    pub fn is_epic_used(self) -> bool {
        self.piece().epics_used != 0
    }

    pub fn printed_abilities(self) -> &'s [AbilityId] {
        self.board.library.printed(self.index())
    }

    /// Those that work now, each keyword followed by its definition's, in the order of [`Game::abilities`].
    pub fn abilities(self) -> impl Iterator<Item = AbilityId> {
        self.board.working(self.id).map(|line| line.held.ability)
    }

    /// The keyword's number, or 0 if it has none. `None` if the card lacks the keyword.
    pub fn keyword(self, name: &str) -> Option<i32> {
        self.board.keywords_of(self.board.now(self.id)).find(|(own, _)| *own == name).map(|(_, it)| it.unwrap_or(0))
    }

    pub fn upgrades(self) -> impl Iterator<Item = Seen<'s>> {
        self.board.table.upgrades(self.id).map(move |id| Seen { id, ..self })
    }

    pub fn measure(self, measure: &Measure) -> Option<i32> {
        Some(self.board.measure_of(self.board.now(self.id), *measure))
    }

    /// `None` for a trait that refers to other cards, to players or to slots.
    pub fn has(self, property: &Trait) -> Option<bool> {
        self.board.has_plain_trait(self.board.now(self.id), property)
    }

    #[inline]
    fn piece(self) -> &'s Piece {
        &self.board.table[self.id]
    }
}

impl<'s> Underway<'s> {
    /// The card that has the ability.
    pub fn bearer(&self) -> Option<Seen<'s>> {
        self.sight.card_of(self.scope.this)
    }

    pub fn controller(&self) -> Seat {
        self.scope.you
    }

    /// The number of the keyword that is being read.
    pub fn parameter(&self) -> i32 {
        self.scope.parameter
    }

    /// Those of the slot's cards that the player can see.
    pub fn cards(&self, slot: Slot) -> impl Iterator<Item = Seen<'s>> {
        let sight = self.sight;
        self.scope.objects(slot).iter().filter_map(move |object| sight.card_of(*object))
    }

    pub fn number(&self, slot: Slot) -> Option<i32> {
        if let Value::Number(number) = self.scope.get(slot)? { Some(*number) } else { None }
    }

    pub fn player(&self, slot: Slot) -> Option<Seat> {
        if let Value::Player(seat) = self.scope.get(slot)? { Some(*seat) } else { None }
    }

    pub fn arena(&self, slot: Slot) -> Option<Arena> {
        chosen_arena(self.scope.get(slot)?)
    }
}
