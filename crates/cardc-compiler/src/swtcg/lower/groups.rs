//! A noun with the words before it, such as "untapped non-Jedi Ground unit", and lists of those.

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swtcg::{Affiliation, CardType, Counter, Face, Frame, Kind, Measure, Place, Selector, Trait};
use cardc_printer::swtcg::vehicle;

use super::amounts::ONE;
use super::noun::Range;
use super::nouns::union;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;
use crate::refusal::Refusal;
use crate::words::fold;

#[derive(Clone, Default)]
struct Group<'t> {
    adjectives: Vec<Phrase<'t>>,
    classes: Vec<Phrase<'t>>,
    noun: Option<Phrase<'t>>,
    /// The subtype that ends the last group of a list, and is said of this one too.
    head: Option<&'static str>,
}

pub(super) fn card_type(word: &str) -> Option<CardType> {
    CardType::ALL.into_iter().find(|card_type| card_type.name().eq_ignore_ascii_case(word))
}

fn type_of(class: &Phrase) -> Option<CardType> {
    card_type(class.first_word())
}

fn is_unit_type(class: &Phrase) -> bool {
    type_of(class).is_some_and(|card_type| card_type.arena().is_some())
}

fn is_other_type(class: &Phrase) -> bool {
    type_of(class).is_some_and(|card_type| card_type.arena().is_none())
}

pub(super) fn damaged() -> Selector {
    Selector::Compare {
        measure: Measure::Counters(Counter::Damage),
        comparison: Comparison::AtLeast,
        amount: Box::new(ONE),
    }
}

