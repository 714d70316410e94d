use cardc_ir::swtcg::{Ability, Action, Amount, Effect, Limit, Mode, Played, Player, Resource};
use cardc_ir::walk;
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// An ability costs nothing, or pays for itself, and can be played any number of times.
    ///
    /// With `Pay 0 Force -> Draw a card. You may play this ability any number of times.` a player draws the whole deck. Give
    /// it a cost, or take away the words that lift its limit.
    Warning "endless-ability"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let fault = |ability: &Ability| {
        let mut message = None;
        walk::each(ability, |played: &Played| message = message.or(why_endless(played)));
        let warning = Diagnostic::warning(NAME, message.map(|_| survey.place_of(card, ability))?, message?);
        Some(warning.help("give it a cost, or a limit such as once per turn"))
    };
    finding::all(card.abilities.unwrap_or_default().iter().filter_map(fault))
}

fn why_endless(played: &Played) -> Option<&'static str> {
    // Moving an Equipment about gains nothing.
    let only_equips = matches!(&played.effect, Effect::Keyword(keyword) if keyword.name == "Equip");
    if played.timing.mode != Mode::Activated || played.timing.limit != Limit::Unlimited || only_equips {
        return None;
    }
    let mut paid = Vec::new();
    let mut taps = false;
    for step in played.cost.iter().flat_map(Effect::steps) {
        match step.action()? {
            Action::Pay { resource, amount: Amount::Number(amount), .. } => paid.push((*resource, *amount)),
            Action::Tap { cards } if undoes_tap(&played.effect, cards) => taps = true,
            _ => return None,
        }
    }
    if !taps && paid.iter().all(|(_, amount)| *amount == 0) {
        return Some("this ability is free, and can be repeated without limit");
    }
    paid.iter()
        .all(|(resource, amount)| gained(&played.effect, *resource) >= *amount)
        .then_some("this ability pays for itself, and can be repeated without limit")
}

fn undoes_tap(effect: &Effect, tapped: &cardc_ir::swtcg::Selector) -> bool {
    effect.steps().iter().any(|step| matches!(step.action(), Some(Action::Untap { cards }) if cards == tapped))
}

fn gained(effect: &Effect, wanted: Resource) -> i32 {
    let amount = |step: &Effect| match step.action() {
        Some(Action::Gain { player: Player::You, resource, amount: Amount::Number(amount) }) if *resource == wanted => {
            *amount
        }
        _ => 0,
    };
    effect.steps().iter().map(amount).fold(0, i32::saturating_add)
}
