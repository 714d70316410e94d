//! Selectors, amounts, conditions and players.

use std::ops::Deref;

use cardc_ir::{Amount, Condition, Game, Player, Reference, Rounding, Selector};

use crate::{Context, Host, Mode, Object, Seat, Value};

/// Reads the shared IR in a host's state.
pub trait Evaluate<G: Game>: Host<G> {
    fn select(&self, selector: &Selector<G>, context: Context) -> Vec<Object> {
        match selector {
            Selector::Is(reference) => self.refer(reference, context).to_vec(),
            Selector::Remember { selector, .. } => self.select(selector, context),
            Selector::Or(parts) => {
                let mut all: Vec<Object> = Vec::new();
                for object in parts.iter().flat_map(|part| self.select(part, context)) {
                    if !all.iter().any(|found| self.same(*found, object, context.scope)) {
                        all.push(object);
                    }
                }
                all
            }
            Selector::And(_)
            | Selector::Not(_)
            | Selector::Has(_)
            | Selector::ControlledBy(_)
            | Selector::Compare { .. }
            | Selector::Parameter
            | Selector::Past(_) => {
                let tests = selector.conjuncts();
                let Some(known) = tests.iter().position(is_known) else { return self.find(tests, context) };
                let mut objects = self.select(&tests[known], context);
                let is_due =
                    |(index, test): &(usize, &Selector<G>)| *index != known || !matches!(test, Selector::Is(_));
                for (_, test) in tests.iter().enumerate().filter(is_due) {
                    objects.retain(|object| self.test(test, *object, context));
                }
                objects
            }
        }
    }

    /// As [`Self::select`], but a cost reaches only what its payer may pay with.
    fn select_in(&self, mode: Mode, selector: &Selector<G>, context: Context) -> Vec<Object> {
        let mut objects = self.select(selector, context);
        if let Mode::Cost(payer) = mode
            && self.means_own(selector)
        {
            objects.retain(|object| self.controller(*object, context.scope) == payer);
        }
        objects
    }

    fn test(&self, selector: &Selector<G>, object: Object, context: Context) -> bool {
        match selector {
            Selector::Is(reference) => {
                self.refer(reference, context).iter().any(|known| self.same(*known, object, context.scope))
            }
            Selector::And(parts) => parts.iter().all(|part| self.test(part, object, context)),
            Selector::Or(parts) => parts.iter().any(|part| self.test(part, object, context)),
            Selector::Not(inner) => !self.test(inner, object, context),
            Selector::Has(property) => self.has(object, property, context),
            Selector::ControlledBy(player) => self.is_player(player, self.controller(object, context.scope), context),
            Selector::Compare { measure, comparison, amount } => self
                .measure(object, measure, context)
                .is_some_and(|value| comparison.holds(value, self.amount(amount, context.testing(object)))),
            Selector::Parameter => false,
            Selector::Past(event) => self.times(event, context.testing(object)) > 0,
            Selector::Remember { selector, .. } => self.test(selector, object, context),
        }
    }

