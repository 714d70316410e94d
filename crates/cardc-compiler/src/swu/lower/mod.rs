//! Trees to IR. This pass binds "it", "that much" and "if you do", and puts each choice before its action.

mod abilities;
mod actions;
mod amounts;
mod changes;
mod clauses;
mod conditions;
mod damage;
mod events;
mod groups;
mod joining;
mod keywords;
mod movement;
mod noun;
mod nouns;
mod players;
mod playing;
mod predicates;
mod qualifiers;
mod references;
mod rules;
mod scaling;
mod statements;
mod statics;
mod tidy;
mod time;
mod tokens;

use cardc_grammar::Rule;
use cardc_ir::Slot;
use cardc_ir::swu::{
    Ability, Action, Amount, ArenaRef, Choice, Effect, Event, Kind, Player, Reference, Selector, Trait, Works,
};

use super::vocabulary::Vocabulary;
use crate::english::{Lowered, unbound};
use crate::parse::{Line, Phrase};
use references::Mention;

type Context<'a> = crate::dialect::Context<'a, Vocabulary>;

const ONE: Amount = Amount::Number(1);
const FRIENDLY: Selector = Selector::ControlledBy(Player::You);

pub(super) fn lower(lines: &[Line], context: &Context) -> Lowered<Vec<Ability>> {
    Lowerer { context, next_slot: 0, granted: false, sentences: 0, state: State::default() }.card(lines)
}

struct Lowerer<'a> {
    context: &'a Context<'a>,
    next_slot: u16,
    /// Whether the text stands in quotes or after a keyword, and so may belong to another card.
    granted: bool,
    /// How many sentences have been lowered, of which some are lowered several times.
    sentences: usize,
    state: State,
}

/// What the text of one ability has said so far.
#[derive(Default)]
struct State {
    sealed: crate::english::Sealed<cardc_ir::swu::Swu>,
    mood: Mood,
    /// Whether the words are part of an amount or a description, whose objects a later "it" does not mean.
    aside: bool,
    mentions: Vec<Mention>,
    players: Vec<Player>,
    /// Who carries out the clause, if that is not "you".
    actor: Option<Player>,
    /// The objects of which the last clause spoke, for one that goes on without a subject.
    subject: Option<Mention>,
    /// Choices that the clause's phrases call for, to be made before it acts.
    hoisted: Vec<Effect>,
    /// The clause says "each player", who is bound to this.
    each_player: Option<Slot>,
    /// The event of the latest trigger.
    event: Option<Event>,
    /// The latest action, and the slot of its tally.
    action: Option<(Action, Slot)>,
    /// How the latest clause bears on the step before it.
    revision: Option<joining::Revision>,
    /// How many steps the latest run of clauses has added.
    last_run: usize,
    /// Each action so far that has a participle for it, with the slot of its tally.
    tallies: Vec<(&'static str, Slot)>,
    /// In a condition on what a player has done: how many times its words ask for.
    how_often: Option<Amount>,
    arena: Option<ArenaRef>,
    name: Option<Slot>,
    number: Option<Slot>,
    /// The hand or discard pile that was last spoken of.
    zone: Option<Selector>,
    /// What is left of the cards among which a choice was last made.
    rest: Option<Selector>,
    /// The upgrade for which a unit is being described.
    attaching: Option<Reference>,
    /// While the card of a play is being described: the unit on which its words say that it is played.
    playing_onto: Option<Option<Selector>>,
    /// The sentence says "instead", so its condition is tested before the step that it replaces.
    is_instead: bool,
    /// Where the sentence shows that the ability must work.
    works: Option<Works>,
    /// The ability is that of an upgrade, or of a card that has become one.
    on_upgrade: bool,
    /// While an "Otherwise" is read, the slots of the branch that is then not taken.
    other_branch: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mood {
    /// Something happens, and "a unit" is a choice.
    #[default]
    Effect,
    /// Something holds for as long as the ability works.
    Static,
    /// A condition or an amount, in which "a unit" is any unit.
    Test,
    /// The event of a trigger, which binds the objects that take part.
    Trigger,
}

impl Lowerer<'_> {
    fn slot(&mut self) -> Slot {
        self.next_slot = self.next_slot.saturating_add(1);
        Slot(self.next_slot)
    }

    fn actor(&self) -> Player {
        self.state.actor.clone().unwrap_or(Player::You)
    }

    fn in_mood<T>(&mut self, mood: Mood, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.state.mood, mood);
        let lowered = lower(self);
        self.state.mood = before;
        lowered
    }

    fn aside<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.state.aside, true);
        let lowered = lower(self);
        self.state.aside = before;
        lowered
    }

    /// Has the actor make a choice before the clause acts.
    fn choose(&mut self, choice: Choice) -> Slot {
        let slot = self.slot();
        self.state.hoisted.push(Effect::Choose { player: self.actor(), choice, slot, such_that: None });
        slot
    }

    /// The action as a step, whose tally a later "that much" can mean.
    fn act(&mut self, action: Action) -> Effect {
        let slot = self.slot();
        self.state.tallies.extend(cardc_printer::swu::participle(&action).map(|word| (word, slot)));
        self.state.action = Some((action.clone(), slot));
        Effect::Tally { action, slot }
    }
}

fn kind(kind: Kind) -> Selector {
    Selector::Has(Trait::Kind(kind))
}

/// The first child that is one of these.
fn child_among<'t>(phrase: Phrase<'t>, rules: &[Rule]) -> Option<Phrase<'t>> {
    phrase.children().find(|child| rules.contains(&child.rule()))
}

/// The one object that the selector stands for.
fn as_reference(selector: &Selector, phrase: Phrase) -> Lowered<Reference> {
    match selector {
        Selector::Is(reference) => Ok(reference.clone()),
        _ => phrase.refuse("this must be one card that is known; choose it first"),
    }
}
