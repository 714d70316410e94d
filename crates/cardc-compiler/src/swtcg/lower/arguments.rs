//! What a card prints after a keyword, and what stands for it in the keyword's definition.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Amount, Argument, Change, Definition, Effect, Keyword, Reference, Selector, natural_works};
use cardc_ir::{Parameter, walk};

use super::noun::Range;
use super::{Lowered, Lowerer, Mood, Subject, unbound};
use crate::parse::Phrase;
use crate::refusal::Refusal;

impl Lowerer<'_> {
    /// A keyword with abilities, cards or a condition after its colon.
    pub(super) fn keyword_with_text(&mut self, headed: Phrase) -> Lowered<Keyword> {
        let definition = self.definition(headed)?;
        let argument = if let Some(cards) = headed.child(Rule::objects) {
            let listed = self.tests(cards, Range::Cards)?;
            if walk::any(&listed, |selector: &Selector| *selector == Selector::THIS) {
                return cards.refuse("a card can't list itself");
            }
            Argument::Cards(listed)
        } else if let Some(condition) = headed.child(Rule::condition) {
            let number = self.counts(headed)?.pop();
            if number.is_some() != definition.parameter.has_number() {
                let message = format!("write this keyword as \"{}\"", definition.parameter.heading(&definition.name));
                return Err(Refusal::mistake("missing-amount", headed.range(), message));
            }
            let condition = Box::new(self.in_mood(Mood::Static, |this| this.condition(condition))?);
            Argument::Condition { number, condition }
        } else {
            let mut lists = headed.all(Rule::grants).map(|list| self.grants(list)).collect::<Lowered<Vec<_>>>()?;
            let offers =
                |effect: &Effect| matches!(effect, Effect::Lasting { .. }) && walk::any(effect, is_placeholder);
            if lists.len() > 1 && !walk::any(&definition.definition, offers) {
                return headed.refuse(&format!("{} offers no choice, so its text has no slashes", definition.name));
            }
            if !self.granted {
                lists.iter_mut().flatten().for_each(|change| as_own(change, self.context.keywords));
            }
            Argument::Grants(lists)
        };
        if walk::any(&argument, is_placeholder) || walk::any(&argument, |it: &Amount| *it == Amount::Parameter) {
            return headed.refuse("a definition can't hand its own parameter to this keyword");
        }
        Ok(Keyword { name: definition.name.clone(), argument })
    }

    /// Whether the part is a cost, an arrow and a keyword whose definition says what that cost pays for.
    pub(super) fn is_paid_keyword(&self, part: Phrase) -> bool {
        let Some(statement) = part.child(Rule::statement).filter(|it| part.has(Rule::cost) && it.tokens().len() == 1)
        else {
            return false;
        };
        self.context
            .vocabulary
            .keywords
            .values()
            .any(|(name, parameter)| name == statement.value() && *parameter == Parameter::Activation)
    }

    pub(super) fn paid_keyword(&mut self, part: Phrase) -> Lowered<Keyword> {
        let definition = self.definition(part.need(Rule::statement)?)?;
        if let Definition::Action(_) = definition.definition {
            return part.refuse("the definition of this keyword does not say what its cost pays for");
        }
        let mut cost = Vec::new();
        self.cost(part.need(Rule::cost)?.nth(0)?, &mut cost)?;
        Ok(Keyword { name: definition.name.clone(), argument: Argument::Effect(Box::new(Effect::sequence(cost))) })
    }

    /// Checks that the placeholder stands in a definition that has it.
    pub(super) fn stands_for(&self, placeholder: Phrase, word: &str) -> Lowered<()> {
        let heading =
            if let Subject::Keyword(parameter) = self.context.subject { parameter.heading("") } else { String::new() };
        let printed = if word == "$payment" { "cost" } else { word.trim_start_matches('$') };
        if placeholder.says(word) && heading.contains(&format!("[{printed}]")) {
            Ok(())
        } else {
            unbound(placeholder, "this stands only in the definition of a keyword that has it in its heading")
        }
    }
}

fn is_placeholder(change: &Change) -> bool {
    *change == Change::Parameter
}

/// A card that gives itself an ability means the same by its name as by "this unit".
fn as_own(change: &mut Change, keywords: &[cardc_ir::swtcg::KeywordDefinition]) {
    let Change::Grant(ability) = change else { return };
    let is_unstated = ability.works == natural_works(&ability.kind, keywords);
    // What it grants in turn keeps its own meaning of the name.
    let mut granted = std::collections::VecDeque::new();
    walk::each_mut(ability, |change: &mut Change| granted.push_back(std::mem::replace(change, Change::Parameter)));
    walk::each_mut(ability, |reference: &mut Reference| {
        if *reference == Reference::Grantor {
            *reference = Reference::This
        }
    });
    walk::each_mut_inner_first(ability, |change: &mut Change| {
        *change = granted.pop_front().unwrap_or(Change::Parameter)
    });
    walk::each_mut(ability, |alteration: &mut cardc_ir::swtcg::Alteration| {
        walk::each_mut(alteration, |reference: &mut Reference| {
            if *reference == Reference::Grantor {
                *reference = Reference::This
            }
        });
    });
    if is_unstated {
        ability.works = natural_works(&ability.kind, keywords);
    }
}
