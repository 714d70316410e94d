//! The IR of a pool, flattened so that a number names each node that a game can wait at.

use std::ops::Index;
use std::sync::Arc;

use cardc_ir::{Ability, Amount, Choice, Condition, Copies, Duration, Game, Loss, Player, Pool, Selector, Slot};
use serde::{Deserialize, Serialize};

/// The same pool, lowered in the same order, gives the same ids.
#[derive(Debug)]
pub struct Code<G: Game> {
    pub(crate) ops: Vec<Op<G>>,
    pub(crate) abilities: Vec<AbilityCode<G>>,
    pub(crate) continuous: Vec<ContinuousCode<G>>,
    pub(crate) triggers: Vec<TriggerCode<G>>,
    pub(crate) keywords: Vec<KeywordCode<G>>,
}

#[derive(Debug)]
pub struct AbilityCode<G: Game> {
    pub source: Ability<G>,
    pub form: Form<G>,
}

#[derive(Debug)]
pub enum Form<G: Game> {
    Keyword(KeywordUse<G>),
    /// A static ability or a frame.
    Static(Vec<ContinuousId>),
    Triggered(TriggerId),
    Played(PlayedCode<G>),
}

#[derive(Debug)]
pub struct PlayedCode<G: Game> {
    pub cost: Option<OpId>,
    pub only_if: Option<Condition<G>>,
    pub effect: OpId,
    pub timing: G::Timing,
    /// The keyword that stands after the cost.
    pub keyword: Option<KeywordId>,
    /// The options of a leading "choose one".
    pub options: Vec<OpId>,
}

#[derive(Debug)]
pub struct TriggerCode<G: Game> {
    pub event: G::Event,
    pub condition: Option<Condition<G>>,
    pub effect: OpId,
    pub once_per_turn: bool,
}

#[derive(Debug)]
pub struct ContinuousCode<G: Game> {
    pub condition: Option<Condition<G>>,
    pub modifier: ModifierCode<G>,
}

#[derive(Debug)]
pub enum ModifierCode<G: Game> {
    Objects { objects: Selector<G>, changes: Vec<ChangeCode<G>> },
    Rule { rule: G::Rule, cost: Option<OpId>, amount: Option<Amount<G>> },
}

#[derive(Debug)]
pub enum ChangeCode<G: Game> {
    Grant(AbilityId),
    Lose(Loss<G>),
    Game { change: G::Change, amount: Option<Amount<G>> },
}

#[derive(Debug)]
pub struct KeywordUse<G: Game> {
    pub keyword: KeywordId,
    pub number: Option<Amount<G>>,
    /// The definition's abilities, with the abilities, cards or condition that the card prints filled in.
    pub filled: Option<Vec<AbilityId>>,
    pub effect: Option<OpId>,
}

#[derive(Debug)]
pub struct KeywordCode<G: Game> {
    pub name: Arc<str>,
    pub(crate) copies: Copies,
    pub(crate) may_be_negative: bool,
    /// A keyword is higher than each that stands alone in its definition.
    pub(crate) height: u8,
    pub abilities: Vec<AbilityId>,
    pub action: Option<PlayedCode<G>>,
}

/// An [`Effect`](cardc_ir::Effect) whose parts are ids.
#[derive(Debug)]
pub enum Op<G: Game> {
    Sequence(Vec<OpId>),
    Choose(Box<Choose<G>>),
    May { player: Player<G>, effect: OpId, then: Option<OpId>, otherwise: Option<OpId> },
    Must { cost: OpId, then: Option<OpId> },
    If { condition: Box<Condition<G>>, then: OpId, otherwise: Option<OpId> },
    OneOf { player: Player<G>, options: Vec<OpId> },
    ForEach { objects: Box<Selector<G>>, slot: Slot, effect: OpId },
    Repeat { effect: OpId, until: Box<Condition<G>> },
    ForEachPlayer { slot: Slot, effect: OpId },
    Lasting { continuous: ContinuousId, duration: Box<Duration<G>> },
    Delayed { trigger: TriggerId, repeats: bool, expires: Box<Duration<G>> },
    Instead,
    Keyword(Box<KeywordUse<G>>),
    Parameter,
    Do { action: Box<G::Action>, remembers: Vec<(Slot, Selector<G>)>, tally: Option<Slot> },
}

#[derive(Debug)]
pub struct Choose<G: Game> {
    pub player: Player<G>,
    pub choice: Choice<G>,
    pub slot: Slot,
    pub such_that: Option<Condition<G>>,
    /// The steps that follow it in its sequence.
    pub followers: Vec<OpId>,
}

