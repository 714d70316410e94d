//! Faults in a card's name.

pub(crate) mod image;
mod image_mismatch;
mod malformed_name;
mod misspelt_name;
mod name_clash;

pub(crate) const LINTS: &[crate::code::Lint] =
    &[malformed_name::LINT, misspelt_name::LINT, image_mismatch::LINT, name_clash::LINT];
