//! Builds a position of Unlimited, and a plan for playing it, from the IR of one ability.

mod ability;
mod action;
mod actor;
mod cards;
mod event;
mod finish;
mod number;
mod plan;
mod prop;
mod role;
mod rule;
mod selector;

use std::collections::BTreeMap;

use cardc_interp::{CardId, Seat, Source};
use cardc_ir::Slot;
use cardc_ir::swu::{
    Ability, Action, Amount, Arena, Card, CardType, Change, Choice, Event, Fact, Fate, Measure, Played, Player, Pool,
    Quantity, Role, Rule, Selector, Swu, Trait,
};
use cardc_swu::{Move, PerSeat, SEATS, opponent};

use crate::bot::Random;
use crate::trial::stage::{Goal, MAX_ACTORS, Stagehand};
use crate::trial::{SUBJECT, Staged};
use actor::Actor;
pub(super) use finish::SPARE;
pub(in crate::trial) use plan::{Deed, Errand, Plan};
use plan::{Fight, Task, When};
pub(super) use prop::plain_card;

type Scope = crate::trial::stage::Scope<Swu, Seat, Arena>;
type Bound = crate::trial::stage::Bound<Swu, Seat, Arena>;

/// The player whose card is on trial.
const HOME: Seat = SEATS[0];

/// Each `attempt` gives another stage, and always the same one.
pub(super) fn build(pool: &Pool, card: usize, ability: usize, attempt: u32) -> Staged<Swu> {
    let mut stage = Stage::new(pool, &pool.cards[card], attempt);
    stage.ability_on_trial(ability);
    stage.finish()
}

struct Stage<'p> {
    pool: &'p Pool,
    card: &'p Card,
    attempt: u32,
    random: Random,
    /// By [`CardId`].
    actors: Vec<Actor>,
    bases: PerSeat<CardId>,
    scope: Scope,
    /// The printed ability that is being staged, if it is one of the card on trial.
    origin: Option<Source>,
    /// Whether what is being staged is to have happened already.
    is_past: bool,
    /// The side for the next stand-in, if its selector names none.
    lean: Option<Seat>,
    /// Where units stand that have no reason to be elsewhere.
    arena: Arena,
    tasks: Vec<(When, Task)>,
    fights: Vec<Fight>,
    /// The one that "the attacker" refers to.
    fight: Option<usize>,
    /// The card to which the ability last did each thing.
    fated: BTreeMap<Fate, CardId>,
    /// The resources that abilities take.
    budget: PerSeat<i32>,
    initiative: Option<Seat>,
    is_from_setup: bool,
    /// Whether a leader is to provide the aspects of the card on trial.
    covers_aspects: bool,
    plan: Plan,
}

impl<'p> Stage<'p> {
    fn new(pool: &'p Pool, card: &'p Card, attempt: u32) -> Self {
        let mut stage = Self {
            pool,
            card,
            attempt,
            random: Random::new(attempt.into()),
            actors: vec![Actor { side: Some(HOME), ..Actor::of(&card.face) }],
            bases: PerSeat([SUBJECT; 2]),
            scope: Scope::new(HOME),
            origin: None,
            is_past: false,
            lean: None,
            arena: card.face.arena.unwrap_or(Arena::Ground),
            tasks: Vec::new(),
            fights: Vec::new(),
            fight: None,
            fated: BTreeMap::new(),
            budget: PerSeat::default(),
            initiative: None,
            is_from_setup: false,
            covers_aspects: true,
            plan: Plan { is_eager: attempt.is_multiple_of(3), ..Plan::default() },
        };
        for seat in SEATS.into_iter().filter(|seat| *seat != HOME || card.face.card_type != CardType::Base) {
            let base = stage.add();
            (stage[base].card_type, stage[base].side, stage.bases[seat]) = (Some(CardType::Base), Some(seat), base);
        }
        if stage.sometimes(4) {
            stage.arena = Arena::ALL[stage.random.below(Arena::ALL.len())];
        }
        stage.plan.is_lively = stage.sometimes(3);
        stage
    }

    fn schedule(&mut self, task: Task) {
        let when = match (self.scope.is_later, self.is_past) {
            (false, true) => When::Earlier,
            (false, false) => When::Now,
            (true, true) => When::Meanwhile,
            (true, false) => When::Later,
        };
        if !self.tasks.iter().any(|(_, known)| *known == task) {
            self.tasks.push((when, task));
        }
    }

    /// Stages something that is to be over when the ability takes effect.
    fn earlier(&mut self, stage: impl FnOnce(&mut Self)) {
        let (was_past, fight) = (std::mem::replace(&mut self.is_past, true), self.fight.take());
        stage(self);
        (self.is_past, self.fight) = (was_past, fight);
    }

