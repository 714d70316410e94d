//! Reads noun phrases.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Amount, Count, Player, Selector, Trait};

use super::amounts::ONE;
use super::noun::{Noun, Position, Quantifier, Range};
use super::references::is_reference;
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

/// Any of `parts`, with what they all share taken out in front.
pub(super) fn union(parts: Vec<Selector>) -> Selector {
    if matches!(&parts[..], [only] if !matches!(only, Selector::Remember { .. })) {
        return Selector::and(parts);
    }
    let shared = |test: &&Selector| parts.iter().all(|part| part.conjuncts().contains(test));
    let mut common: Vec<Selector> =
        parts.first().map_or(&[][..], Selector::conjuncts).iter().filter(shared).cloned().collect();
    let rest = |part: &Selector| part.conjuncts().iter().filter(|test| !common.contains(test)).cloned().collect();
    let rests: Vec<Vec<Selector>> = parts.iter().map(rest).collect();
    if rests.iter().all(|rest| !rest.is_empty()) {
        common.push(Selector::or(rests.into_iter().map(Selector::and)));
    }
    Selector::and(common)
}

/// In "a Droid card or a Battle card from your hand", the place is that of both.
pub(super) fn share_place(nouns: &mut [Noun]) {
    let Some((last, others)) = nouns.split_last_mut() else { return };
    let is_place = |test: &&Selector| matches!(test, Selector::Has(Trait::In(_)) | Selector::ControlledBy(_));
    for noun in others.iter_mut().filter(|noun| super::targets::is_nowhere(&noun.selector)) {
        noun.selector =
            Selector::and(last.selector.conjuncts().iter().filter(is_place).chain([&noun.selector]).cloned());
    }
}

/// Whether the items of a list are joined by "or".
pub(super) fn is_alternatives(phrase: Phrase) -> bool {
    phrase.all(Rule::list).any(|list| list.says("or"))
}

/// Whether the phrase itself, and not one inside it, names a place that is out of play.
pub(super) fn lies_out_of_play(qualifier: Phrase) -> bool {
    let state = qualifier.child(Rule::state).unwrap_or(qualifier);
    let places = state.child(Rule::places).into_iter().flat_map(|places| places.all(Rule::place));
    qualifier.rule() == Rule::under
        || state.has(Rule::under)
        || places.into_iter().any(|place| ["hand", "deck", "pile"].iter().any(|word| place.says(word)))
}

