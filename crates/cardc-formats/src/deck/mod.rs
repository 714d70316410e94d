//! Deck lists, as text, as tables or as LackeyCCG's `.dek` files.

mod columns;
mod dek;
mod list;
#[cfg(test)]
mod tests;
pub(crate) mod text;

use cardc_source::{Diagnostic, FileId, Sources, Span};

use crate::json::is_like_json;
use crate::{FileKind, Game, file_kind};
pub(crate) use columns::is_header;
pub(crate) use dek::is_xml;
pub use list::{DeckEntry, DeckList, MAX_COPIES, MAX_DECK_CARDS, Section};
pub(crate) use text::is_like_entry;

pub(crate) const IS_A_SET: &str = "this is a set file, not a deck list";

/// Reads a deck of the TCG. With an error among the diagnostics, the list lacks something and must not be played.
pub fn read_deck(sources: &Sources, file: FileId) -> (DeckList, Vec<Diagnostic>) {
    let start = Span::new(file, 0..0);
    let mut diagnostics = Vec::new();
    let entries = if sources.text(file).trim_start().starts_with('<') {
        dek::read(sources, file, &mut diagnostics)
    } else if file_kind(sources, file).is_set() {
        diagnostics.push(Diagnostic::error("not-a-deck", start, IS_A_SET));
        Vec::new()
    } else if is_like_json(sources.text(file)) {
        let message = match file_kind(sources, file) {
            FileKind::Deck => format!("this is a deck of {}, and the cards are not", Game::Swu.title()),
            _ => "this is JSON, not a deck list".to_owned(),
        };
        diagnostics.push(Diagnostic::error("not-a-deck", start, message));
        Vec::new()
    } else {
        text::read(sources, file, Game::Swtcg, &mut diagnostics)
    };
    bounded(file, entries, diagnostics)
}

/// Refuses a list that is too long, or empty.
pub(crate) fn bounded(
    file: FileId,
    mut entries: Vec<DeckEntry>,
    mut diagnostics: Vec<Diagnostic>,
) -> (DeckList, Vec<Diagnostic>) {
    let mut total = 0;
    let past_limit = entries.iter().position(|entry| {
        total += entry.count;
        total > MAX_DECK_CARDS
    });
    if let Some(index) = past_limit {
        let message = format!("this list holds more than {MAX_DECK_CARDS} cards");
        diagnostics.push(Diagnostic::error("oversized-deck", entries[index].span, message));
        entries.truncate(index);
    }
    if entries.is_empty() && !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.push(Diagnostic::error("empty-deck", Span::new(file, 0..0), "this deck lists no cards"));
    }
    (DeckList { entries }, diagnostics)
}
