//! What the rules put right whenever an effect or a move is over.

use cardc_ir::swtcg::{Arena, CardType, Resource};

use super::{Going, Task};
use crate::board::{Board, Topics};
use crate::state::{Facets, Happenings, unsigned};
use crate::{CardId, Game, Move, Position, Question, Spot, Step};

impl Game {
    /// Puts one thing right, and comes again until there is nothing.
    pub(super) fn check(&mut self) -> Going {
        if self.is_checked || self.table.step == Step::Setup {
            return Ok(());
        }
        self.by_the_rules();
        let place = self.flow.tasks.len();
        let (is_crowded, is_loaded) = (self.board().is_crowded(), self.board().is_loaded());
        let has_acted = is_crowded && (self.replace_location() || self.replace_resource())
            || self.check_health(&[])
            || is_crowded && (self.send_unit_home() || self.drop_unlisted() || self.drop_duplicate()?)
            || is_loaded && (self.unseat_pilot()? || self.unload()?)
            || is_crowded && self.start_contest()?;
        if has_acted {
            self.flow.tasks.insert(place, (Task::Check, self.flow.doer));
        }
        let watches = self.board().derived.hears.contains(Happenings::HOLDS);
        if !has_acted && (watches || !self.notes.holding.is_empty()) {
            self.notice_conditions();
        }
        self.flow.check_reads = if is_crowded || is_loaded || watches { Facets::all() } else { Facets::COUNTERS };
        self.is_checked = !has_acted && self.table.dooms.is_empty();
        Ok(())
    }

    fn replace_location(&mut self) -> bool {
        let board = self.board();
        let oldest = Arena::ALL
            .into_iter()
            .filter(|arena| board.locations_in(*arena).count() > 1)
            .find_map(|arena| board.locations_in(arena).min_by_key(|id| self.table[*id].rank));
        oldest.map(|location| self.discard_now(vec![(location, Vec::new())])).is_some()
    }

    /// A unit that an effect let into another arena leaves it when the effect ends.
    fn send_unit_home(&mut self) -> bool {
        let board = self.board();
        let changed = board.units().find_map(|id| {
            let is_guest = matches!(board.position(id), Position::Arena(arena)
                if !board.face(id).is(arena.unit_type()) && board.profile(id).gained_arenas.contains(&arena));
            (is_guest != self.table[id].status.is_guest).then_some((id, is_guest))
        });
        let Some((unit, is_guest)) = changed else { return false };
        self.edit(Facets::LAYOUT)[unit].status.is_guest = is_guest;
        if !is_guest {
            self.go_to_own_arena(unit);
        }
        true
    }

    /// A card that only a rule let into a stack leaves it when that rule is gone.
    fn drop_unlisted(&mut self) -> bool {
        let board = self.board();
        let is_unlisted = |id: &CardId| {
            self.table[*id].status.is_listed
                && matches!(board.position(*id), Position::Beneath(top) if self.table.is_in_play(top) && !board.is_listed(*id, top))
        };
        let unlisted = self.table.on_table().find(is_unlisted);
        unlisted.map(|card| self.discard_now(vec![(card, Vec::new())])).is_some()
    }

    fn drop_duplicate(&mut self) -> Going<bool> {
        let board = self.board();
        let are_one = |one: CardId, other: CardId| {
            one < other && board.side(one) == board.side(other) && board.are_namesakes(one, other)
        };
        let pair_of = |one| Some([one, board.in_play().find(|other| are_one(one, *other))?]);
        let Some(mut pair) = board.in_play().filter(|id| board.unique_name(*id).is_some()).find_map(pair_of) else {
            return Ok(false);
        };
        let cost = |id: CardId| unsigned(board.now(id).total_cost());
        pair.sort_by_key(|id| (cost(*id), self.table[*id].rank));
        let (player, difference) = (board.side(pair[0]), cost(pair[1]) - cost(pair[0]));
        let options = &pair[..if difference <= board.spendable(player, Resource::Force) { 2 } else { 1 }];
        let index = self
            .question(player, Question::Duplicate, options.iter().copied().map(Move::Card).collect(), Some(0))?
            .index;
        self.pay(player, Resource::Force, if index == 0 { 0 } else { difference });
        self.doom(vec![(pair[index], Vec::new())], false, None);
        self.lap(pair[index]);
        Ok(true)
    }

