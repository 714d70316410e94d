//! The legal options of a choice, before any cost narrows them.

use cardc_ir::{Amount, Count, Game, Selector};

use crate::answers::MOST_NUMBERS;
use crate::code::{Choose, Op};
use crate::{Context, Evaluate, Host, Mode, Object, OpId, Scope, Value};

/// The highest number on offer where neither the card nor a cost sets a limit.
const OPEN_LIMIT: i32 = 100;

impl<G: Game> Choose<G> {
    /// The objects that can be picked. `among` is that of its choice.
    pub fn objects(&self, host: &impl Host<G>, among: &Selector<G>, mode: Mode, scope: &Scope) -> Vec<Object> {
        let mut objects = host.select_in(mode, among, scope.context());
        host.adjust(self, &mut objects, scope);
        let narrows = |follower: &OpId| host.code().any_action(*follower, |action| host.narrows(action));
        if !objects.is_empty() && (self.such_that.is_some() || self.followers.iter().any(narrows)) {
            let mut tried = scope.clone();
            objects.retain(|object| {
                tried.bind_object(self.slot, *object);
                self.suits_followers(host, tried.context()) && host.allows(&self.such_that, tried.context())
            });
        }
        objects
    }

    pub(crate) fn accepts(&self, host: &impl Host<G>, value: Value, scope: &Scope) -> bool {
        let Some(condition) = &self.such_that else { return true };
        let mut tried = scope.clone();
        tried.bind(self.slot, value);
        host.holds(condition, tried.context())
    }

    fn suits_followers(&self, host: &impl Host<G>, context: Context) -> bool {
        let code = host.code();
        self.followers.iter().all(|follower| match &code[*follower] {
            Op::Do { action, .. } => host.suits(action, self.slot, context),
            Op::If { .. } | Op::May { .. } | Op::Must { .. } | Op::ForEach { .. } => {
                !code.any_action(*follower, |action| !host.suits(action, self.slot, context))
            }
            _ => true,
        })
    }
}

/// The fewest and the most objects that a choice takes.
pub(crate) fn bounds<G: Game>(host: &impl Host<G>, count: &Count<G>, context: Context) -> (usize, usize) {
    let value = |amount| host.natural(amount, context) as usize;
    match count {
        Count::Exactly(amount) => (value(amount), value(amount)),
        Count::UpTo(most) => (0, value(most)),
        Count::AtLeast(fewest) => (value(fewest), usize::MAX),
        Count::Between(fewest, most) => (value(fewest), value(most).max(value(fewest))),
    }
}

/// The numbers from 0 that pass `legal`. With no stated limit they go on past [`OPEN_LIMIT`] only if something stops
/// them further up, and they end with the first run of legal ones.
pub(crate) fn numbers<G: Game>(
    host: &impl Host<G>,
    up_to: &Option<Amount<G>>,
    context: Context,
    mut legal: impl FnMut(i32) -> bool,
) -> Vec<i32> {
    if let Some(limit) = up_to {
        let limit = host.amount(limit, context).max(0);
        return (0..limit.min(MOST_NUMBERS - 1)).chain([limit]).filter(|number| legal(*number)).collect();
    }
    let mut found: Vec<i32> = Vec::new();
    for number in 0..MOST_NUMBERS {
        if number == OPEN_LIMIT + 1 && (found.is_empty() || legal(i32::MAX)) {
            break;
        }
        if legal(number) {
            found.push(number);
        } else if !found.is_empty() {
            break;
        }
    }
    found
}
