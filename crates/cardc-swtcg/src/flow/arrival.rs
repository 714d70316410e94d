//! A unit that comes into an arena, and the chance that follows.

use cardc_interp::Object;
use cardc_ir::swtcg::Side;

use super::Task;
use crate::offer::Openings;
use crate::state::Happened;
use crate::{CardId, Chance, Game, Position, Step};

impl Game {
    /// `player` has just deployed, moved or put the card where it is.
    pub(super) fn note_arrival(&mut self, card: CardId, player: Side) {
        let board = self.board();
        if self.table.step == Step::Setup || !board.is_unit(card) || !matches!(board.position(card), Position::Arena(_))
        {
            return;
        }
        let is_awaited = Side::BOTH.into_iter().any(|side| board.derived.openings[side].contains(Openings::ARRIVAL));
        let has_chance = board.side(card) == player && is_awaited;
        let (object, stamp) = (self.table.object(card), self.stamp());
        self.flow.arrivals.extend(has_chance.then_some(object));
        self.announce(Happened::Arrives(object).stamped(stamp).by(player));
    }

    /// Sets the chances of the units that have arrived.
    pub(super) fn next_arrivals(&mut self) {
        let arrivals = std::mem::take(&mut self.flow.arrivals);
        self.next(arrivals.into_iter().map(Task::OpenArrival));
    }

    pub(super) fn open_arrival(&mut self, unit: Object) {
        let stamp = self.stamp();
        self.table.arrivals.push((stamp, unit));
        self.next([Task::chance(Chance::Arrival), Task::CloseArrival, Task::Settle]);
    }
}
