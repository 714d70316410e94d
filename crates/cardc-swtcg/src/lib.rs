//! The rules engine of the Star Wars TCG.
