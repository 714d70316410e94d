//! Playing something: its costs, its disrupt chance, and then its effect.

use cardc_interp::{Held, Mode, Object, Run, Scope};
use cardc_ir::swtcg::{CardType, Limit, Resource, Side};

use super::resolving::{Ending, Resolution};
use super::triggers::Pool;
use super::{Going, Task};
use crate::board::{Ledger, Tax};
use crate::offer::{Opening, Terms};
use crate::state::{Facets, Happened, Intent, Occasion, Occurrence, Play, Stage, source_of};
use crate::{CardId, Chance, Entry, Game, Logged, Move, Position, Price, Question, Spot, Usable};

impl Game {
    /// Makes a `Use`, `Equip`, `Play`, `Deploy` or `Complete`. `then` follows it.
    pub(super) fn play(&mut self, player: Side, chosen: &Move, opening: &Opening, then: Vec<Task>) -> Going {
        match *chosen {
            Move::Use(ref ability) => self.activate(player, ability, None, opening, then),
            Move::Equip { ref ability, unit } => self.activate(player, ability, Some(unit), opening, then),
            Move::Play { card, ability, enhanced, way } => {
                let effects =
                    self.board().printed_on(card, card).filter(|held| source_of(held.scope.origin).ability == ability);
                let played = Logged::Played { player, card, enhanced, chance: opening.chance() };
                self.play_card(card, effects.collect(), opening, Price { way, ..Price::default() }, played, then)
            }
            Move::Deploy { card, to, price } | Move::Complete { card, to: Some(to), price, .. } => {
                let using = self
                    .paid_by_force(card, chosen, opening)
                    .flatten()
                    .or_else(|| self.board().other_way(card, price.way)?.using);
                let chance = opening.chance();
                let is_unit = self.board().face(card).is_unit();
                self.next(then);
                self.record(if is_unit {
                    Logged::Deployed { player, card, to, chance }
                } else {
                    Logged::Played { player, card, enhanced: false, chance }
                });
                let other_cost = self.turn_up(card, price);
                let equip_cost = self.board().equip_cost(card).filter(|_| matches!(to, Spot::OnTop(_)));
                self.undertake_with(
                    player,
                    card,
                    Intent::Entry { to, using },
                    other_cost.into_iter().chain(equip_cost).collect(),
                );
                Ok(())
            }
            Move::Complete { card, to: None, enhanced, price } => {
                let played = Logged::Played { player, card, enhanced, chance: opening.chance() };
                let opening =
                    if self.paid_by_force(card, chosen, opening).is_some() { &Opening::Granted } else { opening };
                self.play_card(card, self.board().mission_effects(card, enhanced), opening, price, played, then)
            }
            _ => {
                self.next(then);
                Ok(())
            }
        }
    }

    fn paid_by_force(&self, card: CardId, chosen: &Move, opening: &Opening) -> Option<Option<cardc_interp::KeywordId>> {
        self.board().completions(card, opening).into_iter().find(|it| it.chosen == *chosen)?.by_force
    }

    /// Pays the price, and shows the card. Gives the cost that stands in for its own, which is still to be paid.
    pub(super) fn turn_up(&mut self, card: CardId, price: Price) -> Option<Tax> {
        let way = self.board().other_way(card, price.way);
        let (player, counters) = (self.table[card].owner, self.table[card].status.build_counters);
        self.pay(player, Resource::BuildPoints, price.build_points);
        self.pay(player, Resource::Force, price.force);
        self.shift(&[(card, Position::Resolving)], 0);
        let status = &mut self.edit(Facets::COUNTERS)[card].status;
        status.built_with = counters.saturating_add(price.build_points);
        status.is_fleeting = way.as_ref().is_some_and(|way| way.then_removed);
        way?.cost
    }

    fn pick_option(&mut self, player: Side, terms: &Terms, scope: &Scope) -> Going<Option<usize>> {
        if terms.options.is_empty() {
            return Ok(None);
        }
        self.flow.doer.source = Some(source_of(scope.origin));
        let answer =
            self.question(player, Question::OneOf, terms.options.iter().copied().map(Move::Option).collect(), None)?;
        self.by_the_rules();
        Ok(terms.options.get(answer.index).copied())
    }