impl Lowerer<'_> {
    /// Any of the groups. In "untapped Ground or Space unit", the first and last words belong to both.
    pub(super) fn groups(&mut self, phrases: &[Phrase], range: Range) -> Lowered<Selector> {
        let is_plural = |group: &Phrase<'_>| -> bool { group.tokens().last().is_some_and(|token| token.inflected) };
        let mut groups: Vec<Group> = phrases.iter().map(|group| Group::of(*group)).collect();
        // "Non-Jedi, non-Sith unit" is neither.
        let denies = |group: &Group| group.classes.first().is_some_and(|class| class.says("non"));
        while let [first, second, ..] = &mut groups[..]
            && denies(second)
            && first.classes.last().is_some_and(|class| class.says("non"))
            && first.noun.is_none()
        {
            second.classes.splice(0..0, first.classes.clone());
            second.adjectives.splice(0..0, first.adjectives.clone());
            groups.remove(0);
        }
        let phrases = &phrases[phrases.len() - groups.len()..];
        if let [first, .., last] = &groups.clone()[..] {
            for (group, phrase) in groups.iter_mut().zip(phrases) {
                group.share_start(first);
                if !is_plural(phrase) {
                    group.share_end(last);
                }
            }
        }
        Ok(union(groups.iter().map(|group| self.group(group, range)).collect::<Lowered<_>>()?))
    }

    /// The cards of that title.
    pub(super) fn titled(&self, title: &str, range: Range) -> Selector {
        let named = Selector::Has(Trait::Named(title.into()));
        let kind = match range {
            Range::Play => Some(self.context.vocabulary.kind_of(title)),
            Range::Cards => Some(Kind::Card),
            Range::Test => None,
        };
        Selector::and(kind.map(|kind| Selector::Has(Trait::Kind(kind))).into_iter().chain([named]))
    }

    pub(super) fn adjective(&mut self, adjective: Phrase) -> Lowered<Selector> {
        let has = Selector::Has;
        Ok(match adjective.first_word() {
            "other" => self.other(adjective)?,
            "revealed" => match self.state.mentions.latest(|m| m.role == Some("revealed")) {
                Some(seen) => seen.selector.clone(),
                None => return super::unbound(adjective, "nothing has been revealed before this point"),
            },
            "untapped" => has(Trait::Tapped).negated(),
            "tapped" => has(Trait::Tapped),
            "damaged" => damaged(),
            "undamaged" => damaged().negated(),
            "attacking" => has(Trait::Attacking { defender: None, using: None }),
            "defending" => has(Trait::Defending { attacker: None }),
            "partially" | "face" => has(Trait::PartiallyBuilt),
            "deployed" => has(Trait::In(Place::Play)),
            "understacked" => Selector::And(Vec::new()),
            "stacked" => Selector::Compare {
                measure: Measure::StackSize,
                comparison: Comparison::Greater,
                amount: Box::new(ONE),
            },
            "multi" => has(Trait::MultiArena),
            "non" => has(if adjective.says("multi") { Trait::MultiArena } else { Trait::Unique }).negated(),
            _ => has(Trait::Unique),
        })
    }

    /// `of_arena` says that a unit type stands before "Location" or "Equipment", and so names an arena.
    pub(super) fn class(&self, class: Phrase, of_arena: bool) -> Lowered<Selector> {
        let Some(token) = class.tokens().iter().find(|token| token.word != "non") else {
            return class.refuse("a noun is missing");
        };
        let has = match (token.word.as_str(), card_type(&token.word)) {
            (_, Some(card_type)) => {
                card_type.arena().filter(|_| of_arena).map_or(Trait::Type(card_type), Trait::ForArena)
            }
            ("dark", _) => Trait::Side(Affiliation::Dark),
            ("light", _) => Trait::Side(Affiliation::Light),
            ("neutral", _) => Trait::Side(Affiliation::Neutral),
            ("unit", _) => Trait::UnitType,
            ("$name", _) => Trait::Named(token.value.to_string()),
            _ => Trait::Subtype(token.value.to_string()),
        };
        Ok(if class.says("non") { Selector::Has(has).negated() } else { Selector::Has(has) })
    }

    fn group(&mut self, group: &Group, range: Range) -> Lowered<Selector> {
        let noun_says = |word| group.noun.is_some_and(|noun| noun.says(word));
        let other_type = group.classes.iter().filter(|class| is_other_type(class)).find_map(type_of);
        let has_unit_type = group.classes.iter().any(is_unit_type);
        let is_pilot = group.noun.is_some_and(|noun| noun.first_word() == "pilot");
        self.check_names(group, is_pilot)?;
        let unbuilt = group.adjectives.iter().any(|adjective| ["partially", "face"].contains(&adjective.first_word()));
        let kind = match (range, other_type) {
            (Range::Test, _) => None,
            (Range::Cards, _)
            | (_, Some(CardType::Battle | CardType::Mission | CardType::Resource | CardType::Event)) => {
                Some(Kind::Card)
            }
            _ if noun_says("card") || unbuilt => Some(Kind::Card),
            (_, Some(CardType::Location)) => Some(Kind::Location),
            (_, Some(_)) => Some(Kind::Equipment),
            _ if noun_says("pilot") => Some(Kind::UnitOrPilot),
            _ if noun_says("unit") || has_unit_type => Some(Kind::Unit),
            _ => {
                let positive = group.classes.iter().rfind(|class| !class.says("non"));
                Some(positive.map_or(Kind::UnitOrPilot, |class| self.context.vocabulary.kind_of(class.value())))
            }
        };
        let mut tests: Vec<Selector> = kind.map(|kind| Selector::Has(Trait::Kind(kind))).into_iter().collect();
        let in_play = !matches!(kind, None | Some(Kind::Card));
        let is_campaign = group.classes.iter().any(|class| class.value() == Face::CAMPAIGN);
        let stays = is_campaign || matches!(other_type, Some(CardType::Resource | CardType::Event));
        if stays && range == Range::Play && !noun_says("card") && !unbuilt {
            tests.push(Selector::Has(Trait::In(Place::Play)));
        }
        if noun_says("unit") && !in_play && !has_unit_type {
            tests.push(Selector::Has(Trait::UnitType));
        }
        if is_pilot {
            tests.push(Selector::Has(Trait::Keyword(Frame::PILOT.into())));
        }
        for class in group.classes.iter().filter(|class| !(in_play && is_other_type(class))) {
            match vehicle(class.value()).filter(|_| is_pilot && class.first_word() == "$sub") {
                Some((rest, vehicle)) => {
                    tests.push(Selector::Has(Trait::PilotOf(vehicle.into())));
                    tests.extend((!rest.is_empty()).then(|| Selector::Has(Trait::Subtype(rest.into()))));
                }
                None => tests.push(self.class(*class, other_type.is_some())?),
            }
        }
        if let (Some(head), Some(Selector::Has(Trait::Subtype(words)))) = (group.head, tests.last_mut()) {
            *words = format!("{words} {head}");
        }
        for adjective in &group.adjectives {
            tests.push(self.adjective(*adjective)?);
        }
        Ok(Selector::and(tests))
    }

    fn check_names(&self, group: &Group, is_pilot: bool) -> Lowered<()> {
        for class in &group.classes {
            let Some(token) = class.tokens().last() else { continue };
            if is_pilot && class.says("non") && vehicle(&token.value).is_some() {
                return class.refuse("the language can't pick out Pilots by what they can't pilot");
            }
            let is_known = self.context.vocabulary.titles.contains_key(&fold(&token.value));
            if token.word == "$name"
                && !is_known
                && (token.inflected || token.value.ends_with('s') || group.classes.len() > 1)
            {
                let message = format!("\"{}\" is neither a subtype nor the name of a card", token.value);
                return Err(Refusal::mistake("unknown-name", class.range(), message));
            }
        }
        Ok(())
    }
}

