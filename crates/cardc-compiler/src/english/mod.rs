//! The lowering of the English that all games share.

mod amounts;
mod blocks;
mod slots;

use crate::parse::Phrase;
use crate::refusal::Refusal;
pub(crate) use amounts::{bound_comparison, comparison, number, ordinal, plus, rounding};
pub(crate) use blocks::{Sealed, are_alike, boxed, down_the_tail, hang, open_block, other_branch, otherwise};
pub(crate) use slots::{Slots, forget, renumber};

pub(crate) type Lowered<T> = Result<T, Refusal>;

pub(crate) fn unbound<T>(phrase: Phrase, message: &str) -> Lowered<T> {
    Err(Refusal::mistake("unbound-reference", phrase.range(), message))
}
