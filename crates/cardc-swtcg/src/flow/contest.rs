//! Contests between the two players' versions of a unique card.

use cardc_ir::swtcg::{Resource, Side};
use serde::{Deserialize, Serialize};

use super::{Going, Task};
use crate::state::unsigned;
use crate::{CardId, Game, Logged, Move, PerSide, Position, Question};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bidding {
    cards: PerSide<CardId>,
    bids: PerSide<u32>,
    player: Side,
    /// The other player did not raise.
    other_stood: bool,
}

impl Game {
    /// Returns whether there is one. Units come before Equipment.
    pub(super) fn start_contest(&mut self) -> Going<bool> {
        if !self.table.step.is_battle_phase() {
            return Ok(false);
        }
        let board = self.board();
        let in_battle = |side: Side| {
            board.in_play().filter(move |id| {
                let is_idle = board.is_equipment(*id) && board.table[*id].status.tapped;
                board.unique_name(*id).is_some()
                    && board.side(*id) == side
                    && board.profile(*id).zone.arena().is_some()
                    && !is_idle
            })
        };
        let rival = |dark| {
            Some(PerSide { dark, light: in_battle(Side::Light).find(|light| board.are_namesakes(dark, *light))? })
        };
        let mut pairs: Vec<PerSide<CardId>> = in_battle(Side::Dark).filter_map(rival).collect();
        if pairs.iter().any(|pair| !board.is_equipment(pair.dark)) {
            pairs.retain(|pair| !board.is_equipment(pair.dark));
        }
        let cards = match pairs[..] {
            [] => return Ok(false),
            [only] => only,
            _ => {
                let options = pairs.iter().map(|pair| Move::Card(pair.dark)).collect();
                pairs[self.question(Side::Dark, Question::Contest, options, Some(0))?.index]
            }
        };
        self.record(Logged::Contest { dark: cards.dark, light: cards.light });
        self.next([Task::Bid(Bidding { cards, bids: PerSide::default(), player: Side::Dark, other_stood: false })]);
        Ok(true)
    }

    pub(super) fn bid(&mut self, bidding: Bidding) -> Going {
        let Bidding { cards, mut bids, player, other_stood } = bidding;
        let (other, last) = (player.opponent(), bids[player]);
        let question = Question::Bid { own: cards[player], other: cards[other], other_bid: bids[other] };
        let force = self.board().spendable(player, Resource::Force).max(last);
        bids[player] = self.number(player, question, (last, force), Some(last))?;
        let stands = bids[player] == last;
        if !stands {
            self.record(Logged::Bid { player, amount: bids[player] });
        }
        if !(stands && other_stood) {
            self.next([Task::Bid(Bidding { cards, bids, player: other, other_stood: stands })]);
            return Ok(());
        }
        let total = |side: Side| unsigned(self.board().now(cards[side]).total_cost()).saturating_add(bids[side]);
        let winner = if total(Side::Light) > total(Side::Dark) { Side::Light } else { Side::Dark };
        self.record(Logged::ContestWon { card: cards[winner] });
        self.pay(winner, Resource::Force, bids[winner]);
        let loser = cards[winner.opponent()];
        if self.board().is_equipment(loser) {
            self.tap(loser);
        } else {
            self.shift_and_tell(loser, Position::BuildZone);
        }
        Ok(())
    }
}
