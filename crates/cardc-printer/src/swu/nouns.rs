//! Noun phrases: the noun, the words before it, and how many.

use cardc_ir::Comparison;
use cardc_ir::swu::{
    Amount, ArenaRef, CardType, Choice, Count, Fate, Kind, Measure, Pick, Player, Reference, Role, Selector, Share,
    Trait, Zone,
};

use super::names::{Mention, Pending};
use super::qualifiers::is_place;
use super::{Mood, Printer};
use crate::words::{list, spaced, with_article};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Determiner {
    A,
    Each,
    /// Words such as "up to 2", or none, and whether the noun after them is plural.
    Words(String, bool),
}

/// A noun with the words before it.
struct Group {
    is_other: bool,
    words: String,
}

const CREATED: Selector = Selector::Has(Trait::ThisWay(Fate::Created));

impl Determiner {
    pub fn plural(words: impl Into<String>) -> Self {
        Self::Words(words.into(), true)
    }

    fn is_plural(&self) -> bool {
        matches!(self, Self::Words(_, true))
    }

    fn before(&self, is_other: bool, noun: &str) -> String {
        let other = if is_other { "other" } else { "" };
        match self {
            Self::A if is_other => format!("another {noun}"),
            Self::A => with_article(noun),
            Self::Each => spaced(["each", other, noun]),
            Self::Words(words, _) => spaced([words, other, noun]),
        }
    }
}

