use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, CardType, Condition, Effect, Event, KeywordDefinition, Kind, Mode, Moment, Period,
    Response, Selector, Trait, Window, natural_windows,
};
use cardc_ir::walk;
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// An ability can be played only at a time when its effect is impossible.
    ///
    /// "For this attack" needs an attack, a reroll needs dice, and prevention needs damage on its way. None of these is under
    /// way in a build step, where a Mission is played, nor as a step starts or ends. Change the time, or make the effect
    /// last "until end of turn".
    Warning "unplayable-ability"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let keywords = &survey.pool.keywords;
    let is_mission = card.face.as_ref().is_some_and(|face| face.is(CardType::Mission));
    let fault = |ability: &Ability| {
        let mut message = None;
        walk::each(ability, |kind: &AbilityKind| message = message.take().or_else(|| why(kind, is_mission, keywords)));
        let (message, help) = message?;
        Some(Diagnostic::warning(NAME, survey.place_of(card, ability), message).help(help))
    };
    let mut faults: Vec<_> = card.abilities.unwrap_or_default().iter().filter_map(fault).collect();
    // The enhanced way to play a card has the same effect again.
    faults.dedup_by(|a, b| a.message == b.message && card.face.as_ref().is_some_and(|face| !face.is_unit()));
    finding::all(faults)
}

fn why(kind: &AbilityKind, is_mission: bool, keywords: &[KeywordDefinition]) -> Option<(String, &'static str)> {
    let (effect, time) = match kind {
        AbilityKind::Played(played) if played.only_if.as_ref().is_some_and(bars_attacks) => {
            (&played.effect, "this is played only between attacks".to_owned())
        }
        AbilityKind::Played(played) => {
            let times: Vec<_> = played.timing.windows.iter().map(quiet_time).collect::<Option<_>>()?;
            let subject = if is_mission && played.timing.mode != Mode::Activated { "a Mission" } else { "this" };
            (&played.effect, format!("{subject} is played only {}", times.first()?))
        }
        AbilityKind::Triggered(triggered) => match &triggered.event {
            Event::At(moment) => (&triggered.effect, format!("this happens {}", quiet_moment(moment)?)),
            Event::Deploys { .. } => (&triggered.effect, "this happens as a card is deployed".to_owned()),
            _ => return None,
        },
        AbilityKind::Keyword(_) | AbilityKind::Static(_) | AbilityKind::Frame(_) => return None,
    };
    let is_played = matches!(kind, AbilityKind::Played(_));
    // Between attacks, other effects may still do damage and roll dice.
    let is_quiet = matches!(kind, AbilityKind::Played(played) if played.timing.windows.iter().all(|window| quiet_time(window).is_some()));
    // What follows an attack or damage that the effect itself brings about is in time.
    let makes_occasion =
        |step: &Effect| matches!(step.action(), Some(Action::Attack { .. } | Action::Damage(_) | Action::Roll { .. }));
    let (lack, help) = match natural_windows(effect, keywords)[..] {
        _ if walk::any(effect, makes_occasion) && !matches!(effect, Effect::Keyword(_)) && effect.steps().len() > 1 => {
            return None;
        }
        [Window::Attack] => ("no attack happens", "change the time, or make the effect last \"until end of turn\""),
        [Window::Disrupt] if is_played && disrupts_only_attacks(effect) => {
            ("no attack happens", "let it be played when a unit attacks")
        }
        [Window::Prevention] if is_played && is_quiet => {
            ("no damage is on its way to be prevented", "let it be played when the damage comes")
        }
        [Window::Reroll] if is_played && is_quiet => {
            ("no dice have just been rolled", "let it be played when the dice are rolled")
        }
        _ => return None,
    };
    Some((format!("{time}, when {lack}"), help))
}

/// Whether it asks that no unit is attacking.
fn bars_attacks(condition: &Condition) -> bool {
    let attacking = [Trait::Kind(Kind::Unit), Trait::Attacking { defender: None, using: None }].map(Selector::Has);
    let bar = Condition::Not(Box::new(Condition::exists(Selector::and(attacking))));
    *condition == bar || matches!(condition, Condition::And(parts) if parts.contains(&bar))
}

fn disrupts_only_attacks(effect: &Effect) -> bool {
    !walk::any(effect, |response: &Response| !matches!(response, Response::Attack(_)))
}

/// The window in words, if no attack can be under way in it.
fn quiet_time(window: &Window) -> Option<&'static str> {
    match window {
        Window::Build(_) => Some("in the build step"),
        Window::At(moment) => quiet_moment(moment),
        Window::General
        | Window::Attack
        | Window::WouldAttack
        | Window::Reroll
        | Window::Prevention
        | Window::Disrupt
        | Window::Discard
        | Window::Arrival => None,
    }
}

fn quiet_moment(moment: &Moment) -> Option<&'static str> {
    match moment {
        Moment::Start(Period::Attack | Period::BeforeAttackDice)
        | Moment::End(Period::Attack | Period::BeforeAttackDice) => None,
        Moment::Start(_) => Some("as a step or phase starts"),
        Moment::End(_) => Some("as a step or phase ends"),
    }
}
