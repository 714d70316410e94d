//! The questions that a run puts to the players.

use cardc_interp::{CardId, Going, Host, Mode, Object, Op, Reply, Seat, Value, count_of, unsigned};
use cardc_ir::swu::{Action, Arena, Choice, Pick};
use serde::{Deserialize, Serialize};

use super::asking::Picking;
use crate::board::{Ledger, is_uncheckable};
use crate::{Errand, Game, Move, Question, opponent};

/// The kinds of [`Value::Label`].
const ARENA: u8 = 0;
const TITLE: u8 = 1;

/// A question of the latest run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Query {
    May(Seat),
    OneOf(Seat, Vec<usize>),
    Objects {
        player: Seat,
        options: Vec<Object>,
        fewest: usize,
        most: usize,
    },
    /// That many of the objects.
    Random(Vec<Object>, usize),
    Value(Seat, Vec<Value>),
    Pick(Seat, Pick),
}

impl Game {
    pub(super) fn query(&mut self, query: &Query) -> Going {
        let reply = match query {
            Query::May(_) if self.flow.laps.must_decline() => Reply::Accept(false),
            Query::May(player) => Reply::Accept(self.accepts(*player, Question::May)?),
            Query::OneOf(player, options) => {
                let options = self.payable_options(options);
                let moves = options.iter().copied().map(Move::Option).collect();
                Reply::Option(options[self.question(*player, Question::OneOf, moves, None)?.index])
            }
            Query::Objects { player, options, fewest, most } => {
                let picked =
                    self.pick_objects(*player, options, (count_of(&options[..*fewest]), count_of(&options[..*most])))?;
                let reply = if picked.len() < *fewest { Reply::Short } else { Reply::Value };
                reply(Value::Objects(picked))
            }
            Query::Random(options, most) => {
                let mut options = options.clone();
                self.random.shuffle(&mut options);
                Reply::Value(cardc_interp::first_accepted(options, *most, |value| self.is_accepted(value)))
            }
            Query::Value(player, values) => Reply::Value(self.pick_value(*player, values)?),
            Query::Pick(player, pick) => {
                let mut values = self.values_of(*pick, *player);
                values.retain(|value| !self.has_condition() || self.is_accepted(value.clone()));
                if values.is_empty() {
                    return Ok(());
                }
                Reply::Value(self.pick_value(*player, &values)?)
            }
        };
        self.reply(reply);
        Ok(())
    }

    pub(super) fn errand_of(&self, query: &Query) -> Option<Errand> {
        let action = match query {
            Query::Objects { options, .. } => self.action_for(options)?,
            Query::May(_) => {
                let run = &self.flow.runs.last()?.run;
                let Op::May { effect, .. } = &self.library.code[run.asked()?] else { return None };
                self.last_board().first_action(*effect, run.scope())?
            }
            Query::OneOf(..) | Query::Random(..) | Query::Value(..) | Query::Pick(..) => return None,
        };
        match action {
            Action::Attack(_) => Some(Errand::Attack),
            Action::Play(_) => Some(Errand::Play),
            _ => None,
        }
    }

    /// The choice at which the latest run stands.
    fn choice(&self) -> Option<&cardc_interp::Choose<cardc_ir::swu::Swu>> {
        if let Op::Choose(choose) = &self.library.code[self.flow.runs.last()?.run.asked()?] {
            Some(choose)
        } else {
            None
        }
    }

    /// The action for which the latest run chooses among these.
    fn action_for(&self, options: &[Object]) -> Option<&Action> {
        self.last_board().errand_for(self.choice()?, *options.first()?, self.flow.runs.last()?.run.scope())
    }

    fn has_condition(&self) -> bool {
        self.choice().is_some_and(|choose| choose.such_that.is_some())
    }

    fn is_accepted(&self, value: Value) -> bool {
        self.flow.runs.last().is_some_and(|it| it.run.accepts(&self.last_board(), value))
    }

