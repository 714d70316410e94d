//! What the text calls the things in an ability's slots. This follows how the lowering counts its mentions.

use cardc_ir::Slot;
use cardc_ir::swtcg::{Amount, ArenaRef, Kind, Place, Player, Reference, Role, Selector, Side, Trait};

use super::Printer;
use crate::words::ORDINALS;
use crate::words::{spaced, third_person};

#[derive(Clone, Default)]
pub(super) struct Names {
    entries: Vec<Entry>,
    /// Numbers that a player has named, and the letters that stand for them.
    pub letters: Vec<(Slot, &'static str)>,
    pub letters_used: usize,
    /// The letters of this clause that still need their "where".
    pub undefined: Vec<(&'static str, Amount)>,
    /// A choice that is to be worded where its slot is used, as in "tap one of your units".
    pub folded: Option<(Slot, String)>,
}

#[derive(Clone)]
struct Entry {
    slot: Option<Slot>,
    sort: Sort,
    noun: &'static str,
}

/// Things of one sort are told apart by "first" and "second".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// With the participle of what brought them up.
    Objects(&'static str),
    /// With the participle of the action.
    Tally(&'static str),
    Player,
    EachPlayer,
    Arena,
    Pick,
}

impl Names {
    pub fn add(&mut self, slot: Option<Slot>, sort: Sort, noun: &'static str) {
        self.entries.push(Entry { slot, sort, noun });
    }

    /// Notes the objects of an action or an event, unless they are known already.
    pub fn add_objects(&mut self, selector: &Selector, role: &'static str, plural: bool) {
        let slot = if let Selector::Remember { slot, .. } = selector { Some(*slot) } else { None };
        if !matches!(selector, Selector::Is(_)) {
            self.add(slot, Sort::Objects(role), self.noun_for(selector, plural));
        }
    }

    pub fn noun_for(&self, selector: &Selector, plural: bool) -> &'static str {
        let is_unit = selector.conjuncts().iter().any(|test| match test {
            Selector::Is(Reference::Slot(slot)) => {
                self.entry(*slot).is_some_and(|entry| entry.noun.starts_with("unit"))
            }
            other => matches!(
                other,
                Selector::Has(Trait::Kind(Kind::Unit | Kind::UnitOrPilot)) | Selector::Is(Reference::Role(_))
            ),
        });
        [["card", "cards"], ["unit", "units"]][usize::from(is_unit)][usize::from(plural)]
    }

    pub fn is_plural(&self, selector: &Selector) -> bool {
        matches!(selector, Selector::Is(Reference::Slot(slot)) if self.entry(*slot).is_some_and(|entry| entry.noun.ends_with('s')))
    }

    /// A point to go back to, after text whose mentions do not last.
    pub fn mark(&self) -> usize {
        self.entries.len()
    }

    pub fn back_to(&mut self, mark: usize) {
        self.entries.truncate(mark);
    }

    fn entry(&self, slot: Slot) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.slot == Some(slot))
    }

    /// The words for what the slot holds.
    pub fn of(&self, slot: Slot) -> String {
        let Some(entry) = self.entry(slot) else { return "nothing".into() };
        let peers: Vec<&Entry> = self.entries.iter().filter(|peer| peer.sort == entry.sort).collect();
        let index = peers.iter().rposition(|peer| peer.slot == Some(slot)).unwrap_or(0);
        let is_clear = index + 1 == peers.len() && peers.iter().filter(|peer| peer.slot.is_some()).count() == 1;
        let ordinal = ORDINALS.get(index).filter(|_| !is_clear).copied().unwrap_or("");
        match entry.sort {
            Sort::Objects(role) => spaced(["the", ordinal, role, entry.noun]),
            Sort::Tally("rolled") => spaced(["the", ordinal, "roll"]),
            Sort::Tally(verb) => spaced(["the", ordinal, "amount", verb]),
            Sort::Player | Sort::Arena => spaced(["the", ordinal, "chosen", entry.noun]),
            Sort::EachPlayer => "that player".into(),
            Sort::Pick => spaced(["the chosen", entry.noun]),
        }
    }
}

impl Printer<'_> {
    pub(super) fn reference(&mut self, reference: &Reference) -> String {
        match reference {
            Reference::This if self.granted || self.face.is_none_or(|face| face.is_unit()) => "this unit".into(),
            Reference::This => "this card".into(),
            Reference::Grantor => "the granting card".into(),
            Reference::Slot(slot) => match self.names.folded.take_if(|(folded, _)| folded == slot) {
                Some((_, choice)) => choice,
                None => self.names.of(*slot),
            },
            Reference::Candidate | Reference::Affected => "it".into(),
            Reference::Role(Role::Attacker) => "the attacking unit".into(),
            Reference::Role(Role::Defender) => "the defending unit".into(),
            Reference::Role(Role::Equipped) => "the equipped unit".into(),
            Reference::Role(Role::Piloted) => "the piloted unit".into(),
            Reference::Role(Role::Arriving) => "the arriving unit".into(),
            Reference::Role(Role::Answered) => "the answered card".into(),
        }
    }

    pub(super) fn player(&mut self, player: &Player) -> String {
        match player {
            Player::You => "you".into(),
            Player::Opponent => "your opponent".into(),
            Player::Anyone => "a player".into(),
            Player::Triggering => "the triggering player".into(),
            Player::Slot(slot) => self.names.of(*slot),
            Player::Seat(Side::Dark) => "the Dark Side player".into(),
            Player::Seat(Side::Light) => "the Light Side player".into(),
            Player::ControllerOf(object) => format!("the controller of {}", self.reference(object)),
            Player::OwnerOf(object) => format!("the owner of {}", self.reference(object)),
        }
    }

    pub(super) fn possessive(&mut self, player: &Player) -> String {
        if *player == Player::You { "your".into() } else { format!("{}'s", self.player(player)) }
    }

    /// The player as the subject of `verb`, which is given in its plain form.
    pub(super) fn player_does(&mut self, player: &Player, verb: &str) -> String {
        if *player == Player::You {
            format!("you {verb}")
        } else {
            format!("{} {}", self.player(player), third_person(verb))
        }
    }

    pub(super) fn arena(&mut self, arena: &ArenaRef) -> String {
        match arena {
            ArenaRef::Named(arena) => format!("the {} arena", arena.name()),
            ArenaRef::Slot(slot) => self.names.of(*slot),
            ArenaRef::Of(Reference::This) => "this arena".into(),
            ArenaRef::Of(object) => format!("the same arena as {}", self.reference(object)),
            ArenaRef::Battle => "the battle arena".into(),
        }
    }

    pub(super) fn place(&mut self, place: &Place, whose: Option<&Player>) -> String {
        let zone = match place {
            Place::Arena(arena) => return self.arena(arena),
            Place::AnyArena => return "any arena".into(),
            Place::Play => return "play".into(),
            Place::BuildZone => "build zone",
            Place::Hand => "hand",
            Place::Deck => "deck",
            Place::DiscardPile => "discard pile",
        };
        format!("{} {zone}", whose.map_or("a".into(), |whose| self.possessive(whose)))
    }
}
