//! The build step and the retreat step.

use cardc_ir::swtcg::{Counter, Resource, Side};

use super::{Going, Task};
use crate::board::Act;
use crate::offer::Opening;
use crate::state::{Facets, Intent, seat_of};
use crate::{CardId, Context, Decision, Game, Move, Position, Question, Spot};

impl Game {
    pub(super) fn build_step(&mut self, player: Side) -> Going {
        let pausing = self.flow.pausing;
        let answer = self.ask(|board| {
            let mut options = board.build_moves(player);
            for index in (0..options.len()).filter(|_| pausing) {
                if let Move::Equip { ability, .. } = &options[index]
                    && !options.contains(&Move::Use(ability.clone()))
                {
                    options.push(Move::Use(ability.clone()));
                }
            }
            Decision { player, context: Context::Build, options, default: Some(0) }
        })?;
        let then = vec![Task::Settle, Task::Build(player)];
        match answer.chosen {
            Move::Pass => return Ok(()),
            Move::Build(card) => {
                let points = self.board().spendable(player, Resource::BuildPoints);
                let counters = self.number(player, Question::BuildCounters(card), (1, points), None)?;
                self.pay(player, Resource::BuildPoints, counters);
                self.put_build_counters(card, counters);
            }
            Move::Relocate { card, to } => {
                self.relocate(card, to);
                self.note_arrival(card, player);
            }
            Move::Pilot { pilot, unit } => self.take_seat(pilot, Position::Piloting(unit)),
            Move::Detach(card) => self.shift_and_tell(card, Position::BuildZone),
            Move::Rearrange { card, price } => {
                self.next(then);
                let is_attached = matches!(self.table[self.table.top(card)].position, Position::Attached(_));
                let mut costs: Vec<_> = self.board().equip_cost(card).filter(|_| is_attached).into_iter().collect();
                costs.iter_mut().for_each(|(_, scope)| scope.you = seat_of(player));
                self.pay(player, Resource::BuildPoints, price.build_points);
                self.undertake_with(player, card, Intent::Rearrange, costs);
                return Ok(());
            }
            chosen => return self.play(player, &chosen, &Opening::Build, then),
        }
        self.next(then);
        Ok(())
    }

    /// Lays the card face down first if it is in the hand.
    pub(super) fn put_build_counters(&mut self, card: CardId, counters: u32) {
        if self.table[card].position == Position::Hand {
            self.shift_and_tell(card, Position::PartiallyBuilt);
        }
        self.add_counters(card, &Counter::Build, counters);
    }

    fn relocate(&mut self, card: CardId, to: Spot) {
        let to = if let Spot::Arena(arena) = to { Position::Arena(arena) } else { Position::BuildZone };
        match self.table[card].position {
            Position::Piloting(_) => self.take_seat(card, to),
            from => {
                self.shift_and_tell(card, to);
                self.edit(Facets::DETAILS)[card].status.changed_arena |= matches!(from, Position::Arena(_));
            }
        }
    }

    /// A Pilot's one move of the turn.
    pub(super) fn take_seat(&mut self, pilot: CardId, to: Position) {
        self.shift_and_tell(pilot, to);
        self.edit(Facets::DETAILS)[pilot].status.changed_seat = true;
    }

    pub(super) fn retreat_step(&mut self, player: Side) -> Going {
        let answer = self.ask(|board| Decision {
            player,
            context: Context::Retreat,
            options: board.retreat_moves(player),
            default: Some(0),
        })?;
        if let Move::Retreat(unit) = answer.chosen {
            self.next([Task::Settle, Task::Retreat(player)]);
            let taxes = self.board().taxes(Act::Retreat(self.table.object(unit)), player);
            self.undertake_with(player, unit, Intent::Retreat, taxes);
        }
        Ok(())
    }

    /// A retreat in the retreat step taps the unit and its Pilots.
    pub(super) fn tap_and_retreat(&mut self, player: Side, unit: CardId) {
        self.retreat(player, &[unit]);
        for id in self.table.at(Position::Piloting(unit)).into_iter().chain([unit]) {
            self.set_tapped(id, true);
        }
    }
}
