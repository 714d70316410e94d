//! Tries a cost out, through all its choices, without paying it.

use std::cell::Cell;

use cardc_ir::{Choice, Game, Slot};
use smallvec::SmallVec;

use crate::choice::{bounds, numbers};
use crate::code::{Choose, Op};
use crate::{Evaluate, Host, Mode, ModifierCode, OpId, PlayedCode, Scope, Value};

/// A cost that takes more steps than this to try out, or more nested choices, counts as unpayable.
const MOST_STEPS: u32 = 20_000;
const DEEPEST: u32 = 24;

/// Whether the cost can be paid in full.
pub fn can_pay<G: Game, H: Host<G>>(host: &H, cost: OpId, mode: Mode, scope: &Scope, ledger: H::Ledger) -> bool {
    Trial::new(host, [Goal::Pay(cost, mode)], scope, ledger).succeeds()
}

/// Whether the condition holds, the cost can be paid, and the choices with which `effect` begins can be made. `effect`
/// is the ability's, or one of its options, and `cost` is the ability's unless it is waived.
pub fn can_play<G: Game, H: Host<G>>(
    host: &H,
    played: &PlayedCode<G>,
    cost: Option<OpId>,
    effect: OpId,
    scope: &Scope,
    ledger: H::Ledger,
) -> bool {
    if !host.allows(&played.only_if, scope.context()) {
        return false;
    }
    let begin = may_choose(&host.code()[effect]).then_some(Goal::Begin(effect));
    let goals = begin.into_iter().chain(cost.map(|cost| Goal::Pay(cost, Mode::Cost(scope.you))));
    Trial::new(host, goals, scope, ledger).succeeds()
}

#[derive(Clone)]
pub(crate) enum Goal {
    Pay(OpId, Mode),
    /// The choices with which it begins can be made.
    Begin(OpId),
    /// Its first step does something.
    First(OpId),
    Bind(Slot, Value),
    Return(Box<Scope>),
}

pub(crate) struct Trial<'h, G: Game, H: Host<G>> {
    host: &'h H,
    /// A stack: the last comes first.
    goals: SmallVec<[Goal; 4]>,
    scope: Scope,
    ledger: H::Ledger,
    depth: u32,
}

/// What one goal came to.
enum Progress {
    Met,
    /// A choice tried all the remaining goals too.
    Decided(bool),
}

const FAILED: Progress = Progress::Decided(false);

impl<'h, G: Game, H: Host<G>> Trial<'h, G, H> {
    pub(crate) fn new(host: &'h H, goals: impl IntoIterator<Item = Goal>, scope: &Scope, ledger: H::Ledger) -> Self {
        Self { host, goals: goals.into_iter().collect(), scope: scope.clone(), ledger, depth: 0 }
    }

    pub(crate) fn succeeds(self) -> bool {
        self.search(&Cell::new(MOST_STEPS))
    }

    /// Whether the goals can be met after one more.
    pub(crate) fn succeeds_after(&self, goal: Goal) -> bool {
        self.branch(goal, &Cell::new(MOST_STEPS))
    }

    fn branch(&self, goal: Goal, fuel: &Cell<u32>) -> bool {
        let goals = self.goals.iter().cloned().chain([goal]).collect();
        let (scope, ledger) = (self.scope.clone(), self.ledger.clone());
        self.depth < DEEPEST && Self { host: self.host, goals, scope, ledger, depth: self.depth + 1 }.search(fuel)
    }

    fn search(mut self, fuel: &Cell<u32>) -> bool {
        while let Some(goal) = self.goals.pop() {
            let Some(left) = fuel.get().checked_sub(1) else { return false };
            fuel.set(left);
            let progress = match goal {
                Goal::Pay(op, mode) => self.pay(op, mode, fuel),
                Goal::Begin(op) => self.begin(op, fuel),
                Goal::First(op) => self.first(op, fuel),
                Goal::Bind(slot, value) => {
                    self.scope.bind(slot, value);
                    Progress::Met
                }
                Goal::Return(scope) => {
                    self.scope = *scope;
                    Progress::Met
                }
            };
            if let Progress::Decided(success) = progress {
                return success;
            }
        }
        self.host.settles(&self.ledger)
    }

