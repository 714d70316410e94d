//! What must hold of a whole ability, however it was worded.

use cardc_ir::swtcg::{Ability, Action, Effect, Event, Triggered};
use cardc_ir::walk;

use super::census::Census;
use super::clauses::is_pending;
use super::{Lowered, slots};
use crate::parse::Phrase;
use crate::refusal::Refusal;

pub(super) fn check(ability: &Ability, census: &Census, parts: &[Phrase]) -> Lowered<()> {
    let range = parts.first().map_or(0, |first| first.range().start)..parts.last().map_or(0, |last| last.range().end);
    let (bound, read) = (census.slots.bound(), census.slots.read());
    if read.iter().any(|slot| !bound.contains(slot)) {
        return Err(Refusal::mistake(
            "unbound-reference",
            range,
            "this ability refers to something that it never finds",
        ));
    }
    let partly_bound = |event: &Event| match event {
        Event::Either(events) => slots::bound(event)
            .iter()
            .any(|slot| read.contains(slot) && !events.iter().all(|e| slots::bound(e).contains(slot))),
        _ => false,
    };
    if census.has_either_event && walk::any(ability, partly_bound) {
        return Err(Refusal::wording(range, "this ability refers to a card that only one of its events has"));
    }
    let leans_on_another = |effect: &Effect| match effect {
        Effect::OneOf { options, .. } => options.iter().any(|one| {
            slots::read(one).iter().any(|slot| !slots::bound(one).contains(slot) && slots::bound(effect).contains(slot))
        }),
        _ => false,
    };
    if census.has_options && walk::any(ability, leans_on_another) {
        return Err(Refusal::wording(
            range,
            "one option refers to what only another finds; choose it in a sentence before them",
        ));
    }
    let is_idle = |effect: &Effect| match effect {
        Effect::Choose { slot, choice, .. } => {
            !read.contains(slot) && *choice != cardc_ir::swtcg::Choice::Game(cardc_ir::swtcg::Pick::HighestBidder)
        }
        Effect::Tally { action: Action::Roll { .. }, slot } => !read.contains(slot),
        _ => false,
    };
    if bound.iter().any(|slot| !read.contains(slot)) && walk::any(ability, is_idle) {
        return Err(Refusal::mistake("no-effect", range, "nothing is done with what this ability chooses or rolls"));
    }
    let is_no_choice = |effect: &Effect| matches!(effect, Effect::OneOf { options, .. } if options.len() < 2);
    if census.has_options && walk::any(ability, is_no_choice) {
        return Err(Refusal::wording(range, "a choice needs at least two options, joined by \"or\""));
    }
    let is_late =
        |trigger: &Triggered| !is_pending(&trigger.event) && trigger.effect.steps().contains(&Effect::Instead);
    if census.has_instead && walk::any(ability, is_late) {
        return Err(Refusal::wording(range, "\"instead\" needs a trigger with \"would\""));
    }
    Ok(())
}
