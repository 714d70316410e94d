//! Subordinates.

use cardc_ir::swtcg::{Amount, Face, Printed, Subordinate};

use super::Printer;
use crate::words::{list, spaced};

impl Printer<'_> {
    /// What follows "take".
    pub(super) fn subordinates(&mut self, count: &Amount, card: &Subordinate) -> String {
        let face = &card.face;
        let stats = [face.speed, face.power, face.health].map(|stat| match stat {
            Some(Printed::Number(number)) => number.to_string(),
            Some(Printed::Variable) | None => "*".into(),
        });
        let title = if face.title == Face::SUBORDINATE { "" } else { &face.title };
        let noun = if *count == Amount::Number(1) { "Subordinate" } else { "Subordinates" };
        let count = self.amount(count);
        let text: Vec<String> = card.abilities.iter().map(|it| format!("\"{}\"", self.granted_ability(it))).collect();
        let with = if text.is_empty() { String::new() } else { format!("with {}", list(&text, "and")) };
        spaced([&count, &stats.join("/"), title, noun, &with])
    }
}
