//! The abilities of a text box, each from its group of sentences.

use std::borrow::Cow;

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Ability, AbilityKind, Argument, Effect, Keyword, Mode, Works, natural_works};

use super::census::Census;
use super::clauses::verb_and_tails;
use super::grouping::{Group, Sort, heading, keywords_in};
use super::options::starts_option;
use super::statements::Scope;
use super::{Lowered, Lowerer, Mood, checks, slots};
use crate::parse::Phrase;
use crate::refusal::Refusal;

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
                    super::subordinates::settle_types(&mut kind, first)?;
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

    pub(super) fn keywords(&mut self, statement: Phrase) -> Lowered<Vec<AbilityKind>> {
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

    pub(super) fn headed(&mut self, parts: &[Phrase]) -> Lowered<Keyword> {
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
