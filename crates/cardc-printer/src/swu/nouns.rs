//! Noun phrases: which objects, and how many.

use cardc_ir::swu::{Amount, Choice, Count, Fate, Kind, Pick, Player, Reference, Role, Selector, Share, Trait};

use super::heads::side;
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

    /// The tests that "another" stands for here.
    pub(super) fn others(&self, head: &str) -> Vec<Selector> {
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
}

/// Takes out the first test of which `read` makes something.
pub(super) fn take<'s, T>(tests: &mut Vec<&'s Selector>, mut read: impl FnMut(&'s Selector) -> Option<T>) -> Option<T> {
    let (index, found) = tests.iter().enumerate().find_map(|(index, test)| Some((index, read(test)?)))?;
    tests.remove(index);
    Some(found)
}

pub(super) fn has_noun(selector: &Selector) -> bool {
    selector.conjuncts().iter().any(|test| matches!(test, Selector::Has(Trait::Kind(_))))
        || matches!(selector, Selector::And(parts) if !parts.iter().any(is_place))
}
