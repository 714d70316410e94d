//! Builds a position of the TCG, and a plan for playing it, from the IR of one ability.

mod ability;
mod action;
mod actor;
mod arena;
mod boarding;
mod cards;
mod change;
mod condition;
mod deed;
mod effect;
mod event;
mod finish;
mod plan;
mod prop;
mod role;
mod rule;
mod selector;

use cardc_ir::Slot;
use cardc_ir::swtcg::{
    Ability, Action, Affiliation, Amount, Arena, Card, Change, Choice, Event, Fact, Measure, Place, Played, Player,
    Pool, Quantity, Role, Rule, Selector, Side, Swtcg, Trait,
};
use cardc_swtcg::{CardId, Move, PerSide};

use crate::bot::Random;
use crate::trial::stage::{Goal, MAX_ACTORS, Selectors, Stagehand};
use actor::Actor;
pub(in crate::trial) use plan::{Errand, Order, Plan};

type Staged = crate::trial::Staged<Swtcg>;
type Scope = crate::trial::stage::Scope<Swtcg, Side, Arena>;
type Bound = crate::trial::stage::Bound<Swtcg, Side, Arena>;

/// Each `attempt` gives another stage, and always the same one.
pub(super) fn build(pool: &Pool, card: usize, ability: usize, attempt: u32) -> Staged {
    let mut stage = Stage::new(pool, &pool.cards[card], ability, attempt);
    stage.ability_on_trial();
    stage.finish()
}

struct Stage<'p> {
    pool: &'p Pool,
    card: &'p Card,
    /// The index of the ability on trial.
    tried: usize,
    attempt: u32,
    random: Random,
    /// By [`CardId`].
    actors: Vec<Actor>,
    scope: Scope,
    /// Where units stand that have no reason to be elsewhere.
    arena: Option<Arena>,
    attacker: Option<CardId>,
    defender: Option<CardId>,
    needs_attack: bool,
    /// What a disrupt is to answer.
    answered: Option<CardId>,
    /// The unit that is to come into an arena.
    arriving: Option<CardId>,
    /// What one ability of the card keeps for another.
    noted: Option<CardId>,
    force: PerSide<Option<u32>>,
    build_points: PerSide<Option<u32>>,
    opening: Opening,
    plan: Plan,
}

/// Where play begins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opening {
    Ready,
    Build,
    Battle,
}

impl<'p> Stage<'p> {
    fn new(pool: &'p Pool, card: &'p Card, tried: usize, attempt: u32) -> Self {
        let you = match card.face.side {
            Affiliation::Dark => Side::Dark,
            Affiliation::Light => Side::Light,
            Affiliation::Neutral | Affiliation::YuuzhanVong => Side::BOTH[attempt as usize % 2],
        };
        Self {
            pool,
            card,
            tried,
            attempt,
            random: Random::new(attempt.into()),
            actors: vec![Actor::printed(&card.face, you)],
            scope: Scope::new(you),
            arena: None,
            attacker: None,
            defender: None,
            needs_attack: false,
            answered: None,
            arriving: None,
            noted: None,
            force: PerSide::default(),
            build_points: PerSide::default(),
            opening: Opening::Battle,
            plan: Plan::new(attempt),
        }
    }

    /// Play must pass through that part of a turn.
    fn reach(&mut self, opening: Opening) {
        if self.scope.is_later {
            self.plan.turns = self.plan.turns.max(2);
        } else {
            self.opening = self.opening.min(opening);
        }
    }
}

impl Stagehand<Swtcg> for Stage<'_> {
    type Player = Side;
    type Arena = Arena;

    const PLAYERS: &'static [Side] = &Side::BOTH;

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

    fn player(&mut self, player: &Player) -> Option<Side> {
        self.side_meant(player)
    }

    fn side_of(&mut self, card: CardId) -> Side {
        self.settle_side(card)
    }

    fn in_role(&mut self, role: &Role) -> CardId {
        self.holder_of(role)
    }

    fn give_role(&mut self, card: CardId, role: &Role) {
        match role {
            Role::Attacker => self.fight(Some(card), None),
            Role::Defender => self.fight(None, Some(card)),
            Role::Arriving => _ = self.arriving.get_or_insert(card),
            Role::Equipped | Role::Piloted | Role::Answered => {}
        }
    }

    fn singled_out(&mut self, by: &Trait) -> Option<Vec<CardId>> {
        self.card_with(by).map(|card| vec![card])
    }

    fn understudy(&mut self, selector: &Selector) -> CardId {
        self.known_or_new(selector)
    }

    fn is_plain(test: &Selector) -> bool {
        selector::is_plain(test)
    }

    fn is_noun(test: &Trait) -> bool {
        matches!(test, Trait::Kind(_) | Trait::In(Place::Play))
    }

    fn wish_trait(&mut self, card: CardId, test: &Trait, passes: bool) {
        if passes { self.grant(card, test) } else { self.deny(card, test) }
    }

    fn wish_controller(&mut self, card: CardId, player: &Player, passes: bool) {
        let side = self.player(player).map(|side| if passes { side } else { side.opponent() });
        self[card].wish_side(side);
    }

    fn set_measure(&mut self, card: CardId, measure: &Measure, goal: Goal) {
        self.wish_measure(card, measure, goal);
    }

    fn fact(&mut self, fact: &Fact, holds: bool) {
        self.wish_fact(fact, holds);
    }

    fn quantity(&mut self, quantity: &Quantity, goal: Goal) {
        self.wish_quantity(quantity, goal);
    }

    fn foreseen(&mut self, _: &Amount) -> Option<i32> {
        None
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
        self.bring_about(event);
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
        self.coin()
    }

    fn claim(&mut self, known: usize, payer: Option<Side>) {
        self.actors[known..].iter_mut().for_each(|actor| actor.wish_side(payer));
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
