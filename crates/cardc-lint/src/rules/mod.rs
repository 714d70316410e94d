//! Text that compiles, and that the rules make useless or broken.

mod endless_ability;
mod misplaced_keyword;
mod undeployable_leader;
mod unpayable_cost;
mod unplayable_ability;

pub(crate) const LINTS: &[crate::code::Lint] = &[
    endless_ability::LINT,
    misplaced_keyword::LINT,
    undeployable_leader::LINT,
    unpayable_cost::LINT,
    unplayable_ability::LINT,
];
