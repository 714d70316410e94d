//! Finds the objects that a selector describes, looking only where they can be.

use cardc_interp::{CardId, Context, Evaluate, Host, Object, Scope, is_known};
use cardc_ir::swu::{Amount, Fate, Kind, Player, Selector, Trait, Zone};

use super::Board;
use crate::Position;

bitflags::bitflags! {
    /// Where to look.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Range: u8 {
        const UNITS = 1;
        const UPGRADES = 1 << 1;
        const BASE_ZONE = 1 << 2;
        const RESOURCES = 1 << 3;
        const HANDS = 1 << 4;
        const DECKS = 1 << 5;
        const DISCARD_PILES = 1 << 6;
        const CAPTURED = 1 << 7;
        const IN_PLAY = Self::UNITS.bits() | Self::UPGRADES.bits() | Self::BASE_ZONE.bits();
    }
}

impl Board<'_> {
    pub(super) fn search(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        if let Some(mut objects) = tests.iter().find_map(|test| self.remembered(test, context)) {
            objects.retain(|object| tests.iter().all(|test| self.test(test, *object, context)));
            return objects;
        }
        let (table, range) = (self.table, tests.iter().fold(Range::all(), |range, test| range & range_of(test)));
        let mut players = [true; 2];
        for test in tests {
            if let Selector::ControlledBy(player) = test {
                players =
                    crate::SEATS.map(|seat| players[usize::from(seat.0)] && self.is_player(player, seat, context));
            }
        }
        let mut objects = Vec::with_capacity(8);
        let mut add = |id: &CardId| {
            let piece = &table[*id];
            if players[usize::from(piece.controller.0 & 1)] {
                objects.push(piece.object);
            }
        };
        if range.intersects(Range::IN_PLAY) {
            let is_wanted = |id: &&CardId| match table[**id].position {
                Position::Arena(_) => range.contains(Range::UNITS),
                Position::Attached(_) => range.contains(Range::UPGRADES),
                _ => range.contains(Range::BASE_ZONE),
            };
            table.in_play.iter().filter(is_wanted).for_each(&mut add);
        }
        if !Range::IN_PLAY.contains(range) {
            // A card that is being played can't be used to pay for itself.
            let is_idle = |id: &&CardId| {
                !table.declared.contains(&table[**id].object) && self.playing.is_none_or(|it| it.card != **id)
            };
            for holdings in self.seats_in_order().iter().map(|seat| &table.players[*seat]) {
                let within = |part, list| if range.contains(part) { list } else { &[][..] };
                within(Range::RESOURCES, &holdings.resources).iter().for_each(&mut add);
                within(Range::HANDS, &holdings.hand).iter().filter(is_idle).for_each(&mut add);
                within(Range::DISCARD_PILES, &holdings.discard).iter().for_each(&mut add);
                within(Range::DECKS, &holdings.deck).iter().rev().for_each(&mut add);
            }
            table.captured.iter().filter(|_| range.contains(Range::CAPTURED)).for_each(&mut add);
        }
        for test in tests.iter().filter(|test| !is_met_by_range(test)) {
            objects.retain(|object| self.test(test, *object, context));
        }
        objects
    }

    /// The only objects that can pass the test, where it names them. They may have left play.
    fn remembered(&self, test: &Selector, context: Context) -> Option<Vec<Object>> {
        match test {
            Selector::Has(Trait::ThisWay(fate)) => {
                let mut objects: Vec<Object> = Vec::new();
                for object in self.fated(*fate, context.scope) {
                    if !objects.iter().any(|found| self.same(*found, object, context.scope)) {
                        objects.push(object);
                    }
                }
                Some(objects)
            }
            Selector::Has(Trait::Top { player, count }) => {
                Some(self.top(player, count, context).map(|id| self.object(id)).collect())
            }
            Selector::Has(Trait::On(units)) if is_known(units) => {
                let units = self.select(units, context).into_iter();
                Some(units.flat_map(|unit| self.upgrades_of(self.look(unit, context.scope))).collect())
            }
            _ => None,
        }
    }

    pub(super) fn fated(&self, fate: Fate, scope: &Scope) -> impl Iterator<Item = Object> {
        let by = if fate == Fate::Exploited { scope.this.0 } else { scope.marks.run };
        self.table.fates.iter().filter(move |it| it.by == by && it.fate == fate).map(|it| it.object)
    }

    /// Top first.
    pub(super) fn top(&self, player: &Player, count: &Amount, context: Context) -> impl Iterator<Item = CardId> {
        let count = self.natural(count, context) as usize;
        self.players(player, context)
            .flat_map(move |seat| self.table.players[seat].deck.iter().rev().take(count))
            .copied()
    }
}

fn range_of(selector: &Selector) -> Range {
    match selector {
        Selector::And(parts) => parts.iter().fold(Range::all(), |range, part| range & range_of(part)),
        Selector::Or(parts) => parts.iter().map(range_of).collect(),
        Selector::Remember { selector, .. } => range_of(selector),
        Selector::Has(Trait::Kind(kind)) => match kind {
            Kind::Unit => Range::UNITS,
            Kind::Upgrade => Range::UPGRADES,
            Kind::Base => Range::BASE_ZONE,
            Kind::Resource => Range::RESOURCES,
            Kind::InPlay => Range::IN_PLAY,
            Kind::Card => Range::all(),
        },
        Selector::Has(Trait::In(zone)) => match zone {
            Zone::Hand => Range::HANDS,
            Zone::Deck => Range::DECKS,
            Zone::DiscardPile => Range::DISCARD_PILES,
            Zone::Captured => Range::CAPTURED,
        },
        Selector::Has(Trait::GuardedBy(_)) => Range::CAPTURED,
        Selector::Has(_)
        | Selector::Is(_)
        | Selector::Not(_)
        | Selector::ControlledBy(_)
        | Selector::Compare { .. }
        | Selector::Past(_)
        | Selector::Parameter => Range::all(),
    }
}

/// Whether all that a search finds in its range passes the test.
fn is_met_by_range(test: &Selector) -> bool {
    matches!(test, Selector::ControlledBy(_) | Selector::Has(Trait::Kind(_) | Trait::In(_)))
        && !matches!(test, Selector::Has(Trait::Kind(Kind::Base)))
}

/// Whether a player who cannot see the cards could not tell if any passes (1.17.4). A search may always fail (8.27.1).
pub(crate) fn is_uncheckable(selector: &Selector) -> bool {
    match selector {
        Selector::And(parts) | Selector::Or(parts) => parts.iter().any(is_uncheckable),
        Selector::Not(inner) | Selector::Remember { selector: inner, .. } => is_uncheckable(inner),
        Selector::Has(Trait::ThisWay(fate)) => *fate == Fate::Searched,
        Selector::Has(property) => !matches!(
            property,
            Trait::Kind(_) | Trait::In(_) | Trait::Top { .. } | Trait::OwnedBy(_) | Trait::Exhausted
        ),
        Selector::Compare { .. } => true,
        Selector::Is(_) | Selector::ControlledBy(_) | Selector::Past(_) | Selector::Parameter => false,
    }
}
