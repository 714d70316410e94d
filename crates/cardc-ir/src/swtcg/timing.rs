use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Definition, Duration, Effect, Event, KeywordDefinition, Moment, Period, Player, Reference, Role};
use crate::walk;

/// When and how often something may be played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    pub mode: Mode,
    /// Sorted, and never empty. Where the effect is a "choose one", an option whose [`natural_windows`] are special
    /// is offered only in them, and the others only outside them.
    pub windows: Vec<Window>,
    pub limit: Limit,
    pub disruptable: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Mode {
    /// An effect with an activation cost, on a card that stays where it is.
    Activated,
    /// What a Battle card or Mission does.
    Card,
    /// The same with Enhance: a complete second way to play the card, with its whole cost.
    Enhanced,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Window {
    /// The general and attack chances of the battle phase, the chance as it starts and, for all but Battle cards, the
    /// chance as it ends.
    General,
    /// The attack chance alone.
    Attack,
    /// When the unit's turn to attack has come.
    WouldAttack,
    /// The reroll chance, for dice that the effect can reroll.
    Reroll,
    /// The prevention chance, while damage is pending that the effect can prevent.
    Prevention,
    /// The disrupt chance, for something that the effect can disrupt.
    Disrupt,
    /// The discard chance. [`Trait::Doomed`](super::Trait::Doomed) is true of each unit that is about to be discarded.
    Discard,
    /// The chance that follows when a player has deployed, moved or put a unit of their own into an arena, and its
    /// triggers have resolved.
    Arrival,
    /// That player's build step: among the builder's options, or for the other player in its start chance.
    Build(Player),
    /// The start or end chance of that moment.
    At(Moment),
}

/// How often one copy of an ability may be played, or all of one player's copies of a Battle card or Mission.
/// A stack keeps its count when it is rearranged.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Limit {
    OncePerGame,
    OncePerTurn,
    OncePerAttack,
    /// Once for each instance of damage, roll, thing to disrupt, discard, or turn to attack.
    OncePerOccasion,
    Unlimited,
}

/// The windows in which an effect is played when its card does not say.
pub fn natural_windows(effect: &Effect, keywords: &[KeywordDefinition]) -> Vec<Window> {
    if let Effect::OneOf { options, .. } = effect {
        let mut windows: Vec<Window> = options.iter().flat_map(|option| natural_windows(option, keywords)).collect();
        windows.sort();
        windows.dedup();
        return windows;
    }
    if let Some(timing) = keyword_timing(effect, keywords) {
        return timing.windows.clone();
    }
    let mut needs = Vec::new();
    collect_needs(effect, &mut needs);
    let by_rank = [Window::Disrupt, Window::Prevention, Window::Reroll, Window::Attack, Window::Build(Player::You)];
    vec![by_rank.into_iter().find(|window| needs.contains(window)).unwrap_or(Window::General)]
}

/// The same for an ability with a cost. There are build points to pay with only in the build step.
pub fn natural_windows_at(cost: Option<&Effect>, effect: &Effect, keywords: &[KeywordDefinition]) -> Vec<Window> {
    let takes_build =
        |step: &Effect| matches!(step.action(), Some(Action::Pay { resource: super::Resource::BuildPoints, .. }));
    match natural_windows(effect, keywords) {
        windows if windows == [Window::General] && cost.is_some_and(|cost| cost.steps().iter().any(takes_build)) => {
            vec![Window::Build(Player::You)]
        }
        windows => windows,
    }
}

/// The use limit of an activated ability whose card does not state one.
pub fn natural_limit(effect: &Effect, windows: &[Window], keywords: &[KeywordDefinition]) -> Limit {
    if let Some(timing) = keyword_timing(effect, keywords) {
        return timing.limit;
    }
    let limit = |window: &Window| match window {
        Window::General | Window::Build(_) | Window::At(_) => Limit::OncePerTurn,
        Window::Attack => Limit::OncePerAttack,
        Window::WouldAttack
        | Window::Reroll
        | Window::Prevention
        | Window::Disrupt
        | Window::Discard
        | Window::Arrival => Limit::OncePerOccasion,
    };
    windows.iter().map(limit).min().unwrap_or(Limit::OncePerTurn)
}

fn keyword_timing<'k>(effect: &Effect, keywords: &'k [KeywordDefinition]) -> Option<&'k Timing> {
    let Some(Effect::Keyword(used)) = effect.steps().first() else { return None };
    match &keywords.iter().find(|keyword| keyword.name == used.name)?.definition {
        Definition::Action(played) => Some(&played.timing),
        Definition::Abilities(_) => None,
    }
}

fn collect_needs(effect: &Effect, needs: &mut Vec<Window>) {
    let attack_end = Moment::End(Period::Attack);
    let names_a_fighter = |reference: &Reference| matches!(reference, Reference::Role(Role::Attacker | Role::Defender));
    match effect {
        Effect::Lasting { duration: Duration::Until(moment), .. } if *moment == attack_end => {
            needs.push(Window::Attack)
        }
        Effect::Delayed { trigger, expires, .. }
            if trigger.event == Event::At(attack_end.clone()) || *expires == Duration::Until(attack_end) =>
        {
            needs.push(Window::Attack);
        }
        Effect::Do(action) | Effect::Tally { action, .. } => needs.extend(match action {
            Action::Disrupt(_) => Some(Window::Disrupt),
            Action::Prevent { .. } => Some(Window::Prevention),
            Action::Reroll { .. } => Some(Window::Reroll),
            Action::Redirect { .. } | Action::EndAttack => Some(Window::Attack),
            Action::Gain { resource: super::Resource::BuildPoints, .. } => Some(Window::Build(Player::You)),
            _ => walk::any(action, names_a_fighter).then_some(Window::Attack),
        }),
        _ => effect.branches().into_iter().for_each(|branch| collect_needs(branch, needs)),
    }
}

/// When something is played whose card does not say.
pub fn default_windows(
    cost: Option<&Effect>,
    effect: &Effect,
    is_mission: bool,
    keywords: &[KeywordDefinition],
) -> Vec<Window> {
    if is_mission { vec![Window::Build(Player::You)] } else { natural_windows_at(cost, effect, keywords) }
}
