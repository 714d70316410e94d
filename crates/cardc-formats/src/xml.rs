//! XML as LackeyCCG writes it, and as people edit it by hand.

use std::borrow::Cow;

use quick_xml::events::BytesStart;
use quick_xml::{Reader, escape};

/// Reading stops at damage to the XML itself.
pub(crate) type Read<T> = Result<T, Box<dyn std::error::Error>>;

pub(crate) const CUT_SHORT: &str = "it ends before its closing tags";

pub(crate) fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // People leave the "&" in a name bare.
    reader.config_mut().allow_dangling_amp = true;
    reader
}

pub(crate) fn is_named(tag: &BytesStart, name: &str) -> bool {
    tag.name().as_ref().eq_ignore_ascii_case(name.as_bytes())
}

/// What the content of an element spells.
pub(crate) fn text(raw: &str) -> Cow<'_, str> {
    let raw = raw.trim();
    match raw.strip_prefix("<![CDATA[").and_then(|data| data.strip_suffix("]]>")) {
        Some(data) => data.into(),
        None => escape::unescape(raw).unwrap_or(raw.into()),
    }
}
