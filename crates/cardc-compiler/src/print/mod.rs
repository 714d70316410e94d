//! What the printers of all games share. Compiling a printer's English on the same card gives the same IR.

pub(crate) mod step;
pub(crate) mod words;

pub(crate) use words::capitalised;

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
