//! The board as the interpreter's host.

use cardc_interp::{Code, Context, Evaluate, Host, Mode, Object, Scope, Seat};
use cardc_ir::Slot;
use cardc_ir::swtcg::{
    Action, Difference, Event, Fact, Kind, Measure, Place, Player, Quantity, Role, Selector, Side, Stat, Swtcg, Trait,
};

use super::{Act, Board, Ledger, names_controller};
use crate::state::{SEATS, seat_of, side_of, signed};
use crate::{CardId, Position, Zone};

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

    fn domain(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        let traits = || tests.iter().filter_map(|test| if let Selector::Has(it) = test { Some(it) } else { None });
        if let Some(Trait::NotedBy(keeper)) = traits().find(|property| matches!(property, Trait::NotedBy(_))) {
            return self.noted(keeper, context);
        }
        if traits().any(means_in_play) && !traits().any(|it| matches!(it, Trait::On(_) | Trait::StackedUnder(_))) {
            return self.candidates_in_play(tests, context);
        }
        let is_in_deck = |it: &Trait| {
            matches!(it, Trait::In(Place::Deck) | Trait::Top { .. } | Trait::Bottom { .. } | Trait::TopUntil { .. })
        };
        let decks = Side::BOTH.into_iter().flat_map(|side| self.table.decks[side].iter().copied());
        let is_listed = |id: &CardId| match self.profile(*id).zone {
            Zone::Hand | Zone::Discard | Zone::BuildZone | Zone::Arena(_) => true,
            Zone::Deck | Zone::Resolving => false,
            Zone::OutOfGame => traits().any(|it| matches!(it, Trait::FaceDownUnder(_) | Trait::SetAside)),
        };
        let object = |id| self.object(id);
        let mut objects: Vec<Object> = if traits().any(means_in_play) {
            self.in_play().map(object).collect()
        } else if traits().any(is_in_deck) {
            decks.map(object).collect()
        } else {
            self.table.ids().filter(is_listed).chain(decks).map(object).collect()
        };
        // What was on a unit that has left play is found as it was then.
        if traits().any(|property| matches!(property, Trait::On(_) | Trait::StackedUnder(_))) {
            let scope = context.scope;
            let departed = scope.bound_objects().chain([scope.this]).filter_map(|it| self.look(it, scope).portrait);
            for (carried, _) in departed.flat_map(|portrait| &portrait.cargo) {
                objects.retain(|listed| !self.same(*listed, *carried, scope));
                objects.push(*carried);
            }
        }
        objects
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

/// Whether a search for objects with this trait looks only at those in play.
pub(crate) fn means_in_play(property: &Trait) -> bool {
    match property {
        Trait::Kind(kind) => *kind != Kind::Card,
        Trait::In(place) => matches!(place, Place::Arena(_) | Place::AnyArena | Place::Play),
        _ => false,
    }
}

impl Board<'_> {
    /// The objects in play, less those that plainly fail one of the tests.
    fn candidates_in_play(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        let (mut side, mut subtype, mut only) = (None, None, None);
        for test in if self.pins.is_empty() { tests } else { &[] } {
            match test {
                Selector::ControlledBy(Player::You) => side = Some(side_of(context.scope.you)),
                Selector::ControlledBy(Player::Opponent) => side = Some(side_of(context.scope.you).opponent()),
                Selector::Has(Trait::Subtype(phrase)) => subtype = Some(phrase),
                Selector::Has(Trait::Attacking { .. }) => only = Some(self.fight().map(|fight| fight.attacker)),
                Selector::Has(Trait::Defending { .. }) => only = Some(self.fight().map(|fight| fight.defender)),
                _ => {}
            }
        }
        if let Some(fighter) = only {
            let card = fighter.and_then(|fighter| self.reach(fighter, context.scope));
            return card.filter(|id| self.table.is_in_play(*id)).map(|id| self.object(id)).into_iter().collect();
        }
        let may_pass = |id: &CardId| {
            side.is_none_or(|side| self.side(*id) == side) && subtype.is_none_or(|it| self.now(*id).has_subtype(it))
        };
        let mut objects = Vec::with_capacity(self.derived.in_play.len());
        objects.extend(self.in_play().filter(may_pass).map(|id| self.object(id)));
        objects
    }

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