    fn pay(&mut self, op: OpId, mode: Mode, fuel: &Cell<u32>) -> Progress {
        let host = self.host;
        let goal = |op| Goal::Pay(op, mode);
        match &host.code()[op] {
            Op::Sequence(steps) => self.goals.extend(steps.iter().rev().copied().map(goal)),
            Op::Choose(choose) => return self.choose(choose, mode, fuel),
            Op::If { condition, then, otherwise } => {
                let taken = if host.holds(condition, self.scope.context()) { Some(*then) } else { *otherwise };
                self.goals.extend(taken.map(goal));
            }
            Op::OneOf { options, .. } => {
                return Progress::Decided(options.iter().any(|option| self.branch(goal(*option), fuel)));
            }
            Op::ForEach { objects, slot, effect } => {
                for object in host.select_in(mode, objects, self.scope.context()).into_iter().rev() {
                    self.goals.extend([goal(*effect), Goal::Bind(*slot, Value::Objects(vec![object]))]);
                }
            }
            Op::Repeat { effect, .. } => self.goals.push(goal(*effect)),
            Op::ForEachPlayer { slot, effect } => {
                for seat in host.seats().iter().rev() {
                    self.goals.extend([goal(*effect), Goal::Bind(*slot, Value::Player(*seat))]);
                }
            }
            Op::Lasting { continuous, .. } => {
                if let ModifierCode::Objects { objects, .. } = &host.code()[*continuous].modifier
                    && host.select(objects, self.scope.context()).is_empty()
                {
                    return FAILED;
                }
            }
            Op::Keyword(_) | Op::Parameter => return self.call(op, goal),
            Op::Do { action, remembers, tally } => {
                remember(host, remembers, mode, &mut self.scope);
                let Some(done) = host.afford(action, mode, &mut self.ledger, self.scope.context()) else {
                    return FAILED;
                };
                if let Some(slot) = tally {
                    self.scope.bind(*slot, Value::Number(done));
                }
            }
            Op::May { .. } | Op::Must { .. } | Op::Delayed { .. } | Op::Instead => {}
        }
        Progress::Met
    }

    fn begin(&mut self, op: OpId, fuel: &Cell<u32>) -> Progress {
        let code = self.host.code();
        match &code[op] {
            Op::Sequence(steps) => {
                let choices = steps.iter().take_while(|step| matches!(code[**step], Op::Choose(_))).count();
                let first = steps.iter().take(choices + 1).filter(|step| may_choose(&code[**step]));
                self.goals.extend(first.rev().copied().map(Goal::Begin));
                Progress::Met
            }
            Op::Choose(choose) => self.choose(choose, Mode::Effect, fuel),
            Op::OneOf { options, .. } => {
                Progress::Decided(options.iter().any(|one| self.branch(Goal::Begin(*one), fuel)))
            }
            Op::Keyword(_) | Op::Parameter => self.call(op, Goal::Begin),
            _ => Progress::Met,
        }
    }

    fn first(&mut self, op: OpId, fuel: &Cell<u32>) -> Progress {
        match &self.host.code()[op] {
            Op::Sequence(steps) => {
                self.goals.extend(steps.first().copied().map(Goal::First));
                Progress::Met
            }
            Op::OneOf { options, .. } => {
                Progress::Decided(options.iter().any(|one| self.branch(Goal::First(*one), fuel)))
            }
            Op::Keyword(_) | Op::Parameter => self.call(op, Goal::First),
            Op::Choose(_) | Op::Do { .. } | Op::Lasting { .. } => self.pay(op, Mode::Effect, fuel),
            _ => Progress::Met,
        }
    }

