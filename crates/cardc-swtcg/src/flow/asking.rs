//! Puts decisions to the players.

use cardc_interp::{Division, offered_numbers};
use cardc_ir::swtcg::Side;
use serde::{Deserialize, Serialize};

use super::{Going, Stop};
use crate::board::Board;
use crate::state::count_of;
use crate::{CardId, Chance, Context, Decision, Game, Logged, Move, Question};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub player: Side,
    pub index: usize,
    pub chosen: Move,
}

impl Game {
    /// The next answer that the task has had or, if it has had no more, the only option. Otherwise the game stops.
    pub(super) fn ask(&mut self, decision: impl FnOnce(Board) -> Decision) -> Going<Answer> {
        if self.flow.answers.is_spent() {
            let decision = decision(self.board());
            let is_idle = matches!(decision.context, Context::Chance(chance) if chance != Chance::General);
            // A game in which nobody can do anything must still come back to its caller.
            let is_overdue = decision.context == Context::Build && self.flow.stopped_in != self.table.turn;
            if decision.options.len() > 1 || self.flow.pausing && !is_idle || is_overdue {
                self.flow.stopped_in = self.table.turn;
                self.flow.decision = Some(decision);
                return Err(Stop);
            }
            self.take(&decision, 0);
        }
        self.flow.answers.read()
    }

    /// Notes the answer for the task that asked.
    pub(crate) fn take(&mut self, decision: &Decision, index: usize) {
        let chosen = decision.options.get(index).cloned().unwrap_or(Move::Pass);
        match &decision.context {
            Context::Question { question, .. } if is_told(question, &chosen) => {
                let secret = match chosen {
                    Move::Card(card) => !self.board().sees(decision.player.opponent(), card),
                    _ => false,
                };
                self.record(Logged::Chose { player: decision.player, choice: chosen.clone(), secret });
            }
            Context::Question { .. } | Context::Triggers => {}
            Context::Setup | Context::Build | Context::Retreat | Context::WouldAttack | Context::Chance(_) => {
                if decision.default.is_some_and(|default| default != index) {
                    self.flow.laps.forget();
                }
            }
        }
        self.flow.answers.given.push(Answer { player: decision.player, index, chosen });
    }

    /// `options` is not empty.
    pub(super) fn question(
        &mut self,
        player: Side,
        question: Question,
        options: Vec<Move>,
        default: Option<usize>,
    ) -> Going<Answer> {
        let doer = self.flow.doer;
        let context =
            Context::Question { source: doer.source, keyword: self.library.code.keyword_name(doer.keyword), question };
        let default = default.or((options.len() == 1).then_some(0));
        self.ask(|_| Decision { player, context, options, default })
    }

    pub(super) fn accepts(&mut self, player: Side, question: Question) -> Going<bool> {
        Ok(self.question(player, question, vec![Move::Accept, Move::Decline], Some(1))?.chosen == Move::Accept)
    }

    /// `default` is a number, not an index.
    pub(super) fn number(
        &mut self,
        player: Side,
        question: Question,
        (least, most): (u32, u32),
        default: Option<u32>,
    ) -> Going<u32> {
        let options: Vec<Move> = offered_numbers(least, most).map(Move::Number).collect();
        let default = default.and_then(|number| options.iter().position(|option| *option == Move::Number(number)));
        Ok(if let Move::Number(number) = self.question(player, question, options, default)?.chosen {
            number
        } else {
            least
        })
    }

    /// Picks from `fewest` to `most` of the items, one at a time, as long as any `fits` with those before it.
    pub(super) fn pick<T: Clone>(
        &mut self,
        player: Side,
        mut items: Vec<T>,
        (fewest, most): (u32, u32),
        question: impl Fn(u32) -> Question,
        options: impl Fn(&mut Self, &[T]) -> Vec<Move>,
        fits: impl Fn(&Self, &[T], &T) -> bool,
    ) -> Going<Vec<T>> {
        let takes_all =
            fewest >= count_of(&items) && (1..items.len()).all(|index| fits(self, &items[..index], &items[index]));
        let mut picked = Vec::new();
        while count_of(&picked) < most && !items.is_empty() {
            let question = question(count_of(&picked));
            let mut moves = options(self, &items);
            if takes_all && !self.flow.pausing && !matches!(question, Question::Order { .. }) {
                moves.truncate(1);
            }
            let may_stop = count_of(&picked) >= fewest;
            moves.extend(may_stop.then_some(Move::Done));
            let default = if may_stop { Some(items.len()) } else { takes_all.then_some(0) };
            let index = self.question(player, question, moves, default)?.index;
            if index >= items.len() {
                break;
            }
            picked.push(items.remove(index));
            items.retain(|item| fits(self, &picked, item));
        }
        Ok(picked)
    }

    pub(super) fn pick_cards(
        &mut self,
        player: Side,
        cards: Vec<CardId>,
        bounds: (u32, u32),
        question: impl Fn(u32) -> Question,
    ) -> Going<Vec<CardId>> {
        self.pick(player, cards, bounds, question, |game, cards| game.offer_cards(player, cards), |_, _, _| true)
    }

    pub(super) fn offer_cards(&mut self, player: Side, cards: &[CardId]) -> Vec<Move> {
        self.flow.behind = cards.to_vec();
        self.board().card_options(player, cards)
    }

    pub(super) fn order(&mut self, player: Side, cards: Vec<CardId>) -> Going<Vec<CardId>> {
        let all = count_of(&cards);
        if all < 2 {
            Ok(cards)
        } else {
            self.pick_cards(player, cards, (all, all), |picked| Question::Order { picked })
        }
    }

    /// Shares `total` out among cards that can each take so much.
    pub(super) fn divide(&mut self, player: Side, total: u32, room: Vec<(CardId, u32)>) -> Going<Vec<(CardId, u32)>> {
        let mut division = Division::new(total, room);
        while division.left > 0 {
            let options = division.options(true).map(|(to, amount)| Move::Assign { to, amount }).collect();
            let question = Question::Divide { picked: count_of(&division.shares), left: division.left };
            let Move::Assign { to, amount } = self.question(player, question, options, None)?.chosen else { break };
            division.assign(to, amount);
        }
        Ok(division.shares)
    }
}

/// Whether the log tells the answer. Others show in what follows from them.
fn is_told(question: &Question, chosen: &Move) -> bool {
    match question {
        Question::Cards { .. } => *chosen != Move::Done,
        Question::OneOf | Question::Number | Question::Arena | Question::Player | Question::Type | Question::Name => {
            true
        }
        Question::May | Question::Attack => *chosen == Move::Decline,
        Question::Mulligan { .. }
        | Question::Order { .. }
        | Question::Prevent(_)
        | Question::Instance
        | Question::BuildCounters(_)
        | Question::Bid { .. }
        | Question::SecretBid
        | Question::Contest
        | Question::Reroll { .. }
        | Question::DivideHits
        | Question::Divide { .. }
        | Question::StayTapped(_)
        | Question::Duplicate
        | Question::Trap
        | Question::Unload(_) => false,
    }
}