    fn activate(
        &mut self,
        player: Side,
        usable: &Usable,
        onto: Option<CardId>,
        opening: &Opening,
        then: Vec<Task>,
    ) -> Going {
        let Some(held) = self.board().held(usable.card).get(usable.index).cloned() else { return Ok(()) };
        let onto = match (onto, self.board().equip_targets(usable.card, &held, opening)) {
            (None, Some(units)) => {
                self.pick_cards(player, units, (1, 1), |picked| Question::Cards { picked, min: 1, max: 1 })?.pop()
            }
            (onto, _) => onto,
        };
        let Some(terms) = self.board().ability_terms(&held, opening, onto) else {
            self.next(then);
            return Ok(());
        };
        let option = self.pick_option(player, &terms, &held.scope)?;
        self.next(then);
        let board = self.board();
        let limit = board.played(&held).map_or(Limit::Unlimited, |played| played.timing.limit);
        let answers_damage = limit == Limit::OncePerOccasion && opening.chance() == Some(Chance::Prevention);
        let instance = board.damage_to_answer(terms.cost, terms.effect, &held.scope).filter(|_| answers_damage);
        let (target, used) = (onto.map(|unit| board.object(unit)), board.occasion(limit, opening, &held.scope));
        let is_disruptable = board.played(&held).is_some_and(|played| played.timing.disruptable);
        self.notes.uses.extend(used.map(|occasion| (held.scope.key, occasion)));
        let event =
            Logged::Activated { player, card: usable.card, keyword: usable.keyword.clone(), chance: opening.chance() };
        self.log.push(Entry { cause: Some(usable.source), cost: false, event });
        let scope = self.fresh_run(held.scope);
        let intent = Intent::Ability { scope: scope.clone(), effect: terms.effect, option, target, instance };
        self.undertake(player, usable.card, intent, is_disruptable);
        self.pay_for_play(terms, scope);
        Ok(())
    }

    /// A Battle card or a Mission. The first of its `effects` has the cost.
    fn play_card(
        &mut self,
        card: CardId,
        effects: Vec<Held>,
        opening: &Opening,
        price: Price,
        played: Logged,
        then: Vec<Task>,
    ) -> Going {
        let (board, player) = (self.board(), self.table[card].owner);
        let counters = self.table[card].status.build_counters.saturating_add(price.build_points);
        let terms = effects.first().and_then(|held| board.card_terms(card, held, opening, price, counters));
        let is_disruptable =
            effects.iter().filter_map(|held| board.played(held)).all(|played| played.timing.disruptable);
        let used = effects
            .first()
            .and_then(|held| board.card_use(card, board.played(held)?.timing.limit, opening, &held.scope));
        let ops = effects.iter().filter_map(|held| Some((board.played(held)?.effect, held.scope.origin))).collect();
        let option = match (&terms, effects.first()) {
            (Some(terms), Some(held)) => self.pick_option(player, terms, &held.scope)?,
            _ => None,
        };
        self.next(then);
        let origin =
            effects.first().map_or(cardc_interp::Origin { card: card.0, ability: 0 }, |held| held.scope.origin);
        self.log.push(Entry { cause: effects.first().map(|_| source_of(origin)), cost: false, event: played });
        self.notes.uses.extend(used);
        let other_cost = self.turn_up(card, price);
        let object = self.table.object(card);
        let scope = self.fresh_run(Scope::new(object, crate::state::seat_of(player), origin));
        self.next([Task::PutAway(object)]);
        self.undertake(player, card, Intent::Card { scope: scope.clone(), effects: ops, option }, is_disruptable);
        if let Some(terms) = terms {
            self.pay_for_play(terms, scope);
        }
        self.add_costs(other_cost.into_iter().collect());
        Ok(())
    }

    fn pay_for_play(&mut self, terms: Terms, scope: Scope) {
        match terms.cost {
            Some(cost) => {
                let run = Run::new(cost, Mode::Cost(scope.you), scope);
                self.next([Task::Begin(Box::new(Resolution::new(run, terms.ledger, Ending::Cost { binds: true })))]);
            }
            None => self.pay_remainder(&terms.ledger),
        }
    }

    /// Pays the increases that no printed payment has taken up.
    pub(super) fn pay_remainder(&mut self, ledger: &Ledger) {
        let Some(payer) = ledger.payer else { return };
        for (resource, due) in ledger.remainder() {
            self.pay(payer, resource, due);
        }
    }

    pub(super) fn undertake(&mut self, player: Side, card: CardId, intent: Intent, is_disruptable: bool) {
        let (stamp, object) = (self.stamp(), self.table.object(card));
        self.table.plays.push(Play {
            stamp,
            player,
            object,
            intent,
            stage: Stage::Paying,
            unpaid: false,
            is_disruptable,
        });
        self.next([Task::Paid]);
    }

    /// Begins something whose only costs are those that rules add.
    pub(super) fn undertake_with(&mut self, player: Side, card: CardId, intent: Intent, costs: Vec<Tax>) {
        let is_disruptable = matches!(intent, Intent::Entry { .. } | Intent::Attack { .. });
        self.undertake(player, card, intent, is_disruptable);
        self.add_costs(costs);
    }

    /// Has the latest play wait for these costs too.
    pub(super) fn add_costs(&mut self, costs: Vec<Tax>) {
        for (cost, scope) in costs.into_iter().rev() {
            let run = Run::new(cost, Mode::Cost(scope.you), self.fresh_run(scope));
            self.next([Task::Begin(Box::new(Resolution::new(run, Ledger::default(), Ending::Cost { binds: false })))]);
        }
    }

