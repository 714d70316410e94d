//! Deck lists: as text, or as deck builders export them.

use cardc_source::{Diagnostic, FileId, Sources, Span};

use super::Id;
use crate::json::{self, Json};
use crate::spelling::{quoted, squeezed, whole_number};
use crate::{DeckEntry, DeckList, Game, MAX_COPIES, Section, deck, file_kind};

/// An entry's name may be an [`Id`]. With an error among the diagnostics, the list lacks something and must not be
/// played.
pub fn read_deck(sources: &Sources, file: FileId) -> (DeckList, Vec<Diagnostic>) {
    let (text, mut diagnostics) = (sources.text(file), Vec::new());
    let entries = if file_kind(sources, file).is_set() {
        Err(deck::IS_A_SET.to_owned())
    } else if json::is_like_json(text) {
        Json::parse(file, text).and_then(|root| entries(root, &mut diagnostics))
    } else if deck::is_xml(text) {
        Err(format!("this is a deck of {}", Game::Swtcg.title()))
    } else {
        Ok(deck::text::read(sources, file, Game::Swu, &mut diagnostics))
    };
    let entries = entries.unwrap_or_else(|cause| {
        diagnostics.push(Diagnostic::error("not-a-deck", Span::new(file, 0..0), cause));
        Vec::new()
    });
    deck::bounded(file, entries, diagnostics)
}

fn entries(root: Json, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<DeckEntry>, String> {
    let root = root.members().filter(|it| it.get("deck").is_some());
    let root = root.ok_or("this JSON is no deck list: it has no \"deck\"")?;
    let mut entries = Vec::new();
    for (key, value) in root.0.into_iter().filter(|(_, value)| !value.is_null()) {
        let Some(section) = Section::from_name(squeezed(&key).trim_start_matches("second"), Game::Swu) else {
            continue;
        };
        for item in value.items().unwrap_or(vec![value]) {
            match entry(item, section) {
                Ok(entry) => entries.push(entry),
                Err(fault) => diagnostics.push(*fault),
            }
        }
    }
    Ok(entries)
}

fn entry(item: Json, section: Section) -> Result<DeckEntry, Box<Diagnostic>> {
    let text = |key| item.members()?.get(key)?.text();
    let id = text("id").or_else(|| item.text().filter(|_| section.is_single()));
    let id = id.ok_or_else(|| Diagnostic::error("unknown-card", item.span(), "this entry has no \"id\""))?;
    let name = Id::read(id.text()).ok_or_else(|| {
        Diagnostic::error("unknown-card", id.span(), format!("{} is no card's id", quoted(id.text())))
            .help("an id is a set's code and a number, as in RIM_010")
    })?;
    let count = match text("count") {
        None if section.is_single() => 1,
        None => return Err(Diagnostic::error("missing-count", id.span(), format!("{id} has no \"count\"")).into()),
        Some(count) => {
            let digits = whole_number(count.text()).unwrap_or_else(|| count.text().trim().to_owned());
            digits.parse().ok().filter(|copies| (1..=MAX_COPIES).contains(copies)).ok_or_else(|| {
                let message = format!("a count is from 1 to {MAX_COPIES}, not {}", quoted(count.text()));
                Diagnostic::error("count-out-of-range", count.span(), message)
            })?
        }
    };
    Ok(DeckEntry { section, count, name: name.to_string(), set: None, span: id.span() })
}
