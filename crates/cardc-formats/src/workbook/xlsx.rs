use std::collections::BTreeSet;
use std::io::{BufReader, Cursor};

use calamine::{CellErrorType, Data, Reader, SheetType, Xlsx};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::{Outcome, Sheet, push};

/// Reads cell by cell, since a whole range takes memory for each blank cell up to the furthest one.
pub(super) fn read(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let listed = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (names, mut sheets) = (Vec::from_iter(listed.map(|sheet| sheet.name.clone())), Vec::new());
    let lacks_results = lacks_results(bytes)?;
    for name in names {
        let (mut sheet, mut formulas) = (Sheet::after(&sheets, name), BTreeSet::new());
        if lacks_results {
            let mut cells = book.worksheet_cells_reader(&sheet.name)?;
            while let Some(cell) = cells.next_formula()? {
                formulas.extend((!cell.get_value().is_empty()).then(|| cell.get_position()));
            }
        }
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell()? {
            let value = Data::from(cell.get_value().clone());
            let is_unknown = formulas.contains(&cell.get_position()) && value.to_string().is_empty();
            let value = if is_unknown { Data::Error(CellErrorType::NA) } else { value };
            sheet.put(cell.get_position(), &value)?;
        }
        push(&mut sheets, sheet)?;
    }
    Ok(sheets)
}

/// A script saves a formula without its result, and such a cell must not pass for a blank one. calamine reads it as it
/// does a formula whose result is empty text.
fn lacks_results(bytes: &[u8]) -> Outcome<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let is_sheet = |name: &&str| name.starts_with("xl/worksheets/") && name.ends_with(".xml");
    for name in archive.file_names().filter(is_sheet).map(str::to_owned).collect::<Vec<_>>() {
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name(&name)?));
        let (mut buffer, mut is_text, mut is_awaited) = (Vec::new(), false, false);
        loop {
            match reader.read_event_into(&mut buffer)? {
                Event::Start(tag) if tag.local_name().as_ref() == b"c" => {
                    is_text = tag.try_get_attribute("t")?.is_some_and(|kind| *kind.value == *b"str");
                }
                Event::End(tag) if tag.local_name().as_ref() == b"f" => is_awaited = !is_text,
                Event::End(tag) if tag.local_name().as_ref() == b"c" && is_awaited => return Ok(true),
                Event::Text(text) if !text.trim_ascii().is_empty() => is_awaited = false,
                Event::Eof => break,
                _ => {}
            }
            buffer.clear();
        }
    }
    Ok(false)
}
