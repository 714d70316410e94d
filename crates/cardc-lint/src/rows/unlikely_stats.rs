use cardc_ir::swtcg::Printed;
use cardc_ir::swu::CardType;
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding, swu};

lint! {
    /// A unit's numbers look mistyped, or in the wrong order.
    ///
    /// Speed goes in tens, so a speed from 1 to 9 is most often a power or a health in the wrong column. A unit with 0
    /// health and no text is discarded as it arrives, or in Unlimited defeated. A base with no HP loses the game at once.
    Warning "unlikely-stats", swtcg: check, swu: check_swu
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

fn check_swu(card: &swu::Card, _: &swu::Survey) -> Vec<Finding> {
    let Some(face) = card.face.as_ref().filter(|face| face.hp == Some(0)) else { return Vec::new() };
    let message = match face.card_type {
        CardType::Base => Some("a base with 0 HP loses the game at once"),
        _ => {
            card.boxes.iter().all(|row| row.text.is_empty()).then_some("a unit with 0 HP is defeated as it enters play")
        }
    };
    let place = card.front().record.health.as_ref();
    finding::all(message.zip(place).map(|(message, hp)| Diagnostic::warning(NAME, hp.span(), message)))
}
