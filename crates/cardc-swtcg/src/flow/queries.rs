//! Puts the questions of a running effect to a player.

use cardc_interp::{Object, Reply, Value};
use cardc_ir::swtcg::{Pick, Resource, Side};
use serde::{Deserialize, Serialize};

use super::Going;
use crate::board::Label;
use crate::state::{count_of, seat_of, side_of, unsigned};
use crate::{CardId, Game, Logged, Move, Position, Question};

/// A question of the latest run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Query {
    May(Side),
    OneOf(Side, Vec<usize>),
    Objects { player: Side, options: Vec<Object>, bounds: (u32, u32) },
    Value(Side, Vec<Value>),
    Pick(Side, Pick),
}

impl Game {
    pub(super) fn query(&mut self, query: &Query) -> Going {
        let reply = match query {
            // A loop that a player could leave must be left in the end.
            Query::May(_) if self.flow.laps.must_decline() => Reply::Accept(false),
            Query::May(player) => Reply::Accept(self.accepts(*player, Question::May)?),
            Query::OneOf(player, options) => {
                let moves = options.iter().copied().map(Move::Option).collect();
                Reply::Option(options[self.question(*player, Question::OneOf, moves, None)?.index])
            }
            Query::Objects { player, options, bounds } => Reply::Value(self.pick_objects(*player, options, *bounds)?),
            Query::Value(player, values) => {
                let moves: Vec<Move> = values.iter().map(option_for).collect();
                let question =
                    if matches!(moves[..], [Move::Player(_), ..]) { Question::Player } else { Question::Number };
                Reply::Value(values[self.question(*player, question, moves, None)?.index].clone())
            }
            Query::Pick(player, pick) => match self.pick_word(*player, pick)? {
                Some(value) => Reply::Value(value),
                None => return Ok(()),
            },
        };
        self.reply(reply);
        Ok(())
    }

    fn pick_objects(&mut self, player: Side, options: &[Object], (min, max): (u32, u32)) -> Going<Value> {
        let mut cards: Vec<CardId> = options.iter().map(|object| self.table.card_of(*object)).collect();
        // The order of their ids would tell something of cards that the player cannot see.
        if cards.iter().any(|id| self.table[*id].position != Position::Deck && !self.board().sees(player, *id)) {
            cards.sort_by_key(|id| self.table[*id].rank);
        }
        let objects = |game: &Self, cards: &[CardId]| {
            let object_of = |id: &CardId| options.iter().copied().find(|object| game.table.card_of(*object) == *id);
            Value::Objects(cards.iter().filter_map(object_of).collect())
        };
        let fits = |game: &Self, picked: &[CardId], card: &CardId| {
            game.flow
                .runs
                .last()
                .is_some_and(|it| it.run.accepts(&game.board(), objects(game, &[picked, &[*card]].concat())))
        };
        let (question, offer) = (
            |picked| Question::Cards { picked, min, max },
            |game: &mut Self, cards: &[CardId]| game.offer_cards(player, cards),
        );
        let picked = self.pick(player, cards, (min, max), question, offer, fits)?;
        Ok(objects(self, &picked))
    }

    fn pick_word(&mut self, player: Side, pick: &Pick) -> Going<Option<Value>> {
        let named = |label: Label, name: &String| (Move::Name(name.clone()), label.value(name));
        let (question, mut options): (_, Vec<(Move, Value)>) = match pick {
            Pick::Arena(arenas) => {
                (Question::Arena, arenas.iter().map(|it| (Move::Arena(*it), Label::Arena.value(it.name()))).collect())
            }
            Pick::Subtype(subtypes) => (Question::Name, subtypes.iter().map(|it| named(Label::Subtype, it)).collect()),
            Pick::Type(types) => {
                (Question::Type, types.iter().map(|it| (Move::Type(*it), Label::Type.value(it.name()))).collect())
            }
            Pick::Title => {
                let board = self.board();
                let titles: std::collections::BTreeSet<&String> =
                    self.table.ids().map(|id| &board.face(id).title).collect();
                (Question::Name, titles.into_iter().map(|title| named(Label::Title, title)).collect())
            }
            Pick::AnySubtype => {
                let board = self.board();
                let words: std::collections::BTreeSet<&String> =
                    self.table.ids().flat_map(|id| &board.face(id).subtypes).collect();
                (Question::Name, words.into_iter().map(|word| named(Label::Subtype, word)).collect())
            }
            Pick::Ability { of, activated } => (Question::Name, self.ability_options(of, *activated)),
            Pick::Subordinates { count, card } => {
                let cards = self.library.subordinate(card).map(|card| vec![card; self.how_many_to_take(count)]);
                return Ok(Some(self.take_subordinates(player, cards.unwrap_or_default())));
            }
            Pick::FromSupply { count, among } => {
                let cards = self.pick_from_supply(player, count, among)?;
                return Ok(Some(self.take_subordinates(player, cards)));
            }
            Pick::HighestBidder => return Ok(Some(Value::Player(seat_of(self.secret_bids(player)?)))),
        };
        options
            .retain(|(_, value)| self.flow.runs.last().is_some_and(|it| it.run.accepts(&self.board(), value.clone())));
        if options.is_empty() {
            return Ok(None);
        }
        let (moves, mut values): (Vec<Move>, Vec<Value>) = options.into_iter().unzip();
        Ok(Some(values.swap_remove(self.question(player, question, moves, None)?.index)))
    }

    fn ability_options(&self, of: &cardc_ir::swtcg::Selector, activated: bool) -> Vec<(Move, Value)> {
        let Some(scope) = self.flow.runs.last().map(|it| it.run.scope()) else { return Vec::new() };
        let cards = self.board().select_cards(of, cardc_interp::Mode::Effect, scope.context(), |_| true).cards;
        let mut options = Vec::new();
        for index in cards.into_iter().map(|id| self.table[id].card) {
            let card = &self.library.pool().cards[index];
            let fits = |(_, ability): &(usize, &cardc_ir::swtcg::Ability)| match &ability.kind {
                cardc_ir::AbilityKind::Played(played) => played.timing.mode == cardc_ir::swtcg::Mode::Activated,
                _ => !activated,
            };
            options.extend(card.abilities.iter().enumerate().filter(fits).map(|(number, _)| {
                (
                    Move::Name(format!("ability {} of {}", number + 1, card.name)),
                    Label::Ability.value(&format!("{index} {number}")),
                )
            }));
        }
        options
    }

    fn secret_bids(&mut self, wins_ties: Side) -> Going<Side> {
        let mut bids = crate::PerSide::<u32>::default();
        for side in Side::BOTH {
            let force = self.board().spendable(side, Resource::Force);
            bids[side] = self.number(side, Question::SecretBid, (0, force), Some(0))?;
        }
        for player in Side::BOTH {
            self.record(Logged::Bid { player, amount: bids[player] });
        }
        let winner = if bids[wins_ties.opponent()] > bids[wins_ties] { wins_ties.opponent() } else { wins_ties };
        self.pay(winner, Resource::Force, bids[winner]);
        Ok(winner)
    }
}

fn option_for(value: &Value) -> Move {
    match value {
        Value::Number(number) => Move::Number(unsigned(*number)),
        Value::Player(seat) => Move::Player(side_of(*seat)),
        Value::Objects(objects) => Move::Number(count_of(objects)),
        Value::Label { text, .. } => Move::Name(text.clone()),
    }
}
