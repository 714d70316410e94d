//! What is worked out once about each ability.

use cardc_interp::{AbilityCode, Code, Form};
use cardc_ir::swu::{Action, Event, Reusable, Selector, Swu};

use crate::state::Happenings;

#[derive(Debug, Default)]
pub(crate) struct AbilityIndex {
    /// What can set it off.
    pub hears: Happenings,
    /// It is set off only by events whose subject is its bearer.
    pub is_about_itself: bool,
    pub reusable: Option<Reusable>,
    /// An action ability whose effect can deploy a leader.
    pub deploys: bool,
}

impl AbilityIndex {
    pub(super) fn new(code: &Code<Swu>, ability: &AbilityCode<Swu>) -> Self {
        match &ability.form {
            Form::Keyword(_) | Form::Static(_) => Self::default(),
            Form::Triggered(trigger) => {
                let event = &code[*trigger].event;
                let (hears, reusable) = (Happenings::matching(event), reusable(event));
                Self { hears, is_about_itself: is_about_itself(event), reusable, deploys: false }
            }
            Form::Played(played) => {
                let deploys = code.any_action(played.effect, |action| matches!(action, Action::Deploy { .. }));
                Self { deploys, ..Self::default() }
            }
        }
    }
}

fn reusable(event: &Event) -> Option<Reusable> {
    if let Event::Either(events) = event {
        events.iter().find_map(reusable)
    } else if let Event::ForOpponent(_) = event {
        Some(Reusable::Bounty)
    } else {
        matches!(event, Event::Defeated { card, .. } if is_this(card)).then_some(Reusable::WhenDefeated)
    }
}

fn is_about_itself(event: &Event) -> bool {
    match event {
        Event::Either(events) => events.iter().all(is_about_itself),
        Event::ForOpponent(event) | Event::Nth(_, event) => is_about_itself(event),
        Event::At(_) | Event::Draws { .. } | Event::Uses { .. } => false,
        Event::Plays { card: subject, .. }
        | Event::Deploys { leader: subject, .. }
        | Event::Creates { token: subject, .. }
        | Event::EntersPlay(subject)
        | Event::LeavesPlay(subject)
        | Event::Attacks { attacker: subject, .. }
        | Event::CompletesAttack(subject)
        | Event::AttacksAndDefeats { attacker: subject, .. }
        | Event::Defeated { card: subject, .. }
        | Event::WouldBeDefeated(subject)
        | Event::Captured(subject)
        | Event::WouldBeCaptured(subject)
        | Event::Damages { target: subject, .. }
        | Event::WouldDamage { target: subject, .. }
        | Event::Healed(subject)
        | Event::Discards { card: subject, .. }
        | Event::Readies(subject)
        | Event::Attaches { upgrade: subject, .. }
        | Event::Detaches { upgrade: subject, .. } => is_this(subject),
    }
}

fn is_this(selector: &Selector) -> bool {
    selector.conjuncts().contains(&Selector::THIS)
}
