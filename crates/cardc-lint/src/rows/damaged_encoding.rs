use std::ops::Range;

use cardc_source::Diagnostic;

use crate::Finding;
use crate::code::lint;
use crate::row::Row;

lint! {
    /// A character was damaged when the file was saved or opened in the wrong encoding.
    ///
    /// UTF-8 that is opened as Windows-1252 and saved again turns `é` into `Ã©` and `’` into `â€™`. A character that an
    /// encoding lacks becomes `�`, or a `?` within a word. Type the character again; the fix suggests it where it can be
    /// worked out.
    Warning "damaged-encoding", swtcg: |card, _| check(card), swu: |card, _| check(card.front())
}

/// What Windows-1252 has for the bytes from 0x80 to 0x9F. Its other bytes are their own code points.
const HIGH: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
/// So many show that the cell must be typed again.
const MOST_IN_A_CELL: usize = 20;

fn check(card: &Row) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (column, cell) in card.cells().filter(|(column, _)| *column != "script") {
        // The compiler reads a question mark in a text box as what it must have been.
        let counts_marks = ["name", "subtype"].contains(&column);
        for (range, meant) in damage(cell.text(), counts_marks).into_iter().take(MOST_IN_A_CELL) {
            let (written, span) = (&cell.text()[range.clone()], cell.span_of(range));
            let warning = match meant {
                Some(meant) => {
                    Diagnostic::warning(NAME, span, format!("\"{written}\" is \"{meant}\" in a damaged encoding"))
                        .help(format!("write \"{meant}\", and open the file as UTF-8 from now on"))
                        .fix(span, meant)
                }
                None => Diagnostic::warning(
                    NAME,
                    span,
                    format!("\"{written}\" stands for a character that the file's encoding lost"),
                )
                .help("type the character again"),
            };
            let overlaps = |known: &&Diagnostic| {
                known.span.file == span.file && known.span.start < span.end && span.start < known.span.end
            };
            let caused = card.diagnostics.iter().copied().filter(|_| column == "text").filter(overlaps);
            findings.push(Finding::instead_of(warning, caused));
        }
    }
    findings
}

/// Each damaged character, and what it was if that can be told.
fn damage(text: &str, counts_marks: bool) -> Vec<(Range<usize>, Option<char>)> {
    let mut found: Vec<(Range<usize>, _)> = Vec::new();
    if text.is_ascii() && !counts_marks {
        return found;
    }
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_in_word = || before.ends_with(char::is_alphabetic) && after.starts_with(char::is_lowercase);
        if found.last().is_some_and(|(last, _)| at < last.end) {
            continue;
        } else if character == '\u{FFFD}' || character == '?' && counts_marks && is_in_word() {
            found.push((at..at + character.len_utf8(), None));
        } else if let Some((length, meant)) = misread(&text[at..]) {
            found.push((at..at + length, Some(meant).filter(|meant| *meant != '\u{FFFD}')));
        }
    }
    found
}

/// The character whose UTF-8 bytes the text starts with, each read as Windows-1252.
fn misread(text: &str) -> Option<(usize, char)> {
    let count = match text.chars().next()? {
        'Â'..='Å' => 2,
        'â' | 'ï' => 3,
        _ => return None,
    };
    let byte = |character: char| {
        let high = HIGH.chars().position(|high| high == character);
        u8::try_from(high.map_or(character as usize, |index| 0x80 + index)).ok()
    };
    let bytes: Vec<u8> = text.chars().take(count).map(byte).collect::<Option<_>>()?;
    let meant = std::str::from_utf8(&bytes).ok()?.chars().next()?;
    Some((text.chars().take(count).map(char::len_utf8).sum(), meant))
}