impl Lowerer<'_> {
    pub(super) fn noun<'t>(&mut self, phrase: Phrase<'t>, range: Range, position: Position) -> Lowered<Noun<'t>> {
        let determiner = phrase.child(Rule::determiner);
        let possessor = phrase.child(Rule::nominal).and_then(|nominal| nominal.child(Rule::possessor));
        self.state.whose = possessor
            .filter(|whose| whose.first_word() == "your")
            .map(|whose| if whose.says("opponent") { Player::Opponent } else { Player::You });
        let group = phrase.descendants(Rule::group).first().copied();
        let subtypes = group.into_iter().flat_map(Phrase::tokens).filter(|word| word.word == "$sub");
        self.state.names_equipment = group.is_some_and(|group| group.mentions("equipment"));
        self.state.names_card = phrase.mentions("partially built");
        self.state.subtypes = subtypes.map(|word| word.value.to_string()).collect();
        if let Some(mention) = self.possessed(phrase)? {
            return Ok(Noun::of(phrase, &mention));
        }
        let other = match determiner.filter(|determiner| determiner.says("another")) {
            Some(determiner) => Some(self.other(determiner)?),
            None => None,
        };
        let mut noun = match phrase.children().find(is_reference) {
            Some(reference) => self.narrowed_reference(phrase, reference, range, position)?,
            None if phrase.children().count() == 1 && other.is_some() => return self.another_such(phrase),
            None if phrase.has(Rule::subject) => self.merged(phrase.need(Rule::subject)?, range, position)?,
            None => {
                let nominal = phrase.need(Rule::nominal)?;
                let groups = bare_groups(nominal).filter(|_| determiner.is_some_and(|d| d.says("the")));
                match groups {
                    Some(groups) => {
                        return match self.latest_such(phrase, &groups, position) {
                            // An arena has one Location.
                            Err(_) if nominal.tokens().len() == 1 && nominal.first_word() == "location" => {
                                let there = Trait::In(cardc_ir::swtcg::Place::Arena(self.that_arena(phrase)?));
                                Ok(Noun::new(
                                    phrase,
                                    Selector::and([self.groups(&groups, range)?, Selector::Has(there)]),
                                    Quantifier::Every,
                                ))
                            }
                            found => Ok(Noun::of(phrase, &found?)),
                        };
                    }
                    None => self.nominal(nominal, range)?,
                }
            }
        };
        noun.phrase = phrase;
        if let Some(equal_to) = phrase.child(Rule::equal_to) {
            noun.quantifier = Quantifier::Number(self.value(equal_to.nth(0)?)?);
        }
        let place = self.state.implied_place.clone().filter(|_| noun.quantifier != Quantifier::Known);
        noun.selector = Selector::and(other.into_iter().chain(place).chain([noun.selector]));
        if let Some(determiner) = determiner {
            // "Any cards" is all that there are.
            let is_all = determiner.tokens().len() == 1
                && determiner.says("any")
                && !phrase.says("of")
                && phrase
                    .descendants(Rule::group)
                    .first()
                    .is_some_and(|it| it.tokens().last().is_some_and(|word| word.inflected));
            let quantifier = if is_all { Quantifier::Every } else { self.quantifier(determiner)? };
            if !(quantifier == Quantifier::Every && noun.quantifier == Quantifier::Known) {
                noun.plural = !matches!(quantifier, Quantifier::One | Quantifier::Count(Count::UpTo(ONE)));
                noun.quantifier = quantifier;
            }
            if determiner.says("the") && noun.chooser.is_some() {
                (noun.quantifier, noun.plural) = (Quantifier::One, false);
            }
        }
        if determiner.is_none_or(|determiner| determiner.says("the")) {
            self.superlative(&mut noun);
        }
        if determiner.is_none()
            && phrase.tokens().len() == 1
            && phrase.tokens().iter().all(|word| word.word == "unit" && !word.inflected)
        {
            return unbound(phrase, "say which unit, as in \"this unit\" or \"a unit\"");
        }
        Ok(noun)
    }

    /// "The unit with the lowest speed" is one unit, of the arena that the text was speaking of.
    fn superlative(&self, noun: &mut Noun) {
        let tests = noun.selector.conjuncts();
        let is_singular = noun
            .phrase
            .descendants(Rule::group)
            .first()
            .is_some_and(|group| group.tokens().iter().all(|word| !word.inflected));
        if !is_singular || !tests.iter().any(|test| matches!(test, Selector::Has(Trait::Most { .. }))) {
            return;
        }
        (noun.quantifier, noun.plural) = (Quantifier::One, false);
        let is_placed = noun.phrase.contains(Rule::places) || noun.phrase.mentions("among");
        if let Some(arena) = self.state.mentions.arenas.last().filter(|_| !is_placed) {
            let there = Selector::Has(Trait::In(cardc_ir::swtcg::Place::Arena(arena.clone())));
            cardc_ir::walk::each_mut(&mut noun.selector, |has: &mut Trait| {
                if let Trait::Most { among, .. } = has {
                    **among = Selector::and([(**among).clone(), there.clone()])
                }
            });
            noun.selector = Selector::and([noun.selector.clone(), there]);
        }
    }

    /// A list of noun phrases as one.
    pub(super) fn merged<'t>(&mut self, list: Phrase<'t>, range: Range, position: Position) -> Lowered<Noun<'t>> {
        let mut nouns =
            list.all(Rule::noun_phrase).map(|item| self.noun(item, range, position)).collect::<Lowered<Vec<_>>>()?;
        if nouns.len() == 1 {
            return Ok(nouns.remove(0));
        }
        share_place(&mut nouns);
        let picks =
            is_alternatives(list) && nouns.iter().all(|noun| !noun.plural || noun.quantifier == Quantifier::One);
        let quantifier = if picks { Quantifier::One } else { Quantifier::Every };
        let selector = union(nouns.into_iter().map(Noun::pattern).collect::<Lowered<_>>()?);
        Ok(Noun { plural: !picks, ..Noun::new(list, selector, quantifier) })
    }

    /// A reference or a noun phrase as a pattern.
    pub(super) fn comparand(&mut self, phrase: Phrase) -> Lowered<Selector> {
        if is_reference(&phrase) {
            Ok(self.referent(phrase, Range::Play, Position::Object)?.selector)
        } else {
            self.test(phrase, Range::Play)
        }
    }

    /// In "with a Pilot on it", "it" is the very object that is being described, and tests nothing.
    pub(super) fn pass_over_on_it(&mut self, phrase: Phrase) {
        let is_on_it =
            |on: &Phrase| on.range().end == phrase.range().end && on.nth(0).is_ok_and(|unit| unit.has(Rule::pronoun));
        self.state.carrier = phrase.descendants(Rule::carried_on).into_iter().find(is_on_it).map(Phrase::range);
    }

    /// A noun phrase as a pattern.
    pub(super) fn test(&mut self, phrase: Phrase, range: Range) -> Lowered<Selector> {
        self.noun(phrase, range, Position::Object)?.pattern()
    }

    /// A list of noun phrases as a pattern.
    pub(super) fn tests(&mut self, list: Phrase, range: Range) -> Lowered<Selector> {
        self.merged(list, range, Position::Object)?.pattern()
    }

    pub(super) fn optional_tests(&mut self, list: Option<Phrase>, range: Range) -> Lowered<Option<Selector>> {
        list.map(|list| self.tests(list, range)).transpose()
    }

    pub(super) fn nominal<'t>(&mut self, nominal: Phrase<'t>, range: Range) -> Lowered<Noun<'t>> {
        let mut noun = Noun::new(nominal, Selector::THIS, Quantifier::Every);
        let controller = nominal.child(Rule::possessor).map(|possessor| self.possessor(possessor)).transpose()?;
        let branches = nominal.all(Rule::branch).map(|branch| self.branch(branch, range, &mut noun));
        let selector = union(branches.collect::<Lowered<_>>()?);
        noun.selector = Selector::and(controller.and_then(controlled_by).into_iter().chain([selector]));
        noun.selector = with_rivals(&noun.selector);
        if let Some(owned) = nominal.child(Rule::owned) {
            noun.selector = Selector::and([noun.selector, Selector::Has(Trait::On(Box::new(self.owned(owned)?)))]);
        }
        let is_name = |group: &Phrase| {
            group.tokens().last().is_some_and(|last| {
                last.word == "$name" || last.word == "resource" && !last.inflected && nominal.has(Rule::possessor)
            })
        };
        noun.plural =
            !nominal.all(Rule::branch).flat_map(|branch| branch.all(Rule::group)).all(|group| is_name(&group));
        Ok(noun)
    }

    /// Groups of words with their qualifiers. What the qualifiers say of the picking goes into `noun`.
    pub(super) fn branch(&mut self, branch: Phrase, range: Range, noun: &mut Noun) -> Lowered<Selector> {
        let groups: Vec<Phrase> = branch.all(Rule::group).collect();
        let qualifiers: Vec<Phrase> =
            branch.children().filter(|c| ![Rule::group, Rule::list].contains(&c.rule())).collect();
        let range = match range {
            _ if branch.has(Rule::among)
                || branch.has(Rule::this_way)
                || branch.mentions("there") && self.has_just_revealed() =>
            {
                Range::Test
            }
            Range::Play if qualifiers.iter().copied().any(lies_out_of_play) => Range::Cards,
            range => range,
        };
        // In "a Walker or unit with Shields", only a place is said of both.
        let is_place = |it: &Phrase| [Rule::located, Rule::source].contains(&it.rule());
        if let [others @ .., last] = &groups[..]
            && !others.is_empty()
            && last.tokens().len() == 1
            && last.has(Rule::noun)
            && !qualifiers.iter().all(is_place)
        {
            let places: Vec<Phrase> = qualifiers.iter().copied().filter(is_place).collect();
            return Ok(union(vec![
                self.qualified(branch, others, places, range, noun)?,
                self.qualified(branch, &[*last], qualifiers, range, noun)?,
            ]));
        }
        self.qualified(branch, &groups, qualifiers, range, noun)
    }

    fn qualified(
        &mut self,
        branch: Phrase,
        groups: &[Phrase],
        qualifiers: Vec<Phrase>,
        range: Range,
        noun: &mut Noun,
    ) -> Lowered<Selector> {
        let mut tests = self.groups(groups, range)?.conjuncts().to_vec();
        // Under a unit, "face down" does not mean partially built.
        if branch.mentions("understacked") && !branch.has(Rule::under) {
            return branch.refuse("say in which stack the card is");
        }
        tests.retain(|test| !branch.has(Rule::under) || *test != Selector::Has(Trait::PartiallyBuilt));
        for qualifier in qualifiers {
            let test = self.qualifier(qualifier, &Selector::and(tests.clone()), noun)?;
            tests.extend(test);
        }
        Ok(Selector::and(tests))
    }

    fn narrowed_reference<'t>(
        &mut self,
        phrase: Phrase<'t>,
        reference: Phrase<'t>,
        range: Range,
        position: Position,
    ) -> Lowered<Noun<'t>> {
        let narrowings: Vec<Phrase> = phrase.children().skip_while(|child| !is_reference(child)).skip(1).collect();
        let range =
            if range == Range::Play && narrowings.iter().copied().any(lies_out_of_play) { Range::Cards } else { range };
        let mut noun = self.referent(reference, range, position)?;
        for narrowing in narrowings {
            let so_far = noun.selector.clone();
            let test = self.qualifier(narrowing, &so_far, &mut noun)?;
            noun.selector = Selector::and(test.into_iter().chain([so_far]));
        }
        Ok(noun)
    }

    pub(super) fn quantifier(&mut self, determiner: Phrase) -> Lowered<Quantifier> {
        let counts = self.counts(determiner)?;
        let says = |word| determiner.says(word);
        Ok(match counts.as_slice() {
            [] if says("no") || says("none") => Quantifier::No,
            [] if says("number") => Quantifier::Count(Count::AtLeast(Amount::Number(0))),
            [] if says("a") || says("any") || says("another") => Quantifier::One,
            [] => Quantifier::Every,
            [n] if says("up") || says("less") => Quantifier::Count(Count::UpTo(n.clone())),
            [n] if says("than") => Quantifier::MoreThan(n.clone()),
            [n] if says("least") || says("more") && says("or") => Quantifier::Count(Count::AtLeast(n.clone())),
            [n] if says("exactly") || says("only") => Quantifier::Count(Count::Exactly(n.clone())),
            [ONE] => Quantifier::One,
            [n] => Quantifier::Number(n.clone()),
            [first, .., last] if says("to") || says("between") || is_a_run(&counts) => {
                Quantifier::Count(Count::Between(first.clone(), last.clone()))
            }
            _ => return determiner.refuse("these numbers must follow one another"),
        })
    }
}

