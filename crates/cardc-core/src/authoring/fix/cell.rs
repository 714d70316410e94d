//! Spelling an edit so that its cell keeps its bounds.

use std::collections::BTreeMap;
use std::ops::Range;

use cardc_source::{Excerpt, Sources, Span};

use crate::Edit;
use crate::authoring::gathered::Gathered;
use crate::input::has_extension;

/// Where the content of each cell stands, within any quotes: by file, in the order of the text.
pub(super) struct Cells(BTreeMap<String, Vec<Span>>);

impl Cells {
    pub fn of(gathered: &Gathered) -> Self {
        let mut files = BTreeMap::<String, Vec<Span>>::new();
        for card in gathered.sets.iter().flat_map(|set| &set.cards) {
            let face = [&card.side, &card.card_type, &card.subtype, &card.cost, &card.speed, &card.power, &card.health];
            let cells = face.into_iter().flatten().chain(card.others.iter().map(|(_, cell)| cell));
            let name = gathered.sources.name(card.name.span().file);
            if !has_extension(name, &["cards", "json"]) {
                let spans = cells.chain([&card.name, &card.text]).filter(|cell| !cell.is_empty()).map(Excerpt::span);
                files.entry(name.to_owned()).or_default().extend(spans);
            }
        }
        files.values_mut().for_each(|spans| spans.sort());
        Self(files)
    }

    /// The replacements that make an edit, in the order of the text.
    pub fn spell(&self, edit: &Edit, sources: &Sources) -> Vec<(Range<usize>, String)> {
        let plain = vec![(edit.range.clone(), edit.replacement.clone())];
        let Some(cell) = self.around(edit) else { return plain };
        let text = sources.text(cell.file);
        // A spreadsheet's mark for text stands outside the content too.
        let before = text[..cell.start].trim_end_matches(|c: char| c == '\'' || is_padding(c));
        let doubled = (edit.range.clone(), edit.replacement.replace('"', "\"\""));
        if before.ends_with('"') && text[cell.end..].trim_start_matches(is_padding).starts_with('"') {
            return vec![doubled];
        }
        let after = text[cell.end..].trim_start_matches(is_padding);
        let separator =
            before.chars().next_back().into_iter().chain(after.chars().next()).find(|c| matches!(c, ',' | ';'));
        if !separator.is_some_and(|separator| edit.replacement.contains([separator, '"'])) {
            return plain;
        }
        // Only quotes can hold these characters in a cell of a CSV file.
        let quotes = text[cell.range()].match_indices('"').map(|(offset, _)| cell.start + offset);
        let bounds = [before.len(), text.len() - after.len()];
        let quote = |offset| (offset..offset, "\"".to_owned());
        let mut edits = vec![quote(bounds[0]), doubled];
        edits.extend(quotes.filter(|offset| !edit.range.contains(offset)).chain([bounds[1]]).map(quote));
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits
    }

    fn around(&self, edit: &Edit) -> Option<Span> {
        let cells = self.0.get(&edit.file)?;
        let cell = cells[..cells.partition_point(|cell| cell.start <= edit.range.start)].last()?;
        (edit.range.end <= cell.end).then_some(*cell)
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\t' | '\r' | '\n')
}
