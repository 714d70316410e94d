use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Amount, CardType, Effect, Face, Mode, Played, Resource, Selector, Window,
};
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// A cost can never be paid by a card of this type, or at the time when the ability is played.
    ///
    /// A player has build points only in the build step, so they can't pay for what is played in an attack, nor for a Battle
    /// card. A Battle card is never in play, so it has no counters and can't take damage, and only a unit can retreat.
    Warning "unpayable-cost"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let Some(face) = &card.face else { return Vec::new() };
    let fault = |ability: &Ability| {
        let AbilityKind::Played(played) = &ability.kind else { return None };
        let message =
            played.cost.iter().flat_map(Effect::steps).find_map(|step| why(step.action()?, played, face, card))?;
        Some(Diagnostic::warning(NAME, survey.place_of(card, ability), message))
    };
    let mut faults: Vec<_> = card.abilities.unwrap_or_default().iter().filter_map(fault).collect();
    // The enhanced way to play a card has the same cost again.
    faults.dedup_by(|a, b| a.message == b.message && !face.is_unit());
    finding::all(faults)
}

fn why(action: &Action, played: &Played, face: &Face, card: &Card) -> Option<&'static str> {
    let is_battle = face.is(CardType::Battle) && played.timing.mode != Mode::Activated;
    let is_this = |cards: &Selector| *cards == Selector::THIS;
    match action {
        Action::Pay { resource: Resource::BuildPoints, amount, .. } if *amount != Amount::Number(0) => {
            let in_battle = |window: &Window| {
                matches!(window, Window::Attack | Window::WouldAttack | Window::Reroll | Window::Prevention)
            };
            if played.timing.windows.iter().all(in_battle) {
                Some("this is played in battle, when a player has no build points to pay with")
            } else {
                (is_battle && !card.text.text().contains("build step")).then_some(
                    "a Battle card is played in the battle phase, when a player has no build points to pay with",
                )
            }
        }
        Action::RemoveCounters { from: cards, .. } | Action::PutCounters { on: cards, .. }
            if is_battle && is_this(cards) =>
        {
            Some("a Battle card is never in play, so it has no counters to pay with")
        }
        Action::Tap { cards } | Action::Untap { cards } if is_battle && is_this(cards) => {
            Some("a Battle card is never in play, so it can't tap or untap as a cost")
        }
        Action::Retreat { units, .. } if !face.is_unit() && is_this(units) => Some("only a unit can retreat as a cost"),
        Action::Damage(damage) if !face.is_unit() && is_this(&damage.targets) => {
            Some("only a unit can take damage as a cost")
        }
        _ => None,
    }
}
