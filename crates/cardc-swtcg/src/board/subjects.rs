//! The cards that an action can change.

use cardc_interp::{Context, Evaluate, Mode};
use cardc_ir::swtcg::{Action, Arena, CardType, Counter, Destination, Reference, Selector, StackPosition, Trait};

use super::{Act, Board};
use crate::state::count_of;
use crate::{CardId, Position, Zone};

pub(crate) struct Subjects {
    pub cards: Vec<CardId>,
    /// There is at least one, and the action can change all that it names.
    pub are_all: bool,
}

impl Subjects {
    pub fn count(&self) -> u32 {
        count_of(&self.cards)
    }
}

/// Whether the selector says whose objects it means, or names the very objects.
pub(crate) fn names_controller(selector: &Selector) -> bool {
    match selector {
        Selector::Is(_) | Selector::ControlledBy(_) => true,
        Selector::And(parts) | Selector::Or(parts) => parts.iter().any(names_controller),
        Selector::Remember { selector, .. } => names_controller(selector),
        Selector::Not(inner) => matches!(**inner, Selector::ControlledBy(_)),
        Selector::Has(property) => matches!(
            property,
            Trait::Top { .. }
                | Trait::Bottom { .. }
                | Trait::TopUntil { .. }
                | Trait::FaceDownUnder(_)
                | Trait::StackedUnder(_)
                | Trait::NotedBy(_)
        ),
        Selector::Compare { .. } | Selector::Past(_) | Selector::Parameter => false,
    }
}

