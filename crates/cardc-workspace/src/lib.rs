//! The files that a call works on, as the command, the language server and the studio all find, read and write them.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

pub mod files;
mod replay;
pub mod screen;
pub mod workspace;

pub use replay::replay;
