//! What one player may know of a game.

use std::sync::Arc;

use cardc_ir::swtcg::Side;
use serde::{Deserialize, Serialize};

use crate::{CardId, Decision, Outcome, Pending, PerSide, Position, Purpose, Stats, Step};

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
    /// The damage of the current prevention chance.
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
    /// Empty until they are rolled.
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
