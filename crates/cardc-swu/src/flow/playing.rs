//! Paying for a card and putting it into play (6.2.4 and 6.2.5).

use cardc_interp::{CardId, Evaluate, Form, Going, Mode, Object, OpId, Run, count_of};
use cardc_ir::swu::{Action, CardType, Fate, Timing};
use serde::{Deserialize, Serialize};

use super::Task;
use super::asking::Picking;
use super::resolving::{Ending, Resolution};
use super::threats::Peril;
use super::triggers::Parties;
use crate::board::Staleness;
use crate::library::Place;
use crate::offer::{Extra, Quote, Terms};
use crate::state::{Fated, What};
use crate::{Game, Logged, Position, Question};

/// A play whose costs are paid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Paid {
    /// Its cost is what was paid.
    quote: Quote,
    exploited: Vec<Object>,
}

impl Game {
    /// One card of a modified Play a Card action. What it triggers resolves before the next is played (7.1.7).
    pub(super) fn play_by(&mut self, op: OpId, card: Object, is_last: bool) -> Going {
        let Some((library, scope)) = self.running() else { return Ok(()) };
        let (Some(Action::Play(play)), board) = (library.code.action(op), self.board()) else { return Ok(()) };
        let (Some(id), Some(player)) = (board.table.current(card), board.player(&play.player, scope.context())) else {
            return Ok(());
        };
        let mut quotes = Vec::new();
        board.each_quote(id, player, &Terms::of(&board, play, scope.context()), |quote| quotes.push(quote));
        if quotes.is_empty() {
            return Ok(());
        }
        let options = quotes.iter().map(|quote| board.move_for(quote)).collect();
        let quote = quotes.swap_remove(self.question(player, Question::Play, options, None)?.index);
        self.did(1, true);
        if !is_last {
            self.next([Task::Check, Task::triggers(self.flow.waiting.len())]);
        }
        self.flow.doer.player = Some(player);
        self.next([Task::Pay(Box::new(quote))]);
        Ok(())
    }

    pub(super) fn pay_for(&mut self, quote: &Quote) -> Going {
        let (card, player) = (self.table.card_of(quote.card), quote.player);
        let exploited = self.pick_exploited(quote)?;
        let paid = quote.cost.saturating_sub(count_of(&exploited).saturating_mul(quote.exploit.1));
        let (on, keyword) =
            (quote.on.map(|unit| self.table.card_of(unit)), self.library.code.keyword_name(quote.keyword));
        self.record(Logged::Played { player, card, on, paid, keyword });
        self.table.declared.push(quote.card);
        self.spend(player, paid);
        for ongoing in self.table.lasting.iter_mut().filter(|it| quote.counted_by.contains(&it.stamp)) {
            ongoing.plays = ongoing.plays.saturating_add(1);
        }
        let threats: Vec<_> = exploited.iter().map(|unit| self.doom(*unit, Peril::Defeat)).collect();
        let exploited = threats.iter().map(|threat| threat.target).collect();
        self.next([Task::Arrive(Box::new(Paid { quote: Quote { cost: paid, ..quote.clone() }, exploited }))]);
        for Extra { cost, scope, is_in_place_of_cost } in quote.extras.iter().rev().cloned() {
            let run = Run::new(cost, Mode::Cost(player), self.fresh_run(scope));
            self.next([Task::Begin(Box::new(Resolution::new(run, Ending::Extra { is_in_place_of_cost })))]);
        }
        self.threaten(threats, false);
        Ok(())
    }

    fn pick_exploited(&mut self, quote: &Quote) -> Going<Vec<CardId>> {
        if quote.exploit.0 == 0 {
            return Ok(Vec::new());
        }
        let (card, max) = (self.table.card_of(quote.card), quote.exploit.0);
        let fewest = quote.fewest_exploited(self.table.ready_resources(quote.player));
        let units = self.board().exploitable(quote).collect();
        self.pick(
            units,
            Picking::new(quote.player, (fewest, max), |picked| Question::Exploit { card, picked, max }),
            |_, _, _| true,
        )
    }

    pub(super) fn arrive(&mut self, Paid { quote, exploited }: &Paid) {
        self.table.declared.pop();
        let (Some(id), player) = (self.table.current(quote.card), quote.player) else { return };
        let (from, is_event) = (self.table[id].position, self.last_board().face(id).card_type == CardType::Event);
        let effects = if is_event && !quote.is_blanked { self.event_effects(id, quote) } else { Vec::new() };
        self.new_moment();
        let object = if is_event && quote.on.is_none() {
            self.put(id, Position::Discard, self.table[id].owner, None)
        } else {
            self.put(id, self.entrance(id, quote.on.map(|unit| self.table.card_of(unit))), player, None)
        };
        self.table[id].paid = quote.cost;
        self.carry_effects(quote.card, object);
        let doer = self.flow.doer;
        for mut gain in quote.gains.iter().cloned() {
            gain.targets.iter_mut().for_each(|(target, _)| *target = object);
            self.act_for(&gain.scope, false);
            self.make_lasting(gain);
        }
        self.flow.doer = doer;
        let fate = |unit: &Object| Fated { by: object.0, fate: Fate::Exploited, object: *unit };
        self.edit(Staleness::Layout).fates.extend(exploited.iter().map(fate));
        if !quote.enters_ready {
            self.enter_exhausted(id);
        }
        if let Some(top) = self.table.players[player].deck.last().copied().filter(|_| quote.restock) {
            self.transfer(top, Position::Resource, player, None);
            self.table[top].exhausted = true;
        }
        self.emit(
            What::Plays { using: quote.keyword, from },
            Parties::of(player, object).with(quote.on).amount(quote.cost),
        );
        if self.table[id].position.is_face_up() {
            self.announce_entering(id);
        }
        for (effect, mut scope) in effects.into_iter().rev() {
            scope.this = object;
            let resolution = Resolution::effect(effect, self.fresh_run(scope), Ending::Effect);
            self.next([Task::Begin(Box::new(resolution))]);
        }
        self.lap(id);
    }

    /// The event abilities that the card has as it is played.
    fn event_effects(&mut self, id: CardId, quote: &Quote) -> Vec<(OpId, cardc_interp::Scope)> {
        let board = self.board();
        let lines =
            board.sheet(id).lines.iter().filter(|line| matches!(line.place, Place::WhilePlayed | Place::Anywhere));
        let effects = lines.filter_map(|line| {
            let Form::Played(played) = &board.library.code[line.held.ability].form else { return None };
            let scope = board.scope_for(quote.card, quote.player, line);
            (played.timing == Timing::Event && board.allows(&played.only_if, scope.context()))
                .then_some((played.effect, scope))
        });
        effects.collect()
    }
}