macro_rules! id {
    ($name:ident, $table:ident, $count:ident, $entry:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name(pub(crate) u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<G: Game> Index<$name> for Code<G> {
            type Output = $entry<G>;

            fn index(&self, id: $name) -> &$entry<G> {
                &self.$table[id.index()]
            }
        }

        impl<G: Game> Code<G> {
            pub fn $count(&self) -> usize {
                self.$table.len()
            }
        }
    };
}

id!(OpId, ops, op_count, Op);
id!(AbilityId, abilities, ability_count, AbilityCode);
id!(ContinuousId, continuous, continuous_count, ContinuousCode);
id!(TriggerId, triggers, trigger_count, TriggerCode);
id!(KeywordId, keywords, keyword_count, KeywordCode);

impl<G: Game> Code<G> {
    pub fn ability_ids(&self) -> impl Iterator<Item = AbilityId> + use<G> {
        (0..).take(self.abilities.len()).map(AbilityId)
    }

    /// In the order of their ids.
    pub fn all_continuous(&self) -> &[ContinuousCode<G>] {
        &self.continuous
    }

    /// Differs between pools whose saved games do not fit one another. `pool` is the one that was lowered.
    pub fn fingerprint(&self, pool: &Pool<G>) -> u64 {
        let texts = pool.cards.iter().flat_map(|card| [&card.name, &card.text]);
        let counts = [self.op_count(), self.ability_count(), self.continuous_count()];
        let words = texts.flat_map(|text| text.bytes().map(u64::from)).chain(counts.map(|count| count as u64));
        // FNV-1a.
        words.fold(0xcbf2_9ce4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x100_0000_01b3))
    }

    /// Whether the ability is a keyword with a number.
    pub fn has_number(&self, ability: AbilityId) -> bool {
        matches!(&self[ability].form, Form::Keyword(used) if used.number.is_some())
    }

    pub fn keyword_name(&self, keyword: Option<KeywordId>) -> Option<Arc<str>> {
        keyword.map(|keyword| Arc::clone(&self[keyword].name))
    }

    /// The abilities of its definition, if the ability is a keyword that stands alone.
    pub fn unfolds_to(&self, ability: AbilityId) -> &[AbilityId] {
        match &self[ability].form {
            Form::Keyword(used) => used.filled.as_ref().unwrap_or(&self[used.keyword].abilities),
            Form::Static(_) | Form::Triggered(_) | Form::Played(_) => &[],
        }
    }

    pub fn action(&self, op: OpId) -> Option<&G::Action> {
        if let Op::Do { action, .. } = &self[op] { Some(action) } else { None }
    }

    /// How long a lasting or delayed effect goes on.
    pub fn duration(&self, op: OpId) -> Option<&Duration<G>> {
        match &self[op] {
            Op::Lasting { duration, .. } | Op::Delayed { expires: duration, .. } => Some(duration),
            _ => None,
        }
    }

    /// The amount that is worked out when a change is made: its own, or the number of a keyword that it grants.
    pub fn amount_of<'c>(&'c self, change: &'c ChangeCode<G>) -> Option<&'c Amount<G>> {
        match change {
            ChangeCode::Grant(ability) => match &self[*ability].form {
                Form::Keyword(used) => used.number.as_ref(),
                Form::Static(_) | Form::Triggered(_) | Form::Played(_) => None,
            },
            ChangeCode::Lose(_) => None,
            ChangeCode::Game { amount, .. } => amount.as_ref(),
        }
    }

    /// Whether an action that passes `test` can happen as `op` resolves, in the keywords that it uses too.
    pub fn any_action(&self, op: OpId, mut test: impl FnMut(&G::Action) -> bool) -> bool {
        if let Op::Do { action, .. } = &self[op] {
            return test(action);
        }
        self.finds_action(op, &mut test, &mut Vec::new())
    }

    /// `called` are the keywords whose definitions have been looked into.
    fn finds_action(&self, op: OpId, test: &mut impl FnMut(&G::Action) -> bool, called: &mut Vec<KeywordId>) -> bool {
        match &self[op] {
            Op::Do { action, .. } => test(action),
            Op::Keyword(used) => {
                let is_new = !called.contains(&used.keyword);
                called.extend(is_new.then_some(used.keyword));
                let definition = self[used.keyword].action.as_ref().filter(|_| is_new).map(|played| played.effect);
                definition.into_iter().chain(used.effect).any(|op| self.finds_action(op, test, called))
            }
            other => other.branches().any(|op| self.finds_action(op, test, called)),
        }
    }
}

impl<G: Game> Op<G> {
    /// The effects directly inside this one that happen as it resolves, in order.
    pub(crate) fn branches(&self) -> impl DoubleEndedIterator<Item = OpId> + '_ {
        let (many, few): (&[OpId], _) = match self {
            Self::Sequence(ops) | Self::OneOf { options: ops, .. } => (ops, [None; 3]),
            Self::May { effect, then, otherwise, .. } => (&[], [Some(*effect), *then, *otherwise]),
            Self::Must { cost: first, then: second } | Self::If { then: first, otherwise: second, .. } => {
                (&[], [Some(*first), *second, None])
            }
            Self::ForEach { effect, .. } | Self::Repeat { effect, .. } | Self::ForEachPlayer { effect, .. } => {
                (&[], [Some(*effect), None, None])
            }
            Self::Choose(_)
            | Self::Lasting { .. }
            | Self::Delayed { .. }
            | Self::Instead
            | Self::Keyword(_)
            | Self::Parameter
            | Self::Do { .. } => (&[], [None; 3]),
        };
        many.iter().copied().chain(few.into_iter().flatten())
    }
}