impl Printer<'_> {
    /// What a verb acts on. `role` is its participle, if later words can use that.
    pub(super) fn objects(&mut self, selector: &Selector, role: &'static str) -> String {
        self.objects_given(selector, role, &[])
    }

    /// The same, for those that get an amount or a share of it.
    pub(super) fn sharing(&mut self, selector: &Selector, share: Share) -> String {
        let is_described = selector.conjuncts().iter().all(|test| !matches!(test, Selector::Is(_)))
            && !matches!(selector, Selector::Or(_) | Selector::Remember { .. });
        if share == Share::Divided && is_described {
            return self.noun(selector, &Determiner::plural("any number of"));
        }
        self.objects(selector, "")
    }

    /// The same, without the tests of a choice that the verb implies.
    pub(super) fn objects_given(&mut self, selector: &Selector, role: &'static str, implied: &[Selector]) -> String {
        match selector {
            Selector::Is(Reference::Slot(slot)) => {
                let chosen = self.make_choice(*slot, |this, choice| this.choice(choice, implied));
                chosen.unwrap_or_else(|| self.noun(selector, &Determiner::Each))
            }
            Selector::Or(parts) => list(&parts.iter().map(|part| self.objects(part, role)).collect::<Vec<_>>(), "and"),
            Selector::Remember { selector: all, slot } => {
                let words = self.objects(all, role);
                self.note(Selector::slot(*slot), all, self.is_several(all), role);
                words
            }
            _ => self.noun(selector, &Determiner::Each),
        }
    }

    /// Any object that passes the test.
    pub(super) fn any(&mut self, selector: &Selector) -> String {
        self.participant(selector, "")
    }

    /// The same, for one that an event may remember.
    pub(super) fn participant(&mut self, selector: &Selector, role: &'static str) -> String {
        let Selector::Remember { selector: test, slot } = selector else {
            return self.tested(selector, &Determiner::A);
        };
        let words = self.tested(test, &Determiner::A);
        self.note(Selector::slot(*slot), test, false, role);
        words
    }

    pub(super) fn tested(&mut self, selector: &Selector, determiner: &Determiner) -> String {
        self.in_mood(Mood::Test, |this| this.noun(selector, determiner))
    }

    pub(super) fn note(&mut self, selector: Selector, description: &Selector, plural: bool, role: &'static str) {
        let side = description.conjuncts().iter().find_map(side).unwrap_or_default();
        self.names.mentions.push(Mention { selector, head: self.head_of(description), plural, role, side });
    }

    pub(super) fn is_several(&self, selector: &Selector) -> bool {
        match selector {
            Selector::Is(_) => self.names.mention(selector).is_some_and(|mention| mention.plural),
            Selector::Has(Trait::Top { count, .. }) => **count != Amount::Number(1),
            _ => true,
        }
    }

    /// What follows "choose".
    pub(super) fn choice(&mut self, pending: &Pending, implied: &[Selector]) -> String {
        let (among, count, at_random) = match pending.choice {
            Choice::Objects { among, count, at_random } => (among, count, *at_random),
            Choice::Number { up_to } => {
                self.names.numbers.push(pending.slot);
                return up_to.as_ref().map_or("a number".into(), |most| format!("a number up to {}", self.value(most)));
            }
            Choice::Player => return "a player".into(),
            Choice::Game(Pick::Opponent) => return "an opponent".into(),
            Choice::Game(Pick::Arena) => return "an arena".into(),
            Choice::Game(Pick::Name) => return "a card".into(),
        };
        let is_one = |amount: &Amount| *amount == Amount::Number(1);
        let determiner = match count {
            Count::Exactly(amount) if is_one(amount) => Determiner::A,
            Count::Exactly(amount) => Determiner::plural(self.count(amount)),
            Count::UpTo(amount) => Determiner::Words(format!("up to {}", self.count(amount)), !is_one(amount)),
            Count::AtLeast(Amount::Number(0)) => Determiner::plural("any number of"),
            Count::AtLeast(amount) => Determiner::plural(format!("at least {}", self.count(amount))),
            Count::Between(low, high) => Determiner::plural(format!("{} to {}", self.count(low), self.count(high))),
        };
        let said = Selector::and(among.conjuncts().iter().filter(|test| !implied.contains(test)).cloned());
        let noun = self.noun_with(&said, &determiner, at_random);
        let words = spaced([&noun, &pending.such_that.map(|joint| self.joint(joint)).unwrap_or_default()]);
        self.targets.push(words.clone());
        self.note(Selector::slot(pending.slot), among, determiner != Determiner::A, "chosen");
        words
    }

    pub(super) fn noun(&mut self, selector: &Selector, determiner: &Determiner) -> String {
        self.noun_with(selector, determiner, false)
    }

    fn noun_with(&mut self, selector: &Selector, determiner: &Determiner, at_random: bool) -> String {
        let mut tests: Vec<&Selector> = selector.conjuncts().iter().collect();
        let is_choice = self.mood == Mood::Effect && *determiner != Determiner::Each;
        let some_of = |whole: String| match determiner {
            Determiner::Words(words, _) => spaced([words.trim_end_matches(" of"), "of", &whole]),
            Determiner::A | Determiner::Each => format!("1 of {whole}"),
        } + if at_random { " at random" } else { "" };
        if let Some(known) = self.known(&mut tests) {
            let words = spaced([&known, &self.qualifiers(&tests, determiner.is_plural(), true)]);
            return if is_choice { some_of(words) } else { words };
        }
        match tests[..] {
            [Selector::Or(parts)] if *determiner == Determiner::A && !at_random => {
                return list(
                    &parts
                        .iter()
                        .map(
                            |part| {
                                if matches!(part, Selector::Is(_)) {
                                    self.any(part)
                                } else {
                                    self.noun(part, determiner)
                                }
                            },
                        )
                        .collect::<Vec<_>>(),
                    "or",
                );
            }
            [Selector::Or(parts)] => {
                let each = |part| self.tested(part, &Determiner::plural(""));
                let all = format!("[{}]", list(&parts.iter().map(each).collect::<Vec<_>>(), "and"));
                return if is_choice { some_of(all) } else { all };
            }
            [Selector::Has(Trait::Kind(Kind::Base)), Selector::ControlledBy(player)]
                if !is_choice && *player != Player::Opponent =>
            {
                return format!("{} base", self.possessive(player));
            }
            _ => {}
        }
        if let [Selector::Has(Trait::Kind(Kind::Card)), Selector::Has(Trait::On(unit))] = tests[..] {
            let upgrade = if determiner.is_plural() { "upgrades" } else { "upgrade" };
            return format!("{} that was on {}", determiner.before(false, upgrade), self.any(unit));
        }
        let random = if at_random { "random" } else { "" };
        let noun = match take(&mut tests, |test| {
            if let Selector::Or(parts) = test { parts.iter().all(has_noun).then_some(parts) } else { None }
        }) {
            Some(parts) => {
                let groups =
                    parts.iter().map(|part| self.group(&mut part.conjuncts().iter().collect(), determiner.is_plural()));
                let groups: Vec<String> =
                    groups.map(|it| spaced([if it.is_other { "other" } else { "" }, &it.words])).collect();
                determiner.before(false, &spaced([random, &groups.join(" or ")]))
            }
            None => {
                let group = self.group(&mut tests, determiner.is_plural());
                determiner.before(group.is_other, &spaced([random, &group.words]))
            }
        };
        spaced([&noun, &self.qualifiers(&tests, determiner.is_plural(), false)])
    }

    /// Takes the test that names objects which are known already.
    fn known(&mut self, tests: &mut Vec<&Selector>) -> Option<String> {
        let is_slot = |test: &Selector| matches!(test, Selector::Is(Reference::Slot(_)));
        match tests[..] {
            [all, Selector::Not(picked)] if is_slot(all) && is_slot(picked) => {
                tests.clear();
                return Some("the rest".into());
            }
            [only] if *only == CREATED => {
                tests.clear();
                let plural = self.names.mentions.iter().rfind(|it| it.selector == CREATED).is_some_and(|it| it.plural);
                return Some(format!("the created token{}", if plural { "s" } else { "" }));
            }
            _ => {}
        }
        take(tests, |test| match test {
            Selector::Is(reference) => Some(self.reference(reference)),
            Selector::Has(Trait::Top { player, count }) => {
                let cards =
                    if **count == Amount::Number(1) { "card".into() } else { format!("{} cards", self.count(count)) };
                Some(format!("the top {cards} of {} deck", self.possessive(player)))
            }
            _ => None,
        })
    }

    /// Takes the tests that the noun and the words before it can say.
    fn group(&mut self, tests: &mut Vec<&Selector>, plural: bool) -> Group {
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

    /// The tests that "another" stands for here.
    fn others(&self, head: &str) -> Vec<Selector> {
        let earlier =
            self.names.mentions.iter().filter(|it| (it.is_choice() || it.selector == CREATED) && it.head == head);
        let earlier: Vec<Selector> = earlier.map(|it| it.selector.clone().negated()).collect();
        match self.mood {
            Mood::Effect if !earlier.is_empty() => earlier,
            Mood::Effect if self.this == "upgrade" && head == "unit" => {
                vec![Selector::Is(Reference::Role(Role::Attached)).negated()]
            }
            Mood::Effect | Mood::Static | Mood::Test => vec![Selector::THIS.negated()],
        }
    }

    fn head_of(&self, description: &Selector) -> &'static str {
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
    fn head(&self, tests: &[&Selector]) -> (&'static str, String, Vec<Selector>) {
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

/// Takes out the first test of which `read` makes something.
pub(super) fn take<'s, T>(tests: &mut Vec<&'s Selector>, mut read: impl FnMut(&'s Selector) -> Option<T>) -> Option<T> {
    let (index, found) = tests.iter().enumerate().find_map(|(index, test)| Some((index, read(test)?)))?;
    tests.remove(index);
    Some(found)
}

fn has_noun(selector: &Selector) -> bool {
    selector.conjuncts().iter().any(|test| matches!(test, Selector::Has(Trait::Kind(_))))
        || matches!(selector, Selector::And(parts) if !parts.iter().any(is_place))
}

fn side(test: &Selector) -> Option<&'static str> {
    match test {
        Selector::ControlledBy(Player::You) => Some("friendly"),
        Selector::ControlledBy(Player::Opponent) => Some("enemy"),
        _ => None,
    }
}

/// The test as a word before a noun, with its place among such words.
pub(super) fn modifier(test: &Selector) -> Option<(u8, String)> {
    let is_damaged = |test: &Selector| matches!(test, Selector::Compare { measure: Measure::Damage, comparison: Comparison::AtLeast, amount } if **amount == Amount::Number(1));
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