impl<'t> Group<'t> {
    fn of(phrase: Phrase<'t>) -> Self {
        let (adjectives, classes) = (phrase.all(Rule::adjective).collect(), phrase.all(Rule::class).collect());
        Self { adjectives, classes, noun: phrase.child(Rule::noun), head: None }
    }

    fn share_start(&mut self, first: &Self) {
        if self.adjectives.is_empty() {
            self.adjectives.clone_from(&first.adjectives);
        }
        if let [before @ .., last] = first.classes.as_slice()
            && first.noun.is_none()
            && is_unit_type(last)
            && self.classes.first().is_some_and(is_unit_type)
        {
            self.classes.splice(0..0, before.iter().copied());
        }
    }

    fn share_end(&mut self, last: &Self) {
        if self.noun.is_some() {
            return;
        }
        let is_typed = |class: &Phrase| type_of(class).is_some();
        let parallel = self.classes.last().zip(last.classes.first()).is_some_and(|(a, b)| is_typed(a) == is_typed(b));
        if parallel && !self.classes.iter().any(is_other_type) {
            let has_type = self.classes.iter().any(is_typed);
            let is_side =
                self.classes.last().is_some_and(|class| ["dark", "light", "neutral"].contains(&class.first_word()));
            let end = last
                .classes
                .iter()
                .skip(1)
                .filter(|class| is_side || if has_type { is_other_type(class) } else { is_typed(class) });
            let is_faction = self.classes.last().is_some_and(|class| {
                class.first_word() == "$sub" && crate::swtcg::vocabulary::is_faction(class.value())
            });
            let ending = last
                .classes
                .last()
                .and_then(|class| vehicle(class.value()))
                .filter(|(rest, _)| crate::swtcg::vocabulary::is_faction(rest));
            self.head = ending.filter(|_| is_faction).map(|(_, head)| head);
            self.classes.extend(end);
        }
        let is_unit = !self.classes.iter().any(is_other_type);
        let fits =
            |noun: &Phrase| noun.says("card") && noun.first_word() == "card" || is_unit && noun.first_word() == "unit";
        let is_vehicle = self.classes.last().is_some_and(|class| vehicle(class.value()).is_some());
        self.noun = last.noun.filter(|noun| fits(noun) || is_vehicle && noun.first_word() == "pilot");
    }
}
