//! Which sentences make up each ability, and what sort of ability that is.

use std::borrow::Cow;

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Ability, AbilityKind, Argument, Effect, Keyword, Mode, Works, natural_works};

use super::census::Census;
use super::clauses::verb_and_tails;
use super::lasting::is_continuous;
use super::options::starts_option;
use super::statements::{Scope, after_lead, doomed};
use super::{Lowered, Lowerer, Mood, Subject, checks, slots};
use crate::parse::Phrase;
use crate::refusal::{Refusal, Slip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Frame,
    /// Keywords that stand alone.
    Keywords,
    /// A keyword with a colon, and its effect or cost.
    Headed,
    Static,
    Triggered,
    Played(Mode),
    /// What follows "Enhance:".
    Enhancement,
}

pub(super) struct Group<'t> {
    pub sort: Sort,
    pub parts: Vec<Phrase<'t>>,
    /// The first part of the "choose one" of which this is one option.
    pub way_of: Option<Phrase<'t>>,
    /// It has that part's cost.
    pub shares_cost: bool,
}

pub(super) fn heading<'t>(part: Phrase<'t>, word: &str) -> Option<Phrase<'t>> {
    part.all(Rule::heading).find(|heading| heading.says(word))
}

/// The phrases that lead a statement, and the clauses after them.
fn leads(statement: Phrase) -> (Vec<Phrase>, Phrase) {
    let (mut leads, mut rest) = (Vec::new(), statement);
    while let Some((lead, inner)) = after_lead(rest) {
        leads.extend(lead);
        rest = inner;
    }
    (leads, rest)
}

/// The words that say when the sentence happens, if it has any of its own.
fn trigger_of<'t>(statement: Phrase<'t>) -> Option<Phrase<'t>> {
    let (leads, clauses) = leads(statement);
    let is_alone = clauses.children().count() == 1;
    let own = |clause: Phrase<'t>| {
        let doubling = clause.child(Rule::increase).filter(|verb| verb.says("all"));
        clause.child(Rule::trigger).filter(|_| is_alone).or(clause.child(Rule::draw_step)).or(doubling)
    };
    let trailing = clauses.child(Rule::clause).and_then(own);
    leads.into_iter().find(|lead| lead.rule() == Rule::trigger || doomed(*lead).is_some()).or(trailing)
}

/// Whether the sentence can only go on from the one before.
fn goes_on(statement: Phrase) -> bool {
    statement.says("then") || statement.says("also") || statement.has(Rule::if_done) || statement.has(Rule::otherwise)
}

fn keywords_in(statement: Phrase) -> Option<Vec<Phrase>> {
    let keyword = |clause: Phrase<'_>| clause.has(Rule::keyword);
    let clauses: Vec<Phrase> = statement.all(Rule::clause).collect();
    let only_keywords =
        !clauses.is_empty() && !statement.has(Rule::statement) && clauses.iter().all(|clause| keyword(*clause));
    only_keywords.then_some(clauses)
}

