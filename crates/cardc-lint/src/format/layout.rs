//! The one layout: order, indentation and blank lines.

use cardc_formats::{Game, KEYWORD_FIELDS};

use super::line::{Line, spaced};
use super::outline::{Block, Commented, Entry, Kind};

/// A line to write.
pub(super) struct Row<'t> {
    pub source: Line<'t>,
    /// With its indentation.
    pub text: String,
    pub after_blank: bool,
}

pub(super) fn rows(game: Game, entries: Vec<Entry<'_>>) -> Vec<Row<'_>> {
    let (mut rows, mut last_stands_apart) = (Vec::new(), false);
    for entry in entries {
        let stands_apart = entry.stands_apart();
        let mut own = match entry {
            Entry::Remark(lines) => comments(&lines, 0),
            Entry::Block(block) => of_block(game, &block),
        };
        if let Some(first) = own.first_mut() {
            first.after_blank = !rows.is_empty() && (stands_apart || last_stands_apart || first.source.after_blank);
        }
        rows.extend(own);
        last_stands_apart = stands_apart;
    }
    rows
}

fn of_block<'t>(game: Game, block: &Block<'t>) -> Vec<Row<'t>> {
    let as_written = |spell: fn(&Line<'t>) -> String| -> Vec<_> {
        block.body.iter().flat_map(|item| commented(item, 1, &spell(&item.line))).collect()
    };
    let body = match block.kind {
        Kind::Setting | Kind::List => as_written(|line| line.text.to_owned()),
        Kind::Card => fields_then_abilities(&block.body, game.card_fields()),
        Kind::Keyword => fields_then_abilities(&block.body, &KEYWORD_FIELDS),
        Kind::Errata => fields_then_abilities(&block.body, &[]),
        Kind::Scenario => {
            // A long scenario may be set in paragraphs.
            let mut body = as_written(Line::as_scenario_line);
            body.iter_mut().skip(1).for_each(|row| row.after_blank = row.source.after_blank);
            body
        }
    };
    let heading = commented(&block.heading, 0, &block.heading.line.as_heading());
    heading.into_iter().chain(body).chain(comments(&block.closing, 1)).collect()
}

fn fields_then_abilities<'t>(body: &[Commented<'t>], known: &[&str]) -> Vec<Row<'t>> {
    let (mut fields, mut abilities) = (Vec::new(), Vec::new());
    let mut items = body.iter().peekable();
    while let Some(item) = items.next() {
        if let Some(text) = item.line.ability() {
            abilities.extend(commented(item, 1, &spaced("|", text)));
            let continues = |next: &&Commented| next.line.depth > item.line.depth && !next.line.text.starts_with('|');
            while let Some(next) = items.next_if(continues) {
                abilities.extend(commented(next, 2, next.line.text));
            }
        } else {
            let (place, text) = item.line.as_field(known);
            fields.push((place, commented(item, 1, &text)));
        }
    }
    fields.sort_by_key(|(place, _)| *place);
    fields.into_iter().flat_map(|(_, rows)| rows).chain(abilities).collect()
}

fn commented<'t>(item: &Commented<'t>, level: usize, text: &str) -> Vec<Row<'t>> {
    let mut rows = comments(&item.comments, level);
    rows.push(row(item.line, level, text));
    rows
}

fn comments<'t>(lines: &[Line<'t>], level: usize) -> Vec<Row<'t>> {
    lines.iter().map(|line| row(*line, level, line.text)).collect()
}

fn row<'t>(source: Line<'t>, level: usize, text: &str) -> Row<'t> {
    Row { source, text: format!("{}{text}", "  ".repeat(level)), after_blank: false }
}
