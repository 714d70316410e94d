//! Lints, and the formatter of `.cards` files.

mod code;
pub mod format;

pub use code::{Code, codes};