    fn call(&mut self, op: OpId, goal: impl Fn(OpId) -> Goal) -> Progress {
        let Callee::Body(body, scope) = callee(self.host, op, &self.scope) else { return FAILED };
        let outer = std::mem::replace(&mut self.scope, scope);
        if !self.goals.is_empty() {
            self.goals.push(Goal::Return(Box::new(outer)));
        }
        self.goals.push(goal(body));
        Progress::Met
    }

    fn choose(&mut self, choose: &Choose<G>, mode: Mode, fuel: &Cell<u32>) -> Progress {
        let (host, context) = (self.host, self.scope.context());
        let works = |value| self.branch(Goal::Bind(choose.slot, value), fuel);
        let is_last = self.goals.is_empty();
        Progress::Decided(match &choose.choice {
            Choice::Objects { among, count, .. } => {
                let (fewest, _) = bounds(host, count, context);
                let needed = if mode == Mode::Effect { fewest.min(1) } else { fewest };
                if needed == 0 && mode == Mode::Effect {
                    return Progress::Met;
                }
                let options = choose.objects(host, among, mode, &self.scope).into_iter();
                if is_last && needed == 1 {
                    return Progress::Decided(options.len() > 0 && host.settles(&self.ledger));
                }
                let mut fit = Vec::new();
                for one in options.filter(|one| works(Value::Objects(vec![*one]))) {
                    fit.push(one);
                    if fit.len() > 1 && !choose.accepts(host, Value::Objects(fit.clone()), &self.scope) {
                        fit.pop();
                    } else if fit.len() >= needed {
                        break;
                    }
                }
                match needed {
                    0 => !fit.is_empty() || works(Value::Objects(Vec::new())),
                    1 => !fit.is_empty(),
                    _ => fit.len() == needed && works(Value::Objects(fit)),
                }
            }
            Choice::Number { up_to } => {
                let legal =
                    |number| choose.accepts(host, Value::Number(number), &self.scope) && works(Value::Number(number));
                legal(0) || !numbers(host, up_to, context, legal).is_empty()
            }
            Choice::Player => host.seats().iter().any(|seat| works(Value::Player(*seat))),
            // The goals that follow cannot be tried without the game's own options.
            Choice::Game(_) if mode == Mode::Effect => host.settles(&self.ledger),
            Choice::Game(_) => return Progress::Met,
        })
    }
}

/// Whether the effect can begin with a choice.
fn may_choose<G: Game>(op: &Op<G>) -> bool {
    matches!(op, Op::Sequence(_) | Op::Choose(_) | Op::OneOf { .. } | Op::Keyword(_) | Op::Parameter)
}

pub(crate) enum Callee {
    Body(OpId, Scope),
    /// There is no such effect, or the keyword's condition is false.
    Barred,
    Endless,
}

/// What a keyword or a parameter stands for here.
pub(crate) fn callee<G: Game>(host: &impl Host<G>, op: OpId, scope: &Scope) -> Callee {
    let Op::Keyword(used) = &host.code()[op] else {
        return scope.parameter_effect().map_or(Callee::Barred, |(body, scope)| Callee::Body(body, scope));
    };
    let Some(played) = &host.code()[used.keyword].action else { return Callee::Barred };
    let parameter = used.number.as_ref().map_or(0, |number| host.amount(number, scope.context()));
    match scope.call(used.keyword, parameter, used.effect) {
        Some(inner) if host.allows(&played.only_if, inner.context()) => Callee::Body(played.effect, inner),
        Some(_) => Callee::Barred,
        None => Callee::Endless,
    }
}

pub(crate) fn remember<G: Game>(
    host: &impl Host<G>,
    remembers: &[(Slot, cardc_ir::Selector<G>)],
    mode: Mode,
    scope: &mut Scope,
) {
    for (slot, selector) in remembers {
        let found = host.select_in(mode, selector, scope.context());
        scope.bind(*slot, Value::Objects(found));
    }
}