impl Board<'_> {
    /// The selected cards that are still within reach and pass `able`.
    pub fn select_cards(
        &self,
        selector: &Selector,
        mode: Mode,
        context: Context,
        able: impl Fn(CardId) -> bool,
    ) -> Subjects {
        let objects = self.select_in(mode, selector, context);
        let mut cards: Vec<CardId> = Vec::with_capacity(objects.len());
        for id in objects.iter().filter_map(|object| self.reach(*object, context.scope)) {
            if able(id) && !cards.contains(&id) {
                cards.push(id);
            }
        }
        Subjects { are_all: !cards.is_empty() && cards.len() == objects.len(), cards }
    }

    /// Empty for an action that names no cards.
    pub fn subjects(&self, action: &Action, mode: Mode, context: Context) -> Subjects {
        let select = |selector, able: &dyn Fn(CardId) -> bool| self.select_cards(selector, mode, context, able);
        let is_tapped = |id: CardId| self.table[id].status.tapped;
        let side = crate::state::side_of(context.scope.you);
        let may_count = |id, counter, added| !self.forbids(Act::Counters(side, self.object(id), counter, added));
        let has_some = |id: CardId, counter| self.table[id].status.count(counter) > 0 && may_count(id, counter, false);
        match action {
            Action::Discard { cards } => select(cards, &|id| {
                (self.position(id) != Position::OutOfGame || self.table[id].status.was_under)
                    && self.position(id) != Position::Discard
                    && !self.face(id).is(CardType::Event)
            }),
            Action::Move { cards, to, .. } => select(cards, &|id| !self.landings(id, to, context).is_empty()),
            Action::Look { player, cards } => select(cards, &|id| {
                self.side_for(player, context).is_some_and(|side| !self.forbids(Act::Look(side, self.object(id))))
            }),
            Action::Note { objects: cards } | Action::Reveal { cards, .. } => select(cards, &|_| true),
            Action::Tap { cards } => select(cards, &|id| {
                self.table.is_in_play(id) && !is_tapped(id) && !self.forbids(Act::Tap(side, self.object(id)))
            }),
            Action::Untap { cards } => select(cards, &|id| is_tapped(id) && !self.forbids(Act::Untap(self.object(id)))),
            Action::Retreat { units, .. } => select(units, &|id| self.may_retreat(id)),
            Action::Damage(damage) => select(&damage.targets, &|id| self.is_unit_or_pilot(id)),
            Action::PutCounters { counter, on, .. } => {
                select(on, &|id| self.takes_counter(id, counter) && may_count(id, counter, true))
            }
            Action::RemoveCounters { counter, from, .. } | Action::MoveCounters { counter, from, .. } => {
                select(from, &|id| has_some(id, counter))
            }
            Action::Redirect { to } => select(to, &|id| self.may_redirect(id)),
            Action::Attack { attacker, .. } => select(attacker, &|id| self.is_unit(id)),
            Action::Pay { .. }
            | Action::Gain { .. }
            | Action::Lose { .. }
            | Action::Draw { .. }
            | Action::Shuffle { .. }
            | Action::Search { .. }
            | Action::Prevent { .. }
            | Action::Disrupt(_)
            | Action::Roll { .. }
            | Action::Reroll { .. }
            | Action::AddDice(_)
            | Action::AddDamage(_)
            | Action::EndAttack
            | Action::RepeatBattle(_)
            | Action::SkipBattle(_)
            | Action::Win { .. } => Subjects { cards: Vec::new(), are_all: false },
        }
    }

    pub fn may_retreat(&self, id: CardId) -> bool {
        self.is_unit_or_pilot(id)
            && self.profile(id).zone.arena().is_some()
            && !self.forbids(Act::Retreat(self.object(id)))
    }

    pub fn takes_counter(&self, id: CardId, counter: &Counter) -> bool {
        match counter {
            Counter::Damage => self.is_unit_or_pilot(id),
            Counter::Build => self.position(id) == Position::PartiallyBuilt,
            Counter::Named(_) | Counter::Any => {
                self.table.is_in_play(id) || self.position(id) == Position::PartiallyBuilt
            }
        }
    }

    fn may_redirect(&self, to: CardId) -> bool {
        let Some(attack) = self.table.attack.as_ref().filter(|attack| !attack.stopped) else { return false };
        let (fight, table) = (attack.fight, self.table);
        let on_own_side = table.current(fight.defender).is_some_and(|defender| self.side(defender) == attack.player);
        self.object(to) != fight.defender
            && !self.forbids(Act::Redirect(fight.attacker))
            && table
                .current(fight.attacker)
                .is_some_and(|attacker| self.way_to_attack(attacker, to, on_own_side).is_some())
    }

    /// Where the card can go. Its controller picks if there are several; a place in a stack is given as beneath.
    pub fn landings(&self, id: CardId, to: &Destination, context: Context) -> Vec<Position> {
        let (face, from) = (self.face(id), self.position(id));
        let stands_in_arenas = face.is_unit() || face.is(CardType::Location);
        let enter = |arena: Arena| (stands_in_arenas && self.may_enter(id, arena)).then_some(Position::Arena(arena));
        let in_play = |reference: &Reference| {
            let card = self.reach(*self.refer(reference, context).first()?, context.scope)?;
            // No card can go under what it carries.
            let mut hosts = std::iter::successors(Some(card), |card| self.position(*card).host());
            (self.table.is_in_play(card) && !hosts.any(|host| host == id)).then_some(card)
        };
        let landing = match to {
            // What lay under a unit that has left play can be fetched back by that unit's own text.
            _ if from == Position::OutOfGame && !self.table[id].status.was_under || face.is(CardType::Event) => None,
            Destination::Hand | Destination::Deck(_) | Destination::PartiallyBuilt(_) if face.is_subordinate() => {
                Some(Position::OutOfGame)
            }
            Destination::Hand => Some(Position::Hand),
            Destination::Deck(_) => return vec![Position::Deck],
            Destination::Arena(arena) => self.arena(arena, context).and_then(enter),
            Destination::OwnArena => {
                return self.arenas_for(id).filter_map(enter).filter(|to| *to != from).collect();
            }
            Destination::BuildZone => {
                (face.is_unit() || self.is_equipment(id) || face.works_in_build_zone()).then_some(Position::BuildZone)
            }
            Destination::PartiallyBuilt(_) => Some(Position::PartiallyBuilt),
            Destination::OutOfGame => Some(Position::OutOfGame),
            Destination::SetAside => Some(Position::SetAside),
            Destination::Under(unit) => in_play(unit).map(Position::Under),
            Destination::Stack(unit, place) => {
                let stack = self.refer(unit, context).first().and_then(|unit| self.reach(*unit, context.scope));
                let Some(top) = stack.filter(|top| self.table.is_in_play(*top)) else { return Vec::new() };
                let is_allowed = if self.table.top(id) == top {
                    let moves = if id == top {
                        *place == StackPosition::Bottom && self.profile(id).cards_beneath > 0
                    } else {
                        true
                    };
                    moves
                        && !self.forbids(Act::Restack(self.object(top)))
                        && (id == top || *place == StackPosition::Bottom || self.are_namesakes(id, top))
                } else {
                    self.may_stack(id, top)
                        && in_play(unit).is_some()
                        && (*place == StackPosition::Bottom || self.are_namesakes(id, top))
                };
                return is_allowed.then_some(Position::Beneath(top)).into_iter().collect();
            }
            Destination::Onto(units) => {
                let takers = self.select_cards(units, Mode::Effect, context, |unit| self.may_be_put_on(id, unit)).cards;
                let on = if self.is_equipment(id) { Position::Attached } else { Position::Piloting };
                takers.first().copied().map(on)
            }
        };
        landing.filter(|to| *to != from).into_iter().collect()
    }

    /// Whether the unit is where it must be for an attack to go on.
    pub fn is_still_in(&self, unit: cardc_interp::Object, zone: Zone) -> bool {
        self.table.current(unit).is_some_and(|id| self.is_unit(id) && self.profile(id).zone == zone)
    }
}
