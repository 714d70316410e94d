//! IR back to English. Compiling that English on the same card gives the same IR, so the compiler takes from here the
//! words on which the two must agree.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod step;
pub mod swtcg;
pub mod swu;
mod words;

pub use words::{ORDINALS, VARIABLES, capitalised};

/// When, how often and where an ability works, and what it chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// For an ability that is played.
    pub window: Option<String>,
    pub limit: Option<String>,
    /// Unless it is the usual place for the card's type.
    pub works: Option<String>,
    pub targets: Vec<String>,
}
