//! Selectors as noun phrases.

use std::sync::LazyLock;

use cardc_ir::swtcg::{Amount, Kind, Place, Player, Reference, Role, Selector, Trait};

use super::Printer;
use crate::words::{spaced, third_person, with_article};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Determiner {
    Each,
    A,
    /// A bare plural.
    Bare,
    No,
    /// Such as "up to 2", and whether the noun is plural after it.
    Count(String, bool),
}

/// The words before and including a noun, in the order in which they stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Position {
    Adjective,
    Denied,
    Side,
    Subtype,
    Name,
    Arena,
    Type,
    Noun,
}

impl Printer<'_> {
    pub(super) fn each(&mut self, selector: &Selector) -> String {
        self.noun(selector, &Determiner::Each)
    }

    pub(super) fn any(&mut self, selector: &Selector) -> String {
        self.noun(selector, &Determiner::A)
    }

    /// In brackets, unless it is a plain reference, so that the words after it can't be taken as its own.
    pub(super) fn closed(&mut self, selector: &Selector, determiner: &Determiner) -> String {
        let noun = self.noun(selector, determiner);
        if matches!(selector, Selector::Is(_)) || noun.starts_with('[') && noun.ends_with(']') {
            noun
        } else {
            format!("[{noun}]")
        }
    }

    /// "NOUN's".
    pub(super) fn owner(&mut self, selector: &Selector, determiner: &Determiner) -> String {
        match self.closed(selector, determiner) {
            it if it == "it" => "its".into(),
            plural if plural.ends_with('s') => plural + "'",
            noun => noun + "'s",
        }
    }

    /// The objects as the subject of `verb`, which is given in its plain form.
    pub(super) fn objects_do(&mut self, selector: &Selector, verb: impl FnOnce(&mut Self) -> String) -> String {
        let subject = self.each(selector);
        let verb = verb(self);
        format!("{subject} {}", if self.names.is_plural(selector) { verb } else { third_person(&verb) })
    }

    pub(super) fn noun(&mut self, selector: &Selector, determiner: &Determiner) -> String {
        let mut tests = selector.conjuncts().to_vec();
        if let Some(index) = tests.iter().position(is_base) {
            let base = tests.remove(index);
            return self.narrowed(&base, tests, determiner);
        }
        let is_spelt_out = |test: &Selector| matches!(test, Selector::Or(parts) if !self.is_group_list(parts) && !self.is_short_list(parts));
        if let Some(index) = tests.iter().position(is_spelt_out) {
            let alternatives = tests.remove(index);
            return self.union(&alternatives, &tests, determiner);
        }
        let controller = take_controller(&mut tests);
        let is_plural = match determiner {
            Determiner::Bare | Determiner::No => true,
            Determiner::Count(_, is_plural) => *is_plural || controller.is_some(),
            Determiner::Each | Determiner::A => controller.is_some(),
        };
        let head = self.head(&mut tests, is_plural);
        let nominal = spaced([&head, &self.qualifiers(&tests)]);
        match (controller.map(|whose| self.possessive(&whose)), determiner) {
            (None, Determiner::Each) => format!("each {nominal}"),
            (None, Determiner::A) => with_article(&nominal),
            (None, Determiner::Count(count, _)) if count == "any number" => format!("{count} of {nominal}"),
            (None, Determiner::Count(count, _)) => format!("{count} {nominal}"),
            (whose, _) => format!("{}{}", part_of(determiner), spaced([&whose.unwrap_or_default(), &nominal])),
        }
    }

    /// Known objects, of which `tests` may leave only some.
    fn narrowed(&mut self, base: &Selector, mut tests: Vec<Selector>, determiner: &Determiner) -> String {
        let is_several = self.names.is_plural(base) || matches!(base, Selector::Has(_));
        if *base == Selector::Is(Reference::Role(Role::Equipped))
            && !tests.is_empty()
            && !tests.iter().any(|t| matches!(t, Selector::ControlledBy(_)))
        {
            tests.push(Selector::Has(Trait::UnitType));
            let head = self.head(&mut tests, false);
            return spaced(["the equipped", &head, &self.qualifiers(&tests)]);
        }
        let known = match base {
            Selector::Has(Trait::Top { player, count }) if **count == Amount::Number(1) => {
                format!("the top card of {} deck", self.possessive(player))
            }
            Selector::Has(Trait::Top { player, count }) => {
                format!("the top {} cards of {} deck", self.amount(count), self.possessive(player))
            }
            Selector::Has(Trait::TopUntil { player, matching }) => {
                let found = self.closed(matching, &Determiner::A);
                format!(
                    "cards from the top of {} deck until {}",
                    self.possessive(player),
                    self.player_does(player, &format!("reveal {found}"))
                )
            }
            Selector::Has(Trait::LastAttackedBy(attacker)) => {
                tests.retain(|test| *test != Selector::Has(Trait::Kind(Kind::Unit)));
                format!("the last unit {} attacked", self.reference(attacker))
            }
            Selector::Is(reference) => self.reference(reference),
            Selector::Parameter => "[cards]".into(),
            Selector::Has(Trait::Bottom { player, count }) if **count == Amount::Number(1) => {
                format!("the bottom card of {} deck", self.possessive(player))
            }
            Selector::Has(Trait::Bottom { player, count }) => {
                format!("the bottom {} cards of {} deck", self.amount(count), self.possessive(player))
            }
            _ => String::new(),
        };
        let narrowing = match tests.as_slice() {
            [] => String::new(),
            [Selector::Not(other)] if matches!(**other, Selector::Is(_)) => format!("other than {}", self.any(other)),
            _ => format!("that {}", self.predicate(&Selector::and(tests), is_several)),
        };
        let part = match determiner {
            Determiner::Count(..) | Determiner::No => part_of(determiner),
            _ => String::new(),
        };
        part + &spaced([&known, &narrowing])
    }

    /// Alternatives that each need a noun phrase of their own.
    fn union(&mut self, alternatives: &Selector, shared: &[Selector], determiner: &Determiner) -> String {
        let Selector::Or(parts) = alternatives else { return String::new() };
        let (inner, conjunction) =
            if *determiner == Determiner::Each { (Determiner::Each, "and") } else { (Determiner::A, "or") };
        let mut nouns = Vec::new();
        for part in parts {
            let noun = self.noun(&Selector::and(shared.iter().chain([part]).cloned()), &inner);
            // "Other than" would take in the rest of the list.
            let is_open = noun.contains(" other than ") && nouns.len() + 1 < parts.len();
            nouns.push(if is_open { format!("[{noun}]") } else { noun });
        }
        let part = if matches!(determiner, Determiner::Count(..) | Determiner::No) {
            part_of(determiner)
        } else {
            String::new()
        };
        format!("{part}[{}]", nouns.join(&format!(" {conjunction} ")))
    }
}

