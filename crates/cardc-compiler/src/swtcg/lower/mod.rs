//! Trees to IR. This pass binds "it", "that much", "X" and "if you do", and works out windows and use limits.

mod abilities;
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
mod keywords;
mod lasting;
mod later;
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
mod statements;
mod statics;
mod targets;
mod time;
mod triggered;
mod unless;
mod variables;
mod works;

use cardc_ir::Slot;
use cardc_ir::swtcg::{
    Ability, Action, Amount, CardType, Change, Condition, Duration, Effect, Event, Player, Selector, Works,
};

use crate::dialect::Subject;
use crate::english::{Lowered, unbound};
use crate::parse::{Line, Phrase};
use crate::refusal::Slip;
use crate::swtcg::vocabulary::Vocabulary;
use mentions::Mentions;
use noun::Quantifier;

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

/// What the text of one ability has said so far.
#[derive(Clone)]
struct State {
    mentions: Mentions,
    /// Who carries out the clause.
    actor: Player,
    /// The clause's grammatical subject, which an object pronoun does not mean.
    subject: Option<Selector>,
    /// Choices that the clause's phrases call for, to be made before it acts.
    hoisted: Vec<Effect>,
    variables: Vec<Variable>,
    /// The event of the latest trigger.
    event: Option<Event>,
    mood: Mood,
    /// Whether the next trigger is the ability's own, and so needs no duration.
    standing: bool,
    durations_used: usize,
    /// The last clause said "instead" of an earlier step.
    replaces: bool,
    /// A clause said "instead of discarding", so the trigger comes before the discard.
    forestalls: bool,
    /// The ability says "that type", so "choose Space or Ground" picks no arena.
    asks_for_type: bool,
    /// The ability shuffles, so it need not say where in the deck a card goes.
    shuffles: bool,
    searched_own_deck: bool,
    /// The cards that the latest search has gone through.
    searched: Option<Selector>,
    /// The subtypes in the noun phrase that is being read.
    subtypes: Vec<String>,
    /// That noun phrase is of cards that are partially built, as a Mission is until it is completed.
    names_card: bool,
    names_equipment: bool,
    /// The effect is what a keyword says that the player gains.
    is_bonus: bool,
    rolled_one_die: bool,
    /// For each draw, its tally and the slot by which later words speak of the cards.
    draws: Vec<(Slot, Slot)>,
    /// The ability has a unit attack another "instead".
    redirects: bool,
    /// What "count the number of" has counted.
    counted: Option<Amount>,
    /// The reroll that "choose ... dice" has described, until "those dice" are rerolled.
    picked_dice: Option<Action>,
    /// In a condition about this turn's events: how many of them its words ask for.
    how_often: Option<Quantifier>,
    /// The event at which a prediction is settled, and whether it was right.
    prediction: Option<(Event, Condition)>,
    /// What each face of a numbered list gives, and for how long.
    table: Option<(Vec<Change>, Duration)>,
    /// The possessor of the noun phrase that is being read.
    whose: Option<Player>,
    /// Where the objects of a condition are, after "an arena where".
    implied_place: Option<Selector>,
    /// What the subject's own words ask of the game, as in "each card you play during the battle phase".
    implied_conditions: Vec<Condition>,
    /// The case in which the sentence before says that nothing happens.
    idle_case: Option<Condition>,
    sealed: crate::english::Sealed<cardc_ir::swtcg::Swtcg>,
    /// After "choose one:" with only its first option: how many mentions came before.
    options_from: Option<usize>,
    /// The ability is one option of a "choose one", and stands alone.
    is_one_way: bool,
    /// The ability has sentences that begin with "Or:".
    lists_options: bool,
    /// In Equipment's quotes, the titles by which the text can call the equipped unit.
    bearer_titles: Vec<String>,
    works: Option<Works>,
    /// Where the words "on it" stand that only point back at the noun being described.
    carrier: Option<std::ops::Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mood {
    Plain,
    /// After "may" or "unless", where a player can name the amount.
    Optional,
    Cost,
    /// Nothing can be chosen.
    Static,
}

/// A letter that stands for a number. Its slot is a placeholder if a "where" clause gives its value.
#[derive(Clone)]
struct Variable {
    letter: String,
    slot: Slot,
    value: Option<Amount>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            mentions: Mentions::default(),
            actor: Player::You,
            subject: None,
            hoisted: Vec::new(),
            variables: Vec::new(),
            event: None,
            mood: Mood::Plain,
            standing: false,
            durations_used: 0,
            replaces: false,
            forestalls: false,
            asks_for_type: false,
            shuffles: false,
            searched_own_deck: false,
            searched: None,
            subtypes: Vec::new(),
            is_bonus: false,
            names_card: false,
            names_equipment: false,
            rolled_one_die: false,
            draws: Vec::new(),
            redirects: false,
            counted: None,
            picked_dice: None,
            how_often: None,
            prediction: None,
            table: None,
            whose: None,
            implied_place: None,
            implied_conditions: Vec::new(),
            idle_case: None,
            sealed: Default::default(),
            options_from: None,
            is_one_way: false,
            lists_options: false,
            bearer_titles: Vec::new(),
            works: None,
            carrier: None,
        }
    }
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