impl Lowerer<'_> {
    /// Each line is a list of parts.
    pub(super) fn abilities(&mut self, lines: &[Vec<Phrase>]) -> Lowered<Vec<Ability>> {
        let groups = self.grouped(lines)?.into_iter().map(|group| self.ways(group)).collect::<Lowered<Vec<_>>>()?;
        let groups: Vec<Group> = groups.into_iter().flatten().collect();
        let looks_back = |group: &Group| {
            let speaks_of_choice = |part: &Phrase| {
                part.descendants(Rule::role).iter().any(|role| role.says("chosen") || role.says("aside"))
            };
            let chooses = |part: &Phrase| part.contains(Rule::choose) || part.contains(Rule::search);
            group.sort != Sort::Enhancement
                && group.parts.iter().any(speaks_of_choice)
                && !group.parts.iter().any(chooses)
        };
        let chooses = |group: &Group| {
            group.parts.iter().any(|part| part.descendants(Rule::choose).iter().any(|choice| choice.has(Rule::objects)))
        };
        self.keeps_choice |=
            !self.granted && groups.iter().any(looks_back) && groups.iter().filter(|group| chooses(group)).count() == 1;
        let mut abilities = Vec::with_capacity(groups.len());
        for group in &groups {
            let Some(first) = group.parts.first().copied() else { continue };
            let base = groups
                .iter()
                .find(|base| base.sort == Sort::Played(Mode::Card))
                .filter(|_| group.sort == Sort::Enhancement);
            let parts: Vec<Phrase> = base.into_iter().chain([group]).flat_map(|group| group.parts.clone()).collect();
            self.state = self.inherited.clone();
            self.state.lists_options = parts.iter().any(starts_option);
            let redirects = |clause: &Phrase| {
                clause.has(Rule::instead) && (clause.has(Rule::make_attack) || clause.has(Rule::attacks_instead))
            };
            self.state.redirects = parts.iter().any(|part| part.descendants(Rule::clause).iter().any(redirects));
            self.state.is_one_way = group.way_of.is_some();
            let shared = group.way_of.filter(|_| group.shares_cost).and_then(|first| first.child(Rule::cost));
            self.declare_variables(&[&parts[..], shared.as_slice()].concat())?;
            let asks_for_type =
                |part: &Phrase| part.mentions("type") && (part.mentions("that type") || part.mentions("chosen type"));
            self.state.asks_for_type = parts.iter().any(asks_for_type);
            self.state.shuffles = parts.iter().any(|part| part.contains(Rule::shuffle));
            let kinds = match group.sort {
                Sort::Frame if group.parts.len() > 1 => {
                    return group.parts[1].refuse("the ability before this is never played");
                }
                Sort::Frame if first.has(Rule::headed) => {
                    vec![AbilityKind::Keyword(self.keyword_with_text(first.need(Rule::headed)?)?)]
                }
                Sort::Frame if first.has(Rule::cost) => vec![AbilityKind::Keyword(self.paid_keyword(first)?)],
                Sort::Frame => vec![AbilityKind::Frame(match first.child(Rule::pilot) {
                    Some(pilot) => self.pilot(pilot)?,
                    None => self.switch(first.need(Rule::switch)?)?,
                })],
                Sort::Keywords => self.keywords(first.need(Rule::statement)?)?,
                Sort::Headed => vec![AbilityKind::Keyword(self.headed(&parts)?)],
                Sort::Static => vec![self.in_mood(Mood::Static, |this| this.statics(&parts))?],
                Sort::Triggered => vec![AbilityKind::Triggered(self.triggered(&parts)?)],
                Sort::Played(mode) => vec![AbilityKind::Played(self.played(shared, &parts, &[], mode)?)],
                Sort::Enhancement => match base {
                    Some(base) => {
                        vec![AbilityKind::Played(self.played(None, &base.parts, &group.parts, Mode::Enhanced)?)]
                    }
                    None => {
                        return Err(Refusal::against_rules(
                            "wrong-card-type",
                            first.range(),
                            "Enhance follows the effect of a Battle card or Mission",
                        ));
                    }
                },
            };
            if self.state.counted.is_some() || self.state.picked_dice.is_some() {
                return Err(Refusal::mistake(
                    "no-effect",
                    first.range(),
                    "nothing is done with what this ability chooses or counts",
                ));
            }
            for mut kind in kinds {
                slots::follow_draws(&mut kind, &self.state.draws);
                slots::substitute(&mut kind, &self.state.variables);
                let census = Census::of(&kind);
                if census.has_subordinates {
                    super::later::settle_types(&mut kind, first)?;
                }
                let stated =
                    heading(group.way_of.unwrap_or(first), "reserves").map(|_| Works::InReserve).or(self.state.works);
                let mut ability = Ability::from(kind);
                if !self.granted {
                    checks::check(&ability, &census, &parts)?;
                    slots::tidy(&mut ability, &census);
                }
                let mut plain = Cow::Borrowed(&ability.kind);
                if !census.slots.remembered.is_empty() {
                    slots::without_memory(plain.to_mut());
                }
                ability.works = stated.unwrap_or_else(|| natural_works(&plain, self.context.keywords));
                abilities.push(ability);
            }
        }
        Ok(abilities)
    }

    fn grouped<'t>(&mut self, lines: &[Vec<Phrase<'t>>]) -> Lowered<Vec<Group<'t>>> {
        let mut groups: Vec<Group> = Vec::new();
        for line in lines {
            for (index, part) in line.iter().copied().enumerate() {
                let is_played = line[index..]
                    .iter()
                    .take_while(|next| next.range() == part.range() || !next.has(Rule::cost))
                    .any(|next| next.has(Rule::restriction) && next.first_word() == "play");
                let sort = self.sort_of(part, groups.last(), index == 0, is_played)?;
                let is_card = sort == Some(Sort::Played(Mode::Card));
                let joined = match sort {
                    None if part.has(Rule::restriction) && index > 0 => {
                        let last = groups
                            .iter()
                            .rposition(|group| group.sort != Sort::Static)
                            .filter(|last| groups.len() - last <= index);
                        let last = last.unwrap_or(groups.len().saturating_sub(1));
                        groups.get_mut(last)
                    }
                    None => groups.last_mut(),
                    Some(sort) => groups.iter_mut().find(|group| is_card && group.sort == sort),
                };
                match (joined, sort) {
                    (Some(group), _)
                        if part.has(Rule::cost)
                            && !starts_option(&part)
                            && group.parts.iter().any(|earlier| {
                                earlier.has(Rule::cost)
                                    || earlier.has(Rule::statement) && !earlier.contains(Rule::to_complete)
                            }) =>
                    {
                        return Err(Refusal::against_rules(
                            "second-cost",
                            part.range(),
                            "a Battle card or Mission has one cost, before its effect",
                        ));
                    }
                    (Some(group), _) => group.parts.push(part),
                    (None, Some(sort)) => {
                        groups.push(Group { sort, parts: vec![part], way_of: None, shares_cost: false })
                    }
                    (None, None) => {
                        return Err(Refusal::mistake(
                            "no-effect",
                            part.range(),
                            "no ability comes before this for it to go with",
                        ));
                    }
                }
            }
        }
        Ok(groups)
    }

    /// The sort of ability that the part begins, or `None` if it goes on with the `open` one.
    /// `is_played` says that "Play only" follows.
    fn sort_of(
        &mut self,
        part: Phrase,
        open: Option<&Group>,
        starts_line: bool,
        is_played: bool,
    ) -> Lowered<Option<Sort>> {
        let follows_cost = open.is_some_and(|open| open.parts.iter().any(|part| heading(*part, "$kwc").is_some()));
        let open = open.map(|open| open.sort);
        let has_effect = matches!(open, Some(Sort::Played(_) | Sort::Triggered | Sort::Headed | Sort::Enhancement));
        if starts_option(&part) {
            return Ok(None);
        } else if part.has(Rule::pilot)
            || part.has(Rule::switch)
            || part.has(Rule::headed)
            || self.is_paid_keyword(part)
        {
            return Ok(Some(Sort::Frame));
        } else if heading(part, "$kwe").or(heading(part, "$kwc")).is_some() {
            return Ok(Some(Sort::Headed));
        } else if heading(part, "enhance").is_some() {
            return Ok(Some(Sort::Enhancement));
        } else if heading(part, "enhanced").is_some() && self.is_spent() {
            return Ok(Some(Sort::Played(Mode::Enhanced)));
        }
        let Some(statement) = part.child(Rule::statement) else {
            if let Some(cost) = part.child(Rule::cost) {
                return Err(Refusal::mistake("no-effect", cost.range(), "this cost pays for no effect"));
            }
            return Ok((self.is_spent() && (!has_effect || starts_line)).then_some(Sort::Played(Mode::Card)));
        };
        if let Some(cost) = part.child(Rule::cost) {
            let stays = !self.is_spent()
                || cost.contains(Rule::while_in)
                || cost
                    .descendants(Rule::noun_phrase)
                    .iter()
                    .any(|noun| noun.has(Rule::this) && (noun.has(Rule::source) || noun.has(Rule::that_is)));
            return Ok(Some(Sort::Played(if stays { Mode::Activated } else { Mode::Card })));
        }
        let (leads, clauses) = leads(statement);
        let lasts = statement.contains(Rule::duration) || statement.mentions("this turn");
        let continues = has_effect
            && !starts_line
            && !part.has(Rule::heading)
            && !leads.iter().any(|lead| lead.rule() == Rule::while_in);
        if goes_on(statement) && open.is_some_and(|open| open != Sort::Frame && open != Sort::Keywords) {
            return Ok(None);
        }
        if keywords_in(statement).is_some() && !(continues && self.is_action(statement)) {
            return Ok(Some(Sort::Keywords));
        }
        let is_own =
            |phrase: Phrase| phrase.descendants(Rule::noun_phrase).first().is_some_and(|noun| noun.has(Rule::this));
        if self.is_spent() {
            let own_cost = clauses.child(Rule::clause).is_some_and(|clause| clause.has(Rule::costs) && is_own(clause));
            return Ok(match trigger_of(statement) {
                Some(trigger)
                    if is_own(trigger) && !trigger.contains(Rule::damages) || statement.has(Rule::while_in) =>
                {
                    Some(Sort::Triggered)
                }
                _ if own_cost || statement.has(Rule::while_in) => Some(Sort::Static),
                _ if continues => None,
                _ => Some(Sort::Played(Mode::Card)),
            });
        }
        let is_definition = self.context.subject != Subject::Card && !self.granted;
        if statement.has(Rule::in_step) || is_played && !continues && (is_definition || trigger_of(statement).is_none())
        {
            return Ok(Some(Sort::Played(Mode::Activated)));
        }
        if let Some(trigger) = trigger_of(statement) {
            let refers_back =
                trigger.contains(Rule::anaphor) || trigger.contains(Rule::fighter) || trigger.contains(Rule::pronoun);
            let is_moment = trigger.contains(Rule::period)
                || trigger.contains(Rule::attack_ends)
                    && !(open == Some(Sort::Triggered)
                        && trigger.contains(Rule::this)
                        && !statement.contains(Rule::anaphor))
                || trigger.contains(Rule::build_roll);
            let recurs =
                open == Some(Sort::Triggered) && trigger.mentions("start") && !statement.contains(Rule::anaphor);
            let is_timed = leads.iter().any(|lead| lead.rule() == Rule::duration)
                || trigger.says("turn")
                || trigger.mentions("next");
            let waits = is_timed || refers_back || is_moment && !recurs || doomed(trigger).is_some();
            return Ok(if continues && waits { None } else { Some(Sort::Triggered) });
        }
        if clauses.contains(Rule::tie_choice) && open.is_some() {
            return Ok(None);
        }
        let is_static = clauses.all(Rule::clause).all(|clause| is_continuous(clause, &Scope::default()));
        let keeps_count = clauses.all(Rule::clause).any(|clause| {
            clause.has(Rule::for_each)
                && (is_own(clause)
                    || clause.descendants(Rule::counters_on).into_iter().any(is_own)
                    || clause.first_word() == "it" && clause.value() != "It")
        });
        let is_of_bearer = clauses
            .child(Rule::clause)
            .and_then(|it| it.child(Rule::subject))
            .is_some_and(|it| it.contains(Rule::bearer));
        let is_standing =
            is_of_bearer || follows_cost || keeps_count || leads.iter().any(|lead| lead.rule() == Rule::as_long_as);
        let stands_apart =
            is_static && is_standing && !lasts && (keeps_count || !is_played) && !statement.contains(Rule::anaphor);
        if continues && stands_apart {
            let message = "this sentence is read as an ability of its own, and should start a line".into();
            self.slips.push(Slip { code: "missing-line-break", range: part.range(), message, read_as: None });
        }
        Ok(match open {
            _ if continues && !stands_apart => None,
            Some(Sort::Static) if statement.contains(Rule::instead) => None,
            Some(Sort::Static) if !starts_line && !part.has(Rule::heading) && !statement.has(Rule::while_in) => None,
            _ if !is_static && is_definition => Some(Sort::Played(Mode::Activated)),
            _ => Some(Sort::Static),
        })
    }

    /// Whether the statement is a keyword that stands after a cost.
    fn is_action(&self, statement: Phrase) -> bool {
        let is_named = |keyword: &&cardc_ir::swtcg::KeywordDefinition| keyword.name == statement.value();
        self.context
            .keywords
            .iter()
            .find(is_named)
            .is_some_and(|keyword| matches!(keyword.definition, cardc_ir::swtcg::Definition::Action(_)))
    }

    fn keywords(&mut self, statement: Phrase) -> Lowered<Vec<AbilityKind>> {
        let mut kinds = Vec::new();
        if let Some(or) = statement.all(Rule::joiner).find(|joiner| joiner.says("or") || joiner.says("then")) {
            return or.refuse("keywords are joined by commas or \"and\"");
        }
        for clause in keywords_in(statement).unwrap_or_default() {
            let (keyword, tails) = verb_and_tails(clause)?;
            if clause.nth(0)?.rule() != Rule::keyword {
                return clause.refuse("a keyword has no subject");
            }
            kinds.push(self.in_mood(Mood::Static, |this| this.keyword_ability(keyword))?.kind);
            for tail in tails {
                if tail.rule() != Rule::where_is {
                    return tail.refuse("write \"This unit gets\" before a keyword that depends on something");
                }
                self.define_variable(tail)?;
            }
        }
        Ok(kinds)
    }

    fn headed(&mut self, parts: &[Phrase]) -> Lowered<Keyword> {
        let (mut name, mut is_cost, mut steps) = (String::new(), false, Vec::new());
        for part in parts {
            if let Some(found) = heading(*part, "$kwe").or(heading(*part, "$kwc")) {
                (name, is_cost) = (found.value().into(), found.says("$kwc"));
            }
            match part.child(Rule::statement).filter(|_| !part.has(Rule::cost)) {
                Some(statement) if is_cost => self.cost(statement, &mut steps)?,
                Some(_) => {
                    self.state.is_bonus = true;
                    self.sentence_of(*part, &mut steps)?;
                }
                None => return part.refuse(&format!("{name} takes a plain effect, with no arrow or restriction")),
            }
        }
        Ok(Keyword { name, argument: Argument::Effect(Box::new(Effect::sequence(steps))) })
    }

    fn statics(&mut self, parts: &[Phrase]) -> Lowered<AbilityKind> {
        let mut effects = Vec::new();
        for part in parts {
            let Some(statement) = part.child(Rule::statement) else {
                return Err(Refusal::mistake(
                    "no-timing",
                    part.range(),
                    "the ability before this is always in force, and is never played",
                ));
            };
            self.static_sentence(statement, &Scope::default(), &mut effects)?;
        }
        Ok(AbilityKind::Static(effects))
    }
}
