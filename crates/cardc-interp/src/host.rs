//! What the interpreter needs from a game.

use cardc_ir::{Amount, Continuous, Effect, Game, KeywordDefinition, Selector, Slot};

use crate::{Choose, Code, Context, Object, Scope, Seat};

/// Answers questions about one state of a game.
pub trait Host<G: Game> {
    /// What the earlier parts of a cost have used up, while a cost is being tried out.
    type Ledger: Clone;

    fn code(&self) -> &Code<G>;
    /// All players, in order of precedence.
    fn seats(&self) -> &[Seat];
    fn seat(&self, seat: &G::Seat) -> Seat;
    fn are_opponents(&self, one: Seat, other: Seat) -> bool;
    fn controller(&self, object: Object, scope: &Scope) -> Seat;
    fn owner(&self, object: Object) -> Seat;
    /// Whether an ability with this scope takes them for one object.
    fn same(&self, one: Object, other: Object, scope: &Scope) -> bool;
    /// What the object has become, if the ability can still reach it.
    fn follow(&self, object: Object, scope: &Scope) -> Option<Object>;

    /// In a stable order, the objects that pass all these tests, none of which [is known](crate::is_known).
    fn find(&self, tests: &[Selector<G>], context: Context) -> Vec<Object>;
    fn has(&self, object: Object, property: &G::Trait, context: Context) -> bool;
    fn role(&self, role: &G::Role, context: Context) -> Option<Object>;
    /// `None` while it is unknown.
    fn measure(&self, object: Object, measure: &G::Measure, context: Context) -> Option<i32>;
    fn quantity(&self, quantity: &G::Quantity, context: Context) -> i32;
    fn fact(&self, fact: &G::Fact, context: Context) -> bool;
    /// How many such events there have been this turn.
    fn times(&self, event: &G::Event, context: Context) -> i32;

    /// Whether in a cost the selector reaches only what the payer controls.
    fn means_own(&self, selector: &Selector<G>) -> bool;
    /// Whether the objects in `slot` are a sensible choice for an action that follows the choice.
    fn suits(&self, action: &G::Action, slot: Slot, context: Context) -> bool;
    /// Whether any choice could fail to suit the action.
    fn narrows(&self, action: &G::Action) -> bool;
    /// Corrects the options of a choice of objects for what they are chosen for.
    fn adjust(&self, _choose: &Choose<G>, _options: &mut Vec<Object>, _scope: &Scope) {}
    /// Whether copies of a keyword that are said to work in these places combine.
    fn combines(&self, one: &G::Works, other: &G::Works) -> bool {
        one == other
    }
    /// The action's tally, if it could be done after all that is in the ledger, to which it is added. As an effect it
    /// need only do something.
    fn afford(&self, action: &G::Action, mode: Mode, ledger: &mut Self::Ledger, context: Context) -> Option<i32>;
    /// Whether what is due beside the printed cost could be paid too.
    fn settles(&self, ledger: &Self::Ledger) -> bool;
    /// Whether what must be done is [attempted](Mode::Attempt) as an effect, and not paid as a cost.
    fn attempts(&self) -> bool {
        false
    }
    /// Whether the cost of the keyword that the scope is reading need not be paid.
    fn waives(&self, scope: &Scope) -> bool;
}

/// The parts of the shared IR that stand inside a game's own nodes.
pub trait Dialect<G: Game> {
    /// The continuous effects that a frame stands for.
    fn frame(frame: &G::Frame) -> Vec<Continuous<G>>;
    /// The effect that is lowered with a rule: its cost, unless the game has another use for it.
    fn rule_effect(rule: &G::Rule) -> Option<Effect<G>> {
        G::cost_of(rule).cloned()
    }
    /// The amount that a lasting effect keeps.
    fn rule_amount(rule: &G::Rule) -> Option<&Amount<G>>;
    fn change_amount(change: &G::Change) -> Option<&Amount<G>>;
    /// Whether the total of a cumulative keyword may be below 0.
    fn may_be_negative(keyword: &KeywordDefinition<G>) -> bool;
}

/// How strictly something is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    /// As far as it can be.
    Effect,
    /// As far as it can be and with a free choice, while something hangs on its being done in full.
    Attempt,
    /// In full, because something hangs on it.
    InFull,
    /// In full, by this player and with what they control.
    Cost(Seat),
}