    fn unseat_pilot(&mut self) -> Going<bool> {
        let board = self.board();
        let misfits =
            |id: &CardId| matches!(board.position(*id), Position::Piloting(unit) if !board.pilot_suits(*id, unit));
        let Some(pilot) = board.in_play().find(misfits) else { return Ok(false) };
        self.step_off(pilot)?;
        Ok(true)
    }

    fn unload(&mut self) -> Going<bool> {
        let board = self.board();
        let carriers = board.in_play().filter_map(|id| board.position(id).host());
        let Some((unit, cards)) =
            carriers.map(|unit| (unit, board.surplus(unit, None))).find(|(_, cards)| !cards.is_empty())
        else {
            return Ok(false);
        };
        let (options, latest) = (
            cards.iter().copied().map(Move::Card).collect(),
            (0..cards.len()).max_by_key(|it| self.table[cards[*it]].rank),
        );
        let card = cards[self.question(board.side(unit), Question::Unload(unit), options, latest)?.index];
        if self.board().is_equipment(card) {
            self.shift_and_tell(card, Position::BuildZone);
        } else {
            self.step_off(card)?;
        }
        Ok(true)
    }

    /// A Pilot that must leave its unit. That is its move for the turn.
    fn step_off(&mut self, pilot: CardId) -> Going {
        let (board, player) = (self.board(), self.board().side(pilot));
        let mut options: Vec<(Move, Position)> = Vec::new();
        if board.profile(pilot).zone.arena().is_some() {
            let arenas = board
                .ways_out(pilot)
                .into_iter()
                .filter_map(|spot| if let Spot::Arena(arena) = spot { Some(arena) } else { None });
            options.extend(arenas.map(|arena| (Move::Arena(arena), Position::Arena(arena))));
        }
        options.push((Move::Relocate { card: pilot, to: Spot::BuildZone }, Position::BuildZone));
        if self.table.step == Step::Build(player) && !self.table[pilot].status.changed_seat {
            options.extend(
                board.seats_for(pilot).into_iter().map(|unit| (Move::Pilot { pilot, unit }, Position::Piloting(unit))),
            );
        }
        let (moves, places): (Vec<Move>, Vec<Position>) = options.into_iter().unzip();
        let index = if moves.len() > 1 { self.question(player, Question::Arena, moves, Some(0))?.index } else { 0 };
        self.take_seat(pilot, places[index]);
        Ok(())
    }
}

impl Board<'_> {
    /// Whether two cards may be unable to stay in play together, or one may be where only an effect has let it.
    fn is_crowded(&self) -> bool {
        *self.derived.is_crowded.get_or_init(|| {
            let is_guest = |id: CardId| {
                let status = &self.table[id].status;
                status.is_guest || status.is_listed || !self.profile(id).gained_arenas.is_empty()
            };
            let is_single = |id: &CardId| {
                self.unique_name(*id).is_some()
                    || [CardType::Location, CardType::Resource].iter().any(|it| self.face(*id).is(*it))
            };
            let are_both = |one, other, card_type| self.face(one).is(card_type) && self.face(other).is(card_type);
            let clash = |one: CardId, other: CardId| {
                self.are_namesakes(one, other)
                    || are_both(one, other, CardType::Location) && self.position(one) == self.position(other)
                    || are_both(one, other, CardType::Resource) && self.side(one) == self.side(other)
            };
            let singles: Vec<CardId> = self.in_play().filter(is_single).collect();
            self.table.on_table().any(is_guest)
                || (1..singles.len()).any(|last| singles[..last].iter().any(|one| clash(*one, singles[last])))
        })
    }

    /// Whether a unit may carry what it should not.
    fn is_loaded(&self) -> bool {
        self.derived.has_pilots || self.has_rule(Topics::CARRY_AT_MOST)
    }
}
