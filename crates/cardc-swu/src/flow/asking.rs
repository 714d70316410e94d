//! Puts decisions to the players.

use cardc_interp::{CardId, Division, Going, Seat, Stop, count_of, offered_numbers};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::{Context, Decision, Game, Logged, Move, Position, Question, Share, opponent};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Answer {
    pub index: usize,
    pub chosen: Move,
}

/// How cards are picked.
pub(super) struct Picking<Q> {
    pub player: Seat,
    pub fewest: u32,
    pub most: u32,
    /// Given the number of picks so far.
    pub question: Q,
    /// One resource of each player stands for all of theirs.
    pub are_resources_alike: bool,
}

impl<Q: Fn(u32) -> Question> Picking<Q> {
    pub fn new(player: Seat, (fewest, most): (u32, u32), question: Q) -> Self {
        Self { player, fewest, most, question, are_resources_alike: false }
    }
}

impl Game {
    /// The next answer that the task has had or, if it has had no more, the only option. Otherwise the game stops.
    pub(super) fn ask(&mut self, decision: impl FnOnce(Board) -> Decision) -> Going<Answer> {
        if self.flow.answers.is_spent() {
            let decision = decision(self.board());
            if decision.options.len() > 1 || self.flow.pausing {
                self.flow.decision = Some(decision);
                return Err(Stop);
            }
            self.take(decision, 0);
        }
        self.flow.answers.read()
    }

    /// Notes the answer for the task that asked.
    pub(crate) fn take(&mut self, mut decision: Decision, index: usize) {
        let was_open = decision.options.len() > 1;
        let chosen = if index < decision.options.len() { decision.options.swap_remove(index) } else { Move::Pass };
        match &decision.context {
            Context::Action => self.flow.laps.forget(),
            Context::Question { question, .. } if !self.log.is_off && is_told(question, &chosen, was_open) => {
                let secret =
                    matches!(chosen, Move::Card(card) if !self.last_board().sees(opponent(decision.player), card));
                self.record(Logged::Chose { player: decision.player, choice: chosen.clone(), secret });
            }
            Context::Question { .. } | Context::Triggers => {}
        }
        self.flow.answers.given.push(Answer { index, chosen });
    }

    /// `options` is not empty.
    pub(super) fn question(
        &mut self,
        player: Seat,
        question: Question,
        options: Vec<Move>,
        default: Option<usize>,
    ) -> Going<Answer> {
        let doer = self.flow.doer;
        let default = default.or((options.len() == 1).then_some(0));
        self.ask(|board| {
            let context = Context::Question {
                source: doer.source,
                keyword: board.library.code.keyword_name(doer.keyword),
                question,
            };
            Decision { player, context, options, default }
        })
    }

    pub(super) fn accepts(&mut self, player: Seat, question: Question) -> Going<bool> {
        Ok(self.question(player, question, vec![Move::Accept, Move::Decline], Some(1))?.index == 0)
    }

    /// A number from 0 to `most`.
    pub(super) fn number_up_to(&mut self, player: Seat, most: u32) -> Going<u32> {
        let options = offered_numbers(0, most).map(Move::Number).collect();
        Ok(if let Move::Number(number) = self.question(player, Question::Number, options, Some(0))?.chosen {
            number
        } else {
            0
        })
    }

    /// Picks cards one at a time, as long as any `fits` with those before it.
    pub(super) fn pick(
        &mut self,
        mut cards: Vec<CardId>,
        picking: Picking<impl Fn(u32) -> Question>,
        fits: impl Fn(&mut Self, &[CardId], CardId) -> bool,
    ) -> Going<Vec<CardId>> {
        let Picking { player, fewest, most, question, are_resources_alike } = picking;
        let takes_all =
            fewest >= count_of(&cards) && (1..cards.len()).all(|index| fits(self, &cards[..index], cards[index]));
        let mut picked = Vec::new();
        while count_of(&picked) < most && !cards.is_empty() {
            let question = question(count_of(&picked));
            let is_foregone = takes_all && !self.flow.pausing && !matches!(question, Question::Order { .. });
            let offered = if is_foregone { vec![cards[0]] } else { self.distinct(&cards, are_resources_alike) };
            let board = self.last_board();
            let option = |(place, id): (u32, &CardId)| {
                if board.sees(player, *id) { Move::Card(*id) } else { Move::Hidden(place) }
            };
            let mut moves: Vec<Move> = (0..).zip(&offered).map(option).collect();
            let may_stop = count_of(&picked) >= fewest;
            moves.extend(may_stop.then_some(Move::Done));
            let default = if may_stop { Some(offered.len()) } else { takes_all.then_some(0) };
            self.flow.behind = offered;
            let index = self.question(player, question, moves, default)?.index;
            let Some(card) = self.flow.behind.get(index).copied() else { break };
            picked.push(card);
            cards.retain(|other| *other != card && fits(self, &picked, *other));
        }
        Ok(picked)
    }

    /// Leaves out each card that is no different from one before it. A pausing game still offers each token.
    fn distinct(&self, cards: &[CardId], are_resources_alike: bool) -> Vec<CardId> {
        let likeness = |id: CardId| {
            let piece = &self.table[id];
            let card = match piece.position {
                Position::Resource if are_resources_alike => None,
                Position::Attached(_) if !self.flow.pausing && self.library.face(piece.card).token => {
                    Some((piece.card, piece.owner))
                }
                _ => return None,
            };
            Some((piece.position, piece.controller, card))
        };
        let is_new = |(index, id): &(usize, &CardId)| {
            likeness(**id).is_none_or(|like| !cards[..*index].iter().any(|other| likeness(*other) == Some(like)))
        };
        cards.iter().enumerate().filter(is_new).map(|(_, id)| *id).collect()
    }

    /// Shares `total` out among cards that can each take so much. Unless `in_full`, some may be left over.
    pub(super) fn divide(
        &mut self,
        player: Seat,
        share: Share,
        (total, in_full): (u32, bool),
        room: Vec<(CardId, u32)>,
    ) -> Going<Vec<(CardId, u32)>> {
        let mut division = Division::new(total, room);
        while division.left > 0 {
            let mut options: Vec<Move> =
                division.options(in_full).map(|(to, amount)| Move::Assign { to, amount }).collect();
            if options.is_empty() {
                break;
            }
            let default = (!in_full).then_some(options.len());
            options.extend((!in_full).then_some(Move::Done));
            let question = Question::Divide { share, picked: count_of(&division.shares), left: division.left };
            let Move::Assign { to, amount } = self.question(player, question, options, default)?.chosen else { break };
            division.assign(to, amount);
        }
        Ok(division.shares)
    }
}

/// Whether the log tells the answer. Others show in what follows from them.
fn is_told(question: &Question, chosen: &Move, was_open: bool) -> bool {
    match question {
        Question::Cards { .. } => *chosen != Move::Done,
        Question::OneOf | Question::Number | Question::Arena | Question::Name => true,
        Question::Player => was_open,
        Question::May => *chosen == Move::Decline,
        Question::FirstPlayer
        | Question::Mulligan
        | Question::Resource { .. }
        | Question::FirstToResolve
        | Question::Order { .. }
        | Question::Divide { .. }
        | Question::Attack
        | Question::Play
        | Question::Exploit { .. }
        | Question::Replacement(_)
        | Question::Ability
        | Question::Duplicate => false,
    }
}
