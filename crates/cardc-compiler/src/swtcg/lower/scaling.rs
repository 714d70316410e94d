//! "For each", which multiplies an amount where there is one and repeats the effect where there is none.

use cardc_ir::Slot;
use cardc_ir::swtcg::{
    AbilityKind, Action, Alteration, Amount, Argument, Change, Choice, Continuous, Count, Effect, Extent, Modifier,
    Rule,
};

use super::Lowered;
use crate::english::boxed;
use crate::parse::Phrase;

/// `refers_back` says that the steps speak of the object in `slot`.
pub(super) fn repeated(
    steps: Vec<Effect>,
    times: Amount,
    slot: Slot,
    refers_back: bool,
    phrase: Phrase,
) -> Lowered<Vec<Effect>> {
    let mut scaled = steps.clone();
    if !refers_back && scaled.iter_mut().all(|step| scale_effect(step, &times)) {
        return Ok(scaled);
    }
    let mut scaled = steps.clone();
    match times {
        Amount::Count(objects) => Ok(vec![Effect::ForEach { objects: *objects, slot, effect: boxed(steps) }]),
        _ => match &mut scaled[..] {
            // Each time can be another unit or the same one, which comes to dividing the whole.
            [Effect::Choose { choice: Choice::Objects { count, .. }, .. }, step]
                if scale_effect(&mut step.clone(), &times) =>
            {
                scale_effect(step, &times);
                *count = Count::AtLeast(Amount::Number(1));
                let (Effect::Do(action) | Effect::Tally { action, .. }) = step else {
                    return phrase.refuse("this can't be repeated");
                };
                match action {
                    Action::RemoveCounters { share, .. } | Action::Damage(cardc_ir::swtcg::Damage { share, .. }) => {
                        *share = cardc_ir::swtcg::Share::Divided
                    }
                    _ => return phrase.refuse("this can't be repeated with a new choice each time"),
                }
                Ok(scaled)
            }
            [
                Effect::Choose {
                    choice: Choice::Objects { count: Count::Exactly(amount) | Count::UpTo(amount), .. },
                    ..
                },
                _,
            ] if matches!(amount, Amount::Number(_)) => {
                scale(amount, &times);
                Ok(scaled)
            }
            _ => phrase.refuse("this effect has no amount to multiply"),
        },
    }
}

/// Whether the effect has amounts, all of which are now multiplied.
pub(super) fn scale_effect(effect: &mut Effect, times: &Amount) -> bool {
    match effect {
        Effect::Lasting { continuous, .. } => scale_continuous(continuous, times),
        Effect::Keyword(keyword) => scale_argument(&mut keyword.argument, times),
        Effect::Do(action) | Effect::Tally { action, .. } => match action {
            Action::Pay { amount, .. }
            | Action::Gain { amount, .. }
            | Action::Lose { amount, .. }
            | Action::Draw { count: amount, .. }
            | Action::PutCounters { amount, .. }
            | Action::AddDice(amount)
            | Action::AddDamage(amount) => scale(amount, times),
            Action::Damage(damage) => scale(&mut damage.amount, times),
            Action::Prevent { extent, .. }
            | Action::RemoveCounters { extent, .. }
            | Action::MoveCounters { extent, .. }
            | Action::Reroll { extent, .. } => match extent {
                Extent::Exactly(amount) | Extent::UpTo(amount) => scale(amount, times),
                Extent::All | Extent::Any | Extent::AllBut(_) => false,
            },
            _ => false,
        },
        _ => false,
    }
}

pub(super) fn scale_continuous(continuous: &mut Continuous, times: &Amount) -> bool {
    match &mut continuous.modifier {
        Modifier::Objects { changes, .. } => changes.iter_mut().all(|change| match change {
            Change::Game(Alteration::Add(_, amount)) => scale(amount, times),
            Change::Grant(ability) => match &mut ability.kind {
                AbilityKind::Keyword(keyword) => scale_argument(&mut keyword.argument, times),
                _ => false,
            },
            _ => false,
        }),
        Modifier::Rule(Rule::Cost { by: amount, .. } | Rule::AddToDice { amount, .. }) => scale(amount, times),
        Modifier::Rule(_) => false,
    }
}

fn scale_argument(argument: &mut Argument, times: &Amount) -> bool {
    if let Argument::Number(amount) = argument { scale(amount, times) } else { false }
}

fn scale(amount: &mut Amount, times: &Amount) -> bool {
    let Amount::Number(factor) = *amount else { return false };
    *amount = times.clone().times(factor);
    true
}
