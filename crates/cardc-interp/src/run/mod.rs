//! One effect or cost, as it resolves.

mod ask;
mod request;

use cardc_ir::{Game, Slot};
pub use request::{Acted, Reply, Request};
use serde::{Deserialize, Serialize};

use crate::code::Op;
use crate::trial::{Callee, Goal, Trial, callee, remember};
use crate::{Code, Delayed, Evaluate, Host, Lasting, Mode, Object, OpId, Scope, Value};

/// An effect that takes more steps than this does not end.
const MOST_STEPS: u32 = 100_000;

/// A suspended effect: plain data, which [`Run::advance`] takes to its next request.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    scope: Scope,
    /// What is left to do. The last comes first.
    frames: Vec<Frame>,
    root: OpId,
    /// A part of the cost that is being paid was not fulfilled.
    failed: bool,
    declined: bool,
    steps: u32,
    /// The answer to its first "choose one", if that was given as it was played.
    pub option: Option<usize>,
    /// The answer to its first choice of objects, if that was given as it was played.
    pub target: Option<Object>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Frame {
    Do(OpId, Mode),
    /// Waits for the reply to this node's request.
    Asked(OpId, Mode),
    /// Waits for the reply to a "may", whose effect is then carried out in the mode `taken`.
    Offered {
        op: OpId,
        mode: Mode,
        taken: Mode,
    },
    Bind(Slot, Value),
    /// A lap of this repetition is over.
    Again(OpId, Mode),
    /// Leaves a keyword's definition or its parameter.
    Return(Box<Scope>),
    /// The end of a cost inside an effect. `failed` is that of the cost around it.
    Paid {
        then: Option<OpId>,
        otherwise: Option<OpId>,
        mode: Mode,
        failed: bool,
    },
}

