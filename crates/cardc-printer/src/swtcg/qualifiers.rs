//! The tests of a selector that follow its noun, or that follow "is" and "has".

use cardc_ir::Comparison;
use cardc_ir::swtcg::{Amount, Event, Extreme, Measure, Place, Player, Reference, Selector, Trait};

use super::Printer;
use super::amounts::{comparison, counters, measure};
use super::nouns::Determiner;
use crate::words::{list, spaced};

/// A test in words.
enum Said {
    Is(String),
    Has(String),
    /// It can only follow a noun.
    Qualifier(String),
}

/// The place and whose it is, if the tests say no more than that.
fn as_place(tests: &[Selector]) -> Option<(&Place, Option<&Player>)> {
    match tests {
        [Selector::Has(Trait::In(place))] => Some((place, None)),
        [
            Selector::Has(Trait::In(place @ (Place::Hand | Place::Deck | Place::DiscardPile | Place::BuildZone))),
            Selector::ControlledBy(whose),
        ] => Some((place, Some(whose))),
        _ => None,
    }
}

fn as_keyword(test: &Selector) -> Option<String> {
    if let Selector::Has(Trait::Keyword(name)) = test { Some(name.clone()) } else { None }
}

/// Whether the words for the test end in a phrase that would take later words as its own.
fn is_open(test: &Selector) -> bool {
    match test {
        Selector::Has(Trait::In(_) | Trait::Keyword(_) | Trait::Chosen(_) | Trait::Named(_))
        | Selector::ControlledBy(_)
        | Selector::Or(_) => false,
        Selector::Compare { amount, .. } => !matches!(**amount, Amount::Number(_)),
        Selector::Not(inner) => !matches!(**inner, Selector::Has(Trait::In(_) | Trait::Keyword(_))),
        _ => true,
    }
}

