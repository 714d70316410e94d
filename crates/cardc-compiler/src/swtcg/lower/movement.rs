//! The verbs that move cards or show them.

use super::amounts::ONE;
use super::references::as_named;
use cardc_grammar::Rule;
use cardc_ir::swtcg::Choice;
use cardc_ir::swtcg::Count;
use cardc_ir::swtcg::{
    Action, Amount, ArenaRef, DeckPosition, Destination, Effect, Kind, Place, Player, Reference, Selector,
    StackPosition, Trait,
};
use cardc_ir::walk;

use super::noun::{Noun, Position, Quantifier, Range};
use super::nouns::lies_out_of_play;
use super::references::as_reference;
use super::targets::is_nowhere;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// A card that is discarded or revealed from nowhere in particular comes from the player's hand.
pub(super) fn from_hand(noun: &mut Noun, player: &Player) {
    if is_nowhere(&noun.selector) {
        let is_owned = noun.selector.conjuncts().iter().any(|test| matches!(test, Selector::ControlledBy(_)));
        let owner = (!is_owned).then(|| Selector::ControlledBy(player.clone()));
        noun.selector =
            Selector::and(owner.into_iter().chain([noun.selector.clone(), Selector::Has(Trait::In(Place::Hand))]));
    }
}

impl Lowerer<'_> {
    pub(super) fn handle_cards(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let player = self.state.actor.clone();
        let own = |noun: &mut Noun| from_hand(noun, &player);
        let action = match (verb.rule(), verb.child(Rule::objects)) {
            (Rule::search, _) => return self.search(verb),
            (Rule::shuffle, objects) => return self.shuffle(verb, objects),
            (Rule::discard, Some(objects)) => {
                let carrier = self.carrier(verb)?;
                let cards = self.target_with(objects, Range::Play, "discarded", |noun| {
                    narrow(noun, &carrier);
                    own(noun);
                })?;
                Action::Discard { cards }
            }
            (Rule::look, Some(objects)) => Action::Look { cards: self.target(objects, "revealed")?, player },
            (Rule::reveal, Some(objects)) => {
                let audience = verb.child(Rule::player).map(|who| self.player(who)).transpose()?;
                if audience.or((verb.says("opponent") && !verb.says("their")).then_some(Player::Opponent))
                    == Some(player.clone())
                {
                    return verb.refuse("a player can show cards only to the other player");
                }
                // After a look at some cards, one shows some of those.
                let seen =
                    self.state.mentions.latest(|m| m.role == Some("revealed") && m.plural).map(|m| m.selector.clone());
                let among = |noun: &mut Noun| {
                    if seen.is_some() && is_nowhere(&noun.selector) { narrow(noun, &seen) } else { own(noun) }
                };
                Action::Reveal { cards: self.target_with(objects, Range::Play, "revealed", among)?, player }
            }
            (_, Some(_)) => return self.movement(verb, verb),
            _ => {
                let mut steps = Vec::new();
                for placing in verb.all(Rule::placing) {
                    steps.extend(self.movement(verb, placing)?);
                }
                return Ok(steps);
            }
        };
        Ok(vec![self.act(action)])
    }

    fn search(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let phrase = verb.need(Rule::places)?;
        let (places, owners): (Vec<Place>, Vec<Player>) = self.places(phrase)?.into_iter().unzip();
        let owner =
            owners.first().filter(|first| **first != Player::Anyone && owners.iter().all(|owner| owner == *first));
        let Some(owner) = owner.cloned() else {
            return phrase.refuse("a search is of one player's hand, deck or discard pile");
        };
        let there = Selector::or(places.iter().map(|place| Selector::Has(Trait::In(place.clone()))));
        let there = Selector::and([there, Selector::ControlledBy(owner.clone())]);
        self.state.searched = Some(there.clone());
        self.state.searched_own_deck |= owner == Player::You && places.contains(&Place::Deck);
        let mut steps = vec![Effect::Do(Action::Search { player: self.state.actor.clone(), owner, places })];
        if let Some(objects) = verb.child(Rule::objects) {
            let found = self.settled_list(objects, Range::Cards, Position::Object, |noun| {
                noun.selector = Selector::and([noun.selector.clone(), there.clone()]);
                let is_bare = !noun.phrase.has(Rule::determiner)
                    && noun
                        .phrase
                        .descendants(Rule::group)
                        .iter()
                        .all(|it| it.tokens().iter().all(|word| !word.inflected));
                if noun.quantifier == Quantifier::Every && (!noun.plural || is_bare) {
                    (noun.quantifier, noun.plural) = (Quantifier::One, false);
                }
            })?;
            if self.state.hoisted.is_empty() || !matches!(found.selector, Selector::Is(_)) {
                self.mention(&found, found.selector.clone(), None);
            }
            steps.append(&mut self.state.hoisted);
        }
        Ok(steps)
    }

    fn shuffle(&mut self, verb: Phrase, objects: Option<Phrase>) -> Lowered<Vec<Effect>> {
        let mut steps = Vec::new();
        if let Some(objects) = objects {
            let cards = self.target(objects, "moved")?;
            steps.push(self.act(Action::Move {
                player: self.state.actor.clone(),
                cards,
                to: Destination::Deck(DeckPosition::Top),
                tapped: None,
            }));
        }
        let Some(whose) = verb.child(Rule::possessor) else {
            return if self.state.searched_own_deck {
                Ok(vec![Effect::Do(Action::Shuffle { player: Player::You })])
            } else {
                verb.refuse("say which deck")
            };
        };
        let player = self.one_player(whose)?;
        if objects.is_some() {
            self.check_owner(whose, &player)?;
        }
        steps.push(Effect::Do(Action::Shuffle { player }));
        Ok(steps)
    }

    /// The unit that a Pilot or Equipment is taken from, as a test of that card.
    fn carrier(&mut self, verb: Phrase) -> Lowered<Option<Selector>> {
        let Some(carrier) = verb.child(Rule::carrier) else { return Ok(None) };
        let noun = self.noun(carrier.nth(0)?, Range::Play, Position::Object)?;
        let unit = self.settled(noun)?;
        Ok(Some(Selector::Has(Trait::On(Box::new(unit.selector)))))
    }

    /// `placing` holds the cards and where they go.
    fn movement(&mut self, verb: Phrase, placing: Phrase) -> Lowered<Vec<Effect>> {
        let mut player = self.state.actor.clone();
        let objects = placing.need(Rule::objects)?;
        let is_known = objects.all(Rule::noun_phrase).all(|noun| !noun.has(Rule::nominal));
        let carrier = if is_known { None } else { self.carrier(placing)? };
        let source = placing.child(Rule::source);
        let range = if source.is_some_and(lies_out_of_play) { Range::Cards } else { Range::Play };
        let source = source.map(|source| self.places_test(source.nth(0)?)).transpose()?;
        let cards = self.target_with(objects, range, "moved", |noun| {
            narrow(noun, &carrier);
            narrow(noun, &source);
        })?;
        let described = self.state.mentions.objects.last().map(|mention| mention.described.clone());
        if let Some(carrier) =
            placing.child(Rule::carrier).filter(|carrier| is_known && carrier.contains(Rule::nominal))
        {
            return carrier.refuse("a card that is already known needs no \"from\"");
        }
        if placing.child(Rule::destination).is_some_and(|it| it.mentions("and / or"))
            && self.state.mentions.objects.last().is_some_and(|m| m.plural)
        {
            return placing
                .refuse("the language can't share cards out among places; write \"or\", or a sentence for each");
        }
        let tapped = placing.child(Rule::posture).map(|posture| posture.says("tapped"));
        let outer = self.state.subject.replace(if let Selector::Remember { slot, .. } = &cards {
            Selector::slot(*slot)
        } else {
            cards.clone()
        });
        let destinations = match placing.child(Rule::destination) {
            Some(destination) => self.destinations(verb, destination, described.as_ref(), &mut player)?,
            None if verb.says("game") => vec![Some(Destination::OutOfGame)],
            None if verb.says("aside") => vec![Some(Destination::SetAside)],
            None => vec![Some(Destination::BuildZone)],
        };
        self.state.subject = outer;
        let action = |to: Option<Destination>| match to {
            Some(to) => Action::Move { player: player.clone(), cards: cards.clone(), to, tapped },
            None => Action::Discard { cards: cards.clone() },
        };
        let options: Vec<Effect> = destinations.into_iter().map(|to| self.act(action(to))).collect();
        let mut steps = if options.len() == 1 {
            options
        } else {
            vec![Effect::OneOf { player: self.state.actor.clone(), options }]
        };
        let moved = as_named(&cards);
        if verb.says("aside") && verb.says("up") {
            steps.push(Effect::Do(Action::Reveal { player, cards: moved.clone() }));
        }
        if let Some(marked) = placing.child(Rule::marked) {
            let counters = marked.nth(0)?;
            let cardc_ir::swtcg::Extent::Exactly(amount) =
                self.extent(counters.child(Rule::extent), counters.child(Rule::equal_to), counters)?
            else {
                return marked.refuse("say just how many counters");
            };
            steps.push(self.act(Action::PutCounters {
                counter: super::amounts::counter(counters.need(Rule::counter)?),
                amount,
                on: moved,
            }));
        }
        Ok(steps)
    }

    /// The places among which the player picks. `None` is the discard pile.
    fn destinations(
        &mut self,
        verb: Phrase,
        phrase: Phrase,
        described: Option<&Selector>,
        player: &mut Player,
    ) -> Lowered<Vec<Option<Destination>>> {
        if let Some(unit) = phrase.child(Rule::noun_phrase) {
            let mut noun = self.noun(unit, Range::Play, Position::Object)?;
            if phrase.says("under") && unit.has(Rule::named) {
                noun.quantifier = Quantifier::One;
            }
            let unit = self.settled(noun)?.selector;
            return Ok(vec![Some(match (phrase.says("under"), verb.first_word()) {
                (true, "stack") => Destination::Stack(as_reference(&unit, phrase)?, StackPosition::Bottom),
                (true, _) => Destination::Under(as_reference(&unit, phrase)?),
                (false, "stack") => Destination::Stack(as_reference(&unit, phrase)?, StackPosition::Top),
                (false, _) => Destination::Onto(unit),
            })]);
        }
        let stack = described.into_iter().flat_map(Selector::conjuncts).find_map(|test| match test {
            Selector::Has(Trait::StackedUnder(unit)) => Some(unit.clone()),
            _ => None,
        });
        if phrase.says("stack") || stack.is_some() && !phrase.says("deck") && !phrase.has(Rule::place) {
            let unit = match phrase.child(Rule::owned) {
                Some(owned) if owned.has(Rule::owner) => as_reference(&self.owned(owned)?, owned)?,
                _ => stack.unwrap_or(Reference::This),
            };
            return Ok(vec![Some(Destination::Stack(
                unit,
                if phrase.says("bottom") { StackPosition::Bottom } else { StackPosition::Top },
            ))]);
        }
        if !phrase.has(Rule::place) {
            if let Some(whose) = phrase.child(Rule::possessor) {
                let owner = self.possessor(whose)?;
                self.check_owner(whose, &owner)?;
            }
            return Ok(vec![Some(Destination::Deck(if phrase.says("bottom") {
                DeckPosition::Bottom
            } else {
                DeckPosition::Top
            }))]);
        }
        let out_of_play = described.is_some_and(|described| {
            described.conjuncts().iter().any(|test| {
                matches!(
                    test,
                    Selector::Has(
                        Trait::Kind(Kind::Card) | Trait::Top { .. } | Trait::Bottom { .. } | Trait::TopUntil { .. }
                    )
                )
            })
        });
        let built = phrase
            .child(Rule::built_up)
            .map(|built| self.quantity(built.child(Rule::quantity), None, built))
            .transpose()?;
        let built = match built {
            Some(most) if phrase.mentions("up to") => Some(Amount::Slot(self.named_number(Some(most)))),
            built => built,
        };
        let mut destinations = Vec::new();
        for (place, whose) in self.places(phrase)? {
            if built.is_some() && place != Place::BuildZone {
                return phrase.refuse("only a card in the build zone has build counters");
            }
            self.check_owner(phrase, &whose)?;
            destinations.push(match place {
                Place::Arena(ArenaRef::Of(_)) if phrase.mentions("its arena") || phrase.mentions("their arena") => {
                    Some(Destination::OwnArena)
                }
                Place::Arena(arena) => Some(Destination::Arena(arena)),
                Place::AnyArena | Place::Play => Some(Destination::OwnArena),
                Place::Hand => Some(Destination::Hand),
                Place::DiscardPile => None,
                Place::Deck if self.state.shuffles => Some(Destination::Deck(DeckPosition::Top)),
                Place::Deck => return phrase.refuse("say where in the deck, or write \"shuffle it into your deck\""),
                Place::BuildZone => {
                    let face_down = built.is_some() || phrase.says("down") || out_of_play && !phrase.says("up");
                    if whose != Player::Anyone {
                        *player = whose;
                    }
                    Some(if face_down {
                        Destination::PartiallyBuilt(built.clone().unwrap_or(Amount::Number(0)))
                    } else {
                        Destination::BuildZone
                    })
                }
            });
        }
        Ok(destinations)
    }

    /// A card only ever goes to its owner's zones, so the text must not say otherwise.
    fn check_owner(&self, phrase: Phrase, whose: &Player) -> Lowered<()> {
        let moved = self.state.mentions.latest(|m| m.role == Some("moved") || m.later_roles.contains(&"moved"));
        let names = |player: Player| moved.is_some_and(|m| walk::any(&m.described, |found: &Player| *found == player));
        let is_own = moved.is_some_and(|m| m.is_own_card());
        let is_wrong = match whose {
            Player::You => names(Player::Opponent) && !names(Player::You),
            Player::Opponent => {
                is_own
                    || !self.state.mentions.players.iter().rev().skip(1).any(|p| *p == Player::Opponent)
                        && !names(Player::Opponent)
                        && self.state.actor != Player::Opponent
            }
            _ => false,
        };
        if is_wrong {
            let refusal = Refusal::against_rules(
                "wrong-owner",
                phrase.range(),
                "a card can go only to its owner's hand, deck or discard pile",
            );
            return Err(refusal.help("write \"its owner's\""));
        }
        Ok(())
    }

    /// Only the top card of a stack counts, so to rearrange one is to pick that card.
    pub(super) fn rearrange(&mut self, verb: Phrase) -> Lowered<Action> {
        let player = self.state.actor.clone();
        let unit = as_reference(&self.owned(verb.nth(0)?)?, verb)?;
        let among = Selector::and([Trait::Kind(Kind::Card), Trait::StackedUnder(unit.clone())].map(Selector::Has));
        let (slot, choice) = (self.slot(), Choice::Objects { among, count: Count::UpTo(ONE), at_random: false });
        self.state.hoisted.push(Effect::Choose { player: player.clone(), choice, slot, such_that: None });
        let to = Destination::Stack(unit, StackPosition::Top);
        Ok(Action::Move { player, cards: Selector::slot(slot), to, tapped: None })
    }
}

fn narrow(noun: &mut Noun, test: &Option<Selector>) {
    noun.selector = Selector::and(test.clone().into_iter().chain([noun.selector.clone()]));
}
