//! The questions that a run puts to players, each with only its legal options.

use cardc_ir::{Choice, Game, Player};

use super::{Frame, Request, Run};
use crate::choice::{bounds, numbers};
use crate::code::{Choose, Op};
use crate::trial::{Goal, Trial};
use crate::{Evaluate, Host, Mode, OpId, Value};

impl Run {
    /// Whether the choice that the run is waiting at allows this value.
    pub fn accepts<G: Game>(&self, host: &impl Host<G>, value: Value) -> bool {
        let Some(Frame::Asked(op, _)) = self.frames.last() else { return false };
        matches!(&host.code()[*op], Op::Choose(choose) if choose.accepts(host, value, &self.scope))
    }

    pub(super) fn ask_choice<'c, G: Game, H: Host<G>>(
        &mut self,
        host: &H,
        ledger: &H::Ledger,
        op: OpId,
        choose: &'c Choose<G>,
        mode: Mode,
    ) -> Option<Request<'c, G>> {
        let request = self.choice_request(host, ledger, choose, mode);
        match request {
            Some(_) => self.frames.push(Frame::Asked(op, mode)),
            None if matches!(choose.choice, Choice::Objects { .. }) => {}
            None => self.fall_short(mode),
        }
        request
    }

    fn choice_request<'c, G: Game, H: Host<G>>(
        &mut self,
        host: &H,
        ledger: &H::Ledger,
        choose: &'c Choose<G>,
        mode: Mode,
    ) -> Option<Request<'c, G>> {
        // In a loop the slot still holds the last answer, which a choice with no options must not leave there.
        if matches!(choose.choice, Choice::Objects { .. }) && self.scope.get(choose.slot).is_some() {
            self.scope.bind(choose.slot, Value::Objects(Vec::new()));
        }
        let context = self.scope.context();
        let player = host.player(&choose.player, context)?;
        let rest = self.rest_of_cost(host, ledger, mode);
        let payable = |value| rest.as_ref().is_none_or(|rest| rest.succeeds_after(Goal::Bind(choose.slot, value)));
        let legal = |value: &Value| choose.accepts(host, value.clone(), &self.scope) && payable(value.clone());
        let options: Vec<Value> = match &choose.choice {
            Choice::Objects { among, count, at_random } => {
                let mut options = choose.objects(host, among, mode, &self.scope);
                options.retain(|object| payable(Value::Objects(vec![*object])));
                let (fewest, most) = bounds(host, count, context);
                let fewest = if fewest == 0 && !payable(Value::Objects(Vec::new())) { 1 } else { fewest };
                if options.len() < fewest {
                    self.fall_short(mode);
                }
                if let Some(target) = self.target.take() {
                    options.retain(|object| *object == target);
                    self.scope.bind(choose.slot, Value::Objects(options));
                    return None;
                }
                let (fewest, most) = (fewest.min(options.len()), most.min(options.len()));
                return (most > 0).then_some(Request::Objects { player, options, fewest, most, at_random: *at_random });
            }
            Choice::Number { up_to } => {
                // An effect that spends "any amount" can spend no more than there is.
                let spending = choose.followers.first().filter(|_| up_to.is_none() && rest.is_none());
                let spending = spending.map(|op| Trial::new(host, [Goal::First(*op)], &self.scope, ledger.clone()));
                let bound = |number| Goal::Bind(choose.slot, Value::Number(number));
                let spending = spending.filter(|trial| trial.succeeds_after(bound(0)));
                let affordable = |number| spending.as_ref().is_none_or(|trial| trial.succeeds_after(bound(number)));
                let found = numbers(host, up_to, context, |number| legal(&Value::Number(number)) && affordable(number));
                found.into_iter().map(Value::Number).collect()
            }
            Choice::Player => host.seats().iter().copied().map(Value::Player).filter(legal).collect(),
            Choice::Game(choice) => return Some(Request::Pick { player, choice }),
        };
        (!options.is_empty()).then_some(Request::Value { player, options })
    }

    pub(super) fn ask_may<'c, G: Game, H: Host<G>>(
        &mut self,
        host: &H,
        ledger: &H::Ledger,
        op: OpId,
        mode: Mode,
    ) -> Option<Request<'c, G>> {
        let Op::May { player, effect, then, otherwise } = &host.code()[op] else { return None };
        if let Some(player) = host.player(player, self.scope.context()) {
            let (taken, goal) = match (then, otherwise) {
                (None, None) => (Mode::Effect, Goal::First(*effect)),
                (None, Some(_)) => (Mode::Cost(player), Goal::Pay(*effect, Mode::Cost(player))),
                (Some(_), _) => (Mode::InFull, Goal::Pay(*effect, Mode::InFull)),
            };
            if Trial::new(host, [goal], &self.scope, ledger.clone()).succeeds() {
                self.frames.push(Frame::Offered { op, mode, taken });
                return Some(Request::May { player });
            }
        }
        self.decline(op, *otherwise, mode);
        None
    }

    pub(super) fn ask_one_of<'c, G: Game, H: Host<G>>(
        &mut self,
        host: &H,
        ledger: &H::Ledger,
        op: OpId,
        player: &Player<G>,
        options: &[OpId],
        mode: Mode,
    ) -> Option<Request<'c, G>> {
        if let Some(option) = self.option.take().and_then(|index| options.get(index)) {
            self.frames.push(Frame::Do(*option, mode));
            return None;
        }
        let rest = self.rest_of_cost(host, ledger, mode);
        let payable = |op| rest.as_ref().is_none_or(|rest| rest.succeeds_after(Goal::Pay(op, mode)));
        let options: Vec<usize> = (0..options.len()).filter(|index| payable(options[*index])).collect();
        let Some(player) = host.player(player, self.scope.context()).filter(|_| !options.is_empty()) else {
            self.fall_short(mode);
            return None;
        };
        self.frames.push(Frame::Asked(op, mode));
        Some(Request::OneOf { player, options })
    }

    /// What is left of the cost that is being paid, if one is.
    fn rest_of_cost<'h, G: Game, H: Host<G>>(
        &self,
        host: &'h H,
        ledger: &H::Ledger,
        mode: Mode,
    ) -> Option<Trial<'h, G, H>> {
        if matches!(mode, Mode::Effect | Mode::Attempt) {
            return None;
        }
        let start = self.frames.iter().rposition(|frame| matches!(frame, Frame::Paid { .. })).map_or(0, |end| end + 1);
        let goals = self.frames[start..].iter().filter_map(|frame| match frame {
            Frame::Do(op, mode) => Some(Goal::Pay(*op, *mode)),
            Frame::Bind(slot, value) => Some(Goal::Bind(*slot, value.clone())),
            Frame::Return(scope) => Some(Goal::Return(scope.clone())),
            Frame::Again(..) | Frame::Asked(..) | Frame::Offered { .. } | Frame::Paid { .. } => None,
        });
        Some(Trial::new(host, goals, &self.scope, ledger.clone()))
    }
}
