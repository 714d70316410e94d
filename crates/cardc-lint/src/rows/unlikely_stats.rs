use cardc_ir::swtcg::Printed;
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// A unit's numbers look mistyped, or in the wrong order.
    ///
    /// Speed goes in tens, so a speed from 1 to 9 is most often a power or a health in the wrong column. A unit with 0
    /// health and no text is discarded as it arrives.
    Warning "unlikely-stats"
}

fn check(card: &Card, _: &Survey) -> Vec<Finding> {
    finding::all(fault(card))
}

fn fault(card: &Card) -> Option<Diagnostic> {
    let face = card.face.as_ref()?;
    if let Some(Printed::Number(speed @ 1..=9)) = face.speed {
        let message = format!("this unit's speed is {speed}, and speed goes in tens");
        let warning = Diagnostic::warning(NAME, card.record.speed.as_ref()?.span(), message);
        return Some(warning.help("the order is speed, power, health, as in 40/4/3"));
    }
    let health =
        card.record.health.as_ref().filter(|_| face.health == Some(Printed::Number(0)) && card.text.is_empty())?;
    Some(Diagnostic::warning(NAME, health.span(), "a unit with 0 health is discarded as it arrives"))
}
