//! Carrying edits of the decoded text back into the bytes of a file.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;

use crate::decode::decode;
use crate::{DecodeError, Encoding};

/// Why some edits can't be made. The caller knows the file's name and puts it in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteError {
    #[error(transparent)]
    NotText(#[from] DecodeError),
    #[error("an edit overlaps another, or lies outside the text")]
    BadRange,
    #[error("this file's encoding has no \"{0}\"; save it as UTF-8")]
    Unencodable(char),
    #[error("the edited bytes would be read as other text; save the file as UTF-8")]
    Misread,
}

/// The file with each range replaced, in its own encoding, and with every other byte as it was.
///
/// The ranges are those of spans: offsets in the text that [`Sources`](crate::Sources) makes of `bytes`. They may come
/// in any order. A spreadsheet is never rewritten.
pub fn rewrite(bytes: &[u8], edits: &[(Range<usize>, impl AsRef<str>)]) -> Result<Vec<u8>, RewriteError> {
    let (text, encoding) = decode(bytes)?;
    let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();
    let mut edits: Vec<_> = edits.iter().map(|(range, words)| (range, words.as_ref())).collect();
    edits.sort_by_key(|(range, _)| (range.start, range.end));

    let (mut written, mut expected) = (Vec::with_capacity(bytes.len()), String::with_capacity(text.len()));
    let (mut unread, mut done) = (bytes, 0);
    for (range, replacement) in edits {
        let (start, end) = (range.start.saturating_add(marks), range.end.saturating_add(marks));
        let (kept, replaced) = text.get(done..start).zip(text.get(start..end)).ok_or(RewriteError::BadRange)?;
        written.extend(take(&mut unread, kept, encoding));
        take(&mut unread, replaced, encoding);
        written.extend(encode(replacement, encoding)?);
        expected.extend([kept, replacement]);
        done = end;
    }
    written.extend(unread);
    expected.push_str(&text[done..]);
    // Windows-1252 bytes that an edit brings together can happen to be UTF-8.
    if decode(&written).is_ok_and(|(read, _)| read == expected) { Ok(written) } else { Err(RewriteError::Misread) }
}

/// Cuts off the bytes that spell `text`.
fn take<'b>(bytes: &mut &'b [u8], text: &str, encoding: Encoding) -> &'b [u8] {
    let length = text.chars().fold(0, |offset, c| {
        offset
            + match encoding {
                Encoding::Utf16Le | Encoding::Utf16Be => 2 * c.len_utf16(),
                Encoding::Utf8 | Encoding::Windows1252 | Encoding::Mixed => {
                    let is_utf8 = bytes[offset..].starts_with(c.encode_utf8(&mut [0; 4]).as_bytes());
                    if is_utf8 { c.len_utf8() } else { 1 }
                }
            }
    });
    let (taken, rest) = bytes.split_at(length);
    *bytes = rest;
    taken
}

fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, RewriteError> {
    match encoding {
        Encoding::Utf8 | Encoding::Mixed => Ok(text.into()),
        Encoding::Utf16Le => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        Encoding::Utf16Be => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        Encoding::Windows1252 => match text.chars().find(|c| WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2) {
            Some(missing) => Err(RewriteError::Unencodable(missing)),
            None => Ok(WINDOWS_1252.encode(text).0.into_owned()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_bytes_stay_as_they_are() {
        let edits = [(9..11, "é"), (0..1, "J")];
        assert_eq!(rewrite("\u{FEFF}Zoë – ab\r\n".as_bytes(), &edits).unwrap(), "\u{FEFF}Joë – é\r\n".as_bytes());
        assert_eq!(rewrite(b"Zo\xEB \x96 ab\r", &edits).unwrap(), b"Jo\xEB \x96 \xE9\r");
        assert_eq!(rewrite(b"Zo\xC3\xAB \x96 ab\x92", &edits).unwrap(), b"Jo\xC3\xAB \x96 \xC3\xA9\x92");
        let wide = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        assert_eq!(rewrite(&wide("\u{FEFF}Z🎲 to ab."), &edits).unwrap(), wide("\u{FEFF}J🎲 to é."));
    }

    #[test]
    fn an_edit_that_would_do_damage_is_refused() {
        assert_eq!(rewrite(b"Zo\xEB", &[(0..1, "→")]), Err(RewriteError::Unencodable('→')));
        assert_eq!(rewrite(b"\xC3 \xAB", &[(2..3, "")]), Err(RewriteError::Misread));
        assert_eq!(rewrite(b"abc", &[(0..2, ""), (1..3, "")]), Err(RewriteError::BadRange));
        assert_eq!(rewrite(b"Zo\xEB", &[(0..3, "")]), Err(RewriteError::BadRange));
        assert_eq!(rewrite(b"PK\x03\x04", &[(0..1, "")]), Err(DecodeError::Spreadsheet.into()));
    }
}
