//! The noun of a noun phrase, and the words before it.

use cardc_ir::Comparison;
use cardc_ir::swtcg::{Affiliation, Amount, CardType, Counter, Frame, Kind, Measure, Selector, Trait};

use super::Printer;
use super::nouns::{Position, vehicle};
use crate::words::{list, plural, spaced};

impl Printer<'_> {
    /// Whether each alternative is only a noun with the words before it.
    pub(super) fn is_group_list(&self, parts: &[Selector]) -> bool {
        parts.iter().flat_map(Selector::conjuncts).all(|test| self.word(test).is_some())
    }

    /// Takes from `tests` the noun and the words before it.
    pub(super) fn head(&mut self, tests: &mut Vec<Selector>, is_plural: bool) -> String {
        let list_at = tests.iter().position(|test| matches!(test, Selector::Or(parts) if self.is_group_list(parts)));
        let alternatives = match list_at.map(|index| tests.remove(index)) {
            Some(Selector::Or(parts)) => parts,
            _ => vec![Selector::And(Vec::new())],
        };
        let varies = |position| {
            alternatives
                .iter()
                .flat_map(Selector::conjuncts)
                .any(|test| self.word(test).is_some_and(|(at, _)| at == position))
        };
        // Two subtypes side by side would be read as one phrase.
        let mut has_subtype = varies(Position::Subtype);
        let mut shared = Vec::new();
        tests.retain(|test| match self.word(test) {
            Some((Position::Subtype, _)) if std::mem::replace(&mut has_subtype, true) => true,
            Some(_) => {
                shared.push(test.clone());
                false
            }
            None => true,
        });
        let mut groups: Vec<Vec<Selector>> =
            alternatives.iter().map(|part| [part.conjuncts(), &shared].concat()).collect();
        // A group's adjectives would be read into a later one that has none.
        groups.sort_by_key(|group| {
            group.iter().any(|test| self.word(test).is_some_and(|(at, _)| at == Position::Adjective))
        });
        let kinds_differ = varies(Position::Noun) || varies(Position::Type);
        let several = groups.len() > 1;
        list(
            &groups.iter().map(|group| self.group(group, is_plural, several && kinds_differ)).collect::<Vec<_>>(),
            "or",
        )
    }

    /// `in_full` asks for a noun even where the last word would do for one.
    fn group(&self, tests: &[Selector], is_plural: bool, in_full: bool) -> String {
        let has = |wanted: Trait| tests.contains(&Selector::Has(wanted));
        let mut words: Vec<(Position, String)> =
            tests.iter().filter_map(|test| self.word(test)).filter(|(at, _)| *at != Position::Noun).collect();
        words.sort();
        let kind =
            tests.iter().find_map(|test| if let Selector::Has(Trait::Kind(kind)) = test { Some(*kind) } else { None });
        let last = words.last().map(|(at, _)| *at);
        let is_pilot = has(Trait::Keyword(Frame::PILOT.into()));
        let is_unit = has(Trait::UnitType);
        let stands_alone = !in_full && matches!(last, Some(Position::Subtype | Position::Name));
        let is_character = !in_full && words.last().is_some_and(|(_, word)| word == "Character");
        let noun = match kind {
            Some(Kind::Location) => "Location",
            Some(Kind::Equipment) => "Equipment",
            Some(Kind::UnitOrPilot) | None if is_pilot => "Pilot",
            Some(Kind::Card) if is_pilot => "Pilot card",
            Some(Kind::Card) if is_unit => "unit card",
            None if is_unit => "unit",
            Some(Kind::Unit) | None if is_character => "",
            Some(Kind::UnitOrPilot) | None if stands_alone => "",
            Some(Kind::Unit) => "unit",
            Some(Kind::UnitOrPilot) => "unit or Pilot",
            Some(Kind::Card) | None => "card",
        };
        let is_name = noun.is_empty() && last == Some(Position::Name);
        let words: Vec<String> = words.into_iter().map(|(_, word)| word).collect();
        let group = spaced([&words.join(" "), noun]);
        let group =
            if is_plural && !is_name { plural(&group).replace("unit or Pilots", "units or Pilots") } else { group };
        if is_pilot && kind == Some(Kind::Unit) { format!("{group} with Pilot") } else { group }
    }

    /// The word for a test that can stand before a noun, or be one.
    fn word(&self, test: &Selector) -> Option<(Position, String)> {
        let adjective = |word: &str| Some((Position::Adjective, word.to_owned()));
        match test {
            Selector::Has(has) => match has {
                Trait::Kind(_) | Trait::UnitType => Some((Position::Noun, String::new())),
                Trait::Keyword(name) if name == Frame::PILOT => Some((Position::Noun, String::new())),
                Trait::Tapped => adjective("tapped"),
                Trait::Unique => adjective("unique"),
                Trait::MultiArena => adjective("multi-arena"),
                Trait::PartiallyBuilt => adjective("partially built"),
                Trait::Attacking { defender: None, using: None } => adjective("attacking"),
                Trait::Defending { attacker: None } => adjective("defending"),
                Trait::Side(Affiliation::Dark) => Some((Position::Side, "Dark Side".into())),
                Trait::Side(Affiliation::Light) => Some((Position::Side, "Light Side".into())),
                Trait::Side(Affiliation::Neutral) => Some((Position::Side, "Neutral".into())),
                Trait::Subtype(subtype) => Some((Position::Subtype, subtype.clone())),
                Trait::PilotOf(vehicle) => Some((Position::Name, vehicle.clone())),
                Trait::Named(title) if self.can_stand_alone(title) => Some((Position::Name, title.clone())),
                Trait::ForArena(arena) => Some((Position::Arena, arena.name().into())),
                Trait::Type(card_type) => Some((Position::Type, CardType::name(*card_type).into())),
                _ => None,
            },
            Selector::Not(inner) => match (&**inner, self.word(inner)?) {
                (Selector::Has(Trait::UnitType), _) => Some((Position::Denied, "non-unit".into())),
                (_, (Position::Adjective, word)) if word == "tapped" || word == "damaged" => {
                    adjective(&format!("un{word}"))
                }
                (_, (Position::Adjective, word)) if word == "unique" || word == "multi-arena" => {
                    adjective(&format!("non-{word}"))
                }
                (_, (Position::Side | Position::Type, word)) => Some((Position::Denied, format!("non-{word}"))),
                (_, (Position::Subtype, word)) if !word.contains(' ') => {
                    Some((Position::Denied, format!("non-{word}")))
                }
                _ => None,
            },
            Selector::Compare {
                measure: Measure::Counters(Counter::Damage),
                comparison: Comparison::AtLeast,
                amount,
            } if **amount == Amount::Number(1) => adjective("damaged"),
            _ => None,
        }
    }

    /// A card's own name, or a part of it, would mean the card itself.
    fn can_stand_alone(&self, title: &str) -> bool {
        self.face.is_none_or(|face| !face.title.contains(title)) && vehicle(title).is_none()
    }
}
