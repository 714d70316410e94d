//! The most that is read from one file. Within these, time and memory are in proportion to its size.

use cardc_source::{Diagnostic, Excerpt};

use crate::SetFile;
use crate::edit::keys_of;

pub(crate) const MAX_TEXT_BYTES: usize = 32 << 20;
/// JSON has more than ten times the lines of any other form of a card, and costs nothing for each.
const MAX_LINES: usize = 1_000_000;
/// Tabs, commas and semicolons, each of which may begin a cell or an item of a list.
pub(crate) const MAX_CELLS: usize = 4_000_000;
/// Of each sort of thing in a file, and of its faults.
const MAX_ITEMS: usize = 100_000;
const MAX_FIELD_BYTES: usize = 16_000;

/// Why a text is too large to be read as a set or a deck, if it is.
pub fn excess(text: &str) -> Option<String> {
    if text.len() <= MAX_LINES {
        return None;
    }
    let count =
        |marks: &[u8]| marks.iter().map(|mark| memchr::memchr_iter(*mark, text.as_bytes()).count()).sum::<usize>();
    if text.len() > MAX_TEXT_BYTES {
        Some(format!("this file has more than {} MB of text", MAX_TEXT_BYTES >> 20))
    } else if count(b"\n").max(count(b"\r")) > MAX_LINES && !crate::json::is_like_json(text) {
        Some(format!("this file has more than {MAX_LINES} lines"))
    } else {
        (count(b"\t,;") > MAX_CELLS).then(|| format!("this file has more than {MAX_CELLS} cells or commas"))
    }
}

/// Why a set that has been read is of no use, if it is.
pub(crate) fn too_many(set: &SetFile) -> Option<String> {
    let counts = [
        (set.cards.len() + set.reminders.len(), "cards"),
        (set.errata.len(), "errata"),
        (set.scenarios.len(), "scenarios"),
        (set.subtypes.len() + set.counters.len() + set.columns.len(), "declared names"),
        (set.diagnostics.len(), "faults"),
    ];
    let (_, what) = counts.into_iter().find(|(count, _)| *count > MAX_ITEMS)?;
    Some(format!("this file has more than {MAX_ITEMS} {what}"))
}

/// Takes out each card and errata block with a field that is too long to be looked at, with an error.
pub(crate) fn drop_long_fields(set: &mut SetFile) {
    let mut fits = |name: &Excerpt, long: Option<&Excerpt>| {
        let error = |field: &Excerpt| {
            let message = format!("a field holds at most {MAX_FIELD_BYTES} bytes");
            Diagnostic::error("text-too-long", field.span_of(0..0), message).card(name.slice(0..200).text())
        };
        set.diagnostics.extend(long.map(error));
        long.is_none()
    };
    let is_long = |field: &&Excerpt| field.text().len() > MAX_FIELD_BYTES;
    set.cards.retain(|card| fits(&card.name, keys_of(card).filter_map(|key| card.field(key)).find(is_long)));
    set.errata.retain(|errata| fits(&errata.name, [&errata.name, &errata.text].into_iter().find(is_long)));
}
