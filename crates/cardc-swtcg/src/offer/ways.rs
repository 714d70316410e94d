//! The other ways to play a card that rules allow: from another place, or for another cost.

use std::sync::Arc;

use cardc_interp::{KeywordId, Mode, ModifierCode, can_pay};
use cardc_ir::swtcg::Rule;

use crate::board::Topics;
use crate::board::{Board, Ledger, Tax};
use crate::state::side_of;
use crate::{CardId, Position};

pub(crate) struct OtherWay {
    /// Stands in for the card's own cost.
    pub cost: Option<Tax>,
    pub then_removed: bool,
    pub using: Option<KeywordId>,
}

impl Board<'_> {
    pub fn other_way(self, card: CardId, way: Option<u8>) -> Option<OtherWay> {
        self.other_ways(card).nth(way?.into())
    }

    /// Those whose cost can be paid now, each with its number.
    pub(super) fn open_ways(self, card: CardId) -> Vec<(u8, OtherWay)> {
        if !self.has_rule(Topics::MAY_PLAY) {
            return Vec::new();
        }
        let can_be_paid = |(cost, scope): &Tax| {
            // The card has left its place by the time that it is paid for.
            let mut portrait = Arc::unwrap_or_clone(self.portrait(self.object(card)));
            portrait.piece.position = Position::Resolving;
            let pins = [(self.object(card), Arc::new(portrait))];
            can_pay(&self.pinning(&pins), *cost, Mode::Cost(scope.you), scope, Ledger::default())
        };
        (0..=u8::MAX).zip(self.other_ways(card)).filter(|(_, way)| way.cost.as_ref().is_none_or(can_be_paid)).collect()
    }

    fn other_ways(self, card: CardId) -> impl Iterator<Item = OtherWay> {
        let is_out_of_play = self.position(card).is_at_hand()
            || matches!(
                self.position(card),
                Position::Discard | Position::SetAside | Position::Deck | Position::Under(_)
            );
        self.rulings(Topics::MAY_PLAY, move |ruling| match ruling.modifier() {
            ModifierCode::Rule { rule: Rule::MayPlay { cards, then_removed, .. }, cost, .. }
                if is_out_of_play
                    && side_of(ruling.scope.you) == self.table[card].owner
                    && ruling.picks(cards, card) =>
            {
                let cost = cost.map(|cost| (cost, ruling.scope.clone()));
                Some(OtherWay { cost, then_removed: *then_removed, using: ruling.scope.keyword })
            }
            _ => None,
        })
    }
}
