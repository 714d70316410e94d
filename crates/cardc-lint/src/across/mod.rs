//! Faults that show only beside other cards.

pub(crate) mod differing_promo;
mod misspelt_subtype;
mod subordinate_mismatch;

pub(crate) const LINTS: &[crate::code::Lint] =
    &[differing_promo::LINT, misspelt_subtype::LINT, subordinate_mismatch::LINT];
