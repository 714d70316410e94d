//! Lints, and the formatter of `.cards` files.

pub mod format;