    /// Nobody gets out of an "either" by picking a payment that they can't make.
    fn payable_options(&self, options: &[usize]) -> Vec<usize> {
        let (board, code) = (self.last_board(), &self.library.code);
        let Some(run) = self.flow.runs.last().filter(|it| !it.is_cost()).map(|it| &it.run) else {
            return options.to_vec();
        };
        let Some(Op::OneOf { options: ops, .. }) = run.asked().map(|op| &code[op]) else { return options.to_vec() };
        let is_payable = |index: &usize| match code.action(ops[*index]) {
            Some(pay @ Action::Pay { .. }) => {
                board.afford(pay, Mode::InFull, &mut Ledger::default(), run.scope().context()).is_some()
            }
            _ => true,
        };
        let payable: Vec<usize> = options.iter().copied().filter(is_payable).collect();
        if payable.is_empty() { options.to_vec() } else { payable }
    }

    fn pick_objects(&mut self, player: Seat, options: &[Object], (fewest, max): (u32, u32)) -> Going<Vec<Object>> {
        let cards: Vec<CardId> = options.iter().map(|object| self.table.card_of(*object)).collect();
        let action = self.action_for(options);
        let are_resources_alike = matches!(action, Some(Action::Ready(_) | Action::Exhaust(_)));
        let is_secret = matches!(action, Some(Action::Play(_)))
            || self
                .choice()
                .is_some_and(|it| matches!(&it.choice, Choice::Objects { among, .. } if is_uncheckable(among)));
        let is_free = is_secret
            && !self.flow.runs.last().is_some_and(|it| it.must_act())
            && cards.iter().all(|id| !self.last_board().sees(opponent(player), *id) || self.is_searched(*id));
        let min = if is_free { 0 } else { fewest };
        let objects = |game: &Self, cards: &[CardId]| {
            let object_of = |id: &CardId| options.iter().copied().find(|object| game.table.card_of(*object) == *id);
            cards.iter().filter_map(object_of).collect::<Vec<Object>>()
        };
        let has_condition = self.has_condition();
        let fits = |game: &mut Self, picked: &[CardId], card| {
            !has_condition || game.is_accepted(Value::Objects(objects(game, &[picked, &[card]].concat())))
        };
        let picking = Picking {
            are_resources_alike,
            ..Picking::new(player, (min, max), |picked| Question::Cards { picked, min, max })
        };
        let picked = self.pick(cards, picking, fits)?;
        Ok(objects(self, &picked))
    }

    /// Whether the running ability has searched the card.
    fn is_searched(&self, id: CardId) -> bool {
        let (by, object) = (self.flow.doer.run, self.object(id));
        self.table.fates.iter().any(|it| (it.by, it.fate, it.object) == (by, cardc_ir::swu::Fate::Searched, object))
    }

    fn values_of(&self, pick: Pick, player: Seat) -> Vec<Value> {
        match pick {
            Pick::Arena => Arena::ALL.map(|arena| Value::Label { kind: ARENA, text: arena.name().to_owned() }).into(),
            Pick::Name => {
                self.library.titles().iter().map(|title| Value::Label { kind: TITLE, text: title.clone() }).collect()
            }
            Pick::Opponent => vec![Value::Player(opponent(player))],
        }
    }

    /// The values are of one kind, and there is at least one.
    fn pick_value(&mut self, player: Seat, values: &[Value]) -> Going<Value> {
        let option = |value: &Value| match value {
            Value::Number(number) => Move::Number(unsigned(*number)),
            Value::Objects(objects) => Move::Number(count_of(objects)),
            Value::Player(seat) => Move::Player(*seat),
            Value::Label { kind, text } => match crate::board::chosen_arena(value) {
                Some(arena) if *kind == ARENA => Move::Arena(arena),
                Some(_) | None => Move::Name(text.clone()),
            },
        };
        let moves: Vec<Move> = values.iter().map(option).collect();
        let question = match moves.first() {
            Some(Move::Player(_)) => Question::Player,
            Some(Move::Arena(_)) => Question::Arena,
            Some(Move::Name(_)) => Question::Name,
            _ => Question::Number,
        };
        Ok(values[self.question(player, question, moves, None)?.index].clone())
    }
}