    fn enemy(&self) -> Seat {
        opponent(self.scope.you)
    }
}

impl Stagehand<Swu> for Stage<'_> {
    type Player = Seat;
    type Arena = Arena;

    const PLAYERS: &'static [Seat] = &SEATS;

    fn attempt(&self) -> u32 {
        self.attempt
    }

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    fn scope(&mut self) -> &mut Scope {
        &mut self.scope
    }

    fn pool(&self) -> &Pool {
        self.pool
    }

    fn cast_size(&self) -> usize {
        self.actors.len()
    }

    fn add(&mut self) -> CardId {
        if self.actors.len() < MAX_ACTORS {
            self.actors.push(Actor::default());
        }
        CardId(self.actors.len() as u16 - 1)
    }

    fn player(&mut self, player: &Player) -> Option<Seat> {
        self.seat_meant(player)
    }

    fn side_of(&mut self, card: CardId) -> Seat {
        self.settle_side(card)
    }

    fn in_role(&mut self, role: &Role) -> CardId {
        self.holder_of(*role)
    }

    fn give_role(&mut self, card: CardId, role: &Role) {
        match role {
            Role::Attacker => _ = self.fight(Some(card), None),
            Role::Defender => _ = self.fight(None, Some(card)),
            Role::Attached => self.attach(self.upgrade_in_scope(), card),
        }
    }

    fn singled_out(&mut self, by: &Trait) -> Option<Vec<CardId>> {
        self.card_with(by).map(|card| vec![card])
    }

    fn understudy(&mut self, selector: &Selector) -> CardId {
        self.stand_in(selector)
    }

    fn is_plain(test: &Selector) -> bool {
        selector::is_plain(test)
    }

    fn is_noun(test: &Trait) -> bool {
        matches!(test, Trait::Kind(_))
    }

    fn wish_trait(&mut self, card: CardId, test: &Trait, passes: bool) {
        if passes { self.grant(card, test) } else { self.deny(card, test) }
    }

    fn wish_controller(&mut self, card: CardId, player: &Player, passes: bool) {
        let side = self.player(player).map(|side| if passes { side } else { opponent(side) });
        self[card].wish_side(side);
    }

    fn set_measure(&mut self, card: CardId, measure: &Measure, goal: Goal) {
        self.wish_measure(card, *measure, goal);
    }

    fn fact(&mut self, fact: &Fact, holds: bool) {
        self.wish_fact(fact, holds);
    }

    fn quantity(&mut self, quantity: &Quantity, goal: Goal) {
        self.wish_quantity(quantity, goal);
    }

    fn foreseen(&mut self, amount: &Amount) -> Option<i32> {
        self.printed_amount(amount)
    }

    fn ability(&mut self, ability: &Ability) {
        self.place_for(ability);
    }

    fn played(&mut self, played: &Played) {
        self.offer(played);
    }

    fn event(&mut self, event: &Event) {
        self.bring_about(event);
    }

    fn past(&mut self, event: &Event) {
        self.earlier(|stage| stage.bring_about(event));
    }

    fn action(&mut self, action: &Action) {
        self.prepare(action);
    }

    fn is_payment(action: &Action) -> bool {
        matches!(action, Action::Pay { .. })
    }

    fn choice(&mut self, choice: &Choice, slot: Slot) {
        self.plan_choice(choice, slot);
    }

    fn rule(&mut self, rule: &Rule) {
        self.test_rule(rule);
    }

    fn changes(&mut self, card: CardId, changes: &[Change]) {
        self.show_changes(card, changes);
    }

    fn outlasts(&mut self) -> bool {
        true
    }

    /// A cost in Unlimited says whose cards it means, so this only leans.
    fn claim(&mut self, known: usize, payer: Option<Seat>) {
        self.actors[known..].iter_mut().for_each(|actor| actor.lean = actor.lean.or(payer));
    }

    fn plan_option(&mut self, index: usize) {
        self.plan.choices.push(Move::Option(index));
    }

    fn plan_number(&mut self, number: u32) {
        self.plan.choices.push(Move::Number(number));
    }
}

impl std::ops::Index<CardId> for Stage<'_> {
    type Output = Actor;

    fn index(&self, id: CardId) -> &Actor {
        &self.actors[id.index()]
    }
}

impl std::ops::IndexMut<CardId> for Stage<'_> {
    fn index_mut(&mut self, id: CardId) -> &mut Actor {
        &mut self.actors[id.index()]
    }
}
