//! What the text of one ability has said so far.

use cardc_ir::Slot;
use cardc_ir::swtcg::{Action, Amount, Change, Condition, Duration, Effect, Event, Player, Selector, Works};

use super::mentions::Mentions;
use super::noun::Quantifier;

/// What the text of one ability has said so far.
#[derive(Clone)]
pub(super) struct State {
    pub(super) mentions: Mentions,
    /// Who carries out the clause.
    pub(super) actor: Player,
    /// The clause's grammatical subject, which an object pronoun does not mean.
    pub(super) subject: Option<Selector>,
    /// Choices that the clause's phrases call for, to be made before it acts.
    pub(super) hoisted: Vec<Effect>,
    pub(super) variables: Vec<Variable>,
    /// The event of the latest trigger.
    pub(super) event: Option<Event>,
    pub(super) mood: Mood,
    /// Whether the next trigger is the ability's own, and so needs no duration.
    pub(super) standing: bool,
    pub(super) durations_used: usize,
    /// The last clause said "instead" of an earlier step.
    pub(super) replaces: bool,
    /// A clause said "instead of discarding", so the trigger comes before the discard.
    pub(super) forestalls: bool,
    /// The ability says "that type", so "choose Space or Ground" picks no arena.
    pub(super) asks_for_type: bool,
    /// The ability shuffles, so it need not say where in the deck a card goes.
    pub(super) shuffles: bool,
    pub(super) searched_own_deck: bool,
    /// The cards that the latest search has gone through.
    pub(super) searched: Option<Selector>,
    /// The subtypes in the noun phrase that is being read.
    pub(super) subtypes: Vec<String>,
    /// That noun phrase is of cards that are partially built, as a Mission is until it is completed.
    pub(super) names_card: bool,
    pub(super) names_equipment: bool,
    /// The effect is what a keyword says that the player gains.
    pub(super) is_bonus: bool,
    pub(super) rolled_one_die: bool,
    /// For each draw, its tally and the slot by which later words speak of the cards.
    pub(super) draws: Vec<(Slot, Slot)>,
    /// The ability has a unit attack another "instead".
    pub(super) redirects: bool,
    /// What "count the number of" has counted.
    pub(super) counted: Option<Amount>,
    /// The reroll that "choose ... dice" has described, until "those dice" are rerolled.
    pub(super) picked_dice: Option<Action>,
    /// In a condition about this turn's events: how many of them its words ask for.
    pub(super) how_often: Option<Quantifier>,
    /// The event at which a prediction is settled, and whether it was right.
    pub(super) prediction: Option<(Event, Condition)>,
    /// What each face of a numbered list gives, and for how long.
    pub(super) table: Option<(Vec<Change>, Duration)>,
    /// The possessor of the noun phrase that is being read.
    pub(super) whose: Option<Player>,
    /// Where the objects of a condition are, after "an arena where".
    pub(super) implied_place: Option<Selector>,
    /// What the subject's own words ask of the game, as in "each card you play during the battle phase".
    pub(super) implied_conditions: Vec<Condition>,
    /// The case in which the sentence before says that nothing happens.
    pub(super) idle_case: Option<Condition>,
    pub(super) sealed: crate::english::Sealed<cardc_ir::swtcg::Swtcg>,
    /// After "choose one:" with only its first option: how many mentions came before.
    pub(super) options_from: Option<usize>,
    /// The ability is one option of a "choose one", and stands alone.
    pub(super) is_one_way: bool,
    /// The ability has sentences that begin with "Or:".
    pub(super) lists_options: bool,
    /// In Equipment's quotes, the titles by which the text can call the equipped unit.
    pub(super) bearer_titles: Vec<String>,
    pub(super) works: Option<Works>,
    /// Where the words "on it" stand that only point back at the noun being described.
    pub(super) carrier: Option<std::ops::Range<usize>>,
    /// While an "Otherwise" is read, the slots of the branch that is then not taken.
    pub(super) other_branch: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mood {
    Plain,
    /// After "may" or "unless", where a player can name the amount.
    Optional,
    Cost,
    /// Nothing can be chosen.
    Static,
}

/// A letter that stands for a number. Its slot is a placeholder if a "where" clause gives its value.
#[derive(Clone)]
pub(super) struct Variable {
    pub(super) letter: String,
    pub(super) slot: Slot,
    pub(super) value: Option<Amount>,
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
            other_branch: Vec::new(),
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
