//! Which sentences make up each ability, and what sort of ability that is.

use cardc_grammar::Rule;
use cardc_ir::swtcg::Mode;

use super::lasting::is_continuous;
use super::options::starts_option;
use super::statements::{Scope, after_lead, doomed};
use super::{Lowered, Lowerer, Subject};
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

pub(super) fn keywords_in(statement: Phrase) -> Option<Vec<Phrase>> {
    let keyword = |clause: Phrase<'_>| clause.has(Rule::keyword);
    let clauses: Vec<Phrase> = statement.all(Rule::clause).collect();
    let only_keywords =
        !clauses.is_empty() && !statement.has(Rule::statement) && clauses.iter().all(|clause| keyword(*clause));
    only_keywords.then_some(clauses)
}

impl Lowerer<'_> {
    pub(super) fn grouped<'t>(&mut self, lines: &[Vec<Phrase<'t>>]) -> Lowered<Vec<Group<'t>>> {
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
}
