use std::borrow::Cow;

use cardc_source::{Diagnostic, Excerpt};

use super::value::unguarded;
use crate::cells::Row;
use crate::column::{self, known_column};
use crate::spelling::{nearest, quoted};
use crate::{Game, swu};

/// Of those that the game has.
const REQUIRED_COLUMNS: [&str; 4] = ["name", "type", "text", "aspects"];

pub(super) struct Header<'a> {
    row: &'a Row,
    pub game: Game,
    /// The columns that decide how a card plays.
    rules: Vec<(&'static str, &'static str)>,
    /// In lower case. A column with no heading is `column N`.
    pub columns: Vec<String>,
    titles: Vec<String>,
}

fn unheaded(index: usize) -> String {
    format!("Column {}", index + 1)
}

/// Whether the cells name at least three different columns of a set file.
pub(crate) fn is_header<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let cells = cells.take(256);
    let mut known: Vec<_> = cells.clone().filter_map(known_column).collect();
    if !known.is_empty() && Game::of_table(cells.clone()) == Game::Swu {
        known = cells.filter_map(|cell| Some(swu::columns::known(cell)?.0)).collect();
    }
    known.sort_unstable();
    known.dedup();
    known.len() >= 3
}

impl<'a> Header<'a> {
    pub fn new(row: &'a Row) -> Self {
        let (mut columns, mut titles) = (Vec::new(), Vec::new());
        let game = Game::of_table(row.cells.iter().map(Excerpt::text));
        let rules = game.rules_columns();
        for (index, cell) in row.cells.iter().enumerate() {
            let own = if cell.is_empty() { unheaded(index) } else { game.column_title(unguarded(cell).text()) };
            let mut title = own.clone();
            // A second column of the rules is a fault. Any other gets a number, so that neither hides the other.
            for number in 2.. {
                let name = game.column_name(&title);
                if rules.iter().any(|(_, field)| *field == name) || !columns.contains(&name) {
                    columns.push(name);
                    break;
                }
                title = format!("{own} {number}");
            }
            titles.push(title);
        }
        Self { row, game, rules, columns, titles }
    }

    pub fn is_of_rules(&self, column: &str) -> bool {
        self.rules.iter().any(|(_, field)| *field == column)
    }

    /// The name of any cell's column, be it past the end of the header.
    pub fn column(&self, index: usize) -> Cow<'_, str> {
        self.columns.get(index).map_or_else(|| column::name(&unheaded(index)).into(), Cow::from)
    }

    /// The headings of the columns that not every set file has.
    pub fn extras(&self) -> impl Iterator<Item = String> {
        let headed = self.titles.iter().enumerate().filter(|(index, _)| self.heading(*index).is_some());
        let usual = self.game.usual_columns();
        headed.map(|(_, title)| title.clone()).filter(move |title| !usual.contains(&title.as_str()))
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
        for &(title, column) in &self.rules {
            let mut cells = self.columns.iter().zip(&self.row.cells).filter(|(name, _)| *name == column);
            if cells.next().is_some() {
                faults.extend(cells.map(|(_, cell)| {
                    Diagnostic::error("duplicate-column", cell.span(), format!("the header has {title} twice"))
                }));
            } else if let Some(cell) = self.slip_for(&title.to_lowercase()) {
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
        let is_unknown =
            |heading: &str| known_column(heading).is_none() && !self.is_of_rules(&self.game.column_name(heading));
        self.row.cells.iter().find(|cell| is_unknown(cell.text()) && nearest(cell.text(), [column]).is_some())
    }
}
