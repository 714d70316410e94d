//! A noun with the words before it: "friendly non-leader Vehicle unit or upgrade".

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swu::{Arena, ArenaRef, Aspect, CardType, Fate, Kind, Measure, Player, Reference, Selector, Trait, Zone};

use super::references::{ATTACHED, HEADS, Mention};
use super::{FRIENDLY, Lowered, Lowerer, Mood, ONE, kind, unbound};
use crate::parse::Phrase;
use crate::words::fold;

const OTHER: [&str; 5] = ["other", "different", "second", "third", "fourth"];

/// What the groups of one noun phrase say.
pub(super) struct Groups {
    pub selector: Selector,
    pub head: &'static str,
    pub at_random: bool,
    /// They say "chosen".
    pub is_known: bool,
}

/// The selector for such cards wherever they are. `any_type` leaves out what they were in play.
pub(super) fn as_cards(selector: Selector, any_type: bool) -> Selector {
    let of_type = |card_type| match any_type {
        true => kind(Kind::Card),
        false => Selector::and([kind(Kind::Card), Selector::Has(Trait::Type(card_type))]),
    };
    match selector {
        Selector::And(parts) => {
            let is_known = parts.iter().any(|part| matches!(part, Selector::Has(Trait::ThisWay(_))));
            let cards = Selector::and(parts.into_iter().map(|part| as_cards(part, any_type)));
            if is_known { as_test(cards) } else { cards }
        }
        Selector::Or(parts) => Selector::or(parts.into_iter().map(|part| as_cards(part, any_type))),
        Selector::Has(Trait::Kind(Kind::Unit)) => of_type(CardType::Unit),
        Selector::Has(Trait::Kind(Kind::Upgrade)) => of_type(CardType::Upgrade),
        Selector::Has(Trait::Kind(Kind::InPlay)) => kind(Kind::Card),
        other => other,
    }
}

/// A selector of cards as a test of one that is known.
pub(super) fn as_test(cards: Selector) -> Selector {
    match cards {
        Selector::And(parts) => Selector::and(parts.into_iter().filter(|part| *part != kind(Kind::Card)).map(as_test)),
        Selector::Or(parts) => Selector::or(parts.into_iter().map(as_test)),
        other => other,
    }
}

pub(super) fn aspect(phrase: Phrase) -> Lowered<Aspect> {
    let found = Aspect::ALL.into_iter().find(|aspect| aspect.name() == phrase.value());
    found.map_or_else(|| phrase.refuse("this is no aspect"), Ok)
}

pub(super) fn arena(phrase: Phrase) -> Option<Arena> {
    phrase.pick(&[("ground", Arena::Ground), ("space", Arena::Space)])
}

pub(super) fn attacking(target: Option<Selector>, using: Option<String>) -> Selector {
    Selector::Has(Trait::Attacking { target: target.map(Box::new), using })
}

