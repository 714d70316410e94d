use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{CellErrorType, Data, Reader, SheetType, Xlsx};

use super::{Outcome, Sheet};

/// Reads cell by cell, since a whole range takes memory for each blank cell up to the furthest one.
pub(super) fn read(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let listed = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut sheets: Vec<_> = listed.map(|sheet| Sheet::named(sheet.name.clone())).collect();
    for sheet in &mut sheets {
        let mut formulas = BTreeSet::new();
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_formula()? {
            formulas.extend((!cell.get_value().is_empty()).then(|| cell.get_position()));
        }
        drop(cells);
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell()? {
            let value = match Data::from(cell.get_value().clone()) {
                // A script saves a formula without its result, and the cell must not pass for a blank one.
                Data::Empty if formulas.contains(&cell.get_position()) => Data::Error(CellErrorType::NA),
                value => value,
            };
            sheet.put(cell.get_position(), &value)?;
        }
    }
    Ok(sheets)
}
