//! Which of a line's readings is meant.

use std::fmt;

use super::{CardName, Line, Syntax};

/// What a line can mean. A card's name may hold words such as "with" or "to", so only the pool can tell.
#[derive(Clone, Debug)]
pub struct Readings<'s, S> {
    pub line: &'s Line,
    /// Never none. Or else what is wrong with the line, which is among the file's diagnostics too.
    pub(super) all: Result<Vec<S>, String>,
}

/// Why a line has no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled<'a> {
    Unreadable(&'a str),
    UnknownCard(&'a CardName),
}

impl<S: Syntax> Readings<'_, S> {
    /// The first reading whose card names are all in the pool.
    pub fn settle(&self, in_pool: impl Fn(&str) -> bool) -> Result<&S, Unsettled<'_>> {
        let readings = self.all.as_ref().map_err(|message| Unsettled::Unreadable(message))?;
        let mut unknown = Vec::new();
        for reading in readings {
            let names: Vec<_> = reading.card_names().into_iter().filter(|card| !in_pool(&card.name)).collect();
            if names.is_empty() {
                return Ok(reading);
            }
            unknown.push(names);
        }
        // The reading that leaves the least unexplained is most likely the one that was meant.
        let likeliest = unknown.iter().min_by_key(|names| names.iter().map(|card| card.name.len()).sum::<usize>());
        Err(likeliest.map_or(Unsettled::Unreadable("this line says nothing"), |names| Unsettled::UnknownCard(names[0])))
    }
}

impl fmt::Display for Unsettled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(message) => f.write_str(message),
            Self::UnknownCard(card) => write!(f, "no card in the pool is named \"{}\"", card.name),
        }
    }
}
