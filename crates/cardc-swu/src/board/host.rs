//! The board as the interpreter's host.

use cardc_interp::{Choose, Code, Context, Evaluate, Host, Mode, Object, Scope, Seat, signed};
use cardc_ir::Slot;
use cardc_ir::swu::{self, Action, Event, Fact, Measure, Quantity, Role, Selector, Swu, Trait, Works};

use super::{Board, Ledger};
use crate::{Step, opponent};

/// The attacking or defending player when there is no attack.
const NOBODY: Seat = Seat(u8::MAX);

impl Host<Swu> for Board<'_> {
    type Ledger = Ledger;

    fn code(&self) -> &Code<Swu> {
        &self.library.code
    }

    fn seats(&self) -> &[Seat] {
        self.seats_in_order()
    }

    fn seat(&self, seat: &swu::Seat) -> Seat {
        self.table.attacks.last().map_or(NOBODY, |attack| match seat {
            swu::Seat::Attacking => attack.player,
            swu::Seat::Defending => opponent(attack.player),
        })
    }

    fn are_opponents(&self, one: Seat, other: Seat) -> bool {
        one != other
    }

    #[inline]
    fn controller(&self, object: Object, scope: &Scope) -> Seat {
        self.look(object, scope).controller
    }

    fn owner(&self, object: Object) -> Seat {
        self.table[self.table.card_of(object)].owner
    }

    #[inline]
    fn same(&self, one: Object, other: Object, scope: &Scope) -> bool {
        one == other
            || (self.table.current(one).is_none() || self.table.current(other).is_none())
                && self.trace(one, scope).0 == self.trace(other, scope).0
    }

    fn follow(&self, object: Object, scope: &Scope) -> Option<Object> {
        self.reach(object, scope).map(|id| self.object(id))
    }

    fn find(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        self.search(tests, context)
    }

    #[inline]
    fn has(&self, object: Object, property: &Trait, context: Context) -> bool {
        self.has_trait(object, property, context)
    }

    fn role(&self, role: &Role, context: Context) -> Option<Object> {
        let (scope, attack) = (context.scope, self.table.attacks.last());
        match role {
            Role::Attacker => attack.map(|attack| attack.attacker),
            Role::Defender => attack.filter(|attack| !attack.is_on_base).map(|attack| attack.target),
            // In a granted ability, the upgrade is the card that grants it.
            Role::Attached => [Some(scope.this), scope.grantor]
                .into_iter()
                .flatten()
                .find_map(|it| self.host_of(self.look(it, scope))),
        }
    }

    fn measure(&self, object: Object, measure: &Measure, context: Context) -> Option<i32> {
        Some(self.measure_of(self.look(object, context.scope), *measure))
    }

    fn quantity(&self, quantity: &Quantity, context: Context) -> i32 {
        match quantity {
            Quantity::Variety { objects, by } => {
                let mut values = self.attributes(objects, *by, context).concat();
                values.sort_unstable();
                values.dedup();
                signed(values.len())
            }
            Quantity::Total(event) => {
                self.past(event, context).map(|it| signed(it.amount.unwrap_or(0))).fold(0, i32::saturating_add)
            }
            Quantity::ExcessDamage => self.table.attacks.last().map_or(0, |attack| signed(attack.excess)),
        }
    }

    fn fact(&self, fact: &Fact, context: Context) -> bool {
        match fact {
            Fact::HasInitiative(player) => self.is_player(player, self.table.initiative, context),
            Fact::InitiativeTaken => self.table.initiative_taken,
            Fact::DuringActionPhase => self.table.step == Step::Action,
            Fact::Alike { objects, by } => match &self.attributes(objects, *by, context)[..] {
                [] | [_] => true,
                [first, rest @ ..] => first.iter().any(|value| rest.iter().all(|other| other.contains(value))),
            },
            Fact::Distinct { objects, by } => {
                let all = self.attributes(objects, *by, context);
                let is_new = |index: usize| all[..index].iter().flatten().all(|value| !all[index].contains(value));
                (0..all.len()).all(is_new)
            }
            Fact::SameArena(objects) => {
                let objects = self.select(objects, context);
                let arena = |object: Object| self.arena_of(self.look(object, context.scope));
                objects.windows(2).all(|pair| arena(pair[0]) == arena(pair[1]))
            }
        }
    }

    fn times(&self, event: &Event, context: Context) -> i32 {
        signed(self.past(event, context).count())
    }

    fn means_own(&self, _: &Selector) -> bool {
        false
    }

    /// Only the action that comes straight after a choice narrows it, which [`Self::adjust`] sees to.
    fn suits(&self, _: &Action, _: Slot, _: Context) -> bool {
        true
    }

    fn narrows(&self, _: &Action) -> bool {
        false
    }

    fn adjust(&self, choose: &Choose<Swu>, options: &mut Vec<Object>, scope: &Scope) {
        self.fit_to_errand(choose, options, scope);
    }

    /// A sheet holds the abilities of one text box.
    fn combines(&self, _: &Works, _: &Works) -> bool {
        true
    }

    fn afford(&self, action: &Action, mode: Mode, ledger: &mut Ledger, context: Context) -> Option<i32> {
        self.try_out(action, mode, ledger, context).map(signed)
    }

    fn settles(&self, _: &Ledger) -> bool {
        true
    }

    /// "If you do" asks only afterwards whether all was done (8.10.1).
    fn attempts(&self) -> bool {
        true
    }

    fn waives(&self, _: &Scope) -> bool {
        false
    }
}
