//! Reads the IR of one ability as wishes for a position: a selector wishes for such a card, a condition to be true, an
//! event to happen. The first wish for anything stands, and what nobody wished for is settled at the end.
//!
//! This module reads the nodes that all games share. Each game's [`Stagehand`] grants the wishes of its own vocabulary.

mod condition;
mod effect;
mod selector;

use std::collections::BTreeMap;

use cardc_interp::CardId;
use cardc_ir::{Ability, Amount, Argument, Change, Choice, Game, Played, Player, Pool, Selector, Slot};

use super::SUBJECT;
use crate::bot::Random;
pub(super) use condition::{Conditions, Goal, MAX_COUNT};
pub(super) use effect::Effects;
pub(super) use selector::Selectors;

/// The first attempts add nothing that the ability does not ask for, so that most logs are short.
pub(super) const PLAIN_ATTEMPTS: u32 = 9;
/// Limits on what a keyword that grants itself, or a count in the thousands, can make of a stage.
const MAX_DEPTH: u32 = 6;
pub(super) const MAX_ACTORS: usize = 80;

/// What the words of the ability at hand refer to. `P` is a player, and `A` an arena.
#[derive(Clone)]
pub(super) struct Scope<G: Game, P, A> {
    pub this: CardId,
    pub grantor: CardId,
    pub you: P,
    pub affected: CardId,
    pub candidate: CardId,
    pub slots: BTreeMap<Slot, Bound<G, P, A>>,
    /// What the card prints after the keyword whose definition this is.
    pub argument: Argument<G>,
    /// Whether this is to happen some time after the ability has resolved.
    pub is_later: bool,
    depth: u32,
}

#[derive(Clone)]
pub(super) enum Bound<G: Game, P, A> {
    /// Never empty.
    Cards(Vec<CardId>),
    Player(P),
    Arena(A),
    Trait(G::Trait),
}

impl<G: Game, P, A> Scope<G, P, A> {
    /// That of the card on trial.
    pub fn new(you: P) -> Self {
        Self {
            this: SUBJECT,
            grantor: SUBJECT,
            you,
            affected: SUBJECT,
            candidate: SUBJECT,
            slots: BTreeMap::new(),
            argument: Argument::None,
            is_later: false,
            depth: 0,
        }
    }
}

/// Builds a position of the game `G`, one wish at a time.
pub(super) trait Stagehand<G: Game>: Sized {
    type Player: Copy + 'static;
    type Arena: Copy;

    const PLAYERS: &'static [Self::Player];

    fn attempt(&self) -> u32;
    fn random(&mut self) -> &mut Random;
    fn scope(&mut self) -> &mut Scope<G, Self::Player, Self::Arena>;
    /// How many cards are on the stage.
    fn cast_size(&self) -> usize;
    /// A stand-in of which nothing is settled. On a full stage, the latest one serves again.
    fn add(&mut self) -> CardId;
    /// `None` if any player will do.
    fn player(&mut self, player: &Player<G>) -> Option<Self::Player>;
    /// Settles who controls the card.
    fn side_of(&mut self, card: CardId) -> Self::Player;

    /// The card that has the role.
    fn in_role(&mut self, role: &G::Role) -> CardId;
    fn give_role(&mut self, card: CardId, role: &G::Role);
    /// The cards on the stage that the trait singles out, if there are any.
    fn singled_out(&mut self, by: &G::Trait) -> Option<Vec<CardId>>;
    /// The card for a selector that names none.
    fn understudy(&mut self, selector: &Selector<G>) -> CardId;
    /// Whether a card's other traits depend on this test, so that it goes first.
    fn is_plain(test: &Selector<G>) -> bool;
    /// Whether the trait is what a noun ranges over, which a card that is to fail the selector keeps.
    fn is_noun(test: &G::Trait) -> bool;
    fn wish_trait(&mut self, card: CardId, test: &G::Trait, passes: bool);
    fn wish_controller(&mut self, card: CardId, player: &Player<G>, passes: bool);
    fn set_measure(&mut self, card: CardId, measure: &G::Measure, goal: Goal);

    fn fact(&mut self, fact: &G::Fact, holds: bool);
    fn quantity(&mut self, quantity: &G::Quantity, goal: Goal);
    /// The value that an amount will have whatever is wished, though it is no number.
    fn foreseen(&mut self, amount: &Amount<G>) -> Option<i32>;

    fn ability(&mut self, ability: &Ability<G>);
    fn played(&mut self, played: &Played<G>);
    fn event(&mut self, event: &G::Event);
    /// The event is to have happened when the ability takes effect.
    fn past(&mut self, event: &G::Event);
    fn action(&mut self, action: &G::Action);
    fn is_payment(action: &G::Action) -> bool;
    fn choice(&mut self, choice: &Choice<G>, slot: Slot);
    fn rule(&mut self, rule: &G::Rule);
    fn changes(&mut self, card: CardId, changes: &[Change<G>]);
    /// Whether the occasion for a lasting effect is to come some time after it begins.
    fn outlasts(&mut self) -> bool;
    /// The cards that have come on since the stage held `known` are to be that player's.
    fn claim(&mut self, known: usize, payer: Option<Self::Player>);
    fn plan_option(&mut self, index: usize);
    fn plan_number(&mut self, number: u32);
    fn pool(&self) -> &Pool<G>;

    /// Stages something in a scope of its own.
    fn within(&mut self, change: impl FnOnce(&mut Scope<G, Self::Player, Self::Arena>), stage: impl FnOnce(&mut Self)) {
        if self.scope().depth < MAX_DEPTH {
            let outer = self.scope().clone();
            self.scope().depth += 1;
            change(self.scope());
            stage(self);
            *self.scope() = outer;
        }
    }

    fn ids(&self) -> impl Iterator<Item = CardId> + 'static {
        (0..self.cast_size() as u16).map(CardId)
    }

    fn coin(&mut self) -> bool {
        self.random().below(2) == 0
    }

    /// True once in `odds` times, and never in a plain attempt.
    fn sometimes(&mut self, odds: usize) -> bool {
        self.attempt() >= PLAIN_ATTEMPTS && self.random().below(odds) == 0
    }

    fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.random().below(items.len()))
    }
}
