//! A window on a game that answers only what one player may know.

mod seen;
mod underway;

use cardc_interp::{Object, OpId, Scope};
use cardc_ir::swtcg::{Arena, Side};
pub use seen::Seen;
pub use underway::Underway;

use crate::board::Board;
use crate::state::{Intent, Stage};
use crate::{CardId, Game, Library, Move, Pending, Position, Purpose, Step, View};

/// A game as one player sees it. Unlike a [`View`] it copies nothing, and works out only what it is asked.
#[derive(Clone, Copy)]
pub struct Sight<'g> {
    pub(crate) game: &'g Game,
    pub(crate) board: Board<'g>,
    side: Side,
}

/// Dice that can be rerolled now.
#[derive(Clone, Copy)]
pub struct SeenRoll<'g> {
    pub player: Side,
    pub dice: &'g [u8],
    /// The lowest face that hits, after all effects. `None` for dice that do no damage.
    pub hits_on: Option<i32>,
}

/// What the current disrupt chance is for.
#[derive(Clone, Copy)]
pub struct Disruptable<'s> {
    pub card: Seen<'s>,
    pub player: Side,
    /// That of an ability, a Battle card or a Mission.
    pub effect: Option<Underway<'s>>,
    pub is_attack: bool,
}

impl Game {
    pub fn sight(&self, side: Side) -> Sight<'_> {
        Sight { game: self, board: self.board(), side }
    }
}

impl<'g> Sight<'g> {
    /// All of it, as plain data.
    pub fn view(&self) -> View {
        self.game.view(self.side)
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn library(&self) -> &'g Library {
        self.board.library
    }

    pub fn turn(&self) -> u32 {
        self.board.table.turn
    }

    pub fn step(&self) -> Step {
        self.board.table.step
    }

    /// Whether the arena's battle step of this turn is over.
    pub fn has_fought(&self, arena: Arena) -> bool {
        self.step() != Step::Battle(arena) && self.board.table.fought.contains(&arena)
    }

    pub fn force(&self, side: Side) -> u32 {
        self.board.table.force[side]
    }

    pub fn build_points(&self, side: Side) -> u32 {
        self.board.table.build_points[side]
    }

    /// How many cards of that owner are in exactly that position, seen or not.
    pub fn count(&self, owner: Side, position: Position) -> usize {
        let table = self.board.table;
        match position {
            Position::Deck => table.decks[owner].len(),
            _ if position.is_at_hand() => {
                table.roster.at_hand[owner].iter().filter(|id| table[**id].position == position).count()
            }
            _ => table.pieces.iter().filter(|piece| piece.position == position && piece.owner == owner).count(),
        }
    }

    /// Who controls the arena.
    pub fn holder(&self, arena: Arena) -> Option<Side> {
        self.board.holder(arena)
    }

    /// `None` for a card that is hidden, or not in the game.
    #[inline]
    pub fn card(&self, id: CardId) -> Option<Seen<'_>> {
        let position = self.board.table.pieces.get(id.index())?.position;
        let is_seen = position.stands() || self.board.sees(self.side, id);
        is_seen.then_some(Seen { board: &self.board, id })
    }

    /// Both players' units, Pilots, Equipment, Locations and other face-up cards.
    pub fn in_play(&self) -> impl Iterator<Item = Seen<'_>> {
        self.board.in_play().map(|id| Seen { board: &self.board, id })
    }

    pub fn hand(&self) -> impl Iterator<Item = Seen<'_>> {
        let table = self.board.table;
        let at_hand = table.roster.at_hand[self.side].iter().copied();
        at_hand.filter(|id| table[*id].position == Position::Hand).map(|id| Seen { board: &self.board, id })
    }

    /// The attacker and the defender.
    pub fn attack(&self) -> Option<(Seen<'_>, Seen<'_>)> {
        let fight = self.board.fight()?;
        Some((self.card_of(fight.attacker)?, self.card_of(fight.defender)?))
    }

    /// Those of the player's own attack, once they are counted.
    pub fn hits(&self) -> Option<u32> {
        self.board.table.attack.as_ref().filter(|attack| attack.player == self.side).map(|attack| attack.hits)
    }

    /// `None` too for dice that are secret from the player.
    pub fn roll(&self) -> Option<SeenRoll<'g>> {
        let table = self.board.table;
        let roll = table.roll.as_ref()?;
        let attack = table.attack.as_ref().filter(|_| roll.purpose == Purpose::Attack);
        let hits_on = attack.map(|attack| self.board.hit_on(attack.fight.defender).saturating_sub(attack.die_bonus));
        let is_secret = attack.is_some_and(|attack| attack.is_secret && attack.player != self.side);
        (!is_secret).then_some(SeenRoll { player: roll.player, dice: &roll.dice, hits_on })
    }

    /// The damage of the current prevention chance. Each die that is secret from the player counts as a hit.
    pub fn pending(&self) -> impl Iterator<Item = Pending> {
        let pending = self.board.table.pending().map(|instance| self.game.pending_as_seen(instance, self.side));
        let is_seen = |id: &CardId| self.board.sees(self.side, *id);
        pending.filter(move |it| is_seen(&it.target)).map(move |it| Pending { source: it.source.filter(is_seen), ..it })
    }

    pub fn disruptable(&self) -> Option<Disruptable<'_>> {
        let play = self.board.table.answerable().filter(|play| play.stage == Stage::Open)?;
        let effect = effect_of(&play.intent).map(|(op, scope)| Underway { sight: self, scope, op, pays_for: None });
        let is_attack = matches!(play.intent, Intent::Attack { .. });
        Some(Disruptable { card: self.card_of(play.object)?, player: play.player, effect, is_attack })
    }

    /// The choice, "may" or action from which the player's current question comes.
    pub fn asking(&self) -> Option<Underway<'_>> {
        let run = self.game.flow.asking().filter(|_| self.is_deciding())?;
        let paid_for = self.board.table.plays.last().filter(|play| play.stage == Stage::Paying);
        let pays_for = paid_for.and_then(|play| Some(effect_of(&play.intent)?.0));
        Some(Underway { sight: self, scope: run.scope(), op: run.asked()?, pays_for })
    }

    /// The player's own move that has led to the current question, if it is not yet made.
    pub fn making(&self) -> Option<&'g Move> {
        let is_move = |chosen: &&Move| matches!(chosen, Move::Use(_) | Move::Play { .. } | Move::Complete { .. });
        self.game.flow.first_answer().filter(is_move).filter(|_| self.is_deciding())
    }

    fn is_deciding(&self) -> bool {
        self.game.decision().is_some_and(|decision| decision.player == self.side)
    }

    pub(super) fn card_of(&self, object: Object) -> Option<Seen<'_>> {
        self.card(self.board.table.card_of(object))
    }
}

fn effect_of(intent: &Intent) -> Option<(OpId, &Scope)> {
    match intent {
        Intent::Card { scope, effects, .. } => Some((effects.first()?.0, scope)),
        Intent::Ability { scope, effect, .. } => Some((*effect, scope)),
        Intent::Entry { .. } | Intent::Attack { .. } | Intent::Retreat | Intent::Rearrange => None,
    }
}
