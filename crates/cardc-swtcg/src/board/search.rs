//! Finds the objects that pass some tests.

use cardc_interp::{Context, Evaluate, Host, Object};
use cardc_ir::swtcg::{Kind, Place, Player, Reference, Selector, Side, Trait};

use super::Board;
use crate::library::initials;
use crate::state::side_of;
use crate::{CardId, Position, Zone};

/// Whether a search for objects with this trait looks only at those in play.
pub(crate) fn means_in_play(property: &Trait) -> bool {
    match property {
        Trait::Kind(kind) => *kind != Kind::Card,
        Trait::In(place) => matches!(place, Place::Arena(_) | Place::AnyArena | Place::Play),
        _ => false,
    }
}

/// The commonest tests, in a form that a card in play passes or fails in a few steps.
#[derive(Default)]
struct Sieve<'s> {
    side: Option<Side>,
    is_unit_card: bool,
    stands: bool,
    /// A bit for each arena that it may be in, if it must be in one.
    arenas: Option<u8>,
    except: Option<Object>,
    subtype: Option<(&'s str, u64)>,
    /// No other can pass: the attacker or the defender, if there is one.
    only: Option<Option<Object>>,
    /// By their places, the tests that it does not stand for.
    others: u64,
}

impl Board<'_> {
    pub(super) fn search(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        let Some(sieve) = self.sieve(tests, context) else {
            let mut objects = self.domain(tests, context);
            objects.retain(|object| tests.iter().all(|test| self.test(test, *object, context)));
            return objects;
        };
        let fighter = sieve.only.map(|only| only.and_then(|it| self.reach(it, context.scope)));
        let fighter = fighter.map(|id| id.filter(|id| self.table.is_in_play(*id)));
        let cards = fighter.as_ref().map_or(&self.derived.in_play[..], Option::as_slice);
        let mut objects = Vec::new();
        for &id in cards.iter().filter(|id| self.passes(**id, &sieve)) {
            let (object, mut others) = (self.object(id), sieve.others);
            while others != 0 && self.test(&tests[others.trailing_zeros() as usize], object, context) {
                others &= others - 1;
            }
            if others == 0 {
                if objects.is_empty() {
                    objects = Vec::with_capacity(cards.len());
                }
                objects.push(object);
            }
        }
        objects
    }

    /// `None` unless the tests are of cards in play as they are now.
    fn sieve<'s>(&self, tests: &'s [Selector], context: Context) -> Option<Sieve<'s>> {
        let (mut sieve, mut is_in_play, scope) = (Sieve::default(), false, context.scope);
        let is_in_play_now = |object: Object| self.table.current(object).is_some_and(|id| self.table.is_in_play(id));
        if self.pins.iter().map(|(pinned, _)| *pinned).chain(self.playing).any(is_in_play_now)
            || tests.len() > u64::BITS as usize
        {
            return None;
        }
        for (place, test) in tests.iter().enumerate() {
            is_in_play |= matches!(test, Selector::Has(it) if means_in_play(it));
            match test {
                Selector::Has(Trait::NotedBy(_) | Trait::On(_) | Trait::StackedUnder(_)) => return None,
                Selector::ControlledBy(Player::You) if sieve.side.is_none() => sieve.side = Some(side_of(scope.you)),
                Selector::ControlledBy(Player::Opponent) if sieve.side.is_none() => {
                    sieve.side = Some(side_of(scope.you).opponent());
                }
                Selector::Has(Trait::Kind(Kind::Unit)) => (sieve.is_unit_card, sieve.stands) = (true, true),
                Selector::Has(Trait::Kind(Kind::UnitOrPilot)) => sieve.is_unit_card = true,
                Selector::Has(
                    Trait::Attacking { defender: other, using: None } | Trait::Defending { attacker: other },
                ) if sieve.only.is_none() => {
                    let is_attacker = matches!(test, Selector::Has(Trait::Attacking { .. }));
                    let pair = self
                        .fight()
                        .map(|it| if is_attacker { (it.attacker, it.defender) } else { (it.defender, it.attacker) });
                    let passes =
                        |(_, foe): &(Object, Object)| other.as_ref().is_none_or(|it| self.test(it, *foe, context));
                    sieve.only = Some(pair.filter(passes).map(|(fighter, _)| fighter));
                }
                Selector::Has(Trait::Subtype(phrase)) if sieve.subtype.is_none() => {
                    sieve.subtype = Some((phrase, initials(phrase)));
                }
                Selector::Not(it) if matches!(**it, Selector::Is(Reference::This)) => {
                    sieve.except = self.follow(scope.this, scope);
                }
                _ => match self.arenas_named(test, context) {
                    Some(arenas) => sieve.arenas = Some(sieve.arenas.unwrap_or(arenas) & arenas),
                    None => sieve.others |= 1 << place,
                },
            }
        }
        is_in_play.then_some(sieve)
    }

    /// A bit for each arena, if the test is only for being in one of them.
    fn arenas_named(&self, test: &Selector, context: Context) -> Option<u8> {
        match test {
            Selector::Has(Trait::In(Place::AnyArena)) => Some(u8::MAX),
            Selector::Has(Trait::In(Place::Arena(it))) => Some(self.arena(it, context).map_or(0, |it| 1 << it as u8)),
            Selector::Or(parts) => parts.iter().try_fold(0, |all, part| Some(all | self.arenas_named(part, context)?)),
            _ => None,
        }
    }

    #[inline]
    fn passes(&self, id: CardId, sieve: &Sieve) -> bool {
        let profile = &self.derived.cards[id.index()].profile;
        if sieve.side.is_some_and(|side| profile.controller != side) {
            return false;
        }
        let piece = &self.table[id];
        let card = &self.library.cards[piece.card];
        let has_subtype = |(phrase, wanted): (&str, u64)| {
            (card.subtype_initials & wanted == wanted || !profile.gained_subtypes.is_empty())
                && self.now(id).has_subtype(phrase)
        };
        (card.is_unit || !sieve.is_unit_card)
            && (piece.position.stands() || !sieve.stands)
            && sieve.arenas.is_none_or(|arenas| profile.zone.arena().is_some_and(|it| arenas & 1 << it as u8 != 0))
            && sieve.except != Some(piece.object)
            && sieve.subtype.is_none_or(has_subtype)
    }

    /// In a stable order, at least those objects that pass all the tests.
    fn domain(&self, tests: &[Selector], context: Context) -> Vec<Object> {
        let traits = || tests.iter().filter_map(|test| if let Selector::Has(it) = test { Some(it) } else { None });
        if let Some(Trait::NotedBy(keeper)) = traits().find(|property| matches!(property, Trait::NotedBy(_))) {
            return self.noted(keeper, context);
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
        } else if traits().any(|it| *it == Trait::In(Place::Hand))
            && self.pins.iter().all(|(_, it)| it.piece.position != Position::Hand)
        {
            let mut cards = [&self.table.roster.at_hand.dark[..], &self.table.roster.at_hand.light].concat();
            cards.sort_unstable();
            cards.into_iter().map(object).collect()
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
}
