//! What a search needs from each game.

use std::any::Any;

use cardc_ir::{Ability, Pool};

use super::{FaceFilters, Query, Step, Term};
use crate::InputError;

/// Each function that gives terms does so for its node alone, and not for those inside it.
pub(crate) trait Searched: cardc_ir::Game {
    /// Each with its meaning. The effects include `Grant`, `Instead` and `LoseAbility`, which the shared IR has.
    const TRIGGERS: &[(Term, &str)];
    const EFFECTS: &[(Term, &str)];
    /// The keywords that are forms of the language, and so have no definition in a pool.
    const FORMS: &[&str];

    /// Of all that the query asks about a face. An option of another game is an error.
    fn face_filters(query: &Query, pool: &Pool<Self>) -> Result<FaceFilters<Self>, InputError>;

    fn triggers(event: &Self::Event) -> Vec<Term>;
    fn of_action(action: &Self::Action) -> Vec<Term>;
    fn of_change(change: &Self::Change) -> Vec<Term>;
    fn of_rule(rule: &Self::Rule) -> Vec<Term>;
    fn of_choice(choice: &Self::Choice) -> Vec<Term>;

    /// Those of the [`FORMS`](Self::FORMS) that an ability has, outermost first.
    fn forms(ability: &Ability<Self>) -> Vec<&'static str>;
    /// What any node of the IR adds to the route of the mechanics within it.
    fn step_into(node: &dyn Any) -> Option<Step>;
}
