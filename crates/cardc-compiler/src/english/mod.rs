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

/// For such words as "this unit" on a card of another type, where an effect on the card itself would do nothing.
/// `other` is an example of what may be meant.
pub(crate) fn miscalled<T>(this: Phrase, other: &str) -> Lowered<T> {
    let message = "these words mean the card itself, which is of another type";
    let refusal = Refusal::against_rules("wrong-card-type", this.range(), message);
    Err(refusal.help(format!("write \"this card\", or say which card is meant, as in {other}")))
}
