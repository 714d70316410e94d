//! The noun of a noun phrase, and the words before it.

use cardc_ir::Comparison;
use cardc_ir::swu::{Amount, ArenaRef, CardType, Kind, Measure, Player, Selector, Trait, Zone};

use super::Printer;
use super::nouns::has_noun;
use super::qualifiers::is_place;
use crate::words::list;

/// A noun with the words before it.
pub(super) struct Group {
    pub(super) is_other: bool,
    pub(super) words: String,
}

impl Printer<'_> {
    /// Takes the tests that the noun and the words before it can say.
    pub(super) fn group(&mut self, tests: &mut Vec<&Selector>, plural: bool) -> Group {
        let (head, noun, said) = self.head(tests);
        tests.retain(|test| !said.contains(test));
        let others = self.others(head);
        let is_other = others.iter().all(|other| tests.contains(&other));
        tests.retain(|test| !is_other || !others.contains(test));
        let is_placed = tests.iter().any(|test| is_place(test));
        let mut words: Vec<(u8, String)> = Vec::new();
        tests.retain(|test| {
            let word = side(test).filter(|_| !is_placed).map(|side| (1, side.into())).or_else(|| modifier(test));
            word.map(|word| words.push(word)).is_none()
        });
        words.sort_by_key(|(place, _)| *place);
        let noun = format!("{noun}{}", if plural { "s" } else { "" });
        Group { is_other, words: words.into_iter().map(|(_, word)| word).chain([noun]).collect::<Vec<_>>().join(" ") }
    }

    pub(super) fn head_of(&self, description: &Selector) -> &'static str {
        let tests: Vec<&Selector> = description.conjuncts().iter().collect();
        let inherited = tests.iter().find_map(|test| match test {
            Selector::Is(_) => Some(self.names.mention(test).map_or("", |mention| mention.head)),
            Selector::Or(parts) if parts.iter().all(has_noun) => {
                let heads: Vec<&str> = parts.iter().map(|part| self.head_of(part)).collect();
                Some(heads.first().copied().filter(|first| heads.iter().all(|head| head == first)).unwrap_or_default())
            }
            _ => None,
        });
        inherited.unwrap_or_else(|| self.head(&tests).0)
    }

    /// What kind of thing the noun is, the noun, and the tests that it says.
    pub(super) fn head(&self, tests: &[&Selector]) -> (&'static str, String, Vec<Selector>) {
        let has = |property: Trait| tests.contains(&&Selector::Has(property));
        let kind =
            tests.iter().find_map(|test| if let Selector::Has(Trait::Kind(kind)) = test { Some(*kind) } else { None });
        let typed = [(CardType::Unit, "unit"), (CardType::Upgrade, "upgrade"), (CardType::Event, "event")];
        let (head, also) = match kind {
            Some(Kind::Unit) => ("unit", None),
            Some(Kind::Upgrade) => ("upgrade", None),
            Some(Kind::Base) => ("base", None),
            Some(Kind::Resource) => ("resource", None),
            Some(Kind::InPlay) if has(Trait::Leader) => ("leader", Some(Trait::Leader)),
            Some(Kind::InPlay) if has(Trait::Token) => ("token", Some(Trait::Token)),
            Some(Kind::InPlay) => ("card", None),
            Some(Kind::Card) | None => match typed.into_iter().find(|(card_type, _)| has(Trait::Type(*card_type))) {
                Some((card_type, head)) => (head, Some(Trait::Type(card_type))),
                None => ("card", None),
            },
        };
        let mut said: Vec<Selector> = kind.map(Trait::Kind).into_iter().chain(also).map(Selector::Has).collect();
        let title = tests
            .iter()
            .find_map(|test| if let Selector::Has(Trait::Named(title)) = test { Some(title) } else { None });
        let Some(title) = title.filter(|_| has(Trait::Token)) else { return (head, head.into(), said) };
        said.extend([Trait::Token, Trait::Named(title.clone())].map(Selector::Has));
        (head, format!("{title} token"), said)
    }
}

pub(super) fn side(test: &Selector) -> Option<&'static str> {
    match test {
        Selector::ControlledBy(Player::You) => Some("friendly"),
        Selector::ControlledBy(Player::Opponent) => Some("enemy"),
        _ => None,
    }
}

/// The test as a word before a noun, with its place among such words.
pub(super) fn modifier(test: &Selector) -> Option<(u8, String)> {
    let is_damaged = |test: &Selector| match test {
        Selector::Compare { measure: Measure::Damage, comparison: Comparison::AtLeast, amount } => {
            **amount == Amount::Number(1)
        }
        _ => false,
    };
    let adjective = match test {
        Selector::Has(Trait::Unique) => "unique",
        Selector::Has(Trait::Exhausted) => "exhausted",
        Selector::Has(Trait::In(Zone::Captured)) => "captured",
        Selector::Has(Trait::Carrying(upgrade)) if **upgrade == Selector::Has(Trait::Kind(Kind::Upgrade)) => "upgraded",
        Selector::Has(Trait::Attacking { target: None, using: None }) => "attacking",
        Selector::Has(Trait::Defending { attacker: None }) => "defending",
        Selector::Has(Trait::Fits(_)) => "eligible",
        Selector::Not(inner) if **inner == Selector::Has(Trait::Exhausted) => "ready",
        Selector::Not(inner) if is_damaged(inner) => "undamaged",
        _ if is_damaged(test) => "damaged",
        Selector::Or(parts) => {
            return Some((4, list(&parts.iter().map(|it| Some(label(it)?.1)).collect::<Option<Vec<_>>>()?, "or")));
        }
        _ => return label(test),
    };
    Some((if matches!(adjective, "exhausted" | "ready") { 0 } else { 2 }, adjective.into()))
}

fn label(test: &Selector) -> Option<(u8, String)> {
    Some(match test {
        Selector::Not(inner) if **inner == Selector::Has(Trait::Unique) => (3, "non-unique".into()),
        Selector::Not(inner) => (3, format!("non-{}", label(inner)?.1)),
        Selector::Has(Trait::Aspect(aspect)) => (4, aspect.name().into()),
        Selector::Has(Trait::Subtype(subtype)) => (5, subtype.clone()),
        Selector::Has(Trait::InArena(ArenaRef::Named(arena))) => (6, arena.name().to_lowercase()),
        Selector::Has(Trait::Token) => (7, "token".into()),
        Selector::Has(Trait::Leader) => (7, "leader".into()),
        Selector::Has(Trait::Type(card_type)) => (8, card_type.name().to_lowercase()),
        _ => return None,
    })
}
