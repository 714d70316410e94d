//! What the text has mentioned, for later words to refer to.

use cardc_ir::Slot;
use cardc_ir::swtcg::{ArenaRef, CardType, Kind, Place, Player, Reference, Selector, Trait};

#[derive(Clone, Default)]
pub(super) struct Mentions {
    pub objects: Vec<Mention>,
    pub players: Vec<Player>,
    /// Players who were picked by a choice.
    pub chosen_players: Vec<Slot>,
    pub arenas: Vec<ArenaRef>,
    /// Subtypes, types and titles that were picked, each with the noun for it.
    pub picks: Vec<(&'static str, Slot)>,
    pub tallies: Vec<Tally>,
}

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub selector: Selector,
    /// What the text has said of the objects.
    pub described: Selector,
    pub grip: Grip,
    pub plural: bool,
    /// A subject, or what an action acted on: what "it" means at the head of a clause.
    pub salient: bool,
    /// The participle of what brought the objects up, as in "the chosen unit".
    pub role: Option<&'static str>,
    /// The participles of what was done to them afterwards.
    pub later_roles: Vec<&'static str>,
}

/// How firmly a mention holds its objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grip {
    Firm,
    /// A condition said that there is such an object, and there may be several.
    Vague,
}

/// How much an action did.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub verb: &'static str,
    pub slot: Slot,
    /// The text does not fix the amount.
    pub open: bool,
}

impl Mention {
    pub fn new(selector: Selector, described: Selector) -> Self {
        Self {
            selector,
            described,
            grip: Grip::Firm,
            plural: false,
            salient: true,
            role: None,
            later_roles: Vec::new(),
        }
    }

    pub fn is_own_card(&self) -> bool {
        matches!(self.selector, Selector::Is(Reference::This | Reference::Grantor))
    }

    pub fn is_person(&self) -> bool {
        self.is_own_card()
            || self.described.conjuncts().iter().any(|test| matches!(test, Selector::Has(Trait::Named(_))))
    }

    /// Whether the text has said that the objects have one of the traits that `test` asks for.
    pub fn is_known_as(&self, test: &Selector) -> bool {
        let known = head_traits(&self.described);
        head_traits(test).iter().filter(|wanted| **wanted != Trait::UnitType).any(|wanted| {
            known.iter().any(|known| match (wanted, known) {
                (Trait::Subtype(wanted), Trait::Subtype(known)) => {
                    wanted.split(' ').any(|w| known.split(' ').any(|k| k == w))
                }
                _ => wanted == known,
            })
        })
    }

    /// Whether nothing that the text has said rules out `test`.
    pub fn could_be(&self, test: &Selector) -> bool {
        let sorts = |selector| head_traits(selector).iter().filter_map(sort).collect::<Vec<_>>();
        let (known, wanted) = (sorts(&self.described), sorts(test));
        known.is_empty() || wanted.is_empty() || wanted.iter().any(|sort| known.contains(sort))
    }
}

impl Mentions {
    /// The slot of the last subtype, type, name or ability that a player has chosen.
    pub fn picked(&self, noun: &str) -> Option<Slot> {
        self.picks.iter().rfind(|(picked, _)| *picked == noun).map(|(_, slot)| *slot)
    }

    /// Records that `role` has been done to the objects.
    pub fn mark(&mut self, selector: &Selector, role: &'static str) {
        self.objects.iter_mut().filter(|m| m.selector == *selector).for_each(|m| m.later_roles.push(role));
    }

    /// Records the arena that a phrase has named, for "that arena".
    pub fn note_arenas(&mut self, selector: &Selector) {
        for test in selector.conjuncts() {
            match test {
                Selector::Has(Trait::In(Place::Arena(arena))) => self.arenas.push(arena.clone()),
                // It is now the arena of whichever object the phrase finds.
                Selector::Has(Trait::In(Place::AnyArena)) => {
                    self.arenas.retain(|arena| matches!(arena, ArenaRef::Slot(_)))
                }
                _ => {}
            }
        }
    }

    pub fn latest(&self, test: impl Fn(&Mention) -> bool) -> Option<&Mention> {
        self.objects.iter().rev().find(|mention| test(mention))
    }
}

/// The traits of the objects themselves, and not of others that the selector names.
fn head_traits(selector: &Selector) -> Vec<Trait> {
    match selector {
        Selector::And(parts) | Selector::Or(parts) => parts.iter().flat_map(head_traits).collect(),
        Selector::Has(Trait::Kind(Kind::Location)) => vec![Trait::Type(CardType::Location)],
        Selector::Has(Trait::Kind(Kind::Equipment)) => vec![Trait::Type(CardType::Equipment)],
        Selector::Has(Trait::Kind(Kind::Unit | Kind::UnitOrPilot)) => vec![Trait::UnitType],
        Selector::Has(Trait::Kind(Kind::Card)) => Vec::new(),
        Selector::Has(has) => vec![has.clone()],
        _ => Vec::new(),
    }
}

/// The card type, with all units as one.
fn sort(has: &Trait) -> Option<CardType> {
    match has {
        Trait::Type(card_type) if card_type.arena().is_none() => Some(*card_type),
        Trait::Type(_) | Trait::UnitType => Some(CardType::Character),
        _ => None,
    }
}
