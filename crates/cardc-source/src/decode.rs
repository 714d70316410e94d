use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How the bytes of a file spelt its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
    /// UTF-8 with some Windows-1252 bytes, as when rows are pasted from one file into another.
    Mixed,
}

/// Why some bytes are not text. The caller knows the file's name and puts it in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("this is binary data, not text")]
    Binary,
    #[error("this is a spreadsheet or another packed document, not text")]
    Spreadsheet,
    #[error("this UTF-16 text is damaged or cut short; save it again, as UTF-8 if you can")]
    DamagedUtf16,
    #[error("line {line} holds a NUL character, which text never does; the file may be damaged")]
    Nul { line: usize },
    #[error("this file has more than {MAX_LINES} lines")]
    TooLong,
}

/// Each line takes memory of its own. This leaves room for a large pool that has been laid out.
const MAX_LINES: usize = 16_000_000;

/// The first bytes of xlsx and ods files, and of xls files.
const SPREADSHEET_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), DecodeError> {
    if SPREADSHEET_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(DecodeError::Spreadsheet);
    }
    let (text, encoding) = match utf16_order(bytes) {
        Some((decoder, encoding)) => {
            let text = decoder.decode_without_bom_handling_and_without_replacement(bytes);
            (text.ok_or(DecodeError::DamagedUtf16)?.into_owned(), encoding)
        }
        None => decode_bytewise(bytes),
    };
    match text.split_once('\0') {
        _ if is_binary(&text) => Err(DecodeError::Binary),
        _ if text.len() > MAX_LINES && memchr::memchr2_iter(b'\r', b'\n', text.as_bytes()).count() > MAX_LINES => {
            Err(DecodeError::TooLong)
        }
        Some((before, _)) => {
            Err(DecodeError::Nul { line: before.replace("\r\n", "\n").matches(['\r', '\n']).count() + 1 })
        }
        None => Ok((text, encoding)),
    }
}

/// Without a byte order mark, UTF-16 shows in the zero half of its ASCII characters.
fn utf16_order(bytes: &[u8]) -> Option<(&'static encoding_rs::Encoding, Encoding)> {
    let sample = &bytes[..bytes.len().min(1024)];
    let mostly = |test: fn(&[u8]) -> bool| sample.chunks_exact(2).filter(|pair| test(pair)).count() * 3 > sample.len();
    if bytes.starts_with(b"\xFF\xFE") || mostly(|pair| pair[0] != 0 && pair[1] == 0) {
        Some((UTF_16LE, Encoding::Utf16Le))
    } else if bytes.starts_with(b"\xFE\xFF") || mostly(|pair| pair[0] == 0 && pair[1] != 0) {
        Some((UTF_16BE, Encoding::Utf16Be))
    } else {
        None
    }
}

/// What is valid UTF-8 is read as that, and every other byte as Windows-1252.
fn decode_bytewise(bytes: &[u8]) -> (String, Encoding) {
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.to_owned(), Encoding::Utf8);
    }
    let mut text = String::with_capacity(bytes.len());
    let (mut has_utf8, mut has_windows) = (false, false);
    for chunk in bytes.utf8_chunks() {
        has_utf8 |= !chunk.valid().is_ascii();
        has_windows |= !chunk.invalid().is_empty();
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    let encoding = match (has_utf8, has_windows) {
        (_, false) => Encoding::Utf8,
        (false, true) => Encoding::Windows1252,
        (true, true) => Encoding::Mixed,
    };
    (text, encoding)
}

/// A stray control character is a slip in a text file; one in every twenty bytes is not.
fn is_binary(text: &str) -> bool {
    // Counted in bytes, many are counted at once.
    let is_stray = |byte: &u8| u8::from(byte.is_ascii_control() & !byte.is_ascii_whitespace());
    let controls: usize =
        text.as_bytes().chunks(128).map(|run| usize::from(run.iter().map(is_stray).sum::<u8>())).sum();
    controls > 2 && controls > text.len() / 20
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(text: &str, encoding: Encoding) -> Result<(String, Encoding), DecodeError> {
        Ok((text.to_owned(), encoding))
    }

    #[test]
    fn single_byte_and_mixed_text() {
        assert_eq!(decode(b""), decoded("", Encoding::Utf8));
        assert_eq!(decode("Zoë →".as_bytes()), decoded("Zoë →", Encoding::Utf8));
        assert_eq!(decode(b"Zo\xEB \x96 \x93a\x94"), decoded("Zoë – “a”", Encoding::Windows1252));
        assert_eq!(decode(b"Zo\xC3\xAB \x96 Zo\xEB\x92s"), decoded("Zoë – Zoë’s", Encoding::Mixed));
    }

    #[test]
    fn utf16_with_and_without_a_mark() {
        for text in ["\u{FEFF}Zoë → 2", "Zoë → 2"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert_eq!(decode(&little), decoded(text, Encoding::Utf16Le));
            assert_eq!(decode(&big), decoded(text, Encoding::Utf16Be));
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert_eq!(decode(b"\xFF\xFEa\0b"), Err(DecodeError::DamagedUtf16));
        assert_eq!(decode(b"one\r\ntwo\rthr\0ee\n"), Err(DecodeError::Nul { line: 3 }));
        assert_eq!(decode(b"PK\x03\x04\x14\0"), Err(DecodeError::Spreadsheet));
        assert_eq!(decode(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), Err(DecodeError::Binary));
        assert_eq!(decode(&(1..=255).collect::<Vec<u8>>()), Err(DecodeError::Binary));
    }
}
