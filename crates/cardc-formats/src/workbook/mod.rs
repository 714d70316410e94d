//! Spreadsheets. Each sheet becomes a source of its own, which is then read as any table is.

mod ods;
mod xlsx;

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::panic;

use calamine::Data;
use cardc_source::{FileId, Sources};
use zip::ZipArchive;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A file is refused if it unpacks to more bytes, or if the values of its sheets lie in an area of more cells.
const MAX_BYTES: u64 = 128 << 20;
const MAX_AREA: u64 = crate::limits::MAX_CELLS as u64;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of xlsx files that have a password.
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0";

struct Sheet {
    name: String,
    /// The cells that are not blank, by row and column from 0.
    cells: BTreeMap<(u32, u32), String>,
    /// These two count the earlier sheets too.
    bytes: u64,
    area: u64,
}

/// Whether the bytes start as those of a spreadsheet do.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// Adds each sheet of an xlsx or ods file that is not blank, or says why the file can't be read. One of several sheets
/// is named `file[sheet]`.
pub fn add_workbook(sources: &mut Sources, name: &str, bytes: &[u8]) -> Result<Vec<FileId>, String> {
    if bytes.starts_with(COMPOUND) {
        return Err("this is an old xls file, or has a password; save it as xlsx, without a password".into());
    }
    // calamine trusts some of the indices that a file gives it.
    let read = panic::catch_unwind(|| sheets(bytes).map_err(|cause| cause.to_string()));
    let read = read.unwrap_or_else(|_| Err("it is damaged".into()));
    let mut sheets = read.map_err(|cause| format!("this is a spreadsheet that can't be read: {cause}"))?;
    sheets.retain(|sheet| !sheet.cells.is_empty());
    let is_alone = sheets.len() == 1;
    let add = |sheet: Sheet| {
        let (height, width) = sheet.size();
        let cells = &sheet.cells;
        let rows = (0..height).map(|row| {
            let is_blank = cells.range((row, 0)..=(row, u32::MAX)).next().is_none();
            (0..if is_blank { 0 } else { width })
                .map(move |column| cells.get(&(row, column)).map_or("", String::as_str))
        });
        sources.add_sheet(name, if is_alone { name.to_owned() } else { format!("{name}[{}]", sheet.name) }, rows)
    };
    Ok(sheets.into_iter().map(add).collect())
}

fn sheets(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let damaged = |_| "it is damaged or cut short";
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_BYTES;
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let sheets = if archive.index_for_name("xl/workbook.xml").is_some() {
        xlsx::read(bytes)?
    } else if let Ok(content) = archive.by_name("content.xml") {
        ods::read(bytes, content)?
    } else {
        return Err("it is neither xlsx nor ods; save it as one of those".into());
    };
    Ok(sheets)
}

/// Adds a sheet that has been read to those before it, which have no more room together than one has.
fn push(sheets: &mut Vec<Sheet>, mut sheet: Sheet) -> Outcome<()> {
    let (height, width) = sheet.size();
    check_area(height.into(), width.into())?;
    sheet.area += u64::from(height) * u64::from(width);
    if sheet.area > MAX_AREA {
        return Err(format!("its sheets have more than {MAX_AREA} cells").into());
    }
    sheets.push(sheet);
    Ok(())
}

fn too_large() -> String {
    format!("it unpacks to more than {} MB", MAX_BYTES >> 20)
}

fn check_area(height: u64, width: u64) -> Outcome<()> {
    if height.saturating_mul(width) > MAX_AREA {
        return Err(
            format!("a sheet has values as far as row {height} and column {width}; delete the stray ones").into()
        );
    }
    Ok(())
}

impl Sheet {
    fn after(earlier: &[Self], name: String) -> Self {
        let (bytes, area) = earlier.last().map_or((0, 0), |last| (last.bytes, last.area));
        Self { name, cells: BTreeMap::new(), bytes, area }
    }

    fn put(&mut self, place: (u32, u32), value: &Data) -> Outcome<()> {
        let text = match value {
            Data::Bool(value) => value.to_string().to_uppercase(),
            // A date must not pass for the number of days that a sheet keeps it as.
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year:04}-{month:02}-{day:02}")
            }
            other => other.to_string(),
        };
        // One string may be shared by any number of cells.
        self.bytes += text.len() as u64;
        if self.bytes > MAX_BYTES {
            return Err(too_large().into());
        }
        if !text.trim().is_empty() {
            check_area(u64::from(place.0) + 1, u64::from(place.1) + 1)?;
            self.cells.insert(place, text);
        }
        Ok(())
    }

    fn size(&self) -> (u32, u32) {
        let grow = |(height, width): (u32, u32), (row, column): &(u32, u32)| {
            (height.max(row.saturating_add(1)), width.max(column.saturating_add(1)))
        };
        self.cells.keys().fold((0, 0), grow)
    }
}
