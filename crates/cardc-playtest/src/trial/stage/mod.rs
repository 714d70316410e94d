//! Builds a position, and a plan for playing it, from the IR of one ability.
//!
//! Each node is read as a wish: a selector wishes for such a card, a condition to be true, an event to happen. The
//! first wish for anything stands, and what nobody wished for is settled at the end.

mod ability;
mod action;
mod actor;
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

use std::collections::BTreeMap;

use cardc_ir::Slot;
use cardc_ir::swtcg::{Affiliation, Arena, Argument, Card, Pool, Side, Trait};
use cardc_swtcg::{CardId, PerSide, Setup};

use super::SUBJECT;
use crate::bot::Random;
use actor::Actor;
pub(super) use plan::{Errand, Order, Plan};

/// The first attempts add nothing that the ability does not ask for, so that most logs are short.
const PLAIN_ATTEMPTS: u32 = 9;
/// Limits on what a keyword that grants itself, or a count in the thousands, can make of a stage.
const MAX_DEPTH: u32 = 6;
const MAX_ACTORS: usize = 80;

pub(super) struct Staged {
    /// The card on trial and the stand-ins.
    pub pool: Pool,
    pub setup: Setup,
    pub plan: Plan,
}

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

/// What the words of the ability at hand refer to.
#[derive(Clone)]
struct Scope {
    this: CardId,
    grantor: CardId,
    you: Side,
    affected: CardId,
    candidate: CardId,
    slots: BTreeMap<Slot, Bound>,
    /// What the card prints after the keyword whose definition this is.
    argument: Argument,
    /// Whether this is to happen some time after the ability has resolved.
    is_later: bool,
    depth: u32,
}

#[derive(Clone)]
enum Bound {
    Cards(Vec<CardId>),
    Player(Side),
    Arena(Arena),
    Trait(Trait),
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
        let scope = Scope {
            this: SUBJECT,
            grantor: SUBJECT,
            you,
            affected: SUBJECT,
            candidate: SUBJECT,
            slots: BTreeMap::new(),
            argument: Argument::None,
            is_later: false,
            depth: 0,
        };
        Self {
            pool,
            card,
            tried,
            attempt,
            random: Random::new(attempt.into()),
            actors: vec![Actor::printed(&card.face, you)],
            scope,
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

    /// A stand-in of which nothing is settled. On a full stage, the latest one serves again.
    fn add(&mut self) -> CardId {
        if self.actors.len() < MAX_ACTORS {
            self.actors.push(Actor::default());
        }
        CardId(self.actors.len() as u16 - 1)
    }

    fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.actors.len() as u16).map(CardId)
    }

    /// Stages something in a scope of its own.
    fn within(&mut self, change: impl FnOnce(&mut Scope), stage: impl FnOnce(&mut Self)) {
        if self.scope.depth < MAX_DEPTH {
            let outer = self.scope.clone();
            self.scope.depth += 1;
            change(&mut self.scope);
            stage(self);
            self.scope = outer;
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

    fn coin(&mut self) -> bool {
        self.random.below(2) == 0
    }

    /// True once in `odds` times, and never in a plain attempt.
    fn sometimes(&mut self, odds: usize) -> bool {
        self.attempt >= PLAIN_ATTEMPTS && self.random.below(odds) == 0
    }

    fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.random.below(items.len()))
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
