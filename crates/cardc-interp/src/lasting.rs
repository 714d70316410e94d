//! What an effect leaves behind.

use cardc_ir::{Game, Selector};
use serde::{Deserialize, Serialize};

use crate::{ContinuousId, Evaluate, Host, ModifierCode, Object, OpId, Scope, TriggerId, Value};

/// A continuous effect that a resolved effect has made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lasting {
    /// It has the [duration](crate::Code::duration).
    pub op: OpId,
    pub continuous: ContinuousId,
    pub scope: Scope,
    /// The objects that it changes, each with the [amount](crate::Code::amount_of) of each change.
    pub targets: Vec<(Object, Vec<i32>)>,
    /// For the host: by the place of a change, other objects that the change keeps.
    pub found: Vec<Vec<Object>>,
    /// The amount of a rule.
    pub amount: Option<i32>,
}

/// A trigger that a resolved effect has left waiting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delayed {
    /// It has the [duration](crate::Code::duration).
    pub op: OpId,
    pub trigger: TriggerId,
    pub repeats: bool,
    pub scope: Scope,
}

impl Lasting {
    /// `None` if it finds no object to change.
    pub(crate) fn new<G: Game>(
        host: &impl Host<G>,
        op: OpId,
        continuous: ContinuousId,
        scope: &mut Scope,
    ) -> Option<Self> {
        let code = host.code();
        let (mut targets, mut kept) = (Vec::new(), None);
        match &code[continuous].modifier {
            ModifierCode::Objects { objects, changes } => {
                let found = host.select(objects, scope.context());
                if let Selector::Remember { slot, .. } = objects {
                    scope.bind(*slot, Value::Objects(found.clone()));
                }
                for object in found.into_iter().filter_map(|object| host.follow(object, scope)) {
                    let context = scope.context().affecting(object);
                    let amount = |change| code.amount_of(change).map_or(0, |amount| host.amount(amount, context));
                    targets.push((object, changes.iter().map(amount).collect()));
                }
                if targets.is_empty() {
                    return None;
                }
            }
            ModifierCode::Rule { rule, amount, .. } => {
                cardc_ir::walk::each(rule, |selector: &Selector<G>| {
                    if let Selector::Remember { selector, slot } = selector {
                        let found = host.select(selector, scope.context());
                        scope.bind(*slot, Value::Objects(found));
                    }
                });
                kept = amount.as_ref().map(|amount| host.amount(amount, scope.context()));
            }
        }
        Some(Self { op, continuous, scope: scope.clone(), targets, found: Vec::new(), amount: kept })
    }
}
