//! Drives the interpreter's runs, and answers their requests.

use std::sync::Arc;

use cardc_interp::{
    Acted, ChangeCode, Delayed, Evaluate, Key, Lasting, ModifierCode, Object, OpId, Reply, Request, Run, Scope, Value,
};
use cardc_ir::swtcg::{Alteration, Duration, Event, Moment, Period, Pick, Resource, Side};
use serde::{Deserialize, Serialize};

use super::{Doer, Going, Task};
use crate::board::{Label, Ledger};
use crate::state::{Facets, Occasion, count_of, seat_of, side_of, source_of, unsigned};
use crate::{CardId, Game, Logged, Move, Position, Question};

/// A cost or an effect that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Resolution {
    pub run: Run,
    pub ledger: Ledger,
    ending: Ending,
    /// The instances of damage that it has answered.
    pub answered: Vec<u32>,
}

/// What is done when a run has finished.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Ending {
    Effect,
    /// A cost of the latest play. If it `binds`, the effect gets its slots.
    Cost {
        binds: bool,
    },
    /// The trigger is used up for the turn unless it was declined.
    OncePerTurn,
    /// The ability is used up for the instances that it answered or, if there were none, for this one.
    Prevention(u32),
}

/// A question of the latest run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Query {
    May(Side),
    OneOf(Side, Vec<usize>),
    Objects { player: Side, options: Vec<Object>, bounds: (u32, u32) },
    Value(Side, Vec<Value>),
    Pick(Side, Pick),
}

impl Resolution {
    pub fn new(run: Run, ledger: Ledger, ending: Ending) -> Self {
        Self { run, ledger, ending, answered: Vec::new() }
    }
}

impl Game {
    pub(super) fn fresh_run(&mut self, mut scope: Scope) -> Scope {
        (scope.marks.run, scope.marks.turn) = (self.stamp(), self.table.turn);
        scope
    }

    pub(super) fn begin(&mut self, resolution: Resolution) {
        self.flow.runs.push(resolution);
        self.resolve();
    }

    pub(super) fn resolve(&mut self) {
        let Some(mut resolution) = self.flow.runs.pop() else { return };
        let library = Arc::clone(&self.library);
        let request = resolution.run.advance(&library.code, &self.board(), &resolution.ledger);
        let scope = resolution.run.scope();
        self.flow.doer = Doer {
            source: Some(source_of(scope.origin)),
            keyword: scope.keyword,
            player: Some(side_of(scope.you)),
            run: scope.marks.run,
            cost: matches!(resolution.ending, Ending::Cost { .. }),
        };
        let ask = |query| Some(Task::Ask(query));
        let task = match request {
            Request::Finished { paid } => return self.end_run(resolution, paid),
            Request::Endless => {
                self.flow.laps.forget();
                self.flow.laps.blame([source_of(scope.origin).card]);
                return self.stop_loop();
            }
            Request::May { player } => ask(Query::May(side_of(player))),
            Request::OneOf { player, options } => ask(Query::OneOf(side_of(player), options)),
            Request::Objects { mut options, most, at_random: true, .. } => {
                self.dice.shuffle(&mut options);
                let mut picked = Vec::new();
                for object in options {
                    let value = Value::Objects([&picked[..], &[object]].concat());
                    picked.extend(
                        (picked.len() < most && resolution.run.accepts(&self.board(), value)).then_some(object),
                    );
                }
                resolution.run.reply(&library.code, Reply::Value(Value::Objects(picked)));
                None
            }
            Request::Objects { player, options, fewest, most, at_random: false } => {
                let bounds = (count_of(&options[..fewest]), count_of(&options[..most]));
                ask(Query::Objects { player: side_of(player), options, bounds })
            }
            Request::Value { player, options } => ask(Query::Value(side_of(player), options)),
            Request::Pick { player, choice } => ask(Query::Pick(side_of(player), choice.clone())),
            Request::Act { op, mode, .. } => Some(Task::Act(op, mode)),
            Request::Lasting(lasting) => {
                self.make_lasting(*lasting);
                None
            }
            Request::Delayed(delayed) => {
                self.make_delayed(*delayed);
                None
            }
            Request::Instead => {
                self.instead(scope);
                None
            }
        };
        self.flow.runs.push(resolution);
        self.next(task.into_iter().chain([Task::Resolve]));
    }

    fn end_run(&mut self, resolution: Resolution, paid: bool) {
        let Resolution { run, ledger, ending, mut answered } = resolution;
        let key = run.scope().key;
        match ending {
            Ending::Effect => {}
            Ending::Cost { binds } => {
                self.pay_remainder(&ledger);
                self.cost_done(paid, binds.then(|| run.into_scope()));
            }
            Ending::OncePerTurn => self.notes.uses.extend((!run.was_declined()).then_some((key, Occasion::Turn))),
            Ending::Prevention(instance) => {
                answered.extend(answered.is_empty().then_some(instance));
                self.notes.uses.extend(answered.into_iter().map(|stamp| (key, Occasion::Stamp(stamp))));
            }
        }
    }

