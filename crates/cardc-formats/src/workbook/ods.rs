use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{MAX_BYTES, Outcome, Sheet, check_area, push, too_large};

pub(super) fn read(bytes: &[u8], content: impl Read) -> Outcome<Vec<Sheet>> {
    measure(content)?;
    let (mut book, mut sheets) = (Ods::new(Cursor::new(bytes))?, Vec::new());
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name)?;
        let Some((top, left)) = range.start() else { continue };
        let cells: Vec<_> = range.rows().flatten().collect();
        // calamine 0.31 gives a blank row the cells to the left of the table too, which would shift all later rows.
        let spare = if cells.len() > range.height() * range.width() { left as usize } else { 0 };
        let (mut sheet, mut rest) = (Sheet::after(&sheets, name), &cells[..]);
        for row in top.. {
            let Some((values, after)) = rest.split_at_checked(range.width()) else { break };
            for (column, value) in (left..).zip(values) {
                sheet.put((row, column), value)?;
            }
            let is_blank = values.iter().all(|value| **value == Data::Empty);
            rest = after.get(if is_blank { spare } else { 0 }..).unwrap_or_default();
        }
        push(&mut sheets, sheet)?;
    }
    Ok(sheets)
}

/// Refuses what calamine would never finish: XML that is cut short, and values that repeat past all bounds.
fn measure(content: impl Read) -> Outcome<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    let (mut row, mut column, mut width, mut bytes) = (0_u64, 0_u64, 0, 0_u64);
    let (mut row_copies, mut copies) = (1, 1);
    loop {
        let mut length = 0;
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => {
                depth += 1;
                match tag.name().as_ref() {
                    b"table:table" => (row, width) = (0, 0),
                    b"table:table-row" => {
                        row_copies = number(&tag, "table:number-rows-repeated")?;
                        (row, column) = (row.saturating_add(row_copies), 0);
                    }
                    b"table:table-cell" | b"table:covered-table-cell" => {
                        let across = number(&tag, "table:number-columns-repeated")?;
                        (column, copies) = (column.saturating_add(across), across.saturating_mul(row_copies));
                        let mut keys = tag.attributes().flatten().map(|attribute| attribute.key.into_inner());
                        if keys.any(|key| key.starts_with(b"office:") || key == b"table:formula") {
                            (width, length) = (column.max(width), tag.len() as u64);
                            check_area(row, width)?;
                        }
                    }
                    b"text:s" => length = number(&tag, "text:c")?,
                    _ => {}
                }
            }
            Event::Text(text) => length = text.len() as u64,
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                if tag.name().as_ref().ends_with(b"-cell") {
                    copies = 1;
                }
            }
            Event::Eof if depth > 0 => return Err("it is cut short".into()),
            Event::Eof => return Ok(()),
            _ => {}
        }
        bytes = bytes.saturating_add(length.saturating_mul(copies));
        if bytes > MAX_BYTES {
            return Err(too_large().into());
        }
        buffer.clear();
    }
}

fn number(tag: &BytesStart, attribute: &str) -> Outcome<u64> {
    let Some(given) = tag.try_get_attribute(attribute)? else { return Ok(1) };
    Ok(std::str::from_utf8(&given.value)?.parse()?)
}
