//! Turns the IR's trees into [`Code`].

use std::marker::PhantomData;

use cardc_ir::{
    Ability, AbilityKind, Argument, Change, Continuous, Copies, Definition, Effect, Game, Keyword, Modifier, Played,
    Pool, Selector, Triggered, walk,
};

use crate::code::{Choose, KeywordCode, KeywordUse, Op};
use crate::{
    AbilityCode, AbilityId, ChangeCode, Code, ContinuousCode, ContinuousId, Dialect, Form, KeywordId, ModifierCode,
    OpId, PlayedCode, TriggerCode, TriggerId,
};

/// How many keywords deep a definition can be built on others. One that is built on itself stops here.
const HIGHEST_KEYWORD: u8 = cardc_ir::limits::MAX_KEYWORD_DEPTH as u8;
/// How far a choice looks ahead for the action that it is made for.
const MOST_FOLLOWERS: usize = 8;

impl<G: Game> Code<G> {
    /// The pool's code, and the printed abilities of each of its cards.
    pub fn lower<D: Dialect<G>>(pool: &Pool<G>) -> (Self, Vec<Vec<AbilityId>>) {
        let code = Self { ops: vec![], abilities: vec![], continuous: vec![], triggers: vec![], keywords: vec![] };
        let mut lowering = Lowering::<G, D> { code, pool, depth: 0, dialect: PhantomData };
        for keyword in &pool.keywords {
            let id = lowering.keyword_id(&keyword.name);
            let (abilities, action) = match &keyword.definition {
                Definition::Abilities(abilities) => (lowering.abilities(abilities), None),
                Definition::Action(played) => (Vec::new(), Some(lowering.played(played))),
            };
            let entry = &mut lowering.code.keywords[id.index()];
            (entry.abilities, entry.action) = (abilities, action);
            (entry.copies, entry.may_be_negative) = (keyword.copies, D::may_be_negative(keyword));
        }
        lowering.rank_keywords();
        let cards = pool.cards.iter().map(|card| lowering.abilities(&card.abilities)).collect();
        (lowering.code, cards)
    }
}

struct Lowering<'p, G: Game, D> {
    code: Code<G>,
    pool: &'p Pool<G>,
    /// How many definitions are being filled in, one inside another.
    depth: u8,
    dialect: PhantomData<D>,
}

