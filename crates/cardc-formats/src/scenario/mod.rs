//! The syntax of `scenario` blocks.

mod settle;
mod syntax;
mod terms;

pub use settle::Unsettled;
pub use syntax::*;
