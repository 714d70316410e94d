//! A window on a game that answers only what one player may know.

use cardc_interp::{AbilityId, Host, Object, OpId, Origin, Scope, Value};
use cardc_ir::Slot;
use cardc_ir::swtcg::{Arena, Face, Measure, Side, Trait};

use crate::board::{Board, Label};
use crate::state::{Intent, Stage, seat_of, side_of};
use crate::{CardId, Game, Library, Move, Pending, Position, Purpose, Stats, Step, View, Zone};

/// A game as one player sees it. Unlike a [`View`] it copies nothing, and works out only what it is asked.
#[derive(Clone, Copy)]
pub struct Sight<'g> {
    pub(crate) game: &'g Game,
    pub(crate) board: Board<'g>,
    side: Side,
}

/// A card that the player can see.
#[derive(Clone, Copy)]
pub struct Seen<'s> {
    board: &'s Board<'s>,
    id: CardId,
}

/// Dice that can be rerolled now.
#[derive(Clone, Copy)]
pub struct SeenRoll<'g> {
    pub player: Side,
    pub dice: &'g [u8],
    /// The lowest face that hits, after all effects. `None` for dice that do no damage.
    pub hits_on: Option<i32>,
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

    fn card_of(&self, object: Object) -> Option<Seen<'_>> {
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

impl<'s> Seen<'s> {
    #[inline]
    pub fn id(self) -> CardId {
        self.id
    }

    /// Its index in the pool's `cards`.
    #[inline]
    pub fn index(self) -> usize {
        self.board.table[self.id].card
    }

    #[inline]
    pub fn face(self) -> &'s Face {
        self.board.face(self.id)
    }

    #[inline]
    pub fn position(self) -> Position {
        self.board.position(self.id)
    }

    #[inline]
    pub fn zone(self) -> Zone {
        self.board.table.zone(self.id)
    }

    #[inline]
    pub fn controller(self) -> Side {
        self.board.side(self.id)
    }

    #[inline]
    pub fn stats(self) -> Stats {
        self.board.now(self.id).stats()
    }

    #[inline]
    pub fn is_tapped(self) -> bool {
        self.board.table[self.id].status.tapped
    }

    #[inline]
    pub fn damage(self) -> u32 {
        self.board.table[self.id].status.damage
    }

    #[inline]
    pub fn build_counters(self) -> u32 {
        self.board.table[self.id].status.build_counters
    }

    pub fn printed_abilities(self) -> &'s [AbilityId] {
        self.board.library.printed(self.index())
    }

    /// Those that it has now, in the order in which a [`Usable`](crate::Usable) counts them. It may be empty for a card
    /// none of whose abilities works where it is.
    pub fn abilities(self) -> impl Iterator<Item = AbilityId> {
        self.board.held(self.id).iter().map(|held| held.ability)
    }

    pub fn attack_dice(self) -> u32 {
        self.board.attack_dice(self.id)
    }

    /// What is added to each of its attack dice.
    pub fn die_bonus(self) -> i32 {
        self.board.die_bonus(self.id)
    }

    /// The lowest total of a die that hits it.
    pub fn hit_on(self) -> i32 {
        self.board.hit_on(self.board.object(self.id))
    }

    /// Whether the rules for unique cards take the two for one.
    pub fn is_namesake(self, other: Self) -> bool {
        self.board.are_namesakes(self.id, other.id)
    }

    /// Whether this Equipment is made for such a unit.
    pub fn suits(self, unit: Self) -> bool {
        self.board.equipment_suits(self.id, unit.id)
    }

    pub fn measure(self, measure: &Measure) -> Option<i32> {
        self.board.measure(self.board.object(self.id), measure, self.scope().context())
    }

    /// `None` for a trait that refers to other cards, since they may be hidden, or to the words of an ability.
    pub fn has(self, property: &Trait) -> Option<bool> {
        match property {
            Trait::Subtype(phrase) => Some(self.board.now(self.id).has_subtype(phrase)),
            Trait::Kind(_)
            | Trait::Type(_)
            | Trait::UnitType
            | Trait::ForArena(_)
            | Trait::Side(_)
            | Trait::Named(_)
            | Trait::TitleHas(_)
            | Trait::MultiArena
            | Trait::Keyword(_)
            | Trait::Unique
            | Trait::Tapped
            | Trait::PartiallyBuilt
            | Trait::Doomed
            | Trait::SetAside
            | Trait::FreeToUntap
            | Trait::PilotOf(_) => {
                // Whether secret dice are lethal is as secret as they are.
                let is_secret = *property == Trait::Doomed && self.board.table.pending().any(|it| it.is_secret);
                (!is_secret).then(|| self.board.has(self.board.object(self.id), property, self.scope().context()))
            }
            Trait::Chosen(_)
            | Trait::In(_)
            | Trait::Attacking { .. }
            | Trait::Defending { .. }
            | Trait::OpenTo(_)
            | Trait::LastAttackedBy(_)
            | Trait::HarmableBy(_)
            | Trait::NotedBy(_)
            | Trait::Carrying(_)
            | Trait::On(_)
            | Trait::Fits(_)
            | Trait::FaceDownUnder(_)
            | Trait::StackedUnder(_)
            | Trait::Shares(..)
            | Trait::Most { .. }
            | Trait::Top { .. }
            | Trait::Bottom { .. }
            | Trait::TopUntil { .. } => None,
        }
    }

    fn scope(self) -> Scope {
        Scope::new(self.board.object(self.id), seat_of(self.controller()), Origin { card: self.id.0, ability: 0 })
    }
}

impl<'s> Underway<'s> {
    /// The card that has the ability.
    pub fn bearer(&self) -> Option<Seen<'s>> {
        self.sight.card_of(self.scope.this)
    }

    pub fn controller(&self) -> Side {
        side_of(self.scope.you)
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

    pub fn player(&self, slot: Slot) -> Option<Side> {
        if let Value::Player(seat) = self.scope.get(slot)? { Some(side_of(*seat)) } else { None }
    }

    pub fn arena(&self, slot: Slot) -> Option<Arena> {
        let (_, name) = Label::read(self.scope, slot)?;
        Arena::ALL.into_iter().find(|arena| arena.name() == name)
    }
}
