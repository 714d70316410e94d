//! Which cards a player can see.

use cardc_ir::swtcg::{Rule, Side};

use super::Board;
use super::Topics;
use crate::{CardId, Move, Position};

impl Board<'_> {
    pub fn sees(self, side: Side, id: CardId) -> bool {
        let piece = &self.table[id];
        let is_open = match piece.position {
            Position::Deck | Position::Under(_) => false,
            Position::Hand | Position::PartiallyBuilt => piece.owner == side,
            Position::SetAside | Position::OutOfGame => {
                piece.status.known_only_to.as_ref().is_none_or(|sides| sides.contains(&side))
            }
            Position::Discard
            | Position::BuildZone
            | Position::Arena(_)
            | Position::Piloting(_)
            | Position::Attached(_)
            | Position::Beneath(_)
            | Position::Resolving => true,
        };
        is_open
            || self.notes.seen.contains(&(piece.object, side))
            || self.any_rule(
                Topics::EXPOSE,
                |ruling| matches!(ruling.rule, Rule::Expose { cards } if ruling.picks(cards, id)),
            )
    }

    pub fn is_public(self, id: CardId) -> bool {
        Side::BOTH.into_iter().all(|side| self.sees(side, id))
    }

    /// The options of a choice among these cards.
    pub fn card_options(self, side: Side, cards: &[CardId]) -> Vec<Move> {
        (0..)
            .zip(cards)
            .map(|(place, id)| if self.sees(side, *id) { Move::Card(*id) } else { Move::Hidden(place) })
            .collect()
    }
}
