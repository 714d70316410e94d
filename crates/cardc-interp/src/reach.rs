//! What an effect could come to do, before any of its choices are made.

use cardc_ir::{Choice, Game};

use crate::code::Op;
use crate::trial::{Callee, callee, remember};
use crate::{Context, Evaluate, Host, Mode, Object, OpId, Scope, Value};

/// Keywords that call one another many times over are followed no further than this.
const MOST_STEPS: u32 = 2000;

/// Calls `visit` on each action in any branch of `ops`, with every choice of objects bound to all its options.
pub fn each_action<G: Game>(
    host: &impl Host<G>,
    ops: impl IntoIterator<Item = OpId>,
    scope: &Scope,
    mut visit: impl FnMut(&G::Action, Context),
) {
    let (mut scope, mut fuel) = (scope.clone(), MOST_STEPS);
    for op in ops {
        explore(host, op, &mut scope, &mut fuel, &mut visit);
    }
}

/// The slot of the number that a cost has its payer name first.
pub fn named_number<G: Game>(host: &impl Host<G>, cost: OpId) -> Option<cardc_ir::Slot> {
    match &host.code()[cost] {
        Op::Sequence(steps) => steps.iter().find_map(|step| named_number(host, *step)),
        Op::Choose(choose) => matches!(choose.choice, Choice::Number { .. }).then_some(choose.slot),
        _ => None,
    }
}

/// The options of the choice of objects with which an effect begins.
pub fn leading_options<G: Game>(host: &impl Host<G>, effect: OpId, scope: &Scope) -> Option<Vec<Object>> {
    match &host.code()[effect] {
        Op::Sequence(steps) => leading_options(host, *steps.first()?, scope),
        Op::Choose(choose) => match &choose.choice {
            Choice::Objects { among, .. } => Some(choose.objects(host, among, Mode::Effect, scope)),
            Choice::Number { .. } | Choice::Player | Choice::Game(_) => None,
        },
        Op::Keyword(_) => match callee(host, effect, scope) {
            Callee::Body(body, inner) => leading_options(host, body, &inner),
            Callee::Barred | Callee::Endless => Some(Vec::new()),
        },
        _ => None,
    }
}

fn explore<G: Game>(
    host: &impl Host<G>,
    op: OpId,
    scope: &mut Scope,
    fuel: &mut u32,
    visit: &mut impl FnMut(&G::Action, Context),
) {
    let Some(left) = fuel.checked_sub(1) else { return };
    *fuel = left;
    let node = &host.code()[op];
    match node {
        Op::Choose(choose) => match &choose.choice {
            Choice::Objects { among, .. } => {
                let options = choose.objects(host, among, Mode::Effect, scope);
                scope.bind(choose.slot, Value::Objects(options));
            }
            Choice::Number { .. } => scope.bind(choose.slot, Value::Number(1)),
            Choice::Player | Choice::Game(_) => {}
        },
        Op::ForEach { objects, slot, .. } => {
            let objects = host.select(objects, scope.context());
            scope.bind(*slot, Value::Objects(objects));
        }
        Op::ForEachPlayer { slot, effect } => {
            for seat in host.seats() {
                scope.bind(*slot, Value::Player(*seat));
                explore(host, *effect, scope, fuel, visit);
            }
            return;
        }
        Op::Keyword(_) | Op::Parameter => {
            if let Callee::Body(body, mut inner) = callee(host, op, scope) {
                explore(host, body, &mut inner, fuel, visit);
            }
        }
        Op::Do { action, remembers, .. } => {
            remember(host, remembers, Mode::Effect, scope);
            visit(action, scope.context());
        }
        _ => {}
    }
    for branch in node.branches() {
        explore(host, branch, scope, fuel, visit);
    }
}
