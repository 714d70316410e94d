//! What an action acts on. A phrase that calls for a pick becomes a choice that is made first.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Amount, Arena, ArenaRef, Choice, Condition, Count, Effect, Fact, Kind, Place, Selector, Trait};
use cardc_ir::{Comparison, walk};

use super::mentions::{Grip, Mention};
use super::noun::{Noun, Position, Quantifier, Range};
use super::nouns::{is_alternatives, lies_out_of_play, share_place, union};
use super::{Lowered, Lowerer, Mood};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// The nouns of a list: one if a player picks among them, and else one for each.
    pub(super) fn nouns<'t>(&mut self, list: Phrase<'t>, range: Range, position: Position) -> Lowered<Vec<Noun<'t>>> {
        if list.rule() == Rule::noun_phrase {
            Ok(vec![self.noun(list, range, position)?])
        } else if is_alternatives(list) {
            Ok(vec![self.merged(list, range, position)?])
        } else {
            list.all(Rule::noun_phrase).map(|item| self.noun(item, range, position)).collect()
        }
    }

    /// The objects of an action, which later words can call by `role`.
    pub(super) fn target(&mut self, list: Phrase, role: &'static str) -> Lowered<Selector> {
        self.target_with(list, Range::Play, role, |_| ())
    }

    /// The same, after `complete` has added to each noun what the verb implies.
    pub(super) fn target_with(
        &mut self,
        list: Phrase,
        range: Range,
        role: &'static str,
        complete: impl Fn(&mut Noun),
    ) -> Lowered<Selector> {
        let noun = self.settled_list(list, range, Position::Object, complete)?;
        Ok(self.remembered(&noun, role))
    }

    /// The list as one noun that calls for no more picks.
    pub(super) fn settled_list<'t>(
        &mut self,
        list: Phrase<'t>,
        range: Range,
        position: Position,
        complete: impl Fn(&mut Noun),
    ) -> Lowered<Noun<'t>> {
        let items: Vec<Phrase> = list.all(Rule::noun_phrase).collect();
        let mut settled = Vec::new();
        if list.rule() == Rule::noun_phrase || is_alternatives(list) {
            for mut noun in self.nouns(list, range, position)? {
                complete(&mut noun);
                settled.push(self.settled(noun)?);
            }
        } else {
            let last = items.last().filter(|last| {
                items.len() > 1
                    && last
                        .descendants(Rule::source)
                        .into_iter()
                        .chain(last.descendants(Rule::located))
                        .any(lies_out_of_play)
            });
            let last = last.map(|last| self.noun(*last, range, position)).transpose()?;
            for item in &items {
                let mut pair: Vec<Noun> =
                    [self.noun(*item, range, position)?].into_iter().chain(last.clone()).collect();
                share_place(&mut pair);
                let mut noun = pair.remove(0);
                complete(&mut noun);
                let noun = self.settled(noun)?;
                if items.len() > 1 {
                    self.mention(&noun, noun.selector.clone(), None);
                }
                settled.push(noun);
            }
        }
        if settled.len() == 1 {
            return Ok(settled.remove(0));
        }
        let described =
            Some(Selector::or(settled.iter().map(|n| n.described.clone().unwrap_or_else(|| n.selector.clone()))));
        let selector = union(settled.into_iter().map(|noun| noun.selector).collect());
        Ok(Noun { plural: true, described, ..Noun::new(list, selector, Quantifier::Every) })
    }

    /// Has a player make the pick that the noun calls for.
    pub(super) fn settled<'t>(&mut self, noun: Noun<'t>) -> Lowered<Noun<'t>> {
        if noun.quantifier == Quantifier::No {
            return noun.phrase.refuse("an effect can't act on no objects");
        }
        let mut noun = self.in_one_arena(noun)?;
        let is_named = !noun.plural
            && noun.quantifier == Quantifier::Every
            && walk::any(&noun.selector, |has: &Trait| matches!(has, Trait::Named(_)));
        if is_named && self.state.mood == Mood::Cost {
            return self.one_of_each_name(noun);
        }
        let Some(count) = noun.count() else {
            return if noun.says_how_to_pick() { noun.phrase.refuse("say how many are chosen") } else { Ok(noun) };
        };
        if self.state.mood == Mood::Static {
            let phrase = noun.phrase;
            if phrase.first_word() == "1" {
                return phrase.refuse("an ability that is always in force can't choose; write \"each\"");
            }
            return Ok(Noun::new(phrase, noun.pattern()?, Quantifier::Every));
        }

        if let Some(searched) = self.state.searched.clone().filter(|_| is_nowhere(&noun.selector)) {
            noun.selector = Selector::and([noun.selector, searched]);
        }
        if is_nowhere(&noun.selector) {
            return noun.phrase.refuse("say where this card is, as in \"from your hand\"");
        }
        let mut among = noun.selector.clone();
        let names_controller = walk::any(&among, |s: &Selector| matches!(s, Selector::ControlledBy(_)));
        if self.state.mood == Mood::Cost && !names_controller && among.conjuncts().iter().any(is_kind) {
            let is_anyones = noun.phrase.first_word() == "any" && !noun.phrase.mentions("any number")
                || noun.phrase.mentions("any discard pile")
                || noun.phrase.mentions("a player 's");
            among = Selector::and([
                among,
                Selector::ControlledBy(if is_anyones { cardc_ir::Player::Anyone } else { self.state.actor.clone() }),
            ]);
        }
        let anywhere = Selector::Has(Trait::In(Place::AnyArena));
        let in_arena = |arena| {
            let here = Selector::Has(Trait::In(Place::Arena(ArenaRef::Named(arena))));
            Selector::and(
                among.conjuncts().iter().map(|test| if *test == anywhere { here.clone() } else { test.clone() }),
            )
        };
        let pools = if noun.per_arena { Arena::ALL.map(in_arena).to_vec() } else { vec![among.clone()] };
        let picked =
            Selector::or(pools.into_iter().map(|pool| self.pick(&noun, pool, count.clone())).collect::<Vec<_>>());
        let (described, plural) = (Some(among), noun.plural || noun.per_arena);
        Ok(Noun { described, plural, ..Noun::new(noun.phrase, picked, Quantifier::Known) })
    }

    /// For "in one arena", has the actor pick that arena first.
    fn in_one_arena<'t>(&mut self, mut noun: Noun<'t>) -> Lowered<Noun<'t>> {
        let anywhere = Selector::Has(Trait::In(Place::AnyArena));
        if !noun.phrase.mentions("in 1 arena") || !noun.selector.conjuncts().contains(&anywhere) {
            return Ok(noun);
        }
        if self.state.mood == Mood::Static {
            return noun.phrase.refuse("an ability that is always in force can't choose an arena");
        }
        let (slot, player) = (self.slot(), self.state.actor.clone());
        let choice = Choice::Game(cardc_ir::swtcg::Pick::Arena(Arena::ALL.to_vec()));
        self.state.hoisted.push(Effect::Choose { player, choice, slot, such_that: None });
        let there = Selector::Has(Trait::In(Place::Arena(ArenaRef::Slot(slot))));
        noun.selector =
            Selector::and(noun.selector.conjuncts().iter().filter(|test| **test != anywhere).cloned().chain([there]));
        Ok(noun)
    }

    /// A name in a cost means one card of that name.
    fn one_of_each_name<'t>(&mut self, noun: Noun<'t>) -> Lowered<Noun<'t>> {
        let one = |selector| Noun { selector, quantifier: Quantifier::One, ..noun.clone() };
        let (lists, shared): (Vec<Selector>, Vec<Selector>) =
            noun.selector.conjuncts().iter().cloned().partition(|it| {
                matches!(it, Selector::Or(_)) && walk::any(it, |has: &Trait| matches!(has, Trait::Named(_)))
            });
        let [Selector::Or(names)] = &lists[..] else { return self.settled(one(noun.selector.clone())) };
        if !noun.phrase.mentions("and $name") {
            return self.settled(one(noun.selector.clone()));
        }
        let picks = names
            .iter()
            .map(|name| Ok(self.settled(one(Selector::and(shared.iter().chain([name]).cloned())))?.selector));
        let selector = Selector::or(picks.collect::<Lowered<Vec<_>>>()?);
        Ok(Noun {
            plural: true,
            described: Some(noun.selector.clone()),
            ..Noun::new(noun.phrase, selector, Quantifier::Every)
        })
    }

    /// Mentions the noun. Objects that are not yet known are remembered as the action finds them.
    pub(super) fn remembered(&mut self, noun: &Noun, role: &'static str) -> Selector {
        if matches!(noun.selector, Selector::Is(_)) {
            self.mention(noun, noun.selector.clone(), None);
            self.state.mentions.mark(&noun.selector, role);
            return noun.selector.clone();
        }
        let slot = self.slot();
        self.mention(noun, Selector::slot(slot), Some(role));
        // In "a unit with a Pilot on it", later words can speak of the Pilot.
        for test in noun.selector.conjuncts() {
            if let Selector::Has(Trait::Carrying(carried)) = test {
                let on_it =
                    Selector::and([(**carried).clone(), Selector::Has(Trait::On(Box::new(Selector::slot(slot))))]);
                let before_it = self.state.mentions.objects.len() - 1;
                let mention = |plural| Mention {
                    grip: Grip::Vague,
                    salient: false,
                    plural,
                    ..Mention::new(on_it.clone(), on_it.clone())
                };
                self.state.mentions.objects.splice(before_it..before_it, [mention(true), mention(false)]);
            }
        }
        for test in noun.selector.conjuncts() {
            let single = match test {
                // Known objects stay known, whether or not they pass the other tests.
                Selector::Is(_) if noun.quantifier == Quantifier::Known && !noun.plural => test.clone(),
                Selector::Has(Trait::TopUntil { matching, .. }) => {
                    Selector::and([Selector::slot(slot), (**matching).clone()])
                }
                _ => continue,
            };
            let described = Selector::and([single.clone(), noun.selector.clone()]);
            self.state.mentions.objects.push(Mention { later_roles: vec![role], ..Mention::new(single, described) });
        }
        Selector::Remember { selector: Box::new(noun.selector.clone()), slot }
    }

    /// Records that the text has named the noun, whose objects `selector` now finds.
    pub(super) fn mention(&mut self, noun: &Noun, selector: Selector, role: Option<&'static str>) -> &mut Mention {
        let described = Selector::and(noun.described.clone().into_iter().chain([noun.selector.clone()]));
        if noun.quantifier != Quantifier::Known {
            self.state.mentions.note_arenas(&noun.selector);
        }
        let objects = &mut self.state.mentions.objects;
        let index = objects.len();
        objects.push(Mention { plural: noun.plural, role, ..Mention::new(selector, described) });
        &mut objects[index]
    }

    pub(super) fn has_just_revealed(&self) -> bool {
        self.state.mentions.objects.last().is_some_and(|mention| mention.role == Some("revealed"))
    }

    /// Records that a condition has asked for such an object.
    pub(super) fn mention_vaguely(&mut self, selector: Selector, salient: bool) {
        self.state.mentions.note_arenas(&selector);
        self.state.mentions.objects.push(Mention {
            grip: Grip::Vague,
            salient,
            ..Mention::new(selector.clone(), selector)
        });
    }

    fn pick(&mut self, noun: &Noun, among: Selector, count: Count) -> Selector {
        let slot = self.slot();
        let player = noun.chooser.clone().unwrap_or_else(|| self.state.actor.clone());
        // In "a Pilot on a Walker", later words can speak of the Walker.
        for test in among.conjuncts() {
            if let Selector::Has(Trait::On(host)) = test
                && !matches!(**host, Selector::Is(_))
            {
                self.mention_vaguely(
                    Selector::and([(**host).clone(), Selector::Has(Trait::Carrying(Box::new(Selector::slot(slot))))]),
                    false,
                );
            }
        }
        self.mention(&Noun { selector: among.clone(), ..noun.clone() }, Selector::slot(slot), Some("chosen"));
        let choice = Choice::Objects { among, count, at_random: noun.at_random };
        let distinct = noun.distinct.map(|by| Condition::Fact(Fact::Distinct { objects: Selector::slot(slot), by }));
        let budget = noun.budget.clone().map(|(measure, right)| Condition::Compare {
            left: Amount::Measure { measure, of: Box::new(Selector::slot(slot)) },
            comparison: Comparison::AtMost,
            right,
        });
        let such_that = Condition::and(
            distinct
                .into_iter()
                .chain(noun.alike.map(|by| Condition::Fact(Fact::Alike { objects: Selector::slot(slot), by })))
                .chain(budget),
        )
        .map(Box::new);
        self.state.hoisted.push(Effect::Choose { player, choice, slot, such_that });
        Selector::slot(slot)
    }
}

fn is_kind(test: &Selector) -> bool {
    matches!(test, Selector::Has(Trait::Kind(_)))
}

/// Whether the selector takes cards from every zone, hidden ones too.
pub(super) fn is_nowhere(selector: &Selector) -> bool {
    fn locates(test: &Selector) -> bool {
        match test {
            Selector::And(parts) => parts.iter().any(locates),
            Selector::Or(parts) => parts.iter().all(locates),
            Selector::Has(Trait::Kind(kind)) => *kind != Kind::Card,
            Selector::Has(has) => matches!(
                has,
                Trait::In(_)
                    | Trait::PartiallyBuilt
                    | Trait::On(_)
                    | Trait::FaceDownUnder(_)
                    | Trait::StackedUnder(_)
                    | Trait::NotedBy(_)
                    | Trait::Top { .. }
                    | Trait::Bottom { .. }
                    | Trait::SetAside
                    | Trait::TopUntil { .. }
            ),
            Selector::Is(_) | Selector::Parameter => true,
            _ => false,
        }
    }
    !locates(selector)
}
