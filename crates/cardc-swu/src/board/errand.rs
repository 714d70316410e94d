//! Looks ahead in an effect, to see what a choice is for and whether the effect would do anything.

use cardc_interp::{ChangeCode, Choose, Evaluate, Host, Mode, ModifierCode, Object, Op, OpId, Scope, Value};
use cardc_ir::Slot;
use cardc_ir::swu::{Action, Choice, Duration, Moment, Period, Pick, Reference, Selector, Swu, Works};

use super::{Board, Ledger};
use crate::library::Topics;
use crate::{Position, opponent};

/// What some steps of an effect begin with.
enum Lead<'g> {
    Action(&'g Action),
    /// They only prepare for what follows.
    Nothing,
    Unknown,
}

impl<'g> Board<'g> {
    /// The action that comes straight after the choice and acts on what is chosen, as `scope` has it.
    pub fn errand(&self, choose: &Choose<Swu>, scope: &Scope) -> Option<&'g Action> {
        let Lead::Action(action) = self.lead(&choose.followers, scope) else { return None };
        acts_on(action, choose.slot).then_some(action)
    }

    /// The same, if the object were chosen.
    pub fn errand_for(&self, choose: &Choose<Swu>, object: Object, scope: &Scope) -> Option<&'g Action> {
        let is_errand = |op: &OpId| self.library.code.any_action(*op, |action| acts_on(action, choose.slot));
        choose.followers.iter().any(is_errand).then_some(())?;
        let mut tried = scope.clone();
        tried.bind_object(choose.slot, object);
        self.errand(choose, &tried)
    }

    /// The action with which an effect begins, after any choice for it.
    pub fn first_action(&self, op: OpId, scope: &Scope) -> Option<&'g Action> {
        let code = &self.library.code;
        let steps = if let Op::Sequence(steps) = &code[op] { &steps[..] } else { std::slice::from_ref(&op) };
        let choices = steps.iter().take(1).filter(|step| matches!(code[**step], Op::Choose(_))).count();
        if let Lead::Action(action) = self.lead(&steps[choices..], scope) { Some(action) } else { None }
    }

    fn lead(&self, steps: &[OpId], scope: &Scope) -> Lead<'g> {
        for step in steps {
            let lead = match &self.library.code[*step] {
                Op::Do { action, .. } => Lead::Action(action),
                Op::Sequence(inner) => self.lead(inner, scope),
                Op::If { condition, then, otherwise } => {
                    let taken = if self.holds(condition, scope.context()) { Some(*then) } else { *otherwise };
                    self.lead(taken.as_slice(), scope)
                }
                Op::Lasting { .. } | Op::Delayed { .. } => Lead::Nothing,
                Op::Choose(_)
                | Op::May { .. }
                | Op::Must { .. }
                | Op::OneOf { .. }
                | Op::ForEach { .. }
                | Op::Repeat { .. }
                | Op::ForEachPlayer { .. }
                | Op::Instead
                | Op::Keyword(_)
                | Op::Parameter => Lead::Unknown,
            };
            if !matches!(lead, Lead::Nothing) {
                return lead;
            }
        }
        Lead::Nothing
    }

    /// A player picks only a unit that can attack or a card that can be played. Of resources, which they may
    /// rearrange (1.7.4), they pick only one that would turn.
    pub(super) fn fit_to_errand(&self, choose: &Choose<Swu>, options: &mut Vec<Object>, scope: &Scope) {
        let code = &self.library.code;
        options.retain(|it| self.reach(*it, scope).is_none_or(|id| self.table[id].position != Position::SetAside));
        let leads_to = |test: fn(&Action) -> bool| {
            choose.followers.iter().any(|op| code.any_action(*op, |it| test(it) && acts_on(it, choose.slot)))
        };
        if let Choice::Objects { among, .. } = &choose.choice
            && self.derived.topics.contains(Topics::PILOTS)
            && leads_to(|action| matches!(action, Action::Deploy { .. }))
        {
            *options = Board { is_boarding: true, ..*self }.select(among, scope.context());
        }
        let is_resource = |it: &Object| self.table[self.table.card_of(*it)].position == Position::Resource;
        let turns =
            options.iter().any(is_resource) && leads_to(|it| matches!(it, Action::Ready(_) | Action::Exhaust(_)));
        if !turns && !leads_to(|action| matches!(action, Action::Attack(_) | Action::Play(_))) {
            return;
        }
        let (mut tried, may_get_cheaper) = (scope.clone(), self.prepares_a_discount(&choose.followers));
        options.retain(|object| {
            tried.bind_object(choose.slot, *object);
            match self.errand(choose, &tried) {
                Some(Action::Play(_)) if may_get_cheaper => true,
                Some(Action::Ready(_) | Action::Exhaust(_)) if !is_resource(object) => true,
                Some(Action::Deploy { .. }) | None => true,
                Some(action) => !self.subjects(action, tried.context()).cards.is_empty(),
            }
        });
    }

    /// Whether a lasting effect before the first action may change what a card costs.
    fn prepares_a_discount(&self, steps: &[OpId]) -> bool {
        let code = &self.library.code;
        let works_in_play = |ability: cardc_interp::AbilityId| code[ability].source.works == Works::WhilePlayed;
        steps.iter().take_while(|step| code.action(**step).is_none()).any(|step| {
            let Op::Lasting { continuous, .. } = &code[*step] else { return false };
            match &code[*continuous].modifier {
                ModifierCode::Rule { .. } => self.library.continuous[continuous.index()].topic == Topics::PRICE,
                ModifierCode::Objects { changes, .. } => changes.iter().any(|change| {
                    matches!(change, ChangeCode::Grant(it) if code.unfolds_to(*it).iter().chain([it]).copied().any(works_in_play))
                }),
            }
        })
    }

    /// Whether the effect could change the game now, with some of its choices (1.16.2).
    pub fn could_change_game(&self, op: OpId, scope: &mut Scope) -> bool {
        let any =
            |ops: &[Option<OpId>], scope: &mut Scope| ops.iter().flatten().any(|op| self.could_change_game(*op, scope));
        match &self.library.code[op] {
            Op::Sequence(ops) | Op::OneOf { options: ops, .. } => {
                ops.iter().any(|op| self.could_change_game(*op, scope))
            }
            Op::Choose(choose) => {
                let value = match &choose.choice {
                    Choice::Objects { among, .. } => Value::Objects(choose.objects(self, among, Mode::Effect, scope)),
                    Choice::Number { .. } => Value::Number(1),
                    // What follows depends on an answer for which there is no best guess.
                    Choice::Game(Pick::Arena | Pick::Name) => return true,
                    Choice::Player | Choice::Game(Pick::Opponent) => Value::Player(opponent(scope.you)),
                };
                scope.bind(choose.slot, value);
                false
            }
            Op::May { effect, otherwise, .. } => any(&[Some(*effect), *otherwise], scope),
            Op::Must { cost: effect, .. } | Op::Repeat { effect, .. } => self.could_change_game(*effect, scope),
            Op::If { condition, then, otherwise } => {
                any(&[if self.holds(condition, scope.context()) { Some(*then) } else { *otherwise }], scope)
            }
            Op::ForEach { objects, slot, effect } => self.select(objects, scope.context()).into_iter().any(|object| {
                scope.bind_object(*slot, object);
                self.could_change_game(*effect, scope)
            }),
            Op::ForEachPlayer { slot, effect } => self.seats().iter().any(|seat| {
                scope.bind(*slot, Value::Player(*seat));
                self.could_change_game(*effect, scope)
            }),
            Op::Lasting { duration, .. } | Op::Delayed { expires: duration, .. }
                if **duration == Duration::Until(Moment::End(Period::Attack)) =>
            {
                false
            }
            Op::Lasting { continuous, .. } => match &self.library.code[*continuous].modifier {
                ModifierCode::Objects { objects, .. } => !self.select(objects, scope.context()).is_empty(),
                ModifierCode::Rule { .. } => true,
            },
            Op::Delayed { .. } | Op::Keyword(_) | Op::Parameter => true,
            Op::Instead => false,
            Op::Do { action, .. } => {
                self.try_out(action, Mode::Effect, &mut Ledger::default(), scope.context()).is_some()
            }
        }
    }
}

/// Whether it is an action for which a choice is made, and acts on that slot.
fn acts_on(action: &Action, slot: Slot) -> bool {
    let is_slot = |reference: &Reference| *reference == Reference::Slot(slot);
    let is_chosen =
        |selector: &Selector| selector.conjuncts().iter().any(|it| matches!(it, Selector::Is(it) if is_slot(it)));
    match action {
        Action::Attack(attack) => is_chosen(&attack.attacker),
        Action::Play(play) => is_chosen(&play.cards),
        Action::Ready(cards) | Action::Exhaust(cards) => is_chosen(cards),
        Action::Deploy { onto } => onto.as_ref().is_some_and(is_slot),
        _ => false,
    }
}
