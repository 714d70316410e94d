//! Which hand to keep, and which of its cards to make resources.

use cardc_ir::swu::CardType;
use cardc_swu::{Position, Seen};

use super::Judge;

/// The resources with which a game begins.
const FIRST_RESOURCES: u32 = 2;
/// Up to so many resources, another is worth more than any card.
const EARLY_GAME: u32 = 5;
/// Later, what another is worth while a card of the hand is out of reach, and while the whole hand is.
const FOR_A_CARD: f32 = 4.0;
const FOR_THE_HAND: f32 = 2.0;

/// What a card of the hand gains by each resource of its cost that can soon be paid, and loses by each other.
const SIZE: f32 = 0.35;
const WAIT: f32 = 0.4;
/// What it gains by being worth more than its cost, and loses by each card of the same cost.
const QUALITY: f32 = 0.3;
const RIVAL: f32 = 0.2;
/// What it gains as a unit, and as the only one for the next round.
const UNIT: f32 = 0.5;
const ONLY_PLAY: f32 = 1.5;

impl Judge<'_> {
    /// A hand needs a unit for the first round, and another for the second.
    pub(super) fn wants_new_hand(&self) -> bool {
        self.units_within(FIRST_RESOURCES) == 0 || self.units_within(FIRST_RESOURCES + 1) < 2
    }

    /// What the bot gains by making the card a resource.
    pub(super) fn as_resource(&self, card: Seen) -> f32 {
        let (scene, seat) = (&self.forecast.scene, self.sight.seat());
        let have = self.sight.resources(seat);
        let waits = |leader: &Seen| leader.position() == Position::BaseZone && !leader.is_epic_used();
        let leader = self.sight.leader(seat).filter(waits).and_then(|leader| leader.face().cost).unwrap_or(0);
        let others = self.sight.hand().filter(|other| other.id() != card.id()).map(|other| scene.cost(other));
        let (dearest, total) = others.fold((0, 0_u32), |(most, sum), cost| (cost.max(most), sum.saturating_add(cost)));
        let need = if have < EARLY_GAME || i64::from(have) < i64::from(leader) {
            10.0
        } else if have < dearest {
            FOR_A_CARD
        } else if have < total {
            FOR_THE_HAND
        } else {
            0.0
        };
        need - self.kept(card, (have + 1).max(FIRST_RESOURCES))
    }

    /// What the card is worth in the hand, to a player who will have so many resources in the next round.
    fn kept(&self, card: Seen, resources: u32) -> f32 {
        let scene = &self.forecast.scene;
        let (cost, entry, is_unit) = (scene.cost(card), scene.entry(card), card.face().card_type == CardType::Unit);
        let wait = cost.saturating_sub(resources + 1) as f32;
        let quality = (entry.worth - cost as f32).clamp(-2.0, 2.0);
        let is_only_play = is_unit && cost <= resources && self.units_within(resources) == 1;
        let rivals = self.sight.hand().filter(|other| scene.cost(*other) == cost).count() as f32;
        1.0 + SIZE * cost.min(resources + 1) as f32 - WAIT * wait + QUALITY * quality - RIVAL * rivals
            + UNIT * f32::from(is_unit)
            + ONLY_PLAY * f32::from(is_only_play)
            - f32::from(entry.is_smuggled)
    }

    fn units_within(&self, resources: u32) -> usize {
        let is_cheap =
            |card: &Seen| card.face().card_type == CardType::Unit && self.forecast.scene.cost(*card) <= resources;
        self.sight.hand().filter(is_cheap).count()
    }
}