impl<G: Game, D: Dialect<G>> Lowering<'_, G, D> {
    fn abilities(&mut self, abilities: &[Ability<G>]) -> Vec<AbilityId> {
        abilities.iter().map(|ability| self.ability(ability)).collect()
    }

    fn ability(&mut self, ability: &Ability<G>) -> AbilityId {
        let form = match &ability.kind {
            AbilityKind::Keyword(keyword) => Form::Keyword(self.keyword(keyword)),
            AbilityKind::Static(parts) => Form::Static(parts.iter().map(|part| self.continuous(part)).collect()),
            AbilityKind::Frame(frame) => {
                Form::Static(D::frame(frame).iter().map(|part| self.continuous(part)).collect())
            }
            AbilityKind::Triggered(triggered) => Form::Triggered(self.trigger(triggered)),
            AbilityKind::Played(played) => Form::Played(self.played(played)),
        };
        AbilityId(push(&mut self.code.abilities, AbilityCode { source: ability.clone(), form }))
    }

    fn played(&mut self, played: &Played<G>) -> PlayedCode<G> {
        let cost = played.cost.as_ref().map(|cost| self.effect(cost));
        let effect = self.effect(&played.effect);
        let steps = if let Op::Sequence(steps) = &self.code[effect] { steps } else { std::slice::from_ref(&effect) };
        let keyword = steps.iter().find_map(|step| match &self.code[*step] {
            Op::Keyword(used) => Some(used.keyword),
            _ => None,
        });
        let options = match steps.first().map(|first| &self.code[*first]) {
            Some(Op::OneOf { options, .. }) => options.clone(),
            _ => Vec::new(),
        };
        PlayedCode { cost, only_if: played.only_if.clone(), effect, timing: played.timing.clone(), keyword, options }
    }

    fn trigger(&mut self, triggered: &Triggered<G>) -> TriggerId {
        let Triggered { event, condition, effect, once_per_turn } = triggered;
        let effect = self.effect(effect);
        let code =
            TriggerCode { event: event.clone(), condition: condition.clone(), effect, once_per_turn: *once_per_turn };
        TriggerId(push(&mut self.code.triggers, code))
    }

    fn continuous(&mut self, continuous: &Continuous<G>) -> ContinuousId {
        let modifier = match &continuous.modifier {
            Modifier::Objects { objects, changes } => ModifierCode::Objects {
                objects: objects.clone(),
                changes: changes.iter().filter_map(|change| self.change(change)).collect(),
            },
            Modifier::Rule(rule) => ModifierCode::Rule {
                rule: rule.clone(),
                cost: D::rule_effect(rule).map(|effect| self.effect(&effect)),
                amount: D::rule_amount(rule).cloned(),
            },
        };
        let code = ContinuousCode { condition: continuous.condition.clone(), modifier };
        ContinuousId(push(&mut self.code.continuous, code))
    }

    fn change(&mut self, change: &Change<G>) -> Option<ChangeCode<G>> {
        Some(match change {
            // Only the copies of a definition that are filled in are run.
            Change::Parameter => return None,
            Change::Grant(ability) => ChangeCode::Grant(self.ability(ability)),
            Change::Lose(loss) => ChangeCode::Lose(loss.clone()),
            Change::Game(change) => {
                ChangeCode::Game { change: change.clone(), amount: D::change_amount(change).cloned() }
            }
        })
    }

    fn effect(&mut self, effect: &Effect<G>) -> OpId {
        let op = match effect {
            Effect::Sequence(steps) => Op::Sequence(self.sequence(steps)),
            Effect::Choose { player, choice, slot, such_that } => Op::Choose(Box::new(Choose {
                player: player.clone(),
                choice: choice.clone(),
                slot: *slot,
                such_that: such_that.as_deref().cloned(),
                followers: Vec::new(),
            })),
            Effect::May { player, effect, then, otherwise } => Op::May {
                player: player.clone(),
                effect: self.effect(effect),
                then: self.optional(then),
                otherwise: self.optional(otherwise),
            },
            Effect::Must { cost, then } => Op::Must { cost: self.effect(cost), then: self.optional(then) },
            Effect::If { condition, then, otherwise } => Op::If {
                condition: Box::new(condition.clone()),
                then: self.effect(then),
                otherwise: self.optional(otherwise),
            },
            Effect::OneOf { player, options } => {
                Op::OneOf { player: player.clone(), options: options.iter().map(|one| self.effect(one)).collect() }
            }
            Effect::ForEach { objects, slot, effect } => {
                Op::ForEach { objects: Box::new(objects.clone()), slot: *slot, effect: self.effect(effect) }
            }
            Effect::ForEachPlayer { slot, effect } => Op::ForEachPlayer { slot: *slot, effect: self.effect(effect) },
            Effect::Lasting { continuous, duration } => {
                Op::Lasting { continuous: self.continuous(continuous), duration: Box::new(duration.clone()) }
            }
            Effect::Delayed { trigger, repeats, expires } => {
                Op::Delayed { trigger: self.trigger(trigger), repeats: *repeats, expires: Box::new(expires.clone()) }
            }
            Effect::Instead => Op::Instead,
            Effect::Repeat { effect, until } => {
                Op::Repeat { effect: self.effect(effect), until: Box::new(until.clone()) }
            }
            Effect::Keyword(keyword) => Op::Keyword(Box::new(self.keyword(keyword))),
            Effect::Parameter => Op::Parameter,
            Effect::Do(action) => Self::action(action, None),
            Effect::Tally { action, slot } => Self::action(action, Some(*slot)),
        };
        OpId(push(&mut self.code.ops, op))
    }

    fn optional(&mut self, effect: &Option<Box<Effect<G>>>) -> Option<OpId> {
        effect.as_ref().map(|effect| self.effect(effect))
    }

    fn sequence(&mut self, steps: &[Effect<G>]) -> Vec<OpId> {
        let ops: Vec<OpId> = steps.iter().map(|step| self.effect(step)).collect();
        for (index, op) in ops.iter().enumerate() {
            if let Op::Choose(choose) = &mut self.code.ops[op.index()] {
                choose.followers = ops[index + 1..].iter().take(MOST_FOLLOWERS).copied().collect();
            }
        }
        ops
    }

    fn action(action: &G::Action, tally: Option<cardc_ir::Slot>) -> Op<G> {
        let mut remembers = Vec::new();
        walk::each(action, |selector: &Selector<G>| {
            if let Selector::Remember { selector, slot } = selector {
                remembers.push((*slot, (**selector).clone()));
            }
        });
        Op::Do { action: Box::new(action.clone()), remembers, tally }
    }

    fn keyword(&mut self, keyword: &Keyword<G>) -> KeywordUse<G> {
        let effect = if let Argument::Effect(effect) = &keyword.argument { Some(self.effect(effect)) } else { None };
        let filled = match self.pool.keyword(&keyword.name).map(|found| &found.definition) {
            Some(Definition::Abilities(abilities)) if self.depth < HIGHEST_KEYWORD => keyword.argument.fill(abilities),
            _ => None,
        };
        self.depth += 1;
        let filled = filled.map(|abilities| self.abilities(&abilities));
        self.depth -= 1;
        KeywordUse {
            keyword: self.keyword_id(&keyword.name),
            number: keyword.argument.number().cloned(),
            effect,
            filled,
        }
    }

    fn keyword_id(&mut self, name: &str) -> KeywordId {
        let keywords = &mut self.code.keywords;
        if let Some((index, _)) = (0..).zip(keywords.iter()).find(|(_, keyword)| &*keyword.name == name) {
            return KeywordId(index);
        }
        let (name, copies) = (name.into(), Copies::Layered);
        let entry = KeywordCode { name, copies, may_be_negative: false, height: 0, abilities: vec![], action: None };
        KeywordId(push(keywords, entry))
    }

    fn rank_keywords(&mut self) {
        for _ in 0..HIGHEST_KEYWORD {
            let code = &self.code;
            let above = |ability: &AbilityId| match &code[*ability].form {
                Form::Keyword(inner) => code[inner.keyword].height + 1,
                Form::Static(_) | Form::Triggered(_) | Form::Played(_) => 0,
            };
            let heights: Vec<u8> =
                code.keywords.iter().map(|keyword| keyword.abilities.iter().map(above).max().unwrap_or(0)).collect();
            for (keyword, height) in self.code.keywords.iter_mut().zip(heights) {
                keyword.height = height;
            }
        }
    }
}

fn push<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    u32::try_from(table.len() - 1).unwrap_or(u32::MAX)
}
