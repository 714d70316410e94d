//! Keywords, with what a card prints for them.

use cardc_ir::Parameter;
use cardc_ir::swtcg::{Argument, Change, Keyword};

use super::Printer;
use crate::step::sentences;
use crate::words::{capitalised, paragraph, sentence};

impl Printer<'_> {
    pub(super) fn keyword(&mut self, keyword: &Keyword) -> String {
        let name = &keyword.name;
        let parameter = self.keywords.iter().find(|known| known.name == *name).map(|known| known.parameter);
        match (&keyword.argument, parameter) {
            (Argument::None, _) => name.clone(),
            (Argument::Number(number), _) => format!("{name} {}", self.amount(number)),
            (Argument::Effect(cost), Some(Parameter::Activation)) => {
                format!("{} -> {name}", capitalised(&self.cost(cost)))
            }
            (Argument::Effect(cost), Some(Parameter::Cost)) => format!("{name}: {}", sentence(&self.cost(cost))),
            (Argument::Effect(effect), _) => format!("{name}: {}", paragraph(&sentences(&self.steps(effect)))),
            (Argument::Cards(cards), _) => format!("{name}: {}", sentence(&self.any(cards))),
            (Argument::Condition { number, condition }, _) => {
                let number = number.as_ref().map(|number| format!(" {}", self.amount(number))).unwrap_or_default();
                format!("{name}{number}: If {}.", self.condition(condition))
            }
            (Argument::Grants(lists), _) => {
                let lists: Vec<String> = lists.iter().map(|list| self.branch(list)).collect();
                format!("{name}: {}", lists.join(" / "))
            }
        }
    }

    /// One of the lists that slashes keep apart. A lone ability needs no quotes.
    fn branch(&mut self, changes: &[Change]) -> String {
        match changes {
            [] => "None".into(),
            [Change::Grant(ability)] => self.granted_ability(ability),
            _ => self.gains(changes),
        }
    }
}