    #[inline]
    fn refer<'s>(&self, reference: &Reference<G>, context: Context<'s>) -> Referred<'s> {
        let scope = context.scope;
        match reference {
            Reference::This => Referred::One(Some(scope.this)),
            Reference::Grantor => Referred::One(scope.grantor),
            Reference::Slot(slot) => Referred::Bound(scope.objects(*slot)),
            Reference::Candidate => Referred::One(context.candidate),
            Reference::Affected => Referred::One(context.affected),
            Reference::Role(role) => Referred::One(self.role(role, context)),
        }
    }

    fn amount(&self, amount: &Amount<G>, context: Context) -> i32 {
        let count = |length: usize| i32::try_from(length).unwrap_or(i32::MAX);
        match amount {
            Amount::Number(number) => *number,
            Amount::Slot(slot) => match context.scope.get(*slot) {
                Some(Value::Number(number)) => *number,
                Some(Value::Objects(objects)) => count(objects.len()),
                Some(Value::Player(_) | Value::Label { .. }) | None => 0,
            },
            Amount::Parameter => context.scope.parameter,
            Amount::Quotient(amount, by) => self.amount(amount, context).checked_div_euclid(*by).unwrap_or(0),
            Amount::Triggering => context.scope.triggering,
            Amount::Count(selector) => count(self.select(selector, context).len()),
            Amount::Measure { measure, of } => {
                let objects = self.select(of, context).into_iter();
                objects.filter_map(|object| self.measure(object, measure, context)).fold(0, i32::saturating_add)
            }
            Amount::Times(event) => self.times(event, context),
            Amount::Quantity(quantity) => self.quantity(quantity, context),
            Amount::Sum(left, right) => self.amount(left, context).saturating_add(self.amount(right, context)),
            Amount::Multiple(factor, amount) => self.amount(amount, context).saturating_mul(*factor),
            Amount::Difference(left, right) => {
                self.amount(left, context).saturating_sub(self.amount(right, context)).saturating_abs()
            }
            Amount::Half(rounding, amount) => {
                let whole = self.amount(amount, context);
                whole.div_euclid(2) + if *rounding == Rounding::Up { whole.rem_euclid(2) } else { 0 }
            }
        }
    }

    /// The amount as an action takes it: not below 0.
    fn natural(&self, amount: &Amount<G>, context: Context) -> u32 {
        self.amount(amount, context).max(0).unsigned_abs()
    }

    fn holds(&self, condition: &Condition<G>, context: Context) -> bool {
        match condition {
            Condition::And(parts) => parts.iter().all(|part| self.holds(part, context)),
            Condition::Or(parts) => parts.iter().any(|part| self.holds(part, context)),
            Condition::Not(inner) => !self.holds(inner, context),
            Condition::Is { subject, test } => {
                let objects = self.refer(subject, context);
                !objects.is_empty() && objects.iter().all(|object| self.test(test, *object, context))
            }
            Condition::Compare { left, comparison, right } => {
                comparison.holds(self.amount(left, context), self.amount(right, context))
            }
            Condition::Parameter => false,
            Condition::Fact(fact) => self.fact(fact, context),
        }
    }

    /// Whether there is no condition, or it holds.
    fn allows(&self, condition: &Option<Condition<G>>, context: Context) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition, context))
    }

    /// The first player who matches.
    fn player(&self, player: &Player<G>, context: Context) -> Option<Seat> {
        self.seats().iter().copied().find(|seat| self.is_player(player, *seat, context))
    }

    fn is_player(&self, player: &Player<G>, seat: Seat, context: Context) -> bool {
        let scope = context.scope;
        match player {
            Player::You => seat == scope.you,
            Player::Opponent => self.are_opponents(scope.you, seat),
            Player::Anyone => true,
            Player::Triggering => scope.actor == Some(seat),
            Player::Slot(slot) => scope.get(*slot) == Some(&Value::Player(seat)),
            Player::Seat(named) => self.seat(named) == seat,
            Player::ControllerOf(reference) => {
                self.refer(reference, context).first().is_some_and(|object| self.controller(*object, scope) == seat)
            }
            Player::OwnerOf(reference) => {
                self.refer(reference, context).first().is_some_and(|object| self.owner(*object) == seat)
            }
        }
    }
}

impl<G: Game, H: Host<G>> Evaluate<G> for H {}

/// The objects that a reference names.
pub enum Referred<'s> {
    One(Option<Object>),
    Bound(&'s [Object]),
}

impl Deref for Referred<'_> {
    type Target = [Object];

    #[inline]
    fn deref(&self) -> &[Object] {
        match self {
            Self::One(object) => object.as_slice(),
            Self::Bound(objects) => objects,
        }
    }
}

/// Whether the selector is built on references, which reach objects that no search of the zones would find.
pub fn is_known<G: Game>(selector: &Selector<G>) -> bool {
    match selector {
        Selector::Is(_) => true,
        Selector::Or(parts) => parts.iter().any(is_known),
        Selector::And(parts) => parts.iter().any(is_known),
        Selector::Remember { selector, .. } => is_known(selector),
        Selector::Not(_)
        | Selector::Has(_)
        | Selector::ControlledBy(_)
        | Selector::Compare { .. }
        | Selector::Parameter
        | Selector::Past(_) => false,
    }
}
