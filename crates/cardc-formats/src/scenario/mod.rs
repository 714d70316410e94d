//! The syntax of `scenario` blocks.

mod facts;
mod lines;
mod moves;
mod settle;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use lines::{is_line_opener, read};
pub use settle::Unsettled;
pub use syntax::*;
