//! Trees to IR. This pass binds "it", "that much", "X" and "if you do", and works out windows and use limits.

mod abilities;
mod ability_rules;
mod actions;
mod amounts;
mod antecedents;
mod arguments;
mod census;
mod changes;
mod checks;
mod choices;
mod clauses;
mod conditions;
mod counters;
mod damage;
mod deeds;
mod discards;
mod events;
mod grouping;
mod groups;
mod holdings;
mod in_force;
mod interventions;
mod keywords;
mod lasting;
mod mentions;
mod movement;
mod noun;
mod nouns;
mod object_events;
mod options;
mod others;
mod permissions;
mod places;
mod played;
mod player_events;
mod players;
mod qualifiers;
mod references;
mod repetition;
mod restrictions;
mod rules;
mod runs;
mod scaling;
mod sentences;
mod slots;
mod state;
mod statements;
mod statics;
mod subordinates;
mod targets;
mod time;
mod triggered;
mod unless;
mod variables;
mod works;

use cardc_ir::Slot;
use cardc_ir::swtcg::{Ability, CardType};

use crate::dialect::Subject;
use crate::english::{Lowered, unbound};
use crate::parse::{Line, Phrase};
use crate::refusal::Slip;
use crate::swtcg::vocabulary::Vocabulary;
use state::{Mood, State, Variable};

type Context<'a> = crate::dialect::Context<'a, Vocabulary>;

pub(crate) fn lower(lines: &[Line], context: &Context) -> Lowered<(Vec<Ability>, Vec<Slip>)> {
    let mut lowerer = Lowerer::new(context);
    let lines: Vec<Vec<Phrase>> = lines.iter().map(|line| line.parts().collect()).collect();
    let abilities = lowerer.abilities(&lines)?;
    Ok((abilities, lowerer.slips))
}

struct Lowerer<'a> {
    context: &'a Context<'a>,
    slips: Vec<Slip>,
    next_slot: u16,
    /// Whether the text stands in quotes or among a Pilot's bullets, and so belongs to another card.
    granted: bool,
    /// Whether one ability of the card speaks of what another has chosen.
    keeps_choice: bool,
    /// What each ability starts with: nothing, or what the effect that grants it has said.
    inherited: State,
    state: State,
}

impl<'a> Lowerer<'a> {
    fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            slips: Vec::new(),
            next_slot: 0,
            granted: false,
            keeps_choice: false,
            inherited: State::default(),
            state: State::default(),
        }
    }

    fn slot(&mut self) -> Slot {
        self.next_slot = self.next_slot.saturating_add(1);
        Slot(self.next_slot)
    }

    /// Whether the text is the card's own, and the card has this type.
    fn is_on(&self, card_type: CardType) -> bool {
        !self.granted && self.context.face.is_some_and(|face| face.is(card_type))
    }

    /// Whether the card is played once and then discarded.
    fn is_spent(&self) -> bool {
        let waits = self.context.face.is_some_and(|face| face.is_trap() || face.is_campaign());
        self.is_on(CardType::Battle) || self.is_on(CardType::Mission) && !waits
    }

    fn in_mood<T>(&mut self, mood: Mood, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.state.mood, mood);
        let lowered = lower(self);
        self.state.mood = before;
        lowered
    }
}
