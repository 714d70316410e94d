//! Faults in how a row is stored, and in its fields.

mod damaged_encoding;
mod duplicate_number;
mod hidden_character;
mod misfit_field;
mod spreadsheet_quoting;
mod unknown_uniqueness;
mod unlikely_stats;

pub(crate) const LINTS: &[crate::code::Lint] = &[
    damaged_encoding::LINT,
    duplicate_number::LINT,
    hidden_character::LINT,
    misfit_field::LINT,
    spreadsheet_quoting::LINT,
    unknown_uniqueness::LINT,
    unlikely_stats::LINT,
];