/// In "your unit with the lowest speed in the Ground arena", the lowest is among all that the other words select.
fn with_rivals(selector: &Selector) -> Selector {
    let is_extreme = |test: &&Selector| matches!(test, Selector::Has(Trait::Most { .. }));
    let rivals = Selector::and(selector.conjuncts().iter().filter(|test| !is_extreme(test)).cloned());
    Selector::and(selector.conjuncts().iter().cloned().map(|mut test| {
        if let Selector::Has(Trait::Most { among, .. }) = &mut test
            && among.conjuncts().is_empty()
        {
            **among = rivals.clone();
        }
        test
    }))
}

/// Every object is controlled by some player, so that needs no test.
pub(super) fn controlled_by(player: Player) -> Option<Selector> {
    (player != Player::Anyone).then_some(Selector::ControlledBy(player))
}

/// The groups of a nominal that has nothing else.
pub(super) fn bare_groups(nominal: Phrase) -> Option<Vec<Phrase>> {
    let [branch] = nominal.children().filter(|child| child.rule() != Rule::possessor).collect::<Vec<_>>()[..] else {
        return None;
    };
    branch.children().all(|c| [Rule::group, Rule::list].contains(&c.rule())).then(|| branch.all(Rule::group).collect())
}

fn is_a_run(counts: &[Amount]) -> bool {
    counts.windows(2).all(|pair| matches!(pair, [Amount::Number(a), Amount::Number(b)] if a + 1 == *b))
}
