//! Which `errata` block is for which card.

use cardc_formats::{CardRecord, ErrataRecord};
use rustc_hash::FxHashMap;

use crate::words::fold;

/// The first block of each folded name, with its place among all.
#[derive(Debug)]
pub struct Errata<'f>(FxHashMap<String, (usize, &'f ErrataRecord)>);

impl<'f> Errata<'f> {
    pub fn new(blocks: impl IntoIterator<Item = &'f ErrataRecord>) -> Self {
        let mut by_name = FxHashMap::default();
        for (place, block) in blocks.into_iter().enumerate() {
            by_name.entry(fold(block.name.text())).or_insert((place, block));
        }
        Self(by_name)
    }

    /// The first block that names the card.
    pub fn of(&self, record: &CardRecord) -> Option<&'f ErrataRecord> {
        if self.0.is_empty() {
            return None;
        }
        let [plain, with_set] = names(record).map(|name| self.0.get(&name));
        let with_set = with_set.filter(|(_, block)| names_set(block));
        plain.into_iter().chain(with_set).min_by_key(|(place, _)| *place).map(|(_, block)| *block)
    }
}

/// What a block can call the card, folded: `Name` and `Name {SET}`.
pub(crate) fn names(record: &CardRecord) -> [String; 2] {
    let name = fold(record.name.text());
    [name.clone(), name + &fold(&record.set)]
}

pub(crate) fn names_set(block: &ErrataRecord) -> bool {
    block.name.text().ends_with('}')
}
