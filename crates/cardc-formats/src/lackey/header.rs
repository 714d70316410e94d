use cardc_source::{Diagnostic, Excerpt};

use super::row::Row;
use crate::spelling::{nearest, plain, quoted, squeezed};

/// The columns that decide how a card plays.
const RULES_COLUMNS: [&str; 9] = ["name", "side", "type", "subtype", "cost", "speed", "power", "health", "text"];
const OTHER_COLUMNS: [&str; 8] =
    ["set", "imagefile", "rarity", "number", "usage", "script", "classification", "draftrarity"];
const REQUIRED_COLUMNS: [&str; 3] = ["name", "type", "text"];

pub(super) struct Header<'a> {
    row: &'a Row,
    /// In lower case. A column with no heading is `column N`.
    pub columns: Vec<String>,
}

/// Whether the cells name at least three different columns of a set file.
pub(crate) fn is_header<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut known: Vec<_> = cells.take(256).filter_map(known_column).collect();
    known.sort_unstable();
    known.dedup();
    known.len() >= 3
}

fn known_column(heading: &str) -> Option<&'static str> {
    let heading = (heading.len() < 40).then(|| squeezed(heading))?;
    RULES_COLUMNS.into_iter().chain(OTHER_COLUMNS).find(|column| *column == heading)
}

impl<'a> Header<'a> {
    pub fn new(row: &'a Row) -> Self {
        let name = |(index, cell): (usize, &Excerpt)| match known_column(cell.text()) {
            Some(column) => column.to_owned(),
            None if cell.is_empty() => format!("column {}", index + 1),
            None => plain(cell.text()),
        };
        Self { row, columns: row.cells.iter().enumerate().map(name).collect() }
    }

    pub fn index(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| name == column)
    }

    /// The heading as the file spells it, if there is one.
    pub fn heading(&self, index: usize) -> Option<&str> {
        self.row.cells.get(index).map(Excerpt::text).filter(|heading| !heading.is_empty())
    }

    /// A row's cell, if it has one that is not empty.
    pub fn cell<'r>(&self, row: &'r Row, column: &str) -> Option<&'r Excerpt> {
        row.cells.get(self.index(column)?).filter(|cell| !cell.is_empty())
    }

    /// What would make every card under this header lose a field.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        for column in RULES_COLUMNS {
            let title = column[..1].to_uppercase() + &column[1..];
            let mut cells = self.columns.iter().zip(&self.row.cells).filter(|(name, _)| *name == column);
            if cells.next().is_some() {
                faults.extend(cells.map(|(_, cell)| {
                    Diagnostic::error("duplicate-column", cell.span(), format!("the header has {title} twice"))
                }));
            } else if let Some(cell) = self.slip_for(column) {
                let message = format!("the header has {} but no {title} column", quoted(cell.text()));
                let error = Diagnostic::error("misspelt-column", cell.span(), message);
                faults.push(error.help(format!("did you mean \"{title}\"?")).fix(cell.span(), title));
            } else if REQUIRED_COLUMNS.contains(&column) {
                let message = format!("the header has no {title} column");
                faults.push(Diagnostic::error("missing-column", self.row.span, message));
            }
        }
        faults
    }

    fn slip_for(&self, column: &str) -> Option<&Excerpt> {
        self.row
            .cells
            .iter()
            .find(|cell| known_column(cell.text()).is_none() && nearest(cell.text(), [column]).is_some())
    }
}
