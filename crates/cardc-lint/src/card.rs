//! One card of the TCG as the lints see it: its row, and as much as the compiler made of it.

use std::ops::Deref;

use cardc_ir::swtcg::{Ability, Face};

use crate::names::image::Image;
use crate::row::Row;

pub(crate) struct Card<'a> {
    /// Its place among the cards of all files.
    pub index: usize,
    pub row: Row<'a>,
    pub title: String,
    /// The title, folded.
    pub key: String,
    pub version: Option<String>,
    /// What the name has in parentheses beside its version, in lower case.
    pub tags: Vec<String>,
    /// Unless a field is at fault.
    pub face: Option<Face>,
    /// Unless it is refused.
    pub abilities: Option<&'a [Ability]>,
}

impl<'a> Deref for Card<'a> {
    type Target = Row<'a>;

    fn deref(&self) -> &Row<'a> {
        &self.row
    }
}

impl<'a> Card<'a> {
    pub fn image(&self) -> Option<Image<'a>> {
        Image::of(self)
    }

    pub fn is_subordinate(&self) -> bool {
        self.face.as_ref().is_some_and(Face::is_subordinate)
    }

    /// Whether it has a tag such as `(Promo)` or `(Starter)`, or the rarity of a promo.
    pub fn is_special_printing(&self) -> bool {
        !self.tags.is_empty() || self.field("rarity").is_some_and(|rarity| rarity.text().eq_ignore_ascii_case("P"))
    }
}
