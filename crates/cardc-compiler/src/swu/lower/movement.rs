//! Verbs that take cards as they are, and those that move them.

use cardc_grammar::Rule;
use cardc_ir::swu::{Action, Count, DeckPosition, Destination, Effect, Fate, Kind, Player, Selector, Trait, Zone};

use super::events::without_zones;
use super::groups::{arena, as_cards};
use super::noun::{Noun, Quantifier};
use super::{Lowered, Lowerer, ONE, child_among, kind};
use crate::parse::Phrase;
use crate::refusal::Refusal;

impl Lowerer<'_> {
    /// "Exhaust a unit", "reveal and draw it", "exhaust or ready a resource".
    pub(super) fn handle(&mut self, phrase: Phrase) -> Lowered<Vec<Effect>> {
        let verbs: Vec<&str> = phrase.all(Rule::swu_handling).map(Phrase::first_word).collect();
        let mut equal_to = phrase.child(Rule::swu_equal_to);
        let mut objects = self.objects_where(phrase.need(Rule::swu_objects)?, |this, mut noun| {
            if let Some(equal_to) = equal_to.take() {
                if noun.quantifier != Quantifier::Every || phrase.need(Rule::swu_objects)?.first_word() == "each" {
                    return equal_to.refuse("the amount is given twice");
                }
                noun.quantifier = Quantifier::Count(Count::Exactly(this.value(equal_to.nth(0)?)?));
            }
            let exhausted = Selector::Has(Trait::Exhausted);
            // One resource is like another, but for whether it is ready.
            let is_resources = noun.head == "resource" && matches!(noun.quantifier, Quantifier::Count(_));
            Ok(match verbs[..] {
                ["ready"] if is_resources => noun.narrowed(exhausted),
                ["exhaust"] if is_resources => noun.narrowed(exhausted.negated()),
                ["discard"] if noun.head == "card" && noun.selector.conjuncts().contains(&kind(Kind::InPlay)) => {
                    let hand = [Selector::Has(Trait::In(Zone::Hand)), Selector::ControlledBy(this.actor())];
                    Noun { selector: as_cards(noun.selector.clone(), false), ..noun }.narrowed(Selector::and(hand))
                }
                _ => from_the_top(noun)?,
            })
        })?;
        let mut steps = Vec::new();
        for verb in verbs {
            let later = self.state.mentions.last().map(|mention| mention.selector.clone());
            let cards = objects.clone();
            if matches!(verb, "discard" | "draw") && cards.conjuncts().iter().any(is_in_play) {
                return phrase.refuse("say where these cards are, as in \"from your hand\"");
            }
            let (action, role) = match verb {
                "defeat" => (Action::Defeat(cards), "defeated"),
                "exhaust" => (Action::Exhaust(cards), "exhausted"),
                "ready" => (Action::Ready(cards), ""),
                "reveal" => (Action::Reveal(cards), "revealed"),
                "look" => (Action::Look { player: self.actor(), cards }, ""),
                "discard" => (Action::Discard(cards), "discarded"),
                "draw" => (Action::DrawCards(cards), "drawn"),
                _ => (Action::Rescue(cards), ""),
            };
            self.tag(role);
            steps.push(self.act(action));
            if !phrase.all(Rule::swu_and_or).any(|joiner| joiner.says("or"))
                && matches!(objects, Selector::Remember { .. })
            {
                objects = later.unwrap_or(objects);
            }
        }
        if phrase.all(Rule::swu_and_or).any(|joiner| joiner.says("or")) {
            return Ok(vec![Effect::OneOf { player: self.actor(), options: steps }]);
        }
        Ok(steps)
    }

    pub(super) fn movement(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        match verb.rule() {
            Rule::swu_put => verb.children().map(|placing| self.move_cards(placing)).collect(),
            Rule::swu_detach => {
                let (upgrade, then) = (self.objects(verb.nth(0)?)?, self.move_cards(verb.nth(1)?)?);
                match then.action() {
                    Some(Action::Move { cards, .. }) if *cards == upgrade => Ok(vec![then]),
                    _ => verb.refuse("say where the upgrade that is detached goes"),
                }
            }
            _ => Ok(vec![self.move_cards(verb)?]),
        }
    }

    fn move_cards(&mut self, phrase: Phrase) -> Lowered<Effect> {
        let cards = self.objects_where(phrase.need(Rule::swu_objects)?, |_, noun| from_the_top(noun))?;
        let place = child_among(phrase, &[Rule::swu_to_deck, Rule::swu_to_resources]);
        self.check_home(place.unwrap_or(phrase))?;
        let to = match (place, arena(phrase)) {
            (Some(place), _) if place.rule() == Rule::swu_to_resources => {
                Destination::Resources(if place.says("your") { Player::You } else { self.actor() })
            }
            (Some(place), _) => {
                let random_order = place.says("random") || phrase.says("shuffle");
                let to = |position| Destination::Deck { position, random_order };
                if place.says("or") {
                    let option = |position| Effect::Do(Action::Move { cards: cards.clone(), to: to(position) });
                    return Ok(Effect::OneOf {
                        player: self.actor(),
                        options: [DeckPosition::Top, DeckPosition::Bottom].map(option).into(),
                    });
                }
                to(if place.says("top") { DeckPosition::Top } else { DeckPosition::Bottom })
            }
            (None, Some(arena)) => {
                self.state.mentions.iter_mut().filter(|it| it.selector == cards).for_each(|it| it.head = "unit");
                Destination::Arena(arena)
            }
            (None, None) if phrase.rule() == Rule::swu_resources => Destination::Resources(self.actor()),
            (None, None) => Destination::Hand,
        };
        if to == Destination::Hand {
            self.tag("returned");
        }
        Ok(self.act(Action::Move { cards, to }))
    }

    /// "Your hand" can be said only of cards that are not known to be an opponent's.
    fn check_home(&self, phrase: Phrase) -> Lowered<()> {
        let theirs = Selector::ControlledBy(Player::Opponent);
        let is_theirs = self.state.mentions.last().is_some_and(|cards| cards.description.conjuncts().contains(&theirs));
        match phrase.child(Rule::swu_home).filter(|home| home.says("your") && is_theirs) {
            Some(home) => {
                Err(Refusal::against_rules("wrong-owner", home.range(), "a card goes only to its owner's hand or deck")
                    .help("write \"its owner's\""))
            }
            None => Ok(()),
        }
    }

    /// The search comes before the choice of what is found, so both are hoisted.
    pub(super) fn search(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let source = verb.nth(0)?;
        let cards = match source.rule() {
            Rule::swu_top => self.reference(source)?.selector,
            _ => Selector::and([kind(Kind::Card), self.zones(source)?]),
        };
        let mut step = Effect::Do(Action::Search(cards.clone()));
        if let (Some(deeper), Selector::Has(Trait::Top { player, .. })) = (verb.child(Rule::swu_deeper), cards) {
            let more = Selector::Has(Trait::Top { player, count: Box::new(self.count(deeper)?) });
            let condition = self.condition(deeper.need(Rule::swu_if)?.nth(0)?)?;
            step = Effect::If {
                condition,
                then: Box::new(Effect::Do(Action::Search(more))),
                otherwise: Some(Box::new(step)),
            };
        }
        self.state.hoisted.push(step);
        self.objects_where(verb.need(Rule::swu_objects)?, |_, noun| {
            let found = noun.narrowed(Selector::Has(Trait::ThisWay(Fate::Searched)));
            let quantifier =
                if found.quantifier == Quantifier::Every { Quantifier::Known } else { found.quantifier.clone() };
            Ok(Noun { selector: as_cards(found.selector.clone(), false), quantifier, ..found })
        })?;
        Ok(Vec::new())
    }
}

fn is_in_play(test: &Selector) -> bool {
    matches!(test, Selector::Has(Trait::Kind(Kind::Unit | Kind::Upgrade | Kind::InPlay | Kind::Base)))
}

/// Cards "from a deck" are those on top of it, since no one can choose among them without a search.
fn from_the_top(noun: Noun) -> Lowered<Noun> {
    let (rest, owner, zones) = without_zones(noun.selector.clone());
    if !zones.contains(&Zone::Deck) || noun.quantifier == Quantifier::Known {
        return Ok(noun);
    }
    match (owner, &noun.quantifier) {
        (Some(player), Quantifier::Count(Count::Exactly(count)))
            if rest == kind(Kind::Card) && zones.len() == 1 && !noun.at_random =>
        {
            let selector = Selector::Has(Trait::Top { player, count: Box::new(count.clone()) });
            Ok(Noun { selector, plural: *count != ONE, quantifier: Quantifier::Every, ..noun })
        }
        _ => noun.phrase.refuse("a deck's cards are taken from its top, or found by a search"),
    }
}
