//! Rows to bytes, in the encoding and with the line ends of their file.

use cardc_source::{Encoding, FileId, Sources, rewrite};

use super::layout::Row;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(super) fn encode(rows: &[Row], sources: &Sources, file: FileId, bytes: &[u8]) -> Option<Vec<u8>> {
    let text = sources.text(file);
    // An added line end is like the one before it.
    let mut end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lines = rows.iter().map(|row| {
        let blank = if row.after_blank { end } else { "" };
        if !row.source.end.is_empty() {
            end = row.source.end;
        }
        (row.source.index, [blank, &row.text, end].concat())
    });
    if sources.encoding(file) != Encoding::Mixed {
        return rewrite(bytes, &[(0..text.len(), lines.map(|(_, line)| line).collect::<String>())]).ok();
    }
    // Each line keeps its own encoding.
    let (mark, rest) = bytes.split_at(if bytes.starts_with(UTF8_MARK) { UTF8_MARK.len() } else { 0 });
    let ended = rest.split(|byte| *byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    let old_bytes: Vec<_> = ended.flat_map(|line| line.split(|byte| *byte == b'\r')).collect();
    let old_text: Vec<_> = sources.lines(file).map(|(_, line)| line.trim_start_matches('\u{FEFF}')).collect();
    let mut written = mark.to_vec();
    for (index, line) in lines {
        let (old, mut old_bytes) = (*old_text.get(index)?, *old_bytes.get(index)?);
        while let Some(unmarked) = old_bytes.strip_prefix(UTF8_MARK) {
            old_bytes = unmarked;
        }
        let edits = match (old.find(old.trim()), line.split_once(old.trim())) {
            (Some(start), Some((before, after))) => vec![(0..start, before), (old.trim_end().len()..old.len(), after)],
            _ => vec![(0..old.len(), line.as_str())],
        };
        written.extend(rewrite(old_bytes, &edits).ok()?);
    }
    Some(written)
}