fn is_base(test: &Selector) -> bool {
    matches!(
        test,
        Selector::Is(_)
            | Selector::Parameter
            | Selector::Has(
                Trait::Top { .. } | Trait::Bottom { .. } | Trait::TopUntil { .. } | Trait::LastAttackedBy(_)
            )
    )
}

/// The words that take some of a group, such as "one of ".
fn part_of(determiner: &Determiner) -> String {
    match determiner {
        Determiner::Each => "each of ".into(),
        Determiner::A => "one of ".into(),
        Determiner::Bare => String::new(),
        Determiner::No => "none of ".into(),
        Determiner::Count(count, _) => format!("{count} of "),
    }
}

/// Takes out the controller, if it reads well before the noun and no zone needs it.
pub(super) fn take_controller(tests: &mut Vec<Selector>) -> Option<Player> {
    let is_zone = |test: &Selector| {
        matches!(test, Selector::Has(Trait::In(Place::Hand | Place::Deck | Place::DiscardPile | Place::BuildZone)))
    };
    if tests.iter().any(is_zone) {
        return None;
    }
    let index = tests
        .iter()
        .position(|test| matches!(test, Selector::ControlledBy(Player::You | Player::Opponent | Player::Slot(_))))?;
    if let Selector::ControlledBy(player) = tests.remove(index) { Some(player) } else { None }
}

/// The words before the vehicle that ends a phrase of subtypes, and that vehicle.
pub fn vehicle(subtypes: &str) -> Option<(&str, &'static str)> {
    static VEHICLES: LazyLock<Vec<&str>> = LazyLock::new(|| cardc_cards::VEHICLES.entries().collect());
    VEHICLES.iter().find_map(|vehicle| Some((subtypes.strip_suffix(vehicle)?.trim_end(), *vehicle)))
}
