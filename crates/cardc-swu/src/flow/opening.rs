//! Setup (5.2), and the choice of resources.

use cardc_interp::{CardId, Going, Seat, count_of, unsigned};
use cardc_ir::swu::Frame;

use super::Task;
use super::asking::Picking;
use crate::board::Staleness;
use crate::{Game, Logged, Move, Position, Question, SEATS, Step, opponent};

const OPENING_HAND: i32 = 6;
const OPENING_RESOURCES: u32 = 2;

impl Game {
    pub(super) fn choose_first_player(&mut self) -> Going {
        // The player who was picked at random holds the initiative until they have chosen.
        let chooser = self.table.initiative;
        let seats = [chooser, opponent(chooser)];
        let first =
            seats[self.question(chooser, Question::FirstPlayer, seats.map(Move::Player).into(), Some(0))?.index];
        let table = self.edit(Staleness::Details);
        (table.initiative, table.active) = (first, first);
        self.record(Logged::GoesFirst(first));
        SEATS.into_iter().for_each(|seat| self.shuffle(seat));
        Ok(())
    }

    pub(super) fn deal_hands(&mut self) {
        let [first, second] = [self.table.initiative, opponent(self.table.initiative)];
        for seat in [first, second] {
            if self.table.players[seat].hand.is_empty() {
                self.draw_opening_hand(seat);
            }
        }
        self.next([
            Task::Mulligan(first),
            Task::Mulligan(second),
            Task::Resource(first),
            Task::Resource(second),
            Task::NextRound,
        ]);
    }

    pub(super) fn mulligan(&mut self, player: Seat) -> Going {
        if self.opening_frames(player).contains(&Frame::NoMulligan) || !self.accepts(player, Question::Mulligan)? {
            return Ok(());
        }
        self.record(Logged::Mulligan(player));
        self.new_moment();
        for id in self.table.players[player].hand.clone() {
            self.put(id, Position::Deck, player, None);
        }
        self.shuffle(player);
        self.draw_opening_hand(player);
        Ok(())
    }

    pub(super) fn resource(&mut self, player: Seat) -> Going {
        let (hand, is_opening): (Vec<CardId>, _) =
            (self.table.players[player].hand.clone(), self.table.step == Step::Setup);
        let opening = OPENING_RESOURCES.min(count_of(&hand));
        let (min, max) = if is_opening { (opening, opening) } else { (0, 1) };
        let question = |picked| Question::Resource { picked, min, max };
        if hand.is_empty() {
            return self.question(player, question(0), vec![Move::Done], None).map(drop);
        }
        let cards = self.pick(hand, Picking::new(player, (min, max), question), |_, _, _| true)?;
        self.new_moment();
        for id in cards {
            self.transfer(id, Position::Resource, player, None);
            self.table[id].exhausted = !is_opening;
        }
        Ok(())
    }

    fn draw_opening_hand(&mut self, player: Seat) {
        let extra = |frame: Frame| if let Frame::OpeningHand(extra) = frame { extra } else { 0 };
        let size = self.opening_frames(player).into_iter().map(extra).fold(OPENING_HAND, i32::saturating_add);
        self.draw(player, unsigned(size));
    }

    /// Those of the player's leader and base.
    fn opening_frames(&mut self, player: Seat) -> Vec<Frame> {
        let board = self.board();
        let holdings = &board.table.players[player];
        holdings
            .leader
            .into_iter()
            .chain([holdings.base])
            .flat_map(|id| board.frames(id))
            .map(|(_, it)| it.clone())
            .collect()
    }
}