impl Printer<'_> {
    /// Whether the alternatives are all places, or all keywords.
    pub(super) fn is_short_list(&self, parts: &[Selector]) -> bool {
        parts.iter().all(|part| as_place(part.conjuncts()).is_some())
            || parts.iter().all(|part| as_keyword(part).is_some())
    }

    pub(super) fn qualifiers(&mut self, tests: &[Selector]) -> String {
        let mut tests = tests.to_vec();
        let mut phrases = Vec::new();
        let zone = (0..tests.len())
            .flat_map(|a| (0..tests.len()).map(move |b| (a, b)))
            .find(|(a, b)| a != b && as_place(&[tests[*a].clone(), tests[*b].clone()]).is_some());
        if let Some((place, whose)) = zone {
            let pair = [tests[place].clone(), tests[whose].clone()];
            tests.retain(|test| !pair.contains(test));
            phrases.extend(as_place(&pair).map(|(place, whose)| format!("in {}", self.place(place, whose))));
        }
        tests.sort_by_key(is_open);
        for (index, test) in tests.iter().enumerate() {
            let close = index + 1 < tests.len();
            phrases.push(match (test, self.said(test, close)) {
                (Selector::Not(_), Said::Is(words)) if matches!(test, Selector::Not(other) if matches!(**other, Selector::Is(_))) => {
                    words.replacen("not", "other than", 1)
                }
                (_, Said::Is(words)) if words.starts_with("in ") => words,
                (_, Said::Is(words)) => format!("that is {words}"),
                (Selector::Not(_), Said::Has(words)) => format!("that doesn't have {words}"),
                (_, Said::Has(words)) => format!("with {words}"),
                (_, Said::Qualifier(words)) => words,
            });
        }
        phrases.join(" ")
    }

    /// The test as a verb phrase, such as "is tapped".
    pub(super) fn predicate(&mut self, test: &Selector, is_plural: bool) -> String {
        let (is, has, has_not) = if is_plural { ("are", "have", "don't have") } else { ("is", "has", "doesn't have") };
        if let Some((place, whose)) = as_place(test.conjuncts()) {
            return format!("{is} in {}", self.place(place, whose));
        }
        match self.said(test, false) {
            Said::Is(words) => format!("{is} {words}"),
            Said::Has(words) if matches!(test, Selector::Not(_)) => format!("{has_not} {words}"),
            Said::Has(words) => format!("{has} {words}"),
            Said::Qualifier(words) => format!("{is} a card {words}"),
        }
    }

    /// `close` says that more words follow.
    fn said(&mut self, test: &Selector, close: bool) -> Said {
        match test {
            Selector::Not(inner) => match self.said(inner, close) {
                Said::Is(words) => Said::Is(format!("not {words}")),
                Said::Has(words) => Said::Has(words),
                Said::Qualifier(words) if close => Said::Is(format!("not [a card {words}]")),
                Said::Qualifier(words) => Said::Is(format!("not a card {words}")),
            },
            Selector::Or(parts) if self.is_short_list(parts) => {
                let keywords: Vec<String> = parts.iter().filter_map(as_keyword).collect();
                let mut places: Vec<_> = parts.iter().filter_map(|part| as_place(part.conjuncts())).collect();
                places.sort_by_key(|(_, whose)| whose.is_some());
                let places: Vec<String> = places.into_iter().map(|(place, whose)| self.place(place, whose)).collect();
                if places.is_empty() {
                    Said::Has(list(&keywords, "or"))
                } else {
                    Said::Is(format!("in {}", list(&places, "or")))
                }
            }
            Selector::ControlledBy(player) => Said::Qualifier(format!("that {}", self.player_does(player, "control"))),
            Selector::Compare { measure, comparison, amount } => {
                Said::Has(self.measured(measure, *comparison, amount, close))
            }
            Selector::Past(event) => Said::Qualifier(self.past(event)),
            Selector::Has(has) => self.trait_said(has, close).unwrap_or_else(|| Said::Is(self.nested(test, close))),
            _ => Said::Is(self.nested(test, close)),
        }
    }

    fn nested(&mut self, selector: &Selector, close: bool) -> String {
        let noun = self.any(selector);
        if close && !noun.starts_with('[') { format!("[{noun}]") } else { noun }
    }

    /// `None` for a trait that is a word of the noun phrase itself.
    fn trait_said(&mut self, has: &Trait, close: bool) -> Option<Said> {
        Some(match has {
            Trait::In(place) => Said::Is(format!("in {}", self.place(place, None))),
            Trait::Tapped => Said::Is("tapped".into()),
            Trait::TitleHas(words) => Said::Has(format!("\"{words}\" in its name")),
            Trait::Keyword(name) => Said::Has(name.clone()),
            Trait::Named(title) => Said::Qualifier(format!("named {title}")),
            Trait::Chosen(slot) => Said::Qualifier(format!("of {}", self.names.of(*slot))),
            Trait::Attacking { defender, using } => {
                let target = defender.as_ref().map(|defender| self.nested(defender, close));
                Said::Is(match using {
                    Some(keyword) => format!(
                        "using {keyword} to attack {}",
                        target.unwrap_or(if close { "[a unit]" } else { "a unit" }.into())
                    ),
                    None => spaced(["attacking", &target.unwrap_or_default()]),
                })
            }
            Trait::Defending { attacker: None } => Said::Is("being attacked".into()),
            Trait::Defending { attacker: Some(attacker) } => {
                Said::Is(format!("being attacked by {}", self.nested(attacker, close)))
            }
            Trait::OpenTo(attacker) => Said::Qualifier(format!("that {} can attack", self.reference(attacker))),
            Trait::SetAside => Said::Is("set aside".into()),
            Trait::FreeToUntap => Said::Qualifier("that can be untapped".into()),
            Trait::HarmableBy(attacker) => {
                Said::Qualifier(format!("that can be damaged by {}", self.reference(attacker)))
            }
            Trait::Doomed => Said::Is("about to be discarded".into()),
            Trait::Carrying(carried) => {
                let noun = self.any(carried);
                let is_simple = noun.split(' ').count() <= 3;
                Said::Has(if is_simple { format!("{noun} on it") } else { format!("[{noun}] on it") })
            }
            Trait::On(unit) => Said::Qualifier(format!("on {}", self.nested(unit, close))),
            Trait::Fits(card) => Said::Qualifier(format!("that {} can equip", self.reference(card))),
            Trait::FaceDownUnder(unit) => Said::Qualifier(format!("under {}", self.reference(unit))),
            Trait::StackedUnder(unit) => Said::Qualifier(format!("stacked under {}", self.reference(unit))),
            Trait::Shares(attribute, other) => {
                let attribute = super::conditions::attribute(*attribute);
                Said::Has(format!("the same {attribute} as {}", self.nested(other, close)))
            }
            Trait::Most { extreme, measure: of, among } => {
                let extreme = if *extreme == Extreme::Lowest { "lowest" } else { "highest" };
                Said::Has(format!("the {extreme} {} among {}", measure(of), self.closed(among, &Determiner::Bare)))
            }
            Trait::NotedBy(keeper) => Said::Qualifier(format!("noted by {}", self.reference(keeper))),
            Trait::PilotOf(_)
            | Trait::Kind(_)
            | Trait::Type(_)
            | Trait::UnitType
            | Trait::ForArena(_)
            | Trait::Side(_)
            | Trait::Subtype(_)
            | Trait::Unique
            | Trait::MultiArena
            | Trait::PartiallyBuilt
            | Trait::LastAttackedBy(_)
            | Trait::Top { .. }
            | Trait::Bottom { .. }
            | Trait::TopUntil { .. } => return None,
        })
    }

    fn measured(&mut self, of: &Measure, how: Comparison, amount: &Amount, close: bool) -> String {
        let measure = measure(of);
        let Amount::Number(number @ 0..) = amount else {
            let value = self.value(amount);
            return format!("{measure} {} {}", comparison(how), if close { format!("[{value}]") } else { value });
        };
        match (how, counters(of, *number != 1)) {
            (Comparison::AtLeast, Some(counters)) => format!("at least {number} {counters} on it"),
            (Comparison::AtLeast, None) => format!("{measure} {number} or more"),
            (Comparison::AtMost, None) => format!("{measure} {number} or less"),
            _ => format!("{measure} {} {number}", comparison(how)),
        }
    }

    /// An event of this turn in which the object took part.
    fn past(&mut self, event: &Event) -> String {
        let candidate = Selector::Is(Reference::Candidate);
        let by_player = |this: &mut Self, player: &Player, verb: &str| match player {
            Player::Anyone => format!("was {verb}"),
            player => format!("{} {verb}", this.player(player)),
        };
        let deed = match event {
            Event::Attacks { attacker, .. } if *attacker == candidate => "attacked".into(),
            Event::Attacks { attacker: agent @ Selector::Is(_), .. } => format!("{} attacked", self.any(agent)),
            Event::Attacks { .. } => "was attacked".into(),
            Event::Damages { source: Some(agent), .. } => format!("{} damaged", self.any(agent)),
            Event::Damages { .. } => "was damaged".into(),
            Event::Retreats { player, .. } => by_player(self, player, "retreated"),
            Event::Deploys { player, .. } => by_player(self, player, "deployed"),
            Event::Discarded { .. } => "was discarded".into(),
            other => format!("took part when {}", self.past_event(other)),
        };
        format!("that {deed} this turn")
    }
}
