//! The board as the interpreter's host.

use cardc_interp::{Code, Context, Evaluate, Host, Mode, Object, Scope, Seat};
use cardc_ir::Slot;
use cardc_ir::swtcg::{Action, Difference, Event, Fact, Measure, Quantity, Role, Selector, Side, Stat, Swtcg, Trait};

use super::{Act, Board, Ledger, names_controller};
use crate::Position;
use crate::state::{SEATS, seat_of, side_of, signed};

impl Host<Swtcg> for Board<'_> {
    type Ledger = Ledger;

    fn code(&self) -> &Code<Swtcg> {
        &self.library.code
    }

    fn seats(&self) -> &[Seat] {
        &SEATS
    }

    fn seat(&self, side: &Side) -> Seat {
        seat_of(*side)
    }

    fn are_opponents(&self, one: Seat, other: Seat) -> bool {
        one != other
    }

    fn controller(&self, object: Object, scope: &Scope) -> Seat {
        let look = self.look(object, scope);
        match look.piece.position {
            Position::Beneath(top) if look.portrait.is_none() => seat_of(self.side(top)),
            _ => seat_of(look.profile.controller),
        }
    }

    fn owner(&self, object: Object) -> Seat {
        seat_of(self.table[self.table.card_of(object)].owner)
    }

    fn same(&self, one: Object, other: Object, scope: &Scope) -> bool {
        one == other || self.trace(one, scope).0 == self.trace(other, scope).0
    }

    fn follow(&self, object: Object, scope: &Scope) -> Option<Object> {
        self.reach(object, scope).map(|id| self.object(id))
    }

    fn find(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        self.search(tests, context)
    }

    fn has(&self, object: Object, property: &Trait, context: Context) -> bool {
        self.has_trait(object, property, context)
    }

    fn role(&self, role: &Role, context: Context) -> Option<Object> {
        let scope = context.scope;
        // In a granted ability, the Equipment or Pilot is the card that grants it.
        let bearers = [Some(scope.this), scope.grantor].into_iter().flatten().map(|object| self.look(object, scope));
        match role {
            Role::Attacker => self.fight().map(|fight| fight.attacker),
            Role::Defender => self.fight().map(|fight| fight.defender),
            Role::Equipped => bearers
                .filter(|look| match look.piece.position {
                    Position::Attached(unit) => look.portrait.is_some() || self.equipment_suits(look.id, unit),
                    _ => false,
                })
                .find_map(|look| self.host_of(look)),
            Role::Piloted => bearers
                .filter(|look| matches!(look.piece.position, Position::Piloting(_)))
                .find_map(|look| self.host_of(look)),
            Role::Arriving => self.table.arrivals.last().map(|(_, unit)| *unit),
            Role::Answered => self.table.answerable().map(|play| play.object),
        }
    }

    fn measure(&self, object: Object, measure: &Measure, context: Context) -> Option<i32> {
        self.measure_of(self.look(object, context.scope), measure, object == context.scope.this)
    }

    fn quantity(&self, quantity: &Quantity, context: Context) -> i32 {
        let (table, attack) = (self.table, self.table.attack.as_ref());
        signed(match quantity {
            Quantity::Force(player) => self.side_for(player, context).map_or(0, |side| table.force[side]),
            Quantity::BuildPoints(player) => self.side_for(player, context).map_or(0, |side| table.build_points[side]),
            Quantity::TimesLastTurn(event) => return self.times_in(&table.last_turn, event, context),
            Quantity::Variety { objects, by } => return signed(self.variety(objects, *by, context).0),
            Quantity::BuildRoll => table.build_roll,
            Quantity::Hits => attack.map_or(0, |attack| attack.hits),
            Quantity::AttackDamage => attack.map_or(0, |attack| attack.damage_done),
        })
    }

    fn fact(&self, fact: &Fact, context: Context) -> bool {
        match fact {
            Fact::Controls { player, arena } => self.arena(arena, context).is_some_and(|arena| {
                self.holder(arena).is_some_and(|side| self.is_player(player, seat_of(side), context))
            }),
            Fact::During(period) => self.spans().into_iter().any(|span| self.is_period(period, span, context)),
            Fact::Distinct { objects, by } => {
                let (different, all) = self.variety(objects, *by, context);
                different == all
            }
            Fact::Alike { objects, by } => {
                let faces: Vec<_> =
                    self.select(objects, context).into_iter().map(|it| self.look(it, context.scope).face).collect();
                faces.windows(2).all(|pair| super::traits::share(pair[0], pair[1], *by))
            }
            Fact::TappedToAttack => self.table.attack.as_ref().is_some_and(|attack| attack.tapped_for_it),
        }
    }

    fn times(&self, event: &Event, context: Context) -> i32 {
        self.times_in(&self.table.history, event, context)
    }

    fn means_own(&self, selector: &Selector) -> bool {
        !names_controller(selector)
    }

    fn suits(&self, action: &Action, slot: Slot, context: Context) -> bool {
        let is_chosen = |selector: &Selector| selector.conjuncts().contains(&Selector::slot(slot));
        match action {
            Action::Prevent { to, from, .. } if is_chosen(to) && self.table.blast.is_some() => {
                let is_open = |from: &&Selector| !from.conjuncts().iter().any(|it| matches!(it, Selector::Is(_)));
                !self.preventable(to, from.as_ref().filter(is_open), context).is_empty()
            }
            _ => true,
        }
    }

    fn narrows(&self, action: &Action) -> bool {
        matches!(action, Action::Prevent { .. }) && self.table.blast.is_some()
    }

    fn afford(&self, action: &Action, mode: Mode, ledger: &mut Ledger, context: Context) -> Option<i32> {
        self.try_out(action, mode, ledger, context).map(signed)
    }

    fn settles(&self, ledger: &Ledger) -> bool {
        self.can_settle(ledger)
    }

    fn waives(&self, scope: &Scope) -> bool {
        let Some(keyword) = scope.keyword else { return false };
        self.is_waived(&[Act::Use(side_of(scope.you), scope.this, &self.library.code[keyword].name)])
    }
}

impl Board<'_> {
    fn times_in(&self, history: &[std::sync::Arc<crate::state::Occurrence>], event: &Event, context: Context) -> i32 {
        let past = history.iter().filter(|occurrence| {
            let then = Board { pins: &occurrence.portraits, through: occurrence.stamp, ..*self };
            then.is_event(event, occurrence, context, &mut Vec::new())
        });
        signed(past.count())
    }

    /// How many of the objects differ from all before them, and how many there are.
    fn variety(&self, objects: &Selector, by: Difference, context: Context) -> (usize, usize) {
        let looks: Vec<_> = self.select(objects, context).into_iter().map(|it| self.look(it, context.scope)).collect();
        let is_new = |(index, one): &(usize, &super::Look)| {
            looks[..*index].iter().all(|other| match by {
                Difference::Name => one.face.title != other.face.title,
                Difference::Speed => one.stat(Stat::Speed) != other.stat(Stat::Speed),
                Difference::Arena => one.profile.zone != other.profile.zone,
            })
        };
        (looks.iter().enumerate().filter(is_new).count(), looks.len())
    }
}