    /// A cost of the latest play is done. Its slots stay bound for the effect.
    pub(super) fn cost_done(&mut self, paid: bool, bound: Option<Scope>) {
        let Some(play) = self.table.plays.last_mut() else { return };
        play.unpaid |= !paid;
        if let (Intent::Card { scope, .. } | Intent::Ability { scope, .. }, Some(bound)) = (&mut play.intent, bound) {
            *scope = bound;
        }
    }

    pub(super) fn paid(&mut self) {
        self.next([Task::TakeEffect]);
        let Some(play) = self.table.plays.last().cloned() else { return };
        if let Intent::Attack { fight, power, taps } = play.intent {
            self.declare_attack(&play, fight, power, taps);
        }
        if play.unpaid {
            return;
        }
        if matches!(play.intent, Intent::Ability { .. }) {
            self.announce_some(Happened::Activates(play.object).stamped(play.stamp).by(play.player), Some(false));
        }
        if self.table.answerable().is_some() {
            self.announce(Happened::Disrupts.stamped(play.stamp).by(play.player));
        }
        if play.is_disruptable {
            self.table.plays.iter_mut().last().into_iter().for_each(|play| play.stage = Stage::Open);
            if let Some(occurrence) = self.occurrence_of(&play) {
                self.announce_some(occurrence, Some(true));
            }
            self.next([Task::chance(Chance::Disrupt)]);
            self.next_triggers(Pool::Now(play.stamp));
        }
    }

    fn occurrence_of(&self, play: &Play) -> Option<Occurrence> {
        let is_unit = self.board().face(self.table.card_of(play.object)).is_unit();
        let what = match play.intent {
            Intent::Entry { using, .. } if is_unit => Happened::Deploys { unit: play.object, using },
            Intent::Card { .. } | Intent::Entry { .. } => Happened::Plays(play.object),
            Intent::Ability { .. } => Happened::Activates(play.object),
            Intent::Attack { fight, .. } => Happened::Attacks { fight, redirected: false },
            Intent::Retreat | Intent::Rearrange => return None,
        };
        Some(what.stamped(play.stamp).by(play.player))
    }

    pub(super) fn take_effect(&mut self) {
        let Some(mut play) = self.table.plays.pop() else { return };
        let (works, card) = (!play.unpaid && play.stage != Stage::Disrupted, self.table.current(play.object));
        match play.intent.clone() {
            Intent::Card { scope, effects, option } if works => {
                self.announce_play(&play);
                for (index, (effect, origin)) in effects.into_iter().enumerate().rev() {
                    let mut scope = scope.clone();
                    scope.origin = origin;
                    let mut run = Run::new(effect, Mode::Effect, scope);
                    run.option = option.filter(|_| index == 0);
                    self.next([Task::Begin(Box::new(Resolution::new(run, Ledger::default(), Ending::Effect)))]);
                }
            }
            Intent::Ability { scope, effect, option, target, instance } if works => {
                let mut run = Run::new(effect, Mode::Effect, scope);
                (run.option, run.target) = (option, target);
                let ending = instance.map_or(Ending::Effect, Ending::Prevention);
                self.next([Task::Begin(Box::new(Resolution::new(run, Ledger::default(), ending)))]);
            }
            Intent::Ability { scope, instance, .. } => {
                self.notes.uses.extend(instance.map(|it| (scope.key, Occasion::Stamp(it))))
            }
            Intent::Entry { to, .. } => match card {
                Some(card) if works => {
                    self.enter(card, to, play.player);
                    play.object = self.table.object(card);
                    if !matches!(to, Spot::Beneath(_)) {
                        self.announce_play(&play);
                    }
                }
                _ => self.put_away(play.object),
            },
            Intent::Attack { .. } if works => self.go_on_with_attack(),
            Intent::Attack { .. } => self.call_off_attack(),
            Intent::Retreat => {
                card.filter(|_| works).into_iter().for_each(|unit| self.tap_and_retreat(play.player, unit))
            }
            Intent::Rearrange => card.filter(|_| works).into_iter().for_each(|card| self.raise_and_tell(card)),
            Intent::Card { .. } => {}
        }
    }

    fn announce_play(&mut self, play: &Play) {
        if let Some(occurrence) = self.occurrence_of(play) {
            self.announce_some(occurrence, Some(false));
        }
    }

    /// Discards a card that was played, unless its effect has put it somewhere else.
    pub(super) fn put_away(&mut self, object: Object) {
        let Some(card) = self.table.current(object).filter(|id| self.table[*id].position == Position::Resolving) else {
            return;
        };
        if self.table[card].status.is_fleeting {
            return self.shift_and_tell(card, Position::OutOfGame);
        }
        let face = self.board().face(card);
        if !face.is(CardType::Battle) && !face.is(CardType::Mission) {
            self.record(Logged::Discarded { card, from: Position::Resolving });
        }
        self.shift(&[(card, Position::Discard)], 0);
    }
}