    fn reply(&mut self, reply: Reply) {
        if let Some(resolution) = self.flow.runs.last_mut() {
            resolution.run.reply(&self.library.code, reply);
        }
    }

    /// Tells the latest run what its action came to.
    pub(super) fn done(&mut self, tally: u32, in_full: bool) {
        self.reply(Reply::Acted(Acted { tally, in_full }));
    }

    /// Whether the effect lasts for an attack, and there is none.
    fn lacks_attack(&self, op: OpId) -> bool {
        let ends_in_attack = matches!(
            self.library.code.duration(op),
            Some(Duration::Until(Moment::End(Period::Attack | Period::BeforeAttackDice)))
        );
        ends_in_attack && self.table.attack.is_none()
    }

    fn note_duration(&mut self, op: OpId) {
        self.flow.has_conditional |= matches!(self.library.code.duration(op), Some(Duration::While(_)));
    }

    fn make_lasting(&mut self, mut lasting: Lasting) {
        if self.lacks_attack(lasting.op) {
            return;
        }
        let board = self.board();
        if let ModifierCode::Objects { changes, .. } = &self.library.code[lasting.continuous].modifier {
            let copied = |change: &ChangeCode<_>| match change {
                ChangeCode::Game { change: Alteration::Copy { from, .. }, .. } => {
                    board.select(from, lasting.scope.context())
                }
                _ => Vec::new(),
            };
            lasting.found = changes.iter().map(copied).collect();
        }
        let cards = lasting.targets.iter().map(|(object, _)| self.table.card_of(*object));
        let cards = cards.filter(|id| board.is_public(*id)).collect();
        self.record(Logged::Lasting { cards, what: crate::log::lasting(&self.library, &lasting) });
        lasting.scope.marks.turn = self.table.turn;
        let stamp = self.stamp();
        self.note_duration(lasting.op);
        let change = self.library.continuous[lasting.continuous.index()].lasting_facet();
        self.edit(change).lasting.push((stamp, lasting));
    }

    fn make_delayed(&mut self, mut delayed: Delayed) {
        let waits_for_attack = self.library.code[delayed.trigger].event == Event::At(Moment::End(Period::Attack));
        if self.lacks_attack(delayed.op) || waits_for_attack && self.table.attack.is_none() {
            return;
        }
        self.record(Logged::Delayed);
        let stamp = self.stamp();
        (delayed.scope.marks.turn, delayed.scope.key) = (self.table.turn, delayed.scope.key.with(stamp, 0));
        self.note_duration(delayed.op);
        self.notes.delayed.push((stamp, delayed));
    }

    /// Cancels the event that the trigger answers. A played ability cancels the damage, discard or turn to attack of
    /// the cards that it has chosen or, if it has chosen none, of its bearer.
    fn instead(&mut self, scope: &Scope) {
        let event = scope.marks.event;
        let mut named: Vec<Object> = scope.bound_objects().collect();
        named.push(scope.this);
        let answers = |stamp: u32, object: Object| if event == 0 { named.contains(&object) } else { stamp == event };
        let would_attack = self.flow.turn_to_attack.filter(|(stamp, unit)| answers(*stamp, *unit));
        let mut replaced = Vec::new();
        let table = self.edit(Facets::DETAILS);
        for instance in
            table.blast.iter_mut().flat_map(|blast| &mut blast.open).filter(|it| answers(it.stamp, it.target))
        {
            instance.amount = 0;
            replaced.push(instance.target);
        }
        if replaced.is_empty() {
            for doom in table.dooms.iter_mut().filter(|doom| answers(doom.stamp, doom.object)) {
                doom.spared = true;
                replaced.push(doom.object);
            }
        }
        if let Some(attack) = table.attack.as_mut().filter(|attack| event != 0 && attack.counted == event) {
            attack.hits = 0;
            replaced.push(attack.fight.attacker);
        }
        if let Some((_, unit)) = would_attack.filter(|_| replaced.is_empty()) {
            self.table.current(unit).into_iter().for_each(|id| self.set_tapped(id, true));
            replaced.push(unit);
        }
        for object in replaced {
            self.record(Logged::Replaced { card: self.table.card_of(object) });
        }
    }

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

    /// Notes that the unit's turn to attack has set off its triggers.
    pub(super) fn note_turn_taken(&mut self, unit: CardId) {
        let occasion = self.board().turn_of(unit);
        self.notes.uses.push((Key::default(), occasion));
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