impl Run {
    pub fn new(op: OpId, mode: Mode, scope: Scope) -> Self {
        let mut frames = Vec::with_capacity(6);
        frames.push(Frame::Do(op, mode));
        Self { scope, frames, root: op, failed: false, declined: false, steps: 0, option: None, target: None }
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The node whose request is waiting for its reply.
    pub fn asked(&self) -> Option<OpId> {
        if let Some(Frame::Asked(op, _) | Frame::Offered { op, .. }) = self.frames.last() { Some(*op) } else { None }
    }

    /// Whether an action that passes `test` may be still to come.
    pub fn may_yet<G: Game>(&self, code: &Code<G>, test: impl Fn(&G::Action) -> bool) -> bool {
        self.frames.iter().any(|frame| match frame {
            Frame::Do(op, _) | Frame::Paid { then: Some(op), .. } => code.any_action(*op, &test),
            Frame::Asked(..)
            | Frame::Offered { .. }
            | Frame::Bind(..)
            | Frame::Again(..)
            | Frame::Return(_)
            | Frame::Paid { then: None, .. } => false,
        })
    }

    /// Whether it has just done all that it does for one object or player of a "for each", and has more of them.
    pub fn is_between_items(&self) -> bool {
        matches!(self.frames.last(), Some(Frame::Bind(..)))
    }

    /// The node that comes next, if nothing else stands before it.
    pub fn next_op(&self) -> Option<OpId> {
        if let Some(Frame::Do(op, _)) = self.frames.last() { Some(*op) } else { None }
    }

    pub fn into_scope(self) -> Scope {
        self.scope
    }

    /// Whether the whole effect was a "may" that was not taken.
    pub fn was_declined(&self) -> bool {
        self.declined
    }

    /// Goes on to the next request. `ledger` is what a cost that is tried out now starts from.
    pub fn advance<'c, G: Game, H: Host<G>>(
        &mut self,
        code: &'c Code<G>,
        host: &H,
        ledger: &H::Ledger,
    ) -> Request<'c, G> {
        while let Some(frame) = self.frames.pop() {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return Request::Endless;
            }
            match frame {
                Frame::Do(op, mode) => {
                    if let Some(request) = self.step(code, host, ledger, op, mode) {
                        return request;
                    }
                }
                Frame::Asked(_, mode) | Frame::Offered { mode, .. } => self.fall_short(mode),
                Frame::Bind(slot, value) => self.scope.bind(slot, value),
                Frame::Again(op, mode) => {
                    let goes_on =
                        matches!(&code[op], Op::Repeat { until, .. } if !host.holds(until, self.scope.context()));
                    self.frames.extend(goes_on.then_some(Frame::Do(op, mode)));
                }
                Frame::Return(scope) => self.scope = *scope,
                Frame::Paid { then, otherwise, mode, failed } => {
                    let next = if std::mem::replace(&mut self.failed, failed) { otherwise } else { then };
                    self.frames.extend(next.map(|op| Frame::Do(op, mode)));
                }
            }
        }
        Request::Finished { paid: !self.failed }
    }

    /// Answers the last request. A reply of another kind counts as none.
    pub fn reply<G: Game>(&mut self, code: &Code<G>, reply: Reply) {
        let (op, mode, taken) = match self.frames.last() {
            Some(&Frame::Asked(op, mode)) => (op, mode, mode),
            Some(&Frame::Offered { op, mode, taken }) => (op, mode, taken),
            _ => return,
        };
        self.frames.pop();
        match (&code[op], reply) {
            (Op::May { otherwise, .. }, Reply::Accept(false)) => self.decline(op, *otherwise, mode),
            (Op::May { effect, then, otherwise, .. }, Reply::Accept(true)) => {
                self.pay(*effect, taken, *then, *otherwise, mode);
            }
            (Op::OneOf { options, .. }, Reply::Option(index)) => {
                self.frames.extend(options.get(index).map(|option| Frame::Do(*option, mode)));
            }
            (Op::Choose(choose), Reply::Value(value)) => self.scope.bind(choose.slot, value),
            (Op::Choose(choose), Reply::Short(value)) => {
                self.scope.bind(choose.slot, value);
                self.fall_short(mode);
            }
            (Op::Do { tally, .. }, Reply::Acted(acted)) => {
                if let Some(slot) = tally {
                    self.scope.bind(*slot, Value::Number(i32::try_from(acted.tally).unwrap_or(i32::MAX)));
                }
                if !acted.in_full {
                    self.fall_short(mode);
                }
            }
            _ => self.fall_short(mode),
        }
    }

    fn step<'c, G: Game, H: Host<G>>(
        &mut self,
        code: &'c Code<G>,
        host: &H,
        ledger: &H::Ledger,
        op: OpId,
        mode: Mode,
    ) -> Option<Request<'c, G>> {
        let next = |op| Frame::Do(op, mode);
        match &code[op] {
            Op::Sequence(steps) => self.frames.extend(steps.iter().rev().copied().map(next)),
            Op::Choose(choose) => return self.ask_choice(host, ledger, op, choose, mode),
            Op::May { .. } => return self.ask_may(host, ledger, op, mode),
            Op::OneOf { player, options } => return self.ask_one_of(host, ledger, op, player, options, mode),
            Op::Must { cost, then } => {
                let paying = Mode::Cost(self.scope.you);
                if host.waives(&self.scope) {
                    self.frames.extend(then.map(next));
                } else if host.attempts() {
                    self.pay(*cost, Mode::Attempt, *then, None, mode);
                } else if Trial::new(host, [Goal::Pay(*cost, paying)], &self.scope, ledger.clone()).succeeds() {
                    self.pay(*cost, paying, *then, None, mode);
                }
            }
            Op::If { condition, then, otherwise } => {
                let taken = if host.holds(condition, self.scope.context()) { Some(*then) } else { *otherwise };
                self.frames.extend(taken.map(next));
            }
            Op::ForEach { objects, slot, effect } => {
                for object in host.select_in(mode, objects, self.scope.context()).into_iter().rev() {
                    self.frames.extend([next(*effect), Frame::Bind(*slot, Value::Objects(vec![object]))]);
                }
            }
            Op::ForEachPlayer { slot, effect } => {
                for seat in host.seats().iter().rev() {
                    self.frames.extend([next(*effect), Frame::Bind(*slot, Value::Player(*seat))]);
                }
            }
            Op::Lasting { continuous, .. } => match Lasting::new(host, op, *continuous, &mut self.scope) {
                Some(lasting) => return Some(Request::Lasting(Box::new(lasting))),
                None => self.fall_short(mode),
            },
            Op::Delayed { trigger, repeats, .. } => {
                let delayed = Delayed { op, trigger: *trigger, repeats: *repeats, scope: self.scope.clone() };
                return Some(Request::Delayed(Box::new(delayed)));
            }
            Op::Repeat { effect, .. } => self.frames.extend([Frame::Again(op, mode), next(*effect)]),
            Op::Instead => return Some(Request::Instead),
            Op::Keyword(_) | Op::Parameter => match callee(host, op, &self.scope) {
                Callee::Body(body, inner) => {
                    let outer = std::mem::replace(&mut self.scope, inner);
                    self.frames.extend([Frame::Return(Box::new(outer)), next(body)]);
                }
                Callee::Barred => self.fall_short(mode),
                Callee::Endless => return Some(Request::Endless),
            },
            Op::Do { action, remembers, .. } => {
                remember(host, remembers, mode, &mut self.scope);
                self.frames.push(Frame::Asked(op, mode));
                return Some(Request::Act { op, action, mode });
            }
        }
        None
    }

    fn pay(&mut self, cost: OpId, paying: Mode, then: Option<OpId>, otherwise: Option<OpId>, mode: Mode) {
        let failed = std::mem::take(&mut self.failed);
        self.frames.extend([Frame::Paid { then, otherwise, mode, failed }, Frame::Do(cost, paying)]);
    }

    fn decline(&mut self, may: OpId, otherwise: Option<OpId>, mode: Mode) {
        self.declined |= may == self.root && otherwise.is_none();
        self.frames.extend(otherwise.map(|op| Frame::Do(op, mode)));
    }

    fn fall_short(&mut self, mode: Mode) {
        self.failed |= mode != Mode::Effect;
    }
}
