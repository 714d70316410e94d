//! What a player chooses, as a sentence.

use cardc_ir::swtcg::{Amount, CardType, Choice, Count, Pick, Selector, Trait};
use cardc_ir::{Slot, walk};

use super::Printer;
use super::names::Sort;
use super::nouns::Determiner;
use crate::words::{list, spaced};

impl Printer<'_> {
    /// What follows "choose".
    pub(super) fn choice(&mut self, choice: &Choice, slot: Slot) -> String {
        let (words, sort, noun) = match choice {
            Choice::Objects { among, count, at_random } => {
                let one = Amount::Number(1);
                let is_one = matches!(count, Count::Exactly(amount) | Count::UpTo(amount) if *amount == one);
                let is_narrowed = among
                    .conjuncts()
                    .iter()
                    .any(|test| matches!(test, Selector::Is(_) | Selector::Or(_)) || walk::any(test, is_top));
                let number = match count {
                    Count::Exactly(_) if is_one => "one".into(),
                    Count::Exactly(amount) => self.amount(amount),
                    Count::UpTo(amount) => format!("up to {}", self.amount(amount)),
                    Count::AtLeast(Amount::Number(0)) => "any number".into(),
                    Count::AtLeast(amount) => format!("at least {}", self.amount(amount)),
                    Count::Between(low, high) => format!("{} to {}", self.amount(low), self.amount(high)),
                };
                let determiner =
                    if number == "one" && !is_narrowed { Determiner::A } else { Determiner::Count(number, !is_one) };
                let words = self.noun(among, &determiner);
                self.targets.push(words.clone());
                let words = if *at_random { format!("{words} at random") } else { words };
                (words, Sort::Objects("chosen"), self.names.noun_for(among, !is_one))
            }
            Choice::Number { up_to } => (
                spaced([
                    "a number",
                    &up_to.as_ref().map(|most| format!("up to {}", self.value(most))).unwrap_or_default(),
                ]),
                Sort::Tally("chosen"),
                "",
            ),
            Choice::Player | Choice::Game(Pick::HighestBidder) => ("a player".into(), Sort::Player, "player"),
            Choice::Game(Pick::Arena(arenas)) if arenas.len() == 3 => ("an arena".into(), Sort::Arena, "arena"),
            Choice::Game(Pick::Arena(arenas)) => (
                format!(
                    "the {} arena",
                    list(&arenas.iter().map(|arena| arena.name().into()).collect::<Vec<_>>(), "or")
                ),
                Sort::Arena,
                "arena",
            ),
            Choice::Game(Pick::Subtype(subtypes)) => {
                (format!("a subtype: {}", list(subtypes, "or")), Sort::Pick, "subtype")
            }
            Choice::Game(Pick::Type(types)) if *types == CardType::ALL => ("a card type".into(), Sort::Pick, "type"),
            Choice::Game(Pick::Type(types)) => (
                format!(
                    "a type: {}",
                    list(&types.iter().map(|card_type| card_type.name().into()).collect::<Vec<_>>(), "or")
                ),
                Sort::Pick,
                "type",
            ),
            Choice::Game(Pick::Subordinates { count, card }) => (
                self.subordinates(count, card),
                Sort::Objects("taken"),
                if *count == Amount::Number(1) { "unit" } else { "units" },
            ),
            Choice::Game(Pick::FromSupply { count, among }) => {
                let is_one = *count == Amount::Number(1);
                let determiner = if is_one { Determiner::A } else { Determiner::Count(self.amount(count), true) };
                (self.noun(among, &determiner), Sort::Objects("taken"), if is_one { "unit" } else { "units" })
            }
            Choice::Game(Pick::AnySubtype) => ("a subtype".into(), Sort::Pick, "subtype"),
            Choice::Game(Pick::Ability { of, activated }) => (
                spaced(["an", if *activated { "activated" } else { "" }, "ability of", &self.any(of)]),
                Sort::Pick,
                "ability",
            ),
            Choice::Game(Pick::Title) => ("a card name".into(), Sort::Pick, "name"),
        };
        self.names.add(Some(slot), sort, noun);
        words
    }
}

fn is_top(has: &Trait) -> bool {
    matches!(has, Trait::Top { .. } | Trait::Bottom { .. } | Trait::TopUntil { .. } | Trait::LastAttackedBy(_))
}