impl Lowerer<'_> {
    /// A later group that has no words of its own takes those of the first, and any other takes its side.
    pub(super) fn groups(&mut self, nominal: Phrase, another: bool) -> Lowered<Groups> {
        let groups: Vec<Phrase> = nominal.all(Rule::swu_group).collect();
        let Some(first) = groups.first() else { return nominal.refuse("a noun is missing") };
        let (mut parts, mut heads) = (Vec::new(), Vec::new());
        let is_side = |word: &Phrase| word.says("friendly") || word.says("enemy");
        for (index, group) in groups.iter().enumerate() {
            let (head, mut tests) = self.head_of(*group)?;
            let mut words = modifiers(*group);
            if index > 0 && words.is_empty() && group.has(Rule::swu_noun) {
                words = modifiers(*first);
            } else if index > 0 && !words.iter().any(is_side) {
                words.extend(modifiers(*first).into_iter().filter(|word| is_side(word) || word.says("other")));
            }
            let is_other = |word: &Phrase| OTHER.iter().any(|other| word.says(other));
            for word in words.iter().filter(|word| !is_other(word)) {
                tests.extend(self.modifier(*word, head)?);
            }
            // The several objects of one choice are "different" anyway.
            let is_plural = group.tokens().last().is_some_and(|noun| noun.inflected);
            if another || words.iter().any(|word| is_other(word) && !(is_plural && word.says("different"))) {
                tests.push(self.other(head, &tests));
            }
            // "A unit card in play" is of the narrower kind.
            let narrower =
                [(CardType::Unit, Kind::Unit), (CardType::Upgrade, Kind::Upgrade), (CardType::Event, Kind::Card)];
            for (card_type, narrow) in narrower {
                let is_type = Selector::Has(Trait::Type(card_type));
                if tests.contains(&kind(Kind::InPlay)) && tests.contains(&is_type) {
                    tests.retain(|test| *test != kind(Kind::InPlay) && (*test != is_type || narrow == Kind::Card));
                    tests.push(kind(narrow));
                }
            }
            heads.push(head);
            parts.push(Selector::and(tests));
        }
        let says = |word| first.all(Rule::swu_adjective).any(|adjective| adjective.says(word));
        let head = heads.first().copied().filter(|head| heads.iter().all(|other| other == head)).unwrap_or_default();
        let selector = Selector::or(parts);
        if says("chosen") {
            let tests = selector.conjuncts().iter().filter(|test| !matches!(test, Selector::Has(Trait::Kind(_))));
            return Ok(Groups {
                selector: Selector::and(tests.cloned()),
                head,
                at_random: says("random"),
                is_known: true,
            });
        }
        Ok(Groups { selector, head, at_random: says("random"), is_known: false })
    }

    /// The noun of a group, and the tests of the words before it.
    pub(super) fn plain_description(&mut self, group: Phrase) -> Lowered<(&'static str, Vec<Selector>)> {
        let (head, mut tests) = self.head_of(group)?;
        tests.retain(|test| {
            !matches!(test, Selector::Has(Trait::Kind(_) | Trait::Type(_) | Trait::Token | Trait::Leader))
        });
        for word in modifiers(group) {
            tests.extend(self.modifier(word, head)?);
        }
        Ok((if head.is_empty() { "card" } else { head }, tests))
    }

    fn head_of(&mut self, group: Phrase) -> Lowered<(&'static str, Vec<Selector>)> {
        match group.children().next_back() {
            Some(noun) if noun.rule() == Rule::swu_noun => Ok(self.head(noun)),
            Some(labels) if labels.mentions("$trait") || labels.mentions("$name") => {
                Ok(("", vec![kind(Kind::InPlay), self.labels(labels)?]))
            }
            _ => group.refuse("a noun is missing after this"),
        }
    }

    pub(super) fn head(&self, noun: Phrase) -> (&'static str, Vec<Selector>) {
        if let Some((name, card_type)) =
            self.context.vocabulary.tokens.get(&fold(noun.value())).filter(|_| noun.says("$token"))
        {
            let (head, is) =
                if *card_type == CardType::Unit { ("unit", Kind::Unit) } else { ("upgrade", Kind::Upgrade) };
            return (head, vec![kind(is), Selector::Has(Trait::Token), Selector::Has(Trait::Named(name.clone()))]);
        }
        let head = HEADS.into_iter().find(|head| noun.says(head)).unwrap_or_default();
        let tests = match head {
            "unit" => vec![kind(Kind::Unit)],
            "upgrade" => vec![kind(Kind::Upgrade)],
            "base" => vec![kind(Kind::Base)],
            "resource" => vec![kind(Kind::Resource)],
            "event" => vec![kind(Kind::Card), Selector::Has(Trait::Type(CardType::Event))],
            "leader" => vec![kind(Kind::InPlay), Selector::Has(Trait::Leader)],
            "token" => vec![kind(Kind::InPlay), Selector::Has(Trait::Token)],
            _ => vec![kind(Kind::InPlay)],
        };
        (head, tests)
    }

    /// The test of an adjective or of some labels. "Random" has none.
    pub(super) fn modifier(&mut self, word: Phrase, head: &str) -> Lowered<Option<Selector>> {
        if word.rule() == Rule::swu_labels {
            return self.labels(word).map(Some);
        }
        let damaged =
            Selector::Compare { measure: Measure::Damage, comparison: Comparison::AtLeast, amount: Box::new(ONE) };
        Ok(Some(match word.first_word() {
            "friendly" => FRIENDLY,
            "enemy" => Selector::ControlledBy(Player::Opponent),
            "unique" => Selector::Has(Trait::Unique),
            "damaged" => damaged,
            "undamaged" => damaged.negated(),
            "upgraded" => Selector::Has(Trait::Carrying(Box::new(kind(Kind::Upgrade)))),
            "exhausted" => Selector::Has(Trait::Exhausted),
            "ready" => Selector::Has(Trait::Exhausted).negated(),
            "captured" => Selector::Has(Trait::In(Zone::Captured)),
            "attacking" => attacking(None, None),
            "defending" => Selector::Has(Trait::Defending { attacker: None }),
            "random" if !head.is_empty() => return Ok(None),
            "eligible" => match self.state.attaching.clone() {
                Some(upgrade) => Selector::Has(Trait::Fits(upgrade)),
                None => return unbound(word, "no upgrade is being attached"),
            },
            "chosen" => match self.latest(|mention| mention.role == "chosen") {
                Some(chosen) => chosen.selector,
                None => return unbound(word, "nothing was chosen before this"),
            },
            "random" => return word.refuse("a noun is missing after this"),
            _ => self.other(head, &[]),
        }))
    }

    /// "Another" tells an object from those like it that the effect has picked or made, or else from this card (8.19).
    /// Of several, it means those with the same description, if there are any.
    fn other(&self, head: &str, tests: &[Selector]) -> Selector {
        let created = Selector::Has(Trait::ThisWay(Fate::Created));
        let enemy = Selector::ControlledBy(Player::Opponent);
        let is_opposed = |mention: &Mention| {
            [(&FRIENDLY, &enemy), (&enemy, &FRIENDLY)]
                .iter()
                .any(|(own, its)| tests.contains(own) && mention.description.conjuncts().contains(its))
        };
        let is_earlier = |it: &&Mention| (it.is_choice || it.selector == created) && it.head == head && !is_opposed(it);
        let is_alike = |it: &&Mention| tests.iter().all(|test| it.description.conjuncts().contains(test));
        let earlier = self.state.mentions.iter().filter(is_earlier);
        let has_alike = earlier.clone().any(|it| is_alike(&it));
        let earlier: Vec<_> =
            earlier.filter(|it| !has_alike || is_alike(it)).map(|it| it.selector.clone().negated()).collect();
        if self.state.mood == Mood::Effect && !earlier.is_empty() {
            Selector::and(earlier)
        } else if self.state.mood == Mood::Effect && self.state.on_upgrade && head == "unit" {
            ATTACHED.negated()
        } else {
            // "The defender and each other unit".
            let last = self
                .state
                .mentions
                .last()
                .filter(|it| self.state.mood == Mood::Effect && it.salient && it.head == head);
            let role = last.map(|it| it.selector.clone()).filter(|it| matches!(it, Selector::Is(Reference::Role(_))));
            Selector::and(role.into_iter().chain([Selector::THIS]).map(Selector::negated))
        }
    }

    fn labels(&mut self, labels: Phrase) -> Lowered<Selector> {
        Ok(Selector::or(labels.children().map(|label| self.label(label)).collect::<Lowered<Vec<_>>>()?))
    }

    fn label(&mut self, label: Phrase) -> Lowered<Selector> {
        let last = label.tokens().last().map_or("", |token| token.value.as_str()).to_owned();
        let test = match label.children().next() {
            Some(word) if word.rule() == Rule::swu_aspect => Trait::Aspect(aspect(word)?),
            Some(word) if word.rule() == Rule::swu_keyword_name => Trait::Keyword(last),
            Some(noun) => match noun.first_word() {
                "leader" => Trait::Leader,
                "token" => Trait::Token,
                "$token" => Trait::Named(noun.value().to_owned()),
                word => match CardType::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word)) {
                    Some(card_type) => Trait::Type(card_type),
                    None => return label.refuse("this noun can't describe another"),
                },
            },
            None if label.says("unique") => Trait::Unique,
            None if label.says("$trait") => Trait::Subtype(last),
            None => arena(label).map_or(Trait::Named(last), |arena| Trait::InArena(ArenaRef::Named(arena))),
        };
        Ok(if label.says("non") { Selector::Has(test).negated() } else { Selector::Has(test) })
    }
}

/// The words of a group before its head.
fn modifiers(group: Phrase) -> Vec<Phrase> {
    let mut words: Vec<Phrase> = group.children().collect();
    words.pop();
    words
}
