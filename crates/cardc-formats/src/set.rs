use cardc_source::{Diagnostic, FileId, Sources, Span};

use crate::file_kind::{form_of, stem_and_extension};
use crate::{FileKind, SetFile, cards, file_kind, limits, swu, table};

/// Reads a `.cards` file, a LackeyCCG set file, a CSV file, a sheet or JSON. One bad block or row never hides the next.
pub fn read_set(sources: &Sources, file: FileId) -> SetFile {
    let stem = stem_and_extension(sources.path(file)).0;
    let refused = |code, message: &str, help| SetFile {
        diagnostics: vec![Diagnostic::error(code, Span::new(file, 0..0), message).help(help)],
        ..SetFile::default()
    };
    let mut set = match file_kind(sources, file) {
        FileKind::Cards => cards::read(sources, file, stem),
        kind @ (FileKind::Lackey | FileKind::Csv) => table::read(sources, file, form_of(sources, file, kind), stem),
        FileKind::Json => swu::read_json(sources, file, stem).unwrap_or_else(|cause| SetFile {
            diagnostics: vec![Diagnostic::error("not-a-set-file", Span::new(file, 0..0), cause)],
            ..SetFile::default()
        }),
        FileKind::Deck => {
            refused("not-a-set-file", "this is a deck list, not a set file", "a deck is given after --deck")
        }
        FileKind::Unrelated => refused(
            "not-a-set-file",
            if sources.text(file).trim().is_empty() { "this file is empty" } else { "this is not a set file" },
            "a set is a .cards file, or a table under a header row with Name, Type and Text",
        ),
    };
    if let Some(cause) = limits::too_many(&set) {
        return refused("not-a-set-file", cause.as_str(), "divide it into several");
    }
    limits::drop_long_fields(&mut set);
    set.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    set
}

/// Prints what is read from a file, one line for each record or diagnostic.
#[cfg(test)]
pub(crate) fn outline(name: &str, text: &str) -> Vec<String> {
    let mut sources = Sources::new();
    let file = sources.add_text(name, text);
    let set = read_set(&sources, file);
    let show = |field: &Option<cardc_source::Excerpt>| field.as_ref().map_or("-".to_owned(), ToString::to_string);
    let cards = set.cards.iter().map(|card| {
        let fields = [&card.side, &card.card_type, &card.subtype, &card.cost, &card.speed, &card.power, &card.health];
        let others: String = card.others.iter().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("{} {{{}}} {} <{}>{others}", card.name, card.set, fields.map(show).join(";"), card.text)
    });
    let keywords =
        set.keywords.iter().map(|k| format!("keyword {} {};{} <{}>", k.header, show(&k.copies), show(&k.cost), k.text));
    let errata = set.errata.iter().map(|errata| format!("errata {} <{}>", errata.name, errata.text));
    let diagnostics = set.diagnostics.iter().map(|d| {
        let at = sources.position(d.span);
        let card = d.card.as_ref().map(|card| format!(" ({card})")).unwrap_or_default();
        let fix = d.fix.as_ref().map(|fix| format!(" => {}", fix.replacement)).unwrap_or_default();
        format!("{}:{} {}[{}]{card} {}{fix}", at.line, at.column, d.severity, d.code, d.message)
    });
    cards.chain(keywords).chain(errata).chain(diagnostics).collect()
}
