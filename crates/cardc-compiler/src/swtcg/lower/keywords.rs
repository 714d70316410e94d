//! Keywords, and the frames that look like them: Pilot and Switch.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Ability, AbilityKind, Argument, Change, Definition, Effect, Frame, Keyword, KeywordDefinition, Played, Selector,
    Trait, Works,
};

use super::qualifiers::any_unit;
use super::statements::Scope;
use super::{Lowered, Lowerer, Mood, slots};
use crate::parse::Phrase;
use crate::refusal::Refusal;

pub(super) fn keyword_name(phrase: Phrase) -> String {
    let fixed = [("pilot", Frame::PILOT), ("switch", Frame::SWITCH), ("reserves", Works::RESERVES)];
    phrase.pick(&fixed).unwrap_or(phrase.value()).into()
}

impl<'a> Lowerer<'a> {
    /// A keyword that stands alone.
    pub(super) fn keyword_ability(&mut self, phrase: Phrase) -> Lowered<Ability> {
        let keyword = self.keyword(phrase)?;
        let Definition::Action(action) = &self.definition(phrase)?.definition else {
            return Ok(AbilityKind::Keyword(keyword).into());
        };
        if action.cost.is_none() {
            let refusal =
                Refusal::mistake("keyword-needs-cost", phrase.range(), format!("{} needs a cost", keyword.name));
            return Err(refusal.help(format!(
                "write a cost before it, as in \"Pay 1 Force -> {}\"",
                phrase.tokens().iter().map(|word| word.value.as_str()).collect::<Vec<_>>().join(" ")
            )));
        }
        let played = Played {
            cost: action.cost.clone(),
            only_if: None,
            effect: Effect::Keyword(keyword),
            timing: action.timing.clone(),
        };
        Ok(AbilityKind::Played(played).into())
    }

    /// A keyword that stands after a cost.
    pub(super) fn keyword_effect(&mut self, phrase: Phrase) -> Lowered<Effect> {
        let keyword = self.keyword(phrase)?;
        if let Definition::Abilities(_) = self.definition(phrase)?.definition {
            let refusal = Refusal::mistake(
                "keyword-is-no-effect",
                phrase.range(),
                format!("{} is something that a unit has, not an effect", keyword.name),
            );
            return Err(refusal.help(format!("write \"This unit gets {} until end of turn\"", keyword.name)));
        }
        Ok(Effect::Keyword(keyword))
    }

    fn keyword(&mut self, phrase: Phrase) -> Lowered<Keyword> {
        if self.definition(phrase)?.parameter == cardc_ir::Parameter::Activation {
            let message = format!("{0} stands alone after a cost, as in \"Pay 1 Force -> {0}\"", phrase.value());
            return Err(Refusal::mistake("keyword-needs-cost", phrase.range(), message));
        }
        let argument = match phrase.child(Rule::signed) {
            Some(number) => Argument::Number(self.term(number)?),
            None if phrase.says("$kwn") => {
                return Err(Refusal::mistake(
                    "missing-amount",
                    phrase.range(),
                    format!("{} needs a number", phrase.value()),
                ));
            }
            None => Argument::None,
        };
        Ok(Keyword { name: phrase.value().into(), argument })
    }

    pub(super) fn definition(&self, phrase: Phrase) -> Lowered<&'a KeywordDefinition> {
        let name = phrase.value();
        self.context.keywords.iter().find(|keyword| keyword.name == name).ok_or_else(|| {
            Refusal::mistake(
                "bad-keyword",
                phrase.range(),
                format!("the definition of {name} does not compile, or depends on this one"),
            )
        })
    }

    pub(super) fn pilot(&mut self, phrase: Phrase) -> Lowered<Frame> {
        let subtypes = |list: Phrase| {
            Selector::or(list.all(Rule::subtype).map(|subtype| Selector::Has(Trait::Subtype(subtype.value().into()))))
        };
        let mut lists = phrase.all(Rule::vehicles);
        let piloted = subtypes(phrase.need(Rule::vehicles)?);
        let is_covered = |list: &Phrase| {
            let first: Vec<&str> = phrase
                .child(Rule::vehicles)
                .into_iter()
                .flat_map(|l| l.all(Rule::subtype))
                .map(Phrase::value)
                .collect();
            let second: Vec<&str> = list.all(Rule::subtype).map(Phrase::value).collect();
            first.iter().all(|kind| second.iter().any(|short| kind.ends_with(short)))
                && second.iter().all(|short| first.iter().any(|kind| kind.ends_with(short)))
        };
        if let Some(other) = lists.nth(1).filter(|list| !is_covered(list)) {
            return Err(Refusal::mistake(
                "pilot-mismatch",
                other.range(),
                "this is not what the card says that it pilots",
            ));
        }
        if self.context.face.is_some_and(|face| !face.is_unit()) && !self.granted {
            return Err(Refusal::against_rules("wrong-card-type", phrase.range(), "only a unit can be a Pilot"));
        }
        let mut changes = Vec::new();
        for grants in phrase.all(Rule::grants) {
            changes.extend(self.grants(grants)?);
        }
        if let Some(lead) = phrase.child(Rule::if_clause) {
            let condition =
                Some(self.as_granted(|this| this.in_mood(Mood::Static, |this| this.condition(lead.nth(0)?)))?);
            let modifier = cardc_ir::Modifier::Objects { objects: Selector::THIS, changes };
            changes =
                vec![Change::Grant(AbilityKind::Static(vec![cardc_ir::Continuous { condition, modifier }]).into())];
        }
        Ok(Frame::Pilot { units: Selector::and([any_unit(), piloted]), changes })
    }

    pub(super) fn switch(&mut self, phrase: Phrase) -> Lowered<Frame> {
        let arenas = self.context.face.filter(|_| !self.granted).map(|face| face.unit_arenas().count());
        let branches = phrase.all(Rule::grants).count();
        if let Some(arenas) = arenas.filter(|arenas| *arenas != branches || *arenas < 2) {
            let message = match arenas {
                0 | 1 => "only a unit with two or more arenas can have Switch".to_owned(),
                _ => format!(
                    "Switch needs one branch for each arena; this card has {arenas} and its Switch has {branches}"
                ),
            };
            return Err(Refusal::against_rules("switch-branches", phrase.range(), message));
        }
        Ok(Frame::Switch(phrase.all(Rule::grants).map(|grants| self.grants(grants)).collect::<Lowered<_>>()?))
    }

    /// One bullet of a Pilot, or one branch of a Switch.
    pub(super) fn grants(&mut self, grants: Phrase) -> Lowered<Vec<Change>> {
        let Some(list) = grants.child(Rule::gain_list) else {
            return Ok(self.granted_abilities(grants)?.into_iter().map(Change::Grant).collect());
        };
        if super::nouns::is_alternatives(list) {
            return list.refuse("an ability that is always in force can't choose");
        }
        if grants.children().count() == 1 {
            return self.as_granted(|this| this.in_mood(Mood::Static, |this| this.gains(list)));
        }
        self.as_granted(|this| {
            this.declare_variables(&[grants])?;
            let found =
                this.in_mood(Mood::Static, |this| this.in_force(grants, &Scope::default(), &mut Some(Selector::THIS)))?;
            if found.duration.is_some() || !found.tails.is_empty() {
                return grants.refuse("an ability that is always in force has no duration or trigger");
            }
            let mut ability: Ability = AbilityKind::Static(found.effects).into();
            slots::substitute(&mut ability, &this.state.variables);
            Ok(vec![Change::Grant(ability)])
        })
    }
}
