//! What one player may know of a game.

use std::sync::Arc;

use cardc_ir::swtcg::Side;
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::state::Stage;
use crate::{CardId, Decision, Game, Outcome, Pending, PerSide, Position, Purpose, Stats, Step};

/// A game as one player sees it. It holds neither the identity nor the id of a card that the player cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub side: Side,
    pub turn: u32,
    pub step: Step,
    pub force: PerSide<u32>,
    pub build_points: PerSide<u32>,
    pub hand_size: PerSide<usize>,
    pub deck_size: PerSide<usize>,
    /// Each card that the player can see, by id.
    pub cards: Vec<CardView>,
    /// The cards on the table that the player cannot see.
    pub face_down: Vec<FaceDown>,
    pub attack: Option<AttackView>,
    /// The dice that can be rerolled now.
    pub roll: Option<RollView>,
    /// The damage of the current prevention chance. Each die that is secret from this player counts as a hit.
    pub pending: Vec<Pending>,
    /// The card whose play, ability, attack or deployment the current disrupt chance is for, and its player.
    pub disruptable: Option<(CardId, Side)>,
    /// Only if it is this player's.
    pub decision: Option<Decision>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardView {
    pub id: CardId,
    /// An index into the pool's `cards`.
    pub card: usize,
    pub owner: Side,
    pub controller: Side,
    pub position: Position,
    pub stats: Stats,
    pub tapped: bool,
    pub damage: u32,
    pub build_counters: u32,
    pub counters: Vec<(String, u32)>,
    /// For a card in play: its keywords, printed or granted, each with its number if it has one.
    pub keywords: Vec<(Arc<str>, Option<i32>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaceDown {
    pub owner: Side,
    pub position: Position,
    pub build_counters: u32,
}

/// The attack that is under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackView {
    pub attacker: CardId,
    pub defender: CardId,
    /// The keyword that allows it.
    pub using: Option<Arc<str>>,
    /// Empty until they are rolled, and while they are secret from this player.
    pub dice: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollView {
    pub player: Side,
    pub purpose: Purpose,
    pub dice: Vec<u8>,
    /// The lowest face that hits, after all effects. `None` for dice that do no damage.
    pub hits_on: Option<i32>,
}

impl View {
    pub fn card(&self, id: CardId) -> Option<&CardView> {
        self.cards.binary_search_by_key(&id, |card| card.id).ok().map(|index| &self.cards[index])
    }
}

impl Game {
    pub fn view(&self, side: Side) -> View {
        let (board, table) = (self.board(), &self.table);
        let (seen, mut unseen): (Vec<CardId>, Vec<CardId>) = table.ids().partition(|id| board.sees(side, *id));
        unseen.retain(|id| !matches!(table[*id].position, Position::Hand | Position::Deck));
        unseen.sort_by_key(|id| table[*id].rank);
        let face_down = |id: CardId| FaceDown {
            owner: table[id].owner,
            position: table[id].position,
            build_counters: table[id].status.build_counters,
        };
        let per_side = |count: &dyn Fn(Side) -> usize| PerSide { dark: count(Side::Dark), light: count(Side::Light) };
        let in_hand = |side| table.pieces.iter().filter(|it| it.position == Position::Hand && it.owner == side).count();
        // A card that has gone to a hidden zone while it was attacking or being damaged is no longer named.
        let is_seen = |id: CardId| board.sees(side, id);
        let mut pending: Vec<Pending> = table.pending().map(|instance| self.pending_as_seen(instance, side)).collect();
        let is_blind = table.attack.as_ref().is_some_and(|attack| attack.is_secret && attack.player != side);
        let (mut attack, roll) =
            (self.attack(), self.roll().filter(|roll| !is_blind || roll.purpose != Purpose::Attack));
        attack.iter_mut().filter(|_| is_blind).for_each(|attack| attack.dice.clear());
        pending.retain(|damage| is_seen(damage.target));
        pending.iter_mut().for_each(|damage| damage.source = damage.source.filter(|id| is_seen(*id)));
        let disruptable = table.answerable().filter(|play| play.stage == Stage::Open);
        View {
            side,
            turn: table.turn,
            step: table.step,
            force: table.force,
            build_points: table.build_points,
            hand_size: per_side(&in_hand),
            deck_size: per_side(&|side| table.decks[side].len()),
            cards: seen.into_iter().map(|id| self.card_view(board, id)).collect(),
            face_down: unseen.into_iter().map(face_down).collect(),
            attack: attack.filter(|attack| is_seen(attack.attacker) && is_seen(attack.defender)),
            roll,
            pending,
            disruptable: disruptable
                .map(|play| (table.card_of(play.object), play.player))
                .filter(|(id, _)| is_seen(*id)),
            decision: self.decision().filter(|decision| decision.player == side).cloned(),
            outcome: self.outcome().cloned(),
        }
    }

    fn card_view(&self, board: Board, id: CardId) -> CardView {
        let (piece, code) = (&self.table[id], &self.library.code);
        let held = if self.table.is_in_play(id) { board.held(id) } else { &[] };
        let keywords =
            held.iter().flat_map(|held| code[held.ability].source.keywords().map(|name| (name.into(), held.number)));
        CardView {
            id,
            card: piece.card,
            owner: piece.owner,
            controller: board.side(self.table.top(id)),
            position: piece.position,
            stats: board.now(id).stats(),
            tapped: piece.status.tapped,
            damage: piece.status.damage,
            build_counters: piece.status.build_counters,
            counters: piece.status.counters.clone(),
            keywords: keywords.collect(),
        }
    }

    pub fn attack(&self) -> Option<AttackView> {
        let attack = self.table.attack.as_ref()?;
        let rolling = self.table.roll.as_ref().map(|roll| &roll.dice);
        Some(AttackView {
            attacker: self.table.card_of(attack.fight.attacker),
            defender: self.table.card_of(attack.fight.defender),
            using: self.library.code.keyword_name(attack.fight.using),
            dice: rolling.or(attack.dice.as_ref()).cloned().unwrap_or_default(),
        })
    }

    pub fn roll(&self) -> Option<RollView> {
        let roll = self.table.roll.as_ref()?;
        let attack = self.table.attack.as_ref().filter(|_| roll.purpose == Purpose::Attack);
        let hits_on = attack.map(|attack| self.board().hit_on(attack.fight.defender).saturating_sub(attack.die_bonus));
        Some(RollView { player: roll.player, purpose: roll.purpose, dice: roll.dice.clone(), hits_on })
    }
}
